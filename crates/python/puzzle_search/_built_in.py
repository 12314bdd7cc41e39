"""The built-in puzzles. Their arguments are the command line's, and bad ones raise `ValueError`."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeAlias

from . import _native
from ._explored import Explored
from ._made import BuiltIn
from ._numbers import Cost
from ._rules import CompiledRules

FileName: TypeAlias = str | os.PathLike[str]
Numbers: TypeAlias = tuple[int, ...]
#: A board as text, as its cells in one row, or as its rows.
Board: TypeAlias = str | Iterable[int] | Iterable[Iterable[int]]
Metric: TypeAlias = Literal["piece", "slide", "step"]

#: The flags whose keywords have other names.
_KEYWORDS = {"from": "start", "to": "goal", "level": "which"}
#: One line that ends in an extension is a file's name, even if there is no such file.
_FILE_NAME = re.compile(r".*\w\.[a-z]{2,4}")


def pots(
    *instance: int,
    pots: Sequence[int] | None = None,
    start: Sequence[int] | None = None,
    target: int | None = None,
    goal: Sequence[int | None] | None = None,
    total: int | None = None,
    tap: bool = True,
    drain: bool = True,
    forbid: Iterable[Sequence[int]] = (),
    cost: Literal["moves", "litres"] = "moves",
) -> BuiltIn[Numbers, str]:
    """Water pots: `pots(3, 5, 4)` measures 4 litres with pots of 3 and 5.

    Or give the sizes as `pots`, and what must come of them: `target` in some pot, `goal` in each
    (`None` is any amount) or `total` in all. No move may lead to a state in `forbid`. A state is
    the litres in each pot.

    >>> from puzzle_search import pots, solve
    >>> decant = pots(pots=(8, 5, 3), start=(8, 0, 0), goal=(4, 4, 0), tap=False, drain=False)
    >>> solve(decant).length
    7
    """
    if len(instance) == 3 and pots is None and target is None:
        pots, target = instance[:2], instance[2]
    elif instance or pots is None:
        raise TypeError("write pots(3, 5, 4), or pots(pots=(8, 5, 3), target=4) for other rules")
    sizes = pots
    forbidden = list(forbid)

    def make(start: Sequence[int] | None) -> _native.Compiled:
        return _native.pots(sizes, start, (target, goal, total), tap, drain, forbidden, cost)

    return compiled(f"pots {_joined(instance or sizes)}", lambda: make(start), make)


def tiles(
    board: Board,
    *,
    size: tuple[int, int] | None = None,
    goal: Board = "blank-last",
    heuristic: Literal["none", "misplaced", "manhattan", "best"]
    | Callable[[Numbers], Cost] = "best",
) -> BuiltIn[Numbers, str]:
    """Sliding tiles, with 0 for the blank. A state is the tiles, row after row.

    `board` is square unless it has rows, or `size` gives its rows and columns. `goal` is
    `"blank-last"`, `"blank-first"`, `"snail"` or a board. `heuristic` may be a function of a state.

    >>> from puzzle_search import solve, tiles
    >>> solve(tiles([[1, 2, 3], [4, 0, 5]])).moves
    ['LEFT(5)']
    """
    text = _board(board)
    wanted = _board(goal)
    named = heuristic if isinstance(heuristic, str) else "none"
    puzzle: BuiltIn[Numbers, str] = compiled(
        f"tiles {text}",
        lambda: _native.tiles(text, size, wanted, named),
        lambda state: _native.tiles(_board(state), _native.tiles_size(text, size), wanted, named),
    )
    return puzzle if isinstance(heuristic, str) else puzzle.with_heuristic(heuristic)


def hanoi(
    disks: int | None = None,
    *,
    pegs: int = 3,
    start: Sequence[int] | None = None,
    goal: Sequence[int] | None = None,
) -> BuiltIn[Numbers, str]:
    """The Tower of Hanoi. A state, like `start` and `goal`, is each disk's peg, smallest first.

    >>> from puzzle_search import hanoi, solve
    >>> solve(hanoi(8, pegs=4)).length
    33
    """
    placed = goal if start is None else start
    count = len(placed) if disks is None and placed is not None else disks
    if count is None:
        raise TypeError("write hanoi(5), hanoi(5, pegs=4) or hanoi(start=(1, 1, 3))")

    def make(start: Sequence[int] | None) -> _native.Compiled:
        return _native.hanoi(count, pegs, start, goal)

    return compiled(f"hanoi {count}", lambda: make(start), make)


def rush(
    board: str | Iterable[Iterable[str]], *, piece: str | None = None, metric: Metric = "slide"
) -> BuiltIn[str, str]:
    """Rush Hour, from text or a list of rows. `piece` is the red car. A state is the board as text.

    >>> from puzzle_search import rush, solve
    >>> solve(rush("..B./AAB./..../....")).moves
    ['B:DOWN2', 'A:RIGHT2']
    """
    text = _rows(board)
    return compiled(f"rush {text}", lambda: _native.rush(text, piece, metric))


def klotski(
    board: str | Iterable[Iterable[str]],
    *,
    piece: str | None = None,
    goal: tuple[int, int] | str | None = None,
    metric: Metric = "piece",
) -> BuiltIn[str, str]:
    """Klotski and other sliding blocks, from text or a list of rows. A state is the board as text.

    `piece` must reach the bottom middle, or the row and column in `goal`, counted from 1. As text,
    `goal` is a whole board.

    >>> from puzzle_search import klotski, solve
    >>> solve(klotski("AB/..", goal="BA/..")).length
    3
    """
    text = _rows(board)
    match goal:
        case str() | None:
            wanted: tuple[int, int] | str | None = goal
        case (row, column):
            wanted = (row, column)
        case _:
            raise TypeError(f"goal is (row, column) or a board as text, not {goal!r}")
    return compiled(f"klotski {text}", lambda: _native.klotski(text, piece, wanted, metric))


def compiled(
    title: str, make: Callable[[], _native.Compiled], locate: Callable[[Any], Any] | None = None
) -> BuiltIn[Any, Any]:
    """Makes an instance, and warns the user's code of its notes. `CompiledRules` has `locate`."""
    try:
        native = make()
    except OverflowError:
        raise ValueError(f"{title}: a number is negative or too large") from None
    except ValueError as error:
        raise ValueError(_with_keywords(str(error))) from None
    for note in native.notes:
        warnings.warn(_with_keywords(note), stacklevel=3)
    rules = CompiledRules(" ".join(title.split()), native, locate or str)
    return BuiltIn(rules if locate else replace(rules, locate=Explored(rules).find))


