//! Questions that cannot be answered as asked, and laws that a puzzle breaks. No option is ever silently
//! ignored.

use std::fmt::{self, Debug, Display};
use std::path::PathBuf;

use super::engine::Engine;
use super::outcome::{End, GaveUp, Impossible, Outcome};

/// Why a search could not run, or could not be trusted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The engine that was forced cannot serve this puzzle or this question.
    #[error("the {engine} engine cannot be used here: {why}")]
    Unsuited {
        /// The engine that was forced.
        engine: Engine,
        /// What it lacks.
        why: &'static str,
    },
    /// Two options, or an option and the puzzle, do not go together.
    #[error("{0}")]
    Conflict(&'static str),
    /// The cheapest solution does not fit in a `u64`.
    #[error("the cost overflows: it is above {} units of its last digit", u64::MAX)]
    CostOverflow,
    /// A cost given to [`Search::solve_by`](crate::Search::solve_by) is negative or NaN, or a sum
    /// of them overflows.
    #[error("{0}")]
    BadCost(String),
    /// The puzzle broke a law of its trait. [`conform`](crate::conform) finds the state at fault.
    #[error("the puzzle breaks a law: {0}")]
    BrokenLaw(&'static str),
    /// The puzzle broke a law in a state that the search can name, as a heuristic that overestimates
    /// does.
    #[error("the puzzle breaks a law: {0}")]
    Violation(Box<Violation>),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The folder of [`Search::spill`](crate::Search::spill) cannot be used.
    #[error("{0}")]
    Spill(Box<SpillError>),
    /// The answer given to [`Search::check`](crate::Search::check) can be read in two ways.
    #[error("{0}")]
    Ambiguous(String),
    /// The cheapest solutions cannot be counted, because they can go round a cycle of free moves.
    /// These are the labels of its states, or of its first few.
    #[error(
        "there are infinitely many cheapest solutions: some pass a cycle of moves that cost 0, \
         through {}", .0.join(" and ")
    )]
    FreeCycle(Vec<String>),
    /// There is no solution. Only [`Outcome::into_result`] returns this.
    #[error("there is no solution: {0}")]
    Impossible(Impossible),
    /// A limit stopped a method whose result has no place to say so. Methods that return an
    /// [`Outcome`] or a [`Census`](crate::Census) never return this.
    #[error("{0}")]
    GaveUp(GaveUp),
}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        Self::Violation(Box::new(violation))
    }
}

impl End {
    /// Turns a limit into an end, since a census still has its complete levels.
    pub(crate) fn from_result(result: Result<Self, Error>) -> Result<Self, Error> {
        if let Err(Error::GaveUp(stop)) = result { Ok(Self::GaveUp(stop)) } else { result }
    }
}

impl<T> Outcome<T> {
    /// Turns the two errors that are answers into outcomes: the inverse of `into_result`.
    #[inline]
    pub(crate) fn from_result(result: Result<T, Error>) -> Result<Self, Error> {
        match result {
            Ok(solution) => Ok(Self::Solved(solution)),
            Err(Error::Impossible(why)) => Ok(Self::Impossible(why)),
            Err(Error::GaveUp(stop)) => Ok(Self::GaveUp(stop)),
            Err(error) => Err(error),
        }
    }

    /// The solution, or why there is none: [`Error::Impossible`] or [`Error::GaveUp`].
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// assert_eq!(Search::new(&Ten).solve()?.into_result()?.cost, 4);
    /// let error = Search::new(&Ten).max_depth(2).solve()?.into_result().unwrap_err();
    /// assert_eq!(error.to_string(), "gave up at the depth limit, having searched to depth 2");
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn into_result(self) -> Result<T, Error> {
        match self {
            Self::Solved(solution) => Ok(solution),
            Self::Impossible(why) => Err(Error::Impossible(why)),
            Self::GaveUp(stop) => Err(Error::GaveUp(stop)),
        }
    }
}

/// Why [`Search::spill`](crate::Search::spill) cannot use a folder or a file in it. The levels that
/// were saved there are left as they were.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct SpillError {
    /// The folder or the file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: SpillFault,
}

/// What is wrong with a spill folder or a file in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpillFault {
    /// Another search is running in the folder.
    InUse,
    /// The folder holds the levels of another instance, or of other rules.
    OtherInstance,
    /// The folder holds a search, and this one has no description to show that it is the same.
    Undescribed,
    /// The folder holds this instance's levels, for another question.
    OtherQuestion,
    /// The folder is in this format, which came after this release.
    NewerFormat(u32),
    /// The file is missing, or is not as it was written.
    Damaged,
    /// There is no room to write the file. The search resumes once there is.
    Full,
    /// The system's words for any other failure.
    Io(String),
}

impl Display for SpillError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const START_AGAIN: &str = "use another folder, or delete this one's puzzle-search.* files";
        let path = self.path.display();
        match &self.fault {
            SpillFault::InUse => write!(f, "{path} is in use by another search"),
            SpillFault::OtherInstance => {
                write!(f, "{path} holds the search of another instance or program; {START_AGAIN}")
            }
            SpillFault::Undescribed => write!(
                f,
                "{path} holds a search, which resumes only if both runs call \
                 `Search::description`; {START_AGAIN}"
            ),
            SpillFault::OtherQuestion => {
                write!(f, "{path} holds another question about this instance; {START_AGAIN}")
            }
            SpillFault::NewerFormat(format) => {
                write!(f, "{path} is in format {format}, which needs a newer release")
            }
            SpillFault::Damaged => write!(f, "{path} is damaged or missing; {START_AGAIN}"),
            SpillFault::Full => {
                write!(f, "the disk is too full for {path}; make room, and the same search resumes")
            }
            SpillFault::Io(error) => write!(f, "cannot use {path}: {error}"),
        }
    }
}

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
