//! The packer for serde's states.

use postcard::ser_flavors::Flavor;
use search_core::Packer;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Packs any state that derives serde's `Serialize` and `Deserialize`, in postcard's format: a
/// small number takes one byte, whatever its type.
///
/// A state that does not come back equal ends the search with an error. That happens with `skip`, and
/// with attributes that need a self-describing format, such as `flatten` and `untagged`.
///
/// ```
/// use search_core::{Packer, Puzzle};
/// use search_runner::{Search, Serde};
///
/// struct Pancakes;
///
/// impl Puzzle for Pancakes {
///     type State = Vec<u8>;
///     type Move = usize;
///
///     fn start(&self) -> Vec<u8> { vec![3, 1, 4, 2, 5] }
///     fn moves(&self, from: &Vec<u8>, emit: &mut impl FnMut(usize, Vec<u8>)) {
///         for count in 2..=from.len() {
///             let mut next = from.clone();
///             next[..count].reverse();
///             emit(count, next);
///         }
///     }
///     fn is_goal(&self, stack: &Vec<u8>) -> bool { stack.is_sorted() }
///     fn packer(&self) -> Option<impl Packer<Vec<u8>>> { Some(Serde) }
/// }
///
/// assert_eq!(Search::new(&Pancakes).census()?.states(), 120);
/// # Ok::<(), search_runner::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Serde;

impl<S: Serialize + DeserializeOwned> Packer<S> for Serde {
    #[inline]
    fn pack(&self, state: &S, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.extend_from_slice(&[0; FIRST_WINDOW]);
        // The array's length is known, so a state of fixed size is written with no bounds check.
        let window = bytes.last_chunk_mut::<FIRST_WINDOW>();
        match window.map(|bytes| postcard::serialize_with_flavor(state, Cursor { bytes, len: 0 })) {
            Some(Ok(len)) => bytes.truncate(start + len),
            _ => pack_large(state, bytes, start),
        }
    }

    #[inline]
    fn unpack(&self, bytes: &[u8]) -> Option<S> {
        postcard::from_bytes(bytes).ok()
    }
}

/// The room that a state is first given. One that needs more is packed again.
const FIRST_WINDOW: usize = 128;

/// Packs from `start` on, in ever larger windows.
#[inline(never)]
fn pack_large(state: &impl Serialize, bytes: &mut Vec<u8>, start: usize) {
    let len = loop {
        bytes.resize(start + 4 * (bytes.len() - start), 0);
        match postcard::serialize_with_flavor(state, Cursor { bytes: &mut bytes[start..], len: 0 })
        {
            Ok(len) => break len,
            Err(postcard::Error::SerializeBufferFull) => {}
            // `unpack` refuses the empty string, which ends the search with an error.
            Err(_) => break 0,
        }
    };
    bytes.truncate(start + len);
}

/// Writes into a slice, whose position stays in a register. Pushing to a `Vec` reloads its length
/// after every byte, and postcard's own slice calls `memcpy` for every number.
struct Cursor<'a, B: ?Sized> {
    bytes: &'a mut B,
    len: usize,
}

impl<B: ?Sized + AsMut<[u8]>> Flavor for Cursor<'_, B> {
    type Output = usize;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        *self.bytes.as_mut().get_mut(self.len).ok_or(postcard::Error::SerializeBufferFull)? = byte;
        self.len += 1;
        Ok(())
    }
    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [byte] => self.try_push(byte),
            [low, high] => self.try_push(low).and_then(|()| self.try_push(high)),
            _ => bytes.iter().try_for_each(|&byte| self.try_push(byte)),
        }
    }
    #[inline(always)]
    fn finalize(self) -> postcard::Result<usize> {
        Ok(self.len)
    }
}
