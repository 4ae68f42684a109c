//! A run of distinct boards that meet a request.

use std::collections::HashSet;
use std::fmt;
use std::hash::{DefaultHasher, Hasher};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::climb::climb;
use super::{Generator, Random, Size, Spec};
use crate::{Cost, Options, Plugin};

/// What boards to make. They depend on nothing else: the timeout only decides when to stop.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// One seed gives the same boards on every platform.
    pub seed: u64,
    /// By default, the puzzle's usual size.
    pub size: Option<Size>,
    /// The least optimal cost. Without it, each board is the hardest that a short search finds.
    pub min_cost: Option<Cost>,
    /// The longest time for all boards together. Without it, a request that cannot be met never
    /// ends.
    pub timeout: Option<Duration>,
}

/// Why there is no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The puzzle has no generator.
    #[error("`{0}` has no board generator")]
    Unsupported(&'static str),
    /// No board has this size, for this reason.
    #[error("there is no {0} board of this puzzle: {1}")]
    Size(Size, String),
    /// The time ran out.
    #[error("the time ran out")]
    Timeout {
        /// The highest cost of a solvable board that the search for this one met.
        hardest: Option<Cost>,
    },
}

/// Makes one board after another, each solvable and unlike those before it.
#[derive(Debug)]
pub struct Boards {
    plugin: &'static Plugin,
    generator: &'static dyn AnyGenerator,
    seed: u64,
    size: Size,
    min_cost: Option<Cost>,
    deadline: Option<Instant>,
    /// The fingerprints of the boards made so far.
    made: HashSet<u64>,
}

/// Without a least cost, the search for a board ends after this many steps, or after this much
/// work: states expanded and cells read.
const SHORT_SEARCH: (u64, u64) = (2000, 500_000);

/// The states that a board may take to solve, besides a few for each cell. One that needs more is
/// dropped. The allowance grows with the boards that are found, and with each climb that fails.
const FIRST_ALLOWANCE: u64 = 5000;
const LAST_ALLOWANCE: u64 = 20_000_000;
const MAX_MEMORY: usize = 1 << 30;

impl Boards {
    /// Checks that the puzzle has a generator, and boards of the size asked for.
    pub fn new(plugin: &'static Plugin, request: &Request) -> Result<Self, GenerateError> {
        let deadline = request.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let generator = plugin.generator.ok_or(GenerateError::Unsupported(plugin.name()))?;
        let size = generator.size(plugin, request.size)?;
        let (seed, min_cost) = (request.seed, request.min_cost);
        Ok(Self { plugin, generator, seed, size, min_cost, deadline, made: HashSet::new() })
    }

    /// Searches for the next board. `on_progress` is told the highest cost so far, at every step.
    pub fn make(
        &mut self,
        mut on_progress: impl FnMut(Option<Cost>),
    ) -> Result<Spec, GenerateError> {
        let number = self.made.len() + 1;
        let mut quest = Quest {
            boards: self,
            on_progress: &mut on_progress,
            best: None,
            spent: (0, 0),
            allowance: FIRST_ALLOWANCE,
        };
        let found = self.generator.search(&mut quest, &mut Random::new(self.seed, number as u64));
        match quest.best {
            Some((cost, keys)) if found => {
                self.made.insert(fingerprint(&keys));
                let name = format!("seed {} board {number}", self.seed);
                let keys: Value = serde_json::from_str(&keys).unwrap_or_default();
                Ok(Spec::new(self.plugin, &name, Some(cost), &keys))
            }
            best => Err(GenerateError::Timeout { hardest: best.map(|(cost, _)| cost) }),
        }
    }
}

fn fingerprint(keys: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(keys.as_bytes());
    hasher.finish()
}

/// The search for one board.
pub(crate) struct Quest<'a> {
    boards: &'a Boards,
    on_progress: &'a mut dyn FnMut(Option<Cost>),
    /// The hardest new board so far, as JSON.
    best: Option<(Cost, String)>,
    /// Steps and work, as in [`SHORT_SEARCH`].
    spent: (u64, u64),
    allowance: u64,
}

