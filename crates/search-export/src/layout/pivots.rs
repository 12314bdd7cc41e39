//! Distances from a few well spread states, which stand in for the distances between all pairs, and
//! the first placement that they give: Brandes and Pich's pivot MDS (2006).

use std::collections::VecDeque;

use itertools::Itertools;

use super::Vector;

const POWER_ITERATIONS: usize = 200;

pub(super) struct Pivot {
    pub(super) node: usize,
    /// By node.
    pub(super) hops: Vec<u32>,
}

/// Picks pivots in a connected graph, each as far as can be from those before it.
pub(super) fn spread(neighbours: &[Vec<usize>]) -> impl Iterator<Item = Pivot> {
    let mut nearest = vec![u32::MAX; neighbours.len()];
    std::iter::from_fn(move || {
        let node = nearest.iter().position_max().filter(|&node| nearest[node] > 0)?;
        let hops = hops_from(neighbours, node);
        nearest.iter_mut().zip(&hops).for_each(|(least, &hops)| *least = hops.min(*least));
        Some(Pivot { node, hops })
    })
}

fn hops_from(neighbours: &[Vec<usize>], origin: usize) -> Vec<u32> {
    let mut hops = vec![u32::MAX; neighbours.len()];
    hops[origin] = 0;
    let mut queue = VecDeque::from([origin]);
    while let Some(node) = queue.pop_front() {
        for &next in &neighbours[node] {
            if hops[next] == u32::MAX {
                hops[next] = hops[node] + 1;
                queue.push_back(next);
            }
        }
    }
    hops
}

/// The nodes' coordinates on the axes along which their distances vary most, the greatest first.
pub(super) fn project(pivots: &[Pivot], nodes: usize, count: usize) -> Vec<Vec<f64>> {
    let columns = doubly_centred(pivots, nodes);
    let gram =
        columns.iter().map(|a| columns.iter().map(|b| dot(a, b)).collect_vec()).collect_vec();
    let mut axes = Vec::new();
    for _ in 0..count {
        axes.push(leading_axis(&gram, &axes));
    }
    let along = |axis: &Vec<f64>| {
        let at = |node| columns.iter().zip(axis).map(|(column, share)| column[node] * share).sum();
        let values: Vec<f64> = (0..nodes).map(at).collect();
        // The columns hold squared distances, so an axis comes out with its spread squared.
        let spread = dot(&values, &values).powf(0.25).max(1e-9);
        values.into_iter().map(|value| value / spread).collect()
    };
    axes.iter().map(along).collect()
}

fn doubly_centred(pivots: &[Pivot], nodes: usize) -> Vec<Vec<f64>> {
    let centred = |pivot: &Pivot| {
        let squares = pivot.hops.iter().map(|&hops| f64::from(hops).powi(2));
        let mean = squares.clone().sum::<f64>() / nodes as f64;
        squares.map(|square| square - mean).collect_vec()
    };
    let mut columns = pivots.iter().map(centred).collect_vec();
    for node in 0..nodes {
        let mean = columns.iter().map(|column| column[node]).sum::<f64>() / pivots.len() as f64;
        columns.iter_mut().for_each(|column| column[node] -= mean);
    }
    columns
}

/// The leading eigenvector at right angles to those `taken`, by power iteration.
fn leading_axis(matrix: &[Vec<f64>], taken: &[Vec<f64>]) -> Vec<f64> {
    let seed = |n: usize| Vector::seed(n + 1 + taken.len()).unit().x;
    let mut axis = (0..matrix.len()).map(seed).collect_vec();
    for _ in 0..POWER_ITERATIONS {
        axis = matrix.iter().map(|row| dot(row, &axis)).collect();
        for other in taken {
            let shared = dot(&axis, other);
            axis.iter_mut().zip(other).for_each(|(value, other)| *value -= shared * other);
        }
        let length = dot(&axis, &axis).sqrt().max(f64::MIN_POSITIVE);
        axis.iter_mut().for_each(|value| *value /= length);
    }
    axis
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
