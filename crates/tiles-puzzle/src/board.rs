//! A valid board: a size, and each tile exactly once.

use std::fmt::{self, Display};

use search_core::text::InputError;

use crate::moves::Direction;

/// The most rows, and the most columns, that a board may have.
pub(crate) const MAX_SIDE: usize = 10;

/// Rows by columns, each from 2 to 10. It reads and displays as `3x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// Checks a size.
    pub fn new(rows: usize, columns: usize) -> Result<Self, InputError> {
        if [rows, columns].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
            return Ok(Self { rows, columns });
        }
        let fault = format!("a board may be 2x2 to {MAX_SIDE}x{MAX_SIDE}, not {rows}x{columns}");
        Err(InputError::new(fault))
    }

    /// How many rows there are.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// How many columns there are.
    pub fn columns(self) -> usize {
        self.columns
    }

    pub(crate) fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The cells beside a blank, and which way each one's tile would slide.
    pub(crate) fn neighbours(self, blank: usize) -> impl Iterator<Item = (Direction, usize)> {
        let row = blank / self.columns;
        let column = blank % self.columns;
        let beside = [
            (row > 0).then(|| (Direction::Down, blank - self.columns)),
            (column > 0).then(|| (Direction::Right, blank - 1)),
            (column + 1 < self.columns).then_some((Direction::Left, blank + 1)),
            (row + 1 < self.rows).then_some((Direction::Up, blank + self.columns)),
        ];
        beside.into_iter().flatten()
    }

    /// What a blank in this cell adds to the parity: a move up or down passes `columns - 1` tiles.
    #[inline]
    pub(crate) fn blank_parity(self, blank: usize) -> usize {
        blank / self.columns * (self.columns - 1) % 2
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// The tiles row by row, 0 for the blank. It reads and displays as `1,2,3/4,5,0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    tiles: Vec<u8>,
}

impl Board {
    /// Checks that the blank and each tile are there once.
    ///
    /// ```
    /// # use tiles_puzzle::{Board, Size};
    /// assert_eq!(Board::new(Size::new(2, 2)?, &[1, 2, 3, 0])?.to_string(), "1,2/3,0");
    /// assert!(Board::new(Size::new(2, 2)?, &[1, 2, 2, 0]).is_err());
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn new(size: Size, tiles: &[u8]) -> Result<Self, InputError> {
        let cells = size.cells();
        let found = tiles.len();
        if found != cells {
            return Err(InputError::new(format!(
                "a {size} board has {cells} cells, found {found}"
            )));
        }
        let place =
            |cell| format!("row {}, column {}", cell / size.columns + 1, cell % size.columns + 1);
        for (cell, &tile) in tiles.iter().enumerate() {
            let name = if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
            let fault = match tiles[..cell].iter().position(|&earlier| earlier == tile) {
                Some(first) => {
                    format!("{name} is there twice: at {} and at {}", place(first), place(cell))
                }
                None if usize::from(tile) < cells => continue,
                None => format!(
                    "{name} at {} is too high: a {size} board has tiles 1 to {}, and 0 for the blank",
                    place(cell),
                    cells - 1
                ),
            };
            return Err(InputError::new(fault));
        }
        Ok(Self::new_unchecked(size, tiles.to_vec()))
    }

    pub(crate) fn new_unchecked(size: Size, tiles: Vec<u8>) -> Self {
        Self { size, tiles }
    }

    /// The tiles in order, then the blank.
    pub fn blank_last(size: Size) -> Self {
        Self::new_unchecked(size, (1..size.cells() as u8).chain([0]).collect())
    }

    /// The blank, then the tiles in order.
    pub fn blank_first(size: Size) -> Self {
        Self::new_unchecked(size, (0..size.cells() as u8).collect())
    }

    /// The tiles in a clockwise spiral from the top left, then the blank.
    ///
    /// ```
    /// # use tiles_puzzle::{Board, Size};
    /// assert_eq!(Board::snail(Size::new(3, 3)?).to_string(), "1,2,3/8,0,4/7,6,5");
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn snail(size: Size) -> Self {
        let mut tiles = vec![0; size.cells()];
        let mut turns = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
        let mut cell = 0;
        for tile in 1..size.cells() as u8 {
            tiles[cell] = tile;
            // The tile in the next cell would slide back, against the way that the spiral goes.
            let ahead = |turns: [Direction; 4]| {
                size.neighbours(cell).find(|&(way, next)| way == turns[2] && tiles[next] == 0)
            };
            if ahead(turns).is_none() {
                turns.rotate_left(1);
            }
            cell = ahead(turns).map_or(cell, |(_, next)| next);
        }
        Self::new_unchecked(size, tiles)
    }

    /// The usual goals, each with its name.
    pub fn named_goals(size: Size) -> impl Iterator<Item = (&'static str, Self)> {
        let goals = [Self::blank_last(size), Self::blank_first(size), Self::snail(size)];
        ["blank-last", "blank-first", "snail"].into_iter().zip(goals)
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Each tile's cell, the blank's first.
    pub(crate) fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells: Vec<_> = (0..self.tiles.len()).collect();
        cells.sort_unstable_by_key(|&cell| self.tiles[cell]);
        cells
    }

    /// 0 or 1. Two boards slide into each other exactly if this is equal (Johnson and Story, 1879).
    pub(crate) fn parity(&self) -> usize {
        let cells = self.cells_by_tile();
        let before = |tile: usize| cells[tile..].iter().filter(|&&cell| cell < cells[tile]).count();
        ((1..cells.len()).map(before).sum::<usize>() + self.size.blank_parity(cells[0])) % 2
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.iter().enumerate().try_for_each(|(cell, tile)| match cell {
            0 => write!(f, "{tile}"),
            _ if cell % self.size.columns == 0 => write!(f, "/{tile}"),
            _ => write!(f, ",{tile}"),
        })
    }
}
