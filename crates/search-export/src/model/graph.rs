//! The graph that every format is written from: a petgraph graph, and the puzzle behind a trait object.
//!
//! The states and the moves stay outside the graph's weights, in lists with the same indices. So
//! petgraph, the layouts and the formats are compiled once, and not again for each puzzle.

use std::ops::{Deref, Range};

use itertools::Itertools;
use petgraph::graph::{DiGraph, EdgeIndex, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef as _;
use search_core::{Decimal, GoalLabel, Picture, Point};
use search_runner::{Error, Watch};

use crate::limits;

/// A state of a [`StateGraph`](crate::StateGraph).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node<S> {
    /// The state, as the first move to it left it.
    pub state: S,
    /// The fewest moves from a start.
    pub depth: u64,
    /// Whether play may begin here.
    pub start: bool,
    /// Whether the puzzle is solved here.
    pub goal: bool,
}

/// A move of a [`StateGraph`](crate::StateGraph).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge<M> {
    /// The move, as it is played from the state at the edge's source.
    pub step: M,
    /// What it costs: 1 in a puzzle without costs.
    pub cost: u64,
}

/// Nodes are in breadth-first order, the starts first. Edges are in the order of their sources, and
/// for one source in the order that the puzzle emits its moves. petgraph lists the edges of one
/// node from the last to the first.
pub(crate) type Graph = DiGraph<Node<()>, Edge<()>>;
pub(crate) type EdgeRef<'a> = EdgeReference<'a, Edge<()>>;

const TOO_LARGE: Error = Error::Conflict("a graph holds fewer than 2^32 states and 2^32 moves");

/// A graph with a node for each state of levels of these sizes, and no edges or goals yet.
pub(crate) fn with_levels(sizes: &[u64], watch: &Watch) -> Result<Graph, Error> {
    let count = sizes.iter().sum::<u64>() as usize;
    limits::reserve::<petgraph::graph::Node<Node<()>>>(count, watch)?;
    let mut graph = Graph::with_capacity(count, 0);
    for (depth, &size) in (0..).zip(sizes) {
        for _ in 0..size {
            let node = Node { state: (), depth, start: depth == 0, goal: false };
            graph.try_add_node(node).map_err(|_| TOO_LARGE)?;
        }
    }
    Ok(graph)
}

pub(crate) fn add_edge(
    graph: &mut Graph,
    source: NodeIndex,
    target: NodeIndex,
    cost: u64,
    watch: &Watch,
) -> Result<(), Error> {
    // As in `limits::push`, a full list may be copied as it grows.
    if graph.edge_count() == graph.capacity().1 {
        limits::reserve::<petgraph::graph::Edge<Edge<()>>>(graph.edge_count(), watch)?;
    }
    graph.try_add_edge(source, target, Edge { step: (), cost }).map_err(|_| TOO_LARGE)?;
    Ok(())
}

/// A move to a state that the depth limit left out.
#[derive(Clone, Copy)]
pub(crate) struct CutMove {
    pub(crate) source: NodeIndex,
    pub(crate) cost: u64,
}

/// What the formats ask of the puzzle. Labels are made when they are needed, and are not stored.
pub(crate) trait Labels {
    fn state_label(&self, node: NodeIndex) -> String;
    fn move_label(&self, edge: EdgeIndex) -> String;
    fn picture(&self, node: NodeIndex) -> Option<Picture>;
    fn position(&self, node: NodeIndex) -> Option<Point>;
    fn goal_label(&self) -> GoalLabel;
    fn cost_decimals(&self) -> u8;
}

/// Everything that a format is written from. It dereferences to the petgraph graph.
#[derive(Clone, Copy)]
pub(crate) struct LabelledGraph<'a> {
    pub(crate) inner: &'a Graph,
    pub(crate) cut_moves: &'a [CutMove],
    /// False if every move costs 1 by default.
    pub(crate) has_costs: bool,
    pub(crate) title: &'a str,
    pub(crate) labels: &'a dyn Labels,
    pub(crate) watch: &'a Watch<'a>,
}

impl Deref for LabelledGraph<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.inner
    }
}

impl<'a> LabelledGraph<'a> {
    /// Whether the depth limit left any state out.
    pub(crate) fn is_cut(self) -> bool {
        !self.cut_moves.is_empty()
    }

    pub(crate) fn starts(self) -> impl Iterator<Item = NodeIndex> + 'a {
        self.node_indices().take_while(move |&node| self[node].start)
    }

    pub(crate) fn goals(self) -> impl Iterator<Item = NodeIndex> + 'a {
        self.node_indices().filter(move |&node| self[node].goal)
    }

    /// The indices of the nodes at each depth.
    pub(crate) fn levels(self) -> impl Iterator<Item = Range<usize>> + 'a {
        let sizes = self.inner.node_weights().map(|node| node.depth).dedup_with_count();
        sizes.scan(0, |end, (size, _)| {
            *end += size;
            Some(*end - size..*end)
        })
    }

    pub(crate) fn leads_deeper(self, edge: EdgeRef<'_>) -> bool {
        self[edge.target()].depth > self[edge.source()].depth
    }

    /// A cost as people read it.
    pub(crate) fn decimal(self, cost: u64) -> Decimal {
        Decimal::new(cost, self.labels.cost_decimals())
    }
}
