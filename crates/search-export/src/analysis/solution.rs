//! An optimal solution, read off the graph.

use std::iter;

use fixedbitset::FixedBitSet;
use petgraph::graph::EdgeIndex;
use petgraph::visit::EdgeRef as _;
use search_runner::Error;

use crate::analysis::distances::GoalDistances;
use crate::model::graph::{EdgeRef, LabelledGraph};

/// The edges of a path from a start to a goal. It is empty unless it is optimal.
pub(crate) struct Solution {
    pub(crate) verdict: Verdict,
    edges: FixedBitSet,
}

pub(crate) enum Verdict {
    Optimal {
        cost: u64,
    },
    NoGoal,
    /// The states that the depth limit left out could hold a goal, or a cheaper path to one.
    Unknown,
}

impl Solution {
    pub(crate) fn find(graph: LabelledGraph<'_>) -> Result<Self, Error> {
        if graph.has_costs { cheapest(graph) } else { Ok(shortest(graph)) }
    }

    pub(crate) fn none(verdict: Verdict) -> Self {
        Self { verdict, edges: FixedBitSet::new() }
    }

    fn optimal<'a>(path: impl Iterator<Item = EdgeRef<'a>>, cost: u64) -> Self {
        let edges = path.map(|edge| edge.id().index()).collect();
        Self { verdict: Verdict::Optimal { cost }, edges }
    }

    pub(crate) fn length(&self) -> usize {
        self.edges.count_ones(..)
    }

    pub(crate) fn contains(&self, edge: EdgeIndex) -> bool {
        self.edges.contains(edge.index())
    }
}

/// The same path as the runner's breadth-first search gives: to the first goal, and into each node
/// by the edge that found it.
fn shortest(graph: LabelledGraph<'_>) -> Solution {
    let Some(goal) = graph.goals().next() else {
        return Solution::none(if graph.is_cut() { Verdict::Unknown } else { Verdict::NoGoal });
    };
    let edge_into = |node| {
        let incoming = graph.inner.edges_directed(node, petgraph::Incoming);
        incoming.filter(|&edge| graph.leads_deeper(edge)).min_by_key(|edge| edge.id())
    };
    let path = iter::successors(edge_into(goal), |edge| edge_into(edge.source()));
    Solution::optimal(path, graph[goal].depth)
}

fn cheapest(graph: LabelledGraph<'_>) -> Result<Solution, Error> {
    let distances = GoalDistances::new(graph)?;
    let exact = graph.starts().filter_map(|start| Some((distances.inside(start)?.cost, start)));
    let bound = graph.starts().filter_map(|start| distances.lower_bound(start)).min();
    match exact.min() {
        Some((cost, start)) if bound.is_none_or(|bound| cost <= bound) => {
            let cost = u64::try_from(cost).map_err(|_| Error::CostOverflow)?;
            let first = distances.first_edge(start);
            let path = iter::successors(first, |edge| distances.first_edge(edge.target()));
            Ok(Solution::optimal(path, cost))
        }
        _ if bound.is_some() => Ok(Solution::none(Verdict::Unknown)),
        _ => Ok(Solution::none(Verdict::NoGoal)),
    }
}
