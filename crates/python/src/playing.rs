//! A puzzle's rules one state at a time, for Python code that plays or searches by itself.

use std::sync::Arc;

use puzzle_search::{Paint, Picture, Puzzle, Watch};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::any_puzzle::AnyPuzzle;
use crate::costs::check_estimate;
use crate::error::{Failure, GaveUpError};
use crate::kinds::{AnyState, Kind};
use crate::object::{Holder, shown};
use crate::options::{Keywords, Options};
use crate::pictures::{Board, to_board};
use crate::rules::{self, Compiled};
use crate::run::attached;

type Answer<T> = Result<T, Failure>;
type Any<'py> = Bound<'py, PyAny>;

/// A state of a puzzle. The garbage collector cannot see into it, so no puzzle may keep one.
#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Cursor {
    puzzle: Arc<AnyPuzzle>,
    state: AnyState,
}

/// The state of `puzzle` that Python's object stands for.
///
/// A built-in puzzle cannot read a state, but the rules' `locate` gives one of three things: the
/// puzzle made again with that start, a cursor at the state, or the name of a route's place.
pub(crate) fn locate(puzzle: &AnyPuzzle, rules: &Any<'_>, object: &Any<'_>) -> PyResult<AnyState> {
    if let Kind::Callbacks(callbacks) = &*puzzle.kind {
        return callbacks.state(object.clone()).map(AnyState::Callbacks);
    }
    let located = rules.call_method1("locate", (object,))?;
    if let Ok(remade) = located.cast::<Compiled>() {
        return Ok(remade.get().kind.start());
    } else if let Ok(cursor) = located.cast::<Cursor>() {
        return Ok(cursor.get().state.clone());
    }
    let route = rules.getattr("compiled")?.cast_into::<Compiled>()?;
    let unknown = || PyValueError::new_err(format!("no place is named {}", shown(object)));
    route.get().place(located.extract()?).map(AnyState::Route).ok_or_else(unknown)
}

#[pymethods]
impl Cursor {
    #[new]
    fn new(rules: &Any<'_>, scale: &Any<'_>, state: &Any<'_>) -> PyResult<Self> {
        let puzzle = rules::read(rules, scale, &Holder::default())?;
        let state = locate(&puzzle, rules, state)?;
        Ok(Self { puzzle: Arc::new(puzzle), state })
    }

    #[staticmethod]
    fn starts(rules: &Any<'_>, scale: &Any<'_>) -> PyResult<Vec<Self>> {
        let puzzle = Arc::new(rules::read(rules, scale, &Holder::default())?);
        let at = |state| Self { puzzle: Arc::clone(&puzzle), state };
        Ok(puzzle.starts().into_iter().map(at).collect())
    }

    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.puzzle.state(py, &self.state)
    }

    #[getter]
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.puzzle.key(py, &self.state)
    }

    /// Each move, where it leads, and its [given cost](AnyPuzzle::given_cost).
    fn successors<'py>(&self, py: Python<'py>) -> Answer<Vec<(Any<'py>, Self, Any<'py>)>> {
        let puzzle = &self.puzzle;
        let report = |(step, state)| {
            let next = Self { puzzle: Arc::clone(puzzle), state };
            Ok((puzzle.step(py, &step)?, next, puzzle.given_cost(py, &self.state, &step)?))
        };
        attached(|| puzzle.successors(&self.state).into_iter().map(report).collect())
    }

    fn canonical(&self) -> Answer<Self> {
        let form = attached(|| Ok(self.puzzle.canonical(&self.state)))?;
        Ok(Self {
            puzzle: Arc::clone(&self.puzzle),
            state: form.unwrap_or_else(|| self.state.clone()),
        })
    }

    fn is_goal(&self) -> Answer<bool> {
        attached(|| Ok(self.puzzle.is_goal(&self.state)))
    }

    /// A built-in puzzle's own estimate, in units.
    fn estimate(&self) -> Answer<Option<u64>> {
        attached(|| Ok(self.puzzle.heuristic(&self.state)))
    }

    fn label(&self) -> Answer<String> {
        attached(|| Ok(self.puzzle.state_label(&self.state)))
    }

    /// The cell of a map that it stands on, if nothing but a walker moves there.
    fn cell(&self) -> Answer<Option<(u16, u16)>> {
        let has_no_piece = |picture: &Picture| {
            !picture.boxes.iter().any(|part| matches!(part.paint, Paint::Piece(_)))
        };
        attached(|| {
            Ok(self.puzzle.picture(&self.state).filter(has_no_piece).and_then(|it| it.cell))
        })
    }

    fn board(&self) -> Answer<Option<Board>> {
        attached(|| Ok(self.puzzle.picture(&self.state).as_ref().map(to_board)))
    }
}

/// The limits of a search that Python runs.
#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Guard {
    watch: Watch<'static>,
    max_states: u64,
}

#[pymethods]
impl Guard {
    #[new]
    fn new(start: &Cursor, keywords: Keywords<'_>) -> PyResult<Self> {
        let options = Options::for_goal(&start.puzzle, keywords)?;
        let watch = options.search(&*start.puzzle).watch();
        Ok(Self { watch, max_states: options.max_states.unwrap_or(u64::MAX) })
    }

    /// Raises `GaveUpError` at a limit, for a search that has expanded this many states.
    fn check(&self, states: u64) -> Answer<()> {
        if states > self.max_states {
            let reason = "gave up at the state limit; raise max_states to go on";
            return Err(GaveUpError::new_err(reason).into());
        }
        Ok(self.watch.check()?)
    }
}

/// What a heuristic said of a state, as a bound on the first part of a cost.
#[pyfunction]
pub(crate) fn first_bound(estimate: &Any<'_>, state: &Any<'_>) -> PyResult<f64> {
    check_estimate(estimate, state)
}
