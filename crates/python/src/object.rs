//! References to Python objects, which the garbage collector can be shown.
//!
//! An iterator keeps a search alive, and with it the puzzle's methods and states. If one of those
//! refers to the iterator, only the collector can free them, and it must be told of every reference.
//! An engine cannot list what it holds, so a [`Holder`] notes each reference as it is made.

use std::fmt::{self, Debug};
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::error::or_unwind;

/// Longer text is cut where a message shows an object.
const SHOWN_CHARS: usize = 80;

/// A reference that can be cloned.
pub(crate) enum Object {
    Owned(Py<PyAny>),
    /// All its clones are one reference to Python, which a [`Holder`] knows.
    Noted(Arc<Py<PyAny>>),
}

impl Deref for Object {
    type Target = Py<PyAny>;

    #[inline]
    fn deref(&self) -> &Py<PyAny> {
        match self {
            Self::Owned(object) => object,
            Self::Noted(object) => object,
        }
    }
}

impl Clone for Object {
    fn clone(&self) -> Self {
        match self {
            Self::Owned(object) => Python::attach(|py| Self::Owned(object.clone_ref(py))),
            Self::Noted(object) => Self::Noted(Arc::clone(object)),
        }
    }
}

/// Its `str`, which is the default label.
impl Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Python::attach(|py| f.write_str(&or_unwind(self.bind(py).str()).to_string_lossy()))
    }
}

type Notes = Mutex<Vec<Weak<Py<PyAny>>>>;

/// Makes the references of one puzzle. By default it notes none, which suits a search that ends
/// before its question returns.
#[derive(Clone, Default)]
pub(crate) struct Holder(Option<Arc<Notes>>);

impl Holder {
    pub(crate) fn noting() -> Self {
        Self(Some(Arc::default()))
    }

    #[inline]
    pub(crate) fn hold(&self, object: Bound<'_, PyAny>) -> Object {
        match &self.0 {
            None => Object::Owned(object.unbind()),
            Some(notes) => note(notes, object.unbind()),
        }
    }

    /// An attribute of `fields`.
    pub(crate) fn field(&self, fields: &Bound<'_, PyAny>, name: &str) -> PyResult<Object> {
        Ok(self.hold(fields.getattr(name)?))
    }

    /// An attribute of `fields`, unless it is `None`.
    pub(crate) fn optional(
        &self,
        fields: &Bound<'_, PyAny>,
        name: &str,
    ) -> PyResult<Option<Object>> {
        let value = fields.getattr(name)?;
        Ok((!value.is_none()).then(|| self.hold(value)))
    }

    /// Shows the collector each live reference once. Only their sole owner may call this.
    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let Some(notes) = &self.0 else { return Ok(()) };
        let notes = notes.lock().unwrap_or_else(PoisonError::into_inner);
        notes.iter().filter_map(Weak::upgrade).try_for_each(|object| visit.call(&*object))
    }
}

/// No Python code runs under the lock, so the collector never finds it taken.
fn note(notes: &Notes, object: Py<PyAny>) -> Object {
    let object = Arc::new(object);
    let mut notes = notes.lock().unwrap_or_else(PoisonError::into_inner);
    if notes.len() == notes.capacity() {
        notes.retain(|note| note.strong_count() > 0);
        let live = notes.len();
        notes.reserve(live);
    }
    notes.push(Arc::downgrade(&object));
    Object::Noted(object)
}

/// An object's `repr`, short enough for a message.
#[pyfunction]
pub(crate) fn shown(object: &Bound<'_, PyAny>) -> String {
    let text = format!("{object:?}");
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
