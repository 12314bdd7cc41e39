//! One worker's share of a census on several machines: the states that it owns.
//!
//! Successors are written to a parcel for each owner, this worker among them, and are stored only
//! when a parcel is received. In a parcel, a local code takes as few little-endian bytes as the
//! greatest one needs, and packed bytes follow their length in LEB128.

use std::ops::Range;

use crate::disk::{read_number, write_number};
use crate::runtime::{Watch, hash_bytes, hash_code, shard_of};
use crate::store::{
    Arena, Batch, ByteArena, ByteStrings, CODE_TOO_LARGE, CodeSet, GROUP, Interner, KeyList,
    KeySet, Keys, NO_TWINS, Portable, TAG,
};
use crate::types::Error;

/// Received keys that are looked up together.
const LOOKUP: usize = 256;
const BAD_PARCEL: Error = Error::BrokenLaw("the processes pack their states differently");

/// The states on their way to each worker.
pub(crate) struct Parcels {
    by_owner: Vec<Vec<u8>>,
    partition: Partition,
    max_code: u64,
    /// The bytes of a local code.
    width: usize,
}

impl Parcels {
    /// Moves the keys to their owners' parcels.
    fn post(&mut self, keys: &mut KeyList) -> Result<(), Error> {
        for code in keys.codes.drain(..) {
            if code > self.max_code {
                return Err(CODE_TOO_LARGE);
            }
            let (owner, local) = self.partition.split(code);
            // A copy of constant size is faster than a call of `memcpy`.
            let parcel = &mut self.by_owner[owner];
            parcel.extend_from_slice(&local.to_le_bytes());
            parcel.truncate(parcel.len() - 8 + self.width);
        }
        for key in keys.packed.iter() {
            let parcel = &mut self.by_owner[self.partition.owner_of_bytes(key)];
            write_number(parcel, key.len() as u64);
            parcel.extend_from_slice(key);
        }
        keys.packed.clear();
        Ok(())
    }
}

/// Takes the first code off a parcel.
#[inline]
fn take_code(parcel: &mut &[u8], width: usize) -> Option<u64> {
    let word = parcel.first_chunk().map(|&word| u64::from_le_bytes(word));
    let bytes = parcel.split_off(..width)?;
    Some(match word {
        Some(word) => word & u64::MAX >> (64 - 8 * width),
        None => bytes.iter().rfold(0, |code, &byte| code << 8 | u64::from(byte)),
    })
}

/// Moves the first packed state from a parcel to `keys`.
#[inline]
fn take_packed(keys: &mut ByteStrings, parcel: &mut &[u8]) -> Option<()> {
    let len = usize::try_from(read_number(parcel)?).ok()?;
    let key = parcel.split_off(..len)?;
    keys.push_with(|bytes| {
        // The owner was chosen by the hash's high bits, so the tag takes its low ones.
        bytes.extend_from_slice(&hash_bytes(key).to_le_bytes()[..TAG]);
        bytes.extend_from_slice(key);
    });
    Some(())
}

enum Stored {
    Codes(CodeSet, Batch<Vec<u64>>),
    Packed(Interner<ByteArena>, Batch<ByteStrings>),
}

/// The states that one worker of a cluster owns, a level at a time. Not part of the stable interface.
pub struct Shard<'a> {
    puzzle: &'a dyn Portable,
    watch: &'a Watch<'a>,
    worker: usize,
    stored: Stored,
    may_be_bitmap: bool,
    /// The ids on the current level that are not yet expanded.
    frontier: Range<usize>,
    parcels: Parcels,
    successors: KeyList,
}

impl<'a> Shard<'a> {
    pub(crate) fn new(
        puzzle: &'a dyn Portable,
        (worker, workers): (usize, usize),
        may_be_bitmap: bool,
        watch: &'a Watch<'a>,
    ) -> Self {
        let partition = Partition { workers: workers as u64 };
        let max_code = puzzle.profile().max_code;
        let max_local = partition.max_local(max_code.unwrap_or(0));
        let stored = match max_code {
            Some(_) => Stored::Codes(CodeSet::new(max_local), Batch::default()),
            None => Stored::Packed(Interner::default(), Batch::default()),
        };
        let parcels = Parcels {
            by_owner: vec![Vec::new(); workers],
            partition,
            max_code: max_code.unwrap_or(0),
            width: max_local.ilog2() as usize / 8 + 1,
        };
        let successors = KeyList::default();
        Self { puzzle, watch, worker, stored, may_be_bitmap, frontier: 0..0, parcels, successors }
    }

    /// Stores the starts that this worker owns.
    pub fn store_starts(&mut self) -> Result<(), Error> {
        self.parcels.post(&mut self.puzzle.starts()?)?;
        let own = std::mem::take(&mut self.parcels.by_owner[self.worker]);
        self.parcels.by_owner.iter_mut().for_each(Vec::clear);
        self.store(&own)
    }

    fn len(&self) -> usize {
        match &self.stored {
            Stored::Codes(set, _) => set.len(),
            Stored::Packed(set, _) => set.len(),
        }
    }

    /// How many states it has stored in all.
    pub fn held(&self) -> u64 {
        self.len() as u64
    }

    /// How many states it has stored for the next level.
    pub fn found(&self) -> u64 {
        (self.len() - self.frontier.end) as u64
    }

    /// Makes the states found the current level.
    pub fn next_level(&mut self) {
        self.frontier = self.frontier.end..self.len();
    }

    /// Whether every state of the current level is expanded.
    pub fn is_expanded(&self) -> bool {
        self.frontier.is_empty()
    }

