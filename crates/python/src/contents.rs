//! Looks inside a state for what a search cannot rely on: parts that may change, and parts that are
//! equal only to themselves.
//!
//! Every successor is looked at, so the usual types are settled here. `_laws.py` sorts the others.

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyFrozenSet, PyInt, PyString, PyTuple};

/// A set remembers its hash and many states may share it, so a large one is not gone through.
const MAX_SET_ITEMS: usize = 64;
const MAX_DEPTH: u8 = 16;

/// The values of `Kind` in `_laws.py`.
const ATOM: u8 = 0;
const COLLECTION: u8 = 1;
const IDENTITY: u8 = 2;

/// What has been found in some objects.
#[derive(Default)]
pub(crate) struct Contents<'py> {
    /// Whether any part can be changed in place, as far as can be told.
    pub(crate) may_change: bool,
    /// Objects with no `__eq__`, and NaNs.
    pub(crate) by_identity: Vec<Bound<'py, PyAny>>,
}

impl<'py> Contents<'py> {
    /// `kinds` maps a type to its kind, or a dataclass to whether it is frozen and its fields.
    #[inline]
    pub(crate) fn add(
        &mut self,
        object: &Bound<'py, PyAny>,
        kinds: &Bound<'py, PyAny>,
    ) -> PyResult<()> {
        self.add_part(object, kinds, 0)
    }

    #[inline(always)]
    fn add_part(
        &mut self,
        part: &Bound<'py, PyAny>,
        kinds: &Bound<'py, PyAny>,
        depth: u8,
    ) -> PyResult<()> {
        if part.is_exact_instance_of::<PyInt>() || part.is_exact_instance_of::<PyString>() {
            return Ok(());
        }
        self.add_other(part, kinds, depth + 1)
    }

    fn add_other(
        &mut self,
        part: &Bound<'py, PyAny>,
        kinds: &Bound<'py, PyAny>,
        depth: u8,
    ) -> PyResult<()> {
        if depth > MAX_DEPTH {
            self.may_change = true;
            return Ok(());
        }
        if let Ok(tuple) = part.cast_exact::<PyTuple>() {
            return tuple.iter_borrowed().try_for_each(|item| self.add_part(&item, kinds, depth));
        }
        if let Ok(float) = part.cast::<PyFloat>() {
            self.by_identity.extend(float.value().is_nan().then(|| part.clone()));
            return Ok(());
        }
        let kind = kinds.get_item(part.get_type())?;
        if let Ok(record) = kind.cast_exact::<PyTuple>() {
            let (is_frozen, names): (bool, Bound<'py, PyTuple>) = record.extract()?;
            self.may_change |= !is_frozen;
            return names.iter().try_for_each(|name| {
                self.add_part(&part.getattr(name.cast::<PyString>()?)?, kinds, depth)
            });
        }
        let is_large_set = || part.cast::<PyFrozenSet>().is_ok_and(|set| set.len() > MAX_SET_ITEMS);
        match kind.extract()? {
            ATOM => {}
            COLLECTION if !is_large_set() => {
                part.try_iter()?.try_for_each(|item| self.add_part(&item?, kinds, depth))?;
            }
            IDENTITY => {
                self.may_change = true;
                self.by_identity.push(part.clone());
            }
            _ => self.may_change = true,
        }
        Ok(())
    }
}

/// The parts of `object` that are equal only to themselves.
#[pyfunction]
pub(crate) fn compared_by_identity<'py>(
    object: &Bound<'py, PyAny>,
    kinds: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let mut contents = Contents::default();
    contents.add(object, kinds)?;
    Ok(contents.by_identity)
}
