"""The textbook's strategies, side by side and step by step."""

import html
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from fractions import Fraction
from threading import get_ident
from typing import Any, Generic

from . import _native
from ._asking import Asker, Unpack, given, strategy_asker, takes_limits
from ._errors import Rescale
from ._made import new_scale, rules_of, with_heuristic
from ._numbers import Cost, order, parts, shown_cost
from ._puzzle import AnyPuzzle, Limits
from ._questions import find
from ._results import Outcome, Row, Step
from ._rules import AnyRules, M, S
from ._scale import Scale, Use

_BLIND = ("bfs", "dfs", "ids", "ucs")
_INFORMED = ("greedy", "astar", "idastar", "wastar:2", "beam:100")
_MAX_STATES_A_ROW = 1_000_000
_TEXT_COLUMNS = ("strategy", "heuristic", "status")


class Comparison(list[Row]):
    """A list of rows that shows as a table. `pandas.DataFrame` takes it too."""

    def _cells(self) -> list[list[str]]:
        hidden = ["reason"] + ["heuristic"] * all(row.heuristic is None for row in self)
        headings = [field.name for field in fields(Row) if field.name not in hidden]
        return [headings, *([_cell(row, name) for name in headings] for row in self)]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        pads = [str.ljust if heading in _TEXT_COLUMNS else str.rjust for heading in cells[0]]
        lines = (zip(pads, line, widths, strict=True) for line in cells)
        return "\n".join("  ".join(pad(cell, to) for pad, cell, to in line) for line in lines)

    def _repr_html_(self) -> str:
        headings, *rows = self._cells()
        head = "".join(f"<th>{heading}</th>" for heading in headings)
        lines = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _cell(row: Row, name: str) -> str:
    match getattr(row, name):
        case None:
            return "-"
        case bool(truth):
            return "yes" if truth else "no"
        case number if name in ("branching", "seconds"):
            return f"{number:.{2 if name == 'branching' else 3}f}"
        case value:
            return shown_cost(value)


@takes_limits
def compare(
    puzzle: AnyPuzzle[S, Any],
    strategies: str | Iterable[str] | None = None,
    *,
    heuristics: Mapping[str, Callable[[S], Cost]] | None = None,
    **limits: Unpack[Limits],
) -> Comparison:
    """Runs several strategies, by default all that suit the puzzle, and gives a row for each.

    `strategies` is a list of the names that `solve` takes, or one text with commas. `heuristics`
    maps names to functions, and a strategy that uses a heuristic gets a row for each. The limits
    apply to each row, which gives up after a million expansions unless `max_states` is given.

    >>> from puzzle_search import compare, pots
    >>> [(row.length, row.optimal) for row in compare(pots(3, 5, 4), "bfs,dfs")]
    [(6, True), (8, False)]
    """
    rules = rules_of(puzzle)
    if heuristics is not None and not isinstance(heuristics, Mapping):
        raise TypeError('write heuristics={"a name": function}')
    informed = {str(name): with_heuristic(rules, it) for name, it in (heuristics or {}).items()}
    if strategies is None:
        is_informed = informed or _native.Puzzle(rules, new_scale(rules, Use.NOTHING)).has_heuristic
        strategies = _BLIND + _INFORMED if is_informed else _BLIND
    names = strategies.split(",") if isinstance(strategies, str) else strategies
    chosen = [_native.strategy(name) for name in names]
    if informed and not any(uses_heuristic for _, uses_heuristic, _ in chosen):
        raise ValueError("none of these strategies uses a heuristic; add one such as astar")
    limits.setdefault("max_states", _MAX_STATES_A_ROW)
    options = given(**limits)
    rows = []
    for name, uses_heuristic, _ in chosen:
        if informed and uses_heuristic:
            rows += [_row(each, name, heuristic, options) for heuristic, each in informed.items()]
        else:
            rows.append(_row(rules, name, None, options))
    return Comparison(_held_against_each_other(rows))


def _row(
    rules: AnyRules, strategy: str, heuristic: str | None, limits: Mapping[str, object]
) -> Row:
    began = time.perf_counter()
    result = find(rules, strategy, limits)
    seconds = time.perf_counter() - began
    generated = result.generated or 0
    return Row(
        strategy=strategy,
        heuristic=heuristic,
        status=result.status,
        length=result.length,
        cost=result.cost,
        optimal=None,
        expanded=result.expanded or 0,
        generated=generated,
        peak_frontier=result.peak_frontier or 0,
        branching=_effective_branching(generated, result.length) if result.length else None,
        seconds=seconds,
        reason=result.reason,
    )


