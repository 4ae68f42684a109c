//! A run of distinct boards that meet a request.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use puzzle_core::generate::{AnyDraft, AnyGenerator, Random, Size};
use puzzle_core::{Batch, Cost, Plugin};
use puzzle_input::wording::{counted, same_name};
use puzzle_input::{COMMON_KEYS, MAX_SIDE, SOLUTION_KEY};
use serde_json::{Map, Value};
use web_time::Instant;

use crate::layout::LayoutGenerator;
use crate::search::{Candidate, Order, keys_of};
use crate::spec::{Spec, read_value};

/// What boards to make. They depend on nothing else: the timeout only decides when to stop.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// One seed gives the same boards on every platform.
    pub seed: u64,
    /// By default, the puzzle's usual size.
    pub size: Option<Size>,
    /// The least optimal cost. Without it, each board is the hardest that a short search finds.
    pub min_cost: Option<Cost>,
    /// The highest optimal cost.
    pub max_cost: Option<Cost>,
    /// How many boxes, cars or blocks each board has.
    pub pieces: Option<usize>,
    /// Whether no piece or inner wall may be spare.
    pub is_minimal: bool,
    /// Whether the optimal solutions must be one idea.
    pub is_unique: bool,
    /// Keys for every board, with their values in YAML.
    pub settings: Vec<(String, String)>,
    /// The longest time for all boards together. Without it, a request that cannot be met never
    /// ends.
    pub timeout: Option<Duration>,
    /// The batch of its searches, by which another thread can cancel them.
    pub batch: Batch,
}

/// Why there is no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The puzzle has no generator.
    #[error("`{0}` has no board generator")]
    Unsupported(&'static str),
    /// No board has this size, for this reason.
    #[error("there is no {0} board of this puzzle: {1}")]
    Size(Size, String),
    /// No board of this size has so many pieces, for this reason.
    #[error("there is no {1} board of this puzzle with {count}: {2}", count = counted(*.0, "piece"))]
    Pieces(usize, Size, String),
    /// A key cannot have the value that was set.
    #[error("{0}")]
    Setting(String),
    /// The least cost is above the highest.
    #[error("the minimum cost, {0}, is above the maximum cost, {1}")]
    Range(Cost, Cost),
    /// The time ran out.
    #[error("the time ran out")]
    Timeout {
        /// The highest cost of a solvable board that the search for this one met.
        hardest: Option<Cost>,
    },
    /// The search keeps finding the boards that it has already made.
    #[error("no new board was found")]
    Exhausted,
    /// Its [batch](Request::batch) was cancelled.
    #[error("it was cancelled")]
    Cancelled,
}

/// Makes one board after another, each solvable and unlike those before it, even when turned or mirrored.
///
/// To use several threads, give each an [`attempt`](Self::attempt), and [`admit`](Self::admit) these in
/// order. The boards are the same as those of [`make`](Self::make).
pub struct Boards {
    order: Order,
    /// The fingerprints of the boards made so far.
    made: Mutex<HashSet<u64>>,
}

/// What a search for one board came to, which knew nothing of the others.
pub struct Attempt(Result<Candidate, GenerateError>);

