"""State graphs and search trees: as data, as files and in a notebook.

Nothing of a search is kept between calls, so each document is made by searching again.
"""

import html
import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal

from . import _native
from ._asking import Asker, Unpack, given, strategy_asker, takes_limits
from ._boards import text_of
from ._errors import GaveUpError, GraphvizError
from ._made import rules_of
from ._puzzle import AnyPuzzle, Limits
from ._results import Edge, Node
from ._rules import AnyRules, M, PythonRules, S
from ._scale import Scale, Use
from ._teaching import Steps

if TYPE_CHECKING:
    import networkx

_MAX_GRAPH_STATES = 200_000
_MAX_TREE_STATES = 1_000
#: A picture of a larger graph has no labels.
_MAX_READABLE_STATES = 400


@dataclass(frozen=True)
class Style:
    """The look of a state graph, as `drawing.rs` reads it."""

    layout: str | None
    edges: str
    plain: bool
    pictures: bool
    hide_solution: bool = False


def _caption(title: str, scale: Scale) -> str:
    return f"{title} ({scale.note})" if scale.note else title


class _Drawing(ABC):
    _EXTENSIONS: tuple[str, ...] = ("dot", "svg", "png", "pdf")

    @abstractmethod
    def _document(self, extension: str) -> bytes: ...

    def dot(self) -> str:
        """The picture in Graphviz's language."""
        return self._document("dot").decode()

    def svg(self) -> str:
        """The picture as SVG. It raises `GraphvizError` if Graphviz is not installed."""
        return self._document("svg").decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a `.dot`, `.svg`, `.png` or `.pdf` file; for a graph also `.json` or `.html`."""
        extension = Path(path).suffix.lower().removeprefix(".")
        if extension not in self._EXTENSIONS:
            raise ValueError(f"the file's name must end in one of .{', .'.join(self._EXTENSIONS)}")
        Path(path).write_bytes(self._document(extension))

    def _repr_svg_(self) -> str | None:
        """With `None`, a notebook shows the text."""
        with suppress(GraphvizError):
            return self.svg()
        return None


class Explorer:
    """A page on which to play a puzzle beside its graph. It needs no network.

    A notebook shows it inline, and `html` is the page itself.
    """

    def __init__(self, page: str, height: int) -> None:
        self.html = page
        self._height = height

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page, to be opened in a browser."""
        Path(path).write_bytes(self.html.encode())

    def _repr_html_(self) -> str:
        size = f"width: 100%; height: {self._height:d}px; border: 0"
        rights = 'sandbox="allow-scripts" allow="clipboard-write *"'
        attributes = f'title="explorer" {rights} style="{size}"'
        return f'<iframe {attributes} srcdoc="{html.escape(self.html)}"></iframe>'


class Graph(_Drawing, Generic[S, M]):
    """Every reachable state in `nodes`, in breadth-first order, and every move in `edges`.

    A notebook shows its picture, or the explorer if Graphviz is missing. Of a graph that is too
    large to read, it shows a summary.
    """

    _EXTENSIONS = (*_Drawing._EXTENSIONS, "json", "html")

    def __init__(
        self, rules: AnyRules, limits: Mapping[str, object], title: str, style: Style
    ) -> None:
        self._rules = rules
        self._limits = limits
        self._title = title
        by_depth, reason = Asker(rules, limits, Use.NOTHING).ask(_native.Puzzle.census)
        if reason:
            raise GaveUpError(reason)
        self._by_depth = by_depth
        self._is_readable = sum(by_depth) <= _MAX_READABLE_STATES
        self._style = replace(style, pictures=style.pictures and self._is_readable)

    @cached_property
    def _parts(self) -> tuple[list[Node[S]], list[Edge[S, M]]]:
        asker = Asker(self._rules, self._limits, Use.NOTHING)
        nodes, edges = asker.ask(_native.Puzzle.graph)
        is_python = isinstance(self._rules, PythonRules)

        def value(cost: Any) -> Any:
            return 1 if cost is None else cost if is_python else asker.scale.value(cost)

        return [Node(*node) for node in nodes], [
            Edge(nodes[source][0], nodes[target][0], move, value(cost))
            for source, target, move, cost in edges
        ]

    @property
    def nodes(self) -> list[Node[S]]:
        """The states, in breadth-first order."""
        return self._parts[0]

    @property
    def edges(self) -> list[Edge[S, M]]:
        """The moves."""
        return self._parts[1]

    def __repr__(self) -> str:
        states = f"graph of {self._title}: {sum(self._by_depth):,} states"
        if self._is_readable:
            return f"<{states}, {len(self.edges):,} moves>"
        return (
            f"<{states} to depth {len(self._by_depth) - 1}, too many to read in one picture; keep "
            "the first levels with depth=, or browse them all with .explorer()>"
        )

    def to_networkx(self) -> "networkx.MultiDiGraph[Any]":
        """The graph for NetworkX, whose nodes are the states themselves, or their keys.

        A node has `depth`, `start` and `goal`. An edge has `move` and `cost`, and the cost again as
        `weight`, which NetworkX's algorithms read.
        """
        import networkx

        key = self._rules.key if isinstance(self._rules, PythonRules) else None
        name = key or (lambda state: state)
        result: networkx.MultiDiGraph[Any] = networkx.MultiDiGraph(name=self._title)
        for node in self.nodes:
            result.add_node(name(node.state), depth=node.depth, start=node.start, goal=node.goal)
        for edge in self.edges:
            ends = name(edge.source), name(edge.target)
            result.add_edge(*ends, move=edge.move, cost=edge.cost, weight=edge.cost)
        return result

    def explorer(self, *, hide_solution: bool = False, height: int = 640) -> Explorer:
        """The explorer. `hide_solution` opens it as a game alone; `height` is pixels inline."""
        style = replace(self._style, hide_solution=hide_solution)
        return Explorer(self._styled("html", style).decode(), height)

    def _document(self, extension: str) -> bytes:
        return self._styled(extension, self._style)

    def _styled(self, extension: str, style: Style) -> bytes:
        asker = Asker(self._rules, self._limits, Use.SHOWING)
        return asker.ask(
            lambda native, keywords: native.draw_graph(
                keywords, (extension, _caption(self._title, asker.scale)), style
            )
        )

    def _repr_svg_(self) -> str | None:
        return super()._repr_svg_() if self._is_readable and shutil.which("dot") else None

    def _repr_html_(self) -> str | None:
        needs_explorer = self._is_readable and not shutil.which("dot")
        return self.explorer()._repr_html_() if needs_explorer else None


