//! Paths as people write them: `North, East`, `UURD`, `NE SW`, `^^>v`, or the cells one by one.

use search_core::text::grid::Cell;
use search_core::{Notation, Scanner, Written};

use crate::direction::Direction;
use crate::state::Position;

/// Each alphabet's signs for up, down, left and right.
const ALPHABETS: [&str; 4] = ["udlr", "nswe", "^v<>", "↑↓←→"];
/// Names for each direction, in the order of `Direction::ALL`.
const WORDS: [[&str; 8]; 4] = [
    ["up", "down", "left", "right", "upleft", "upright", "downleft", "downright"],
    ["north", "south", "west", "east", "northwest", "northeast", "southwest", "southeast"],
    ["u", "d", "l", "r", "ul", "ur", "dl", "dr"],
    ["n", "s", "w", "e", "nw", "ne", "sw", "se"],
];
/// How much of a run of letters is looked at, so that reading one move takes constant time.
const LOOKAHEAD: usize = 32;

pub(crate) fn notations<'a>() -> Vec<Notation<'a, Position, Direction>> {
    vec![
        Notation::new("a letter or arrow a step", |_, text| letter(text).map(Written::Move)),
        Notation::new("a word a step", |_, text| word(text).map(Written::Move)),
        Notation::new("a list of cells", |from: &Position, text| step_to_cell(from.cell, text)),
    ]
}

/// The first of a run of letters that are all from one alphabet, so that a title is no path.
fn letter(text: &mut Scanner<'_>) -> Option<Direction> {
    let rest = text.rest();
    let first = rest.chars().next()?;
    let run = || rest.chars().take(LOOKAHEAD).take_while(|c| c.is_alphanumeric());
    let index = ALPHABETS.iter().find_map(|alphabet| {
        let index = |sign: char| alphabet.chars().position(|own| own == sign.to_ascii_lowercase());
        index(first).filter(|_| run().all(|sign| index(sign).is_some()))
    })?;
    text.literal(&rest[..first.len_utf8()]);
    Some(Direction::ALL[index])
}

fn word(text: &mut Scanner<'_>) -> Option<Direction> {
    WORDS.iter().find_map(|words| text.choice(words)).map(|index| Direction::ALL[index])
}

/// The step to the next cell that is written. A list may begin with the cell that the path starts in.
fn step_to_cell(from: Cell, text: &mut Scanner<'_>) -> Option<Written<Direction>> {
    let mut to = cell(text)?;
    if to == from {
        let rest = text.rest();
        text.literal(&rest[..rest.find(char::is_alphanumeric)?]);
        to = cell(text)?;
    }
    Some(Direction::ALL.into_iter().find(|step| from.offset(step.offset()) == to).into())
}

fn cell(text: &mut Scanner<'_>) -> Option<Cell> {
    let x = text.number()?.try_into().ok()?;
    text.literal(",").then_some(())?;
    Some(Cell::new(x, text.number()?.try_into().ok()?))
}
