"""What a cost means, and when two sums of costs are equal.

A float is a short decimal or a simple fraction if it is within rounding of one, so 0.1 + 0.2 is 0.3
and three times 1 / 3 is 1. Sums of other floats, such as square roots, are equal if they differ by
no more than adding them can explain.
"""

import sys
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import zip_longest
from numbers import Rational
from operator import add
from typing import Any, TypeAlias

from ._errors import PrecisionError

Number: TypeAlias = float | Fraction | Decimal
#: In a tuple, the first part matters most.
Cost: TypeAlias = Number | tuple[Number, ...]
#: A cost as a tuple of one part or more.
Parts: TypeAlias = tuple[Any, ...]

#: The significant digits of the longest decimal that a float is taken for.
DIGITS = 12
_MAX_DENOMINATOR = 10_000
#: With a larger product of its terms, a fraction would too often lie that near a float by chance.
_MAX_FRACTION_SIZE = 10**11
#: How far, relative to its size, a float may be from the number that it stands for.
NOISE = 4 * sys.float_info.epsilon
#: Sums this near may still be equal, if their terms lost digits in a subtraction.
DOUBT = 1e-11


@lru_cache(maxsize=4096, typed=True)
def exact(number: Any) -> Fraction | float:
    """The fraction that a finite number stands for, or a float if it stands for none."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if isinstance(number, Decimal):
        return Fraction(number)
    # By way of its text, numpy's `float32(0.1)` is 0.1.
    value = float(str(number)) if type(number).__module__ == "numpy" else float(number)
    if value.is_integer() and abs(value) < 2**53:
        return Fraction(int(value))
    slack = abs(value) * NOISE
    digits = f"{value:.{DIGITS}g}"
    if abs(float(digits) - value) <= slack:
        return Fraction(digits)
    near = Fraction(value).limit_denominator(_MAX_DENOMINATOR)
    is_simple = abs(near.numerator) * near.denominator < _MAX_FRACTION_SIZE
    return near if is_simple and abs(near - value) <= slack else value


def parts(cost: Any) -> Parts:
    """A move that was given no cost, `None`, costs 1."""
    if isinstance(cost, tuple):
        return cost
    return (1 if cost is None else cost,)


def plus(first: Parts, second: Parts) -> Parts:
    if len(first) != len(second):
        raise mixed_shapes(len(first), len(second))
    return tuple(map(add, first, second))


def mixed_shapes(one: int, other: int) -> TypeError:
    first, second = ("a number" if size == 1 else f"a tuple of {size}" for size in (one, other))
    return TypeError(f"one cost is {first} and another is {second}; give all costs one shape")


def total(costs: Iterable[Any]) -> Any:
    """The sum as Python adds it, part by part."""
    summed = reduce(plus, [parts(cost) for cost in costs] or [(0,)])
    return summed if len(summed) > 1 else summed[0]


def exact_total(costs: Iterable[Any]) -> Parts:
    """The sum of what the costs stand for."""
    return parts(total(tuple(map(exact, parts(cost))) for cost in costs))


def decimal_total(costs: Iterable[Any]) -> Any:
    """As `total`, where floats add as the decimals that they stand for: 0.1 + 0.2 is 0.3."""
    listed = list(costs)
    summed = total(listed)
    return float(exact_total(listed)[0]) if isinstance(summed, float) else summed


def shown_cost(cost: Any, digits: int = DIGITS) -> str:
    """A cost for people, without the noise in a float's last digits."""
    if isinstance(cost, tuple):
        return f"({', '.join(shown_cost(part, digits) for part in cost)})"
    return f"{cost:.{digits}g}" if isinstance(cost, float) else str(cost)


def order(first: Parts, second: Parts, terms: int) -> int:
    """-1, 0 or 1 as `first` is less, equal or more. Together they are sums of `terms` costs."""
    unequal = _first_unequal(first, second, terms)
    return 0 if unequal is None else -1 if unequal[0] < unequal[1] else 1


def sure_order(first: Parts, second: Parts, terms: int) -> int:
    """As `order`, but raises `PrecisionError` rather than guess."""
    unequal = _first_unequal(first, second, terms)
    if unequal is not None and _are_within(*unequal, DOUBT):
        raise PrecisionError(
            f"one way costs {float(unequal[0])!r} and another {float(unequal[1])!r}, and floats "
            "cannot tell whether that is a tie; give the costs as ints or Fractions, or round them"
        )
    return order(first, second, terms)


def _first_unequal(first: Parts, second: Parts, terms: int) -> tuple[Any, Any] | None:
    noise = 2 * NOISE + terms * sys.float_info.epsilon / 2
    # The sum of no costs is `(0,)`, whatever their shape.
    for one, other in zip_longest(first, second, fillvalue=0):
        if one != other and not _are_within(one, other, noise):
            return one, other
    return None


def _are_within(one: Any, other: Any, share: float) -> bool:
    has_float = isinstance(one, float) or isinstance(other, float)
    return has_float and abs(one - other) <= share * max(one, other)
