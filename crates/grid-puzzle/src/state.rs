//! A state, and its number. Only what the rules need takes bits of the number, so a plain maze has
//! one code for each cell.

use search_core::Codec;
use search_core::text::grid::{Cell, CellGrid};

use crate::direction::Direction;

/// Where the walker is, with as much of its past as the rules depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) cell: Cell,
    /// The last step, if turns cost something.
    pub(crate) heading: Option<Direction>,
    /// A bit for each goal that is still to be visited, if all must be.
    pub(crate) unvisited: u64,
}

impl Position {
    /// The cell that the walker is in.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub(crate) fn at(cell: Cell) -> Self {
        Self { cell, heading: None, unvisited: 0 }
    }
}

/// From the highest bits to the lowest: the cell's number, the heading and the unvisited goals.
pub(crate) struct Numbering<'a> {
    pub(crate) grid: &'a CellGrid<bool>,
    pub(crate) heading_bits: u32,
    pub(crate) goal_bits: u32,
}

impl Numbering<'_> {
    pub(crate) fn fits(&self) -> bool {
        self.grid.values().len().ilog2() + 1 + self.heading_bits + self.goal_bits < u64::BITS
    }
}

impl Codec<Position> for Numbering<'_> {
    fn max_code(&self) -> u64 {
        ((self.grid.values().len() as u64) << (self.heading_bits + self.goal_bits)) - 1
    }

    #[inline]
    fn encode(&self, position: &Position) -> u64 {
        let cell = self.grid.number(position.cell) as u64;
        let heading = position.heading.map_or(0, |heading| heading as u64 + 1);
        (cell << self.heading_bits | heading) << self.goal_bits | position.unvisited
    }

    #[inline]
    fn decode(&self, code: u64) -> Position {
        let heading = code >> self.goal_bits & ((1 << self.heading_bits) - 1);
        Position {
            cell: self.grid.cell((code >> (self.goal_bits + self.heading_bits)) as u32),
            heading: heading.checked_sub(1).map(|number| Direction::ALL[number as usize]),
            unvisited: code & ((1 << self.goal_bits) - 1),
        }
    }

    fn is_tested(&self) -> bool {
        true
    }
}
