//! Plays one reading of an answer from one start, in one pass over its text.

use search_core::text::as_cell;
use search_core::{Decimal, Notation, Puzzle, Scanner, Written};

use super::margins::{
    Remark, after_decoration, after_heading, after_step_number, has_line_end, is_gap, remark,
};
use super::reading::{Reading, best_fit, read};
use crate::problem::Problem;
use crate::types::Error;

/// What a reading assumes about the answer.
pub(super) struct Style<'a, P: Puzzle> {
    /// How moves are written, besides by their labels.
    pub(super) notation: Option<&'a Notation<'a, P::State, P::Move>>,
    /// Whether moves have their numbers before them.
    pub(super) numbered: bool,
    pub(super) count: Option<usize>,
    pub(super) form: Strictness,
}

/// How closely an answer keeps to what `solve` prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    /// In any way. A state may follow a move, unless it reads as a move itself.
    Free,
    /// Labels are written [as cells](as_cell).
    Printed,
    /// As `Printed`, and the state stands before the first move and after each.
    Traced,
}

/// Why a play ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop<'t> {
    Goal,
    NoGoal,
    /// It reaches a goal, but states this count.
    WrongCount(usize),
    /// It reaches a goal, but states this cost.
    WrongCost(&'t str),
    /// This move cannot be played.
    Illegal(&'t str),
    /// Nothing that can be played starts the rest of the text.
    Unread(&'t str),
}

pub(super) struct Play<'t, S> {
    pub(super) state: S,
    pub(super) played: usize,
    pub(super) cost: u128,
    /// How many bytes of the text were not understood.
    pub(super) left: usize,
    pub(super) end: Stop<'t>,
    pub(super) boldest: Option<Boldest<S>>,
}

/// The state of a play whose cost so far plus estimate is greatest. If the heuristic overestimates
/// anywhere along the play, it does so there.
pub(super) struct Boldest<S> {
    pub(super) state: S,
    pub(super) cost: u128,
    pub(super) estimate: u64,
}

impl<'t, S> Play<'t, S> {
    /// Holds a solution to the count and the cost that a remark states.
    pub(super) fn hold_to(&mut self, remark: Remark<'t>, cost_decimals: u8) {
        let wrong_count = remark.count.filter(|&count| count != self.played).map(Stop::WrongCount);
        let wrong_cost = remark.cost.filter(|stated| !is_cost(stated, self.cost, cost_decimals));
        if self.end == Stop::Goal {
            self.end = wrong_count.or(wrong_cost.map(Stop::WrongCost)).unwrap_or(Stop::Goal);
        }
    }
}

pub(super) fn play<'t, P: Puzzle>(
    problem: &Problem<'_, P>,
    style: &Style<'_, P>,
    mut state: P::State,
    whole: &'t str,
) -> Result<Play<'t, P::State>, Error> {
    let puzzle = problem.puzzle;
    let watch = &problem.context.watch;
    let mut text = whole;
    let mut played = 0;
    let mut cost = 0;
    let mut closing = Remark::default();
    let mut starts_line = true;
    let mut has_number = false;
    let mut boldest: Option<Boldest<_>> = None;
    let written_moves = |state: &P::State| {
        let (open, mut labels) = open_moves(puzzle, state);
        if style.form != Strictness::Free {
            labels.iter_mut().for_each(|label| *label = as_cell(label).into_owned());
        }
        (open, labels)
    };
    let (mut open, mut labels) = written_moves(&state);
    let mut awaits_state = style.form == Strictness::Traced;
    let mut pacer = watch.pacer();
    let fault = loop {
        // Other separators wait until labels have been tried, since one may begin with a comma.
        let trimmed = text.trim_start();
        if has_line_end(&text[..text.len() - trimmed.len()]) {
            starts_line = true;
            has_number = false;
        }
        text = trimmed;
        if text.is_empty() {
            break None;
        }
        pacer.tick()?;
        if std::mem::take(&mut awaits_state) {
            let Some(rest) = text.strip_prefix(as_cell(&puzzle.state_label(&state)).trim()) else {
                break Some(Stop::Unread(text));
            };
            text = rest;
            continue;
        }
        let is_next = |number| starts_line && (number == played || number == played + 1);
        if style.numbered
            && !has_number
            && let Some(rest) = after_step_number(text, is_next)
            && (!text.starts_with(char::is_alphabetic)
                || matches!(read(text, &labels), Reading::Nothing))
        {
            text = rest;
            has_number = true;
            continue;
        }
        match next_item(puzzle, style, &state, &labels, text) {
            // If the first move has no number, this is the wrong reading of the answer.
            Item::Move(..) | Item::Illegal(_) if style.numbered && played == 0 && !has_number => {
                break Some(Stop::Unread(text));
            }
            Item::Move(index, bytes) => {
                let (step, next) = open.swap_remove(index);
                if let Some(estimate) = puzzle.heuristic(&state)
                    && boldest.as_ref().is_none_or(|other| {
                        cost + u128::from(estimate) > other.cost + u128::from(other.estimate)
                    })
                {
                    boldest = Some(Boldest { state: state.clone(), cost, estimate });
                }
                cost += u128::from(problem.costs.of_move(puzzle, &state, &step)?);
                state = next;
                text = &text[bytes..];
                played += 1;
                (open, labels) = written_moves(&state);
                awaits_state = style.form == Strictness::Traced;
                starts_line = false;
                has_number = false;
            }
            Item::Illegal(bytes) => {
                let (step, rest) =
                    text.split_at(bytes + usize::from(text[bytes..].starts_with(')')));
                text = rest.trim_start_matches(is_gap);
                break Some(Stop::Illegal(step));
            }
            Item::Ambiguous(one, other) => {
                let number = played + 1;
                let one = &labels[one];
                let other = &labels[other];
                let message = format!("move {number} could be {one} or {other}; spell it exactly");
                return Err(Error::Ambiguous(message));
            }
            Item::State(bytes) => text = &text[bytes..],
            Item::Other => {
                // It is no move. It may be a mark between two, a closing remark, or a heading after the count.
                if let Some(rest) = after_decoration(&whole[..whole.len() - text.len()], text) {
                    text = rest;
                } else if let Some(remark) =
                    remark(text).filter(|_| text.contains(char::is_alphabetic))
                {
                    text = "";
                    closing = remark;
                } else if let Some(rest) =
                    after_heading(text).filter(|_| style.count.is_some() && played == 0)
                {
                    text = rest;
                } else {
                    break Some(Stop::Unread(text));
                }
            }
        }
    };
    let end =
        fault.unwrap_or_else(|| if puzzle.is_goal(&state) { Stop::Goal } else { Stop::NoGoal });
    let mut play = Play { state, played, cost, left: text.len(), end, boldest };
    play.hold_to(Remark { count: style.count, cost: None }, puzzle.cost_decimals());
    play.hold_to(closing, puzzle.cost_decimals());
    Ok(play)
}

