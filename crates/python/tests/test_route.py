"""Routes in lists of edges, in files and in NetworkX graphs."""

import math
import random
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any

import networkx
import pytest

import puzzle_search as ps


@pytest.mark.parametrize("kind", ["Graph", "DiGraph", "MultiGraph", "MultiDiGraph"])
@pytest.mark.parametrize("weight", ["weight", "km", None, lambda u, v, _: (u + v) % 4 or None])
def test_a_graph_is_read_as_networkx_reads_it(kind: str, weight: Any) -> None:
    for seed in range(20):
        rng = random.Random(seed)
        graph = getattr(networkx, kind)()
        graph.add_nodes_from(range(8))
        # NetworkX itself fails on a hidden edge beside a parallel one.
        costs = [1, 2, 5, 0.5, math.pi] + [None] * (not graph.is_multigraph())
        for _ in range(14):
            data = {name: rng.choice(costs) for name in ("weight", "km") if rng.random() < 0.8}
            graph.add_edge(rng.randrange(8), rng.randrange(8), **data)
        expected = networkx.shortest_path_length(graph, 0, weight=weight)
        route = ps.route(graph, 0, 7, weight=weight)
        assert ps.distances(route) == pytest.approx(expected)
        assert ps.solve(route).cost == pytest.approx(expected.get(7))


def test_a_view_of_edges_is_taken_only_if_it_says_all() -> None:
    graph: Any = networkx.path_graph(4)
    graph.add_edge(0, 3, weight=3.5)
    assert ps.solve(ps.route(graph.edges(data="weight", default=1), 0, 3)).cost == 3
    directed = graph.to_directed().edges(data="weight", default=1)
    view: Any
    for view in (
        graph.edges,
        graph.edges(data="weight"),
        directed,
        networkx.MultiGraph(graph).edges,
    ):
        with pytest.raises(TypeError, match="NetworkX graph itself"):
            ps.route(view, 0, 3)


def test_a_count_may_have_any_size() -> None:
    grid = [((x, y), to) for x in range(41) for y in range(41) for to in [(x + 1, y), (x, y + 1)]]
    assert ps.count(ps.route(grid, (0, 0), (40, 40))) == math.comb(80, 40)


def test_thirds_are_exact() -> None:
    route = ps.route([(n, n + k, Fraction(k, 3)) for n in range(6) for k in (1, 2, 3)], 0, 6)
    assert (ps.count(route), ps.solve(route).cost) == (24, 2)


def test_a_route_keeps_its_places_as_they_are() -> None:
    places = ["from", "to", '# "a", b', " Šibenik ", "7", 7, 1.5, frozenset([1])]
    edges = [(a, b, math.sqrt(2) * 1000) for a, b in pairwise(places)]
    result = ps.solve(ps.route(edges, places[0], [places[-1]], estimates={7: 1000.5}))
    assert (result.states, result.moves) == (places, places[1:])
    assert result.cost == pytest.approx(7000 * math.sqrt(2))
    assert ps.solve(ps.route(edges, 7, "to", directed=True)).status == "impossible"


def test_a_list_of_numbers_is_moves_and_holds_no_count() -> None:
    route = ps.route([(9, 0), (9, 1), (1, 5), (9, 7), (9, 6)], 9, [0, 5, 6])
    grades = [ps.check(route, moves).status for moves in ([], [5], [1, 6], [1, 5], [0])]
    assert grades == ["incomplete", "illegal", "illegal", "suboptimal", "optimal"]


def test_a_file_and_a_list_agree_and_lower_an_overestimate(tmp_path: Path) -> None:
    roads = tmp_path / "roads.csv"
    roads.write_bytes(b"\xef\xbb\xbffrom,to,km\r\nA,B,1.2\r\nB,C,2.25\r\nA,C,4\r\n")
    for edges in (str(roads), [("A", "B", 1.2), ("B", "C", 2.25), ("A", "C", 4)]):
        with pytest.warns(UserWarning, match="overestimates at `B`"):
            route = ps.route(edges, "A", "C", estimates={"A": 0, "B": 3.5, "C": 0})
        assert (ps.solve(route).moves, ps.solve(route).cost) == (["B", "C"], 3.45)
        assert route.moves("B") == [("A", "A", 1.2), ("C", "C", 2.25)]
    roads.write_text("from;to;km;minutes\nA;B;2;30\n")
    positions = {"A": (0, -1.5), "B": (1, 1)}
    timed = ps.route(roads, "A", "B", columns=[1, 2, 4], separator="semicolon", positions=positions)
    assert ps.solve(timed).cost == 30
    assert ps.graph(timed, layout="puzzle").dot() != ps.graph(timed).dot()
    with pytest.raises(FileNotFoundError, match=r"none\.csv"):
        ps.route(tmp_path / "none.csv", "A", "C")


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: ps.route([], "A", "B"), "at least one edge"),
        (lambda: ps.route([("A", "B", {"weight": 1})], "A", "B"), "is an int or a float"),
        (lambda: ps.route(["AB"], "A", "B"), r"an edge is \(from, to\)"),
        (lambda: ps.route([("A", "B", -1)], "A", "B"), "negative"),
        (lambda: ps.route([("A", "B")], "A", "Z"), "'Z' is not in the graph"),
        (lambda: ps.route({(0, 0): [(0, 1)]}, (0, 0), (0, 1)), "write from_fn"),
        (lambda: ps.route([("A", "B")], "A", positions={"A": (0, 0)}), "'B' has no position"),
        (lambda: ps.route(networkx.path_graph(2), 0, 1, directed=True), "leave out `directed`"),
    ],
)
def test_a_bad_route_is_explained(make: Callable[[], object], says: str) -> None:
    with pytest.raises((ValueError, TypeError), match=says):
        make()