def _effective_branching(nodes: int, depth: int) -> float:
    """The b for which b + b**2 + ... + b**depth is `nodes`, by bisection."""
    low = 1.0
    high = float(max(nodes, 1) ** (1 / depth))
    while high - low > 1e-9 * high:
        middle = (low + high) / 2
        if middle * (middle**depth - 1) / (middle - 1) < nodes:
            low = middle
        else:
            high = middle
    return round((low + high) / 2, 6)


def _held_against_each_other(rows: list[Row]) -> Iterator[Row]:
    """Fills in `optimal`. A row that another beats has proved nothing, whatever it said."""
    solved = [row for row in rows if row.length is not None]

    def is_beaten(row: Row) -> bool:
        terms = 2 * max(each.length or 0 for each in solved)
        return any(order(parts(other.cost), parts(row.cost), terms) < 0 for other in solved)

    is_proved = any(row.status == "solved" and not is_beaten(row) for row in solved)
    for row in rows:
        if row.status == "impossible" and solved:
            yield replace(row, status="gave_up", reason="the heuristic sees a false dead end")
        elif row.length is None:
            yield row
        elif is_beaten(row):
            yield replace(row, status="found", optimal=False)
        else:
            yield replace(row, optimal=is_proved or None)


class Steps(Generic[S, M]):
    """An iterator of expansions. Once it has ended, `result` says how the search did."""

    def __init__(self, asker: Asker, strategy: str, frontier: bool) -> None:
        self.result: Outcome[S, M] | None = None
        self._thread = get_ident()
        self._steps = _walk(asker, strategy, _begin(asker, strategy), frontier)

    def __iter__(self) -> "Steps[S, M]":
        return self

    def __next__(self) -> Step[S]:
        if get_ident() != self._thread:
            raise RuntimeError("take the steps on the thread that called steps()")
        item = next(self._steps)
        if isinstance(item, Step):
            return item
        self.result = item
        self._steps = iter(())
        raise StopIteration


def _begin(asker: Asker, strategy: str) -> _native.Steps:
    return asker.repeat(
        lambda: _native.Steps.begin(asker.rules, asker.scale, asker.keywords(), strategy)
    )


def _walk(
    asker: Asker, strategy: str, search: _native.Steps, frontier: bool
) -> Iterator[Step[Any] | Outcome[Any, Any]]:
    """The steps, and then the result. A search that starts again at a new scale repeats its
    steps, and those are passed over."""
    name, _, f_is_a_cost = _native.strategy(strategy)
    shown = taken = 0

    def advance() -> Any:
        return search.advance(frontier and taken == shown)

    while True:
        try:
            item = asker.attempt(advance)
        except Rescale:
            item = None
        if item is None:
            search = _begin(asker, strategy)
            taken = 0
        elif isinstance(item, dict):
            yield asker.result(item)
            return
        else:
            taken += 1
            if taken > shown:
                shown = taken
                if asker.scale.is_tuple and "." in name:
                    raise ValueError("with tuples as costs, steps need a whole weight for wastar")
                yield _step(item, asker.scale, f_is_a_cost)


def _step(fields: tuple[Any, ...], scale: Scale, f_is_a_cost: bool) -> Step[Any]:
    def f_value(text: str) -> Any:
        if not f_is_a_cost:
            return int(text)
        return scale.value((Fraction(text) if "." in text else int(text)) * 10**scale.decimals)

    number, state, g, h, f, waiting, backward = fields
    return Step(
        step=number,
        state=state,
        g=scale.value(g),
        h=None if h is None else scale.value(h),
        f=f_value(f),
        frontier=None if waiting is None else [each for each, _ in waiting],
        frontier_f=None if waiting is None else [f_value(each) for _, each in waiting],
        backward=backward,
    )


@takes_limits
def steps(
    puzzle: AnyPuzzle[S, M], strategy: str, *, frontier: bool = True, **limits: Unpack[Limits]
) -> Steps[S, M]:
    """Runs a strategy one expansion at a time, so it works in an endless space too.

    Listing the frontier at each step is slow in a large search; `frontier=False` leaves it out. The
    timeout runs from this call.

    >>> from puzzle_search import pots, steps
    >>> print(next(steps(pots(2, 3, 1), "bfs")))
    1. (0, 0) g=0 f=0  frontier:  (2, 0) [1]  (0, 3) [1]
    """
    return Steps(strategy_asker(rules_of(puzzle), given(**limits), strategy), strategy, frontier)
