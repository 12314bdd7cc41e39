//! All the tables of one solver: when each is due, and the heuristic that they make together.
//!
//! Tables cost nothing until a search has proved hard. From then on they are allowed about as much work
//! as the search has done, each time that this has doubled. So neither can waste much more than the other.

use std::cell::RefCell;

use search_core::Puzzle;

use super::cache::Key;
use super::fill::{Fill, Method, Share};
use super::patterns::{Allowance, PatternSource, Patterns};
use crate::problem::{Child, Estimator, Problem, canonical, hash_of};
use crate::runtime::Context;
use crate::store::{Blur, Space, StoreId};
use crate::types::{Error, Limit};

/// For each expansion of the search, a dense table may have this many entries to be filled, and any
/// table this many bytes to be loaded.
const FILLED_PER_EXPANSION: u64 = 64;
const LOADED_PER_EXPANSION: u64 = 4096;
/// A dense table of this many entries is filled as soon as a search is hard.
const SMALL_PATTERN: u64 = 1 << 18;
/// Children whose lookups overlap.
const LOOKUPS: usize = 32;

const NEEDS_GOALS: Error = Error::BrokenLaw("it has `abstractions`, which need `goal_states`");

#[derive(Default)]
pub(crate) struct TableSet {
    patterns: RefCell<Patterns>,
    fills: Vec<Fill>,
    /// The work that they were last allowed.
    allowed: u64,
    /// The bytes that they and their searches may take, once that has been decided.
    memory: Option<u64>,
}

