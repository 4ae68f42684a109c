//! The engine against plain searches, on random graphs.

use std::time::Duration;

use proptest::prelude::*;
use puzzle_core::tuned::{Graph, Search, Searched};
use puzzle_core::{
    Algorithm, Bound, Cost, Costs, Limit, Options, Outcome, Puzzle, SearchError, SpecError, Wanted,
    solve,
};

use crate::{all_solutions, with};

/// A graph from node 0 to the last. Each node has two symmetric states, and each move flips which.
#[derive(Clone, Debug, Default)]
struct Net {
    edges: Vec<Vec<(usize, Cost)>>,
    costs: Option<Costs>,
    is_dense: bool,
    is_slim: bool,
    merges_twins: bool,
    prefers_ida_star: bool,
    bounds: Option<Vec<Bound>>,
    cap: Option<Cost>,
    /// Nodes besides 0 at which a solution may begin, and what that costs.
    other_starts: Vec<(usize, Cost)>,
}

impl Puzzle for Net {
    type Spec = Self;
    type State = (usize, bool);
    type Move = usize;

    fn new(spec: Self) -> Result<Self, SpecError> {
        Ok(spec)
    }

    fn start(&self) -> (usize, bool) {
        (0, true)
    }

    fn starts(&self) -> Vec<((usize, bool), Cost)> {
        let starts = [(0, 0)].into_iter().chain(self.other_starts.iter().copied());
        starts.map(|(node, cost)| ((node, true), cost)).collect()
    }

    fn is_goal(&self, state: &(usize, bool)) -> bool {
        state.0 + 1 == self.edges.len()
    }

    fn moves(
        &self,
        &(node, twin): &(usize, bool),
        mut visit: impl FnMut(usize, (usize, bool), Cost),
    ) {
        self.edges[node]
            .iter()
            .enumerate()
            .for_each(|(name, &(to, cost))| visit(name, (to, !twin), cost));
    }

    fn costs(&self) -> Costs {
        self.costs.unwrap_or_else(|| {
            Costs::of(&self.edges.iter().flatten().map(|edge| edge.1).collect::<Vec<_>>())
        })
    }

    fn cost_cap(&self) -> Option<Cost> {
        self.cap
    }

    fn dense_index(&self) -> Option<(usize, impl Fn(&(usize, bool)) -> usize)> {
        self.is_dense.then_some((2 * self.edges.len(), |&(node, twin): &(usize, bool)| {
            2 * node + usize::from(twin)
        }))
    }

    fn canonical(&self, (node, twin): (usize, bool)) -> (usize, bool) {
        (node, twin && !self.merges_twins)
    }

    fn lower_bound(&self, state: &(usize, bool)) -> Bound {
        self.bounds.as_ref().map_or(Bound::Unknown, |bounds| bounds[state.0])
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        let search = if self.prefers_ida_star { search.prefer_ida_star() } else { search };
        if self.is_slim {
            search.run(Slim(self), |state| state.0 as u32)
        } else {
            search.run_rules()
        }
    }
}

impl Net {
    fn of(edges: Vec<Vec<(usize, Cost)>>) -> Self {
        Self { edges, ..Self::default() }
    }

    /// Bellman and Ford's relaxation, toward the goal.
    fn to_go(&self) -> Vec<Option<Cost>> {
        let last = self.edges.len() - 1;
        let mut to_go: Vec<_> = (0..=last).map(|node| (node == last).then_some(0)).collect();
        for _ in 0..last {
            for node in 0..last {
                to_go[node] =
                    self.edges[node].iter().filter_map(|&(to, cost)| Some(to_go[to]? + cost)).min();
            }
        }
        to_go
    }

    /// Every walk to the goal that costs `budget`.
    fn walks(&self, node: usize, budget: Cost) -> Vec<Vec<usize>> {
        if node + 1 == self.edges.len() {
            return if budget == 0 { vec![vec![]] } else { vec![] };
        }
        let affordable = self.edges[node].iter().enumerate().filter(|(_, edge)| edge.1 <= budget);
        let onward = |(name, &(to, cost)): (usize, &(usize, Cost))| {
            self.walks(to, budget - cost).into_iter().map(move |rest| [vec![name], rest].concat())
        };
        affordable.flat_map(onward).collect()
    }
}

/// The same graph with keys of four bytes, which the engine hashes in another way.
struct Slim<'a>(&'a Net);

