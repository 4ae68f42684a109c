//! [PuzzleScript](https://www.puzzlescript.net) games: a level of any deterministic game is a puzzle.
//!
//! The `parser` reads a game as it is written. The `expansion` turns its rules into plain ones, with no
//! directions or properties left to fill in. The `interpreter` plays those on one level.

mod expansion;
mod game;
mod interpreter;
mod key;
mod parser;
mod rules;
mod scene;
mod search;
mod spec;

pub use key::Key;
use puzzle_core::Plugin;
pub use rules::{PuzzleScript, State};
pub use spec::Spec;

puzzle_core::register!(
    Plugin::of::<PuzzleScript>(
        "puzzlescript",
        "Win the levels of a game whose rules you write as text"
    )
    .with_title("PuzzleScript")
    .with_rules(include_str!("rules.txt"))
    .with_notation(
        "The keys `up`, `down`, `left`, `right` and `action`. `verify` also reads `U D L R X`."
    )
    .with_example(include_str!("../games/ricochet.txt"))
    .with_format(spec::FORMAT)
);
