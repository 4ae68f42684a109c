//! Each figure of an analysis, against plain searches that know only the rules.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet};
use std::ops::ControlFlow;

use puzzle_core::explore::{AnyRules, AnyState};
use puzzle_core::generate::{Random, Size};
use puzzle_core::input::{Document, Reader};
use puzzle_core::scene::Piece;
use puzzle_core::{Cell, Control, Cost, Game, Options, Plugin};
use puzzle_design::{Label, generator_of};
use puzzle_session::{Duplicates, Labelled, analyze, label};
use serde_json::{Value, json};

fn unlimited() -> Control {
    Control::new(&Options::default())
}

fn document(name: &str, keys: &Value) -> Document {
    Document::from_json(keys.to_string(), "", Some(Plugin::find(name).unwrap()))
}

fn figures(name: &str, keys: &Value) -> Value {
    json!(analyze(&document(name, keys), &unlimited()).0)
}

fn labels(document: &Document, which: Labelled) -> Vec<Label> {
    let mut all = Vec::new();
    let (_, ended) = label(document, which, &unlimited(), &mut |label| {
        all.push(label);
        ControlFlow::Continue(())
    });
    assert_eq!(ended.unwrap(), None);
    all
}

struct Edge {
    name: String,
    to: usize,
    cost: Cost,
    is_minor: bool,
}

/// Every state, with no merging.
struct Plain {
    states: Vec<AnyState>,
    edges: Vec<Vec<Edge>>,
    depths: Vec<Option<Cost>>,
    distances: Vec<Option<Cost>>,
}

fn dijkstra(edges: &[Vec<(usize, Cost)>], roots: Vec<(usize, Cost)>) -> Vec<Option<Cost>> {
    let mut known = vec![None; edges.len()];
    let mut open = BinaryHeap::from_iter(roots.into_iter().map(|(at, cost)| Reverse((cost, at))));
    while let Some(Reverse((cost, at))) = open.pop() {
        if known[at].is_none() {
            known[at] = Some(cost);
            open.extend(edges[at].iter().map(|&(to, more)| Reverse((cost + more, to))));
        }
    }
    known
}