impl Graph for Slim<'_> {
    type Key = u32;

    fn is_goal(&self, &node: &u32) -> bool {
        self.0.is_goal(&(node as usize, true))
    }

    fn edges(&self, &node: &u32, mut visit: impl FnMut(u32, Cost)) {
        self.0.edges[node as usize].iter().for_each(|&(to, cost)| visit(to as u32, cost));
    }

    fn costs(&self) -> Costs {
        self.0.costs()
    }

    fn lower_bound(&self, &node: &u32) -> Bound {
        self.0.lower_bound(&(node as usize, true))
    }
}

/// Bounds are a random share of the truth, so that most are inconsistent.
fn nets(costs: Vec<Vec<Cost>>, most_nodes: usize, most_edges: usize) -> impl Strategy<Value = Net> {
    (prop::sample::select(costs), 1..most_nodes).prop_flat_map(move |(costs, nodes)| {
        let edges = prop::collection::vec(
            prop::collection::vec((0..nodes, prop::sample::select(costs)), 0..most_edges),
            nodes,
        );
        let shares = prop::option::of(prop::collection::vec(0..=4_u64, nodes));
        (edges, shares, any::<[bool; 4]>()).prop_map(
            |(edges, shares, [is_dense, is_slim, merges_twins, prefers_ida_star])| {
                let mut net = Net {
                    edges,
                    is_dense,
                    is_slim,
                    merges_twins,
                    prefers_ida_star,
                    ..Net::default()
                };
                let bound = |(to_go, share): (Option<Cost>, u64)| {
                    to_go.map_or(Bound::DeadEnd, |cost| Bound::AtLeast(cost * share / 4))
                };
                net.bounds =
                    shares.map(|shares| net.to_go().into_iter().zip(shares).map(bound).collect());
                net
            },
        )
    })
}

