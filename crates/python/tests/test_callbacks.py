"""What a Python puzzle may do to a search: raise, misbehave, or search itself."""

import itertools
import random
import sys
import traceback
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NoReturn

import pytest

import puzzle_search as ps
from puzzles import Endless, Ten, every_question, ten_with


class Oops(BaseException):
    pass


@dataclass(frozen=True)
class Box:
    n: int


class Boxed:
    """`Ten`, with each state inside an object."""

    def __init__(self, box: Callable[[int], Any]) -> None:
        self.box = box

    def start(self) -> Any:
        return self.box(1)

    def moves(self, state: Any) -> Iterator[tuple[str, Any]]:
        return ((move, self.box(n)) for move, n in Ten().moves(state.n))

    def is_goal(self, state: Any) -> bool:
        return bool(state.n == 10)

    def heuristic(self, state: Any) -> int:
        return int(state.n < 10)


@every_question
def test_an_exception_at_any_call_comes_back_and_leaves_nothing(ask: Callable[..., Any]) -> None:
    alive: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
    calls_left = 0

    def fuse() -> None:
        nonlocal calls_left
        calls_left -= 1
        assert calls_left >= -1, "a callback ran after the exception"
        if calls_left < 0:
            raise Oops

    class Fused:
        def __init__(self, n: int) -> None:
            fuse()
            self.n = n
            alive[id(self)] = self

        def __hash__(self) -> int:
            fuse()
            return self.n

        def __eq__(self, other: Any) -> bool:
            fuse()
            return bool(self.n == other.n)

    for calls in itertools.count():
        calls_left = calls
        try:
            ask(Boxed(Fused))
            break
        except Oops as error:
            assert traceback.extract_tb(error.__traceback__)[-1].name == "fuse"  # noqa: PT017
        assert not alive
    assert calls > 20
    assert not alive


@pytest.mark.parametrize("method", ["start", "moves", "is_goal", "heuristic", "state_label"])
@pytest.mark.parametrize("kind", [Oops, TypeError, StopIteration, OverflowError, SystemExit])
def test_the_very_exception_is_raised(method: str, kind: type[BaseException]) -> None:
    error = kind("mine")

    def fail(*_: object) -> NoReturn:
        raise error

    with pytest.raises(kind) as caught:
        ps.search_tree(ten_with(**{"heuristic": lambda _: 0, method: fail}), "astar")
    assert caught.value is error
    assert (caught.traceback[-1].name, error.__context__) == ("fail", None)


@pytest.mark.parametrize(
    ("methods", "says"),
    [
        ({"start": lambda: [1]}, r"hashable, and \[1\] is not .* a tuple for a list"),
        ({"moves": lambda _: [("a", ({},))]}, r"hashable, and \(\{\},\) is not"),
        ({"moves": lambda _: [2]}, r"moves\(1\) yields 2; write `yield move, next_state`"),
        ({"moves": lambda _: ["ab"]}, r"yields 'ab'; write"),
        ({"moves": lambda _: [(1, 2, 3, 4)]}, r"yields \(1, 2, 3, 4\); write"),
        ({"moves": lambda _: None}, r"moves\(1\) returns None; write"),
        ({"start": 1}, r"`start` is not a method; write `def start\(self\)`"),
        ({"is_goal": None}, r"write `def is_goal\(self, state\)`"),
    ],
)
def test_a_mistake_gets_what_to_write(methods: dict[str, object], says: str) -> None:
    with pytest.raises(TypeError, match=says):
        ps.solve(ten_with(**methods))


def test_a_class_is_no_puzzle() -> None:
    with pytest.raises(TypeError, match=r"write Ten\(\)"):
        ps.solve(Ten)  # type: ignore[call-overload]


def test_endless_moves_are_refused() -> None:
    with pytest.raises(ValueError, match="must come to an end"):
        ps.solve(ten_with(moves=lambda _: itertools.repeat(("stay", 1))))


