//! The [`Puzzle`] trait and its optional capabilities: all that a plugin depends on.
//!
//! A puzzle hands each move to a callback and returns no iterator. That needs no allocation, reads
//! as plain loops and measured 1.2 to 2 times faster.
//!
//! ```
//! use search_core::Puzzle;
//!
//! /// Reach 10 from 1 by doubling and by adding one.
//! struct Ten;
//!
//! impl Puzzle for Ten {
//!     type State = u32;
//!     type Move = &'static str;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!     fn moves(&self, &n: &u32, emit: &mut impl FnMut(&'static str, u32)) {
//!         emit("double", n * 2);
//!         emit("add", n + 1);
//!     }
//!     fn is_goal(&self, &n: &u32) -> bool {
//!         n == 10
//!     }
//! }
//!
//! assert_eq!(Ten.successors(&3), [("double", 6), ("add", 4)]);
//! ```

mod abstraction;
mod backwards;
mod closed_form;
mod closures;
mod codec;
mod controls;
mod decimal;
mod forward;
mod goal;
mod notation;
mod packer;
mod pattern;
mod picture;
mod puzzle;
pub mod text;

pub use abstraction::Abstraction;
pub use backwards::Backwards;
pub use closed_form::ClosedForm;
pub use closures::{FnMove, FnPuzzle, Successors, from_fn, from_fn_with_costs};
pub use codec::Codec;
pub use controls::{Controls, Gesture};
pub use decimal::Decimal;
pub use goal::GoalLabel;
pub use notation::{Notation, Scanner, Written};
pub use packer::Packer;
pub use pattern::{Pattern, Tables};
pub use picture::{Paint, Picture, Point, Rectangle};
pub use puzzle::Puzzle;
