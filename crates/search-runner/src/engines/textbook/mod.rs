//! The textbook's strategies: one loop, with a frontier and a policy for each.
//!
//! It expands one node at a time on one thread, in exactly the textbook's order, so it is slower than
//! the other engines. Only `successors` depends on the puzzle's type.

pub(super) mod policy;
pub(super) mod successors;
pub(super) mod walk;
