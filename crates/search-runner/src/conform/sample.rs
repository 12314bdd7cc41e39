//! The states that a check looks at, with the moves between them: those near the starts, some seeded
//! walks far from there, and those near the goals.

use pathfinding::directed::dijkstra::dijkstra_all;
use search_core::Puzzle;

use crate::problem::{Problem, StateSet, near, walk};
use crate::types::Error;

/// The states near the goals are this share of those near the starts.
const GOAL_SHARE: usize = 5;
const WALKS: u64 = 20;
const WALK_LENGTH: u64 = 100;

pub(super) struct Sample<S> {
    pub(super) states: StateSet<S>,
    /// The states before this one are known to be reachable.
    pub(super) reachable: usize,
    /// Whether they are all that is reachable.
    pub(super) is_exhaustive: bool,
}

/// A move between two states of a sample, by their positions.
pub(super) struct Arc {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) cost: u64,
}

impl<S: Clone + Eq + std::hash::Hash> Sample<S> {
    /// With about `most` states near the starts. `solution` is called if those are not all, and no goal
    /// is listed: it gives the states of some solution, if it can.
    pub(super) fn of<P: Puzzle<State = S>>(
        problem: &Problem<'_, P>,
        most: usize,
        solution: &dyn Fn() -> Vec<S>,
    ) -> Result<Self, Error> {
        let watch = &problem.context.watch;
        let mut onward = |state: &S| watch.check().map(|()| problem.successors(state));
        let mut is_exhaustive = true;
        let mut states = near(problem.starts.clone(), &mut onward, |_, count| {
            is_exhaustive &= count < most;
            count < most
        })?;
        let walks = if is_exhaustive { 0 } else { WALKS };
        for (number, start) in (0..walks).zip(problem.starts.iter().cycle()) {
            let seeds = number * WALK_LENGTH..(number + 1) * WALK_LENGTH;
            states.extend(walk(start.clone(), seeds, &mut onward)?);
        }
        if !is_exhaustive && !problem.has_way_back() {
            // Its neighbours give shortcuts, and so costs that are nearer the truth.
            let mut path = solution();
            path.reverse();
            let most = path.len() + most / GOAL_SHARE;
            states.extend(near(path, &mut onward, |_, count| count < most)?.into_vec());
        }
        Ok(Self { reachable: states.len(), states, is_exhaustive })
    }

    /// Adds the states near the goals, for a sample that was made with this `most`.
    pub(super) fn add_goal_side<P: Puzzle<State = S>>(
        &mut self,
        problem: &Problem<'_, P>,
        most: usize,
    ) -> Result<(), Error> {
        // Behind an obstruction, the goals' side is never searched and need not have codes.
        if problem.has_way_back() && problem.puzzle.obstruction().is_none() {
            let most = most / GOAL_SHARE;
            let goals = problem.goals().into_iter().take(most).collect();
            let back =
                |state: &S| problem.context.watch.check().map(|()| problem.predecessors(state));
            self.states.extend(near(goals, back, |_, count| count < most)?.into_vec());
        }
        Ok(())
    }

    pub(super) fn arcs<P: Puzzle<State = S>>(
        &self,
        problem: &Problem<'_, P>,
    ) -> Result<Vec<Arc>, Error> {
        let mut arcs = Vec::new();
        for (from, state) in self.states.iter().enumerate() {
            problem.context.watch.check()?;
            for (step, next) in problem.moves(state) {
                let cost = problem.puzzle.cost(state, &step).unwrap_or(1);
                arcs.extend(self.states.id(&next).map(|to| Arc { from, to, cost }));
            }
        }
        Ok(arcs)
    }

    /// Each state's least cost to a goal within the sample. That is the cost of a real path, so no
    /// estimate may exceed it.
    pub(super) fn remaining(&self, arcs: &[Arc], is_goal: &dyn Fn(&S) -> bool) -> Vec<Option<u64>> {
        let sink = self.states.len();
        let mut into = vec![Vec::new(); sink + 1];
        into[sink].extend((0..sink).filter(|&id| is_goal(&self.states[id])).map(|goal| (goal, 0)));
        arcs.iter().for_each(|arc| into[arc.to].push((arc.from, u128::from(arc.cost))));
        let least = dijkstra_all(&sink, |&id| into[id].clone());
        (0..sink).map(|id| least.get(&id).and_then(|&(_, cost)| u64::try_from(cost).ok())).collect()
    }
}
