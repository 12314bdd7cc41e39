//! The framework's errors as Python exceptions, and the way out of a search for an exception.
//!
//! A puzzle's methods cannot fail, so an exception in a callback unwinds the search as a panic
//! would, with no message. No engine ever sees a made-up answer, and all that it held is dropped.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use puzzle_search::export::ExportError;
use puzzle_search::text::InputError;
use puzzle_search::{Error, GaveUp, Limit};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult, import_exception};

#[cfg(panic = "abort")]
compile_error!("an exception leaves a search by unwinding, so `panic = \"abort\"` cannot be used");

import_exception!(puzzle_search._errors, CostOverflowError);
import_exception!(puzzle_search._errors, GaveUpError);
import_exception!(puzzle_search._errors, GraphvizError);
import_exception!(puzzle_search._errors, LawError);

/// Why a question has no answer.
pub(crate) enum Failure {
    Python(PyErr),
    Search(Error),
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Search(error)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        PyValueError::new_err(error.to_string()).into()
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Search(error) => error.into(),
            ExportError::Conflict(why) => PyValueError::new_err(why).into(),
            error => GraphvizError::new_err(error.to_string()).into(),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Python(error) => error,
            Failure::Search(Error::GaveUp(stop)) => GaveUpError::new_err(reason(stop)),
            Failure::Search(Error::CostOverflow) => cost_overflow(),
            Failure::Search(error @ Error::BrokenLaw(_)) => LawError::new_err(format!(
                "{error}. States must compare by value and never change, and `moves` must give \
                 the same moves every time; conform(puzzle) looks for the state at fault"
            )),
            Failure::Search(Error::Violation(violation)) => {
                LawError::new_err(violation.to_string().replace("`find` (--any)", "`any=True`"))
            }
            Failure::Search(error @ Error::Threads(_)) => {
                PyRuntimeError::new_err(error.to_string())
            }
            Failure::Search(error) => {
                PyValueError::new_err(error.to_string().replace(" (--max-cost)", ""))
            }
        }
    }
}

pub(crate) fn cost_overflow() -> PyErr {
    CostOverflowError::new_err(
        "a cost overflows: sums must stay below 2**64, counted in a unit that divides every \
         cost; scale or round the costs",
    )
}

/// Why a search stopped, and the keyword that lets it go on.
pub(crate) fn reason(stop: GaveUp) -> String {
    let keyword = match stop.limit {
        Limit::Time => "timeout",
        Limit::States => "max_states",
        Limit::Depth => "max_depth",
        Limit::Cost => "max_cost",
        Limit::Memory => "max_memory",
        _ => return stop.to_string(),
    };
    format!("{stop}; raise {keyword} to go on")
}

/// The value, or else the end of the search: [`catch`] returns the exception.
#[inline]
pub(crate) fn or_unwind<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

/// Runs work that may call [`or_unwind`]. A real panic goes on to pyo3, which raises it.
pub(crate) fn catch<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| match payload.downcast() {
        Ok(error) => Err(Failure::Python(*error)),
        Err(panic) => resume_unwind(panic),
    })
}
