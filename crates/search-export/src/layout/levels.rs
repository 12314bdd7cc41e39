//! One row for each depth: Sugiyama's method, with the layers given by breadth-first search.
//!
//! Only the moves that lead one level deeper are considered. Each row is ordered by barycentres, and
//! then its nodes are moved as close to their neighbours as that order allows.

use std::ops::Range;

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef as _;
use search_runner::{Error, Watch};

use crate::analysis::solution::Solution;
use crate::layout::vector::Vector;
use crate::limits;
use crate::model::graph::LabelledGraph;

const ORDERING_SWEEPS: usize = 12;
/// Placement sweeps times nodes, so a smaller graph gets more sweeps, within the next two bounds.
const PLACEMENT_BUDGET: usize = 500_000;
const MIN_SWEEPS: usize = 24;
const MAX_SWEEPS: usize = 1_000;
/// The weight of the solution's edges, where others have 1, so that it is drawn straight.
const SOLUTION_WEIGHT: f32 = 40.0;

/// For each node, its neighbours in one adjacent row, and the weight of the edge to each.
type Neighbours = Vec<Vec<(u32, f32)>>;

struct Rows<'a> {
    /// Each row's part of `order`.
    rows: Vec<Range<usize>>,
    /// The nodes, row by row and from left to right.
    order: Vec<usize>,
    above: Neighbours,
    below: Neighbours,
    x: Vec<f64>,
    watch: &'a Watch<'a>,
}

/// A position for each node. Rows are 1 apart, and the nodes of a row at least 1.
/// The ordering starts from the `initial` positions, if there are any.
pub(crate) fn positions(
    graph: LabelledGraph<'_>,
    solution: Option<&Solution>,
    initial: Option<&[Vector]>,
) -> Result<Vec<Vector>, Error> {
    let mut rows = Rows::new(graph, solution)?;
    if let Some(initial) = initial {
        for row in &rows.rows {
            rows.order[row.clone()].sort_by(|&a, &b| initial[a].x.total_cmp(&initial[b].x));
        }
    }
    rows.reduce_crossings()?;
    rows.place()?;
    let position = |(node, &x)| Vector::new(x, -(graph[NodeIndex::new(node)].depth as f64));
    limits::collect(rows.x.iter().enumerate().map(position), graph.watch)
}

impl<'a> Rows<'a> {
    fn new(graph: LabelledGraph<'a>, solution: Option<&Solution>) -> Result<Self, Error> {
        let watch = graph.watch;
        let mut above: Neighbours = limits::filled(Vec::new(), graph.node_count(), watch)?;
        let mut below: Neighbours = limits::filled(Vec::new(), graph.node_count(), watch)?;
        for edge in graph.edge_references().filter(|&edge| graph.leads_deeper(edge)) {
            watch.check()?;
            let is_bold = solution.is_some_and(|solution| solution.contains(edge.id()));
            let weight = if is_bold { SOLUTION_WEIGHT } else { 1.0 };
            above[edge.target().index()].push((edge.source().index() as u32, weight));
            below[edge.source().index()].push((edge.target().index() as u32, weight));
        }
        let mut rows = limits::with_capacity(graph.levels().count(), watch)?;
        rows.extend(graph.levels());
        let order = limits::collect(0..graph.node_count(), watch)?;
        let x = limits::filled(0.0, graph.node_count(), watch)?;
        Ok(Self { rows, order, above, below, x, watch })
    }

    fn centre_rows(&mut self) {
        self.rows.iter().for_each(|row| centre(&self.order[row.clone()], &mut self.x));
    }

    /// Sweeps down and up, and keeps the order with the fewest crossings.
    fn reduce_crossings(&mut self) -> Result<(), Error> {
        self.centre_rows();
        let mut best = limits::collect(self.order.iter().copied(), self.watch)?;
        let mut fewest = self.crossings()?;
        for sweep in 0..ORDERING_SWEEPS {
            self.watch.check()?;
            let fixed = if sweep % 2 == 0 { &self.above } else { &self.below };
            for depth in sweep_order(sweep, self.rows.len()) {
                let row = &mut self.order[self.rows[depth].clone()];
                // A barycentre depends on other rows only, so it can take the place of the node's x.
                for &node in row.iter().filter(|&&node| !fixed[node].is_empty()) {
                    let sum: f64 = fixed[node].iter().map(|&(n, _)| self.x[n as usize]).sum();
                    self.x[node] = sum / fixed[node].len() as f64;
                }
                row.sort_by(|&a, &b| self.x[a].total_cmp(&self.x[b]));
                centre(row, &mut self.x);
            }
            let crossings = self.crossings()?;
            if crossings < fewest {
                fewest = crossings;
                best.copy_from_slice(&self.order);
            }
        }
        self.order = best;
        self.centre_rows();
        Ok(())
    }

    fn crossings(&self) -> Result<usize, Error> {
        // Two edges between two rows cross if their lower ends are in the other order than their upper.
        let mut crossings = 0;
        let mut ends = Vec::new();
        for row in &self.rows {
            self.watch.check()?;
            ends.clear();
            for &node in &self.order[row.clone()] {
                let first = ends.len();
                for &(child, _) in &self.below[node] {
                    limits::push(&mut ends, self.x[child as usize], self.watch)?;
                }
                ends[first..].sort_by(f64::total_cmp);
            }
            crossings += inversions(&mut ends);
        }
        Ok(crossings)
    }

