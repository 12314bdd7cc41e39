//! A row a depth: Sugiyama's method, less the layering, which breadth-first search has done.
//!
//! Only moves that lead one level deeper have a say. Rows are ordered by barycentres, then each is
//! slid as near to its neighbours as that order allows.

use itertools::Itertools;
use petgraph::graph::EdgeIndex;
use petgraph::visit::EdgeRef;

use super::Vector;
use crate::outline::Outline;

const ORDERING_SWEEPS: usize = 12;
/// Sweeps times states: a small graph is given time to settle.
const PLACINGS: usize = 500_000;
const LEAST_SWEEPS: usize = 24;
const MOST_SWEEPS: usize = 1_000;
/// How much harder the solution's moves pull than others, so that it runs straight.
const SOLUTION_PULL: f64 = 40.0;

/// For each state, its neighbours in one adjacent row and how hard each pulls.
type Ties = Vec<Vec<(usize, f64)>>;

struct Rows {
    rows: Vec<Vec<usize>>,
    above: Ties,
    below: Ties,
    x: Vec<f64>,
}

/// A place for each state. Rows are 1 apart, and the states of a row at least 1.
/// The puzzle's `own` places, if it has any, give the order to improve on.
pub(crate) fn places(
    outline: &Outline,
    solution: &[EdgeIndex],
    own: Option<&[Vector]>,
) -> Vec<Vector> {
    let mut rows = Rows::new(outline, solution);
    if let Some(own) = own {
        rows.rows.iter_mut().for_each(|row| row.sort_by(|&a, &b| own[a].x.total_cmp(&own[b].x)));
    }
    rows.centre();
    rows.order();
    rows.place();
    let nodes = rows.x.into_iter().zip(outline.graph.node_weights());
    nodes.map(|(x, node)| Vector::new(x, -(node.depth as f64))).collect()
}

impl Rows {
    fn new(outline: &Outline, solution: &[EdgeIndex]) -> Self {
        let graph = &outline.graph;
        let mut pull = vec![1.0; graph.edge_count()];
        solution.iter().for_each(|edge| pull[edge.index()] = SOLUTION_PULL);
        let mut above = vec![Vec::new(); graph.node_count()];
        let mut below = above.clone();
        for edge in graph.edge_references().filter(|&edge| outline.leads_deeper(edge)) {
            let (from, to) = (edge.source().index(), edge.target().index());
            above[to].push((from, pull[edge.id().index()]));
            below[from].push((to, pull[edge.id().index()]));
        }
        let levels = graph.node_indices().chunk_by(|&node| graph[node].depth);
        let rows = levels.into_iter().map(|(_, row)| row.map(|node| node.index()).collect());
        Self { rows: rows.collect(), above, below, x: vec![0.0; graph.node_count()] }
    }

    fn centre(&mut self) {
        self.rows.iter().for_each(|row| centre(row, &mut self.x));
    }

    /// Sweeps down and up, and keeps the order with the fewest crossings.
    fn order(&mut self) {
        let mut best = (self.crossings(), self.rows.clone());
        for sweep in 0..ORDERING_SWEEPS {
            let ties = if sweep % 2 == 0 { &self.above } else { &self.below };
            for depth in sweep_order(sweep, self.rows.len()) {
                let row = &mut self.rows[depth];
                let barycentre = |node: usize| match ties[node].len() {
                    0 => self.x[node],
                    n => ties[node].iter().map(|&(other, _)| self.x[other]).sum::<f64>() / n as f64,
                };
                let keyed = row.iter().map(|&node| (barycentre(node), node));
                *row = keyed.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node).collect();
                centre(row, &mut self.x);
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.rows.clone());
            }
        }
        self.rows = best.1;
        self.centre();
    }

    fn crossings(&self) -> usize {
        let under = |row: &Vec<usize>| {
            let ends = row.iter().flat_map(|&node| {
                self.below[node].iter().map(|&(to, _)| self.x[to]).sorted_by(f64::total_cmp)
            });
            inversions(&mut ends.collect_vec())
        };
        self.rows.iter().map(under).sum()
    }

    fn place(&mut self) {
        let sweeps = (PLACINGS / self.x.len().max(1)).clamp(LEAST_SWEEPS, MOST_SWEEPS);
        for sweep in 0..sweeps {
            for depth in sweep_order(sweep, self.rows.len()) {
                self.slide(depth, Self::among_neighbours);
            }
        }
        (0..self.rows.len()).for_each(|depth| self.slide(depth, Self::under_parent));
    }

    fn among_neighbours(&self, node: usize) -> Wish {
        let ties = self.above[node].iter().chain(&self.below[node]);
        let pulls = ties.map(|&(other, pull)| Wish::new(self.x[other], pull));
        pulls.fold(Wish::new(self.x[node], 1e-6), Wish::with)
    }

    /// Makes the solution and every chain of only children plumb, and leaves the rest be.
    fn under_parent(&self, node: usize) -> Wish {
        let parents = &self.above[node][..];
        match (parents.iter().find(|tie| tie.1 == SOLUTION_PULL), parents) {
            (Some(&(parent, _)), _) => Wish::new(self.x[parent], 1e9),
            (_, &[(parent, _)]) if self.below[parent].len() == 1 => Wish::new(self.x[parent], 9.0),
            _ => Wish::new(self.x[node], 1.0),
        }
    }

    fn slide(&mut self, depth: usize, wish: impl Fn(&Self, usize) -> Wish) {
        let wishes = self.rows[depth].iter().map(|&node| wish(self, node)).collect();
        for (&node, x) in self.rows[depth].iter().zip(keep_apart(wishes)) {
            self.x[node] = x;
        }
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

/// Where a state would like to be, and how much.
#[derive(Clone, Copy)]
struct Wish {
    x: f64,
    weight: f64,
}

impl Wish {
    fn new(x: f64, weight: f64) -> Self {
        Self { x, weight }
    }

    fn with(self, other: Self) -> Self {
        let weight = self.weight + other.weight;
        Self { x: (self.x * self.weight + other.x * other.weight) / weight, weight }
    }
}

/// The places nearest to the wishes that keep their order and lie 1 apart. With each rank taken off
/// its wish this is isotonic regression, solved by pooling adjacent violators.
fn keep_apart(wishes: Vec<Wish>) -> impl Iterator<Item = f64> {
    let mut pools: Vec<(Wish, std::ops::Range<usize>)> = Vec::new();
    for (rank, wish) in wishes.into_iter().enumerate() {
        let (mut wish, mut first) = (Wish::new(wish.x - rank as f64, wish.weight), rank);
        while let Some((before, ranks)) = pools.pop_if(|(before, _)| before.x > wish.x) {
            (wish, first) = (wish.with(before), ranks.start);
        }
        pools.push((wish, first..rank + 1));
    }
    pools.into_iter().flat_map(|(wish, ranks)| ranks.map(move |rank| wish.x + rank as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inversions_are_the_pairs_out_of_order() {
        assert_eq!(inversions(&mut [3.0, 1.0, 1.0, 4.0, 2.0]), 4);
    }

    #[test]
    fn states_that_want_one_place_share_it_by_weight() {
        let wishes = vec![Wish::new(0.0, 1.0), Wish::new(0.0, 3.0), Wish::new(9.0, 1.0)];
        assert_eq!(keep_apart(wishes).collect_vec(), [-0.75, 0.25, 9.0]);
    }
}
