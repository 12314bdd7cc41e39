//! The state with the greatest score, on one thread.
//!
//! States are expanded in the order of their bounds, until no bound is above the best score. Those
//! that have no bound come first, in breadth-first order.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::runtime::make_room;
use crate::store::{Filter, GROUP, Id, NONE, Parent, Registry, Round, Source, StoreId};
use crate::types::{Error, Limit};

pub(crate) const LOW_BOUND: Error =
    Error::BrokenLaw("a state's score is above the bound of one before it");

/// Gives a state's score, and a bound on the scores of the states after it if there is one.
pub(crate) type Rate<'a, S, T> = &'a dyn Fn(&S) -> (T, Option<T>);

/// The greatest is expanded first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<T> {
    bound: T,
    score: T,
    id: Reverse<Id>,
    depth: u32,
}

pub(crate) struct BranchAndBound<T> {
    /// Each state's parent, by id. A start has [`NONE`].
    parents: Vec<Id>,
    best: Option<(T, Id)>,
    /// A parent's cost is its depth.
    unbounded: VecDeque<Parent>,
    bounded: BinaryHeap<Candidate<T>>,
    /// The states being expanded, and the bounds of those that have one.
    round: Vec<Parent>,
    round_bounds: Vec<(Id, T)>,
}

impl<T: Ord + Clone> BranchAndBound<T> {
    pub(crate) fn new() -> Self {
        Self {
            parents: Vec::new(),
            best: None,
            unbounded: VecDeque::new(),
            bounded: BinaryHeap::new(),
            round: Vec::new(),
            round_bounds: Vec::new(),
        }
    }

    /// The best score so far, and the ids along a path to a state that has it.
    pub(crate) fn into_best(self) -> Option<(T, Vec<usize>)> {
        let (score, id) = self.best?;
        let parent =
            |&id: &usize| Some(self.parents[id]).filter(|&id| id != NONE).map(|id| id as usize);
        let mut path = Vec::from_iter(std::iter::successors(Some(id as usize), parent));
        path.reverse();
        Some((score, path))
    }

    /// Searches from the roots of a new store until the best score is proved. Every move must cost 1.
    pub(crate) fn run<S>(
        &mut self,
        registry: &mut dyn Registry<S>,
        store: StoreId,
        rate: Rate<'_, S, T>,
    ) -> Result<(), Error> {
        let watch = registry.watch();
        let mut new =
            Vec::from_iter((0..registry.len(store) as Id).map(|id| (Parent { id, cost: 0 }, NONE)));
        loop {
            for (state, from) in new.drain(..) {
                watch.poll()?;
                watch.set_visited(u64::from(state.id) + 1)?;
                if state.cost > watch.max_depth() {
                    return Err(watch.give_up(Limit::Depth));
                }
                make_room(&mut self.parents, 1, watch)?;
                self.parents.push(from);
                let id = state.id as usize;
                registry.visit(store, id..id + 1, &mut |_, shown| {
                    self.add(state, from, rate(shown)).map(|()| true)
                })?;
            }
            self.take_round();
            if self.round.is_empty() {
                return Ok(());
            }
            watch.check()?;
            let source = Source::List(&self.round, Filter::ALL);
            registry.expand(store, &Round { source, per_task: usize::MAX })?;
            watch.add_expanded(self.round.len() as u64);
            let found = registry.found(store, 0);
            for (&id, edge) in found.ids.iter().zip(&found.edges) {
                if id as usize == self.parents.len() + new.len() {
                    new.push((Parent { id, cost: edge.cost }, edge.from));
                }
            }
        }
    }

    fn add(&mut self, new: Parent, from: Id, (score, bound): (T, Option<T>)) -> Result<(), Error> {
        if self.beats_best(&score) {
            if self.round_bounds.iter().any(|(id, bound)| *id == from && *bound < score) {
                return Err(LOW_BOUND);
            }
            self.best = Some((score.clone(), new.id));
        }
        match bound {
            None => self.unbounded.push_back(new),
            Some(bound) if self.beats_best(&bound) => {
                let depth = new.cost as u32;
                self.bounded.push(Candidate { bound, score, id: Reverse(new.id), depth });
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn beats_best(&self, score: &T) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| score > best)
    }

    fn take_round(&mut self) {
        self.round.clear();
        self.round_bounds.clear();
        self.round.extend(self.unbounded.drain(..self.unbounded.len().min(GROUP)));
        // All but the first may be expanded in vain, so they are a small share of the work.
        let most = (self.parents.len() / 1024).clamp(1, GROUP);
        while self.round.len() < most
            && let Some(Candidate { bound, id: Reverse(id), depth, .. }) = self.bounded.pop()
            && self.beats_best(&bound)
        {
            self.round.push(Parent { id, cost: depth.into() });
            self.round_bounds.push((id, bound));
        }
    }
}
