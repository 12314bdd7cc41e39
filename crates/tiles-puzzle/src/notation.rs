//! Reads a board as people write it. A form is taken only where no valid board reads otherwise.

use std::str::FromStr;

use search_core::text::{InputError, Text, check_length, is_rule, table, without_comment};

use crate::board::{Board, MAX_SIDE, Size};

/// A blank is one of these words, or a run of these marks.
const BLANK_WORDS: [&str; 3] = ["-1", "null", "None"];
const BLANK_MARKS: [char; 7] = ['_', 'x', 'X', '.', '*', '-', '□'];
const HYPHENS: [char; 3] = ['-', '–', '—'];
const EXAMPLE: &str = "write the tiles row by row with 0 for the blank, as in 1,2,3/4,0,6/7,5,8";

type Rows<'a> = Vec<Vec<&'a str>>;

impl FromStr for Size {
    type Err = InputError;

    fn from_str(input: &str) -> Result<Self, InputError> {
        let fault = || InputError::new("expected rows by columns, as in 3x4");
        sides(input).ok_or_else(fault).and_then(|(rows, columns)| Self::new(rows, columns))
    }
}

/// The numbers in `3x4`, or the one number of a square twice.
fn sides(input: &str) -> Option<(usize, usize)> {
    let (rows, columns) = input.split_once(['x', 'X', '×', ',']).unwrap_or((input, input));
    Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(input: &str) -> Result<Self, InputError> {
        Self::read(input, None)
    }
}

impl Board {
    /// Reads a board. It is square unless it has rows, a size before it, or `size` is given.
    ///
    /// ```
    /// # use tiles_puzzle::Board;
    /// let board = Board::read("4 1 2 5 _ 3", Some("2x3".parse()?))?;
    /// assert_eq!(board, "[[4,1,2],[5,0,3]]".parse()?);
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn read(input: &str, size: Option<Size>) -> Result<Self, InputError> {
        check_length(input)?;
        let lines = input.split(['\n', '\r']).map(without_comment).filter(|line| !is_rule(line));
        from_text(&lines.collect::<Vec<_>>().join("\n"), size).or_else(|fault| {
            let Some(filled) = with_blank(input) else { return Err(fault) };
            // On one line, the empty cell may be only a comma at the end.
            from_text(&filled, size)
                .map_err(|other| if filled.contains('\n') { other } else { fault })
        })
    }
}

