"""Seeded random graphs, against Bellman and Ford's algorithm in exact fractions."""

import math
import random
from collections.abc import Callable
from fractions import Fraction
from functools import cache

import pytest

import puzzle_search as ps
from puzzles import Network, random_network

COSTS: dict[str, Callable[[random.Random], object]] = {
    "none": lambda rng: None,
    "ints": lambda rng: rng.randint(1, 4),
    "tenths": lambda rng: rng.randint(1, 5) / 10,
    "floats": lambda rng: rng.random() * 10 ** rng.randint(-2, 2),
    "mixed": lambda rng: rng.choice([None, None, 2, 0.5, Fraction(1, 4)]),
    "thirds": lambda rng: rng.choice([Fraction(1, 3), Fraction(2, 3), Fraction(1, 7), 1]),
}
OPTIMAL = ("ucs", "astar", "idastar")


def exact(cost: object) -> Fraction:
    return Fraction(1) if cost is None else Fraction(str(cost))


def least_costs(edges: list[tuple[int, int, Fraction]], origin: int) -> dict[int, Fraction]:
    least = {origin: Fraction(0)}
    for _ in edges:
        for source, target, cost in edges:
            if source in least and least[source] + cost < least.get(target, math.inf):
                least[target] = least[source] + cost
    return least


def count_cheapest(network: Network, remaining: dict[int, Fraction]) -> int:
    @cache
    def ways(node: int) -> int:
        edges = network.edges[node]
        onward = (to for to, cost in edges if remaining.get(to) == remaining[node] - exact(cost))
        return 1 if node == network.goal else sum(map(ways, onward))

    return ways(0) if 0 in remaining else 0


def cost_of_playing(network: Network, result: ps.Result[int, int]) -> float:
    assert result.moves is not None
    states, total = [0], 0
    for move in result.moves:
        target, cost = network.edges[states[-1]][move]
        states.append(target)
        total += 1 if cost is None else cost
    assert (states, states[-1], len(result.moves)) == (result.states, network.goal, result.length)
    assert result.cost == total
    return total


@pytest.mark.parametrize("kind", COSTS)
@pytest.mark.parametrize("seed", range(40))
def test_every_question_agrees_with_the_oracle(kind: str, seed: int) -> None:
    rng = random.Random(seed)
    network = random_network(rng, COSTS[kind])
    edges = [(at, to, exact(cost)) for at, out in enumerate(network.edges) for to, cost in out]
    reached = least_costs(edges, 0)
    remaining = least_costs([(to, at, cost) for at, to, cost in edges], network.goal)
    depths = [int(d) for d in least_costs([(at, to, exact(1)) for at, to, _ in edges], 0).values()]
    if seed % 2:
        # Never too high, but not consistent.
        bounds = {node: float(cost) * rng.choice([0, 0.7, 1]) for node, cost in remaining.items()}
        network.heuristic = lambda node: bounds.get(node, math.inf)

    ps.conform(network)
    assert ps.census(network).by_depth == [depths.count(d) for d in range(len(set(depths)))]
    assert ps.distances(network) == pytest.approx(reached, rel=1e-9)
    to_goal = {node: cost for node, cost in remaining.items() if node in reached}
    assert ps.distances(network, to_goal=True) == pytest.approx(to_goal, rel=1e-9)
    assert len(ps.graph(network).edges) == sum(at in reached for at, _, _ in edges)

    listed = list(ps.solutions(network))
    assert ps.count(network) == len(listed) == count_cheapest(network, remaining)
    strategies = OPTIMAL if network.heuristic and 0 in remaining else OPTIMAL[:1]
    results = [ps.solve(network), *(ps.solve(network, strategy=name) for name in strategies)]
    for result in results + listed:
        if 0 in remaining:
            assert result.status == "solved"
            assert cost_of_playing(network, result) == pytest.approx(remaining[0], rel=1e-12)
            assert ps.check(network, result.moves or []).status == "optimal"
        else:
            assert (result.status, result.moves, result.cost) == ("impossible", None, None)


@pytest.mark.parametrize("unit", [1, 0.1, math.sqrt(2)])
@pytest.mark.parametrize("seed", range(20))
def test_tuples_are_ordered_as_one_number_with_a_far_larger_first_part(
    unit: float, seed: int
) -> None:
    pairs = random_network(random.Random(seed), lambda rng: (rng.randint(1, 2), rng.randint(0, 2)))
    joined = Network(
        [[(to, 1000 * a + b) for to, (a, b) in out] for out in pairs.edges], pairs.goal
    )
    pairs.edges = [[(to, (a * unit, b)) for to, (a, b) in out] for out in pairs.edges]
    expected = sorted(each.moves for each in ps.solutions(joined))
    assert sorted(each.moves for each in ps.solutions(pairs)) == expected
    result = ps.solve(pairs)
    assert result.moves in expected or (not expected and not result)
    if result and result.length:
        first, second = divmod(ps.solve(joined).cost, 1000)
        assert result.cost == pytest.approx((first * unit, second))
        assert all(ps.check(pairs, moves).status == "optimal" for moves in expected)
