"""The puzzles that this package makes, as objects that can also be played."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from types import EllipsisType
from typing import Any, Generic, Protocol, TypeVar

from . import _native
from ._boards import Card, cards_svg
from ._laws import check_goal
from ._numbers import Cost
from ._rules import AnyRules, CompiledRules, M, PythonRules, S, from_methods
from ._scale import Scale, Use

_DEAD_END = 2**64 - 1

S_co = TypeVar("S_co", covariant=True)


class Neighbours(Protocol[S_co]):
    """A function from a state to the next ones, which may be the keys of a dict.

    With a `Callable`, mypy would take the type of a state from the start alone, and a tuple of any
    length would not fit it.
    """

    def __call__(self, state: Any, /) -> Iterable[S_co]: ...


class BuiltIn(Generic[S, M]):
    """A puzzle from `from_fn`, `pots`, `tiles` and the like. A notebook shows its board.

    It has a puzzle's methods, for a search of your own.
    """

    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules

    def __repr__(self) -> str:
        return f"<{self._rules.title}>"

    def start(self) -> S:
        """The state that play begins in, or the first of those."""
        return self.starts()[0]

    def starts(self) -> list[S]:
        """Every state that play may begin in."""
        return [start.state for start in start_cursors(self._rules)]

    def moves(self, state: S) -> list[tuple[M, S] | tuple[M, S, Any]]:
        """Each legal move as `(move, next_state)`, or with costs `(move, next_state, cost)`."""
        return [
            (move, after.state) if cost is None else (move, after.state, cost)
            for move, after, cost in successors(self._rules, cursor(self._rules, state))
        ]

    def is_goal(self, state: S) -> bool:
        """Whether the puzzle is solved in this state."""
        return cursor(self._rules, state).is_goal()

    def heuristic(self, state: S) -> Any:
        """The puzzle's lower bound on the cost that remains, or 0 if it has none."""
        return estimate(self._rules, cursor(self._rules, state))

    def with_heuristic(self, heuristic: Callable[[S], Cost]) -> "BuiltIn[S, M]":
        """The same puzzle with your heuristic in place of its own.

        >>> from puzzle_search import hanoi, solve
        >>> away = hanoi(3).with_heuristic(lambda pegs: sum(peg != 3 for peg in pegs))
        >>> solve(away, strategy="astar").length
        7
        """
        return BuiltIn(with_heuristic(self._rules, heuristic))

    def _repr_svg_(self) -> str | None:
        start = card("start", start_cursors(self._rules)[0])
        return cards_svg(self._rules.title, [start], ends_at_goal=False)


def from_fn(
    start: S,
    neighbours: Neighbours[S],
    *,
    goal: S | EllipsisType = ...,
    is_goal: Callable[[S], object] | None = None,
    heuristic: Callable[[S], Cost] | None = None,
    cost: Callable[[S, S], Cost] | None = None,
    key: Callable[[S], Hashable] | None = None,
    reversible: bool = False,
) -> BuiltIn[S, S]:
    """A puzzle from one function. A move is the state that it reaches.

    - `neighbours(state)` gives the next states, or a dict from each to its cost.
    - `goal` is one state, and `is_goal(state)` a test. `census` and `distances` need neither.
    - `heuristic(state)` is a lower bound on the cost that remains.
    - `cost(state, next_state)` is the other way to give costs.
    - `key(state)` is what states are compared by, so that they may be lists, sets or arrays.
    - `reversible` says that one move undoes any move. With `goal`, a search runs from both ends.

    >>> from puzzle_search import from_fn, solve
    >>> solve(from_fn(1, lambda n: [n * 2, n + 1], goal=10)).states
    [1, 2, 4, 5, 10]
    """
    functions = {"is_goal": is_goal, "heuristic": heuristic, "cost": cost, "key": key}
    for name, function in {"neighbours": neighbours, **functions}.items():
        if function is not None or name == "neighbours":
            _check_function(name, function)
    goals = [] if isinstance(goal, EllipsisType) else [goal]
    if goals and is_goal is not None:
        raise TypeError("give `goal` or `is_goal`, not both")
    if goals:
        check_goal(start, goal)
    rules = PythonRules(
        title="puzzle",
        starts=[start],
        moves=neighbours,
        gives_states=True,
        is_goal=is_goal,
        goals=goals,
        is_reversible=bool(reversible),
        cost=cost,
        heuristic=heuristic,
        key=key,
    )
    return BuiltIn(rules)


def _check_function(name: str, function: object) -> None:
    if not callable(function):
        advice = "; for a dict, write its_name.__getitem__" if isinstance(function, Mapping) else ""
        raise TypeError(f"{name} must be a function, not {_native.shown(function)}{advice}")


def rules_of(puzzle: object) -> AnyRules:
    return puzzle._rules if isinstance(puzzle, BuiltIn) else from_methods(puzzle)


def with_heuristic(rules: AnyRules, heuristic: Callable[[Any], Cost]) -> AnyRules:
    _check_function("a heuristic", heuristic)
    if isinstance(rules, PythonRules):
        return replace(rules, heuristic=heuristic, abstractions=())
    return replace(rules, heuristic=heuristic)


def new_scale(rules: AnyRules, use: Use, *, fits_estimates: bool = False) -> Scale:
    scale = Scale(use, fits_estimates=fits_estimates)
    if isinstance(rules, CompiledRules):
        scale.begin_with(rules.compiled.cost_decimals)
    else:
        scale.expects_costs = scale.weighs and (rules.expects_costs or rules.cost is not None)
    return scale


def start_cursors(rules: AnyRules) -> list[_native.Cursor]:
    return _native.Cursor.starts(rules, new_scale(rules, Use.NOTHING))


def cursor(rules: AnyRules, state: object) -> _native.Cursor:
    return _native.Cursor(rules, new_scale(rules, Use.NOTHING), state)


def successors(rules: AnyRules, at: _native.Cursor) -> list[tuple[Any, _native.Cursor, Any]]:
    """Each move, where it leads, and its cost or `None`."""
    if isinstance(rules, PythonRules):
        return at.successors()
    value = new_scale(rules, Use.NOTHING).value
    return [(move, after, units and value(units)) for move, after, units in at.successors()]


def estimate(rules: AnyRules, at: _native.Cursor) -> Any:
    if rules.heuristic is not None:
        return rules.heuristic(at.state)
    units = at.estimate() or 0
    return math.inf if units == _DEAD_END else new_scale(rules, Use.NOTHING).value(units)


def card(caption: str, at: _native.Cursor) -> Card:
    return Card(caption, at.board() or at.label())
