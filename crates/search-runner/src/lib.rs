//! Searches any [`Puzzle`](search_core::Puzzle): solutions, counts, a census and answer checks.
//!
//! An engine finds a path of states and nothing else. Limits and progress are written once, outside
//! the engines, and the moves are named by replaying the path from its start, so a wrong path is
//! never returned. Nothing here prints or exits.
//!
//! ```
//! use search_runner::{Outcome, Search};
#![doc = include_str!("ten.md")]
//!
//! match Search::new(&Ten).max_states(1_000).solve()? {
//!     Outcome::Solved(solution) => assert_eq!(solution.states, [1, 2, 4, 5, 10]),
//!     Outcome::Impossible(why) => panic!("{why}"),
//!     Outcome::GaveUp(limit) => panic!("{limit}"),
//! }
//! # Ok::<(), search_runner::Error>(())
//! ```

mod choice;
#[cfg(feature = "cluster")]
mod cluster;
mod conform;
mod disk;
mod engines;
mod problem;
mod queries;
mod runtime;
mod search;
mod store;
mod tables;
mod types;

#[doc(hidden)]
#[cfg(feature = "cluster")]
pub use cluster::{Shard, ShardedCensus};
pub use conform::{HeuristicReport, conform};
pub use disk::discard_answer;
pub use num_bigint::BigUint;
pub use problem::Costs;
pub use queries::{
    Best, Distances, Generated, Grade, LazySolution, Length, Solutions, StateIndex, Steps, Verdict,
};
pub use runtime::{Cancel, MAX_THREADS, Observer, Progress, Thresholds, Watch};
pub use search::{Search, Solver};
pub use store::Serde;
pub use types::{
    Answer, Census, Cost, Effort, End, Engine, Error, Finding, GaveUp, Impossible, Law, Limit,
    Outcome, Priority, Reach, Solution, SpillError, SpillFault, Stats, Step, Storage, Strategy,
    TreeNode, Violation,
};
