//! The laws that a search relies on, each tested in one state or along one path.
//!
//! `conform` runs these on thousands of states. A search runs them on a few, in proportion to its
//! own work, so that an ordinary mistake ends in an error and not in a wrong answer.

use std::convert::Infallible;
use std::fmt::Display;
use std::ops::Range;

use search_core::{Abstraction, Decimal, Puzzle};

use super::instance::{DEAD_END, Problem, canonical, into_canonical};
use super::replay::SolutionOf;
use super::sample;
use crate::types::error::Error;
use crate::types::violation::{Law, Violation};

pub(crate) type Checked = Result<(), Violation>;

/// Of a state with more moves than this, only so many are undone.
const MOST_UNDONE: usize = 32;

#[cold]
pub(crate) fn broken<P: Puzzle>(puzzle: &P, law: Law, state: &P::State, detail: &str) -> Violation {
    Violation { law, state: puzzle.state_label(state), detail: detail.to_owned() }
}

/// Holds an estimate against the cost that remains at each state of a path to a goal.
pub(crate) fn admissible_along<P: Puzzle>(
    puzzle: &P,
    path: &SolutionOf<P>,
    estimate: &dyn Fn(&P::State) -> u64,
) -> Checked {
    // From the goal back, since the fault is easiest to see where little remains.
    let mut remaining = 0;
    for (index, state) in path.states.iter().enumerate().rev() {
        remaining += path.moves.get(index).map_or(0, |step| puzzle.cost(state, step).unwrap_or(1));
        admissible_at(puzzle, state, estimate(state), remaining)?;
    }
    Ok(())
}

/// `remaining` is the cost of some path from the state to a goal.
#[inline]
pub(crate) fn admissible_at<P: Puzzle>(
    puzzle: &P,
    state: &P::State,
    estimate: u64,
    remaining: u64,
) -> Checked {
    if estimate <= remaining {
        return Ok(());
    }
    Err(overestimate_in_units(
        puzzle.state_label(state),
        estimate,
        remaining,
        puzzle.cost_decimals(),
    ))
}

#[cold]
fn overestimate_in_units(state: String, estimate: u64, remaining: u64, decimals: u8) -> Violation {
    let remaining = Decimal::new(remaining, decimals);
    match estimate {
        DEAD_END => overestimate(state, &"that it is a dead end", &remaining),
        _ => overestimate(state, &Decimal::new(estimate, decimals), &remaining),
    }
}

pub(crate) fn overestimate(
    state: String,
    estimate: &dyn Display,
    remaining: &dyn Display,
) -> Violation {
    let detail = format!(
        "the heuristic says {estimate}, but a goal costs {remaining}; an overestimate proves no \
         solution best, so correct it, or ask for any solution with `find` (--any)"
    );
    Violation { law: Law::Admissible, state, detail }
}

/// Each move from the state can be taken back.
pub(crate) fn way_back<P: Puzzle>(problem: &Problem<'_, P>, state: &P::State) -> Checked {
    let puzzle = problem.puzzle;
    for (step, next) in problem.moves(state).into_iter().take(MOST_UNDONE) {
        if !problem.predecessors(&next).contains(state) {
            let step = puzzle.move_label(&step);
            return Err(no_way_back(
                puzzle.state_label(state),
                &step,
                puzzle.backwards().is_some(),
            ));
        }
    }
    Ok(())
}

#[cold]
fn no_way_back(state: String, step: &str, has_backwards: bool) -> Violation {
    let (law, detail) = match has_backwards {
        true => (Law::Backwards, format!("the predecessors after {step} lack this state")),
        false => (Law::Reversible, format!("no move undoes {step}, but `is_reversible` is true")),
    };
    Violation { law, state, detail }
}

/// The state's canonical form is its own, and behaves as the state does.
pub(crate) fn canonical_form<P: Puzzle>(problem: &Problem<'_, P>, state: &P::State) -> Checked {
    let puzzle = problem.puzzle;
    let Some(form) = puzzle.canonical(state) else { return Ok(()) };
    let onward = |from: &P::State| -> Vec<_> {
        let priced = |(step, next)| (puzzle.cost(from, &step), into_canonical(puzzle, next));
        problem.moves(from).into_iter().map(priced).collect()
    };
    let own = onward(state);
    let twin = onward(&form);
    let detail = if *canonical(puzzle, &form) != form {
        "the canonical form has another canonical form in its turn"
    } else if puzzle.is_goal(state) != puzzle.is_goal(&form) {
        "`is_goal` differs from that of the canonical form"
    } else if puzzle.heuristic(state) != puzzle.heuristic(&form) {
        "the heuristic differs from that of the canonical form"
    } else if own.iter().any(|way| !twin.contains(way)) || twin.iter().any(|way| !own.contains(way))
    {
        "the successors or their costs differ from those of the canonical form"
    } else {
        return Ok(());
    };
    Err(broken(puzzle, Law::Canonical, state, detail))
}

