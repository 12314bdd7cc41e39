//! A set of codes. It starts as a hash table, and is indexed by code once enough of the range is
//! in use, so a short search of a vast puzzle never pays for the whole range.

use super::batch::{Batch, Id, NONE, Parent};
use super::bitmap::{Bitmap, split_by_shard};
use super::form::CODE_TOO_LARGE;
use super::interner::{Interner, KeySet};
use super::keys::AreTwins;
use crate::runtime::watch::Watch;
use crate::types::error::Error;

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
