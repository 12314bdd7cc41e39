//! Loops that the threads of the current pool share. They take trait objects, so that rayon is compiled
//! only once.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use crate::types::Error;

/// With this many pieces for each thread, one that is slow holds the others up only a little.
const PIECES_PER_THREAD: usize = 16;

/// Locks a mutex even after a panic of the puzzle's, which reaches the caller by itself.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `work` with each number below `count`: in the current pool, or directly if there is one.
pub(crate) fn for_each(
    count: usize,
    work: &(dyn Fn(usize) -> Result<(), Error> + Sync),
) -> Result<(), Error> {
    match count {
        1 => work(0),
        _ => (0..count).into_par_iter().with_max_len(1).try_for_each(work),
    }
}

/// As [`for_each`], with one item for each call.
pub(crate) fn for_each_mut<T: Send>(
    items: &mut [T],
    work: &(dyn Fn(usize, &mut T) -> Result<(), Error> + Sync),
) -> Result<(), Error> {
    let items: Vec<_> = items.iter_mut().map(Mutex::new).collect();
    for_each(items.len(), &|index| work(index, &mut lock(&items[index])))
}

/// Cuts a range into pieces for this many threads, and gives what `work` makes of each, in order.
pub(crate) fn map_pieces<T: Clone + Default + Send>(
    range: Range<usize>,
    threads: usize,
    work: &(dyn Fn(Range<usize>) -> Result<T, Error> + Sync),
) -> Result<Vec<T>, Error> {
    let pieces = if threads == 1 { 1 } else { PIECES_PER_THREAD * threads };
    let bound = |piece: usize| range.start + range.len() * piece / pieces;
    let mut results = vec![T::default(); pieces];
    for_each_mut(&mut results, &|piece, result| {
        work(bound(piece)..bound(piece + 1)).map(|made| *result = made)
    })?;
    Ok(results)
}
