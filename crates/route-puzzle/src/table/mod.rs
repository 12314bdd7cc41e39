//! Tables of names and numbers, as spreadsheets and programs write them: edges, estimates and
//! positions.
//!
//! Nothing is guessed. Where a file can be read in two ways, the error says what settles it.

mod cells;
mod columns;
mod layout;
mod rows;

pub use cells::Separator;
pub use columns::Columns;
pub(crate) use columns::{EDGES, ESTIMATES, Kind, POSITIONS, words};
pub use layout::Format;
pub(crate) use rows::{Row, Table};
