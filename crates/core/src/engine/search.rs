//! From a puzzle to a report: asks it what to search, searches that, and checks the result.

use super::graph::Rules;
use super::meter::{Meter, Stop};
use super::{
    Algorithm, Graph, HashMap, Options, Outcome, Report, SearchError, Solution, Solutions, Stats,
};
use super::{count, replay, strategy};
use crate::{Bound, Cost, Puzzle};

/// Finds one optimal solution.
pub fn solve<P: Puzzle>(
    puzzle: &P,
    options: &Options,
) -> Result<Report<Solution<P::Move>>, SearchError> {
    solve_from(puzzle, &puzzle.start(), 0, options)
}

/// Finds every optimal solution, to count or to list. It takes several times the time and the
/// memory of [`solve`].
pub fn solve_all<P: Puzzle>(
    puzzle: &P,
    options: &Options,
) -> Result<Report<Solutions<P::Move>>, SearchError> {
    solve_all_from(puzzle, &puzzle.start(), 0, options)
}

/// As [`solve`], from a state that it cost `spent` to reach. The result leaves that cost out.
pub(crate) fn solve_from<P: Puzzle>(
    puzzle: &P,
    start: &P::State,
    spent: Cost,
    options: &Options,
) -> Result<Report<Solution<P::Move>>, SearchError> {
    let mut report = None;
    puzzle.search(Search { puzzle, start, spent, options, task: Task::One(&mut report) });
    report.unwrap_or_else(|| Err(never_ran()))
}

pub(crate) fn solve_all_from<P: Puzzle>(
    puzzle: &P,
    start: &P::State,
    spent: Cost,
    options: &Options,
) -> Result<Report<Solutions<P::Move>>, SearchError> {
    let mut report = None;
    puzzle.search(Search { puzzle, start, spent, options, task: Task::All(&mut report) });
    report.unwrap_or_else(|| Err(never_ran()))
}

/// What the graph that a puzzle searches says of each of `states`, for the conformance kit.
pub(crate) fn probe<P: Puzzle>(puzzle: &P, states: &[P::State]) -> Vec<Probe> {
    let mut probes = Vec::new();
    let (start, options) = (&puzzle.start(), &Options::default());
    puzzle.search(Search {
        puzzle,
        start,
        spent: 0,
        options,
        task: Task::Probe(states, &mut probes),
    });
    probes
}

fn never_ran() -> SearchError {
    SearchError::BrokenPromise("`search` did not run the search that it was given".to_owned())
}

pub(crate) struct Probe {
    /// The first of the probed states that has the same key.
    pub(crate) twin: usize,
    /// The dense index, and the count that it must be below.
    pub(crate) index: Option<(usize, usize)>,
    /// The lower bound, at each degree of sharpness.
    pub(crate) bounds: Vec<Bound>,
}

type Slot<'a, T> = &'a mut Option<Result<Report<T>, SearchError>>;

enum Task<'a, P: Puzzle> {
    One(Slot<'a, Solution<P::Move>>),
    All(Slot<'a, Solutions<P::Move>>),
    Probe(&'a [P::State], &'a mut Vec<Probe>),
}

/// A search that waits for [`Puzzle::search`] to say what to search.
pub struct Search<'a, P: Puzzle> {
    puzzle: &'a P,
    start: &'a P::State,
    spent: Cost,
    options: &'a Options,
    task: Task<'a, P>,
}

/// Proof that a [`Search`] ran.
pub struct Searched(());

impl<'a, P: Puzzle> Search<'a, P> {
    /// The state to search from. In `play`, that is not the puzzle's start.
    pub fn start(&self) -> &'a P::State {
        self.start
    }

    /// Searches the puzzle's own rules.
    pub fn run_rules(self) -> Searched {
        let (puzzle, start) = (self.puzzle, self.start);
        self.perform(Rules { puzzle, start }, None::<Rules<'_, P>>, |state| {
            puzzle.canonical(state.clone())
        })
    }

    /// Searches `graph`, in which `key` finds each of the puzzle's states.
    pub fn run<G: Graph>(self, graph: G, key: impl Fn(&P::State) -> G::Key) -> Searched {
        self.race(graph, None::<G>, key)
    }

    /// As [`run`](Self::run), but A* takes turns with a search of `backward`, and the first to
    /// finish wins. That graph has the same keys and the same edges reversed. Its roots are the
    /// goals, and its one goal is the start.
    pub fn race<G: Graph>(
        self,
        graph: G,
        backward: Option<impl Graph<Key = G::Key>>,
        key: impl Fn(&P::State) -> G::Key,
    ) -> Searched {
        // Folding minor moves into edges can rule out an algorithm that suits the moves themselves.
        match self.options.algorithm {
            Some(chosen) if !chosen.suits(graph.costs()) => self.run_rules(),
            _ => self.perform(graph, backward, key),
        }
    }

    fn perform<G: Graph>(
        self,
        mut graph: G,
        mut backward: Option<impl Graph<Key = G::Key>>,
        key: impl Fn(&P::State) -> G::Key,
    ) -> Searched {
        let Self { puzzle, start, spent, options, task } = self;
        if let Task::Probe(states, probes) = task {
            *probes = probe_graph(&mut graph, states.iter().map(key).collect());
            return Searched(());
        }

        let mut meter = Meter::new(options, puzzle.cost_cap().map(|cap| cap.saturating_sub(spent)));
        let (algorithm, path) =
            strategy::find_path(&mut graph, backward.as_mut(), options.algorithm, &mut meter);
        let solution = path.and_then(|path| replay::replay(puzzle, start, &path, &key));
        match task {
            Task::One(slot) => *slot = Some(report(solution, algorithm, &meter)),
            Task::All(slot) => {
                let all = solution
                    .and_then(|one| count::all(puzzle, start, &graph, &key, one, &mut meter));
                *slot = Some(report(all, algorithm, &meter));
            }
            Task::Probe(..) => {}
        }
        Searched(())
    }
}

fn report<T>(
    found: Result<T, Stop>,
    algorithm: Algorithm,
    meter: &Meter<'_>,
) -> Result<Report<T>, SearchError> {
    let outcome = match found {
        Ok(found) => Outcome::Solved(found),
        Err(Stop::Exhausted) => Outcome::Unsolvable,
        Err(Stop::Limit(limit)) => Outcome::GaveUp { limit, lower_bound: meter.lower_bound },
        Err(Stop::Error(error)) => return Err(error),
    };
    Ok(Report {
        outcome,
        stats: Stats { algorithm, expanded: meter.expanded, peak_bytes: meter.peak_bytes },
    })
}

fn probe_graph<G: Graph>(graph: &mut G, keys: Vec<G::Key>) -> Vec<Probe> {
    let mut first_with: HashMap<&G::Key, usize> = HashMap::default();
    let mut probes: Vec<Probe> = Vec::new();
    for (at, key) in keys.iter().enumerate() {
        let index = graph.dense_index().map(|(count, index)| (index(key), count));
        probes.push(Probe {
            twin: *first_with.entry(key).or_insert(at),
            index,
            bounds: Vec::new(),
        });
    }
    loop {
        probes
            .iter_mut()
            .zip(&keys)
            .for_each(|(probe, key)| probe.bounds.push(graph.lower_bound(key)));
        if !graph.sharpen(u64::MAX, 1 << 28) {
            return probes;
        }
    }
}
