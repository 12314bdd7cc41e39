"""Solutions, counts and distances."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any, overload

from . import _native
from ._asking import (
    Asker,
    Keywords,
    Unpack,
    check_bound,
    check_has_goal,
    given,
    strategy_asker,
    takes_limits,
)
from ._errors import GaveUpError, Inexact
from ._made import rules_of
from ._numbers import Cost
from ._puzzle import AnyPuzzle, HeuristicMustReturnACost, Informed, Limits, WithAnyHeuristic
from ._results import Census, Outcome, Solution
from ._rules import AnyRules, M, S
from ._scale import Use
from ._unrounded import Cheapest


@overload
def solve(
    puzzle: Informed[S, M],
    *,
    strategy: str | None = None,
    any: bool = False,
    **limits: Unpack[Limits],
) -> Outcome[S, M]: ...
@overload
def solve(
    puzzle: WithAnyHeuristic,
    *,
    strategy: str | None = None,
    any: bool = False,
    # Written out for editors that cannot read `Unpack`.
    timeout: float | timedelta | str | None = None,
    max_states: int | None = None,
    max_depth: int | None = None,
    max_cost: Cost | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    engine: str | None = None,
) -> HeuristicMustReturnACost: ...
@overload
def solve(
    puzzle: AnyPuzzle[S, M],
    *,
    strategy: str | None = None,
    any: bool = False,
    **limits: Unpack[Limits],
) -> Outcome[S, M]: ...
@takes_limits
def solve(
    puzzle: AnyPuzzle[S, M] | WithAnyHeuristic,
    *,
    strategy: str | None = None,
    any: bool = False,
    **limits: Unpack[Limits],
) -> Any:
    """Finds a shortest solution, or a cheapest one if moves have costs.

    With `strategy`, it finds the solution that a textbook algorithm gives: `"bfs"`, `"dfs"`,
    `"dls:N"`, `"ids"`, `"ucs"`, `"bidirectional"`, `"greedy"`, `"astar"`, `"idastar"`, `"wastar:W"`
    or `"beam:K"`. With `any`, it finds some solution soon. The status is then `"found"` unless the
    solution is proved best.

    >>> from puzzle_search import pots, solve
    >>> solve(pots(2, 3, 1)).moves
    ['FILL(2)', 'POUR(2,1)']
    """
    if any and strategy is not None:
        raise ValueError("give `strategy` or `any`, not both")
    if any or strategy is not None:
        return find(rules_of(puzzle), strategy, given(**limits))
    return best(rules_of(puzzle), given(**limits))


def find(rules: AnyRules, strategy: str | None, limits: Mapping[str, object]) -> Outcome[Any, Any]:
    if strategy is None:
        asker = Asker(check_has_goal(rules), limits, Use.ROUNDING)
    else:
        asker = strategy_asker(rules, limits, strategy)
    return asker.result(asker.ask(lambda native, keywords: native.find(keywords, strategy)))


def best(rules: AnyRules, limits: Mapping[str, object]) -> Outcome[Any, Any]:
    asker = Asker(check_has_goal(rules), limits, Use.EXACT)
    try:
        return asker.result(asker.ask(_native.Puzzle.solve))
    except Inexact:
        are_plain_floats = asker.scale.has_floats and not asker.scale.is_tuple
    asker = asker.without_units()
    if are_plain_floats and limits.get("max_cost") is None:
        return asker.result(asker.ask(_native.Puzzle.solve_floats))
    try:
        cheapest = Cheapest(asker)
        fields = next(iter(cheapest), {"status": "impossible", "reason": "no goal can be reached"})
    except GaveUpError as stop:
        return asker.result({"status": "gave_up", "reason": str(stop)})
    return asker.result({**fields, "visited": cheapest.expanded})


@takes_limits
def census(
    puzzle: AnyPuzzle[Any, Any], *, depth: int | None = None, **limits: Unpack[Limits]
) -> Census:
    """Counts the reachable states by depth, past any goal; with `depth`, only that far.

    >>> from puzzle_search import census, hanoi
    >>> census(hanoi(2)).by_depth
    [1, 2, 2, 4]
    """
    asker = Asker(rules_of(puzzle), {**given(**limits), "depth": depth}, Use.NOTHING)
    by_depth, reason = asker.ask(_native.Puzzle.census)
    deepest = max(len(by_depth) - 1, 0)
    return Census("gave_up" if reason else "complete", sum(by_depth), deepest, by_depth, reason)


@takes_limits
def count(puzzle: AnyPuzzle[Any, Any], **limits: Unpack[Limits]) -> int:
    """Counts the shortest or cheapest solutions without listing them; 0 if there is none.

    Raises `GaveUpError` at a limit.

    >>> from puzzle_search import count, hanoi
    >>> count(hanoi(4, pegs=4))
    22
    """
    return _all_solutions(rules_of(puzzle), given(**limits))[0]


@takes_limits
def solutions(puzzle: AnyPuzzle[S, M], **limits: Unpack[Limits]) -> Iterator[Solution[S, M]]:
    """Yields each shortest or cheapest solution in turn, and nothing if there is none.

    Raises `GaveUpError` at a limit. The timeout runs from this call.
    """
    return _all_solutions(rules_of(puzzle), given(**limits))[1]


def _all_solutions(rules: AnyRules, limits: Mapping[str, object]) -> tuple[int, Iterator[Any]]:
    asker = Asker(check_has_goal(rules), limits, Use.EXACT)
    try:
        found = asker.repeat(lambda: _native.Solutions.find(rules, asker.scale, asker.keywords()))
    except Inexact:
        asker = asker.without_units()
    else:
        if found is None:
            return 0, iter(())
        asker.scale.is_settled = True
        return int.from_bytes(found.count(), "little"), map(asker.result, iter(found.advance, None))
    cheapest = Cheapest(asker)
    return cheapest.count(), map(asker.result, cheapest)


@takes_limits
def distances(
    puzzle: AnyPuzzle[S, Any],
    *,
    to_goal: bool = False,
    within: Cost | None = None,
    **limits: Unpack[Limits],
) -> dict[S, Any]:
    """The least cost from the start to each reachable state, in rising order.

    With `to_goal` it is the cost that remains, for the states that lead to a goal. `within` keeps
    the states that cost no more, and so works in an endless space. In a puzzle with a `key`, that
    stands for each state. Raises `GaveUpError` at a limit.

    >>> from puzzle_search import distances, pots
    >>> distances(pots(2, 3, 1), within=1)
    {(0, 0): 0, (2, 0): 1, (0, 3): 1}
    """
    check_bound("within", within)
    rules = rules_of(puzzle)
    asker = Asker(check_has_goal(rules) if to_goal else rules, given(**limits), Use.ROUNDING)

    def question(native: _native.Puzzle, keywords: Keywords) -> dict[S, int]:
        bound = None if within is None else asker.scale.within(within)
        return native.distances(keywords, to_goal, bound)

    units = asker.ask(question)
    if asker.scale.per_int == 1:
        return units
    values = {each: asker.scale.value(each) for each in set(units.values())}
    return {state: values[each] for state, each in units.items()}


def conform(puzzle: AnyPuzzle[Any, Any]) -> None:
    """Tests a puzzle on some thousands of its states, and raises `LawError` at the first fault.

    It finds moves that vary or share a label, equal states that behave differently, a heuristic
    that overestimates, and any other fact that is false.
    """
    asker = Asker(rules_of(puzzle), {}, Use.ROUNDING, fits_estimates=True)
    asker.ask(lambda native, _: native.conform())
