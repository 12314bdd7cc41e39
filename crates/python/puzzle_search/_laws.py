"""Finds the slips in a Python puzzle that would give a wrong answer and no error.

`callbacks.rs` watches every state, and calls on `Laws` when it sees a reason to look closer.
"""

import dataclasses
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, IntEnum
from itertools import islice
from numbers import Number
from types import BuiltinFunctionType, FunctionType, NoneType
from typing import Any, TypeAlias

from . import _native
from ._errors import LawError
from ._native import shown

#: How many of a state's moves, and how many values inside an object, a closer look takes in.
_MAX_MOVES = 10_000
_MAX_VALUES = 500

_ATOMS = (NoneType, Number, str, bytes, range, Enum, type, FunctionType, BuiltinFunctionType)


class Kind(IntEnum):
    """What an object inside a state is. `contents.rs` has the same numbers."""

    #: It never changes, and holds nothing that may.
    ATOM = 0
    #: A tuple or a frozenset.
    COLLECTION = 1
    #: It is equal only to itself.
    IDENTITY = 2
    OTHER = 3


#: For a dataclass: whether it is frozen, and the fields that it compares.
Record: TypeAlias = tuple[bool, tuple[str, ...]]


class Kinds(dict[type, Kind | Record]):
    """The kind of each type, found when it is first asked for."""

    def __missing__(self, cls: Any) -> Kind | Record:
        kind: Kind | Record
        if issubclass(cls, _ATOMS):
            kind = Kind.ATOM
        elif cls.__eq__ in (tuple.__eq__, frozenset.__eq__):
            kind = Kind.COLLECTION
        elif cls.__eq__ is object.__eq__:
            kind = Kind.IDENTITY
        elif "__dataclass_params__" in vars(cls) and cls.__dataclass_params__.eq:
            compared = (field.name for field in dataclasses.fields(cls) if field.compare)
            kind = (cls.__dataclass_params__.frozen, tuple(compared))
        else:
            kind = Kind.OTHER
        self[cls] = kind
        return kind


class Laws:
    """The closer looks of one search. With `gives_states`, `moves` is `from_fn`'s `neighbours`."""

    def __init__(
        self,
        moves: Callable[[Any], Any],
        gives_states: bool,
        key: Callable[[Any], Any] | None,
        is_goal: Callable[[Any], object],
    ) -> None:
        self.kinds = Kinds()
        self._moves = moves
        self._gives_states = gives_states
        self._key = key or _itself
        self._is_goal = is_goal
        #: By `id`, the objects with no `__eq__` that are known to be made once and then shared.
        self._shared: dict[int, object] = {}

    def truth(self, name: str, arguments: list[object], answer: object) -> bool:
        """What a function meant by an answer that is no bool."""
        has_truth = hasattr(answer, "__bool__") or hasattr(answer, "__len__")
        if answer is None or not has_truth or (isinstance(answer, tuple) and answer):
            call = f"{name}({', '.join(map(shown, arguments))})"
            raise TypeError(f"{call} returned {shown(answer)}; it must `return` True or False")
        return bool(answer)

    def check_order(self, state: object, items: list[Any]) -> None:
        """Refuses a start's moves if their types show that they are in another order."""
        if self._gives_states:
            is_wrong = all(_holds_state_and_more(state, item) for item in items)
            is_wrong = is_wrong and not any(self._may_be_state(state, item) for item in items)
            problem = f"neighbours({shown(state)}) gives"
            remedy = "give states alone, or a dict from each state to its cost"
        else:
            is_wrong = all(_is_misplaced(state, item) for item in items)
            is_wrong = is_wrong and not any(self._may_be_state(state, item[1]) for item in items)
            problem = f"moves({shown(state)}) yields"
            remedy = "the order is `yield move, next_state` or `yield move, next_state, cost`"
        if is_wrong:
            after = items[0] if self._gives_states else items[0][1]
            raise TypeError(
                f"{problem} {shown(items[0])}, which would make {shown(after)} the next state, "
                f"though it is unlike the start; {remedy}"
            )

    def _may_be_state(self, start: object, candidate: object) -> bool:
        """A start may be unlike the other states, so a candidate that the puzzle knows is one."""
        if _is_number(candidate):
            return False
        try:
            if self._is_goal(candidate):
                return True
            return any(not _is_alike(start, it) for it in self._successors(candidate))
        except (LookupError, TypeError, ValueError, AttributeError):
            return False

    def check_identities(self, state: object, objects: list[object]) -> None:
        """Refuses objects with no `__eq__` in a state's successors, unless they are shared."""
        unknown = [each for each in objects if id(each) not in self._shared]
        if not unknown:
            return
        again = {id(each): each for it in self._successors(state) for each in self._identities(it)}
        for each in unknown:
            if id(each) not in again:
                raise _never_equal(each)
        self._shared.update(again)

    def check_changes(self, state: object, is_start: bool) -> None:
        """Calls `moves` twice, to see that it changes no state and gives equal ones each time."""
        before = self._snapshot(state)
        given = [(after, self._snapshot(after)) for after in self._successors(state)]
        for each, snapshot in [(state, before), *given]:
            now = self._snapshot(each)
            if any(now.get(place, value) != value for place, value in snapshot.items()):
                raise _native.changed_in_place(each)
        if is_start and given and all(after is state for after, _ in given):
            raise LawError(
                f"every move from {shown(state)} gives that very object, as if the state was "
                "changed in place and back; build a new state for each move, and leave out a move "
                "that changes nothing"
            )
        first = [self._key(after) for after, _ in given]
        second = [self._key(after) for after in self._successors(state)]
        if all(map(_is_hashable, first + second)) and set(first) != set(second):
            self.check_identities(state, [it for each, _ in given for it in self._identities(each)])
            raise _native.unsteady(state)

    def _successors(self, state: object) -> Iterator[Any]:
        """Whatever is malformed is left out, for the search itself to explain."""
        items = self._moves(state)
        for item in islice(items if hasattr(items, "__iter__") else (), _MAX_MOVES):
            if self._gives_states:
                yield item
            elif isinstance(item, tuple | list) and len(item) > 1:
                yield item[1]

    def _identities(self, state: object) -> list[object]:
        return _native.compared_by_identity(self._key(state), self.kinds)

    def _snapshot(self, state: object) -> dict[object, object]:
        """Values that change if the state does, each under the place where it was found.

        The hash stands for all but the objects with no `__eq__`, so those are looked into. A
        private attribute may be a cache, and is left out.
        """
        key = self._key(state)
        values: dict[object, object] = {"hash": hash(key) if _is_hashable(key) else None}
        objects = _native.compared_by_identity(key, self.kinds)
        waiting: deque[tuple[object, Any]] = deque(enumerate(objects))
        while waiting and len(values) < _MAX_VALUES:
            place, value = waiting.popleft()
            inside: Any
            if isinstance(value, _ATOMS):
                values[place], inside = repr(value), ()
            elif isinstance(value, Mapping):
                values[place], inside = len(value), enumerate(value.values())
            elif isinstance(value, list | tuple | set | bytearray):
                values[place], inside = len(value), enumerate(value)
            else:
                names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
                public = (name for name in names if not name.startswith("_"))
                values[place], inside = None, ((it, getattr(value, it, None)) for it in public)
            room = max(_MAX_VALUES - len(values) - len(waiting), 0)
            waiting.extend(((place, name), part) for name, part in islice(inside, room))
        return values


