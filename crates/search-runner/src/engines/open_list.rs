//! The open list: a heap of priorities, each with a bucket of ids. Of equal priorities, the last in
//! is the first out, which takes A\* deep on its last layer.
//!
//! A small cache finds the bucket of a recent priority, so with few distinct priorities the heap is
//! hardly touched. A priority that occurs once needs no bucket, so with many it is a plain heap. So it is
//! while the list is short, when to allocate a bucket takes longer than that saves.

use std::collections::BinaryHeap;

use crate::store::{Id, NONE};

const CACHE: usize = 1 << 9;
/// A list of fewer ids makes no buckets.
const SHORT: usize = 48;

/// From the high bits down: the priority, inverted so that the least comes first; the entry's number;
/// whether the item is a bucket and not an id; and the item. One number compares without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    #[inline]
    fn new(priority: u64, number: u32, is_bucket: bool, item: u32) -> Self {
        let order = number << 1 | u32::from(is_bucket);
        Self(u128::from(!priority) << 64 | u128::from(order) << 32 | u128::from(item))
    }

    #[inline]
    fn priority(self) -> u64 {
        !(self.0 >> 64) as u64
    }

    #[inline]
    fn is_bucket(self) -> bool {
        self.0 >> 32 & 1 == 1
    }

    #[inline]
    fn item(self) -> u32 {
        self.0 as u32
    }
}

/// A bucket is in the heap if and only if it is not empty, and otherwise it is free.
pub(crate) struct OpenList {
    heap: BinaryHeap<Entry>,
    buckets: Vec<Vec<Id>>,
    free_buckets: Vec<u32>,
    /// A recent priority and its bucket, or [`NONE`] if it has no bucket yet. It is empty until the list
    /// has been long.
    recent: Vec<(u64, u32)>,
    entries: u32,
    len: usize,
}

#[inline]
fn cache_slot(priority: u64) -> usize {
    (priority.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE.ilog2())) as usize
}

impl OpenList {
    pub(crate) fn new() -> Self {
        Self {
            heap: BinaryHeap::with_capacity(SHORT),
            buckets: Vec::new(),
            free_buckets: Vec::new(),
            recent: Vec::new(),
            entries: 0,
            len: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn least_priority(&self) -> Option<u64> {
        self.heap.peek().map(|entry| entry.priority())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, priority: u64, id: Id) {
        self.len += 1;
        match self.recent.get(cache_slot(priority)) {
            Some(&(cached, bucket)) if cached == priority && bucket != NONE => {
                self.buckets[bucket as usize].push(id);
            }
            None if self.len < SHORT => self.push_entry(priority, false, id),
            _ => self.push_uncached(priority, id),
        }
    }

    /// Gives the priority a bucket if it comes for the second time.
    fn push_uncached(&mut self, priority: u64, id: Id) {
        self.recent.resize(CACHE, (u64::MAX, NONE));
        let (cached, bucket) = &mut self.recent[cache_slot(priority)];
        if std::mem::replace(cached, priority) != priority {
            *bucket = NONE;
            return self.push_entry(priority, false, id);
        }
        let free = self.free_buckets.pop().unwrap_or_else(|| {
            self.buckets.push(Vec::with_capacity(16));
            self.buckets.len() as u32 - 1
        });
        debug_assert!(self.buckets[free as usize].is_empty(), "a free bucket holds ids");
        *bucket = free;
        self.buckets[free as usize].push(id);
        self.push_entry(priority, true, free);
    }

    #[inline]
    fn push_entry(&mut self, priority: u64, is_bucket: bool, item: u32) {
        self.entries = self.entries.wrapping_add(1);
        self.heap.push(Entry::new(priority, self.entries, is_bucket, item));
    }

    /// The latest id of the least priority.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Id> {
        let entry = *self.heap.peek()?;
        self.len -= 1;
        if !entry.is_bucket() {
            return self.heap.pop().map(Entry::item);
        }
        let bucket = &mut self.buckets[entry.item() as usize];
        let id = bucket.pop();
        if bucket.is_empty() {
            self.free(entry);
        }
        id
    }

    /// Moves up to `most` ids of the least priority to `ids`, and at least one if there is any.
    #[inline]
    pub(crate) fn pop_into(&mut self, most: usize, ids: &mut Vec<Id>) {
        // The last of them is left to `pop`, which frees a bucket that runs empty.
        if let Some(entry) = self.heap.peek().filter(|entry| entry.is_bucket()) {
            let bucket = &mut self.buckets[entry.item() as usize];
            let count = most.min(bucket.len()).saturating_sub(1);
            ids.extend(bucket.drain(bucket.len() - count..).rev());
            self.len -= count;
        }
        ids.extend(self.pop());
    }

    /// Takes the first entry, whose bucket is empty, off the heap.
    fn free(&mut self, entry: Entry) {
        self.heap.pop();
        self.buckets[entry.item() as usize].shrink_to(64);
        self.free_buckets.push(entry.item());
        let (_, cached) = &mut self.recent[cache_slot(entry.priority())];
        if *cached == entry.item() {
            *cached = NONE;
        }
    }

    pub(crate) fn renumber(&mut self, new_id: impl Fn(Id) -> Id) {
        self.buckets.iter_mut().flatten().for_each(|id| *id = new_id(*id));
        let renumbered = |entry: Entry| match entry.is_bucket() {
            true => entry,
            false => Entry(entry.0 >> 32 << 32 | u128::from(new_id(entry.item()))),
        };
        self.heap = std::mem::take(&mut self.heap).into_iter().map(renumbered).collect();
    }
}
