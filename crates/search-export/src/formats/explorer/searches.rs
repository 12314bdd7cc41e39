//! The searches that the page replays, as JSON. `page/model/data.js` declares the same shape as the type
//! `SearchRecord`.
//!
//! Each is a run of [`Search::steps`] on the page's graph as a puzzle of node numbers. So it is
//! compiled once, and stays inside a graph that was cut by depth.

use std::io::Write;

use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef as _;
use search_core::Puzzle;
use search_runner::{Answer, Error, Search, Step, Strategy, TreeNode, Watch};
use serde::Serialize;

use crate::error::ExportError;
use crate::formats::explorer::playable::Playable;
use crate::limits;
use crate::model::graph::{Graph, LabelledGraph};
use crate::output::{JsonObject, Output};

/// Those that start again are left out, because they may take exponentially many steps.
const STRATEGIES: [(&str, Strategy); 5] = [
    ("Breadth-first", Strategy::BreadthFirst),
    ("Depth-first", Strategy::DepthFirst),
    ("Uniform cost", Strategy::UniformCost),
    ("Greedy", Strategy::Greedy),
    ("A*", Strategy::AStar),
];

/// A graph's nodes as states, and its edges as moves.
struct Nodes<'a> {
    graph: &'a Graph,
    has_costs: bool,
    /// By node; `None` if the puzzle has no heuristic.
    estimates: Option<Vec<u64>>,
}

impl<'a> Nodes<'a> {
    fn new(graph: LabelledGraph<'a>, puzzle: &dyn Playable) -> Result<Self, Error> {
        let mut estimates = None;
        if graph.starts().any(|start| puzzle.heuristic(start).is_some()) {
            let all = estimates.insert(limits::with_capacity(graph.node_count(), graph.watch)?);
            for node in graph.node_indices() {
                graph.watch.check()?;
                all.push(puzzle.heuristic(node).unwrap_or(0));
            }
        }
        Ok(Self { graph: graph.inner, has_costs: graph.has_costs, estimates })
    }

    /// Whether the strategy can run, and is no other strategy in disguise.
    fn suits(&self, strategy: Strategy) -> bool {
        match strategy {
            Strategy::UniformCost => self.has_costs,
            _ => self.estimates.is_some() || !strategy.needs_heuristic(),
        }
    }
}

impl Puzzle for Nodes<'_> {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn starts(&self) -> Vec<usize> {
        (0..self.graph.node_weights().take_while(|node| node.start).count()).collect()
    }

    fn moves(&self, &node: &usize, emit: &mut impl FnMut(usize, usize)) {
        let edges = Vec::from_iter(self.graph.edges(NodeIndex::new(node)));
        edges.iter().rev().for_each(|edge| emit(edge.id().index(), edge.target().index()));
    }

    fn is_goal(&self, &node: &usize) -> bool {
        self.graph[NodeIndex::new(node)].goal
    }

    fn cost(&self, _: &usize, &edge: &usize) -> Option<u64> {
        self.has_costs.then(|| self.graph[EdgeIndex::new(edge)].cost)
    }

    fn heuristic(&self, &node: &usize) -> Option<u64> {
        Some(self.estimates.as_ref()?[node])
    }
}

/// The node that is expanded, the nodes that this adds to the frontier, and its g and h.
#[derive(Serialize)]
struct StepRow(usize, Vec<usize>, String, Option<String>);

pub(super) fn write(
    graph: LabelledGraph<'_>,
    puzzle: &dyn Playable,
    out: &mut Output<'_>,
) -> Result<(), ExportError> {
    let nodes = Nodes::new(graph, puzzle)?;
    let suited = STRATEGIES.into_iter().filter(|&(_, strategy)| nodes.suits(strategy));
    for (n, (name, strategy)) in suited.enumerate() {
        out.write_all(if n == 0 { b"[" } else { b"," })?;
        let mut json = JsonObject::begin(out)?;
        json.field("name", name)?;
        write_search(&nodes, strategy, graph.watch, &mut json)?;
        json.end()?;
    }
    Ok(out.write_all(b"]")?)
}

fn write_search(
    nodes: &Nodes<'_>,
    strategy: Strategy,
    watch: &Watch,
    json: &mut JsonObject<'_, '_>,
) -> Result<(), ExportError> {
    // The search has a watch of its own, without the user's limits, so its room is reserved here.
    limits::reserve::<TreeNode<usize>>(nodes.graph.node_count(), watch)?;
    let mut steps = Search::new(nodes).steps(strategy)?;
    // Breadth-first search ends on generating a goal, which so never joins the frontier.
    let waits = |node: &usize| strategy != Strategy::BreadthFirst || !nodes.is_goal(node);
    let row = |Step { node, children, .. }: Step<usize>| {
        let added = children.iter().map(|child| child.state).filter(waits).collect();
        let row = StepRow(node.state, added, node.g.to_string(), node.h.map(|h| h.to_string()));
        watch.check().map(|()| row)
    };
    json.array("steps", steps.by_ref().map(row))?;
    let answer = match steps.finish() {
        // One strategy may stray along a path too dear to add up, where the page's solution is not.
        Err(Error::CostOverflow) => None,
        finding => Some(finding?.answer),
    };
    if let Some(Answer::GaveUp(stop)) = answer {
        return Err(Error::GaveUp(stop).into());
    }
    let solution = answer.as_ref().and_then(|answer| answer.solution());
    json.field("cost", solution.map(|solution| solution.cost.to_string()))?;
    json.array("path", solution.iter().flat_map(|solution| &solution.states).map(Ok))
}
