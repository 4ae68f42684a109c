//! A packed graph for any puzzle whose moves are those of [`Floor::drive`].

use puzzle_grid::{Cell, Direction, Floor};

use crate::engine::{Cost, Costs, Graph, prefetch};
use crate::puzzle::{Puzzle, Search, Searched};

/// The ways for a piece that has a heading and cannot turn back, as in [`Floor::drive`]. They are
/// searched faster than those rules.
#[derive(Clone, Copy, Debug)]
pub struct Roads<'a> {
    floor: &'a Floor,
    goal: Cell,
}

impl<'a> Roads<'a> {
    /// The ways over `floor` that end on `goal`.
    pub fn to(goal: Cell, floor: &'a Floor) -> Self {
        Self { floor, goal }
    }

    /// Runs the search of a puzzle whose state is a cell of the board and a heading. `cost` says what a step
    /// costs, given whether it is a turn.
    pub fn search<P>(self, search: Search<'_, P>, cost: impl Fn(bool) -> Cost) -> Searched
    where
        P: Puzzle<State = (Cell, Option<Direction>)>,
    {
        let (cols, cells) = (self.floor.cols() as u32, self.floor.cell_count() as u32);
        let number =
            |cell: Cell| match cell.row() < self.floor.rows() && cell.col() < self.floor.cols() {
                true => self.floor.index(cell) as u32,
                false => u32::MAX,
            };
        let mut starts = Vec::from_iter(search.starts().map(|&(cell, _)| number(cell)));
        starts.sort_unstable();
        let key = |&(cell, heading): &P::State| match heading {
            Some(heading) => 4 * number(cell) + heading as u32,
            None if cell == self.goal => 4 * number(cell),
            None => 4 * cells + starts.partition_point(|&start| start < number(cell)) as u32,
        };
        let strides = [cols.wrapping_neg(), 1, cols, u32::MAX];
        let step = |kind: usize, turn: usize| {
            let (exits, heading) = (kind / 4, kind % 4);
            let direction = (heading + turn) % 4;
            let to_cell = strides[direction].wrapping_mul(4).wrapping_sub(heading as u32);
            if exits >> direction & 1 == 0 { 0 } else { to_cell.wrapping_add(direction as u32) }
        };
        let graph = Packed {
            exits: &self.floor.exits(),
            steps: std::array::from_fn(|kind| [0, 1, 3, 2].map(|turn| step(kind, turn))),
            cols: self.floor.cols(),
            starts: &starts,
            goal: number(self.goal),
            cost,
        };
        search.with_table_bytes(cells as usize).run(graph, key)
    }
}

/// A key is four times the index of a cell, plus the heading. The starts that have no heading have
/// the keys after all of those.
struct Packed<'a, F> {
    /// See [`Floor::exits`].
    exits: &'a [u8],
    /// By a cell's exits and the heading, what is added to a key to go straight on, to turn right,
    /// to turn left and to turn back. It is 0 where that is blocked, and a search ignores such an edge.
    steps: [[u32; 4]; 64],
    cols: usize,
    /// The indexes of some cells.
    starts: &'a [u32],
    goal: u32,
    cost: F,
}

impl<F: Fn(bool) -> Cost> Graph for Packed<'_, F> {
    type Key = u32;

    #[inline(always)]
    fn is_goal(&self, &key: &u32) -> bool {
        key / 4 == self.goal
    }

    #[inline(always)]
    fn edges(&self, &key: &u32, mut visit: impl FnMut(u32, Cost)) {
        let Some(&exits) = self.exits.get(key as usize / 4) else {
            std::hint::cold_path();
            let start = self.starts[key as usize - 4 * self.exits.len()];
            let (key, exits) = (4 * start, self.exits[start as usize]);
            for step in self.steps[4 * usize::from(exits)].into_iter().filter(|&step| step != 0) {
                visit(key.wrapping_add(step), (self.cost)(false));
            }
            return;
        };
        let [ahead, right, left, _] = &self.steps[(4 * usize::from(exits) + key as usize % 4) % 64];
        visit(key.wrapping_add(*ahead), (self.cost)(false));
        visit(key.wrapping_add(*right), (self.cost)(true));
        visit(key.wrapping_add(*left), (self.cost)(true));
    }

    #[inline(always)]
    fn look_ahead(&self, &key: &u32, soon: impl Fn(usize)) {
        let (key, row) = (key as usize, 4 * self.cols);
        prefetch(self.exits, key / 4);
        [key.wrapping_sub(row), key, key + row].into_iter().for_each(soon);
    }

    fn costs(&self) -> Costs {
        Costs::of(&[(self.cost)(false), (self.cost)(true)])
    }

    #[inline(always)]
    fn least_fixed_cost(&self) -> Option<Cost> {
        Some((self.cost)(false).min((self.cost)(true)))
    }

    #[inline(always)]
    fn dense_index(&self) -> Option<(usize, impl Fn(&u32) -> usize)> {
        Some((4 * self.exits.len() + self.starts.len(), |&key: &u32| key as usize))
    }
}
