//! Describe a puzzle in three methods. Get shortest solutions, a census of its states, pictures of
//! its state graph and a whole command line.
//!
//! This crate gathers the framework under one name. [`Puzzle`] is what you write, and [`Search`] is
//! where every question starts. Every answer is optimal or proved impossible; anything else is
//! [`Outcome::GaveUp`].
//!
//! ```
//! use puzzle_search::{Puzzle, Search, export::StateGraph};
//!
//! /// Reach 10 from 1 by doubling and by adding one.
//! struct Ten;
//!
//! impl Puzzle for Ten {
//!     type State = u32;
//!     type Move = &'static str;
//!
//!     fn start(&self) -> u32 { 1 }
//!     fn moves(&self, &n: &u32, emit: &mut impl FnMut(&'static str, u32)) {
//!         if n <= 5 { emit("double", n * 2) }
//!         if n < 10 { emit("add", n + 1) }
//!     }
//!     fn is_goal(&self, &n: &u32) -> bool { n == 10 }
//! }
//!
//! let search = Search::new(&Ten);
//! assert_eq!(search.solve()?.solved().unwrap().states, [1, 2, 4, 5, 10]);
//! assert_eq!(StateGraph::new(&search)?.graph().node_count(), 10);
//! # Ok::<(), puzzle_search::Error>(())
//! ```
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `cli` (default) | the module `cli`, and clap |
//! | `plugins` (default) | the modules `pots`, `tiles`, `hanoi`, `blocks`, `grid`, `sokoban`, `permute` and `route` |
//! | `cluster` | the module `cluster`, `census --hosts` on the command line, and timely |

#[cfg(feature = "cli")]
#[doc(inline)]
pub use search_cli as cli;
#[cfg(feature = "cluster")]
#[doc(inline)]
pub use search_cluster as cluster;
#[doc(inline)]
pub use search_core::{
    Abstraction, Backwards, ClosedForm, Codec, Controls, Decimal, FnMove, FnPuzzle, Gesture,
    GoalLabel, Notation, Packer, Paint, Pattern, Picture, Point, Puzzle, Rectangle, Scanner,
    Successors, Tables, Written, forward_puzzle, from_fn, from_fn_with_costs, text,
};
#[doc(inline)]
pub use search_export as export;
#[doc(inline)]
pub use search_runner::{
    Answer, Best, BigUint, Cancel, Census, Cost, Costs, Distances, Effort, End, Engine, Error,
    Finding, GaveUp, Generated, Grade, HeuristicReport, Impossible, Law, LazySolution, Length,
    Limit, MAX_THREADS, Observer, Outcome, Priority, Progress, Reach, Search, Serde, Solution,
    Solutions, Solver, SpillError, SpillFault, StateIndex, Stats, Step, Steps, Storage, Strategy,
    TreeNode, Verdict, Violation, Watch, conform, discard_answer,
};
#[cfg(feature = "plugins")]
#[doc(inline)]
pub use {
    blocks_puzzle as blocks, grid_puzzle as grid, hanoi_puzzle as hanoi, permute_puzzle as permute,
    pots_puzzle as pots, route_puzzle as route, sokoban_puzzle as sokoban, tiles_puzzle as tiles,
};

/// The manual's code, run as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/graphs.md")]
    struct Graphs;
    #[doc = include_str!("../../../docs/hard.md")]
    struct Hard;
    #[doc = include_str!("../../../docs/jugs.md")]
    struct Jugs;
    #[doc = include_str!("../../../docs/large.md")]
    struct Large;
    #[doc = include_str!("../../../docs/library.md")]
    struct Library;
    #[doc = include_str!("../../../docs/permute.md")]
    struct Permute;
    #[doc = include_str!("../../../docs/teaching.md")]
    struct Teaching;
    #[doc = include_str!("../../../docs/questions.md")]
    struct Questions;
    #[doc = include_str!("../../../docs/setting.md")]
    struct Setting;
}
