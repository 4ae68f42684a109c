//! `stress`, on solutions in each language.

use std::fs;
use std::io::Write;
use std::process::Command;

use puzzle_all as _;
use puzzle_core::Plugin;
use puzzle_core::judge::{Case, Problem};

use crate::support::{Run, puzzle};

const SOLUTIONS: &str = "crates/stress/tests/solutions";

/// Whether a tool is installed. If not, it says so past the test harness, which hides `eprintln!`.
fn has(tool: &str) -> bool {
    let is_there =
        Command::new(tool).arg("--version").output().is_ok_and(|run| run.status.success());
    if !is_there {
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let _ = writeln!(std::io::stderr(), "skipped in {test}: `{tool}` is not installed");
    }
    is_there
}

/// A run that is bounded by its number of boards, and not by the speed of the machine.
fn stress(name: &str, rest: &[&str]) -> Run {
    let count: &[&str] = if rest.contains(&"--count") { &[] } else { &["--count", "48"] };
    puzzle(&[&["stress", name, "--budget", "600"], count, rest].concat(), "")
}

fn stress_source(name: &str, file: &str, source: impl AsRef<[u8]>, rest: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    fs::write(&path, source).unwrap();
    stress(name, &[&[path.to_str().unwrap()], rest].concat())
}

#[track_caller]
fn assert_says(run: &Run, code: i32, parts: &[&str]) {
    let text = if code == 2 { &run.err } else { &run.out };
    assert!(run.code == code && parts.iter().all(|part| text.contains(part)), "{run:#?}");
}

#[track_caller]
fn assert_passes(name: &str, file: &str, rest: &[&str]) -> Run {
    let run = stress(name, &[&[format!("{SOLUTIONS}/{file}").as_str()], rest].concat());
    assert_says(&run, 0, &["no fault found in 48 boards", "does not prove"]);
    run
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
    assert_says(&run(endless, &["--time-limit", "0.2"]), 1, &["time-out on"]);
    assert_says(&run(") oops (", &[]), 2, &["does not compile", "oops"]);
}

#[test]
fn right_javascript_is_not_blamed() {
    if has("node") {
        assert_passes("ricochet", "ricochet.js", &[]);
        assert!(!assert_passes("laser", "laser.js", &[]).out.contains("more than its answer"));
    }
}

#[test]
fn right_python_is_not_blamed() {
    if has("python3") {
        assert_passes("race-track", "race-track.py", &[]);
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
        assert!(assert_passes("laser", "laser.cpp", &[]).out.contains("more than its answer"));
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
    if has("python3") {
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
        ("python3", "a.py", "def solution(board): pass", "None"),
    ] {
        if has(tool) {
            let run = stress_source("block-move", file, source, &[]);
            assert_says(&run, 1, &["wrong answer", &format!("your answer:  {shown}\n")]);
        }
    }
}

#[test]
fn a_function_that_exits_has_crashed_whatever_it_printed() {
    if has("python3") {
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
    if has("python3") {
        let run =
            stress_source("laser", "a.py", b"# \xb7\xb9\xc0\xcc\xc0\xfa\r\nprint(99)\r\n", &[]);
        assert_says(&run, 1, &["your answer:  99\n"]);
    }
}

#[test]
fn the_default_judge_caps_the_tilts_and_the_saved_board_passes_check() {
    if has("python3") {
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

#[test]
fn boards_keep_to_their_judges_limits_and_reach_both_ends_of_them() {
    for (name, least, most, is_square, is_solvable) in [
        ("block-move", 5, 100, true, true),
        ("race-track", 3, 25, true, true),
        ("ricochet", 3, 100, false, false),
        ("laser", 1, 100, false, true),
        ("marbles", 3, 10, false, false),
    ] {
        let problem = Problem::find(Plugin::find(name).unwrap(), None).unwrap();
        let cases: Vec<Case> =
            (0..200).filter_map(|number| problem.case(3, number, usize::MAX)).collect();
        let sides = || cases.iter().flat_map(|case| [case.size().rows, case.size().cols]);
        assert_eq!((sides().min(), sides().max()), (Some(least), Some(most)), "{name}");
        assert_eq!(
            cases.iter().all(|case| case.size().rows == case.size().cols),
            is_square,
            "{name}"
        );
        assert_eq!(cases.iter().all(|case| case.answer() != "-1"), is_solvable, "{name}");
        assert!(cases.len() > 150, "{name}");
    }
}

#[cfg(unix)]
mod commands {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use super::*;
    use crate::support::BINARY;

    #[test]
    fn a_command_reads_each_judges_input() {
        for name in ["block-move", "ricochet", "race-track", "laser"] {
            let run = stress(name, &["--", BINARY, "solve", name, "--format", "answer"]);
            assert_says(&run, 0, &["48 boards"]);
        }
    }

    #[test]
    fn a_command_gets_each_verdict() {
        let run = |script: &str| stress("laser", &["--", "sh", "-c", script]);
        assert_says(&run("true"), 1, &["wrong answer", "it printed nothing"]);
        assert_says(
            &run("echo 0; printf 'bad\\033[2J' >&2; exit 5"),
            1,
            &["crash on", "exit code 5", "bad␛[2J"],
        );
        assert_says(&run("kill -9 $$"), 1, &["crash on", "signal 9"]);
        assert_says(&stress("laser", &["--time-limit", "0.2", "--", "yes"]), 1, &["time-out on"]);
    }

    #[test]
    fn a_board_saved_as_json_is_one_line() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("out.json");
        stress("race-track", &["--out", out.to_str().unwrap(), "--", "echo", "1"]);
        let saved = fs::read_to_string(out).unwrap();
        // The first example of Programmers 67259.
        assert!(
            saved.ends_with("\"expect\":900,\"board\":[\"000\",\"000\",\"000\"]}\n"),
            "{saved}"
        );
        assert_eq!(saved.lines().count(), 1);
    }

    #[test]
    fn a_board_shrinks_to_the_least_that_fails() {
        // It is wrong exactly where the width, which comes first, is 7 or more.
        let script = r#"read w h; [ $w -ge 7 ] && echo 99 || "$0" solve laser --format answer"#;
        let run = stress("laser", &["--count", "500", "--", "sh", "-c", script, BINARY]);
        assert_says(&run, 1, &["this 1x7 board", "\n7 1\n"]);
        assert!(!run.out.contains('*'), "{run:#?}");
    }

    #[test]
    fn an_interrupt_leaves_no_process_and_no_file() {
        let (scratch, meeting) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let pipe = meeting.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut child = Command::new(BINARY)
            .args([
                "stress",
                "laser",
                "--time-limit",
                "600",
                "--",
                "sh",
                "-c",
                r#"sleep 600 >"$0" & wait"#,
            ])
            .arg(&pipe)
            .env("TMPDIR", scratch.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // The pipe opens when the grandchild is there, and ends only when that is gone.
        let mut pipe = fs::File::open(pipe).unwrap();
        assert_eq!(fs::read_dir(&scratch).unwrap().count(), 1);
        let interrupt = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(2));
        assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
        assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    }
}
