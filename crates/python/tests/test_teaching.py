"""Strategies and heuristics, compared and step by step."""

import math

import pytest

import puzzle_search as ps
from puzzles import Network, Ten

Board = tuple[int, ...]


def misplaced(board: Board) -> int:
    return sum(tile not in (0, cell) for cell, tile in enumerate(board))


def manhattan(board: Board) -> int:
    return sum(abs(t // 3 - at // 3) + abs(t % 3 - at % 3) for at, t in enumerate(board) if t)


EIGHT = "142/758/306"


def test_own_heuristics_do_the_work_of_the_built_in_ones() -> None:
    heuristics = {"misplaced": misplaced, "manhattan": manhattan}
    rows = ps.compare(ps.tiles(EIGHT, goal="blank-first"), "bfs,astar", heuristics=heuristics)
    assert [(row.strategy, row.heuristic, row.optimal) for row in rows] == [
        ("bfs", None, True),
        ("astar", "misplaced", True),
        ("astar", "manhattan", True),
    ]
    for row, name in zip(rows[1:], ("misplaced", "manhattan"), strict=True):
        native = ps.tiles(EIGHT, goal="blank-first", heuristic=name)  # type: ignore[arg-type]
        assert row.expanded == ps.solve(native, strategy="astar").expanded
        assert native.heuristic(native.start()) == heuristics[name](native.start())


def test_the_effective_branching_factor_is_the_books() -> None:
    """It gives 1.92 for a solution at depth 5 that took 52 nodes."""
    fan = [(6, None)] * 47
    network = Network([[(1, None), *fan], *([(n + 1, None)] for n in range(1, 5)), [], []], 5)
    (row,) = ps.compare(network, "bfs")
    assert (row.generated, row.length) == (52, 5)
    assert row.branching == pytest.approx(1.92, abs=0.005)


def test_a_row_that_another_beats_is_not_optimal() -> None:
    network = Network([[(1, 1), (2, 2)], [(3, 1)], [(3, 3)], []], 3)
    heuristics = {"zero": lambda _: 0, "high": [0, 9, 0, 0].__getitem__}
    rows = ps.compare(network, "astar", heuristics=heuristics)
    assert [(it.status, it.cost, it.optimal) for it in rows] == [
        ("solved", 2, True),
        ("found", 5, False),
    ]
    rows = ps.compare(network, "astar,bfs", heuristics={"high": heuristics["high"]})
    assert [(it.cost, it.optimal) for it in rows] == [(5, False), (2, None)]


def test_a_name_stays_text_and_heuristics_are_not_ignored() -> None:
    rows = ps.compare(Ten(), "greedy", heuristics={"<b>": lambda _: 0})
    assert "<td>&lt;b&gt;</td>" in rows._repr_html_()
    with pytest.raises(ValueError, match="none of these strategies uses a heuristic"):
        ps.compare(Ten(), "bfs", heuristics={"zero": lambda _: 0})


def test_a_step_has_the_f_of_its_frontier() -> None:
    network = Network([[(1, 1), (2, 5)], [(2, 1)], []], 2, [math.sqrt(2), 0.75, 0].__getitem__)
    step = next(ps.steps(network, "astar"))
    assert (step.frontier, step.frontier_f) == ([1, 2], [1.75, 5])
    assert step.h == pytest.approx(math.sqrt(2))
    assert next(ps.steps(network, "wastar:2")).frontier_f == [2.5, 5]


def test_a_built_in_puzzle_takes_a_heuristic_with_fractions() -> None:
    half = ps.tiles(EIGHT, goal="blank-first", heuristic=lambda board: manhattan(board) / 2)
    assert next(ps.steps(half, "astar")).h == manhattan(half.start()) / 2
    expected = ps.solve(ps.tiles(EIGHT, goal="blank-first")).cost
    assert ps.solve(half).cost == ps.solve(half, strategy="astar").cost == expected
