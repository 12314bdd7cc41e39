"""The facts that a class may state. Each keeps the answers, and a false one is caught."""

import gc
import math
import random
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import pytest

import puzzle_search as ps
from puzzles import Endless, Network, puzzle, random_network, ten_with

Stack = tuple[int, ...]


class Pancakes:
    """A move is how many to flip."""

    def __init__(self, stack: Stack, **facts: object) -> None:
        self.stack = stack
        self.calls: Counter[Stack] = Counter()
        vars(self).update(facts)

    def start(self) -> Stack:
        return self.stack

    def moves(self, stack: Stack) -> Iterator[tuple[int, Stack]]:
        self.calls[stack] += 1
        for n in range(2, len(stack) + 1):
            yield n, stack[n - 1 :: -1] + stack[n:]

    def goal_states(self) -> list[Stack]:
        return [tuple(sorted(self.stack))]


#: Found by a breadth-first search from one end, as the first test checks.
HARD, HARD_LENGTH = (1, 3, 2, 4, 6, 8, 5, 7), 9


def keeping(*kept: int) -> Callable[[Stack], Stack]:
    return lambda stack: tuple(size if size in kept else 0 for size in stack)


def test_moves_is_called_once_for_a_state_but_for_the_last_few() -> None:
    plain = Pancakes(HARD)
    assert ps.solve(plain).length == HARD_LENGTH
    assert len(plain.calls) > 30_000
    assert plain.calls.total() < len(plain.calls) + 100


@pytest.mark.parametrize(
    "facts",
    [
        {"is_reversible": True},
        {"is_reversible": lambda: True},
        {"predecessors": lambda stack: [stack[n - 1 :: -1] + stack[n:] for n in range(2, 9)]},
    ],
)
def test_a_way_back_saves_most_calls(facts: dict[str, object]) -> None:
    both_ends = Pancakes(HARD, **facts)
    assert ps.solve(both_ends).length == HARD_LENGTH
    assert both_ends.calls.total() < 3_000
    assert ps.solve(both_ends, strategy="bidirectional").length == HARD_LENGTH


def test_a_large_search_names_the_fact_that_would_help() -> None:
    assert ps.solve(Endless(), max_states=100).advice is None
    assert "`is_reversible`" in str(ps.solve(Endless(), max_states=130_000).advice)


def test_abstractions_are_a_heuristic() -> None:
    tables = [keeping(1, 2, 3, 4), ps.Abstraction(keeping(5, 6, 7, 8))]
    blurred = Pancakes(HARD, is_reversible=True, abstractions=lambda: tables)
    assert ps.solve(blurred, engine="idastar", max_states=500_000).length == HARD_LENGTH
    assert any(0 in stack for stack in blurred.calls)


def test_may_follow_prunes_a_depth_first_search() -> None:
    def calls(**facts: object) -> int:
        expanded = []

        def moves(at: Stack) -> Any:
            expanded.append(at)
            return [(n, (*at[:n], at[n] + 1, *at[n + 1 :])) for n in range(3)]

        walk = puzzle((0, 0, 0), moves, (2, 2, 2).__eq__, heuristic=lambda _: 0, **facts)
        assert ps.solve(walk, engine="idastar").length == 6
        return len(expanded)

    assert calls(may_follow=lambda last, following: last <= following) < calls() / 2


def test_twins_are_stored_once_and_solutions_stay_real() -> None:
    def moves(at: Stack) -> Any:
        steps = [("x", (at[0] + 1, at[1])), ("y", (at[0], at[1] + 1))]
        return [step for step in steps if max(step[1]) < 4]

    walk = puzzle((0, 0), moves, (3, 3).__eq__, canonical=lambda at: tuple(sorted(at)))
    ps.conform(walk)
    assert (ps.census(walk).states, ps.count(walk)) == (10, math.comb(6, 3))
    assert ps.check(walk, ps.solve(walk).moves or []).status == "optimal"


@pytest.mark.parametrize(
    ("facts", "says"),
    [
        ({"goal_states": lambda: [9]}, "goal"),
        ({"goal_states": lambda: [10], "is_reversible": True}, "reversible"),
        (
            {"goal_states": lambda: [10], "predecessors": lambda n: [n - 1] * (n > 1)},
            "predecessors",
        ),
        ({"canonical": lambda n: min(n, 5)}, "canonical"),
        ({"may_follow": lambda last, following: last == following}, "may_follow|follow"),
        ({"goal_states": lambda: [10], "abstractions": lambda: [lambda n: n * n]}, "abstraction"),
    ],
)
def test_conform_finds_a_false_fact(facts: dict[str, object], says: str) -> None:
    with pytest.raises(ps.LawError, match=says):
        ps.conform(ten_with(**facts))


@pytest.mark.parametrize(
    ("facts", "says"),
    [
        ({"predecessors": lambda n: []}, "write `def goal_states"),
        ({"abstractions": lambda: [abs]}, "write `def goal_states"),
        ({"goal_states": lambda: 10}, r"goal_states\(\) returned 10; it must `return` a list"),
        ({"is_reversible": lambda: None}, "must be True or False"),
        ({"canonical": lambda n: None}, r"canonical\(1\) returned None"),
    ],
)
def test_a_fact_in_the_wrong_form_is_explained(facts: dict[str, object], says: str) -> None:
    with pytest.raises(TypeError, match=says):
        ps.solve(ten_with(**facts))


@pytest.mark.parametrize("unit", [None, 2, 0.1, math.sqrt(2)])
@pytest.mark.parametrize("seed", range(10))
def test_a_solver_agrees_with_the_distances(unit: float | None, seed: int) -> None:
    network: Any = random_network(
        random.Random(seed), lambda rng: unit and unit * rng.randint(1, 3)
    )
    nodes = range(len(network.edges))
    network.starts = lambda: nodes
    remaining = ps.distances(network, to_goal=True)
    network.goal_states = lambda: [network.goal]
    network.predecessors = lambda to: [at for at in nodes if to in dict(network.edges[at])]
    solver = ps.solver(network)
    for node in nodes:
        assert solver.solve_from(node).cost == pytest.approx(remaining.get(node))


def test_a_solver_keeps_its_work() -> None:
    pancakes = Pancakes(HARD, is_reversible=True)
    stacks = [tuple(random.Random(seed).sample(HARD, 8)) for seed in range(40)]
    alone = [Pancakes(stack, is_reversible=True) for stack in stacks]
    solver = ps.solver(pancakes)
    assert [solver.solve_from(it).length for it in stacks] == [ps.solve(it).length for it in alone]
    assert pancakes.calls.total() < sum(it.calls.total() for it in alone)


def test_a_solver_outlives_an_exception_and_is_freed_with_its_puzzle() -> None:
    network: Any = Network([[(1, None)], [], [(9, None)]], 1)
    network.solver = ps.solver(network)
    with pytest.raises(IndexError):
        network.solver.solve_from(2)
    assert network.solver.solve_from(0).length == 1
    alive = weakref.ref(network)
    del network
    gc.collect()
    assert alive() is None
