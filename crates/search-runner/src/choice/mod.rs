//! Which engine runs, and every hand-over from one to another.
//!
//! How large a puzzle is cannot be known beforehand. So `auto` gives pathfinding a small budget, and a plain
//! loop a larger one if the puzzle states no fact. The engines that suit the puzzle go on from there, in turns.
//! No choice depends on the clock or on the number of threads, which keeps answers the same from run to run.

mod admission;
mod portfolio;
mod race;
mod workspace;

pub(crate) use admission::{
    PACKING_HELPS, admit_best_first, admit_engine, admit_solving, best_storage, for_census,
    refuse_max_cost, require_goal,
};
pub(crate) use portfolio::{Contender, Portfolio};
pub(crate) use workspace::{ForcedAStar, Workspace, small_budget};
