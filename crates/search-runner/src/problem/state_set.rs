//! A set of whole states, numbered in the order that they came, for a search or a sample that fits in
//! the cache.
//!
//! The ladder in the benchmark shows what it gains over `IndexSet`, which pathfinding uses: its ids take
//! half the room, it keeps no hashes, and a short search never has to grow it.

use std::hash::{BuildHasher, Hash};
use std::ops::Deref;

use hashbrown::HashTable;

/// It begins with room for this many.
const ROOM: usize = 200;

/// The table holds exactly the positions in `states`.
pub(crate) struct StateSet<S> {
    states: Vec<S>,
    ids: HashTable<u32>,
}

#[inline]
fn hash(state: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(state)
}

impl<S: Eq + Hash> StateSet<S> {
    /// Of equal states, it keeps the first.
    #[inline(never)]
    pub(crate) fn of(states: Vec<S>) -> Self {
        let room = ROOM.max(states.len());
        let mut set = Self { states: Vec::with_capacity(room), ids: HashTable::with_capacity(room) };
        set.extend(states);
        set
    }

    #[inline(never)]
    pub(crate) fn extend(&mut self, states: Vec<S>) {
        states.into_iter().for_each(|state| _ = self.intern(state));
    }

    #[inline]
    pub(crate) fn id(&self, state: &S) -> Option<usize> {
        self.find(hash(state), state)
    }

    #[inline]
    fn find(&self, hash: u64, state: &S) -> Option<usize> {
        self.ids.find(hash, |&id| self.states[id as usize] == *state).map(|&id| id as usize)
    }

    /// The state's id, which is the next one if the state is new.
    #[inline]
    pub(crate) fn intern(&mut self, state: S) -> usize {
        let own_hash = hash(&state);
        self.find(own_hash, &state).unwrap_or_else(|| {
            let id = self.states.len();
            self.ids.insert_unique(own_hash, id as u32, |&id| hash(&self.states[id as usize]));
            self.states.push(state);
            id
        })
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
