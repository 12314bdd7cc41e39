//! A set of codes as one bit for each possible code, beside a queue of them in order of discovery.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::batch::{Batch, Id, keep_if};
use crate::runtime::allocation::{make_room, zeroed};
use crate::runtime::context::for_each_mut;
use crate::runtime::hardware::{AHEAD, prefetch};
use crate::runtime::watch::Watch;
use crate::types::error::Error;
use crate::types::outcome::Limit;

const MOST_SHARDS: usize = 32;

pub(crate) struct Bitmap {
    words: Vec<AtomicU32>,
    queue: VecDeque<u64>,
    /// The id of the queue's first code. A census forgets the codes that it has expanded.
    released: usize,
}

#[inline]
fn word_and_bit(code: u64) -> (usize, u32) {
    ((code / 32) as usize, 1 << (code % 32))
}

#[inline]
fn has(words: &[AtomicU32], code: u64) -> bool {
    let (at, bit) = word_and_bit(code);
    words.get(at).is_some_and(|word| word.load(Relaxed) & bit != 0)
}

/// Sets a code's bit and says whether it was clear. No other thread may write its word meanwhile.
#[inline]
fn set(words: &[AtomicU32], code: u64) -> bool {
    let (at, bit) = word_and_bit(code);
    let word = words[at].load(Relaxed);
    words[at].store(word | bit, Relaxed);
    word & bit == 0
}

/// Each cache line of the bitmap belongs to one shard.
#[inline]
fn shard_of(code: u64, shards: usize) -> usize {
    let line = (code >> 9).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    ((line * shards as u64) >> 32) as usize
}

/// Lists a batch's codes by shard, one shard for each thread of the current pool.
pub(super) fn split_by_shard(Batch { keys, list }: &mut Batch<Vec<u64>>) {
    let count = rayon::current_num_threads().min(MOST_SHARDS);
    list.shards.resize_with(count, Vec::new);
    list.shards.iter_mut().for_each(|codes| codes.resize(keys.len(), 0));
    let mut lens = [0; MOST_SHARDS];
    for &code in &*keys {
        let shard = shard_of(code, count);
        list.shards[shard][lens[shard]] = code;
        lens[shard] += 1;
    }
    list.shards.iter_mut().zip(lens).for_each(|(codes, len)| codes.truncate(len));
}

impl Bitmap {
    /// Takes over these distinct codes, which are below `32 * words`.
    pub(super) fn of(codes: Vec<u64>, words: usize, watch: &Watch) -> Result<Self, Error> {
        let words = zeroed(words, watch)?;
        codes.iter().for_each(|&code| _ = set(&words, code));
        Ok(Self { words, queue: codes.into(), released: 0 })
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.released + self.queue.len()
    }

    #[inline]
    pub(super) fn code(&self, id: usize) -> u64 {
        self.queue[id - self.released]
    }

    /// Searches the queue, latest first.
    pub(super) fn id(&self, code: u64) -> Option<usize> {
        Some(self.released + self.queue.iter().rposition(|&stored| stored == code)?)
    }

    #[inline]
    pub(super) fn prefetch(&self, code: u64) {
        prefetch(&self.words, word_and_bit(code).0);
    }

    #[inline]
    pub(super) fn contains(&self, code: u64) -> bool {
        has(&self.words, code)
    }

    pub(super) fn filter_seen(&self, codes: &mut Vec<u64>, first: usize) {
        let words = &self.words[..];
        keep_if(codes, first, |code| !has(words, code));
    }

    /// Sets the bits of the codes from `first` on, and keeps those that no other thread set first.
    pub(super) fn claim(&self, batch: &mut Batch<Vec<u64>>, first: usize) {
        let words = &self.words[..];
        batch.list.are_claimed = true;
        keep_if(&mut batch.keys, first, |code| {
            let (at, bit) = word_and_bit(code);
            words[at].fetch_or(bit, Relaxed) & bit == 0
        });
    }

    #[inline]
    pub(super) fn insert(
        &mut self,
        batches: &mut [Batch<Vec<u64>>],
        watch: &Watch,
    ) -> Result<(), Error> {
        let words = &self.words[..];
        match batches {
            [first, ..] if first.list.are_claimed => {}
            [batch] => keep_if(&mut batch.keys, 0, |code| set(words, code)),
            _ => self.set_in_parallel(batches)?,
        }
        for Batch { keys, list } in batches {
            list.added = keys.len();
            self.make_room(keys.len(), watch)?;
            self.queue.extend(&*keys);
            keys.clear();
        }
        Ok(())
    }

    /// A code that is not new is given the latest id, which is not its own. Ids wrap round.
    #[inline]
    pub(super) fn intern(
        &mut self,
        Batch { keys, list }: &mut Batch<Vec<u64>>,
        watch: &Watch,
    ) -> Result<(), Error> {
        self.make_room(keys.len(), watch)?;
        list.ids.extend(keys.drain(..).map(|code| {
            if set(&self.words, code) {
                self.queue.push_back(code);
            }
            (self.len() - 1) as Id
        }));
        Ok(())
    }

    /// Sets the batches' bits, and leaves in them only the first occurrence of each code. A shard's
    /// thread takes its candidates in queue order, so the first occurrence wins without a lock.
    fn set_in_parallel(&self, batches: &mut [Batch<Vec<u64>>]) -> Result<(), Error> {
        // By shard: whether each candidate is new, and where each batch's candidates begin.
        let mut verdicts = vec![(Vec::new(), Vec::new()); batches[0].list.shards.len()];
        for_each_mut(&mut verdicts, &|shard, verdict| {
            let lists = batches.iter().map(|batch| &batch.list.shards[shard]);
            let mut are_new = Vec::with_capacity(lists.clone().map(Vec::len).sum());
            let mut starts = Vec::new();
            for codes in lists {
                starts.push(are_new.len());
                are_new.extend(codes.iter().enumerate().map(|(index, &code)| {
                    self.prefetch(*codes.get(index + AHEAD).unwrap_or(&code));
                    set(&self.words, code)
                }));
            }
            *verdict = (are_new, starts);
            Ok(())
        })?;
        for_each_mut(batches, &|number, batch| {
            let mut next = [0; MOST_SHARDS];
            next.iter_mut().zip(&verdicts).for_each(|(next, (_, starts))| *next = starts[number]);
            keep_if(&mut batch.keys, 0, |code| {
                let shard = shard_of(code, verdicts.len());
                next[shard] += 1;
                verdicts[shard].0[next[shard] - 1]
            });
            Ok(())
        })
    }

    #[inline]
    fn make_room(&mut self, more: usize, watch: &Watch) -> Result<(), Error> {
        let fits = self.queue.len() + more <= self.queue.capacity();
        if fits { Ok(()) } else { self.grow_queue(more, watch) }
    }

    #[cold]
    fn grow_queue(&mut self, more: usize, watch: &Watch) -> Result<(), Error> {
        if self.released > 0 {
            // A ring that has wrapped moves up to half of itself when it grows.
            watch.reserve(self.queue.len().min(self.released) as u64 * 4)?;
            return self.queue.try_reserve(more).map_err(|_| watch.give_up(Limit::Memory));
        }
        // A ring that has never wrapped is a vector, so neither conversion copies.
        let mut codes = Vec::from(std::mem::take(&mut self.queue));
        let room = make_room(&mut codes, more, watch);
        self.queue = codes.into();
        room
    }

    /// Forgets the codes before `id`, but not that they were seen.
    #[inline]
    pub(super) fn release(&mut self, id: usize) {
        self.queue.drain(..id - self.released);
        self.released = id;
    }
}
