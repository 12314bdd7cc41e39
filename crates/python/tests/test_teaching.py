"""Strategies and heuristics, compared and step by step."""

import math
import re
from types import SimpleNamespace
from typing import Any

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


@pytest.mark.parametrize("unit", [1, 0.1, 1 / 3, math.sqrt(2)])
def test_an_overestimate_is_an_error_wherever_an_answer_would_pass_for_the_best(
    unit: float,
) -> None:
    edges = [[(1, unit), (2, 2 * unit)], [(3, unit)], [(3, 3 * unit)], []]
    network = Network(edges, 3, lambda node: [0, 4, 4, 0][node] * unit)
    questions: list[Any] = [ps.solve, ps.count, ps.solutions, lambda it: ps.check(it, [1, 0])]
    for ask in [*questions, lambda it: ps.check(it, "1, 0")]:
        with pytest.raises(
            ps.LawError, match=r"in state [12], the heuristic says .* `any=True`"
        ) as error:
            ask(network)
        estimate, cost = map(float, re.findall(r"(?:says|costs) ([\d.]+)", str(error.value)))
        assert (estimate, cost) in [pytest.approx((4 * unit, n * unit), rel=1e-4) for n in (1, 3)]
    with pytest.raises(ps.LawError, match="the heuristic says"):
        ps.conform(network)
    assert ps.solve(network, strategy="astar").status == "found"
    assert ps.solve(network, any=True)
    assert [step.h for step in ps.steps(network, "astar")] == pytest.approx([0, 4 * unit])


def test_ten_times_manhattan_distance_is_caught() -> None:
    board = ps.tiles("724/506/831", goal="blank-first", heuristic=lambda it: 10 * manhattan(it))
    own = SimpleNamespace(
        **{it: getattr(board, it) for it in ("start", "moves", "is_goal", "heuristic")}
    )
    with pytest.raises(ps.LawError, match="the heuristic says 10, but a goal costs 1;"):
        ps.solve(board)
    with pytest.raises(ps.LawError, match="the heuristic says"):
        ps.solve(own)
    rows = ps.compare(board, "astar", heuristics={"1": manhattan, "10": board.heuristic})
    assert [(row.status, row.optimal) for row in rows] == [("solved", True), ("found", False)]


def test_a_heuristic_gets_a_counterexample_for_each_property() -> None:
    network = Network([[(1, 1)], [(2, 1)], [(3, 1)], []], 3)
    good, steep, high = (
        ps.check_heuristic(network, estimates.__getitem__)
        for estimates in ([2.5, 1.5, 1, 0], [3, 0.5, 0, 0], [1, 1, 4 / 3, 0])
    )
    assert (good.admissible, good.consistent, good.states, good.exhaustive) == (True, True, 4, True)
    assert (steep.admissible, steep.consistent, steep.overestimate) == (True, False, None)
    reason = "in state 0, the heuristic says 3, but 0.5 in 1, a move that costs 1 away"
    assert steep.inconsistency == ps.Counterexample(0, reason)
    reason = "in state 2, the heuristic says 1.33333333333, but a goal costs 1"
    assert (high.admissible, high.overestimate) == (False, ps.Counterexample(2, reason))
    with pytest.raises(ValueError, match="no heuristic"):
        ps.check_heuristic(network)


def test_a_part_of_the_space_refutes_but_does_not_prove() -> None:
    eight = ps.tiles(EIGHT, goal="blank-first")
    part = ps.check_heuristic(eight, manhattan, max_states=500)
    assert (part.admissible, part.consistent, part.exhaustive) == (None, None, False)
    double = ps.check_heuristic(eight, lambda board: 2 * manhattan(board), max_states=500)
    assert double.overestimate is not None
    assert (double.admissible, manhattan(double.overestimate.state)) == (False, 1)


@pytest.mark.parametrize("corner", [(30, 20), (300, 3)])
def test_rounding_alone_is_no_inconsistency(corner: tuple[int, int]) -> None:
    def steps(at: tuple[int, int]) -> dict[tuple[int, int], float]:
        cells = [(at[0] - dx, at[1] - dy) for dx, dy in [(1, 0), (0, 1), (1, 1)]]
        return {cell: math.dist(at, cell) for cell in cells if min(cell) >= 0}

    def octile(at: tuple[int, int]) -> float:
        return max(at) + (math.sqrt(2) - 1) * min(at)

    field = ps.from_fn(corner, steps, goal=(0, 0))
    for heuristic in (octile, lambda at: math.hypot(*at)):
        report = ps.check_heuristic(field, heuristic, max_states=1500)
        assert (report.overestimate, report.inconsistency) == (None, None)
    assert (
        ps.check_heuristic(field, lambda at: 1.001 * octile(at), max_states=1500).consistent
        is False
    )


def test_the_depth_limited_and_bidirectional_strategies() -> None:
    line = ps.from_fn(0, lambda n: [n - 1, n + 1], goal=4, reversible=True)
    sides = {step.state: step.backward for step in ps.steps(line, "bidirectional")}
    assert (sides[0], sides[4]) == (False, True)
    assert ps.solve(Ten(), strategy="dls:4").length == 4
    assert ps.solve(Ten(), strategy="dls:3").status == "gave_up"
