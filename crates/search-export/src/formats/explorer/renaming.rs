//! Equal states that differ only in which of several identical pieces stands where.
//!
//! A piece is a box of the picture, and its name is the box's label. `page/model/puzzle.js`
//! applies a renaming to text by the same two rules as this file.

use std::collections::HashMap;

use itertools::Itertools;
use search_core::{Picture, Rectangle};

/// Turns the picture and the labels of a known state into those of an equal one.
pub(super) struct Renaming<'a> {
    /// For each box of the equal state, the box of the known state that stands in its place.
    pub(super) order: Vec<usize>,
    names: HashMap<&'a str, &'a str>,
}

/// Whether two pictures show the same pieces in the same order, wherever they stand.
pub(super) fn same_pieces(a: &Picture, b: &Picture) -> bool {
    let alike = |(a, b): (&Rectangle, &Rectangle)| a.paint == b.paint && a.label == b.label;
    (a.width, a.height, a.boxes.len()) == (b.width, b.height, b.boxes.len())
        && a.boxes.iter().zip(&b.boxes).all(alike)
}

impl<'a> Renaming<'a> {
    /// `None` unless the pictures have the same pieces, and the same places are taken.
    pub(super) fn between(known: &'a Picture, equal: &'a Picture) -> Option<Self> {
        if !same_pieces(known, equal) {
            return None;
        }
        let place = |piece: &Rectangle| (piece.x, piece.y, piece.width, piece.height);
        let mut order = (0..known.boxes.len()).collect_vec();
        let moved = order.iter().filter(|&&n| place(&known.boxes[n]) != place(&equal.boxes[n]));
        let moved = moved.copied().collect_vec();
        let mut vacant = moved.iter().map(|&n| (place(&known.boxes[n]), n)).into_group_map();
        for n in moved {
            order[n] = vacant.get_mut(&place(&equal.boxes[n]))?.pop()?;
        }
        let pairs = order.iter().zip(&equal.boxes);
        let names = pairs.map(|(&n, piece)| (&*known.boxes[n].label, &*piece.label)).collect();
        Some(Self { order, names })
    }

    /// A move names a piece by a whole word, so that the `D` of `DOWN` is left alone.
    pub(super) fn of_move(&self, label: &str) -> String {
        words(label).map(|word| self.name(word)).collect()
    }

    /// A state's label may also join the names of its pieces into a word, one letter each.
    pub(super) fn of_state(&self, label: &str) -> String {
        let rename = |word: &str| match self.names.get(word) {
            Some(&name) => name.to_owned(),
            None => word.split_inclusive(|_| true).map(|letter| self.name(letter)).collect(),
        };
        words(label).map(rename).collect()
    }

    fn name<'t>(&'t self, word: &'t str) -> &'t str {
        self.names.get(word).copied().unwrap_or(word)
    }
}

/// Each run of letters and digits, and each other character by itself.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?.len_utf8();
        let run = text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
        let (word, rest) = text.split_at(run.max(first));
        text = rest;
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use search_core::Paint;

    use super::*;

    fn row(columns: [u16; 3]) -> Picture {
        let mut picture = Picture::new(4, 1);
        for (x, name) in columns.into_iter().zip(["D", "O", "é"]) {
            picture.add(Rectangle::new(x, 0, 1, 1, Paint::Piece(0)).labelled(name));
        }
        picture
    }

    #[test]
    fn names_change_and_the_words_around_them_do_not() {
        let (known, equal) = (row([0, 1, 2]), row([1, 2, 0]));
        let renaming = Renaming::between(&known, &equal).unwrap();
        assert_eq!(renaming.order, [1, 2, 0]);
        assert_eq!(renaming.of_state("DOé./...."), "éDO./....");
        assert_eq!(renaming.of_move("D:DOWN,LEFT2"), "é:DOWN,LEFT2");
    }

    #[test]
    fn a_piece_in_a_new_place_is_no_renaming() {
        assert!(Renaming::between(&row([0, 1, 2]), &row([0, 1, 3])).is_none());
    }
}
