//! The board's geometry. Cells are numbered row by row, and a set of them is a `u64` with a bit for each.

/// The most cells that a board may have, walls included.
pub(crate) const MAX_CELLS: usize = 64;

/// A direction to slide in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn name(self) -> &'static str {
        ["UP", "DOWN", "LEFT", "RIGHT"][self as usize]
    }
}

/// The size of a board, or of the box around a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Grid {
    pub(crate) rows: u8,
    pub(crate) columns: u8,
}

impl Grid {
    pub(crate) fn cells(self) -> u8 {
        self.rows * self.columns
    }

    pub(crate) fn cell(self, row: u8, column: u8) -> u8 {
        row * self.columns + column
    }

    pub(crate) fn row(self, cell: u8) -> u8 {
        cell / self.columns
    }

    pub(crate) fn column(self, cell: u8) -> u8 {
        cell % self.columns
    }

    /// A cell as a message names it.
    pub(crate) fn describe(self, cell: u8) -> String {
        format!("row {}, column {}", self.row(cell) + 1, self.column(cell) + 1)
    }

    /// The cells that pass a test.
    pub(crate) fn select(self, test: impl Fn(u8) -> bool) -> u64 {
        (0..self.cells()).filter(|&cell| test(cell)).fold(0, |set, cell| set | 1 << cell)
    }

    /// The next cell in a direction, which the caller knows to be on the board.
    #[inline]
    pub(crate) fn neighbour(self, cell: u8, direction: Direction) -> u8 {
        match direction {
            Direction::Up => cell - self.columns,
            Direction::Down => cell + self.columns,
            Direction::Left => cell - 1,
            Direction::Right => cell + 1,
        }
    }

    /// The cells of `set` that are connected to `cell`.
    pub(crate) fn component(self, set: u64, cell: u8) -> u64 {
        let off_left = self.select(|cell| self.column(cell) > 0);
        let mut part = 1 << cell;
        loop {
            let across = (part << 1 & off_left) | (part & off_left) >> 1;
            let grown = part | set & (across | part << self.columns | part >> self.columns);
            if grown == part {
                return part;
            }
            part = grown;
        }
    }
}

#[inline]
pub(crate) fn holds(set: u64, cell: u8) -> bool {
    set >> cell & 1 == 1
}

/// The lowest cell of a set that is not empty.
pub(crate) fn first(set: u64) -> u8 {
    set.trailing_zeros() as u8
}

pub(crate) fn members(set: u64) -> impl Iterator<Item = u8> {
    (0..64).filter(move |&cell| holds(set, cell))
}
