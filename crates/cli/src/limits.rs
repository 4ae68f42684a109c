//! The flags that bound the search of one board.

use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::HumanCount;
use puzzle_core::{Algorithm, Cost, Options};
use sysinfo::{MemoryRefreshKind, System};

use crate::terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Search, for each board")]
pub(crate) struct Limits {
    /// Use this algorithm, unless it could miss the optimum [default: the fastest that applies]
    #[arg(long, value_parser = algorithms())]
    algorithm: Option<Algorithm>,
    /// Give up after expanding N states
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// Give up on proving that a solution would cost more than N
    #[arg(long, value_name = "N")]
    max_cost: Option<Cost>,
    /// Give up after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Give up before using more memory than this, such as 512M [default: half of what the machine
    /// or its container has]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<usize>,
}

impl Limits {
    /// The options for a board that has the machine to itself.
    pub(crate) fn options(&self) -> Options {
        /// What the program holds besides its search.
        const OVERHEAD: usize = 10 << 20;

        let memory = self.max_memory.unwrap_or_else(safe_memory);
        if memory >= 1 << 30 {
            keep_freed_memory();
        }
        let mut options = Options::default();
        options.algorithm = self.algorithm;
        options.max_states = self.max_states;
        options.max_cost = self.max_cost;
        options.timeout = self.timeout;
        options.max_memory = Some(memory.saturating_sub(OVERHEAD).max((memory / 2).min(1 << 20)));
        options.on_progress = Some(Arc::new(|progress| {
            terminal::progress(|| {
                format!(
                    "{} states searched; the cost is at least {}",
                    HumanCount(progress.expanded),
                    progress.lower_bound
                )
            });
        }));
        options
    }

    pub(crate) fn has_max_memory(&self) -> bool {
        self.max_memory.is_some()
    }
}

/// Keeps the buffers of one board for the next. glibc gives freed memory back to the system, and
/// pays for it again in page faults, until it has seen a block this large freed.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
}

pub(crate) fn safe_memory() -> usize {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let known = [system.total_memory()]
        .into_iter()
        .chain(container)
        .chain(own_cgroup_limit())
        .filter(|&bytes| bytes > 0);
    usize::try_from(known.min().unwrap_or(4 << 30) / 2).unwrap_or(usize::MAX / 2)
}

/// The tightest limit on the control groups of this process, which may be deeper than the root
/// group that `sysinfo` reads.
fn own_cgroup_limit() -> Option<u64> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    let path = std::path::Path::new(groups.lines().find_map(|line| line.strip_prefix("0::/"))?);
    let limit = |group: &std::path::Path| -> Option<u64> {
        let file = std::path::Path::new("/sys/fs/cgroup").join(group).join("memory.max");
        std::fs::read_to_string(file).ok()?.trim().parse().ok()
    };
    path.ancestors().filter_map(limit).min()
}

fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.iter().map(|algorithm| algorithm.name()))
        .try_map(|name| name.parse::<Algorithm>())
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, such as 10 or 0.5")
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes
        .map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
        .map_err(|_| "write a size, such as 512M or 4G")
}
