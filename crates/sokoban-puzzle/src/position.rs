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
        let mut marks = Marks::walls(floor);
        self.squares().for_each(|square| marks[square] = Mark::Blocked);
        marks
    }

    /// As `marks`, with every square reached that the player can walk to.
    pub(crate) fn region(&self, floor: &Floor) -> Marks {
        let mut marks = self.marks(floor);
        marks.flood(self.player, floor);
        marks
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Free,
    Reached,
    Blocked,
}

/// A mark for each square, the wall included.
#[derive(Clone)]
pub(crate) struct Marks(Vec<Mark>);

impl Marks {
    /// Every square free, and the wall blocked.
    pub(crate) fn walls(floor: &Floor) -> Self {
        let mut marks = Self(vec![Mark::Free; usize::from(floor.wall()) + 1]);
        marks[floor.wall()] = Mark::Blocked;
        marks
    }

    /// Marks the free squares that are connected to `start` as reached, and lists them.
    pub(crate) fn flood(&mut self, start: Square, floor: &Floor) -> Vec<Square> {
        let mut reached = Vec::with_capacity(self.0.len());
        reached.resize(self.0.len(), start);
        self[start] = Mark::Reached;
        let mut count = 1;
        let mut expanded = 0;
        // A search spends most of its time here, and whether a square is free cannot be predicted.
        // So each neighbour is written down, and only a free one is counted.
        while expanded < count {
            let square = reached[expanded];
            for direction in Direction::ALL {
                let next = floor.next(square, direction);
                let mark = self[next];
                reached[count] = next;
                count += usize::from(mark == Mark::Free);
                self[next] = mark.max(Mark::Reached);
            }
            expanded += 1;
        }
        reached.truncate(count);
        reached
    }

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