fn any_net() -> impl Strategy<Value = Net> {
    let varied = |most: Cost| (0..200).map(|it: Cost| it.pow(7) % most).collect();
    // Some costs suit the search's first guess, and some come late and make it start again.
    let rarely = |usual: &[Cost], rare: Cost| [usual.repeat(12), vec![rare]].concat();
    let costs = vec![
        vec![1],
        vec![0, 1],
        vec![100, 600],
        vec![0, 7],
        vec![4, 6],
        vec![1 << 40, 1 << 41],
        rarely(&[6], 0),
        rarely(&[6, 12], 3),
        rarely(&[0, 8, 16], 10),
        rarely(&[2, 3, 5], 999),
        varied(10),
        varied(251),
        varied(1 << 40),
    ];
    prop_oneof![4 => nets(costs.clone(), 60, 5), 1 => nets(costs, 150, 90)]
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn every_algorithm_on_both_stores_finds_the_optimum(net in any_net()) {
        for algorithm in Algorithm::ALL.iter().copied().map(Some).chain([None]) {
            let is_unsafe = matches!(
                (algorithm, net.costs()),
                (Some(Algorithm::Bfs), Costs::ZeroOne | Costs::Any) | (Some(Algorithm::ZeroOneBfs), Costs::Any)
            );
            let result = solve(&net, &with(|options| options.algorithm = algorithm));
            if is_unsafe {
                prop_assert_eq!(result, Err(SearchError::Refused(algorithm.unwrap())));
                continue;
            }
            let outcome = result.unwrap().outcome;
            let Outcome::Solved(solution) = outcome else {
                prop_assert_eq!((outcome, net.to_go()[0]), (Outcome::Unsolvable, None));
                continue;
            };
            let step = |(node, spent): (usize, Cost), &name: &usize| (net.edges[node][name].0, spent + net.edges[node][name].1);
            prop_assert_eq!(solution.moves.iter().fold((0, 0), step), (net.edges.len() - 1, solution.cost));
            prop_assert_eq!(Some(solution.cost), net.to_go()[0]);
        }
    }

    #[test]
    fn a_limit_gives_a_true_bound_and_never_a_wrong_answer(net in any_net(), states in 0..40_u64, cost in 0..12_u64, bytes in 0..30_000_usize) {
        let optimum = net.to_go()[0];
        for (limit, options) in [
            (Limit::States, with(|options| options.max_states = Some(states))),
            (Limit::Cost, with(|options| options.max_cost = Some(cost))),
            (Limit::Memory, with(|options| options.max_memory = Some(bytes))),
            (Limit::Timeout, with(|options| options.timeout = Some(Duration::ZERO))),
        ] {
            let report = solve(&net, &options).unwrap();
            prop_assert!(report.stats.expanded <= options.max_states.unwrap_or(u64::MAX));
            prop_assert!(report.stats.peak_bytes <= options.max_memory.unwrap_or(usize::MAX));
            match report.outcome {
                Outcome::Solved(solution) => {
                    prop_assert_eq!(Some(solution.cost), optimum);
                    prop_assert!(limit != Limit::Cost || solution.cost <= cost);
                }
                Outcome::Unsolvable => prop_assert_eq!(optimum, None),
                Outcome::GaveUp { limit: reached, lower_bound } => {
                    prop_assert_eq!(reached, limit);
                    prop_assert!(optimum.is_none_or(|optimum| lower_bound <= optimum));
                    prop_assert!(limit != Limit::Cost || lower_bound > cost);
                }
            }
        }
    }

    #[test]
    fn a_search_for_any_solution_proves_an_easy_board(net in any_net()) {
        let report = solve(&net, &with(|options| options.wanted = Wanted::Any)).unwrap();
        let proved = net.to_go()[0].map_or(Outcome::Unsolvable, |cost| Outcome::Solved((cost, None)));
        prop_assert_eq!(report.map(|found| (found.cost, found.lower_bound)).outcome, proved);
    }

    #[test]
    fn every_general_algorithm_takes_starts_of_different_costs(mut net in any_net(), starts in prop::collection::vec((0..60_usize, 0..9_u64), 1..4)) {
        net.other_starts = starts.into_iter().map(|(node, cost)| (node % net.edges.len(), cost)).collect();
        let to_go = net.to_go();
        let optimum = net.starts().into_iter().filter_map(|((node, _), cost)| Some(cost + to_go[node]?)).min();
        for algorithm in [None, Some(Algorithm::Dijkstra), Some(Algorithm::AStar), Some(Algorithm::IdaStar)] {
            let report = solve(&net, &with(|options| options.algorithm = algorithm)).unwrap();
            prop_assert_eq!(report.outcome.solved().map(|solution| solution.cost), optimum);
        }
    }

    #[test]
    fn a_board_that_needs_more_than_its_cap_is_unsolvable(mut net in any_net(), cap in 0..8_u64) {
        net.cap = Some(cap);
        let outcome = solve(&net, &Options::default()).unwrap().map(|solution| solution.cost).outcome;
        prop_assert_eq!(outcome, net.to_go()[0].filter(|&cost| cost <= cap).map_or(Outcome::Unsolvable, Outcome::Solved));
    }

    #[test]
    fn all_solutions_are_those_of_plain_enumeration(net in nets(vec![vec![1], vec![1, 2]], 12, 5)) {
        let found = all_solutions(&net);
        prop_assert_eq!(found.is_some(), net.to_go()[0].is_some());
        if let Some((all, optimum)) = found.zip(net.to_go()[0]) {
            let mut listed: Vec<Vec<usize>> = all.iter().map(|moves| moves.into_iter().copied().collect()).collect();
            listed.sort();
            prop_assert_eq!(all.count().unwrap(), listed.len().to_string());
            prop_assert_eq!(listed, net.walks(0, optimum));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    /// These are large enough to fill the lanes, and for A* to drop repeated children.
    #[test]
    fn large_graphs_on_a_dense_index_give_the_optimum(
        net in nets(vec![vec![0, 1], vec![1, 2, 9], vec![100, 141], (1..999).collect()], 1200, 9),
    ) {
        let (net, optimum) = (Net { is_dense: true, is_slim: false, ..net.clone() }, net.to_go()[0]);
        for algorithm in [Algorithm::Dijkstra, Algorithm::AStar] {
            let report = solve(&net, &with(|options| options.algorithm = Some(algorithm))).unwrap();
            prop_assert_eq!(report.outcome.solved().map(|solution| solution.cost), optimum);
        }
    }
}

#[test]
fn the_engine_picks_the_algorithm_from_the_costs_and_the_bound() {
    let picked = |net: Net| solve(&net, &Options::default()).unwrap().stats.algorithm;
    let line = |cost| Net::of(vec![vec![(1, cost)], vec![]]);
    assert_eq!(picked(line(1)), Algorithm::Bfs);
    assert_eq!(picked(line(0)), Algorithm::ZeroOneBfs);
    assert_eq!(picked(line(2)), Algorithm::Dijkstra);
    assert_eq!(
        picked(Net { bounds: Some(vec![Bound::AtLeast(0); 2]), ..line(1) }),
        Algorithm::AStar
    );
    let bounds = Some(vec![Bound::AtLeast(0); 2]);
    assert_eq!(picked(Net { bounds, prefers_ida_star: true, ..line(1) }), Algorithm::IdaStar);
}

/// The algorithms that store every state, and so expand each once.
fn storing_algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|&algorithm| algorithm != Algorithm::IdaStar)
}

