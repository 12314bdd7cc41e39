//! A state graph without its puzzle's types, and what can be said of its solution.

use std::iter;

use itertools::Itertools;
use petgraph::graph::{DiGraph, EdgeIndex, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;
use search_runner::Error;

use crate::remaining::{self, Remaining};
use crate::{Edge, Node};

/// The shape of a [`StateGraph`](crate::StateGraph), with the same indices.
#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) graph: DiGraph<Node<()>, Edge<()>>,
    /// The source and cost of each move that leads to a state beyond the cut.
    pub(crate) exits: Vec<(NodeIndex, u64)>,
    pub(crate) has_costs: bool,
}

/// What people read, by node index and by edge index.
pub(crate) struct Labels<'a> {
    pub(crate) title: &'a str,
    pub(crate) states: Vec<String>,
    pub(crate) moves: Vec<String>,
}

/// What the graph proves about the puzzle.
pub(crate) enum Answer {
    Solved {
        moves: Vec<EdgeIndex>,
        cost: u64,
    },
    NoGoal,
    /// States beyond the cut could hold a goal, or a cheaper way to one.
    Unknown,
}

impl Outline {
    /// Records a move, to a state beyond the cut if `to` is `None`, and returns its cost.
    pub(crate) fn add_move(
        &mut self,
        from: NodeIndex,
        to: Option<NodeIndex>,
        cost: Option<u64>,
    ) -> u64 {
        self.has_costs |= cost.is_some();
        let cost = cost.unwrap_or(1);
        match to {
            Some(to) => _ = self.graph.add_edge(from, to, Edge { step: (), cost }),
            None => self.exits.push((from, cost)),
        }
        cost
    }

    pub(crate) fn is_cut(&self) -> bool {
        !self.exits.is_empty()
    }

    /// The greatest depth of any state.
    pub(crate) fn depth(&self) -> u64 {
        self.graph.raw_nodes().last().map_or(0, |node| node.weight.depth)
    }

    pub(crate) fn starts(&self) -> impl Iterator<Item = NodeIndex> {
        self.graph.node_indices().take_while(|&node| self.graph[node].start)
    }

    pub(crate) fn goals(&self) -> impl Iterator<Item = NodeIndex> {
        self.graph.node_indices().filter(|&node| self.graph[node].goal)
    }

    pub(crate) fn ends(&self, edge: EdgeIndex) -> (NodeIndex, NodeIndex) {
        let edge = &self.graph.raw_edges()[edge.index()];
        (edge.source(), edge.target())
    }

    pub(crate) fn leads_deeper(&self, edge: EdgeReference<'_, Edge<()>>) -> bool {
        self.graph[edge.target()].depth > self.graph[edge.source()].depth
    }

    /// For each state but the starts, the move by which breadth-first search finds it.
    pub(crate) fn first_moves(&self) -> Vec<Option<EdgeIndex>> {
        let mut first = vec![None; self.graph.node_count()];
        for edge in self.graph.edge_references().filter(|&edge| self.leads_deeper(edge)) {
            first[edge.target().index()].get_or_insert(edge.id());
        }
        first
    }

    /// Whether every move can be undone by one of the same cost, as where pieces slide.
    pub(crate) fn is_reversible(&self) -> bool {
        let edges = self.graph.edge_references();
        let there = edges.clone().map(|edge| (edge.source(), edge.target(), edge.weight().cost));
        let back = edges.map(|edge| (edge.target(), edge.source(), edge.weight().cost));
        there.sorted_unstable().eq(back.sorted_unstable())
    }

    pub(crate) fn answer(&self) -> Result<Answer, Error> {
        if self.has_costs { self.cheapest() } else { Ok(self.shortest()) }
    }

    /// The path that the runner's breadth-first search gives.
    fn shortest(&self) -> Answer {
        let Some(goal) = self.goals().next() else {
            return if self.is_cut() { Answer::Unknown } else { Answer::NoGoal };
        };
        let first = self.first_moves();
        let back = iter::successors(first[goal.index()], |&edge| first[self.ends(edge).0.index()]);
        let mut moves = back.collect_vec();
        moves.reverse();
        Answer::Solved { moves, cost: self.graph[goal].depth }
    }

    fn cheapest(&self) -> Result<Answer, Error> {
        let remaining = remaining::from_each_state(self);
        // Of two starts with the same bound, the one whose bound is met goes first.
        let bounds = self.starts().filter_map(|start| match remaining[start.index()] {
            Remaining::Exactly(way) => Some((way.distance.cost, false, start)),
            Remaining::Unknown { at_least, .. } => Some((at_least, true, start)),
            Remaining::DeadEnd => None,
        });
        match bounds.min() {
            None => Ok(Answer::NoGoal),
            Some((_, true, _)) => Ok(Answer::Unknown),
            Some((cost, false, start)) => {
                let cost = u64::try_from(cost).map_err(|_| Error::CostOverflow)?;
                let next = |node: NodeIndex| remaining[node.index()].way()?.first;
                let moves = iter::successors(next(start), |&edge| next(self.ends(edge).1));
                Ok(Answer::Solved { moves: moves.collect(), cost })
            }
        }
    }
}
