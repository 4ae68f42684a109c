//! The rules, against a plain solver that shares nothing with them.

use std::collections::{BTreeSet, HashMap};

use puzzle_core::{Options, Plugin, Wanted};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

puzzle_core::conformance!(puzzle_maze::Maze);

type At = (i32, i32);

#[derive(Debug)]
struct Rules {
    rows: Vec<String>,
    steps: &'static str,
    metric: &'static str,
    breaks: u32,
    jumps: u32,
    route: Vec<At>,
    all_keys: bool,
}

/// The cell, the breaks and the jumps used, the cells of the finds, and the waypoints passed.
type State = (At, u32, u32, BTreeSet<At>, usize);

impl Rules {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let (height, width) = (rng.random_range(1..5), rng.random_range(2..6));
        let metric = *["moves", "cells", "walls", "points"].choose(rng).unwrap();
        let extras = *["", "", "aAbB", "aAW", "SG"].choose(rng).unwrap();
        let floor = if metric == "points" { "..##123579" } else { "......###" };
        let letters: Vec<char> = format!("{floor}{extras}").chars().collect();
        let mut cells: Vec<char> =
            (0..height * width).map(|_| *letters.choose(rng).unwrap()).collect();
        let start = rng.random_range(0..cells.len());
        let goal = (start + rng.random_range(1..cells.len())) % cells.len();
        (cells[start], cells[goal]) = ('S', 'G');
        let steps = *["four", "four", "eight", "knight"].choose(rng).unwrap();
        let mut route: Vec<At> = (0..rng.random_range(-3..3))
            .map(|_| (rng.random_range(0..height as i32), rng.random_range(0..width as i32)))
            .collect();
        route.dedup();
        Self {
            rows: cells.chunks(width).map(String::from_iter).collect(),
            steps,
            metric,
            breaks: rng.random_range(0..3),
            jumps: if steps == "knight" { 0 } else { rng.random_range(0..5_u32).saturating_sub(2) },
            route,
            all_keys: rng.random_bool(0.3),
        }
    }

    fn spec(&self) -> String {
        let Self { rows, steps, metric, breaks, all_keys, .. } = self;
        let jumps = if self.jumps > 0 { format!("jumps: {}\n", self.jumps) } else { String::new() };
        let route: Vec<[i32; 2]> = self.route.iter().map(|&(row, col)| [row, col]).collect();
        format!(
            "board: {rows:?}\nsteps: {steps}\nmetric: {metric}\nbreaks: {breaks}\n{jumps}\
             waypoints: {route:?}\nall_keys: {all_keys}"
        )
    }

    fn letter(&self, (row, col): At) -> Option<char> {
        self.rows.get(row as usize)?.chars().nth(col as usize)
    }

    fn cells(&self) -> impl Iterator<Item = (At, char)> {
        (0..5)
            .flat_map(|row| (0..6).map(move |col| (row, col)))
            .filter_map(|at| Some((at, self.letter(at)?)))
    }

    fn has(&self, finds: &BTreeSet<At>, key: char) -> bool {
        finds.iter().any(|&at| self.letter(at) == Some(key))
    }

    fn enter(
        &self,
        (_, mut breaks, jumps, mut finds, mut passed): State,
        at: At,
    ) -> Option<(State, u64)> {
        let letter = self.letter(at)?;
        breaks += u32::from(letter == '#');
        if breaks > self.breaks
            || ("AB".contains(letter) && !self.has(&finds, letter.to_ascii_lowercase()))
        {
            return None;
        } else if letter == 'W' {
            finds.insert(at);
        }
        finds.extend(
            self.cells().filter(|it| "ab".contains(letter) && it.1 == letter).map(|it| it.0),
        );
        passed += usize::from(self.route.get(passed) == Some(&at));
        let cost = match (self.metric, letter) {
            ("walls", _) => u32::from(letter == '#'),
            ("points", 'S') => 0,
            ("points", _) => letter.to_digit(10).unwrap_or(1),
            _ => 1,
        };
        Some(((at, breaks, jumps, finds, passed), cost.into()))
    }

    fn is_goal(&self, (at, _, _, finds, passed): &State) -> bool {
        let wanted = if self.all_keys { "abW" } else { "W" };
        let has_all =
            self.cells().all(|(at, letter)| !wanted.contains(letter) || finds.contains(&at));
        self.letter(*at) == Some('G') && has_all && *passed == self.route.len()
    }

    fn next(&self, state: &State) -> Vec<(State, u64)> {
        let offsets = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let step = |(down, right): At| {
            let jumps = match (down * down + right * right, self.steps) {
                (1, "four" | "eight") | (2, "eight") | (5, "knight") => state.2,
                (5, _) if state.2 < self.jumps => state.2 + 1,
                _ => return None,
            };
            self.enter(
                (state.0, state.1, jumps, state.3.clone(), state.4),
                (state.0.0 + down, state.0.1 + right),
            )
        };
        offsets.filter_map(step).collect()
    }

    /// The optimum, and the number of ways to it; but that only if no move is free.
    fn solve(&self) -> Option<(u64, u64)> {
        let mut by_cost: Vec<HashMap<State, u64>> = vec![HashMap::new(); 400];
        for (at, _) in self.cells().filter(|it| it.1 == 'S') {
            let (state, cost) = self.enter((at, 0, 0, BTreeSet::new(), 0), at)?;
            by_cost[if self.metric == "moves" { 0 } else { cost as usize }].insert(state, 1);
        }
        let mut seen = BTreeSet::new();
        for cost in 0..390 {
            while !by_cost[cost].is_empty() {
                let mut layer = std::mem::take(&mut by_cost[cost]);
                layer.retain(|state, _| seen.insert(state.clone()));
                let ways: u64 = layer.iter().filter(|it| self.is_goal(it.0)).map(|it| it.1).sum();
                if ways > 0 {
                    return Some((cost as u64, ways));
                }
                for (state, ways) in layer {
                    for (next, more) in self.next(&state) {
                        *by_cost[cost + more as usize].entry(next).or_default() += ways;
                    }
                }
            }
        }
        None
    }
}

