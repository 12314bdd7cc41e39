//! Divides the memory limit among threads and buffers, and the buckets among threads.
//!
//! Which bucket a state belongs to is part of the folder's format.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::runtime::{Context, Watch, for_each, hash_bytes, hash_code, shard_of};
use crate::types::Error;

/// The budget where no limit is set. More gains little, and the system's file cache uses the rest.
const DEFAULT_BUDGET: u64 = 1 << 30;
/// A smaller budget than this for each thread goes to fewer threads.
const LEAST_FOR_A_THREAD: u64 = 4 << 20;
/// A run that is being merged takes about this many blocks of memory, with its share of the sorting.
const BLOCKS_FOR_A_RUN: usize = 5;

/// One thread's part of a pass: it takes buckets, in rising order, until none is left.
pub(super) type Worker<'a> =
    &'a (dyn Fn(&mut dyn Iterator<Item = usize>) -> Result<(), Error> + Sync);

pub(super) struct Plan<'a> {
    context: &'a Context<'a>,
    pub(super) watch: &'a Watch<'a>,
    pub(super) buckets: Buckets,
    most_threads: usize,
    /// The bytes of memory that the keys of one block take.
    pub(super) block: usize,
    /// The bytes that a thread gathers for one bucket before it writes them.
    pub(super) buffer: usize,
    /// The most runs that are merged at once.
    pub(super) fan_in: usize,
}

impl<'a> Plan<'a> {
    pub(super) fn new(context: &'a Context<'a>, buckets: Buckets) -> Self {
        let watch = &context.watch;
        let mut budget = context.options.limits.memory.unwrap_or(DEFAULT_BUDGET);
        // What the process has grown by already, or what the machine lacks, is not there to spend.
        while !watch.affords(budget / 4 * 3) {
            budget /= 2;
        }
        let threads = context.threads().min(BUCKETS) as u64;
        let most_threads = (budget / LEAST_FOR_A_THREAD).clamp(1, threads);
        // Buffers get a third. The rest is for vectors that double and for what the allocator keeps.
        let share = usize::try_from(budget / 3 / most_threads).unwrap_or(usize::MAX);
        let block = context.options.thresholds.spill_block;
        let most = context.options.thresholds.spill_buffer;
        Self {
            context,
            watch,
            buckets,
            most_threads: most_threads as usize,
            block,
            buffer: 1 << (share / BUCKETS).max(1 << 10).min(most).ilog2(),
            fan_in: (share / BLOCKS_FOR_A_RUN).min(most).div_ceil(block).max(2),
        }
    }

    /// Runs a pass over about this many states, on as many threads as they are worth.
    pub(super) fn share(&self, states: u64, worker: Worker<'_>) -> Result<(), Error> {
        let states = usize::try_from(states).unwrap_or(usize::MAX);
        let threads = self.context.threads_for(states).min(self.most_threads);
        let next = AtomicUsize::new(0);
        let work = |_| {
            let take = || Some(next.fetch_add(1, Relaxed)).filter(|&bucket| bucket < BUCKETS);
            worker(&mut std::iter::from_fn(take)).inspect_err(|_| next.store(BUCKETS, Relaxed))
        };
        self.context.on_threads(threads, || for_each(threads, &work))
    }
}

/// A bucket is one thread's task. The number is fixed, so that no answer depends on the machine.
pub(super) const BUCKETS: usize = 128;
/// The bitmap of a range this long takes 32 KiB, which fits a processor's first cache.
const MOST_RANGE_BITS: u32 = 18;
/// Ranges are made shorter until there are 2^11 of them, 16 for each bucket.
const RANGE_COUNT_BITS: u32 = 11;

/// Codes go to buckets in ranges, so that near codes stay together, and ranges go by their hash, so
/// that the buckets are even.
#[derive(Clone, Copy)]
pub(super) struct Buckets {
    /// Codes are in one range if they differ only in this many low bits.
    pub(super) range_bits: u32,
    pub(super) max_code: u64,
}

impl Buckets {
    pub(super) fn new(max_code: Option<u64>) -> Self {
        let max_code = max_code.unwrap_or(0);
        let bits = u64::BITS - max_code.leading_zeros();
        Self { range_bits: bits.saturating_sub(RANGE_COUNT_BITS).min(MOST_RANGE_BITS), max_code }
    }

    #[inline]
    pub(super) fn of_code(self, code: u64) -> usize {
        shard_of(hash_code(code >> self.range_bits), BUCKETS)
    }

    #[inline]
    pub(super) fn of_bytes(bytes: &[u8]) -> usize {
        shard_of(hash_bytes(bytes), BUCKETS)
    }
}
