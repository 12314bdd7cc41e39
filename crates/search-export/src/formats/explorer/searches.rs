//! The searches that the page replays, as JSON. `page/model/data.js` declares the same shape as the
//! type `Searches`.
//!
//! Each is a run of [`Search::steps`] on the page's graph as a puzzle of node numbers. So it is
//! compiled once, and stays inside a graph that was cut by depth.
//!
//! A frontier for each step would take quadratic room. So a step says only which nodes of the search
//! tree join the frontier and which leave it, and the page sorts those that wait. Most numbers are
//! written as differences from the one before, which repeat and so compress well.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::{iter, mem};

use itertools::Itertools;
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef as _;
use search_core::{Backwards, Puzzle};
use search_runner::{
    Answer, Error, Limit, Priority, Search, Step, Steps, Strategy, TreeNode, Watch,
};
use serde::Serialize;

use crate::error::ExportError;
use crate::formats::explorer::playable::{Playable, WayBack};
use crate::limits;
use crate::model::graph::{Graph, LabelledGraph};
use crate::output::{JsonObject, Output};

/// The most steps that are kept of a strategy that may take exponentially many.
const MAX_REPEATING_STEPS: usize = 10_000;
/// On a graph up to this size, a beam must be narrow to drop any node.
const SMALL_GRAPH: usize = 1_000;
const UNSUITED: ExportError = ExportError::Conflict(
    "a strategy to watch needs a heuristic or a way back from the goal, which this page lacks",
);

/// Every strategy, with a limit, a weight and a width that show what it does on this graph.
fn usual_strategies(graph: LabelledGraph<'_>) -> Vec<Strategy> {
    let nearest_goal = graph.goals().next().unwrap_or(NodeIndex::new(graph.node_count() - 1));
    vec![
        Strategy::BreadthFirst,
        Strategy::DepthFirst,
        Strategy::DepthLimited(graph[nearest_goal].depth),
        Strategy::IterativeDeepening,
        Strategy::UniformCost,
        Strategy::Bidirectional,
        Strategy::Greedy,
        Strategy::AStar,
        Strategy::IdaStar,
        Strategy::WeightedAStar(2.0),
        Strategy::Beam(if graph.node_count() <= SMALL_GRAPH { 2 } else { 100 }),
    ]
}

fn title(strategy: Strategy) -> String {
    match strategy {
        Strategy::BreadthFirst => "Breadth-first".to_owned(),
        Strategy::DepthFirst => "Depth-first".to_owned(),
        Strategy::IterativeDeepening => "Iterative deepening".to_owned(),
        Strategy::UniformCost => "Uniform cost".to_owned(),
        Strategy::DepthLimited(limit) => format!("Depth-limited to {limit}"),
        Strategy::Bidirectional => "Bidirectional".to_owned(),
        Strategy::Greedy => "Greedy".to_owned(),
        Strategy::AStar => "A*".to_owned(),
        Strategy::IdaStar => "IDA*".to_owned(),
        Strategy::WeightedAStar(weight) => format!("A* with weight {weight}"),
        Strategy::Beam(width) => format!("Beam of {width}"),
        other => other.to_string(),
    }
}

/// Whether it forgets the states that it has left, and so expands them again and again.
fn repeats(strategy: Strategy) -> bool {
    matches!(strategy, Strategy::DepthLimited(_) | Strategy::IterativeDeepening | Strategy::IdaStar)
}

/// Whether the newest nodes come first in its frontier. In any other, the least f does.
fn has_stack(strategy: Strategy) -> bool {
    strategy == Strategy::DepthFirst || repeats(strategy)
}

/// A graph's nodes as states, and its edges as moves.
struct Nodes<'a> {
    graph: &'a Graph,
    has_costs: bool,
    cost_decimals: u8,
    /// By node; `None` if the puzzle has no heuristic.
    estimates: Option<Vec<u64>>,
    way_back: Option<WayBack<'a>>,
}

impl<'a> Nodes<'a> {
    fn new(graph: LabelledGraph<'a>, puzzle: &'a dyn Playable) -> Result<Self, Error> {
        let mut estimates = None;
        if graph.starts().any(|start| puzzle.heuristic(start).is_some()) {
            let all = estimates.insert(limits::with_capacity(graph.node_count(), graph.watch)?);
            for node in graph.node_indices() {
                graph.watch.check()?;
                all.push(puzzle.heuristic(node).unwrap_or(0));
            }
        }
        let cost_decimals = graph.labels.cost_decimals();
        Ok(Self {
            graph: graph.inner,
            has_costs: graph.has_costs,
            cost_decimals,
            estimates,
            way_back: puzzle.way_back(),
        })
    }

