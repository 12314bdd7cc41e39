//! How large a graph may be, and allocation under the caller's limits.

use search_core::text::InputError;

/// The most edges that a list may have, and the most places that a DIMACS file may declare.
pub(crate) const MAX_EDGES: usize = 100_000_000;

/// The caller's limits on time and memory. Long work calls it every few thousand steps, and with
/// the size in bytes before each large allocation. Its error ends the work.
pub type Reserve<'a, E> = &'a dyn Fn(u64) -> Result<(), E>;

/// Sets no limit.
pub const UNLIMITED: Reserve<'static, InputError> = &|_| Ok(());

/// Asks the limits once in 4,096 steps.
#[inline]
pub(crate) fn poll<E>(step: usize, reserve: Reserve<'_, E>) -> Result<(), E> {
    if step.is_multiple_of(4096) { reserve(0) } else { Ok(()) }
}

pub(crate) fn filled<T: Clone, E>(
    value: T,
    len: usize,
    reserve: Reserve<'_, E>,
) -> Result<Vec<T>, E> {
    reserve((len * size_of::<T>()) as u64).map(|()| vec![value; len])
}

/// Pushes a value. A full vector may be copied as it grows, so the copy is reserved first.
#[inline]
pub(crate) fn push<T, E>(values: &mut Vec<T>, value: T, reserve: Reserve<'_, E>) -> Result<(), E> {
    if values.len() == values.capacity() {
        reserve(size_of_val(&values[..]) as u64)?;
    }
    values.push(value);
    Ok(())
}
