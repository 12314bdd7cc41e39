//! What an answer is worth, and why.

use std::fmt::{self, Display};

use crate::types::outcome::Stats;

/// What an answer is worth, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// A move cannot be read or played, or the count does not match the moves.
    Illegal,
    /// It stops short of a goal, or calls a solvable puzzle impossible.
    Incomplete,
    /// It reaches a goal, but a shorter or cheaper one does too.
    Suboptimal,
    /// Nothing is better, or it rightly says `impossible`.
    Optimal,
}

impl Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Illegal => "illegal",
            Self::Incomplete => "incomplete",
            Self::Suboptimal => "suboptimal",
            Self::Optimal => "optimal",
        })
    }
}

/// A grade and its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What the answer is worth.
    pub grade: Grade,
    /// Which move is at fault and why, or how far off the answer is, for people.
    pub reason: String,
    /// False if the answer is illegal because some of its text is no move of this puzzle.
    pub readable: bool,
    /// How much more the answer costs than the best, in the units of [`Solution::cost`](crate::Solution::cost).
    pub excess: u128,
    /// What was searched to find the best answer.
    pub stats: Stats,
}

pub(super) fn moves(count: impl Into<u128>) -> String {
    match count.into() {
        1 => "1 move".to_owned(),
        count => format!("{count} moves"),
    }
}