    /// What the puzzle lacks for this strategy.
    fn lacks(&self, strategy: Strategy) -> Option<&'static str> {
        match strategy {
            Strategy::Bidirectional => {
                self.way_back.is_none().then_some("a way back from the goal")
            }
            _ => (strategy.needs_heuristic() && self.estimates.is_none()).then_some("a heuristic"),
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

    fn cost_decimals(&self) -> u8 {
        self.cost_decimals
    }

    fn backwards(&self) -> Option<impl Backwards<usize>> {
        self.way_back.as_ref()
    }

    fn heuristic(&self, &node: &usize) -> Option<u64> {
        Some(self.estimates.as_ref()?[node])
    }
}

/// A node of the search tree: its node of the graph less that of the row before, and the index of its
/// g, h and f.
#[derive(Serialize)]
struct NodeRow(i64, usize);

/// The tree node that is expanded, less that of the step before; the roots, if an iteration begins
/// here; the children; and the other tree nodes that leave the frontier, each less the expanded one.
/// Tree nodes are numbered in the order of their rows.
#[derive(Serialize)]
struct StepRow(i64, Vec<NodeRow>, Vec<NodeRow>, Vec<i64>);

fn difference(value: usize, base: usize) -> i64 {
    value as i64 - base as i64
}

/// They are ordered as a frontier is: by f, and then with the goals' side first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Values {
    f: Priority,
    is_forward: bool,
    g: u64,
    h: Option<u64>,
}

/// g, h and f as text; a rank, by which the page can sort exactly; and whether g is from a goal.
#[derive(Serialize)]
struct ValuesRow(String, Option<String>, String, usize, bool);

/// Follows the frontier of one search, and turns each step into its row.
#[derive(Default)]
struct Recorder {
    /// The number of rows of tree nodes so far.
    count: usize,
    last_node: usize,
    last_expanded: usize,
    /// The row of each tree node in the frontier, by its id.
    waiting: HashMap<u64, usize>,
    /// The id of the latest tree node of each node of the graph, on either side of the search.
    latest: HashMap<(usize, bool), u64>,
    /// The index of each set of values that some tree node has.
    values: BTreeMap<Values, usize>,
}

impl Recorder {
    /// `frontier` is the true one after the step. It must be given if the step begins an iteration,
    /// or drops a node for any reason but a cheaper way to its state.
    fn row(&mut self, step: &Step<usize>, frontier: Option<&[TreeNode<usize>]>) -> StepRow {
        let known = frontier.unwrap_or_default().iter().chain([&step.node]);
        let starts =
            known.filter(|node| node.parent.is_none() && !self.waiting.contains_key(&node.id));
        let starts = starts.sorted_by_key(|node| node.id).map(|node| self.add(node)).collect();
        let expanded = self.waiting.remove(&step.node.id).expect("an expanded node has waited");

        let mut replaced = Vec::new();
        let mut children = Vec::new();
        for child in &step.children {
            replaced.extend(self.latest.get(&(child.state, child.is_backward)).copied());
            children.push(self.add(child));
        }
        let gone = match frontier {
            Some(frontier) => {
                let kept: HashSet<u64> = frontier.iter().map(|node| node.id).collect();
                self.waiting.keys().copied().filter(|id| !kept.contains(id)).sorted().collect()
            }
            None => replaced,
        };
        let dropped = gone.iter().filter_map(|id| self.waiting.remove(id));
        let dropped = dropped.map(|row| difference(row, expanded)).collect();
        let before = mem::replace(&mut self.last_expanded, expanded);
        StepRow(difference(expanded, before), starts, children, dropped)
    }

    fn add(&mut self, node: &TreeNode<usize>) -> NodeRow {
        self.waiting.insert(node.id, self.count);
        self.latest.insert((node.state, node.is_backward), node.id);
        self.count += 1;
        let unused = self.values.len();
        let values = Values { f: node.f, is_forward: !node.is_backward, g: node.g, h: node.h };
        let before = mem::replace(&mut self.last_node, node.state);
        NodeRow(difference(node.state, before), *self.values.entry(values).or_insert(unused))
    }