/// For each abstraction, whether the successors of a blurred state must be blurred again. It fails
/// if even then a real move has no blurred move to match, or if the charging ones together pay more
/// for a move than it costs.
pub(crate) fn blurring<P: Puzzle>(
    problem: &Problem<'_, P>,
    abstractions: &[Abstraction<'_, P::State, P::Move>],
    states: &[P::State],
) -> Result<Vec<bool>, Violation> {
    let puzzle = problem.puzzle;
    // To blur again is harmless if it changes no blurred state, and covers moves that the sample lacks.
    let is_idempotent = |abstraction: &Abstraction<'_, _, _>| {
        states
            .iter()
            .map(|state| abstraction.blur(state))
            .all(|once| abstraction.blur(&once) == once)
    };
    let mut blurs_again = Vec::from_iter(abstractions.iter().map(is_idempotent));
    for state in states {
        let real = problem.moves(state);
        // What is left of each real move's cost, once the charging abstractions so far have paid.
        let mut unpaid =
            Vec::from_iter(real.iter().map(|(step, _)| puzzle.cost(state, step).unwrap_or(1)));
        for (abstraction, blurs_again) in abstractions.iter().zip(&mut blurs_again) {
            let from = abstraction.blur(state);
            let blurred = problem.moves(&from);
            for ((step, next), unpaid) in real.iter().zip(&mut unpaid) {
                let wanted = abstraction.blur(next);
                *blurs_again |= wanted != from && blurred.iter().all(|(_, to)| *to != wanted);
                // A move that changes nothing that is kept needs no match, and is free.
                let mut price = (wanted == from).then_some(0);
                for (step, to) in &blurred {
                    if *to == wanted || abstraction.blur(to) == wanted {
                        let cost = puzzle.cost(&from, step).unwrap_or(1)
                            * u64::from(abstraction.charges(&from, step));
                        price = Some(price.map_or(cost, |least: u64| least.min(cost)));
                    }
                }
                let is_additive = abstraction.is_additive();
                let allowed =
                    if is_additive { *unpaid } else { puzzle.cost(state, step).unwrap_or(1) };
                let Some(left) = price.and_then(|price| allowed.checked_sub(price)) else {
                    let step = puzzle.move_label(step);
                    return Err(bad_blur(puzzle.state_label(state), &step, price.is_some()));
                };
                if is_additive {
                    *unpaid = left;
                }
            }
        }
    }
    Ok(blurs_again)
}

#[cold]
fn bad_blur(state: String, step: &str, is_matched: bool) -> Violation {
    let detail = match is_matched {
        true => format!("the abstractions charge more for the move {step} than it costs"),
        false => format!(
            "no move from the blurred state matches the move {step}; an abstraction must keep all \
             that `moves` reads"
        ),
    };
    Violation { law: Law::Abstraction, state, detail }
}

/// A random walk of this many moves from the first start.
pub(crate) fn walk_from_start<P: Puzzle>(problem: &Problem<'_, P>, moves: u64) -> Vec<P::State> {
    let Some(start) = problem.starts.first() else { return Vec::new() };
    let onward = &mut |state: &_| Ok::<_, Infallible>(problem.successors(state));
    let Ok(path) = sample::walk(start.clone(), 0..moves, onward);
    path
}

/// The length of the walks on which facts are tried. They add a few percent to the `expanded` states.
fn walk_length(expanded: u64) -> u64 {
    (expanded / 512).min(64)
}

/// Tries the canonical forms that a search has relied on, along a walk from the start.
pub(crate) fn spot_check_symmetry<P: Puzzle>(
    problem: &Problem<'_, P>,
    expanded: u64,
) -> Result<(), Error> {
    if problem.starts.first().and_then(|start| problem.puzzle.canonical(start)).is_none() {
        return Ok(());
    }
    let states = walk_from_start(problem, walk_length(expanded).max(4));
    Ok(states.iter().try_for_each(|state| canonical_form(problem, state))?)
}

/// Tries the way back that a search has relied on, along a walk from the start and one back from a goal.
pub(crate) fn spot_check_way_back<P: Puzzle>(
    problem: &Problem<'_, P>,
    expanded: u64,
) -> Result<(), Error> {
    let Problem { puzzle, context, .. } = *problem;
    let Some(goal) = problem.has_way_back().then(|| problem.goals().into_iter().next()).flatten()
    else {
        return Ok(());
    };
    if !puzzle.is_goal(&goal) {
        return Err(
            broken(puzzle, Law::GoalStates, &goal, "`is_goal` denies this listed goal").into()
        );
    }
    let back = &mut |state: &_| Ok::<_, Infallible>(problem.predecessors(state));
    let Ok(behind) = sample::walk(goal, 0..walk_length(expanded), back);
    for state in walk_from_start(problem, walk_length(expanded)).iter().chain(&behind) {
        context.watch.poll()?;
        way_back(problem, state)?;
    }
    Ok(())
}

/// Shows the states with some ids, in order.
pub(crate) type EachState<'a, S> =
    &'a dyn Fn(Range<usize>, &mut dyn FnMut(&S)) -> Result<(), Error>;

/// Fails if some of `len` stored states are equal. A hash table cannot see that `Hash` disagrees with
/// `Eq`, so a few of the states are compared with all the others.
pub(crate) fn distinct<S: Clone + Eq>(len: usize, each: EachState<'_, S>) -> Result<(), Error> {
    const COMPARISONS: usize = 1024;
    let count = (COMPARISONS / len.max(1)).max(5).min(len);
    let mut probes: Vec<S> = Vec::new();
    for id in (0..count).map(|probe| (2 * probe + 1) * len / (2 * count)) {
        each(id..id + 1, &mut |state| probes.push(state.clone()))?;
    }
    // Each probe is equal to itself.
    let mut matches = 0;
    each(0..len, &mut |state| matches += probes.iter().filter(|&probe| probe == state).count())?;
    let has_twins = matches > count;
    match has_twins {
        true => Err(Error::BrokenLaw(
            "two equal states were stored apart; its `Hash` or its codec disagrees with its `Eq`",
        )),
        false => Ok(()),
    }
}
