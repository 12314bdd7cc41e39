//! The backwards capability. It names no moves: the runner finds those by replaying the path.

/// The puzzle as seen from its goals.
///
/// Implement it for the puzzle itself and return `Some(self)` from
/// [`Puzzle::backwards`](crate::Puzzle::backwards).
///
/// ```
/// use search_core::Backwards;
///
/// /// Reach 10 by doubling and by adding one.
/// struct Ten;
///
/// impl Backwards<u32> for Ten {
///     fn goals(&self) -> Vec<u32> { vec![10] }
///     fn predecessors(&self, &n: &u32, emit: &mut impl FnMut(u32)) {
///         if n % 2 == 0 { emit(n / 2) }
///         if n > 0 { emit(n - 1) }
///     }
/// }
///
/// let mut before = Vec::new();
/// Ten.predecessors(&10, &mut |n| before.push(n));
/// assert_eq!(before, [5, 9]);
/// ```
pub trait Backwards<S>: Sync {
    /// Every goal state.
    fn goals(&self) -> Vec<S>;

    /// Calls `emit` with each state that has a move to `state`. A codec, if the puzzle has one,
    /// must cover these states too.
    fn predecessors(&self, state: &S, emit: &mut impl FnMut(S));
}

impl<S, B: Backwards<S>> Backwards<S> for &B {
    fn goals(&self) -> Vec<S> {
        B::goals(self)
    }
    #[inline]
    fn predecessors(&self, state: &S, emit: &mut impl FnMut(S)) {
        B::predecessors(self, state, emit);
    }
}
