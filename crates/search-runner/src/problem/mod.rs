//! A puzzle as the engines see it: with its facts applied, its paths replayed and its laws watched.

mod costs;
mod instance;
pub(crate) mod laws;
mod replay;
pub(crate) mod sample;
mod state_set;

pub use costs::Costs;

pub(crate) use costs::DEPTH_WITH_COSTS;
pub(crate) use instance::{
    Bare, Child, DEAD_END, Estimator, Problem, canonical, hash_of, into_canonical, predecessors,
};
pub(crate) use laws::{Checked, admissible_at, broken};
pub(crate) use replay::{SolutionOf, name_moves, play, play_afterwards};
pub(crate) use sample::{near, walk};
pub(crate) use state_set::{StateSet, place};
