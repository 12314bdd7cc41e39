//! The memory limit. It is held against the process's resident memory, because only that includes
//! what a state owns on the heap and what pathfinding keeps in its private tables.
//!
//! Other threads of the program allocate too. Touching new memory causes page faults, which Linux
//! counts for each thread, so growth that the search's faults cannot explain is not held against it.

use std::path::Path;
use std::thread::ThreadId;

const PAGE: u64 = 4 << 10;
const HUGE_PAGE: u64 = 2 << 20;
/// Ask for the available memory again only after the process changes by this much.
const ASK_AGAIN_AFTER: u64 = 8 << 20;

/// How much memory one search has taken, and how much more it may.
#[derive(Clone, Copy)]
pub(super) struct Meter {
    /// `None` is whatever the machine can spare, which changes as other programs come and go.
    limit: Option<u64>,
    /// What is resident and not the search's.
    baseline: u64,
    last: Usage,
    /// Whether all the search's work has been on one thread, so that its faults tell the whole story.
    pub(super) is_on_one_thread: bool,
    /// The most that the machine lets the process hold, and what it held when that was asked.
    machine: Option<(u64, u64)>,
}

impl Meter {
    pub(super) fn start(limit: Option<u64>) -> Self {
        let last = Usage::now();
        Self { limit, baseline: last.resident, last, is_on_one_thread: true, machine: None }
    }

    /// The bytes that the search has taken since the meter started.
    pub(super) fn used(&mut self) -> u64 {
        let now = Usage::now();
        if self.is_on_one_thread
            && now.thread == self.last.thread
            && let Some((faults, before)) = now.faults.zip(self.last.faults)
        {
            let faults = faults - before;
            let growth = now.resident.saturating_sub(self.last.resident);
            if growth > faults * HUGE_PAGE {
                self.baseline += growth - faults * PAGE;
            }
        }
        // The other threads may give their memory back.
        self.baseline = self.baseline.min(now.resident);
        self.last = now;
        now.resident - self.baseline
    }

    /// The bytes that the search may still take, or `None` if it is past its limit.
    pub(super) fn room(&mut self) -> Option<u64> {
        let used = self.used();
        let room = match self.limit {
            Some(limit) => limit.checked_sub(used)?,
            None => self.machine_limit(available).checked_sub(self.last.resident)?,
        };
        // Address space is taken when a vector doubles, long before its pages become resident.
        let unmapped = address_space().checked_sub(self.last.mapped.saturating_add(used))?;
        Some(room.min(unmapped))
    }

    /// Three quarters of what the process could have.
    fn machine_limit(&mut self, available: impl FnOnce(u64) -> Option<u64>) -> u64 {
        let resident = self.last.resident;
        let recent = self.machine.filter(|&(_, then)| resident.abs_diff(then) < ASK_AGAIN_AFTER);
        let ask = || available(resident).map_or(u64::MAX, |bytes| (bytes + resident) / 4 * 3);
        self.machine.insert(recent.unwrap_or_else(|| (ask(), resident))).0
    }
}

#[derive(Clone, Copy)]
struct Usage {
    resident: u64,
    mapped: u64,
    thread: ThreadId,
    /// The page faults of that thread, where the system counts them.
    faults: Option<u64>,
}

/// Linux is read directly: sysinfo would raise the program's limit on open files, and is far slower.
#[cfg(target_os = "linux")]
mod system {
    pub(super) use crate::runtime::hardware::page_faults;

    /// The resident and the mapped bytes of this process.
    pub(super) fn process() -> Option<[u64; 2]> {
        let text = std::fs::read_to_string("/proc/self/statm").ok()?;
        let mut pages = text.split(' ').map(str::parse::<u64>);
        let mapped = pages.next()?.ok()?;
        let resident = pages.next()?.ok()?;
        Some([resident, mapped].map(|pages| pages * rustix::param::page_size() as u64))
    }

