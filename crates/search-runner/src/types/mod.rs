//! Plain data: what a search is asked and what it answers.

pub(crate) mod census;
pub(crate) mod cost;
pub(crate) mod engine;
pub(crate) mod error;
pub(crate) mod outcome;
pub(crate) mod strategy;
pub(crate) mod violation;
