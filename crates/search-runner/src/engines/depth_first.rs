//! One iteration of IDA\*, on all cores. pathfinding's has one thread, and allocates and sorts at every
//! state.
//!
//! The iteration is cut into branches that the threads take in order, and the first branch with a goal
//! decides. So the answer is the first optimal path in the order that moves are emitted. It depends
//! neither on the threads nor on the heuristic, and stronger tables can take over between iterations.
//!
//! The search never enters a state that is already on its path, so it ends on any finite puzzle. It
//! also estimates how many distinct states it expands, which shows when it is the wrong engine.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use search_core::Puzzle;

use crate::problem::{Child, DEAD_END, Estimator, Problem, canonical, hash_of};
use crate::runtime::{Context, for_each, lock};
use crate::types::Error;

/// The branches that a parallel iteration is cut into, whatever the number of threads.
const BRANCHES: usize = 1024;
/// A puzzle that has not branched enough by this depth is shared out as it is.
const DEEPEST_SPLIT: usize = 32;
/// The path's hash set has at least this many buckets for each state, so that most are empty.
const BUCKETS_PER_STATE: usize = 16;
/// A branch looks at the limits, at the other branches and at its repeats after this many expansions.
const CHECK_EVERY: u64 = 256;

pub(crate) struct Iteration {
    /// No state whose cost plus estimate is above this is entered.
    pub(crate) bound: u64,
    /// A branch that expands its states more often than this, on average, ends the iteration.
    pub(crate) most_repeats: u64,
    pub(crate) in_parallel: bool,
}

/// What ends an iteration early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EarlyEnd {
    Goal,
    TooManyRepeats,
}

/// What an iteration did, and what lay just beyond its bound.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub(crate) early_end: Option<EarlyEnd>,
    pub(crate) next_bound: Option<u64>,
    pub(crate) overflowed: bool,
    pub(crate) expanded: u64,
    pub(crate) distinct: Sketch,
    /// Whether `may_follow` ever said no.
    pub(crate) has_pruned: bool,
}

impl Tally {
    fn merge(&mut self, other: &Self) {
        self.next_bound = self.next_bound.into_iter().chain(other.next_bound).min();
        self.overflowed |= other.overflowed;
        self.expanded += other.expanded;
        self.distinct.merge(&other.distinct);
        self.has_pruned |= other.has_pruned;
    }
}

/// Estimates how many distinct hashes it is shown, to about a tenth: HyperLogLog (Flajolet and others,
/// 2007). Each register holds the most leading zeroes, plus one, among the hashes that fall to it.
#[derive(Clone)]
pub(crate) struct Sketch([u8; Self::REGISTERS]);

impl Default for Sketch {
    fn default() -> Self {
        Self([0; Self::REGISTERS])
    }
}

impl Sketch {
    const REGISTERS: usize = 128;

    #[inline]
    fn add(&mut self, hash: u64) {
        let register = &mut self.0[hash as usize % Self::REGISTERS];
        *register = (*register).max((hash | 1 << 7).leading_zeros() as u8 + 1);
    }

    fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours = theirs.max(*ours));
    }

    /// It is never below about 90.
    pub(crate) fn count(&self) -> u64 {
        let sum: u128 = self.0.iter().map(|&register| 1 << (64 - register)).sum();
        let squared = (Self::REGISTERS * Self::REGISTERS) as u128;
        ((squared << 64) / sum * 715 / 1000) as u64
    }
}

impl Iteration {
    /// One depth-first pass within the bound. If it meets a goal, it leaves the way there in `path`.
    pub(crate) fn run<P: Puzzle>(
        &self,
        problem: &Problem<'_, P>,
        estimator: &dyn Estimator<P>,
        path: &mut Vec<P::State>,
    ) -> Result<Tally, Error> {
        let mut trunk = BoundedDfs::new(problem, estimator, self);
        let branches = trunk.split(if self.in_parallel { BRANCHES } else { 1 })?;
        problem.context.watch.add_visited(trunk.tally.expanded)?;

        // Each thread takes the next branch, until one has decided. Only a later branch is then cut short.
        let next = AtomicUsize::new(0);
        let decided = AtomicUsize::new(usize::MAX);
        let tally = Mutex::new(trunk.tally);
        let decision = Mutex::new((Ok(None), None));
        self.on_each_thread(problem.context, &|panicked| {
            let mut search = BoundedDfs::new(problem, estimator, self);
            let mut event = Ok(None);
            let mut index = 0;
            while matches!(event, Ok(None)) {
                index = next.fetch_add(1, Relaxed);
                let is_obsolete = || decided.load(Relaxed) < index || panicked.load(Relaxed);
                let Some(branch) = branches.get(index).filter(|_| !is_obsolete()) else { break };
                event = search.explore(branch, &is_obsolete);
            }
            lock(&tally).merge(&search.tally);
            let mut decision = lock(&decision);
            if !matches!(event, Ok(None)) && index < decided.fetch_min(index, Relaxed) {
                let path = (event == Ok(Some(EarlyEnd::Goal))).then(|| search.states());
                *decision = (event, path);
            }
        })?;
        let (early_end, found) = &mut *lock(&decision);
        if let Some(found) = found.take() {
            *path = found;
        }
        Ok(Tally { early_end: early_end.clone()?, ..lock(&tally).clone() })
    }

