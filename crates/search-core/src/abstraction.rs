//! An abstraction: a closure that blurs a state. Blurred states have the type of real ones, so the
//! puzzle's own `moves` searches them, and no second puzzle is needed.

type Blur<'a, S> = Box<dyn Fn(&S) -> S + Sync + 'a>;
type Charges<'a, S, M> = Box<dyn Fn(&S, &M) -> bool + Sync + 'a>;

/// A way to forget part of a state. The cost from a blurred state to a blurred goal is a lower bound
/// on the real cost, and the runner keeps those costs in a table.
///
/// Blurring must commute with moves: [`moves`](crate::Puzzle::moves) and
/// [`cost`](crate::Puzzle::cost) work on a blurred state, and reach the blurred successors. If a move
/// brings back some of what was forgotten, as a turn of a cube twists its corners, the successor is
/// blurred again.
///
/// ```
/// use search_core::Abstraction;
///
/// // The fifteen-puzzle: keep four pieces and the blank, and pay only for moving those four.
/// let kept = [1, 2, 5, 6];
/// let blur = move |board: &[u8; 16]| board.map(|t| if t == 0 || kept.contains(&t) { t } else { 16 });
/// let corner = Abstraction::new(blur).charging(move |_from, tile: &u8| kept.contains(tile));
///
/// let board = corner.blur(&std::array::from_fn(|cell| cell as u8));
/// assert_eq!(board[..5], [0, 1, 2, 16, 16]);
/// assert!(corner.charges(&board, &1) && !corner.charges(&board, &16));
/// ```
#[must_use]
pub struct Abstraction<'a, S, M> {
    blur: Blur<'a, S>,
    charges: Option<Charges<'a, S, M>>,
    name: Option<String>,
}

impl<'a, S, M> Abstraction<'a, S, M> {
    /// An abstraction that pays for every move.
    pub fn new(blur: impl Fn(&S) -> S + Sync + 'a) -> Self {
        Self { blur: Box::new(blur), charges: None, name: None }
    }

    /// Pays only for the moves that `charges` accepts, from a blurred state. The tables of all such
    /// abstractions are added up, so no move may be charged by two of them.
    pub fn charging(self, charges: impl Fn(&S, &M) -> bool + Sync + 'a) -> Self {
        Self { charges: Some(Box::new(charges)), ..self }
    }

    /// Keeps the table between runs, and shares it among the instances of a batch, if the puzzle has
    /// a [`rules_version`](crate::Puzzle::rules_version). The name must tell all that the table
    /// depends on besides that code: what is blurred, and any size or map that the moves read.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The state, blurred.
    #[inline]
    pub fn blur(&self, state: &S) -> S {
        (self.blur)(state)
    }

    /// Whether this move from a blurred state is paid for.
    #[inline]
    pub fn charges(&self, from: &S, step: &M) -> bool {
        self.charges.as_ref().is_none_or(|charges| charges(from, step))
    }

    /// Whether it is [charging](Self::charging), so that its table is added to others.
    pub fn is_additive(&self) -> bool {
        self.charges.is_some()
    }

    /// What it was [named](Self::named).
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}
