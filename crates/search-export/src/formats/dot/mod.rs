//! Graphviz's language. `plan` decides where everything goes. `source` gives each node and edge its
//! attributes, and has petgraph's `Dot` write the graph, for the `nop2` engine, which keeps the
//! positions that it is given.

mod curve;
pub(crate) mod drawing;
pub(crate) mod graphviz;
mod lines;
pub(crate) mod marks;
mod nodes;
pub(crate) mod options;
mod pictures;
mod plan;
mod source;
mod syntax;
mod text;
pub(crate) mod tree;