impl TableSet {
    /// A table for each abstraction. Those that this process has already are ready at once, and with
    /// `loads` so are the patterns' files.
    pub(crate) fn new<P: Puzzle>(
        problem: &Problem<'_, P>,
        blurs: &[Blur<'_, P>],
        loads: bool,
    ) -> Result<Self, Error> {
        let Problem { puzzle, costs, context, .. } = *problem;
        let mut set = Self::default();
        let goals = if blurs.is_empty() { Vec::new() } else { problem.goals() };
        for Blur { abstraction, .. } in blurs {
            if goals.is_empty() {
                return Err(NEEDS_GOALS);
            }
            let is_additive = abstraction.is_additive();
            let method = Method::of(puzzle.is_reversible(), is_additive || costs.are_given());
            // The goals' hashes also differ between platforms on which the table would.
            let key = abstraction.name().filter(|_| method != Method::Forward).and_then(|name| {
                let goals =
                    Vec::from_iter(goals.iter().map(|goal| hash_of(&abstraction.blur(goal))));
                let details = format!("{:x} {is_additive} {}", hash_of(&goals), costs.are_given());
                Key::new(name, puzzle.rules_version(), &details, context.options)
            });
            set.add(Some(set.fills.len()), is_additive, method, key);
        }
        let load = if loads { u64::MAX } else { 0 };
        set.request_patterns(problem, Allowance { load, fill: 0 })?;
        Ok(set)
    }

    #[inline(never)]
    fn add(&mut self, blur: Option<usize>, is_additive: bool, method: Method, key: Option<Key>) {
        self.fills.push(Fill::new(blur, is_additive, method, key));
    }

    /// Adds a table of the real states around the goal, for a puzzle that has a way back.
    pub(crate) fn add_goal_table(&mut self, has_costs: bool) {
        if self.fills.iter().all(|fill| fill.blur.is_some()) {
            self.add(None, false, Method::of(true, has_costs), None);
            self.allowed = 0;
        }
    }

    /// Whether there is anything to look up.
    pub(crate) fn is_ready(&self) -> bool {
        self.patterns.borrow().is_ready || self.fills.iter().any(|fill| fill.table.is_some())
    }

    /// Whether more work could make them stronger.
    pub(crate) fn is_pending(&self) -> bool {
        self.patterns.borrow().is_pending || self.fills.iter().any(|fill| !fill.is_done)
    }

    /// The work that they may now have, if they are due more, by what the search has done and foresees.
    ///
    /// What it foresees is granted in steps. The first step that makes them stronger spares the search
    /// most of that work, and the next would cost more than it saves.
    pub(crate) fn due(&self, done: u64, foreseen: u64, context: &Context<'_>) -> Option<u64> {
        let least =
            context.options.thresholds.hard_search.max(self.allowed.saturating_mul(2)).max(1);
        let work = done.max(done.saturating_add(foreseen).min(least.saturating_mul(2)));
        (work >= least && self.is_pending()).then_some(work)
    }

    /// Whether any may come from another search, so that they differ from one run to the next.
    pub(crate) fn are_shared(&self) -> bool {
        self.patterns.borrow().are_shared || self.fills.iter().any(|fill| fill.key.is_some())
    }

    /// Whether any is right only for the starts that it was filled for.
    pub(crate) fn are_tied_to_starts(&self) -> bool {
        self.fills.iter().any(|fill| fill.method == Method::Forward)
    }

    /// It grows whenever they get stronger.
    pub(crate) fn strength(&self) -> u128 {
        let horizons = self.fills.iter().map(|fill| u128::from(fill.horizon()));
        horizons.sum::<u128>() + u128::from(self.patterns.borrow().is_ready)
    }

    pub(crate) fn stores(&self) -> Vec<StoreId> {
        self.fills.iter().filter_map(Fill::store).collect()
    }

    /// Forgets the searches that fill them, whose stores the caller closes.
    pub(crate) fn abandon_searches(&mut self) {
        self.fills.iter_mut().for_each(Fill::abandon_search);
    }

    /// Loads or fills the dense tables that a search of this much work is worth.
    pub(crate) fn deepen_patterns<P: Puzzle>(
        &mut self,
        problem: &Problem<'_, P>,
        work: u64,
    ) -> Result<(), Error> {
        self.allowed = work;
        if !self.patterns.get_mut().is_pending {
            return Ok(());
        }
        let fill = work.saturating_mul(FILLED_PER_EXPANSION).saturating_add(SMALL_PATTERN);
        let load = work.saturating_mul(LOADED_PER_EXPANSION);
        self.request_patterns(problem, Allowance { load, fill })
    }

    /// A table that does not fit in memory is done without, unless all were asked for.
    fn request_patterns<P: Puzzle>(
        &mut self,
        problem: &Problem<'_, P>,
        allowance: Allowance,
    ) -> Result<(), Error> {
        self.patterns.get_mut().is_pending = false;
        let source =
            PatternSource { patterns: &self.patterns, allowance, context: problem.context };
        let is_ready = problem.puzzle.table_heuristic(&source).is_some();
        let patterns = self.patterns.get_mut();
        patterns.is_ready = is_ready;
        patterns.is_pending &= patterns.failure.is_none();
        match patterns.failure.take() {
            Some(Error::GaveUp(stop))
                if stop.limit == Limit::Memory && allowance.fill < u64::MAX =>
            {
                Ok(())
            }
            failure => failure.map_or(Ok(()), Err),
        }
    }

    pub(crate) fn has_hashed_work(&self) -> bool {
        self.fills.iter().any(|fill| !fill.is_done)
    }

    /// Shares this much work, and the memory, among the hashed tables. A store takes `state_bytes` for a
    /// state.
    pub(crate) fn deepen_hashed(
        &mut self,
        space: &mut dyn Space,
        work: u64,
        state_bytes: usize,
    ) -> Result<(), Error> {
        let context = space.context();
        // Rounded, so that a machine gives the same tables on most runs.
        let spare = || (context.watch.room() / 2 + 1).next_power_of_two();
        let memory =
            *self.memory.get_or_insert_with(|| context.options.limits.memory.unwrap_or_else(spare));
        let memory = usize::try_from(memory).unwrap_or(usize::MAX) / self.fills.len();
        let share = Share {
            work: work / self.fills.iter().filter(|fill| !fill.is_done).count().max(1) as u64,
            stored_states: memory / 4 / state_bytes,
            table_bytes: memory / 8 * 5,
            file_bytes: work.saturating_mul(LOADED_PER_EXPANSION),
        };
        context.watch.start_engine(None, "filling a table of distances", None);
        let mut pending = self.fills.iter_mut().filter(|fill| !fill.is_done);
        pending.try_for_each(|fill| fill.deepen(space, share))
    }

    /// Runs `job` with the largest of: the puzzle's own heuristic, that of its patterns, each plain
    /// table, and the sum of the additive ones.
    #[inline]
    pub(crate) fn with_estimator<P: Puzzle, T>(
        &self,
        problem: &Problem<'_, P>,
        blurs: &[Blur<'_, P>],
        job: impl FnOnce(&dyn Estimator<P>) -> T,
    ) -> T {
        let Problem { puzzle, context, .. } = *problem;
        let allowance = Allowance::default();
        let source = PatternSource { patterns: &self.patterns, allowance, context };
        let is_ready = self.patterns.borrow().is_ready;
        let by_patterns = if is_ready { puzzle.table_heuristic(&source) } else { None };
        let fills =
            if self.fills.iter().any(|fill| fill.table.is_some()) { &self.fills[..] } else { &[] };
        job(&Combined { puzzle, by_patterns, blurs, fills })
    }
}

struct Combined<'a, P: Puzzle, H> {
    puzzle: &'a P,
    by_patterns: Option<H>,
    blurs: &'a [Blur<'a, P>],
    fills: &'a [Fill],
}

