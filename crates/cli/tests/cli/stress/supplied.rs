//! A solution gets what its judge supplies. What it cannot get here is never called a fault.

use super::*;

/// The answer to 1091 is 2.
const GRID: &str = "[[0,1],[1,0]]";
const UNTESTED: &str = "could not be tested here";

fn javascript(body: &str) -> Run {
    let source = format!("var shortestPathBinaryMatrix = function (grid) {{ {body} }}");
    stress_on("1091", "a.js", source, GRID, &[])
}

fn python(class: &str, body: &str) -> Run {
    let source = format!("class {class}:\n  def shortestPathBinaryMatrix(self, grid):\n    {body}");
    stress_on("1091", "a.py", source, GRID, &[])
}

/// Runs `stress` on `input` for 2178, with a variable set.
fn with_variable((name, value): (&str, &str), file: &str, source: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), source).unwrap();
    fs::write(folder.path().join("given"), input).unwrap();
    let mut command = Command::new(crate::support::BINARY);
    command.args(["stress", "2178", file, "--on", "given"]).env(name, value).current_dir(&folder);
    let run = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: run.status.code().unwrap(), out: text(run.stdout), err: text(run.stderr) }
}

#[test]
fn javascript_has_leetcodes_queues_and_lodash() {
    const CHECKS: &str = "
        const same = require('assert').deepEqual, all = (q) => _.times(q.size(), () => q.dequeue());
        const filled = (q) => ([5, 1, 4, 2, 3].forEach((n) => q.enqueue(n)), q);
        same(all(filled(new Queue([9]))), [9, 5, 1, 4, 2, 3]);
        same(all(filled(new MinPriorityQueue())), [1, 2, 3, 4, 5]);
        same(all(filled(new MaxPriorityQueue((n) => -n))), [1, 2, 3, 4, 5]);
        same(all(filled(new PriorityQueue((a, b) => b - a))), [5, 4, 3, 2, 1]);
        same(filled(new MinPriorityQueue({ priority: (n) => -n })).front().element, 5);
        same(new MinPriorityQueue().enqueue('a', 2).enqueue('b', 0).dequeue().element, 'b');
        const { Deque } = require('@datastructures-js/deque'), both = new Deque([2, 3]).pushFront(1);
        same([both.popBack(), both.popBack(), both.popBack(), both.popBack()], [3, 2, 1, null]);
        same(require('lodash').range(3, 0), [3, 2, 1]);
        same(_.minBy([[2, 1], [1, 2]], 0), [1, 2]);
        return _.cloneDeep(grid).length";
    if has("node") {
        assert_says(&javascript(CHECKS), 0, &["no fault"]);
        let own = "class Queue { n = 2 }; for (_ of grid); return new Queue().n";
        assert_says(&javascript(own), 0, &["no fault"]);
        assert_says(&javascript("return _.debounce(grid)"), 2, &[UNTESTED, "`_.debounce`"]);
        assert_says(&javascript("return new LinkedList()"), 2, &[UNTESTED, "`LinkedList`"]);
        assert_says(&javascript("return new Qeueu()"), 1, &["crash"]);
        // Programmers supplies none of it.
        let run = stress_source("1844", "a.js", "const solution = () => new Queue()", &[]);
        assert_says(&run, 1, &["Queue is not defined"]);
    }
}

#[test]
fn python_2_is_named_and_not_blamed() {
    if has(PYTHON) {
        for body in ["return len(xrange(2))", "print grid", "return 5 / 2", "return range(3) + [0]"]
        {
            assert_says(&python("Solution(object)", body), 2, &[UNTESTED, "Python 2"]);
        }
        assert_says(
            &python("Solution", "':rtype: int'; return [0, 1, 2][5 / 2]"),
            2,
            &["Python 2"],
        );
        assert_says(&python("Solution(object)", "return 2"), 0, &["no fault"]);
        assert_says(&python("Solution(object)", "return 6 // 2"), 1, &["wrong answer"]);
        assert_says(&python("Solution(object)", "return grid[2]"), 1, &["IndexError"]);
        assert_says(&python("Solution", "return 5 / 2"), 1, &["wrong answer"]);
    }
}

