//! A table of distances by a state's hash, with no keys.
//!
//! A state has two entries in one cache line. Each entry holds the least distance of the states that
//! share it, and a lookup takes the greater of its two. So a collision can only lower an estimate, and
//! does so only if both entries collide. A state that is not in the table lies at its horizon or beyond.
//!
//! An entry is 255 less the distance in units of `scale`, so that a new table is all zeroes.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::cache::Bytes;
use crate::runtime::{Watch, as_atomic_bytes, prefetch, shard_of, zeroed};
use crate::types::Error;

const LINE: usize = 64;
/// The entries follow the header. A large allocation begins 16 bytes into a page, so that aligns them.
const HEADER_BYTES: usize = LINE - 16;

/// What is known of a table besides its entries.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// The least distance of a state that is not in the table. It is `DEAD_END` if all are.
    pub(super) horizon: u64,
    /// The expansions that went into it.
    pub(super) work: u64,
    scale: u64,
}

impl Header {
    /// For distances up to `greatest`.
    pub(super) fn new(horizon: u64, greatest: u64, work: u64) -> Self {
        Self { horizon, work, scale: greatest.div_ceil(254).max(1) }
    }
}

/// Where a hash's two entries are, in a table of this many bytes.
#[inline]
fn places(hash: u64, len: usize) -> [usize; 2] {
    let line = HEADER_BYTES + shard_of(hash, (len - HEADER_BYTES) / LINE) * LINE;
    [line + hash as usize % LINE, line + hash as usize / LINE % LINE]
}

pub(super) struct HashedTable {
    pub(super) header: Header,
    bytes: Bytes,
}

impl HashedTable {
    /// From the bytes of [`Draft::finish`].
    pub(super) fn new(bytes: Bytes) -> Self {
        let words = bytes.as_chunks().0;
        let [horizon, work, scale] = [0, 1, 2].map(|index| u64::from_le_bytes(words[index]));
        Self { header: Header { horizon, work, scale }, bytes }
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.bytes, places(hash, self.bytes.len())[0]);
    }

    /// A lower bound on the distance of the state with this hash.
    #[inline]
    pub(super) fn get(&self, hash: u64) -> u64 {
        let [first, second] = places(hash, self.bytes.len()).map(|place| self.bytes[place]);
        match first.min(second) {
            0 => self.header.horizon,
            entry => u64::from(u8::MAX - entry) * self.header.scale,
        }
    }
}

/// A table that is being filled.
pub(super) struct Draft {
    pub(super) header: Header,
    bytes: Vec<u8>,
}

impl Draft {
    /// An empty table of about `len` bytes.
    pub(super) fn new(header: Header, len: usize, watch: &Watch) -> Result<Self, Error> {
        Ok(Self { header, bytes: zeroed(HEADER_BYTES + (len / LINE).max(1) * LINE, watch)? })
    }

    pub(super) fn writer(&mut self) -> SharedEntries<'_> {
        SharedEntries { entries: as_atomic_bytes(&mut self.bytes), scale: self.header.scale }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        let Header { horizon, work, scale } = self.header;
        self.bytes[..24]
            .copy_from_slice([horizon, work, scale].map(u64::to_le_bytes).as_flattened());
        self.bytes
    }
}

pub(super) struct SharedEntries<'a> {
    entries: &'a [AtomicU8],
    scale: u64,
}

impl SharedEntries<'_> {
    /// Enters states at one distance. Threads that write at the same time must all write the same one.
    #[inline]
    pub(super) fn enter(&self, hashes: &[u64], distance: u64) {
        let entry =
            u8::MAX - u8::try_from(distance / self.scale).expect("the scale fits every distance");
        debug_assert!(entry > 0, "0 is for an empty entry");
        hashes.iter().for_each(|&hash| prefetch(self.entries, places(hash, self.entries.len())[0]));
        for place in hashes.iter().flat_map(|&hash| places(hash, self.entries.len())) {
            self.entries[place].store(self.entries[place].load(Relaxed).max(entry), Relaxed);
        }
    }
}
