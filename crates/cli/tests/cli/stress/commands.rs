//! A solution that is given as a command.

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
    assert_says(
        &stress("laser", &["--time-limit", "0.2", "--", "yes"]),
        1,
        &["time limit exceeded on"],
    );
}

#[test]
fn a_board_saved_as_json_is_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.json");
    stress("race-track", &["--out", out.to_str().unwrap(), "--", "echo", "1"]);
    let saved = fs::read_to_string(out).unwrap();
    // The first example of Programmers 67259.
    assert!(saved.ends_with("\"expect\":900,\"board\":[\"000\",\"000\",\"000\"]}\n"), "{saved}");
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
