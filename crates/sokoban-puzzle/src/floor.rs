//! The squares that play takes place on.
//!
//! Squares are numbered in reading order, and every wall is one further square after them. So a
//! step is one look-up, with no test for an edge.

use search_core::text::grid::Cell;

use crate::board::{Board, OFFSETS};

/// The number of a square.
pub(crate) type Square = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Floor {
    /// By square, in order.
    cells: Vec<Cell>,
    /// By square and direction.
    neighbours: Vec<[Square; 4]>,
    /// In order.
    pub(crate) goals: Vec<Square>,
    /// By square, the wall included.
    pub(crate) is_goal: Vec<bool>,
}

impl Floor {
    /// A box or a goal outside the walls is a square with walls all round. Both together are an
    /// ornament, and no square.
    pub(crate) fn new(board: &Board) -> Self {
        let in_play = board
            .signs
            .iter()
            .filter(|&(cell, sign)| board.is_inside[cell] || sign.has_box != sign.is_goal);
        let cells: Vec<_> = in_play.map(|(cell, _)| cell).collect();
        let wall = cells.len() as Square;
        let neighbours = cells.iter().map(|&cell| {
            let square = |next| cells.binary_search(&next).ok().filter(|_| board.is_inside[cell]);
            OFFSETS.map(|offset| square(cell.offset(offset)).map_or(wall, |at| at as Square))
        });
        let neighbours = neighbours.chain([[wall; 4]]).collect();
        let is_goal: Vec<_> =
            cells.iter().map(|&cell| board.signs[cell].is_goal).chain([false]).collect();
        let goals = (0..wall).filter(|&square| is_goal[usize::from(square)]).collect();
        Self { cells, neighbours, goals, is_goal }
    }

    /// The square that stands for every wall. It is also the number of other squares.
    #[inline]
    pub(crate) fn wall(&self) -> Square {
        self.cells.len() as Square
    }

    #[inline]
    pub(crate) fn next(&self, square: Square, direction: Direction) -> Square {
        self.neighbours[usize::from(square)][direction as usize]
    }

    pub(crate) fn cell(&self, square: Square) -> Cell {
        self.cells[usize::from(square)]
    }

    /// Each square with its cell.
    pub(crate) fn squares(&self) -> impl Iterator<Item = (Square, Cell)> {
        (0..).zip(self.cells.iter().copied())
    }
}
