//! `verify`.

use serde_json::json;

use crate::pictures::examples;
use crate::support::{Run, puzzle};

/// Right and down, or down and right, reach the goal.
const CORNERS: &str = "R..\n...\n..G";

fn verify(moves: &str, flags: &[&str]) -> Run {
    puzzle(&[&["verify", "ricochet", "--moves", moves], flags].concat(), CORNERS)
}

#[test]
fn the_moves_that_solve_prints_verify_as_optimal_for_every_puzzle() {
    for (name, example) in examples() {
        let solved = puzzle(&["solve", name], example).out;
        let run = puzzle(&["verify", name, "--moves", solved.lines().nth(1).unwrap()], example);
        assert!(run.code == 0 && run.out.ends_with(", and optimal\n"), "{name}: {run:?}");
    }
}

#[test]
fn a_longer_solution_exits_0_and_says_by_how_much() {
    let run = verify("right left down right", &[]);
    assert!(run.code == 0 && run.out.contains("not optimal: 2 moves more than the optimum of 2"));
    let json = &verify("right left down right", &["--format", "json"]).json()[0];
    let expected = json!({"puzzle": "ricochet", "file": "<stdin>", "level": 1, "verdict": "not-optimal", "cost": 4, "optimum": 2, "better": "right down", "metric": "moves"});
    assert_eq!(*json, expected);
    assert_eq!(verify("right left down right", &["--format", "answer"]).out, "4\n");
}

#[test]
fn a_search_that_gives_up_leaves_optimality_unknown_unless_its_bound_settles_it() {
    let run = verify("right left down right", &["--max-cost", "1"]);
    assert!(run.code == 0 && run.out.contains("unknown") && run.out.contains("at least 2 moves"));
    assert!(verify("right down", &["--max-cost", "1"]).out.contains("and optimal"));
}

#[test]
fn the_first_illegal_move_is_named_with_the_legal_ones_and_the_board() {
    let run = verify("right up left", &[]);
    assert_eq!(run.code, 1);
    for part in ["move 2, `up`, is illegal", "Legal there: down left\n", "┃ ·  ·  R ┃"] {
        assert!(run.out.contains(part), "{run:?}");
    }
    let json = &verify("right up", &["--format", "json"]).json()[0];
    assert_eq!((&json["number"], &json["legal"]), (&json!(2), &json!(["down", "left"])));
    assert_eq!(verify("right up", &["--format", "answer"]).out, "?\n");
    assert!(!verify("\x1b[2J", &[]).out.contains('\x1b'));
}

#[test]
fn legal_moves_that_do_not_end_at_the_goal_exit_1() {
    for (moves, said) in
        [("", "short of"), ("right", "short of"), ("right down up", "the goal at move 2")]
    {
        let run = verify(moves, &[]);
        assert!(run.code == 1 && run.out.contains(said), "{run:?}");
    }
}

#[test]
fn no_moves_solve_a_board_that_starts_solved() {
    let run = puzzle(&["verify", "block-move", "--moves", ""], "{board: ['00']}");
    assert!(run.code == 0 && run.out.contains("0 seconds, and optimal"), "{run:?}");
}

#[test]
fn a_bad_board_or_a_batch_exits_2() {
    let args = ["verify", "ricochet", "--moves", "left", "--format", "json"];
    let bad = puzzle(&args, "R.?G");
    assert_eq!((bad.code, &bad.json()[0]["status"]), (2, &json!("invalid")));
    let batch = "board: R.G\n---\nboard: G.R\n";
    assert_eq!(puzzle(&args, batch).code, 2);
    assert_eq!(puzzle(&[&args[..], &["--level", "2"]].concat(), batch).code, 0);
}

#[test]
fn the_exit_code_is_the_verdict_even_if_nobody_reads_it() {
    let args = ["verify", "puzzles/ricochet/specs/example.yaml", "--moves", "fly"];
    assert_eq!(crate::completions::into_closed_pipe(&args), (Some(1), String::new()));
}

#[test]
fn a_lurd_string_is_read_and_text_in_no_notation_exits_1() {
    let level = "######\n#@ $.#\n######\n";
    let verify = |moves| puzzle(&["verify", "sokoban", "--moves", moves], level);
    assert!(verify("rlrR").out.contains("a solution in 1 push, and optimal"));
    assert!(verify("rRR").out.contains("move 3, `R`, is illegal"));
    let unreadable = verify("r?");
    assert!(unreadable.code == 1 && unreadable.out.contains("cannot be read"));
}
