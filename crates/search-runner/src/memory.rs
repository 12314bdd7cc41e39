//! The memory limit. It is held against the process's resident memory, because only that sees what
//! a state owns on the heap and what pathfinding keeps in its private tables.

use sysinfo::{MemoryRefreshKind, System};

/// The memory that a search may grow into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    baseline: u64,
    ceiling: u64,
}

impl Allowance {
    /// `bytes` more than the process holds now.
    pub(crate) fn of(bytes: u64) -> Self {
        let baseline = resident();
        Self { baseline, ceiling: baseline.saturating_add(bytes) }
    }

    /// Three quarters of what the process could have. Searches side by side share this ceiling.
    pub(crate) fn of_machine() -> Self {
        let baseline = resident();
        let ceiling = available().map_or(u64::MAX, |bytes| (bytes + baseline) / 4 * 3);
        Self { baseline, ceiling }
    }

    /// Whether there is room for what `ahead` says will come, given the bytes used so far.
    pub(crate) fn has_room(self, ahead: impl FnOnce(u64) -> u64) -> bool {
        let now = resident();
        now.saturating_add(ahead(now.saturating_sub(self.baseline))) <= self.ceiling
    }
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
