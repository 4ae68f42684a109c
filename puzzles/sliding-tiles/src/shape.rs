//! A rectangle whose cells are numbered in reading order.

use puzzle_core::{Cell, Direction};

pub(crate) const MAX_SIDE: usize = 10;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
}

impl Shape {
    pub(crate) fn area(self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn cell(self, number: usize) -> Cell {
        Cell::new(number / self.cols, number % self.cols)
    }

    pub(crate) fn number(self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    pub(crate) fn neighbour(self, number: usize, direction: Direction) -> Option<usize> {
        let next = self.cell(number).step(direction);
        (next.row() < self.rows && next.col() < self.cols).then(|| self.number(next))
    }

    pub(crate) fn distance(self, from: usize, to: usize) -> usize {
        self.cell(from).distance(self.cell(to))
    }
}
