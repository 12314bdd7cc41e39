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

mod answer;
mod census;
mod choice;
mod conform;
mod crew;
mod engines;
mod error;
mod hardware;
mod level;
mod memory;
mod outcome;
mod replay;
mod search;
mod solutions;
mod table_cache;
mod tables;
mod watch;

pub use answer::{Grade, Verdict};
pub use census::{Census, End, Reach};
pub use choice::Engine;
pub use conform::{Law, Violation, conform};
pub use crew::MAX_THREADS;
pub use error::Error;
pub use num_bigint::BigUint;
pub use outcome::{GaveUp, Impossible, Limit, Outcome, Solution, Stats};
pub use search::Search;
pub use solutions::Solutions;
pub use watch::{Cancel, Progress, Watch};
