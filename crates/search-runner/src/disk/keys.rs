//! A list of states in the form that goes to disk: codes or packed bytes.
//!
//! On disk each code is its distance from the one before, often in one byte.
//! Each packed key leaves out the bytes that it shares with the one before.

use std::ops::Range;

use super::plan::Buckets;
use crate::store::{KeyList, Portable};
use crate::types::Error;

pub(super) trait DiskKeys: Default + Send + Sync {
    type Key<'a>: Copy + Ord
    where
        Self: 'a;

    fn len(&self) -> usize;
    /// The bytes of memory that the keys take.
    fn size(&self) -> usize;
    fn get(&self, index: usize) -> Self::Key<'_>;
    fn bucket(&self, index: usize, buckets: Buckets) -> usize;

    /// How many of the sorted keys from `start` on are no greater than the first of `bound`.
    fn count_up_to(&self, start: usize, bound: &Self) -> usize;

    fn push_from(&mut self, other: &Self, index: usize);
    fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        range.for_each(|index| self.push_from(other, index));
    }
    fn clear(&mut self);
    fn remove(&mut self, range: Range<usize>);
    /// Goes on with a subtraction of the sorted `other` until it or this list is used up.
    fn subtract(&mut self, other: &Self, at: Subtraction) -> Subtraction;

    /// Sorts the keys and drops repeats.
    fn sort_unique(&mut self);
    /// The same, for sorted lists that were put end to end.
    fn merge_unique(&mut self);

    /// Appends the keys, which must be sorted, in compressed form.
    fn encode(&self, bytes: &mut Vec<u8>);
    /// Appends the keys that `encode` wrote. `None` if it cannot have written these bytes.
    fn decode(&mut self, bytes: &[u8]) -> Option<()>;

    /// Some of the keys, for the puzzle.
    fn to_list(&self, range: Range<usize>) -> KeyList;
    /// Appends what `fill` puts in a list.
    fn extend_with(
        &mut self,
        fill: &mut dyn FnMut(&mut KeyList) -> Result<(), Error>,
    ) -> Result<(), Error>;

    /// Appends the successors of some of the parents.
    fn add_successors(
        &mut self,
        puzzle: &dyn Portable,
        parents: &Self,
        range: Range<usize>,
    ) -> Result<(), Error> {
        self.extend_with(&mut |successors| {
            puzzle.expand(&parents.to_list(range.clone()), successors)
        })
    }

    /// The keys as numbers, if they are codes.
    fn as_codes(&mut self) -> Option<&mut Vec<u64>> {
        None
    }

    /// A list of one of the keys.
    fn single(&self, index: usize) -> Self {
        let mut single = Self::default();
        single.push_from(self, index);
        single
    }

    /// Where the first of `other`'s keys is among these.
    fn position(&self, other: &Self) -> Option<usize> {
        (0..self.len()).find(|&index| self.get(index) == other.get(0))
    }
}

/// How far a subtraction of one sorted list from another has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Subtraction {
    /// The keys that remain are moved to the front of the list.
    pub(super) kept: usize,
    pub(super) read: usize,
    /// The place in the list that is subtracted.
    pub(super) other: usize,
}

impl Subtraction {
    /// The loop has no branch but its own, since the order of two keys cannot be predicted.
    #[inline]
    pub(super) fn advance<T: Copy>(
        mut self,
        items: &mut [T],
        others: &[T],
        compare: impl Fn(T, T) -> (bool, bool),
    ) -> Self {
        while let (Some(&item), Some(&other)) = (items.get(self.read), others.get(self.other)) {
            let (is_less, is_greater) = compare(item, other);
            items[self.kept] = item;
            self.kept += usize::from(is_less);
            self.read += usize::from(!is_greater);
            self.other += usize::from(!is_less);
        }
        self
    }
}

/// Writes a number as postcard does, in LEB128. Most take one byte, which is its value.
#[inline(always)]
pub(crate) fn write_number(bytes: &mut Vec<u8>, number: u64) {
    match number {
        0..0x80 => bytes.push(number as u8),
        _ => {
            *bytes = postcard::to_extend(&number, std::mem::take(bytes)).expect("a vector has room")
        }
    }
}

#[inline(always)]
pub(crate) fn read_number(bytes: &mut &[u8]) -> Option<u64> {
    let (number, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(number)
}

#[derive(Default)]
pub(super) struct Codes(pub(super) Vec<u64>);

impl DiskKeys for Codes {
    type Key<'a> = u64;

    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }
    #[inline]
    fn size(&self) -> usize {
        size_of_val(&self.0[..])
    }
    #[inline]
    fn get(&self, index: usize) -> u64 {
        self.0[index]
    }
    #[inline]
    fn bucket(&self, index: usize, buckets: Buckets) -> usize {
        buckets.of_code(self.0[index])
    }
    fn count_up_to(&self, start: usize, bound: &Self) -> usize {
        self.0[start..].partition_point(|&code| code <= bound.0[0])
    }

    #[inline]
    fn push_from(&mut self, other: &Self, index: usize) {
        self.0.push(other.0[index]);
    }
    fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        self.0.extend_from_slice(&other.0[range]);
    }
    fn clear(&mut self) {
        self.0.clear();
    }
    fn remove(&mut self, range: Range<usize>) {
        self.0.drain(range);
    }
    fn subtract(&mut self, other: &Self, at: Subtraction) -> Subtraction {
        at.advance(&mut self.0, &other.0, |a, b| (a < b, a > b))
    }

    fn sort_unique(&mut self) {
        self.0.sort_unstable();
        self.0.dedup();
    }
    fn merge_unique(&mut self) {
        // The stable sort finds the sorted stretches and merges them.
        self.0.sort();
        self.0.dedup();
    }

    // These two work on a local vector, whose length can stay in a register.
    fn encode(&self, bytes: &mut Vec<u8>) {
        let mut local = std::mem::take(bytes);
        let mut previous = 0;
        for &code in &self.0 {
            write_number(&mut local, code - previous);
            previous = code;
        }
        *bytes = local;
    }
    fn decode(&mut self, mut bytes: &[u8]) -> Option<()> {
        let mut codes = std::mem::take(&mut self.0);
        let mut code = 0u64;
        while !bytes.is_empty() {
            code = code.checked_add(read_number(&mut bytes)?)?;
            codes.push(code);
        }
        self.0 = codes;
        Some(())
    }

    fn to_list(&self, range: Range<usize>) -> KeyList {
        KeyList { codes: self.0[range].to_vec(), ..KeyList::default() }
    }
    fn extend_with(
        &mut self,
        fill: &mut dyn FnMut(&mut KeyList) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut list = KeyList { codes: std::mem::take(&mut self.0), ..KeyList::default() };
        fill(&mut list).map(|()| self.0 = list.codes)
    }

    #[inline]
    fn as_codes(&mut self) -> Option<&mut Vec<u64>> {
        Some(&mut self.0)
    }
}

