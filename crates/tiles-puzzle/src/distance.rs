//! Manhattan distance with linear conflicts (Hansson, Mayer and Yung, 1992).
//!
//! Tiles that are in their own row cannot pass each other there. All but a longest run that is
//! already in order must step out and back, which is two moves each. Columns are alike.

use crate::{Board, Cells, MAX_SIDE, Size};

/// Each tile's row and column in the goal.
#[derive(Clone, Debug)]
pub(crate) struct Homes(Vec<(u8, u8)>);

/// Patience sorting of one line: a bit for the least last place of a run of each length.
#[derive(Clone, Copy, Default)]
struct Runs(u16);

impl Runs {
    /// Adds the next tile if it `belongs` to this line, and says whether some tile must step out.
    #[inline]
    fn conflicts(&mut self, belongs: bool, home: u8) -> bool {
        let bit = u16::from(belongs) << home;
        let beyond = self.0 & bit.wrapping_neg();
        self.0 ^= bit | (beyond & beyond.wrapping_neg());
        beyond != 0
    }
}

impl Homes {
    pub(crate) fn new(goal: &Board) -> Self {
        let columns = goal.size().columns();
        let home = |cell: usize| ((cell / columns) as u8, (cell % columns) as u8);
        Self(goal.cells_by_tile().into_iter().map(home).collect())
    }

    pub(crate) fn row(&self, tile: usize) -> u8 {
        self.0[tile].0
    }

    pub(crate) fn distance(&self, size: Size, state: &Cells) -> u64 {
        let mut columns = [Runs::default(); MAX_SIDE];
        let (mut moves, mut cell) = (0, 0);
        for row in 0..size.rows() as u8 {
            let mut across = Runs::default();
            for (column, down) in (0..).zip(&mut columns[..size.columns()]) {
                let tile = state.tile(cell);
                cell += 1;
                if tile != 0 {
                    let (home_row, home_column) = self.0[usize::from(tile)];
                    let conflicts = u8::from(across.conflicts(home_row == row, home_column))
                        + u8::from(down.conflicts(home_column == column, home_row));
                    let steps = home_row.abs_diff(row) + home_column.abs_diff(column);
                    moves += u64::from(steps + 2 * conflicts);
                }
            }
        }
        moves
    }
}
