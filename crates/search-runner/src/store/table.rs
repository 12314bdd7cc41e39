//! The hash table from keys to ids: open addressing, four bytes a slot, in buckets of eight.
//!
//! A slot holds an id plus one and, in the bits that the id leaves free, a tag from the key's hash.
//! The tag only saves reads of the arena: keys are always compared, so no state is ever dropped.
//!
//! hashbrown's table of indices cannot be prefetched, nor filled by several threads, and those two
//! are where the benchmark's gain over pathfinding, which uses it, comes from.
//!
//! Invariants: a bucket fills from its first slot, nothing is ever removed, and a quarter of the slots
//! stay free. So a bucket whose last slot is free has never overflowed, and every probe ends.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::batch::{Candidates, Id, NONE};
use crate::runtime::{AHEAD, Watch, as_atomic, for_each, for_each_mut, prefetch, zeroed};
use crate::types::{Error, Limit};

const BUCKET: usize = 8;
/// The slots of a cache line.
const LINE: usize = 16;

/// A candidate of a round: the number of its batch, and its position there.
pub(super) type Place = (usize, usize);

pub(super) struct Table {
    slots: Vec<u32>,
    /// The first slot in use, which begins a cache line.
    start: usize,
    shape: Shape,
}

#[derive(Clone, Copy)]
struct Shape {
    /// The number of slots less one, which also masks the id in a slot.
    mask: u32,
}

impl Shape {
    #[inline]
    fn home(self, hash: u32) -> usize {
        (hash & self.mask) as usize & !(BUCKET - 1)
    }

    /// The slot to try at each step: the home bucket, the rest of its cache line, then onward.
    #[inline]
    fn probe(self, hash: u32, step: usize) -> usize {
        ((self.home(hash) + step / LINE * LINE) ^ (step % LINE)) & self.mask as usize
    }

    #[inline]
    fn slot(self, hash: u32, id: Id) -> u32 {
        debug_assert!(id < self.mask, "the id would spill into the tag");
        hash & !self.mask | (id + 1)
    }

    /// The slot's id if its tag matches, or else a number that is at least `mask`.
    #[inline]
    fn id(self, hash: u32, slot: u32) -> Id {
        (slot ^ hash & !self.mask).wrapping_sub(1)
    }
}

impl Default for Table {
    fn default() -> Self {
        Self::over(vec![0; 1024 + LINE])
    }
}

impl Table {
    fn over(slots: Vec<u32>) -> Self {
        let start = slots.as_ptr().addr().wrapping_neg() / 4 % LINE;
        Self { shape: Shape { mask: (slots.len() - LINE - 1) as u32 }, start, slots }
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(&self.slots, self.start + self.shape.home(hash));
    }

    #[inline]
    fn bucket(&self, hash: u32) -> &[u32] {
        &self.slots[self.start + self.shape.home(hash)..][..BUCKET]
    }

    /// The first id with a matching tag that `accept` takes, or else the free slot.
    #[inline]
    pub(super) fn find(&self, hash: u32, accept: impl Fn(Id) -> bool) -> Result<Id, usize> {
        self.find_from(0, hash, accept)
    }

    #[inline]
    fn find_from(
        &self,
        mut step: usize,
        hash: u32,
        accept: impl Fn(Id) -> bool,
    ) -> Result<Id, usize> {
        loop {
            let at = self.start + self.shape.probe(hash, step);
            let id = self.shape.id(hash, self.slots[at]);
            if self.slots[at] == 0 {
                return Err(at);
            } else if id < self.shape.mask && accept(id) {
                return Ok(id);
            }
            step += 1;
        }
    }

    /// The ids plus one of the home bucket's slots whose tags match, or-ed together. So it is 0 if
    /// none matches, and nonsense in the rare case that two do. It compiles to a few SIMD steps.
    #[inline]
    fn match_in(&self, bucket: &[u32], hash: u32) -> u32 {
        let mask = self.shape.mask;
        let tag = hash & !mask;
        bucket.iter().fold(0, |all, &slot| all | if slot & !mask == tag { slot } else { 0 }) & mask
    }

    /// Gives each candidate from `first` on the id that it probably has, which is below `stored`,
    /// or [`NONE`] if it is surely new. Lists in `scratch` those that have an id.
    pub(super) fn guess(&self, list: &mut Candidates, first: usize, stored: usize) {
        let Candidates { ids, hashes, scratch, .. } = list;
        ids.resize(hashes.len(), NONE);
        for (id, &hash) in ids[first..].iter_mut().zip(&hashes[first..]) {
            let bucket = self.bucket(hash);
            let matched = self.match_in(bucket, hash);
            // One test for "no match in a full bucket", because either half is unpredictable.
            *id = if matched | u32::from(bucket[BUCKET - 1] == 0) == 0 {
                self.find_from(BUCKET, hash, |_| true).unwrap_or(NONE)
            } else {
                matched.min(stored as u32).wrapping_sub(1)
            };
        }
        // Every index is written and only a match is kept, so that this loop has no branch.
        scratch.resize(ids.len() - first, 0);
        let mut matched = 0;
        for (index, &id) in ids.iter().enumerate().skip(first) {
            scratch[matched] = index as u32;
            matched += usize::from(id != NONE);
        }
        scratch.truncate(matched);
    }

