"""Limits, Ctrl-C, memory, and the life of the process around a search."""

import gc
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import pytest

import puzzle_search as ps
from puzzles import QUESTIONS, Endless, Ten, every_question

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")

#: No question about these ends before a limit does.
HUGE: dict[str, Any] = {"python": Endless(), "native": ps.hanoi(30, pegs=4)}
every_kind = pytest.mark.parametrize("puzzle", HUGE.values(), ids=list(HUGE))


def run(script: str) -> str:
    """What a script prints in a process of its own, which must end quietly."""
    command = [sys.executable, "-c", f"import puzzle_search as ps\nfrom puzzles import *\n{script}"]
    here = Path(__file__).parent
    ran = subprocess.run(command, cwd=here, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout.strip()


def reason_for_giving_up(ask: Callable[..., Any], puzzle: object, **limits: object) -> str:
    try:
        answer = ask(puzzle, **limits)
    except ps.GaveUpError as error:
        return str(error)
    assert answer.status == "gave_up"
    return str(answer.reason)


@every_question
@every_kind
def test_limits_hold(ask: Callable[..., Any], puzzle: object) -> None:
    assert "raise max_states" in reason_for_giving_up(ask, puzzle, max_states=50)
    assert "raise timeout" in reason_for_giving_up(ask, puzzle, timeout=0.02, max_states=None)


@every_question
@every_kind
def test_ctrl_c_interrupts(ask: Callable[..., Any], puzzle: object) -> None:
    # The timer's thread can run only if a native search has released the interpreter's lock.
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        timer.start()
        ask(puzzle, timeout=30, max_states=None)
    signal.signal(signal.SIGINT, usual)
    assert time.monotonic() - began < 15, "the timeout ended the search, and not the signal"


def test_a_limit_is_read_in_any_usual_form() -> None:
    for timeout in ("10ms", "0.01", timedelta(milliseconds=10), 0):
        assert ps.solve(Endless(), timeout=timeout).status == "gave_up"
    assert "depth 3; raise max_depth" in reason_for_giving_up(ps.solve, Ten(), max_depth=3)
    assert ps.solve(Ten(), max_states=1e3, max_memory="1 GiB").length == 4  # type: ignore[call-overload]
    assert ps.solve(Ten(), timeout=float("inf")).length == 4
    census = ps.census(Endless(), max_states=10)
    assert (census.status, census.by_depth, census.states) == ("gave_up", [1, 2, 4], 7)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"timeout": -1}, "timeout must be seconds"),
        ({"max_states": 1.5}, "max_states must be a whole number"),
        ({"max_memory": "lots"}, "max_memory must be bytes"),
        ({"threads": 0}, "threads must be 1 to"),
        ({"engine": "fast"}, "engine must be one of auto"),
        ({"engine": "packed"}, "has no codec"),
        ({"strategy": "best"}, "the strategies are bfs"),
        ({"strategy": "bfs", "any": True}, "not both"),
        ({"depth": 2}, "use `max_depth`"),
        ({"time_limit": 2}, "'time_limit'; the options are timeout"),
    ],
)
def test_a_bad_option_is_named(options: dict[str, Any], says: str) -> None:
    with pytest.raises((ValueError, TypeError), match=says):
        ps.solve(Ten(), **options)


@on_linux
def test_memory_is_limited_and_then_returned() -> None:
    script = """
def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) // 256
heavy = ten_with(
    start=lambda: (1, b""),
    moves=lambda at: [(m, (n, b"x" * (200_000 + n))) for m, n in Endless().moves(at[0])],
)
before = megabytes()
for _ in range(3):
    assert "raise max_memory" in ps.solve(heavy, max_memory="100MB").reason
print(megabytes() - before)
"""
    assert int(run(script)) < 30


def test_a_search_leaves_no_object_behind() -> None:
    def search() -> int:
        for ask in QUESTIONS.values():
            ask(puzzle)
        next(ps.steps(puzzle, "bfs"))
        next(ps.solutions(puzzle))
        return sys.getrefcount(puzzle)

    puzzle = Ten()
    assert search() == search() == search()


@pytest.mark.parametrize("begin", [lambda puzzle: ps.steps(puzzle, "bfs"), ps.solutions])
def test_an_iterator_that_its_puzzle_holds_is_freed(begin: Callable[[Any], Any]) -> None:
    class Holding(Ten):
        iterator: Any

        def moves(self, n: Any) -> Any:
            # Each move refers to the puzzle too.
            return [((self, move), after) for move, after in super().moves(n)]

    puzzle = Holding()
    puzzle.iterator = begin(puzzle)
    next(puzzle.iterator)
    gc.collect()
    assert next(puzzle.iterator)
    alive = weakref.ref(puzzle)
    del puzzle
    gc.collect()
    assert alive() is None


@on_linux
def test_a_forked_process_can_search_on_threads() -> None:
    script = """
import multiprocessing
def states(disks):
    return ps.census(ps.hanoi(disks, pegs=4)).states
states(8)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(states, [8]))
"""
    assert run(f"import warnings; warnings.simplefilter('ignore')\n{script}") == "65536"


@pytest.mark.parametrize("puzzle", ["Endless()", "ps.hanoi(30, pegs=4)"])
def test_the_process_may_end_while_a_daemon_thread_searches(puzzle: str) -> None:
    script = f"""
import threading, time
class SlowToEnd:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)
import json
json.slow = SlowToEnd()
threading.Thread(target=ps.census, args=[{puzzle}], daemon=True).start()
time.sleep(0.1)
print("ended")
"""
    assert run(script) == "ended"
