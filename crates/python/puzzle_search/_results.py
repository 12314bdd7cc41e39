"""What the questions answer. These are plain data, with the command line's JSON fields."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic, Literal, TypeAlias

from . import _native
from ._boards import Card, cards_svg
from ._made import card, cursor
from ._numbers import shown_cost
from ._rules import AnyRules, M, PythonRules, S

Status: TypeAlias = Literal["solved", "found", "impossible", "gave_up"]

#: Of a longer solution, a notebook draws the beginning.
_MAX_DRAWN_MOVES = 120


@dataclass(frozen=True, repr=False)
class Result(Generic[S, M]):
    """How a search for a goal ended. It is true if it holds a solution, which a notebook draws.

    - `status`: `"solved"` is optimal and `"impossible"` is proved. `"found"` is a solution that is
      not proved best, and `"gave_up"` means that a limit was met.
    - `length`, `moves`: the number of moves, and the moves.
    - `cost`: the sum of their costs; without costs, the length.
    - `states`: the start, then the state after each move.
    - `reason`: why there is no solution.
    - `engine`, `visited`: which engine ran, and how many states it took.
    - `expanded`: how many states were expanded.
    - `generated`, `peak_frontier`: the work of a strategy.
    - `advice`: after a large search, the fact about the puzzle that would help it most.

    A field that does not apply is `None`.
    """

    status: Status
    length: int | None = None
    cost: Any = None
    moves: list[M] | None = None
    states: list[S] | None = None
    reason: str | None = None
    engine: str | None = None
    visited: int | None = None
    expanded: int | None = None
    generated: int | None = None
    peak_frontier: int | None = None
    advice: str | None = None

    def __repr__(self) -> str:
        names = ("status", "length", "cost", "moves", "reason")
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def __bool__(self) -> bool:
        return self.moves is not None


class Solution(Result[S, M]):
    """A `Result` with a solution. Testing `status` tells a type checker which kind it has."""

    status: Literal["solved", "found"]
    length: int
    moves: list[M]
    states: list[S]

    def __bool__(self) -> Literal[True]:
        return True

    def __getstate__(self) -> dict[str, object]:
        """Leaves out the puzzle, which may not be picklable."""
        return {name: value for name, value in vars(self).items() if name != "_rules"}

    def _repr_svg_(self) -> str | None:
        rules: AnyRules | None = vars(self).get("_rules")
        if rules is None:
            return None
        cursors = self._cursors(rules)
        start = next(cursors)
        if start.cell() is not None:
            path = [cell for at in chain([start], cursors) if (cell := at.cell())]
            cards = [card("", start)._replace(path=path)]
        else:
            drawn = zip(self.moves[:_MAX_DRAWN_MOVES], cursors, strict=False)
            cards = [card("start", start)]
            cards += (
                card(f"{n}. {_caption(rules, move)}".strip(), at)
                for n, (move, at) in enumerate(drawn, 1)
            )
            if self.length > _MAX_DRAWN_MOVES:
                cards.append(Card(f"{self.length - _MAX_DRAWN_MOVES} more", "…"))
        heading = f"{self.status} in {self.length} move{'' if self.length == 1 else 's'}"
        if self.cost != self.length:
            heading += f", at cost {shown_cost(self.cost)}"
        if self.status == "found":
            heading += "; not proved best"
        return cards_svg(heading, cards, ends_at_goal=True)

    def _cursors(self, rules: AnyRules) -> Iterator[_native.Cursor]:
        if isinstance(rules, PythonRules):
            yield from (cursor(rules, state) for state in self.states)
            return
        at = cursor(rules, self.states[0])
        yield at
        for played in self.moves:
            at = next(after for move, after, _ in at.successors() if move == played)
            yield at


def _caption(rules: AnyRules, move: object) -> str:
    """A move that is the state that it reaches would only repeat that."""
    if not isinstance(rules, PythonRules):
        return str(move)
    return "" if rules.gives_states else str(rules.move_label(move))


class NoSolution(Result[S, M]):
    """A `Result` without a solution, whose `reason` says why."""

    status: Literal["impossible", "gave_up"]
    reason: str

    def __bool__(self) -> Literal[False]:
        return False


Outcome: TypeAlias = Solution[S, M] | NoSolution[S, M]


def from_fields(rules: AnyRules, fields: dict[str, Any]) -> Outcome[Any, Any]:
    if "moves" not in fields:
        return NoSolution(**fields)
    solution: Solution[Any, Any] = Solution(length=len(fields["moves"]), **fields)
    # Not a field, so that `dataclasses.asdict` gives plain data.
    vars(solution)["_rules"] = rules
    return solution


@dataclass(frozen=True)
class Census:
    """The number of `states`, the greatest `depth`, and the states at each depth, `by_depth`.

    If `status` is `"gave_up"`, these count the levels that are complete, and `reason` says why.
    """

    status: Literal["complete", "gave_up"]
    states: int
    depth: int
    by_depth: list[int]
    reason: str | None


@dataclass(frozen=True)
class Verdict:
    """An answer's grade and the `reason` for it. It is true if the answer is optimal.

    `readable` is false if some text is no move.
    """

    status: Literal["optimal", "suboptimal", "illegal", "incomplete", "gave_up"]
    reason: str
    readable: bool

    def __bool__(self) -> bool:
        return self.status == "optimal"


@dataclass(frozen=True)
class Row:
    """One run in a comparison. `optimal` is `None` if the rows cannot tell.

    `branching` is the effective branching factor: that of a uniform tree as deep as the solution,
    with as many nodes as were generated.
    """

    strategy: str
    heuristic: str | None
    status: Status
    length: int | None
    cost: Any
    optimal: bool | None
    expanded: int
    generated: int
    peak_frontier: int
    branching: float | None
    seconds: float
    reason: str | None


@dataclass(frozen=True)
class Step(Generic[S]):
    """One expansion: its number from 1, the state, and the frontier after it, the next state first.

    `g` is the cost from the start, `h` the heuristic if the strategy uses it, and `f` what the
    strategy orders by. `frontier_f` has the f of each state in `frontier`. A step is
    `backward` if `bidirectional` takes it from a goal. Printed, it is a line.
    """

    step: int
    state: S
    g: Any
    h: Any
    f: Any
    frontier: list[S] | None
    frontier_f: list[Any] | None = None
    backward: bool = False

    def __str__(self) -> str:
        h = "" if self.h is None else f" h={shown_cost(self.h)}"
        side = " (from the goal)" if self.backward else ""
        waiting = zip(self.frontier or [], self.frontier_f or [], strict=True)
        frontier = "".join(f"  {state} [{shown_cost(f)}]" for state, f in waiting)
        values = f"g={shown_cost(self.g)}{h} f={shown_cost(self.f)}"
        return (
            f"{self.step}. {self.state}{side} {values}{'  frontier:' if frontier else ''}{frontier}"
        )


@dataclass(frozen=True)
class Node(Generic[S]):
    """A state of a graph, the fewest moves to it, and whether it is a start or a goal."""

    state: S
    depth: int
    start: bool
    goal: bool


@dataclass(frozen=True)
class Edge(Generic[S, M]):
    """A move of a graph, from the state `source` to the state `target`."""

    source: S
    target: S
    move: M
    cost: Any
