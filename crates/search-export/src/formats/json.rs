//! The node-link form of a graph, as NetworkX and D3 read it.

use std::io::Write;

use search_runner::Error;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::error::ExportError;
use crate::model::labels::LabelledGraph;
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
    let LabelledGraph { title, topology, labels, .. } = graph;
    let nodes = topology.nodes().map(|id| {
        poll()?;
        let (start, goal) = (topology.is_start(id), topology.is_goal(id));
        Ok(Node { id, state: labels.state_label(id), depth: topology.depth(id), start, goal })
    });
    let links = topology.edges().map(|edge| {
        poll()?;
        let (r#move, cost) = (labels.move_label(edge.id), graph.decimal(topology.cost(edge.id)));
        let cost = RawValue::from_string(cost.to_string()).expect("a decimal is a JSON number");
        Ok(Link { source: edge.source, target: edge.target, r#move, weight: cost.clone(), cost })
    });
    output::buffered(out, |out| {
        let mut json = JsonObject::begin(out)?;
        json.field("directed", true)?;
        json.field("multigraph", true)?;
        json.field("graph", Attributes { name: title, complete: !topology.is_cut() })?;
        json.array("nodes", nodes)?;
        // NetworkX reads `links` before version 3.6, and `edges` from then on.
        json.array("links", links.clone())?;
        json.array("edges", links)?;
        json.end()
    })
}
