//! The online judges that set a puzzle, and boards that they could set.
//!
//! A puzzle declares each [`Judge`]. A [`Problem`] then makes [`Case`]s within that judge's limits,
//! for `puzzle stress`.

mod carve;
mod case;
mod families;

pub use case::Case;

use crate::generate::{Layout, Size};
use crate::wording::{excerpt, listed};
use crate::{Cost, Plugin};

/// A judge's limits and input form.
///
/// ```
/// # use puzzle_core::Judge;
/// const JUDGE: Judge = Judge::function("60063", 5, 100).square().solvable();
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    id: &'static str,
    is_function: bool,
    least_side: usize,
    most_side: usize,
    is_square: bool,
    is_solvable: bool,
    is_width_first: bool,
    key: Option<(&'static str, Cost)>,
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

    fn allows(&self, Size { rows, cols }: Size) -> bool {
        let sides = self.least_side..=self.most_side;
        sides.contains(&rows) && sides.contains(&cols) && (rows == cols || !self.is_square)
    }
}

/// A puzzle as one judge sets it.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    plugin: &'static Plugin,
    judge: &'static Judge,
    layout: &'static Layout,
}

/// The puzzle has no judge, or not the one that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownJudge(String);

impl Problem {
    /// The puzzle as its judge with this `id` sets it; by default, its first judge.
    pub fn find(plugin: &'static Plugin, id: Option<&str>) -> Result<Self, UnknownJudge> {
        let (name, judges) = (plugin.name(), plugin.judges);
        let Some(layout) = plugin.layout.filter(|_| !judges.is_empty()) else {
            let others = Plugin::all().iter().filter(|other| !other.judges.is_empty());
            let others = listed(others.map(|other| other.name()));
            let cure =
                if others.is_empty() { others } else { format!("; these have one: {others}") };
            return Err(UnknownJudge(format!("`{name}` has no judge{cure}")));
        };
        let judge = judges.iter().find(|judge| id.is_none_or(|id| id == judge.id));
        judge.map(|judge| Self { plugin, judge, layout }).ok_or_else(|| {
            let (id, known) =
                (excerpt(id.unwrap_or_default()), judges.iter().map(|judge| judge.id));
            UnknownJudge(format!("`{name}` has no judge `{id}`; it has {}", listed(known)))
        })
    }

    /// The problem's number at its judge.
    pub fn id(&self) -> &'static str {
        self.judge.id
    }

    /// Whether a solution is a function `solution(board)`, and not a whole program.
    pub fn is_function(&self) -> bool {
        self.judge.is_function
    }

    /// Whether a board's cells are numbers, and not letters.
    pub fn is_numeric(&self) -> bool {
        let Layout { free, wall, pieces, .. } = *self.layout;
        pieces.bytes().chain([free, wall]).all(|letter| letter.is_ascii_digit())
    }
}
