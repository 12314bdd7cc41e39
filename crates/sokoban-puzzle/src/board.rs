//! Checks that a level can be played: its signs, its player, its boxes and its walls.

use std::collections::VecDeque;

use search_core::text::InputError;
use search_core::text::grid::{Cell, CellGrid, Line};

use crate::level::{Level, STANDARD_SIGNS, Sign};
use crate::run_length;

/// The most rows, and the most columns, that a level may have.
pub const MAX_SIDE: usize = 128;
/// The most squares that may lie within a level's walls.
pub const MAX_SQUARES: usize = 4096;
/// The most boxes that a level may have.
pub const MAX_BOXES: usize = 255;

/// How far each step goes right and down, in the order of the letters LURD.
pub(crate) const OFFSETS: [[i16; 2]; 4] = [[-1, 0], [0, -1], [1, 0], [0, 1]];

/// A level with one player, who is walled in, and as many boxes as goals.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) signs: CellGrid<Sign>,
    /// The cells that the player could reach if there were no boxes.
    pub(crate) is_inside: CellGrid<bool>,
    pub(crate) player: Cell,
}

impl Board {
    pub(crate) fn read(level: &Level) -> Result<Self, InputError> {
        let rows = rows(level)?;
        let mut signs = CellGrid::new(rows.iter().map(Vec::len).max().unwrap_or(0) as u16);
        rows.iter().for_each(|row| signs.push_row(row.iter().copied(), Sign::default()));
        let count =
            |test: fn(&Sign) -> bool| signs.values().iter().filter(|sign| test(sign)).count();
        let player = match (signs.iter().find(|(_, sign)| sign.has_player), count(|s| s.has_player))
        {
            (Some((cell, _)), 1) => cell,
            (None, _) => {
                return Err(InputError::new(
                    "the level has no player: write `@`, or `+` on a goal",
                ));
            }
            (_, players) => {
                return Err(InputError::new(format!(
                    "the level has {players} players; put an empty line between two levels"
                )));
            }
        };
        let is_inside = inside(&signs, player, &rows)?;
        let squares = is_inside.values().iter().filter(|&&is_inside| is_inside).count();
        let boxes = count(|sign| sign.has_box);
        let goals = count(|sign| sign.is_goal);
        let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        let fault = if boxes != goals {
            let [boxes, goals] = [counted(boxes, "box", "boxes"), counted(goals, "goal", "goals")];
            format!("the level has {boxes} and {goals}, but needs as many of each")
        } else if boxes == 0 {
            format!("the level has no box; {STANDARD_SIGNS}")
        } else if boxes > MAX_BOXES {
            format!("the level has {boxes} boxes, but may have {MAX_BOXES} at most")
        } else if squares > MAX_SQUARES {
            format!("the level has {squares} squares of floor, but may have {MAX_SQUARES} at most")
        } else {
            return Ok(Self { signs, is_inside, player });
        };
        Err(InputError::new(fault))
    }
}

fn rows(level: &Level) -> Result<Vec<Vec<Sign>>, InputError> {
    let too_large = format!("a level may have {MAX_SIDE} rows and {MAX_SIDE} columns at most");
    let mut rows = Vec::new();
    for (number, text) in &level.lines {
        let line = Line { number: *number, text };
        let is_unknown = |c: &char| Sign::of(*c).is_none() && !"0123456789|()".contains(*c);
        if let Some(sign) = text.chars().find(is_unknown) {
            let sign = sign.escape_debug();
            return Err(line.error(format!("`{sign}` has no meaning in a level; {STANDARD_SIGNS}")));
        }
        let expanded = run_length::expand(text, MAX_SIDE * (MAX_SIDE + 1)).ok_or_else(|| {
            line.error(format!(
                "a number must repeat a sign or a group, as in 3# or 2(#-), and {too_large}"
            ))
        })?;
        for row in expanded.split_terminator('|') {
            rows.push(row.chars().filter_map(Sign::of).collect::<Vec<_>>());
            if rows.len().max(row.chars().count()) > MAX_SIDE {
                return Err(line.error(too_large));
            }
        }
    }
    Ok(rows)
}

/// The cells within the walls around the player, or an error that names the nearest way out.
fn inside(
    signs: &CellGrid<Sign>,
    player: Cell,
    rows: &[Vec<Sign>],
) -> Result<CellGrid<bool>, InputError> {
    let mut is_inside = signs.map(|cell, _| cell == player);
    let mut frontier = VecDeque::from([player]);
    while let Some(cell) = frontier.pop_front() {
        let is_drawn = usize::from(cell.x) < rows[usize::from(cell.y)].len();
        for next in OFFSETS.map(|offset| cell.offset(offset)) {
            let Some(sign) = signs.get(next).filter(|_| is_drawn) else {
                return Err(InputError::new(format!(
                    "the wall has a gap: the player can walk out at {}, counted from 0",
                    cell.describe()
                )));
            };
            if !sign.is_wall && !std::mem::replace(&mut is_inside[next], true) {
                frontier.push_back(next);
            }
        }
    }
    Ok(is_inside)
}
