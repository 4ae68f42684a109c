//! Tests of the core through its public surface, on puzzles made for them.

mod assist;
mod authors;
mod boards;
mod control;
mod engine;
mod floor;
mod kit;
mod pattern;
mod specs;
mod tuned;

use puzzle_core::Options;

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// The same cases on every run, and no files of past failures.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
