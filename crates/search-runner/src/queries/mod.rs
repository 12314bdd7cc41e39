//! The questions that a [`Search`](crate::Search) answers, one a file.

pub(crate) mod best;
pub(crate) mod census;
pub(crate) mod check;
pub(crate) mod distances;
pub(crate) mod find;
pub(crate) mod generate;
pub(crate) mod lazy;
pub(crate) mod solutions;
pub(crate) mod solve_by;
pub(crate) mod steps;