    pub(super) fn available() -> Option<u64> {
        let text = std::fs::read_to_string("/proc/meminfo").ok()?;
        let kibibytes = text.split_once("MemAvailable:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? << 10)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    pub(super) fn page_faults() -> Option<u64> {
        None
    }

    /// The resident and the mapped bytes of this process.
    pub(super) fn process() -> Option<[u64; 2]> {
        let id = sysinfo::get_current_pid().ok()?;
        let what = ProcessRefreshKind::nothing().with_memory();
        let mut system = System::new();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, what);
        system.process(id).map(|process| [process.memory(), process.virtual_memory()])
    }

    pub(super) fn available() -> Option<u64> {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        // `available_memory` counts pages in active use as available on macOS.
        let total = system.total_memory();
        (total > 0).then(|| total.saturating_sub(system.used_memory()))
    }
}

impl Usage {
    fn now() -> Self {
        let [resident, mapped] = system::process().unwrap_or_default();
        let thread = std::thread::current().id();
        Self { resident, mapped, thread, faults: system::page_faults() }
    }
}

/// The limit of `ulimit -v`, which only Linux enforces.
fn address_space() -> u64 {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current.unwrap_or(u64::MAX);
    #[cfg(not(target_os = "linux"))]
    u64::MAX
}

/// What a process that holds `resident` could still take.
fn available(resident: u64) -> Option<u64> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = cgroup_room(Path::new("/sys/fs/cgroup"), &groups, resident);
    Some(system::available()?.min(group.unwrap_or(u64::MAX)))
}

/// The least room left in the process's control groups and their ancestors. systemd units and batch
/// schedulers limit an ancestor, and leave the root group unlimited.
fn cgroup_room(root: &Path, groups: &str, resident: u64) -> Option<u64> {
    let room_in = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limit, in_use) = match controllers {
            "" => (root.to_owned(), "memory.max", "anon "),
            "memory" => (root.join("memory"), "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let room = |group: &Path| {
            let read = |name| std::fs::read_to_string(mount.join(group).join(name)).ok();
            let limit: u64 = read(limit)?.trim().parse().ok()?;
            // The page cache is left out, because the kernel gives it back.
            let stat = read("memory.stat").unwrap_or_default();
            let used = stat.lines().find_map(|line| line.strip_prefix(in_use)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(resident)))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(room).min()
    };
    groups.lines().filter_map(room_in).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: u64 = 1 << 30;

    #[test]
    fn the_default_limit_falls_when_other_programs_take_memory() {
        let mut meter = Meter::start(None);
        let mut limit_at = |resident, available: &dyn Fn() -> u64| {
            meter.last.resident = resident;
            meter.machine_limit(|_| Some(available()))
        };
        assert_eq!(limit_at(GIB, &|| 15 * GIB), 12 * GIB);
        assert_eq!(limit_at(GIB + 1, &|| panic!("asked again too soon")), 12 * GIB);
        assert_eq!(limit_at(7 * GIB, &|| GIB), 6 * GIB);
    }

    #[test]
    fn the_tightest_control_group_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("jobs/memory.max", "1000\n"),
            ("jobs/memory.stat", "anon 300\nfile 600\n"),
            ("jobs/mine/memory.max", "max\n"),
            ("jobs/tight/memory.max", "200\n"),
            ("memory/old/memory.limit_in_bytes", "500\n"),
            ("memory/old/memory.stat", "rss 1\ntotal_rss 100\n"),
        ] {
            let file = root.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        }
        for (groups, room) in [
            ("0::/jobs/mine\n", Some(700)),
            ("0::/jobs/tight\n", Some(150)),
            ("5:cpu:/jobs\n4:memory:/old/task\n", Some(400)),
            ("0::/\n", None),
            ("", None),
        ] {
            assert_eq!(cgroup_room(root.path(), groups, 50), room, "{groups}");
        }
    }
}
