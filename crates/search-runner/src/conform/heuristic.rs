//! Whether a heuristic is admissible, and whether it is consistent.

use search_core::{Decimal, Puzzle};

use super::sample::{Arc, Sample};
use crate::choice::require_goal;
use crate::problem::{Problem, admissible_at, broken};
use crate::queries::find;
use crate::runtime::Options;
use crate::types::{Answer, Engine, Error, Law, Violation};

const DEFAULT_STATES: u64 = 200_000;
/// A search for some solution, to hold the heuristic against, expands at most this many states.
const SEARCHED_STATES: u64 = 200_000;

/// What [`Search::check_heuristic`](crate::Search::check_heuristic) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeuristicReport {
    /// A state whose estimate is more than a goal costs from there, so that it is not admissible.
    pub overestimate: Option<Violation>,
    /// A move that lowers the estimate by more than its cost, or a goal whose estimate is not 0, so that it
    /// is not consistent.
    pub inconsistency: Option<Violation>,
    /// How many states were looked at.
    pub states: usize,
    /// Whether those are all the reachable states. If not, a fault may lie among the others.
    pub is_exhaustive: bool,
}

pub(crate) fn check_heuristic<P: Puzzle>(
    problem: &Problem<'_, P>,
    heuristic: &dyn Fn(&P::State) -> u64,
) -> Result<HeuristicReport, Error> {
    let puzzle = problem.puzzle;
    require_goal(puzzle)?;
    let most = problem.context.options.limits.states.unwrap_or(DEFAULT_STATES);
    let most = usize::try_from(most).unwrap_or(usize::MAX);
    let mut sample = Sample::of(problem, most, &|| some_solution(problem))?;
    if !sample.is_exhaustive {
        sample.add_goal_side(problem, most)?;
    }
    let arcs = sample.arcs(problem)?;
    let estimates = Vec::from_iter(sample.states.iter().map(heuristic));
    let overestimate = first_overestimate(puzzle, &sample, &arcs, &estimates);

    let shown = |cost: u64| Decimal::new(cost, puzzle.cost_decimals());
    let at_goal =
        (0..estimates.len()).find(|&id| estimates[id] > 0 && puzzle.is_goal(&sample.states[id]));
    let at_goal = at_goal
        .map(|id| (id, format!("the heuristic says {}, but this is a goal", shown(estimates[id]))));
    let steep =
        arcs.iter().find(|arc| estimates[arc.from] > estimates[arc.to].saturating_add(arc.cost));
    let steep = steep.map(|&Arc { from, to, cost }| {
        let [before, after, cost] = [estimates[from], estimates[to], cost].map(shown);
        let next = puzzle.state_label(&sample.states[to]);
        let onward = format!("{after} in {next}, a move that costs {cost} away");
        (from, format!("the heuristic says {before}, but {onward}"))
    });
    let inconsistency = steep
        .or(at_goal)
        .map(|(id, detail)| broken(puzzle, Law::Consistent, &sample.states[id], &detail));
    let Sample { states, is_exhaustive, .. } = sample;
    Ok(HeuristicReport { overestimate, inconsistency, states: states.len(), is_exhaustive })
}

/// The one nearest a goal, where it is easiest to see.
pub(super) fn first_overestimate<P: Puzzle>(
    puzzle: &P,
    sample: &Sample<P::State>,
    arcs: &[Arc],
    estimates: &[u64],
) -> Option<Violation> {
    let remaining = sample.remaining(arcs, &|state| puzzle.is_goal(state));
    let known = remaining.into_iter().enumerate().filter_map(|(id, cost)| Some((cost?, id)));
    let (cost, id) = known.filter(|&(cost, id)| estimates[id] > cost).min()?;
    admissible_at(puzzle, &sample.states[id], estimates[id], cost).err()
}

/// The states of a solution, if one is soon found.
pub(super) fn some_solution<P: Puzzle>(problem: &Problem<'_, P>) -> Vec<P::State> {
    let change = |options: &mut Options| {
        options.engine = Engine::Auto;
        options.cut = None;
        options.limits.states = Some(SEARCHED_STATES);
    };
    match problem.with_options(change, |problem| find(&problem)).map(|finding| finding.answer) {
        Ok(Answer::Solved(solution) | Answer::Found(solution)) => solution.states,
        _ => Vec::new(),
    }
}
