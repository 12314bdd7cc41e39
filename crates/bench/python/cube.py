"""The 2x2x2 cube as 24 stickers, against a two-way breadth-first search written by hand."""

from itertools import product
from operator import itemgetter

import puzzle_search as ps
from race import Contestant, is_quick, race

Cube = tuple[int, ...]

#: Each sticker's centre. It is 2 from the middle along the axis of its face.
STICKERS = [
    point for point in product((-2, -1, 1, 2), repeat=3) if sorted(map(abs, point)) == [1, 1, 2]
]
SOLVED = tuple(
    next(3 * (at > 0) + axis for axis, at in enumerate(point) if abs(at) == 2) for point in STICKERS
)


def turn(axis: int, quarters: int) -> list[int]:
    """Where each sticker comes from, as the positive half of an axis turns."""
    first, second = (axis + 1) % 3, (axis + 2) % 3
    sources = []
    for sticker in STICKERS:
        point = list(sticker)
        for _ in range(quarters if point[axis] > 0 else 0):
            point[first], point[second] = -point[second], point[first]
        sources.append(STICKERS.index(tuple(point)))
    return sources


TURNS = {
    f"{face}{n}": itemgetter(*turn(axis, n)) for axis, face in enumerate("RUF") for n in (1, 2, 3)
}
MOVES = list(TURNS.values())
#: Scrambles with the lengths of their solutions. No state needs more than 11.
HARDEST = ("F1 R1 U3 R3 U3 R1 U1 R3 F3 R1 U1 R3 U3 R3 F1 R1 F3", 11)
EASY = ("R1 U2 F3", 3)


def scrambled(scramble: str) -> Cube:
    cube = SOLVED
    for name in scramble.split():
        cube = TURNS[name](cube)
    return cube


def neighbours(cube: Cube) -> list[Cube]:
    return [move(cube) for move in MOVES]


def two_way_bfs(start: Cube) -> int | None:
    """With the rules in its loop. It grows the smaller side, and stops at the first meeting."""
    parents: dict[Cube, Cube | None] = {start: None}
    others: dict[Cube, Cube | None] = {SOLVED: None}
    frontier, waiting = [start], [SOLVED]
    length = 0
    while frontier:
        if len(frontier) > len(waiting):
            parents, others, frontier, waiting = others, parents, waiting, frontier
        length += 1
        reached = []
        for cube in frontier:
            for move in MOVES:
                after = move(cube)
                if after not in parents:
                    if after in others:
                        return length
                    parents[after] = cube
                    reached.append(after)
        frontier = reached
    return None


def main() -> None:
    quick = is_quick(__doc__)
    scramble, length = EASY if quick else HARDEST
    start = scrambled(scramble)
    faces = {face: turn(axis, 1) for axis, face in enumerate("RUF")}
    contestants: dict[str, Contestant] = {
        "two-way BFS, rules inlined": lambda: two_way_bfs(start),
        "solve, from_fn": lambda: (
            ps.solve(ps.from_fn(start, neighbours, goal=SOLVED, reversible=True)).length
        ),
        "solve, permutations": lambda: (
            ps.solve(ps.permutations(faces, start=start, goal=SOLVED)).length
        ),
    }
    race("The 2x2x2 cube", length, 1 if quick else 15, contestants)


if __name__ == "__main__":
    main()
