//! How much memory the system lets this process have.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// The least of the machine's memory, its container's limit and `ulimit`.
pub(super) fn memory() -> u64 {
    let known = [machine_memory(), cgroup_limit(Path::new("/")), address_space_limit()];
    known.into_iter().flatten().min().unwrap_or(4 << 30)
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
pub(super) fn address_space_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|resource| getrlimit(resource).current)
        .min()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn address_space_limit() -> Option<u64> {
    None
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
