//! Rubik's Cube as the colours of 48 stickers, with its goal, a way back and `may_follow`.

use puzzle_search::Puzzle;

pub(super) type Stickers = [u8; 48];

pub(super) struct Rubik {
    /// Three for each face, with opposite faces side by side: where each sticker comes from.
    turns: Vec<Stickers>,
    start: Stickers,
}

pub(super) fn solved() -> Stickers {
    std::array::from_fn(|sticker| sticker as u8 / 8)
}

fn turned(stickers: &Stickers, turn: &Stickers) -> Stickers {
    turn.map(|from| stickers[usize::from(from)])
}

impl Rubik {
    /// After this many random turns, none of which merges with the last.
    pub(super) fn scrambled(length: usize, seed: u64) -> Self {
        // A sticker is a point: 3 or -3 on its face's axis, and -2, 0 or 2 on the other two.
        let mut points = Vec::new();
        for face in 0..6 {
            for cell in (0..9).filter(|&cell| cell != 4) {
                let mut point = [[3, -3][face % 2], cell / 3 * 2 - 2, cell % 3 * 2 - 2];
                point.rotate_right(face / 2);
                points.push(point);
            }
        }
        let mut turns = Vec::new();
        for face in 0..6 {
            let [axis, across, up] = [0, 1, 2].map(|next| (face / 2 + next) % 3);
            let quarter: Stickers = std::array::from_fn(|sticker| {
                let mut from: [i32; 3] = points[sticker];
                if from[axis] * [1, -1][face % 2] >= 2 {
                    (from[across], from[up]) = (from[up], -from[across]);
                }
                points.iter().position(|&point| point == from).unwrap() as u8
            });
            turns.extend(
                std::iter::successors(Some(quarter), |turn| Some(turned(turn, &quarter))).take(3),
            );
        }
        let mut cube = Self { turns, start: solved() };
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut last = None;
        for _ in 0..length {
            let allowed =
                (0..18).filter(|next| last.is_none_or(|last| cube.may_follow(&last, next)));
            last = rng.choice(Vec::from_iter(allowed));
            cube.start = turned(&cube.start, &cube.turns[usize::from(last.unwrap())]);
        }
        cube
    }
}

impl Puzzle for Rubik {
    type State = Stickers;
    type Move = u8;

    fn start(&self) -> Stickers {
        self.start
    }

    fn moves(&self, from: &Stickers, emit: &mut impl FnMut(u8, Stickers)) {
        (0..).zip(&self.turns).for_each(|(number, turn)| emit(number, turned(from, turn)));
    }

    fn is_goal(&self, stickers: &Stickers) -> bool {
        *stickers == solved()
    }

    fn goal_states(&self) -> Vec<Stickers> {
        vec![solved()]
    }

    fn is_reversible(&self) -> bool {
        true
    }

    /// Never one face twice, and opposite faces in one order only.
    fn may_follow(&self, last: &u8, next: &u8) -> bool {
        last / 6 != next / 6 || last / 3 < next / 3
    }
}
