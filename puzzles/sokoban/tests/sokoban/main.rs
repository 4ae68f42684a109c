//! The crate as its users see it.

mod answers;
mod files;
#[path = "../../src/tuned/tests/levels.rs"]
mod levels;
#[path = "../../src/tuned/tests/plain.rs"]
#[expect(dead_code, reason = "the tests of the tuned search use the rest")]
mod plain;

use puzzle_sokoban::{Position, Sokoban, Step};

puzzle_core::conformance!(Sokoban);