    fn value_rows(&self) -> impl Iterator<Item = ValuesRow> {
        let keys = self.values.keys().map(|values| (values.f, values.is_forward)).collect_vec();
        let in_order = self.values.iter().sorted_by_key(|&(_, index)| index);
        in_order.map(move |(&Values { f, is_forward, g, h }, _)| {
            let rank = keys.partition_point(|&other| other < (f, is_forward));
            ValuesRow(g.to_string(), h.map(|h| h.to_string()), f.to_string(), rank, !is_forward)
        })
    }
}

/// How a search ends.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Ending {
    Goal {
        cost: String,
        path: Vec<usize>,
    },
    NoGoal,
    /// It had dropped nodes, so that its empty frontier proves nothing.
    GaveUp,
    /// The page holds only its first steps.
    GoesOn,
}

pub(super) fn write(
    graph: LabelledGraph<'_>,
    puzzle: &dyn Playable,
    chosen: &[Strategy],
    out: &mut Output<'_>,
) -> Result<(), ExportError> {
    let nodes = Nodes::new(graph, puzzle)?;
    let others = usual_strategies(graph).into_iter().filter(|usual| !chosen.contains(usual));
    let mut json = JsonObject::begin(out)?;
    json.field("chosen", chosen.len())?;
    let cell = |node| graph.labels.picture(node).and_then(|picture| picture.cell);
    let on_map = graph.node_indices().take(cell(NodeIndex::new(0)).map_or(0, |_| usize::MAX));
    json.array("cells", on_map.map(|node| graph.watch.check().map(|()| cell(node))))?;
    json.objects("records", chosen.iter().copied().chain(others), |strategy, json| {
        json.field("name", strategy.to_string())?;
        json.field("title", title(strategy))?;
        json.field("lacks", nodes.lacks(strategy))?;
        match nodes.lacks(strategy) {
            None => write_search(&nodes, strategy, graph.watch, json),
            Some(_) if chosen.contains(&strategy) => Err(UNSUITED),
            Some(_) => Ok(()),
        }
    })?;
    json.end()
}

fn write_search(
    nodes: &Nodes<'_>,
    strategy: Strategy,
    watch: &Watch,
    json: &mut JsonObject<'_, '_>,
) -> Result<(), ExportError> {
    // The search has a watch of its own, without the user's limits, so its room is reserved here.
    limits::reserve_table::<TreeNode<usize>>(nodes.graph.node_count(), watch)?;
    let mut steps = Search::new(nodes).steps(strategy)?;
    let mut recorder = Recorder::default();
    let most = if repeats(strategy) { MAX_REPEATING_STEPS } else { usize::MAX };
    // Listing a large frontier is slow, so it is done only where the step does not tell enough.
    let prunes = repeats(strategy) || matches!(strategy, Strategy::Beam(_));
    let next_row = || {
        let step = steps.next()?;
        // Breadth-first search ends on generating a goal, which so never joins the frontier.
        let ends_early = strategy == Strategy::BreadthFirst
            && step.children.iter().any(|child| nodes.is_goal(&child.state));
        let frontier = (step.number == 1 || prunes || ends_early).then(|| steps.frontier());
        let frontier = watch.check().and(frontier.transpose());
        Some(frontier.map(|frontier| recorder.row(&step, frontier.as_deref())))
    };
    json.field("hasStack", has_stack(strategy))?;
    json.array("steps", iter::from_fn(next_row).take(most))?;
    json.array("values", recorder.value_rows().map(Ok))?;
    let ending = if steps.next().is_some() { Ending::GoesOn } else { ending(steps)? };
    Ok(json.field("ending", ending)?)
}

fn ending(steps: Steps<'_, Nodes<'_>>) -> Result<Ending, Error> {
    let answer = match steps.finish() {
        // One strategy may stray along a path too dear to add up, where the page's solution is not.
        Err(Error::CostOverflow) => return Ok(Ending::GaveUp),
        finding => finding?.answer,
    };
    Ok(match answer {
        Answer::Solved(solution) | Answer::Found(solution) => {
            Ending::Goal { cost: solution.cost.to_string(), path: solution.states }
        }
        Answer::Impossible(_) => Ending::NoGoal,
        Answer::GaveUp(stop) if matches!(stop.limit, Limit::Beam | Limit::Depth) => Ending::GaveUp,
        Answer::GaveUp(stop) => return Err(Error::GaveUp(stop)),
    })
}
