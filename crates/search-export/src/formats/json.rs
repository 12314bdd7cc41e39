//! The node-link form of a graph, as NetworkX and D3 read it.

use std::io::Write;

use petgraph::visit::EdgeRef as _;
use search_runner::Error;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::error::ExportError;
use crate::model::graph::{self, LabelledGraph};
use crate::output::{self, JsonObject};

#[derive(Serialize)]
struct Attributes<'a> {
    name: &'a str,
    complete: bool,
}

#[derive(Serialize)]
struct Node {
    id: usize,
    state: String,
    depth: u64,
    start: bool,
    goal: bool,
}

#[derive(Serialize)]
struct Link {
    source: usize,
    target: usize,
    r#move: String,
    /// Written digit for digit, which an `f64` would not be.
    cost: Box<RawValue>,
    /// The cost again. NetworkX's algorithms read this name, and take 1 where it is missing.
    weight: Box<RawValue>,
}

/// Writes the graph, and calls `poll` before each node and link.
pub(crate) fn write(
    graph: LabelledGraph<'_>,
    poll: &dyn Fn() -> Result<(), Error>,
    out: &mut dyn Write,
) -> Result<(), ExportError> {
    let nodes = graph.node_indices().map(|id| {
        poll()?;
        let graph::Node { depth, start, goal, .. } = graph[id];
        Ok(Node { id: id.index(), state: graph.labels.state_label(id), depth, start, goal })
    });
    let links = graph.edge_references().map(|edge| {
        poll()?;
        let cost = graph.decimal(edge.weight().cost).to_string();
        let cost = RawValue::from_string(cost).expect("a decimal is a JSON number");
        Ok(Link {
            source: edge.source().index(),
            target: edge.target().index(),
            r#move: graph.labels.move_label(edge.id()),
            weight: cost.clone(),
            cost,
        })
    });
    output::buffered(out, |out| {
        let mut json = JsonObject::begin(out)?;
        json.field("directed", true)?;
        json.field("multigraph", true)?;
        json.field("graph", Attributes { name: graph.title, complete: !graph.is_cut() })?;
        json.array("nodes", nodes)?;
        // NetworkX reads `links` before version 3.6, and `edges` from then on.
        json.array("links", links.clone())?;
        json.array("edges", links)?;
        json.end()
    })
}
