//! A position for each state. Every layout is deterministic, and takes time and memory close to
//! linear in the size of the graph.

pub(crate) mod levels;
mod pivots;
pub(crate) mod puzzle;
pub(crate) mod stress;
pub(crate) mod vector;
