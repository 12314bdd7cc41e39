//! Takes a frame of `#` off a board. A gap in the frame is the exit, and no cell of the board.

use crate::mark::{EMPTY_MARKS, GAP, HASH};

/// A board as rows of words, one for each cell.
pub(crate) type Rows = Vec<Vec<String>>;

/// Where a frame has its gap: the rows and columns, inside the frame, of the cells next to it.
pub(crate) type Exit = Vec<(usize, usize)>;

fn is_wall(cell: &str) -> bool {
    cell.starts_with(HASH)
}

fn is_open(cell: &str) -> bool {
    cell.starts_with(EMPTY_MARKS) || cell.starts_with([GAP, '0', 'o', '-'])
}

/// Widens each line that was nothing but `#`, and closes a row that stops at a gap on the right.
pub(crate) fn complete(rows: &mut Rows) {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let is_solid = |row: &Vec<String>| matches!(&row[..], [cell] if is_wall(cell));
    let is_closed = |row: &&Vec<String>| row.last().is_some_and(|cell| is_wall(cell));
    let has_frame = rows.len() > 2 && rows.iter().filter(is_closed).count() == rows.len() - 1;
    for row in rows {
        if is_solid(row) {
            row.resize(width, HASH.into());
        } else if has_frame && row.len() + 1 == width && !is_closed(&&*row) {
            row.push(GAP.into());
        }
    }
}

/// Removes the frame from rows of equal length.
pub(crate) fn remove(rows: &mut Rows) -> Exit {
    let height = rows.len();
    let width = rows.first().map_or(0, Vec::len);
    if height == 0 {
        return Exit::new();
    }
    let on_border = |&(row, column): &(usize, usize)| {
        row == 0 || column == 0 || row == height - 1 || column == width - 1
    };
    let cells = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
    let gap: Exit = cells.filter(on_border).filter(|&(r, c)| !is_wall(&rows[r][c])).collect();
    if is_exit(&gap, height, width) && gap.iter().all(|&(r, c)| is_open(&rows[r][c])) {
        *rows = rows[1..height - 1].iter().map(|row| row[1..width - 1].to_vec()).collect();
        let inside = |at: usize, side: usize| at.clamp(1, side - 2) - 1;
        return gap.iter().map(|&(r, c)| (inside(r, height), inside(c, width))).collect();
    }
    for _ in 0..4 {
        let walls = rows.iter().rev().take_while(|row| row.iter().all(|c| is_wall(c))).count();
        rows.truncate(rows.len() - walls);
        *rows = turned(rows);
    }
    Exit::new()
}

/// Whether these cells of the border are a run within one side, and shorter than it.
fn is_exit(gap: &Exit, height: usize, width: usize) -> bool {
    let (Some(&(top, left)), Some(&(bottom, right))) = (gap.first(), gap.last()) else {
        return false;
    };
    let is_run = |from: usize, to: usize, side: usize| {
        from > 0 && to + 1 < side && to + 1 == from + gap.len() && gap.len() + 2 < side
    };
    let across = top == bottom && is_run(left, right, width);
    let down = left == right && is_run(top, bottom, height);
    height.min(width) > 2 && (across || down)
}

/// The rows after a quarter turn.
fn turned(rows: &Rows) -> Rows {
    let width = rows.first().map_or(0, Vec::len);
    (0..width).map(|column| rows.iter().rev().map(|row| row[column].clone()).collect()).collect()
}
