"""Whether a heuristic is admissible, and whether it is consistent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from ._asking import Asker, Unpack, check_has_goal, given, takes_limits
from ._made import rules_of, with_heuristic
from ._numbers import DIGITS, Cost
from ._puzzle import AnyPuzzle, Limits
from ._rules import S
from ._scale import Scale, Use


@dataclass(frozen=True)
class Counterexample(Generic[S]):
    """A `state` at which a heuristic fails, and the `reason`."""

    state: S
    reason: str


@dataclass(frozen=True, repr=False)
class HeuristicReport(Generic[S]):
    """What `check_heuristic` found.

    - `admissible`, `consistent`: true if proved, false if refuted, and `None` if there is no fault
      among the states that were seen, but those are not all.
    - `overestimate`, `inconsistency`: a counterexample for each, or `None`.
    - `states`, `exhaustive`: how many states were seen, and whether those are all.
    """

    admissible: bool | None
    consistent: bool | None
    overestimate: Counterexample[S] | None
    inconsistency: Counterexample[S] | None
    states: int
    exhaustive: bool

    def __repr__(self) -> str:
        def verdict(fault: Counterexample[S] | None) -> str:
            if fault is not None:
                return f"no; {fault.reason}"
            return "yes" if self.exhaustive else "no fault found"

        seen = (
            f"all {self.states:,} states" if self.exhaustive else f"{self.states:,} states, not all"
        )
        return (
            f"admissible: {verdict(self.overestimate)}\n"
            f"consistent: {verdict(self.inconsistency)}\n"
            f"seen: {seen}"
        )


@takes_limits
def check_heuristic(
    puzzle: AnyPuzzle[S, Any],
    heuristic: Callable[[S], Cost] | None = None,
    **limits: Unpack[Limits],
) -> HeuristicReport[S]:
    """Holds a heuristic, by default the puzzle's own, against each move and the true costs.

    It is admissible if it never overestimates, and consistent if it is 0 at the goals and no move
    lowers it by more than the move costs. It sees 200,000 states unless `max_states` is given.

    >>> from puzzle_search import check_heuristic, hanoi
    >>> check_heuristic(hanoi(3), lambda pegs: sum(peg != 3 for peg in pegs))
    admissible: yes
    consistent: yes
    seen: all 27 states
    """
    rules = check_has_goal(rules_of(puzzle))
    if heuristic is not None:
        rules = with_heuristic(rules, heuristic)
    asker = Asker(rules, given(**limits), Use.ROUNDING, fits_estimates=True)
    scale = asker.scale
    too_high, too_steep, states, exhaustive = asker.ask(
        lambda native, keywords: native.check_heuristic(keywords, scale.rounds_estimates)
    )
    proved = True if exhaustive else None
    return HeuristicReport(
        admissible=False if too_high else proved,
        consistent=False if too_steep else proved,
        overestimate=_counterexample(too_high, scale),
        inconsistency=_counterexample(too_steep, scale),
        states=states,
        exhaustive=exhaustive,
    )


def _counterexample(fault: tuple[Any, str] | None, scale: Scale) -> Counterexample[Any] | None:
    if fault is None:
        return None
    state, message = fault
    reason = message.rsplit("; an overestimate", 1)[0]
    return Counterexample(
        state, scale.restate(reason, digits=5 if scale.rounds_estimates else DIGITS)
    )
