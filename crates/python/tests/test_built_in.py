"""The built-in puzzles, from Python's own types."""

from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy
import pytest

import puzzle_search as ps

LEVEL = ["#######", "#@ $ .#", "#     #", "#######"]
#: Each with the length of its solution and its start.
INSTANCES: list[tuple[ps.BuiltIn[Any, Any], int, object]] = [
    (ps.pots(3, 5, 4), 6, (0, 0)),
    (ps.pots(pots=[3, 5], total=8, start=[3, 0], cost="litres"), 1, (3, 0)),
    (ps.tiles([[4, 1, 2], [5, 0, 3]]), 5, (4, 1, 2, 5, 0, 3)),
    (ps.tiles((1, 2, 3, 4, 0, 5), size=(2, 3), goal=[1, 0, 3, 4, 2, 5]), 1, (1, 2, 3, 4, 0, 5)),
    (ps.tiles("1 0 2 3", goal="blank-first", heuristic="none"), 1, (1, 0, 2, 3)),
    (ps.hanoi(3), 7, (1, 1, 1)),
    (ps.hanoi(start=(1, 1, 3)), 3, (1, 1, 3)),
    (ps.rush(["..B.", "AAB.", "....", "...."], metric="step"), 4, "..B./AAB./..../...."),
    (ps.klotski("AB/C.", goal=(2, 2)), 5, "AB/C."),
    (ps.permutations("L = (1 2 3 4)\nX = (1 2)", start=[2, 1, 4, 3]), 4, (2, 1, 4, 3)),
    (ps.permutations({"L": [1, 2, 0]}, goal="aab", scramble=["L"]), 1, "a b a"),
    (
        ps.permutations({"L": [*range(1, 40), 0]}, scramble="L L", metric="quarter"),
        2,
        (*range(3, 41), 1, 2),
    ),
    (
        ps.permutations({"L": [*range(1, 70), 0]}, scramble="L2", metric="quarter"),
        2,
        (*range(3, 71), 1, 2),
    ),
    (ps.grid("S#E\n..."), 4, (0, 0)),
    (ps.grid([[1, 9.5], [2, 3]], numbers="cost", start=(0, 0), goal=[(1, 1)]), 2, (0, 0)),
    (
        ps.grid(
            numpy.eye(3, dtype=bool), numbers="floor", diagonal="cut", start=(2, 2), goal=(0, 0)
        ),
        2,
        (2, 2),
    ),
    (ps.grid(["S..\n", "..E\n"], turn_cost=0.5), 3, "0,0"),
    (ps.grid([list("E.S.E")], all_goals=True), 6, "2,0 visited 00"),
    (ps.sokoban(LEVEL), 2, ((1, 1), frozenset([(3, 1)]))),
    (ps.sokoban("\n".join(LEVEL), metric="move"), 3, ((1, 1), frozenset([(3, 1)]))),
    (ps.route([(0, 1), (1, (2, "x")), (0, 3)], 0, (2, "x")), 2, 0),
]


@pytest.mark.parametrize(("puzzle", "length", "start"), INSTANCES, ids=repr)
def test_the_questions_agree(puzzle: ps.BuiltIn[Any, Any], length: int, start: object) -> None:
    result = ps.solve(puzzle)
    assert result.moves is not None
    assert result.states is not None
    assert (result.status, result.length, result.states[0]) == ("solved", length, start)
    assert ps.solve(puzzle, strategy="ucs").cost == result.cost
    assert ps.distances(puzzle, to_goal=True)[start] == result.cost
    assert ps.check(puzzle, result.moves).status == "optimal"
    assert result.moves in [each.moves for each in ps.solutions(puzzle)]
    assert ps.census(puzzle).states == len(ps.graph(puzzle).nodes) == len(ps.distances(puzzle))
    ps.conform(puzzle)


