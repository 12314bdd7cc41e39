"""Finds a state of a built-in puzzle that cannot read one, among those that its start leads to."""

from collections import deque
from collections.abc import Iterable

from . import _native
from ._made import start_cursors
from ._rules import CompiledRules

#: How many states are gone through, at most, to find one that the puzzle did not give.
_MAX_SOUGHT_STATES = 1_000_000


class Explored:
    """The states that have been reached.

    Finding a state adds those next to it, so a search by the user finds each of its states at once.
    Any other is sought breadth first.
    """

    def __init__(self, rules: CompiledRules) -> None:
        self._known: dict[object, _native.Cursor] = {}
        self._unexpanded: deque[_native.Cursor] = deque()
        self._add(start_cursors(rules))

    def find(self, state: object) -> _native.Cursor:
        for _ in range(_MAX_SOUGHT_STATES):
            if state in self._known or not self._unexpanded:
                break
            self._expand(self._unexpanded.popleft())
        if state not in self._known:
            far = f", within the first {_MAX_SOUGHT_STATES:,}" if self._unexpanded else ""
            raise ValueError(f"{_native.shown(state)} is no state that the start leads to{far}")
        self._expand(self._known[state])
        return self._known[state]

    def _expand(self, at: _native.Cursor) -> None:
        self._add(after for _, after, _ in at.successors())

    def _add(self, cursors: Iterable[_native.Cursor]) -> None:
        for at in cursors:
            for twin in (at, at.canonical()):
                if self._known.setdefault(twin.state, twin) is twin:
                    self._unexpanded.append(twin)
