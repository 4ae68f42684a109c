"""Runs solution.py on the board in dev/stdin: once, or in a fork for each byte of input."""

import os
import sys
import types

FORM, MODE = sys.argv[1], sys.argv[-1]


def fail(error):
    """Reports an exception without the frames of this file."""
    import traceback

    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != "solution.py":
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)
    sys.stderr.flush()
    os._exit(1)


def say(text):
    os.write(1, ("\n@puzzle-stress %s\n" % text).encode(errors="replace"))


def guarded(work):
    """Ends the process if the solution raises or exits."""
    try:
        return work()
    except SystemExit as stop:
        leave(int(bool(stop.code)))
    except BaseException as error:
        fail(error)


def leave(status):
    # The usual way out is slow, but a program may have left its work to a thread.
    if FORM == "program" and "threading" in sys.modules:
        sys.exit(status)
    if not sys.stdout.closed:
        sys.stdout.flush()
    os._exit(status)


def load(name, **names):
    module = sys.modules[name] = types.ModuleType(name)
    vars(module).update(names, __file__="solution.py")
    guarded(lambda: exec(CODE, vars(module)))
    return module


def load_function():
    # Debug printing would only cost time.
    sys.stdout = open(os.devnull, "w")
    solution = getattr(load("solution", print=lambda *values, **options: None), "solution", None)

    def call():
        if not callable(solution):
            return say("no function")
        with open("dev/stdin") as file:
            board = file.read().split()[2:]
        if FORM == "numbers":
            board = [[int(cell) for cell in row] for row in board]
        answer = guarded(lambda: solution(board))
        # A number of NumPy's is shown as the number that it holds.
        say("returned " + (str(answer) if hasattr(answer, "dtype") else repr(answer))[:500])

    return call


def serve(run):
    say("done")
    while os.read(NUDGES, 1):
        if os.fork() == 0:
            os.dup2(os.open("dev/stdin", os.O_RDONLY), 0)
            run()
            leave(0)
        if os.wait()[1] != 0:
            os._exit(1)
        say("done")


try:
    with open("solution.py", encoding="utf-8") as source:
        CODE = compile(source.read(), "solution.py", "exec")
except (SyntaxError, ValueError) as error:
    fail(error)

# The solution must not read what is meant for this file, nor have less room to recurse.
NUDGES = os.dup(0)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
sys.setrecursionlimit(sys.getrecursionlimit() + 10)

if MODE == "check":
    sys.stdout.buffer.write(os.fsencode(sys.executable))
elif MODE == "once":
    load_function()()
    leave(0)
elif FORM == "program":
    # What is imported here is not imported again for each board.
    import collections, copy, functools, heapq, itertools, math, typing

    serve(lambda: load("__main__"))
else:
    serve(load_function())
