//! The engines other than the level engine, one algorithm a file. Each finds a path of states.

pub(crate) mod best_first;
pub(crate) mod bfs;
mod depth_first;
pub(crate) mod idastar;
pub(crate) mod tiny;

use search_core::Puzzle;

/// The states from a start to a goal, or `None` if it is proved that there is no such path.
pub(crate) type Path<P> = Option<Vec<<P as Puzzle>::State>>;

/// A lower bound on the cost from a state to a goal.
pub(crate) type Estimate<'a, P> = &'a dyn Fn(&<P as Puzzle>::State) -> u64;

/// The result of an engine that was given a budget.
pub(crate) enum Attempt<P: Puzzle> {
    Settled(Path<P>),
    Outgrown {
        /// Whether few moves led to a known state, other than straight back.
        tree_like: bool,
    },
}

impl<P: Puzzle> Attempt<P> {
    /// The path, from an engine that had no budget to outgrow.
    pub(crate) fn unbounded(self) -> Path<P> {
        match self {
            Self::Settled(path) => path,
            Self::Outgrown { .. } => unreachable!("no search expands 2^64 states"),
        }
    }
}