impl Plain {
    /// Nothing, if there are more states than `most`.
    fn of(rules: &dyn AnyRules, most: usize) -> Option<Self> {
        let (mut states, mut edges) = (vec![rules.start()], Vec::<Vec<Edge>>::new());
        let mut numbers = HashMap::from([(rules.start(), 0)]);
        while let Some(state) = states.get(edges.len()).cloned() {
            let mut onward = Vec::new();
            rules.moves(&state, &mut |r#move, next, cost| {
                let to = *numbers.entry(next.clone()).or_insert(states.len());
                if to == states.len() {
                    states.push(next);
                }
                let is_minor = rules.conventions().is_minor(&r#move);
                onward.push(Edge { name: r#move.to_string(), to, cost, is_minor });
            });
            edges.push(onward);
            if states.len() > most {
                return None;
            }
        }
        let (mut forward, mut backward) = (vec![vec![]; states.len()], vec![vec![]; states.len()]);
        for (from, onward) in edges.iter().enumerate() {
            for edge in onward {
                forward[from].push((edge.to, edge.cost));
                backward[edge.to].push((from, edge.cost));
            }
        }
        let goals = (0..states.len()).filter(|&at| rules.is_goal(&states[at])).map(|at| (at, 0));
        let distances = dijkstra(&backward, goals.collect());
        Some(Self { depths: dijkstra(&forward, vec![(0, 0)]), distances, states, edges })
    }

    /// The depth and the distance of each position.
    fn positions(&self, name: &str, rules: &dyn AnyRules) -> Vec<(Cost, Option<Cost>)> {
        let free = |onward: &Vec<Edge>| {
            let walks = onward.iter().filter(|edge| edge.is_minor && edge.cost == 0);
            Vec::from_iter(walks.map(|edge| (edge.to, 0)))
        };
        let walks = Vec::from_iter(self.edges.iter().map(free));
        let mut positions: HashMap<String, (Cost, Option<Cost>)> = HashMap::new();
        for (at, state) in self.states.iter().enumerate() {
            let key = if name == "sliding-blocks" {
                let pieces = rules.scene(state).unwrap().pieces.into_iter();
                format!("{:?}", BTreeSet::from_iter(pieces.map(|it| (it.label == "X", it.cells))))
            } else if walks[at].is_empty() {
                at.to_string()
            } else {
                dijkstra(&walks, vec![(at, 0)])
                    .iter()
                    .position(Option::is_some)
                    .unwrap()
                    .to_string()
            };
            let own = (self.depths[at].unwrap(), self.distances[at]);
            positions.entry(key).and_modify(|known| *known = own.min(*known)).or_insert(own);
        }
        let mut all = Vec::from_iter(positions.into_values());
        all.sort_unstable();
        all
    }

    /// The optimal solutions, each as its real moves: where from, and by which edge.
    fn solutions(&self, rules: &dyn AnyRules, most: usize) -> Option<Vec<Vec<(usize, &Edge)>>> {
        let (mut all, mut open) = (Vec::new(), vec![(0, Vec::new())]);
        let mut seen = HashSet::new();
        while let Some((at, way)) = open.pop() {
            if rules.is_goal(&self.states[at]) {
                all.push(way);
                continue;
            }
            for edge in &self.edges[at] {
                let mut longer: Vec<(usize, &Edge)> = way.clone();
                longer.extend((!edge.is_minor).then_some((at, edge)));
                let key =
                    Vec::from_iter(longer.iter().map(|(from, edge)| (*from, edge.name.clone())));
                let is_optimal =
                    self.distances[edge.to].map(|left| left + edge.cost) == self.distances[at];
                if is_optimal && seen.insert((edge.to, key)) {
                    open.push((edge.to, longer));
                }
            }
            if seen.len() > most {
                return None;
            }
        }
        Some(all)
    }

    /// For each piece by its first place, the ways that it goes.
    fn idea(
        &self,
        name: &str,
        rules: &dyn AnyRules,
        way: &[(usize, &Edge)],
    ) -> BTreeMap<Vec<Cell>, Vec<String>> {
        let pieces = |at: usize| {
            let all = rules.scene(&self.states[at]).unwrap().pieces.into_iter();
            Vec::from_iter(all.filter(|piece| name != "sokoban" || !piece.is_disc))
        };
        let mut followed = Vec::from_iter(pieces(0).into_iter().map(|it| (it.cells.clone(), it)));
        let mut idea: BTreeMap<Vec<Cell>, Vec<String>> = BTreeMap::new();
        for &(from, edge) in way {
            let (before, after) = (pieces(from), pieces(edge.to));
            for (origin, piece) in followed.iter_mut().filter(|(_, piece)| !after.contains(piece)) {
                let is_same =
                    |other: &&Piece| other.label == piece.label && !before.contains(other);
                let now = after.iter().find(is_same).unwrap_or(piece).clone();
                let ways = idea.entry(origin.clone()).or_default();
                match name {
                    "rush-hour" => ways.push(edge.name[1..2].to_owned()),
                    "sliding-blocks" => ways.extend(edge.name[2..].chars().map(String::from)),
                    _ => ways.push(edge.name.split('@').next().unwrap().to_owned()),
                }
                ways.dedup();
                *piece = now;
            }
        }
        idea
    }
}

fn optimum(name: &str, keys: &Value) -> Option<Cost> {
    let game = Plugin::find(name).unwrap().build_from(keys).ok()?;
    // A board without one of its pieces can have far more states, so this one stops at the goal.
    let (rules, mut seen) = (game.rules(), HashSet::new());
    let mut open = BTreeMap::from([(0, vec![rules.start()])]);
    while let Some((cost, states)) = open.pop_first() {
        for state in states.into_iter().filter(|state| seen.insert(state.clone())) {
            if rules.is_goal(&state) {
                return Some(cost);
            }
            rules.moves(&state, &mut |_, next, more| {
                open.entry(cost + more).or_default().push(next)
            });
        }
    }
    None
}

/// Each piece and inner wall, with the keys of the board that lacks it.
fn removals(name: &str, keys: &Value) -> Vec<(Value, Value)> {
    if name == "ricochet-robots" {
        let robots = keys["robots"].as_object().unwrap().iter().map(|(robot, cell)| {
            let mut keys = keys.clone();
            keys["robots"].as_object_mut().unwrap().remove(robot);
            (json!({"what": "piece", "cells": [cell]}), keys)
        });
        let walls = keys["walls"].as_array().unwrap().iter().enumerate().map(|(at, wall)| {
            let (mut keys, [row, col]) =
                (keys.clone(), [0, 1].map(|it| wall[it].as_u64().unwrap()));
            keys["walls"].as_array_mut().unwrap().remove(at);
            let other = if wall[2] == "E" { [row, col + 1] } else { [row + 1, col] };
            (json!({"what": "wall", "cells": [[row, col], other]}), keys)
        });
        return robots.chain(walls).collect();
    }
    let (floor, wall) = match name {
        "sliding-tiles" => return Vec::new(),
        "block-move" | "race-track" => ('0', '1'),
        "ricochet" => ('.', 'D'),
        "laser" => ('.', '*'),
        "sokoban" => (' ', '#'),
        _ => ('.', '#'),
    };
    let rows = keys["board"].as_array().unwrap().iter();
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.as_str().unwrap().chars())));
    let cells = Vec::from_iter(Cell::all(rows.len(), rows[0].len()));
    let letter = |cell: &Cell| rows[cell.row()][cell.col()];
    let is_edge = |cell: &&Cell| {
        [0, rows.len() - 1].contains(&cell.row()) || [0, rows[0].len() - 1].contains(&cell.col())
    };
    let is_framed = cells.iter().filter(is_edge).all(|cell| letter(cell) == wall);
    let mut parts = BTreeSet::new();
    for cell in cells.iter().filter(|cell| !(is_framed && is_edge(cell))) {
        match (name, letter(cell)) {
            (_, own) if own == wall => parts.insert(("wall", vec![*cell])),
            ("sokoban", '*') => parts.insert(("piece", vec![*cell])),
            ("rush-hour" | "sliding-blocks", own) if own != floor => parts
                .insert(("piece", cells.iter().copied().filter(|it| letter(it) == own).collect())),
            _ => false,
        };
    }
    let without = |(what, cells): (&str, Vec<Cell>)| {
        let (mut keys, mut rows) = (keys.clone(), rows.clone());
        cells.iter().for_each(|cell| rows[cell.row()][cell.col()] = floor);
        keys["board"] = rows.iter().map(String::from_iter).collect();
        (json!({"what": what, "cells": cells}), keys)
    };
    parts.into_iter().map(without).collect()
}

