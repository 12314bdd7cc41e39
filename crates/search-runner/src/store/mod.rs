//! The state registry: it gives each distinct state an id, in order of discovery.
//!
//! A state is kept as a key, in one of three forms: whole, as packed bytes or as a code. A large
//! search spends its time on cache misses, so successors arrive in batches whose loads overlap.
//! Engines see only ids, through [`space::Space`], and are compiled once for all puzzles.

pub(crate) mod batch;
mod bitmap;
pub(crate) mod codes;
pub(crate) mod expansion;
pub(crate) mod form;
pub(crate) mod graph;
pub(crate) mod interner;
pub(crate) mod keys;
pub(crate) mod numbers;
pub(crate) mod portable;
pub(crate) mod registry;
pub(crate) mod serde;
pub(crate) mod space;
pub(crate) mod states;
mod table;
