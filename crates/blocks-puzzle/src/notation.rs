//! Reads text as a grid of pieces, walls and empty cells. What could mean two boards is refused.

use search_core::text::grid::{common_width, size_line};
use search_core::text::{Text, Word, is_separator, table, without_comment};

use crate::drawing::Drawing;
use crate::frame::{self, Rows};
use crate::game::Game;
use crate::grid::{Grid, MAX_CELLS};
use crate::lines::board_lines;
use crate::mark::{EMPTY_MARKS, GAP, HASH, Mark, Name, is_cell, is_mark};

/// Reads a board, and adds to `notes` what the user should know of how it was read.
pub(crate) fn read(input: &str, game: Game, notes: &mut Vec<String>) -> Result<Drawing, String> {
    let Some((header, [rows, columns], rest)) = split_size(input) else {
        return read_board(input, game, None, notes);
    };
    let mut rest_notes = Vec::new();
    match read_board(rest, game, Some([rows, columns]), &mut rest_notes) {
        Ok(board) if has_size(board.grid, rows, columns) => {
            notes.append(&mut rest_notes);
            Ok(board)
        }
        // The numbers may be a row of pieces, or a known length.
        below => read_board(input, game, None, notes).or_else(|_| {
            let Grid { rows, columns } = below?.grid;
            Err(format!("the size line says {header}, but the board is {rows}x{columns}"))
        }),
    }
}

/// Whether a size line fits a grid, in either order, and with or without a frame.
fn has_size(grid: Grid, one: usize, other: usize) -> bool {
    let rows = usize::from(grid.rows);
    let columns = usize::from(grid.columns);
    let sizes = [(rows, columns), (rows + 2, columns + 2)];
    sizes.contains(&(one, other)) || sizes.contains(&(other, one))
}

/// A first line such as `6`, `5 4` or `6x6`: as a message quotes it, its sides, and what follows it.
fn split_size(input: &str) -> Option<(String, [usize; 2], &str)> {
    let mut end = 0;
    let line = input.split_inclusive(['\n', '\r']).find_map(|line| {
        end += line.len();
        Some(without_comment(line)).filter(|line| !line.chars().all(is_separator))
    })?;
    let sides = size_line(line).filter(|sides| sides.iter().all(|&side| side < 100))?;
    let size = [*sides.first()?, *sides.last()?];
    let header: Vec<_> = sides.iter().map(usize::to_string).collect();
    let rest = &input[end..];
    (!rest.trim().is_empty()).then(|| (header.join("x"), size, rest))
}

fn read_board(
    input: &str,
    game: Game,
    size: Option<[usize; 2]>,
    notes: &mut Vec<String>,
) -> Result<Drawing, String> {
    let mut lines = board_lines(input);
    let marks_empty_cells = lines.contains(EMPTY_MARKS) || lines.contains(['0', 'o', '-']);
    if !marks_empty_cells && let Some((filled, rows, columns)) = with_empty_cells(input) {
        notes.push(format!(
            "the table's empty cells are part of the board, which is {rows}x{columns}"
        ));
        lines = filled;
    }
    let has_spaces = input.contains(' ') && lines.trim().contains('\n');
    let mut rows = rows(&lines)?;
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
    if rows.len().min(longest) > MAX_CELLS {
        let size = format!("{}x{longest}", rows.len());
        return Err(format!("the board is {size}, but may have {MAX_CELLS} cells at most"));
    }
    frame::complete(&mut rows);
    let width = common_width(rows.iter().map(Vec::len)).map_err(|uneven| {
        match has_spaces && !marks_empty_cells {
            true => "spaces cannot stand for empty cells: write each as `.`".to_owned(),
            false => uneven.to_string(),
        }
    })?;
    let exit = frame::remove(&mut rows);
    if matches!(&rows[..], [row] if row.len() < width) {
        return Err("a board in a frame needs two rows or more".into());
    }
    let grid = measure(&rows, game, size)?;
    let cells = rows.concat();
    let marks = marks(&cells, game)?;
    if rows.len() > 1 && may_be_a_title(&rows[0], &cells) {
        notes.push(format!(
            "`{}` is read as a row; if it is a title, put `# ` before it",
            rows[0].concat()
        ));
    }
    if !marks.contains(&Mark::Empty) {
        notes.push("the board has no empty cell: write one as `.`, not as a space".into());
    }
    let cell = |&(row, column): &(usize, usize)| 1 << (row * rows[0].len() + column);
    Ok(Drawing { grid, marks, exit: exit.iter().map(cell).sum() })
}

/// A table that has empty cells, with `.` in each, and its size.
fn with_empty_cells(input: &str) -> Option<(String, usize, usize)> {
    let input = input.replace('#', &HASH.to_string());
    let mut rows = table(&input);
    rows.retain(|row| row.len() > 1);
    let width = rows.first()?.len();
    let is_table = rows.len() > 1 && rows.iter().all(|row| row.len() == width);
    let cells = rows.concat();
    if !is_table || !cells.contains(&"") || !cells.iter().all(|c| c.is_empty() || is_cell(c)) {
        return None;
    }
    rows.iter_mut().flatten().filter(|cell| cell.is_empty()).for_each(|cell| *cell = ".");
    let lines: Vec<_> = rows.iter().map(|row| row.join(" ")).collect();
    Some((lines.join("\n"), rows.len(), width))
}

