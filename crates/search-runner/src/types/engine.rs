//! The names of the engines, and of the ways that they keep states.

use std::fmt::{self, Display};

/// A search algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever suits the puzzle's capabilities and size.
    #[default]
    Auto,
    /// pathfinding's breadth-first search.
    Bfs,
    /// The level engine without the codec: on packed bytes if there is a packer, else whole states.
    Hashed,
    /// The level engine on codes, or else on packed bytes. It needs a codec or a packer.
    Packed,
    /// The level engine from both ends, or Dijkstra if moves have costs. It needs `goal_states` and
    /// `is_reversible`, or `backwards`.
    Bidirectional,
    /// pathfinding's Dijkstra.
    Dijkstra,
    /// pathfinding's A\*. It needs a heuristic.
    AStar,
    /// IDA\* on all cores. It needs a heuristic.
    IdaStar,
    /// Dijkstra on all cores, or A\* if there is a heuristic, with the codec or packer if any.
    BestFirst,
}

impl Engine {
    /// Every engine, `Auto` first.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Bfs,
        Self::Hashed,
        Self::Packed,
        Self::Bidirectional,
        Self::Dijkstra,
        Self::AStar,
        Self::IdaStar,
        Self::BestFirst,
    ];

    /// The name of the one-way level engine, by how it keeps states.
    pub(crate) fn level(storage: Storage) -> Self {
        if storage == Storage::Whole { Self::Hashed } else { Self::Packed }
    }
}

impl Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::Hashed => "hashed",
            Self::Packed => "packed",
            Self::Bidirectional => "bidirectional",
            Self::Dijkstra => "dijkstra",
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
            Self::BestFirst => "bestfirst",
        })
    }
}

/// The form in which an engine keeps the states that it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Storage {
    /// The values that `moves` emitted.
    Whole,
    /// The bytes of the puzzle's [`Packer`](search_core::Packer).
    Bytes,
    /// The numbers of the puzzle's [`Codec`](search_core::Codec).
    Codes,
}
