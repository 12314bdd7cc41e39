//! A puzzle as one question sees it: of any kind, in the units of the question's scale, and with any
//! heuristic that Python chose for it.

use std::sync::Arc;

use puzzle_search::{Abstraction, Puzzle, Tables, forward_puzzle};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyTuple};

use crate::costs::Scale;
use crate::error::{cost_overflow, or_unwind};
use crate::kinds::{AnyMove, AnyState, Kind};
use crate::object::Object;

#[derive(Clone)]
pub(crate) struct AnyPuzzle {
    pub(crate) kind: Arc<Kind>,
    pub(crate) scale: Scale,
    /// A Python function, in place of all that a built-in puzzle has for a heuristic.
    pub(crate) own_heuristic: Option<Object>,
}

impl Puzzle for AnyPuzzle {
    type State = AnyState;
    type Move = AnyMove;

    forward_puzzle!(to self.kind, except cost, cost_decimals, heuristic, abstractions, table_heuristic);

    fn cost(&self, from: &AnyState, step: &AnyMove) -> Option<u64> {
        let cost = self.kind.cost(from, step);
        if self.own_heuristic.is_none() || self.scale.fineness == 1 {
            return cost;
        }
        let finer = cost.unwrap_or(1).checked_mul(self.scale.fineness);
        Some(or_unwind(finer.ok_or_else(cost_overflow)))
    }

    fn cost_decimals(&self) -> u8 {
        self.scale.decimals
    }

    fn heuristic(&self, state: &AnyState) -> Option<u64> {
        let Some(own) = &self.own_heuristic else { return self.kind.heuristic(state) };
        Some(or_unwind(Python::attach(|py| self.scale.estimate(own, &self.state(py, state)?))))
    }

    fn abstractions(&self) -> Vec<Abstraction<'_, AnyState, AnyMove>> {
        if self.own_heuristic.is_none() { self.kind.abstractions() } else { Vec::new() }
    }

    fn table_heuristic(&self, tables: &impl Tables) -> Option<impl Fn(&AnyState) -> u64 + Sync> {
        self.own_heuristic.is_none().then(|| self.kind.table_heuristic(tables)).flatten()
    }
}

impl AnyPuzzle {
    /// Whether a search of it runs Python code, and so must stay attached to the interpreter.
    pub(crate) fn calls_python(&self) -> bool {
        self.own_heuristic.is_some() || matches!(*self.kind, Kind::Callbacks(_))
    }

    pub(crate) fn has_heuristic(&self) -> bool {
        match &*self.kind {
            Kind::Callbacks(puzzle) => puzzle.heuristic.is_some(),
            _ => self.own_heuristic.is_some() || self.heuristic(&self.start()).is_some(),
        }
    }

    /// A state as Python sees it.
    pub(crate) fn state<'py>(
        &self,
        py: Python<'py>,
        state: &AnyState,
    ) -> PyResult<Bound<'py, PyAny>> {
        let numbers = match (&*self.kind, state) {
            (_, AnyState::Callbacks(state)) => return Ok(state.object.bind(py).clone()),
            (Kind::Pots(pots), AnyState::Pots(levels)) => PyTuple::new(py, pots.litres(levels)),
            (Kind::Tiles(tiles), AnyState::Tiles(cells)) => {
                PyTuple::new(py, tiles.board(cells).tiles())
            }
            (Kind::Hanoi(hanoi), AnyState::Hanoi(disks)) => PyTuple::new(py, hanoi.pegs_of(disks)),
            (Kind::Grid(grid), AnyState::Grid(at)) if grid.position(at).is_some() => {
                return (at.cell().x, at.cell().y).into_bound_py_any(py);
            }
            (Kind::Sokoban(_), _) => {
                let label = self.state_label(state);
                let mut cells = label.split(' ').filter_map(as_cell);
                return (cells.next(), PyFrozenSet::new(py, cells)?).into_bound_py_any(py);
            }
            (Kind::SmallPermute(_) | Kind::MediumPermute(_) | Kind::LargePermute(_), _) => {
                let label = self.state_label(state);
                match label.split(' ').map(as_number).collect::<Option<Vec<_>>>() {
                    Some(pieces) => PyTuple::new(py, pieces),
                    None => return label.into_bound_py_any(py),
                }
            }
            _ => return self.state_label(state).into_bound_py_any(py),
        };
        numbers.map(Bound::into_any)
    }

    /// What stands for a state in a dict.
    pub(crate) fn key<'py>(
        &self,
        py: Python<'py>,
        state: &AnyState,
    ) -> PyResult<Bound<'py, PyAny>> {
        match state {
            AnyState::Callbacks(state) => Ok(state.key().bind(py).clone()),
            _ => self.state(py, state),
        }
    }

    /// A move as Python sees it.
    pub(crate) fn step<'py>(&self, py: Python<'py>, step: &AnyMove) -> PyResult<Bound<'py, PyAny>> {
        match step {
            AnyMove::Callbacks(step) => Ok(step.object.bind(py).clone()),
            _ => self.move_label(step).into_bound_py_any(py),
        }
    }

    /// The cost that a Python puzzle gave for a move, or else a built-in one's in units, or `None`.
    pub(crate) fn given_cost<'py>(
        &self,
        py: Python<'py>,
        from: &AnyState,
        step: &AnyMove,
    ) -> PyResult<Bound<'py, PyAny>> {
        match step {
            AnyMove::Callbacks(step) => step.cost.as_deref().into_bound_py_any(py),
            _ => self.cost(from, step).into_bound_py_any(py),
        }
    }
}

/// The number that is written as exactly this word, so that `07` stays apart from `7`.
fn as_number(word: &str) -> Option<i64> {
    word.parse().ok().filter(|number: &i64| number.to_string() == word)
}

fn as_cell(word: &str) -> Option<(i64, i64)> {
    let (x, y) = word.split_once(',')?;
    as_number(x).zip(as_number(y))
}
