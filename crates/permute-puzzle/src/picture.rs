//! Draws each set as rows of its pieces, under its name.

use search_core::{Paint, Picture, Rectangle};

use crate::layout::Layout;

/// The most places in a row.
const WIDTH: usize = 12;

pub(crate) fn draw(layout: &Layout, values: &[u8]) -> Picture {
    let widest = layout.sets.iter().map(|set| set.places.len()).max().unwrap_or(0);
    // A heading needs room, and rows of equal length are easier to read.
    let least = if layout.is_plain() { 1 } else { 3 };
    let width = widest.div_ceil(widest.div_ceil(WIDTH)).max(least);
    let mut picture = Picture::new(width as u16, 0);
    for set in &layout.sets {
        if !set.name.is_empty() {
            let heading = Rectangle::new(0, picture.height, picture.width, 1, Paint::Text);
            picture.add(heading.labelled(&set.name));
            picture.height += 1;
        }
        // The boxes go in the order of the pieces, so that the explorer shows each one travel.
        let values = &values[set.places.clone()];
        let mut places = Vec::from_iter(0..values.len());
        places.sort_by_key(|&place| set.kind(values[place]));
        for place in places {
            let paint = Paint::Piece(set.kind(values[place]) as u8);
            let y = picture.height + (place / width) as u16;
            let piece = Rectangle::new((place % width) as u16, y, 1, 1, paint);
            picture.add(piece.labelled(set.label(values[place])));
        }
        picture.height += values.len().div_ceil(width) as u16;
    }
    picture
}
