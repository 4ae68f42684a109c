//! Checks the tuned search against a plain one, on small random levels.

use std::collections::{HashMap, HashSet, VecDeque};

use puzzle_core::tuned::Graph;
use puzzle_core::{Control, Cost, Game, Limit, Options, Outcome, Puzzle, solve, solve_all};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::endgame::Endgame;
use super::frame::Frame;
use super::graph::Shoves;
use super::keys::Key;
use super::matching::{FAR, Matching};
use super::with_graphs;
use crate::rules::{Position, Sokoban};

fn level(rows: &[String], metric: &str) -> Sokoban {
    puzzle_core::parse(&format!(r#"{{"board": {rows:?}, "metric": "{metric}"}}"#)).unwrap()
}

/// A room with `boxes` boxes, which were mostly pulled off their goals so that it can be solved.
/// A mirrored one is symmetric but for the player.
fn random_rows(rng: &mut ChaCha8Rng, rows: usize, cols: usize, boxes: usize) -> Vec<String> {
    let (stride, is_mirrored) = (cols + 2, rng.random_bool(0.2));
    let twin = |at: usize| if is_mirrored { at - at % stride + cols + 1 - at % stride } else { at };
    let mut cells: Vec<usize> =
        (1..=rows).flat_map(|row| (1..=cols).map(move |col| row * stride + col)).collect();
    cells.shuffle(rng);
    let with_twins = |cells: &[usize]| -> HashSet<usize> {
        cells.iter().flat_map(|&at| [at, twin(at)]).collect()
    };
    let share = if is_mirrored { 2 } else { 1 };
    let walls = with_twins(&cells[..rng.random_range(0..=cells.len() / 4 / share)]);
    cells.retain(|at| !walls.contains(at));
    let goals = with_twins(&cells[..boxes.div_ceil(share)]);
    let mut crates = goals.clone();
    if is_mirrored || rng.random_bool(0.15) {
        let mut tries = (0..50).map(|_| {
            let chosen = cells.choose_multiple(rng, boxes.div_ceil(share));
            with_twins(&chosen.copied().collect::<Vec<usize>>())
        });
        let is_central = |at: &usize| (2..rows).contains(&(at / stride));
        crates = tries
            .find(|set| {
                set.len() == goals.len() && set.iter().filter(|at| is_central(at)).count() > 1
            })
            .unwrap_or(crates);
    }
    let mut player = *cells.iter().find(|at| !crates.contains(at)).unwrap();
    for _ in 0..if is_mirrored { 0 } else { 300 } {
        let step = *[1, stride, 1_usize.wrapping_neg(), stride.wrapping_neg()].choose(rng).unwrap();
        let next = player.wrapping_add(step);
        if cells.contains(&next) && !crates.contains(&next) {
            if rng.random_bool(0.7) && crates.remove(&player.wrapping_sub(step)) {
                crates.insert(player);
            }
            player = next;
        }
    }
    let letter = |at: usize| {
        let letters = match () {
            () if !cells.contains(&at) => ['#', '#'],
            () if at == player => ['@', '+'],
            () if crates.contains(&at) => ['$', '*'],
            () => [' ', '.'],
        };
        letters[usize::from(goals.contains(&at))]
    };
    (0..rows + 2).map(|row| (0..stride).map(|col| letter(row * stride + col)).collect()).collect()
}

/// Calls `check` with each of `count` random levels in each metric, and a text that shows it.
fn for_levels(seed: u64, count: usize, mut check: impl FnMut(&Sokoban, &str)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for round in 0..count {
        let shapes = [(4, 4, 3), (4, 5, 3), (5, 4, 4), (3, 7, 2), (5, 5, 2), (4, 4, 5), (8, 9, 1)];
        let (rows, cols, boxes) = shapes[round % shapes.len()];
        let rows = random_rows(&mut rng, rows, cols, boxes);
        for metric in ["pushes", "moves"] {
            check(&level(&rows, metric), &format!("{metric}\n{}", rows.join("\n")));
        }
    }
}

/// Every position that the plain rules reach, the start first.
struct Space {
    positions: Vec<Position>,
    /// For each position, its steps: whether it pushes, where it leads and what it costs.
    steps: Vec<Vec<(bool, usize, Cost)>>,
    from_start: Vec<Option<Cost>>,
    to_goal: Vec<Option<Cost>>,
}

impl Space {
    fn of(puzzle: &Sokoban) -> Self {
        let (mut positions, mut steps) = (vec![puzzle.start()], Vec::new());
        let mut indexes = HashMap::from([(puzzle.start(), 0)]);
        while let Some(position) = positions.get(steps.len()).cloned() {
            let mut onward = Vec::new();
            puzzle.moves(&position, |step, next, cost| {
                let index = *indexes.entry(next.clone()).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                });
                onward.push((step.pushes, index, cost));
            });
            steps.push(onward);
        }
        let mut reversed = vec![Vec::new(); steps.len()];
        for (from, onward) in steps.iter().enumerate() {
            onward.iter().for_each(|&(pushes, to, cost)| reversed[to].push((pushes, from, cost)));
        }
        let goals = (0..steps.len()).filter(|&at| puzzle.is_goal(&positions[at]));
        let (from_start, to_goal) = (costs(&steps, [0]), costs(&reversed, goals));
        Self { positions, steps, from_start, to_goal }
    }

    /// The number of optimal sequences of pushes from a position on an optimal way.
    fn count(&self, from: usize, known: &mut HashMap<usize, u128>) -> u128 {
        let left = self.to_goal[from];
        if left == Some(0) {
            return 1;
        } else if let Some(&count) = known.get(&from) {
            return count;
        }
        let (mut walked, mut queue) = (HashSet::from([from]), vec![from]);
        let mut count = 0;
        while let Some(at) = queue.pop() {
            for &(pushes, to, cost) in &self.steps[at] {
                if self.to_goal[to].map(|rest| rest + cost) != self.to_goal[at] {
                    continue;
                } else if pushes {
                    count += self.count(to, known);
                } else if walked.insert(to) {
                    queue.push(to);
                }
            }
        }
        known.insert(from, count);
        count
    }
}

