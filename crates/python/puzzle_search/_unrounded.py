"""All the cheapest solutions, for costs that no `Scale` holds exactly, such as square roots.

Rounding each cost would break ties: twice the root of 2 would differ from the root of 8. So this is
A* on the costs as they are, where sums within rounding of each other are equal. It keeps every tied
way into each state, and the solutions are the paths along those.
"""

import heapq
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from . import _native
from ._asking import Asker
from ._errors import GaveUpError, LawError
from ._made import estimate
from ._numbers import DOUBT, Parts, exact, order, parts, plus, shown_cost, sure_order


class _Way(NamedTuple):
    """A move into a state."""

    source: "_Node"
    #: Its place among the moves of the source.
    place: int


@dataclass(eq=False)
class _Node:
    at: _native.Cursor
    #: The least cost so far, and how many costs it adds up. A start has no parts.
    cost: Parts
    terms: int
    #: A lower bound on the first part of the cost that remains.
    bound: float
    #: The ways in that give that cost.
    ways: list[_Way] = field(default_factory=list)
    #: A cost that is more, but by so little that it may be a tie.
    rival: Parts | None = None
    is_start: bool = False


class Cheapest:
    """The cheapest solutions of a Python puzzle. Making it runs the search."""

    def __init__(self, asker: Asker) -> None:
        self._rules = asker.rules
        limits = asker.limits
        for name in ("max_depth", "engine"):
            if limits.get(name) is not None:
                raise ValueError(f"{name} does not go with costs that are not exact fractions")
        starts = _native.Cursor.starts(asker.rules, asker.scale)
        self._guard = _native.Guard(starts[0], asker.keywords())
        self._max_cost = None if limits.get("max_cost") is None else parts(limits["max_cost"])
        self._nodes: dict[object, _Node] = {}
        self._frontier: list[tuple[Any, ...]] = []
        self._serials = itertools.count()
        self._goals: list[_Node] = []
        self.expanded = 0
        for start in starts:
            self._reach(start, (0,), None)
        self._search()
        self._sources = self._trace_back()

    def _search(self) -> None:
        best = math.inf
        is_cut = False
        while self._frontier:
            least, _, _, node, cost = heapq.heappop(self._frontier)
            if least > best * (1 + DOUBT):
                break
            if cost is not node.cost:
                continue
            if self._is_too_dear((least * (1 - DOUBT),), 0) or self._is_too_dear(cost, node.terms):
                is_cut = True
                continue
            if node.at.is_goal():
                best = min(best, cost[0])
                self._goals.append(node)
                continue
            self.expanded += 1
            self._guard.check(self.expanded)
            for place, (_, after, given) in enumerate(node.at.successors()):
                step = tuple(it if type(it) in (int, float) else exact(it) for it in parts(given))
                self._reach(after, plus(cost, step) if node.terms else step, _Way(node, place))
        if is_cut and not self._goals:
            raise GaveUpError("gave up at the cost limit; raise max_cost to go on")

    def _is_too_dear(self, cost: Parts, terms: int) -> bool:
        return (
            self._max_cost is not None
            and order(cost[: len(self._max_cost)], self._max_cost, terms) > 0
        )

    def _reach(self, at: _native.Cursor, cost: Parts, way: _Way | None) -> None:
        terms = way.source.terms + 1 if way else 0
        node = self._nodes.get(at.key)
        if node is None:
            given = estimate(self._rules, at) if self._rules.heuristic else 0
            bound = _native.first_bound(given, at.state)
            node = self._nodes[at.key] = _Node(at, cost, terms, bound, is_start=way is None)
        else:
            sign = order(cost, node.cost, terms + node.terms)
            if sign == 0:
                node.ways += [way] if way and way not in node.ways else []
                return
            if sign > 0:
                node.rival = min(node.rival or cost, cost)
                return
            node.rival, node.cost, node.terms = node.cost, cost, terms
        node.ways = [way] if way else []
        if node.bound < math.inf:
            entry = (cost[0] + node.bound, cost, next(self._serials), node, cost)
            heapq.heappush(self._frontier, entry)

    def _best_goals(self, *, must_be_sure: bool) -> list[_Node]:
        compare = sure_order if must_be_sure else order
        best: list[_Node] = []
        for goal in dict.fromkeys(self._goals):
            sign = compare(goal.cost, best[0].cost, goal.terms + best[0].terms) if best else -1
            best = [goal] if sign < 0 else [*best, goal] if sign == 0 else best
        return best

    def _trace_back(self) -> dict[_Node, list[_Node]]:
        """Each state on a cheapest solution, with those before it. Holds the heuristic to them."""
        sources: dict[_Node, list[_Node]] = {}
        waiting = self._best_goals(must_be_sure=False)
        least = waiting[0].cost[0] if waiting else 0
        while waiting:
            node = waiting.pop()
            if node not in sources:
                if node.cost[0] + node.bound > least * (1 + DOUBT):
                    raise _overestimate(node, least - node.cost[0])
                sources[node] = [way.source for way in node.ways]
                waiting += sources[node]
        return sources

    def count(self) -> int:
        """Raises `PrecisionError` if the floats leave a tie in doubt."""
        goals = self._best_goals(must_be_sure=True)
        sources = self._sources
        for node in sources:
            if node.rival is not None:
                sure_order(node.cost, node.rival, 2 * node.terms)
        counts: dict[_Node, int] = {}
        try:
            for node in TopologicalSorter(sources).static_order():
                counts[node] = node.is_start + sum(counts[source] for source in sources[node])
        except CycleError:
            raise ValueError(
                "there are infinitely many cheapest solutions: some pass a cycle of free moves"
            ) from None
        return sum(counts[goal] for goal in goals)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """The fields of each solution. Only the first is sure to come if `count` would raise."""
        for goal in self._best_goals(must_be_sure=False):
            # Depth first from the goal back. A path is its first way and the path after that.
            waiting: list[tuple[_Node, Any]] = [(goal, None)]
            while waiting:
                self._guard.check(0)
                node, path = waiting.pop()
                if node.is_start:
                    yield self._play(node, path)
                waiting += [(way.source, (way, node, path)) for way in reversed(node.ways)]

    def _play(self, start: _Node, path: Any) -> dict[str, Any]:
        """Equal states may look different, so the moves are played again from the start."""
        at = start.at
        moves, states, costs = [], [at.state], []
        while path is not None:
            way, target, path = path
            move, at, cost = _matching(at, way, target)
            moves.append(move)
            states.append(at.state)
            costs.append(cost)
        return {"status": "solved", "moves": moves, "states": states, "costs": costs, "units": 0}


def _overestimate(node: _Node, remaining: Any) -> LawError:
    return LawError(
        f"in state {node.at.label()}, the heuristic says {shown_cost(node.bound)}, but a goal "
        f"costs {shown_cost(remaining)}; an overestimate proves no solution best, so correct it, "
        "or ask for any solution with `any=True`"
    )


def _matching(at: _native.Cursor, way: _Way, target: _Node) -> tuple[Any, _native.Cursor, Any]:
    """The move from `at` that stands for `way`, whose source may be a twin with another order."""

    def alike(source: _native.Cursor) -> list[tuple[int, tuple[Any, _native.Cursor, Any]]]:
        moves = enumerate(source.successors())
        return sorted((it for it in moves if it[1][1].key == target.at.key), key=_cost_of)

    places = [place for place, _ in alike(way.source.at)]
    own = alike(at)
    if len(own) != len(places) or way.place not in places:
        raise _native.unsteady(at.state)
    return own[places.index(way.place)][1]


def _cost_of(numbered: tuple[int, tuple[Any, _native.Cursor, Any]]) -> Parts:
    return parts(numbered[1][2])
