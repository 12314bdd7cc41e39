//! What can be computed from the graph alone, with petgraph's algorithms.

pub(crate) mod distances;
pub(crate) mod solution;
pub(crate) mod summary;
