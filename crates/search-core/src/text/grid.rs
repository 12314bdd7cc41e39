//! What the readers of drawn boards share: numbered lines, a size line, and a rectangle of cells.
//!
//! Unlike [`Text`] it drops no space and no `#`, since either may be a cell.
//!
//! ```
//! use search_core::text::grid::{Cell, CellGrid, lines};
//!
//! let mut walls = CellGrid::new(3);
//! for line in lines("# #\r\n##") {
//!     walls.push_row(line.text.chars().map(|sign| sign == '#'), false);
//! }
//! assert_eq!((walls.width(), walls.height()), (3, 2));
//! assert_eq!(walls.get(Cell::new(1, 1)), Some(&true));
//! ```

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use super::{InputError, Text};
use crate::picture::{Paint, Rectangle};

/// One line of a text, without its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    /// What it holds.
    pub text: &'a str,
}

impl Line<'_> {
    /// Whether it holds nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// An error about this line.
    pub fn error(&self, fault: impl Display) -> InputError {
        InputError::new(format!("line {}: {fault}", self.number))
    }
}

/// The lines of a text, ended by LF, CR or CRLF, without a BOM before them.
pub fn lines(input: &str) -> impl Iterator<Item = Line<'_>> {
    let texts = input.trim_start_matches('\u{feff}').split_terminator('\n');
    let texts = texts.flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(texts).map(|(number, text)| Line { number, text })
}

/// The one or two sides that a line such as `6`, `5 4` or `6x6` gives, as judges put above a board.
pub fn size_line(line: &str) -> Option<Vec<usize>> {
    let text = Text::new(line).ok().filter(|text| text.rows().count() == 1)?;
    let sides = text.words().iter().flat_map(|word| word.text.split(['x', 'X', '×']));
    let sides = sides.filter(|side| !side.is_empty()).map(|side| side.parse().ok());
    let sides: Vec<_> = sides.collect::<Option<_>>()?;
    (matches!(sides.len(), 1 | 2) && !sides.contains(&0)).then_some(sides)
}

/// The number of cells that every row has, or an error that names the first row to differ.
pub fn common_width(widths: impl IntoIterator<Item = usize>) -> Result<usize, InputError> {
    let mut widths = widths.into_iter();
    let first = widths.next().unwrap_or(0);
    match (2..).zip(widths).find(|&(_, width)| width != first) {
        Some((row, width)) => {
            Err(InputError::new(format!("row {row} has {width} cells, but row 1 has {first}")))
        }
        None => Ok(first),
    }
}

/// A column and a row, from 0 at the top left. It displays as `X,Y`, and sorts in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row.
    pub y: u16,
    /// The column.
    pub x: u16,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub fn new(x: u16, y: u16) -> Self {
        Self { y, x }
    }

    /// The cell this far right and down. Past the left or top edge it wraps, and so lies in no grid.
    #[inline]
    #[must_use]
    pub fn offset(self, [right, down]: [i16; 2]) -> Self {
        Self::new(self.x.wrapping_add_signed(right), self.y.wrapping_add_signed(down))
    }

    /// The cell in words, for a message.
    pub fn describe(self) -> String {
        format!("column {}, row {}", self.x, self.y)
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A value for each cell of a rectangle, kept in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellGrid<T> {
    width: u16,
    height: u16,
    values: Vec<T>,
}

impl<T> CellGrid<T> {
    /// A grid of this width that has no rows yet.
    pub fn new(width: u16) -> Self {
        Self { width, height: 0, values: Vec::new() }
    }

    /// Adds a row below the others, cut to the width or filled up with `padding`.
    ///
    /// # Panics
    ///
    /// If the grid has `u16::MAX` rows already.
    pub fn push_row(&mut self, row: impl IntoIterator<Item = T>, padding: T)
    where
        T: Clone,
    {
        let width = usize::from(self.width);
        self.height = self.height.checked_add(1).expect("readers limit the number of rows");
        self.values.extend(row.into_iter().take(width));
        self.values.resize(usize::from(self.height) * width, padding);
    }

    /// A grid of the same size, with what `value` gives for each cell.
    pub fn map<U>(&self, mut value: impl FnMut(Cell, &T) -> U) -> CellGrid<U> {
        let mut values = Vec::with_capacity(self.values.len());
        values.extend(self.iter().map(|(cell, old)| value(cell, old)));
        CellGrid { width: self.width, height: self.height, values }
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The values in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Each cell with its value, in reading order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Cell, &T)> {
        let width = self.width;
        let cells = (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)));
        cells.map(|cell| (cell, &self[cell]))
    }

    /// The value of a cell, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        (cell.x < self.width && cell.y < self.height).then(|| &self[cell])
    }

    /// A cell's place in reading order.
    #[inline]
    pub fn number(&self, cell: Cell) -> usize {
        debug_assert!(cell.x < self.width, "{cell} is outside the grid");
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    /// The cell with this [number](Self::number).
    #[inline]
    pub fn cell(&self, number: u32) -> Cell {
        let width = u32::from(self.width);
        Cell::new((number % width) as u16, (number / width) as u16)
    }

    /// Boxes that cover the cells which pass `test`, each cell once.
    pub fn boxes(&self, paint: Paint, test: impl Fn(&T) -> bool) -> Vec<Rectangle> {
        let mut uncovered = self.map(|_, value| test(value));
        let mut boxes = Vec::new();
        for (corner, _) in self.iter() {
            if !uncovered[corner] {
                continue;
            }
            let across = (corner.x..self.width).take_while(|&x| uncovered[Cell::new(x, corner.y)]);
            let width = across.count();
            let mut height = 0;
            for y in corner.y..self.height {
                let strip = &mut uncovered.values[self.number(Cell::new(corner.x, y))..][..width];
                if strip.contains(&false) {
                    break;
                }
                strip.fill(false);
                height += 1;
            }
            boxes.push(Rectangle::new(corner.x, corner.y, width as u16, height, paint));
        }
        boxes
    }
}

impl<T> Index<Cell> for CellGrid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.number(cell)]
    }
}

impl<T> IndexMut<Cell> for CellGrid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let number = self.number(cell);
        &mut self.values[number]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_gives_the_same_lines() {
        for input in ["a\n\n b \n", "\u{feff}a\r\n\r\n b \r\n", "a\r\r b \r", "a\r\r\n\r\r\n b "] {
            let found: Vec<_> = lines(input).map(|line| (line.number, line.text)).collect();
            assert_eq!(found, [(1, "a"), (2, ""), (3, " b ")], "{input:?}");
        }
    }

    #[test]
    fn the_boxes_of_every_shape_in_a_square_of_three_cover_each_of_its_cells_once() {
        for bits in 0..1 << 9 {
            let mut shape = CellGrid::new(3);
            (0..3).for_each(|y| shape.push_row((0..3).map(|x| bits >> (3 * y + x) & 1), 0));
            let boxes = shape.boxes(Paint::Wall, |&value| value == 1);
            let covers = shape.map(|Cell { x, y }, _| {
                let across = boxes.iter().filter(|b| (b.x..b.x + b.width).contains(&x));
                across.filter(|b| (b.y..b.y + b.height).contains(&y)).count()
            });
            assert_eq!(covers, shape);
        }
    }
}
