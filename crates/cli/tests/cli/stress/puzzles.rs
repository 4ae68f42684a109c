//! A puzzle's name stands for its first problem.

use super::*;

#[track_caller]
fn assert_passes(name: &str, file: &str, rest: &[&str]) {
    let run = stress(name, &[&[format!("{SOLUTIONS}/{file}").as_str()], rest].concat());
    assert_says(&run, 0, &["no fault found in 48 boards", "does not prove"]);
}

/// Tries `block-move` functions that return 0, crash with `cause`, never end and do not compile.
#[track_caller]
fn assert_verdicts(file: &str, function: impl Fn(&str) -> String, bodies: [&str; 3], cause: &str) {
    let run = |body: &str, rest: &[&str]| stress_source("block-move", file, function(body), rest);
    let empty = format!("[{}]", ["[0,0,0,0,0]"; 5].join(","));
    let [zero, crash, endless] = bodies;
    assert_says(
        &run(zero, &[]),
        1,
        &["wrong answer", &empty, "your answer:  0\n", "right answer: 7"],
    );
    assert_says(&run(crash, &[]), 1, &["crash on", cause]);
    assert_says(&run(endless, &["--time-limit", "0.2"]), 1, &["time limit exceeded on"]);
    assert_says(&run(") oops (", &[]), 2, &["does not compile", "oops"]);
}

#[test]
fn right_javascript_is_not_blamed() {
    if has("node") {
        assert_passes("ricochet", "ricochet.js", &[]);
        assert_passes("laser", "laser.js", &[]);
    }
}

#[test]
fn right_python_is_not_blamed() {
    if has(PYTHON) {
        // A search that goes depth first is too slow for an open board of the full size.
        assert_passes("race-track", "race-track.py", &["--max-side", "12"]);
        assert_passes("marbles", "marbles.py", &["--judge", "15653"]);
    }
}

#[test]
fn right_java_is_not_blamed() {
    if has("javac") {
        assert_passes("block-move", "BlockMove.java", &[]);
        assert_passes("laser", "laser-6087.java", &[]);
    }
}

#[test]
fn right_cpp_is_not_blamed() {
    if has("c++") {
        assert_passes("ricochet", "ricochet.cpp", &[]);
        assert_passes("laser", "laser.cpp", &[]);
    }
}

#[test]
fn javascript_gets_each_verdict() {
    if has("node") {
        let bodies = ["return 0", "return board[99][0]", "for (;;) console.log(1)"];
        assert_verdicts(
            "a.js",
            |body| format!("const solution = (board) => {{ {body} }}"),
            bodies,
            "TypeError",
        );
    }
}

#[test]
fn python_gets_each_verdict() {
    if has(PYTHON) {
        let bodies = ["return 0", "return solution(board)", "while True: print(1)"];
        assert_verdicts(
            "a.py",
            |body| format!("def solution(board):\n  {body}"),
            bodies,
            "RecursionError",
        );
    }
}

#[test]
fn java_gets_each_verdict() {
    if has("javac") {
        let class =
            |body: &str| format!("class Solution {{ int solution(int[][] board) {{ {body} }} }}");
        assert_verdicts(
            "a.java",
            class,
            ["return 0;", "return board[99][0];", "for (;;);"],
            "OutOfBounds",
        );
    }
}

#[test]
fn cpp_gets_each_verdict() {
    if has("c++") {
        let function = |body: &str| {
            format!(
                "#include <vector>\nint solution(std::vector<std::vector<int>> board) {{ {body} }}"
            )
        };
        let bodies = ["return 0;", "return board.at(99)[0];", "for (;;) puts(\"1\");"];
        assert_verdicts("a.cpp", function, bodies, "out_of_range");
    }
}

#[test]
fn what_is_no_number_is_shown_as_it_was_returned() {
    for (tool, file, source, shown) in [
        ("node", "a.js", "function solution() { return Infinity }", "Infinity"),
        ("node", "a.js", "function solution() { return '7' }", "'7'"),
        (PYTHON, "a.py", "def solution(board): pass", "None"),
    ] {
        if has(tool) {
            let run = stress_source("block-move", file, source, &[]);
            assert_says(&run, 1, &["wrong answer", &format!("your answer:  {shown}\n")]);
        }
    }
}

#[test]
fn a_function_that_exits_has_crashed_whatever_it_printed() {
    if has(PYTHON) {
        let run = stress_source("block-move", "a.py", "def solution(b): print(7); exit()", &[]);
        assert_says(&run, 1, &["crash on", "exited before `solution` returned"]);
    }
}

#[test]
fn state_that_outlives_a_board_in_the_harness_is_not_blamed() {
    if has("node") {
        let right =
            fs::read_to_string(crate::support::repository().join(SOLUTIONS).join("laser.js"));
        let source =
            format!("if (globalThis.ran) throw 1; globalThis.ran = true;\n{}", right.unwrap());
        assert_says(&stress_source("laser", "a.js", source, &["--count", "5"]), 0, &["5 boards"]);
    }
}

#[test]
fn a_source_file_need_not_be_utf_8() {
    if has(PYTHON) {
        let run =
            stress_source("laser", "a.py", b"# \xb7\xb9\xc0\xcc\xc0\xfa\r\nprint(99)\r\n", &[]);
        assert_says(&run, 1, &["your answer:  99\n"]);
    }
}

#[test]
fn the_default_judge_caps_the_tilts_and_the_saved_board_passes_check() {
    if has(PYTHON) {
        let folder = tempfile::tempdir().unwrap();
        let (out, file) = (folder.path().join("out.yaml"), format!("{SOLUTIONS}/marbles.py"));
        let run = stress("marbles", &[&file, "--count", "2000", "--out", out.to_str().unwrap()]);
        assert_says(&run, 1, &["wrong answer", "right answer: -1"]);
        assert!(fs::read_to_string(&out).unwrap().contains("expect: unsolvable\nmax_moves: 10\n"));
        assert_says(&puzzle(&["check", out.to_str().unwrap()], ""), 0, &["1 passed, 0 failed"]);
    }
}

#[test]
fn what_cannot_be_tested_is_refused_with_the_cause() {
    let right = format!("{SOLUTIONS}/marbles.py");
    for (name, rest, cause) in [
        ("laser", &["missing.py"][..], "cannot read missing.py"),
        ("laser", &["Cargo.toml"], "cannot tell the language"),
        ("laser", &["--", "no-such-program"], "cannot run `no-such-program`"),
        ("ricochet", &[&right], "calls `solution(board)`"),
        ("marbles", &[&right, "--judge", "1"], "it has `13460`, `15653`"),
        ("marbles", &[&right, "--out", &right], "it is an input"),
        ("sokoban", &[&right], "has no judge"),
    ] {
        assert_says(&stress(name, rest), 2, &[cause]);
    }
}

#[test]
fn a_missing_tool_is_named() {
    for (file, tool) in [("laser.js", "node"), ("laser-6087.java", "javac"), ("laser.cpp", "c++")] {
        let mut command = Command::new(crate::support::BINARY);
        command.args(["stress", "laser", file]).env("PATH", "/nowhere");
        let run =
            command.current_dir(crate::support::repository().join(SOLUTIONS)).output().unwrap();
        assert_eq!(run.status.code(), Some(2));
        assert!(String::from_utf8(run.stderr).unwrap().contains(&format!("cannot run `{tool}`")));
    }
}
