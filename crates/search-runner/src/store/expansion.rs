//! The hot loop: from parents to successors that are stored.
//!
//! In a large store, the successors of a group of parents are prefetched as they are generated, and
//! filtered together. In a small one, or for a few parents, that costs more than it hides, so they
//! are stored one by one. Both ways give the same ids.

use std::borrow::Borrow;
use std::ops::Range;

use search_core::{Backwards, Puzzle};

use super::batch::{Batch, Edge, Id, NONE, Parent};
use super::form::Form;
use super::graph::Graph;
use super::interner::KeySet;
use super::keys::Keys;
use super::space::{Filter, Round, Source};
use crate::problem::instance::{DEAD_END, Estimator, Problem};
use crate::runtime::context::for_each_mut;
use crate::types::error::Error;

/// Parents whose successors are filtered together: enough to hide the memory's latency, and few
/// enough to stay in the cache.
pub(crate) const GROUP: usize = 64;
/// Prefetches are issued in runs of about this many, so that they overlap with `moves`.
const PREFETCH_RUN: usize = 24;
/// The successors of so few parents are stored one by one, however large the store is.
const FEW_PARENTS: usize = 2;

/// No real edge has a priority below its cost.
const DROPPED: Edge = Edge { from: NONE, cost: 1, priority: 0 };

/// A set of keys, with the batches that feed it. There is at least one, and between two rounds none
/// holds a key.
pub(crate) struct Buffered<T: KeySet> {
    pub(super) set: T,
    pub(super) batches: Vec<Batch<T::Keys>>,
    /// For a state that is packed by itself.
    pub(super) buffer: Vec<u8>,
}

