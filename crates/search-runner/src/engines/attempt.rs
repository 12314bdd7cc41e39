//! What an engine answers when it is given a budget, and what it hands to the next one.

use crate::runtime::{Context, Watch};
use crate::store::{Id, Space, StoreId};
use crate::types::Error;

/// An engine leaves the path itself in [`Stores::path`](crate::store::registry::Stores::path), or in
/// a vector that it is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attempt {
    Found,
    /// It is proved that there is no path.
    Exhausted,
    /// The budget ran out.
    Unfinished {
        /// No solution costs less.
        bound: u64,
    },
    /// No solution's cost fits in a `u64`. There may or may not be a dearer one.
    Overflowed,
}

/// A search for one best path, which can pause. It runs from the starts, the *near* side, and perhaps
/// also from the goals, the *far* side.
pub(crate) trait PathSearch: Send + Sync {
    /// Goes on until it has expanded `until` states in all.
    fn resume(
        &mut self,
        space: &mut dyn Space,
        until: u64,
        context: &Context<'_>,
    ) -> Result<Attempt, Error>;

    /// The states expanded since it last began.
    fn expanded(&self) -> u64;

    fn near_store(&self) -> StoreId;

    fn far_store(&self) -> Option<StoreId>;

    /// Begins again from other starts, and keeps the far side. Earlier searches have expanded
    /// `earlier_work` states, much of which a larger far side would have spared, so that side now grows first.
    fn restart(
        &mut self,
        space: &mut dyn Space,
        earlier_work: u64,
        watch: &Watch,
    ) -> Result<(), Error>;

    fn close(&self, space: &mut dyn Space) {
        space.close(self.near_store());
        self.far_store().into_iter().for_each(|store| space.close(store));
    }
}

/// How a search on whole states ended.
pub(crate) enum Ending<S> {
    /// With the path if it was found, and otherwise with the states that were expanded.
    Settled(Attempt, Vec<S>),
    /// With the states that the seed speaks of.
    HandedOver(Seed, Vec<S>),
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
    pub(super) level: std::ops::Range<usize>,
    pub(super) depth: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct SeedNode<C = u64> {
    /// [`NONE`](crate::store::batch::NONE) for a start.
    pub(crate) parent: Id,
    pub(crate) cost: C,
    pub(crate) is_expanded: bool,
}
