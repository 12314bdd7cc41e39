//! The node-link form of a graph, as NetworkX and D3 read it.

use petgraph::visit::EdgeRef;
use serde::Serialize;

use crate::outline::{Labels, Outline};

#[derive(Serialize)]
struct NodeLink<'a> {
    directed: bool,
    multigraph: bool,
    graph: About<'a>,
    nodes: Vec<State<'a>>,
    links: &'a [Link<'a>],
    /// The links again. NetworkX looks under this name from version 3.6, and under `links` before.
    edges: &'a [Link<'a>],
}

#[derive(Serialize)]
struct About<'a> {
    name: &'a str,
    complete: bool,
}

#[derive(Serialize)]
struct State<'a> {
    id: usize,
    state: &'a str,
    depth: u64,
    start: bool,
    goal: bool,
}

#[derive(Serialize)]
struct Link<'a> {
    source: usize,
    target: usize,
    r#move: &'a str,
    cost: u64,
}

pub(crate) fn write(outline: &Outline, labels: &Labels<'_>) -> String {
    let nodes = outline.graph.node_weights().enumerate().map(|(id, node)| State {
        id,
        state: &labels.states[id],
        depth: node.depth,
        start: node.start,
        goal: node.goal,
    });
    let links = outline.graph.edge_references().map(|edge| Link {
        source: edge.source().index(),
        target: edge.target().index(),
        r#move: &labels.moves[edge.id().index()],
        cost: edge.weight().cost,
    });
    let links: Vec<_> = links.collect();
    let whole = NodeLink {
        directed: true,
        multigraph: true,
        graph: About { name: labels.title, complete: !outline.is_cut() },
        nodes: nodes.collect(),
        links: &links,
        edges: &links,
    };
    serde_json::to_string(&whole).expect("strings and integers always serialise")
}
