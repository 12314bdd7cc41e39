"""Routes in a graph. A file is read as the command line reads it, and any other graph keeps
Python's own places and numbers."""

import csv
import io
import math
import os
import warnings
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from numbers import Number
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias

from . import _native
from ._built_in import FileName, compiled
from ._made import BuiltIn
from ._native import shown
from ._numbers import DIGITS, DOUBT, NOISE, decimal_total, shown_cost
from ._questions import distances
from ._rules import PythonRules, goal_test

#: An attribute's name, a function of an edge's ends and attributes, or `None` for no costs.
Weight: TypeAlias = str | Callable[[Any, Any, Any], Any] | None
#: For each place, the cost of the cheapest edge to each neighbour.
Adjacency: TypeAlias = dict[Any, dict[Any, Any]]


class NetworkXGraph(Protocol):
    """What is read of a NetworkX graph."""

    def adjacency(self) -> Iterable[tuple[Any, Any]]: ...
    def is_directed(self) -> bool: ...
    def is_multigraph(self) -> bool: ...


def route(
    edges: FileName | NetworkXGraph | Iterable[Sequence[Any]],
    start: Hashable | list[Any],
    goal: Hashable | list[Any] = None,
    *,
    weight: Weight = "weight",
    directed: bool | None = None,
    estimates: FileName | Mapping[Any, float] | None = None,
    positions: FileName | Mapping[Any, Sequence[float]] | None = None,
    columns: str | Iterable[str | int] | None = None,
    separator: Literal["comma", "semicolon", "tab", "space", "bar"] | None = None,
) -> BuiltIn[Any, Any]:
    """The cheapest route through a graph. A state is a place, and a move the place that it reaches.

    `edges` is a NetworkX graph, whose `weight` is read as its own `shortest_path` reads it. Or it
    holds `(from, to)` or `(from, to, cost)`, or names a file that `puzzle route` reads; those edges
    go both ways unless they are `directed`.

    `start` and `goal` are a place, or a list of places. `estimates`, the heuristic, maps places to
    lower bounds, and `positions` maps them to `(x, y)`, for pictures. With a file of edges, both
    may be files too, and `columns` and `separator` are the command's flags.

    >>> from puzzle_search import route, solve
    >>> solve(route([("A", "B", 0.1), ("B", "C", 0.2), ("A", "C", 0.35)], "A", "C")).cost
    0.3
    """
    graph: Any = edges
    is_networkx = hasattr(graph, "adjacency")
    if weight != "weight" and not is_networkx:
        raise TypeError("`weight` is for a NetworkX graph")
    if isinstance(edges, str | os.PathLike):
        titles = (
            columns if columns is None or isinstance(columns, str) else ",".join(map(str, columns))
        )
        file = (Path(edges), titles, separator, bool(directed))
        starts = [str(place) for place in _listed(start, ())]
        goals = [str(place) for place in _listed(goal, ())]
        bounds = _table("name,estimate", estimates, lambda bound: [max(bound, 0)])
        points = _table("name,x,y", positions, list)
        return compiled("route", lambda: _native.route(file, starts, goals, bounds, points), str)
    if not isinstance(estimates, Mapping | None) or not isinstance(positions, Mapping | None):
        raise TypeError("give `estimates` and `positions` as dicts, unless the edges are a file")
    if columns is not None or separator is not None:
        raise TypeError("`columns` and `separator` are for a file")
    if not is_networkx:
        adjacency = _joined(_listed_edges(graph), bool(directed))
    elif directed is None or directed == graph.is_directed():
        adjacency = {place: {} for place in graph} | _joined(_weighted_edges(graph, weight), True)
    else:
        raise ValueError(
            "a NetworkX graph says itself whether it is directed; leave out `directed`"
        )
    rules = _rules(adjacency, start, goal)
    if positions is not None:
        _check_places([place for place in adjacency if place not in positions], "has no position")
        rules = replace(rules, position=positions.__getitem__)
    if estimates is not None:
        rules = replace(rules, heuristic=_lower_bounds(rules, adjacency, estimates).__getitem__)
    return BuiltIn(rules)


def _listed(places: Any, known: Iterable[object]) -> list[Any]:
    if isinstance(places, list | set) or (isinstance(places, frozenset) and places not in known):
        return list(places)
    return [] if places is None else [places]


def _table(
    header: str, given: FileName | Mapping[Any, Any] | None, numbers: Callable[[Any], list[Any]]
) -> str | Path | None:
    """A file's name, or the text of one with the numbers that a dict gives for each place."""
    if not isinstance(given, Mapping):
        return None if given is None else Path(given)
    text = io.StringIO()
    text.write(header + "\n")
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for place, value in given.items():
        writer.writerow([place, *(f"{float(number):.{DIGITS}g}" for number in numbers(value))])
    return text.getvalue()


