//! What each cell of a maze does to a walker who steps on it.

use std::ops::Index;

use puzzle_core::{Cell, Floor, Grid};

/// A set of keys and waypoints, with a bit for each.
pub(crate) type Finds = u16;

/// One kind of cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Square {
    /// The key or the waypoint that is here.
    pub(crate) gives: Finds,
    /// For a door, its key.
    pub(crate) needs: Finds,
    pub(crate) cost: u8,
    pub(crate) is_wall: bool,
    pub(crate) is_goal: bool,
    /// The letter that stands for it on the board.
    pub(crate) letter: u8,
}

/// The square of every cell.
pub(crate) struct Squares {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// For each cell, in reading order, its place in `kinds`. At first that is its letter.
    pub(crate) cells: Vec<u8>,
    pub(crate) kinds: [Square; 256],
    /// The first kind that is not in use.
    unused: u8,
}

impl Squares {
    /// A board on which each letter is what `square` makes of it.
    pub(crate) fn new(grid: &Grid, square: impl Fn(u8) -> Square) -> Self {
        let (rows, cols, cells) =
            (grid.rows(), grid.cols(), grid.letters().map(|letter| letter as u8).collect());
        Self {
            rows,
            cols,
            cells,
            kinds: std::array::from_fn(|letter| square(letter as u8)),
            unused: 128,
        }
    }

    /// Gives a cell of the board a square of its own, to change. A hundred cells may have one.
    pub(crate) fn single_out(&mut self, cell: Cell) -> &mut Square {
        let (at, kind) = (self.number(cell), self.unused);
        self.kinds[usize::from(kind)] = self[cell];
        (self.cells[at], self.unused) = (kind, kind + 1);
        &mut self.kinds[usize::from(kind)]
    }

    /// The place of a cell of the board in reading order.
    #[inline]
    pub(crate) fn number(&self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    /// The square on `cell`, if that is on the board.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Option<&Square> {
        let kind = self.cells.get(self.number(cell)).filter(|_| cell.col() < self.cols)?;
        Some(&self.kinds[usize::from(*kind)])
    }

    /// The floor of the squares that are wanted.
    pub(crate) fn floor(&self, is_wanted: impl Fn(&Square) -> bool) -> Floor {
        let is_wanted = self.kinds.each_ref().map(is_wanted);
        Floor::of(self.cols, self.cells.iter().map(|&kind| is_wanted[usize::from(kind)]))
    }

    pub(crate) fn goals(&self) -> impl Iterator<Item = Cell> {
        let kinds = (0..=u8::MAX).filter(|&kind| self.kinds[usize::from(kind)].is_goal);
        let numbers = kinds.flat_map(|kind| memchr::memchr_iter(kind, &self.cells));
        numbers.map(|number| Cell::new(number / self.cols, number % self.cols))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }
}

impl Index<Cell> for Squares {
    type Output = Square;

    #[inline]
    fn index(&self, cell: Cell) -> &Square {
        &self.kinds[usize::from(self.cells[self.number(cell)])]
    }
}
