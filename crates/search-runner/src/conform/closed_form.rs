//! Holds a closed form against the puzzle's moves, and against searches for a shortcut.

use search_core::{ClosedForm, Puzzle};

use crate::problem::instance::Problem;
use crate::problem::laws;
use crate::types::violation::{Law, Violation};

/// This many moves are played at each end of a solution, and as many spread between them.
const PLAYED: u128 = 2_000;
/// Each search for a shortcut reaches this many states.
const SEARCHED: usize = 50_000;

pub(super) fn check<P: Puzzle>(problem: &Problem<'_, P>) -> Result<(), Violation> {
    let puzzle = problem.puzzle;
    let Some(form) = puzzle.closed_form() else { return Ok(()) };
    let broken = |state: &P::State, detail: &str| {
        let detail = format!("the closed form {detail}");
        Err(Violation { law: Law::ClosedForm, state: puzzle.state_label(state), detail })
    };
    let length = form.length();
    let start = form.state(0);
    let end = form.state(length);
    if problem.costs.are_given() {
        return broken(&start, "counts moves, but moves have costs");
    } else if puzzle.obstruction().is_some() {
        return broken(&start, "gives a solution, but there is an obstruction");
    } else if !problem.starts.contains(&start) {
        return broken(&start, "begins, but this is no start");
    } else if !puzzle.is_goal(&end) {
        return broken(&end, "ends, but this is no goal");
    }
    // The stride is odd, so that moves of either parity are played.
    let spread = (0..PLAYED).map(|part| part * ((length / PLAYED) | 1));
    let moves = (0..PLAYED).chain(spread).chain(length.saturating_sub(PLAYED)..length);
    for played in moves.filter(|&played| played < length) {
        let from = form.state(played);
        let to = form.state(played + 1);
        if !problem.successors(&from).contains(&to) {
            let number = played + 1;
            let to = puzzle.state_label(&to);
            return broken(&from, &format!("leads by move {number} to {to}, but no move does"));
        }
    }
    laws::no_shortcut(problem, &form, SEARCHED)
}
