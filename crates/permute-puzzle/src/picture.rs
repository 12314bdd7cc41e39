//! Draws each set as rows of its pieces, under its name.

use search_core::{Paint, Picture, Rectangle};

use crate::layout::{Layout, Set};

/// The most units in a row.
const ROW: usize = 12;
/// The characters that fit in a unit.
const CHARS: usize = 2;

/// The units that a piece of the set takes, and the pieces in a row.
fn grid(set: &Set) -> (usize, usize) {
    let units = set.label_width().div_ceil(CHARS).clamp(1, ROW / 2);
    let rows = set.places.len().div_ceil(ROW / units);
    (units, set.places.len().div_ceil(rows))
}

pub(crate) fn draw(layout: &Layout, values: &[u8]) -> Picture {
    let grids = Vec::from_iter(layout.sets.iter().map(grid));
    let headings = layout.sets.iter().map(|set| set.name.chars().count().div_ceil(CHARS).min(ROW));
    let width = grids.iter().map(|(units, columns)| units * columns).chain(headings).max();
    let mut picture = Picture::new(width.unwrap_or(0) as u16, 0);
    for (set, (units, columns)) in layout.sets.iter().zip(grids) {
        if !set.name.is_empty() {
            let heading = Rectangle::new(0, picture.height, picture.width, 1, Paint::Text);
            picture.add(heading.labelled(&set.name));
            picture.height += 1;
        }
        // The boxes go in the order of the pieces, so that the explorer shows each one travel.
        let values = &values[set.places.clone()];
        let mut places = Vec::from_iter(0..values.len());
        places.sort_by_key(|&place| set.kind(values[place]));
        let margin = (usize::from(picture.width) - units * columns) / 2;
        for place in places {
            let x = (margin + place % columns * units) as u16;
            let y = picture.height + (place / columns) as u16;
            let paint = Paint::Piece(set.kind(values[place]) as u8);
            let piece = Rectangle::new(x, y, units as u16, 1, paint);
            picture.add(piece.labelled(set.label(values[place])));
        }
        picture.height += values.len().div_ceil(columns) as u16;
    }
    picture
}
