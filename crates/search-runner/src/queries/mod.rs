//! The questions that a [`Search`](crate::Search) answers, one a file.

mod best;
mod census;
mod check;
pub(crate) mod distances;
mod find;
mod generate;
mod lazy;
mod solutions;
mod solve_by;

pub use best::Best;
pub use census::StateIndex;
pub use check::grade::{Grade, Verdict};
pub use distances::Distances;
pub use find::Steps;
pub use generate::{Generated, Length};
pub use lazy::LazySolution;
pub use solutions::Solutions;

pub(crate) use best::best;
pub(crate) use census::{ForcedCensus, census, index, reach};
pub(crate) use check::grade::{find_optimum, grade};
pub(crate) use find::{find, find_with, steps};
pub(crate) use generate::generate;
pub(crate) use lazy::solve_lazily;
pub(crate) use solutions::solutions;
pub(crate) use solve_by::solve_by;