impl Quest<'_> {
    /// Solves a board. It ends the search with whether that succeeded.
    fn rate(&mut self, keys: String) -> ControlFlow<bool, Option<Cost>> {
        let Boards { plugin, size, min_cost, deadline, made, .. } = self.boards;
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let max_states = Some(self.allowance.min(LAST_ALLOWANCE) + 8 * size.area() as u64);
        let options =
            Options { max_states, timeout, max_memory: Some(MAX_MEMORY), ..Options::default() };
        let report = plugin.load(&keys).ok().and_then(|game| game.solve(&options).ok());
        // A search that the clock may have cut short must decide nothing.
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return ControlFlow::Break(false);
        }
        let expanded = report.as_ref().map_or(0, |report| report.stats.expanded);
        self.spent = (self.spent.0 + 1, self.spent.1 + size.area() as u64 + expanded);

        let cost = report.and_then(|report| report.outcome.solved()).map(|solution| solution.cost);
        if let Some(cost) = cost
            && Some(cost) > self.hardest()
            && !made.contains(&fingerprint(&keys))
        {
            self.best = Some((cost, keys));
            self.allowance = self.allowance.max(4 * expanded);
        }
        let hardest = self.hardest();
        (self.on_progress)(hardest);
        let is_done = hardest.is_some_and(|hardest| match *min_cost {
            Some(least) => hardest >= least,
            None => self.spent.0 >= SHORT_SEARCH.0 || self.spent.1 >= SHORT_SEARCH.1,
        });
        if is_done { ControlFlow::Break(true) } else { ControlFlow::Continue(cost) }
    }

    fn hardest(&self) -> Option<Cost> {
        self.best.as_ref().map(|&(cost, _)| cost)
    }
}

/// A [`Generator`] of any type.
pub(crate) trait AnyGenerator: Sync {
    /// The size to make, if the puzzle has boards of that size.
    fn size(&self, plugin: &'static Plugin, asked: Option<Size>) -> Result<Size, GenerateError>;

    /// Climbs until the quest ends, and returns whether it succeeded.
    fn search(&self, quest: &mut Quest<'_>, random: &mut Random) -> bool;
}

impl<G: Generator> AnyGenerator for G {
    fn size(&self, plugin: &'static Plugin, asked: Option<Size>) -> Result<Size, GenerateError> {
        let size = asked.unwrap_or_else(|| self.default_size());
        let refuse = |reason: String| GenerateError::Size(size, reason);
        size.check().and_then(|size| self.check_size(size)).map_err(refuse)?;
        // The rules may know of limits that the generator does not: then they accept no draft.
        let (mut random, mut reason) = (Random::new(0, 0), String::new());
        for _ in 0..200 {
            match plugin.load(&json(&self.draft(size, &mut random))) {
                Ok(_) => return Ok(size),
                Err(error) if reason.is_empty() => reason = error.message().to_owned(),
                Err(_) => {}
            }
        }
        Err(refuse(reason))
    }

    fn search(&self, quest: &mut Quest<'_>, random: &mut Random) -> bool {
        let size = quest.boards.size;
        // Each climb that falls short is followed by a more thorough one.
        let mut memory = 10;
        loop {
            let rate = |draft: &G::Draft| quest.rate(json(draft));
            if let ControlFlow::Break(found) = climb(self, size, memory, random, rate) {
                return found;
            }
            memory = (2 * memory).min(5000);
            quest.allowance = (2 * quest.allowance).min(LAST_ALLOWANCE);
        }
    }
}

impl fmt::Debug for dyn AnyGenerator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Generator")
    }
}

/// A draft that does not serialize becomes a text that no puzzle loads.
pub(crate) fn json(draft: &impl serde::Serialize) -> String {
    serde_json::to_string(draft).unwrap_or_default()
}
