"""The Python package against searches written by hand and against simpleai, on the 8-puzzle.

    pip install . simpleai
    python crates/bench/python/eight_puzzle.py

Every contestant in Python calls the same three or four methods, except the one that says otherwise.
Each figure is the least CPU time of several runs, which take turns.
"""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from simpleai import search as simpleai

import puzzle_search as ps
from race import Contestant, is_quick, race

Board = tuple[int, ...]

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
#: Boards with the lengths of their solutions. simpleai scans its frontier for every successor, so
#: it gets easier ones.
HARDEST = ((8, 6, 7, 2, 5, 4, 3, 0, 1), 31)
MEDIUM = ((7, 2, 4, 5, 0, 6, 8, 3, 1), 20)
SHALLOW = ((1, 2, 3, 8, 0, 7, 6, 5, 4), 14)
EASY = ((0, 1, 2, 5, 6, 3, 4, 7, 8), 8)


def distance(a: int, b: int) -> int:
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


NEIGHBOURS = [[to for to in range(9) if distance(at, to) == 1] for at in range(9)]
#: By cell, then by the tile in it.
DISTANCES = [[tile and distance(cell, tile - 1) for tile in range(9)] for cell in range(9)]


def slide(board: Board, blank: int, cell: int) -> Board:
    tiles = list(board)
    tiles[blank], tiles[cell] = tiles[cell], 0
    return tuple(tiles)


class Eight:
    def __init__(self, board: Board) -> None:
        self.board = board

    def start(self) -> Board:
        return self.board

    def moves(self, board: Board) -> Iterator[tuple[int, Board]]:
        blank = board.index(0)
        for cell in NEIGHBOURS[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield cell, tuple(tiles)

    def is_goal(self, board: Board) -> bool:
        return board == GOAL


def neighbours(board: Board) -> Iterator[Board]:
    blank = board.index(0)
    for cell in NEIGHBOURS[blank]:
        tiles = list(board)
        tiles[blank], tiles[cell] = tiles[cell], 0
        yield tuple(tiles)


class InformedEight(Eight):
    def heuristic(self, board: Board) -> int:
        return sum(map(list.__getitem__, DISTANCES, board))


def length_to(board: Board | None, parents: dict[Board, Board | None]) -> int:
    path = []
    while board is not None:
        path.append(board)
        board = parents[board]
    return len(path) - 1


def deque_bfs(puzzle: Eight) -> int | None:
    start, moves, is_goal = puzzle.start(), puzzle.moves, puzzle.is_goal
    parents: dict[Board, Board | None] = {start: None}
    queue = deque([start])
    while queue:
        board = queue.popleft()
        for _, after in moves(board):
            if after not in parents:
                parents[after] = board
                if is_goal(after):
                    return length_to(after, parents)
                queue.append(after)
    return None


def inlined_bfs(start: Board) -> int | None:
    """With the rules written into the loop, so that it calls no method at all."""
    parents: dict[Board, Board | None] = {start: None}
    queue = deque([start])
    while queue:
        board = queue.popleft()
        blank = board.index(0)
        for cell in NEIGHBOURS[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            after = tuple(tiles)
            if after not in parents:
                parents[after] = board
                if after == GOAL:
                    return length_to(after, parents)
                queue.append(after)
    return None


def heapq_astar(puzzle: InformedEight) -> int | None:
    """Ties go to the deepest node, which on this puzzle expands the fewest."""
    start, moves, is_goal, heuristic = puzzle.board, puzzle.moves, puzzle.is_goal, puzzle.heuristic
    parents: dict[Board, Board | None] = {start: None}
    costs, heap = {start: 0}, [(heuristic(start), 0, start)]
    while heap:
        _, negated, board = heapq.heappop(heap)
        if -negated > costs[board]:
            continue
        if is_goal(board):
            return length_to(board, parents)
        cost = 1 - negated
        for _, after in moves(board):
            if cost < costs.get(after, cost + 1):
                costs[after], parents[after] = cost, board
                heapq.heappush(heap, (cost + heuristic(after), -cost, after))
    return None


class SimpleaiEight(simpleai.SearchProblem):  # type: ignore[misc]
    is_goal = Eight.is_goal
    heuristic = InformedEight.heuristic

    def actions(self, board: Board) -> list[int]:
        return NEIGHBOURS[board.index(0)]

    def result(self, board: Board, cell: int) -> Board:
        return slide(board, board.index(0), cell)


def by_simpleai(search: Callable[..., Any], board: Board) -> int:
    return len(search(SimpleaiEight(board), graph_search=True).path()) - 1


def main() -> None:
    quick = is_quick(__doc__)
    runs = 1 if quick else 7
    (hard, most), (medium, fewer) = (EASY, EASY) if quick else (HARDEST, MEDIUM)
    blind_tiles = ps.tiles(hard, heuristic="none")
    blind: dict[str, Contestant] = {
        "deque BFS, rules inlined": lambda: inlined_bfs(hard),
        "deque BFS": lambda: deque_bfs(Eight(hard)),
        "solve, Python puzzle": lambda: ps.solve(Eight(hard)).length,
        "solve, from_fn": lambda: ps.solve(ps.from_fn(hard, neighbours, goal=GOAL)).length,
        "solve, built-in": lambda: ps.solve(ps.tiles(hard)).length,
        "solve, built-in, no heuristic": lambda: ps.solve(blind_tiles).length,
        "solve, built-in, the same one-way BFS": lambda: (
            ps.solve(blind_tiles, engine="packed", threads=1).length
        ),
    }
    race("Breadth-first", most, runs, blind)
    informed: dict[str, Contestant] = {
        "heapq A*": lambda: heapq_astar(InformedEight(hard)),
        "solve, Python puzzle": lambda: ps.solve(InformedEight(hard)).length,
    }
    race("A* with Manhattan distance", most, runs * 3, informed)
    informed = {
        "simpleai astar": lambda: by_simpleai(simpleai.astar, medium),
        "solve, Python puzzle": lambda: ps.solve(InformedEight(medium)).length,
    }
    race("A* with Manhattan distance", fewer, runs, informed)
    easy, fewest = EASY if quick else SHALLOW
    blind = {
        "simpleai breadth_first": lambda: by_simpleai(simpleai.breadth_first, easy),
        "solve, Python puzzle": lambda: ps.solve(Eight(easy)).length,
    }
    race("Breadth-first", fewest, min(runs, 2), blind)


if __name__ == "__main__":
    main()
