"""Hands a puzzle to the compiled half, and asks again when its costs need another scale."""

import atexit
import inspect
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias, TypeVar

from . import _native
from ._errors import CostOverflowError, LawError, Rescale
from ._made import new_scale
from ._numbers import parts
from ._puzzle import Limits
from ._results import Outcome, from_fields
from ._rules import AnyRules, PythonRules
from ._scale import Use

if sys.version_info >= (3, 11):
    from typing import Unpack
else:
    from typing_extensions import Unpack

__all__ = [
    "Asker",
    "Keywords",
    "Unpack",
    "check_bound",
    "check_has_goal",
    "given",
    "strategy_asker",
    "takes_limits",
]

atexit.register(_native.end_searches)

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

#: The caller's keywords, and the seconds that earlier tries have taken.
Keywords: TypeAlias = tuple[dict[str, object], float]


def given(
    *,
    timeout: object = None,
    max_states: object = None,
    max_depth: object = None,
    max_cost: object = None,
    max_memory: object = None,
    threads: object = None,
    engine: object = None,
    **unknown: object,
) -> dict[str, object]:
    """A question's limits. Editors that cannot read `Unpack` find their names by following
    `**limits` to here."""
    check_bound("max_cost", max_cost)
    return {
        "timeout": timeout,
        "max_states": max_states,
        "max_depth": max_depth,
        "max_cost": max_cost,
        "max_memory": max_memory,
        "threads": threads,
        "engine": engine,
        **unknown,
    }


def takes_limits(question: F) -> F:
    """Shows each limit in the signature, where `help` and a notebook's completion look."""
    signature = inspect.signature(question)
    own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
    limits = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in Limits.__annotations__.items()
    ]
    vars(question)["__signature__"] = signature.replace(parameters=own + limits)
    return question


class Asker:
    """One question about one puzzle, under limits that run from now."""

    def __init__(
        self,
        rules: AnyRules,
        limits: Mapping[str, object],
        use: Use,
        *,
        fits_estimates: bool = False,
    ) -> None:
        self.rules = rules
        self.scale = new_scale(rules, use, fits_estimates=fits_estimates)
        self.limits = dict(limits)
        self._began = time.monotonic()

    def keywords(self) -> Keywords:
        limits = dict(self.limits)
        if limits.get("max_cost") is not None:
            limits["max_cost"] = self.scale.within(limits["max_cost"])
        return limits, time.monotonic() - self._began

    def ask(self, question: Callable[[_native.Puzzle, Keywords], T]) -> T:
        """Asks until the scale fits. Raises `Inexact` if none does, and it may not round."""
        return self.repeat(
            lambda: question(_native.Puzzle(self.rules, self.scale), self.keywords())
        )

    def repeat(self, work: Callable[[], T]) -> T:
        """Does the work again each time that it changes the scale."""
        while True:
            with suppress(Rescale):
                return self.attempt(work)

    def attempt(self, work: Callable[[], T]) -> T:
        """Works at the present scale, and raises `Rescale` if that has had to change."""
        try:
            return work()
        except CostOverflowError:
            self.scale.coarsen()
            raise
        except LawError as error:
            # The puzzle's own methods may have raised it, so it stays the same exception.
            error.args = tuple(
                self.scale.restate(it) if isinstance(it, str) else it for it in error.args
            )
            raise

    def without_units(self) -> "Asker":
        """The same question under the same clock, for a search that adds costs as they are."""
        asker = Asker(self.rules, self.limits, Use.NOTHING)
        asker._began = self._began
        return asker

    def result(self, fields: dict[str, Any]) -> Outcome[Any, Any]:
        """The `Result` that the compiled half gave the fields of."""
        if "moves" in fields:
            costs = fields.pop("costs")
            units = fields.pop("units")
            if isinstance(self.rules, PythonRules):
                fields["cost"] = self.rules.total(costs)
            else:
                fields["cost"] = self.scale.value(units)
            if self.scale.has_lost_digits:
                fields["status"] = "found"
        elif "reason" in fields:
            fields["reason"] = self.scale.restate(fields["reason"])
        return from_fields(self.rules, fields)


def strategy_asker(
    rules: AnyRules, limits: Mapping[str, object], strategy: str, use: Use = Use.ROUNDING
) -> Asker:
    """A strategy that orders its nodes by h must see h's fractions."""
    _, uses_heuristic, _ = _native.strategy(strategy)
    return Asker(check_has_goal(rules), limits, use, fits_estimates=uses_heuristic)


def check_bound(name: str, bound: object) -> None:
    is_cost = all(isinstance(part, Real | Decimal) and float(part) >= 0 for part in parts(bound))
    if bound is not None and not is_cost:
        raise ValueError(f"{name} must be a cost of zero or more, not {bound!r}")


def check_has_goal(rules: AnyRules) -> AnyRules:
    if isinstance(rules, PythonRules) and rules.is_goal is None and not rules.goals:
        remedy = "give `goal=`" if rules.gives_states else "write `def is_goal(self, state)`"
        raise TypeError(f"the puzzle has no goal to search for; {remedy}")
    return rules
