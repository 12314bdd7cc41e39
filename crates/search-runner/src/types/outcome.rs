//! What a search or a census ends with. Giving up is a result of its own, never passed off as impossible.

use std::fmt::{self, Display};

use search_core::Decimal;

use super::engine::{Engine, Storage};

/// The three ways that a search for a goal can end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// Optimal, always.
    Solved(T),
    /// Proved.
    Impossible(Impossible),
    /// Stopped at a limit.
    GaveUp(GaveUp),
}

impl<T> Outcome<T> {
    /// The solution, if there is one.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible(_) | Self::GaveUp(_) => None,
        }
    }
}

/// A path, as moves and as states. In an [`Outcome`] it is an optimal way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<S, M, C = u64> {
    /// The moves, in order.
    pub moves: Vec<M>,
    /// The start that it leaves from, then the state after each move.
    pub states: Vec<S>,
    /// The moves' total cost; their number, if the puzzle has no costs.
    pub cost: C,
    /// How it was found.
    pub stats: Stats,
}

/// A proof that there is no solution. It displays as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impossible {
    /// The puzzle's own proof, or `None` if a search ran out of states.
    pub obstruction: Option<String>,
    /// What was searched.
    pub stats: Stats,
}

impl Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.obstruction.as_deref().unwrap_or("no reachable state is a goal"))
    }
}

/// A search that stopped early, and what it had proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GaveUp {
    /// What stopped it.
    pub limit: Limit,
    /// No solution is this short or this cheap; in a census, the depths up to this one are complete.
    pub proved: Option<u64>,
    /// What was searched.
    pub stats: Stats,
    pub(crate) measure: Measure,
}

/// What a search's lower bound counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Depth,
    Cost { decimals: u8 },
}

impl Measure {
    pub(crate) fn decimals(self) -> u8 {
        if let Self::Cost { decimals } = self { decimals } else { 0 }
    }
}

impl Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.limit {
            Limit::Time => "gave up at the time limit",
            Limit::States => "gave up at the state limit",
            Limit::Depth => "gave up at the depth limit",
            Limit::Cost => "gave up at the cost limit",
            Limit::Memory => "gave up at the memory limit",
            Limit::Cancelled => "gave up when cancelled",
            Limit::Beam => "gave up when the beam ran out of states",
        })?;
        match (self.proved, self.measure) {
            (None, _) => Ok(()),
            (Some(depth), Measure::Depth) => write!(f, ", having searched to depth {depth}"),
            (Some(cost), Measure::Cost { decimals }) => {
                write!(f, ", having searched to cost {}", Decimal::new(cost, decimals))
            }
        }
    }
}

/// What can stop a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Search::timeout`](crate::Search::timeout).
    Time,
    /// [`Search::max_states`](crate::Search::max_states).
    States,
    /// [`Search::max_depth`](crate::Search::max_depth).
    Depth,
    /// [`Search::max_cost`](crate::Search::max_cost).
    Cost,
    /// [`Search::max_memory`](crate::Search::max_memory), or its default.
    Memory,
    /// A [`Cancel`](crate::Cancel), or a visitor that asked to stop.
    Cancelled,
    /// A [beam](crate::Strategy::Beam) ran out of states, which proves nothing.
    Beam,
}

/// Which engine ran and what it did. These are for people, and may change between releases.
///
/// Threads share out work in ways that vary, so `==` leaves out `expanded` and `advice`.
#[derive(Clone, Copy, Debug, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The engine that ran last, or `None` if none was needed or a strategy ran.
    pub engine: Option<Engine>,
    /// Why that one.
    pub why: &'static str,
    /// The states that it stored; for pathfinding, IDA\* and strategies, those that it expanded.
    pub visited: u64,
    /// All the states that were expanded: by every engine that had a turn, and for pattern tables.
    pub expanded: u64,
    /// How it kept states, or `None` if it kept none.
    pub storage: Option<Storage>,
    /// If the search was large, the fact about the puzzle that would help it most.
    pub advice: Option<&'static str>,
}

impl PartialEq for Stats {
    fn eq(&self, other: &Self) -> bool {
        let steady = |stats: &Self| (stats.engine, stats.why, stats.visited, stats.storage);
        steady(self) == steady(other)
    }
}

/// An answer, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Finding<S, M> {
    /// How the search ended.
    pub answer: Answer<S, M>,
    /// What it did, however it ended.
    pub effort: Effort,
}

/// As [`Outcome`](crate::Outcome), with a place for a solution that is not proved best.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<S, M> {
    /// Optimal, always.
    Solved(Solution<S, M>),
    /// Legal, but there may be a better one.
    Found(Solution<S, M>),
    /// Proved.
    Impossible(Impossible),
    /// Stopped at a limit.
    GaveUp(GaveUp),
}

impl<S, M> Answer<S, M> {
    /// The solution, whether or not it is proved best.
    pub fn solution(&self) -> Option<&Solution<S, M>> {
        match self {
            Self::Solved(solution) | Self::Found(solution) => Some(solution),
            Self::Impossible(_) | Self::GaveUp(_) => None,
        }
    }
}

/// Counts that mean the same for every [`Strategy`](crate::Strategy). One that starts again adds up
/// all its iterations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// How often a state's successors were generated. The goal is not expanded.
    pub expanded: u64,
    /// Those successors, repeats included. A start is not one.
    pub generated: u64,
    /// The most nodes that waited in the frontier between two expansions.
    pub peak_frontier: u64,
}

/// How many states lie at each depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The size of each complete level, the starts first.
    pub by_depth: Vec<u64>,
    /// Whether those are all the levels.
    pub end: End,
    /// How they were counted.
    pub stats: Stats,
}

impl Census {
    /// A census that met a limit before it had counted the starts.
    #[doc(hidden)]
    pub fn given_up(stop: GaveUp) -> Self {
        Self { by_depth: Vec::new(), end: End::GaveUp(stop), stats: stop.stats }
    }

    /// The states counted.
    pub fn states(&self) -> u64 {
        self.by_depth.iter().sum()
    }

    /// The greatest depth counted.
    pub fn depth(&self) -> u64 {
        self.by_depth.len().saturating_sub(1) as u64
    }
}

/// Why a census ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Every reachable state is counted.
    Exhausted,
    /// There are more states, beyond [`Search::depth`](crate::Search::depth).
    Cut,
    /// A limit stopped it.
    GaveUp(GaveUp),
}

/// The reachable states themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach<S> {
    /// In breadth-first order, each as the first move to it left it.
    pub states: Vec<S>,
    /// Their levels.
    pub census: Census,
}
