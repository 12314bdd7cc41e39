//! Which worker of a cluster owns a state. The answer is the same on every platform.
//!
//! Codes are dealt out in blocks, and each worker renumbers its own without gaps. So its bitmap is
//! one share of the whole, and a move that changes only a code's low bits stays with its worker.

use crate::runtime::identity::{hash_bytes, hash_code, shard_of};

/// A block is this many low bits of a code.
const BLOCK_BITS: u32 = 8;
const IN_BLOCK: u64 = (1 << BLOCK_BITS) - 1;

#[derive(Clone, Copy)]
pub(super) struct Partition {
    pub(super) workers: u64,
}

impl Partition {
    #[inline]
    fn pick(self, hash: u64) -> u64 {
        shard_of(hash, self.workers as usize) as u64
    }

    #[inline]
    fn wrap(self, worker: u64) -> u64 {
        worker.min(worker.wrapping_sub(self.workers))
    }

    #[inline]
    pub(super) fn owner_of_bytes(self, bytes: &[u8]) -> usize {
        self.pick(hash_bytes(bytes)) as usize
    }

    /// A code's owner, and its local code there. Each row of blocks gives one to every worker,
    /// beginning at a hashed one, so that no pattern in the codes favours a worker.
    #[inline]
    pub(super) fn split(self, code: u64) -> (usize, u64) {
        let block = code >> BLOCK_BITS;
        let (row, column) = (block / self.workers, block % self.workers);
        let owner = self.wrap(column + self.pick(hash_code(row)));
        (owner as usize, row << BLOCK_BITS | code & IN_BLOCK)
    }

    /// The inverse of [`split`](Self::split).
    #[inline]
    pub(super) fn join(self, owner: usize, local: u64) -> u64 {
        let row = local >> BLOCK_BITS;
        let column = self.wrap(owner as u64 + self.workers - self.pick(hash_code(row)));
        (row * self.workers + column) << BLOCK_BITS | local & IN_BLOCK
    }

    /// No local code is greater.
    pub(super) fn max_local(self, max_code: u64) -> u64 {
        self.split(max_code).1 | IN_BLOCK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_rebuilt_from_its_owner_and_local_code() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let partition = Partition { workers: random.u64(1..200) };
            let max_code = u64::MAX >> random.u32(..64);
            for code in [0, random.u64(..=max_code), max_code] {
                let (owner, local) = partition.split(code);
                assert!(owner < partition.workers as usize);
                assert!(local <= partition.max_local(max_code));
                assert_eq!(partition.join(owner, local), code);
            }
        }
    }

    #[test]
    fn codes_with_any_stride_are_shared_evenly() {
        for (workers, shift) in [2, 3, 8].into_iter().flat_map(|w| [0, 8, 11, 40].map(|s| (w, s))) {
            let mut held = vec![0; workers as usize];
            (0..48_000).for_each(|n: u64| held[Partition { workers }.split(n << shift).0] += 1);
            assert!(held.iter().all(|&n| n * workers < 52_000), "{shift}: {held:?}");
        }
    }
}
