//! Sokoban: push every box onto a goal, in the fewest pushes or the fewest moves.
//!
//! Every push that the game allows is a move, even one that loses, so that a person can play it and
//! an answer can be graded. It is the heuristic that knows the dead ends.
//!
//! ```
//! use search_core::Puzzle;
//! use search_runner::Search;
//! use sokoban_puzzle::{Collection, Metric, Sokoban};
//!
//! let collection: Collection = "#######\n#@ $ .#\n#######".parse()?;
//! let sokoban = Sokoban::new(collection.choose(None)?, Metric::Push)?;
//! let solution = Search::new(&sokoban).solve()?.solved().unwrap();
//! let lurd: String = solution.moves.iter().map(|push| sokoban.move_label(push)).collect();
//! assert_eq!((lurd.as_str(), sokoban_puzzle::pushes(&lurd)), ("rRR", 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod collection;
mod distances;
mod estimate;
mod floor;
mod level;
mod lurd;
mod pairs;
mod picture;
mod position;
mod rules;
mod run_length;
mod slc;
mod text;

pub use board::{MAX_BOXES, MAX_SIDE, MAX_SQUARES};
pub use collection::{Collection, MAX_BYTES};
pub use level::Level;
pub use lurd::{Move, pushes, steps};
pub use position::Position;
pub use rules::{Metric, Sokoban};
