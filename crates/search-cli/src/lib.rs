//! The whole command line, for any [`Puzzle`]: solve, check, census, analyze, graph and explore.
//!
//! Stdout holds the answer alone. Unlike the rest of the framework this crate owns the process: it
//! reads its arguments, prints, and may exit. Call it from `main`.
//!
//! ```
//! use search_core::Puzzle;
//!
//! /// Reach a number from 1 by doubling and by adding one.
//! struct Reach(u32);
//!
//! impl Puzzle for Reach {
//!     type State = u32;
//!     type Move = &'static str;
//!
//!     fn start(&self) -> u32 { 1 }
//!     fn moves(&self, &n: &u32, emit: &mut impl FnMut(&'static str, u32)) {
//!         if n <= self.0 / 2 { emit("double", n * 2) }
//!         if n < self.0 { emit("add", n + 1) }
//!     }
//!     fn is_goal(&self, &n: &u32) -> bool { n == self.0 }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     search_cli::run(Reach(10))
//! }
//! ```

mod adapter;
mod answers;
mod args;
mod batch;
mod completions;
mod entry;
mod error;
mod exit;
mod paste;
mod program;
mod reply;
mod request;
mod session;
mod source;
mod terminal;
mod title;
mod usage;
mod verbs;

use std::fmt::Display;
use std::process::ExitCode;

pub use clap;
use search_core::Puzzle;

pub use adapter::{Adapter, AnyPuzzle};
pub use batch::Batch;
use entry::Entry;
pub use error::Error;
pub use program::Program;
pub use reply::Total;
pub use request::Request;

/// Runs the command line on one fixed instance.
pub fn run<P: Puzzle>(puzzle: P) -> ExitCode {
    Entry::fixed(&puzzle).run_alone()
}

/// Runs the command line on instances that `parse` makes from text: the arguments, `--file`, stdin
/// or each line of `--batch`.
///
/// If `parse` accepts the empty text, that is the instance when nothing is given. A closure that
/// cannot fail, or fails in several ways, needs its type: `|text| -> Result<_, Box<dyn Error>> {..}`.
///
/// ```no_run
/// # struct Reach(u32);
/// # impl search_core::Puzzle for Reach {
/// #     type State = u32;
/// #     type Move = ();
/// #     fn start(&self) -> u32 { 1 }
/// #     fn moves(&self, n: &u32, emit: &mut impl FnMut((), u32)) { emit((), n + 1) }
/// #     fn is_goal(&self, &n: &u32) -> bool { n == self.0 }
/// # }
/// fn main() -> std::process::ExitCode {
///     search_cli::run_with(|text| text.parse().map(Reach))
/// }
/// ```
pub fn run_with<P: Puzzle, E: Display>(parse: impl Fn(&str) -> Result<P, E> + Sync) -> ExitCode {
    Entry::parsed(parse).run_alone()
}
