//! The memory limit. It is held against the process's resident memory, because only that sees what
//! a state owns on the heap and what pathfinding keeps in its private tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sysinfo::{MemoryRefreshKind, System};

/// Asking the system is slow, so its yes holds until the process has grown or shrunk by this much.
const STEP: u64 = 8 << 20;
/// The size that the system last had room for.
static CLEARED: AtomicU64 = AtomicU64::new(0);

/// The memory that a search may grow into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    baseline: u64,
    /// `None` is whatever the machine can spare, which changes as other programs come and go.
    growth: Option<u64>,
}

impl Allowance {
    /// `bytes` more than the process holds now.
    pub(crate) fn of(bytes: u64) -> Self {
        Self { baseline: resident(), growth: Some(bytes) }
    }

    pub(crate) fn of_machine() -> Self {
        Self { baseline: resident(), growth: None }
    }

    /// Whether there is room for what `ahead` says will come, given the bytes used so far.
    pub(crate) fn has_room(self, ahead: impl FnOnce(u64) -> u64) -> bool {
        let now = resident();
        let wanted = now.saturating_add(ahead(now.saturating_sub(self.baseline)));
        match self.growth {
            Some(bytes) => wanted <= self.baseline.saturating_add(bytes),
            None => can_spare(wanted, now, &CLEARED, available),
        }
    }
}

/// Whether `wanted` is within three quarters of what the process, which holds `now`, could have.
fn can_spare(
    wanted: u64,
    now: u64,
    cleared: &AtomicU64,
    available: impl FnOnce() -> Option<u64>,
) -> bool {
    if wanted.abs_diff(cleared.load(Relaxed)) < STEP {
        return true;
    }
    let fits = available().is_none_or(|bytes| wanted <= (bytes + now) / 4 * 3);
    if fits {
        cleared.store(wanted, Relaxed);
    }
    fits
}

fn resident() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A container's `free_memory` counts the page cache as taken, though the kernel gives it back.
    let container =
        system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
    Some(system.available_memory().min(container.unwrap_or(u64::MAX))).filter(|&bytes| bytes > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: u64 = 1 << 30;

    #[test]
    fn the_default_limit_falls_when_other_programs_take_memory() {
        let cleared = AtomicU64::new(0);
        assert!(can_spare(12 * GIB, GIB, &cleared, || Some(15 * GIB)));
        assert!(!can_spare(13 * GIB, GIB, &cleared, || Some(15 * GIB)));
        assert!(can_spare(4 * GIB, 4 * GIB, &cleared, || Some(12 * GIB)));
        assert!(can_spare(4 * GIB + 1, 4 * GIB, &cleared, || panic!("asked again too soon")));
        assert!(!can_spare(5 * GIB, 5 * GIB, &cleared, || Some(GIB)));
    }
}
