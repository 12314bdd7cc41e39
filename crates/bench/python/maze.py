"""Breadth-first search of a walled room, of about a thousand cells and of a million."""

from collections import deque
from collections.abc import Callable
from functools import partial

import puzzle_search as ps
from race import is_quick, race

Cell = tuple[int, int]


def room(side: int) -> list[str]:
    """A wall all round, and a pillar in every sixteenth cell."""
    inside = [
        "#" + "".join(".#"[x % 4 == y % 4 == 2] for x in range(side)) + "#" for y in range(side)
    ]
    return ["#" * (side + 2), *inside, "#" * (side + 2)]


def length_to(goal: Cell, parents: dict[Cell, Cell | None]) -> int:
    path = [goal]
    while (before := parents[path[-1]]) is not None:
        path.append(before)
    return len(path) - 1


def inlined_bfs(rows: list[str], start: Cell, goal: Cell) -> int | None:
    parents: dict[Cell, Cell | None] = {start: None}
    queue = deque([start])
    while queue:
        cell = x, y = queue.popleft()
        for after in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if rows[after[1]][after[0]] != "#" and after not in parents:
                parents[after] = cell
                if after == goal:
                    return length_to(after, parents)
                queue.append(after)
    return None


def rules(rows: list[str]) -> Callable[[Cell], list[Cell]]:
    def neighbours(cell: Cell) -> list[Cell]:
        x, y = cell
        free = []
        for after in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if rows[after[1]][after[0]] != "#":
                free.append(after)
        return free

    return neighbours


def by_from_fn(rows: list[str], start: Cell, goal: Cell) -> int | None:
    return ps.solve(ps.from_fn(start, rules(rows), goal=goal)).length


def deque_bfs(rows: list[str], start: Cell, goal: Cell) -> int | None:
    """It calls the same function as `solve` does."""
    neighbours = rules(rows)
    parents: dict[Cell, Cell | None] = {start: None}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for after in neighbours(cell):
            if after not in parents:
                parents[after] = cell
                if after == goal:
                    return length_to(after, parents)
                queue.append(after)
    return None


def main() -> None:
    for side, runs in [(8, 1)] if is_quick(__doc__) else [(33, 200), (1033, 3)]:
        instance = (room(side), (1, 1), (side, side))
        contestants = {
            "deque BFS, rules inlined": inlined_bfs,
            "deque BFS": deque_bfs,
            "solve, from_fn": by_from_fn,
        }
        race(
            f"A room of {side} x {side}",
            2 * side - 2,
            runs,
            {name: partial(search, *instance) for name, search in contestants.items()},
        )


if __name__ == "__main__":
    main()
