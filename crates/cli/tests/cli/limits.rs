//! The limits hold for the whole process, and for the work around the search.

use serde_json::json;

use crate::completions::into_closed_pipe;
use crate::support::puzzle;

const HARD_GAME: &str = "7650+42+E2302B12+C9\n";

fn open_board(side: usize) -> String {
    ("0".repeat(side) + "\n").repeat(side)
}

#[test]
fn a_list_of_solutions_ends_at_the_timeout() {
    let run =
        |format| puzzle(&["solve", "block-move", "--all", "--timeout=0.3", format], open_board(20));
    let (text, json) = (run("--format=text"), run("--format=json"));
    assert!(text.code == 3 && text.out.lines().last().unwrap().contains("at --timeout"));
    assert_eq!((json.code, &json.json()[0]["limit"]), (3, &json!("timeout")));
}

#[test]
fn a_limit_during_the_count_keeps_the_solution() {
    let run = |format| {
        puzzle(&["solve", "block-move", "--count", "--max-states=500", format], open_board(20))
    };
    let (text, json) = (run("--format=text"), run("--format=json").json().remove(0));
    assert!(text.code == 3 && text.out.contains("solved in 37 seconds"), "{text:?}");
    assert!(text.out.ends_with("gave up counting the optimal solutions at --max-states\n"));
    assert_eq!(
        [&json["cost"], &json["limit"], &json["solutions"]],
        [&json!(37), &json!("max-states"), &json!(null)]
    );
    assert_eq!(json["moves"].as_array().unwrap().len(), 37);
}

#[test]
fn the_jobs_do_not_decide_which_tables_are_built() {
    let args = ["solve", "ricochet-robots", "--max-states=150000", "--max-memory=2G"];
    let [one, many] =
        ["-j1", "-j256"].map(|jobs| puzzle(&[&args[..], &[jobs]].concat(), HARD_GAME));
    assert_eq!((one.code, &one.out), (3, &many.out));
}

#[test]
fn a_large_room_with_one_box_is_solved() {
    let row = |middle: &str| format!("#{middle:200}#\n");
    let (wall, busy) = ("#".repeat(202) + "\n", row(&format!("@${:190}.", "")));
    let level = [&*wall, &row("").repeat(100), &busy, &row("").repeat(99), &wall].concat();
    assert_eq!(
        puzzle(&["solve", "sokoban", "--format=answer", "--timeout=600"], level).out,
        "191\n"
    );
}

#[test]
fn the_exit_code_of_a_check_is_its_verdict_even_if_nobody_reads_it() {
    let spec =
        |cost| format!("{{\"puzzle\": \"ricochet\", \"board\": [\"R.G\"], \"expect\": {cost}}}\n");
    let file = tempfile::NamedTempFile::new().unwrap();
    for (specs, code) in
        [(spec(2).repeat(999), 1), (spec(1).repeat(999) + &spec(2), 1), (spec(1), 0)]
    {
        std::fs::write(&file, specs).unwrap();
        for flags in [["--format=text", "-j1"], ["--format=json", "-j1"], ["--format=json", "-j2"]]
        {
            let args = [&["check", file.path().to_str().unwrap()], &flags[..]].concat();
            assert_eq!(into_closed_pipe(&args).0, Some(code), "{flags:?}");
        }
    }
}

#[cfg(target_os = "linux")]
mod memory {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    use serde_json::{Value, json};

    use crate::support::BINARY;

