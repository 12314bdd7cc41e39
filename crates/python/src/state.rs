//! Python objects as states.
//!
//! A state is the object itself and not a number that stands for it. Equal states may look
//! different, and a solution must show the ones that its moves really lead to.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::num::NonZero;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::contents::Contents;
use crate::error::{LawError, or_unwind};
use crate::object::{Holder, Object, shown};

/// An object, with the hash that its key had when the puzzle gave it.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) object: Object,
    hash: Digest,
    /// The hash of the state that it was reached from, in a puzzle that says that it is reversible.
    pub(crate) parent: Option<Digest>,
    /// Most puzzles need none of this.
    details: Option<Box<Details>>,
}

#[derive(Clone)]
struct Details {
    /// What is compared in place of the object.
    key: Option<Object>,
    may_change: bool,
}

impl State {
    #[inline]
    pub(crate) fn key(&self) -> &Object {
        self.details.as_ref().and_then(|details| details.key.as_ref()).unwrap_or(&self.object)
    }

    #[inline]
    pub(crate) fn may_change(&self) -> bool {
        self.details.as_ref().is_some_and(|details| details.may_change)
    }

    #[inline]
    pub(crate) fn digest(&self) -> Digest {
        self.hash
    }
}

/// Python's hash, mixed and shortened so that a state has room for two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Digest(NonZero<u32>);

impl Digest {
    #[inline]
    fn of(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = (object.hash()? as u64).wrapping_mul(GOLDEN_RATIO) >> 32;
        Ok(Self(NonZero::new(mixed as u32).unwrap_or(NonZero::<u32>::MIN)))
    }
}

/// As a dict compares its keys.
impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        if self.hash != other.hash {
            return false;
        }
        let ours: &Py<PyAny> = self.key();
        let theirs: &Py<PyAny> = other.key();
        ours.is(theirs) || Python::attach(|py| or_unwind(ours.bind(py).eq(theirs)))
    }
}

impl Eq for State {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.hash.0.get());
    }
}

impl Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object.fmt(f)
    }
}

/// Makes the states of one puzzle.
pub(crate) struct StateMaker {
    pub(crate) holder: Holder,
    /// The puzzle's `key` function.
    pub(crate) key: Option<Object>,
    /// See [`Contents::add`].
    pub(crate) kinds: Object,
}

impl StateMaker {
    /// Adds to `contents` the parts of the state that are compared by identity.
    #[inline]
    pub(crate) fn make<'py>(
        &self,
        object: Bound<'py, PyAny>,
        contents: &mut Contents<'py>,
    ) -> PyResult<State> {
        let py = object.py();
        let key = self.key.as_ref().map(|key| key.bind(py).call1((&object,))).transpose()?;
        let compared = key.as_ref().unwrap_or(&object);
        let hash =
            Digest::of(compared).map_err(|error| self.explain_hash_error(compared, error))?;
        contents.may_change = false;
        contents.add(compared, self.kinds.bind(py))?;
        let mut may_change = contents.may_change;
        if key.is_some() {
            let mut own = Contents::default();
            own.add(&object, self.kinds.bind(py))?;
            may_change |= own.may_change;
        }
        let details = (may_change || key.is_some()).then(|| {
            let key = key.map(|key| self.holder.hold(key));
            Box::new(Details { key, may_change })
        });
        Ok(State { object: self.holder.hold(object), hash, parent: None, details })
    }

    /// Fails if the state is no longer what it was when it was made.
    #[inline]
    pub(crate) fn check_unchanged(&self, py: Python<'_>, state: &State) -> PyResult<()> {
        if state.may_change() { self.compare_again(py, state) } else { Ok(()) }
    }

    fn compare_again(&self, py: Python<'_>, state: &State) -> PyResult<()> {
        let object = state.object.bind(py);
        let is_same = match &self.key {
            None => Digest::of(object)? == state.hash,
            Some(key) => {
                let now = key.bind(py).call1((object,))?;
                now.is(&**state.key()) || now.eq(&**state.key())?
            }
        };
        if is_same { Ok(()) } else { Err(changed_in_place(object)) }
    }

    #[cold]
    fn explain_hash_error(&self, object: &Bound<'_, PyAny>, error: PyErr) -> PyErr {
        let cause = error.value(object.py()).to_string();
        if !error.is_instance_of::<PyTypeError>(object.py()) || !cause.contains("unhashable") {
            return error;
        }
        let (what, or_else) = match self.key {
            Some(_) => ("a key", ""),
            None => ("a state", "; or give the puzzle a `key` that returns one of those"),
        };
        PyTypeError::new_err(format!(
            "{what} must be hashable, and {} is not ({cause}); write a tuple for a list, a \
             frozenset for a set, tuple(sorted(d.items())) for a dict, and \
             @dataclass(frozen=True) for a class{or_else}",
            shown(object)
        ))
    }
}

/// The error for a state that no longer is what it was.
#[pyfunction]
pub(crate) fn changed_in_place(state: &Bound<'_, PyAny>) -> PyErr {
    LawError::new_err(format!(
        "a state was changed in place, and is now {}; build a new state for each move, and copy \
         the lists inside it too, as copy.deepcopy does",
        shown(state)
    ))
}
