//! Between states and keys: a state as itself, as its packer's bytes or as its codec's code.
//!
//! A packer can be wrong in two ways, and neither changes an answer. A packed key begins with its
//! state's own hash, which places it. So equal states with different bytes still meet, and `Eq` is
//! asked about them. And a state that lost something in packing no longer has that hash when it is
//! unpacked, which is an error.

use std::hash::Hash;

use search_core::{Codec, Packer, Puzzle};

use super::interner::KeySet;
use super::keys::{ByteStrings, Keys, TAG};
use crate::problem::place;
use crate::types::{Error, Storage};

pub(crate) const BAD_PACKER: Error = Error::BrokenLaw(
    "a state does not unpack to an equal one; its packer cannot read its own bytes, or leaves out \
     part of the state, as `#[serde(skip)]` does",
);
pub(crate) const BAD_CODEC: Error =
    Error::BrokenLaw("a state's code decodes to another state; its codec leaves out part of it");
pub(crate) const CODE_TOO_LARGE: Error =
    Error::BrokenLaw("a state's code is above the codec's `max_code`");

/// The successors of one parent in this many are read back and compared.
const VERIFY_EVERY: usize = 64;
/// A code has no hash beside it, so the successors of all of this many first parents are too.
const VERIFY_FIRST_CODES: usize = 1 << 12;

type FormKey<F, S> = <<F as Form<S>>::Keys as Keys>::Key;

pub(super) trait Form<S>: Sync {
    type Keys: Keys;
    /// Whether a state is its own key.
    const IS_WHOLE: bool = false;

    /// Gives the state back, unless it is its own key.
    fn push(&self, keys: &mut Self::Keys, state: S) -> Option<S>;
    fn with_state<R>(&self, key: &FormKey<Self, S>, read: impl FnOnce(&S) -> R)
    -> Result<R, Error>;
    fn with_key<R>(&self, state: &S, read: impl FnOnce(&FormKey<Self, S>) -> R) -> R;
    #[inline]
    fn state(&self, key: &FormKey<Self, S>) -> Result<S, Error>
    where
        S: Clone,
    {
        self.with_state(key, S::clone)
    }

    /// Reads the state that has this id in a set of keys.
    #[inline(always)]
    fn with_stored<R>(
        &self,
        set: &impl KeySet<Keys = Self::Keys>,
        id: usize,
        read: impl FnOnce(&S) -> R,
    ) -> Result<R, Error> {
        set.with_key(id, |key| self.with_state(key, read))
    }

    /// Whether to [`verify`](Self::verify) the successors of the state with this id.
    #[inline]
    fn verifies(&self, _parent: usize) -> bool {
        false
    }
    /// Fails unless the key reads back as this state.
    fn verify(&self, _key: &FormKey<Self, S>, _state: &S) -> Result<(), Error> {
        Ok(())
    }
    /// See [`AreTwins`](super::keys::AreTwins).
    fn are_twins(&self, _a: &[u8], _b: &[u8]) -> bool {
        false
    }
    /// The keys, if they are states.
    #[inline]
    fn as_states(_keys: &mut Self::Keys) -> &mut [S] {
        &mut []
    }
}

pub(super) struct AsWhole;
pub(crate) struct AsBytes<K>(pub(super) K);
pub(crate) struct AsCode<C>(pub(super) C);

impl<S: Eq + Hash + Send + Sync> Form<S> for AsWhole {
    type Keys = Vec<S>;
    const IS_WHOLE: bool = true;

    #[inline]
    fn push(&self, keys: &mut Vec<S>, state: S) -> Option<S> {
        keys.push(state);
        None
    }
    #[inline]
    fn with_state<R>(&self, key: &S, read: impl FnOnce(&S) -> R) -> Result<R, Error> {
        Ok(read(key))
    }
    fn with_key<R>(&self, state: &S, read: impl FnOnce(&S) -> R) -> R {
        read(state)
    }
    #[inline]
    fn as_states(keys: &mut Vec<S>) -> &mut [S] {
        keys
    }
}

impl<K> AsBytes<K> {
    #[inline]
    fn write<S: Hash>(&self, state: &S, bytes: &mut Vec<u8>)
    where
        K: Packer<S>,
    {
        bytes.extend_from_slice(&place(state).to_le_bytes());
        self.0.pack(state, bytes);
    }

    #[inline]
    fn read<S: Hash>(&self, key: &[u8]) -> Result<S, Error>
    where
        K: Packer<S>,
    {
        match self.0.unpack(&key[TAG..]) {
            Some(state) if place(&state) == ByteStrings::hash(key) => Ok(state),
            _ => Err(BAD_PACKER),
        }
    }
}

impl<S: Eq + Hash, K: Packer<S>> Form<S> for AsBytes<K> {
    type Keys = ByteStrings;

