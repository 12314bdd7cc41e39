//! The lines of a picture: which moves get one, how each bends, and where its label goes.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef as _;
use petgraph::{Incoming, Outgoing};
use search_runner::Error;

use crate::analysis::solution::Solution;
use crate::formats::dot::curve::Curve;
use crate::formats::dot::nodes::{Detail, Nodes};
use crate::formats::dot::options::{Edges, Layout};
use crate::formats::dot::text;
use crate::layout::vector::{Bounds, Vector};
use crate::limits;
use crate::model::graph::{EdgeRef, LabelledGraph};

/// The gap, in points, between lines that join the same two states.
const PARALLEL_GAP: f64 = 9.0;
/// A label is left out if it would cover this many of the points that are sampled along the lines.
const MAX_COVERED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Emphasis {
    Faint,
    Forward,
    Solution,
}

impl Emphasis {
    fn of(graph: LabelledGraph<'_>, solution: &Solution, edge: EdgeRef<'_>) -> Self {
        match graph.leads_deeper(edge) {
            _ if solution.contains(edge.id()) => Self::Solution,
            true => Self::Forward,
            false => Self::Faint,
        }
    }
}

/// There is one for almost every edge, so it is kept small and its curve is computed when needed.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) edge: EdgeRef<'a>,
    /// The move back, if this line stands for both.
    pub(super) reverse: Option<EdgeRef<'a>>,
    pub(super) emphasis: Emphasis,
    /// How far its middle lies to the left of a straight line; for a loop, how many lie inside it.
    bend: f64,
}

impl Line<'_> {
    pub(super) fn curve(&self, nodes: &Nodes<'_>) -> Curve {
        let from = nodes.border(self.edge.source());
        let to = nodes.border(self.edge.target());
        let whole = match self.edge.source() == self.edge.target() {
            true => Curve::self_loop(from, self.bend),
            false => Curve::bent(from.centre, to.centre, self.bend),
        };
        whole.between(from, to)
    }
}

pub(super) struct Lines<'a> {
    /// Sorted by edge.
    pub(super) all: Vec<Line<'a>>,
    /// The centre of each label that is drawn.
    pub(super) labels: HashMap<EdgeIndex, Vector>,
}

impl<'a> Lines<'a> {
    pub(super) fn route(
        graph: LabelledGraph<'a>,
        nodes: &Nodes<'_>,
        solution: &Solution,
        edges: Edges,
    ) -> Result<Self, Error> {
        let merges = edges == Edges::All && is_reversible(graph)?;
        let emphasis = |edge| Emphasis::of(graph, solution, edge);
        let later_end = |edge: &EdgeRef<'_>| edge.source().max(edge.target());
        let mut all: Vec<Line<'a>> = Vec::new();
        for node in graph.node_indices() {
            graph.watch.check()?;
            // The edges between two nodes are handled together, at the earlier of the two.
            let out = graph.inner.edges(node).filter(|edge| edge.target() >= node);
            let back = graph.inner.edges_directed(node, Incoming);
            let mut shown = out.chain(back.filter(|edge| edge.source() > node)).collect_vec();
            shown.retain(|&edge| edges == Edges::All || emphasis(edge) > Emphasis::Faint);
            // The boldest goes first, so it is the straightest, and a merged line points its way.
            shown.sort_unstable_by_key(|&edge| {
                (later_end(&edge), Reverse(emphasis(edge)), edge.id())
            });
            for parallel in shown.chunk_by(|a, b| later_end(a) == later_end(b)) {
                let first = all.len();
                // The lines that wait for their move back, by its source and its cost.
                let mut unmatched: HashMap<_, Vec<usize>> = HashMap::new();
                for &edge in parallel {
                    let cost = edge.weight().cost;
                    if let Some(line) = unmatched.get_mut(&(edge.source(), cost)).and_then(Vec::pop)
                    {
                        all[line].reverse = Some(edge);
                        continue;
                    }
                    if merges && edge.source() != edge.target() {
                        unmatched.entry((edge.target(), cost)).or_default().push(all.len());
                    }
                    // A line that goes both ways does not lead back, so it is never faint.
                    let least = if merges { Emphasis::Forward } else { Emphasis::Faint };
                    let emphasis = emphasis(edge).max(least);
                    let bend = bend(nodes, edge, all.len() - first);
                    limits::push(
                        &mut all,
                        Line { edge, reverse: None, emphasis, bend },
                        graph.watch,
                    )?;
                }
            }
        }
        all.sort_unstable_by_key(|line| line.edge.id());
        let mut labels = HashMap::new();
        if nodes.detail == Detail::MoveLabels {
            let bold = all.iter().filter(|line| line.emphasis > Emphasis::Faint);
            let boldest_first = bold.sorted_by_key(|line| Reverse(emphasis(line.edge)));
            labels = place_labels(graph, nodes, boldest_first.as_slice());
        }
        Ok(Self { all, labels })
    }

