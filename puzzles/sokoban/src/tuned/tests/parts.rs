//! Each way to prune or to bound, alone, against every position of thousands of levels.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use puzzle_core::{Cell, Control, Cost, Options, Puzzle};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::levels::{level, random_rows};
use crate::rules::{Position, Sokoban};
use crate::tuned::board::{Bits, BoxMove, Frame, Map, Way};
use crate::tuned::deadlocks::is_frozen;
use crate::tuned::graph::PushGraph;
use crate::tuned::heuristics::{Relaxation, WalledBounds};
use crate::tuned::optimizer::{Objective, Optimizer};
use crate::tuned::planner::{Focus, Outlook, Planner, Style};
use crate::tuned::pruning::boxes_to_push;
use crate::tuned::with_graphs;

/// A level with every position that pushes reach, the start first. Cells are bits, eight to a row.
struct Solved {
    puzzle: Sokoban,
    shown: String,
    /// The boxes, and the cells that the player can walk to.
    positions: Vec<(u64, u64)>,
    /// For each position, the box of each push and where that leads.
    pushes: Vec<Vec<(u64, usize)>>,
    to_goal: Vec<Option<Cost>>,
}

fn bits(cells: impl IntoIterator<Item = Cell>) -> u64 {
    cells.into_iter().map(|cell| 1 << (8 * cell.row() + cell.col())).sum()
}

fn cells(bits: u64) -> impl Iterator<Item = Cell> {
    (0..64).filter(move |at| bits >> at & 1 == 1).map(|at| Cell::new(at / 8, at % 8))
}

impl Solved {
    fn new(rows: &[String]) -> Option<Self> {
        let puzzle = level(rows, "pushes");
        let floor = bits(puzzle.warehouse.inside_cells());
        let reach = |boxes: u64, mut region: u64| loop {
            let wider =
                (region | region << 1 | region >> 1 | region << 8 | region >> 8) & floor & !boxes;
            if std::mem::replace(&mut region, wider) == wider {
                return (boxes, region);
            }
        };
        let start = reach(bits(puzzle.warehouse.boxes.clone()), bits([puzzle.warehouse.player]));
        let (mut positions, mut pushes) = (vec![start], Vec::new());
        let (mut numbers, mut sources) = (HashMap::from([(start, 0)]), vec![Vec::new()]);
        while let Some(&(boxes, region)) = positions.get(pushes.len()) {
            let mut onward = Vec::new();
            for turn in [1, 8, 56, 63] {
                let mut movable =
                    boxes & region.rotate_left(turn) & (floor & !boxes).rotate_right(turn);
                while movable != 0 {
                    let from = movable & movable.wrapping_neg();
                    movable ^= from;
                    let next = reach(boxes ^ from ^ from.rotate_left(turn), from);
                    let number = *numbers.entry(next).or_insert_with(|| {
                        positions.push(next);
                        sources.push(Vec::new());
                        positions.len() - 1
                    });
                    sources[number].push(pushes.len());
                    onward.push((from, number));
                }
            }
            pushes.push(onward);
            if positions.len() > 1500 {
                return None;
            }
        }
        let (goals, mut to_goal) =
            (bits(puzzle.warehouse.goals.clone()), vec![None; positions.len()]);
        let mut queue: VecDeque<_> =
            (0..positions.len()).filter(|&at| positions[at].0 == goals).map(|at| (at, 0)).collect();
        while let Some((at, cost)) = queue.pop_front() {
            if to_goal[at].is_none() {
                to_goal[at] = Some(cost);
                queue.extend(sources[at].iter().map(|&source| (source, cost + 1)));
            }
        }
        let is_fit = !puzzle.warehouse.has_strays() && positions.len() > 20;
        is_fit.then(|| Self { puzzle, shown: rows.join("\n"), positions, pushes, to_goal })
    }

    fn position(&self, at: usize) -> Position {
        let (boxes, region) = self.positions[at];
        Position { player: cells(region).next().unwrap(), boxes: cells(boxes).collect() }
    }

    /// Calls `check` with the graph that starts at this position.
    fn from<T>(
        &self,
        at: usize,
        check: impl for<'a> FnOnce(PushGraph<'a, 2>, &'a Control) -> T,
    ) -> T {
        let (frame, control) =
            (Frame::around(&self.puzzle.warehouse), Control::new(&Options::default()));
        with_graphs(&self.puzzle, frame, &self.position(at), &control, |graph, _, control| {
            check(graph, control)
        })
    }

