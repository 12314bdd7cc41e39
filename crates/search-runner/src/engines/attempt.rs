//! What an engine answers when it is given a budget, and what it hands to the next one.

use crate::store::batch::Id;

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

/// What the small search knows of its states, which it leaves as the given roots of the next store.
/// Each is named by its position among them, and none that was expanded is a goal.
pub(crate) enum Seed {
    /// The states are in breadth-first order, and none is a goal. The first number is how many are
    /// starts, and each further one is how many there were once the next state had been expanded.
    Queue(Vec<usize>),
    /// The states are in order of cost.
    Tree(Vec<SeedNode>),
}

#[derive(Clone, Copy)]
pub(crate) struct SeedNode {
    /// [`NONE`](crate::store::batch::NONE) for a start.
    pub(crate) parent: Id,
    pub(crate) cost: u64,
    pub(crate) is_expanded: bool,
}
