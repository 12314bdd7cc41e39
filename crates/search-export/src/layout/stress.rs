//! A layout in which distance on the page follows distance in moves, so clusters and the bridges
//! between them show: Ortmann, Klimenta and Brandes's sparse stress model (2016).
//!
//! Each node has a spring to each neighbour and to each of a few pivots, and a pivot's spring is
//! weighted by the nodes that it represents. In a small graph every node is a pivot, and the model is
//! exact.

use std::collections::HashMap;

use itertools::Itertools;
use petgraph::csr::Csr;
use petgraph::unionfind::UnionFind;
use search_runner::{Error, Watch};

use crate::layout::pivots::Pivots;
use crate::layout::vector::{Bounds, Vector};
use crate::limits;
use crate::model::graph::LabelledGraph;

/// Pivots times nodes, so a smaller graph gets more pivots, within the next two bounds.
const SPRING_BUDGET: usize = 2_000_000;
/// The initial positions always use this many.
const MIN_PIVOTS: usize = 40;
const MAX_PIVOTS: usize = 400;
const AXES: usize = 4;
const TRIAL_ROUNDS: usize = 12;
const ROUNDS: usize = 60;
const SPREADING_ROUNDS: usize = 24;
/// Nodes closer than this repel each other. It is also the side of a cell of the lookup grid.
const MIN_DISTANCE: f64 = 0.6;
/// The most nodes of one cell that repel a node, so that a crowded cell does not take quadratic time.
const MAX_SAMPLE: usize = 16;

/// A position for each node, with neighbours about 1 apart.
pub(crate) fn positions(graph: LabelledGraph<'_>) -> Result<Vec<Vector>, Error> {
    let mut positions = Model::new(graph)?.solve()?;
    for _ in 0..SPREADING_ROUNDS {
        spread(&mut positions, graph.watch)?;
    }
    // Put the start on the left, so that play reads from left to right.
    let centre = Bounds::around(positions.iter().copied()).centre;
    if positions.first().is_some_and(|start| start.x > centre.x) {
        positions.iter_mut().for_each(|position| position.x = -position.x);
    }
    Ok(positions)
}

