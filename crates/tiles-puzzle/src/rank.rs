//! A dense codec: the blank's cell, and the Lehmer code of the tiles' order without its last digit.
//!
//! Parity determines that digit, so the codes are exactly the boards that the start can reach. A
//! sideways move keeps the order, so half of all successors lie in their parent's cache line.

use search_core::Codec;

use crate::board::{Board, Size};
use crate::cells::{Cells, PACKED_CELLS};

/// Each nibble holds its own index.
const COUNTING: u64 = 0xfedc_ba98_7654_3210;

pub(crate) struct RankCodec {
    size: Size,
    parity: usize,
}

impl RankCodec {
    pub(crate) fn new(start: &Board) -> Option<Self> {
        let size = start.size();
        (size.cells() <= PACKED_CELLS).then(|| Self { size, parity: start.parity() })
    }
}

/// The nibbles below the one at `index`.
#[inline]
fn below(index: usize) -> u64 {
    (1 << (4 * index)) - 1
}

/// Takes out the nibble at `index`, and closes the gap.
#[inline]
fn without(nibbles: u64, index: usize) -> u64 {
    nibbles & below(index) | nibbles >> 4 & !below(index)
}

impl Codec<Cells> for RankCodec {
    fn max_code(&self) -> u64 {
        (3..=self.size.cells() as u64).product::<u64>() - 1
    }

    #[inline]
    fn encode(&self, state: &Cells) -> u64 {
        let cells = self.size.cells() as u64;
        let blank = state.blank();
        let mut tiles = without(state.nibbles(), blank);
        // For each tile, how many lower tiles are yet to come.
        let mut lower = COUNTING << 4;
        let mut rank = 0;
        for choices in (3..cells).rev() {
            let shift = 4 * (tiles & 15);
            rank = rank * choices + (lower >> shift & 15);
            lower = lower.wrapping_sub(0x1111_1111_1111_1110 << shift);
            tiles >>= 4;
        }
        rank * cells + blank as u64
    }

    #[inline]
    fn decode(&self, code: u64) -> Cells {
        let cells = self.size.cells();
        let mut rank = code / cells as u64;
        let blank = (code % cells as u64) as usize;
        let mut digits = [0; PACKED_CELLS];
        let mut parity = self.parity + self.size.blank_parity(blank);
        for (choices, digit) in (3..).zip(&mut digits[3..cells]) {
            *digit = (rank % choices) as usize;
            rank /= choices;
            parity += *digit;
        }
        digits[2] = parity % 2;
        let mut left = COUNTING >> 4;
        let mut tiles = 0;
        for (place, &digit) in digits[1..cells].iter().rev().enumerate() {
            tiles |= (left >> (4 * digit) & 15) << (4 * place);
            left = without(left, digit);
        }
        Cells::packed(tiles & below(blank) | (tiles & !below(blank)) << 4)
    }

    fn is_tested(&self) -> bool {
        true
    }
}
