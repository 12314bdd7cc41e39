//! Estimates that need no table. The best is Manhattan distance with linear conflicts (Hansson, Mayer
//! and Yung, 1992).
//!
//! Tiles in their goal row cannot pass each other within it. All but a longest increasing
//! subsequence must leave the row and return, at two extra moves each. The same holds for columns.

use crate::board::{Board, MAX_SIDE, Size};
use crate::cells::Cells;

/// An estimate of the moves that remain. None of them counts the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// No estimate.
    None,
    /// The number of tiles that are not in their goal cells.
    Misplaced,
    /// The sum of the tiles' distances from their goal cells, in rows and columns.
    Manhattan,
    /// Manhattan distance with linear conflicts, and pattern tables for 12 to 16 cells.
    #[default]
    Best,
}

/// Each tile's row and column in the goal.
#[derive(Clone, Debug)]
pub(crate) struct GoalPlaces(Vec<(u8, u8)>);

/// Finds the longest increasing subsequence of a row or column by patience sorting. The set bits are
/// the tops of the piles.
#[derive(Clone, Copy, Default)]
struct LineConflicts(u16);

impl LineConflicts {
    /// Adds the next tile if it `belongs` to this line, and says whether one more must leave it.
    #[inline]
    fn conflicts(&mut self, belongs: bool, goal: u8) -> bool {
        let bit = u16::from(belongs) << goal;
        let beyond = self.0 & bit.wrapping_neg();
        self.0 ^= bit | (beyond & beyond.wrapping_neg());
        beyond != 0
    }
}

impl GoalPlaces {
    pub(crate) fn new(goal: &Board) -> Self {
        let columns = goal.size().columns();
        let position = |cell: usize| ((cell / columns) as u8, (cell % columns) as u8);
        Self(goal.cells_by_tile().into_iter().map(position).collect())
    }

    pub(crate) fn goal_row(&self, tile: usize) -> u8 {
        self.0[tile].0
    }

    /// Each tile's Manhattan distance from its goal cell.
    pub(crate) fn distances(&self, size: Size, state: &Cells) -> impl Iterator<Item = u64> {
        (0..size.cells()).filter(|&cell| state.tile(cell) != 0).map(move |cell| {
            let (goal_row, goal_column) = self.0[usize::from(state.tile(cell))];
            let row = (cell / size.columns()) as u8;
            let column = (cell % size.columns()) as u8;
            u64::from(goal_row.abs_diff(row) + goal_column.abs_diff(column))
        })
    }

    /// The sum of those distances, and two moves for each linear conflict.
    pub(crate) fn with_conflicts(&self, size: Size, state: &Cells) -> u64 {
        let mut columns = [LineConflicts::default(); MAX_SIDE];
        let mut moves = 0;
        let mut cell = 0;
        for row in 0..size.rows() as u8 {
            let mut across = LineConflicts::default();
            for (column, down) in (0..).zip(&mut columns[..size.columns()]) {
                let tile = state.tile(cell);
                cell += 1;
                if tile != 0 {
                    let (goal_row, goal_column) = self.0[usize::from(tile)];
                    let conflicts = u8::from(across.conflicts(goal_row == row, goal_column))
                        + u8::from(down.conflicts(goal_column == column, goal_row));
                    let steps = goal_row.abs_diff(row) + goal_column.abs_diff(column);
                    moves += u64::from(steps + 2 * conflicts);
                }
            }
        }
        moves
    }
}