/// The generator that a puzzle registered, or else the one for its layout.
pub fn generator_of(plugin: &Plugin) -> Result<Box<dyn AnyGenerator>, GenerateError> {
    struct Registered(&'static dyn AnyGenerator);

    impl AnyGenerator for Registered {
        fn size(&self, asked: Option<Size>) -> (Size, Result<(), String>) {
            self.0.size(asked)
        }

        fn any_draft(&self, size: Size, random: &mut Random) -> Box<dyn AnyDraft<'_> + '_> {
            self.0.any_draft(size, random)
        }

        fn any_with_pieces(
            &self,
            size: Size,
            count: usize,
        ) -> Result<Box<dyn AnyGenerator>, String> {
            self.0.any_with_pieces(size, count)
        }

        fn any_explores(&self, size: Size) -> bool {
            self.0.any_explores(size)
        }
    }

    match (plugin.generator, plugin.layout) {
        (Some(generator), _) => Ok(Box::new(Registered(generator))),
        (None, Some(layout)) => Ok(Box::new(LayoutGenerator(layout))),
        (None, None) => Err(GenerateError::Unsupported(plugin.name())),
    }
}

impl Boards {
    /// Checks that the generator has boards of the size asked for. `puzzle_judge::boards` picks the
    /// generator, for a puzzle or a problem.
    pub fn new(
        plugin: &'static Plugin,
        mut generator: Box<dyn AnyGenerator>,
        request: &Request,
    ) -> Result<Self, GenerateError> {
        let deadline = request.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        if let Some(size) = request.size {
            check_sides(size).map_err(|reason| GenerateError::Size(size, reason))?;
        }
        let (size, checked) = generator.size(request.size);
        let refuse = |reason| GenerateError::Size(size, reason);
        checked
            .and_then(|()| accepts_a_draft(plugin, &*generator, size, &Map::new()))
            .map_err(refuse)?;
        if let Some(count) = request.pieces {
            let refuse = |reason| GenerateError::Pieces(count, size, reason);
            generator = generator.any_with_pieces(size, count).map_err(refuse)?;
            accepts_a_draft(plugin, &*generator, size, &Map::new())
                .map_err(|_| refuse("no room was found for them".to_owned()))?;
        }
        let settings = read_settings(plugin, &request.settings)?;
        accepts_a_draft(plugin, &*generator, size, &settings).map_err(GenerateError::Setting)?;
        let max_cost = request.max_cost.unwrap_or(Cost::MAX);
        if let Some(least) = request.min_cost.filter(|&least| least > max_cost) {
            return Err(GenerateError::Range(least, max_cost));
        }
        let request = request.clone();
        let order = Order { plugin, generator, size, settings, max_cost, deadline, request };
        Ok(Self { order, made: Mutex::default() })
    }

    /// The request that it was made for.
    pub fn request(&self) -> &Request {
        &self.order.request
    }

    /// Searches for the next board. `on_progress` is told the highest cost so far, at every step.
    pub fn make(
        &mut self,
        mut on_progress: impl FnMut(Option<Cost>),
    ) -> Result<Spec, GenerateError> {
        let number = self.made().len() as u64 + 1;
        self.admit(self.attempt(number, &mut on_progress), &mut on_progress)
    }

    /// Searches for the board with this number, from 1.
    pub fn attempt(&self, number: u64, on_progress: &mut dyn FnMut(Option<Cost>)) -> Attempt {
        Attempt(self.order.search(self.request().seed, number, &HashSet::new(), on_progress))
    }

    /// Takes the attempt at the next board. If that found an earlier one, it searches again.
    pub fn admit(
        &self,
        Attempt(found): Attempt,
        on_progress: &mut dyn FnMut(Option<Cost>),
    ) -> Result<Spec, GenerateError> {
        let (mut made, mut found) = (self.made(), found?);
        let number = made.len() as u64 + 1;
        if made.contains(&found.fingerprint) {
            found = self.order.search(!self.request().seed, number, &made, on_progress)?;
        }
        made.insert(found.fingerprint);
        let name = format!("seed {} board {number}", self.request().seed);
        Ok(Spec::new(self.order.plugin, &name, Some(found.cost), found.keys))
    }

    fn made(&self) -> MutexGuard<'_, HashSet<u64>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reads a size such as `12x16`. One number stands for a square.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (Ok(rows), Ok(cols)) = (rows.trim().parse(), cols.trim().parse()) else {
        return Err("write ROWSxCOLS, such as 12x16".to_owned());
    };
    let size = Size { rows, cols };
    check_sides(size).map(|()| size)
}

fn check_sides(size: Size) -> Result<(), String> {
    if size.rows.min(size.cols) == 0 || size.longer_side() > MAX_SIDE {
        return Err(format!("a side has 1 to {MAX_SIDE} cells"));
    }
    Ok(())
}

/// The rules may know of limits that the generator does not: then they accept no draft.
fn accepts_a_draft(
    plugin: &Plugin,
    generator: &dyn AnyGenerator,
    size: Size,
    settings: &Map<String, Value>,
) -> Result<(), String> {
    let mut random = Random::new(0, 0);
    let mut load = || {
        plugin.build_from(&keys_of(&*generator.any_draft(size, &mut random), settings)).map(drop)
    };
    load().or_else(|error| (1..200).any(|_| load().is_ok()).then_some(()).ok_or(error.to_string()))
}

/// The keys that some settings give, spelt as the puzzle spells them.
fn read_settings(
    plugin: &Plugin,
    settings: &[(String, String)],
) -> Result<Map<String, Value>, GenerateError> {
    let read = |(key, value): &(String, String)| {
        let among = |known: &[&'static str]| known.iter().copied().find(|own| same_name(own, key));
        if among(&["board", SOLUTION_KEY]).or(among(COMMON_KEYS)).is_some() {
            let message = format!("`{key}` is written for each board, and cannot be set");
            return Err(GenerateError::Setting(message));
        }
        Ok((among((plugin.keys)()).unwrap_or(key).to_owned(), read_value(value)))
    };
    settings.iter().map(read).collect()
}
