//! Names the moves along a path by playing it from its start.
//!
//! The path may hold representatives (a decoded code, a predecessor), so each state is replaced by
//! the equal one that the move really leads to.

use search_core::Puzzle;

use crate::search::Run;
use crate::{Error, Solution};

const NO_MOVE: Error = Error::BrokenLaw(
    "no move joins two states of the path found; its moves, codec or predecessors disagree",
);
pub(crate) const MIXED_COSTS: Error = Error::BrokenLaw("some moves have a cost and some have none");

pub(crate) fn name_moves<P: Puzzle>(
    run: &Run<'_, P>,
    mut states: Vec<P::State>,
    costs: bool,
) -> Result<Solution<P::State, P::Move>, Error> {
    let puzzle = run.puzzle;
    states[0] = run.starts.iter().find(|&start| *start == states[0]).ok_or(NO_MOVE)?.clone();
    let mut moves = Vec::with_capacity(states.len() - 1);
    let mut total = 0_u64;
    for index in 1..states.len() {
        let (from, to) = (&states[index - 1], &states[index]);
        let mut best: Option<(Option<u64>, P::Move, P::State)> = None;
        puzzle.moves(from, &mut |step, next| {
            if next == *to {
                let cost = puzzle.cost(from, &step);
                if best.as_ref().is_none_or(|(least, ..)| cost < *least) {
                    best = Some((cost, step, next));
                }
            }
        });
        let Some((cost, step, next)) = best else { return Err(NO_MOVE) };
        if cost.is_some() != costs {
            return Err(MIXED_COSTS);
        }
        let Some(sum) = total.checked_add(cost.unwrap_or(1)) else {
            return Err(Error::CostOverflow);
        };
        total = sum;
        moves.push(step);
        states[index] = next;
    }
    if !states.last().is_some_and(|end| puzzle.is_goal(end)) {
        return Err(Error::BrokenLaw("the path found ends in a state that is not a goal"));
    }
    Ok(Solution { moves, states, cost: total, stats: run.watch.stats() })
}
