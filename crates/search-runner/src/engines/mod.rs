//! The engines. Each runs one algorithm and chooses nothing.

pub(crate) mod attempt;
pub(crate) mod best_first;
pub(crate) mod branch_and_bound;
pub(crate) mod counts;
pub(crate) mod depth_first;
pub(crate) mod level;
pub(crate) mod plain;
pub(crate) mod small;
pub(crate) mod textbook;
pub(crate) mod to_goal;
pub(crate) mod two_bit;