    /// Each position that the simplest tests let pass: its number, its boxes and its player's region.
    fn plausible(&self, graph: PushGraph<'_, 2>) -> Vec<(usize, Bits<2>, Bits<2>)> {
        let map = graph.keys.map;
        let all = self
            .positions
            .iter()
            .enumerate()
            .map(|(at, &(boxes, region))| (at, squares(map, boxes), region));
        let kept = all.filter(|&(_, boxes, _)| {
            (boxes - map.live).is_empty() && !is_frozen(map, Way::Push, boxes)
        });
        kept.map(|(at, boxes, region)| (at, boxes, squares(map, region))).collect()
    }
}

fn squares(map: &Map<2>, bits: u64) -> Bits<2> {
    cells(bits).map(|cell| map.frame.square(cell)).collect()
}

static LEVELS: LazyLock<Vec<Solved>> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let shapes = [(5, 5, 4), (5, 6, 4), (6, 5, 3), (4, 6, 4), (5, 5, 5), (6, 6, 4)];
    let rows = shapes.iter().cycle().map(|&shape| random_rows(&mut rng, shape, 22..=32));
    rows.filter_map(|rows| Solved::new(&rows)).take(14_000).collect()
});

/// `check` says whether the part that it tests did anything on a level. That must be so on 2,000.
#[track_caller]
fn triggers_often(check: impl Fn(&Solved) -> bool) {
    let triggered = LEVELS.iter().filter(|level| check(level)).take(2000).count();
    assert_eq!(triggered, 2000);
}

#[test]
fn freezing_loses_no_solution() {
    triggers_often(|level| {
        level.from(0, |graph, _| {
            let (map, mut has_pruned) = (graph.keys.map, false);
            for (&(boxes, _), to_goal) in level.positions.iter().zip(&level.to_goal) {
                let boxes = squares(map, boxes);
                let is_dead = [Way::Push, Way::Pull].iter().any(|&way| is_frozen(map, way, boxes));
                assert!(!is_dead || to_goal.is_none(), "{}", level.shown);
                has_pruned |= is_dead && (boxes - map.live).is_empty();
            }
            has_pruned
        })
    });
}

#[test]
fn pi_corral_pruning_keeps_an_optimal_push() {
    triggers_often(|level| {
        level.from(0, |graph, _| {
            let (map, mut has_pruned) = (graph.keys.map, false);
            for (at, boxes, region) in level.plausible(graph) {
                let Some(left @ 1..) = level.to_goal[at] else { continue };
                let movers = boxes_to_push(map, (boxes, region), map.goals);
                let (kept, pruned): (Vec<_>, Vec<_>) =
                    level.pushes[at].iter().partition(|push| squares(map, push.0).meets(movers));
                assert!(
                    kept.iter()
                        .any(|&(_, next): &(u64, usize)| level.to_goal[next] == Some(left - 1)),
                    "{}",
                    level.shown
                );
                has_pruned |= !pruned.is_empty();
            }
            has_pruned
        })
    });
}

#[test]
fn corral_deadlocks_and_what_they_teach_the_table_lose_no_solution() {
    triggers_often(|level| {
        level.from(0, |graph, _| {
            let (map, deadlocks) = (graph.keys.map, &mut *graph.deadlocks.borrow_mut());
            let (positions, mut has_pruned) = (level.plausible(graph), false);
            for &(at, boxes, region) in &positions {
                let is_dead = [Way::Push, Way::Pull]
                    .map(|way| deadlocks.has_dead_corral(way, boxes, region).unwrap());
                assert!(is_dead == [false; 2] || level.to_goal[at].is_none(), "{}", level.shown);
                has_pruned |= is_dead[0];
            }
            for &(at, boxes, region) in &positions {
                map.box_moves(Way::Push, [boxes, boxes, region], |push| {
                    let next = push.applied_to(boxes);
                    if deadlocks.is_fatal(Way::Push, push, boxes)
                        || deadlocks.is_fatal(Way::Pull, push.undone(Way::Push), next)
                    {
                        let mut onward = level.pushes[at].iter().map(|push| push.1);
                        let after = onward.find(|&after| {
                            squares(map, level.positions[after].0) == next
                                && squares(map, level.positions[after].1).has(push.player)
                        });
                        assert_eq!(level.to_goal[after.unwrap()], None, "{}", level.shown);
                    }
                });
            }
            has_pruned
        })
    });
}

#[test]
fn frozen_boxes_as_walls_never_overestimate() {
    triggers_often(|level| {
        level.from(0, |graph, _| {
            let mut bounds =
                [Way::Push, Way::Pull].map(|way| WalledBounds::new(graph.keys.map, way));
            let mut has_raised = false;
            for (at, boxes, region) in level.plausible(graph) {
                let player = region.first().unwrap();
                let [ahead, behind] = bounds.each_mut().map(|bounds| {
                    bounds.of(boxes, player).and_then(|(bound, boxes)| bound.rematch(boxes, player))
                });
                if level.to_goal[at].is_some() {
                    assert!(
                        ahead.is_some() && ahead <= level.to_goal[at] && behind.is_some(),
                        "{}",
                        level.shown
                    );
                }
                has_raised |= ahead != graph.bound.borrow_mut().matched_cost(boxes, player);
            }
            has_raised
        })
    });
}

