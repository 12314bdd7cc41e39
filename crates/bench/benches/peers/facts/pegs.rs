//! English peg solitaire, as a bit for each cell of a 7×7 square in rows of eight.

use puzzle_search::Puzzle;

const BOARD: u64 = 0x001c_1c7f_7f7f_1c1c;
const CENTRE: u64 = 1 << 27;

pub(super) struct Pegs;

/// The least of the board's turns and reflections.
pub(super) fn least_twin(pegs: u64) -> u64 {
    let mut transposed = pegs;
    for (shift, mask) in
        [(28, 0x0f0f_0f0f_0000_0000), (14, 0x3333_0000_3333_0000), (7, 0x5500_5500_5500_5500)]
    {
        let swapped = mask & (transposed ^ transposed << shift);
        transposed ^= swapped ^ swapped >> shift;
    }
    let mirrored = [pegs, transposed].map(|pegs| [pegs, pegs.reverse_bits() >> 9]);
    mirrored
        .as_flattened()
        .iter()
        .fold(pegs, |least, &pegs| least.min(pegs).min(pegs.swap_bytes() >> 8))
}

impl Puzzle for Pegs {
    type State = u64;
    /// The three cells of a jump.
    type Move = u64;

    fn start(&self) -> u64 {
        BOARD ^ CENTRE
    }

    fn moves(&self, &pegs: &u64, emit: &mut impl FnMut(u64, u64)) {
        let holes = BOARD & !pegs;
        for step in [1, 8] {
            // Each jump is named by the lowest of its cells, which is its hole or the peg that jumps.
            let mut jumps =
                pegs >> step & (pegs & holes >> (2 * step) | holes & pegs >> (2 * step));
            while jumps != 0 {
                let cells = (1 | 1 << step | 1 << (2 * step)) << jumps.trailing_zeros();
                emit(cells, pegs ^ cells);
                jumps &= jumps - 1;
            }
        }
    }

    fn is_goal(&self, &pegs: &u64) -> bool {
        pegs == CENTRE
    }

    fn canonical(&self, &pegs: &u64) -> Option<u64> {
        Some(least_twin(pegs))
    }
}
