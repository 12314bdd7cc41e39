//! The codec capability. Codes need not be dense: the runner hashes them until a bitmap is smaller.

/// A one-to-one numbering of the reachable states.
///
/// Implement it for the puzzle itself and return `Some(self)` from
/// [`Puzzle::codec`](crate::Puzzle::codec).
///
/// ```
/// use search_core::Codec;
///
/// struct Grid { width: u64, height: u64 }
///
/// impl Codec<(u64, u64)> for Grid {
///     fn max_code(&self) -> u64 { self.width * self.height - 1 }
///     fn encode(&self, &(x, y): &(u64, u64)) -> u64 { y * self.width + x }
///     fn decode(&self, code: u64) -> (u64, u64) { (code % self.width, code / self.width) }
/// }
///
/// let grid = Grid { width: 4, height: 3 };
/// assert_eq!(grid.decode(grid.encode(&(3, 1))), (3, 1));
/// ```
pub trait Codec<S>: Sync {
    /// No code is greater. The smaller this is, the less memory a search takes.
    fn max_code(&self) -> u64;

    /// The state's number. Equal states have equal codes, and others never do.
    fn encode(&self, state: &S) -> u64;

    /// A state with this code. It is only given codes that `encode` returned.
    fn decode(&self, code: u64) -> S;

    /// A search decodes successors again, to catch a codec that loses part of a state: all of them
    /// at first, and later a sample. Return `true` to spare it that, if your tests call `conform`.
    fn is_tested(&self) -> bool {
        false
    }

    /// Plays the moves on many codes at once, if that is faster than decoding them, and says whether
    /// it did. A census of a [reversible](crate::Puzzle::is_reversible) puzzle then takes two bits a
    /// code and no queue.
    ///
    /// Every code up to [`max_code`](Self::max_code) must be a state, and all states must have the
    /// same number of moves. `successors` becomes the result of the first move for each of `codes`,
    /// then that of the second, and so on. Codes that are close together tend to come together.
    fn successors(&self, _codes: &[u64], _successors: &mut Vec<u64>) -> bool {
        false
    }
}

impl<S, C: Codec<S>> Codec<S> for &C {
    #[inline]
    fn max_code(&self) -> u64 {
        C::max_code(self)
    }
    #[inline]
    fn encode(&self, state: &S) -> u64 {
        C::encode(self, state)
    }
    #[inline]
    fn decode(&self, code: u64) -> S {
        C::decode(self, code)
    }
    #[inline]
    fn is_tested(&self) -> bool {
        C::is_tested(self)
    }
    #[inline]
    fn successors(&self, codes: &[u64], successors: &mut Vec<u64>) -> bool {
        C::successors(self, codes, successors)
    }
}