def _listed_edges(edges: Iterable[Any]) -> list[tuple[Any, Any, Any]]:
    kind = type(edges)
    # The other views do not say that their edges are directed, or hold keys or no weights.
    if kind.__module__.startswith("networkx") and kind.__name__ != "EdgeDataView":
        raise TypeError("pass the NetworkX graph itself, and not its edges: route(graph, ...)")
    if isinstance(edges, Mapping):
        raise TypeError("for a dict of neighbours, write from_fn(start, its_name.__getitem__, ...)")
    listed = []
    for edge in edges:
        if isinstance(edge, str) or not isinstance(edge, Collection) or len(edge) not in (2, 3):
            raise TypeError(f"an edge is (from, to) or (from, to, cost), not {shown(edge)}")
        source, target, cost = (*edge, 1)[:3]
        listed.append((source, target, cost))
    if not listed:
        raise ValueError("a route needs at least one edge")
    if all(cost is None for _, _, cost in listed):
        return [(source, target, 1) for source, target, _ in listed]
    return listed


def _weighted_edges(graph: NetworkXGraph, weight: Weight) -> Iterator[tuple[Any, Any, Any]]:
    """A missing weight is 1, and an edge whose weight is `None` is hidden."""
    is_multigraph = graph.is_multigraph()
    for source, neighbours in graph.adjacency():
        for target, data in neighbours.items():
            if callable(weight):
                costs = [weight(source, target, data)]
            else:
                costs = [it.get(weight, 1) for it in (data.values() if is_multigraph else [data])]
            yield from ((source, target, cost) for cost in costs if cost is not None)


def _joined(edges: Iterable[tuple[Any, Any, Any]], is_directed: bool) -> Adjacency:
    """Keeps the cheapest of parallel edges, and none from a place to itself or of infinite cost."""
    adjacency: Adjacency = {}
    for source, target, cost in edges:
        if type(cost) not in (int, float) or not cost >= 0:
            _check_cost(source, target, cost)
        onward = adjacency.setdefault(source, {})
        back = adjacency.setdefault(target, {})
        if onward is not back and cost < onward.get(target, math.inf):
            onward[target] = cost
            if not is_directed:
                back[source] = cost
    return adjacency


def _check_cost(source: object, target: object, cost: Any) -> None:
    edge = f"the edge from {shown(source)} to {shown(target)} costs {shown(cost)}"
    if not isinstance(cost, Number):
        raise TypeError(f"{edge}, but a cost is an int or a float; pass a NetworkX graph itself")
    if not cost >= 0:  # type: ignore[operator]
        raise ValueError(f"{edge}, but a cost cannot be negative or NaN")


def _check_places(faulty: list[object], fault: str) -> None:
    if faulty:
        raise ValueError(f"the place {shown(faulty[0])} {fault}")


def _rules(adjacency: Adjacency, start: object, goal: object) -> PythonRules:
    starts = _listed(start, adjacency) or list(adjacency)[:1]
    goals = _listed(goal, adjacency)
    _check_places([it for it in starts + goals if it not in adjacency], "is not in the graph")
    if not starts:
        raise ValueError("a route needs at least one place")
    sources: dict[Any, list[Any]] = {place: [] for place in adjacency}
    for source, onward in adjacency.items():
        for target in onward:
            sources[target].append(source)
    has_costs = any(cost != 1 for onward in adjacency.values() for cost in onward.values())

    def labelled(place: object) -> Iterable[tuple[Any, ...]]:
        onward = adjacency[place]
        costs = [onward.values()] if has_costs else []
        return zip(onward, onward, *costs, strict=True)

    return PythonRules(
        title="route",
        starts=starts,
        moves=labelled,
        is_goal=goal_test(goals),
        goals=goals,
        predecessors=sources.__getitem__ if goals else None,
        expects_costs=has_costs,
        total=decimal_total,
    )


def _lower_bounds(
    rules: PythonRules, adjacency: Adjacency, estimates: Mapping[Any, float]
) -> dict[Any, Any]:
    """The estimates, with any that is too high lowered to the true cost."""
    bounds = {place: max(estimates.get(place, 0), 0) for place in adjacency}
    unknown = [place for place in estimates if place not in adjacency]
    if unknown:
        warnings.warn(f"an estimate is not used: no place is {shown(unknown[0])}", stacklevel=3)
    is_consistent = not any(bounds[goal] for goal in rules.goals) and all(
        bounds[source] <= (float(cost) + float(bounds[target])) * (1 + NOISE)
        for source, onward in adjacency.items()
        for target, cost in onward.items()
    )
    if is_consistent or not rules.goals:
        return bounds
    remaining: dict[Any, Any] = distances(BuiltIn(rules), to_goal=True)
    too_high = [it for it, cost in remaining.items() if bounds[it] > float(cost) * (1 + DOUBT)]
    if too_high:
        worst = max(too_high, key=lambda place: float(bounds[place]) - float(remaining[place]))
        warnings.warn(
            f"the estimate overestimates at `{worst}` ({shown_cost(bounds[worst])}, where "
            f"{shown_cost(remaining[worst])} remains), so the true cost is used there",
            stacklevel=3,
        )
    for place, cost in remaining.items():
        # A true cost with all its digits in use may have been rounded up.
        is_rounded = isinstance(cost, float) and float(f"{cost:.{DIGITS - 3}g}") != cost
        bounds[place] = min(bounds[place], cost * (1 - 10 * DOUBT) if is_rounded else cost)
    return bounds
