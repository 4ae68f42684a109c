//! The judges' problems that are mazes.

use puzzle_core::judge::Mistake;
use puzzle_core::{Judge, Layout};

use crate::mistakes::*;

const ZERO_IS_FREE: &Layout = &Layout::new('0', '1').free_ends();
const ONE_IS_FREE: &Layout = &Layout::new('1', '0').free_ends();
const PLAIN_WALK: &str =
    "Walk from the top left to the bottom right. 1 is free. Count the cells, including both ends.";
const WITH_BREAKS: &[Mistake] = &[FORGETS_BREAKS, BREAK_TOO_MANY, BREAK_TOO_FEW, RIGHT_AND_DOWN];

pub(crate) const ALL: &[Judge] = &[
    Judge::program("2178", 2, 100)
        .site("boj")
        .title("미로 탐색")
        .in_english("Maze search")
        .rules(PLAIN_WALK)
        .layout(ONE_IS_FREE)
        .spec_keys("wall: 0, metric: cells")
        .solvable()
        .limits(1000, 192)
        .mistakes(&[RIGHT_AND_DOWN])
        .example("4 6\n101111\n101010\n101011\n111011\n", "15"),
    Judge::program("2206", 1, 1000)
        .site("boj")
        .title("벽 부수고 이동하기")
        .in_english("Break a wall and move")
        .rules(
            "Walk from the top left to the bottom right. 1 is a wall, and you may break one \
             wall. Count the cells, including both ends.",
        )
        .layout(ZERO_IS_FREE)
        .spec_keys("wall: 1, breaks: 1, metric: cells")
        .limits(2000, 192)
        .mistakes(WITH_BREAKS)
        .example("6 4\n0100\n1110\n1000\n0000\n0111\n0000\n", "15"),
    Judge::program("14442", 1, 1000)
        .site("boj")
        .title("벽 부수고 이동하기 2")
        .in_english("Break walls and move 2")
        .rules(
            "Walk from the top left to the bottom right. 1 is a wall, and you may break up to K \
             walls. Count the cells, including both ends.",
        )
        .layout(ZERO_IS_FREE)
        .input("ROWS COLS K\nBOARD")
        .number("K", "breaks", 1, 10)
        .spec_keys("wall: 1, metric: cells")
        .limits(2000, 512)
        .mistakes(WITH_BREAKS)
        .example("6 4 2\n0100\n1110\n1000\n0000\n0111\n0000\n", "9"),
    Judge::program("1600", 1, 200)
        .site("boj")
        .title("말이 되고픈 원숭이")
        .in_english("The monkey who wants to be a horse")
        .rules(
            "Go from the top left to the bottom right. 1 is a wall. Up to K moves may be a \
             knight's jumps, which pass over walls. Count the moves.",
        )
        .layout(ZERO_IS_FREE)
        .input("K\nCOLS ROWS\nBOARD")
        .spaced()
        .number("K", "jumps", 0, 30)
        .spec_keys("wall: 1")
        .limits(2000, 256)
        .mistakes(&[FORGETS_JUMPS, JUMP_TOO_MANY, JUMP_TOO_FEW, RIGHT_AND_DOWN])
        .example("1\n4 4\n0 0 0 0\n1 0 0 0\n0 0 1 0\n0 1 0 0\n", "4"),
    Judge::program("1261", 1, 100)
        .site("boj")
        .title("알고스팟")
        .in_english("Algospot")
        .rules(
            "Walk from the top left to the bottom right. 1 is a wall. Count the walls that must \
             be broken.",
        )
        .layout(ZERO_IS_FREE)
        .input("COLS ROWS\nBOARD")
        .spec_keys("wall: 1, metric: walls")
        .solvable()
        .limits(1000, 128)
        .no_extra_time()
        .mistakes(&[FIRST_VISIT, RIGHT_AND_DOWN])
        .example("3 3\n011\n111\n110\n", "3"),
    Judge::program("4485", 2, 125)
        .site("boj")
        .title("녹색 옷 입은 애가 젤다지?")
        .in_english("Obstacle Course")
        .rules(
            "Walk from the top left to the bottom right. Add up the digits on the path, \
             including both ends.",
        )
        .layout(&Layout::new('0', '9').terrain("12345678"))
        .input("N\nBOARD")
        .square()
        .spaced()
        .cases_until_zero()
        .spec_keys("metric: points")
        .output("Problem {case}: {answer}")
        .solvable()
        .limits(1000, 256)
        .mistakes(&[FIRST_VISIT, RIGHT_AND_DOWN])
        .example("3\n5 5 4\n3 9 1\n3 2 7\n0\n", "Problem 1: 20"),
    Judge::program("7562", 4, 300)
        .site("boj")
        .title("나이트의 이동")
        .in_english("Knight Moves")
        .rules("Bring a knight from one cell of an empty square board to another. Count the moves.")
        .layout(&Layout::new('.', '.'))
        .input("N\nSTART\nGOAL")
        .square()
        .cell("START", "start")
        .cell("GOAL", "goal")
        .counted_cases()
        .spec_keys("steps: knight")
        .solvable()
        .limits(1000, 256)
        // From a corner, the next cell on the diagonal takes 4 moves, and not 2.
        .edge_cases(&["2\n4\n0 0\n1 1\n4\n0 0\n0 3"])
        .example("1\n8\n0 0\n7 0\n", "5"),
    Judge::program("1194", 1, 50)
        .site("boj")
        .title("달이 차오른다, 가자.")
        .in_english("The moon is rising, let's go")
        .rules(
            "Walk from `0` to any `1`. `#` is a wall. The keys `a` to `f` open the doors `A` to \
             `F`, and are kept. Count the moves.",
        )
        .layout(&Layout::new('.', '#').pieces("01").any_number("1abcdefABCDEF"))
        .letters("01", "SG")
        .spec_keys("wall: 1")
        .limits(2000, 128)
        .mistakes(&[FORGETS_KEYS, COUNTS_KEYS, OPEN_DOORS, ONE_EXIT])
        // All six keys are needed; and a key opens a second door, and is met twice.
        .edge_cases(&["1 14\nfedcba0ABCDEF1", "1 7\n0aAaA.1"])
        .example("1 7\nf0.F..1\n", "7"),
    Judge::function("1844", 1, 100)
        .site("programmers")
        .title("게임 맵 최단거리")
        .in_english("Shortest way on a game map")
        .rules(PLAIN_WALK)
        .layout(ONE_IS_FREE)
        .input("solution(maps)")
        .spec_keys("wall: 0, metric: cells")
        .least_cells(2)
        .mistakes(&[RIGHT_AND_DOWN])
        .example("[[1,0,1,1,1],[1,0,1,0,1],[1,0,1,1,1],[1,1,1,0,1],[0,0,0,0,1]]\n", "11"),
    Judge::function("159993", 5, 100)
        .site("programmers")
        .title("미로 탈출")
        .in_english("Escape the maze")
        .rules(
            "Walk from `S` to the lever `L`, and then to `E`, which may be crossed before that. \
             `X` is a wall. Count the moves.",
        )
        .layout(&Layout::new('O', 'X').pieces("SLE"))
        .letters("OXLE", ".#WG")
        .input("solution(maps)")
        .mistakes(&[FORGETS_LEVER, CLOSED_EXIT])
        .example("[\"SOOOL\",\"XXXXO\",\"OOOOO\",\"OXXXX\",\"OOOOE\"]\n", "16"),
    Judge::function("1091", 1, 100)
        .site("leetcode")
        .title("Shortest Path in Binary Matrix")
        .rules(
            "Walk from the top left to the bottom right, in eight directions. 1 is a wall, and \
             the first or last cell may be a wall. Count the cells, including both ends.",
        )
        .layout(&Layout::new('0', '1'))
        .input("shortestPathBinaryMatrix(grid)")
        .square()
        .spec_keys("wall: 1, steps: eight, metric: cells")
        .mistakes(&[NO_DIAGONALS, RIGHT_AND_DOWN])
        .edge_cases(&["[[1,0],[0,0]]", "[[0,0],[0,1]]", "[[1]]"])
        .example("grid = [[0,0,0],[1,1,0],[1,1,0]]\n", "4"),
    Judge::function("1293", 1, 40)
        .site("leetcode")
        .title("Shortest Path in a Grid with Obstacles Elimination")
        .rules(
            "Walk from the top left to the bottom right. 1 is a wall, and you may break up to k \
             walls. Count the moves.",
        )
        .layout(ZERO_IS_FREE)
        .input("shortestPath(grid, k)")
        .number("k", "breaks", 1, 1600)
        .spec_keys("wall: 1")
        .mistakes(WITH_BREAKS)
        // A detour saves so many breaks that it is the first to have enough for all the rest of the
        // way. To return there is too early.
        .edge_cases(&[
            "[[0,1,1,1,0,0,0,0,0,0,0,1],[0,0,0,0,0,1,1,1,0,0,0,0]], 4",
            "[[0,1,1,1,1,1,0,0,0,0,0,0,0,0,0,1],[0,0,0,0,0,0,0,1,1,1,1,1,0,0,0,0]], 8",
        ])
        .example("grid = [[0,0,0],[1,1,0],[0,0,0],[0,1,1],[0,0,0]], k = 1\n", "6"),
    Judge::function("864", 1, 30)
        .site("leetcode")
        .title("Shortest Path to Get All Keys")
        .rules(
            "Walk from `@` until you have every key. `#` is a wall. The keys `a` to `f` open the \
             locks `A` to `F`. Count the moves.",
        )
        .layout(&Layout::new('.', '#').pieces("@").sets(&["aA", "bB", "cC", "dD", "eE", "fF"]))
        .letters("@", "S")
        .input("shortestPathAllKeys(grid)")
        .spec_keys("all_keys: true")
        .mistakes(&[FORGETS_KEYS, COUNTS_KEYS, OPEN_DOORS])
        .edge_cases(&[r#"["fEeDdCcBbA@aF"]"#])
        .example("grid = [\"@.a..\",\"###.#\",\"b.A.B\"]\n", "8"),
];
