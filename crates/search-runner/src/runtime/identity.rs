//! What stored or shared work is recognised by: the instance, by its description, and the rules.
//!
//! No sample of states can show that two sets of rules are the same. So the rules are the running
//! executable, unless the puzzle states a version of them. The hashes here are the same on every
//! platform and in every release, which that of the tables in memory is not.

use std::hash::Hasher;
use std::io::{BufRead, BufReader};
use std::sync::OnceLock;

use twox_hash::{XxHash3_64, XxHash64};

/// Names the rules, given the puzzle's `rules_version`. `None` if the executable cannot be read.
pub(crate) fn rules(version: Option<&str>) -> Option<String> {
    static EXECUTABLE: OnceLock<Option<u64>> = OnceLock::new();
    Some(match version {
        Some(version) => format!("version {version}"),
        None => format!("executable {:016x}", (*EXECUTABLE.get_or_init(hash_executable))?),
    })
}

fn hash_executable() -> Option<u64> {
    // Linux keeps this link to what is running, even if a new build has taken the file's place.
    let is_linux = cfg!(target_os = "linux");
    let path = if is_linux { "/proc/self/exe".into() } else { std::env::current_exe().ok()? };
    let mut file = BufReader::with_capacity(1 << 16, std::fs::File::open(path).ok()?);
    let mut hasher = XxHash64::default();
    loop {
        let bytes = file.fill_buf().ok()?;
        if bytes.is_empty() {
            return Some(hasher.finish());
        }
        hasher.write(bytes);
        let len = bytes.len();
        file.consume(len);
    }
}

/// SplitMix64's output function. It is one-to-one, and every bit depends on every bit of the code.
#[inline]
pub(crate) fn hash_code(code: u64) -> u64 {
    let mixed = (code ^ (code >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// XXH3, with 64 bits and no seed.
pub(crate) fn hash_bytes(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes)
}

/// Which of `shards` a hash belongs to, by its high bits.
#[inline]
pub(crate) fn shard_of(hash: u64, shards: usize) -> usize {
    ((u128::from(hash) * shards as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hashes_have_their_published_values() {
        assert_eq!(hash_code(0x9e37_79b9_7f4a_7c15), 0xe220_a839_7b1d_cdaf);
        assert_eq!(hash_bytes(b""), 0x2d06_8005_38d3_94c2);
        assert_eq!([0, 1 << 63, u64::MAX].map(|hash| shard_of(hash, 3)), [0, 1, 2]);
    }
}
