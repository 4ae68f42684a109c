//! Checks that a puzzle keeps its promises.
