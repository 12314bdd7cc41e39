"""One puzzle, solved from many starts."""

import os
from collections.abc import Mapping
from dataclasses import replace
from threading import get_ident
from typing import Generic

from . import _native
from ._asking import Asker, Unpack, check_has_goal, given, takes_limits
from ._errors import Inexact
from ._made import rules_of
from ._puzzle import AnyPuzzle, Limits
from ._questions import best
from ._results import Outcome
from ._rules import AnyRules, M, PythonRules, S
from ._scale import Use


class Solver(Generic[S, M]):
    """Solves one puzzle from many starts, and keeps its tables from each to the next."""

    def __init__(self, rules: AnyRules, limits: Mapping[str, object]) -> None:
        self._limits = limits
        self._asker = Asker(check_has_goal(rules), limits, Use.EXACT)
        self._thread = get_ident()
        self._process = os.getpid()
        #: `None` while it is at work, so that one that an exception has stopped is not used again.
        self._native: _native.Solver | None = None

    def solve_from(self, state: S) -> Outcome[S, M]:
        """Finds a best solution from this state. Which of several may depend on earlier calls."""
        if get_ident() != self._thread:
            raise RuntimeError("use a solver on the thread that called solver()")
        if os.getpid() != self._process:
            # A forked process has lost the solver's thread.
            self._process = os.getpid()
            self._native = None
        try:
            return self._asker.repeat(lambda: self._solve(state))
        except Inexact:
            rules = self._asker.rules
        assert isinstance(rules, PythonRules), "a built-in puzzle has exact costs"
        return best(replace(rules, starts=[state]), self._limits)

    def _begin(self) -> _native.Solver:
        limits, _ = self._asker.keywords()
        return _native.Solver(self._asker.rules, self._asker.scale, (limits, 0))

    def _solve(self, state: S) -> Outcome[S, M]:
        native = self._native or self._begin()
        self._native = None
        fields = native.solve_from(self._asker.rules, state)
        self._native = native
        return self._asker.result(fields)


@takes_limits
def solver(puzzle: AnyPuzzle[S, M], **limits: Unpack[Limits]) -> Solver[S, M]:
    """A solver for many starts, with the limits applied to each.

    >>> from puzzle_search import solver, tiles
    >>> solver(tiles("123/456/780")).solve_from((8, 6, 7, 2, 5, 4, 3, 0, 1)).length
    31
    """
    return Solver(rules_of(puzzle), given(**limits))
