//! A state: where each piece is. A piece's index in the arrays is its slot. Interchangeable pieces
//! have consecutive slots, sorted by place, so that equal states have equal arrays.

use std::hash::{Hash, Hasher};
use std::ops::Range;

/// The most pieces that a board may have, the hero included.
pub(crate) const MAX_PIECES: usize = 32;

/// The hero's slot.
pub(crate) const HERO: usize = 0;

/// Where the pieces are. Boards that differ only by swapping interchangeable pieces are equal.
///
/// ```
/// use {blocks_puzzle::Blocks, search_core::Puzzle};
///
/// assert_eq!(Blocks::klotski("AB/C.")?.start(), Blocks::klotski("AC/B.")?.start());
/// # Ok::<(), search_core::text::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Board {
    /// Each piece's place: the top left corner of its bounding box.
    pub(crate) places: [u8; MAX_PIECES],
    /// Each piece's name, as its index among the sorted names.
    pub(crate) names: [u8; MAX_PIECES],
}

impl Board {
    /// The board with one piece moved, and the slots `alike` sorted again.
    #[inline]
    pub(crate) fn with(mut self, mut slot: usize, place: u8, alike: &Range<usize>) -> Self {
        self.places[slot] = place;
        while slot > alike.start && self.places[slot - 1] > place {
            self.swap(slot - 1, slot);
            slot -= 1;
        }
        while slot + 1 < alike.end && self.places[slot + 1] < place {
            self.swap(slot, slot + 1);
            slot += 1;
        }
        self
    }

    /// The places of the first 16 slots as one number, with slot 0 in the lowest byte.
    #[inline]
    pub(crate) fn first_places(&self) -> u128 {
        u128::from_le_bytes(self.places.as_chunks().0[0])
    }

    #[inline]
    pub(crate) fn with_first_places(mut self, places: u128) -> Self {
        self.places.as_chunks_mut().0[0] = places.to_le_bytes();
        self
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.places.swap(a, b);
        self.names.swap(a, b);
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.places == other.places
    }
}

impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Unused slots hold 0, so the usual board of up to 16 pieces hashes one number.
        for &chunk in self.places.as_chunks().0 {
            let number = u128::from_le_bytes(chunk);
            if number != 0 {
                hasher.write_u128(number);
            }
        }
    }
}
