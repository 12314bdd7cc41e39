//! The state graph of any [`Puzzle`](search_core::Puzzle): in [`petgraph`], analysed, and written as
//! DOT, JSON or a page to explore. A solution can be drawn too, as a [`Sheet`] to print.
//!
//! This crate computes its own layouts and uses Graphviz only to render them, because `dot` can take
//! minutes to lay out a hundred states whose moves lead back to the start.
//!
//! ```
//! use search_export::{DotOptions, StateGraph};
//! use search_runner::Search;
#![doc = include_str!("ten.md")]
//!
//! let graph = StateGraph::new(&Search::new(&Ten))?.titled("ten");
//! let dot = graph.dot(&DotOptions::default())?;
//! assert!(dot.contains("ten: 10 states, 14 moves, solved in 4"));
//! # Ok::<(), search_export::ExportError>(())
//! ```

mod analysis;
mod error;
mod formats;
mod graphics;
mod layout;
mod limits;
mod model;
mod output;
mod sheet;
mod state_graph;

pub use analysis::summary::{Analysis, Hardest, StateKind};
pub use error::ExportError;
pub use formats::dot::drawing::Drawing;
pub use formats::dot::graphviz::Format;
pub use formats::dot::options::{DotOptions, Edges, Layout};
pub use formats::dot::tree::SearchTree;
pub use formats::explorer::html::ExplorerOptions;
pub use model::graph::{Edge, Node};
pub use petgraph;
pub use sheet::Sheet;
pub use state_graph::StateGraph;
