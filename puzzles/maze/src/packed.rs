//! A faster graph for the mazes that have nothing but walls, costs and breaks. The judges set those
//! at a million cells.

use puzzle_core::tuned::{Graph, Search, Searched};
use puzzle_core::{Cell, Cost, Costs};

use crate::graph::BLOCK;
use crate::rules::{Maze, Walker};
use crate::spec::Steps;

// A cell is a byte: its cost, and these.
const COST: u8 = 0xf;
const TAKES_BREAK: u8 = 1 << 4;
const SHUT: u8 = 1 << 5;
const GOAL: u8 = 1 << 6;

/// A key is the place of a cell, above the bits that count the breaks.
pub(crate) struct Packed {
    /// A shut cell follows each row, and a shut row lies above and below.
    cells: Vec<u8>,
    stride: usize,
    bits: u32,
    breaks: u32,
    costs: Costs,
}

impl Packed {
    /// The graph, if the maze is of that kind.
    pub(crate) fn of(maze: &Maze) -> Option<Self> {
        let (squares, breaks) = (&maze.squares, u32::from(maze.breaks.unwrap_or(0)));
        let (stride, bits) = (squares.cols + 1, u32::BITS - breaks.leading_zeros());
        let count = (squares.rows + 2) * stride;
        let fits = breaks < BLOCK.into() && count < 1 << (31 - bits);
        if !(fits && maze.is_plain() && maze.steps == Steps::Four) {
            return None;
        }
        let bytes = squares.kinds.map(|square| {
            let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
            let takes_break = square.is_wall && maze.breaks.is_some();
            square.cost
                | flag(takes_break, TAKES_BREAK)
                | flag(square.needs != 0, SHUT)
                | flag(square.is_goal, GOAL)
        });
        let mut cells = vec![SHUT | 1; count];
        for (row, kinds) in
            cells[stride..].chunks_mut(stride).zip(squares.cells.chunks(squares.cols))
        {
            row.iter_mut().zip(kinds).for_each(|(cell, &kind)| *cell = bytes[usize::from(kind)]);
        }
        Some(Self { cells, stride, bits, breaks, costs: maze.costs })
    }

    #[inline(always)]
    fn broken(&self, key: u32) -> u32 {
        key & ((1 << self.bits) - 1)
    }

    pub(crate) fn run(self, search: Search<'_, Maze>) -> Searched {
        let Self { stride, bits, .. } = self;
        let place = |cell: Cell| ((cell.row() + 1) * stride + cell.col()) as u32;
        let key = |walker: &Walker| place(walker.cell) << bits | u32::from(walker.breaks);
        search.with_table_bytes(self.cells.len()).run(self, key)
    }
}

impl Graph for Packed {
    type Key = u32;

    #[inline]
    fn is_goal(&self, &key: &u32) -> bool {
        self.cells[(key >> self.bits) as usize] & GOAL != 0
    }

    #[inline(always)]
    fn edges(&self, &key: &u32, mut visit: impl FnMut(u32, Cost)) {
        let (at, used) = ((key >> self.bits) as usize, self.broken(key));
        for next in [at - self.stride, at + 1, at + self.stride, at - 1] {
            let cell = self.cells[next];
            let used = used + u32::from(cell & TAKES_BREAK != 0);
            let is_open = (cell & SHUT == 0) & (used <= self.breaks);
            let end =
                std::hint::select_unpredictable(is_open, (next as u32) << self.bits | used, key);
            visit(end, (cell & COST).into());
        }
    }

    fn costs(&self) -> Costs {
        self.costs
    }

    #[inline]
    fn dense_index(&self) -> Option<(usize, impl Fn(&u32) -> usize)> {
        Some((self.cells.len(), |&key: &u32| (key >> self.bits) as usize))
    }

    #[inline(always)]
    fn used(&self, &key: &u32) -> Option<u8> {
        (self.breaks > 0).then(|| self.broken(key) as u8)
    }
}