    /// The id that `is_equal` accepts, or else `new`, which is entered. `is_equal` may be shown an id
    /// that does not exist.
    #[inline(always)]
    pub(super) fn find_or_enter(
        &mut self,
        hash: u32,
        new: Id,
        is_equal: impl Fn(Id) -> bool,
    ) -> Id {
        let bucket = self.bucket(hash);
        let matched = self.match_in(bucket, hash);
        let found = if matched | bucket[BUCKET - 1] == 0 {
            let used = bucket.iter().map(|&slot| u32::from(slot != 0)).sum::<u32>();
            Err(self.start + self.shape.home(hash) + used as usize)
        } else if is_equal(matched.wrapping_sub(1)) {
            Ok(matched - 1)
        } else {
            self.find(hash, is_equal)
        };
        found.unwrap_or_else(|free| {
            self.slots[free] = self.shape.slot(hash, new);
            new
        })
    }

    /// Numbers a batch's new candidates from `base` on, and flags the first of each equal group.
    pub(super) fn insert(
        &mut self,
        base: usize,
        list: &mut Candidates,
        are_equal: &dyn Fn(usize, usize) -> bool,
    ) {
        let Candidates { ids, hashes, keep, scratch: firsts, added, .. } = list;
        keep.clear();
        keep.resize(ids.len(), false);
        firsts.clear();
        for (index, (id, &hash)) in ids.iter_mut().zip(&*hashes).enumerate() {
            if *id != NONE {
                continue;
            }
            // The candidate is not among the older keys, so only this batch's are compared.
            let is_repeat = |id: Id| {
                let first = firsts.get((id as usize).wrapping_sub(base));
                first.is_some_and(|&first| are_equal(first as usize, index))
            };
            let new = (base + firsts.len()) as Id;
            *id = self.find_or_enter(hash, new, is_repeat);
            if *id == new {
                firsts.push(index as u32);
                keep[index] = true;
            }
        }
        *added = firsts.len();
    }

    /// As `insert`, for all the batches of a round at once, with the same result.
    ///
    /// Each candidate claims a slot under a provisional id, its position in the round, and of equal
    /// candidates the least id keeps the slot. A prefix sum then gives the winners their real ids.
    /// The others get theirs from [`resolve`](Self::resolve).
    pub(super) fn insert_all(
        &mut self,
        base: usize,
        lists: &mut [&mut Candidates],
        are_equal: &(dyn Fn(Place, Place) -> bool + Sync),
    ) -> Result<(), Error> {
        let shape = self.shape;
        let slots = as_atomic(&mut self.slots[self.start..]);
        let provisional = prefix_sums(base, lists.iter().map(|list| list.ids.len()));
        let place = |id: Id| {
            let batch =
                provisional.partition_point(|&first| first <= id as usize).checked_sub(1)?;
            Some((batch, id as usize - provisional[batch]))
        };
        // First each candidate claims a slot. One that takes a later candidate's tells that one's batch.
        let displaced: Vec<_> = lists.iter().map(|_| AtomicUsize::new(0)).collect();
        for_each_mut(lists, &|batch, list| {
            list.scratch.clear();
            list.scratch.resize(list.ids.len(), 0);
            for (index, &hash) in list.hashes.iter().enumerate() {
                let ahead = list.hashes.get(index + AHEAD).unwrap_or(&hash);
                prefetch(slots, shape.home(*ahead));
                if list.ids[index] != NONE {
                    continue;
                }
                let id = (provisional[batch] + index) as Id;
                let is_equal = |other| place(other).is_some_and(|at| are_equal(at, (batch, index)));
                let (at, holder) = claim(shape, slots, hash, id, is_equal);
                list.scratch[index] = at as u32;
                list.added += usize::from(holder > id);
                if let Some((loser, _)) =
                    (id < holder && holder != NONE).then(|| place(holder)).flatten()
                {
                    displaced[loser].fetch_add(1, Relaxed);
                }
            }
            Ok(())
        })?;
        for (list, displaced) in lists.iter_mut().zip(displaced) {
            list.added -= displaced.into_inner();
        }
        // Then each batch knows how many it has won, and writes their real ids into their slots.
        let real = prefix_sums(base, lists.iter().map(|list| list.added));
        for_each_mut(lists, &|batch, list| {
            let mut id = real[batch] as Id;
            list.keep.clear();
            for (index, (&hash, &at)) in list.hashes.iter().zip(&list.scratch).enumerate() {
                prefetch(slots, *list.scratch.get(index + AHEAD).unwrap_or(&at) as usize);
                // A real id is at most its provisional one, so no loser takes it for its own.
                let slot = &slots[at as usize];
                let mine = (provisional[batch] + index) as Id;
                let won = list.ids[index] == NONE && slot.load(Relaxed) == shape.slot(hash, mine);
                if won {
                    slot.store(shape.slot(hash, id), Relaxed);
                    id += 1;
                }
                list.keep.push(won);
            }
            Ok(())
        })
    }

