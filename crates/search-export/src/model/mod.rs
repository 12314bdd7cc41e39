//! The graph as data. Only `states` depends on the puzzle's types.

pub(crate) mod graph;
pub(crate) mod states;
