//! The laws of the trait by name, and the report of a broken one.

use std::fmt::{self, Debug};

/// A promise of the [`Puzzle`](search_core::Puzzle) trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// One value has the same moves, in the same order, every time.
    SteadyMoves,
    /// No two moves from a state share a label.
    DistinctLabels,
    /// Equal states hash alike.
    EqualHashes,
    /// Equal states agree on goal, heuristic, code, and successors with their costs.
    EqualBehaviour,
    /// Costs, heuristics and positions are always there or never.
    SteadyCapability,
    /// Decoding a state's code gives the state.
    CodecRoundTrip,
    /// No code is above the greatest, and no pattern's entry lies outside its table.
    CodecRange,
    /// No heuristic overestimates.
    Admissible,
    /// Predecessors and goals are the moves and the goal test, backwards.
    Backwards,
    /// A puzzle with an obstruction has no solution.
    Obstruction,
    /// A state's packed bytes unpack to an equal state.
    Packing,
    /// Every pattern table can be filled, so that its heuristic can be checked.
    Tables,
    /// In a reversible puzzle, one move undoes any move.
    Reversible,
    /// A closed form is a legal solution, and none is shorter.
    ClosedForm,
    /// The listed goal states are goals, and no other state is.
    GoalStates,
    /// A canonical form is its own, and a state agrees with it on goal, heuristic and successors.
    Canonical,
    /// Some best path remains in which each move may follow the last.
    MayFollow,
    /// Blurring commutes with moves, and no move is charged by two abstractions.
    Abstraction,
    /// No move lowers a heuristic by more than its cost. This is no law, but
    /// [`Search::check_heuristic`](crate::Search::check_heuristic) reports it.
    Consistent,
}

/// A broken law. Its `Debug` form is its message, so that `unwrap` in a test reads well.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("in state {state}, {detail}")]
#[non_exhaustive]
pub struct Violation {
    /// Which law.
    pub law: Law,
    /// The label of the state at fault.
    pub state: String,
    pub(crate) detail: String,
}

impl Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.law)
    }
}
