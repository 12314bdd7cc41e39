//! Finds the state that `--start-at STATE` or `INSTANCE from STATE` names.
//!
//! A puzzle need not be able to read its own labels, so the state is looked for among the reachable
//! ones.

use std::ops::ControlFlow;

use itertools::Itertools;
use search_core::Puzzle;
use search_core::text::as_cell;
use search_runner::{Census, End};

use crate::error::Error;
use crate::request::Request;

/// A label in other spacing may fit several states. After one, this many are tried for another.
const RIVALS_TRIED: u64 = 100_000;

/// The state to leave from, if the user named one.
pub(super) fn find<P: Puzzle>(
    puzzle: &P,
    request: &Request<'_>,
) -> Result<Option<P::State>, Error> {
    let Some(label) = request.start_label() else { return Ok(None) };
    let mut fitting = Vec::new();
    let mut rivals_tried = 0;
    let mut look = |state: &P::State, _| {
        let own = puzzle.state_label(state);
        let printed = as_cell(&own);
        if printed.lines().join(" ") == label {
            fitting = vec![state.clone()];
            return ControlFlow::Break(());
        }
        if [&*own, &*printed].iter().any(|own| own.split_whitespace().eq(label.split_whitespace()))
        {
            fitting.push(state.clone());
        }
        rivals_tried += u64::from(!fitting.is_empty());
        if rivals_tried < RIVALS_TRIED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    // The user's depth limit is about the solution, not about the way to its start.
    let census = request.search(puzzle).max_depth(u64::MAX).visit(&mut look)?;
    match &fitting[..] {
        [] => {
            Err(not_found(label, &census, puzzle.starts().first().map(|s| puzzle.state_label(s))))
        }
        [_] => Ok(fitting.pop()),
        [one, other, ..] => {
            let [one, other] = [one, other].map(|state| puzzle.state_label(state));
            let message = format!(
                "the start could be `{one}` or `{other}`; give it exactly, with --start-at"
            );
            Err(Error::new(message.replace(char::is_control, " ")))
        }
    }
}

fn not_found(label: &str, census: &Census, example: Option<String>) -> Error {
    if let End::GaveUp(stop) = census.end {
        return Error::gave_up(stop);
    }
    let example = example.map(|start| format!("; write it as it is printed, like `{start}`"));
    let message = format!("no reachable state is `{label}`{}", example.unwrap_or_default());
    Error::new(message.replace(char::is_control, " "))
}