#[derive(Default)]
pub(super) struct Packed {
    entries: Vec<Span>,
    arena: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Span {
    /// The first eight bytes, padded with zeros. They settle most comparisons.
    prefix: u64,
    start: usize,
    end: usize,
}

impl Span {
    #[inline]
    fn key(self, arena: &[u8]) -> (u64, &[u8]) {
        (self.prefix, &arena[self.start..self.end])
    }
}

impl Packed {
    /// Adds the key that `write` appends.
    #[inline]
    pub(super) fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.arena.len();
        write(&mut self.arena);
        let key = &self.arena[start..];
        let prefix = match key.first_chunk() {
            Some(&first) => u64::from_be_bytes(first),
            None => key.iter().rev().fold(0, |rest, &byte| rest >> 8 | u64::from(byte) << 56),
        };
        self.entries.push(Span { prefix, start, end: self.arena.len() });
    }

    #[inline]
    pub(super) fn bytes(&self, index: usize) -> &[u8] {
        self.get(index).1
    }

    fn dedup(&mut self) {
        self.entries.dedup_by(|a, b| a.key(&self.arena) == b.key(&self.arena));
    }
}

impl DiskKeys for Packed {
    type Key<'a> = (u64, &'a [u8]);

    #[inline]
    fn len(&self) -> usize {
        self.entries.len()
    }
    #[inline]
    fn size(&self) -> usize {
        size_of_val(&self.entries[..]) + self.arena.len()
    }
    #[inline]
    fn get(&self, index: usize) -> (u64, &[u8]) {
        self.entries[index].key(&self.arena)
    }
    #[inline]
    fn bucket(&self, index: usize, _: Buckets) -> usize {
        Buckets::of_bytes(self.bytes(index))
    }
    fn count_up_to(&self, start: usize, bound: &Self) -> usize {
        self.entries[start..].partition_point(|entry| entry.key(&self.arena) <= bound.get(0))
    }

    #[inline]
    fn push_from(&mut self, other: &Self, index: usize) {
        let (prefix, key) = other.get(index);
        let start = self.arena.len();
        self.arena.extend_from_slice(key);
        self.entries.push(Span { prefix, start, end: self.arena.len() });
    }
    fn clear(&mut self) {
        self.entries.clear();
        self.arena.clear();
    }
    fn remove(&mut self, range: Range<usize>) {
        self.entries.drain(range);
    }
    fn subtract(&mut self, other: &Self, at: Subtraction) -> Subtraction {
        at.advance(&mut self.entries, &other.entries, |a, b| {
            let order = a.key(&self.arena).cmp(&b.key(&other.arena));
            (order.is_lt(), order.is_gt())
        })
    }

    fn sort_unique(&mut self) {
        self.entries.sort_unstable_by_key(|entry| entry.key(&self.arena));
        self.dedup();
    }
    fn merge_unique(&mut self) {
        self.entries.sort_by_key(|entry| entry.key(&self.arena));
        self.dedup();
    }

    fn to_list(&self, range: Range<usize>) -> KeyList {
        let mut list = KeyList::default();
        range.for_each(|index| {
            list.packed.push_with(|bytes| bytes.extend_from_slice(self.bytes(index)))
        });
        list
    }
    fn extend_with(
        &mut self,
        fill: &mut dyn FnMut(&mut KeyList) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut list = KeyList::default();
        fill(&mut list)?;
        list.packed.iter().for_each(|key| self.push_with(|arena| arena.extend_from_slice(key)));
        Ok(())
    }

    fn encode(&self, bytes: &mut Vec<u8>) {
        let mut previous: &[u8] = &[];
        for key in (0..self.len()).map(|index| self.bytes(index)) {
            let shared = key.iter().zip(previous).take_while(|(a, b)| a == b).count();
            write_number(bytes, shared as u64);
            write_number(bytes, (key.len() - shared) as u64);
            bytes.extend_from_slice(&key[shared..]);
            previous = key;
        }
    }
    fn decode(&mut self, mut bytes: &[u8]) -> Option<()> {
        let mut previous = self.arena.len();
        while !bytes.is_empty() {
            let start = self.arena.len();
            let shared = read_number(&mut bytes)? as usize;
            let fresh = read_number(&mut bytes)? as usize;
            let rest = bytes.split_off(..fresh).filter(|_| shared <= start - previous)?;
            self.push_with(|arena| {
                arena.extend_from_within(previous..previous + shared);
                arena.extend_from_slice(rest);
            });
            previous = start;
        }
        Some(())
    }
}
