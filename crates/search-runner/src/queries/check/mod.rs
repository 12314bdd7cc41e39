//! Grades somebody's answer.
//!
//! An answer is played in every way that it can be read, and the kindest reading counts. The verdict
//! names whatever was assumed: a notation, a count, a title, statistics.

pub(super) mod grade;
mod interpret;
mod margins;
mod play;
mod reading;
