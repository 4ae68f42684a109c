import dataclasses
import math
import pickle
import random
import re
import xml.etree.ElementTree as xml
from collections import deque
from pathlib import Path

import numpy as np
import pytest
from puzzle_solver import BoardWarning, InputError, puzzles, solve, solve_all, verify

# The sample of Programmers 60063, whose answer is 7.
BLOCK = [[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]]
LEVELS = "; one\n#####\n#@$.#\n#####\n\n; two\n######\n#@$ .#\n######\n"


def plain_maze(rows):
    """The fewest moves between opposite corners, or None."""
    goal, distances, queue = (len(rows) - 1, len(rows[0]) - 1), {(0, 0): 0}, deque([(0, 0)])
    while queue:
        y, x = queue.popleft()
        for cell in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
            is_on = 0 <= cell[0] <= goal[0] and 0 <= cell[1] <= goal[1]
            if is_on and rows[cell[0]][cell[1]] != "#" and cell not in distances:
                distances[cell] = distances[y, x] + 1
                queue.append(cell)
    return distances.get(goal)


def test_every_bundled_puzzle_is_in_the_module():
    folders = {it.name for it in (Path(__file__).parents[3] / "puzzles").iterdir() if it.is_dir()}
    assert set(puzzles()) == folders
    assert {name for it in puzzles().values() for name in it.problems} == set(
        puzzles(problems=True)
    )


@pytest.mark.parametrize("puzzle", puzzles().values(), ids=lambda it: it.name)
def test_each_example_is_solved_verified_and_drawn(puzzle):
    result = solve(puzzle.name, puzzle.example)
    assert re.search(rf"expect: {result.cost}\b", puzzle.example)
    for moves in result.moves, result.solution:
        assert verify(puzzle.name, puzzle.example, moves).verdict == "optimal"
    assert xml.fromstring(result._repr_svg_()).tag.endswith("svg")


def test_letters_are_read_in_every_form(sample):
    text = "\n".join(sample)
    forms = [
        text,
        text.replace("\n", "\r\n").encode("utf-16"),
        "\n    " + text.replace("\n", "\n    "),
        sample,
        tuple(sample),
        [list(row) for row in sample],
        np.array(sample),
        np.array([list(row) for row in sample], dtype="S1"),
        {"board": text},
        {"puzzle": "ricochet", "board": sample},
    ]
    assert [solve("ricochet", form).cost for form in forms] == [7] * len(forms)


@pytest.mark.parametrize("dtype", [int, np.uint8, float, bool])
def test_numbers_are_read_from_an_array_of_any_type(dtype):
    array = np.array(BLOCK, dtype=dtype)
    for form in array, list(array), {"board": array}:
        assert solve("block-move", form).cost == 7


def test_a_result_has_the_fields_of_the_json_format():
    result = solve(
        None, {"puzzle": "sokoban", "name": "줄", "board": ["######", "#@ $.#", "######"]}
    )
    assert (result.puzzle, result.name, result.status) == ("sokoban", "줄", "solved")
    assert (result.cost, result.metric, result.counts) == (1, "pushes", {"pushes": 1, "moves": 2})
    assert (result.moves, result.solution, result.answer) == (["r", "R"], "rR", "1")
    assert str(result) == "solved in 1 push (2 moves)\nrR"
    assert "None" not in repr(result) and dataclasses.asdict(result)["stats"]["seconds"] >= 0
    assert pickle.loads(pickle.dumps(result)).svg() == result.svg()


def test_other_options_are_keys_of_the_spec():
    assert solve("sokoban", ["######", "#@ $.#", "######"], metric="moves").cost == 2
    # The first example of LeetCode 1293.
    grid = [[0, 0, 0], [1, 1, 0], [0, 0, 0], [0, 1, 1], [0, 0, 0]]
    assert solve("leetcode-1293", grid, breaks=np.int64(1)).answer == "6"


def test_no_solution_is_an_answer():
    result = solve("ricochet", ["RDG"])
    assert (result.status, result.cost, result.answer) == ("unsolvable", None, "-1")
    assert result.svg()


def test_limits_give_up_with_a_lower_bound(sample, hard):
    result = solve("ricochet", sample, max_cost=6)
    assert (result.status, result.limit, result.lower_bound) == ("gave-up", "max-cost", 7)
    assert solve("sliding-tiles", hard, timeout=0.01).limit == "timeout"
    assert solve("sliding-tiles", hard, max_states=10).limit == "max-states"
    assert solve("sliding-tiles", hard, algorithm="bfs", max_memory="16M").limit == "max-memory"
    found = solve("sliding-tiles", hard, any=True)
    assert found.status == "found" and verify("sliding-tiles", hard, found.moves, max_states=1)


