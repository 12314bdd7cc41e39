//! A short report on a whole state graph.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;
use petgraph::visit::Reversed;
use search_core::GoalLabel;

use crate::analysis::distances::{UNREACHED, hops};
use crate::error::ExportError;
use crate::limits;
use crate::model::graph::LabelledGraph;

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
    /// The states that reach no goal. That is all of them if the goal is out of reach, and none if
    /// the instance has [no goal](GoalLabel::NoGoal).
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

/// The states that an [`Analysis`] counts, for [`StateGraph::list`](crate::StateGraph::list).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateKind {
    /// Those of [`Analysis::goals`].
    Goals,
    /// Those of [`Analysis::dead_ends`].
    DeadEnds,
    /// Those of [`Analysis::hardest`].
    Hardest,
}

/// The fewest moves from each node to a goal, whatever they cost. The command and the explorer
/// both take their lists from here.
pub(crate) struct MovesToGoal {
    by_node: Vec<u32>,
    has_goal: bool,
    /// Those of the hardest states; `None` if no goal is reached.
    pub(crate) most: Option<u32>,
}

impl MovesToGoal {
    pub(crate) fn new(graph: LabelledGraph<'_>) -> Result<Self, ExportError> {
        if graph.is_cut() {
            let message = "an analysis needs every state, so it takes no depth";
            return Err(ExportError::Conflict(message));
        }
        let by_node = hops(Reversed(graph.inner), graph.goals(), graph.watch)?;
        let most = by_node.iter().copied().filter(|&moves| moves != UNREACHED).max();
        Ok(Self { by_node, has_goal: graph.labels.goal_label() != GoalLabel::NoGoal, most })
    }

    /// The nodes of one kind, in order.
    pub(crate) fn list(&self, kind: StateKind) -> Vec<NodeIndex> {
        let wanted = match kind {
            StateKind::Goals => Some(0),
            StateKind::DeadEnds => self.has_goal.then_some(UNREACHED),
            StateKind::Hardest => self.most,
        };
        let nodes = (0..self.by_node.len()).filter(|&node| Some(self.by_node[node]) == wanted);
        nodes.map(NodeIndex::new).collect()
    }
}

pub(crate) fn analyze(graph: LabelledGraph<'_>) -> Result<Analysis, ExportError> {
    let distances = MovesToGoal::new(graph)?;
    let hardest = distances.most.map(|length| {
        let nodes = distances.list(StateKind::Hardest);
        let example = graph.labels.state_label(nodes[0]);
        Hardest { length: length.into(), count: nodes.len() as u64, example }
    });
    // At worst each node is a component, with a list of its own, and each edge is on the stack.
    limits::reserve::<[Vec<NodeIndex>; 2]>(graph.node_count(), graph.watch)?;
    limits::reserve::<NodeIndex>(graph.edge_count(), graph.watch)?;
    Ok(Analysis {
        states: graph.node_count() as u64,
        moves: graph.edge_count() as u64,
        goals: graph.goals().count() as u64,
        dead_ends: distances.list(StateKind::DeadEnds).len() as u64,
        components: kosaraju_scc(graph.inner).len() as u64,
        hardest,
    })
}