@pytest.mark.parametrize("puzzle", [puzzle for puzzle, _, _ in INSTANCES], ids=repr)
def test_its_methods_play_as_it_does(puzzle: ps.BuiltIn[Any, Any]) -> None:
    graph = ps.graph(puzzle, depth=3)
    for node in graph.nodes:
        assert puzzle.is_goal(node.state) == node.goal
        if node.depth < 3:
            expected = [edge.move for edge in graph.edges if edge.source == node.state]
            assert [move for move, *_ in puzzle.moves(node.state)] == expected
    copy = SimpleNamespace(start=puzzle.start, moves=puzzle.moves, is_goal=puzzle.is_goal)
    assert ps.solve(copy).cost == ps.solve(puzzle).cost
    solver = ps.solver(puzzle)
    for state, cost in ps.distances(puzzle, to_goal=True, within=4).items():
        assert solver.solve_from(state).cost == cost


def test_a_move_as_a_list_says_where_each_piece_comes_from(tmp_path: Path) -> None:
    places = [2, 0, 3, 1, 4]
    old = (10, 30, 20, 50, 40)
    (tmp_path / "roll (1).txt").write_bytes(b"\xef\xbb\xbfL = (1 2 4 3)\r\nX = (4 5)\r\n")
    for moves in ({"L": places}, str(tmp_path / "roll (1).txt")):
        puzzle = ps.permutations(moves, start=old, only="L")
        assert ("L", tuple(old[place] for place in places)) in puzzle.moves(old)
        assert ps.solve(puzzle).status == "impossible"


def test_a_map_or_a_collection_is_read_from_a_file(tmp_path: Path) -> None:
    file = tmp_path / "levels"
    file.write_text("\r\n".join(["; 1", "#####", "#@$.#", "#####", "", "; 2", *LEVEL]))
    second = ps.sokoban(str(file), which=2)
    assert ps.solve(second).moves == ["rR", "R"]
    assert ps.check(second, "r2R").status == "optimal"
    file.write_text("S.#E")
    with pytest.warns(UserWarning, match="the path ends near one"):
        assert ps.solve(ps.grid(file, nearest=True)).states == [(0, 0), (1, 0)]
    for make in (ps.grid, ps.sokoban, ps.permutations):
        with pytest.raises(FileNotFoundError):
            make(str(tmp_path / "none.txt"))


def test_an_obstruction_is_the_reason() -> None:
    result = ps.solve(ps.pots(6, 10, 3))
    assert (result.status, result.length) == ("impossible", None)
    assert result.reason == "every amount stays a multiple of 2, and 3 is not"
    assert ps.count(ps.pots(6, 10, 3)) == 0


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: ps.pots(3, 5), r"write pots\(3, 5, 4\)"),
        (lambda: ps.pots(3, -5, 4), "negative or too large"),
        (lambda: ps.tiles([1, 1, 2, 0]), "twice|more than once|missing"),
        (lambda: ps.tiles("1 2 3 0", goal="last"), "goal is blank-last"),
        (lambda: ps.permutations({"L": [1, 1]}), "has place 1 twice"),
        (lambda: ps.permutations({"L": [-1, 0]}), "counted from 0"),
        (lambda: ps.permutations("L = (1 2)", scramble="R"), "`R`"),
        (lambda: ps.permutations("L = (1 2)", start="2 1", scramble="L"), "only one of"),
        (lambda: ps.permutations("L = (1 2)", start=["a b", "c"]), "a number or one word"),
        (lambda: ps.grid("..E"), "give one with start=X,Y"),
        (lambda: ps.grid([[0, 1]], start=(0, 0)), "numbers="),
        (lambda: ps.grid("S.E", diagonal="yes"), "diagonal: expected never"),  # type: ignore[arg-type]
        (lambda: ps.grid("S.E", start=(-1, 0)), "negative or too large"),
        (lambda: ps.grid("S.E", start=(1, 0, 0)), r"start is \(x, y\)"),  # type: ignore[arg-type]
        (lambda: ps.grid("S#E").moves((2, 0)), "no state that the start leads to"),
        (lambda: ps.solve(ps.grid("S..")), "no goal"),
        (lambda: ps.sokoban([*LEVEL, "", *LEVEL]), "choose one with which=N or which=TITLE$"),
        (lambda: ps.hanoi(), r"write hanoi\(5\)"),
        (lambda: ps.hanoi(99), "disks"),
        (lambda: ps.solve(ps.pots(pots=(3, 5))), "no goal"),
    ],
)
def test_a_bad_instance_is_explained(make: Callable[[], object], says: str) -> None:
    with pytest.raises((ValueError, TypeError), match=says):
        make()
