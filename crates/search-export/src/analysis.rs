//! A short report on a whole state graph.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;

use crate::outline::Outline;
use crate::{ExportError, remaining};

/// What [`StateGraph::analyze`](crate::StateGraph::analyze) finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The reachable states.
    pub states: u64,
    /// The moves between them, parallel moves and loops included.
    pub moves: u64,
    /// The goals among them.
    pub goals: u64,
    /// The states that reach no goal.
    pub dead_ends: u64,
    /// The strongly connected components: 1 if every move can be undone sooner or later.
    pub components: u64,
    /// The states farthest from a goal; `None` if there is no goal.
    pub hardest: Option<Hardest>,
}

/// The states that need the most moves to reach a goal, whatever those moves cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardest {
    /// The moves that they need.
    pub length: u64,
    /// How many such states there are.
    pub count: u64,
    /// The label of the first in breadth-first order.
    pub example: String,
}

pub(crate) fn analyze(
    outline: &Outline,
    label: &dyn Fn(NodeIndex) -> String,
) -> Result<Analysis, ExportError> {
    if outline.is_cut() {
        return Err(ExportError::Conflict("an analysis needs every state, so it takes no depth"));
    }
    let distances = remaining::to_goals(outline, |_| 1);
    let farthest = distances.iter().flatten().max();
    let hardest = farthest.and_then(|&farthest| {
        let mut states = distances.iter().positions(|&distance| distance == Some(farthest));
        let example = label(NodeIndex::new(states.next()?));
        Some(Hardest { length: farthest.moves, count: 1 + states.count() as u64, example })
    });
    Ok(Analysis {
        states: outline.graph.node_count() as u64,
        moves: outline.graph.edge_count() as u64,
        goals: outline.goals().count() as u64,
        dead_ends: distances.iter().filter(|distance| distance.is_none()).count() as u64,
        // Tarjan's algorithm in petgraph recurses, and would overflow the stack on a long chain.
        components: kosaraju_scc(&outline.graph).len() as u64,
        hardest,
    })
}
