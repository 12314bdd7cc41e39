//! The packing capability: states as bytes, kept end to end in one buffer.

/// Turns a state into bytes and back. The runner's `Serde` does so for any serde state.
///
/// A state must unpack to an equal one; a search that sees otherwise ends with an error. Equal
/// states may have different bytes, except on disk or in a cluster, where that is an error too.
///
/// ```
/// use search_core::Packer;
///
/// struct Digits;
///
/// impl Packer<Vec<u8>> for Digits {
///     fn pack(&self, state: &Vec<u8>, bytes: &mut Vec<u8>) { bytes.extend(state) }
///     fn unpack(&self, bytes: &[u8]) -> Option<Vec<u8>> { Some(bytes.to_vec()) }
/// }
///
/// let mut bytes = Vec::new();
/// Digits.pack(&vec![3, 1], &mut bytes);
/// assert_eq!(Digits.unpack(&bytes), Some(vec![3, 1]));
/// ```
pub trait Packer<S>: Sync {
    /// Appends the state's bytes, of any length, and leaves those before them alone.
    fn pack(&self, state: &S, bytes: &mut Vec<u8>);

    /// The state that `pack` made these bytes of. `None` ends the search with an error.
    fn unpack(&self, bytes: &[u8]) -> Option<S>;
}

impl<S, K: Packer<S>> Packer<S> for &K {
    #[inline]
    fn pack(&self, state: &S, bytes: &mut Vec<u8>) {
        K::pack(self, state, bytes);
    }
    #[inline]
    fn unpack(&self, bytes: &[u8]) -> Option<S> {
        K::unpack(self, bytes)
    }
}
