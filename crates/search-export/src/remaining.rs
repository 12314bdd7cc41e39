//! How far each state is from a goal, and whether that is known at all.
//!
//! In a graph that was cut at a depth, a way to a goal is optimal only if leaving the graph costs at
//! least as much, so the distance to the cut is measured too.

use std::ops::Add;

use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::outline::Outline;

/// Cost first and moves second, so that a best way never goes round a cycle of cost 0. No path of
/// `u64` costs overflows a `u128`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance {
    pub(crate) cost: u128,
    pub(crate) moves: u64,
}

impl Distance {
    fn of_move(cost: u64) -> Self {
        Self { cost: cost.into(), moves: 1 }
    }
}

impl Add for Distance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, moves: self.moves + other.moves }
    }
}

/// The best way to a goal among the states of the graph.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub(crate) distance: Distance,
    /// Its first move; `None` at a goal.
    pub(crate) first: Option<EdgeIndex>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Remaining {
    Exactly(Way),
    DeadEnd,
    /// A way through states beyond the cut could cost as little as `at_least`.
    Unknown {
        at_least: u128,
        within: Option<Way>,
    },
}

impl Remaining {
    pub(crate) fn way(self) -> Option<Way> {
        match self {
            Self::Exactly(way) => Some(way),
            Self::DeadEnd => None,
            Self::Unknown { within, .. } => within,
        }
    }
}

pub(crate) fn from_each_state(outline: &Outline) -> Vec<Remaining> {
    let graph = &outline.graph;
    let to_goal = to_goals(outline, |cost| cost);
    let exits = outline.exits.iter().map(|&(from, cost)| (from, Distance::of_move(cost)));
    let to_cut = to_nearest(outline, exits, |cost| cost);
    let remaining = |node: NodeIndex| {
        let within = to_goal[node.index()].map(|distance| {
            let best = graph.edges(node).filter(|edge| {
                let rest = to_goal[edge.target().index()];
                rest.is_some_and(|rest| Distance::of_move(edge.weight().cost) + rest == distance)
            });
            Way { distance, first: best.map(|edge| edge.id()).min() }
        });
        match (within, to_cut[node.index()]) {
            (Some(way), Some(cut)) if way.distance.cost <= cut.cost => Remaining::Exactly(way),
            (_, Some(cut)) => Remaining::Unknown { at_least: cut.cost, within },
            (Some(way), None) => Remaining::Exactly(way),
            (None, None) => Remaining::DeadEnd,
        }
    };
    graph.node_indices().map(remaining).collect()
}

/// Each state's distance to the nearest goal of the graph, where `price` turns a move's cost into
/// the one to count.
pub(crate) fn to_goals(outline: &Outline, price: fn(u64) -> u64) -> Vec<Option<Distance>> {
    to_nearest(outline, outline.goals().map(|goal| (goal, Distance::default())), price)
}

/// One search over the reversed moves, from an extra node that leads to every target.
fn to_nearest(
    outline: &Outline,
    targets: impl Iterator<Item = (NodeIndex, Distance)>,
    price: fn(u64) -> u64,
) -> Vec<Option<Distance>> {
    let mut reversed: DiGraph<(), Distance> =
        outline.graph.map(|_, _| (), |_, edge| Distance::of_move(price(edge.cost)));
    reversed.reverse();
    let origin = reversed.add_node(());
    reversed.extend_with_edges(targets.map(|(target, distance)| (origin, target, distance)));
    let found = dijkstra(&reversed, origin, None, |edge| *edge.weight());
    outline.graph.node_indices().map(|node| found.get(&node).copied()).collect()
}
