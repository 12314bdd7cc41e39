"""A puzzle from one function."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy
import pytest

import puzzle_search as ps

ROADS: Any = {"A": {"B": 1, "C": 5}, "B": {"C": 1}, "C": {}}


def test_costs_come_from_a_dict_or_a_function() -> None:
    by_dict = ps.from_fn("A", ROADS.__getitem__, goal="C")
    by_function = ps.from_fn(
        "A", lambda at: list(ROADS[at]), goal="C", cost=lambda a, b: ROADS[a][b]
    )
    for roads in (by_dict, by_function):
        result = ps.solve(roads)
        assert (result.cost, result.moves, result.states) == (2, ["B", "C"], ["A", "B", "C"])
        assert ps.check(roads, ["C"]).reason == "cost 5, where cost 2 would do"
        assert roads.moves("A") == [("B", "B", 1), ("C", "C", 5)]


def test_a_census_and_distances_need_no_goal() -> None:
    roads = ps.from_fn("A", ROADS.__getitem__)
    assert (ps.census(roads).states, ps.distances(roads)) == (3, {"A": 0, "B": 1, "C": 2})
    for ask in (ps.solve, ps.count, ps.compare):
        with pytest.raises(TypeError, match="no goal to search for; give `goal=`"):
            ask(roads)


def test_a_start_may_be_unlike_the_other_states() -> None:
    trips: dict[object, Any] = {"home": [("mill", 1)], ("mill", 1): [("town", 0)]}
    assert ps.solve(ps.from_fn("home", trips.__getitem__, is_goal=lambda at: at == ("town", 0)))


def test_none_may_be_the_goal() -> None:
    chain: dict[int | None, list[int | None]] = {0: [1], 1: [None]}
    assert ps.solve(ps.from_fn(0, chain.__getitem__, goal=None)).states == [0, 1, None]


@pytest.mark.parametrize(("form", "key"), [(list, tuple), (numpy.array, numpy.ndarray.tobytes)])
@pytest.mark.parametrize("reversible", [False, True])
def test_a_key_admits_states_that_have_no_hash(form: Any, key: Any, reversible: bool) -> None:
    def flips(stack: Any) -> Any:
        return [form([*stack[:n][::-1], *stack[n:]]) for n in range(2, len(stack) + 1)]

    goal = form([1, 2, 3, 4])
    pancakes = ps.from_fn(form([2, 4, 1, 3]), flips, goal=goal, key=key, reversible=reversible)
    result = ps.solve(pancakes)
    assert result.status == "solved"
    assert (result.length, list(result.states[-1])) == (4, [1, 2, 3, 4])
    assert ps.check(pancakes, result.moves).status == "optimal"
    assert ps.census(pancakes).by_depth == [1, 3, 6, 11, 3]
    assert ps.distances(pancakes)[key(goal)] == 4
    assert len(ps.graph(pancakes).to_networkx()) == 24


def test_a_key_gives_symmetry_and_the_solution_stays_real() -> None:
    def steps(at: tuple[int, int]) -> Any:
        return [to for to in [(at[0], at[1] + 1), (at[0] + 1, at[1])] if max(to) < 4]

    walk = ps.from_fn((0, 0), steps, goal=(3, 1), key=lambda at: tuple(sorted(at)))
    assert ps.census(walk).states == 10
    states = ps.solve(walk).states or []
    assert len(states) == 5
    assert all(after in steps(at) for at, after in pairwise(states))


def test_a_reversible_puzzle_is_searched_from_both_ends() -> None:
    calls = []

    def toggles(bits: int) -> list[int]:
        calls.append(bits)
        return [bits ^ 1 << place for place in range(20)]

    assert ps.solve(ps.from_fn(0, toggles, goal=63, reversible=True)).length == 6
    # From one end it would expand all 6,196 states within four moves.
    assert len(calls) < 1000


def test_a_false_claim_of_reversibility_is_caught() -> None:
    one_way = ps.from_fn(1, lambda n: [n * 2, n + 1], goal=100, reversible=True)
    with pytest.raises(ps.LawError, match="reversible"):
        ps.solve(one_way)


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: ps.from_fn("A", ROADS, goal="C"), r"write its_name\.__getitem__"),
        (lambda: ps.from_fn(0, lambda n: [], goal=lambda n: n), "give a function as `is_goal=`"),
        (lambda: ps.from_fn("A", ROADS.__getitem__, goal=["B", "C"]), "`goal` is one state"),
        (lambda: ps.from_fn(0, lambda n: [], goal=1, is_goal=bool), "not both"),
        (lambda: ps.from_fn("A", lambda at: ROADS[at].items(), goal="C"), "give states alone"),
        (lambda: ps.from_fn("A", ROADS.__getitem__, goal="C", cost=lambda a, b: 1), "not both"),
        (lambda: ps.from_fn(0, ROADS.get, goal=1), r"neighbours\(0\) returns None"),
        (lambda: ps.from_fn("ab", lambda word: word[::-1], goal="ba"), "give a list of states"),
        (lambda: ps.from_fn({"a": 0}, lambda at: [], goal={"a": 1}, key=tuple), "drops a dict's"),
        (lambda: ps.from_fn([0], lambda at: [], goal=[1], key=print), "returned None"),
        (lambda: ps.from_fn([0], lambda at: [], goal=[1]), "give the puzzle a `key`"),
        (lambda: ps.from_fn((0, 0), lambda at: [], goal=[1, 1]), "must be hashable"),
    ],
)
def test_a_mistake_is_explained(make: Callable[[], Any], says: str) -> None:
    with pytest.raises(TypeError, match=says):
        ps.solve(make())
