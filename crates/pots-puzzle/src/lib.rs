//! Water pots: POJ 3414, and the whole family of jug puzzles.
//!
//! A state is one number whose digits are the pots' amounts. A move is then an addition, and the
//! state is its own code. To write a puzzle of your own, start from `rules.rs`.
//!
//! ```
//! use pots_puzzle::Pots;
//! use search_runner::Search;
//!
//! let pots = Pots::new(&[8, 5, 3])?
//!     .with_start(&[8, 0, 0])?
//!     .with_goal(&[Some(4), Some(4), None])?
//!     .without_tap()
//!     .without_drain();
//! let solution = Search::new(&pots).solve()?.solved().unwrap();
//! assert_eq!(solution.moves.len(), 7);
//! assert_eq!(pots.litres(&solution.states[1]), [3, 5, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod closed_form;
mod goal;
mod instance;
mod large;
mod levels;
mod moves;
mod nearest;
mod notation;
mod obstruction;
mod picture;
mod rules;

pub use instance::{Cost, Pots};
pub use large::LargePots;
pub use levels::Levels;
pub use moves::Move;
