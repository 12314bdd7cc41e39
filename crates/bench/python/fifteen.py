"""The fifteen-puzzle with `abstractions` alone, against IDA* written by hand.

The board is the second in R. E. Korf, "Depth-first iterative-deepening", 1985.
"""

from collections.abc import Iterator

import puzzle_search as ps
from race import Contestant, is_quick, race

GOAL = bytes(range(16))
#: Boards with the lengths of their solutions.
KORF_2 = (bytes([13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6]), 55)
EASY = (bytes([1, 5, 2, 3, 4, 6, 0, *range(7, 16)]), 3)
GROUPS = [(1, 4, 5), (2, 3, 6, 7), (8, 9, 12, 13), (10, 11, 14, 15)]
BLURRED = 16


def distance(a: int, b: int) -> int:
    return abs(a // 4 - b // 4) + abs(a % 4 - b % 4)


NEIGHBOURS = [[to for to in range(16) if distance(at, to) == 1] for at in range(16)]
#: By tile, then by the cell that it is in.
DISTANCES = [[tile and distance(cell, tile) for cell in range(16)] for tile in range(16)]


def keeping(group: tuple[int, ...]) -> ps.Abstraction[bytes, int]:
    """Keeps these tiles and the blank, and pays only for moving these tiles."""
    table = bytes(tile if tile == 0 or tile in group else BLURRED for tile in range(256))
    return ps.Abstraction(lambda board: board.translate(table), lambda _, tile: tile in group)


class Fifteen:
    is_reversible = True

    def __init__(self, board: bytes) -> None:
        self.board = board

    def start(self) -> bytes:
        return self.board

    def moves(self, board: bytes) -> Iterator[tuple[int, bytes]]:
        blank = board.index(0)
        for cell in NEIGHBOURS[blank]:
            after = bytearray(board)
            after[blank], after[cell] = board[cell], 0
            yield board[cell], bytes(after)

    def goal_states(self) -> list[bytes]:
        return [GOAL]

    def abstractions(self) -> list[ps.Abstraction[bytes, int]]:
        return [keeping(group) for group in GROUPS]


def ida_star(start: bytes) -> int:
    """Moves in place, never steps straight back, and updates Manhattan distance by one tile."""
    board = list(start)

    def reaches_goal(blank: int, last: int, estimate: int, moves_left: int) -> bool:
        if not estimate:
            return True
        for cell in NEIGHBOURS[blank]:
            if cell != last:
                tile = board[cell]
                distances = DISTANCES[tile]
                after = estimate + distances[blank] - distances[cell]
                if after < moves_left:
                    board[blank] = tile
                    if reaches_goal(cell, blank, after, moves_left - 1):
                        return True
                    board[cell] = tile
        return False

    bound = manhattan = sum(DISTANCES[tile][cell] for cell, tile in enumerate(start))
    while not reaches_goal(start.index(0), -1, manhattan, bound):
        bound += 2
    return bound


def main() -> None:
    board, length = EASY if is_quick(__doc__) else KORF_2
    contestants: dict[str, Contestant] = {
        "IDA*, Manhattan distance, in place": lambda: ida_star(board),
        "solve, abstractions alone": lambda: ps.solve(Fifteen(board)).length,
    }
    race("The fifteen-puzzle", length, 1, contestants)


if __name__ == "__main__":
    main()
