//! States as codes: a queue of them, and a set. A census keeps only the part of the queue that it
//! has yet to expand.

use std::collections::VecDeque;

use search_core::Codec;

use super::Store;
use super::codes::Codes;
use crate::hardware::prefer_huge_pages;
use crate::{Error, Limit, Watch};

pub(super) struct Packed<'a, C> {
    codec: &'a C,
    max_code: u64,
    queue: VecDeque<u64>,
    /// The number of the queue's first code.
    released: usize,
    seen: Codes,
}

impl<'a, C> Packed<'a, C> {
    pub(super) fn new<S>(codec: &'a C) -> Self
    where
        C: Codec<S>,
    {
        let (max_code, queue) = (codec.max_code(), VecDeque::new());
        Self { codec, max_code, queue, released: 0, seen: Codes::new() }
    }
}

impl<S, C: Codec<S>> Store<S> for Packed<'_, C> {
    type Offer = u64;
    const JOBS_A_THREAD: usize = 256;

    fn len(&self) -> usize {
        self.released + self.queue.len()
    }

    #[inline]
    fn with_state<R>(&self, index: usize, read: impl FnOnce(&S) -> R) -> R {
        read(&self.codec.decode(self.queue[index - self.released]))
    }

    #[inline]
    fn offer(&self, state: S) -> u64 {
        let code = self.codec.encode(&state);
        self.seen.prefetch(code);
        code
    }

    #[inline]
    fn with_offer<R>(&self, &code: &u64, read: impl FnOnce(&S) -> R) -> R {
        read(&self.codec.decode(code))
    }

    fn holds(&self, &code: &u64) -> bool {
        self.seen.holds(code)
    }

    #[inline]
    fn sift(&self, offers: &mut Vec<u64>, unknown: &mut Vec<u64>) -> Result<(), Error> {
        self.seen.drop_known(offers);
        if offers.iter().any(|&code| code > self.max_code) {
            return Err(Error::BrokenLaw("a state's code is above the codec's `max_code`"));
        }
        unknown.append(offers);
        Ok(())
    }

    fn expect(&self, offers: &[u64]) {
        offers.iter().for_each(|&code| self.seen.prefetch(code));
    }

    #[inline]
    fn commit(&mut self, offers: &mut Vec<u64>, watch: &Watch) -> Result<(), Error> {
        self.seen.reserve(self.len() + offers.len(), self.max_code, watch)?;
        self.seen.keep_new(offers);
        if self.queue.len() + offers.len() > self.queue.capacity() {
            // A ring that has wrapped moves up to half of itself when it grows.
            watch.reserve(self.queue.len().min(self.released) as u64 * 4)?;
            self.queue.try_reserve(offers.len()).map_err(|_| watch.give_up(Limit::Memory))?;
            if self.released == 0 {
                // A ring that has never wrapped is a vector, so neither conversion copies.
                let mut codes = Vec::from(std::mem::take(&mut self.queue));
                prefer_huge_pages(&mut codes);
                self.queue = codes.into();
            }
        }
        self.queue.extend(offers.iter());
        offers.clear();
        Ok(())
    }

    fn release(&mut self, index: usize) {
        self.queue.drain(..index - self.released);
        self.released = index;
    }
}
