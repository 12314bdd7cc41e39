//! Names the moves along a path by playing it from its start, so that a wrong path is never shown.
//!
//! An engine's path may hold stand-ins: a canonical form, a decoded code, a predecessor. Each is
//! replaced by the state that the move really leads to.

use search_core::Puzzle;

use super::costs::Costs;
use super::instance::{Problem, canonical};
use crate::runtime::{Limits, Watch};
use crate::types::{Cost, Error, Solution, Stats};

pub(crate) type SolutionOf<P, C = u64> = Solution<<P as Puzzle>::State, <P as Puzzle>::Move, C>;

const NO_MOVE: Error = Error::BrokenLaw(
    "no move joins two states of the path found; its moves disagree with its codec, its canonical \
     forms or its way back",
);

/// Plays a path from a start to a goal.
pub(crate) fn name_moves<P: Puzzle>(
    problem: &Problem<'_, P>,
    states: Vec<P::State>,
) -> Result<SolutionOf<P>, Error> {
    let Problem { puzzle, costs, context, .. } = *problem;
    let solution = play_priced(puzzle, costs, &problem.starts, states, &context.watch)?;
    if !solution.states.last().is_some_and(|end| puzzle.is_goal(end)) {
        return Err(Error::BrokenLaw("the path found ends in a state that is not a goal"));
    }
    Ok(solution)
}

/// Plays a path of a search that has ended, and whose limits therefore no longer apply.
pub(crate) fn play_afterwards<P: Puzzle>(
    puzzle: &P,
    costs: Costs,
    starts: &[P::State],
    states: Vec<P::State>,
    stats: Stats,
) -> Result<SolutionOf<P>, Error> {
    let path = play_priced(puzzle, costs, starts, states, &Watch::new(&Limits::default(), None))?;
    Ok(Solution { stats, ..path })
}

/// [`play`] with the puzzle's own costs.
pub(crate) fn play_priced<P: Puzzle>(
    puzzle: &P,
    costs: Costs,
    starts: &[P::State],
    states: Vec<P::State>,
    watch: &Watch,
) -> Result<SolutionOf<P>, Error> {
    let cost = |from: &_, step: &_, _: &_| costs.checked(puzzle.cost(from, step));
    play(puzzle, starts, states, cost, watch)?.ok_or_else(|| costs.fault())
}

/// Plays a path from one of `starts`. Of parallel moves it takes the first cheapest. It gives `None`
/// if `cost` does.
pub(crate) fn play<P: Puzzle, C: Cost>(
    puzzle: &P,
    starts: &[P::State],
    mut states: Vec<P::State>,
    cost: impl Fn(&P::State, &P::Move, &P::State) -> Option<C>,
    watch: &Watch,
) -> Result<Option<SolutionOf<P, C>>, Error> {
    let first = canonical(puzzle, &states[0]);
    let start = starts.iter().find(|start| canonical(puzzle, start) == first);
    states[0] = start.ok_or(NO_MOVE)?.clone();
    watch.reserve((states.len() * size_of::<P::Move>()) as u64)?;
    let mut moves = Vec::with_capacity(states.len() - 1);
    let mut total = C::ZERO;
    for index in 1..states.len() {
        watch.poll()?;
        let from = &states[index - 1];
        let wanted = canonical(puzzle, &states[index]);
        let mut best = None;
        let mut is_priced = true;
        puzzle.moves(from, &mut |step, next| {
            if canonical(puzzle, &next) == wanted {
                match cost(from, &step, &next) {
                    Some(cost) if best.as_ref().is_some_and(|&(least, _, _)| least <= cost) => {}
                    Some(cost) => best = Some((cost, step, next)),
                    None => is_priced = false,
                }
            }
        });
        if !is_priced {
            return Ok(None);
        }
        let Some((cost, step, next)) = best else { return Err(NO_MOVE) };
        let Some(sum) = total.checked_add(cost) else { return Err(Error::CostOverflow) };
        total = sum;
        moves.push(step);
        states[index] = next;
    }
    Ok(Some(Solution { moves, states, cost: total, stats: watch.stats() }))
}
