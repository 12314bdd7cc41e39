//! A set of codes. It starts as a hash table, and is indexed by code once enough of the range is
//! in use, so a short search of a vast puzzle never pays for the whole range.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::batch::{Batch, Id, NONE, Parent, keep_if};
use super::form::CODE_TOO_LARGE;
use super::interner::{Interner, KeySet};
use super::keys::AreTwins;
use crate::runtime::{AHEAD, Watch, for_each_mut, make_room, prefetch, zeroed};
use crate::types::{Error, Limit};

pub(crate) struct CodeSet {
    max_code: u64,
    layout: Layout,
    /// A denser layout is not tried again before the set has this size.
    retry_at: usize,
}

enum Layout {
    Hashed(Interner<Vec<u64>>),
    /// For breadth-first search. It cannot quickly tell a code's id.
    Bitmap(Bitmap),
    /// For best-first search. A code is its own id, and the engine knows which it has reached.
    Direct,
}

impl CodeSet {
    pub(crate) fn new(max_code: u64) -> Self {
        Self { max_code, layout: Layout::Hashed(Interner::default()), retry_at: 0 }
    }

    /// Takes the hashed codes out, if there are `least` of them and `bytes` more may be allocated.
    #[inline]
    fn take_codes(&mut self, least: u64, bytes: u64, watch: &Watch) -> Option<Vec<u64>> {
        let Layout::Hashed(codes) = &mut self.layout else { return None };
        if (codes.len() as u64) < least || codes.len() < self.retry_at {
            return None;
        }
        self.retry_at = 2 * codes.len();
        (usize::try_from(bytes).is_ok() && watch.affords(bytes))
            .then(|| std::mem::take(codes).arena)
    }

    /// Turns into a bitmap if that pays. A bitmap is slow to tell a code's id.
    #[inline]
    pub(crate) fn try_bitmap(&mut self, watch: &Watch) -> Result<(), Error> {
        let words = self.max_code / 32 + 1;
        // A bitmap is several times faster, so one of up to 64 MiB is taken before it is smaller.
        let least = words / if words <= 1 << 24 { 512 } else { 8 };
        if let Some(codes) = self.take_codes(least, words * 4, watch) {
            self.layout = Layout::Bitmap(Bitmap::of(codes, words as usize, watch)?);
        }
        Ok(())
    }

    /// Makes each code its own id if that pays, where the caller keeps `bytes_each` for an id.
    /// Gives the number of ids, and the codes by their old ids.
    #[inline]
    pub(crate) fn try_direct(
        &mut self,
        bytes_each: u64,
        watch: &Watch,
    ) -> Option<(usize, Vec<u64>)> {
        let range = (self.max_code < u64::from(NONE - 1)).then(|| self.max_code + 1)?;
        let least = range / if range <= 1 << 25 { 32 } else { 8 };
        let codes = self.take_codes(least, range * bytes_each, watch)?;
        self.layout = Layout::Direct;
        Some((range as usize, codes))
    }

    /// Says that no code before `id` will be read again.
    #[inline]
    pub(crate) fn release(&mut self, id: usize) {
        if let Layout::Bitmap(bitmap) = &mut self.layout {
            bitmap.release(id);
        }
    }

    #[inline]
    pub(crate) fn is_bitmap(&self) -> bool {
        matches!(self.layout, Layout::Bitmap(_))
    }

    pub(super) fn is_hashed(&self) -> bool {
        matches!(self.layout, Layout::Hashed(_))
    }

    #[inline]
    fn check_range(&self, codes: &[u64]) -> Result<(), Error> {
        if codes.iter().any(|&code| code > self.max_code) {
            return Err(CODE_TOO_LARGE);
        }
        Ok(())
    }
}

impl KeySet for CodeSet {
    type Keys = Vec<u64>;

    #[inline]
    fn len(&self) -> usize {
        match &self.layout {
            Layout::Hashed(codes) => codes.len(),
            Layout::Bitmap(bitmap) => bitmap.len(),
            Layout::Direct => self.max_code as usize + 1,
        }
    }

    #[inline]
    fn with_key<R>(&self, id: usize, read: impl FnOnce(&u64) -> R) -> R {
        read(&match &self.layout {
            Layout::Hashed(codes) => codes.arena[id],
            Layout::Bitmap(bitmap) => bitmap.code(id),
            Layout::Direct => id as u64,
        })
    }

    fn prefetch_parents(&self, parents: &[Parent]) {
        if let Layout::Hashed(codes) = &self.layout {
            codes.prefetch_parents(parents);
        }
    }

    fn id(&self, &code: &u64, twins: AreTwins<'_>) -> Option<usize> {
        match &self.layout {
            Layout::Hashed(codes) => codes.id(&code, twins),
            Layout::Bitmap(bitmap) => bitmap.id(code),
            Layout::Direct => (code <= self.max_code).then_some(code as usize),
        }
    }

    #[inline]
    fn prefetch_key(&self, code: &u64) {
        match &self.layout {
            Layout::Hashed(codes) => codes.prefetch_key(code),
            Layout::Bitmap(bitmap) => bitmap.prefetch(*code),
            Layout::Direct => {}
        }
    }

