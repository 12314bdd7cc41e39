//! What every engine runs under: options, limits, threads and hints to the hardware.

mod allocation;
mod clock;
mod context;
mod hardware;
pub(crate) mod identity;
mod memory;
mod options;
mod parallel;
mod watch;

pub use context::MAX_THREADS;
pub use options::{Cancel, Observer, Progress, Thresholds};
pub use watch::Watch;

pub(crate) use allocation::{extend_to, make_room, zeroed};
pub(crate) use context::Context;
pub(crate) use hardware::{
    AHEAD, as_atomic, as_atomic_bytes, prefetch, prefetch_last_byte, release_freed_memory,
};
pub(crate) use identity::{hash_bytes, hash_code, shard_of};
pub(crate) use options::{Limits, Options};
pub(crate) use parallel::{for_each, for_each_mut, lock, map_pieces};
pub(crate) use watch::{Ceiling, Pacer};