def test_states_that_compare_by_identity_must_be_the_same_objects() -> None:
    class Plain:
        def __init__(self, n: int) -> None:
            self.n = n

    with pytest.raises(TypeError, match=r"@dataclass\(frozen=True\)"):
        ps.solve(Boxed(Plain))
    assert ps.solve(Boxed([Plain(n) for n in range(11)].__getitem__)).length == 4

    class Lamp(Enum):
        OFF = 0
        ON = 1

    off, on = Lamp.OFF, Lamp.ON
    lamp = ten_with(start=lambda: off, moves=lambda _: [["on", on]], is_goal=lambda s: s is on)
    assert ps.solve(lamp).states == [off, on]


def test_states_whose_hashes_collide_stay_apart() -> None:
    class Colliding(Box):
        def __hash__(self) -> int:
            return 7

    assert ps.census(Boxed(Colliding)).by_depth == ps.census(Ten()).by_depth
    assert ps.solve(Boxed(Colliding)).length == 4


def test_a_solution_shows_real_states_where_equal_ones_differ() -> None:
    @dataclass(frozen=True)
    class Trail:
        n: int
        played: str = field(default="", compare=False)

    puzzle = ten_with(
        start=lambda: Trail(1),
        moves=lambda at: [(m, Trail(n, at.played + m[0])) for m, n in Ten().moves(at.n)],
        is_goal=lambda at: at.n == 10,
    )
    ends = [result.states[-1].played for result in ps.solutions(puzzle) if result.states]
    assert ends == ["ddad", "adad"]


@every_question
@pytest.mark.parametrize("seed", range(30))
def test_lawless_states_get_an_answer_or_a_law_error(ask: Callable[..., Any], seed: int) -> None:
    rng = random.Random(seed)
    fickleness = rng.choice([0.02, 0.2, 1])

    class Fickle(Box):
        def __hash__(self) -> int:
            return rng.randrange(3) if seed % 2 and rng.random() < fickleness else self.n % 3

        def __eq__(self, other: Any) -> bool:
            return rng.random() < 0.5 if rng.random() < fickleness else bool(self.n == other.n)

    with suppress(ps.LawError, ps.GaveUpError):
        assert ask(Boxed(Fickle), max_states=300, timeout=2) is not None


def test_conform_finds_moves_that_vary() -> None:
    numbers = itertools.count()
    with pytest.raises(ps.LawError, match="two calls of `moves` differ"):
        ps.conform(ten_with(moves=lambda _: [(next(numbers), 1)]))


def test_a_search_expands_a_state_about_once() -> None:
    calls: Counter[int] = Counter()

    def moves(n: int) -> Any:
        calls[n] += 1
        return Endless().moves(n)

    assert ps.solve(ten_with(moves=moves, is_goal=lambda n: n == 20_000)).length == 14
    assert calls.total() < 1.1 * 10_000


def test_a_callback_may_search_too() -> None:
    def remaining(n: int) -> float:
        assert ps.solve(ps.pots(3, 5, 4)).length == 6
        return float(ps.distances(Ten(), to_goal=True)[n])

    assert ps.solve(ten_with(heuristic=remaining), strategy="greedy").expanded == 4


def test_endless_nesting_is_a_recursion_error_at_any_recursion_limit() -> None:
    puzzle: Any = ten_with(is_goal=lambda _: ps.solve(puzzle))
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**6)
    try:
        with pytest.raises(RecursionError):
            ps.solve(puzzle)
    finally:
        sys.setrecursionlimit(limit)
    assert ps.solve(Ten()).length == 4


def test_steps_cannot_be_taken_from_inside_a_step_or_from_another_thread() -> None:
    puzzle = ten_with(is_goal=lambda n: n > 2 and next(steps))
    steps: ps.Steps[int, str] = ps.steps(puzzle, "bfs")
    with ThreadPoolExecutor() as pool, pytest.raises(RuntimeError, match="on the thread"):
        pool.submit(next, steps).result()
    with pytest.raises(ValueError, match="already executing"):
        list(steps)


def test_threads_search_side_by_side() -> None:
    def work(depth: int) -> int:
        return ps.census(Endless(), depth=depth, threads=4).states

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(10, 14))) == [2047, 4095, 8191, 16383]
