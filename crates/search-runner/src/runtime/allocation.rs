//! Large allocations, which give up at the memory limit where a plain `Vec` would abort.

use bytemuck::Zeroable;

use super::hardware::prefer_huge_pages;
use super::watch::Watch;
use crate::types::{Error, Limit};

/// A table of zeroes, if the memory limit allows it.
pub(crate) fn zeroed<T: Zeroable>(len: usize, watch: &Watch) -> Result<Vec<T>, Error> {
    watch.reserve((len as u64).saturating_mul(size_of::<T>() as u64))?;
    let mut table = bytemuck::try_zeroed_vec(len).map_err(|()| watch.give_up(Limit::Memory))?;
    prefer_huge_pages(&mut table);
    Ok(table)
}

/// Makes room for `more` items in a vector that may grow very large. Its new pages count towards
/// the memory limit only as they are written.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, more: usize, watch: &Watch) -> Result<(), Error> {
    #[cold]
    fn grow<T>(items: &mut Vec<T>, more: usize, watch: &Watch) -> Result<(), Error> {
        // glibc copies a block of up to 32 MiB when it grows, and the old copy stays resident. A
        // larger one is remapped, and its unused pages cost nothing. So the sizes between are skipped.
        let is_large = size_of_val(&items[..]) >= 1 << 20;
        // A short search would spend much of its time on the first few doublings.
        let least_bytes = if is_large { 33 << 20 } else { 1 << 10 };
        let leap = (least_bytes / size_of::<T>()).saturating_sub(items.len());
        let grown = items.try_reserve(more.max(leap)).or_else(|_| items.try_reserve(more));
        grown.map_err(|_| watch.give_up(Limit::Memory))?;
        prefer_huge_pages(items);
        Ok(())
    }
    if items.capacity() - items.len() < more { grow(items, more, watch) } else { Ok(()) }
}

/// Lengthens a vector that may grow very large to `len` items, if it has fewer.
#[inline]
pub(crate) fn extend_to<T: Clone>(
    items: &mut Vec<T>,
    len: usize,
    filler: T,
    watch: &Watch,
) -> Result<(), Error> {
    if len > items.len() {
        make_room(items, len - items.len(), watch)?;
        items.resize(len, filler);
    }
    Ok(())
}
