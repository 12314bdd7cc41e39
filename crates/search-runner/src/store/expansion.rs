//! The hot loop: from parents to successors that are stored.
//!
//! In a large store, the successors of a group of parents are prefetched as they are generated, and
//! filtered together before any is stored. In a small one, or for a few parents, that costs more than
//! it hides, so the round is *direct*: its successors are stored in one pass. Both give the same ids.

use std::ops::Range;

use search_core::{Backwards, Puzzle};

use super::batch::{Batch, DROPPED, Edge, Parent};
use super::form::Form;
use super::graph::Graph;
use super::interner::KeySet;
use super::keys::Keys;
use super::space::{Filter, Round, Source};
use crate::problem::{DEAD_END, Estimator, Problem};
use crate::runtime::{Watch, for_each_mut};
use crate::types::Error;

/// Parents whose successors are filtered together: enough to hide the memory's latency, and few
/// enough to stay in the cache.
pub(crate) const GROUP: usize = 64;
/// Prefetches are issued in runs of about this many, so that they overlap with `moves`.
const PREFETCH_RUN: usize = 24;
/// The successors of so few parents are stored directly, however large the store is.
const FEW_PARENTS: usize = 2;

/// A set of keys, with the batches that feed it. There is at least one, and between two rounds none
/// holds a key.
pub(crate) struct Buffered<T: KeySet> {
    pub(super) set: T,
    pub(super) batches: Vec<Batch<T::Keys>>,
}

impl<T: KeySet> Buffered<T> {
    pub(super) fn new(set: T) -> Self {
        Self { set, batches: vec![Batch::default()] }
    }

    /// Stores states that no round has generated, and leaves their ids in the first batch.
    pub(super) fn intern<S, F: Form<S, Keys = T::Keys>>(
        &mut self,
        form: &F,
        states: &mut Vec<S>,
        watch: &Watch,
    ) -> Result<(), Error> {
        let batch = &mut self.batches[0];
        batch.list.clear();
        for (id, state) in (self.set.len()..).zip(states.drain(..)) {
            watch.poll()?;
            let first = batch.keys.len();
            if let Some(state) = form.push(&mut batch.keys, state).filter(|_| form.verifies(id)) {
                form.verify(batch.keys.get(first), &state)?;
            }
        }
        self.set.intern(batch, &|a, b| form.are_twins(a, b), watch)
    }
}

pub(super) struct Expansion<'a, P: Puzzle, B, F> {
    pub(super) graph: Graph<'a, P, B>,
    pub(super) form: &'a F,
    pub(super) estimator: Option<&'a dyn Estimator<P>>,
}