#[test]
fn every_mix_of_rules_gives_the_optimum_and_the_count_of_a_plain_solver() {
    let (mut rng, mut solved) = (ChaCha8Rng::seed_from_u64(1), 0);
    for rules in std::iter::repeat_with(|| Rules::random(&mut rng)).take(1500) {
        let (spec, expected) = (rules.spec(), rules.solve());
        let mut game = Plugin::find("maze").unwrap().load(&spec).unwrap();
        let mut options = Options::default();
        options.wanted = Wanted::List(Some(3));
        let all = game.solve(&options).unwrap().outcome.solved();
        assert_eq!(all.as_ref().map(|all| all.cost), expected.map(|it| it.0), "{spec}");
        let Some((all, (cost, ways))) = all.zip(expected) else { continue };
        let solutions = all.all.unwrap().unwrap();
        if ["moves", "cells"].contains(&rules.metric) {
            assert_eq!(solutions.count().unwrap(), ways.to_string(), "{spec}");
        }
        for moves in solutions.iter().take(3).chain([all.moves.iter().collect()]) {
            while game.undo() {}
            assert!(moves.iter().all(|name| game.play(name).is_some()), "{spec}\n{moves:?}");
            assert_eq!((game.is_solved(), game.cost()), (true, cost), "{spec}\n{moves:?}");
        }
        solved += 1;
    }
    assert!(solved > 700);
}

#[test]
fn a_bad_key_is_named_with_its_place() {
    for (keys, expected) in [
        ("wall: 2", "2:7: `wall` must be 0 or 1"),
        ("goal: [0, 3]", "2:7: the goal is off the board"),
        ("waypoints: [[0, 1], [1, 0]]", "2:21: a waypoint is off the board"),
        ("jumps: 1\nsteps: knight", "2:8: `jumps` cannot limit `steps: knight`"),
        ("breaks: 70000", "2:9: `breaks` takes at most 60000"),
        ("metric: cells", "1:10: `5` is a cost, but the metric is `cells`"),
    ] {
        let board = if keys.starts_with("metric") { "S5G" } else { "S.G" };
        let error =
            Plugin::find("maze").unwrap().load(&format!("board: [{board}]\n{keys}")).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

/// An open square of side n has C(2n - 2, n - 1) shortest ways.
#[test]
fn a_count_may_have_any_number_of_digits() {
    for (side, ways) in [
        (32, "465428353255261088"),
        (33, "1832624140942590534"),
        (63, "1520803477811874490019821888415218656"),
    ] {
        let board = (".".repeat(side) + "\n").repeat(side);
        let mut options = Options::default();
        options.wanted = Wanted::Count;
        let report = Plugin::find("maze").unwrap().load(&board).unwrap().solve(&options).unwrap();
        assert_eq!(report.outcome.solved().unwrap().all.unwrap().unwrap().count(), Some(ways));
    }
}