#[test]
fn large_searches_on_small_keys_find_the_optimum() {
    // A torus with one-way streets: many ways to each node, and the goal at the far corner.
    let side = 150;
    let onward = |node: usize| {
        vec![(node / side * side + (node + 1) % side, 1), ((node + side) % (side * side), 1)]
    };
    let net = Net { is_slim: true, ..Net::of((0..side * side).map(onward).collect()) };
    for algorithm in storing_algorithms() {
        let report = solve(&net, &with(|options| options.algorithm = Some(algorithm))).unwrap();
        assert_eq!((report.outcome.solved().unwrap().cost, report.stats.expanded), (298, 22_499));
    }
}

#[test]
fn a_useless_bound_on_an_array_hands_over_to_the_search_without_one() {
    for (cost, algorithm) in [(1, Algorithm::Bfs), (3, Algorithm::Dijkstra)] {
        let edges = (0..2000).map(|node| vec![((node + 1) % 2000, cost)]).collect();
        let bounds = Some(vec![Bound::AtLeast(0); 2000]);
        let net = Net { is_dense: true, bounds, ..Net::of(edges) };
        let report = solve(&net, &Options::default()).unwrap().map(|solution| solution.cost);
        let expected = (Outcome::Solved(1999 * cost), algorithm);
        assert_eq!((report.outcome, report.stats.algorithm), expected);
    }
}

#[test]
fn a_cost_that_breaks_the_declaration_is_an_error() {
    for (costs, is_dense) in
        [(Costs::Unit, false), (Costs::Unit, true), (Costs::ZeroOne, false), (Costs::ZeroOne, true)]
    {
        let net = Net { costs: Some(costs), is_dense, ..Net::of(vec![vec![(1, 2)], vec![]]) };
        assert!(matches!(solve(&net, &Options::default()), Err(SearchError::BrokenPromise(_))));
    }
}

#[test]
fn a_move_back_to_the_same_state_is_ignored_whatever_it_costs() {
    for (costs, cost) in [(Costs::Unit, 0), (Costs::ZeroOne, 5), (Costs::Any, Cost::MAX)] {
        for kind in 0..8 {
            let (is_dense, is_slim) = (kind & 1 != 0, kind & 2 != 0);
            let bounds = (kind & 4 != 0).then(|| vec![Bound::AtLeast(0); 3]);
            let outcome = |onward| {
                let net =
                    Net::of(vec![vec![(0, cost), (1, 1)], vec![(1, cost), (onward, 1)], vec![]]);
                let (costs, bounds) = (Some(costs), bounds.clone());
                let net = Net { costs, is_dense, is_slim, bounds, merges_twins: true, ..net };
                solve(&net, &Options::default()).unwrap().map(|solution| solution.cost).outcome
            };
            assert_eq!([outcome(2), outcome(0)], [Outcome::Solved(2), Outcome::Unsolvable]);
        }
    }
}

#[test]
fn an_index_that_is_out_of_range_is_an_error() {
    for (cost, far) in [0, 1, 5, 900].into_iter().flat_map(|cost| [(cost, 3), (cost, 900)]) {
        let net =
            Net { is_dense: true, ..Net::of(vec![vec![(1, 1), (far, cost)], vec![], vec![]]) };
        let result = solve(&net, &Options::default());
        assert!(matches!(result, Err(SearchError::BrokenPromise(_))), "{cost}");
    }
}

#[test]
fn widely_varied_costs_take_little_memory_a_state() {
    // Node 0 leads to 100 nodes, and each of those to 2,000 leaves.
    let fan =
        |nodes: std::ops::Range<usize>| nodes.map(|node| (node, 7919 * node as Cost)).collect();
    let middle = (1..=100).map(|node| fan(2000 * node - 1899..2000 * node + 101));
    let leaves = (0..=200_000).map(|_| vec![]);
    let edges: Vec<_> = [fan(1..101)].into_iter().chain(middle).chain(leaves).collect();
    for bounds in [None, Some(vec![Bound::AtLeast(0); edges.len()])] {
        // With an algorithm named, no beam search takes memory beside it.
        let algorithm = Some(if bounds.is_some() { Algorithm::AStar } else { Algorithm::Dijkstra });
        let net = Net { is_slim: true, bounds, ..Net::of(edges.clone()) };
        let report = solve(&net, &with(|options| options.algorithm = algorithm)).unwrap();
        assert!(report.outcome == Outcome::Unsolvable && report.stats.expanded >= 200_000);
        assert!(report.stats.peak_bytes < 100 * 200_000, "{:?}", report.stats);
    }
}

