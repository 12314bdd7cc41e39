//! A puzzle's [`Picture`] as marks, in colours that suit paper.

use std::collections::HashSet;

use search_core::{Paint, Picture, Rectangle};

use crate::error::ExportError;
use crate::graphics::font::Font;
use crate::graphics::mark::{Colour, Mark};
use crate::layout::vector::{Bounds, Vector};

/// The most boxes in all the pictures of one drawing. Browsers and Graphviz labour at this many.
const MAX_BOXES: usize = 200_000;
const PIECE_COLOURS: [u32; 8] =
    [0x9CCAF4, 0xF7D483, 0x9BDDC0, 0xCBB9F4, 0xF7BD98, 0x94DCE5, 0xF2B9D6, 0xCCDF97];
/// The least size of a label that can be read in print, and the size that a label has if it fits.
const LEGIBLE: f64 = 5.0;
const COMFORTABLE: f64 = 8.0;
/// The least that a picture's longer side is drawn at, and the least for one unit.
const MIN_SIDE: f64 = 55.0;
const MIN_UNIT: f64 = 2.0;
/// The widths of an outline, and of the outline of a piece that has just moved.
const THIN: f64 = 0.5;
const BOLD: f64 = 1.5;

/// Counts the boxes of a drawing's pictures.
#[derive(Default)]
pub(crate) struct BoxCount(usize);

impl BoxCount {
    pub(crate) fn add(&mut self, picture: &Picture) -> Result<(), ExportError> {
        self.0 += picture.shapes().flatten().count();
        if self.0 > MAX_BOXES {
            return Err(ExportError::TooLarge { limit: MAX_BOXES, of: "boxes in its pictures" });
        }
        Ok(())
    }
}

/// A picture's size in units.
pub(crate) fn size(picture: &Picture) -> Vector {
    Vector::new(picture.width.max(1).into(), picture.height.max(1).into())
}

/// The least length of a unit at which the picture and its labels can be made out.
pub(crate) fn least_unit(picture: &Picture) -> f64 {
    let Vector { x, y } = size(picture);
    let labelled =
        picture.shapes().flatten().filter(|part| !part.label.is_empty() && has_area(part));
    let for_labels = labelled.map(|part| LEGIBLE / largest_font(part));
    for_labels.fold((MIN_SIDE / x.max(y)).max(MIN_UNIT), f64::max)
}

/// The size, in units, at which a label fills its box.
fn largest_font(part: &Rectangle) -> f64 {
    f64::from(part.height).min(f64::from(part.width) / Font::helvetica(1.0).room(&part.label))
}

pub(crate) fn is_piece(paint: Paint) -> bool {
    matches!(paint, Paint::Hero | Paint::Piece(_))
}

fn has_area(part: &Rectangle) -> bool {
    part.width > 0 && part.height > 0
}

pub(crate) struct Figure<'a> {
    pub(crate) picture: &'a Picture,
    /// The picture one move earlier. Pieces that stood elsewhere in it are outlined in bold.
    pub(crate) before: Option<&'a Picture>,
    pub(crate) centre: Vector,
    pub(crate) unit: f64,
}

impl Figure<'_> {
    pub(crate) fn draw(&self, marks: &mut Vec<Mark>) {
        self.draw_only(&|_| true, marks);
    }

    /// Draws the shapes whose paint is wanted.
    pub(crate) fn draw_only(&self, is_wanted: &dyn Fn(Paint) -> bool, marks: &mut Vec<Mark>) {
        let earlier = self.before.map(|before| HashSet::<_>::from_iter(before.shapes()));
        for shape in self.picture.shapes().filter(|shape| is_wanted(shape[0].paint)) {
            let has_changed = earlier.as_ref().is_some_and(|earlier| !earlier.contains(shape));
            self.draw_shape(shape, has_changed, marks);
        }
    }

    pub(crate) fn centre_of(&self, (x, y): (u16, u16)) -> Vector {
        self.corner_of((x, y)) + Vector::new(0.5, 0.5) * self.unit
    }

    /// The top left corner of a cell.
    fn corner_of(&self, (x, y): (u16, u16)) -> Vector {
        self.centre + (Vector::new(x.into(), y.into()) - size(self.picture) * 0.5) * self.unit
    }

    fn draw_shape(&self, shape: &[Rectangle], has_changed: bool, marks: &mut Vec<Mark>) {
        let parts = shape.iter().filter_map(|part| Some((part, self.bounds(part)?)));
        for (inset, radius, colour) in self.layers(shape[0].paint, has_changed) {
            let layer = |(_, bounds): (_, Bounds)| {
                let bounds = bounds.grown(-inset.min(self.unit * 0.3));
                Mark::Box { bounds, radius, colour }
            };
            marks.extend(parts.clone().map(layer));
        }
        for (part, bounds) in parts.filter(|(part, _)| !part.label.is_empty()) {
            let size = (self.unit * 0.45).max(COMFORTABLE).min(largest_font(part) * self.unit);
            let colour = if part.paint == Paint::Wall { Colour::WHITE } else { Colour::INK };
            marks.push(Mark::text(bounds.centre, &part.label, Font::helvetica(size), colour));
        }
    }

    /// The inset, the corners' radius and the colour of each layer of a shape, from the back.
    fn layers(&self, paint: Paint, has_changed: bool) -> Vec<(f64, f64, Colour)> {
        let gap = (self.unit * 0.04).max(0.25);
        let round = (self.unit * 0.12).min(3.0);
        let outlined = |inset: f64, radius: f64, width: f64, edge, fill| {
            vec![(inset, radius, edge), (inset + width, (radius - width).max(0.0), Colour(fill))]
        };
        let piece = |fill| match has_changed {
            true => outlined(0.0, round, BOLD.min(self.unit * 0.18), Colour::INK, fill),
            false => outlined(gap, round, THIN, Colour(0x626A7A), fill),
        };
        match paint {
            Paint::Ground => outlined(-THIN, 0.0, THIN, Colour(0x918C7E), 0xF4F2EC),
            // Walls overlap a little, or a screen would show seams between them.
            Paint::Wall => vec![(-(self.unit * 0.1).min(0.3), 0.0, Colour(0x5A6170))],
            Paint::Target => outlined(3.0 * gap, 0.0, 2.0 * THIN, Colour(0x009E73), 0xFFFFFF),
            Paint::Water => vec![(0.0, 0.0, Colour(0x56B4E9))],
            Paint::Hero => piece(0xF47F73),
            Paint::Piece(number) => piece(PIECE_COLOURS[usize::from(number) % PIECE_COLOURS.len()]),
            _ => Vec::new(),
        }
    }

    /// Where a box lies, clipped to the picture; `None` if nothing is left of it.
    fn bounds(&self, part: &Rectangle) -> Option<Bounds> {
        let right = part.x.saturating_add(part.width).min(self.picture.width);
        let bottom = part.y.saturating_add(part.height).min(self.picture.height);
        (part.x < right && part.y < bottom).then(|| {
            Bounds::around([(part.x, part.y), (right, bottom)].map(|at| self.corner_of(at)))
        })
    }
}
