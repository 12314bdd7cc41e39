"""Permutation puzzles, from a definition's file or text, or from lists."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from . import _native
from ._built_in import FileName, compiled, text_or_file
from ._made import BuiltIn


def permutations(
    moves: FileName | Mapping[str, Sequence[int]],
    *,
    start: str | Iterable[object] | None = None,
    goal: str | Iterable[object] | None = None,
    scramble: str | Iterable[str] | None = None,
    position: FileName | None = None,
    only: str | Iterable[str] | None = None,
    metric: Literal["half", "quarter"] = "half",
) -> BuiltIn[Any, str]:
    """Cubes, Top-Spin, pancakes and any other puzzle whose moves rearrange its pieces.

    `moves` is the path or text of a definition, in cycle notation or as a `.tws` file. Or it maps
    each move's name to a list `p`, with `new[i] = old[p[i]]`.

    The start is one of `start`, the piece in each place; `scramble`, moves from the goal; and
    `position`, a `.scr` file. `goal` is by default the pieces in sorted order, and `only` keeps
    some of the moves. A state is a tuple if every piece is a number, and otherwise text.

    >>> from puzzle_search import permutations, solve
    >>> solve(permutations({"roll": [1, 2, 0], "swap": [1, 0, 2]}, start=[3, 2, 1])).states[-1]
    (1, 2, 3)
    """
    if sum(given is not None for given in (start, scramble, position)) > 1:
        raise TypeError("give only one of `start`, `scramble` and `position`")
    most = _native.Permutations.MAX_BYTES
    definition: str | list[tuple[str, list[int]]]
    if isinstance(moves, Mapping):
        definition = [(str(name), list(places)) for name, places in moves.items()]
        if any(place < 0 for _, places in definition for place in places):
            raise ValueError("a move lists a negative place, but places are counted from 0")
    else:
        definition = text_or_file(moves, most)
    native = _native.Permutations(definition, _words(start), _words(goal), _words(only), metric)

    def make() -> _native.Compiled:
        if position is not None:
            return native.at_position(text_or_file(position, most))
        return native.scrambled(_words(scramble) or "")

    return compiled("permutations", make, lambda state: native.at_state(_words(state) or ""))


def _words(given: str | Iterable[object] | None) -> str | None:
    if given is None or isinstance(given, str):
        return given
    words = [str(each) for each in given]
    for word in words:
        if word.split() != [word] or set(word) & set(",()[]"):
            raise ValueError(f"a piece or a move is a number or one word, not {word!r}")
    return " ".join(words)
