//! How much memory the process may use, and how it is held to that.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// What the program holds besides its searches.
const PROGRAM: usize = 8 << 20;
/// A job's thread needs a little memory too, so each needs this much of the limit.
const LEAST_FOR_A_JOB: usize = 8 << 20;

/// The parts of the memory limit.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    /// For one search, and for all of them together. It does not depend on the jobs.
    pub(crate) searches: usize,
    /// For results that wait for their turn to be printed. As much is left for the jobs' threads.
    pub(crate) waiting: usize,
    /// How many jobs there is room for.
    pub(crate) jobs: usize,
}

impl Memory {
    /// Divides `limit`, which is by default half of what the process may have, and tunes the
    /// allocator to it.
    pub(crate) fn set_up(limit: Option<usize>, jobs: usize) -> Self {
        let address_space = address_space_limit();
        let limit = limit.unwrap_or_else(|| {
            let known = [machine_memory(), cgroup_limit(Path::new("/")), address_space];
            let total = known.into_iter().flatten().min().unwrap_or(4 << 30);
            usize::try_from(total / 2).unwrap_or(usize::MAX / 2)
        });
        let (jobs, waiting) = (jobs.min(limit / LEAST_FOR_A_JOB).max(1), limit / 64);
        let searches = limit.saturating_sub(PROGRAM + 2 * waiting).max((limit / 2).min(1 << 20));
        tune_allocator(limit / jobs / 128, address_space.is_some());
        Self { searches, waiting, jobs }
    }
}

fn machine_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

/// The tightest limit on the control groups of this process and those above them, in either version
/// of Linux's cgroups. `root` is that of the file system.
fn cgroup_limit(root: &Path) -> Option<u64> {
    let groups = std::fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (folder, file) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group: &Path| std::fs::read_to_string(root.join(folder).join(group).join(file));
        Path::new(group).ancestors().filter_map(|group| read(group).ok()?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit_of).min()
}

/// The limit of `ulimit -v` or `ulimit -d`.
#[cfg(target_os = "linux")]
fn address_space_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space_limit() -> Option<u64> {
    None
}

/// Has glibc keep freed blocks of up to `keep` bytes for the next board, and return larger ones to
/// the system at once. Left alone, it pays for the buffers of each small board in page faults, and
/// then holds on to a large board's. `docs/performance.md` has the gain.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
fn tune_allocator(keep: usize, is_address_space_limited: bool) {
    let keep = keep.clamp(128 << 10, 32 << 20) as libc::c_int;
    // SAFETY: these calls take no pointers, and change only when memory is mapped and unmapped.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, keep);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * keep);
        if is_address_space_limited {
            // An arena for each thread takes 64 MiB of addresses.
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn tune_allocator(_keep: usize, _is_address_space_limited: bool) {}

/// Returns to the system the small blocks that a large search has freed. Only the thread that freed
/// them would use them again.
pub(crate) fn return_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: it takes no pointers, locks each arena, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_on_the_way_up_counts_in_both_versions_of_cgroups() {
        let limit = |files: &[(&str, &str)]| {
            let root = tempfile::tempdir().unwrap();
            for (path, text) in files {
                let path = root.path().join(path);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, text).unwrap();
            }
            cgroup_limit(root.path())
        };
        let version_1 = [
            ("proc/self/cgroup", "5:cpu:/other\n4:blkio,memory:/jobs/ours\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("sys/fs/cgroup/memory/jobs/memory.limit_in_bytes", "3000\n"),
            ("sys/fs/cgroup/memory/jobs/ours/memory.limit_in_bytes", "5000\n"),
            ("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "10\n"),
        ];
        let version_2 = [
            ("proc/self/cgroup", "0::/jobs/ours\n"),
            ("sys/fs/cgroup/memory.max", "7000\n"),
            ("sys/fs/cgroup/jobs/ours/memory.max", "max\n"),
        ];
        assert_eq!(
            [limit(&version_1), limit(&version_2), limit(&[])],
            [Some(3000), Some(7000), None]
        );
    }
}
