//! Moves as people write them: a piece and then any route, as in `A:RIGHT,DOWN`, `B down 2`, `CR2`
//! or `B+1`. A plus is right or down, along a vehicle's length.

use search_core::Scanner;

use crate::board::Board;
use crate::grid::{Direction, MAX_CELLS};
use crate::layout::Layout;
use crate::piece::Track;

const LETTERS: [&str; 4] = ["U", "D", "L", "R"];

/// A piece's slot, and its route a cell at a time.
pub(crate) fn read_trip(
    text: &mut Scanner<'_>,
    layout: &Layout,
    board: &Board,
) -> Option<(usize, Vec<Direction>)> {
    if text.accept(&["move", "slide", "piece", "car", "block"]) {
        text.literal(" ");
    }
    let (slot, first) = start_of_trip(text, layout, board)?;
    let mut steps = Vec::new();
    let mut next = Some(first);
    while let Some(direction) = next {
        // After a space, a number may be the next move's piece or its place in a numbered list.
        let mut ahead = text.clone();
        let starts_move = [" ", ",", ", "].into_iter().any(|gap| {
            let mut after = text.clone();
            after.literal(gap) && start_of_trip(&mut after, layout, board).is_some()
        });
        let numbers_move = |after: &Scanner<'_>| {
            text.rest().starts_with([' ', ','])
                && [". ", ") ", ": "].iter().any(|mark| after.rest().starts_with(mark))
        };
        let length = ahead.number().filter(|_| !starts_move && !numbers_move(&ahead));
        if length.is_some() {
            *text = ahead;
        }
        steps.extend(std::iter::repeat_n(direction, length.unwrap_or(1).min(MAX_CELLS)));
        next = word(text).or_else(|| letter(text)).filter(|_| steps.len() < MAX_CELLS * MAX_CELLS);
    }
    (!text.rest().starts_with(char::is_alphabetic)).then_some((slot, steps))
}

/// A piece's name and its first direction. The longest name wins, and then the one in the same case.
fn start_of_trip(
    text: &mut Scanner<'_>,
    layout: &Layout,
    board: &Board,
) -> Option<(usize, Direction)> {
    let trips = layout.pieces.iter().enumerate().filter_map(|(slot, piece)| {
        let name = layout.name(board, slot);
        let mut after = text.clone();
        let typed = text.rest().get(..name.len()).filter(|t| t.eq_ignore_ascii_case(&name))?;
        after.literal(typed);
        let direction =
            sign(&mut after, piece.track).or_else(|| word(&mut after)).or_else(|| {
                let _ = after.literal(":") | after.literal(" ");
                letter(&mut after)
            })?;
        Some(((name.len(), typed == name.as_str()), slot, direction, after))
    });
    let (_, slot, direction, after) = trips.max_by_key(|trip| trip.0)?;
    *text = after;
    Some((slot, direction))
}

fn sign(text: &mut Scanner<'_>, track: Track) -> Option<Direction> {
    let ways = match track {
        Track::Row(_) => [Direction::Right, Direction::Left],
        Track::Column(_) => [Direction::Down, Direction::Up],
        Track::Anywhere => return None,
    };
    let mut after = text.clone();
    after.literal(" ");
    let way = ["+", "-"].iter().position(|sign| after.literal(sign))?;
    after.rest().starts_with(|c: char| c.is_ascii_digit()).then(|| {
        *text = after;
        ways[way]
    })
}

fn word(text: &mut Scanner<'_>) -> Option<Direction> {
    text.choice(&Direction::ALL.map(Direction::name)).map(|index| Direction::ALL[index])
}

/// Capitals only, or `Al` and `Ed` would be moves.
fn letter(text: &mut Scanner<'_>) -> Option<Direction> {
    LETTERS.iter().position(|letter| text.literal(letter)).map(|index| Direction::ALL[index])
}
