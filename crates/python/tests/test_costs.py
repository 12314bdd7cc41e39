"""Costs and estimates of every kind of number."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

import pytest

import puzzle_search as ps
from puzzles import Network, Ten, ten_with


def chain(*costs: object) -> Network:
    return Network([[(node + 1, cost)] for node, cost in enumerate(costs)] + [[]], len(costs))


def test_a_cost_keeps_its_type_and_every_digit() -> None:
    assert repr(ps.solve(chain(2**62, 2**62 + 1)).cost) == repr(2**63 + 1)
    assert repr(ps.solve(chain(1.0, 2.0)).cost) == "3.0"
    assert repr(ps.solve(chain(0.1, 0.2)).cost) == repr(0.1 + 0.2)


@pytest.mark.parametrize("unit", [1e-300, 1e-15, 1.0, 1e19, 1e300])
def test_solving_tells_apart_floats_of_any_size(unit: float) -> None:
    near = Network([[(1, unit * (1 + 1e-14)), (1, unit)], []], 1)
    assert ps.solve(near).moves == [1]


def test_decimals_that_add_up_alike_are_tied() -> None:
    assert ps.count(Network([[(1, 0.1), (2, 0.3)], [(2, 0.2)], []], 2)) == 2


@pytest.mark.parametrize(
    "unit", [1 / 3, Fraction(1, 3), Decimal("0.1"), math.sqrt(2), math.pi / 1e9, math.log(3) * 1e9]
)
def test_multiples_of_any_unit_are_tied(unit: Any) -> None:
    strides = Network([[(n + k, k * unit) for k in (1, 2, 3) if n + k <= 6] for n in range(7)], 6)
    listed = list(ps.solutions(strides))
    assert ps.count(strides) == len({tuple(each.moves) for each in listed}) == 24
    assert all(ps.check(strides, each.moves).status == "optimal" for each in listed)
    assert ps.check(strides, "Total: 6 moves\n" + "0\n" * 6).status == "optimal"
    assert ps.check(strides, "Total: 2 moves\n2\n2").status == "optimal"
    assert len(ps.distances(strides, within=4 * unit)) == 5
    assert type(ps.solve(strides).cost) is type(unit)


def test_logarithms_are_tied() -> None:
    assert ps.count(Network([[(1, math.log(2)), (2, math.log(6))], [(2, math.log(3))], []], 2)) == 2


def test_a_tie_that_floats_cannot_settle_is_refused() -> None:
    near = Network([[(1, math.sqrt(2)), (1, math.sqrt(2) + 1e-13)], []], 1)
    with pytest.raises(ps.PrecisionError, match="cannot tell whether that is a tie"):
        ps.count(near)


def test_a_later_part_of_a_tuple_never_outweighs_an_earlier_one() -> None:
    long = chain(*[(0, 10**6)] * 3000)
    long.edges[0].append((3000, (1, 0)))
    assert ps.solve(long).cost == (0, 3 * 10**9)


def test_an_estimate_below_zero_is_zero() -> None:
    for estimate in (lambda n: 1 - n, lambda n: 0.5 - n, lambda n: Fraction(-n, 3)):
        assert ps.solve(ten_with(heuristic=estimate)).length == 4
        assert [step.h for step in ps.steps(ten_with(heuristic=estimate), "astar")][-1] == 0


@pytest.mark.parametrize("unit", [1, 0.1, Fraction(1, 3), math.sqrt(2)])
def test_a_cost_limit_is_in_the_puzzles_own_numbers(unit: Any) -> None:
    steps = chain(unit, 2 * unit)
    assert ps.solve(steps, max_cost=3 * unit).status == "solved"
    assert ps.solve(steps, max_cost=3 * unit, strategy="ucs").status == "solved"
    assert ps.count(steps, max_cost=3 * unit) == 1
    assert "raise max_cost" in str(ps.solve(steps, max_cost=unit * 29 / 10).reason)


def test_a_limit_on_tuples_and_a_depth_limit_with_costs_of_one() -> None:
    bounds: list[Any] = [(2, 6), (2, 7), 2, (3, 0), 1]
    solved = [bool(ps.solve(chain((1, 3), (1, 4)), max_cost=bound)) for bound in bounds]
    assert solved == [False, True, True, True, False]
    for one in (1, 1.0):
        assert ps.solve(chain(one, one, one), max_depth=3).cost == 3
        assert ps.solve(chain(one, one, one), max_depth=2).status == "gave_up"


def test_digits_are_given_up_before_a_sum_overflows() -> None:
    assert ps.distances(chain(math.pi * 1e-5, 1e6))[2] == pytest.approx(1e6 + math.pi * 1e-5)
    with pytest.raises(ps.CostOverflowError, match="scale or round"):
        ps.distances(chain(1e-30, 1e30))
    for too_large in (chain(2**64), chain(2**63, 2**63)):
        with pytest.raises(ps.CostOverflowError):
            ps.solve(too_large)


def test_steps_are_not_repeated_when_a_late_cost_has_more_decimals() -> None:
    steps = ps.steps(chain(None, 2, 0.5, 0.25, 1), "ucs")
    taken = [(step.step, step.g, step.frontier) for step in steps]
    assert taken == [(1, 0, [1]), (2, 1, [2]), (3, 3, [3]), (4, 3.5, [4]), (5, 3.75, [5])]
    assert steps.result is not None
    assert steps.result.cost == 4.75


def test_a_strategy_sees_the_decimals_of_an_estimate() -> None:
    fork = Network([[(1, None), (2, None)], [(3, None)], [(3, None)], []], 3)
    fork.heuristic = [0.9, 0.75, 0.25, 0].__getitem__
    assert [(step.state, step.h) for step in ps.steps(fork, "greedy")] == [(0, 0.9), (2, 0.25)]


def test_within_is_a_cost() -> None:
    assert ps.distances(chain(0.1, 0.2, 0.05), within=0.3) == {0: 0, 1: 0.1, 2: 0.3}


def test_conform_names_an_estimate_that_is_too_high() -> None:
    network = chain(1.25)
    network.heuristic = [1.5, 0].__getitem__
    with pytest.raises(ps.LawError, match=r"in state 0, the heuristic says 1\.5, .* costs 1\.25"):
        ps.conform(network)


@pytest.mark.parametrize(
    ("value", "error", "says"),
    [
        (math.nan, ValueError, "is nan, but it must be"),
        ("3", TypeError, "is '3', but it must be an int, a float, a Fraction or a tuple"),
    ],
)
def test_a_bad_number_is_named(value: Any, error: type[Exception], says: str) -> None:
    with pytest.raises(error, match=rf"moves\(1\) yields .* the cost {says}"):
        ps.solve(chain(1, value))
    with pytest.raises(error, match=rf"heuristic\(1\) {says}"):
        ps.solve(ten_with(heuristic=lambda _: value))


def test_what_cannot_go_together_is_refused() -> None:
    with pytest.raises(ValueError, match="leave out a move"):
        ps.solve(chain(math.inf))
    with pytest.raises(ValueError, match="is -1, but it must be zero or more"):
        ps.solve(chain(1, -1))
    with pytest.raises(TypeError, match="give all costs one shape"):
        ps.solve(chain((1, 2), 3))
    with pytest.raises(ValueError, match="depth limit does not go with costs"):
        ps.solve(chain(2), max_depth=5)
    with pytest.raises(ValueError, match="infinitely many"):
        ps.count(Network([[(0, 0), (1, 1)], []], 1))
    with pytest.raises(ValueError, match="needs a heuristic"):
        ps.solve(Ten(), strategy="astar")
