//! A board is read as meant, or refused with the cure. The answers are small enough to count.

use crate::support::puzzle;

/// Each of `cases` is a command, its input, and all that it prints.
fn answers(cases: &[(&str, &str, &str)]) {
    for (command, input, expected) in cases {
        let args =
            Vec::from_iter(["solve", "--format=answer"].into_iter().chain(command.split(' ')));
        let run = puzzle(&args, input);
        let printed = run.out.trim().replace('\n', " ");
        assert_eq!((printed.as_str(), run.err.as_str()), (*expected, ""), "{input}");
    }
}

/// Each of `cases` is a puzzle, its input, the place of the error, and a part of the cure.
fn refusals(cases: &[(&str, &str, &str, &str)]) {
    for (name, input, place, cure) in cases {
        let run = puzzle(&["solve", name, "--format=answer"], input);
        assert!(run.code == 2 && run.out.starts_with('?'), "{input}\n{run:?}");
        assert!(
            run.err.contains(&format!("<stdin>:{place}\n")) && run.err.contains(cure),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_maze_is_read_in_the_letters_that_people_use() {
    answers(&[
        ("maze", "S#E\n...", "4"),
        ("maze", "s#e\n...", "4"),
        ("maze", "S.F\n...", "2"),
        ("maze", ".A#B\n....", "4"),
        ("maze", "SA.E\na...", "5"),
        ("maze", "#####\n#S#G#\n#   #\n#####", "4"),
        ("maze", "[['S', '#', 'G'], [' ', ' ', ' ']]", "4"),
        ("maze", "0.0,1.0\n0.0,0.0", "2"),
        ("maze", "2 2\n0 1\n0 0", "2"),
        ("maze", "1 1 1\n1 9 1\n1 1 1", "5"),
    ]);
}

#[test]
fn a_drawing_of_only_walls_and_spaces_is_no_comment() {
    let (maze, drawing) = ("maze --set start=[0,1] --set goal=[2,3]", "# ###\n#   #\n### #\n");
    answers(&[
        (maze, drawing, "4"),
        (maze, &format!("# My maze\n\n{drawing}"), "4"),
        (maze, &format!("```\n{drawing}```\n"), "4"),
        (maze, &format!("{drawing}---\n....\n....\n....\n---\n{drawing}"), "4 4 4"),
        ("maze", "#######\n#     #\n# Ann #\n#     #\n#######\n---\nS.G", "2"),
        ("maze", "# #####\n# #   #\n# #####\n---\nS.G", "2"),
    ]);
    refusals(&[
        ("maze", drawing, "1:1", "mark the start with `S`"),
        ("maze", "#\t\t#\n#\t#\t#\n---\nS.G", "1:3", "fill in every cell"),
    ]);
}

#[test]
fn a_maze_that_may_be_meant_otherwise_is_refused() {
    refusals(&[
        ("maze", "213\n010\n000", "1:1", "set `start` and `goal`"),
        ("maze", "111\n001\n111", "1:1", "set `wall` to 0"),
        ("maze", "B#E\n...", "1:1", "set `start`"),
        ("maze", "S.\n.#", "2:2", "set `goal`"),
        ("maze", "S.g\n..G", "1:3", "the keys are `a` to `f`"),
        ("maze", "SWW\n..G", "1:2", "write `#` for a wall"),
        ("maze", "SFF\nF#G", "1:2", "write `.` for the floor"),
        ("maze", "S1#\n11G", "1:2", "set `wall`"),
        ("maze", "2 3 1\n010\n010", "1:1", "may be a header"),
        ("maze", "grid = [[0,1,0],[0,1,0]], k = 1", "1:27", "`k` is no argument"),
        ("maze", "01\n00\n---\n15\n73", "1:1", "set `metric` to `points`"),
        ("maze", "A maze\n01\n00\nCosts\n15\n73", "2:1", "set `metric` to `points`"),
    ]);
}

#[test]
fn the_key_that_an_error_names_settles_it() {
    answers(&[
        ("maze --set start=[0,0] --set goal=[0,2]", "213\n010\n000", "6"),
        ("maze --set metric=points", "213\n010\n000", "2"),
        ("maze --set wall=0", "111\n001\n111", "4"),
        ("maze --set wall=1", "111\n001\n111", "-1"),
        ("maze --set start=[0,0] --set goal=[0,2]", "B#E\n...", "4"),
        ("maze --set goal=[1,2]", "S#E\n...", "3"),
        ("maze --set waypoints=[]", "SWW\n..G", "3"),
        ("maze --set metric=points", "01\n00\n---\n15\n73", "0 9"),
        ("rush-hour --set target=R", "AA.\nRR.\n...", "1"),
        // At the judge, a door with no key is only that.
        ("boj-1194", "1 4\n0AA1", "-1"),
    ]);
}

#[test]
fn the_empty_cells_of_sliding_blocks_may_have_another_mark() {
    for mark in ["00", "__", "--"] {
        answers(&[("sliding-blocks", &format!("abcd\nefgh\niXXj\nkXXl\nm{mark}n"), "1")]);
    }
    answers(&[
        ("sliding-blocks", "A0\n00\nGoal\n00\n0A", "1"),
        ("sliding-blocks", "Ab-\nGoal\n.A.", "-1"),
        ("sliding-tiles", "start = [[1, 2], [0, 3]]\ngoal = [[0, 1], [3, 2]]", "3"),
        ("sliding-tiles", "1 2\n3 0\nTarget state:\n1 2\n0 3", "1"),
    ]);
    refusals(&[
        ("sliding-blocks", "abcd\nefgh\niXXj\nkXXl\nm**n", "1:1", "write `.` for an empty cell"),
        ("sliding-blocks", "a,b,c\ne,f,g,h\ni,X,X,j\nk,X,X,l\nm,.,.,n", "1:6", "1 cell short"),
    ]);
}

#[test]
fn a_title_is_no_row_and_a_row_is_no_title() {
    for title in ["Level 12", "Expert", "my board", "Case #10:", "# Title", "미로", "No. 4", "2x3"]
    {
        answers(&[
            ("maze", &format!("{title}\n010\n000\n답: 3"), "3"),
            ("ricochet", &format!("{title}\nR,.,G\n.,.,.\n\n=> 1"), "1"),
            ("sliding-tiles", &format!("{title}\n1 2 3\n4 0 5\n1"), "1"),
        ]);
    }
    refusals(&[
        ("block-move", "0 x 0\n0 0 0", "1:3", "`x` is not a cell"),
        ("block-move", "0,0,0,,a note\n0,0,0", "1:8", "`a` is not a cell"),
        ("block-move", "107\n000", "1:3", "`7` is not a cell"),
        ("block-move", "000\n000\n10", "3:3", "1 cell short"),
        ("block-move", "0000\n0000\n \n0000\n0000", "3:1", "`---`"),
    ]);
}

#[test]
fn a_sheet_may_have_empty_rows_and_cells() {
    answers(&[
        ("laser", "C,.,.\n,,\n.,.,.\n.,.,C", "1"),
        ("sliding-tiles", "1,2,3\n,,\n4,5,6\n7,,8", "1"),
        ("maze", "S.G\n...\n\nS#G\n.W.", "2 4"),
        ("sokoban", "#,#,#,#,#,#\n#,@,$,,.,#\n#,#,#,#,#,#", "2"),
        ("ricochet-robots", "id,name\n0765+41+2E21BD0F+1C,first\n,\n", "5"),
    ]);
}

#[test]
fn a_problem_reads_what_people_paste() {
    for (problem, paste, passed) in [
        ("1091", "Input: grid = [[0,1],[1,0]]\nOutput: -1\nExpected: 2", 1),
        (
            "1293",
            "Wrong Answer\nInput\ngrid =\n[[0,1,0]]\nk =\n1\nStdout\n7\nOutput\n-1\nExpected\n2",
            1,
        ),
        ("1293", "int k = 1;\nint[][] grid = new int[][]{{0,1,0}};\nanswer: 2", 1),
        ("1293", "vector<vector<int>> grid = {{0,1,1,0}};\nint k = 1;\nanswer: -1", 1),
        ("1293", "const grid = [[0,1,0]];\nconsole.log(shortestPath(grid, 1));\n=> 2", 1),
        ("1844", "class A {\n  void f() {\n    int[][] maps = {{1, 1}};\n  }\n}\n답: 2", 1),
        ("1844", "maps\tanswer\n[[1,1]]\t2\n[[1,0,1]]\t-1", 2),
        ("864", "String[] grid = {\"@.a\"};\nExpected: 2", 1),
        ("6087", "Sample input 1\n3 2\nC..\n..C\nSample output 1\n1\n3 1\nC.C\nanswer: 0", 2),
        ("6087", "Try this:\n```\n3 1\nC.C\n```\nIt gives\n```\n0\n```", 1),
        ("2206", "1 2\n00\n\n내 답: -1\n답: 2", 1),
        ("1600", "1\n2 1\n0 0\n\n1\n\n1\n3 1\n0 0 0\n2", 2),
        (
            "4485",
            "예제 입력 1\n2\n1 9\n2 3\n2\n0 0\n1 1\n0\n예제 출력 1\nProblem 1: 6\nProblem 2: 1",
            2,
        ),
        ("7562", "2\n8\n0 0\n1 2\n8\n1 1\n1 1\n답:\n1\n0", 2),
        ("3055", "1 6\nD.X..S\nKAKTUS", 1),
    ] {
        let run = puzzle(&["check", problem], paste);
        assert_eq!(run.out, format!("{passed} passed, 0 failed\n"), "{paste}\n{}", run.err);
    }
    refusals(&[
        ("2206", "2 2\n00\n00\n10", "4:1", "goes on after its last row"),
        ("1091", "grid = [[0]], k = 1", "1:15", "`k` is no argument"),
    ]);
    let run = puzzle(&["solve", "1293", "--format=answer"], "[[0,1,0]], k = 1\n[[0,1,0]]");
    assert_eq!(run.out, "2\n?\n");
}

#[test]
fn with_no_name_the_puzzles_that_can_read_a_file_are_named() {
    let run = puzzle(&["solve"], "; 1\n#####\n#@$.#\n#####\nTitle: One\n");
    assert!(run.code == 2 && run.err.contains("`sokoban` can read it"), "{run:?}");
}

#[test]
fn a_word_beside_the_cells_is_never_dropped_as_a_note() {
    refusals(&[
        ("ricochet", "R,.,.,begin here\n.,.,G,\n", "1:7", "if this is a note, remove it"),
        ("ricochet", "R,.,free\n.,G,wall\n", "1:5", "a cell is one of"),
    ]);
}