#[test]
fn the_relaxation_never_overestimates_in_either_direction() {
    triggers_often(|level| {
        // Only where the matching falls short can the bound rise. A few others are tried too.
        let (short, exact): (Vec<_>, Vec<_>) = level.from(0, |graph, _| {
            level.plausible(graph).into_iter().partition(|&(at, boxes, region)| {
                graph.bound.borrow_mut().matched_cost(boxes, region.first().unwrap())
                    != level.to_goal[at]
            })
        });
        let raises = |&(at, ..): &(usize, Bits<2>, Bits<2>)| {
            level.from(at, |graph, control| {
                let Some(matched) = graph.matched_cost(&graph.start) else { return false };
                let bounds = [Way::Push, Way::Pull].map(|way| {
                    let mut relaxation = Relaxation::new(graph.keys.map, way, control).unwrap()?;
                    while relaxation.advance(50, &mut graph.deadlocks.borrow_mut()).unwrap() {}
                    relaxation.lower_bound()
                });
                let truth = level.to_goal[at];
                assert!(
                    truth.is_none()
                        || bounds.iter().all(|&bound| bound.is_some() && bound <= truth),
                    "{:?} in\n{}",
                    level.position(at),
                    level.shown
                );
                bounds.iter().any(|bound| bound.is_none_or(|bound| bound > matched))
            })
        };
        let some = [&short, &exact].map(|all| all.iter().step_by(all.len() / 3 + 1));
        some.into_iter().flatten().filter(|position| raises(position)).count() > 0
    });
}

/// The moves that `pushes` take by the plain rules, if they are a solution.
fn moves_of(level: &Solved, frame: Frame, pushes: &[BoxMove]) -> Option<usize> {
    let (puzzle, mut position, mut moves) = (&level.puzzle, level.position(0), 0);
    for push in pushes {
        let mut walks = VecDeque::from([(position.clone(), moves)]);
        let mut seen = vec![position.player];
        (position, moves) = loop {
            let ((here, moves), mut pushed) = (walks.pop_front()?, None);
            puzzle.moves(&here, |step, next, _| {
                let beyond = next.player.step(step.direction);
                if step.pushes
                    && (frame.square(next.player), frame.square(beyond)) == (push.from, push.to)
                {
                    pushed = Some((next, moves + 1));
                } else if !step.pushes && !seen.contains(&next.player) {
                    seen.push(next.player);
                    walks.push_back((next, moves + 1));
                }
            });
            if let Some(pushed) = pushed {
                break pushed;
            }
        };
    }
    puzzle.is_goal(&position).then_some(moves)
}

#[test]
fn the_planner_finds_solutions_and_the_optimizer_never_makes_one_worse() {
    let (mut tried, mut found, mut shortened) = (0, 0, 0);
    for (number, level) in LEVELS.iter().take(1500).enumerate() {
        level.from(0, |graph, control| {
            let (map, optimum) = (graph.keys.map, level.to_goal[0]);
            let way = [Way::Push, Way::Pull][number % 2];
            let focus = [Focus::Order, Focus::ClearFloor, Focus::FewMoves][number % 3];
            let style = Style { seed: number as u64 % 5, ..Style::new(way, focus, Outlook::Last) };
            let max_cost = optimum.filter(|_| focus == Focus::FewMoves).unwrap_or(Cost::MAX);
            let deadlocks = &mut graph.deadlocks.borrow_mut();
            let planned =
                Planner::new(map).attempt(style, (5000, max_cost), deadlocks, control).unwrap();
            tried += usize::from(optimum.is_some());
            let Some(mut pushes) = planned else { return };
            found += 1;
            assert!(pushes.len() as Cost <= max_cost, "{}", level.shown);
            let pair = |pushes: &[BoxMove]| {
                (pushes.len(), moves_of(level, map.frame, pushes).expect(&level.shown))
            };
            for objective in [Objective::Pushes, Objective::PushesThenMoves, Objective::Moves] {
                let before = pair(&pushes);
                Optimizer::new(map, control).improve(&mut pushes, objective, 5000).unwrap();
                let after = pair(&pushes);
                let is_no_worse = match objective {
                    Objective::Moves => after.1 <= before.1,
                    _ => after <= before,
                };
                assert!(is_no_worse, "{before:?} to {after:?} in\n{}", level.shown);
                shortened += usize::from(after != before);
            }
        });
    }
    assert!(found > tried * 99 / 100 && shortened > 100, "{found} of {tried}, {shortened}");
}
