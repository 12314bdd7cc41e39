//! The textbook's search strategies by name, and the steps and tree nodes that they report.

use std::fmt::{self, Display};
use std::str::FromStr;

use search_core::Decimal;

use super::error::Error;

const MAX_WEIGHT: f64 = 1e6;
const UNKNOWN: Error = Error::Conflict(
    "the strategies are bfs, dfs, dls:N, ids, ucs, bidirectional, greedy, astar, idastar, wastar:W and beam:K",
);
const BAD_WEIGHT: Error =
    Error::Conflict("wastar needs a weight from 0 to 1000000, as in wastar:1.5");
const BAD_LIMIT: Error = Error::Conflict("dls needs a whole depth limit, as in dls:10");
const BAD_WIDTH: Error = Error::Conflict("beam needs a whole width of 1 or more, as in beam:100");

/// A search algorithm as in Russell and Norvig, *Artificial Intelligence: A Modern Approach*, fourth
/// edition. Unlike an [`Engine`](crate::Engine), it may give a solution that is not the best.
///
/// Ties go to the node that was generated first. In f, g is the cost from the start and h is
/// [`Puzzle::heuristic`](search_core::Puzzle::heuristic); pattern tables are not used.
///
/// ```
/// use search_runner::Strategy;
///
/// assert_eq!("wastar:1.5".parse(), Ok(Strategy::WeightedAStar(1.5)));
/// assert_eq!(Strategy::Beam(100).to_string(), "beam:100");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Strategy {
    /// `bfs`: the oldest node first. It alone tests for a goal when a state is generated.
    BreadthFirst,
    /// `dfs`: the deepest node first, leaving out states that it has reached before.
    DepthFirst,
    /// `ids`: depth-first to depths 0, 1, 2 and so on. It remembers only the current path.
    IterativeDeepening,
    /// `ucs`: least f = g.
    UniformCost,
    /// `greedy`: least f = h.
    Greedy,
    /// `astar`: least f = g + h.
    AStar,
    /// `idastar`: depth-first under a rising bound on g + h. It remembers only the current path.
    IdaStar,
    /// `wastar:W`: least f = g + W × h. The weight counts to six decimal places.
    WeightedAStar(f64),
    /// `beam:K`: A\* that keeps only the K best nodes of its frontier. Without a heuristic, h is 0.
    Beam(usize),
    /// `dls:N`: depth-first to at most N moves. It remembers only the current path.
    DepthLimited(u64),
    /// `bidirectional`: least f = g, from the starts and the goals at once. It needs `goal_states`
    /// and `is_reversible`, or `backwards`.
    Bidirectional,
}

impl Strategy {
    /// Whether it cannot run on a puzzle that has no heuristic.
    pub fn needs_heuristic(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar | Self::IdaStar | Self::WeightedAStar(_))
    }

    /// Whether a heuristic changes what it does.
    pub fn uses_heuristic(self) -> bool {
        self.needs_heuristic() || matches!(self, Self::Beam(_))
    }

    /// Refuses a weight or a width that is out of range.
    pub(crate) fn checked(self) -> Result<Self, Error> {
        match self {
            Self::WeightedAStar(weight) if !(0.0..=MAX_WEIGHT).contains(&weight) => Err(BAD_WEIGHT),
            Self::Beam(0) => Err(BAD_WIDTH),
            _ => Ok(self),
        }
    }
}

impl Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BreadthFirst => f.pad("bfs"),
            Self::DepthFirst => f.pad("dfs"),
            Self::IterativeDeepening => f.pad("ids"),
            Self::UniformCost => f.pad("ucs"),
            Self::Greedy => f.pad("greedy"),
            Self::AStar => f.pad("astar"),
            Self::IdaStar => f.pad("idastar"),
            Self::WeightedAStar(weight) => f.pad(&format!("wastar:{weight}")),
            Self::Beam(width) => f.pad(&format!("beam:{width}")),
            Self::DepthLimited(limit) => f.pad(&format!("dls:{limit}")),
            Self::Bidirectional => f.pad("bidirectional"),
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    /// Reads what [`Display`] writes, in any letter case, with `*` for `star` if wished.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_lowercase().replace('*', "star");
        match text.split_once(':').unwrap_or((&text, "")) {
            ("bfs", "") => Self::BreadthFirst,
            ("dfs", "") => Self::DepthFirst,
            ("ids", "") => Self::IterativeDeepening,
            ("ucs", "") => Self::UniformCost,
            ("greedy", "") => Self::Greedy,
            ("astar", "") => Self::AStar,
            ("idastar", "") => Self::IdaStar,
            ("wastar", weight) => Self::WeightedAStar(weight.parse().map_err(|_| BAD_WEIGHT)?),
            ("beam", width) => Self::Beam(width.parse().map_err(|_| BAD_WIDTH)?),
            ("dls", limit) => Self::DepthLimited(limit.parse().map_err(|_| BAD_LIMIT)?),
            ("bidirectional", "") => Self::Bidirectional,
            _ => return Err(UNKNOWN),
        }
        .checked()
    }
}

/// The expansion of one node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<S> {
    /// Counted from 1.
    pub number: u64,
    /// The node that was taken from the frontier.
    pub node: TreeNode<S>,
    /// The successors that joined the tree. Repeats that improve on nothing, dead ends and nodes
    /// past the bound do not.
    pub children: Vec<TreeNode<S>>,
    /// The limit on f in this iteration, for a strategy that starts again with a higher one.
    pub bound: Option<Priority>,
}

/// A state with one path to it. A state that is reached again may have several nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeNode<S> {
    /// Nodes are numbered from 0 as they join the tree, through all iterations.
    pub id: u64,
    /// The id of the node that it was generated from, or `None` for a root.
    pub parent: Option<u64>,
    /// Where the path ends.
    pub state: S,
    /// The number of moves on the path.
    pub depth: u64,
    /// The cost of the path.
    pub g: u64,
    /// The heuristic, if the strategy uses it.
    pub h: Option<u64>,
    /// What the strategy orders or bounds nodes by. For `bfs`, `dfs`, `dls` and `ids` it is the depth.
    pub f: Priority,
    /// Whether the path leads back from a goal, as half of those of `bidirectional` do.
    pub is_backward: bool,
}

/// An exact value of f. It displays as the puzzle's costs do, unless it is a depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    /// Weighted A\* makes fractions of the unit that costs are counted in.
    pub(crate) millionths: u128,
    pub(crate) cost_decimals: u8,
}

impl Priority {
    pub(crate) const ONE: u128 = 1_000_000;

    /// The value with its decimal point in place.
    pub fn decimal(self) -> Decimal {
        Decimal::new(self.millionths, self.cost_decimals.saturating_add(6))
    }
}

impl Display for Priority {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.decimal().fmt(f)
    }
}
