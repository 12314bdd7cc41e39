//! A set of whole states, numbered in the order that they came, for a search or a sample that fits in
//! the cache.
//!
//! It is a sparse table with linear probing, where the first slot that is tried mostly decides. On the
//! benchmark's ladder, a search is a quarter slower with hashbrown's `HashTable`, which is denser.

use std::hash::{BuildHasher, Hash};
use std::ops::Deref;

/// A short search never has to grow a table of this many slots.
const FIRST_SLOTS: usize = 1 << 10;

/// Invariants: the number of slots is a power of two, and at most three eighths are in use, one for
/// each state. Such a slot holds an id plus one and, in the bits above those of a position, the same
/// bits of the state's hash. The others hold 0.
pub(crate) struct StateSet<S> {
    states: Vec<S>,
    slots: Vec<u32>,
}

/// The hash by which a table places a state or a code. The multiplication spreads those that differ
/// only in a few high or low bits.
#[inline]
pub(crate) fn place(state: &impl Hash) -> u32 {
    let hash = foldhash::fast::FixedState::default().hash_one(state);
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

impl<S: Eq + Hash> StateSet<S> {
    /// Of equal states, it keeps the first.
    #[inline(never)]
    pub(crate) fn of(states: Vec<S>) -> Self {
        let mut set = Self { states: Vec::with_capacity(128), slots: vec![0; FIRST_SLOTS] };
        set.extend(states);
        set
    }

    #[inline(never)]
    pub(crate) fn extend(&mut self, states: Vec<S>) {
        for state in states {
            self.intern(state);
        }
    }

    #[inline]
    pub(crate) fn id(&self, state: &S) -> Option<usize> {
        self.find(place(state), |stored| stored == state).ok()
    }

    /// The id of a state with this hash that `is_it` accepts, or else the position of a free slot.
    #[inline(always)]
    fn find(&self, hash: u32, is_it: impl Fn(&S) -> bool) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at] != 0 {
            // Where the high bits differ, this is past the last id.
            let id = (self.slots[at] as usize ^ hash as usize & !mask).wrapping_sub(1);
            if self.states.get(id).is_some_and(&is_it) {
                return Ok(id);
            }
            at = (at + 1) & mask;
        }
        Err(at)
    }

    #[inline(always)]
    fn enter(&mut self, at: usize, hash: u32, id: usize) {
        self.slots[at] = (hash as usize & !(self.slots.len() - 1) | (id + 1)) as u32;
    }

    /// The state's id, which is the next one if the state is new.
    #[inline(always)]
    pub(crate) fn intern(&mut self, state: S) -> usize {
        let hash = place(&state);
        let free = match self.find(hash, |stored| *stored == state) {
            Ok(id) => return id,
            Err(free) => free,
        };
        let id = self.states.len();
        self.enter(free, hash, id);
        self.states.push(state);
        if self.states.len() > self.slots.len() / 8 * 3 {
            self.grow();
        }
        id
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; self.slots.len() * if self.slots.len() < 1 << 20 { 4 } else { 2 }];
        for id in 0..self.states.len() {
            let hash = place(&self.states[id]);
            let free = self.find(hash, |_| false).expect_err("no state is accepted");
            self.enter(free, hash, id);
        }
    }

    pub(crate) fn into_vec(self) -> Vec<S> {
        self.states
    }
}

impl<S> Deref for StateSet<S> {
    type Target = [S];

    #[inline]
    fn deref(&self) -> &[S] {
        &self.states
    }
}

#[cfg(test)]
mod tests {
    use indexmap::IndexSet;

    use super::*;

    #[test]
    fn it_numbers_states_as_an_index_set_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut set = StateSet::of(Vec::new());
        let mut oracle = IndexSet::new();
        for _ in 0..40_000 {
            let state = random.u64(..20_000) << 40;
            assert_eq!(set.id(&state), oracle.get_index_of(&state));
            assert_eq!(set.intern(state), oracle.insert_full(state).0);
        }
        assert!(set.iter().eq(&oracle));
    }
}
