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


def call(module):
    with open("dev/stdin") as file:
        board = file.read().split()[2:]
    if FORM == "numbers":
        board = [[int(cell) for cell in row] for row in board]
    # Debug printing would only cost time.
    module.print = lambda *values, **options: None
    sys.stdout = open(os.devnull, "w")
    exec(CODE, vars(module))
    if not callable(getattr(module, "solution", None)):
        return say("no function")
    answer = module.solution(board)
    # A number of NumPy's is shown as the number that it holds.
    say("returned " + (str(answer) if hasattr(answer, "dtype") else repr(answer))[:500])


def run():
    module = types.ModuleType("__main__" if FORM == "program" else "solution")
    module.__file__ = "solution.py"
    sys.modules[module.__name__] = module
    # The frames of this file must not count against the solution's recursion.
    sys.setrecursionlimit(sys.getrecursionlimit() + 5)
    status = 0
    try:
        exec(CODE, vars(module)) if FORM == "program" else call(module)
    except SystemExit as stop:
        status = int(bool(stop.code))
    except BaseException as error:
        fail(error)
    if FORM == "program":
        if "threading" in sys.modules:
            sys.exit(status)
        sys.stdout.flush()
    os._exit(status)


def serve():
    # What is imported here is not imported again for each board.
    import collections, copy, functools, heapq, itertools, math, typing

    while os.read(0, 1):
        if os.fork() == 0:
            os.dup2(os.open("dev/stdin", os.O_RDONLY), 0)
            run()
        if os.wait()[1] != 0:
            sys.exit(1)
        say("done")


try:
    with open("solution.py", encoding="utf-8") as source:
        CODE = compile(source.read(), "solution.py", "exec")
except (SyntaxError, ValueError) as error:
    fail(error)

if MODE == "once":
    run()
elif MODE == "serve":
    serve()