/// Breadth-first search with free steps.
fn costs(
    steps: &[Vec<(bool, usize, Cost)>],
    roots: impl IntoIterator<Item = usize>,
) -> Vec<Option<Cost>> {
    let mut costs = vec![None; steps.len()];
    let mut queue: VecDeque<(usize, Cost)> = roots.into_iter().map(|root| (root, 0)).collect();
    while let Some((at, spent)) = queue.pop_front() {
        if costs[at].is_none() {
            costs[at] = Some(spent);
            for &(_, to, cost) in &steps[at] {
                if cost == 0 {
                    queue.push_front((to, spent))
                } else {
                    queue.push_back((to, spent + 1))
                }
            }
        }
    }
    costs
}

/// Calls `check` with the plain space and the two graphs of random levels, with all traps found
/// and on the best slope.
fn for_graphs(
    seed: u64,
    mut check: impl for<'a> FnMut(&Space, Shoves<'a, 2>, Shoves<'a, 2>, &str),
) {
    for_levels(seed, 140, |puzzle, shown| {
        if !puzzle.warehouse.has_strays() {
            let frame = Frame::around(&puzzle.warehouse);
            with_graphs(puzzle, frame, &puzzle.start(), |pushes, pulls| {
                while pushes.study.borrow().wants(u64::MAX) {
                    pushes.study.borrow_mut().advance(u64::MAX, usize::MAX);
                }
                if let Some(slope) = pushes.best_slope(&Control::new(&Options::default())).unwrap()
                {
                    pushes.tilt(&slope);
                    pulls.tilt(&slope);
                }
                pulls.estimator.borrow_mut().grow_cache(1 << 10);
                check(&Space::of(puzzle), pushes, pulls, shown);
            });
        }
    });
}