impl<P: Puzzle, B: Backwards<P::State>, F: Form<P::State>> Expansion<'_, P, B, F> {
    /// Gives how many successors were new.
    #[inline]
    pub(super) fn run<T: KeySet<Keys = F::Keys>>(
        &self,
        Buffered { set, batches }: &mut Buffered<T>,
        round: &Round<'_>,
    ) -> Result<usize, Error> {
        let context = self.graph.problem.context;
        let tasks = round.tasks();
        let parents = round.parents().len();
        let is_cached = set.len() < context.options.thresholds.cached_states;
        let stores_all = match &round.source {
            Source::Trial(_) => false,
            Source::List(_, filter) => filter.ceiling == u64::MAX,
            Source::Range(_) | Source::Unordered(_) => true,
        };
        if tasks == 1 && stores_all && parents <= if is_cached { GROUP } else { FEW_PARENTS } {
            return self.run_directly(set, round, &mut batches[0]);
        }
        if batches.len() < tasks {
            batches.resize_with(tasks, Batch::default);
        }
        let batches = &mut batches[..tasks];
        // The tasks only read the set, so they can run side by side. What they keep is stored afterwards.
        match batches {
            [batch] => self.run_task(set, round, 0, batch)?,
            _ => for_each_mut(batches, &|task, batch| {
                self.run_task(set, round, task, batch).map(|()| set.prepare(batch))
            })?,
        }
        if let Source::Trial(_) = round.source {
            return Ok(batches.iter_mut().map(|batch| std::mem::take(&mut batch.keys).len()).sum());
        }
        set.insert(batches, &|a, b| self.form.are_twins(a, b), &context.watch)?;
        Ok(batches.iter().map(|batch| batch.list.added).sum())
    }

    /// Every successor is stored and reported, even if it improves on nothing.
    #[inline]
    fn run_directly(
        &self,
        set: &mut impl KeySet<Keys = F::Keys>,
        round: &Round<'_>,
        batch: &mut Batch<F::Keys>,
    ) -> Result<usize, Error> {
        let before = set.len();
        batch.list.clear();
        let states = &mut Vec::new();
        match &round.source {
            Source::List(parents, filter) => {
                self.generate_edges(set, parents, filter, batch, states, true)?
            }
            _ => self.generate(set, round.parents(), batch, true)?,
        }
        set.intern(batch, &|a, b| self.form.are_twins(a, b), &self.graph.problem.context.watch)?;
        if let Source::List(_, filter) = &round.source
            && (filter.is_informed || self.graph.prices_back())
        {
            self.weigh(set, filter, batch, 0, states)?;
        }
        Ok(set.len() - before)
    }

    #[inline(never)]
    fn run_task(
        &self,
        set: &impl KeySet<Keys = F::Keys>,
        round: &Round<'_>,
        task: usize,
        batch: &mut Batch<F::Keys>,
    ) -> Result<(), Error> {
        let twins = &|a: &[u8], b: &[u8]| self.form.are_twins(a, b);
        let all = round.parents();
        let start = all.start + task * round.per_task;
        let end = all.end.min(start.saturating_add(round.per_task));
        // A group's successors wait here for the heuristic, which spares unpacking them for it.
        let mut states = Vec::new();
        batch.list.clear();
        for start in (start..end).step_by(GROUP) {
            let group = start..end.min(start + GROUP);
            let first = batch.keys.len();
            let Source::List(parents, filter) = &round.source else {
                self.generate(set, group, batch, false)?;
                set.filter_seen(batch, first, twins)?;
                if let Source::Unordered(_) = round.source {
                    set.claim(batch, first);
                }
                continue;
            };
            set.prefetch_parents(&parents[group.clone()]);
            self.generate_edges(set, &parents[group], filter, batch, &mut states, false)?;
            // Only the successors that improve on what is known are worth a heuristic.
            set.look_up(batch, first, twins)?;
            batch.list.keep_cheaper(first, filter.known, filter.keep_ties);
            batch.keys.retain(first, &batch.list.keep);
            if filter.is_informed || filter.ceiling < u64::MAX || self.graph.prices_back() {
                let mut flags = batch.list.keep.iter();
                states.retain(|_| flags.next() == Some(&true));
                self.weigh(set, filter, batch, first, &states)?;
                states.clear();
            }
        }
        Ok(())
    }

    /// Blurred states are always kept whole. To say so spares the other forms a test at each move.
    #[inline(always)]
    fn graph(&self) -> Graph<'_, P, B> {
        Graph { blur: self.graph.blur.filter(|_| F::IS_WHOLE), ..self.graph }
    }

    /// Kept out of line, so that the puzzle's `moves` has one caller and is inlined here.
    #[inline(never)]
    fn generate(
        &self,
        set: &impl KeySet<Keys = F::Keys>,
        ids: Range<usize>,
        batch: &mut Batch<F::Keys>,
        is_direct: bool,
    ) -> Result<(), Error> {
        let graph = self.graph();
        let mut prefetched = batch.keys.len();
        let mut unverified = Vec::new();
        for id in ids {
            graph.problem.context.watch.poll()?;
            let keys = &mut batch.keys;
            let first = keys.len();
            let verifies = self.form.verifies(id);
            self.form.with_stored(set, id, |from| {
                graph.neighbours(from, &mut |_, next| {
                    if let Some(next) = self.form.push(keys, next)
                        && verifies
                    {
                        unverified.push(next);
                    }
                });
            })?;
            if verifies {
                self.verify(keys, first, &unverified)?;
                unverified.clear();
            }
            graph.blur_again(F::as_states(keys).get_mut(first..).unwrap_or_default());
            if is_direct {
                batch.list.ends.push(batch.keys.len() as u32);
            } else if batch.keys.len() >= prefetched + PREFETCH_RUN {
                set.prefetch(batch, std::mem::replace(&mut prefetched, batch.keys.len()));
            }
        }
        if !is_direct {
            set.prefetch(batch, prefetched);
        }
        Ok(())
    }

    /// As `generate`, with an edge for each successor. A step back is free until it is weighed. The
    /// successors that the heuristic will read are added to `states`, unless they are their own keys.
    #[inline(never)]
    fn generate_edges(
        &self,
        set: &impl KeySet<Keys = F::Keys>,
        parents: &[Parent],
        filter: &Filter<'_>,
        batch: &mut Batch<F::Keys>,
        states: &mut Vec<P::State>,
        is_direct: bool,
    ) -> Result<(), Error> {
        let graph = self.graph();
        let Problem { puzzle, costs, context, .. } = *graph.problem;
        let is_free = graph.prices_back();
        let mut prefetched = batch.keys.len();
        let mut is_priced = true;
        for &parent in parents {
            context.watch.poll()?;
            let Batch { keys, list } = batch;
            let first = keys.len();
            let verifies = self.form.verifies(parent.id as usize);
            let keeps_states = verifies || filter.is_informed;
            self.form.with_stored(set, parent.id as usize, |from| {
                if filter.stop_at_goals && puzzle.is_goal(from) {
                    return list.goals.push(parent);
                }
                // Without costs no move is free, so all would pass the ceiling.
                if parent.cost == filter.ceiling && !costs.are_given() {
                    return;
                }
                graph.neighbours(from, &mut |step, next| {
                    let price =
                        if is_free { Some(0) } else { graph.price(costs, from, step.as_ref()) };
                    is_priced &= price.is_some();
                    let Some(cost) = parent.cost.checked_add(price.unwrap_or(0)) else {
                        list.overflowed = true;
                        return;
                    };
                    if let Some(next) = self.form.push(keys, next)
                        && keeps_states
                    {
                        states.push(next);
                    }
                    list.edges.push(Edge { from: parent.id, cost, priority: cost });
                });
            })?;
            if verifies {
                self.verify(keys, first, states)?;
                if !filter.is_informed {
                    states.clear();
                }
            }
            graph.blur_again(F::as_states(keys).get_mut(first..).unwrap_or_default());
            if !is_direct && batch.keys.len() >= prefetched + PREFETCH_RUN {
                set.prefetch(batch, std::mem::replace(&mut prefetched, batch.keys.len()));
            }
        }
        if !is_direct {
            set.prefetch(batch, prefetched);
        }
        if is_priced { Ok(()) } else { Err(costs.fault()) }
    }

    /// Holds the keys from `first` on against the last of the states. It waits until `moves` has
    /// returned, because an error to carry out of that loop slows every successor.
    #[inline(never)]
    fn verify(&self, keys: &F::Keys, first: usize, states: &[P::State]) -> Result<(), Error> {
        let mut pairs = (first..keys.len()).rev().zip(states.iter().rev());
        pairs.try_for_each(|(index, state)| self.form.verify(keys.get(index), state))
    }

    /// Gives the edges from `first` on their prices back and their priorities, and drops those past the
    /// ceiling. A successor is in `states`, or else among the batch's keys, or else stored already.
    #[inline(never)]
    fn weigh(
        &self,
        set: &impl KeySet<Keys = F::Keys>,
        filter: &Filter<'_>,
        Batch { keys, list }: &mut Batch<F::Keys>,
        first: usize,
        states: &[P::State],
    ) -> Result<(), Error> {
        let estimator = self.estimator.filter(|_| filter.is_informed);
        let mut has_dropped = false;
        for (index, (edge, &id)) in list.edges.iter_mut().zip(&list.ids).enumerate().skip(first) {
            if !edge.improves_on(filter.known, id, filter.keep_ties) {
                continue;
            }
            self.graph.problem.context.watch.poll()?;
            let mut estimate = 0;
            let mut price = Ok(Some(0));
            let read: &mut dyn FnMut(&P::State) = &mut |state| {
                estimate = estimator.map_or(0, |estimator| estimator.estimate(state));
                if self.graph.prices_back() {
                    let to_parent = |parent: &P::State| self.graph.price_back(state, parent);
                    price = self
                        .form
                        .with_stored(set, edge.from as usize, to_parent)
                        .and_then(|price| price);
                }
            };
            match states.get(index - first) {
                _ if estimator.is_none() && !self.graph.prices_back() => {}
                Some(state) => read(state),
                None if index < keys.len() => self.form.with_state(keys.get(index), read)?,
                None => self.form.with_stored(set, id as usize, read)?,
            }
            // An edge is dropped if it undoes no move, leads to a dead end, overflows or passes the ceiling.
            let price = price?;
            let cost = price.and_then(|price| edge.cost.checked_add(price));
            let priority =
                cost.and_then(|cost| cost.checked_add(estimate)).filter(|_| estimate != DEAD_END);
            // Without costs, an estimate so large that it overflows is as good as a dead end.
            let may_overflow = self.graph.problem.costs.are_given() && estimate != DEAD_END;
            list.overflowed |= may_overflow && price.is_some() && priority.is_none();
            match cost.zip(priority).filter(|&(_, priority)| priority <= filter.ceiling) {
                Some((cost, priority)) => *edge = Edge { cost, priority, ..*edge },
                None => {
                    *edge = DROPPED;
                    has_dropped = true;
                }
            }
        }
        if has_dropped {
            list.keep_weighed(first);
            if keys.len() > 0 {
                keys.retain(first, &list.keep);
            }
        }
        Ok(())
    }
}
