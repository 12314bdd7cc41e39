//! Plain data: what a search is asked and what it answers.

mod cost;
mod engine;
mod error;
mod outcome;
mod strategy;

pub use cost::Cost;
pub use engine::{Engine, Storage};
pub use error::{Error, Law, SpillError, SpillFault, Violation};
pub use outcome::{
    Answer, Census, Effort, End, Finding, GaveUp, Impossible, Limit, Outcome, Reach, Solution,
    Stats,
};
pub use strategy::{Priority, Step, Strategy, TreeNode};

pub(crate) use cost::is_valid;
pub(crate) use outcome::Measure;