    #[inline]
    fn contains(&self, code: &u64, twins: AreTwins<'_>) -> bool {
        match &self.layout {
            Layout::Bitmap(bitmap) => bitmap.contains(*code),
            Layout::Hashed(_) | Layout::Direct => self.id(code, twins).is_some(),
        }
    }

    #[inline]
    fn prefetch(&self, batch: &mut Batch<Vec<u64>>, first: usize) {
        match &self.layout {
            Layout::Hashed(codes) => codes.prefetch(batch, first),
            Layout::Bitmap(bitmap) => batch.keys[first..].iter().for_each(|&c| bitmap.prefetch(c)),
            Layout::Direct => {}
        }
    }

    fn look_up(
        &self,
        batch: &mut Batch<Vec<u64>>,
        first: usize,
        twins: AreTwins<'_>,
    ) -> Result<(), Error> {
        self.check_range(&batch.keys[first..])?;
        match &self.layout {
            Layout::Hashed(codes) => return codes.look_up(batch, first, twins),
            Layout::Direct => batch.list.ids.extend(batch.keys[first..].iter().map(|&c| c as Id)),
            Layout::Bitmap(_) => unreachable!("only breadth-first search asks for a bitmap"),
        }
        Ok(())
    }

    fn filter_seen(
        &self,
        batch: &mut Batch<Vec<u64>>,
        first: usize,
        twins: AreTwins<'_>,
    ) -> Result<(), Error> {
        match &self.layout {
            Layout::Hashed(codes) => codes.filter_seen(batch, first, twins)?,
            Layout::Bitmap(bitmap) => bitmap.filter_seen(&mut batch.keys, first),
            Layout::Direct => unreachable!("only best-first search asks for direct ids"),
        }
        self.check_range(&batch.keys[first..])
    }

    fn claim(&self, batch: &mut Batch<Vec<u64>>, first: usize) {
        if let Layout::Bitmap(bitmap) = &self.layout {
            bitmap.claim(batch, first);
        }
    }

    fn intern(
        &mut self,
        batch: &mut Batch<Vec<u64>>,
        twins: AreTwins<'_>,
        watch: &Watch,
    ) -> Result<(), Error> {
        self.check_range(&batch.keys)?;
        match &mut self.layout {
            Layout::Hashed(codes) => return codes.intern(batch, twins, watch),
            Layout::Bitmap(bitmap) => return bitmap.intern(batch, watch),
            Layout::Direct => batch.list.ids.extend(batch.keys.drain(..).map(|code| code as Id)),
        }
        Ok(())
    }

    fn prepare(&self, batch: &mut Batch<Vec<u64>>) {
        if self.is_bitmap() && !batch.list.are_claimed {
            split_by_shard(batch);
        }
    }

    fn insert(
        &mut self,
        batches: &mut [Batch<Vec<u64>>],
        twins: AreTwins<'_>,
        watch: &Watch,
    ) -> Result<(), Error> {
        match &mut self.layout {
            Layout::Hashed(codes) => return codes.insert(batches, twins, watch),
            Layout::Bitmap(bitmap) => return bitmap.insert(batches, watch),
            Layout::Direct => batches.iter_mut().for_each(|batch| batch.keys.clear()),
        }
        Ok(())
    }
}

const MOST_SHARDS: usize = 32;

/// One bit for each possible code, beside a queue of the codes in order of discovery.
struct Bitmap {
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
fn split_by_shard(Batch { keys, list }: &mut Batch<Vec<u64>>) {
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
    fn of(codes: Vec<u64>, words: usize, watch: &Watch) -> Result<Self, Error> {
        let words = zeroed(words, watch)?;
        codes.iter().for_each(|&code| _ = set(&words, code));
        Ok(Self { words, queue: codes.into(), released: 0 })
    }

    #[inline]
    fn len(&self) -> usize {
        self.released + self.queue.len()
    }

    #[inline]
    fn code(&self, id: usize) -> u64 {
        self.queue[id - self.released]
    }

    /// Searches the queue, latest first.
    fn id(&self, code: u64) -> Option<usize> {
        Some(self.released + self.queue.iter().rposition(|&stored| stored == code)?)
    }

    #[inline]
    fn prefetch(&self, code: u64) {
        prefetch(&self.words, word_and_bit(code).0);
    }

    #[inline]
    fn contains(&self, code: u64) -> bool {
        has(&self.words, code)
    }

    fn filter_seen(&self, codes: &mut Vec<u64>, first: usize) {
        let words = &self.words[..];
        keep_if(codes, first, |code| !has(words, code));
    }

    /// Sets the bits of the codes from `first` on, and keeps those that no other thread set first.
    fn claim(&self, batch: &mut Batch<Vec<u64>>, first: usize) {
        let words = &self.words[..];
        batch.list.are_claimed = true;
        keep_if(&mut batch.keys, first, |code| {
            let (at, bit) = word_and_bit(code);
            words[at].fetch_or(bit, Relaxed) & bit == 0
        });
    }

    #[inline]
    fn insert(&mut self, batches: &mut [Batch<Vec<u64>>], watch: &Watch) -> Result<(), Error> {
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
    fn intern(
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
    fn release(&mut self, id: usize) {
        self.queue.drain(..id - self.released);
        self.released = id;
    }
}
