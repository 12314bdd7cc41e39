//! The conformance check. The engines rely on these laws, so it uses none of them on the puzzle, except to
//! fill tables and to find some solution of a space too large for its sample.

mod closed_form;
pub(crate) mod heuristic;
pub(crate) mod laws;
mod sample;