/// The cost from the roots of `graph` to each of its keys.
fn spread(graph: &impl Graph<Key = Key<2>>) -> HashMap<Key<2>, Cost> {
    let mut costs = HashMap::new();
    let mut queue: std::collections::BTreeSet<(Cost, Key<2>)> =
        graph.roots().into_iter().map(|root| (0, root)).collect();
    while let Some((spent, key)) = queue.pop_first() {
        if *costs.entry(key).or_insert(spent) == spent {
            graph.edges(&key, |next, cost| {
                if !costs.contains_key(&next) {
                    queue.insert((spent + cost, next));
                }
            });
        }
    }
    costs
}

#[test]
fn pruning_keeps_every_position_on_a_way_to_the_goal_at_its_true_cost_from_both_ends() {
    let mut checked = 0;
    for_graphs(1, |space, pushes, pulls, shown| {
        let (forward, backward) = (spread(&pushes), spread(&pulls));
        let pushed = space.steps.iter().flatten().filter(|step| step.0).map(|step| step.1);
        for at in pushed.chain([0]).filter(|&at| space.to_goal[at].is_some_and(|left| left > 0)) {
            let key = pushes.keys.of(&space.positions[at]);
            assert_eq!(backward.get(&key).copied(), space.to_goal[at], "{shown}");
            // A walk, or a mirror image, may be cheaper than the push that ends here.
            assert!(forward.contains_key(&key), "{shown}");
            checked += 1;
        }
        let at_goal = forward.iter().filter(|(key, _)| pushes.is_goal(key)).map(|(_, &cost)| cost);
        assert_eq!(at_goal.min(), space.to_goal[0], "{shown}");
        assert!(space.to_goal[0].is_some() || !backward.contains_key(&pushes.start), "{shown}");
    });
    assert!(checked > 10_000);
}

#[test]
fn the_matching_never_overestimates_in_either_direction() {
    for_graphs(2, |space, pushes, pulls, shown| {
        let positions = space.positions.iter().enumerate();
        for (at, position) in positions.filter(|&(at, _)| space.to_goal[at].is_some()) {
            let key = pushes.keys.of(position);
            for (graph, truth) in [(pushes, space.to_goal[at]), (pulls, space.from_start[at])] {
                let bound = graph.matched_cost(&key);
                assert!(
                    bound.is_some() && bound <= truth,
                    "{:?} at {position:?}, {shown}",
                    graph.way
                );
            }
        }
    });
}

#[test]
fn the_endgame_bound_is_admissible_and_consistent_at_every_size_and_ends_exact() {
    for_graphs(3, |space, pushes, pulls, shown| {
        let keys: Vec<Key<2>> = space.positions.iter().map(|at| pushes.keys.of(at)).collect();
        let searched = spread(&pushes);
        let mut endgame = Endgame::new(pushes, pulls);
        for budget in [3, 20, 100, u64::MAX] {
            while !endgame.grow(budget, usize::MAX) {}
            endgame.publish();
            for (key, &truth) in keys.iter().zip(&space.to_goal).filter(|pair| pair.1.is_some()) {
                let bound = endgame.cost_left(key);
                assert!(bound.is_some() && bound <= truth, "{shown}");
            }
            for key in searched.keys().filter(|key| !pushes.is_goal(key)) {
                pushes.edges(key, |next, cost| {
                    let (here, there) = (endgame.cost_left(key), endgame.cost_left(&next));
                    let holds = |there| here.is_some_and(|here| here <= there + cost);
                    assert!(there.is_none_or(holds), "{shown}");
                });
            }
        }
        assert_eq!(endgame.cost_left(&pushes.start), space.to_goal[0], "{shown}");
    });
}

