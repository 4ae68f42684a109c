//! Makes hard boards by local search, with the engine as the judge of each step.
//!
//! A puzzle whose board is walls and a few lettered pieces declares a [`Layout`]. Any other
//! implements [`Generator`]. Either way, [`Boards`] does the searching.

mod boards;
pub(crate) mod climb;
mod layout;
mod random;
pub(crate) mod sketch;
mod spec;

use std::fmt;
use std::str::FromStr;

pub(crate) use boards::{AnyGenerator, json};
pub use boards::{Boards, GenerateError, Request};
pub use layout::Layout;
pub use random::Random;
use serde::Serialize;
pub use spec::Spec;

use crate::SpecError;
use crate::grid::MAX_SIDE;

/// How to make up a puzzle's boards, and how to change one a little.
///
/// A draft need not be solvable, nor even valid: the search drops those that are not.
pub trait Generator: Sync {
    /// A board in the making. It serializes as the keys of its spec, with a `board` as a list of
    /// rows.
    type Draft: Clone + Serialize;

    /// The size to make when none is asked for.
    fn default_size(&self) -> Size;

    /// Says why no board has this size, if none does.
    fn check_size(&self, _size: Size) -> Result<(), String> {
        Ok(())
    }

    /// A random board, of a size that passed [`check_size`](Self::check_size).
    fn draft(&self, size: Size, random: &mut Random) -> Self::Draft;

    /// Makes one small random change.
    fn tweak(&self, draft: &mut Self::Draft, random: &mut Random);
}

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

    pub(crate) fn area(self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn check(self) -> Result<Self, String> {
        if self.rows.min(self.cols) == 0 || self.longer_side() > MAX_SIDE {
            return Err(format!("a side has 1 to {MAX_SIDE} cells"));
        }
        Ok(self)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = SpecError;

    /// One number stands for a square.
    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self { rows, cols }.check().map_err(SpecError::new),
            _ => Err(SpecError::new("write ROWSxCOLS, such as 12x16")),
        }
    }
}
