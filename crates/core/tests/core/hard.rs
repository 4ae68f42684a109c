//! Searches that are large enough for threads, packed parents and frontier search.

use puzzle_core::conformance::check;
use puzzle_core::tuned::{Search, Searched};
use puzzle_core::{
    Algorithm, Batch, Bound, Control, Cost, Limit, Options, Outcome, Plugin, Puzzle, Report,
    Solution, SpecError, solve, solve_with,
};

use crate::with;

/// A walk through a box, from corner to corner. On each floor it moves as a king does.
#[derive(Clone, serde::Deserialize, schemars::JsonSchema)]
struct Walk {
    side: u64,
    floors: u64,
    goes_back: bool,
    promise: String,
    /// What a step to the last floor costs.
    last_step: Cost,
}

puzzle_core::register!(Plugin::of::<Walk>("walk", ""));

impl Walk {
    fn large(goes_back: bool, promise: &str) -> Self {
        Self { side: 70, floors: 200, goes_back, promise: promise.to_owned(), last_step: 1 }
    }

    fn optimum(&self) -> Cost {
        (self.side - 1) + (self.floors - 2) + self.last_step
    }
}

impl Puzzle for Walk {
    type Spec = Self;
    type State = u64;
    type Move = usize;

    fn new(spec: Self) -> Result<Self, SpecError> {
        let is_small = spec.side <= 70 && spec.floors <= 200 && spec.last_step < 9;
        is_small.then_some(spec).ok_or_else(|| SpecError::new("too large"))
    }

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, &at: &u64) -> bool {
        at + 1 == self.side * self.side * self.floors
    }

    fn moves(&self, &at: &u64, mut visit: impl FnMut(usize, u64, Cost)) {
        let side = self.side.max(1) as i64;
        let (x, y, z) = (at as i64 % side, at as i64 / side % side, at as i64 / side / side);
        let steps = [(0, 0, 1), (1, 1, 0), (1, 0, 0), (0, 1, 0)];
        let back = steps.map(|(x, y, z)| (-x, -y, -z)).into_iter().filter(|_| self.goes_back);
        for (name, (right, down, up)) in steps.into_iter().chain(back).enumerate() {
            let (x, y, z) = (x + right, y + down, z + up);
            if x.min(y).min(z) >= 0 && x.max(y) < side && z < self.floors as i64 {
                let cost = if up == 1 && z + 1 == self.floors as i64 { self.last_step } else { 1 };
                let to = ((z * side + y) * side + x) as u64;
                let toll = if self.promise == "bound, tolls" { to * to / 7 % 20 } else { 0 };
                visit(name, to, cost + toll);
            }
        }
    }

    fn lower_bound(&self, &at: &u64) -> Bound {
        let side = self.side.max(1);
        let (across, up) = (side - (at % side).min(at / side % side), at / side / side);
        match self.promise.as_str() {
            "good bound, dense" => Bound::AtLeast(across.saturating_sub(5) + self.floors - 1 - up),
            promise if promise.starts_with("bound") => Bound::AtLeast(0),
            _ => Bound::Unknown,
        }
    }

    fn dense_index(&self) -> Option<(usize, impl Fn(&u64) -> usize)> {
        let count = (self.side * self.side * self.floors) as usize;
        self.promise.ends_with("dense").then_some((count, |&at: &u64| at as usize))
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        match self.promise.as_str() {
            "reversible" | "bound, reversible" => search.reversible().run_rules(),
            "acyclic" => search.acyclic().run_rules(),
            _ => search.run_rules(),
        }
    }
}

fn on_threads(
    walk: &Walk,
    threads: usize,
    change: impl FnOnce(&mut Options),
) -> Report<Solution<usize>> {
    let mut options = with(change);
    options.batch = Batch::new(threads);
    solve(walk, &options).unwrap()
}

fn limit<T>(report: &Report<T>) -> Option<Limit> {
    match report.outcome {
        Outcome::GaveUp { limit, .. } => Some(limit),
        _ => None,
    }
}

#[test]
fn threads_change_neither_the_moves_nor_the_counts() {
    let dear = Walk { last_step: 3, ..Walk::large(true, "") };
    for walk in [Walk::large(true, ""), Walk::large(true, "bound"), dear] {
        let alone = on_threads(&walk, 1, |_| {});
        assert_eq!(alone.outcome.clone().solved().unwrap().cost, walk.optimum());
        assert_eq!(on_threads(&walk, 5, |_| {}), alone);

        let limited =
            |threads| on_threads(&walk, threads, |options| options.max_states = Some(400_000));
        let alone = limited(1);
        assert_eq!((limit(&alone), alone.stats.expanded), (Some(Limit::States), 400_000));
        assert_eq!(limited(2), alone);
    }
}