    /// rayon passes a panic on only when every worker has returned, so `work` is told of one.
    fn on_each_thread(
        &self,
        context: &Context<'_>,
        work: &(dyn Fn(&AtomicBool) + Sync),
    ) -> Result<(), Error> {
        let panicked = AtomicBool::new(false);
        let worker = |_| {
            catch_unwind(AssertUnwindSafe(|| work(&panicked))).map_err(|panic| {
                panicked.store(true, Relaxed);
                resume_unwind(panic)
            })
        };
        let threads = if self.in_parallel { context.threads() } else { 1 };
        context.on_threads(threads, || for_each(threads, &worker))
    }
}

/// A path from a start, whose last state is yet to be searched. It holds no move, since a move need
/// not be able to pass between threads.
struct Branch<S> {
    prefix: Vec<S>,
    tip: S,
    /// The place of the move to the tip among its parent's.
    place: Option<u32>,
    cost: u64,
}

struct Frame<S> {
    state: S,
    /// Where this state's children begin on the stack.
    base: usize,
    hash: usize,
    /// The frame before this one in the same bucket, counted from 1.
    earlier: u32,
}

/// One thread's search, without recursion.
struct BoundedDfs<'a, P: Puzzle> {
    problem: &'a Problem<'a, P>,
    estimator: &'a dyn Estimator<P>,
    iteration: &'a Iteration,
    path: Vec<Frame<P::State>>,
    /// The last frame in each bucket, counted from 1: the path as a hash set that pops in order.
    buckets: Vec<u32>,
    /// The children that wait, those of each state on the path in reverse order.
    stack: Vec<Child<P>>,
    children: Vec<Child<P>>,
    /// The states of the current branch.
    distinct: Sketch,
    tally: Tally,
}

impl<'a, P: Puzzle> BoundedDfs<'a, P> {
    fn new(
        problem: &'a Problem<'a, P>,
        estimator: &'a dyn Estimator<P>,
        iteration: &'a Iteration,
    ) -> Self {
        Self {
            problem,
            estimator,
            iteration,
            path: Vec::new(),
            buckets: Vec::new(),
            stack: Vec::new(),
            children: Vec::new(),
            distinct: Sketch::default(),
            tally: Tally::default(),
        }
    }

    /// Cuts the iteration into `wanted` branches or more, in depth-first order.
    fn split(&mut self, wanted: usize) -> Result<Vec<Branch<P::State>>, Error> {
        let starts = self.problem.starts.iter().cloned();
        self.children.extend(starts.map(|state| Child { state, step: None, cost: 0, estimate: 0 }));
        self.stack_children();
        let mut branches = Vec::new();
        self.drain_into(&mut branches);
        for _ in 0..DEEPEST_SPLIT {
            if branches.len() >= wanted {
                break;
            }
            for branch in std::mem::take(&mut branches) {
                if self.problem.puzzle.is_goal(&branch.tip) {
                    branches.push(branch);
                    continue;
                }
                let tip = self.resume(&branch);
                if self.enter(tip.state) {
                    self.expand(tip.cost, tip.step.map(|(step, _)| step))?;
                    self.tally.expanded += 1;
                    self.drain_into(&mut branches);
                }
            }
        }
        self.tally.distinct.merge(&self.distinct);
        Ok(branches)
    }

    /// Makes a branch of each child on the stack.
    fn drain_into(&mut self, branches: &mut Vec<Branch<P::State>>) {
        let prefix = self.states();
        for Child { state, step, cost, .. } in self.stack.drain(..).rev() {
            let place = step.map(|(_, place)| place);
            branches.push(Branch { prefix: prefix.clone(), tip: state, place, cost });
        }
    }

    /// Searches below one branch, until it meets an event or `is_obsolete` says that an earlier
    /// branch has decided. At a goal, the path stays as it is.
    fn explore(
        &mut self,
        branch: &Branch<P::State>,
        is_obsolete: &dyn Fn() -> bool,
    ) -> Result<Option<EarlyEnd>, Error> {
        let Problem { puzzle, context, .. } = *self.problem;
        let tip = self.resume(branch);
        self.stack.push(tip);
        let mut expanded = 0;
        let mut event = None;
        while let Some(Child { state, step, cost, .. }) = self.stack.pop() {
            // Backs up to this child's parent.
            while self.path.last().is_some_and(|frame| frame.base > self.stack.len()) {
                self.leave();
            }
            if !self.enter(state) {
                continue;
            }
            if self.path.last().is_some_and(|tip| puzzle.is_goal(&tip.state)) {
                event = Some(EarlyEnd::Goal);
                break;
            }
            self.expand(cost, step.map(|(step, _)| step))?;
            expanded += 1;
            if expanded % CHECK_EVERY == 0 {
                context.watch.add_visited(CHECK_EVERY)?;
                context.watch.check()?;
                if is_obsolete() {
                    break;
                } else if expanded / self.iteration.most_repeats > self.distinct.count() {
                    event = Some(EarlyEnd::TooManyRepeats);
                    break;
                }
            }
        }
        self.tally.expanded += expanded;
        self.tally.distinct.merge(&std::mem::take(&mut self.distinct));
        context.watch.add_visited(expanded % CHECK_EVERY)?;
        Ok(event)
    }

