//! A state space as the engines see it: stores of ids, and no states.

use std::ops::Range;

use super::batch::{Candidates, Parent};
use super::codes::CodeSet;
use super::interner::Meet;
use super::numbers::Numbers;
use crate::runtime::{Context, Watch};
use crate::types::Error;

/// Names one of the stores of a [`Space`]. Each search that is under way has its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct StoreId(pub(super) usize);

/// Where a store's states come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) roots: Roots,
    /// Whether a state's neighbours are its predecessors.
    pub(crate) is_backward: bool,
    /// The number of the abstraction that blurs its states.
    pub(crate) blur: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Roots {
    Starts,
    Goals,
    /// Those left in [`Stores::given`](super::registry::Stores::given), which are taken.
    Given,
}

impl Origin {
    pub(crate) const STARTS: Self = Self { roots: Roots::Starts, is_backward: false, blur: None };
    pub(crate) const GOALS: Self = Self { roots: Roots::Goals, is_backward: true, blur: None };
    pub(crate) const GIVEN: Self = Self { roots: Roots::Given, ..Self::STARTS };
    pub(crate) const GIVEN_GOALS: Self = Self { roots: Roots::Given, ..Self::GOALS };
}

/// The states to expand next. They are cut into tasks, and several tasks run in the current thread
/// pool. The ids given out do not depend on that cut, unless the source says so.
pub(crate) struct Round<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) per_task: usize,
}

pub(crate) enum Source<'a> {
    /// Consecutive ids, without costs. Only new successors are kept.
    Range(Range<usize>),
    /// As `Range`, but the new ids may be in any order, which spares a bitmap the ordered insert.
    Unordered(Range<usize>),
    /// As `Range`, but new successors are only counted, and not stored.
    Trial(Range<usize>),
    /// States with their costs. Each successor that passes the filter is reported with its edge, and
    /// others may be.
    List(&'a [Parent], Filter<'a>),
}

/// Which successors a search with costs wants to hear of.
#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    /// The least cost so far plus one, by id. Dearer successors are dropped.
    pub(crate) known: &'a Numbers,
    pub(crate) keep_ties: bool,
    /// Whether priorities include the heuristic, and dead ends are dropped.
    pub(crate) is_informed: bool,
    /// Successors whose priority is above this are dropped.
    pub(crate) ceiling: u64,
    /// Whether goals are reported in place of being expanded.
    pub(crate) stop_at_goals: bool,
}

impl Filter<'static> {
    /// Reports every successor, in the order of the moves. New states get the next ids in that order.
    pub(crate) const ALL: Self = {
        static UNKNOWN: Numbers = Numbers::Short(Vec::new());
        let known = &UNKNOWN;
        Self { known, keep_ties: true, is_informed: false, ceiling: u64::MAX, stop_at_goals: false }
    };
}

impl Round<'_> {
    #[inline]
    pub(super) fn parents(&self) -> Range<usize> {
        match &self.source {
            Source::Range(ids) | Source::Unordered(ids) | Source::Trial(ids) => ids.clone(),
            Source::List(parents, _) => 0..parents.len(),
        }
    }

    #[inline]
    pub(crate) fn tasks(&self) -> usize {
        let parents = self.parents().len();
        if parents <= self.per_task { 1 } else { parents.div_ceil(self.per_task) }
    }
}

pub(crate) trait Space<'a>: Send + Sync {
    /// The options, limits and threads that it is searched under.
    fn context(&self) -> &'a Context<'a>;

    fn watch(&self) -> &'a Watch<'a> {
        &self.context().watch
    }

    /// A new store that holds its roots.
    fn open(&mut self, origin: Origin) -> Result<StoreId, Error>;

    fn close(&mut self, store: StoreId);

    /// Every id of the store is below this.
    fn len(&self, store: StoreId) -> usize;

    /// Generates the round's successors and stores the new ones. Gives how many those are.
    fn expand(&mut self, store: StoreId, round: &Round<'_>) -> Result<usize, Error>;

    /// What one task of the store's last round found.
    fn found(&self, store: StoreId, task: usize) -> &Candidates;

    /// Those of these states that are goals, or blurred goals.
    fn goals(&self, store: StoreId, ids: Range<usize>) -> Result<Vec<usize>, Error>;

    /// The heuristic for one state.
    fn estimate(&self, store: StoreId, id: usize) -> Result<u64, Error>;

    /// The first of `parents` that leads to `child`.
    fn first_parent(
        &self,
        store: StoreId,
        parents: Range<usize>,
        child: usize,
    ) -> Result<Option<usize>, Error>;

    /// Shows each of these states that `other` holds too, by its ids in both, until `meet` breaks.
    fn shared(
        &self,
        store: StoreId,
        ids: &mut dyn Iterator<Item = usize>,
        other: StoreId,
        meet: Meet<'_>,
    );

    /// The store's codes, if it holds codes, so that an engine can choose their layout.
    fn codes(&mut self, store: StoreId) -> Option<&mut CodeSet>;

    /// Appends these states to [`Stores::path`](super::registry::Stores::path).
    fn extend_path(&mut self, store: StoreId, ids: &[usize]) -> Result<(), Error>;

    /// Shows, a few at a time, the hashes of the states that are exactly `plies` moves from these, by
    /// a depth-first search. It may show others that are nearer. Gives how many states it expanded.
    fn hash_around(
        &self,
        store: StoreId,
        ids: Range<usize>,
        plies: u64,
        show: &mut dyn FnMut(&[u64]),
    ) -> Result<u64, Error>;
}
