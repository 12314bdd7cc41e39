//! The conformance check. The engines rely on these laws, so it uses none of them on the puzzle, except to
//! fill tables and to find some solution of a space too large for its sample.

mod heuristic;
mod laws;
mod sample;

pub use heuristic::HeuristicReport;
pub use laws::conform;

pub(crate) use heuristic::check_heuristic;