def _with_keywords(message: str) -> str:
    """Puts each keyword in place of the command line's flag."""

    def keyword(flag: re.Match[str]) -> str:
        return _KEYWORDS.get(flag[1], flag[1].replace("-", "_")) + "="

    message = message.removesuffix(", or answer all with --batch")
    return re.sub(
        r"(?<= )--([a-z][a-z-]+)( (?=[A-Z]|\d|'|cost|wall|floor))?", keyword, " " + message
    )[1:]


def text_or_file(source: FileName, most: int) -> str:
    """Text as it is, or that of the file that it names. Of a file it reads a little more than
    `most` bytes, so that a longer one is refused."""
    if isinstance(source, str) and not os.path.isfile(source) and not _FILE_NAME.fullmatch(source):
        return source
    with open(source, "rb") as file:
        return file.read(most + 1).decode(errors="replace")


def _joined(cells: Iterable[object]) -> str:
    return " ".join(map(str, cells))


def _board(board: Board) -> str:
    if isinstance(board, str):
        return board
    items = list(board)
    rows = [_joined(item) for item in items if isinstance(item, Iterable)]
    return "/".join(rows) if len(rows) == len(items) else _joined(items)


def _rows(board: str | Iterable[Iterable[str]]) -> str:
    if isinstance(board, str):
        return board
    return "/".join(row if isinstance(row, str) else _joined(row) for row in board)
