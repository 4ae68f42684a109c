//! The online judges that set a puzzle, and boards that they could set.
//!
//! A puzzle declares each [`Judge`]. A [`Problem`] then makes [`Case`]s within that judge's limits,
//! for `puzzle stress`.

mod carve;
mod case;
mod families;

use puzzle_input::wording::{excerpt, listed};

pub use self::case::Case;
pub use crate::draft::Judge;
use crate::draft::Layout;
use crate::plugin::Plugin;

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
            let hint =
                if others.is_empty() { others } else { format!("; these have one: {others}") };
            return Err(UnknownJudge(format!("`{name}` has no judge{hint}")));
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