    /// Expands a few states of the current level into the parcels.
    pub fn expand_some(&mut self) -> Result<(), Error> {
        let mut parents = KeyList::default();
        for id in self.frontier.by_ref().take(GROUP) {
            match &self.stored {
                Stored::Codes(set, _) => parents.codes.push(
                    set.with_key(id, |&local| self.parcels.partition.join(self.worker, local)),
                ),
                Stored::Packed(set, _) => parents
                    .packed
                    .push_with(|bytes| bytes.extend_from_slice(&set.arena.get(id)[TAG..])),
            }
        }
        self.puzzle.expand(&parents, &mut self.successors)?;
        if let Stored::Codes(set, _) = &mut self.stored {
            set.release(self.frontier.start);
        }
        self.parcels.post(&mut self.successors)
    }

    /// The successors that wait to be taken to each worker, this one included.
    pub fn parcels(&mut self) -> &mut [Vec<u8>] {
        &mut self.parcels.by_owner
    }

    /// Stores the new states of a parcel for this worker.
    pub fn store(&mut self, parcel: &[u8]) -> Result<(), Error> {
        if let (Stored::Codes(set, _), true) = (&mut self.stored, self.may_be_bitmap) {
            set.try_bitmap(self.watch)?;
        }
        self.receive(parcel, false).map(drop)
    }

    /// Whether a parcel for this worker has a new state. None is stored.
    pub fn has_new(&mut self, parcel: &[u8]) -> Result<bool, Error> {
        self.receive(parcel, true)
    }

    fn receive(&mut self, parcel: &[u8], is_trial: bool) -> Result<bool, Error> {
        let width = self.parcels.width;
        let watch = self.watch;
        match &mut self.stored {
            Stored::Codes(set, batch) => {
                receive(set, batch, parcel, is_trial, watch, |keys, rest| {
                    take_code(rest, width).map(|code| keys.push(code))
                })
            }
            Stored::Packed(set, batch) => receive(set, batch, parcel, is_trial, watch, take_packed),
        }
    }
}

/// Stores a parcel's new keys, or in a trial says whether it has any.
fn receive<T: KeySet>(
    set: &mut T,
    batch: &mut Batch<T::Keys>,
    mut parcel: &[u8],
    is_trial: bool,
    watch: &Watch,
    take_key: impl Fn(&mut T::Keys, &mut &[u8]) -> Option<()>,
) -> Result<bool, Error> {
    while !parcel.is_empty() {
        batch.list.clear();
        while !parcel.is_empty() && batch.keys.len() < LOOKUP {
            take_key(&mut batch.keys, &mut parcel).ok_or(BAD_PARCEL)?;
        }
        set.prefetch(batch, 0);
        set.filter_seen(batch, 0, NO_TWINS)?;
        if is_trial && batch.keys.len() > 0 {
            batch.keys = T::Keys::default();
            return Ok(true);
        }
        set.insert(std::slice::from_mut(batch), NO_TWINS, watch)?;
    }
    Ok(false)
}

/// A block is this many low bits of a code.
const BLOCK_BITS: u32 = 8;
const IN_BLOCK: u64 = (1 << BLOCK_BITS) - 1;

/// Which worker owns a state. The answer is the same on every platform.
///
/// Codes are dealt out in blocks, and each worker renumbers its own without gaps. So its bitmap is one
/// share of the whole, and a move that changes only a code's low bits stays with its worker.
#[derive(Clone, Copy)]
struct Partition {
    workers: u64,
}

impl Partition {
    #[inline]
    fn pick(self, hash: u64) -> u64 {
        shard_of(hash, self.workers as usize) as u64
    }

    #[inline]
    fn wrap(self, worker: u64) -> u64 {
        worker.min(worker.wrapping_sub(self.workers))
    }

    #[inline]
    fn owner_of_bytes(self, bytes: &[u8]) -> usize {
        self.pick(hash_bytes(bytes)) as usize
    }

    /// A code's owner, and its local code there. Each row of blocks gives one to every worker,
    /// beginning at a hashed one, so that no pattern in the codes favours a worker.
    #[inline]
    fn split(self, code: u64) -> (usize, u64) {
        let block = code >> BLOCK_BITS;
        let row = block / self.workers;
        let column = block % self.workers;
        let owner = self.wrap(column + self.pick(hash_code(row)));
        (owner as usize, row << BLOCK_BITS | code & IN_BLOCK)
    }

    /// The inverse of [`split`](Self::split).
    #[inline]
    fn join(self, owner: usize, local: u64) -> u64 {
        let row = local >> BLOCK_BITS;
        let column = self.wrap(owner as u64 + self.workers - self.pick(hash_code(row)));
        (row * self.workers + column) << BLOCK_BITS | local & IN_BLOCK
    }

    /// No local code is greater.
    fn max_local(self, max_code: u64) -> u64 {
        self.split(max_code).1 | IN_BLOCK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_rebuilt_from_its_owner_and_local_code() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let partition = Partition { workers: random.u64(1..200) };
            let max_code = u64::MAX >> random.u32(..64);
            for code in [0, random.u64(..=max_code), max_code] {
                let (owner, local) = partition.split(code);
                assert!(owner < partition.workers as usize);
                assert!(local <= partition.max_local(max_code));
                assert_eq!(partition.join(owner, local), code);
            }
        }
    }

    #[test]
    fn codes_with_any_stride_are_shared_evenly() {
        for (workers, shift) in [2, 3, 8].into_iter().flat_map(|w| [0, 8, 11, 40].map(|s| (w, s))) {
            let mut held = vec![0; workers as usize];
            (0..48_000).for_each(|n: u64| held[Partition { workers }.split(n << shift).0] += 1);
            assert!(held.iter().all(|&n| n * workers < 52_000), "{shift}: {held:?}");
        }
    }
}
