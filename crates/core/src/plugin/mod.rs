//! The puzzles of a program, each under its name.

mod entry;
mod registry;

pub use self::entry::Plugin;
pub use self::registry::UnknownPuzzle;
