"""Graphs as data, as files and in a notebook."""

import html
import json
import os
import pickle
import shutil
import threading
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import networkx
import pytest

import puzzle_search as ps
from puzzles import Endless, Network, Ten, ten_with

needs_graphviz = pytest.mark.skipif(
    not shutil.which("dot") and "CI" not in os.environ, reason="Graphviz is not installed"
)


def test_networkx_gets_the_states_and_every_move() -> None:
    network = Network([[(1, 0.5), (1, 2), (2, 3)], [(2, 1)], []], 2)
    graph = ps.graph(network).to_networkx()
    assert graph.nodes[2] == {"depth": 1, "start": False, "goal": True}
    assert list(graph.edges(0, data="move")) == [(0, 1, 0), (0, 1, 1), (0, 2, 2)]
    assert networkx.dijkstra_path_length(graph, 0, 2) == 1.5


def test_depth_cuts_an_endless_graph() -> None:
    assert [node.state for node in ps.graph(Endless(), depth=2).nodes] == [1, 2, 3, 4, 5, 6, 7]


@needs_graphviz
def test_a_label_stays_text() -> None:
    graph = ps.graph(ten_with(state_label=lambda n: f'</script>"&{n}\ud800'))
    assert '</script>"&10' in "".join(ElementTree.fromstring(graph.svg()).itertext())
    assert '</script>"&' not in graph.explorer().html


@needs_graphviz
def test_each_kind_of_file_is_written(tmp_path: Path) -> None:
    graph = ps.graph(ps.pots(3, 5, 4), layout="puzzle", title="mine")
    starts = {"dot": b"digraph", "SVG": b"<?xml", "png": b"\x89PNG", "html": b"<!doctype"}
    for extension, start in starts.items():
        graph.save(tmp_path / f"g.{extension}")
        assert (tmp_path / f"g.{extension}").read_bytes().startswith(start)
    graph.save(tmp_path / "g.json")
    assert json.loads((tmp_path / "g.json").read_text())["graph"]["name"] == "mine"
    with pytest.raises(ValueError, match=r"must end in one of \.dot"):
        graph.save(tmp_path / "g.txt")


@needs_graphviz
def test_a_notebook_gets_a_picture_of_a_small_graph_and_a_summary_of_a_large_one() -> None:
    small = ps.graph(Ten())
    large = ps.graph(Endless(), depth=8)
    assert "Ten: 10 states, 14 moves, solved in 4" in str(small._repr_svg_())
    assert (small._repr_html_(), large._repr_svg_(), large._repr_html_()) == (None, None, None)
    assert "511 states to depth 8, too many to read" in repr(large)
    assert "bfs: 6 expanded" in str(ps.search_tree(Ten(), "bfs")._repr_svg_())


def texts(svg: str | None) -> list[str]:
    return [text for text in ElementTree.fromstring(svg or "").itertext() if text.strip()]


def test_a_result_shows_as_its_steps_and_a_built_in_puzzle_as_its_board() -> None:
    assert texts(ps.tiles("1 2 0 3")._repr_svg_()) == ["tiles 1 2 0 3", "start", "1", "2", "3"]
    drawn = texts(ps.solve(ps.tiles("1 2 0 3"))._repr_svg_())  # type: ignore[union-attr]
    assert drawn == ["solved in 1 move", "start", "1", "2", "3", "1. LEFT(3)", "1", "2", "3"]
    for picture in (lambda n: f"#.\n<{n % 10}", lambda n: [["#", None], ["<", n % 10]]):
        result = ps.solve(ten_with(start=lambda: 9, picture=picture))
        assert result
        assert texts(result._repr_svg_()) == ["solved in 1 move", "start", "9", "<", "1. add", "<"]
        assert pickle.loads(pickle.dumps(result)) == result
    long = ps.solve(ps.hanoi(9))
    assert long
    assert "391 more" in texts(long._repr_svg_())
    maze = ps.solve(ps.grid("S#E\n..."))
    assert maze
    assert '<polyline points="15,15 15,45 45,45 75,45 75,15"' in str(maze._repr_svg_())


@needs_graphviz
def test_a_graph_follows_the_puzzles_own_pictures_and_positions() -> None:
    assert "<x>" in texts(ps.graph(ten_with(picture=lambda n: [["<x>", n]])).svg())
    assert "<x>" in ps.search_tree(ten_with(picture=lambda n: [["<x>", n]]), "bfs").dot().replace(
        "&lt;", "<"
    ).replace("&gt;", ">")
    with pytest.raises(TypeError, match="rows of characters, or a 2D list"):
        ps.graph(ten_with(picture=lambda n: n)).dot()
    places = {"West": (100, 300), "East": (500, 300), "North": (300, 500)}
    route = ps.route([("West", "North"), ("North", "East")], "West", "East", positions=places)
    labels = ElementTree.fromstring(ps.graph(route).svg()).iterfind(
        ".//{*}g[@class='node']//{*}text"
    )
    at = {label.text: (float(label.attrib["x"]), float(label.attrib["y"])) for label in labels}
    assert at["West"][0] < at["North"][0] < at["East"][0]
    assert at["North"][1] < at["West"][1] == at["East"][1]


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize("puzzle", [Ten(), ps.pots(3, 5, 4)], ids=["python", "native"])
def test_other_threads_run_while_graphviz_does(
    puzzle: Any, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    """This `dot` ends only once a Python thread has seen it begin, and has answered."""
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    (tmp_path / "dot").write_text(f'#!/bin/sh\ncat >/dev/null\nexec timeout 60 cat "{pipe}"\n')
    (tmp_path / "dot").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    for drawing in (ps.graph(puzzle), ps.search_tree(puzzle, "bfs")):
        threading.Thread(target=pipe.write_text, args=["<svg/>"], daemon=True).start()
        assert drawing.svg() == "<svg/>"


def test_without_graphviz(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    monkeypatch.setenv("PATH", "")
    graph, file = ps.graph(Ten()), tmp_path / "old.svg"
    assert graph.dot().startswith("digraph")
    assert html.escape(graph.explorer().html) in str(graph._repr_html_())
    tree = ps.search_tree(Ten(), "bfs")
    assert (graph._repr_svg_(), tree._repr_svg_()) == (None, None)
    assert "\n2. 2 g=1 f=1\n" in repr(tree)
    file.write_text("old")
    with pytest.raises(ps.GraphvizError, match="apt install graphviz"):
        graph.save(file)
    assert file.read_text() == "old"
