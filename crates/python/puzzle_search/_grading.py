"""Grades an answer. The compiled half reads text, and a list of moves is played here as it is."""

from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._asking import Asker, Unpack, check_has_goal, given, takes_limits
from ._errors import LawError
from ._made import rules_of, start_cursors, successors
from ._native import shown
from ._numbers import exact_total, order, parts, shown_cost, sure_order, total
from ._puzzle import AnyPuzzle, Limits
from ._questions import best
from ._results import Verdict
from ._rules import AnyRules, M, PythonRules
from ._scale import Use

_MAX_LISTED_MOVES = 12


@takes_limits
def check(
    puzzle: AnyPuzzle[Any, M], answer: str | Iterable[M], **limits: Unpack[Limits]
) -> Verdict:
    """Grades an answer: a list of moves, or text as the command line's `check` reads it.

    Each item of a list is a move, or exactly a move's label.

    >>> from puzzle_search import check, pots
    >>> check(pots(2, 3, 1), "fill B, pour B A").status
    'optimal'
    >>> check(pots(2, 3, 1), ["FILL(2)"]).status
    'incomplete'
    """
    rules = check_has_goal(rules_of(puzzle))
    options = given(**limits)
    if isinstance(answer, str):
        return _grade_text(rules, answer, options)
    moves = list(answer)
    plays = [_Play(rules, start, moves) for start in start_cursors(rules)]
    finished = [play for play in plays if play.fault is None]
    if finished:
        return _grade_cost(rules, min((play.costs for play in finished), key=exact_total), options)
    farthest = max(plays, key=lambda play: len(play.costs))
    assert farthest.fault is not None
    return farthest.fault


def _grade_text(rules: AnyRules, text: str, limits: Mapping[str, object]) -> Verdict:
    asker = Asker(rules, limits, Use.ROUNDING)
    scale = asker.scale
    status, reason, readable, excess = asker.ask(
        lambda native, keywords: native.check(keywords, text)
    )
    if (scale.note or scale.is_rounded) and reason.startswith("the cost is given as"):
        raise ValueError("text cannot state a cost that is no short decimal; give the moves alone")
    # Rounding each cost may have broken a tie.
    least = best(rules, limits) if excess and scale.is_rounded else None
    if least and scale.value(excess) <= scale.rounding_error(least.cost):
        return Verdict("optimal", f"nothing beats cost {shown_cost(least.cost)}", readable)
    return Verdict(status, scale.restate(reason), readable)


class _Play:
    """A list of moves, played from one start."""

    def __init__(self, rules: AnyRules, at: _native.Cursor, moves: list[Any]) -> None:
        #: The cost of each move that could be played.
        self.costs: list[Any] = []
        #: Why the moves are no solution.
        self.fault: Verdict | None = None
        for wanted in moves:
            legal = successors(rules, at)
            matches = [it for it in legal if _is_same(it[0], wanted)]
            matches = matches or [it for it in legal if _is_same(_label(rules, it[0]), wanted)]
            if not matches:
                labels = [_label(rules, move) for move, _, _ in legal[:_MAX_LISTED_MOVES]]
                listed = ", ".join(labels + ["..."] * (len(legal) > len(labels))) or "none"
                move = f"move {len(self.costs) + 1}, {shown(wanted)},"
                reason = f"{move} cannot be played in {at.label()}; open moves: {listed}"
                self.fault = Verdict("illegal", reason, True)
                return
            if any(after.key != matches[0][1].key for _, after, _ in matches):
                raise LawError(f"in state {at.label()}, two moves are both {shown(wanted)}")
            _, at, cost = min(matches, key=lambda match: parts(match[2]))
            self.costs.append(cost)
        if not at.is_goal():
            reason = f"after {_moves(len(moves))}, {at.label()} is not a goal"
            self.fault = Verdict("incomplete", reason, True)


def _label(rules: AnyRules, move: object) -> str:
    return str(rules.move_label(move) if isinstance(rules, PythonRules) else move)


def _is_same(move: Any, other: Any) -> bool:
    if hasattr(move, "tolist") and hasattr(other, "tolist"):
        # The `==` of two arrays is an array.
        return bool(move.tolist() == other.tolist())
    return move is other or (
        isinstance(move, str) == isinstance(other, str) and bool(move == other)
    )


def _moves(count: int) -> str:
    return f"{count} move{'' if count == 1 else 's'}"


def _grade_cost(rules: AnyRules, costs: list[Any], limits: Mapping[str, object]) -> Verdict:
    result = best(rules, limits)
    if result.status == "gave_up":
        return Verdict("gave_up", result.reason, True)
    own = exact_total(costs)
    terms = len(costs) + (result.length or 0)
    least = parts(result.cost) if result else None
    if least is None or order(own, least, terms) < 0:
        raise LawError("the answer beats what the puzzle's heuristic or its other facts allow")
    has_costs = result.cost != result.length or any(cost is not None for cost in costs)

    def worth(cost: Any) -> str:
        return f"cost {shown_cost(cost)}" if has_costs else _moves(cost)

    if sure_order(own, least, terms) == 0:
        return Verdict("optimal", f"nothing beats {worth(result.cost)}", True)
    claimed = worth(total(costs))
    return Verdict("suboptimal", f"{claimed}, where {worth(result.cost)} would do", True)
