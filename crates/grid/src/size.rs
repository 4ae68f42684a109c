//! The size of a board that is to be made.

use std::fmt;

/// The rows and columns of a board, written as in `12x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
}

impl Size {
    /// As many rows as columns.
    pub const fn square(side: usize) -> Self {
        Self { rows: side, cols: side }
    }

    /// The greater of the rows and the columns.
    pub fn longer_side(self) -> usize {
        self.rows.max(self.cols)
    }

    /// Its cells.
    pub fn area(self) -> usize {
        self.rows * self.cols
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
