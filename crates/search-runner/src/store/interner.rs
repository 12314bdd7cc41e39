//! A set of keys of any kind: an arena in order of discovery, and a hash table of ids.

use std::ops::ControlFlow;

use super::batch::{Batch, Id, NONE, Parent};
use super::keys::{AreTwins, Arena, Keys};
use super::table::Table;
use crate::runtime::{Watch, for_each_mut};
use crate::types::Error;

pub(super) type KeyOf<T> = <<T as KeySet>::Keys as Keys>::Key;

/// Takes the ids that one state has in two sets.
pub(crate) type Meet<'a> = &'a mut dyn FnMut(usize, usize) -> ControlFlow<()>;

/// The stored keys, numbered in order of discovery, so that it is a breadth-first queue too.
///
/// A batch is prefetched as it fills and is then filtered, on any thread. What is left of all the
/// batches of a round is inserted together, in their order. Where there are no cache misses to hide,
/// [`intern`](Self::intern) gives the same ids in one pass.
pub(crate) trait KeySet: Send + Sync {
    type Keys: Keys;

    fn len(&self) -> usize;
    fn with_key<R>(&self, id: usize, read: impl FnOnce(&KeyOf<Self>) -> R) -> R;
    fn prefetch_parents(&self, parents: &[Parent]);

    fn id(&self, key: &KeyOf<Self>, twins: AreTwins<'_>) -> Option<usize>;
    fn prefetch_key(&self, key: &KeyOf<Self>);
    fn contains(&self, key: &KeyOf<Self>, twins: AreTwins<'_>) -> bool {
        self.id(key, twins).is_some()
    }

    /// Shows each of these keys that `other` holds too, until `meet` breaks.
    fn shared(
        &self,
        ids: &mut dyn Iterator<Item = usize>,
        other: &Self,
        twins: AreTwins<'_>,
        meet: Meet<'_>,
    ) {
        let mut group = [0; 64];
        loop {
            let len = group.iter_mut().zip(&mut *ids).map(|(place, id)| *place = id).count();
            // The lookups of a group overlap: all are prefetched before any is made.
            group[..len].iter().for_each(|&id| self.with_key(id, |key| other.prefetch_key(key)));
            for &id in &group[..len] {
                // A bitmap tells quickly that it has a code, but slowly which id that has.
                let there = self.with_key(id, |key| {
                    other.contains(key, twins).then(|| other.id(key, twins)).flatten()
                });
                if there.is_some_and(|there| meet(id, there).is_break()) {
                    return;
                }
            }
            if len < group.len() {
                return;
            }
        }
    }

    /// Gives each of a batch's candidates its id, stores the new ones, and empties the batch of keys.
    fn intern(
        &mut self,
        batch: &mut Batch<Self::Keys>,
        twins: AreTwins<'_>,
        watch: &Watch,
    ) -> Result<(), Error>;

    /// Starts loading what is needed to look up the candidates from `first` on.
    fn prefetch(&self, batch: &mut Batch<Self::Keys>, first: usize);
    /// Gives each prefetched candidate from `first` on its id, if it has one.
    fn look_up(
        &self,
        batch: &mut Batch<Self::Keys>,
        first: usize,
        twins: AreTwins<'_>,
    ) -> Result<(), Error>;
    /// Drops the prefetched candidates from `first` on that are stored.
    #[inline]
    fn filter_seen(
        &self,
        batch: &mut Batch<Self::Keys>,
        first: usize,
        twins: AreTwins<'_>,
    ) -> Result<(), Error> {
        self.look_up(batch, first, twins)?;
        batch.list.keep_new(first);
        batch.keys.retain(first, &batch.list.keep);
        Ok(())
    }
    /// After `filter_seen`, where it does not matter which of two equal candidates is stored.
    #[inline]
    fn claim(&self, _batch: &mut Batch<Self::Keys>, _first: usize) {}
    /// Prepares a full batch for being inserted beside others, while it is still in the cache.
    #[inline]
    fn prepare(&self, _batch: &mut Batch<Self::Keys>) {}
    /// Stores the new keys and empties the batches of keys. Several batches need a thread pool.
    fn insert(
        &mut self,
        batches: &mut [Batch<Self::Keys>],
        twins: AreTwins<'_>,
        watch: &Watch,
    ) -> Result<(), Error>;
}

/// The table holds exactly the ids of the arena, and has room for one more.
#[derive(Default)]
pub(crate) struct Interner<A> {
    pub(crate) arena: A,
    table: Table,
}

impl<A: Arena> Interner<A> {
    #[inline(never)]
    fn find(&self, hash: u32, key: &KeyOf<Self>, twins: AreTwins<'_>) -> Option<Id> {
        self.table.find(hash, |id| A::Keys::are_equal(self.arena.get(id as usize), key, twins)).ok()
    }

    #[inline]
    fn make_room(&mut self, more: usize, in_parallel: bool, watch: &Watch) -> Result<(), Error> {
        let wanted = self.len() + more + 1;
        if self.table.has_room(wanted) { Ok(()) } else { self.grow(wanted, in_parallel, watch) }
    }

