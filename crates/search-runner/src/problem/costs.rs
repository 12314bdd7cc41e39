//! What a move costs: 1, unless the puzzle says otherwise.

use search_core::Puzzle;

use crate::types::Error;

const MIXED_COSTS: Error = Error::BrokenLaw("some moves have a cost and some have none");
pub(crate) const DEPTH_WITH_COSTS: Error = Error::Conflict(
    "a depth limit does not go with costs other than 1, since the cheapest solution may be a long \
     one; limit the cost with `max_cost` (--max-cost)",
);

/// Whether an instance's moves have costs of their own.
///
/// ```
#[doc = include_str!("../ten.md")]
/// let costs = search_runner::Costs::of(&Ten);
/// assert!(!costs.are_given());
/// assert_eq!(costs.of_move(&Ten, &1, &"add"), Ok(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs {
    given: bool,
    /// Whether no start has a move, so that nothing is known of the others.
    pub(crate) are_unknown: bool,
    /// Under a depth limit, the one cost that a move may have.
    required: Option<u64>,
}

impl Costs {
    /// Asks the moves from a start. By law, all moves agree.
    pub fn of<P: Puzzle>(puzzle: &P) -> Self {
        Self::from_starts(puzzle, &puzzle.starts())
    }

    #[inline]
    pub(crate) fn from_starts<P: Puzzle>(puzzle: &P, starts: &[P::State]) -> Self {
        let mut given = None;
        for start in starts {
            puzzle.moves(start, &mut |step, _| given = Some(puzzle.cost(start, &step).is_some()));
            if given.is_some() {
                break;
            }
        }
        Self { given: given == Some(true), are_unknown: given.is_none(), required: None }
    }

    /// The same, where any cost but 1, as written with these decimals, is an error.
    pub(crate) fn all_one(self, decimals: u8) -> Self {
        Self { required: self.given.then(|| 10_u64.saturating_pow(decimals.into())), ..self }
    }

    /// Whether [`Puzzle::cost`] gives them.
    #[inline]
    pub fn are_given(self) -> bool {
        self.given
    }

    /// The cost of one move. A puzzle that gives costs for only some moves is an error.
    pub fn of_move<P: Puzzle>(
        self,
        puzzle: &P,
        from: &P::State,
        step: &P::Move,
    ) -> Result<u64, Error> {
        self.checked(puzzle.cost(from, step)).ok_or_else(|| self.fault())
    }

    /// As `of_move`, for hot loops: takes what the puzzle said, and gives `None` for the
    /// [`fault`](Self::fault).
    #[inline]
    pub(crate) fn checked(self, stated: Option<u64>) -> Option<u64> {
        match stated {
            None => (!self.given).then_some(1),
            Some(cost) => (self.given && self.required.unwrap_or(cost) == cost).then_some(cost),
        }
    }

    #[cold]
    pub(crate) fn fault(self) -> Error {
        if self.required.is_some() { DEPTH_WITH_COSTS } else { MIXED_COSTS }
    }
}
