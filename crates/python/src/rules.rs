//! Reads a puzzle from the classes of `_rules.py`, for one question.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use puzzle_search::route::{Place, Route};
use puzzle_search::{Codec, Puzzle};
use pyo3::prelude::*;

use crate::any_puzzle::AnyPuzzle;
use crate::callbacks::Callbacks;
use crate::costs::Scale;
use crate::kinds::Kind;
use crate::object::Holder;

/// A built-in puzzle. It holds no Python object, so many questions can share it.
#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Compiled {
    pub(crate) kind: Arc<Kind>,
    /// What the user should know of how the instance was read.
    #[pyo3(get)]
    notes: Vec<String>,
    /// A route's places by name, listed when one is first asked for.
    places: OnceLock<HashMap<String, Place>>,
}

impl Compiled {
    pub(crate) fn new(puzzle: impl Into<Kind>, notes: Vec<String>) -> Self {
        Self { kind: Arc::new(puzzle.into()), notes, places: OnceLock::new() }
    }

    pub(crate) fn place(&self, name: &str) -> Option<Place> {
        let Kind::Route(route) = &*self.kind else { return None };
        self.places.get_or_init(|| places_by_name(route)).get(name).copied()
    }
}

fn places_by_name(route: &Route) -> HashMap<String, Place> {
    let places = (0..=route.max_code()).map(|code| route.decode(code));
    places.map(|place| (route.state_label(&place), place)).collect()
}

#[pymethods]
impl Compiled {
    #[getter]
    fn cost_decimals(&self) -> u8 {
        self.kind.cost_decimals()
    }
}

/// `rules` is a `PythonRules` or a `CompiledRules`.
pub(crate) fn read(
    rules: &Bound<'_, PyAny>,
    scale: &Bound<'_, PyAny>,
    holder: &Holder,
) -> PyResult<AnyPuzzle> {
    let scale = Scale::read(scale, holder)?;
    let Some(compiled) = rules.getattr_opt("compiled")? else {
        let kind = Arc::new(Callbacks::read(rules, scale.clone(), holder)?.into());
        return Ok(AnyPuzzle { kind, scale, own_heuristic: None });
    };
    Ok(AnyPuzzle {
        kind: Arc::clone(&compiled.cast::<Compiled>()?.get().kind),
        scale,
        own_heuristic: holder.optional(rules, "heuristic")?,
    })
}
