//! Breadth-first search with its levels on disk, by delayed duplicate detection (Korf 2004).
//!
//! States are divided among buckets, and kept sorted within each. The successors of a level are
//! written as sorted runs. Then each bucket's runs are merged, less the earlier levels, into the next
//! level. A merge streams, so a bucket need not fit in memory, however unevenly the states fall.
//!
//! It sees a puzzle only as keys, so it is compiled once.
//!
//! Every name in the folder begins with `puzzle-search.`; [`manifest::Name`] lists them. A file of states
//! is a series of [blocks](run). The last is the index, which lists the stretches of the file that belong
//! to each [bucket](plan::Buckets). A bucket's [keys] are in rising order.

mod data_file;
mod folder;
mod keys;
mod levels;
mod manifest;
mod plan;
pub(crate) mod questions;
mod run;
mod step;

pub use folder::discard_answer;

#[cfg(feature = "cluster")]
pub(crate) use {keys::read_number, keys::write_number};
