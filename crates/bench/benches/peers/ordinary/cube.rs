//! The 2×2×2 cube, as each corner's piece and twist in two arrays. One corner never moves.

use puzzle_search::Puzzle;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Corners {
    pieces: [u8; 8],
    twists: [u8; 8],
}

const SOLVED: Corners = Corners { pieces: [0, 1, 2, 3, 4, 5, 6, 7], twists: [0; 8] };

/// A clockwise quarter turn of each face: where each corner comes from, and how it twists.
const FACES: [(char, [usize; 8], [u8; 8]); 3] = [
    ('U', [3, 0, 1, 2, 4, 5, 6, 7], [0; 8]),
    ('R', [4, 1, 2, 0, 7, 5, 6, 3], [2, 0, 0, 1, 1, 0, 0, 2]),
    ('F', [1, 5, 2, 3, 0, 4, 6, 7], [1, 2, 0, 0, 2, 1, 0, 0]),
];

/// It turns this many of the three faces.
pub(crate) struct Cube(pub(crate) usize);

impl Puzzle for Cube {
    type State = Corners;
    type Move = (char, u8);

    fn start(&self) -> Corners {
        SOLVED
    }

    fn moves(&self, from: &Corners, emit: &mut impl FnMut((char, u8), Corners)) {
        for (face, sources, twists) in &FACES[..self.0] {
            let mut cube = from.clone();
            for quarters in 1..=3 {
                let before = cube.clone();
                for corner in 0..8 {
                    cube.pieces[corner] = before.pieces[sources[corner]];
                    cube.twists[corner] = (before.twists[sources[corner]] + twists[corner]) % 3;
                }
                emit((*face, quarters), cube.clone());
            }
        }
    }

    fn is_goal(&self, cube: &Corners) -> bool {
        *cube == SOLVED
    }
}