    /// Moves each node towards its neighbours again and again, then straightens what it can.
    fn place(&mut self) -> Result<(), Error> {
        let widest = self.rows.iter().map(Range::len).max().unwrap_or(0);
        let mut pools = limits::with_capacity(widest, self.watch)?;
        let sweeps = (PLACEMENT_BUDGET / self.x.len().max(1)).clamp(MIN_SWEEPS, MAX_SWEEPS);
        for sweep in 0..sweeps {
            self.watch.check()?;
            for depth in sweep_order(sweep, self.rows.len()) {
                self.place_row(depth, Self::mean_of_neighbours, &mut pools);
            }
        }
        (0..self.rows.len())
            .for_each(|depth| self.place_row(depth, Self::under_parent, &mut pools));
        Ok(())
    }

    fn mean_of_neighbours(&self, node: usize) -> WeightedX {
        let neighbours = self.above[node].iter().chain(&self.below[node]);
        let all = neighbours.map(|&(n, weight)| WeightedX::new(self.x[n as usize], weight.into()));
        all.fold(WeightedX::new(self.x[node], 1e-6), WeightedX::mean)
    }

    /// Puts a node of the solution, or an only child, straight under its parent. Others stay.
    fn under_parent(&self, node: usize) -> WeightedX {
        let parents = &self.above[node][..];
        match (parents.iter().find(|parent| parent.1 == SOLUTION_WEIGHT), parents) {
            (Some(&(parent, _)), _) => WeightedX::new(self.x[parent as usize], 1e9),
            (_, &[(parent, _)]) if self.below[parent as usize].len() == 1 => {
                WeightedX::new(self.x[parent as usize], 9.0)
            }
            _ => WeightedX::new(self.x[node], 1.0),
        }
    }

    fn place_row(
        &mut self,
        depth: usize,
        target: impl Fn(&Self, usize) -> WeightedX,
        pools: &mut Vec<Pool>,
    ) {
        let row = &self.order[self.rows[depth].clone()];
        pool_adjacent_violators(row.iter().map(|&node| target(self, node)), pools);
        row.iter().zip(unpool(pools)).for_each(|(&node, x)| self.x[node] = x);
    }
}

fn sweep_order(sweep: usize, rows: usize) -> impl Iterator<Item = usize> {
    (0..rows).map(move |row| if sweep.is_multiple_of(2) { row } else { rows - 1 - row })
}

fn centre(row: &[usize], x: &mut [f64]) {
    for (rank, &node) in row.iter().enumerate() {
        x[node] = rank as f64 - (row.len() - 1) as f64 / 2.0;
    }
}

/// Sorts the values, and counts the pairs that were out of order.
fn inversions(values: &mut [f64]) -> usize {
    if values.len() < 2 {
        return 0;
    }
    let (left, right) = values.split_at_mut(values.len() / 2);
    let within = inversions(left) + inversions(right);
    let across: usize = left.iter().map(|a| right.partition_point(|b| b < a)).sum();
    values.sort_by(f64::total_cmp);
    within + across
}

/// A target position in a row, and its weight in a least-squares fit.
#[derive(Clone, Copy)]
struct WeightedX {
    x: f64,
    weight: f64,
}

impl WeightedX {
    fn new(x: f64, weight: f64) -> Self {
        Self { x, weight }
    }

    fn mean(self, other: Self) -> Self {
        let weight = self.weight + other.weight;
        Self { x: (self.x * self.weight + other.x * other.weight) / weight, weight }
    }
}

/// A run of ranks that are placed side by side, and the offset that they share.
type Pool = (WeightedX, Range<usize>);

/// Fits positions to the targets, keeping their order and a gap of at least 1. Once each target's
/// rank is subtracted from it, this is isotonic regression.
fn pool_adjacent_violators(targets: impl Iterator<Item = WeightedX>, pools: &mut Vec<Pool>) {
    for (rank, target) in targets.enumerate() {
        let mut offset = WeightedX::new(target.x - rank as f64, target.weight);
        let mut first = rank;
        while let Some((before, ranks)) = pools.pop_if(|(before, _)| before.x > offset.x) {
            offset = offset.mean(before);
            first = ranks.start;
        }
        pools.push((offset, first..rank + 1));
    }
}

/// Empties the pools into a position for each rank.
fn unpool(pools: &mut Vec<Pool>) -> impl Iterator<Item = f64> {
    pools.drain(..).flat_map(|(offset, ranks)| ranks.map(move |rank| offset.x + rank as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inversions_are_the_pairs_out_of_order() {
        assert_eq!(inversions(&mut [3.0, 1.0, 1.0, 4.0, 2.0]), 4);
    }

    #[test]
    fn nodes_with_one_target_share_it_by_weight() {
        let targets = [(0.0, 1.0), (0.0, 3.0), (9.0, 1.0)].map(|(x, w)| WeightedX::new(x, w));
        let mut pools = Vec::new();
        pool_adjacent_violators(targets.into_iter(), &mut pools);
        assert_eq!(Vec::from_iter(unpool(&mut pools)), [-0.75, 0.25, 9.0]);
    }
}
