//! Paths through mazes in characters, Moving AI maps and grids of numbers.
//!
//! A map's text does not say what its numbers mean, or whether a step may be diagonal. Such a rule
//! is never guessed: it is one of the [`Options`], and an error names the one that is missing.
//!
//! ```
//! use grid_puzzle::{Grid, Options};
//! use search_runner::Search;
//!
//! let maze = Grid::new("S#E\n...", &Options::default())?;
//! assert_eq!(Search::new(&maze).solve()?.solved().unwrap().moves.len(), 4);
//!
//! let mut options = Options::default();
//! options.numbers = Some("cost".parse()?);
//! options.from = vec![grid_puzzle::cell("0,0")?];
//! options.to = vec![grid_puzzle::cell("1,1")?];
//! let hills = Grid::new("1 9\n2 3", &options)?;
//! assert_eq!(Search::new(&hills).solve()?.solved().unwrap().cost, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod direction;
mod estimate;
mod legend;
mod map;
mod moving_ai;
mod nearest;
mod options;
mod picture;
mod rows;
mod rules;
mod scenarios;
mod state;
mod terrain;

pub use direction::Direction;
pub use estimate::MAX_GOALS_TO_VISIT;
pub use legend::Legend;
pub use map::is_maze;
pub use options::{Amount, Diagonal, Numbers, Options, cell};
pub use rows::{MAX_BYTES, MAX_SIDE};
pub use rules::Grid;
pub use scenarios::{Scenario, Scenarios};
pub use search_core::text::grid::Cell;
pub use state::Position;
