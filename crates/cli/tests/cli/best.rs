//! What a board that is too hard still gets: at a limit, and after Ctrl-C.

use serde_json::{Value, json};

use crate::support::puzzle;

/// The first board of Korf and Felner (2002), whose optimum is 95.
fn hard(expect: u64) -> String {
    let tiles = [
        [14, 5, 9, 2, 18],
        [8, 23, 19, 12, 17],
        [15, 0, 10, 20, 4],
        [6, 11, 21, 1, 7],
        [24, 3, 16, 22, 13],
    ];
    let spec = json!({"puzzle": "sliding-tiles", "name": "한국어 이름", "goal": "gap-first", "board": tiles, "expect": expect});
    format!("{spec}\n")
}

/// Returns the cost of a result's best solution, which must solve the board.
fn checked_best(result: &Value, limit: &str) -> u64 {
    let (best, cost) = (&result["best"], result["best"]["cost"].as_u64().unwrap());
    assert_eq!([&result["status"], &result["limit"]], ["gave-up", limit]);
    assert!(result["cost"].is_null() && result["lower_bound"].as_u64().unwrap() <= 95);
    assert!(95 <= cost && best["moves"].as_array().unwrap().len() as u64 == cost);
    let moves = best["solution"].as_str().unwrap();
    let verified =
        puzzle(&["verify", "--max-states=1", "--format=json", "--moves", moves], hard(95));
    assert_eq!(
        [&verified.json()[0]["verdict"], &verified.json()[0]["cost"]],
        [&json!("unproved"), &json!(cost)]
    );
    cost
}

#[test]
fn every_format_marks_the_best_solution_as_unproved() {
    let run = |command, format, expect| {
        puzzle(&[command, "--max-states=300000", "--format", format], hard(expect))
    };
    let result = run("solve", "json", 95).json().remove(0);
    let cost = checked_best(&result, "max-states");
    let moves = result["best"]["solution"].as_str().unwrap();

    let text = run("solve", "text", 95);
    let ending = format!("not proved optimal, takes {cost} moves (goal: gap-first)\n{moves}\n");
    assert!(text.code == 3 && text.out.ends_with(&ending), "{text:?}");
    assert_eq!(run("solve", "answer", 95).out, "?\n");
    let csv = run("solve", "csv", 95).out;
    assert!(csv.contains(",gave-up,,moves,") && csv.contains(",solution,goal,best\n"), "{csv}");
    assert!(csv.ends_with(&format!(",{moves},gap-first,{cost}\n")), "{csv}");
    assert_eq!([95, cost + 2].map(|expect| run("check", "text", expect).code), [3, 1]);
}

#[cfg(unix)]
mod ctrl_c {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::process::{Child, Stdio};

    use pty_process::blocking::{Command, Pty};
    use rustix::process::{Pid, Signal, kill_process};

    use super::{checked_best, hard};
    use crate::support::{BINARY, puzzle};

    const EASY: &str = "{\"puzzle\": \"ricochet\", \"board\": [\"R.G\"]}\n";

    /// Its standard error is a terminal, and its input stays open.
    fn start(jobs: &str, specs: &str) -> (Child, Pty) {
        start_with(&["solve", "--format=json", jobs], specs)
    }

    fn start_with(args: &[&str], specs: &str) -> (Child, Pty) {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        let command = Command::new(BINARY).args(args).env("TERM", "xterm");
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn(pts).unwrap();
        child.stdin.as_ref().unwrap().write_all(specs.as_bytes()).unwrap();
        (child, pty)
    }

    /// Returns the rest of the output.
    fn interrupt(mut child: Child) -> String {
        let (_input, mut out) = (child.stdin.take(), String::new());
        // As the command `timeout` does, it sends the signal twice.
        for _ in 0..2 {
            kill_process(Pid::from_child(&child), Signal::INT).unwrap();
            std::thread::yield_now();
        }
        child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        out
    }

    #[test]
    fn it_reports_the_board_in_hand_which_the_progress_line_has_named() {
        for jobs in ["-j1", "-j3"] {
            let (child, pty) = start(jobs, &(EASY.to_owned() + &hard(95)));
            let lines = BufReader::new(&pty).split(b'\r');
            let mut lines = lines.map(|line| String::from_utf8(line.unwrap()).unwrap());
            let line = lines.find(|line| line.contains(", best ")).unwrap();
            snapbox::assert_data_eq!(
                line.trim_end(),
                "한국어 이름: [..] s, [..] MiB, at least [..], best [..]; 1 done"
            );
            let out = interrupt(child);
            let [_, last] = out.lines().collect::<Vec<_>>()[..] else { panic!("{out}") };
            checked_best(&last.parse().unwrap(), "interrupt");
        }
    }

    #[test]
    fn it_is_not_called_a_flag() {
        let found = puzzle(&["solve", "--any", "--format=json"], hard(95)).json().remove(0);
        let (mut child, pty) =
            start_with(&["verify", "--moves", found["solution"].as_str().unwrap()], &hard(95));
        drop(child.stdin.take());
        BufReader::new(&pty).read_until(b':', &mut Vec::new()).unwrap();
        assert!(interrupt(child).contains("The search gave up at Ctrl-C;"));
    }

    #[test]
    fn it_ends_a_run_that_waits_for_input() {
        for jobs in ["-j1", "-j3"] {
            let (mut child, _pty) = start(jobs, EASY);
            BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
            assert_eq!(interrupt(child), "");
        }
    }
}
