//! Pattern tables. A plugin describes an abstract puzzle; searching and caching are the runner's.

use std::sync::Arc;

use crate::puzzle::Puzzle;

/// An abstract puzzle whose depths fill a table. Its starts stand for the real puzzle's goals, its
/// moves for real moves played backwards, and its own goal is ignored. If its moves have costs, a
/// state's depth is its least cost.
pub trait Pattern: Puzzle {
    /// Tells this table from the puzzle's others. If the pattern has a
    /// [`rules_version`](Puzzle::rules_version), the two together identify the table for every
    /// instance and program. Otherwise it is reused only by the same executable, for an instance
    /// with the same description.
    fn name(&self) -> String;

    /// How many entries the table has.
    fn entries(&self) -> usize;

    /// The entry that holds this state's depth. Of the states that share one, the least counts.
    fn entry(&self, state: &Self::State) -> usize;
}

/// Where [`Puzzle::table_heuristic`] gets its tables. The runner implements this.
pub trait Tables {
    /// The pattern's depths by entry, or `None` if the table is not available yet. Depths are
    /// capped at 254, and an entry that no state reaches holds 255.
    fn get(&self, pattern: &impl Pattern) -> Option<Arc<Vec<u8>>>;
}
