//! Python's costs and estimates as the whole numbers that a search adds.
//!
//! `_scale.py` chooses the units, and raises `Rescale` for a number that does not fit them. Here
//! are the checks of each number, and the conversions that are too frequent to leave to Python.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyTuple};

use crate::error::cost_overflow;
use crate::object::{Holder, Object, shown};

/// The estimate of a state from which no goal can be reached.
const DEAD_END: u64 = u64::MAX;
/// As `NOISE` in `_numbers.py` and `_MARGIN` in `_scale.py`.
const NOISE: f64 = 4.0 * f64::EPSILON;
const MARGIN: f64 = 1e-13;
/// Above this, a float is too often near a whole number by chance.
const MAX_WHOLE: f64 = 1e13;
const MAX_ROUNDED: f64 = 1e19;

/// A Python `Scale`, with the values that it had when the search began. They hold until it ends.
#[derive(Clone)]
pub(crate) struct Scale {
    object: Object,
    /// Whether the question adds costs at all.
    weighs: bool,
    /// Whether the search has costs. If not, the first one that it meets makes it start again.
    pub(crate) has_costs: bool,
    pub(crate) decimals: u8,
    /// By what a built-in puzzle's own units are multiplied.
    pub(crate) fineness: u64,
    is_tuple: bool,
    /// The units in the int 1, if ints can be converted here.
    per_int: Option<u64>,
    /// The same for a cost that is a float.
    per_float: Option<f64>,
    /// The fewest units at which a cost, or an estimate, may be rounded and needs no finer scale.
    least_rounded_cost: f64,
    least_rounded_estimate: f64,
}

impl Scale {
    pub(crate) fn read(scale: &Bound<'_, PyAny>, holder: &Holder) -> PyResult<Self> {
        Ok(Self {
            object: holder.hold(scale.clone()),
            weighs: scale.getattr("weighs")?.extract()?,
            has_costs: scale.getattr("has_costs")?.extract()?,
            decimals: scale.getattr("decimals")?.extract()?,
            fineness: scale.getattr("fineness")?.extract()?,
            is_tuple: scale.getattr("is_tuple")?.extract()?,
            per_int: scale.getattr("per_int")?.extract()?,
            per_float: scale.getattr("per_float")?.extract()?,
            least_rounded_cost: scale.getattr("least_rounded_cost")?.extract()?,
            least_rounded_estimate: scale.getattr("least_rounded_estimate")?.extract()?,
        })
    }

    /// The units of a move that was given no cost.
    #[inline]
    pub(crate) fn one(&self, py: Python<'_>) -> PyResult<u64> {
        match self.per_int {
            Some(units) => Ok(units),
            None if self.has_costs => self.look_up(PyInt::new(py, 1).as_any()),
            None => Ok(1),
        }
    }

    /// `what` names the cost in a message.
    #[inline]
    pub(crate) fn cost(&self, cost: &Bound<'_, PyAny>, what: &dyn Fn() -> String) -> PyResult<u64> {
        if let Some(per_int) = self.per_int.filter(|_| self.has_costs)
            && cost.is_exact_instance_of::<PyInt>()
            && let Ok(whole) = cost.extract::<u64>()
        {
            return whole.checked_mul(per_int).ok_or_else(cost_overflow);
        }
        if let Some(per_float) = self.per_float
            && let Ok(float) = cost.cast_exact::<PyFloat>()
        {
            let units = float.value() * per_float;
            if let Some(whole) = as_whole(units) {
                return Ok(whole);
            } else if (self.least_rounded_cost..MAX_ROUNDED).contains(&units) {
                return Ok((units * (1.0 + MARGIN)).ceil() as u64);
            }
        }
        check_parts(cost, what, &|part| match part {
            f64::INFINITY => Err("finite; leave out a move that cannot be made"),
            0.0.. => Ok(()),
            _ => Err("zero or more"),
        })?;
        if self.weighs { self.look_up(cost) } else { Ok(1) }
    }

