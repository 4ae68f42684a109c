//! The flags that bound the search of one board.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_core::{Algorithm, Cost, Options};
use puzzle_session::batch::Budget;

use crate::allocator;

#[derive(clap::Args)]
#[command(next_help_heading = "Search, for each board")]
pub(crate) struct Limits {
    /// Use this algorithm, unless it could miss the optimum [default: the fastest that applies]
    #[arg(long, value_parser = algorithms())]
    algorithm: Option<Algorithm>,
    /// Give up after expanding N states
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// Stop if no solution costs N or less
    #[arg(long, value_name = "N")]
    max_cost: Option<Cost>,
    /// Give up after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Give up before the whole process uses more memory than this, such as 512M [default: half of
    /// the memory that the system allows]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<usize>,
}

impl Limits {
    /// Whether a flag may stop a search that has found a solution.
    pub(crate) fn are_set(&self) -> bool {
        self.timeout.is_some() || self.max_states.is_some() || self.max_memory.is_some()
    }

    /// The options for each board, and how to share the memory between up to so many jobs.
    pub(crate) fn plan(&self, jobs: Option<NonZeroUsize>) -> (Options, Budget) {
        let budget = Budget::new(self.max_memory, jobs);
        allocator::tune(&budget);
        let mut options = budget.options();
        options.algorithm = self.algorithm;
        options.max_states = self.max_states;
        options.max_cost = self.max_cost;
        options.timeout = self.timeout;
        (options, budget)
    }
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

pub(crate) fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes
        .map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
        .map_err(|_| "write a size, such as 512M or 4G")
}
