//! `--batch`: many instances from one input.

mod listed;
mod margins;
mod reader;
mod spanning;
mod workers;

pub use listed::Batch;
pub(crate) use workers::{run, run_listed};