    #[cold]
    fn grow(&mut self, wanted: usize, in_parallel: bool, watch: &Watch) -> Result<(), Error> {
        let arena = &self.arena;
        self.table.rebuild(
            (arena.len(), wanted),
            &|ids, hashes| hashes.extend(ids.map(|id| A::Keys::hash(arena.get(id)))),
            in_parallel,
            watch,
        )
    }

    #[inline(never)]
    fn number_in_parallel(
        &mut self,
        batches: &mut [Batch<A::Keys>],
        twins: AreTwins<'_>,
    ) -> Result<(), Error> {
        // The table writes the lists while it reads the keys of any batch, so they are borrowed apart.
        let mut keys = Vec::new();
        let mut lists = Vec::new();
        for batch in batches.iter_mut() {
            keys.push(&batch.keys);
            lists.push(&mut batch.list);
        }
        self.table.insert_all(self.arena.len(), &mut lists, &|(batch, index), (other, at)| {
            A::Keys::are_equal(keys[batch].get(index), keys[other].get(at), twins)
        })?;
        for_each_mut(batches, &|_, batch| {
            // Only a search with costs asks for the ids of the candidates that lost.
            if !batch.list.edges.is_empty() {
                self.table.resolve(&mut batch.list);
            }
            batch.keys.retain(0, &batch.list.keep);
            Ok(())
        })
    }
}

impl<A: Arena> KeySet for Interner<A> {
    type Keys = A::Keys;

    #[inline]
    fn len(&self) -> usize {
        self.arena.len()
    }

    #[inline]
    fn with_key<R>(&self, id: usize, read: impl FnOnce(&KeyOf<Self>) -> R) -> R {
        read(self.arena.get(id))
    }

    fn prefetch_parents(&self, parents: &[Parent]) {
        self.arena.prefetch(parents.iter().map(|parent| parent.id as usize));
    }

    fn id(&self, key: &KeyOf<Self>, twins: AreTwins<'_>) -> Option<usize> {
        self.find(A::Keys::hash(key), key, twins).map(|id| id as usize)
    }

    #[inline]
    fn prefetch_key(&self, key: &KeyOf<Self>) {
        self.table.prefetch(A::Keys::hash(key));
    }

    #[inline(never)]
    fn intern(
        &mut self,
        Batch { keys, list }: &mut Batch<A::Keys>,
        twins: AreTwins<'_>,
        watch: &Watch,
    ) -> Result<(), Error> {
        self.make_room(keys.len(), false, watch)?;
        list.ids.resize(keys.len(), NONE);
        debug_assert!(list.hashes.is_empty(), "the batch was prefetched for `insert`");
        let mut ids = list.ids.iter_mut();
        let table = &mut self.table;
        self.arena.append_if(keys, watch, |arena, key| {
            let new = arena.len() as Id;
            let is_equal = |id| id < new && A::Keys::are_equal(arena.get(id as usize), key, twins);
            let id = table.find_or_enter(A::Keys::hash(key), new, is_equal);
            *ids.next().expect("each key has a place") = id;
            id == new
        })
    }

    #[inline(never)]
    fn prefetch(&self, Batch { keys, list }: &mut Batch<A::Keys>, first: usize) {
        list.hashes.extend((first..keys.len()).map(|index| {
            let hash = A::Keys::hash(keys.get(index));
            self.table.prefetch(hash);
            hash
        }));
    }

    #[inline(never)]
    fn look_up(
        &self,
        batch: &mut Batch<A::Keys>,
        first: usize,
        twins: AreTwins<'_>,
    ) -> Result<(), Error> {
        let Batch { keys, list } = batch;
        // The tags give likely ids, whose keys are all loaded together before any is compared.
        self.table.guess(list, first, self.arena.len());
        self.arena.prefetch(list.scratch.iter().map(|&index| list.ids[index as usize] as usize));
        for &index in &list.scratch {
            let id = &mut list.ids[index as usize];
            let key = keys.get(index as usize);
            if !A::Keys::are_equal(self.arena.get(*id as usize), key, twins) {
                *id = self.find(list.hashes[index as usize], key, twins).unwrap_or(NONE);
            }
        }
        Ok(())
    }

    #[inline]
    fn insert(
        &mut self,
        batches: &mut [Batch<A::Keys>],
        twins: AreTwins<'_>,
        watch: &Watch,
    ) -> Result<(), Error> {
        let candidates = batches.iter().map(|batch| batch.keys.len()).sum();
        self.make_room(candidates, batches.len() > 1, watch)?;
        if let [Batch { keys, list }] = batches {
            let are_equal = |a, b| A::Keys::are_equal(keys.get(a), keys.get(b), twins);
            self.table.insert(self.arena.len(), list, &are_equal);
            if list.added < keys.len() {
                keys.retain(0, &list.keep);
            }
        } else {
            self.number_in_parallel(batches, twins)?;
        }
        batches.iter_mut().try_for_each(|batch| self.arena.append(&mut batch.keys, watch))
    }
}