    fn states(&self) -> Vec<P::State> {
        self.path.iter().map(|frame| frame.state.clone()).collect()
    }

    /// Makes the branch's prefix the path, and gives its tip.
    fn resume(&mut self, branch: &Branch<P::State>) -> Child<P> {
        self.stack.clear();
        while !self.path.is_empty() {
            self.leave();
        }
        for state in &branch.prefix {
            self.enter(state.clone());
        }
        let step = branch.prefix.last().zip(branch.place).and_then(|(parent, place)| {
            Some((self.problem.moves(parent).into_iter().nth(place as usize)?.0, place))
        });
        Child { state: branch.tip.clone(), step, cost: branch.cost, estimate: 0 }
    }

    /// Extends the path, unless the state is on it already.
    #[inline]
    fn enter(&mut self, state: P::State) -> bool {
        if self.path.len() * BUCKETS_PER_STATE >= self.buckets.len() {
            self.widen();
        }
        let hash = hash_of(&*canonical(self.problem.puzzle, &state));
        self.distinct.add(hash);
        let hash = hash as usize;
        let bucket = hash & (self.buckets.len() - 1);
        let earlier = self.buckets[bucket];
        // The state can only be among the frames of its own bucket.
        let mut link = earlier;
        while let Some(frame) = self.path.get((link as usize).wrapping_sub(1)) {
            if frame.state == state {
                return false;
            }
            link = frame.earlier;
        }
        self.path.push(Frame { state, base: self.stack.len(), hash, earlier });
        self.buckets[bucket] = self.path.len() as u32;
        true
    }

    #[cold]
    fn widen(&mut self) {
        self.buckets = vec![0; (4 * self.buckets.len()).max(256)];
        for (number, frame) in (1..).zip(&mut self.path) {
            let bucket = frame.hash & (self.buckets.len() - 1);
            frame.earlier = std::mem::replace(&mut self.buckets[bucket], number);
        }
    }

    #[inline]
    fn leave(&mut self) {
        if let Some(frame) = self.path.pop() {
            let bucket = frame.hash & (self.buckets.len() - 1);
            debug_assert_eq!(self.buckets[bucket] as usize, self.path.len() + 1, "it came last");
            self.buckets[bucket] = frame.earlier;
        }
    }

    /// Stacks the children of the path's last state that lie within the bound. `last` is the move to it.
    #[inline]
    fn expand(&mut self, so_far: u64, last: Option<P::Move>) -> Result<(), Error> {
        let Problem { puzzle, costs, context, .. } = *self.problem;
        let (Frame { state: from, .. }, before) =
            self.path.split_last().expect("a state was entered");
        let parent = before.last().map(|frame| &frame.state);
        let mut is_priced = true;
        let mut count = 0;
        context.watch.poll()?;
        puzzle.moves(from, &mut |step, state| {
            count += 1;
            if last.as_ref().is_some_and(|last| !puzzle.may_follow(last, &step)) {
                self.tally.has_pruned = true;
            } else if Some(&state) != parent {
                let cost = costs.checked(puzzle.cost(from, &step));
                is_priced &= cost.is_some();
                let step = Some((step, count - 1));
                match so_far.checked_add(cost.unwrap_or(0)) {
                    Some(cost) => self.children.push(Child { state, step, cost, estimate: 0 }),
                    None => self.tally.overflowed = true,
                }
            }
        });
        self.stack_children();
        if is_priced { Ok(()) } else { Err(costs.fault()) }
    }

    #[inline]
    fn stack_children(&mut self) {
        let bound = self.iteration.bound;
        self.estimator.estimate_all(&mut self.children, bound);
        while let Some(child) = self.children.pop() {
            match child.cost.checked_add(child.estimate).filter(|_| child.estimate != DEAD_END) {
                Some(total) if total <= bound => self.stack.push(child),
                Some(total) => {
                    self.tally.next_bound = Some(self.tally.next_bound.unwrap_or(total).min(total))
                }
                None => self.tally.overflowed |= child.estimate != DEAD_END,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sketch_counts_distinct_hashes_within_a_third() {
        for count in [1_000_u64, 30_000, 400_000] {
            let mut sketch = Sketch::default();
            (0..2 * count).for_each(|number| sketch.add(hash_of(&(number % count))));
            assert!(sketch.count().abs_diff(count) < count / 3, "{} for {count}", sketch.count());
        }
    }
}
