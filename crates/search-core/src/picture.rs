//! The picture and position capabilities. A picture is boxes on a grid of whole units and nothing
//! more, so that a terminal and a browser can both draw it.

use std::collections::BTreeSet;
use std::sync::Arc;

/// A state drawn as labelled boxes on a grid of square units, with the origin at the top left.
///
/// Later boxes cover earlier ones. A terminal gives a unit one line and four columns. The explorer
/// animates the n-th box of one state into the n-th box of the next, so keep their order.
///
/// ```
/// use search_core::{Paint, Picture, Rectangle};
///
/// let mut picture = Picture::new(3, 1);
/// picture.add(Rectangle::new(0, 0, 3, 1, Paint::Ground));
/// picture.add(Rectangle::new(2, 0, 1, 1, Paint::Hero).labelled("A"));
/// assert_eq!(picture.boxes[1].label, "A");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Picture {
    /// Units across.
    pub width: u16,
    /// Units down.
    pub height: u16,
    /// The boxes, from back to front.
    pub boxes: Vec<Rectangle>,
    /// Boxes behind those, which many pictures share. [`Picture::into_backdrop`] sets this.
    pub backdrop: Option<Arc<[Rectangle]>>,
    /// The cell `(x, y)` that the state stands on. [`Picture::standing_on`] sets this.
    pub cell: Option<(u16, u16)>,
}

impl Picture {
    /// An empty picture.
    pub fn new(width: u16, height: u16) -> Self {
        Self { width, height, boxes: Vec::new(), backdrop: None, cell: None }
    }

    /// Makes all that is drawn so far a backdrop, which costs nothing to clone. Draw the walls of a
    /// map once in this way, and begin the picture of each state with a clone.
    ///
    /// ```
    /// use search_core::{Paint, Picture, Rectangle};
    ///
    /// let mut map = Picture::new(9, 9);
    /// map.add(Rectangle::new(0, 0, 9, 9, Paint::Ground));
    /// let map = map.into_backdrop();
    ///
    /// let mut picture = map.clone().standing_on(2, 3);
    /// picture.add(Rectangle::new(2, 3, 1, 1, Paint::Hero));
    /// assert_eq!((picture.boxes.len(), picture.shapes().count()), (1, 2));
    /// ```
    #[must_use]
    pub fn into_backdrop(self) -> Self {
        let backdrop = self.shapes().flatten().cloned().collect();
        Self { boxes: Vec::new(), backdrop: Some(backdrop), ..self }
    }

    /// Says which cell the state stands on, so that a search can shade the cells that it expands.
    /// A solution is then drawn as one path, unless the picture has a [`Paint::Piece`].
    #[must_use]
    pub fn standing_on(self, x: u16, y: u16) -> Self {
        Self { cell: Some((x, y)), ..self }
    }

    /// Draws a box in front of the others.
    pub fn add(&mut self, rectangle: Rectangle) {
        self.boxes.push(rectangle);
    }

    /// Draws the cells `(x, y)` as one shape, such as an L, in front of the others.
    ///
    /// It adds every largest box that fits in the shape, so the arms of an L overlap at its corner.
    /// The first box has the label, and the rest are [joined](Rectangle::is_joined) to it.
    ///
    /// ```
    /// use search_core::{Paint, Picture};
    ///
    /// let mut picture = Picture::new(2, 2);
    /// picture.add_shape([(0, 0), (0, 1), (1, 1)], Paint::Hero, "L");
    /// assert_eq!((picture.boxes.len(), picture.shapes().count()), (2, 1));
    /// ```
    pub fn add_shape(
        &mut self,
        cells: impl IntoIterator<Item = (u16, u16)>,
        paint: Paint,
        label: impl ToString,
    ) {
        let mut label = Some(label.to_string());
        for part in largest_boxes(&cells.into_iter().collect(), paint) {
            let is_joined = label.is_none();
            self.add(Rectangle { is_joined, label: label.take().unwrap_or_default(), ..part });
        }
    }

    /// The boxes of each shape in turn, the backdrop's first. A box that nothing is joined to is a
    /// shape by itself.
    pub fn shapes(&self) -> impl Iterator<Item = &[Rectangle]> {
        let layers = [self.backdrop.as_deref().unwrap_or_default(), &self.boxes];
        layers.into_iter().flat_map(|boxes| boxes.chunk_by(|_, next| next.is_joined))
    }
}

