"""The units in which a search counts costs, since it adds only whole numbers below 2**64.

Nobody knows beforehand whether a puzzle has costs, or of what kind. A search starts with none. A
number that does not fit changes the scale and raises `Rescale`, and the question is asked again.
That nearly always happens at the first state.

- Fractions and decimals are counted in their common denominator.
- A tuple's parts are digits of one number, in a base that the later parts of no path can reach.
- Other costs, such as square roots, have no common unit. A question that needs every tie gets
  `Inexact` and adds floats, and the others round each cost up.
"""

import math
import re
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NoReturn

from ._errors import CostOverflowError, Inexact, Rescale
from ._numbers import DIGITS, exact, mixed_shapes, parts, shown_cost

#: The costs and estimates in the compiled half's sentences.
_COST_IN_TEXT = re.compile(
    r"(?:(?<=says )|(?<=costs )|(?<=cost )|"
    r"(?<=, but )(?=[\d.]+ in )|^(?=[\d.]+ too many))\d+(\.\d+)?"
)
_MAX_UNITS = 2**64 - 1
_MAX_DECIMALS = 200
_MAX_REMEMBERED_COSTS = 1 << 16
#: The fewest significant digits that are kept of a rounded cost.
_FEWEST_DIGITS = 6
#: A rounded cost is raised by this share of it, to stay above an estimate that is as noisy.
_MARGIN = Fraction(1, 10**13)
#: The fewest units of an estimate that is rounded, where a strategy sees its fractions.
_LEAST_ROUNDED_ESTIMATE: int = 10 ** (DIGITS - 3)


class Use(Enum):
    """What a question does with costs."""

    NOTHING = auto()
    #: It needs every tie.
    EXACT = auto()
    #: It may round, and to fewer digits if sums overflow.
    ROUNDING = auto()
    #: It may round, and people will read its units.
    SHOWING = auto()