def _itself(state: object) -> object:
    return state


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError as error:
        if "unhashable" not in str(error):
            raise
        return False
    return True


def _never_equal(part: object) -> TypeError:
    if isinstance(part, float):
        return TypeError(
            "a state holds a NaN, which is equal to nothing, so the state would never be known "
            "again; write None for a value that is missing"
        )
    return TypeError(
        f"two {type(part).__name__} objects are never equal, so no state that holds one would be "
        "known again; write @dataclass(frozen=True) above the class, or give it __eq__ and __hash__"
    )


def _is_number(value: object) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)


def _is_alike(one: Any, other: Any) -> bool:
    """Whether two values have one type, and if they are tuples, their first items too."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return not one or not other or _is_alike(one[0], other[0])
    return isinstance(one, type(other)) or isinstance(other, type(one))


def _is_misplaced(state: object, item: Any) -> bool:
    """Whether the next state's place holds something unlike `state`, and another is like it."""
    if _is_alike(state, item[1]) or item[0] is item[1]:
        return False
    # A cost is like a state that is a number.
    others = [item[0], item] if _is_number(state) else [item[0], item, *item[2:]]
    return any(_is_alike(state, other) for other in others)


def _holds_state_and_more(state: object, item: Any) -> bool:
    """Whether the item is unlike `state`, but holds one that is like it."""
    is_group = isinstance(item, tuple | list) and len(item) in (2, 3)
    return is_group and not _is_alike(state, item) and any(_is_alike(state, it) for it in item)


def check_key(start: object, key: Callable[[Any], Any]) -> None:
    """Refuses a `key` by which all states would be the same."""
    if isinstance(start, Mapping) and key in (tuple, frozenset):
        raise TypeError(
            "this `key` drops a dict's values; write key=lambda d: frozenset(d.items())"
        )
    if start is not None and key(start) is None:
        raise TypeError(f"key({shown(start)}) returned None; it must `return` what is compared")


def check_goal(start: object, goal: Any) -> None:
    """Refuses a `goal` that is a test or several states, which no state would ever equal."""
    is_test = callable(goal) and not callable(start)
    is_group = isinstance(goal, tuple | list | set | frozenset) and not _is_alike(start, goal)
    if is_test or (is_group and goal and all(_is_alike(start, each) for each in goal)):
        raise TypeError(f"`goal` is one state, not {shown(goal)}; give a function as `is_goal=`")