#[test]
fn a_free_move_stays_free_beside_a_very_dear_one() {
    for is_dense in [false, true] {
        let edges = vec![vec![(1, 0), (2, 1), (2, 1 << 40)], vec![(3, 0)], vec![], vec![]];
        let report = solve(&Net { is_dense, ..Net::of(edges) }, &Options::default()).unwrap();
        assert_eq!(report.outcome.solved().unwrap().cost, 0);
    }
}

#[test]
fn ida_star_goes_on_when_its_table_is_full() {
    // A binary tree with its goal at the last leaf, where each node also leads back to its parent.
    let onward = |node: usize| [2 * node + 1, 2 * node + 2, node.saturating_sub(1) / 2];
    let edges =
        |node| onward(node).into_iter().filter(|&to| to < 65_535).map(|to| (to, 1)).collect();
    let net = Net { is_slim: true, ..Net::of((0..65_535).map(edges).collect()) };
    let options = with(|options| {
        (options.algorithm, options.max_memory) = (Some(Algorithm::IdaStar), Some(600_000));
    });
    assert_eq!(solve(&net, &options).unwrap().outcome.solved().unwrap().cost, 15);
}

#[test]
fn overflow_is_an_error_unless_a_cheaper_way_exists() {
    let mut net = Net::of(vec![vec![(1, 5)], vec![(2, Cost::MAX)], vec![]]);
    assert_eq!(solve(&net, &Options::default()), Err(SearchError::Overflow));
    net.edges[0].push((2, 9));
    assert_eq!(solve(&net, &Options::default()).unwrap().outcome.solved().unwrap().cost, 9);
}

#[test]
fn a_count_beyond_128_bits_is_exact() {
    let net = Net::of((0..=50).map(|node| vec![((node + 1) % 51, 1); 10]).collect());
    let all = all_solutions(&net).unwrap();
    assert_eq!(all.count().unwrap(), format!("1{}", "0".repeat(50)));
}

#[test]
fn a_free_cycle_makes_the_count_endless_only_on_an_optimal_way() {
    let count = |edges| all_solutions(&Net::of(edges)).unwrap().count().map(str::to_owned);
    assert_eq!(count(vec![vec![(1, 0), (2, 1)], vec![(0, 0)], vec![]]), None);
    assert_eq!(
        count(vec![vec![(1, 0), (3, 1)], vec![(2, 0)], vec![(1, 0)], vec![]]),
        Some("1".to_owned())
    );
}

/// From 1 to a number, by doubling or by doubling and adding 1. It fans out only forward.
#[derive(Clone, Copy)]
struct Binary {
    goal: u64,
    is_backward: bool,
}

impl Puzzle for Binary {
    type Spec = u64;
    type State = u64;
    type Move = u64;

    fn new(goal: u64) -> Result<Self, SpecError> {
        Ok(Self { goal, is_backward: false })
    }

    fn start(&self) -> u64 {
        1
    }

    fn is_goal(&self, &number: &u64) -> bool {
        number == self.goal
    }

    fn moves(&self, &number: &u64, mut visit: impl FnMut(u64, u64, Cost)) {
        (0..2).for_each(|bit| visit(bit, 2 * number + bit, 1));
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        search.run_both_ways(
            *self,
            Some((Self { is_backward: true, ..*self }, vec![self.goal])),
            |&number| number,
        )
    }
}

impl Graph for Binary {
    type Key = u64;

    fn is_goal(&self, &number: &u64) -> bool {
        number == if self.is_backward { 1 } else { self.goal }
    }

    fn edges(&self, number: &u64, mut visit: impl FnMut(u64, Cost)) {
        if self.is_backward {
            visit(number / 2, 1)
        } else {
            self.moves(number, |_, next, cost| visit(next, cost))
        }
    }

    fn lower_bound(&self, _: &u64) -> Bound {
        Bound::AtLeast(0)
    }
}

#[test]
fn a_backward_search_wins_where_the_forward_one_fans_out() {
    let goal = 0x1_9e37_79b9_7f4a;
    let report =
        solve(&Binary::new(goal).unwrap(), &with(|options| options.max_states = Some(10_000)))
            .unwrap();
    let bits: String = report.outcome.solved().unwrap().moves.iter().map(u64::to_string).collect();
    assert_eq!(format!("1{bits}"), format!("{goal:b}"));
}
