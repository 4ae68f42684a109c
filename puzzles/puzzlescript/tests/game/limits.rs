//! Long moves, large positions, threads and `--any`.

use std::time::Duration;

use puzzle_core::{Algorithm, Control, Limit, Options, Outcome, Wanted};

use crate::{optimum, plugin, source};

/// The action key starts to count in binary, with `A` for 0 and `B` for 1. The game is won at the overflow.
fn counter(digits: usize) -> String {
    let rules = "[ action Player ] -> [ C ]\n\
                 right [ C | Thing ] -> [ C | Thing Mark ] again\n\
                 right [ Mark B | ] -> [ A | Mark ]\n\
                 [ Mark A ] -> [ B ]";
    source("", rules, "some Mark on Goal", &format!("P{}g", "a".repeat(digits)))
}

#[test]
fn a_long_chain_of_ticks_is_played_to_its_end() {
    assert_eq!(optimum(&plugin().load(&counter(12)).unwrap()), Some(1));
}

#[test]
fn a_move_that_never_ends_keeps_the_timeout_and_proves_nothing() {
    let game = plugin().load(&counter(60)).unwrap();
    for algorithm in [None, Some(Algorithm::AStar), Some(Algorithm::IdaStar)] {
        let mut options = Options::default();
        (options.timeout, options.algorithm) = (Some(Duration::from_millis(100)), algorithm);
        let outcome = game.solve(&options).unwrap().outcome;
        assert!(
            matches!(outcome, Outcome::GaveUp { limit: Limit::Timeout, lower_bound: 0..=1 }),
            "{outcome:?}"
        );
    }
}

#[test]
fn the_bytes_of_large_positions_count_as_memory() {
    // Each position differs from the start in a thousand cells.
    let level = format!("P{}", vec![".".repeat(32); 32].join("/"));
    let game = plugin()
        .load(&source("", "[ Background ] -> [ Background Mark ]", "some Goal", &level))
        .unwrap();
    let mut options = Options::default();
    options.max_memory = Some(500_000);
    let outcome = game.solve(&options).unwrap().outcome;
    assert!(matches!(outcome, Outcome::GaveUp { limit: Limit::Memory, .. }), "{outcome:?}");
    assert_eq!(optimum(&game), None);
}

#[test]
fn a_beam_has_its_last_turn_when_a_large_position_has_not_fitted() {
    let rules = "[ Background ] -> [ Background Mark ]\n[ > Player | A ] -> [ > Player | > A ]";
    let (row, rows) = (".".repeat(29), vec![".".repeat(30); 27].join("/"));
    let level = format!("P{row}/.a.a.a.a{}/{rows}/{row}g", &row[7..]);
    let game = plugin().load(&source("noaction", rules, "all Player on Goal", &level)).unwrap();
    for megabytes in 6..12 {
        let mut options = Options::default();
        (options.wanted, options.max_memory) = (Wanted::Any, Some(megabytes << 20));
        let outcome = game.solve(&options).unwrap().outcome;
        assert!(matches!(outcome, Outcome::Solved(_)), "{megabytes}: {outcome:?}");
    }
}

#[test]
fn a_limit_within_a_move_also_stops_the_numbering_of_positions() {
    let game = plugin().load(&counter(60)).unwrap();
    let mut options = Options::default();
    options.timeout = Some(Duration::from_millis(100));
    let control = Control::new(&options);
    let mut positions = game.rules().positions(&control).unwrap();
    positions.number(&game.rules().starts()[0].0).unwrap();
    assert_eq!(positions.expand().err(), Some(Limit::Timeout));
}

#[test]
fn the_win_conditions_lead_to_a_solution_that_is_too_far_to_prove() {
    let level = "P.........../.a.a.a.a.a../............/............/............/.g.g.g.g.g../............";
    let push = "[ > Player | A ] -> [ > Player | > A ]";
    let game = plugin().load(&source("noaction", push, "all Goal on A", level)).unwrap();
    let mut options = Options::default();
    (options.wanted, options.max_states) = (Wanted::Any, Some(1_500_000));
    let report = game.solve(&options).unwrap();
    assert!(report.outcome.solved().is_some());
    assert_eq!(report.stats.algorithm, Algorithm::Beam);
}

#[test]
fn a_move_that_is_too_long_to_check_is_not_called_illegal() {
    let error = plugin().load(&counter(60)).unwrap().split_moves("up action").unwrap_err();
    assert!(error.contains("move 2, `action`, runs the rules for too long"), "{error}");
}
