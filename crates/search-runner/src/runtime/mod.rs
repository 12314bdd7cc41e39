//! What every engine runs under: options, limits, threads and hints to the hardware.

pub(crate) mod allocation;
mod clock;
pub(crate) mod context;
pub(crate) mod hardware;
pub(crate) mod identity;
mod memory;
pub(crate) mod options;
pub(crate) mod watch;
