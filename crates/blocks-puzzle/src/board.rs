//! A state: where each piece is. Look-alikes hold neighbouring slots, in the order of their places.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::MAX_PIECES;

/// The hero's slot.
pub(crate) const HERO: usize = 0;

/// Where the pieces are. Boards that differ only by swapping look-alike pieces are equal.
///
/// ```
/// use {blocks_puzzle::Blocks, search_core::Puzzle};
///
/// assert_eq!(Blocks::klotski("AB/C.")?.start(), Blocks::klotski("AC/B.")?.start());
/// # Ok::<(), search_core::text::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Board {
    /// The cell at the top left of the box around each piece.
    pub(crate) places: [u8; MAX_PIECES],
    pub(crate) letters: [u8; MAX_PIECES],
}

impl Board {
    /// The board with one piece moved, and its look-alikes, the slots `alike`, in order again.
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

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.places.swap(a, b);
        self.letters.swap(a, b);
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
        // Unused slots hold 0, so the usual board of up to 16 pieces feeds one number.
        for &chunk in self.places.as_chunks().0 {
            let number = u128::from_le_bytes(chunk);
            if number != 0 {
                hasher.write_u128(number);
            }
        }
    }
}
