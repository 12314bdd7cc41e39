//! Which engine runs, and every hand-over from one to another.
//!
//! How large a puzzle is cannot be known beforehand. So `auto` gives pathfinding a small budget, and the
//! engines that suit the puzzle's facts go on from there, in turns. No choice depends on the clock or on
//! the number of threads, which keeps answers the same from run to run.

pub(crate) mod admission;
pub(crate) mod portfolio;
mod race;
pub(crate) mod workspace;