impl<P: Puzzle, H> Combined<'_, P, H> {
    #[inline]
    fn hash(&self, fill: &Fill, state: &P::State) -> u64 {
        match fill.blur {
            Some(number) => hash_of(&self.blurs[number].abstraction.blur(state)),
            None => hash_of(&*canonical(self.puzzle, state)),
        }
    }

    /// Raises the estimates of a few children by the hashed tables.
    #[inline(never)]
    fn look_up(&self, children: &mut [Child<P>], bound: u64) {
        let mut sums = [0_u64; LOOKUPS];
        let mut wanted = [(0, 0); LOOKUPS];
        for fill in self.fills {
            let Some(table) = &fill.table else { continue };
            let mut count = 0;
            for (index, child) in children.iter().enumerate() {
                // A part of a sum would make the next bound too low.
                if fill.is_additive || child.cost.saturating_add(child.estimate) <= bound {
                    wanted[count] = (index, self.hash(fill, &child.state));
                    table.prefetch(wanted[count].1);
                    count += 1;
                }
            }
            for &(index, hash) in &wanted[..count] {
                let estimate = add(&mut sums[index], fill, table.get(hash));
                children[index].estimate = children[index].estimate.max(estimate);
            }
        }
    }
}

/// What a table's distance is worth: the sum so far, if the table is additive.
#[inline]
fn add(sum: &mut u64, fill: &Fill, distance: u64) -> u64 {
    if !fill.is_additive {
        return distance;
    }
    *sum = sum.saturating_add(distance);
    *sum
}

impl<P: Puzzle, H: Fn(&P::State) -> u64 + Sync> Estimator<P> for Combined<'_, P, H> {
    fn estimate(&self, state: &P::State) -> u64 {
        let by_patterns = self.by_patterns.as_ref().map(|heuristic| heuristic(state));
        let mut estimate = self.puzzle.heuristic(state).max(by_patterns).unwrap_or(0);
        let mut sum = 0;
        for fill in self.fills {
            let distance = fill.table.as_ref().map_or(0, |table| table.get(self.hash(fill, state)));
            estimate = estimate.max(add(&mut sum, fill, distance));
        }
        estimate
    }

    /// Here patterns take the place of the puzzle's own heuristic, which they are made to outdo.
    fn estimate_all(&self, children: &mut [Child<P>], bound: u64) {
        for child in children.iter_mut() {
            child.estimate = match &self.by_patterns {
                Some(heuristic) => heuristic(&child.state),
                None => self.puzzle.heuristic(&child.state).unwrap_or(0),
            };
        }
        if !self.fills.is_empty() {
            children.chunks_mut(LOOKUPS).for_each(|children| self.look_up(children, bound));
        }
    }
}
