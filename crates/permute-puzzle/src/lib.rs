//! Permutation puzzles: cubes, Top-Spin, pancakes and any other whose moves rearrange pieces in the
//! same way from every state.
//!
//! The moves are data, so every fact that speeds a search is derived from them: inverses and
//! powers, redundant pairs of moves, the group and a dense codec, symmetries and abstractions.
//!
//! A [`Definition`] is what the user wrote. An [`Instance`] adds a start, and
//! [`Instance::puzzle`] gives the puzzle, with the smallest type of state that holds it.
//!
//! ```
//! use permute_puzzle::{Definition, Instance, AnySize};
//! use search_runner::Search;
//!
//! let definition = Definition::read("L = (1 2 3 4 5 6)\nX = (1 4)(2 3)")?;
//! let instance = Instance::new(definition)?.scrambled("X L2 X")?;
//! let AnySize::Small(puzzle) = instance.puzzle() else { unreachable!("six places are few") };
//! assert_eq!(Search::new(&puzzle).solve()?.solved().unwrap().moves.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abstractions;
mod codec;
mod cycles;
mod definition;
mod group;
mod instance;
mod layout;
mod limits;
mod moves;
mod obstruction;
mod permutation;
mod picture;
mod puzzle;
mod reading;
mod shuffle;
mod state;
mod symmetry;
mod tws;

pub use definition::Definition;
pub use instance::Instance;
pub use moves::{Metric, Move};
pub use puzzle::{AnySize, Permute};
pub use state::{Boxed, Inline, State};