def test_solutions_are_counted_and_listed_within_the_memory():
    room = ["S" + "." * 19] + ["." * 20] * 18 + ["." * 19 + "G"]
    assert solve("maze", room, count=True).solutions == math.comb(38, 19)
    assert len(solve("maze", room, all=3).all) == 3
    assert solve("maze", room, all=True, max_memory=16 << 20).limit == "max-memory"
    assert sorted(solve("maze", ["S.", ".G"], all=True).all) == [
        ["down", "right"],
        ["right", "down"],
    ]


def test_one_level_of_a_collection_is_picked():
    assert [solve("sokoban", LEVELS, level=level).cost for level in (1, 2, "two")] == [1, 2, 2]
    with pytest.raises(InputError, match="a second board starts here.*level="):
        solve("sokoban", LEVELS)
    with pytest.raises(ValueError, match="no level `3`"):
        solve("sokoban", LEVELS, level=3)


@pytest.mark.parametrize("jobs", [None, 1, 5])
def test_a_batch_agrees_with_a_plain_search_in_order(jobs):
    chance, boards = random.Random(1), []
    for _ in range(600):
        cells = "S" + "".join(chance.choices("...#", k=34)) + "G"
        boards.append([cells[at : at + 6] for at in range(0, 36, 6)])
    results = solve_all("maze", iter(boards), jobs=jobs)
    assert [it.cost for it in results] == [plain_maze(it) for it in boards]


def test_a_result_of_a_batch_is_whole(sample):
    [batched], alone = solve_all("ricochet", [sample]), solve("ricochet", sample)
    for result in pickle.loads(pickle.dumps(batched)), batched:
        assert dataclasses.replace(result, file="board", stats=alone.stats) == alone
        assert result.svg() == alone.svg() and not hasattr(result, "costs")


def test_a_batch_takes_collections_files_and_arrays(tmp_path):
    path = tmp_path / "levels.xsb"
    path.write_text(LEVELS)
    assert [it.name for it in solve_all("sokoban", LEVELS)] == ["one", "two"]
    results = solve_all("sokoban", [path, path])
    assert [(it.file, it.level, it.cost) for it in results] == [
        (str(path), n, n) for n in (1, 2)
    ] * 2
    assert "two: solved in 2 pushes" in results[1].svg()
    assert [it.cost for it in solve_all("block-move", np.array([BLOCK] * 3))] == [7] * 3
    assert solve_all("maze", []) == []


def test_a_bad_board_leaves_the_rest_of_its_batch_answered(tmp_path):
    boards = [["R.G"], ["R?G"], {1, 2}, "R.G\n---\nRG", tmp_path / "missing", ["RG"]]
    with pytest.warns(BoardWarning, match=r"4 of 6 boards.*boards\[1\]\[0\]\[1\]"):
        results = solve_all("ricochet", boards)
    assert [it.status for it in results] == ["solved"] + ["invalid"] * 4 + ["solved"]
    assert all(f"boards[{at}]" in results[at].error.place for at in range(1, 5))
    assert results[1].svg() is None


def test_a_warning_is_at_the_callers_line():
    with pytest.warns(BoardWarning, match="the judge allows 1 to 10") as caught:
        result = solve("boj-14442", "1 2 11\n00\n")
    assert caught[0].filename == __file__ and result.warnings == [str(caught[0].message)]


def test_a_name_stays_text_in_a_picture():
    picture = xml.fromstring(solve("ricochet", {"name": "<script>", "board": ["R.G"]}).svg())
    assert "<script>" in "".join(picture.itertext())


def test_verify_gives_each_verdict():
    def of(moves):
        return verify("ricochet", ["R.", ".G"], moves)

    assert of("right down") and of("right down").verdict == "optimal"
    worse = of(["right", "left", "down", "right"])
    assert (worse.verdict, worse.cost, worse.optimum) == ("not-optimal", 4, 2)
    assert of(worse.better).verdict == "optimal"
    illegal = of("right up")
    assert not illegal and (illegal.number, illegal.move) == (2, "up")
    assert sorted(illegal.legal) == ["down", "left"]
    assert (of("right").verdict, of("fly").verdict) == ("unfinished", "unreadable")