/// Whether the number is this cost, but for zeros after its last decimal.
fn is_cost(number: &str, units: u128, decimals: u8) -> bool {
    let short = if number.contains('.') { number.trim_end_matches('0') } else { number };
    short.trim_end_matches('.') == Decimal::new(units, decimals).to_string()
}

type OpenMoves<P> = Vec<(<P as Puzzle>::Move, <P as Puzzle>::State)>;

pub(super) fn open_moves<P: Puzzle>(puzzle: &P, state: &P::State) -> (OpenMoves<P>, Vec<String>) {
    let open = puzzle.successors(state);
    let labels = open.iter().map(|(step, _)| puzzle.move_label(step)).collect();
    (open, labels)
}

/// What a text starts with. Lengths are in bytes.
enum Item {
    /// The index of an open move, and its length.
    Move(usize, usize),
    Illegal(usize),
    /// The indices of two open moves.
    Ambiguous(usize, usize),
    /// The current state, as a traced solution has it after each move.
    State(usize),
    Other,
}

/// The longest match wins. Of equals, a label comes before a notation, and that before the state.
fn next_item<P: Puzzle>(
    puzzle: &P,
    style: &Style<'_, P>,
    state: &P::State,
    labels: &[String],
    text: &str,
) -> Item {
    let mut scanner = Scanner::new(text);
    let written = style.notation.and_then(|notation| notation.read(state, &mut scanner));
    let length = if written.is_some() { text.len() - scanner.rest().len() } else { 0 };
    let state_length = best_fit(text, &[puzzle.state_label(state)]).map_or(0, |(_, bytes)| bytes);
    match (read(text, labels), written) {
        (Reading::Label(index, bytes), _) if bytes >= length.max(state_length) => {
            Item::Move(index, bytes)
        }
        (Reading::Ambiguous(one, other), _) if length.max(state_length) == 0 => {
            Item::Ambiguous(one, other)
        }
        _ if state_length > length => Item::State(state_length),
        _ if length == 0 => Item::Other,
        (_, Some(Written::Move(step))) => {
            let label = puzzle.move_label(&step);
            let index = labels.iter().position(|open| *open == label);
            index.map_or(Item::Illegal(length), |index| Item::Move(index, length))
        }
        _ => Item::Illegal(length),
    }
}
