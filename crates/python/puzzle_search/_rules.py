"""Every kind of puzzle in one of the two forms that `rules.rs` reads.

A new fact about a puzzle is a field of `PythonRules`, a line in `from_methods`, and a method in
`callbacks.rs`.
"""

import dis
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any, Generic, TypeAlias, TypeVar

from . import _native
from ._boards import Board, board_of
from ._laws import Laws, check_key
from ._numbers import total

S = TypeVar("S")
M = TypeVar("M")
Function: TypeAlias = Callable[[Any], Any]

#: Without `is_goal`, a state is compared with each goal in turn if there are no more than this.
_MAX_COMPARED_GOALS = 8


@dataclass(frozen=True)
class Abstraction(Generic[S, M]):
    """A way to forget part of a state, which gives a table of lower bounds.

    `blur(state)` returns a state on which the puzzle's `moves` still works. With `charging(state,
    move)`, the table pays only for the moves that it accepts, and all such tables are added up, so
    no two of them may accept one move.
    """

    blur: Callable[[S], S]
    charging: Callable[[S, M], bool] | None = None


@dataclass(frozen=True)
class PythonRules:
    """A puzzle whose rules are Python functions."""

    title: str
    starts: Sequence[object]
    moves: Function
    #: Whether `moves` gives bare states, each its own move, or a dict from those to costs.
    gives_states: bool = False
    #: The goal is this test, or else these states. With neither there is none.
    is_goal: Function | None = None
    goals: Sequence[object] = ()
    is_reversible: bool = False
    predecessors: Function | None = None
    canonical: Function | None = None
    may_follow: Callable[[Any, Any], Any] | None = None
    abstractions: Sequence[Abstraction[Any, Any]] = ()
    #: The cost of a state's move, where `moves` gives none.
    cost: Callable[[Any, Any], Any] | None = None
    #: Whether costs are to be expected, even if the first moves have none.
    expects_costs: bool = False
    #: Adds the costs of a solution's moves.
    total: Function = total
    heuristic: Function | None = None
    key: Function | None = None
    state_label: Function = str
    move_label: Function = str
    picture: Function | None = None
    position: Function | None = None

    def __post_init__(self) -> None:
        if self.key is not None:
            check_key(self.starts[0], self.key)

    def laws(self) -> Laws:
        is_goal = self.is_goal or self.goals.__contains__
        return Laws(self.moves, self.gives_states, self.key, is_goal)

    @property
    def board(self) -> Callable[[Any], Board] | None:
        picture = self.picture
        return None if picture is None else lambda state: board_of(picture(state))


@dataclass(frozen=True)
class CompiledRules:
    """A built-in puzzle."""

    title: str
    compiled: _native.Compiled
    #: The same puzzle with a state as its start, a cursor at the state, or a route's name for it.
    locate: Callable[[Any], _native.Compiled | _native.Cursor | str]
    #: In place of the puzzle's own.
    heuristic: Function | None = None


AnyRules: TypeAlias = PythonRules | CompiledRules


