//! The fifteen-puzzle with four charging abstractions, and no heuristic.

use puzzle_search::{Abstraction, Puzzle};

pub(super) struct Fifteen(pub(super) [u8; 16]);

impl Puzzle for Fifteen {
    type State = [u8; 16];
    /// The tile that slides.
    type Move = u8;

    fn start(&self) -> [u8; 16] {
        self.0
    }

    fn moves(&self, from: &[u8; 16], emit: &mut impl FnMut(u8, [u8; 16])) {
        let blank = from.iter().position(|&tile| tile == 0).unwrap();
        for (is_open, step) in
            [(blank >= 4, -4), (blank % 4 > 0, -1), (blank % 4 < 3, 1), (blank < 12, 4)]
        {
            if is_open {
                let mut next = *from;
                next.swap(blank, blank.wrapping_add_signed(step));
                emit(next[blank], next);
            }
        }
    }

    fn is_goal(&self, board: &[u8; 16]) -> bool {
        board.is_sorted()
    }

    fn goal_states(&self) -> Vec<[u8; 16]> {
        vec![std::array::from_fn(|cell| cell as u8)]
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn abstractions(&self) -> Vec<Abstraction<'_, [u8; 16], u8>> {
        let keeping = |kept: &'static [u8]| {
            Abstraction::new(|board: &[u8; 16]| {
                board.map(|tile| if tile == 0 || kept.contains(&tile) { tile } else { 16 })
            })
            .charging(|_, tile| kept.contains(tile))
        };
        [&[1, 4, 5][..], &[2, 3, 6, 7], &[8, 9, 12, 13], &[10, 11, 14, 15]].map(keeping).into()
    }
}
