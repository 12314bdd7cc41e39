//! Whole states: an arena in order of discovery, and an open-addressed table of four bytes a slot.
//!
//! A slot holds a state's number and, in the bits that the number leaves free, part of its hash.
//! That tag only saves reads of the arena: states are always compared, so none is ever dropped.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::Store;
use crate::hardware::{prefer_huge_pages, prefetch, zeroed};
use crate::{Error, Limit, Watch};

pub(crate) struct Whole<S> {
    states: Vec<S>,
    /// Zero, or a tag above a state's number plus one.
    slots: Vec<u32>,
    /// The table has 2^`bits` slots, and a number takes as many bits.
    bits: u32,
}

pub(crate) struct Hashed<S> {
    state: S,
    hash: u32,
    /// The first state whose tag matches, counted from 1.
    lookalike: u32,
}

#[inline]
fn hash_of(state: &impl Hash) -> u32 {
    // The multiplication spreads keys that differ only in a few high or low bits.
    (FixedState::default().hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

impl<S: Eq + Hash> Whole<S> {
    pub(crate) fn new() -> Self {
        Self { states: Vec::new(), slots: vec![0; 1 << 8], bits: 8 }
    }

    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    pub(crate) fn number_of(&self, state: &S) -> Option<usize> {
        self.probe(hash_of(state), |number| self.states[number] == *state).ok()
    }

    #[inline]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// The first number with a matching tag that `accept` takes, or else the free slot.
    #[inline]
    fn probe(&self, hash: u32, accept: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mask = self.mask();
        let mut at = hash & mask;
        loop {
            let slot = self.slots[at as usize];
            if slot == 0 {
                return Err(at as usize);
            }
            if slot ^ hash <= mask && accept((slot & mask) as usize - 1) {
                return Ok((slot & mask) as usize - 1);
            }
            at = at.wrapping_add(1) & mask;
        }
    }

    #[inline]
    fn fill(&mut self, at: usize, hash: u32, number: usize) {
        self.slots[at] = hash & !self.mask() | (number as u32 + 1);
    }

    /// Rebuilds the table from the arena, so the old table is freed before the new one is made.
    #[cold]
    fn grow(&mut self, wanted: usize, watch: &Watch) -> Result<(), Error> {
        // A small table costs little memory, and growing it faster saves hashing every state again.
        let step = if self.bits < 20 { 2 } else { 1 };
        self.bits = (self.bits + step).max((wanted / 5 * 8).next_power_of_two().ilog2());
        if self.bits > u32::BITS {
            return Err(watch.give_up(Limit::Memory));
        }
        self.slots = Vec::new();
        self.slots = zeroed(1 << self.bits, watch)?;
        let mut hashes = Vec::new();
        for first in (0..self.states.len()).step_by(256) {
            if first % (1 << 16) == 0 {
                watch.check()?;
            }
            hashes.extend(self.states[first..].iter().take(256).map(hash_of));
            hashes.iter().for_each(|hash| prefetch(&self.slots, (hash & self.mask()) as usize));
            for (number, hash) in (first..).zip(hashes.drain(..)) {
                if let Err(at) = self.probe(hash, |_| false) {
                    self.fill(at, hash, number);
                }
            }
        }
        Ok(())
    }
}

impl<S: Eq + Hash + Send + Sync> Store<S> for Whole<S> {
    type Offer = Hashed<S>;
    const JOBS_A_THREAD: usize = 32;

    fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    fn with_state<R>(&self, index: usize, read: impl FnOnce(&S) -> R) -> R {
        read(&self.states[index])
    }

    #[inline]
    fn offer(&self, state: S) -> Hashed<S> {
        let hash = hash_of(&state);
        prefetch(&self.slots, (hash & self.mask()) as usize);
        Hashed { state, hash, lookalike: 0 }
    }

    #[inline]
    fn with_offer<R>(&self, offer: &Hashed<S>, read: impl FnOnce(&S) -> R) -> R {
        read(&offer.state)
    }

    fn holds(&self, offer: &Hashed<S>) -> bool {
        self.probe(offer.hash, |number| self.states[number] == offer.state).is_ok()
    }

    fn sift(&self, offers: &mut Vec<Hashed<S>>, unknown: &mut Vec<Hashed<S>>) -> Result<(), Error> {
        for offer in offers.iter_mut() {
            if let Ok(number) = self.probe(offer.hash, |_| true) {
                prefetch(&self.states, number);
                offer.lookalike = number as u32 + 1;
            }
        }
        unknown.extend(offers.drain(..).filter(|offer| {
            let lookalike = self.states.get((offer.lookalike as usize).wrapping_sub(1));
            lookalike.is_none_or(|state| *state != offer.state && !self.holds(offer))
        }));
        Ok(())
    }

    fn expect(&self, offers: &[Hashed<S>]) {
        offers.iter().for_each(|offer| prefetch(&self.slots, (offer.hash & self.mask()) as usize));
    }

    fn commit(&mut self, offers: &mut Vec<Hashed<S>>, watch: &Watch) -> Result<(), Error> {
        let wanted = self.states.len() + offers.len();
        if wanted > self.slots.len() / 8 * 5 {
            self.grow(wanted, watch)?;
        }
        if wanted > self.states.capacity() {
            self.states.try_reserve(offers.len()).map_err(|_| watch.give_up(Limit::Memory))?;
            prefer_huge_pages(&mut self.states);
        }
        for Hashed { state, hash, .. } in offers.drain(..) {
            if let Err(at) = self.probe(hash, |number| self.states[number] == state) {
                self.fill(at, hash, self.states.len());
                self.states.push(state);
            }
        }
        Ok(())
    }

    fn release(&mut self, _: usize) {}
}