/// The graph with one edge each way between neighbours. Starts that no moves connect are joined too.
fn connected_neighbours(graph: LabelledGraph<'_>) -> Result<Csr, Error> {
    let mut pairs = limits::with_capacity(2 * graph.edge_count(), graph.watch)?;
    limits::reserve::<(u32, u8)>(graph.node_count(), graph.watch)?;
    let mut components = UnionFind::<u32>::new(graph.node_count());
    for edge in graph.raw_edges().iter().filter(|edge| edge.source() != edge.target()) {
        let [a, b] = [edge.source(), edge.target()].map(|node| node.index() as u32);
        components.union(a, b);
        pairs.extend([(a, b), (b, a)]);
    }
    for start in graph.starts().map(|start| start.index() as u32) {
        if components.union(0, start) {
            pairs.extend([(0, start), (start, 0)]);
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    if pairs.is_empty() {
        return Ok(Csr::with_nodes(graph.node_count()));
    }
    limits::reserve::<usize>(pairs.len(), graph.watch)?;
    Ok(Csr::from_sorted_edges(&pairs).expect("the pairs are sorted and distinct"))
}

struct Model<'a> {
    neighbours: Csr,
    pivots: Pivots,
    /// For each pivot and each `d`, the nodes within `d` moves of it that have no nearer pivot.
    region_sizes: Vec<Vec<u32>>,
    watch: &'a Watch<'a>,
}

impl<'a> Model<'a> {
    fn new(graph: LabelledGraph<'a>) -> Result<Self, Error> {
        let neighbours = connected_neighbours(graph)?;
        let count = (SPRING_BUDGET / graph.node_count().max(1)).clamp(MIN_PIVOTS, MAX_PIVOTS);
        let pivots = Pivots::choose(&neighbours, count, graph.watch)?;
        let mut region_sizes = vec![Vec::new(); pivots.nodes.len()];
        for row in pivots.rows() {
            let Some(nearest) = row.iter().position_min() else { continue };
            let sizes = &mut region_sizes[nearest];
            let hops = row[nearest] as usize;
            sizes.resize(sizes.len().max(hops + 1), 0);
            sizes[hops] += 1;
        }
        for sizes in &mut region_sizes {
            (1..sizes.len()).for_each(|hops| sizes[hops] += sizes[hops - 1]);
        }
        Ok(Self { neighbours, pivots, region_sizes, watch: graph.watch })
    }

    fn solve(&self) -> Result<Vec<Vector>, Error> {
        let axes = self.pivots.project(MIN_PIVOTS, AXES, self.watch)?;
        // The two greatest axes can project one half of a symmetric puzzle onto the other, which
        // majorisation cannot undo. So the greatest axis is tried with each of the others.
        let mut best: Option<(f64, Vec<Vector>)> = None;
        for y in &axes[1..] {
            let mut trial = self.initial_positions(&axes[0], y)?;
            self.majorise(&mut trial, TRIAL_ROUNDS)?;
            let stress = self.stress(&trial);
            if best.as_ref().is_none_or(|best| stress < best.0) {
                best = Some((stress, trial));
            }
        }
        let (_, mut positions) = best.unwrap_or_default();
        self.majorise(&mut positions, ROUNDS)?;
        Ok(positions)
    }

    /// The projection, scaled so that a move is about 1 long, and jittered so that no nodes coincide.
    fn initial_positions(&self, x: &[f64], y: &[f64]) -> Result<Vec<Vector>, Error> {
        let projected = |node: usize| Vector::new(x[node], y[node]);
        let mut hops = 0.0;
        let mut lengths = 1e-9;
        for (pivot, &a) in self.pivots.nodes.iter().enumerate() {
            for &b in &self.pivots.nodes {
                hops += f64::from(self.pivots.row(b)[pivot]);
                lengths += (projected(a) - projected(b)).length();
            }
        }
        let jitter = |node: usize| Vector::spiral(node + 1).unit() * 0.1;
        let positions = (0..x.len()).map(|node| projected(node) * (hops / lengths) + jitter(node));
        limits::collect(positions, self.watch)
    }

    /// The other end, the length and the weight of each of a node's springs. A pivot `d` moves away
    /// represents the nodes of its region that lie within `d / 2` of it.
    fn springs(&self, node: usize) -> impl Iterator<Item = (usize, f64, f64)> {
        let near = self.neighbours.neighbors_slice(node as u32).iter();
        let near = near.map(|&other| (other as usize, 1.0, 1.0));
        let pivots = self.pivots.nodes.iter().zip(&self.region_sizes).zip(self.pivots.row(node));
        near.chain(pivots.map(|((&pivot, sizes), &hops)| {
            let represented = sizes[(hops as usize / 2).min(sizes.len() - 1)] as f32;
            let length = hops as f32;
            let weight = if hops > 1 { represented / (length * length) } else { 0.0 };
            (pivot, length.into(), weight.into())
        }))
    }

    /// In each round, each node moves to the weighted mean of where its springs would be at rest.
    fn majorise(&self, positions: &mut [Vector], rounds: usize) -> Result<(), Error> {
        for _ in 0..rounds {
            self.watch.check()?;
            for node in 0..positions.len() {
                let here = positions[node];
                let mut sum = here * 1e-9;
                let mut total = 1e-9;
                self.springs(node).for_each(|(other, length, weight)| {
                    let other = positions[other];
                    sum = sum + (other + (here - other).unit() * length) * weight;
                    total += weight;
                });
                positions[node] = sum * (1.0 / total);
            }
        }
        Ok(())
    }

    fn stress(&self, positions: &[Vector]) -> f64 {
        let terms = positions.iter().enumerate().flat_map(|(node, &here)| {
            self.springs(node).map(move |(other, length, weight)| {
                ((positions[other] - here).length() - length).powi(2) * weight
            })
        });
        terms.sum()
    }
}

/// Pushes apart, by one short step, the nodes that lie on top of each other.
fn spread(positions: &mut [Vector], watch: &Watch) -> Result<(), Error> {
    // Sort the nodes into the cells of a grid, so that a node's close neighbours are in nine cells.
    let cell_of = |at: Vector| [at.x, at.y].map(|value| (value / MIN_DISTANCE).floor() as i64);
    let nodes = positions.iter().enumerate().map(|(node, &at)| (cell_of(at), node, at));
    let mut sorted = limits::collect(nodes, watch)?;
    sorted.sort_unstable_by_key(|&(cell, node, _)| (cell, node));
    let groups = || sorted.chunk_by(|a, b| a.0 == b.0);
    let count = groups().count();
    limits::reserve_table::<([i64; 2], &[Vector])>(count, watch)?;
    let mut cells = HashMap::with_capacity(count);
    cells.extend(groups().map(|group| (group[0].0, group)));

    for (node, position) in positions.iter_mut().enumerate() {
        watch.check()?;
        let [column, row] = cell_of(*position);
        let around = (column - 1..=column + 1).cartesian_product(row - 1..=row + 1);
        let others = around.filter_map(|(x, y)| cells.get(&[x, y])).flat_map(|group| {
            (node..).take(group.len().min(MAX_SAMPLE)).map(|n| group[n % group.len()].2)
        });
        let offsets = others.map(|other| *position - other);
        let push: Vector =
            offsets.map(|away| away.unit() * (MIN_DISTANCE - away.length()).max(0.0)).sum();
        *position = *position + push.unit() * (push.length() * 0.4).min(MIN_DISTANCE / 4.0);
    }
    Ok(())
}
