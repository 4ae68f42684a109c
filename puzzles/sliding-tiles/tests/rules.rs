//! The search and its bounds, against a plain breadth-first search and published optima.

use std::cell::OnceCell;
use std::collections::HashMap;

use puzzle_core::{
    Algorithm, Batch, Control, Game, Limit, Options, Outcome, Report, Solution, Wanted,
    conformance, parse, solve,
};
use puzzle_sliding_tiles::SlidingTiles;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

conformance!(SlidingTiles);

/// Instances 12, 55 and 79 of Korf (1985), and their optima.
const KORF: [(&str, u64); 3] = [
    ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45),
    ("13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11", 41),
    ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42),
];

fn korf(board: &str) -> SlidingTiles {
    parse(&format!("goal: gap-first\nboard: {board}")).unwrap()
}

fn spec(board: &[u8], goal: &[u8], cols: usize) -> String {
    let rows = |tiles: &[u8]| format!("{:?}", tiles.chunks(cols).collect::<Vec<_>>());
    format!("board: {}\ngoal: {}\n", rows(board), rows(goal))
}

fn shuffled(cells: usize, rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut tiles: Vec<u8> = (0..cells as u8).collect();
    tiles.shuffle(rng);
    tiles
}

fn neighbours(board: &[u8], cols: usize) -> Vec<Vec<u8>> {
    let gap = board.iter().position(|&tile| tile == 0).unwrap();
    let touches =
        |at: &usize| (at / cols).abs_diff(gap / cols) + (at % cols).abs_diff(gap % cols) == 1;
    let swap = |at| {
        let mut next = board.to_vec();
        next.swap(gap, at);
        next
    };
    (0..board.len()).filter(touches).map(swap).collect()
}

/// The boards at each distance from the goal, each with its number of shortest solutions.
fn plain_layers(goal: &[u8], cols: usize, most: usize) -> Vec<Vec<(Vec<u8>, u64)>> {
    let mut depths = HashMap::from([(goal.to_vec(), 0)]);
    let mut layers = vec![vec![(goal.to_vec(), 1)]];
    while depths.len() < most {
        let mut next = HashMap::new();
        for (board, ways) in &layers[layers.len() - 1] {
            for to in neighbours(board, cols) {
                if *depths.entry(to.clone()).or_insert(layers.len()) == layers.len() {
                    *next.entry(to).or_default() += ways;
                }
            }
        }
        if next.is_empty() {
            break;
        }
        layers.push(next.into_iter().collect());
        layers.last_mut().unwrap().sort();
    }
    layers
}

/// The boards of one shape share a batch, so the first are solved without tables and the last with.
#[test]
fn every_shape_and_goal_agrees_with_a_plain_search() {
    let mut rng = ChaCha8Rng::seed_from_u64(15);
    let shapes =
        [(2, 2), (2, 3), (3, 2), (4, 2), (3, 3), (3, 3), (2, 6), (4, 3), (4, 4), (3, 6), (6, 6)];
    for (rows, cols) in shapes {
        let (goal, options) = (shuffled(rows * cols, &mut rng), Options::default());
        for (depth, layer) in plain_layers(&goal, cols, 200_000).iter().enumerate() {
            for (number, (board, ways)) in layer.choose_multiple(&mut rng, 25).enumerate() {
                let spec = spec(board, &goal, cols);
                let puzzle: SlidingTiles = parse(&spec).unwrap();
                let solution = solve(&puzzle, &options).unwrap().outcome.solved().expect(&spec);
                assert_eq!(solution.cost, depth as u64, "{spec}");
                if number == 0 {
                    let counted = solve(&puzzle, &wanting(Wanted::Count)).unwrap().outcome.solved();
                    assert_eq!(
                        counted.unwrap().all.unwrap().unwrap().count(),
                        Some(&*ways.to_string()),
                        "{spec}"
                    );
                }
            }
        }
    }
}

/// The kit builds each table in turn, and holds it to the true distance of every state.
#[test]
fn no_table_overestimates() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    for (rows, cols) in [(2, 3), (3, 2), (2, 4), (3, 3), (3, 4)] {
        let goal = shuffled(rows * cols, &mut rng);
        let layers = plain_layers(&goal, cols, 21_000);
        let (depth, board) = (layers.len() - 1, &layers[layers.len() - 1][0].0);
        let spec = format!("{}expect: {depth}", spec(board, &goal, cols));
        conformance::check::<SlidingTiles>(&spec).unwrap();
    }
}

#[test]
fn parity_tells_the_boards_that_a_plain_search_does_not_reach() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (rows, cols) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
        let goal = shuffled(rows * cols, &mut rng);
        let reached: HashMap<_, _> =
            plain_layers(&goal, cols, usize::MAX).concat().into_iter().collect();
        for _ in 0..40 {
            let board = shuffled(rows * cols, &mut rng);
            let puzzle: SlidingTiles = parse(&spec(&board, &goal, cols)).unwrap();
            let report = solve(&puzzle, &Options::default()).unwrap();
            let is_unsolvable = report.outcome == Outcome::Unsolvable;
            assert_eq!(is_unsolvable, !reached.contains_key(&board), "{board:?} to {goal:?}");
            assert!(!is_unsolvable || report.stats.expanded == 0);
        }
    }
}

