//! How many pushes take a lone box from each square to each goal.
//!
//! A box in a corridor cuts the floor in two, and the player can push it only from the side that
//! they are on. So a distance is for a square and a side.

use std::collections::VecDeque;

use crate::floor::{Direction, Floor, Square};
use crate::position::{Mark, Marks};

/// The distance to a goal that no pushes lead to.
pub(crate) const UNREACHABLE: u16 = u16::MAX;
/// A side is the first direction in which a part of the floor touches the box, or this if none does.
const APART: u8 = 4;
const SIDES: usize = 5;

#[derive(Debug)]
pub(crate) struct Distances {
    squares: usize,
    goals: usize,
    /// By the box's square, and then by the player's.
    sides: Vec<u8>,
    /// By square, then by side, and then by goal.
    pushes: Vec<u16>,
}

impl Distances {
    /// Squares that are blocked in `walls` are left out, and so are the goals among them.
    pub(crate) fn new(floor: &Floor, walls: &Marks) -> Self {
        let goals: Vec<_> = floor.goals.iter().filter(|&&goal| walls[goal] == Mark::Free).collect();
        let squares = usize::from(floor.wall());
        let mut distances = Self {
            squares,
            goals: goals.len(),
            sides: (0..floor.wall()).flat_map(|square| sides_of(square, floor, walls)).collect(),
            pushes: vec![UNREACHABLE; squares * SIDES * goals.len()],
        };
        for (index, &goal) in goals.into_iter().enumerate() {
            distances.pull_away(goal, index, floor, walls);
        }
        distances
    }

    /// Fills in the distances to one goal, by pulling a box away from it in every way.
    fn pull_away(&mut self, goal: Square, index: usize, floor: &Floor, walls: &Marks) {
        let mut queue: VecDeque<_> = (0..=APART).map(|side| (goal, side, 0)).collect();
        while let Some((square, side, pulls)) = queue.pop_front() {
            let entry = self.row(square, side) + index;
            if self.pushes[entry] != UNREACHABLE {
                continue;
            }
            self.pushes[entry] = pulls;
            for direction in Direction::ALL {
                let stand = floor.next(square, direction);
                let behind = floor.next(stand, direction);
                let has_room = walls[stand] == Mark::Free && walls[behind] == Mark::Free;
                if has_room && self.side(square, stand) == side {
                    queue.push_back((stand, self.side(stand, behind), pulls + 1));
                }
            }
        }
    }

    #[inline]
    fn side(&self, square: Square, player: Square) -> u8 {
        self.sides[usize::from(square) * self.squares + usize::from(player)]
    }

    #[inline]
    fn row(&self, square: Square, side: u8) -> usize {
        (usize::from(square) * SIDES + usize::from(side)) * self.goals
    }

    /// The fewest pushes to each goal.
    #[inline]
    pub(crate) fn of_box(&self, square: Square, player: Square) -> &[u16] {
        &self.pushes[self.row(square, self.side(square, player))..][..self.goals]
    }

    /// Whether a box on this square can reach no goal, wherever the player is.
    pub(crate) fn is_dead(&self, square: Square) -> bool {
        self.pushes[self.row(square, 0)..][..SIDES * self.goals].iter().all(|&d| d == UNREACHABLE)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.sides.len() + size_of_val(&self.pushes[..])
    }
}

/// By the player's square: the side that they are on, of a box on `square`.
fn sides_of(square: Square, floor: &Floor, walls: &Marks) -> Vec<u8> {
    let mut sides = vec![APART; floor.wall().into()];
    let mut marks = walls.clone();
    marks[square] = Mark::Blocked;
    for direction in Direction::ALL {
        let beside = floor.next(square, direction);
        if marks[beside] == Mark::Free {
            for player in marks.flood(beside, floor) {
                sides[usize::from(player)] = direction as u8;
            }
        }
    }
    sides
}
