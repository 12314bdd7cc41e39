//! A state, where its player can walk, and its bytes.

use std::ops::{Index, IndexMut};

use search_core::Packer;

use crate::floor::{Direction, Floor, Square};

/// Where the player and the boxes are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) player: Square,
    /// In order, since boxes are alike.
    pub(crate) boxes: Box<[Square]>,
}

impl Position {
    pub(crate) fn new(player: Square, boxes: impl Iterator<Item = Square>) -> Self {
        Self { player, boxes: boxes.collect() }
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> {
        self.boxes.iter().copied()
    }

    /// The index of the box on this square.
    pub(crate) fn box_on(&self, square: Square) -> Option<usize> {
        self.boxes.binary_search(&square).ok()
    }

    /// The position after the box with this index has been pushed to a free square beside it.
    pub(crate) fn pushed(&self, index: usize, to: Square) -> Self {
        let mut boxes = self.boxes.clone();
        let player = std::mem::replace(&mut boxes[index], to);
        boxes.sort_unstable();
        Self { player, boxes }
    }

    /// The walls and the boxes, with no square reached yet.
    pub(crate) fn marks(&self, floor: &Floor) -> Marks {
        let mut marks = Marks(vec![Mark::Free; usize::from(floor.wall()) + 1]);
        self.squares().chain([floor.wall()]).for_each(|square| marks[square] = Mark::Blocked);
        marks
    }

    /// As `marks`, with every square reached that the player can walk to.
    pub(crate) fn region(&self, floor: &Floor) -> Marks {
        let mut marks = self.marks(floor);
        let mut frontier = Vec::with_capacity(floor.wall().into());
        frontier.push(self.player);
        marks[self.player] = Mark::Reached;
        while let Some(square) = frontier.pop() {
            for next in Direction::ALL.map(|direction| floor.next(square, direction)) {
                if marks[next] == Mark::Free {
                    marks[next] = Mark::Reached;
                    frontier.push(next);
                }
            }
        }
        marks
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Free,
    Blocked,
    Reached,
}

/// A mark for each square, the wall included.
pub(crate) struct Marks(Vec<Mark>);

impl Marks {
    pub(crate) fn first_reached(&self) -> Option<Square> {
        self.0.iter().position(|&mark| mark == Mark::Reached).map(|square| square as Square)
    }
}

impl Index<Square> for Marks {
    type Output = Mark;

    #[inline]
    fn index(&self, square: Square) -> &Mark {
        &self.0[usize::from(square)]
    }
}

impl IndexMut<Square> for Marks {
    #[inline]
    fn index_mut(&mut self, square: Square) -> &mut Mark {
        &mut self.0[usize::from(square)]
    }
}

/// Packs the player's square and then the boxes', in a byte each if that is enough.
pub(crate) struct Squares {
    bytes_each: usize,
}

impl Squares {
    pub(crate) fn of(floor: &Floor) -> Self {
        Self { bytes_each: if floor.wall() <= 256 { 1 } else { 2 } }
    }
}

impl Packer<Position> for Squares {
    fn pack(&self, position: &Position, bytes: &mut Vec<u8>) {
        for square in [position.player].into_iter().chain(position.squares()) {
            bytes.extend(square.to_le_bytes().into_iter().take(self.bytes_each));
        }
    }

    fn unpack(&self, bytes: &[u8]) -> Option<Position> {
        let square =
            |bytes: &[u8]| bytes.iter().rfold(0, |high, &low| high << 8 | Square::from(low));
        let mut squares = bytes.chunks_exact(self.bytes_each).map(square);
        Some(Position::new(squares.next()?, squares))
    }
}