#[test]
fn threads_change_neither_the_solution_nor_the_count_of_states() {
    for (board, optimum) in KORF {
        let [alone, together] = [1, 4].map(|threads| {
            let mut options = Options::default();
            options.batch = Batch::new(threads);
            let report = solve(&korf(board), &options).unwrap();
            assert_eq!(report.stats.algorithm, Algorithm::IdaStar);
            (report.stats.expanded, report.outcome.solved().unwrap())
        });
        assert_eq!((alone.1.cost, &alone), (optimum, &together));
    }
}

#[test]
fn tables_are_kept_between_boards_and_change_no_solution() {
    let options = Options::default();
    let round = || KORF.map(|(board, _)| solve(&korf(board), &options).unwrap());
    let first = round();
    let last = std::iter::repeat_with(round).take(40).last().unwrap();
    assert!(last[0].stats.expanded < first[0].stats.expanded / 4);
    assert_eq!(first.map(|it| it.outcome), last.map(|it| it.outcome));
}

#[test]
fn under_a_limit_on_states_a_result_does_not_depend_on_other_boards() {
    let mut options = Options::default();
    options.max_states = Some(100_000);
    let round = || KORF.map(|(board, _)| solve(&korf(board), &options).unwrap());
    let summary = |report: Report<_>| (report.outcome, report.stats.expanded);
    let first = round().map(summary);
    assert_eq!(std::iter::repeat_with(round).nth(20).unwrap().map(summary), first);
}

#[test]
fn a_search_with_no_room_for_tables_goes_on_without() {
    let mut options = Options::default();
    options.max_memory = Some(400_000);
    let report = solve(&korf(KORF[0].0), &options).unwrap();
    assert!(report.stats.peak_bytes <= 400_000);
    assert_eq!(report.outcome.solved().unwrap().cost, KORF[0].1);
}

#[test]
fn the_bound_on_giving_up_is_true() {
    let (board, optimum) = KORF[0];
    for max_states in [1, 100, 3000] {
        let mut options = Options::default();
        options.max_states = Some(max_states);
        let outcome = solve(&korf(board), &options).unwrap().outcome;
        // The Manhattan distances of this board add up to 35.
        assert!(
            matches!(outcome, Outcome::GaveUp { limit: Limit::States, lower_bound } if (35..=optimum).contains(&lower_bound)),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_large_board_gets_some_solution() {
    let mut rng = ChaCha8Rng::seed_from_u64(24);
    for (rows, cols) in [(5, 5), (2, 10), (7, 6)] {
        let goal = shuffled(rows * cols, &mut rng);
        let walk = |board: Vec<u8>, _| neighbours(&board, cols).choose(&mut rng).unwrap().clone();
        let board = (0..20_000).fold(goal.clone(), walk);
        let puzzle: SlidingTiles = parse(&spec(&board, &goal, cols)).unwrap();
        let solution = solve(&puzzle, &wanting(Wanted::Any)).unwrap().outcome.solved().unwrap();
        let lower_bound = solution.lower_bound.unwrap();
        assert!((lower_bound..4 * lower_bound).contains(&solution.cost), "{board:?}");
    }
}

fn shuffled_24_puzzle() -> SlidingTiles {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let goal = shuffled(25, &mut rng);
    let walk = |board: Vec<u8>, _| neighbours(&board, 5).choose(&mut rng).unwrap().clone();
    parse(&spec(&(0..20_000).fold(goal.clone(), walk), &goal, 5)).unwrap()
}

#[test]
fn the_best_solution_does_not_depend_on_the_threads() {
    let [one, four] = [1, 4].map(|threads| {
        let mut options = Options::default();
        (options.max_states, options.batch) = (Some(1_000_000), Batch::new(threads));
        let Report { outcome, best, stats } = solve(&shuffled_24_puzzle(), &options).unwrap();
        (best.unwrap(), outcome, stats.expanded)
    });
    assert_eq!(one, four);
}

#[test]
fn the_best_solution_gets_shorter() {
    let mut options = Options::default();
    (options.max_states, options.max_memory) = (Some(100_000_000), Some(100 << 20));
    let (control, first) = (Control::new(&options), OnceCell::new());
    let on_best = |best: Solution<String>| {
        if first.set(best.cost).is_err() {
            control.cancel();
        }
    };
    let report = Game::new(shuffled_24_puzzle()).solve_watching(&control, Some(&on_best));
    assert!(report.unwrap().best.unwrap().cost < *first.get().unwrap());
}

fn wanting(wanted: Wanted) -> Options {
    let mut options = Options::default();
    options.wanted = wanted;
    options
}

#[test]
fn moves_of_the_gap_are_known_before_they_solve_the_board() {
    // The gap solves it by going right, right, down and down.
    let game = Game::new(parse::<SlidingTiles>("board: [0 1 2, 4 5 3, 7 8 6]").unwrap());
    let read = |text: &str| game.split_moves(text).unwrap().join(" ");
    assert_eq!(read("RRDD"), "left left up up");
    assert_eq!(read("RRD"), "left left up");
    assert_eq!(read("RRR"), "left left gap-right");
    // These are a tile's moves, with a slip.
    assert_eq!(read("R"), "right");
    assert_eq!(read("LLL"), "left left left");
    assert_eq!(read("DDRR"), "down down right right");
}
