//! pathfinding's Dijkstra and A\*, with limits.
//!
//! pathfinding adds costs unchecked, so they are widened to `u128` here, where no path can overflow.
//! Its A\* reopens a state that it reaches more cheaply, so a heuristic need not be consistent.

use std::cell::{Cell, RefCell};

use pathfinding::directed::{astar::astar, dijkstra::dijkstra};
use search_core::Puzzle;

use super::{Attempt, Estimate};
use crate::replay::MIXED_COSTS;
use crate::search::Run;
use crate::{Error, Limit};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node<S> {
    /// Leads to every start at no cost.
    Root,
    /// Lies just past the depth limit: whatever leaves the queue after it is too deep.
    Horizon,
    State(S),
}

/// Dijkstra, or A\* if there is an estimate.
pub(crate) fn solve<P: Puzzle>(
    run: &Run<'_, P>,
    estimate: Option<Estimate<'_, P>>,
    budget: u64,
) -> Result<Attempt<P>, Error> {
    let (puzzle, watch, costs) = (run.puzzle, &run.watch, run.has_costs());
    let horizon = run.options.limits.depth.map(|depth| u128::from(depth) + 1);
    let (expanded, generated, queued) = (Cell::new(0), Cell::new(0_u64), Cell::new(0_u64));
    let stop = RefCell::new(None);
    let past_horizon = Cell::new(false);
    let mut check_at = watch.first_check();

    let successors = |node: &Node<P::State>| {
        let mut next = Vec::new();
        match node {
            Node::Root => {
                next.extend(run.starts.iter().map(|start| (Node::State(start.clone()), 0)));
                next.extend(horizon.map(|cost| (Node::Horizon, cost)));
            }
            Node::Horizon => past_horizon.set(true),
            Node::State(from) => {
                puzzle.moves(from, &mut |step, to| {
                    let cost = puzzle.cost(from, &step);
                    if cost.is_some() != costs {
                        stop.replace(Some(MIXED_COSTS));
                    }
                    next.push((Node::State(to), u128::from(cost.unwrap_or(1))));
                });
                expanded.set(expanded.get() + 1);
                generated.set(generated.get() + next.len() as u64);
            }
        }
        next
    };
    // Success is also the way out: the caller tells a goal from a stop by `stop` and the budget.
    let success = |node: &Node<P::State>| {
        let Node::State(state) = node else { return false };
        if past_horizon.get() || puzzle.is_goal(state) {
            return true;
        }
        if expanded.get() >= check_at {
            check_at = watch.next_check(expanded.get());
            // This state does not count yet: it may be a stale entry, which is never expanded.
            let checked = watch.set_visited(expanded.get());
            if let Err(error) = checked.and_then(|()| watch.check_doubling()) {
                stop.replace(Some(error));
            }
        }
        stop.borrow().is_some() || expanded.get() >= budget
    };
    let remaining = |node: &Node<P::State>| match (node, estimate) {
        (Node::State(state), Some(estimate)) => {
            queued.set(queued.get() + 1);
            u128::from(estimate(state))
        }
        _ => 0,
    };
    let found = match estimate {
        Some(_) => astar(&Node::Root, successors, remaining, success),
        None => dijkstra(&Node::Root, successors, success),
    };

    let Some((path, cost)) = found else {
        return match stop.into_inner() {
            Some(error) => Err(error),
            None => watch.set_visited(expanded.get()).map(|()| Attempt::Settled(None)),
        };
    };
    // The last state was first in the queue, so nothing cheaper than its estimate is left.
    let bound = cost + path.last().map_or(0, remaining);
    watch.prove(u64::try_from(bound).unwrap_or(u64::MAX));
    let states: Vec<_> = path.into_iter().filter_map(Node::into_state).collect();
    match stop.into_inner() {
        Some(Error::GaveUp(stop)) => return Err(watch.give_up(stop.limit)),
        Some(error) => return Err(error),
        None => watch.set_visited(expanded.get())?,
    }
    if horizon.is_some_and(|horizon| bound >= horizon) {
        Err(watch.give_up(Limit::Depth))
    } else if states.last().is_some_and(|end| puzzle.is_goal(end)) {
        Ok(Attempt::Settled(Some(states)))
    } else {
        let repeats = generated.get().saturating_sub(queued.get() + expanded.get());
        Ok(Attempt::Outgrown { tree_like: repeats * 4 < queued.get() })
    }
}

impl<S> Node<S> {
    fn into_state(self) -> Option<S> {
        match self {
            Self::State(state) => Some(state),
            Self::Root | Self::Horizon => None,
        }
    }
}
