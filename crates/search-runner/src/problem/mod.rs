//! A puzzle as the engines see it: with its facts applied, its paths replayed and its laws watched.

pub(crate) mod costs;
pub(crate) mod instance;
pub(crate) mod laws;
pub(crate) mod replay;
pub(crate) mod sample;
pub(crate) mod state_set;
