//! The two graphs, and the bounds that A* uses on them.

use std::collections::HashMap;

use puzzle_core::tuned::Graph;
use puzzle_core::{Control, Cost, Options, Puzzle};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::levels::for_levels;
use super::plain::Space;
use crate::tuned::board::{Frame, Key};
use crate::tuned::deadlocks::SubsetSearch;
use crate::tuned::endgame::Endgame;
use crate::tuned::graph::PushGraph;
use crate::tuned::heuristics::{FAR, Matching};
use crate::tuned::with_graphs;

/// Calls `check` with the plain space and the two graphs of random levels, with the deadlocks of all
/// subsets found, and the best heights.
fn for_graphs(
    seed: u64,
    mut check: impl for<'a> FnMut(&Space, PushGraph<'a, 2>, PushGraph<'a, 2>, &str),
) {
    for_levels(seed, 140, |puzzle, shown| {
        if !puzzle.warehouse.has_strays() {
            let frame = Frame::around(&puzzle.warehouse);
            let control = Control::new(&Options::default());
            with_graphs(puzzle, frame, &puzzle.start(), &control, |pushes, pulls, control| {
                let mut subsets = SubsetSearch::new(pushes.keys.map);
                subsets.advance(&mut pushes.deadlocks.borrow_mut(), u64::MAX, usize::MAX).unwrap();
                if let Some(heights) = pushes.best_heights(control).unwrap() {
                    pushes.use_heights(&heights);
                    pulls.use_heights(&heights);
                }
                pulls.bound.borrow_mut().grow_cache(1 << 10);
                check(&Space::of(puzzle), pushes, pulls, shown);
            });
        }
    });
}

/// The cost from the roots of `graph` to each of its keys.
fn spread(graph: &PushGraph<'_, 2>) -> HashMap<Key<2>, Cost> {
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
        let mut endgame = Endgame::new(pushes, pulls, &Control::new(&Options::default()));
        for budget in [3, 20, 100, u64::MAX] {
            endgame.grow(budget, usize::MAX, &Control::new(&Options::default())).unwrap();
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
