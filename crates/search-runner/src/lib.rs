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
pub use cluster::{census::ShardedCensus, shard::Shard};
pub use conform::heuristic::HeuristicReport;
pub use conform::laws::conform;
pub use disk::questions::discard_answer;
pub use num_bigint::BigUint;
pub use problem::costs::Costs;
pub use queries::best::Best;
pub use queries::census::StateIndex;
pub use queries::check::verdict::{Grade, Verdict};
pub use queries::distances::Distances;
pub use queries::generate::{Generated, Length};
pub use queries::lazy::LazySolution;
pub use queries::solutions::Solutions;
pub use queries::steps::Steps;
pub use runtime::context::MAX_THREADS;
pub use runtime::options::{Cancel, Observer, Progress, Thresholds};
pub use runtime::watch::Watch;
pub use search::builder::Search;
pub use search::solving::Solver;
pub use store::serde::Serde;
pub use types::census::{Census, End, Reach};
pub use types::cost::Cost;
pub use types::engine::{Engine, Storage};
pub use types::error::{Error, SpillError, SpillFault};
pub use types::outcome::{
    Answer, Effort, Finding, GaveUp, Impossible, Limit, Outcome, Solution, Stats,
};
pub use types::strategy::{Priority, Step, Strategy, TreeNode};
pub use types::violation::{Law, Violation};
