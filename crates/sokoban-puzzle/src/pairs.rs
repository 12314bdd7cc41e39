//! Which two boxes could both reach goals, if they were the only ones.
//!
//! Two boxes often trap each other, or shut the player out, long before either is frozen.

use crate::floor::{Direction, Floor, Square};
use crate::position::{Mark, Position};

/// A bit for each two squares of boxes, in order, and each square of the player.
#[derive(Debug)]
pub(crate) struct Pairs {
    squares: usize,
    bits: Vec<u64>,
}

impl Pairs {
    /// Pulls two boxes away from every two goals in every way.
    pub(crate) fn new(floor: &Floor) -> Self {
        let squares = usize::from(floor.wall());
        let mut pairs = Self { squares, bits: vec![0; squares.pow(3).div_ceil(64)] };
        for (index, &second) in floor.goals.iter().enumerate() {
            for &first in &floor.goals[..index] {
                let players =
                    (0..floor.wall()).filter(|&player| player != first && player != second);
                players.for_each(|player| pairs.pull_away([first, second], player, floor));
            }
        }
        pairs
    }

    fn pull_away(&mut self, boxes: [Square; 2], player: Square, floor: &Floor) {
        let mut stack = vec![(boxes, player)];
        while let Some((boxes, player)) = stack.pop() {
            if self.can_be_solved(boxes, player) {
                continue;
            }
            let mut marks = Position::new(player, boxes.into_iter()).marks(floor);
            for player in marks.flood(player, floor) {
                let bit = self.bit(boxes, player);
                self.bits[bit / 64] |= 1 << (bit % 64);
            }
            for [pulled, other] in [boxes, [boxes[1], boxes[0]]] {
                for direction in Direction::ALL {
                    let stand = floor.next(pulled, direction);
                    let behind = floor.next(stand, direction);
                    if marks[stand] == Mark::Reached && marks[behind] == Mark::Reached {
                        stack.push(([stand.min(other), stand.max(other)], behind));
                    }
                }
            }
        }
    }

    #[inline]
    fn bit(&self, [first, second]: [Square; 2], player: Square) -> usize {
        debug_assert!(first < second);
        (usize::from(player) * self.squares + usize::from(first)) * self.squares
            + usize::from(second)
    }

    #[inline]
    fn can_be_solved(&self, boxes: [Square; 2], player: Square) -> bool {
        let bit = self.bit(boxes, player);
        self.bits[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Two boxes of the position that cannot both reach goals.
    pub(crate) fn find_lost(&self, position: &Position) -> Option<[Square; 2]> {
        position.squares().enumerate().find_map(|(index, second)| {
            let mut pairs = position.squares().take(index).map(|first| [first, second]);
            pairs.find(|&pair| !self.can_be_solved(pair, position.player))
        })
    }
}