def from_methods(puzzle: object) -> PythonRules:
    """The rules of an object that has a puzzle's methods."""
    if isinstance(puzzle, type):
        raise TypeError(f"{puzzle.__name__} is a class; write {puzzle.__name__}() for an instance")
    several = _method(puzzle, "starts")
    moves = _required(puzzle, "moves", "state")
    key = _if_method(puzzle, "key")
    goals = _listed(puzzle, "goal_states")
    predecessors = _method(puzzle, "predecessors", "state")
    abstractions = [_abstraction(each) for each in _listed(puzzle, "abstractions")]
    if (predecessors or abstractions) and not goals:
        name = "predecessors" if predecessors else "abstractions"
        raise TypeError(f"`{name}` needs the goals; write `def goal_states(self)` to list them")
    starts = _listed(puzzle, "starts") if several else [_required(puzzle, "start")()]
    if not starts:
        raise ValueError("starts() must give at least one state")
    return PythonRules(
        title=type(puzzle).__name__,
        starts=starts,
        moves=moves,
        is_goal=_method(puzzle, "is_goal", "state") or goal_test(goals, key),
        goals=goals,
        is_reversible=_is_reversible(puzzle),
        predecessors=predecessors,
        canonical=_method(puzzle, "canonical", "state"),
        may_follow=_method(puzzle, "may_follow", "last", "next"),
        abstractions=abstractions,
        cost=_if_method(puzzle, "cost"),
        expects_costs=_yields_triples(getattr(moves, "__code__", None)),
        heuristic=_method(puzzle, "heuristic", "state"),
        key=key,
        state_label=_method(puzzle, "state_label", "state") or str,
        move_label=_method(puzzle, "move_label", "move") or str,
        picture=_if_method(puzzle, "picture"),
        position=_if_method(puzzle, "position"),
    )


def goal_test(goals: Sequence[object], key: Function | None = None) -> Function | None:
    """A test for these goals, if there are too many to compare a state with each."""
    if len(goals) <= _MAX_COMPARED_GOALS:
        return None
    if key is None:
        return frozenset(goals).__contains__
    keys = frozenset(map(key, goals))
    return lambda state: key(state) in keys


def _listed(puzzle: object, name: str) -> list[Any]:
    """What a method lists, or nothing if the puzzle lacks it."""
    method = _method(puzzle, name)
    items = method() if method else []
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise TypeError(f"{name}() returned {_native.shown(items)}; it must `return` a list")
    return list(items)


def _abstraction(given: object) -> Abstraction[Any, Any]:
    if isinstance(given, Abstraction):
        return given
    if callable(given):
        return Abstraction(given)
    raise TypeError(
        f"abstractions() gives {_native.shown(given)}; give functions or `Abstraction`s"
    )


def _is_reversible(puzzle: object) -> bool:
    stated = getattr(puzzle, "is_reversible", False)
    answer = stated() if callable(stated) else stated
    if not isinstance(answer, bool):
        raise TypeError(f"is_reversible is {_native.shown(answer)}; it must be True or False")
    return answer


@lru_cache(maxsize=256)
def _yields_triples(code: CodeType | None) -> bool:
    """Whether a function has a `yield move, state, cost`.

    A search without costs stops at the first goal that it sees. It would miss a cheaper way by a
    rare move that costs less than 1, such as a free teleport, if it had not met that move yet.
    """
    for value, then in pairwise(dis.get_instructions(code) if code else ()):
        is_constant = value.opname == "LOAD_CONST" and isinstance(value.argval, tuple)
        size = len(value.argval) if is_constant else value.opname == "BUILD_TUPLE" and value.argval
        if size == 3 and then.opname in ("YIELD_VALUE", "LIST_APPEND"):
            return True
    return False


def _if_method(puzzle: object, name: str) -> Callable[..., Any] | None:
    """For a name that data often has too, such as a table of costs."""
    method = getattr(puzzle, name, None)
    return method if callable(method) else None


def _method(puzzle: object, name: str, *parameters: str) -> Callable[..., Any] | None:
    method = getattr(puzzle, name, None)
    if method is not None and not callable(method):
        raise TypeError(
            f"the puzzle's `{name}` is not a method; write `{_signature(name, parameters)}`, and "
            "give any attribute of that name another"
        )
    return method


def _required(puzzle: object, name: str, *parameters: str) -> Callable[..., Any]:
    method = _method(puzzle, name, *parameters)
    if method is None:
        raise TypeError(
            f"{type(puzzle).__name__} is not a puzzle, which has start(), moves(state) and "
            f"is_goal(state); write `{_signature(name, parameters)}`"
        )
    return method


def _signature(name: str, parameters: tuple[str, ...]) -> str:
    return f"def {name}({', '.join(('self', *parameters))})"
