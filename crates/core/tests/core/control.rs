//! Limits, cancelling and progress, in the search and in the work around it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};

use puzzle_core::tuned::{Graph, Search, Searched};
use puzzle_core::{
    Algorithm, Bound, Control, Conventions, Cost, Costs, Game, Limit, MemoryPool, Options, Outcome,
    Puzzle, Reservation, SpecError, Wanted, solve, solve_with,
};

use crate::{all_solutions, with};

/// Steps right or up, from the origin to `goal`. It counts the calls of its rules.
#[derive(Default)]
struct Plane {
    goal: (u32, u32),
    has_heuristic: bool,
    calls: AtomicU64,
    /// It cancels this control at this call.
    cancels: Option<(Control, u64)>,
}

const NEVER: (u32, u32) = (u32::MAX, u32::MAX);

impl Plane {
    fn to(goal: (u32, u32)) -> Self {
        Self { goal, ..Self::default() }
    }
}

impl Puzzle for Plane {
    type Spec = ();
    type State = (u32, u32);
    type Move = &'static str;

    fn new((): ()) -> Result<Self, SpecError> {
        Ok(Self::default())
    }

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn is_goal(&self, at: &(u32, u32)) -> bool {
        *at == self.goal
    }

    fn moves(&self, &(x, y): &(u32, u32), mut visit: impl FnMut(&'static str, (u32, u32), Cost)) {
        let call = self.calls.fetch_add(1, Relaxed) + 1;
        if let Some((control, _)) = self.cancels.as_ref().filter(|&&(_, last)| last == call) {
            control.cancel();
        }
        visit("right", ((x + 1).min(self.goal.0), y), 1);
        visit("up", (x, (y + 1).min(self.goal.1)), 1);
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn lower_bound(&self, _: &(u32, u32)) -> Bound {
        if self.has_heuristic { Bound::AtLeast(0) } else { Bound::Unknown }
    }
}

fn limit_of<T>(outcome: &Outcome<T>) -> Option<Limit> {
    match outcome {
        Outcome::GaveUp { limit, .. } => Some(*limit),
        _ => None,
    }
}

#[test]
fn another_thread_cancels_an_endless_search_of_any_kind() {
    for &algorithm in Algorithm::ALL {
        let (sender, started) = mpsc::channel();
        let control = Control::new(&with(|options| {
            options.algorithm = Some(algorithm);
            options.on_progress = Some(Arc::new(move |_| _ = sender.send(())));
        }));
        std::thread::scope(|scope| {
            let search = scope.spawn(|| solve_with(&Plane::to(NEVER), &control).unwrap());
            started.recv().unwrap();
            assert!(control.progress().expanded > 0);
            control.cancel();
            assert_eq!(limit_of(&search.join().unwrap().outcome), Some(Limit::Cancelled));
        });
    }
}

#[test]
fn work_that_is_cut_short_ends_at_that_limit() {
    let control = Control::new(&Options::default());
    control.cut_short(Limit::Memory);
    assert_eq!(control.check(), Err(Limit::Memory));
    let report = solve_with(&Plane::to((3, 3)), &control).unwrap();
    assert_eq!(limit_of(&report.outcome), Some(Limit::Memory));
}

#[test]
fn search_replay_and_counting_each_stop_soon_after_a_cancel() {
    let goal = (20_000, 0);
    let whole = Plane::to(goal);
    all_solutions(&whole).unwrap();
    for call in (1..whole.calls.load(Relaxed) - 2000).step_by(7001) {
        let control = Control::new(&Options::default());
        let plane = Plane { cancels: Some((control.clone(), call)), ..Plane::to(goal) };
        match solve_with(&plane, &control.wanting(Wanted::Count)).unwrap().outcome {
            Outcome::Solved(counted) => assert_eq!(counted.all, Some(Err(Limit::Cancelled))),
            other => assert_eq!(limit_of(&other), Some(Limit::Cancelled)),
        }
        assert!(plane.calls.load(Relaxed) <= call + 1024, "cancelled at call {call}");
    }
}

#[test]
fn progress_rises_and_never_passes_the_optimum() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&reports);
    let options = with(|options| {
        options.on_progress = Some(Arc::new(move |now| {
            shared.lock().unwrap().push((now.expanded, now.lower_bound));
        }));
    });
    assert_eq!(
        solve(&Plane::to((300, 300)), &options).unwrap().outcome.solved().unwrap().cost,
        600
    );
    let reports = reports.lock().unwrap();
    assert!(reports.len() >= 4 && reports.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
    assert!(reports.iter().all(|&(expanded, bound)| expanded < 301 * 301 && bound <= 600));
}

#[test]
fn exactly_enough_states_solve_a_board_and_one_fewer_do_not() {
    for has_heuristic in [false, true] {
        let plane = Plane { has_heuristic, ..Plane::to((5000, 0)) };
        let run = |most| solve(&plane, &with(|options| options.max_states = Some(most))).unwrap();
        assert_eq!(run(5000).outcome.solved().unwrap().cost, 5000);
        assert_eq!(
            (limit_of(&run(4999).outcome), run(4999).stats.expanded),
            (Some(Limit::States), 4999)
        );
    }
}

#[test]
fn a_limit_during_the_count_keeps_the_solution() {
    let options = with(|options| (options.wanted, options.max_states) = (Wanted::Count, Some(120)));
    let solution = solve(&Plane::to((9, 9)), &options).unwrap().outcome.solved().unwrap();
    assert_eq!((solution.moves.len(), solution.all), (18, Some(Err(Limit::States))));
}

#[test]
fn the_names_of_a_long_solution_count_against_the_memory() {
    let game = Game::new(Plane::to((100_000, 0)));
    let control = || Control::new(&with(|options| options.max_memory = Some(5 << 20)));
    assert_eq!(
        game.solve_with(&control().wanting(Wanted::Cost)).unwrap().outcome.solved().unwrap().cost,
        100_000
    );
    let named = game.solve_with(&control()).unwrap().outcome;
    assert_eq!(named, Outcome::GaveUp { limit: Limit::Memory, lower_bound: 100_000 });
}

#[test]
fn a_pool_only_crowds_a_search_out_and_gets_all_its_memory_back() {
    let (pool, options) = (MemoryPool::new(1 << 20), with(|it| it.max_memory = Some(1 << 20)));
    let run = |goal| {
        let control = Control::in_pool(&options, &pool);
        let report = solve_with(&Plane::to(goal), &control).unwrap();
        (limit_of(&report.outcome), control.was_crowded_out())
    };
    assert_eq!([run((50, 50)), run(NEVER)], [(None, false), (Some(Limit::Memory), false)]);
    let everything = Control::in_pool(&options, &pool).reserve(1 << 20).unwrap();
    assert_eq!(run((50, 50)), (Some(Limit::Memory), true));
    drop(everything);
    assert_eq!(run((50, 50)), (None, false));
}

/// A [`Plane`] whose heuristic becomes exact once a search has expanded 500 states.
struct Learning {
    plane: Plane,
    table_bytes: usize,
}

struct Table<'a>(&'a Learning, Option<Reservation>);

