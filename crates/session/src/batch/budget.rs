//! How a run shares the machine's memory and cores.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;

use puzzle_core::{Batch, Options};

use super::machine;

pub(super) const MAX_JOBS: usize = 256;
/// What the program holds besides its searches.
const PROGRAM: usize = 8 << 20;
/// A job's thread needs a little memory too, so each needs this much of the limit.
const LEAST_FOR_A_JOB: usize = 8 << 20;

// To ask the system takes longer than to solve a small board.
static HALF_OF_MEMORY: LazyLock<usize> =
    LazyLock::new(|| usize::try_from(machine::memory() / 2).unwrap_or(usize::MAX / 2));
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// The parts of a limit on the memory of the process.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The limit, in bytes.
    pub total: usize,
    /// For one search, and for all of them together. It does not depend on the jobs.
    pub searches: usize,
    /// For results that wait for their turn. As much is left for the jobs' threads.
    pub waiting: usize,
    /// How many jobs there is room for.
    pub jobs: usize,
    /// Whether the system limits the addresses that the process reserves, used or not.
    pub is_address_space_limited: bool,
}

impl Budget {
    /// Divides `limit` between up to so many `jobs`. By default the limit is half of what the process
    /// may have, and there is a job for each core.
    pub fn new(limit: Option<usize>, jobs: Option<NonZeroUsize>) -> Self {
        let total = limit.unwrap_or_else(|| *HALF_OF_MEMORY);
        let jobs = jobs.map_or_else(|| *CORES, NonZeroUsize::get);
        let (jobs, waiting) = (jobs.min(total / LEAST_FOR_A_JOB).clamp(1, MAX_JOBS), total / 64);
        let searches = total.saturating_sub(PROGRAM + 2 * waiting).max((total / 2).min(1 << 20));
        let is_address_space_limited = machine::address_space_limit().is_some();
        Self { total, searches, waiting, jobs, is_address_space_limited }
    }

    /// Options with its memory limit and a new batch of its jobs.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.max_memory = Some(self.searches);
        options.batch = Batch::new(self.jobs);
        options
    }
}
