//! The builder that every question starts from.

mod builder;
mod exploring;
mod solving;

pub use builder::Search;
pub use solving::Solver;