@takes_limits
def graph(
    puzzle: AnyPuzzle[S, M],
    *,
    depth: int | None = None,
    layout: Literal["levels", "puzzle", "force"] | None = None,
    edges: Literal["all", "forward"] = "all",
    plain: bool = False,
    pictures: bool | None = None,
    title: str | None = None,
    **limits: Unpack[Limits],
) -> Graph[S, M]:
    """The state graph, which goes on past goals; with `depth`, only that far.

    `layout`, `edges`, `plain` and `pictures` shape its picture as the command line's flags do. By
    default it follows your own puzzle's `position` and `picture`. Raises `GaveUpError` at a limit,
    which is 200,000 states unless `max_states` is given.

    >>> from puzzle_search import graph, pots
    >>> graph(pots(3, 5, 4))
    <graph of pots 3 5 4: 16 states, 58 moves>
    """
    rules = rules_of(puzzle)
    if isinstance(rules, PythonRules) and not plain:
        layout = layout or ("puzzle" if rules.position else None)
        pictures = rules.picture is not None if pictures is None else pictures
    limits.setdefault("max_states", _MAX_GRAPH_STATES)
    options = {**given(**limits), "depth": depth}
    caption = rules.title if title is None else title
    return Graph(rules, options, caption, Style(layout, edges, plain, bool(pictures)))


class SearchTree(_Drawing):
    """The nodes that a strategy generated, numbered in the order of their expansion.

    Without Graphviz, a notebook shows the steps as text.
    """

    def __init__(self, rules: AnyRules, strategy: str, limits: Mapping[str, object]) -> None:
        self._rules = rules
        self._strategy = strategy
        self._limits = limits
        self._source = self._searched("dot")

    def __repr__(self) -> str:
        steps: Steps[Any, Any] = Steps(self._asker(), self._strategy, frontier=False)
        lines = [f"search tree of {self._strategy} on {self._rules.title}", *map(str, steps)]
        return "\n".join([*lines, repr(steps.result)])

    def _document(self, extension: str) -> bytes:
        return self._source if extension == "dot" else self._searched(extension)

    def _asker(self) -> Asker:
        return strategy_asker(self._rules, self._limits, self._strategy, Use.SHOWING)

    def _searched(self, extension: str) -> bytes:
        asker = self._asker()
        return asker.ask(
            lambda native, keywords: native.draw_tree(
                keywords, (extension, _caption(self._rules.title, asker.scale)), self._strategy
            )
        )


@takes_limits
def search_tree(puzzle: AnyPuzzle[Any, Any], strategy: str, **limits: Unpack[Limits]) -> SearchTree:
    """A picture of a strategy's search tree, which a notebook shows.

    Raises `GaveUpError` at a limit, which is 1,000 expansions unless `max_states` is given.
    """
    rules = rules_of(puzzle)
    if isinstance(rules, PythonRules) and rules.state_label is str and (picture := rules.picture):
        rules = replace(rules, state_label=lambda state: text_of(picture(state)))
    limits.setdefault("max_states", _MAX_TREE_STATES)
    return SearchTree(rules, strategy, given(**limits))
