//! pathfinding's A\*, with limits, for costs of any type.
//!
//! It reopens a state that it reaches more cheaply, so a heuristic need not be consistent. It cannot
//! be stopped, so at a limit the goal test says yes, and the path is thrown away.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Add;

use pathfinding::directed::astar::astar;
use pathfinding::num_traits::Zero;

use super::small::{Lent, Limiter};
use crate::runtime::watch::Watch;
use crate::types::cost::Cost;
use crate::types::error::Error;

/// Emits each successor of a state, with the cost of the move to it.
pub(crate) type Successors<'a, S, C> = &'a dyn Fn(&S, &mut dyn FnMut(S, C)) -> Result<(), Error>;

pub(crate) struct Cheapest<'a, S, C> {
    pub(crate) starts: &'a [S],
    pub(crate) successors: Successors<'a, S, C>,
    pub(crate) heuristic: &'a dyn Fn(&S) -> Result<C, Error>,
    pub(crate) is_goal: &'a dyn Fn(&S) -> bool,
    /// The least cost that is too much, if there is a limit.
    pub(crate) horizon: Option<C>,
    /// The most states to expand.
    pub(crate) budget: usize,
}

pub(crate) enum Ending<S, C> {
    Found(Vec<S>),
    Exhausted,
    Overflowed,
    /// It came to the horizon, to its budget or to a limit. No solution costs less than the bound.
    Stopped {
        bound: Option<C>,
        error: Option<Error>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node<S> {
    /// Leads to every start, and to the horizon.
    Root,
    /// Whatever leaves the open list after this costs too much.
    Horizon,
    State(S),
}

impl<S: Clone + Eq + Hash, C: Cost> Cheapest<'_, S, C> {
    pub(crate) fn run(&self, watch: &Watch) -> Result<Ending<S, C>, Error> {
        let buffer = RefCell::new(VecDeque::with_capacity(16));
        let fault = RefCell::new(None);
        let fail = |error| _ = fault.borrow_mut().get_or_insert(error);
        let expanded = Cell::new(0);
        let is_past_horizon = Cell::new(false);
        let successors = |from: &Node<S>| {
            let mut next = buffer.borrow_mut();
            let mut add = |node, cost| next.push_back((node, Total(Some(cost))));
            match from {
                Node::Root => {
                    self.starts.iter().for_each(|start| add(Node::State(start.clone()), C::ZERO));
                    self.horizon.into_iter().for_each(|cost| add(Node::Horizon, cost));
                }
                Node::Horizon => is_past_horizon.set(true),
                Node::State(from) => {
                    expanded.set(expanded.get() + 1);
                    (self.successors)(from, &mut |state, cost| add(Node::State(state), cost))
                        .unwrap_or_else(fail);
                }
            }
            Lent(next)
        };
        let estimate = |node: &Node<S>| match node {
            Node::State(state) => Total((self.heuristic)(state).map_err(fail).ok()),
            Node::Root | Node::Horizon => Total::zero(),
        };
        let mut limits = Limiter::new(watch);
        let mut stop = None;
        let mut is_found = false;
        let ends_search = |node: &Node<S>| {
            let Node::State(state) = node else { return false };
            is_found = !is_past_horizon.get() && (self.is_goal)(state);
            if !is_found {
                // This state does not count yet: it may be a stale entry, which is never expanded.
                let visited = watch.set_visited(expanded.get() as u64);
                stop = visited.and_then(|()| limits.before_expansion(expanded.get())).err();
            }
            is_found
                || is_past_horizon.get()
                || stop.is_some()
                || fault.borrow().is_some()
                || expanded.get() >= self.budget
        };
        let found = astar(&Node::Root, successors, estimate, ends_search);
        limits.finish(expanded.get());
        if let Some(error) = fault.take() {
            return Err(error);
        }
        let Some((path, cost)) = found else {
            return watch.set_visited(expanded.get() as u64).map(|()| Ending::Exhausted);
        };
        // The last state was first in the open list, so nothing cheaper than its priority is left.
        let Total(bound) = cost + path.last().map_or(Total::zero(), estimate);
        if !is_found
            || self.horizon.is_some_and(|horizon| cost.0.is_none_or(|cost| cost >= horizon))
        {
            return Ok(Ending::Stopped { bound, error: stop });
        }
        watch.set_visited(expanded.get() as u64)?;
        let states = path
            .into_iter()
            .filter_map(|node| if let Node::State(state) = node { Some(state) } else { None });
        Ok(if cost.0.is_some() { Ending::Found(states.collect()) } else { Ending::Overflowed })
    }
}

/// A sum of costs, which pathfinding adds unchecked. `None` has overflowed, and comes after all others.
#[derive(Clone, Copy, PartialEq)]
struct Total<C>(Option<C>);

impl<C: Cost> Eq for Total<C> {}

impl<C: Cost> Ord for Total<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.0, other.0) {
            (Some(ours), Some(theirs)) => ours.partial_cmp(&theirs).unwrap_or(Ordering::Equal),
            (ours, theirs) => ours.is_none().cmp(&theirs.is_none()),
        }
    }
}

impl<C: Cost> PartialOrd for Total<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Add for Total<C> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.zip(other.0).and_then(|(ours, theirs)| ours.checked_add(theirs)))
    }
}

impl<C: Cost> Zero for Total<C> {
    #[inline]
    fn zero() -> Self {
        Self(Some(C::ZERO))
    }
    #[inline]
    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}