    #[inline]
    fn push(&self, keys: &mut ByteStrings, state: S) -> Option<S> {
        keys.push_with(|bytes| self.write(&state, bytes));
        Some(state)
    }
    #[inline]
    fn with_state<R>(&self, key: &[u8], read: impl FnOnce(&S) -> R) -> Result<R, Error> {
        self.read(key).map(|state| read(&state))
    }
    #[inline]
    fn state(&self, key: &[u8]) -> Result<S, Error> {
        self.read(key)
    }
    fn with_key<R>(&self, state: &S, read: impl FnOnce(&[u8]) -> R) -> R {
        let mut bytes = Vec::with_capacity(64);
        self.write(state, &mut bytes);
        read(&bytes)
    }
    /// The hash shows what is lost, unless a `Hash` of the user's own leaves that out too.
    #[inline]
    fn verifies(&self, parent: usize) -> bool {
        parent.is_multiple_of(VERIFY_EVERY)
    }
    #[inline(never)]
    fn verify(&self, key: &[u8], state: &S) -> Result<(), Error> {
        let back = self.0.unpack(&key[TAG..]);
        if back.as_ref() == Some(state) { Ok(()) } else { Err(BAD_PACKER) }
    }
    fn are_twins(&self, a: &[u8], b: &[u8]) -> bool {
        self.0.unpack(a).is_some_and(|a| Some(a) == self.0.unpack(b))
    }
}

impl<S: Eq, C: Codec<S>> Form<S> for AsCode<C> {
    type Keys = Vec<u64>;

    #[inline]
    fn push(&self, keys: &mut Vec<u64>, state: S) -> Option<S> {
        keys.push(self.0.encode(&state));
        Some(state)
    }
    #[inline]
    fn with_state<R>(&self, &code: &u64, read: impl FnOnce(&S) -> R) -> Result<R, Error> {
        Ok(read(&self.0.decode(code)))
    }
    #[inline]
    fn state(&self, &code: &u64) -> Result<S, Error> {
        Ok(self.0.decode(code))
    }
    fn with_key<R>(&self, state: &S, read: impl FnOnce(&u64) -> R) -> R {
        read(&self.0.encode(state))
    }
    #[inline]
    fn verifies(&self, parent: usize) -> bool {
        !self.0.is_tested() && (parent < VERIFY_FIRST_CODES || parent.is_multiple_of(VERIFY_EVERY))
    }
    #[inline(never)]
    fn verify(&self, &code: &u64, state: &S) -> Result<(), Error> {
        verify_code(&self.0, code, state)
    }
}

/// Fails unless the code is in range and decodes to this state.
pub(super) fn verify_code<S: Eq>(codec: &impl Codec<S>, code: u64, state: &S) -> Result<(), Error> {
    if code > codec.max_code() {
        return Err(CODE_TOO_LARGE);
    }
    if codec.decode(code) == *state { Ok(()) } else { Err(BAD_CODEC) }
}

/// Whether the state has a code that is in range and decodes to it.
pub(crate) fn has_code<S: Eq>(codec: &impl Codec<S>, state: &S) -> bool {
    verify_code(codec, codec.encode(state), state).is_ok()
}

/// The forms that a puzzle offers besides whole states.
pub(crate) struct Forms<C, K> {
    pub(super) codec: Option<AsCode<C>>,
    pub(super) packer: Option<AsBytes<K>>,
}

/// The puzzle's forms, up to `best`.
pub(crate) fn forms<P: Puzzle>(
    puzzle: &P,
    best: Storage,
) -> Forms<impl Codec<P::State>, impl Packer<P::State>> {
    Forms {
        codec: if best == Storage::Codes { puzzle.codec().map(AsCode) } else { None },
        packer: if best == Storage::Whole { None } else { puzzle.packer().map(AsBytes) },
    }
}

impl<C, K> Forms<C, K> {
    /// The most compact of them.
    pub(crate) fn storage(&self) -> Storage {
        match (&self.codec, &self.packer) {
            (Some(_), _) => Storage::Codes,
            (None, Some(_)) => Storage::Bytes,
            (None, None) => Storage::Whole,
        }
    }

    /// Leaves out the codec unless it covers these states. It need cover only those that the puzzle's
    /// own starts reach, and a goal or a start of the caller's may not be among them.
    pub(crate) fn covering<S: Eq>(mut self, states: impl FnOnce() -> Vec<S>) -> Self
    where
        C: Codec<S>,
    {
        let covers = if_present(&self.codec, |AsCode(codec)| {
            states().iter().all(|state| has_code(codec, state))
        });
        self.codec.take_if(|_| covers == Some(false));
        self
    }
}

/// `Option::map`, except that `work` is not even compiled for a capability that the puzzle's type
/// never has. Such a capability is an empty type, and only then is its `Option` of size zero.
#[inline(always)]
pub(crate) fn if_present<'a, T, R>(
    capability: &'a Option<T>,
    work: impl FnOnce(&'a T) -> R,
) -> Option<R> {
    if const { size_of::<Option<T>>() == 0 } { None } else { capability.as_ref().map(work) }
}