fn small_board(name: &str, random: &mut Random) -> Value {
    let (rows, cols) = match name {
        "ricochet-robots" => {
            let size = Size::square(4);
            let wall = |_| json!([random.below(3), random.below(3), (["E", "S"][random.below(2)])]);
            let walls = Vec::from_iter(HashSet::<Value>::from_iter((0..4).map(wall)));
            let [red, blue, at] = [(); 3].map(|()| random.cell(size));
            let (robots, target) =
                (json!({"red": red, "blue": blue}), json!({"robot": "red", "at": at}));
            return json!({"size": [4, 4], "walls": walls, "robots": robots, "target": target});
        }
        "sliding-tiles" => (2, 3),
        "sliding-blocks" => (4, 3),
        "sokoban" | "marbles" => (6, 6),
        "rush-hour" => (5, 5),
        _ => (4, 5),
    };
    let (size, mut generator) =
        (Size { rows, cols }, generator_of(Plugin::find(name).unwrap()).unwrap());
    if name == "sokoban" {
        generator = generator.any_with_pieces(size, 2).unwrap();
    }
    let mut keys = generator.any_draft(size, random).tweaked(random).keys();
    match name {
        "sokoban" if random.percent(30) => keys["metric"] = "moves".into(),
        "rush-hour" => keys["exit"] = "left".into(),
        "block-move" => keys["costs"] = json!({"rotate": random.between(1, 3)}),
        _ => {}
    }
    keys
}