impl Puzzle for Learning {
    type Spec = Self;
    type State = (u32, u32);
    type Move = &'static str;

    fn new(spec: Self) -> Result<Self, SpecError> {
        Ok(spec)
    }

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn is_goal(&self, at: &(u32, u32)) -> bool {
        self.plane.is_goal(at)
    }

    fn moves(&self, at: &(u32, u32), visit: impl FnMut(&'static str, (u32, u32), Cost)) {
        self.plane.moves(at, visit);
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        search.run(Table(self, None), |&at| at)
    }
}

impl Graph for Table<'_> {
    type Key = (u32, u32);

    fn is_goal(&self, at: &(u32, u32)) -> bool {
        self.0.is_goal(at)
    }

    fn edges(&self, at: &(u32, u32), mut visit: impl FnMut((u32, u32), Cost)) {
        self.0.moves(at, |_, next, cost| visit(next, cost));
    }

    fn lower_bound(&self, &(x, y): &(u32, u32)) -> Bound {
        let goal = self.0.plane.goal;
        Bound::AtLeast(if self.1.is_some() { Cost::from(goal.0 - x + goal.1 - y) } else { 0 })
    }

    fn refine(&mut self, expanded: u64, control: &Control) -> Result<bool, Limit> {
        let is_due = self.1.is_none() && expanded >= 500;
        if is_due {
            self.1 = Some(control.reserve(self.0.table_bytes)?);
        }
        Ok(is_due)
    }
}

#[test]
fn a_refined_heuristic_is_used_and_its_table_is_counted() {
    let run = |table_bytes| {
        let puzzle = Learning { plane: Plane::to((300, 300)), table_bytes };
        solve(&puzzle, &with(|options| options.max_memory = Some(8 << 20))).unwrap()
    };
    let report = run(4 << 20);
    assert!((1100..1200).contains(&report.stats.expanded), "{:?}", report.stats);
    assert!(report.stats.peak_bytes > 4 << 20);
    assert_eq!(report.outcome.solved().unwrap().cost, 600);
    assert_eq!(limit_of(&run(9 << 20).outcome), Some(Limit::Memory));
}

/// A player walks for free in a long corridor, and pushes a box 50 cells along it.
#[derive(Default)]
struct Corridor {
    folds_walks: bool,
    calls: AtomicU64,
}

impl Puzzle for Corridor {
    type Spec = Self;
    /// The player and the box.
    type State = (i32, i32);
    type Move = char;

    fn new(spec: Self) -> Result<Self, SpecError> {
        Ok(spec)
    }

    fn start(&self) -> (i32, i32) {
        (-3, 0)
    }

    fn is_goal(&self, &(_, at): &(i32, i32)) -> bool {
        at == 50
    }

    fn moves(&self, &(player, at): &(i32, i32), mut visit: impl FnMut(char, (i32, i32), Cost)) {
        self.calls.fetch_add(1, Relaxed);
        visit('l', ((player - 1).max(-10_000), at), 0);
        let pushes = player + 1 == at;
        visit(if pushes { 'R' } else { 'r' }, (player + 1, at + i32::from(pushes)), pushes.into());
    }

    fn conventions(&self) -> &impl Conventions<char> {
        self
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        if self.folds_walks { search.run(Pushes, |&(_, at)| at) } else { search.run_rules() }
    }
}

impl Conventions<char> for Corridor {
    fn is_minor(&self, name: &char) -> bool {
        *name != 'R'
    }
}

struct Pushes;

impl Graph for Pushes {
    type Key = i32;

    fn is_goal(&self, &at: &i32) -> bool {
        at == 50
    }

    fn edges(&self, &at: &i32, mut visit: impl FnMut(i32, Cost)) {
        visit(at + 1, 1);
    }
}

#[test]
fn replay_does_not_flood_the_floor_for_each_push() {
    for folds_walks in [false, true] {
        let corridor = Corridor { folds_walks, ..Corridor::default() };
        // With an algorithm named, no beam search calls the rules.
        let options = with(|options| options.algorithm = Some(Algorithm::Dijkstra));
        let report = solve(&corridor, &options).unwrap();
        let moves: String = report.outcome.solved().unwrap().moves.into_iter().collect();
        assert_eq!(moves, format!("rr{}", "R".repeat(50)));
        assert!(corridor.calls.load(Relaxed) < report.stats.expanded + 200);
    }
}