#[test]
fn a_repaired_matching_is_the_cheapest_of_all_permutations() {
    fn cheapest(costs: &[i32], boxes: &[usize], taken: u32) -> i32 {
        let Some((first, rest)) = boxes.split_first() else { return 0 };
        let free = (0..5).filter(|target| taken >> target & 1 == 0);
        free.map(|at| costs[5 * first + at] + cheapest(costs, rest, taken | 1 << at)).min().unwrap()
    }
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let costs: Vec<i32> =
        (0..60).map(|_| if rng.random_bool(0.4) { FAR } else { rng.random_range(0..9) }).collect();
    let (mut matching, mut rows) = (Matching::new(5), (0..12).collect::<Vec<usize>>());
    for _ in 0..3000 {
        rows.shuffle(&mut rng);
        let mut missing = rows[..5].to_vec();
        matching.retain(|old| missing.extract_if(.., |row| *row == old).count() > 0);
        missing.into_iter().for_each(|row| matching.add(row, &costs));
        assert_eq!(matching.cost(&costs), cheapest(&costs, &rows[..5], 0));
    }
}

#[test]
fn the_optimum_is_that_of_plain_search_from_the_start_and_from_the_middle_of_a_game() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut outcomes = [0, 0];
    for_levels(5, 210, |puzzle, shown| {
        let space = Space::of(puzzle);
        let (metric, rows) = shown.split_once('\n').unwrap();
        let rows: Vec<String> = rows.lines().map(str::to_owned).collect();
        let (mut game, mut at) = (Game::new(level(&rows, metric)), 0);
        for _ in 0..3 {
            let found = game.solve(&Options::default()).unwrap().outcome.solved();
            assert_eq!(found.map(|solution| solution.cost), space.to_goal[at], "{shown}");
            outcomes[usize::from(space.to_goal[at].is_some())] += 1;
            for _ in 0..if space.steps[at].is_empty() { 0 } else { 5 } {
                let choice = rng.random_range(0..space.steps[at].len());
                game.play(&game.choices()[choice].name);
                at = space.steps[at][choice].1;
            }
        }
    });
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn the_count_is_that_of_all_optimal_sequences_of_pushes() {
    let mut with_several = 0;
    for_levels(6, 140, |puzzle, shown| {
        let space = Space::of(puzzle);
        let expected = space.to_goal[0].map(|_| space.count(0, &mut HashMap::new()));
        let all = solve_all(puzzle, &Options::default()).unwrap().outcome.solved();
        assert_eq!(all.map(|all| all.count().unwrap().parse().unwrap()), expected, "{shown}");
        with_several += usize::from(expected > Some(1));
    });
    assert!(with_several > 40);
}

/// An open square room, with rows of boxes, each `distance` to the left of its goal.
fn hall(side: usize, boxes: usize, distance: usize) -> Vec<String> {
    let mut rows = vec![vec!['#'; side + 2]; side + 2];
    rows[1..=side].iter_mut().for_each(|row| row[1..=side].fill(' '));
    rows[1][1] = '@';
    let per_row = (side - 2) / (distance + 2);
    for index in 0..boxes {
        let (row, col) = (2 + 2 * (index / per_row), 2 + (distance + 2) * (index % per_row));
        (rows[row][col], rows[row][col + distance]) = ('$', '.');
    }
    rows.into_iter().map(String::from_iter).collect()
}

#[test]
fn every_size_of_level_is_solved() {
    for (side, boxes) in [(7, 2), (10, 3), (15, 4), (25, 30), (35, 130), (70, 1)] {
        let report = solve(&level(&hall(side, boxes, 1), "pushes"), &Options::default()).unwrap();
        assert_eq!(report.outcome.solved().unwrap().cost, boxes as Cost);
    }
}

#[test]
fn a_hard_level_gives_up_within_its_memory_and_with_a_lower_bound() {
    let mut options = Options::default();
    options.max_memory = Some(4 << 20);
    for (side, boxes) in [(15, 12), (54, 150), (90, 300)] {
        let report = solve(&level(&hall(side, boxes, 3), "moves"), &options).unwrap();
        let Outcome::GaveUp { limit: Limit::Memory, lower_bound } = report.outcome else {
            panic!("{:?}", report.outcome);
        };
        assert!(lower_bound >= 2 * boxes as Cost);
        assert!(report.stats.peak_bytes <= 4 << 20);
    }
}
