//! The stored states, in whichever form, and reading them back. They can outlive the search.

use std::hash::Hash;
use std::ops::Range;

use search_core::{Codec, Packer};

use super::batch::{Candidates, Id};
use super::codes::CodeSet;
use super::expansion::Buffered;
use super::form::{Form, Forms, if_present};
use super::interner::{Interner, KeySet};
use super::keys::ByteArena;
use crate::problem::laws;
use crate::runtime::Watch;
use crate::types::{Error, Storage};

/// What [`Puzzle::State`](search_core::Puzzle::State) is.
pub(crate) trait State: Clone + Eq + Hash + Send + Sync {}

impl<S: Clone + Eq + Hash + Send + Sync> State for S {}

pub(crate) enum Store<S: State> {
    Whole(Buffered<Interner<Vec<S>>>),
    Bytes(Buffered<Interner<ByteArena>>),
    Codes(Buffered<CodeSet>),
}

/// Evaluates `$body` with the store's keys and the form that goes with them. It is compiled only
/// for the forms that the puzzle's type can have.
macro_rules! in_its_form {
    ($store:expr, $forms:expr, |$keys:ident, $form:ident| $body:expr) => {{
        use $crate::store::form::{AsWhole, if_present};
        let result = match $store {
            Store::Whole($keys) => if_present(&Some(AsWhole), |$form| $body),
            Store::Bytes($keys) => if_present(&$forms.packer, |$form| $body),
            Store::Codes($keys) => if_present(&$forms.codec, |$form| $body),
        };
        match result {
            Some(result) => result,
            None => Err(Error::BrokenLaw("its codec or packer is not always there")),
        }
    }};
}
pub(super) use in_its_form;

impl<S: State> Store<S> {
    /// About what a whole state takes in a store: itself, its entries in the tables, and a guess at what it owns.
    pub(crate) const BYTES_EACH: usize =
        size_of::<S>() + 24 + if std::mem::needs_drop::<S>() { 64 } else { 0 };

    /// An empty store, in the most compact of the forms.
    pub(crate) fn new<C: Codec<S>, K>(forms: &Forms<C, K>) -> Self {
        let codes = if_present(&forms.codec, |form| Buffered::new(CodeSet::new(form.0.max_code())));
        let bytes = || if_present(&forms.packer, |_| Buffered::new(Interner::default()));
        codes.map(Self::Codes).or_else(|| bytes().map(Self::Bytes)).unwrap_or_else(Self::whole)
    }

    #[inline(never)]
    pub(super) fn whole() -> Self {
        Self::Whole(Buffered::new(Interner::default()))
    }

    pub(crate) fn storage(&self) -> Storage {
        match self {
            Self::Whole(_) => Storage::Whole,
            Self::Bytes(_) => Storage::Bytes,
            Self::Codes(_) => Storage::Codes,
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Whole(keys) => keys.set.len(),
            Self::Bytes(keys) => keys.set.len(),
            Self::Codes(keys) => keys.set.len(),
        }
    }

    /// What one task of the last round found.
    #[inline]
    pub(super) fn found(&self, task: usize) -> &Candidates {
        match self {
            Self::Whole(keys) => &keys.batches[task].list,
            Self::Bytes(keys) => &keys.batches[task].list,
            Self::Codes(keys) => &keys.batches[task].list,
        }
    }
}

/// Takes an id and its state. It returns `false` to stop.
pub(crate) type Visit<'v, S> = &'v mut dyn FnMut(usize, &S) -> Result<bool, Error>;

/// Reads and writes a [`Store`] by the puzzle's codec or packer. It takes states as they are, so the
/// caller makes them canonical.
pub(crate) trait Access<S: State>: Sync {
    fn id(&self, store: &Store<S>, state: &S) -> Option<usize>;

    /// Stores those of the states that are new, and gives the ids of all.
    fn intern<'s>(
        &self,
        store: &'s mut Store<S>,
        states: &mut Vec<S>,
        watch: &Watch,
    ) -> Result<&'s [Id], Error>;

    /// Shows the states with these ids, in order.
    fn visit(&self, store: &Store<S>, ids: Range<usize>, visit: Visit<'_, S>) -> Result<(), Error>;

    fn state(&self, store: &Store<S>, id: usize) -> Result<S, Error>;

    /// Fails if two of the first states are equal, and so were counted twice.
    #[inline(never)]
    fn check_distinct(&self, store: &Store<S>) -> Result<(), Error> {
        // Other layouts have forgotten their first codes, or never knew which were reached.
        if matches!(store, Store::Codes(codes) if !codes.set.is_hashed()) {
            return Ok(());
        }
        laws::distinct(store.len(), &|ids, show| {
            self.visit(store, ids, &mut |_, state| {
                show(state);
                Ok(true)
            })
        })
    }
}

impl<S: State, C: Codec<S>, K: Packer<S>> Access<S> for Forms<C, K> {
    fn id(&self, store: &Store<S>, state: &S) -> Option<usize> {
        let found = in_its_form!(store, self, |keys, form| {
            let twins = |a: &[u8], b: &[u8]| Form::<S>::are_twins(form, a, b);
            Ok(form.with_key(state, |key| keys.set.id(key, &twins)))
        });
        found.ok()?
    }

    fn intern<'s>(
        &self,
        store: &'s mut Store<S>,
        states: &mut Vec<S>,
        watch: &Watch,
    ) -> Result<&'s [Id], Error> {
        in_its_form!(&mut *store, self, |keys, form| keys.intern(form, states, watch))?;
        Ok(&store.found(0).ids)
    }

    #[inline(never)]
    fn visit(&self, store: &Store<S>, ids: Range<usize>, visit: Visit<'_, S>) -> Result<(), Error> {
        in_its_form!(store, self, |keys, form| {
            for id in ids {
                if !form.with_stored(&keys.set, id, |state| visit(id, state))?? {
                    break;
                }
            }
            Ok(())
        })
    }

    #[inline]
    fn state(&self, store: &Store<S>, id: usize) -> Result<S, Error> {
        in_its_form!(store, self, |keys, form| keys.set.with_key(id, |key| form.state(key)))
    }
}