/// Whether the board was small enough, and solvable.
fn compare(name: &str, keys: &Value, game: &Game) -> bool {
    let rules = game.rules();
    let Some(plain) = Plain::of(rules, 1500) else { return false };
    let (found, positions) = (figures(name, keys), plain.positions(name, rules));
    let hardest = positions.iter().filter_map(|position| position.1).max();
    let dead = positions.iter().filter(|position| position.1.is_none()).count();
    assert_eq!(
        json!([found["cost"], found["states"], found["dead"], found["hardest"]["cost"]]),
        json!([plain.distances[0], positions.len(), dead, hardest]),
        "{name} {keys}"
    );

    let all = labels(&document(name, keys), Labelled::All);
    let mut pairs = Vec::from_iter(all.iter().map(|label| (label.depth, label.distance)));
    pairs.sort_unstable();
    assert_eq!(pairs, positions, "{name} {keys}");
    let has_walks = name == "sokoban" && game.metric() == "pushes";
    for label in &all {
        let at = plain.states.iter().position(|state| *state == label.state).unwrap();
        let is_best = |edge: &&Edge| {
            let left = plain.distances[edge.to].map(|left| left + edge.cost);
            left.is_some() && left == label.distance && !rules.is_goal(&label.state)
        };
        let best = plain.edges[at].iter().filter(is_best).map(|edge| edge.name.clone());
        assert!(has_walks || label.best == Vec::from_iter(best), "{name} {keys} {label:?}");
    }
    for label in all.iter().step_by(all.len().div_ceil(8)) {
        let Some(spec) = &label.spec else { continue };
        assert_eq!(optimum(name, &json!(spec)), label.distance, "{name} {label:?}");
        for moves in label.best.iter().filter(|_| has_walks) {
            let mut game = document(name, &json!(spec)).load().game.unwrap();
            moves.chars().for_each(|step| drop(game.play(&step.to_string()).unwrap()));
            let left = game.solve(&Options::default()).unwrap().outcome.solved().unwrap().cost;
            assert_eq!((game.cost(), Some(left + 1)), (1, label.distance));
        }
    }
    if ["rush-hour", "sliding-blocks", "sliding-tiles", "sokoban", "ricochet-robots"]
        .contains(&name)
    {
        assert!(all.iter().all(|label| label.spec.is_some()), "{name} {keys}");
    }
    if !found["hardest"]["spec"].is_null() {
        assert_eq!(optimum(name, &found["hardest"]["spec"]), hardest, "{name} {keys}");
    }

    let Some(cost) = plain.distances[0] else { return false };
    let is_spare = |(_, keys): &(Value, Value)| optimum(name, keys) == Some(cost);
    let spare = HashSet::<Value>::from_iter(
        removals(name, keys).into_iter().filter(is_spare).map(|it| it.0),
    );
    assert_eq!(
        HashSet::from_iter(found["spare"].as_array().unwrap().clone()),
        spare,
        "{name} {keys}"
    );

    let Some(solutions) = plain.solutions(rules, 3000) else { return false };
    let ideas = HashSet::<_>::from_iter(solutions.iter().map(|way| plain.idea(name, rules, way)));
    assert_eq!(
        json!([found["solutions"], found["ideas"]]),
        json!([solutions.len().to_string(), ideas.len().min(100)]),
        "{name} {keys}"
    );
    let ends = solutions.iter().flatten().map(|(_, edge)| edge.to).chain([0]);
    let on_paths = HashSet::<_>::from_iter(ends.map(|at| plain.states[at].clone()));
    let optimal = labels(&document(name, keys), Labelled::Optimal);
    assert!(optimal.iter().all(|label| label.distance == Some(cost - label.depth)));
    assert_eq!(optimal.len(), on_paths.len(), "{name} {keys}");
    assert!(optimal.iter().all(|label| on_paths.contains(&label.state)), "{name} {keys}");
    cost > 0
}

