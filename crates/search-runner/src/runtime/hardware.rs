//! Dealings with the processor and the kernel, and the only `unsafe` in the runner. A large search
//! spends its time on cache and TLB misses; no hint given here changes any result.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, AtomicU32};

/// How many items ahead a loop prefetches.
pub(crate) const AHEAD: usize = 24;

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index).cast());
}

/// Starts loading the end of `items[index]`, which may lie in another cache line than its start.
#[inline(always)]
pub(crate) fn prefetch_last_byte<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index + 1).cast::<u8>().wrapping_sub(1));
}

#[inline(always)]
fn prefetch_address(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, whatever the address, and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// Lets several threads write a table that is read as plain numbers, and so by SIMD, at other times.
#[inline]
pub(crate) fn as_atomic(words: &mut [u32]) -> &[AtomicU32] {
    const { assert!(align_of::<AtomicU32>() == align_of::<u32>()) };
    // SAFETY: the two types have one size, alignment and bit validity, and the exclusive borrow
    // rules out any access that is not atomic for as long as the result lives.
    unsafe { std::slice::from_raw_parts(words.as_mut_ptr().cast(), words.len()) }
}

/// As [`as_atomic`], for bytes.
pub(crate) fn as_atomic_bytes(bytes: &mut [u8]) -> &[AtomicU8] {
    // SAFETY: as in `as_atomic`; both types are one byte.
    unsafe { std::slice::from_raw_parts(bytes.as_mut_ptr().cast(), bytes.len()) }
}

/// How many page faults this thread has had.
#[cfg(target_os = "linux")]
pub(super) fn page_faults() -> Option<u64> {
    // SAFETY: `rusage` holds only integers, so zeroes are valid, and the call writes nothing else.
    let (status, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_THREAD, &raw mut usage), usage)
    };
    // Some sandboxes report no faults at all.
    u64::try_from(usage.ru_minflt).ok().filter(|&faults| status == 0 && faults > 0)
}

/// Returns freed memory to the system. glibc keeps small blocks resident, where the memory limit
/// would count them against the engine that runs next.
pub(crate) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it has no preconditions, and leaves every live allocation as it is.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Asks for huge pages under the whole of a large vector's capacity.
pub(super) fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    #[cfg(target_os = "linux")]
    if bytes >= 4 << 20 {
        // Rounded outwards: advice on part of a mapping splits it, and `realloc` must then copy.
        let skew = items.as_ptr().addr() % 4096;
        let start = items.as_mut_ptr().cast::<u8>().wrapping_sub(skew);
        // SAFETY: the pages are mapped, and this advice changes neither their contents nor their
        // protection. If the kernel refuses, the pages stay small.
        unsafe { libc::madvise(start.cast(), bytes + skew, libc::MADV_HUGEPAGE) };
    }
    let _ = bytes;
}
