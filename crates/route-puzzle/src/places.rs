//! Numbers the places' names in the order that they are met.
//!
//! Most of the time of reading a large list goes to cache misses here. So the names lie end to end
//! in one string, and a short name is its own key in the table, which finds it in one miss. And
//! names are looked up many at a time, so that their misses overlap.

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use crate::limits::{self, Reserve};

/// A place in a graph: the puzzle's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(pub(crate) u32);

impl Place {
    /// Its number, counted from 0 in the order that the list names the places.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A name shorter than this is its own key: its bytes, with its length in the top byte.
const SHORT: usize = 8;
/// Set in the key of a longer name, which is a hash.
const HASHED: u64 = 1 << 63;
/// The key of the empty name, which no place has.
const VACANT: u64 = 0;

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
struct Slot {
    key: u64,
    place: Place,
}

const EMPTY_SLOT: Slot = Slot { key: VACANT, place: Place(0) };

#[derive(Clone, Debug)]
pub(crate) struct Places {
    names: String,
    /// Name `n` is `names[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    /// Open addressing with linear probing. The length is a power of two.
    slots: Vec<Slot>,
    hasher: RandomState,
}

impl Places {
    pub(crate) fn new() -> Self {
        let (slots, hasher) = (vec![EMPTY_SLOT; 16], RandomState::new());
        Self { names: String::new(), bounds: vec![0], slots, hasher }
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.len() as u32).map(Place)
    }

    pub(crate) fn name(&self, place: Place) -> &str {
        &self.names[self.bounds[place.index()]..self.bounds[place.index() + 1]]
    }

    #[inline]
    pub(crate) fn get(&self, name: &str) -> Option<Place> {
        self.find(name, self.key(name))
    }

    /// As [`get`](Self::get) for each name, in much less time once the table has outgrown the cache.
    pub(crate) fn get_all(&self, names: &[&str]) -> Vec<Option<Place>> {
        // Each pass loads what the next needs. No load in a pass waits for another, so the processor
        // has many under way at once.
        let keys: Vec<_> = names.iter().map(|name| self.key(name)).collect();
        black_box(keys.iter().fold(0, |all, &key| all ^ self.slots[self.home(key)].key));
        let hashed = keys.iter().filter(|&&key| key >= HASHED);
        let slots = hashed.map(|&key| self.slots[self.probe(key, |slot| slot.key == key)]);
        let likely: Vec<_> = slots.map(|slot| slot.place).collect();
        let starts: Vec<_> = likely.iter().map(|place| self.bounds[place.index()]).collect();
        let first_bytes = starts.iter().filter_map(|&start| self.names.as_bytes().get(start));
        black_box(first_bytes.fold(0, |all, byte| all ^ byte));
        names.iter().zip(keys).map(|(name, key)| self.find(name, key)).collect()
    }

    #[inline]
    fn find(&self, name: &str, key: u64) -> Option<Place> {
        let is_match =
            |slot: Slot| slot.key == key && (key < HASHED || self.name(slot.place) == name);
        let slot = self.slots[self.probe(key, is_match)];
        (slot.key != VACANT).then_some(slot.place)
    }

    /// Adds a name that is new and not empty.
    pub(crate) fn add<E>(&mut self, name: &str, reserve: Reserve<'_, E>) -> Result<Place, E> {
        if self.len() * 2 >= self.slots.len() {
            let larger = limits::filled(EMPTY_SLOT, self.slots.len() * 2, reserve)?;
            for (step, slot) in std::mem::replace(&mut self.slots, larger).into_iter().enumerate() {
                limits::poll(step, reserve)?;
                if slot.key != VACANT {
                    self.put(slot);
                }
            }
        }
        let place = Place(self.len() as u32);
        self.names.push_str(name);
        limits::push(&mut self.bounds, self.names.len(), reserve)?;
        self.put(Slot { key: self.key(name), place });
        Ok(place)
    }

    fn put(&mut self, slot: Slot) {
        let vacant = self.probe(slot.key, |_| false);
        self.slots[vacant] = slot;
    }

    #[inline]
    fn key(&self, name: &str) -> u64 {
        if name.len() < SHORT {
            name.bytes().fold(0, |key, byte| key << 8 | u64::from(byte)) | (name.len() as u64) << 56
        } else {
            self.hasher.hash_one(name) | HASHED
        }
    }

    /// The index of the slot where the key's way begins.
    #[inline]
    fn home(&self, key: u64) -> usize {
        // Two rounds of Fibonacci hashing: after one, names that count upwards still cluster.
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mix(mix(key)) >> (64 - self.slots.len().ilog2())) as usize
    }

    /// The index of the first slot on the key's way that matches or is vacant.
    #[inline]
    fn probe(&self, key: u64, is_match: impl Fn(Slot) -> bool) -> usize {
        let mut index = self.home(key);
        while self.slots[index].key != VACANT && !is_match(self.slots[index]) {
            index = (index + 1) & (self.slots.len() - 1);
        }
        index
    }
}
