//! Runs the conformance kit on every file in `specs/`.

puzzle_core::conformance!(puzzle_new_puzzle::NewPuzzle);
