//! What an online judge allows of a puzzle's boards.

use super::Size;
use crate::engine::Cost;

/// A judge's limits and input form.
///
/// ```
/// # use puzzle_core::Judge;
/// const JUDGE: Judge = Judge::function("60063", 5, 100).square().solvable();
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    pub(crate) id: &'static str,
    pub(crate) is_function: bool,
    pub(crate) least_side: usize,
    pub(crate) most_side: usize,
    pub(crate) is_square: bool,
    pub(crate) is_solvable: bool,
    pub(crate) is_width_first: bool,
    pub(crate) key: Option<(&'static str, Cost)>,
}

impl Judge {
    /// A problem whose solution is a function `solution(board)`, with the least and the most cells
    /// that a side may have. A board of digits is a list of lists of numbers, and any other is a
    /// list of strings.
    pub const fn function(id: &'static str, least_side: usize, most_side: usize) -> Self {
        Self { is_function: true, ..Self::program(id, least_side, most_side) }
    }

    /// A problem whose solution is a whole program. It reads a line `ROWS COLS`, then the rows.
    pub const fn program(id: &'static str, least_side: usize, most_side: usize) -> Self {
        Self {
            id,
            is_function: false,
            least_side,
            most_side,
            is_square: false,
            is_solvable: false,
            is_width_first: false,
            key: None,
        }
    }

    /// Its boards have as many rows as columns.
    #[must_use]
    pub const fn square(self) -> Self {
        Self { is_square: true, ..self }
    }

    /// It promises a solution. Without this, the answer to an unsolvable board is -1.
    #[must_use]
    pub const fn solvable(self) -> Self {
        Self { is_solvable: true, ..self }
    }

    /// The first line of its input is `COLS ROWS`.
    #[must_use]
    pub const fn width_first(self) -> Self {
        Self { is_width_first: true, ..self }
    }

    /// Its rules are those of a spec with this one key besides the board.
    #[must_use]
    pub const fn key(self, name: &'static str, value: Cost) -> Self {
        Self { key: Some((name, value)), ..self }
    }

    pub(crate) fn allows(&self, Size { rows, cols }: Size) -> bool {
        let sides = self.least_side..=self.most_side;
        sides.contains(&rows) && sides.contains(&cols) && (rows == cols || !self.is_square)
    }
}
