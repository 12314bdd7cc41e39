//! Lists of keys. A batch of successors is one list, and the arena of stored states is another.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::numbers::Numbers;
use crate::problem::place;
use crate::runtime::{Watch, make_room, prefetch, prefetch_last_byte};
use crate::types::Error;

/// Says whether two packed keys that differ in their bytes stand for equal states.
pub(crate) type AreTwins<'a> = &'a (dyn Fn(&[u8], &[u8]) -> bool + Sync);

/// For keys that are equal only if their bytes are.
pub(crate) const NO_TWINS: AreTwins<'static> = &|_, _| false;

/// A packed key begins with this many bytes of its state's own hash.
pub(crate) const TAG: usize = 4;

/// The keys of a batch: few, and soon dropped or moved to an [`Arena`].
pub(crate) trait Keys: Default + Send + Sync {
    type Key: ?Sized;

    fn len(&self) -> usize;
    fn get(&self, index: usize) -> &Self::Key;
    fn are_equal(a: &Self::Key, b: &Self::Key, twins: AreTwins<'_>) -> bool;
    fn hash(key: &Self::Key) -> u32;
    /// Of the keys from `first` on, keeps those whose flag is set.
    fn retain(&mut self, first: usize, keep: &[bool]);
}

/// The stored keys, by id.
pub(crate) trait Arena: Default + Send + Sync {
    type Keys: Keys;

    fn len(&self) -> usize;
    fn get(&self, id: usize) -> &<Self::Keys as Keys>::Key;
    /// Starts loading the keys with these ids.
    fn prefetch(&self, ids: impl Iterator<Item = usize> + Clone);
    /// Moves a batch's keys to the end.
    fn append(&mut self, keys: &mut Self::Keys, watch: &Watch) -> Result<(), Error>;
    /// As `append`, one by one, for the keys that `is_new` accepts. It is shown the arena as it grows.
    fn append_if(
        &mut self,
        keys: &mut Self::Keys,
        watch: &Watch,
        is_new: impl FnMut(&Self, &<Self::Keys as Keys>::Key) -> bool,
    ) -> Result<(), Error>;
}

impl<T: Eq + Hash + Send + Sync> Keys for Vec<T> {
    type Key = T;

    #[inline]
    fn len(&self) -> usize {
        self.len()
    }
    #[inline]
    fn get(&self, index: usize) -> &T {
        &self[index]
    }
    #[inline]
    fn are_equal(a: &T, b: &T, _: AreTwins<'_>) -> bool {
        a == b
    }
    #[inline]
    fn hash(key: &T) -> u32 {
        place(key)
    }
    fn retain(&mut self, first: usize, keep: &[bool]) {
        // No branch on the flags, which no processor could predict.
        let rest = &mut self[first..];
        let mut kept = 0;
        for (index, &keep) in keep[..rest.len()].iter().enumerate() {
            rest.swap(kept, index);
            kept += usize::from(keep);
        }
        self.truncate(first + kept);
    }
}

impl<T: Eq + Hash + Send + Sync> Arena for Vec<T> {
    type Keys = Self;

    #[inline]
    fn len(&self) -> usize {
        self.len()
    }
    #[inline]
    fn get(&self, id: usize) -> &T {
        &self[id]
    }
    #[inline]
    fn prefetch(&self, ids: impl Iterator<Item = usize> + Clone) {
        for id in ids.clone() {
            prefetch(self, id);
            if const { size_of::<T>() > 16 || !size_of::<T>().is_power_of_two() } {
                prefetch_last_byte(self, id);
            }
        }
        if const { std::mem::needs_drop::<T>() } {
            ids.for_each(|id| self[id].hash(&mut PrefetchSlices));
        }
    }
    #[inline]
    fn append(&mut self, keys: &mut Self, watch: &Watch) -> Result<(), Error> {
        make_room(self, keys.len(), watch)?;
        self.append(keys);
        Ok(())
    }
    #[inline]
    fn append_if(
        &mut self,
        keys: &mut Self,
        watch: &Watch,
        mut is_new: impl FnMut(&Self, &T) -> bool,
    ) -> Result<(), Error> {
        make_room(self, keys.len(), watch)?;
        for key in keys.drain(..) {
            if is_new(self, &key) {
                self.push(key);
            }
        }
        Ok(())
    }
}

/// `Hash` is the only way to learn where a state keeps its vectors and strings. This hasher
/// prefetches each slice that it is shown, and computes nothing.
struct PrefetchSlices;

impl Hasher for PrefetchSlices {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        prefetch(bytes, 0);
        // `memcmp` loads 32 bytes, however few it compares.
        prefetch(bytes, bytes.len().max(32) - 1);
    }
    fn finish(&self) -> u64 {
        0
    }
}

/// Byte strings, end to end. As keys of the registry, each begins with a [`TAG`].
pub(crate) struct ByteStrings {
    bytes: Vec<u8>,
    /// Where each begins, and then where the last one ends.
    bounds: Vec<usize>,
}

impl Default for ByteStrings {
    fn default() -> Self {
        Self { bytes: Vec::new(), bounds: vec![0] }
    }
}

