//! Puzzles as people write them: plain structs, vectors and sets, and no thought for speed.

mod amphipods;
mod capabilities;
mod crucible;
pub(crate) mod cube;
pub(crate) mod pancakes;
mod sokoban;
mod workloads;

pub(crate) use workloads::all;