class Scale(dict[Any, int]):
    """The units of each cost. `costs.rs` reads the attributes and the properties.

    With `fits_estimates` the units are fine enough for the heuristic's fractions too. Otherwise an
    estimate is rounded down to the units of the costs, which loses nothing that a bound could use.
    """

    def __init__(self, use: Use, *, fits_estimates: bool = False) -> None:
        self.use = use
        self.weighs = use is not Use.NOTHING
        self.fits_estimates = fits_estimates
        #: Whether the search has costs from its start.
        self.expects_costs = False
        #: Whether the search is over, so that further calls of `moves` only play what it found.
        self.is_settled = False
        #: For each part of a cost, its units in 1. Empty until a cost is seen.
        self._denominators: list[int] = []
        #: By how much the units are finer than the costs need, and the most that they may be.
        self.fineness = 1
        self._max_fineness = 10**DIGITS
        #: The significant digits that are kept of each cost, once they are rounded.
        self._digits: int | None = None
        #: For tuples: the base, the most units in any later part, and the most moves in a path.
        self._base = 10
        self._largest_digit = 0
        self._longest_path = 2
        self._types: set[type] = set()

    def begin_with(self, decimals: int) -> None:
        """Takes the units of a built-in puzzle, whose costs have this many decimals."""
        self._denominators = [10**decimals]

    @property
    def has_costs(self) -> bool:
        return self.expects_costs or bool(self._denominators) or self.fineness > 1

    @property
    def is_tuple(self) -> bool:
        return len(self._denominators) > 1

    @property
    def has_floats(self) -> bool:
        return any(not issubclass(kind, int | Fraction | Decimal) for kind in self._types)

    @property
    def is_rounded(self) -> bool:
        return self._digits is not None

    @property
    def rounds_estimates(self) -> bool:
        return self.is_rounded or self.fineness >= 10**6

    @property
    def has_lost_digits(self) -> bool:
        return self._digits is not None and self._digits < DIGITS

    @property
    def _per_one(self) -> int:
        return (self._denominators[0] if self._denominators else 1) * self.fineness

    @property
    def per_int(self) -> int | None:
        return None if self.is_tuple or self._per_one > _MAX_UNITS else self._per_one

    @property
    def per_float(self) -> float | None:
        return self.per_int if self.has_floats else None

    @property
    def least_rounded_cost(self) -> float:
        return math.inf if self._digits is None else math.pow(10, self._digits - 1)

    @property
    def least_rounded_estimate(self) -> float:
        may_refine = self.fits_estimates and not self.is_rounded
        if not may_refine or self.fineness == self._max_fineness:
            return 0
        return _LEAST_ROUNDED_ESTIMATE

    @property
    def decimals(self) -> int:
        """Where the compiled half puts the point in text. With 0 it may need the `note`."""
        places = len(str(self._per_one)) - 1
        is_decimal = self._per_one == 10**places and places <= _MAX_DECIMALS
        return places if is_decimal and not self.is_tuple else 0

    @property
    def note(self) -> str | None:
        """How to read a cost in the compiled half's text, if that is not as the puzzle gave it."""
        if not self.is_tuple:
            is_plain = self._per_one == 10**self.decimals
            return None if is_plain else f"costs are in units of 1/{self._per_one}"
        names = [chr(ord("a") + index) for index in range(len(self._denominators))]
        weights = (
            denominator * self._base**power
            for power, denominator in enumerate(reversed(self._denominators))
        )
        terms = zip(reversed(list(weights)), names, strict=True)
        formula = " + ".join(name if weight == 1 else f"{weight}{name}" for weight, name in terms)
        return f"a cost ({', '.join(names)}) is written as {formula}"

    def restate(self, message: str, digits: int = DIGITS) -> str:
        """A sentence of the compiled half, with its units as the puzzle's own numbers."""

        def number(units: re.Match[str]) -> str:
            return shown_cost(self.value(Fraction(units[0]) * 10**self.decimals), digits)

        return _COST_IN_TEXT.sub(number, message) if self.note or self.rounds_estimates else message

    def __missing__(self, cost: Any) -> int:
        given = parts(cost)
        self._types.update(map(type, given))
        is_first = not self.has_costs or (not self._denominators and len(given) > 1)
        if not self._denominators:
            self._denominators = [1] * len(given)
        elif len(given) != len(self._denominators):
            raise mixed_shapes(len(self._denominators), len(given))
        values = [exact(part) for part in given]
        units = self._rounded(values[0]) if self.is_rounded else self._exactly(values)
        if is_first:
            self._restart()
        if len(self) < _MAX_REMEMBERED_COSTS:
            self[cost] = units
        return units

    def _exactly(self, values: list[Fraction | float]) -> int:
        fractions = [value for value in values if isinstance(value, Fraction)]
        if len(fractions) < len(values):
            self._give_up_exactness()
        needed = list(map(_common_denominator, self._denominators, fractions))
        if needed != self._denominators:
            self._denominators = needed
            self._largest_digit = 0
            self._restart()
        digits = [int(value * each) for value, each in zip(fractions, needed, strict=True)]
        self._largest_digit = max([self._largest_digit, *digits[1:]])
        self.allow_moves(self._longest_path)
        return self._joined(digits) * self.fineness

    def _joined(self, digits: list[int]) -> int:
        return sum(digit * self._base**power for power, digit in enumerate(reversed(digits)))

    def allow_moves(self, moves: int) -> None:
        """Keeps a tuple's later parts from carrying in any path of this many moves."""
        self._longest_path = max(self._longest_path, moves)
        needed = self._largest_digit * self._longest_path
        if needed >= self._base and not self.is_settled:
            # Room to grow saves starting again, but makes numbers that are hard to read.
            spare = 0 if self.use is Use.SHOWING else 6 // (len(self._denominators) - 1)
            self._base = 10 ** (len(str(needed)) + spare)
            self._restart()

    def _rounded(self, value: Fraction | float) -> int:
        assert self._digits is not None
        per_one = self._denominators[0]
        units = Fraction(value) * per_one
        while units.denominator > 1 and units < 10 ** (self._digits - 1):
            units *= 10
            per_one *= 10
        if per_one != self._denominators[0]:
            self._denominators = [per_one]
            self._restart()
        if isinstance(value, Fraction):
            return math.ceil(units)
        return math.ceil(units * (1 + _MARGIN))

    def _give_up_exactness(self) -> NoReturn:
        if self.use is Use.EXACT:
            raise Inexact
        if self.is_tuple:
            raise CostOverflowError(
                "these tuples do not fit in one whole number, as this question needs; "
                "round their parts to a few decimals"
            )
        self._digits = DIGITS
        self._denominators = [1]
        self.fineness = 1
        self._restart()

    def coarsen(self) -> None:
        """After an overflow, raises `Rescale` or `Inexact` if the question can still go on."""
        if self.fineness > 1:
            self._max_fineness = max(self.fineness // 1000, 1)
            self.fineness = 1
            self._restart()
        if self._digits is None:
            if self.has_floats or self._denominators not in ([], [1]):
                self._give_up_exactness()
        elif self.use is Use.ROUNDING and self._digits > _FEWEST_DIGITS:
            self._digits -= 2
            self._denominators = [1]
            self._restart()

    def _restart(self) -> NoReturn:
        self.clear()
        raise Rescale

    def estimate(self, estimate: Any) -> int:
        """The units of a finite estimate, rounded down. Below zero it is zero."""
        if self.is_tuple:
            return self._at_most(parts(estimate), padding=0)
        value = exact(max(parts(estimate)[0], 0))
        units = Fraction(value) * self._per_one
        if self.fits_estimates and not self.is_rounded and units.denominator > 1:
            self._refine(units, is_fraction=isinstance(value, Fraction))
        return math.floor(units if isinstance(value, Fraction) else units * (1 - _MARGIN))

    def _refine(self, units: Fraction, is_fraction: bool) -> None:
        factor = _common_denominator(1, units)
        if not is_fraction or factor * self.fineness > self._max_fineness:
            factor = 1
            while (
                units * factor < _LEAST_ROUNDED_ESTIMATE
                and 10 * factor * self.fineness <= self._max_fineness
            ):
                factor *= 10
        if factor > 1:
            self.fineness *= factor
            self._restart()

    def within(self, bound: Any) -> int | None:
        """The most units that cost no more than `bound`, or `None` if all do."""
        if parts(bound)[0] == math.inf:
            return None
        if self.is_tuple:
            units = self._at_most(parts(bound), padding=math.inf)
        else:
            most = Fraction(exact(parts(bound)[0])) * self._per_one
            units = math.floor(most + self.rounding_error(most))
        return units if units <= _MAX_UNITS else None

    def rounding_error(self, total: Any) -> Any:
        """The most by which a sum is too high, if each of its costs was rounded up."""
        return 0 if self._digits is None else total / 10 ** (self._digits - 2)

    def _at_most(self, bound: tuple[Any, ...], padding: float) -> int:
        """Parts that the bound lacks are `padding`. After a part below zero, all are zero."""
        digits = []
        for index, denominator in enumerate(self._denominators):
            part = bound[index] if index < len(bound) else padding
            if part < 0:
                break
            units = math.inf if part == math.inf else Fraction(exact(part)) * denominator
            digits.append(math.floor(min(units, self._base - 1) if index else units))
        return self._joined(digits + [0] * (len(self._denominators) - len(digits)))

    def value(self, units: int | Fraction) -> Any:
        """What a search counted, as the kind of number that the puzzle gave."""
        if not self.is_tuple:
            return self._number(units, self._per_one)
        later: list[int | Fraction] = []
        for _ in self._denominators[1:]:
            units, digit = divmod(units, self._base)
            later.insert(0, digit)
        return tuple(map(self._number, [units, *later], self._denominators))

    def _number(self, units: int | Fraction, per_one: int) -> Any:
        if units % per_one == 0:
            return int(units // per_one)
        if self.is_rounded:
            return float(f"{float(units / per_one):.{DIGITS}g}")
        if self.has_floats or not self._types & {Fraction, Decimal}:
            return float(units / per_one)
        number = Fraction(units, per_one)
        return number if Fraction in self._types else Decimal(number.numerator) / number.denominator


def _common_denominator(denominator: int, number: Fraction) -> int:
    """A power of ten if one will do, since text can show that."""
    common = math.lcm(denominator, number.denominator)
    if pow(10, common.bit_length(), common) != 0:
        return common
    power = 1
    while power % common:
        power *= 10
    return power