#[test]
fn a_library_that_is_missed_only_on_a_later_board_is_no_crash() {
    if has(PYTHON) {
        let source = "if input() != '4 6': import no_such_module\nprint(15)";
        let run = stress_source("2178", "a.py", source, &[]);
        assert_says(&run, 2, &[UNTESTED, "no_such_module"]);
    }
}

#[test]
fn cpp_has_the_standard_of_the_judge_or_of_the_user() {
    if has("c++") {
        let source = "struct Solution { int shortestPathBinaryMatrix(vector<vector<int>>&) {
            return 1 + string(\"a\").contains('a'); } };";
        assert_says(&stress_on("1091", "a.cpp", source, GRID, &[]), 0, &["no fault"]);
        let source =
            "#include <cstdio>\nint main() { puts(__cplusplus == 201103 ? \"3\" : \"0\"); }";
        let run = with_variable(("CXX", "c++ -std=c++11"), "a.cpp", source, "2 2\n11\n11");
        assert_says(&run, 0, &["no fault"]);
    }
}

#[test]
fn node_is_on_linux_on_any_system() {
    if has("node") {
        let folder = tempfile::tempdir().unwrap();
        let other = folder.path().join("other.js");
        fs::write(&other, "Object.defineProperty(process, 'platform', { value: 'darwin' })")
            .unwrap();
        let option = format!("--require {:?}", other.to_str().unwrap());
        let source = "console.log(process.platform === 'linux' ? 3 : 0)";
        let run = with_variable(("NODE_OPTIONS", &option), "a.js", source, "2 2\n11\n11");
        assert_says(&run, 0, &["no fault"]);
    }
}

#[cfg(unix)]
#[test]
fn a_stub_is_a_missing_tool() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    for (tool, file) in [("javac", "a.java"), (PYTHON, "a.py"), ("c++", "a.cpp")] {
        let stub = folder.path().join(tool);
        fs::write(&stub, "#!/bin/sh\necho 'Get it from the store.' >&2; exit 1").unwrap();
        fs::set_permissions(&stub, fs::Permissions::from_mode(0o755)).unwrap();
        let path = ("PATH", folder.path().to_str().unwrap());
        let run = with_variable(path, file, "class Main {}", "2 2\n11\n11");
        assert_says(&run, 2, &[&format!("cannot run `{tool}`"), "missing", "from the store"]);
    }
}

#[test]
fn garbage_counts_as_under_baekjoons_large_heap() {
    const SOURCE: &str = "public class Main { static byte[] kept;
        public static void main(String[] args) throws Exception {
            for (int n = 0; n < 4000; n++) kept = new byte[1 << 16];
            Thread.sleep(9000);
            System.out.println(3); } }";
    if has("javac") {
        let run = stress_on("2178", "a.java", SOURCE, "2 2\n11\n11", &["--memory-limit", "200M"]);
        assert_says(&run, 1, &["memory limit exceeded"]);
    }
}

#[test]
fn the_small_probes_run_whatever_the_budget_and_catch_an_early_return() {
    const SOURCE: &str = "
class Solution:
    def shortestPath(self, grid, k):
        queue, seen = [(0, 0, k, 0)], set()
        for r, c, left, steps in queue:
            rest = len(grid) + len(grid[0]) - 2 - r - c
            if left >= rest:
                return steps + rest
            for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
                if len(grid) > y >= 0 <= x < len(grid[0]) and grid[y][x] <= left:
                    if (state := (y, x, left - grid[y][x])) not in seen:
                        seen.add(state)
                        queue.append((*state, steps + 1))
        return -1";
    if has(PYTHON) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.py");
        fs::write(&path, SOURCE).unwrap();
        let run = puzzle(&["stress", "1293", path.to_str().unwrap(), "--budget", "0.001"], "");
        assert_says(&run, 1, &["wrong answer"]);
    }
}
