"""The built-in puzzles on a map: mazes and grids, and Sokoban."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, Literal, TypeAlias

from . import _native
from ._built_in import FileName, compiled, text_or_file
from ._made import BuiltIn

#: The column and the row, from 0 at the top left.
Cell: TypeAlias = tuple[int, int]


def grid(
    rows: FileName | Iterable[Iterable[Any]],
    *,
    start: Cell | Sequence[Cell] | None = None,
    goal: Cell | Sequence[Cell] | None = None,
    legend: str | None = None,
    numbers: Literal["cost", "wall", "floor"] | None = None,
    diagonal: Literal["never", "clear", "cut"] | None = None,
    turn_cost: float | None = None,
    all_goals: bool = False,
    nearest: bool = False,
) -> BuiltIn[Any, str]:
    """The best path through a maze, a Moving AI map or a grid of numbers.

    `rows` is a file's path, text, a list of rows or an array. `start` and `goal` are a cell
    `(x, y)` or a list of cells; by default those that the map marks. The other keywords are the
    command's flags. A state is a cell, or with `turn_cost` or `all_goals`, text that says more.

    >>> from puzzle_search import grid, solve
    >>> solve(grid(["S#E", "..."])).states
    [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    >>> solve(grid([[1, 9], [2, 3]], numbers="cost", start=(0, 0), goal=(1, 1))).cost
    5
    """
    text = _text(rows, _native.MAX_MAP_BYTES)
    ends = (_cells("start", start), _cells("goal", goal))
    words = (legend, numbers, diagonal)
    return compiled("grid", lambda: _native.grid(text, ends, words, turn_cost, all_goals, nearest))


def sokoban(
    level: FileName | Iterable[str],
    *,
    which: int | str | None = None,
    metric: Literal["push", "move"] = "push",
) -> BuiltIn[tuple[Cell, frozenset[Cell]], str]:
    """Sokoban, in the fewest pushes or the fewest moves. The moves, joined, are its LURD string.

    `level` is a file's path, text or a list of rows. In a collection, `which` is a level's title,
    or its number from 1. A state is the player's cell `(x, y)`, and the set of the boxes' cells.

    >>> from puzzle_search import sokoban, solve
    >>> "".join(solve(sokoban(["#######", "#@ $ .#", "#######"])).moves)
    'rRR'
    """
    text = _text(level, _native.MAX_LEVELS_BYTES)
    name = None if which is None else str(which)
    return compiled("sokoban", lambda: _native.sokoban(text, name, metric))


def _text(rows: Any, most: int) -> str:
    if not isinstance(rows, Iterable) or isinstance(rows, str):
        return text_or_file(rows, most)
    listed = [row if isinstance(row, str) else list(row) for row in rows]
    if all(isinstance(cell, str) for row in listed for cell in row):
        return "\n".join("".join(row).rstrip("\r\n") for row in listed)
    # Adding 0 makes a number of a bool.
    lines = (",".join(str(cell + 0) for cell in row) for row in listed)  # type: ignore[operator]
    return f"[[{'],['.join(lines)}]]"


def _cells(name: str, given: Any) -> list[Cell]:
    listed = [] if given is None else list(given)
    cells = [listed] if listed and isinstance(listed[0], Integral) else listed
    if not all(isinstance(cell, Iterable) and len(list(cell)) == 2 for cell in cells):
        raise TypeError(f"{name} is (x, y) or a list of those, not {_native.shown(given)}")
    return [(x, y) for x, y in cells]
