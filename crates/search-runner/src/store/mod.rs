//! The state registry: it gives each distinct state an id, in order of discovery.
//!
//! A state is kept as a key, in one of three forms: whole, as packed bytes or as a code. A large
//! search spends its time on cache misses, so successors arrive in batches whose loads overlap.
//! Engines see only ids, through [`space::Space`], and are compiled once for all puzzles.

mod batch;
mod codes;
mod expansion;
mod form;
mod graph;
mod interner;
mod keys;
mod numbers;
mod portable;
pub(crate) mod registry;
mod serde;
mod space;
mod states;
mod table;

pub use serde::Serde;

pub(crate) use batch::{Candidates, Edge, Id, NONE, Parent};
pub(crate) use expansion::GROUP;
pub(crate) use form::{CODE_TOO_LARGE, forms, has_code, if_present};
pub(crate) use graph::{Blur, NO_WAY_BACK};
pub(crate) use numbers::Numbers;
pub(crate) use portable::{Adapter, KeyList, Portable, fingerprint, identity};
pub(crate) use registry::{Guidance, Registry, Stores};
pub(crate) use space::{Filter, Origin, Round, Source, Space, StoreId};
pub(crate) use states::{Access, State, Store};
#[cfg(feature = "cluster")]
pub(crate) use {
    batch::Batch,
    codes::CodeSet,
    interner::{Interner, KeySet},
    keys::{Arena, ByteArena, ByteStrings, Keys, NO_TWINS, TAG},
};
