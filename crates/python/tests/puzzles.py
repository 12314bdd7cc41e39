"""Small puzzles for the tests."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import pytest

import puzzle_search as ps


class Ten:
    """Reach 10 from 1 by doubling and by adding one."""

    def start(self) -> Any:
        return 1

    def moves(self, n: Any) -> Any:
        if n <= 5:
            yield "double", n * 2
        if n < 10:
            yield "add", n + 1

    def is_goal(self, n: Any) -> bool:
        return bool(n == 10)


class Endless(Ten):
    """A binary tree with no goal."""

    def moves(self, n: Any) -> Any:
        return [("left", 2 * n), ("right", 2 * n + 1)]

    def is_goal(self, n: Any) -> bool:
        return False


def ten_with(**methods: object) -> Any:
    """`Ten` with these attributes in place of its own."""
    puzzle = Ten()
    vars(puzzle).update(methods)
    return puzzle


def puzzle(start: object, moves: Any, is_goal: Any = lambda _: False, **methods: object) -> Any:
    return SimpleNamespace(start=lambda: start, moves=moves, is_goal=is_goal, **methods)


@dataclass
class Network:
    """From node 0 to `goal`. Each node has a list of (target, cost), and a move is its index."""

    edges: list[list[tuple[int, Any]]]
    goal: int
    heuristic: Callable[[int], Any] | None = None

    def start(self) -> int:
        return 0

    def moves(self, node: int) -> Iterator[tuple[int, int] | tuple[int, int, float]]:
        for index, (target, cost) in enumerate(self.edges[node]):
            yield (index, target) if cost is None else (index, target, cost)

    def is_goal(self, node: int) -> bool:
        return node == self.goal


def random_network(rng: random.Random, cost: Callable[[random.Random], object]) -> Network:
    size = rng.randint(1, 14)
    edges = [
        [(rng.randrange(size), cost(rng)) for _ in range(rng.randint(0, 4))] for _ in range(size)
    ]
    return Network(edges, rng.randrange(size))


#: Every question that searches, run to its end.
QUESTIONS: dict[str, Callable[..., Any]] = {
    "solve": ps.solve,
    "any": lambda puzzle, **limits: ps.solve(puzzle, any=True, **limits),
    "strategy": lambda puzzle, **limits: ps.solve(puzzle, strategy="bfs", **limits),
    "solver": lambda puzzle, **limits: ps.solver(puzzle, **limits).solve_from(puzzle.start()),
    "census": ps.census,
    "count": ps.count,
    "solutions": lambda puzzle, **limits: list(ps.solutions(puzzle, **limits)),
    "distances": ps.distances,
    "to_goal": lambda puzzle, **limits: ps.distances(puzzle, to_goal=True, **limits),
    "compare": lambda puzzle, **limits: ps.compare(puzzle, "ucs", **limits)[0],
    "steps": lambda puzzle, **limits: _finished(ps.steps(puzzle, "bfs", frontier=False, **limits)),
    "check": lambda puzzle, **limits: ps.check(puzzle, "impossible", **limits),
    "graph": lambda puzzle, **limits: ps.graph(puzzle, **limits).edges,
    "search_tree": lambda puzzle, **limits: ps.search_tree(puzzle, "bfs", **limits),
}
every_question = pytest.mark.parametrize("ask", QUESTIONS.values(), ids=list(QUESTIONS))


def _finished(steps: ps.Steps[Any, Any]) -> object:
    for _ in steps:
        pass
    return steps.result
