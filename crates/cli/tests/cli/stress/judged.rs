//! With a problem's name, a solution is judged as at that judge.

use puzzle_core::Plugin;
use puzzle_judge::Problem;

use super::problems::right_and_wrong;
use super::*;

const CORRIDOR: &str = "3 1\nC.C\n";

/// Runs a Python program for 6087 on one board, whose answer is 0.
fn on_corridor(source: &str, rest: &[&str]) -> Run {
    stress_on("boj-6087", "a.py", source, CORRIDOR, rest)
}

#[test]
fn the_whole_output_is_compared_and_shown() {
    if has(PYTHON) {
        assert_says(&on_corridor("print('0 ', end='\\r\\n\\n')", &[]), 0, &["1 board,"]);
        let shown = "your answer:  4\n              0\nright answer: 0\n";
        let run = on_corridor("print(4); print(0)", &[]);
        assert_says(&run, 1, &["wrong output on", shown, "accepts no other line"]);
        let run = stress_on("4485", "a.py", "print('problem 1 : 0')", "2\n0 0\n0 0\n0", &[]);
        assert_says(&run, 1, &["right answer: Problem 1: 0", "differs only in spaces"]);
    }
}

#[test]
fn time_is_cpu_time() {
    if has(PYTHON) {
        let run = on_corridor("import time; time.sleep(1.5); print(0)", &["--time-limit", "1"]);
        assert_says(&run, 0, &["slowest board: 1x3", "the judge allows 5 s"]);
        let run = on_corridor("while True: pass", &["--time-limit", "0.2"]);
        assert_says(&run, 1, &["time limit exceeded", "none within 0.2 s of CPU time"]);
    }
}

#[test]
fn by_default_the_time_limit_is_twice_the_judges() {
    // Problem 6087 allows 1 s.
    let folder = tempfile::tempdir().unwrap();
    let [source, input] = ["a.c", "given"].map(|name| folder.path().join(name));
    fs::write(&source, "int main() { for (;;); }").unwrap();
    fs::write(&input, "3 1\nC.C\n").unwrap();
    if has("cc") {
        let [source, input] = [&source, &input].map(|path| path.to_str().unwrap());
        let run = puzzle(&["stress", "6087", source, "--on", input], "");
        assert_says(&run, 1, &["none within 2 s of CPU time"]);
    }
}

#[test]
fn memory_has_the_judges_limit_for_the_language() {
    if has(PYTHON) {
        let holding = |megabytes: u32, seconds: f32| {
            format!(
                "import time; held = b'x' * ({megabytes} << 20); time.sleep({seconds}); print(0)"
            )
        };
        assert_says(&on_corridor(&holding(150, 0.3), &[]), 0, &["peak memory:", "allows 288 MB"]);
        assert_says(
            &on_corridor(&holding(400, 9.0), &[]),
            1,
            &["memory limit exceeded", "allows 288 MB"],
        );
        let run = on_corridor(&holding(150, 9.0), &["--memory-limit", "100M"]);
        assert_says(&run, 1, &["it used more than 100 MB"]);
        assert_says(&on_corridor("", &["--memory-limit", "256"]), 2, &["with its unit"]);
    }
}

#[test]
fn a_queue_that_takes_ties_again_is_stopped_on_a_chain_of_ties() {
    const SOURCE: &str = "
        const [, ...rows] = require('fs').readFileSync(0, 'utf8').trim().split('\\n');
        const best = { 0: 1 }, queue = [[0, 0, 1]];
        for (const [r, c, far] of queue)
          for (const [y, x] of [[r + 1, c], [r, c + 1], [r - 1, c], [r, c - 1]])
            if (rows[y]?.[x] === '1' && !(best[y * 999 + x] < far + 1)) {
              best[y * 999 + x] = far + 1;
              queue.push([y, x, far + 1]);
            }
        console.log(best[(rows.length - 1) * 999 + rows[0].length - 1]);";
    if has("node") {
        let run =
            stress_source("2178", "a.js", SOURCE, &["--count", "20", "--memory-limit", "200M"]);
        assert_says(&run, 1, &["limit exceeded"]);
    }
}

#[test]
fn a_known_mistake_is_named_and_the_right_way_is_drawn() {
    if has(PYTHON) {
        let run = stress_source("2206", "a.py", &right_and_wrong("boj-2206")[1], &[]);
        assert_says(&run, 1, &["the right way:", "looks like", "not the number of walls broken"]);
    }
}

#[test]
fn a_known_mistake_is_named_though_a_later_board_was_slow() {
    if has(PYTHON) {
        let problem = Problem::find(Plugin::find("boj-2206").unwrap(), None).unwrap();
        let last = problem.small_probes(usize::MAX).last().unwrap().input();
        let source = format!(
            "import io, sys, time\ntext = sys.stdin.read()\nsys.stdin = io.StringIO(text)\n\
             if text.split() == {last:?}.split(): time.sleep(1)\n{}",
            right_and_wrong("boj-2206")[1]
        );
        assert_says(&stress_source("2206", "a.py", source, &[]), 1, &["looks like"]);
    }
}

