"""What a question is given: a puzzle, and limits."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Protocol, TypeAlias, TypedDict, TypeVar

from ._numbers import Cost
from ._rules import M, S

M_co = TypeVar("M_co", covariant=True)


class _Moving(Protocol[S, M_co]):
    def moves(self, state: S, /) -> Iterable[tuple[M_co, S] | tuple[M_co, S, Cost]]:
        """Yields `(move, next_state)` or `(move, next_state, cost)` for each legal move."""
        ...


class _WithStart(_Moving[S, M_co], Protocol[S, M_co]):
    def start(self) -> object:
        """The state that play begins in."""
        ...


class _WithStarts(_Moving[S, M_co], Protocol[S, M_co]):
    def starts(self) -> Iterable[object]: ...


class Informed(_Moving[S, M_co], Protocol[S, M_co]):
    """A puzzle with a heuristic that gives costs."""

    def heuristic(self, state: S, /) -> Cost: ...


class WithAnyHeuristic(Protocol):
    def heuristic(self, state: Any, /) -> object: ...


class HeuristicMustReturnACost:
    """To a type checker, the result if it does not. A protocol cannot have an optional method."""


class Puzzle(_WithStart[S, M_co], Protocol[S, M_co]):
    """Any object with `start`, `moves` and `is_goal`, on hashable states. It need not inherit.

    More rules:

    - `starts()`: several starts, of which a solution leaves from the best.
    - `cost(state, move)`: the cost of a move for which `moves` gives none.
    - `key(state)`: what states are compared by, so that they may be lists, sets or arrays.

    Facts that speed a search:

    - `heuristic(state)`: a lower bound on the cost that remains, or `math.inf` at a dead end.
    - `goal_states()`: all the goals. It may take the place of `is_goal`.
    - `is_reversible()`: whether one move undoes any move; or else `predecessors(state)`: the states
      with a move to this one. With `goal_states`, a search runs from both ends.
    - `canonical(state)`: the one state that stands for this one and its symmetric twins.
    - `may_follow(last, next)`: whether a depth-first search should play one move after the other.
    - `abstractions()`: functions that blur a state, or `Abstraction`s. They need `goal_states`.

    Presentation:

    - `state_label(state)` and `move_label(move)`: text in place of `str`.
    - `picture(state)`: rows of characters, or a 2D list.
    - `position(state)`: `(x, y)`, with y upwards.
    """

    def is_goal(self, state: S, /) -> bool:
        """Whether the puzzle is solved in this state."""
        ...


#: Both take their types from `moves` alone, or mypy could not choose for a puzzle that is both.
AnyPuzzle: TypeAlias = _WithStart[S, M] | _WithStarts[S, M]


class Limits(TypedDict, total=False):
    """The keyword arguments that every question takes, named as the command line's flags are.

    - `timeout`: seconds, a `timedelta`, or text such as `"2min"`.
    - `max_states`: how many states may be stored or expanded.
    - `max_depth`: how many moves a solution may have. It does not go with costs other than 1.
    - `max_cost`: what a solution may cost.
    - `max_memory`: how far the process may grow, as bytes or text such as `"2GiB"`. The default is
      three quarters of what is available.
    - `threads`: the most that search a built-in puzzle. One that calls Python always has one.
    - `engine`: forces one, such as `"idastar"`.
    """

    timeout: float | timedelta | str | None
    max_states: int | None
    max_depth: int | None
    max_cost: Cost | None
    max_memory: int | str | None
    threads: int | None
    engine: str | None
