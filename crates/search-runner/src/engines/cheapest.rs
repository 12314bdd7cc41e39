//! pathfinding's A\*, with limits, for costs of any type.
//!
//! It reopens a state that it reaches more cheaply, so a heuristic need not be consistent. It cannot
//! be stopped, so at a limit the goal test says yes, and the path is thrown away.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::Add;

use pathfinding::directed::astar::astar;
use pathfinding::num_traits::Zero;

use super::small::Lent;
use crate::runtime::watch::Watch;
use crate::types::cost::Cost;
use crate::types::error::Error;
use crate::types::outcome::Limit;

/// When a search stops without an answer.
pub(crate) struct Bounds<C> {
    /// The least cost that is too much, if there is a limit.
    pub(crate) horizon: Option<C>,
    /// The most states to expand.
    pub(crate) budget: u64,
}

pub(crate) enum Ending<S, C> {
    Found(Vec<S>),
    Exhausted,
    Overflowed,
    /// It came to the horizon, to its budget or to a limit. No solution costs less than the bound.
    Stopped {
        bound: Option<C>,
        limit: Option<Limit>,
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

/// The successors of one state, with the costs of the moves to them.
pub(crate) struct Successors<S, C>(Vec<(Node<S>, Total<C>)>);

impl<S, C> Successors<S, C> {
    #[inline]
    pub(crate) fn add(&mut self, state: S, cost: C) {
        self.0.push((Node::State(state), Total(Some(cost))));
    }
}

pub(crate) fn cheapest<S: Clone + Eq + Hash, C: Cost>(
    starts: &[S],
    successors: impl Fn(&S, &mut Successors<S, C>) -> Result<(), Error>,
    heuristic: impl Fn(&S) -> Result<C, Error>,
    is_goal: impl Fn(&S) -> bool,
    Bounds { horizon, budget }: Bounds<C>,
    watch: &Watch,
) -> Result<Ending<S, C>, Error> {
    let buffer = RefCell::new(Successors(Vec::new()));
    let error = OnceCell::new();
    let fail = |first| _ = error.set(first);
    let is_stopped = Cell::new(false);
    let mut expanded = 0;
    let mut pacer = watch.pacer();
    let onward = |from: &Node<S>| {
        let mut next = buffer.borrow_mut();
        match from {
            Node::Root => {
                starts.iter().for_each(|start| next.add(start.clone(), C::ZERO));
                next.0.extend(horizon.map(|cost| (Node::Horizon, Total(Some(cost)))));
            }
            Node::Horizon => is_stopped.set(true),
            Node::State(from) => {
                expanded += 1;
                is_stopped.set(expanded >= budget);
                // The successors are queued even at a limit, or the bound would pass over them.
                successors(from, &mut next)
                    .and_then(|()| watch.set_visited(expanded))
                    .and_then(|()| pacer.count_expansion())
                    .unwrap_or_else(fail);
            }
        }
        Lent::new(RefMut::map(next, |next| &mut next.0))
    };
    let estimate = |node: &Node<S>| match node {
        Node::State(state) => Total(heuristic(state).map_err(fail).ok()),
        Node::Root | Node::Horizon => Total::zero(),
    };
    let must_stop = || is_stopped.get() || error.get().is_some();
    let ends_search = |node: &Node<S>| match node {
        Node::State(state) => must_stop() || is_goal(state),
        Node::Root | Node::Horizon => false,
    };
    let found = astar(&Node::Root, onward, estimate, ends_search);
    let Some((path, cost)) = found else {
        return error.into_inner().map_or(Ok(Ending::Exhausted), Err);
    };
    if must_stop() || horizon.is_some_and(|horizon| cost >= Total(Some(horizon))) {
        // The last state was first in the open list, so nothing cheaper than its priority is left.
        let Total(bound) = cost + path.last().map_or(Total::zero(), estimate);
        return match error.into_inner() {
            Some(Error::GaveUp(stop)) => Ok(Ending::Stopped { bound, limit: Some(stop.limit) }),
            Some(error) => Err(error),
            None => Ok(Ending::Stopped { bound, limit: None }),
        };
    }
    let states = path
        .into_iter()
        .filter_map(|node| if let Node::State(state) = node { Some(state) } else { None });
    Ok(if cost.0.is_some() { Ending::Found(states.collect()) } else { Ending::Overflowed })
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
