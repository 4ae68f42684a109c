"""Threads, signals, the command and the examples in the docs."""

import _thread
import doctest
import json
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import puzzle_solver
import pytest
from puzzle_solver import Game, generate, solve, solve_all, verify

COMMAND = Path(sys.executable).with_name("puzzle")


@pytest.fixture(autouse=True)
def listen_for_ctrl_c():
    """A background job starts with SIGINT ignored, and so would the commands that it runs."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def ctrl_c_after_some_work():
    """It goes by CPU time, so the work has come as far on a busy machine."""
    due = time.process_time() + 0.7

    def wait():
        while time.process_time() < due:
            time.sleep(0.05)
        _thread.interrupt_main()

    threading.Thread(target=wait, daemon=True).start()


@pytest.mark.parametrize(
    "work",
    [
        lambda hard: solve("sliding-tiles", hard),
        lambda hard: solve_all("sliding-tiles", [hard] * 1000),
        lambda hard: Game("sliding-tiles", hard).solve(),
        lambda hard: verify("sliding-tiles", hard, solve("sliding-tiles", hard, any=True).moves),
        lambda _: generate("ricochet", size=3, min_cost=99, timeout=None),
    ],
    ids=["solve", "solve_all", "game", "verify", "generate"],
)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_work(work, hard):
    # None of these would end, and Ctrl-C can only come if the GIL is free.
    ctrl_c_after_some_work()
    with pytest.raises(KeyboardInterrupt):
        work(hard)
    assert solve("ricochet", ["R.G"]).cost == 1


def test_a_limit_leaves_the_best_solution(hard):
    result = solve("sliding-tiles", hard, max_states=1_000_000)
    assert (result.status, result.limit, result.cost) == ("gave-up", "max-states", None)
    game = Game("sliding-tiles", hard)
    game.play(result.best.moves)
    assert game.is_solved
    assert result.lower_bound < game.cost == result.best.cost
    assert str(result).endswith(result.best.solution)


def test_the_exception_of_ctrl_c_has_the_results_so_far(hard):
    ctrl_c_after_some_work()
    with pytest.raises(KeyboardInterrupt) as raised:
        solve_all("sliding-tiles", [[[1, 2], [0, 3]], hard])
    easy, last = raised.value.result
    assert (easy.cost, last.status, last.limit) == (1, "gave-up", "interrupt")


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "puzzle_solver"]])
def test_the_command_answers_with_its_exit_codes(command, sample):
    def run(*arguments, board=""):
        words = [*command, *arguments]
        return subprocess.run(words, input=board, capture_output=True, text=True, check=False)

    solved = run("solve", "ricochet", "--format", "json", board="\n".join(sample))
    assert (solved.returncode, json.loads(solved.stdout)["cost"]) == (0, 7)
    assert run("solve", "ricochet", board="R?G").returncode == 2
    assert run("solve", "ricochet", "--max-cost", "1", board="\n".join(sample)).returncode == 3
    assert run("--version").stdout == f"puzzle {puzzle_solver.__version__}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_ends_the_command(hard):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [COMMAND, "solve", "sliding-tiles", "--format", "answer"], **pipes
    ) as run:
        run.stdin.write(f'{{"board": [[0, 1], [2, 3]]}}\n{json.dumps({"board": hard})}\n')
        run.stdin.close()
        assert run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert run.wait() == 130


def test_the_examples_in_the_docs_print_what_they_show(tmp_path, monkeypatch):
    root = Path(__file__).parents[3]
    monkeypatch.chdir(tmp_path)
    assert doctest.testmod(puzzle_solver) == (0, 2)
    for page in root / "docs/python.md", root / "README.md":
        text = page.read_text(encoding="utf-8").replace("\n```", "\n\n```")
        examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
        failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
        assert failed == 0 < tried
