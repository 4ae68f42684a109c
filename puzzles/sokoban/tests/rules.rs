//! The conformance kit.

puzzle_core::conformance!(puzzle_sokoban::Sokoban);
