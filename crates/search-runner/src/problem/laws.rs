//! The laws that a search relies on, each tested in one state or along one path.
//!
//! `conform` runs these on thousands of states. A search runs them on a few, in proportion to its
//! own work, so that an ordinary mistake ends in an error and not in a wrong answer.

use std::cell::Cell;
use std::collections::HashSet;
use std::convert::Infallible;
use std::fmt::Display;
use std::ops::Range;

use indexmap::IndexMap;
use pathfinding::prelude::dijkstra_reach;
use search_core::{Abstraction, ClosedForm, Decimal, Puzzle};

use super::instance::{DEAD_END, Problem, canonical, into_canonical};
use super::replay::SolutionOf;
use super::sample;
use super::state_set::StateSet;
use crate::types::{Error, Law, Violation};

pub(crate) type Checked = Result<(), Violation>;

/// Of a state with more moves than this, only so many are undone.
const MOST_UNDONE: usize = 32;
/// A closed form is cut into so many parts, and a shortcut is sought where each begins.
const PARTS: u128 = 8;
/// A shortcut may rejoin the solution this many moves later, or lead to a goal.
const REJOINED: u128 = 16;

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
    let state = puzzle.state_label(state);
    Err(overestimate_in_units(state, estimate, remaining, puzzle.cost_decimals()))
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
            let has_backwards = puzzle.backwards().is_some();
            return Err(no_way_back(puzzle.state_label(state), &step, has_backwards));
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
        let mut blurred = states.iter().map(|state| abstraction.blur(state));
        blurred.all(|once| abstraction.blur(&once) == once)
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

/// Each of the `budget` states nearest to `from` is as cheap by moves that may follow each other.
pub(crate) fn pruning<P: Puzzle>(
    problem: &Problem<'_, P>,
    from: &P::State,
    budget: usize,
) -> Checked {
    let puzzle = problem.puzzle;
    let mut states = StateSet::of(vec![from.clone()]);
    let mut steps = Vec::new();
    let nearest = nearest(budget, &mut |id| {
        let from = states[id].clone();
        let mut links = Vec::new();
        for (step, next) in problem.moves(&from) {
            let cost = puzzle.cost(&from, &step).unwrap_or(1).into();
            links.push(Link { step: steps.len(), to: states.intern(next), cost });
            steps.push(step);
        }
        links
    });
    let may_follow = |last: usize, next: usize| puzzle.may_follow(&steps[last], &steps[next]);
    let Some(lost) = first_lost(&nearest, budget, &may_follow) else { return Ok(()) };
    let lost = puzzle.state_label(&states[lost]);
    let detail = format!("`may_follow` rules out every best path to {lost}");
    Err(broken(puzzle, Law::MayFollow, from, &detail))
}

/// A move, with its own number and that of the state that it leads to.
struct Link {
    step: usize,
    to: usize,
    cost: u128,
}

/// The least cost and the moves of some states, by their numbers, the cheapest first.
type Nearest = IndexMap<usize, (u128, Vec<Link>)>;

/// The `budget` states nearest to the one numbered 0.
fn nearest(budget: usize, moves: &mut dyn FnMut(usize) -> Vec<Link>) -> Nearest {
    let last_links = Cell::new(Vec::new());
    let onward = |&state: &usize| {
        let links = moves(state);
        let priced = Vec::from_iter(links.iter().map(|link| (link.to, link.cost)));
        last_links.set(links);
        priced
    };
    let states = dijkstra_reach(&0, onward).take(budget);
    states.map(|state| (state.node, (state.total_cost, last_links.take()))).collect()
}

/// The nearest state to which no best path has moves that may all follow each other.
fn first_lost(
    nearest: &Nearest,
    budget: usize,
    may_follow: &dyn Fn(usize, usize) -> bool,
) -> Option<usize> {
    // Among free moves, the states at the last cost may be reached through some that were left out.
    let last = nearest.values().last().filter(|_| nearest.len() == budget);
    let horizon = last.map_or(u128::MAX, |&(cost, _)| cost);
    // Follows each move that keeps to a best path, once.
    let mut reached = HashSet::new();
    let mut followed = HashSet::new();
    let mut stack = vec![(0, None)];
    while let Some((state, last)) = stack.pop() {
        reached.insert(state);
        let (so_far, links) = &nearest[&state];
        for link in links.iter().filter(|_| *so_far < horizon) {
            if nearest.get(&link.to).is_some_and(|&(cost, _)| cost == so_far + link.cost)
                && last.is_none_or(|last| may_follow(last, link.step))
                && followed.insert(link.step)
            {
                stack.push((link.to, Some(link.step)));
            }
        }
    }
    let mut within = nearest.iter().filter(|(_, (cost, _))| *cost < horizon).map(|(&id, _)| id);
    within.find(|id| !reached.contains(id))
}

