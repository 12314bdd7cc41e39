//! One thread's share of an IDA\* iteration: a depth-first search within a bound, without recursion.
//!
//! It never enters a state that is already on its path, so it ends on any finite puzzle.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use search_core::Puzzle;

use crate::Error;
use crate::replay::MIXED_COSTS;
use crate::search::Run;

/// A power of two, and many times the usual depth, so that most buckets are empty.
const BUCKETS: usize = 1 << 11;
/// A puzzle that has not branched enough by this depth is shared out as it is.
const DEEPEST_SPLIT: usize = 32;

/// A path from a start, whose last state is yet to be searched.
pub(super) struct Branch<S> {
    trail: Vec<S>,
    tip: Child<S>,
}

#[derive(Clone)]
struct Child<S> {
    state: S,
    cost: u64,
    estimate: u64,
}

pub(super) enum Event<S> {
    Goal(Vec<S>),
    /// One branch took more than its budget.
    Overrun,
}

/// What lay just beyond the bound.
#[derive(Clone, Copy, Default)]
pub(super) struct Fringe {
    pub(super) next_bound: Option<u64>,
    pub(super) overflowed: bool,
    pub(super) expanded: u64,
}

impl Fringe {
    pub(super) fn merge(self, other: Self) -> Self {
        Self {
            next_bound: self.next_bound.into_iter().chain(other.next_bound).min(),
            overflowed: self.overflowed || other.overflowed,
            expanded: self.expanded + other.expanded,
        }
    }
}

struct Frame<S> {
    state: S,
    /// Where this state's children begin on the stack.
    base: usize,
    hash: usize,
    /// The frame before this one in the same bucket, counted from 1.
    earlier: usize,
}

pub(super) struct Descent<'a, P: Puzzle, H> {
    run: &'a Run<'a, P>,
    estimate: &'a H,
    costs: bool,
    bound: u64,
    budget: u64,
    path: Vec<Frame<P::State>>,
    /// The last frame in each bucket, counted from 1: the path as a hash set that pops in order.
    buckets: Vec<usize>,
    stack: Vec<Child<P::State>>,
    fresh: Vec<Child<P::State>>,
    pub(super) fringe: Fringe,
}

impl<'a, P: Puzzle, H: Fn(&P::State) -> u64> Descent<'a, P, H> {
    pub(super) fn new(run: &'a Run<'a, P>, estimate: &'a H, bound: u64, budget: u64) -> Self {
        Self {
            run,
            estimate,
            costs: run.has_costs(),
            bound,
            budget,
            path: Vec::new(),
            buckets: vec![0; BUCKETS],
            stack: Vec::new(),
            fresh: Vec::new(),
            fringe: Fringe::default(),
        }
    }

    /// Cuts the iteration into `wanted` branches or more, in depth-first order.
    pub(super) fn split(&mut self, wanted: usize) -> Result<Vec<Branch<P::State>>, Error> {
        let starts = self.run.starts.iter().cloned();
        self.fresh.extend(starts.map(|state| Child { state, cost: 0, estimate: 0 }));
        self.admit_fresh();
        let roots = self.stack.drain(..).rev();
        let mut branches: Vec<_> = roots.map(|tip| Branch { trail: Vec::new(), tip }).collect();
        for _ in 0..DEEPEST_SPLIT {
            if branches.len() >= wanted {
                break;
            }
            for branch in std::mem::take(&mut branches) {
                if self.run.puzzle.is_goal(&branch.tip.state) {
                    branches.push(branch);
                    continue;
                }
                self.resume(&branch.trail);
                if self.enter(branch.tip.state) {
                    self.expand(branch.tip.cost)?;
                    self.fringe.expanded += 1;
                    let trail = self.trail();
                    let tips = self.stack.drain(..).rev();
                    branches.extend(tips.map(|tip| Branch { trail: trail.clone(), tip }));
                }
            }
        }
        Ok(branches)
    }

