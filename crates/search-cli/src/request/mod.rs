//! What an adapter and a verb are given: an instance's text, and the user's options.

mod instance;
mod notes;
mod searches;
mod start;

pub use instance::Request;
pub(crate) use instance::{Note, Paste, Pasted};
pub(crate) use start::{FROM, split_start};
