//! Tests of all the bundled puzzles together.

mod bundle;
mod editors;

use puzzle_all as _;
