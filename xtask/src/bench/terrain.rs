//! A walk from corner to corner, where each cell has a random cost. No bundled puzzle has more than
//! two costs, so these rules are the benchmark's own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use puzzle_core::{Algorithm, Bound, Cost, Direction, Puzzle, SpecError};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Bench;
use crate::grids::with_pathfinding;

const SIDE: usize = 512;

struct Terrain {
    /// What it costs to enter each cell; at least 1.
    costs: Vec<Cost>,
}

impl Puzzle for Terrain {
    type Spec = Vec<Cost>;
    type State = u32;
    type Move = Direction;

    fn new(costs: Vec<Cost>) -> Result<Self, SpecError> {
        Ok(Self { costs })
    }

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &cell: &u32) -> bool {
        cell as usize == SIDE * SIDE - 1
    }

    #[inline]
    fn moves(&self, &cell: &u32, mut visit: impl FnMut(Direction, u32, Cost)) {
        let (row, col) = (cell as usize / SIDE, cell as usize % SIDE);
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let neighbours = [(up, col), (row, col + 1), (row + 1, col), (row, left)];
        for (direction, (row, col)) in Direction::ALL.into_iter().zip(neighbours) {
            if row.max(col) < SIDE {
                visit(direction, (row * SIDE + col) as u32, self.costs[row * SIDE + col]);
            }
        }
    }

    fn dense_index(&self) -> Option<(usize, impl Fn(&u32) -> usize)> {
        Some((SIDE * SIDE, |&cell: &u32| cell as usize))
    }

    fn lower_bound(&self, &cell: &u32) -> Bound {
        Bound::AtLeast(steps_left(cell))
    }
}

fn steps_left(cell: u32) -> Cost {
    (2 * (SIDE - 1) - cell as usize / SIDE - cell as usize % SIDE) as Cost
}

impl Terrain {
    /// A* with a binary heap and an array of costs. With a heuristic of 0, it is Dijkstra's algorithm.
    fn by_hand(&self, heuristic: impl Fn(u32) -> Cost) -> Option<Cost> {
        let mut best = vec![Cost::MAX; SIDE * SIDE];
        let mut queue = BinaryHeap::from([Reverse((heuristic(0), 0))]);
        best[0] = 0;
        while let Some(Reverse((total, cell))) = queue.pop() {
            let spent = total - heuristic(cell);
            if self.is_goal(&cell) {
                return Some(spent);
            } else if spent == best[cell as usize] {
                self.moves(&cell, |_, next, cost| {
                    if spent + cost < best[next as usize] {
                        best[next as usize] = spent + cost;
                        queue.push(Reverse((spent + cost + heuristic(next), next)));
                    }
                });
            }
        }
        None
    }
}

pub(crate) fn run(bench: &Bench) {
    for (name, most, algorithm) in [
        ("terrain, costs to 9, Dial", 9, Algorithm::Dijkstra),
        ("terrain, costs to 10⁶, Dijkstra", 1_000_000, Algorithm::Dijkstra),
        ("terrain, costs to 10⁶, A*", 1_000_000, Algorithm::AStar),
    ] {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut costs = || (0..SIDE * SIDE).map(|_| rng.random_range(1..=most)).collect();
        let boards: Vec<Terrain> = (0..4).map(|_| Terrain { costs: costs() }).collect();
        let by_hand = || match algorithm {
            Algorithm::AStar => boards.iter().map(|board| board.by_hand(steps_left)).collect(),
            _ => boards.iter().map(|board| board.by_hand(|_| 0)).collect(),
        };
        let by_crate = || boards.iter().map(with_pathfinding).collect();
        bench.run(name, &boards, Some(algorithm), [Some(&by_hand), Some(&by_crate)]);
    }
}
