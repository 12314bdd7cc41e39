//! The open list: a heap of priorities, each with a bucket of ids. Of equal priorities, the last in
//! is the first out, which takes A\* deep on its last layer.
//!
//! A small cache finds the bucket of a recent priority, so with few distinct priorities the heap is
//! hardly touched. A priority that occurs once needs no bucket, so with many it is a plain heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::store::batch::{Id, NONE};

/// The cache starts small, so that a short search need not clear it, and grows once with the heap.
const FIRST_CACHE: usize = 1 << 6;
const CACHE: usize = 1 << 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    priority: Reverse<u64>,
    /// Twice the entry's number, plus one if `item` is a bucket and not an id.
    order: u32,
    item: u32,
}

pub(crate) struct OpenList {
    heap: BinaryHeap<Entry>,
    buckets: Vec<Vec<Id>>,
    free_buckets: Vec<u32>,
    /// A recent priority and its bucket, or [`NONE`] if it has no bucket yet.
    recent: Vec<(u64, u32)>,
    entries: u32,
    len: usize,
}

impl OpenList {
    pub(crate) fn new() -> Self {
        Self {
            heap: BinaryHeap::new(),
            buckets: Vec::new(),
            free_buckets: Vec::new(),
            recent: vec![(u64::MAX, NONE); FIRST_CACHE],
            entries: 0,
            len: 0,
        }
    }

    #[inline]
    fn cache_slot(&self, priority: u64) -> usize {
        (priority.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE.ilog2())) as usize
            & (self.recent.len() - 1)
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn least_priority(&self) -> Option<u64> {
        self.heap.peek().map(|entry| entry.priority.0)
    }

    #[inline]
    pub(crate) fn push(&mut self, priority: u64, id: Id) {
        self.len += 1;
        match self.recent[self.cache_slot(priority)] {
            (cached, bucket) if cached == priority && bucket != NONE => {
                self.buckets[bucket as usize].push(id);
            }
            (cached, _) => self.push_entry(priority, id, cached == priority),
        }
    }

    fn push_entry(&mut self, priority: u64, id: Id, is_repeat: bool) {
        let mut bucket = NONE;
        if is_repeat {
            bucket = self.free_buckets.pop().unwrap_or_else(|| {
                self.buckets.push(Vec::new());
                self.buckets.len() as u32 - 1
            });
            self.buckets[bucket as usize].push(id);
        }
        if self.heap.len() > self.recent.len() / 2 && self.recent.len() < CACHE {
            self.recent = vec![(u64::MAX, NONE); CACHE];
        }
        let slot = self.cache_slot(priority);
        self.recent[slot] = (priority, bucket);
        self.entries = self.entries.wrapping_add(2);
        let (order, item) = if is_repeat { (self.entries + 1, bucket) } else { (self.entries, id) };
        self.heap.push(Entry { priority: Reverse(priority), order, item });
    }

    /// Moves up to `most` ids of the least priority to `ids`, and at least one if there is any.
    #[inline]
    pub(crate) fn pop_into(&mut self, most: usize, ids: &mut Vec<Id>) {
        let Some(&Entry { priority, order, item }) = self.heap.peek() else { return };
        if order % 2 == 0 {
            ids.push(item);
            self.len -= 1;
        } else {
            let bucket = &mut self.buckets[item as usize];
            let count = most.min(bucket.len());
            ids.extend(bucket.drain(bucket.len() - count..).rev());
            self.len -= count;
            if !bucket.is_empty() {
                return;
            }
            bucket.shrink_to(64);
            self.free_buckets.push(item);
            let slot = self.cache_slot(priority.0);
            let cached = &mut self.recent[slot].1;
            if *cached == item {
                *cached = NONE;
            }
        }
        self.heap.pop();
    }

    pub(crate) fn renumber(&mut self, new_id: impl Fn(Id) -> Id) {
        self.buckets.iter_mut().flatten().for_each(|id| *id = new_id(*id));
        let renumbered = |entry: Entry| match entry.order % 2 {
            0 => Entry { item: new_id(entry.item), ..entry },
            _ => entry,
        };
        self.heap = std::mem::take(&mut self.heap).into_iter().map(renumbered).collect();
    }
}
