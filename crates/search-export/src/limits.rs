//! Allocation under the search's limits.
//!
//! The rule in this crate: whatever grows with the graph is reserved before it is allocated, and the
//! watch is polled once in each pass over the graph, or once a state in a pass that calls the puzzle.

use search_runner::{Error, Watch};

/// Polls the watch, and fails if `len` values of `T` would pass the memory limit.
pub(crate) fn reserve<T>(len: usize, watch: &Watch) -> Result<(), Error> {
    watch.check()?;
    watch.reserve((len as u64).saturating_mul(size_of::<T>() as u64))
}

/// As [`reserve`], for a hash table, which may have over twice as many slots as entries.
pub(crate) fn reserve_table<T>(len: usize, watch: &Watch) -> Result<(), Error> {
    reserve::<T>(len.saturating_mul(5) / 2, watch)
}

pub(crate) fn with_capacity<T>(len: usize, watch: &Watch) -> Result<Vec<T>, Error> {
    reserve::<T>(len, watch).map(|()| Vec::with_capacity(len))
}

pub(crate) fn filled<T: Clone>(value: T, len: usize, watch: &Watch) -> Result<Vec<T>, Error> {
    reserve::<T>(len, watch).map(|()| vec![value; len])
}

pub(crate) fn collect<T>(
    values: impl ExactSizeIterator<Item = T>,
    watch: &Watch,
) -> Result<Vec<T>, Error> {
    reserve::<T>(values.len(), watch).map(|()| values.collect())
}

/// Pushes a value. A full vector may be copied as it grows, so the copy is reserved first.
pub(crate) fn push<T>(values: &mut Vec<T>, value: T, watch: &Watch) -> Result<(), Error> {
    if values.len() == values.capacity() {
        reserve::<T>(values.len(), watch)?;
    }
    values.push(value);
    Ok(())
}
