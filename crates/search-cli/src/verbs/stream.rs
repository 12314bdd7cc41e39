//! Prints a solution that a closed form works out move by move, within the limits.

use search_core::{ClosedForm, Decimal, Puzzle};
use search_runner::LazySolution;

use crate::error::Error;
use crate::reply::Cost;
use crate::request::Request;
use crate::verbs::report::{Labels, Printable};

/// The time limit is checked once in this many moves.
const CHECK_EVERY: u128 = 1 << 12;
/// A search for any solution keeps its path, and cannot keep one of this many moves.
const TOO_LONG_TO_FIND: u128 = 1 << 28;

/// Whether only the closed form can give a solution, best or not.
pub(super) fn is_only_way(puzzle: &impl Puzzle, request: &Request<'_>) -> bool {
    request.start_label().is_none()
        && puzzle.closed_form().is_some_and(|form| form.length() >= TOO_LONG_TO_FIND)
}

/// Makes the solution printable, and hands it to `print`.
pub(super) fn print<P: Puzzle>(
    puzzle: &P,
    solution: &LazySolution<'_, P>,
    request: &Request<'_>,
    print: &mut dyn FnMut(&Printable<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let args = request.args;
    let length = solution.length();
    let mut watch = None;
    if args.lists_moves() {
        let mut moves = solution.moves()?;
        // A list that stops half way would spoil a JSON object or the rest of a batch. There the
        // moves are played once in silence, and the time limit holds for that.
        if args.timeout.is_some() && (args.json || args.batch) {
            moves.try_for_each(|step| step.map(drop))?;
        } else if args.timeout.is_some() {
            watch = Some(request.search(puzzle).watch());
        }
    }
    let step = |index: u128| {
        if let Some(watch) = watch.as_ref().filter(|_| index.is_multiple_of(CHECK_EVERY)) {
            watch.check()?;
        }
        Ok(solution.step(index + 1)?.map(|step| puzzle.move_label(&step)).unwrap_or_default())
    };
    let state =
        |index| Ok(solution.state(index).map(|s| puzzle.state_label(&s)).unwrap_or_default());
    request.note_stats(solution.stats());
    print(&Printable {
        moves: Labels { len: length, get: &step },
        states: Labels { len: length.saturating_add(1), get: &state },
        picture: &|index| puzzle.picture(&solution.state(index)?),
        cost: Cost(Decimal::new(length, 0)),
        stats: solution.stats(),
    })
}
