//! The keys of a spec, and the letters of a board.

use puzzle_core::Board;

pub(crate) const WALLS: &str = "#W";
pub(crate) const PLAYERS: &str = "@+pP";
pub(crate) const BOXES: &str = "$*bB";
pub(crate) const GOALS: &str = ".*+BP";
pub(crate) const FLOORS: &str = " -_";
pub(crate) const LETTERS: &str = "#@+$*. -_WpPbB";

/// A spec of `sokoban`.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Spec {
    /// `#` is a wall, `@` the player, `$` a box and `.` a goal; `+` is the player on a goal and `*`
    /// a box on a goal. A space, `-` or `_` is floor. Rows may differ in length.
    pub(crate) board: Board,
    /// What the solution has fewest of: `pushes` (the default) or `moves`.
    #[serde(default)]
    pub(crate) metric: Metric,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Metric {
    #[default]
    Pushes,
    Moves,
}
