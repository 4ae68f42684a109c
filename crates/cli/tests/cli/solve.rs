//! `list`, `describe`, `schema`, `solve` and `check`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{BINARY, puzzle};

const EXAMPLE: &str = "puzzles/ricochet/specs/example.yaml";
const SOLVED: &str = r#"{"puzzle": "ricochet", "board": ["R.G"], "expect": 1}"#;
const UNSOLVABLE: &str = r#"{"puzzle": "ricochet", "board": ["RG."], "expect": "unsolvable"}"#;
const WRONG: &str = r#"{"puzzle": "ricochet", "board": ["R.G"], "expect": 2}"#;
const LONG: &str = r#"{"puzzle": "block-move", "board": ["000000000"], "expect": 7}"#;
const INVALID: &str = r#"{"puzzle": "ricochet", "board": ["R.?"]}"#;

fn names() -> Vec<String> {
    puzzle(&["list"], "")
        .out
        .lines()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_list_is_sorted() {
    let names = names();
    assert!(names.is_sorted() && names.len() >= 8 && names.contains(&"sokoban".to_owned()));
}

#[test]
fn the_example_that_describe_shows_runs_and_its_keys_are_the_schemas() {
    for name in names() {
        let text = puzzle(&["describe", &name], "").out;
        let example = text
            .split("\nExample")
            .nth(1)
            .unwrap()
            .lines()
            .skip(1)
            .take_while(|line| line.is_empty() || line.starts_with(' '));
        let command =
            if text.contains("solve spec.yaml") { &["check"][..] } else { &["check", &name] };
        assert_eq!(
            puzzle(command, example.collect::<Vec<_>>().join("\n")).out,
            "1 passed, 0 failed\n",
            "{name}"
        );
        let schema: serde_json::Value =
            serde_json::from_str(&puzzle(&["schema", &name], "").out).unwrap();
        assert_eq!(schema["additionalProperties"], false);
        for key in schema["properties"].as_object().unwrap().keys().filter(|it| *it != "$schema") {
            assert!(text.contains(&format!("\n  {key} ")), "{name}: {key}");
        }
    }
}

#[test]
fn json_has_the_fields_of_each_status() {
    let run = puzzle(
        &["solve", "--format", "json", "--max-cost", "3"],
        [SOLVED, UNSOLVABLE, LONG, INVALID].join("\n"),
    );
    let mut lines = run.json();
    for line in &mut lines[..3] {
        let stats = line.as_object_mut().unwrap().remove("stats").unwrap();
        assert!(stats["expanded"].is_u64() && stats["seconds"].is_f64());
    }
    for (line, level) in lines.iter_mut().zip(1..) {
        let place = ["file", "level"].map(|key| line.as_object_mut().unwrap().remove(key).unwrap());
        assert_eq!(place, [json!("<stdin>"), json!(level)]);
    }
    lines[3]["error"].as_object_mut().unwrap().remove("help");
    let error = json!({"message": "`?` is not a cell", "file": "<stdin>", "line": 4, "column": 37});
    assert_eq!(
        lines,
        [
            json!({"puzzle": "ricochet", "status": "solved", "cost": 1, "metric": "moves", "moves": ["right"], "solution": "right"}),
            json!({"puzzle": "ricochet", "status": "unsolvable", "metric": "moves"}),
            json!({"puzzle": "block-move", "status": "gave-up", "limit": "max-cost", "lower_bound": 7, "metric": "seconds"}),
            json!({"puzzle": "ricochet", "status": "invalid", "error": error}),
        ]
    );
}

#[test]
fn bad_input_wins_over_a_fault_and_that_over_giving_up() {
    for (specs, code, summary) in [
        (&[SOLVED, UNSOLVABLE][..], 0, "2 passed, 0 failed\n"),
        (&[SOLVED, LONG], 3, "1 passed, 1 failed\n"),
        (&[WRONG, LONG], 1, "0 passed, 2 failed\n"),
        (&[INVALID, WRONG, LONG, SOLVED], 2, "1 passed, 3 failed\n"),
    ] {
        let run = puzzle(&["check", "--max-states", "3"], specs.join("\n"));
        assert!(run.code == code && run.out.ends_with(summary), "{run:?}");
    }
}

#[test]
fn files_are_answered_in_order_around_a_missing_one() {
    let run =
        puzzle(&["solve", "Ricochet", EXAMPLE, "missing.txt", "-", "--format", "answer"], "RG.");
    assert_eq!((run.code, run.out.as_str()), (2, "7\n?\n-1\n"));
    assert!(run.err.contains("missing.txt") && run.err.contains("cannot read"));
}

#[test]
fn the_output_does_not_depend_on_the_jobs() {
    let batch = [SOLVED, INVALID, LONG, UNSOLVABLE, ""].join("\n").repeat(200);
    let [one, four] = ["1", "4"].map(|jobs| puzzle(&["solve", "--jobs", jobs], &batch));
    assert_eq!((one.out.lines().count(), &one.out, &one.err), (1000, &four.out, &four.err));
}

#[test]
fn each_limit_is_named_when_it_is_reached() {
    for (limit, value) in
        [("max-states", "1000"), ("max-cost", "9"), ("timeout", "0"), ("max-memory", "1M")]
    {
        let run = puzzle(
            &["solve", "ricochet-robots", "--format", "json", &format!("--{limit}"), value],
            "7650+42+E2302B12+C9",
        );
        let report = &run.json()[0];
        assert_eq!((run.code, &report["limit"]), (3, &json!(limit)));
        assert!((1..=25).contains(&report["lower_bound"].as_u64().unwrap()));
    }
}

#[test]
fn an_algorithm_that_could_miss_the_optimum_is_refused() {
    let run = |algorithm| {
        puzzle(
            &[
                "solve",
                "puzzles/race-track/specs/example.yaml",
                "--format",
                "answer",
                "--algorithm",
                algorithm,
            ],
            "",
        )
    };
    assert_eq!(
        ["bfs", "0-1-bfs", "dijkstra", "astar"].map(|name| run(name).out),
        ["?\n", "?\n", "3800\n", "3800\n"]
    );
    assert!(run("bfs").code == 2 && run("bfs").err.contains("could miss the optimum"));
}

#[test]
fn a_misspelt_puzzle_gets_a_suggestion() {
    for run in [
        puzzle(&["solve", "ricohet", EXAMPLE], ""),
        puzzle(&["describe", "ricohet"], ""),
        puzzle(&["solve"], "puzzle: ricohet"),
    ] {
        assert!(run.code == 2 && run.err.contains("did you mean `ricochet`?"), "{run:?}");
    }
}

#[test]
fn a_level_is_picked_by_position_or_name_and_keys_can_be_set() {
    let answer = |args: &[&str]| {
        puzzle(
            &[&["solve", "puzzles/marbles/specs/edges.yaml", "--format", "answer"], args].concat(),
            "",
        )
    };
    assert_eq!(answer(&["--level", "4"]).out, "5\n");
    assert_eq!(answer(&["--level", "First Example"]).out, "1\n");
    assert_eq!(answer(&["--level", "3", "--set", "max_moves=9"]).out, "5\n");
    assert!(answer(&["--level", "5"]).err.contains("the last is level 4"));
}

#[test]
fn solutions_are_counted_and_listed() {
    let solve = |args: &[&str], board| {
        puzzle(&[&["solve", "--format", "json"], args].concat(), board).json().remove(0)
    };
    let corners = "puzzle: ricochet\nboard: [R., .G]";
    assert_eq!(solve(&["--count"], corners)["solutions"], "2");
    assert_eq!(
        solve(&["--all", "-"], corners)["all"],
        json!([["right", "down"], ["down", "right"]])
    );
    assert_eq!(solve(&["--all", "1"], corners)["all"], json!([["right", "down"]]));
    assert_eq!(solve(&["--count"], UNSOLVABLE)["solutions"], "0");
    assert_eq!(
        solve(&["--count"], "puzzle: block-move\nboard: ['000', '000']\ncosts: {rotate: 0}")["solutions"],
        "infinite"
    );
}

#[test]
fn results_come_at_once_and_a_closed_pipe_ends_the_run_quietly() {
    for jobs in ["1", "2"] {
        let mut command = Command::new(BINARY);
        command.args(["solve", "--format", "answer", "--jobs", jobs]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, mut first) = (child.stdin.take().unwrap(), String::new());
        writeln!(input, "{SOLVED}").unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
        writeln!(input, "{SOLVED}").unwrap();
        drop(input);
        let output = child.wait_with_output().unwrap();
        assert_eq!((first.as_str(), output.status.code(), output.stderr), ("1\n", Some(0), vec![]));
    }
}
