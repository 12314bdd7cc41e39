//! Tables of distances that serve as a heuristic: dense ones for patterns, and hashed ones for
//! abstractions and for the states around the goal.

mod cache;
mod fill;
mod hashed;
mod patterns;
mod set;

pub(crate) use set::TableSet;