/// Each listed goal is one.
pub(crate) fn listed_goals<P: Puzzle>(problem: &Problem<'_, P>) -> Checked {
    let puzzle = problem.puzzle;
    match problem.goals().iter().find(|goal| !puzzle.is_goal(goal)) {
        Some(goal) => {
            Err(broken(puzzle, Law::GoalStates, goal, "`is_goal` denies this listed goal"))
        }
        None => Ok(()),
    }
}

/// The predecessors of the `budget` states nearest the first goal include no goal that is not listed.
fn unlisted_goals<P: Puzzle>(
    problem: &Problem<'_, P>,
    goals: &[P::State],
    budget: usize,
) -> Checked {
    let puzzle = problem.puzzle;
    let mut listed = None;
    let list =
        || StateSet::of(goals.iter().map(|goal| canonical(puzzle, goal).into_owned()).collect());
    let back = |state: &P::State| {
        let before = problem.predecessors(state);
        for goal in before.iter().filter(|state| puzzle.is_goal(state)) {
            if listed.get_or_insert_with(list).id(&canonical(puzzle, goal)).is_none() {
                let detail = "`is_goal` is true, but the listed goals lack it";
                return Err(broken(puzzle, Law::GoalStates, goal, detail));
            }
        }
        Ok(before)
    };
    sample::near(goals[..1].to_vec(), back, |_, len| len < budget).map(drop)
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
    let goals = if problem.has_way_back() { problem.goals() } else { Vec::new() };
    let Some(goal) = goals.first().cloned() else { return Ok(()) };
    unlisted_goals(problem, &goals, 2 * walk_length(expanded) as usize)?;
    let back = &mut |state: &_| Ok::<_, Infallible>(problem.predecessors(state));
    let Ok(behind) = sample::walk(goal, 0..walk_length(expanded), back);
    for state in walk_from_start(problem, walk_length(expanded)).iter().chain(&behind) {
        problem.context.watch.poll()?;
        way_back(problem, state)?;
    }
    Ok(())
}

/// Tries the pruning that a search has relied on, on about all pairs of moves from the start.
pub(crate) fn spot_check_pruning<P: Puzzle>(problem: &Problem<'_, P>) -> Checked {
    let Some(start) = problem.starts.first() else { return Ok(()) };
    let branching = problem.successors(start).len().clamp(8, 40);
    pruning(problem, start, (branching + 1).pow(2))
}

/// Searches for a shortcut from some states of a closed form's solution, among `budget` states each.
pub(crate) fn no_shortcut<P: Puzzle>(
    problem: &Problem<'_, P>,
    form: &dyn ClosedForm<P::State>,
    budget: usize,
) -> Checked {
    let puzzle = problem.puzzle;
    let length = form.length();
    let places = (0..PARTS).map(|part| length / PARTS * part).chain([length.saturating_sub(4)]);
    for played in places {
        let roots = if played == 0 { puzzle.starts() } else { vec![form.state(played)] };
        // Some states, and the moves that reach each by way of the solution's first `played`.
        let mut reached = StateSet::of(roots);
        let mut moves = vec![played; reached.len()];
        let mut expanded = 0;
        while expanded < reached.len() && reached.len() < budget && moves[expanded] + 1 < length {
            reached.extend(problem.successors(&reached[expanded]));
            moves.resize(reached.len(), moves[expanded] + 1);
            expanded += 1;
        }
        let fail = |state: &P::State, detail: String| {
            Err(broken(puzzle, Law::ClosedForm, state, &format!("the closed form takes {detail}")))
        };
        let mut shorter = reached.iter().zip(&moves).filter(|&(_, &moves)| moves < length);
        if let Some((goal, moves)) = shorter.find(|(state, _)| puzzle.is_goal(state)) {
            return fail(goal, format!("{length} moves, but this goal takes {moves}"));
        }
        for claimed in played..=length.min(played.saturating_add(REJOINED)) {
            let state = form.state(claimed);
            let moves = reached.id(&state).map(|id| moves[id]);
            if let Some(moves) = moves.filter(|&moves| moves < claimed) {
                return fail(&state, format!("{claimed} moves to get here, but {moves} will do"));
            }
        }
    }
    Ok(())
}

/// Shows the states with some ids, in order.
pub(crate) type EachState<'a, S> =
    &'a dyn Fn(Range<usize>, &mut dyn FnMut(&S)) -> Result<(), Error>;

/// Fails if some of `len` stored states are equal. A hash table cannot see that `Hash` disagrees with
/// `Eq`, so a few of the first thousands are compared with all of those.
pub(crate) fn distinct<S: Clone + Eq>(len: usize, each: EachState<'_, S>) -> Result<(), Error> {
    const COMPARISONS: usize = 1024;
    let len = len.min(1 << 12);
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