impl ByteStrings {
    /// Adds the string that `write` appends.
    #[inline]
    pub(crate) fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.bounds.push(self.bytes.len());
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.bounds.truncate(1);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.bounds.windows(2).map(|span| &self.bytes[span[0]..span[1]])
    }
}

impl Keys for ByteStrings {
    type Key = [u8];

    #[inline]
    fn len(&self) -> usize {
        self.bounds.len() - 1
    }
    #[inline]
    fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.bounds[index]..self.bounds[index + 1]]
    }
    /// By words, the last of which overlaps. A call of `memcmp` would take longer than that, and
    /// would load past the key into a cache line that was not prefetched.
    #[inline]
    fn are_equal(a: &[u8], b: &[u8], twins: AreTwins<'_>) -> bool {
        fn by_words<const N: usize>(a: &[u8], b: &[u8]) -> bool {
            let mut words = a.as_chunks::<N>().0.iter().zip(b.as_chunks::<N>().0);
            a.last_chunk::<N>() == b.last_chunk::<N>() && words.all(|(a, b)| a == b)
        }
        let are_alike = match a.len() {
            len if len != b.len() => false,
            8.. => by_words::<8>(a, b),
            _ => by_words::<TAG>(a, b),
        };
        are_alike || Self::hash(a) == Self::hash(b) && twins(&a[TAG..], &b[TAG..])
    }
    #[inline]
    fn hash(key: &[u8]) -> u32 {
        u32::from_le_bytes(*key.first_chunk().expect("a key begins with its tag"))
    }
    fn retain(&mut self, first: usize, keep: &[bool]) {
        let mut kept = first;
        let mut start = self.bounds[first];
        for (index, &keep) in (first..self.len()).zip(keep) {
            let end = self.bounds[index + 1];
            if keep {
                self.bytes.copy_within(start..end, self.bounds[kept]);
                self.bounds[kept + 1] = self.bounds[kept] + end - start;
                kept += 1;
            }
            start = end;
        }
        self.bounds.truncate(kept + 1);
        self.bytes.truncate(self.bounds[kept]);
    }
}

/// Stored byte strings. While all have one length, they need no offsets.
#[derive(Default)]
pub(crate) struct ByteArena {
    bytes: Vec<u8>,
    len: usize,
    width: usize,
    /// Where each begins, and then where the last one ends.
    bounds: Option<Numbers>,
}

impl ByteArena {
    #[inline]
    fn span(&self, id: usize) -> Range<usize> {
        match &self.bounds {
            None => id * self.width..(id + 1) * self.width,
            Some(bounds) => bounds.get(id) as usize..bounds.get(id + 1) as usize,
        }
    }

    #[inline]
    fn push(&mut self, key: &[u8], watch: &Watch) -> Result<(), Error> {
        if self.len == 0 {
            self.width = key.len();
        } else if key.len() != self.width && self.bounds.is_none() {
            // The first key of another length makes offsets necessary for all.
            let mut bounds = Numbers::zeroed(self.len + 1, self.bytes.len() as u64, watch)?;
            (0..=self.len).try_for_each(|id| bounds.set(id, (id * self.width) as u64, watch))?;
            self.bounds = Some(bounds);
        }
        make_room(&mut self.bytes, key.len(), watch)?;
        self.bytes.extend_from_slice(key);
        self.len += 1;
        self.bounds.as_mut().map_or(Ok(()), |bounds| bounds.push(self.bytes.len() as u64, watch))
    }
}

impl Arena for ByteArena {
    type Keys = ByteStrings;

    #[inline]
    fn len(&self) -> usize {
        self.len
    }
    #[inline]
    fn get(&self, id: usize) -> &[u8] {
        &self.bytes[self.span(id)]
    }
    #[inline]
    fn prefetch(&self, ids: impl Iterator<Item = usize> + Clone) {
        if let Some(bounds) = &self.bounds {
            ids.clone().for_each(|id| bounds.prefetch(id));
        }
        for span in ids.map(|id| self.span(id)) {
            prefetch(&self.bytes, span.start);
            prefetch(&self.bytes, span.end.saturating_sub(1));
        }
    }
    fn append(&mut self, keys: &mut ByteStrings, watch: &Watch) -> Result<(), Error> {
        // If all the keys have the arena's one width, their bytes are copied at once.
        let mut ends = keys.bounds.iter().enumerate();
        if self.bounds.is_some() || ends.any(|(count, &end)| end != count * self.width) {
            keys.iter().try_for_each(|key| self.push(key, watch))?;
        } else {
            make_room(&mut self.bytes, keys.bytes.len(), watch)?;
            self.bytes.extend_from_slice(&keys.bytes);
            self.len += keys.len();
        }
        keys.clear();
        Ok(())
    }
    #[inline]
    fn append_if(
        &mut self,
        keys: &mut ByteStrings,
        watch: &Watch,
        mut is_new: impl FnMut(&Self, &[u8]) -> bool,
    ) -> Result<(), Error> {
        for key in keys.iter() {
            if is_new(self, key) {
                self.push(key, watch)?;
            }
        }
        keys.clear();
        Ok(())
    }
}