#[test]
fn the_forgiving_form_of_one_cost_a_cell_is_caught_among_the_first_boards() {
    const SOURCE: &str = "
def solution(board):
    best, queue = {}, [(0, 0, None, 0)]
    for r, c, heading, paid in queue:
        for way in (1, 0), (-1, 0), (0, 1), (0, -1):
            y, x, cost = r + way[0], c + way[1], paid + (100 if heading in (None, way) else 600)
            if 0 <= y < len(board) > x >= 0 == board[y][x] and cost <= best.get((y, x), cost):
                best[y, x] = cost
                queue.append((y, x, way, cost))
    return best[len(board) - 1, len(board) - 1]";
    if has(PYTHON) {
        let run = stress_source("67259", "a.py", SOURCE, &["--count", "25"]);
        assert_says(&run, 1, &["wrong answer", "one cost for each cell"]);
    }
}

#[test]
fn a_board_beyond_the_cap_says_what_it_needs() {
    if has(PYTHON) {
        let source = right_and_wrong("boj-13460")[0].replace("needed <= 10", "needed <= 11");
        let run = stress_source("13460", "a.py", source, &[]);
        assert_says(&run, 1, &["needs 11 tilts; 13460 allows 10", "it allows 11 tilts"]);
    }
}

#[test]
fn state_that_outlives_a_case_is_named() {
    if has(PYTHON) {
        let run = stress_source("5427", "a.py", &right_and_wrong("boj-5427")[1], &[]);
        assert_says(&run, 1, &["input:\n2\n", "keeps from one case"]);
    }
}

#[test]
fn a_short_run_says_so() {
    if has(PYTHON) {
        let run = stress_source("2178", "a.py", &right_and_wrong("boj-2178")[0], &["--count", "3"]);
        assert_says(&run, 0, &["3 boards", "Few boards were tried", "slowest board:"]);
    }
}

#[test]
fn a_local_file_gets_the_board_and_a_warning() {
    if has(PYTHON) {
        let source = "import sys\nsys.stdin = open('C:/boj/예제.txt')\nprint(int(input()[0]) - 3)";
        let run = on_corridor(source, &[]);
        assert_says(&run, 0, &["no fault"]);
        assert!(run.err.starts_with("warning: line 2 names a file"), "{run:#?}");
    }
    if has("node") {
        let source =
            "const path = process.platform === 'linux' ? '/dev/stdin' : __dirname + '/in.txt';
            const down = (depth) => (depth ? down(depth - 1) + 0 : 0);
            console.log(require('fs').readFileSync(path, 'utf8')[0] - 3 + down(100000));";
        let run = stress_on("6087", "a.js", source, CORRIDOR, &[]);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{run:#?}");
    }
}

#[test]
fn what_is_saved_can_be_tried_again() {
    if !has(PYTHON) {
        return;
    }
    for name in ["boj-13460", "boj-5427", "boj-7562", "leetcode-1293"] {
        let folder = tempfile::tempdir().unwrap();
        let [input, spec] = ["input.txt", "spec.yaml"].map(|it| folder.path().join(it));
        let [input, spec] = [input.to_str().unwrap(), spec.to_str().unwrap()];
        let [right, wrong] = right_and_wrong(name);
        let saved = ["--save-input", input, "--out", spec];
        assert_says(&stress_source(name, "a.py", &wrong, &saved), 1, &["wrong answer"]);
        assert_says(&stress_source(name, "a.py", &wrong, &["--on", input]), 1, &["wrong answer"]);
        let run = stress_source(name, "a.py", &right, &["--on", input, "--on", spec]);
        assert_says(&run, 0, &["no fault"]);
    }
}

#[test]
fn a_bad_input_is_reported_and_the_rest_are_tried() {
    if has(PYTHON) {
        let run = stress_on("6087", "a.py", "print(0)", "board: C*C\n---\nboard: C.C\n", &[]);
        assert_says(&run, 2, &["has no solution, but problem 6087 promises one"]);
        assert!(run.out.contains("no fault found in 1 board"), "{run:#?}");
        assert_says(&stress_on("6087", "a.py", "print(0)", "", &[]), 2, &["error"]);
    }
}

#[test]
fn saving_an_input_destroys_nothing() {
    let solution = format!("{SOLUTIONS}/marbles.py");
    for (rest, cause) in [
        (&["--save-input", "README.md"][..], "is not an input of this problem"),
        (&["--save-input", &solution], "it is an input of this command"),
        (&["--save-input", "new.txt", "--out", "./new.txt"], "need a file each"),
    ] {
        assert_says(&stress("13460", &[&[solution.as_str()], rest].concat()), 2, &[cause]);
    }
    let (spec, folder) =
        ("board: ['#####', '#RO.#', '#B..#', '#####']\n", tempfile::tempdir().unwrap());
    let json = format!("{{{}}}", spec.replace('\'', "\"").replace("board", "\"Board\" "));
    for specs in [spec.to_owned(), format!("puzzle: boj-13460\n{spec}---\n").repeat(2), json] {
        let path = folder.path().join("specs.txt");
        fs::write(&path, specs).unwrap();
        let run = stress("13460", &[&solution, "--save-input", path.to_str().unwrap()]);
        assert_says(&run, 2, &["is not an input of this problem"]);
    }
}

#[test]
fn what_cannot_start_is_an_error() {
    if has(PYTHON) {
        assert_says(&stress("6087", &["--", PYTHON, "missing.py"]), 2, &["cannot start"]);
        assert_says(
            &on_corridor("import no_such_module", &[]),
            2,
            &["could not be tested here", "no_such_module"],
        );
    }
}
