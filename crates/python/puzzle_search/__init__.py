"""Describe a puzzle in three methods; get shortest solutions, a census and its state graph.

>>> import puzzle_search as ps
>>> ps.solve(ps.from_fn(1, lambda n: [n * 2, n + 1], goal=10)).states
[1, 2, 4, 5, 10]

Every question takes the keyword arguments of `Limits`.
"""

from ._built_in import hanoi, klotski, pots, rush, tiles
from ._errors import CostOverflowError, GaveUpError, GraphvizError, LawError, PrecisionError
from ._grading import check
from ._heuristics import Counterexample, HeuristicReport, check_heuristic
from ._made import BuiltIn, from_fn
from ._maps import grid, sokoban
from ._native import VERSION
from ._permutations import permutations
from ._pictures import Explorer, Graph, SearchTree, graph, search_tree
from ._puzzle import Limits, Puzzle
from ._questions import census, conform, count, distances, solutions, solve
from ._results import Census, Edge, Node, NoSolution, Result, Row, Solution, Step, Verdict
from ._route import route
from ._rules import Abstraction
from ._solver import Solver, solver
from ._teaching import Comparison, Steps, compare, steps

__version__ = VERSION

__all__ = [
    "Abstraction",
    "BuiltIn",
    "Census",
    "Comparison",
    "CostOverflowError",
    "Counterexample",
    "Edge",
    "Explorer",
    "GaveUpError",
    "Graph",
    "GraphvizError",
    "HeuristicReport",
    "LawError",
    "Limits",
    "NoSolution",
    "Node",
    "PrecisionError",
    "Puzzle",
    "Result",
    "Row",
    "SearchTree",
    "Solution",
    "Solver",
    "Step",
    "Steps",
    "Verdict",
    "census",
    "check",
    "check_heuristic",
    "compare",
    "conform",
    "count",
    "distances",
    "from_fn",
    "graph",
    "grid",
    "hanoi",
    "klotski",
    "permutations",
    "pots",
    "route",
    "rush",
    "search_tree",
    "sokoban",
    "solutions",
    "solve",
    "solver",
    "steps",
    "tiles",
]
