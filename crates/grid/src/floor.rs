//! Where pieces may stand, and how far they slide.

use std::sync::{Arc, OnceLock};

use crate::lines::Lines;
use crate::scene::Tile;
use crate::{Cell, Direction};

/// The free cells of a board. Everything off the board counts as a wall.
#[derive(Clone, Debug)]
pub struct Floor {
    rows: usize,
    cols: usize,
    /// 1 for a free cell and 0 for a wall, in reading order.
    pub(crate) free: Vec<u8>,
    by_row: Lines,
    by_col: Lines,
    /// What all its scenes share.
    pub(crate) tiles: OnceLock<Arc<Vec<Tile>>>,
}

impl Floor {
    /// The floor on which every one of `letters`, in reading order, is free but for `walls`.
    pub(crate) fn new(cols: usize, letters: &[u8], walls: &[u8]) -> Self {
        let first = walls.first().copied().unwrap_or(0);
        let mut free: Vec<u8> = letters.iter().map(|&letter| u8::from(letter != first)).collect();
        for &wall in walls.iter().skip(1) {
            free.iter_mut()
                .zip(letters)
                .for_each(|(free, &letter)| *free &= u8::from(letter != wall));
        }
        Self::of_flags(cols, free)
    }

    /// The floor that has so many columns, from whether each cell is free, in reading order.
    ///
    /// # Panics
    ///
    /// If the cells do not fill one row or more.
    pub fn of(cols: usize, is_free: impl IntoIterator<Item = bool>) -> Self {
        Self::of_flags(cols, is_free.into_iter().map(u8::from).collect())
    }

    fn of_flags(cols: usize, free: Vec<u8>) -> Self {
        assert!(!free.is_empty() && free.len().is_multiple_of(cols), "a floor is a rectangle");
        let (by_row, by_col) = (Lines::of_rows(&free, cols), Lines::of_columns(&free, cols));
        Self { rows: free.len() / cols, cols, free, by_row, by_col, tiles: OnceLock::new() }
    }

    /// The same floor in a ring of free cells, so that each cell is one row down and one column right.
    #[must_use]
    pub fn in_ring(&self) -> Self {
        let cols = self.cols + 2;
        let mut free = vec![1; (self.rows + 2) * cols];
        for (wider, row) in free[cols + 1..].chunks_mut(cols).zip(self.free.chunks(self.cols)) {
            wider[..self.cols].copy_from_slice(row);
        }
        Self::of_flags(cols, free)
    }

    /// A bit for each cell of a row, set if it is free.
    pub(crate) fn row_bits(&self, row: usize) -> Option<&[u8]> {
        (row < self.rows).then(|| self.by_row.line(row))
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The number of cells, walls included.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.rows * self.cols
    }

    /// The position of a cell of the board in reading order: a number below
    /// [`cell_count`](Self::cell_count).
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    /// Every cell, walls included, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.rows, self.cols)
    }

    /// Whether `cell` is on the board and is no wall.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        cell.col() < self.cols && self.free.get(self.index(cell)).is_some_and(|&free| free != 0)
    }

    /// Visits each step from `cell` to a free neighbour: its direction and its end.
    #[inline(always)]
    pub fn walk(&self, cell: Cell, mut visit: impl FnMut(Direction, Cell)) {
        self.drive(cell, None, |direction, next, _| visit(direction, next));
    }

    /// Where a piece on `cell` stops if it slides until a wall or the edge. That is `cell` itself
    /// if the way is shut, or if `cell` is off the board.
    #[inline(always)]
    pub fn slide(&self, cell: Cell, direction: Direction) -> Cell {
        if self.is_off(cell) { cell } else { self.slide_on_board(cell, direction) }
    }

    /// Where it stops in each of the four directions. This is faster than four slides in a loop.
    #[inline(always)]
    pub fn slides(&self, cell: Cell) -> [(Direction, Cell); 4] {
        let [up, right, down, left] = Direction::ALL;
        if self.is_off(cell) {
            return [(up, cell), (right, cell), (down, cell), (left, cell)];
        }
        let slide = |direction: Direction| (direction, self.slide_on_board(cell, direction));
        [slide(up), slide(right), slide(down), slide(left)]
    }

    #[inline(always)]
    fn is_off(&self, cell: Cell) -> bool {
        let is_off = cell.row() >= self.rows || cell.col() >= self.cols;
        if is_off {
            std::hint::cold_path();
        }
        is_off
    }

    #[inline(always)]
    fn slide_on_board(&self, cell: Cell, direction: Direction) -> Cell {
        let (row, col) = (cell.row(), cell.col());
        let run = match direction {
            Direction::Up => self.by_col.free_before(col, row),
            Direction::Right => self.by_row.free_after(row, col),
            Direction::Down => self.by_col.free_after(col, row),
            Direction::Left => self.by_row.free_before(row, col),
        };
        cell.steps(direction, run)
    }

    /// Visits each step to a free cell for a piece that has a `heading` and cannot turn back: its
    /// direction, its end, and whether it is a turn. Without a heading, no step is a turn.
    #[inline(always)]
    pub fn drive(
        &self,
        cell: Cell,
        heading: Option<Direction>,
        mut visit: impl FnMut(Direction, Cell, bool),
    ) {
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if (heading != Some(direction.opposite())) & self.is_free(next) {
                visit(direction, next, heading.is_some_and(|heading| heading != direction));
            }
        }
    }
}
