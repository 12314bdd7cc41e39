//! The best-first engine: Dijkstra from one end or from both, or A\*, on all cores.
//!
//! It expands a round of open states at once, so that their lookups overlap and threads can share
//! them. A state that is later reached more cheaply is opened again, so a heuristic need not be
//! consistent. A round's size depends on counts alone, so no answer depends on the threads.

pub(crate) mod labels;
pub(super) mod open_list;
pub(crate) mod search;
