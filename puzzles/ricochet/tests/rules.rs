//! The conformance kit.

puzzle_core::conformance!(puzzle_ricochet::Ricochet);
