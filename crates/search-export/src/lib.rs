//! The state graph of any [`Puzzle`](search_core::Puzzle): in [`petgraph`], analysed, and written as
//! DOT, JSON or a page to explore.
//!
//! This crate places every state and line itself and leaves Graphviz only the painting, because
//! `dot` can take minutes over a hundred states whose moves lead back to the start.
//!
//! ```
//! use search_export::{DotOptions, StateGraph};
//! use search_runner::Search;
#![doc = include_str!("ten.md")]
//!
//! let graph = StateGraph::new(&Search::new(&Ten))?.titled("ten");
//! let dot = graph.dot(&DotOptions::default())?.to_string();
//! assert!(dot.contains("ten: 10 states, 14 moves, solved in 4"));
//! # Ok::<(), search_export::ExportError>(())
//! ```

mod analysis;
mod dot;
mod error;
mod explorer;
mod graph;
mod json;
mod layout;
mod outline;
mod remaining;

pub use analysis::{Analysis, Hardest};
pub use dot::{Dot, DotOptions, Edges, Format, Layout};
pub use error::ExportError;
pub use graph::{Edge, Node, StateGraph};
pub use petgraph;