    /// Searches below one branch, until something happens or `moot` says that it cannot matter.
    pub(super) fn explore(
        &mut self,
        branch: &Branch<P::State>,
        moot: &dyn Fn() -> bool,
    ) -> Result<Option<Event<P::State>>, Error> {
        let (puzzle, watch) = (self.run.puzzle, &self.run.watch);
        self.resume(&branch.trail);
        self.stack.push(branch.tip.clone());
        let (mut expanded, mut reported) = (0, 0);
        let mut event = None;
        while let Some(Child { state, cost, estimate }) = self.stack.pop() {
            while self.path.last().is_some_and(|frame| frame.base > self.stack.len()) {
                self.leave();
            }
            if !self.enter(state) {
                continue;
            }
            if estimate == 0 && self.path.last().is_some_and(|tip| puzzle.is_goal(&tip.state)) {
                event = Some(Event::Goal(self.trail()));
                break;
            }
            if expanded % 256 == 0 {
                watch.add_visited(expanded - std::mem::replace(&mut reported, expanded))?;
                watch.check()?;
                if moot() {
                    break;
                }
                if expanded > self.budget {
                    event = Some(Event::Overrun);
                    break;
                }
            }
            expanded += 1;
            self.expand(cost)?;
        }
        self.fringe.expanded += expanded;
        watch.add_visited(expanded - reported)?;
        Ok(event)
    }

    fn trail(&self) -> Vec<P::State> {
        self.path.iter().map(|frame| frame.state.clone()).collect()
    }

    fn resume(&mut self, trail: &[P::State]) {
        self.stack.clear();
        while !self.path.is_empty() {
            self.leave();
        }
        for state in trail {
            self.enter(state.clone());
        }
    }

    /// Extends the path, unless the state is on it already.
    #[inline]
    fn enter(&mut self, state: P::State) -> bool {
        if self.path.len() == self.buckets.len() {
            self.widen();
        }
        let hash = FixedState::default().hash_one(&state) as usize;
        let bucket = hash & (self.buckets.len() - 1);
        let earlier = self.buckets[bucket];
        let mut link = earlier;
        while let Some(frame) = self.path.get(link.wrapping_sub(1)) {
            if frame.state == state {
                return false;
            }
            link = frame.earlier;
        }
        self.path.push(Frame { state, base: self.stack.len(), hash, earlier });
        self.buckets[bucket] = self.path.len();
        true
    }

    #[cold]
    fn widen(&mut self) {
        self.buckets = vec![0; 2 * self.buckets.len()];
        for (number, frame) in (1..).zip(&mut self.path) {
            let bucket = frame.hash & (self.buckets.len() - 1);
            frame.earlier = std::mem::replace(&mut self.buckets[bucket], number);
        }
    }

    #[inline]
    fn leave(&mut self) {
        if let Some(frame) = self.path.pop() {
            let bucket = frame.hash & (self.buckets.len() - 1);
            self.buckets[bucket] = frame.earlier;
        }
    }

    /// Stacks the children of the path's last state that lie within the bound.
    #[inline]
    fn expand(&mut self, so_far: u64) -> Result<(), Error> {
        let puzzle = self.run.puzzle;
        let Some((Frame { state: from, .. }, before)) = self.path.split_last() else {
            return Ok(());
        };
        let parent = before.last().map(|frame| &frame.state);
        let mut lawful = true;
        puzzle.moves(from, &mut |step, state| {
            if Some(&state) != parent {
                let cost = puzzle.cost(from, &step);
                lawful &= cost.is_some() == self.costs;
                match so_far.checked_add(cost.unwrap_or(1)) {
                    Some(cost) => self.fresh.push(Child { state, cost, estimate: 0 }),
                    None => self.fringe.overflowed = true,
                }
            }
        });
        self.admit_fresh();
        if lawful { Ok(()) } else { Err(MIXED_COSTS) }
    }

    #[inline]
    fn admit_fresh(&mut self) {
        // All estimates come before any branch on them, so that their table reads overlap.
        for child in &mut self.fresh {
            child.estimate = (self.estimate)(&child.state);
        }
        while let Some(child) = self.fresh.pop() {
            match child.cost.checked_add(child.estimate) {
                Some(total) if total <= self.bound => self.stack.push(child),
                Some(total) => {
                    self.fringe.next_bound =
                        Some(self.fringe.next_bound.unwrap_or(total).min(total));
                }
                None => self.fringe.overflowed = true,
            }
        }
    }
}
