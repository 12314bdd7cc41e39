//! Rush Hour and Klotski: pieces that slide on a grid until one of them, the hero, is in its place.
//!
//! Pieces of one shape are interchangeable, which makes classic Klotski 25,955 states and not some
//! millions. A [`Board`] still carries the pieces' names, which its `Eq` and `Hash` ignore, so
//! moves and labels name the pieces as they were typed.
//!
//! ```
//! use blocks_puzzle::Blocks;
//! use search_runner::Search;
//!
//! let jam = Blocks::rush("..B./AAB./..../....")?;
//! let solution = Search::new(&jam).solve()?.solved().unwrap();
//! let moves: Vec<_> = solution.moves.iter().map(ToString::to_string).collect();
//! assert_eq!(moves, ["B:DOWN2", "A:RIGHT2"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Notation
//!
//! A piece is named by a letter of any script or by a number, and capital and small letters differ.
//! `x` and `#` are walls. An empty cell is `.`, `_` or `@`; `0`, `o` and `-` are too, where the
//! board does not need them otherwise.
//!
//! Rows are split by `/`, line breaks, spaces or brackets, and cells may be split by spaces or
//! commas. A size line above the board and a frame of `#` or ruled lines around it are no part of it.
//! One unbroken string is a square board, or 5 rows of 4 for Klotski. Numbers around such a string
//! are ignored, so a whole row of Michael Fogleman's Rush Hour database is a board.

mod answers;
mod blocks;
mod board;
mod drawing;
mod frame;
mod game;
mod grid;
mod hero;
mod layout;
mod lines;
mod mark;
mod notation;
mod obstruction;
mod picture;
mod piece;
mod route;
mod vehicles;

pub use blocks::{Blocks, Metric};
pub use board::Board;
pub use route::Move;