    fn look_up(&self, cost: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.object.bind(cost.py()).get_item(cost)?.extract().map_err(|_| cost_overflow())
    }

    /// Tells the scale of tuples how long a path can have become.
    #[inline]
    pub(crate) fn note_expansions(&self, py: Python<'_>, expansions: u64) -> PyResult<()> {
        if self.is_tuple && expansions.is_power_of_two() {
            self.object.bind(py).call_method1(intern!(py, "allow_moves"), (2 * expansions,))?;
        }
        Ok(())
    }

    /// What `heuristic` says of a state, rounded down so that a lower bound stays one.
    #[inline]
    pub(crate) fn estimate(&self, heuristic: &Object, state: &Bound<'_, PyAny>) -> PyResult<u64> {
        let py = state.py();
        let estimate = heuristic.bind(py).call1((state,))?;
        if let Some(per_int) = self.per_int
            && estimate.is_exact_instance_of::<PyInt>()
            && let Ok(whole) = estimate.extract::<i64>()
        {
            return Ok(whole.max(0).unsigned_abs().saturating_mul(per_int).min(DEAD_END - 1));
        }
        let first_part = check_estimate(&estimate, state)?;
        if first_part == f64::INFINITY {
            return Ok(DEAD_END);
        }
        let units = match self.per_int.filter(|_| estimate.is_instance_of::<PyFloat>()) {
            Some(per_int) => self.round_estimate(first_part * per_int as f64),
            None => None,
        };
        let units = match units {
            Some(units) => units,
            None => {
                let units = self.object.bind(py).call_method1(intern!(py, "estimate"), (estimate,));
                units?.extract().unwrap_or(u64::MAX)
            }
        };
        Ok(units.min(DEAD_END - 1))
    }

    fn round_estimate(&self, units: f64) -> Option<u64> {
        let may_round = units >= self.least_rounded_estimate;
        as_whole(units).or(may_round.then_some((units * (1.0 - MARGIN)) as u64))
    }
}

/// The whole number that these units are, but for the rounding of a float.
fn as_whole(units: f64) -> Option<u64> {
    let is_whole = (units - units.round()).abs() <= units * NOISE;
    (is_whole && (0.0..MAX_WHOLE).contains(&units)).then_some(units.round() as u64)
}

/// Fails unless `estimate` is a number or a tuple of them. Gives the first, and 0 if it is less.
pub(crate) fn check_estimate(
    estimate: &Bound<'_, PyAny>,
    state: &Bound<'_, PyAny>,
) -> PyResult<f64> {
    let what = || format!("heuristic({})", shown(state));
    let rule = |part: f64| if part.is_nan() { Err("a number") } else { Ok(()) };
    Ok(check_parts(estimate, &what, &rule)?.max(0.0))
}

/// Holds a number, or each number in a tuple, to a rule that says what it should have been. Gives
/// the first number.
fn check_parts(
    value: &Bound<'_, PyAny>,
    what: &dyn Fn() -> String,
    rule: &dyn Fn(f64) -> Result<(), &'static str>,
) -> PyResult<f64> {
    let py = value.py();
    let refusal = |wanted| format!("{} is {}, but it must be {wanted}", what(), shown(value));
    let check = |part: &Bound<'_, PyAny>| match part.extract::<f64>() {
        Ok(float) => rule(float).map(|()| float).map_err(|it| PyValueError::new_err(refusal(it))),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => {
            Err(PyTypeError::new_err(refusal("an int, a float, a Fraction or a tuple of those")))
        }
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => Err(cost_overflow()),
        Err(error) => Err(error),
    };
    match value.cast::<PyTuple>() {
        Ok(parts) if !parts.is_empty() => {
            parts.iter().skip(1).try_for_each(|part| check(&part).map(drop))?;
            check(&parts.get_item(0)?)
        }
        _ => check(value),
    }
}
