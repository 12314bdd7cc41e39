//! Tables of distances that serve as a heuristic: dense ones for patterns, and hashed ones for
//! abstractions and for the states around the goal.

mod cache;
pub(crate) mod fill;
mod hashed;
pub(crate) mod patterns;
pub(crate) mod set;
