//! Cells, directions, and the grids that own borders and sliding.

mod cell;
mod domino;
mod floor;
mod letters;
mod lines;

pub use cell::{Cell, Direction};
pub use domino::{Domino, Dominoes};
pub use floor::Floor;
pub use letters::Grid;

/// The most rows, and the most columns, that a board may have.
pub(crate) const MAX_SIDE: usize = 4096;

/// Every cell of a rectangle, in reading order.
pub(crate) fn cells_of(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
}
