//! `stress`.

#[cfg(unix)]
mod commands;
mod compiled;
mod judged;
mod languages;
mod problems;
mod puzzles;
mod supplied;

use std::fs;
use std::io::Write;
use std::process::Command;

use crate::support::{Run, puzzle};

const SOLUTIONS: &str = "crates/stress/tests/solutions";
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Whether a tool is installed. If not, it says so past the test harness, which hides `eprintln!`.
fn has(tool: &str) -> bool {
    let flag = if tool == "kotlinc" { "-version" } else { "--version" };
    let is_there = Command::new(tool).arg(flag).output().is_ok_and(|run| run.status.success());
    if !is_there {
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let _ = writeln!(std::io::stderr(), "skipped in {test}: `{tool}` is not installed");
    }
    is_there
}

/// A run that is bounded by its number of boards, and not by the speed of the machine.
fn stress(name: &str, rest: &[&str]) -> Run {
    let unless =
        |flags: &[&str], words: &'static [&str]| match flags.iter().any(|it| rest.contains(it)) {
            true => &[][..],
            false => words,
        };
    let count = unless(&["--count", "--on"], &["--count", "48"]);
    let time = unless(&["--time-limit"], &["--time-limit", "60"]);
    puzzle(&[&["stress", name, "--budget", "600"], count, time, rest].concat(), "")
}

fn stress_source(name: &str, file: &str, source: impl AsRef<[u8]>, rest: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    fs::write(&path, source).unwrap();
    stress(name, &[&[path.to_str().unwrap()], rest].concat())
}

/// Tries a source on one text of input.
fn stress_on(name: &str, file: &str, source: impl AsRef<[u8]>, input: &str, rest: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("given.txt");
    fs::write(&path, input).unwrap();
    stress_source(name, file, source, &[&["--on", path.to_str().unwrap()], rest].concat())
}

#[track_caller]
fn assert_says(run: &Run, code: i32, parts: &[&str]) {
    let text = if code == 2 { &run.err } else { &run.out };
    assert!(run.code == code && parts.iter().all(|part| text.contains(part)), "{run:#?}");
}