    /// After `insert_all`, gives each candidate the id in its slot.
    pub(super) fn resolve(&self, list: &mut Candidates) {
        for (id, &at) in list.ids.iter_mut().zip(&list.scratch).filter(|(id, _)| **id == NONE) {
            *id = (self.slots[self.start + at as usize] & self.shape.mask) - 1;
        }
    }

    #[inline]
    pub(super) fn has_room(&self, keys: usize) -> bool {
        keys as u64 <= capacity(u64::from(self.shape.mask) + 1)
    }

    /// Makes room for `wanted` keys and enters the `stored` ones again, from their hashes. The old
    /// table is freed before the new one is made.
    pub(super) fn rebuild(
        &mut self,
        (stored, wanted): (usize, usize),
        hash_all: &(dyn Fn(Range<usize>, &mut Vec<u32>) + Sync),
        in_parallel: bool,
        watch: &Watch,
    ) -> Result<(), Error> {
        const PIECE: usize = 1 << 13;
        // A small table costs little memory, and growing it faster saves hashing every key again.
        let mut len = u64::from(self.shape.mask) + 1;
        while capacity(len) < wanted as u64 {
            len *= if len < 1 << 20 { 4 } else { 2 };
        }
        let last = u32::try_from(len - 1);
        let last = last.map_err(|_| watch.give_up(Limit::Memory))? as usize;
        self.slots = Vec::new();
        *self = Self::over(zeroed(last.saturating_add(1 + LINE), watch)?);
        debug_assert!(self.has_room(wanted) && stored <= wanted);
        let shape = self.shape;
        let slots = as_atomic(&mut self.slots[self.start..]);
        let enter = |piece: usize| {
            let ids = piece * PIECE..stored.min((piece + 1) * PIECE);
            let mut hashes = Vec::new();
            hash_all(ids.clone(), &mut hashes);
            for (index, (id, &hash)) in ids.zip(&hashes).enumerate() {
                prefetch(slots, shape.home(*hashes.get(index + AHEAD).unwrap_or(&hash)));
                let home = &slots[shape.home(hash)..][..BUCKET];
                let slot = shape.slot(hash, id as Id);
                match home.get(home.iter().filter(|slot| slot.load(Relaxed) != 0).count()) {
                    Some(free) if !in_parallel => free.store(slot, Relaxed),
                    Some(free) if free.compare_exchange(0, slot, Relaxed, Relaxed).is_ok() => {}
                    _ => _ = claim(shape, slots, hash, id as Id, |_| false),
                }
            }
            if stored < PIECE { Ok(()) } else { watch.check() }
        };
        let pieces = stored.div_ceil(PIECE);
        if in_parallel { for_each(pieces, &enter) } else { (0..pieces).try_for_each(enter) }
    }
}

/// The keys that this many slots take. A table that fits in the cache is kept sparse, because full
/// buckets are then its main cost.
#[inline]
fn capacity(slots: u64) -> u64 {
    slots / 8 * if slots <= 1 << 16 { 3 } else { 6 }
}

/// Takes a free slot for `id`, or the slot of an equal key if that has a greater id. Gives the slot
/// and the id that it held, or [`NONE`].
#[inline]
fn claim(
    shape: Shape,
    slots: &[AtomicU32],
    hash: u32,
    id: Id,
    is_equal: impl Fn(Id) -> bool,
) -> (usize, Id) {
    let mine = shape.slot(hash, id);
    let mut step = 0;
    loop {
        let at = shape.probe(hash, step);
        let mut slot = slots[at].load(Relaxed);
        if slot == 0 {
            let Err(taken) = slots[at].compare_exchange(0, mine, Relaxed, Relaxed) else {
                return (at, NONE);
            };
            slot = taken;
        }
        if shape.id(hash, slot) < shape.mask && is_equal(shape.id(hash, slot)) {
            let holder = if slot < mine { slot } else { slots[at].fetch_min(mine, Relaxed) };
            return (at, shape.id(hash, holder));
        }
        step += 1;
    }
}

fn prefix_sums(base: usize, counts: impl Iterator<Item = usize>) -> Vec<usize> {
    counts.scan(base, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect()
}