    /// Solves `specs` under a limit, and checks the peak of the process's resident memory.
    fn solve_within(mebibytes: u64, jobs: &str, specs: &[Value]) -> Vec<Value> {
        let mut command = Command::new(BINARY);
        command.args(["solve", "--format=json", jobs, &format!("--max-memory={mebibytes}M")]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        specs.iter().for_each(|spec| writeln!(input, "{spec}").unwrap());
        let lines = BufReader::new(output).lines().take(specs.len());
        let results = lines.map(|line| line.unwrap().parse().unwrap()).collect();

        // The process is still there, waiting for more input.
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let [peak, code] = ["VmHWM:", "RssFile:"].map(|field| -> u64 {
            let size = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
            size.trim().trim_end_matches(" kB").parse().unwrap()
        });
        drop(input);
        child.wait().unwrap();
        // The code of a test build is larger than the 6 MiB of a release build.
        assert!(
            peak - code + 6 * 1024 <= 1024 * mebibytes * 105 / 100,
            "{peak} KiB, {code} of code"
        );
        results
    }

    fn hard_level() -> Value {
        let wall = "#".repeat(14);
        let rows =
            ["#....        #", "#.... $ $ $  #", "#....        #", "#....  $ $ $ #"].join("\n");
        let rows = rows + &"\n#            #\n# $ $ $ $ $  #".repeat(2);
        let board = format!("{wall}\n{rows}\n#@           #\n{wall}\n");
        json!({"puzzle": "sokoban", "metric": "moves", "board": board})
    }

    fn hard_game() -> Value {
        json!({"puzzle": "ricochet-robots", "id": super::HARD_GAME.trim()})
    }

    #[test]
    fn tables_count_against_the_limit() {
        assert_eq!(solve_within(32, "-j1", &[hard_level()])[0]["limit"], "max-memory");
    }

    #[test]
    fn the_children_of_a_state_with_many_moves_count_against_the_limit() {
        // Each of 50 pieces can go to nearly any cell, and each must go to another.
        let rows = |shift: usize| {
            let word = |at: usize| match (at + shift) % 20 {
                0 if at < 1000 => format!("p{}", at / 20),
                _ => ".".to_owned(),
            };
            Vec::from_iter((0..32).map(|row| Vec::from_iter((32 * row..32 * row + 32).map(word))))
        };
        let spec = json!({"puzzle": "sliding-blocks", "board": rows(1), "goal": rows(2)});
        for mebibytes in [32, 100] {
            assert_eq!(
                solve_within(mebibytes, "-j1", std::slice::from_ref(&spec))[0]["limit"],
                "max-memory"
            );
        }
    }

    #[test]
    fn a_long_solution_counts_against_the_limit() {
        let row = |row: usize| match row % 4 {
            1 => "1".repeat(1000) + "0",
            3 => "0".to_owned() + &"1".repeat(1000),
            _ => "0".repeat(1001),
        };
        let snake =
            [json!({"puzzle": "race-track", "board": (0..1001).map(row).collect::<Vec<_>>()})];
        // 501 rows of 1,000 steps, and 500 links of two steps and two turns.
        let optimum = 100 * (501 * 1000 + 500 * 2) + 500 * 1000;
        assert_eq!(solve_within(32, "-j1", &snake)[0]["lower_bound"], optimum);
        assert_eq!(solve_within(64, "-j2", &snake)[0]["cost"], optimum);
    }

    #[test]
    fn all_jobs_together_keep_to_the_limit_and_give_what_one_job_gives() {
        let specs = [hard_game(), hard_game(), hard_level(), hard_game()];
        let [one, four] = ["-j1", "-j4"].map(|jobs| {
            let results = solve_within(36, jobs, &specs).into_iter();
            results
                .map(|it| {
                    [&it["limit"], &it["lower_bound"], &it["stats"]["expanded"]].map(Value::clone)
                })
                .collect::<Vec<_>>()
        });
        assert_eq!((&one, &one[0][0]), (&four, &json!("max-memory")));
    }

    #[test]
    fn the_default_limit_heeds_ulimit() {
        let script = "ulimit -v 120000; printf %s \"$1\" | \"$0\" solve --format=json";
        let level = hard_level().to_string();
        let run = Command::new("sh").args(["-c", script, BINARY, &level]).output().unwrap();
        let result: Value = serde_json::from_slice(&run.stdout).unwrap();
        assert_eq!((run.status.code(), &result["limit"]), (Some(3), &json!("max-memory")));
    }
}
