"""Ordinary mistakes in a Python puzzle. Each gets the right answer or an error that names it."""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pytest

import puzzle_search as ps
from puzzles import Ten, every_question, puzzle, ten_with


@dataclass(unsafe_hash=True)
class Dial:
    at: int = 0


class Lamps:
    def __init__(self) -> None:
        self.rows = [[0], [0]]

    def __eq__(self, other: Any) -> bool:
        return bool(self.rows == other.rows)

    def __hash__(self) -> int:
        return hash(str(self.rows))


class Cell:
    def __init__(self, n: int) -> None:
        self.n = n


def turn(dial: Dial) -> Any:
    for step in (1, -1):
        dial.at += step
        yield step, dial


def switch(lamps: Lamps) -> Any:
    for row in (0, 1):
        after = copy.copy(lamps)
        after.rows[row][0] ^= 1
        yield row, after


def append(numbers: list[int]) -> Any:
    numbers.append(1)
    return [("more", numbers)]


def late(dial: Dial) -> Any:
    """Only one state in the middle is changed."""
    dial.at += dial.at == 7
    return [("on", Dial(dial.at + 1))] if dial.at < 10 else []


@every_question
@pytest.mark.parametrize(
    "make",
    [
        lambda: puzzle(Dial(), turn, lambda dial: dial.at == 1),
        lambda: puzzle(Lamps(), switch, lambda lamps: lamps.rows == [[1], [1]]),
        lambda: puzzle([], append, lambda numbers: len(numbers) == 9, key=tuple),
        lambda: puzzle(Dial(), late, lambda dial: dial.at == 10),
    ],
)
def test_a_state_that_is_changed_in_place(ask: Callable[..., Any], make: Callable[[], Any]) -> None:
    with pytest.raises(ps.LawError, match="changed in place"):
        ask(make())


@pytest.mark.parametrize(
    ("part", "says"),
    [
        (lambda: Cell(0), "two Cell objects are never equal"),
        (lambda: frozenset([(Cell(0),)]), "two Cell objects are never equal"),
        (lambda: float("nan"), "holds a NaN"),
    ],
)
def test_a_part_that_is_never_equal(part: Callable[[], object], says: str) -> None:
    def walk(state: Any) -> Any:
        # It first appears some moves from the start.
        return [(k, (n, part() if n > 2 else 0)) for k in (1, 2) if (n := state[0] + k) < 9]

    with pytest.raises(TypeError, match=says):
        ps.census(puzzle((0, 0), walk))


def test_a_part_that_is_shared_may_be_compared_by_identity() -> None:
    cells = [Cell(n) for n in range(5)]
    ring = ps.from_fn((cells[0], math.nan), lambda at: [(cells[(at[0].n + 1) % 5], math.nan)])
    assert ps.census(ring).states == 5


@pytest.mark.parametrize("answer", [None, (False, "no"), (n for n in "no"), len])
def test_a_goal_test_that_gives_no_answer(answer: object) -> None:
    with pytest.raises(TypeError, match=r"is_goal\(1\) returned .* must `return` True or False"):
        ps.solve(ten_with(is_goal=lambda _: answer))


@pytest.mark.parametrize(
    ("start", "item"),
    [
        ("A", ("B", 1)),
        (("A",), (("B",), "drive", 1)),
        ((0, 0), ((0, 1), 2.5)),
        ((0, 0), (0, 1)),
        (0, (1, "up")),
    ],
)
def test_moves_in_another_order(start: object, item: object) -> None:
    slip = puzzle(start, lambda state: [item] if state == start else [])
    with pytest.raises(TypeError, match="the order is `yield move, next_state`"):
        ps.solve(slip)


def test_a_start_may_be_unlike_the_other_states() -> None:
    moves: dict[object, Any] = {"start": [("enter", (0, 0))], (0, 0): [("east", (1, 0))]}
    assert ps.solve(puzzle("start", moves.__getitem__, lambda at: at == (1, 0))).length == 2


def test_a_list_is_graded_by_its_very_moves() -> None:
    one = puzzle(0, lambda n: [("R", 1)] if n == 0 else [], lambda n: n == 1)
    answers: list[list[Any]] = [["R"], ["R'"], ["r"], ["R", "R"], ["R R"], [], [1, "R"]]
    grades = ["optimal", "illegal", "illegal", "illegal", "illegal", "incomplete", "illegal"]
    assert [ps.check(one, answer).status for answer in answers] == grades
    assert ps.check(one, ["R'"]).reason == 'move 1, "R\'", cannot be played in 0; open moves: R'
    long = ["double", "double", "double", "add", "add"]
    assert ps.check(Ten(), long).reason == "5 moves, where 4 moves would do"


def test_a_list_may_leave_from_any_start() -> None:
    assert ps.check(ten_with(starts=lambda: [1, 5]), ["double"]).status == "optimal"


def test_only_a_solution_or_an_optimal_grade_is_true() -> None:
    assert ps.solve(Ten())
    assert ps.solve(ten_with(start=lambda: 10))
    assert ps.solve(Ten(), strategy="dfs")
    assert not ps.solve(ten_with(start=lambda: 11))
    assert not ps.solve(Ten(), max_depth=1)
    assert not ps.check(Ten(), ["add"])
    assert ps.check(Ten(), ["add", "double", "add", "double"])


def test_a_cost_method_is_used() -> None:
    result = ps.solve(ten_with(cost=lambda n, move: 7 if move == "double" else 1))
    assert (result.cost, result.moves) == (9, ["add"] * 9)


def test_a_rare_free_move_is_not_missed() -> None:
    def moves(n: int) -> Any:
        if n == 0:
            yield "left", 1
            yield "right", 2
        elif n == 1:
            yield "walk", 3
        elif n == 2:
            yield "teleport", 3, 0

    assert ps.solve(puzzle(0, moves, lambda n: n == 3)).moves == ["right", "teleport"]
