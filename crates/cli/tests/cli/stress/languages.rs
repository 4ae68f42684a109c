//! Each language gets each judge's arguments, and what that judge supplies.

use super::*;

/// With so large a `k`, the answer to 1293 is the rows and the columns, less 2.
const CALLS: &str = "[[0,1,1],[1,1,0]], 6\n[[0,1],[1,1],[1,1],[1,0]], 8";
/// The answer to 159993 is 8, which is the rows and the columns, less 2.
const STRINGS: &str = r#"["SOOOL","OOOOO","OOOOO","OOOOO","OOOOE"]"#;

/// The method and the function return that, if they got their arguments. The program doubles the
/// first number of its input.
#[track_caller]
fn assert_runs(tool: &str, file: &str, [method, function, program]: [&str; 3]) {
    if has(tool) {
        assert_says(&stress_on("1293", file, method, CALLS, &[]), 0, &["2 boards"]);
        assert_says(&stress_on("159993", file, function, STRINGS, &[]), 0, &["1 board"]);
        let run = stress_on("2178", file, program, "2 3\n111\n111", &[]);
        assert_says(&run, 0, &["1 board"]);
        assert_eq!(run.err, "");
    }
}

#[test]
fn python() {
    let method = "class Solution:
    def shortestPath(self, grid: List[List[int]], k: int) -> int:
        return min(inf, k, len(deque(grid)) + len(grid[0]) - 2 * grid[0][1])";
    let function = "def solution(maps): return len(maps) + maps[0].index('L') - 1";
    assert_runs(PYTHON, "a.py", [method, function, "print(2 * int(input()[0]))"]);
}

#[test]
fn javascript() {
    let method = "var shortestPath = function (grid, k) {
        return Math.min(k, grid.length + grid[0].length - 2 * grid[0][1]) }";
    let function = "const solution = (maps) => maps.length + maps[0].indexOf('L') - 1";
    let program = "console.log(2 * require('fs').readFileSync('./dev/stdin').toString()[0])";
    assert_runs("node", "a.js", [method, function, program]);
}

#[test]
fn java() {
    let method = "class Solution { public int shortestPath(int[][] grid, int k) {
        List<Pair<Integer, Integer>> size = List.of(new Pair<>(grid.length, grid[0].length));
        return Math.min(k, size.get(0).getKey() + size.get(0).getValue() - 2 * grid[0][1]); } }";
    let function = "class Solution { int solution(String[] maps) {
        return maps.length + maps[0].indexOf('L') - 1; } }";
    let program = "public class Main { public static void main(String[] args) {
        System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }";
    assert_runs("javac", "a.java", [method, function, program]);
}

#[test]
fn kotlin() {
    let method = "class Solution { fun shortestPath(grid: Array<IntArray>, k: Int): Int =
        min(k, LinkedList(grid.toList()).size + grid[0].size - 2 * grid[0][1]) }";
    let function = "class Solution { fun solution(maps: Array<String>): Int =
        maps.size + maps[0].indexOf('L') - 1 }";
    let program = "fun main() = println(2 * (readLine()!![0] - '0'))";
    assert_runs("kotlinc", "a.kt", [method, function, program]);
}

#[test]
fn cpp() {
    let method = "class Solution { public: int shortestPath(vector<vector<int>>& grid, int k) {
        return min<int>(k, grid.size() + grid[0].size() - 2 * grid[0][1]); } };";
    let function = "#include <string>\n#include <vector>\nusing namespace std;
        int solution(vector<string> maps) { return maps.size() + maps[0].find('L') - 1; }";
    let program = "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE
        freopen(\"in.txt\", \"r\", stdin);\n#endif\nprintf(\"%d\", 2 * (getchar() - '0')); }";
    assert_runs("c++", "a.cpp", [method, function, program]);
}

#[test]
fn c() {
    let method = "int shortestPath(int** grid, int gridSize, int* gridColSize, int k) {
        bool is_enough = k < INT_MAX && k > 5;
        return is_enough ? gridSize + gridColSize[1] - 2 * grid[0][1] : -1; }";
    let function = "#include <string.h>\nint solution(const char* maps[], size_t maps_len) {
        return maps_len + strcspn(maps[0], \"L\") - 1; }";
    let program = "#include <stdio.h>\nint main() { printf(\"%d\", 2 * (getchar() - '0')); }";
    assert_runs("cc", "a.c", [method, function, program]);
}

#[test]
fn swift() {
    let method = "class Solution { func shortestPath(_ grid: [[Int]], _ k: Int) -> Int {
        min(k, grid.count + grid[0].count - 2 * grid[0][1]) } }";
    let function = "func solution(_ maps: [String]) -> Int { maps.count + maps[0].count - 2 }";
    let program = "print(2 * Int(readLine()!.prefix(1))!)";
    assert_runs("swiftc", "a.swift", [method, function, program]);
}

#[test]
fn a_source_in_cp949_compiles() {
    // The comment is "레이저" in that encoding.
    let comment = b"// \xb7\xb9\xc0\xcc\xc0\xfa\r\n";
    let program = b"class Main { public static void main(String[] a) { System.out.print(0); } }";
    if has("javac") {
        let run = stress_on("6087", "a.java", [&comment[..], program].concat(), "2 1\nCC", &[]);
        assert_says(&run, 0, &["1 board"]);
    }
}

#[test]
fn the_environment_may_name_the_tool() {
    for (variable, file) in [("CXX", "laser.cpp"), ("PYTHON", "marbles.py")] {
        let mut command = Command::new(crate::support::BINARY);
        command.args(["stress", "6087", file]).env(variable, "no-such-tool -x");
        let run =
            command.current_dir(crate::support::repository().join(SOLUTIONS)).output().unwrap();
        assert!(String::from_utf8(run.stderr).unwrap().contains("cannot run `no-such-tool`"));
    }
}
