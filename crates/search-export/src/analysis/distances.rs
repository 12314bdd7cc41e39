//! Distances in a graph: in edges from any set of nodes, and in cost from each state to a goal.
//!
//! On a graph cut by depth, a cheaper path may run through the states left out. So the cost of
//! leaving the graph is measured too, and a path is known to be optimal only if it costs no more.

use std::ops::Add;

use petgraph::adj;
use petgraph::algo::dijkstra::with_dynamic_goal;
use petgraph::graph::NodeIndex;
use petgraph::visit::{Bfs, EdgeRef as _, IntoNeighbors, NodeIndexable, VisitMap, Visitable};
use search_runner::{Error, Watch};

use crate::limits;
use crate::model::graph::{EdgeRef, LabelledGraph};

/// In place of a number of hops, where there is no path.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// By node, the fewest edges from any of the sources, which must be distinct.
pub(crate) fn hops<G: IntoNeighbors + NodeIndexable + Visitable>(
    graph: G,
    sources: impl IntoIterator<Item = G::NodeId>,
    watch: &Watch,
) -> Result<Vec<u32>, Error> {
    let mut hops = limits::filled(UNREACHED, graph.node_bound(), watch)?;
    let mut search = Bfs { stack: sources.into_iter().collect(), discovered: graph.visit_map() };
    for &source in &search.stack {
        search.discovered.visit(source);
    }
    // Each turn begins with one whole level in the queue, and ends with the next.
    let mut depth = 0;
    while !search.stack.is_empty() {
        for _ in 0..search.stack.len() {
            let node = search.next(graph).expect("the queue is not empty");
            hops[graph.to_index(node)] = depth;
        }
        depth += 1;
    }
    Ok(hops)
}

/// Ordered by cost and then by moves, so that a best path never follows a cycle of cost 0. No path
/// of `u64` costs overflows a `u128`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance {
    pub(crate) cost: u128,
    pub(crate) moves: u64,
}

impl Distance {
    const INFINITE: Self = Self { cost: u128::MAX, moves: u64::MAX };

    fn of_move(cost: u64) -> Self {
        Self { cost: cost.into(), moves: 1 }
    }

    fn finite(self) -> Option<Self> {
        (self != Self::INFINITE).then_some(self)
    }
}

impl Add for Distance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, moves: self.moves + other.moves }
    }
}

pub(crate) struct GoalDistances<'a> {
    graph: LabelledGraph<'a>,
    to_goal: Vec<Distance>,
    /// To the nearest state left out; empty if there is none.
    to_cut: Vec<Distance>,
}

impl<'a> GoalDistances<'a> {
    pub(crate) fn new(graph: LabelledGraph<'a>) -> Result<Self, Error> {
        let mut goals = graph.goals().map(|goal| (goal, Distance::default()));
        let mut exits = graph.cut_moves.iter().map(|cut| (cut.source, Distance::of_move(cut.cost)));
        let to_goal = to_nearest(graph, &mut goals)?;
        let to_cut = if graph.is_cut() { to_nearest(graph, &mut exits)? } else { Vec::new() };
        Ok(Self { graph, to_goal, to_cut })
    }

    /// The length of the best path to a goal that stays inside the graph.
    pub(crate) fn inside(&self, node: NodeIndex) -> Option<Distance> {
        self.to_goal[node.index()].finite()
    }

    /// The first edge of that path; `None` at a goal, or if there is no path. Of several that are
    /// as good, it is the one that the puzzle emits first.
    pub(crate) fn first_edge(&self, node: NodeIndex) -> Option<EdgeRef<'a>> {
        let whole = self.inside(node)?;
        let is_best = |edge: &EdgeRef<'_>| {
            let step = Distance::of_move(edge.weight().cost);
            self.inside(edge.target()).is_some_and(|rest| step + rest == whole)
        };
        self.graph.inner.edges(node).filter(is_best).min_by_key(|edge| edge.id())
    }

    /// A lower bound on the cost to a goal, if a path through the states left out could be the best.
    /// `None` means that [`inside`](Self::inside) is exact.
    pub(crate) fn lower_bound(&self, node: NodeIndex) -> Option<u128> {
        let to_cut = self.to_cut.get(node.index())?.finite()?;
        (to_cut.cost < self.to_goal[node.index()].cost).then_some(to_cut.cost)
    }
}

/// Each node's distance to the nearest target, where each target adds the distance given with it.
///
/// petgraph's Dijkstra has one source. So it runs on the reversed graph, from an extra node that has
/// an edge to each target.
fn to_nearest(
    graph: LabelledGraph<'_>,
    targets: &mut dyn Iterator<Item = (NodeIndex, Distance)>,
) -> Result<Vec<Distance>, Error> {
    let watch = graph.watch;
    let mut reversed = adj::List::<Distance>::with_capacity(graph.node_count() + 1);
    for node in graph.node_indices() {
        watch.check()?;
        let incoming = graph.edges_directed(node, petgraph::Incoming);
        let back = |edge: EdgeRef<'_>| {
            (edge.source().index() as u32, Distance::of_move(edge.weight().cost))
        };
        reversed.add_node_from_edges(incoming.map(back));
    }
    let source = reversed.add_node_from_edges(targets.map(|(node, to)| (node.index() as u32, to)));

    limits::reserve_table::<(u32, Distance)>(graph.node_count(), watch)?;
    // To stop at a limit, the search is told that it has reached its goal.
    let mut status = Ok(());
    let must_stop = |_: &u32| {
        status = watch.check();
        status.is_err()
    };
    let found = with_dynamic_goal(&reversed, source, must_stop, |edge| *edge.weight()).scores;
    status?;
    drop(reversed);
    let by_node = (0..source).map(|node| found.get(&node).copied().unwrap_or(Distance::INFINITE));
    limits::collect(by_node, watch)
}
