//! IDA\* on all cores. pathfinding's has one thread, and allocates and sorts at every state.
//!
//! The answer is the first optimal path in the order that moves are emitted. So it depends neither
//! on the threads nor on the heuristic, and pattern tables can take over between two iterations.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use search_core::Puzzle;

use super::depth_first::{Branch, Descent, Event, Fringe};
use super::{Attempt, best_first};
use crate::search::Run;
use crate::tables::{Fill, Library};
use crate::{Error, Limit};

/// Past this many states, a search is hard enough to wait for pattern tables.
const HARD: u64 = 1 << 20;
/// An iteration is shared out once the one before it has expanded this many states.
const WORTH_SHARING: u64 = 1 << 12;
/// The branches that a shared iteration is cut into, whatever the number of threads.
const BRANCHES: usize = 1024;
/// On trial, A\* gets one state for this many of IDA\*'s, to settle a puzzle that is finite.
const SHARE_OF_A_STAR: u64 = 64;
/// A\* first gets its turn after this many states or an explosion, and none after the second figure.
const TURNS: (u64, u64) = (1 << 24, 1 << 30);
/// An iteration this many times the one before it suggests many paths to one state.
const EXPLOSION: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Forced,
    /// Chosen by `auto`: it gives way when its iterations stall or explode, as they do where
    /// many paths lead to one state.
    OnTrial,
}

/// What ended an iteration early, if anything did, and what lay beyond its bound.
type Iteration<S> = (Option<Event<S>>, Fringe);

struct Deepening<'a, P: Puzzle> {
    run: &'a Run<'a, P>,
    role: Role,
    bound: u64,
    last: u64,
    total: u64,
    next_turn: u64,
}

pub(crate) fn solve<P: Puzzle>(run: &Run<'_, P>, role: Role) -> Result<Attempt<P>, Error> {
    let puzzle = run.puzzle;
    let plain = |state: &P::State| puzzle.heuristic(state).unwrap_or(0);
    let mut search = Deepening { run, role, bound: 0, last: 0, total: 0, next_turn: TURNS.0 };
    for (fill, until) in [(Fill::Never, HARD), (Fill::IfMissing, u64::MAX)] {
        let library = Library::new(run, fill);
        let strong = puzzle.table_heuristic(&library);
        library.outcome()?;
        let attempt = match strong {
            Some(strong) => search.deepen(&strong, u64::MAX)?,
            None => search.deepen(&plain, until)?,
        };
        if let Some(attempt) = attempt {
            return Ok(attempt);
        }
    }
    Ok(Attempt::Outgrown { tree_like: true })
}

impl<P: Puzzle> Deepening<'_, P> {
    /// Raises the bound until the puzzle is settled, or `None` after `until` states.
    fn deepen(
        &mut self,
        estimate: &(impl Fn(&P::State) -> u64 + Sync),
        until: u64,
    ) -> Result<Option<Attempt<P>>, Error> {
        let (puzzle, watch) = (self.run.puzzle, &self.run.watch);
        let give_way = Ok(Some(Attempt::Outgrown { tree_like: false }));
        let mut spent = 0;
        while self.total < until {
            watch.prove(self.bound);
            if self.bound > watch.max_depth() {
                return Err(watch.give_up(Limit::Depth));
            }
            let (event, fringe) = self.iterate(estimate)?;
            match (event, fringe.next_bound) {
                (Some(Event::Goal(path)), _) => return Ok(Some(Attempt::Settled(Some(path)))),
                (Some(Event::Overrun), _) => return give_way,
                (None, Some(bound)) => self.bound = bound,
                // No solution fits in a `u64`. A* adds wider numbers, and can tell whether there is
                // any. Without costs, only an estimate that marks a dead end can be so great.
                (None, None) if fringe.overflowed && self.run.has_costs() => {
                    return best_first::solve(self.run, Some(estimate), u64::MAX).map(Some);
                }
                (None, None) => return Ok(Some(Attempt::Settled(None))),
            }
            let exploded = fringe.expanded > self.last.saturating_mul(EXPLOSION).max(WORTH_SHARING);
            self.last = fringe.expanded;
            self.total += self.last;
            spent += self.last;
            if self.role == Role::Forced {
                continue;
            }
            if spent > 8 * self.last + WORTH_SHARING {
                return give_way;
            }
            if (exploded || self.total >= self.next_turn) && self.next_turn <= TURNS.1 {
                self.next_turn = self.next_turn.max(self.total * 4);
                let plain = |state: &P::State| puzzle.heuristic(state).unwrap_or(0);
                let budget = self.total.min(TURNS.1) / SHARE_OF_A_STAR;
                match best_first::solve(self.run, Some(&plain), budget) {
                    Ok(Attempt::Settled(None)) => return Ok(Some(Attempt::Settled(None))),
                    Ok(Attempt::Settled(Some(_))) => return give_way,
                    Ok(Attempt::Outgrown { .. }) => {}
                    Err(Error::GaveUp(stop)) if stop.limit == Limit::Memory => {
                        self.next_turn = u64::MAX;
                    }
                    Err(error) => return Err(error),
                }
                watch.set_visited(self.total)?;
            }
        }
        Ok(None)
    }

    /// One depth-first pass within the bound. Of its branches, the first with an event decides.
    fn iterate(
        &self,
        estimate: &(impl Fn(&P::State) -> u64 + Sync),
    ) -> Result<Iteration<P::State>, Error> {
        let run = self.run;
        let budget = match self.role {
            Role::Forced => u64::MAX,
            Role::OnTrial => self.last.saturating_mul(EXPLOSION).max(1 << 20),
        };
        let descent = || Descent::new(run, estimate, self.bound, budget);
        let mut trunk = descent();
        let shared = self.last >= WORTH_SHARING;
        let branches: Vec<Branch<P::State>> = trunk.split(if shared { BRANCHES } else { 1 })?;

        let (next, decided) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let panicked = AtomicBool::new(false);
        let work = || {
            let mut descent = descent();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let moot = || decided.load(Relaxed) < index || panicked.load(Relaxed);
                let Some(branch) = branches.get(index).filter(|_| !moot()) else {
                    return (None, descent.fringe);
                };
                if let Some(event) = descent.explore(branch, &moot).transpose() {
                    decided.fetch_min(index, Relaxed);
                    return (Some((index, event)), descent.fringe);
                }
            }
        };
        // rayon passes a panic on only when every worker has returned.
        let worker = |_| {
            catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
                panicked.store(true, Relaxed);
                resume_unwind(panic)
            })
        };
        let results = match if shared { run.crew.size() } else { 1 } {
            1 => vec![work()],
            size => run.crew.run(|| Ok((0..size).into_par_iter().map(worker).collect()))?,
        };
        let fringe = results.iter().fold(trunk.fringe, |all, (_, part)| all.merge(*part));
        let first = results.into_iter().filter_map(|(event, _)| event).min_by_key(|event| event.0);
        Ok((first.map(|(_, event)| event).transpose()?, fringe))
    }
}