#[test]
fn astar_keeps_its_optimum_where_the_children_of_a_wide_batch_have_many_costs() {
    // Every move leads to a higher number, so one pass finds all distances.
    let walk = Walk::large(false, "bound, tolls");
    let mut distances = vec![Cost::MAX; 70 * 70 * 200];
    distances[0] = 0;
    for at in 0..distances.len() {
        let so_far = distances[at];
        walk.moves(&(at as u64), |_, to, cost| {
            distances[to as usize] = distances[to as usize].min(so_far + cost);
        });
    }
    let report = on_threads(&walk, 2, |_| {});
    assert_eq!(report.outcome.solved().map(|solution| solution.cost), distances.pop());
}

#[test]
fn every_state_is_expanded_once_on_several_threads() {
    for algorithm in [Algorithm::Dijkstra, Algorithm::AStar] {
        let report =
            on_threads(&Walk::large(false, ""), 3, |options| options.algorithm = Some(algorithm));
        // The goal is in the last layer.
        let (all, last_layer) = (70 * 70 * 200, 2 * 70 - 1);
        assert!((all - last_layer..all).contains(&report.stats.expanded), "{:?}", report.stats);
    }
}

#[test]
fn a_search_on_several_threads_can_be_cancelled() {
    let batch = Batch::new(4);
    let options = with(|options| {
        options.batch = batch.clone();
        options.on_progress = Some(std::sync::Arc::new(move |progress| {
            if progress.expanded > 300_000 {
                batch.cancel();
            }
        }));
    });
    let report = solve_with(&Walk::large(true, ""), &Control::new(&options)).unwrap();
    assert_eq!(limit(&report), Some(Limit::Cancelled));
    assert!(report.stats.expanded < 350_000);
}

#[test]
fn a_search_can_fill_nearly_all_of_its_memory_with_states() {
    for megabytes in [5, 7, 11] {
        let most = megabytes << 20;
        let report =
            on_threads(&Walk::large(true, ""), 1, |options| options.max_memory = Some(most));
        assert_eq!(limit(&report), Some(Limit::Memory));
        assert!(most as u64 / report.stats.expanded <= 18, "{:?}", report.stats);
    }
}

#[test]
fn frontier_search_solves_in_a_fraction_of_the_memory() {
    for (goes_back, promise) in [(true, "reversible"), (false, "acyclic")] {
        let report = |promise| {
            on_threads(&Walk::large(goes_back, promise), 1, |options| {
                options.max_memory = Some(8 << 20)
            })
        };
        assert_eq!(limit(&report("")), Some(Limit::Memory));
        let Report { outcome, stats, .. } = report(promise);
        assert_eq!(outcome.solved().unwrap().cost, Walk::large(goes_back, "").optimum());
        assert!(stats.expanded < 70 * 70 * 200, "{stats:?}");
    }
}

#[test]
fn frontier_search_takes_over_from_an_astar_that_is_out_of_memory() {
    let report = |promise| {
        on_threads(&Walk::large(true, promise), 1, |options| options.max_memory = Some(8 << 20))
    };
    assert_eq!(limit(&report("bound")), Some(Limit::Memory));
    let Report { outcome, stats, .. } = report("bound, reversible");
    assert_eq!(outcome.solved().unwrap().cost, Walk::large(true, "").optimum());
    assert_eq!(stats.algorithm, Algorithm::Bfs);
}

#[test]
fn a_dense_index_never_costs_the_answer_under_a_memory_limit() {
    // In the first, A* prunes well, and not all states fit. In the second, A* prunes nothing, and does not fit.
    let small = Walk { side: 35, ..Walk::large(true, "bound, dense") };
    for (walk, kilobytes, loser) in [
        (Walk::large(true, "good bound, dense"), 8000, Algorithm::Dijkstra),
        (small, 3500, Algorithm::AStar),
    ] {
        let [own, other] = [None, Some(loser)].map(|algorithm| {
            on_threads(&walk, 1, |options| {
                (options.algorithm, options.max_memory) = (algorithm, Some(kilobytes << 10));
            })
        });
        assert_eq!(limit(&other), Some(Limit::Memory));
        assert_eq!(own.outcome.solved().unwrap().cost, walk.optimum());
    }
}

#[test]
fn the_kit_checks_that_moves_can_be_undone_or_never_lead_back() {
    let breach = |goes_back: bool, promise: &str| {
        let keys = format!("goes_back: {goes_back}\npromise: {promise}");
        let spec = format!("side: 3\nfloors: 2\nlast_step: 1\n{keys}\nexpect: 3");
        check::<Walk>(&spec).err().map(|breach| breach.to_string())
    };
    assert_eq!((breach(true, "reversible"), breach(false, "acyclic")), (None, None));
    assert!(breach(false, "reversible").unwrap().contains("each move can be undone"));
    assert!(breach(true, "acyclic").unwrap().contains("no moves lead back"));
}
