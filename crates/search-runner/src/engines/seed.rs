//! What a search on whole states knows of them: a queue if it is breadth-first, and a tree if moves have
//! costs. It gives the path, or else seeds the next engine, so that no state is expanded twice.

use std::hash::Hash;
use std::ops::Range;

use super::attempt::Attempt;
use crate::problem::StateSet;
use crate::runtime::{Ceiling, Watch};
use crate::store::{Id, NONE};
use crate::types::{Cost, Error};

/// The vectors of a small search begin with room for this many states.
pub(super) const ROOM: usize = 32;

/// How a search on whole states ended.
pub(crate) enum Ending<S> {
    /// With the path if it was found, and otherwise with the states that were expanded.
    Settled(Attempt, Vec<S>),
    /// With the states that the seed speaks of.
    HandedOver(Seed, Vec<S>),
}

impl<S> Ending<S> {
    /// For a puzzle that has no start.
    pub(super) fn none() -> Self {
        Self::Settled(Attempt::Exhausted, Vec::new())
    }
}

/// What one engine knows of its states, for the next to go on from. Each is named by its position
/// among them, and none that was expanded is a goal.
pub(crate) enum Seed {
    Queue(Queue),
    Tree(Vec<SeedNode>),
}

/// A breadth-first search, apart from its states. They are in the order of a queue, and none is a goal.
pub(crate) struct Queue {
    /// How many states are starts, and then how many there were once each state had been expanded.
    pub(super) known: Vec<usize>,
    /// The level that is being expanded.
    pub(super) level: Range<usize>,
    pub(super) depth: u64,
}

impl Queue {
    #[inline]
    pub(super) fn new(starts: usize) -> Self {
        let mut known = Vec::with_capacity(ROOM);
        known.push(starts);
        Self { known, level: 0..starts, depth: 0 }
    }

    #[inline]
    pub(super) fn expanded(&self) -> usize {
        self.known.len() - 1
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.known[self.expanded()]
    }

    /// Notes that the next state is expanded and `len` are known, and says whether that ends the search.
    #[inline]
    pub(super) fn advance(
        &mut self,
        len: usize,
        has_goal: bool,
        ceiling: Ceiling,
        watch: &Watch,
    ) -> Result<Option<Attempt>, Error> {
        debug_assert!(self.level.contains(&self.expanded()) && (has_goal || len >= self.len()));
        self.known.push(len);
        // The last level that the limits allow is expanded only to see whether there is another.
        if self.depth == ceiling.cost && (has_goal || len > self.level.end) {
            return Err(watch.give_up(ceiling.limit));
        } else if has_goal {
            return Ok(Some(Attempt::Found));
        } else if self.expanded() == len {
            return Ok(Some(Attempt::Exhausted));
        } else if self.expanded() == self.level.end {
            self.level = self.level.end..len;
            self.depth += 1;
            watch.prove(self.depth + 1);
        }
        Ok(None)
    }

    /// The ending, with the path to the goal if the last expansion has met one.
    pub(super) fn settle<S>(
        &self,
        attempt: Attempt,
        mut states: Vec<S>,
        goal: Option<S>,
    ) -> Ending<S> {
        let Some(goal) = goal else { return Ending::Settled(attempt, states) };
        let mut path = Vec::with_capacity(self.depth as usize + 2);
        path.push(goal);
        states.truncate(self.expanded());
        while let Some(state) = states.pop() {
            path.push(state);
            // Its parent is the first state after whose expansion it was known.
            states.truncate(self.known.partition_point(|&len| len <= states.len()));
        }
        path.reverse();
        Ending::Settled(attempt, path)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SeedNode<C = u64> {
    /// [`NONE`] for a start.
    pub(crate) parent: Id,
    pub(crate) cost: C,
    pub(crate) is_expanded: bool,
}

/// The cheapest way so far to each state. There is one node for each.
pub(super) struct Tree<S, C = u64> {
    pub(super) states: StateSet<S>,
    pub(super) nodes: Vec<SeedNode<C>>,
}

impl<S: Clone + Eq + Hash, C: Cost> Tree<S, C> {
    pub(super) fn new() -> Self {
        Self { states: StateSet::of(Vec::new()), nodes: Vec::with_capacity(4 * ROOM) }
    }

    /// Records a way to a state. If no other is as cheap, that opens the state, and it gives its id.
    #[inline(always)]
    pub(super) fn relax(&mut self, parent: Id, state: S, cost: C) -> Option<Id> {
        let node = SeedNode { parent, cost, is_expanded: false };
        let id = self.states.intern(state);
        match self.nodes.get_mut(id) {
            Some(known) if known.cost <= cost => return None,
            Some(known) => *known = node,
            None => self.nodes.push(node),
        }
        debug_assert_eq!(self.nodes.len(), self.states.len());
        Some(id as Id)
    }

    /// Closes a state and gives it with its cost, or `None` if it was closed already.
    #[inline]
    pub(super) fn close(&mut self, id: Id) -> Option<(&S, C)> {
        let node = &mut self.nodes[id as usize];
        let was_closed = std::mem::replace(&mut node.is_expanded, true);
        (!was_closed).then(|| (&self.states[id as usize], node.cost))
    }

    #[inline(never)]
    pub(super) fn path_to(&self, mut id: Id) -> Vec<S> {
        let mut path = Vec::with_capacity(ROOM);
        while id != NONE {
            path.push(self.states[id as usize].clone());
            id = self.nodes[id as usize].parent;
        }
        path.reverse();
        path
    }
}

impl<S: Eq + Hash> Tree<S> {
    pub(super) fn exhausted(self) -> Ending<S> {
        Ending::Settled(Attempt::Exhausted, self.states.into_vec())
    }

    pub(super) fn handed_over(self) -> Ending<S> {
        Ending::HandedOver(Seed::Tree(self.nodes), self.states.into_vec())
    }
}
