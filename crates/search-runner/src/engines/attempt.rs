//! What an engine answers when it is given a budget.

use crate::store::{Space, StoreId};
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
    fn resume(&mut self, space: &mut dyn Space, until: u64) -> Result<Attempt, Error>;

    /// The states that its two sides have expanded.
    fn expanded(&self) -> u64;

    fn near_store(&self) -> StoreId;

    fn far_store(&self) -> Option<StoreId>;

    /// Begins again from other starts, and keeps the far side.
    fn restart(&mut self, space: &mut dyn Space) -> Result<(), Error>;

    /// Lets the far side grow ahead of the near one, by about this many expansions.
    fn favour_far_side(&mut self, head_start: u64);

    fn close(&self, space: &mut dyn Space) {
        space.close(self.near_store());
        self.far_store().into_iter().for_each(|store| space.close(store));
    }
}