impl<T: KeySet> Buffered<T> {
    pub(super) fn new(set: T) -> Self {
        Self { set, batches: vec![Batch::default()], buffer: Vec::new() }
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
        Buffered { set, batches, buffer }: &mut Buffered<T>,
        round: &Round<'_>,
    ) -> Result<usize, Error> {
        let context = self.graph.problem.context;
        let tasks = round.tasks();
        let parents = round.parents().len();
        let is_cached = set.len() < context.options.thresholds.cached_states;
        let stores_all = match &round.source {
            Source::Trial(_) => false,
            Source::List(_, filter) => filter.ceiling == u64::MAX,
            Source::Range(_) | Source::UpToGoal(_) | Source::Unordered(_) => true,
        };
        if tasks == 1 && stores_all && parents <= if is_cached { GROUP } else { FEW_PARENTS } {
            return self.run_singly(set, round, &mut batches[0], buffer);
        }
        if batches.len() < tasks {
            batches.resize_with(tasks, Batch::default);
        }
        let batches = &mut batches[..tasks];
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

    /// Stores each successor as it is emitted. Edges that improve on nothing are not reported.
    #[inline(never)]
    fn run_singly<T: KeySet<Keys = F::Keys>>(
        &self,
        set: &mut T,
        round: &Round<'_>,
        batch: &mut Batch<F::Keys>,
        buffer: &mut Vec<u8>,
    ) -> Result<usize, Error> {
        let Self { graph, form, .. } = self;
        let Problem { puzzle, costs, context, .. } = *graph.problem;
        let list = &mut batch.list;
        let before = set.len();
        let is_free = graph.prices_back();
        let seeks_goal = matches!(round.source, Source::UpToGoal(_));
        let twins = &|a: &[u8], b: &[u8]| form.are_twins(a, b);
        let mut fault = None;
        list.clear();
        for index in round.parents() {
            context.watch.poll()?;
            let weighed = match &round.source {
                Source::List(parents, filter) => Some((parents[index], filter)),
                _ => None,
            };
            let id = weighed.map_or(index, |(parent, _)| parent.id as usize);
            // A copy, since storing a successor may move the arena.
            let from = set.with_key(id, |key| form.state(key))?;
            if let Some((parent, filter)) = weighed
                && filter.stop_at_goals
                && puzzle.is_goal(&from)
            {
                list.goals.push(parent);
                continue;
            }
            let verifies = form.verifies(id);
            graph.neighbours(&from, &mut |step, next| {
                if list.ends_at_goal {
                    return;
                }
                let mut cost = 0;
                if let Some((parent, _)) = weighed {
                    let price =
                        if is_free { Some(0) } else { graph.price(costs, &from, step.as_ref()) };
                    match price.map(|price| parent.cost.checked_add(price)) {
                        Some(Some(sum)) => cost = sum,
                        Some(None) => return list.overflowed = true,
                        None => return fail(&mut fault, costs.fault(), &mut list.ends_at_goal),
                    }
                }
                let (key, next) = form.key(graph.blurred_again(next), buffer);
                if let Some(next) = next.as_ref().filter(|_| verifies)
                    && let Err(error) = form.verify(key.borrow(), next)
                {
                    return fail(&mut fault, error, &mut list.ends_at_goal);
                }
                let (id, is_new) = match set.intern(key, twins, &context.watch) {
                    Ok(found) => found,
                    Err(error) => return fail(&mut fault, error, &mut list.ends_at_goal),
                };
                if let Some((parent, filter)) = weighed {
                    let edge = Edge { from: parent.id, cost, priority: cost };
                    if is_new || edge.improves_on(filter.known, id as Id, filter.keep_ties) {
                        list.ids.push(id as Id);
                        list.edges.push(edge);
                    }
                } else if is_new && seeks_goal {
                    let is_goal = |state: &P::State| puzzle.is_goal(state);
                    list.ends_at_goal = match next {
                        Some(next) => is_goal(&next),
                        None => set.with_key(id, |key| form.with_state(key, is_goal)) == Ok(true),
                    };
                }
            });
            if weighed.is_none() {
                list.ends.push((set.len() - before) as u32);
            }
            if list.ends_at_goal {
                break;
            }
        }
        list.added = set.len() - before;
        match (fault, &round.source) {
            (Some(error), _) => return Err(error),
            (None, Source::List(_, filter)) if filter.is_informed || is_free => {
                self.weigh(set, filter, batch, 0, &[])?
            }
            (None, _) => {}
        }
        Ok(batch.list.added)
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
                self.generate(set, group, batch)?;
                set.filter_seen(batch, first, twins)?;
                if let Source::Unordered(_) = round.source {
                    set.claim(batch, first);
                }
                continue;
            };
            set.prefetch_parents(&parents[group.clone()]);
            self.generate_edges(set, &parents[group], filter, batch, &mut states)?;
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

    /// Kept out of line, so that the puzzle's `moves` has one caller and is inlined here.
    #[inline(never)]
    fn generate(
        &self,
        set: &impl KeySet<Keys = F::Keys>,
        ids: Range<usize>,
        batch: &mut Batch<F::Keys>,
    ) -> Result<(), Error> {
        let mut prefetched = batch.keys.len();
        let mut fault = None;
        for id in ids {
            self.graph.problem.context.watch.poll()?;
            let keys = &mut batch.keys;
            let first = keys.len();
            let verifies = self.form.verifies(id);
            let expand = |from: &P::State| {
                self.graph.neighbours(from, &mut |_, next| {
                    _ = self.push(keys, next, verifies, &mut fault)
                });
            };
            set.with_key(id, |key| self.form.with_state(key, expand))?;
            self.graph.blur_again(F::as_states(keys).get_mut(first..).unwrap_or_default());
            if batch.keys.len() >= prefetched + PREFETCH_RUN {
                set.prefetch(batch, std::mem::replace(&mut prefetched, batch.keys.len()));
            }
        }
        set.prefetch(batch, prefetched);
        fault.map_or(Ok(()), Err)
    }

    /// As `generate`, with an edge for each successor. A step back is free until it is weighed.
    #[inline(never)]
    fn generate_edges(
        &self,
        set: &impl KeySet<Keys = F::Keys>,
        parents: &[Parent],
        filter: &Filter<'_>,
        batch: &mut Batch<F::Keys>,
        states: &mut Vec<P::State>,
    ) -> Result<(), Error> {
        let problem = self.graph.problem;
        let costs = problem.costs;
        let is_free = self.graph.prices_back();
        let mut prefetched = batch.keys.len();
        let mut fault = None;
        let mut is_priced = true;
        for &parent in parents {
            problem.context.watch.poll()?;
            let Batch { keys, list } = batch;
            let first = keys.len();
            let verifies = self.form.verifies(parent.id as usize);
            let expand = |from: &P::State| {
                if filter.stop_at_goals && problem.puzzle.is_goal(from) {
                    return list.goals.push(parent);
                }
                if filter.ceiling - parent.cost < filter.cheapest_move {
                    return;
                }
                self.graph.neighbours(from, &mut |step, next| {
                    let price = if is_free {
                        Some(0)
                    } else {
                        self.graph.price(costs, from, step.as_ref())
                    };
                    is_priced &= price.is_some();
                    let Some(cost) = parent.cost.checked_add(price.unwrap_or(0)) else {
                        list.overflowed = true;
                        return;
                    };
                    let next = self.push(keys, next, verifies, &mut fault);
                    if let Some(next) = next.filter(|_| filter.is_informed) {
                        states.push(next);
                    }
                    list.edges.push(Edge { from: parent.id, cost, priority: cost });
                });
            };
            set.with_key(parent.id as usize, |key| self.form.with_state(key, expand))?;
            self.graph.blur_again(F::as_states(keys).get_mut(first..).unwrap_or_default());
            if batch.keys.len() >= prefetched + PREFETCH_RUN {
                set.prefetch(batch, std::mem::replace(&mut prefetched, batch.keys.len()));
            }
        }
        set.prefetch(batch, prefetched);
        if is_priced { fault.map_or(Ok(()), Err) } else { Err(costs.fault()) }
    }

    #[inline(always)]
    fn push(
        &self,
        keys: &mut F::Keys,
        state: P::State,
        verifies: bool,
        fault: &mut Option<Error>,
    ) -> Option<P::State> {
        let state = self.form.push(keys, state)?;
        if verifies && let Err(error) = self.form.verify(keys.get(keys.len() - 1), &state) {
            *fault = Some(error);
        }
        Some(state)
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
        let stored = |id: u32, read: &mut dyn FnMut(&P::State)| {
            set.with_key(id as usize, |key| self.form.with_state(key, read))
        };
        let mut has_dropped = false;
        for (index, (edge, &id)) in list.edges.iter_mut().zip(&list.ids).enumerate().skip(first) {
            if !edge.improves_on(filter.known, id, filter.keep_ties) {
                continue;
            }
            self.graph.problem.context.watch.poll()?;
            let mut estimate = 0;
            let mut price = Ok(Some(0));
            let mut read = |state: &P::State| {
                estimate = estimator.map_or(0, |estimator| estimator.estimate(state));
                if self.graph.prices_back() {
                    let read = stored(edge.from, &mut |parent| {
                        price = self.graph.price_back(state, parent)
                    });
                    price = read.and(price.clone());
                }
            };
            match states.get(index - first) {
                _ if estimator.is_none() && !self.graph.prices_back() => {}
                Some(state) => read(state),
                None if index < keys.len() => self.form.with_state(keys.get(index), read)?,
                None => stored(id, &mut read)?,
            }
            let price = price?;
            let cost = price.and_then(|price| edge.cost.checked_add(price));
            let priority =
                cost.and_then(|cost| cost.checked_add(estimate)).filter(|_| estimate != DEAD_END);
            list.overflowed |= priority.is_none() && price.is_some() && estimate != DEAD_END;
            match cost.zip(priority).filter(|&(_, priority)| priority <= filter.ceiling) {
                Some((cost, priority)) => *edge = Edge { cost, priority, ..*edge },
                None => {
                    *edge = DROPPED;
                    has_dropped = true;
                }
            }
        }
        if has_dropped {
            list.keep_edges(first, |_, edge| *edge != DROPPED);
            if keys.len() > 0 {
                keys.retain(first, &list.keep);
            }
        }
        Ok(())
    }
}

/// Keeps an error from within `moves`, and has the rest of its successors ignored.
#[cold]
fn fail(fault: &mut Option<Error>, error: Error, stops: &mut bool) {
    *fault = Some(error);
    *stops = true;
}
