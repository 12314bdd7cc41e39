//! Moves, and their text: a letter of LURD a step, small for walking and a capital for pushing.
//!
//! A search needs no walks, so a push only remembers the position that it leaves. The walk to it
//! is found when its label is asked for.

use std::sync::Arc;

use pathfinding::directed::bfs::bfs;
use search_core::{Scanner, Written};

use crate::floor::{Direction, Floor, Square};
use crate::position::{Mark, Position};
use crate::run_length;

const LETTERS: [char; 4] = ['l', 'u', 'r', 'd'];
/// How much of a word is looked at to tell moves from a title, so that each move takes constant time.
const LOOKAHEAD: usize = 32;
/// The most steps that run lengths may stand for in one answer.
const MAX_EXPANDED_BYTES: usize = 1 << 22;

/// One push with the walk to it, or in the move metric one step.
#[derive(Clone, Debug)]
pub struct Move {
    /// The position that the walk leaves, and the square where it ends.
    pub(crate) walk: Option<(Arc<Position>, Square)>,
    pub(crate) direction: Direction,
    pub(crate) is_push: bool,
}

/// The number of pushes in the label of a move, or in several joined.
pub fn pushes(lurd: &str) -> u64 {
    lurd.bytes().filter(u8::is_ascii_uppercase).count() as u64
}

/// The number of the player's steps, pushes included, in the label of a move or in several joined.
pub fn steps(lurd: &str) -> u64 {
    lurd.len() as u64
}

impl Move {
    pub(crate) fn label(&self, floor: &Floor) -> String {
        let mut label =
            self.walk.as_ref().map_or_else(String::new, |(from, to)| walk(floor, from, *to));
        let last = LETTERS[self.direction as usize];
        label.push(if self.is_push { last.to_ascii_uppercase() } else { last });
        label
    }
}

/// A shortest walk to a square that the player can reach.
fn walk(floor: &Floor, from: &Position, to: Square) -> String {
    let marks = &from.marks(floor);
    let around = |square| Direction::ALL.map(|direction| floor.next(square, direction));
    let free =
        |&square: &Square| around(square).into_iter().filter(|&next| marks[next] == Mark::Free);
    let path = bfs(&from.player, free, |&square| square == to).unwrap_or_default();
    let ways =
        path.windows(2).filter_map(|pair| around(pair[0]).iter().position(|&next| next == pair[1]));
    ways.map(|way| LETTERS[way]).collect()
}

fn direction_of(letter: char) -> Option<Direction> {
    let index = LETTERS.iter().position(|own| own.eq_ignore_ascii_case(&letter));
    index.map(|index| Direction::ALL[index])
}

/// Takes a letter in either case, unless it starts a word such as `Level`.
fn take_letter(text: &mut Scanner<'_>) -> Option<Direction> {
    let rest = text.rest();
    let direction = direction_of(rest.chars().next()?)?;
    let mut word = rest.chars().take(LOOKAHEAD).take_while(|c| c.is_alphabetic());
    word.all(|letter| direction_of(letter).is_some()).then(|| text.literal(&rest[..1]))?;
    Some(direction)
}

/// As `take_letter`, after any commas, spaces and line breaks.
fn take_next_letter(text: &mut Scanner<'_>) -> Option<Direction> {
    let rest = text.rest();
    let mut ahead = text.clone();
    ahead.literal(&rest[..rest.find(|c: char| !c.is_whitespace() && c != ',')?]);
    take_letter(&mut ahead).inspect(|_| *text = ahead)
}

/// Reads one step. Whether it pushes follows from the position, whatever its case.
pub(crate) fn read_step(
    floor: &Floor,
    from: &Position,
    text: &mut Scanner<'_>,
) -> Option<Written<Move>> {
    let direction = take_letter(text)?;
    let is_push = from.box_on(floor.next(from.player, direction)).is_some();
    Some(Written::Move(Move { walk: None, direction, is_push }))
}

/// Reads any walk up to a push, and with the last push the walk that may follow it.
pub(crate) fn read_push(
    floor: &Floor,
    from: &Position,
    text: &mut Scanner<'_>,
) -> Option<Written<Move>> {
    let first = take_letter(text)?;
    let (stand, direction) = walk_until_blocked(floor, from, Some(first), text)?;
    let ahead = floor.next(stand, direction);
    let beyond = floor.next(ahead, direction);
    let is_free = beyond != floor.wall() && from.box_on(beyond).is_none();
    let Some(index) = from.box_on(ahead).filter(|_| is_free) else { return Some(Written::Illegal) };
    let mut after = text.clone();
    if walk_until_blocked(floor, &from.pushed(index, beyond), None, &mut after).is_none() {
        *text = after;
    }
    let walk = Some((Arc::new(from.clone()), stand));
    Some(Written::Move(Move { walk, direction, is_push: true }))
}

/// Follows `first` and then the text, up to a step into a box or a wall: where the player stands
/// then, and that step. `None` if the letters end before.
fn walk_until_blocked(
    floor: &Floor,
    from: &Position,
    mut first: Option<Direction>,
    text: &mut Scanner<'_>,
) -> Option<(Square, Direction)> {
    let mut player = from.player;
    loop {
        let direction = first.take().or_else(|| take_next_letter(text))?;
        let next = floor.next(player, direction);
        if next == floor.wall() || from.box_on(next).is_some() {
            return Some((player, direction));
        }
        player = next;
    }
}

/// The answer with its run lengths written out, in each line that is LURD from its start or colon.
pub(crate) fn expand(answer: &str) -> String {
    let mut expanded = String::new();
    for line in answer.split_inclusive(['\n', '\r']) {
        let (heading, moves) = line.split_at(line.find(':').map_or(0, |colon| colon + 1));
        let is_lurd =
            |c: char| direction_of(c).is_some() || c.is_whitespace() || "0123456789()".contains(c);
        let has_moves = moves.chars().all(is_lurd);
        expanded += heading;
        for word in moves.split_inclusive(char::is_whitespace) {
            let runs = word.trim_end();
            let room = MAX_EXPANDED_BYTES.saturating_sub(expanded.len());
            let steps = has_moves.then(|| run_length::expand(runs, room)).flatten();
            expanded.extend([steps.as_deref().unwrap_or(runs), &word[runs.len()..]]);
        }
    }
    expanded
}
