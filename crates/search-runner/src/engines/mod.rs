//! The engines. Each runs one algorithm and chooses nothing.

mod attempt;
mod best_first;
mod branch_and_bound;
mod counts;
mod depth_first;
mod labels;
mod level;
mod open_list;
pub(crate) mod plain;
mod seed;
pub(crate) mod small;
mod textbook;
mod to_goal;
mod two_bit;

pub(crate) use attempt::{Attempt, PathSearch};
pub(crate) use best_first::{Aim, BestFirst, Side};
pub(crate) use branch_and_bound::{BranchAndBound, LOW_BOUND, Rate};
pub(crate) use counts::{LevelCounts, Visitor};
pub(crate) use depth_first::{EarlyEnd, Iteration, Tally};
pub(crate) use labels::Labels;
pub(crate) use level::{BreadthFirst, Keep, LevelQueue};
pub(crate) use seed::{Ending, Seed};
pub(crate) use textbook::policy::Policy;
pub(crate) use textbook::successors::States;
pub(crate) use textbook::walk::{Event, Walk};
pub(crate) use to_goal::Reversed;
pub(crate) use two_bit::{TwoBitLevels, WRONG_SUCCESSORS, bytes_for};