/// The text with 0 in a table's empty cell, if it has one. Rows and columns that are wholly empty are padding.
fn with_blank(input: &str) -> Option<String> {
    let mut rows = table(input);
    let is_used =
        |column: usize| rows.iter().any(|row| row.get(column).is_some_and(|c| !c.is_empty()));
    let width = rows.iter().map(Vec::len).max()?;
    let used: Vec<_> = (0..width).map(|column| rows.len() == 1 || is_used(column)).collect();
    let mut is_filled = false;
    for row in &mut rows {
        let mut empty = row.iter_mut().zip(&used).filter(|(cell, used)| cell.is_empty() && **used);
        if let (Some((cell, _)), None) = (empty.next(), empty.next()) {
            *cell = "0";
            is_filled = true;
        }
    }
    is_filled.then(|| rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
}

fn from_text(input: &str, size: Option<Size>) -> Result<Board, InputError> {
    let text = Text::new(input)?;
    let rows: Rows<'_> = text.rows().map(|row| row.iter().map(|w| w.text).collect()).collect();
    // A size is among the tiles too, so a text that has one is never a board as it stands.
    from_rows(rows.clone(), size).or_else(|fault| below_size(&rows, size).unwrap_or(Err(fault)))
}

/// The board that follows a size, if the rows begin with one.
fn below_size(rows: &Rows<'_>, size: Option<Size>) -> Option<Result<Board, InputError>> {
    let words = rows.concat();
    let readings = (1..=words.len().min(2)).filter_map(|length| {
        let mut rest = rows.clone();
        for _ in 0..length {
            rest[0].remove(0);
            rest.retain(|row| !row.is_empty());
        }
        let header = words[..length].join("x");
        Some((sides(&header)?, header, split(rest), length))
    });
    let readings: Vec<_> = readings.collect();
    for ((height, width), _, rest, _) in &readings {
        // Rows show which of two numbers is which.
        let is_turned = !is_flat(rest) && rest.len() != *height;
        let (height, width) = if is_turned { (*width, *height) } else { (*height, *width) };
        if let Ok(header) = Size::new(height, width)
            && rest.concat().len() == header.cells()
            && (is_flat(rest) || rest.len() == height)
            && size.is_none_or(|size| size == header)
        {
            return Some(from_rows(rest.clone(), Some(header)));
        }
    }
    // No size fits. A short first line above longer ones is still meant as one.
    let (_, header, rest, length) = readings.into_iter().find(|(_, header, rest, length)| {
        let is_short = header.split('x').all(|side| side.len() <= 2);
        is_short && *length == rows[0].len() && rest.first().is_some_and(|row| row.len() > *length)
    })?;
    match from_rows(rest, size) {
        Ok(board) => Some(Err(InputError::new(format!(
            "the size line says {header}, but the board is {}",
            board.size()
        )))),
        // Two numbers above rows of three may be a row that has lost a tile.
        Err(_) if length == 2 && rows[1].len() == 3 => None,
        fault => Some(fault),
    }
}

/// Splits tiles that are joined by hyphens, and the digits of a small board that run together.
fn split(rows: Rows<'_>) -> Rows<'_> {
    let is_hyphen = |word: &&str| word.strip_prefix(HYPHENS) == Some("");
    let has_spaced_hyphens = rows.concat().into_iter().filter(is_hyphen).count() > 1;
    let rows = rows.into_iter().map(|row| {
        let words = row.into_iter().filter(|word| !(has_spaced_hyphens && is_hyphen(word)));
        let parts = words.flat_map(|word| match word.split(HYPHENS).any(str::is_empty) {
            true => vec![word],
            false => word.split(HYPHENS).collect(),
        });
        parts.collect()
    });
    let rows: Rows<'_> = rows.collect();
    let words = rows.concat();
    let joined = words.concat();
    let even = words.iter().all(|word| word.len() > 1 && word.len() == words[0].len());
    if even && joined.is_ascii() && joined.len() <= 9 && joined.matches('0').count() <= 1 {
        return words
            .iter()
            .map(|word| (0..word.len()).map(|at| &word[at..=at]).collect())
            .collect();
    }
    rows
}

/// Whether the rows say nothing of the board's shape.
fn is_flat(rows: &[Vec<&str>]) -> bool {
    rows.len() == 1 || rows.iter().all(|row| row.len() == 1)
}

fn tile(word: &str) -> Result<u8, InputError> {
    if BLANK_WORDS.contains(&word) || word.trim_matches(BLANK_MARKS).is_empty() {
        return Ok(0);
    }
    word.parse().map_err(|_| {
        let shown: String = word.chars().take(24).collect();
        InputError::new(format!("`{}` is not a tile: {EXAMPLE}", shown.escape_debug()))
    })
}

fn from_rows(rows: Rows<'_>, size: Option<Size>) -> Result<Board, InputError> {
    let rows = split(rows);
    let words = rows.concat();
    let fault = |message: String| Err(InputError::new(message));
    let is_board = |row: &Vec<&str>| from_rows(vec![row.clone()], size).is_ok();
    if !is_flat(&rows) && rows.iter().all(is_board) {
        return fault(format!(
            "found {} boards: give one, as in 1,2,3/4,0,6/7,5,8, and its goal apart with --goal, \
             or solve each with --batch",
            rows.len()
        ));
    }
    if words.len() > MAX_SIDE * MAX_SIDE && words.iter().all(|word| word.parse::<u64>().is_ok()) {
        let side = words.len().isqrt();
        return fault(match side * side == words.len() {
            true => format!("a board may be {MAX_SIDE}x{MAX_SIDE} at most, not {side}x{side}"),
            false => {
                format!("a board may be {MAX_SIDE}x{MAX_SIDE} at most, found {} cells", words.len())
            }
        });
    }
    let tiles = words.into_iter().map(tile).collect::<Result<Vec<_>, _>>()?;
    let advice = if tiles.contains(&0) {
        ""
    } else {
        "; the blank is missing: write it as 0, not as a space"
    };
    if is_flat(&rows) {
        let found = tiles.len();
        let side = tiles.len().isqrt();
        return match size {
            Some(size) => Board::new(size, &tiles),
            None if found < 4 => {
                fault(format!("expected 4 cells or more, found {found}: {EXAMPLE}"))
            }
            None if side * side == found => Board::new(Size::new(side, side)?, &tiles),
            None => fault(format!(
                "{found} cells make no square: split the rows with /, as in 4,1,2/5,0,3{advice}"
            )),
        };
    }
    let columns = rows[0].len();
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != columns) {
        let found = row.len();
        return fault(format!(
            "the rows are ragged: row 1 has {columns} cells, row {number} has {found}{advice}"
        ));
    }
    let shape = Size::new(rows.len(), columns)?;
    match size.filter(|&size| size != shape) {
        Some(size) => fault(format!("expected a {size} board, but the rows make {shape}")),
        None => Board::new(shape, &tiles),
    }
}