/// The boxes within `cells` that can grow in no direction, in the same order wherever the cells lie.
fn largest_boxes(cells: &BTreeSet<(u16, u16)>, paint: Paint) -> Vec<Rectangle> {
    let holds = |x: Option<u16>, y: Option<u16>| x.zip(y).is_some_and(|at| cells.contains(&at));
    let run = |x, y| (x..u16::MAX).take_while(|&x| holds(Some(x), y)).count() as u16;
    let mut boxes = Vec::new();
    for &(x, y) in cells {
        let above = run(x, y.checked_sub(1));
        let mut width = run(x, Some(y));
        let mut grows_left = true;
        for bottom in y..u16::MAX {
            if width <= above {
                break;
            }
            grows_left &= holds(x.checked_sub(1), Some(bottom));
            let below = run(x, Some(bottom + 1));
            if below < width && !grows_left {
                boxes.push(Rectangle::new(x, y, width, bottom + 1 - y, paint));
            }
            width = width.min(below);
        }
    }
    boxes
}

/// One box of a [`Picture`]. A box with no area is not drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rectangle {
    /// Its left edge.
    pub x: u16,
    /// Its top edge.
    pub y: u16,
    /// Units across.
    pub width: u16,
    /// Units down.
    pub height: u16,
    /// What it stands for.
    pub paint: Paint,
    /// The text at its centre; may be empty.
    pub label: String,
    /// Whether it is drawn as one shape with the box before it. [`Picture::add_shape`] sets this.
    pub is_joined: bool,
}

impl Rectangle {
    /// A box without a label.
    pub fn new(x: u16, y: u16, width: u16, height: u16, paint: Paint) -> Self {
        Self { x, y, width, height, paint, label: String::new(), is_joined: false }
    }

    /// The same box with a label.
    #[must_use]
    pub fn labelled(self, label: impl ToString) -> Self {
        Self { label: label.to_string(), ..self }
    }
}

/// What a box stands for. Each front end picks the colours, to suit its theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paint {
    /// An empty board or vessel.
    Ground,
    /// Something fixed.
    Wall,
    /// The place to reach.
    Target,
    /// A liquid.
    Water,
    /// The piece that matters most.
    Hero,
    /// Any other piece. Equal numbers share a colour, and colours repeat after eight.
    Piece(u8),
    /// Only the label.
    Text,
}

/// A place in a puzzle's own geometry, with `y` upwards. Neighbouring states lie about 1 apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Upwards.
    pub y: f64,
}

impl Point {
    /// A point of the 60° lattice: `along` steps to the right, then `up` steps at 60° to those.
    ///
    /// ```
    /// assert_eq!(search_core::Point::on_lattice(1.0, 2.0).x, 2.0);
    /// ```
    pub fn on_lattice(along: f64, up: f64) -> Self {
        Self { x: along + up / 2.0, y: up * 0.75_f64.sqrt() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_in_a_square_of_three_gets_exactly_its_largest_boxes() {
        let spans = || (0..3).flat_map(|from| (from + 1..=3).map(move |to| from..to));
        let cells_of = |xs: std::ops::Range<u16>, ys: std::ops::Range<u16>| -> BTreeSet<_> {
            xs.flat_map(|x| ys.clone().map(move |y| (x, y))).collect()
        };
        let all: Vec<_> =
            spans().flat_map(|xs| spans().map(move |ys| cells_of(xs.clone(), ys))).collect();
        for bits in 0..1 << 9 {
            let cells = (0..9).filter(|n| bits >> n & 1 == 1).map(|n| (n % 3, n / 3)).collect();
            let inside = all.iter().filter(|part| part.is_subset(&cells));
            let largest =
                inside.clone().filter(|a| !inside.clone().any(|b| a != &b && a.is_subset(b)));
            let found = largest_boxes(&cells, Paint::Hero).into_iter();
            let found = found.map(|b| cells_of(b.x..b.x + b.width, b.y..b.y + b.height));
            assert_eq!(BTreeSet::from_iter(found), largest.cloned().collect(), "{cells:?}");
        }
    }
}