#[test]
fn each_figure_of_each_puzzle_is_that_of_a_plain_search() {
    for plugin in Plugin::all().iter().filter(|plugin| puzzle_design::has_cells(plugin)) {
        let (name, mut random) = (plugin.name(), Random::new(27, 0));
        let boards = std::iter::repeat_with(|| small_board(name, &mut random)).take(2000);
        let compared = boards
            .filter(|keys| plugin.build_from(keys).is_ok_and(|game| compare(name, keys, &game)));
        assert_eq!(compared.take(12).count(), 12, "{name}");
    }
}

#[test]
fn the_published_numbers_of_positions_are_found() {
    // Reinefeld (1993), and the count of Klotski that solvers of Huarong Dao give.
    let eight = figures("sliding-tiles", &json!({"board": ["1 2 3", "4 5 6", "7 0 8"]}));
    assert_eq!(
        json!([eight["states"], eight["dead"], eight["hardest"]["cost"]]),
        json!([181_440, 0, 31])
    );
    let klotski = json!({"board": ["aXXb", "aXXb", "ceed", "cfgd", "h..i"]});
    let game = document("sliding-blocks", &klotski).load().game.unwrap();
    assert_eq!(puzzle_design::Cluster::explore(&game, &unlimited()).unwrap().count(), 25_955);
    // The hardest board without walls in Michael Fogleman's database.
    let hardest = figures("rush-hour", &json!({"board": "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo"}));
    assert_eq!(
        json!([hardest["states"], hardest["hardest"]["cost"], hardest["spare"]]),
        json!([4780, 51, []])
    );
}

#[test]
fn a_cap_on_the_cost_is_one_of_the_rules() {
    let board = ["#####", "#R.B#", "#.#.#", "#..O#", "#####"];
    let with_cap = |most: Cost| figures("marbles", &json!({"board": board, "max_moves": most}));
    assert_eq!(json!([with_cap(0)["states"], with_cap(0)["dead"]]), json!([1, 1]));
    let free = figures("marbles", &json!({"board": board}));
    assert_eq!(with_cap(99)["states"], free["states"]);
}

#[test]
fn several_starts_and_names_of_two_letters_keep_their_ideas() {
    let maze = figures("maze", &json!({"board": ["S.G.S"]}));
    assert_eq!(json!([maze["states"], maze["solutions"], maze["ideas"]]), json!([5, "2", 2]));
    let cars = json!({"cars": [["X", "H", 1, 3, 2], ["AB", "V", 4, 3, 2]]});
    let jam = figures("rush-hour", &cars);
    assert_eq!(json!([jam["cost"], jam["ideas"], jam["spare"]]), json!([2, 2, []]));
}

#[test]
fn a_board_is_the_same_when_turned_mirrored_or_lettered_otherwise() {
    for (name, boards, expected) in [
        ("ricochet", "[R.D, ..G]|[D.R, G..]|[R., .., DG]|[G.D, ..R]", [0, 1, 1, 0]),
        ("laser", "[CC.]|[.CC]|[C.C]|[C, C, .]", [0, 1, 0, 1]),
        (
            "race-track",
            "['001', '000']|['000', '100']|['00', '00', '10']|['010', '000']",
            [0, 0, 1, 0],
        ),
        ("sliding-tiles", "[1 2, 0 3]|[1 2, 3 0]|[1 2, _ 3]|[2 3, 0 1]", [0, 0, 1, 0]),
        (
            "rush-hour",
            "[..B., AAB., ....]|[...., XXC., ..C.]|[.A., .A., BB., ...]|[..B., AAB., ....]\nexit: left",
            [0, 1, 1, 0],
        ),
        (
            "sokoban",
            "['#####', '#@$.#', '#####']|['#####', '#.$@#', '#####']|['###', '#p#', '#b#', '#.#', '###']|['#####', '#@$.#', '#####']\nmetric: moves",
            [0, 1, 1, 0],
        ),
    ] {
        let text =
            String::from_iter(boards.split('|').map(|board| format!("---\nboard: {board}\n")));
        let (plugin, mut duplicates) = (Plugin::find(name).ok(), Duplicates::default());
        let found = Reader::new(text.as_bytes(), "", plugin).map(|document| {
            document.load().game.unwrap();
            duplicates.same_as(&document).unwrap_or(0)
        });
        assert_eq!(Vec::from_iter(found), expected, "{name}");
    }
}