    /// `None` if the edge is not drawn, or only as the reverse of another.
    pub(super) fn of(&self, edge: EdgeIndex) -> Option<&Line<'a>> {
        Some(&self.all[self.all.binary_search_by_key(&edge, |line| line.edge.id()).ok()?])
    }
}

/// Whether each move can be paired with a move back that costs the same.
fn is_reversible(graph: LabelledGraph<'_>) -> Result<bool, Error> {
    graph.watch.check()?;
    let neighbours = |node, direction| {
        let other =
            |edge: EdgeRef<'_>| if direction == Outgoing { edge.target() } else { edge.source() };
        let edges = graph.edges_directed(node, direction);
        edges.map(|edge| (other(edge), edge.weight().cost)).sorted_unstable()
    };
    Ok(graph.node_indices().all(|node| neighbours(node, Outgoing).eq(neighbours(node, Incoming))))
}

/// The least bend that crosses the fewest states, for the `nth` line between two of them.
fn bend(nodes: &Nodes<'_>, edge: EdgeRef<'_>, nth: usize) -> f64 {
    let ends = [edge.source(), edge.target()];
    if ends[0] == ends[1] {
        return nth as f64;
    }
    let [start, end] = ends.map(|node| nodes.border(node).centre);
    let least = PARALLEL_GAP * nth as f64;
    let length = (end - start).length();
    if nodes.detail == Detail::Dots {
        let along_a_row = nodes.layout == Layout::Levels && start.y == end.y;
        return least / 3.0 + if along_a_row { length.sqrt() } else { 0.0 };
    }
    let step = 10.0 + length.sqrt() * 0.7;
    // In a puzzle's own layout, bending outwards is tried first, which keeps the inside clear.
    let middle = nodes.extent().centre;
    let [left, right] = [1.0, -1.0].map(|bend| Curve::bent(start, end, bend).at(0.5) - middle);
    let outside_is_right = nodes.layout == Layout::Puzzle && right.length() > left.length();
    let side = if outside_is_right { -1.0 } else { 1.0 };
    let others = (0..nodes.boxes.len()).map(NodeIndex::new).filter(|node| !ends.contains(node));
    let obstacles = others.map(|node| nodes.border(node).grown(3.0));
    let mut fewest_hits = usize::MAX;
    let mut best = least;
    for steps in [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0] {
        let bend = side * (steps * step + least.copysign(steps));
        let hits = Curve::bent(start, end, bend).hits(obstacles.clone());
        if hits < fewest_hits {
            fewest_hits = hits;
            best = bend;
        }
        if hits == 0 {
            break;
        }
    }
    best
}

/// Gives each line in turn the free spot beside it that covers least of the lines. A line gets none
/// if every spot would cover a state, another label, or too much of the lines.
fn place_labels(
    graph: LabelledGraph<'_>,
    nodes: &Nodes<'_>,
    lines: &[&Line<'_>],
) -> HashMap<EdgeIndex, Vector> {
    let mut taken = graph.node_indices().map(|node| nodes.border(node)).collect_vec();
    let line_points = lines.iter().flat_map(|line| line.curve(nodes).samples()).collect_vec();
    let covered = |spot: &Bounds| line_points.iter().filter(|&&at| spot.contains(at)).count();
    let mut labels = HashMap::new();
    for line in lines {
        let curve = line.curve(nodes);
        let size = text::move_size(graph, line.edge);
        let spots = [0.45, 0.3, 0.6, 0.2, 0.75].into_iter().cartesian_product([1.0, -1.0]);
        let spots = spots.map(|(t, side)| {
            let normal = (curve.at(t + 0.01) - curve.at(t)).unit().perpendicular() * side;
            let clear = (normal.x.abs() * size.x + normal.y.abs() * size.y) / 2.0 + 4.0;
            Bounds { centre: curve.at(t) + normal * clear, size }
        });
        let free = spots.filter(|spot| !taken.iter().any(|other| other.overlaps(*spot)));
        let Some(spot) = free.min_by_key(covered) else { continue };
        if covered(&spot) < MAX_COVERED || line.emphasis == Emphasis::Solution {
            taken.push(spot.grown(2.0));
            labels.insert(line.edge.id(), spot.centre);
        }
    }
    labels
}