/// The rows and their cells. Either every word is a cell, or every word is a row.
fn rows(lines: &str) -> Result<Rows, String> {
    let text = Text::new(lines).map_err(|fault| fault.to_string())?;
    let words = without_statistics(text.words());
    let is_row = |name: &str, word: &Word<'_>| {
        let drawn = |mark: char| is_mark(mark) && (!mark.is_lowercase() || "ox".contains(mark));
        name.len() == word.text.len() && name.chars().all(drawn)
    };
    if let Some(word) = words.iter().find(|word| word.name.is_some_and(|name| is_row(name, word))) {
        return Err(format!("`:` or `=` stands before {word}, but rows are split by `/`"));
    }
    let length = |word: &Word<'_>| word.text.chars().count();
    let are_even = words.iter().all(|word| length(word) == length(&words[0]));
    let count = words.len();
    let lines = text.rows().count();
    let are_cells = words.iter().all(|word| length(word) == 1)
        || words.iter().all(|word| is_cell(word.text)) && count > lines && (lines > 1 || !are_even);
    let rows: Rows = match are_cells {
        true => text.rows().map(|row| row.iter().map(|word| word.text.into()).collect()).collect(),
        false => words.iter().map(|word| word.text.chars().map(String::from).collect()).collect(),
    };
    for (row, cells) in (1..).zip(&rows) {
        if let Some((column, cell)) = (1..).zip(cells).find(|(_, c)| !c.chars().all(is_mark)) {
            return Err(format!(
                "row {row}, column {column}: `{}` is not a letter, a digit, `.` (empty) or `x` (a wall)",
                cell.escape_debug()
            ));
        }
    }
    Ok(rows)
}

/// A row of Fogleman's database is the number of moves, the board and the number of states. A
/// short word is one row of a board, and the zeros around it are empty cells.
fn without_statistics<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let is_board = |word: &&Word<'_>| word.text.chars().count() >= 16;
    let Some(board) = words.iter().find(is_board) else { return words };
    let is_statistic =
        |word: &&Word<'_>| word.text.len() < board.text.len() && word.number::<u64>().is_ok();
    if words.iter().filter(is_statistic).count() == words.len() - 1 {
        std::slice::from_ref(board)
    } else {
        words
    }
}

fn measure(rows: &Rows, game: Game, size: Option<[usize; 2]>) -> Result<Grid, String> {
    let width = rows.first().ok_or("the input is empty, or has only comments and walls")?.len();
    let cells = width * rows.len();
    let columns = match (rows.len(), game, size) {
        _ if cells > MAX_CELLS => {
            return Err(format!("the board has {cells} cells, but may have {MAX_CELLS} at most"));
        }
        (2.., ..) => width,
        // In a batch, this is the count.
        _ if cells < 9 && rows[0].concat().parse::<u32>().is_ok() => {
            return Err("a number is not a board".into());
        }
        (_, Game::Klotski, _) if cells == 20 => 4,
        _ if cells.isqrt().pow(2) == cells => cells.isqrt(),
        (.., Some([rows, columns])) if rows * columns == cells => columns,
        _ => return Err(format!("{cells} cells in one string make no square: split rows by `/`")),
    };
    Ok(Grid { rows: (cells / columns) as u8, columns: columns as u8 })
}

/// What each cell stands for. `0`, `o` and `-` depend on the rest of the board.
fn marks(cells: &[String], game: Game) -> Result<Vec<Mark>, String> {
    let all = cells.concat();
    let has_dots = all.contains(EMPTY_MARKS);
    let zero_is_piece = has_dots && all.contains(|c: char| matches!(c, '1'..='9'));
    let has_other_empties = has_dots || cells.iter().any(|cell| cell == "0");
    if game == Game::Rush
        && has_other_empties
        && all.contains('o')
        && !all.contains(char::is_uppercase)
    {
        return Err("`o` may be a vehicle or an empty cell: write vehicles in capitals".into());
    }
    if has_other_empties && all.contains('-') {
        return Err("`-` is no piece, and the board marks its empty cells in another way".into());
    }
    let mark = |cell: &String| match cell.as_str() {
        "0" | "00" if !zero_is_piece => Mark::Empty,
        "o" if game == Game::Rush || !has_other_empties => Mark::Empty,
        _ if cell.starts_with(EMPTY_MARKS) || cell.starts_with([GAP, '-']) => Mark::Empty,
        _ if cell == "x" || cell.starts_with(HASH) => Mark::Wall,
        name => Mark::Piece(Name::from(name).unwrap_or_default()),
    };
    Ok(cells.iter().map(mark).collect())
}

/// Whether the text has numbers and no mark for an empty cell but 0, as a list of pieces by their
/// coordinates has.
pub(crate) fn may_be_a_list(input: &str) -> bool {
    let lines = board_lines(input);
    let is_entry = |line: &str| {
        line.matches(|c: char| matches!(c, '1'..='9')).count() >= 2
            && line.split(is_separator).all(|word| word.len() < 16)
            && line.contains(|c: char| c.is_ascii_alphabetic())
    };
    lines.lines().any(is_entry) && !lines.trim_end_matches(['.', '\n']).contains(EMPTY_MARKS)
}

/// Whether a row may be a word: each cell is a piece of its own, and not all are Latin capitals.
fn may_be_a_title(row: &[String], cells: &[String]) -> bool {
    let is_alone = |name: &String| cells.iter().filter(|cell| *cell == name).count() == 1;
    let word = row.concat();
    row.len() > 2
        && row.iter().all(is_alone)
        && word.chars().all(char::is_alphanumeric)
        && word.contains(|c: char| c.is_alphabetic() && !c.is_ascii_uppercase())
}
