//! Distances from a few well-spread nodes, which approximate the distances between all pairs, and
//! the initial positions that they give: Brandes and Pich's pivot MDS (2006).

use itertools::Itertools;
use petgraph::csr::Csr;
use search_runner::{Error, Watch};

use crate::analysis::distances::{UNREACHED, hops};
use crate::layout::vector::Vector;
use crate::limits;

const POWER_ITERATIONS: usize = 200;

pub(super) struct Pivots {
    pub(super) nodes: Vec<usize>,
    /// A row for each node of the graph, with its distance to each pivot.
    distances: Vec<u32>,
}

impl Pivots {
    /// Picks up to `count` pivots in a connected graph, each as far as possible from those before it.
    pub(super) fn choose(graph: &Csr, count: usize, watch: &Watch) -> Result<Self, Error> {
        let count = count.min(graph.node_count());
        let mut nodes = Vec::new();
        let mut distances = limits::filled(UNREACHED, graph.node_count() * count, watch)?;
        let mut to_nearest = limits::filled(UNREACHED, graph.node_count(), watch)?;
        for column in 0..count {
            let pivot = to_nearest.iter().position_max().expect("there is a node for each pivot");
            for (node, hops) in hops(graph, [pivot as u32], watch)?.into_iter().enumerate() {
                debug_assert_ne!(hops, UNREACHED, "the graph is connected");
                distances[node * count + column] = hops;
                to_nearest[node] = to_nearest[node].min(hops);
            }
            nodes.push(pivot);
        }
        Ok(Self { nodes, distances })
    }

    /// A node's distance to each pivot.
    pub(super) fn row(&self, node: usize) -> &[u32] {
        &self.distances[node * self.nodes.len()..][..self.nodes.len()]
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.distances.chunks_exact(self.nodes.len().max(1))
    }

    /// The nodes' coordinates on the `count` axes along which their distances to the first `used`
    /// pivots vary most, the greatest first.
    pub(super) fn project(
        &self,
        used: usize,
        count: usize,
        watch: &Watch,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let used = used.min(self.nodes.len());
        let square = |hops: u32| f64::from(hops).powi(2);
        let mut means = vec![0.0; used];
        for row in self.rows() {
            means.iter_mut().zip(row).for_each(|(sum, &hops)| *sum += square(hops));
        }
        means.iter_mut().for_each(|sum| *sum /= self.rows().len() as f64);
        // A row of the double-centred matrix of squared distances, which is too large to store.
        let centred = |row: &[u32]| {
            let mut row = row.iter().zip(&means).map(|(&d, mean)| square(d) - mean).collect_vec();
            let mean = row.iter().sum::<f64>() / used as f64;
            row.iter_mut().for_each(|value| *value -= mean);
            watch.check().map(|()| row)
        };

        // The axes are the leading eigenvectors of that matrix's product with itself.
        let mut gram = vec![vec![0.0; used]; used];
        for row in self.rows() {
            let row = centred(row)?;
            for (sums, a) in gram.iter_mut().zip(&row) {
                sums.iter_mut().zip(&row).for_each(|(sum, b)| *sum += a * b);
            }
        }
        let mut axes = Vec::new();
        let mut coordinates = Vec::new();
        for _ in 0..count {
            let axis = leading_eigenvector(&gram, &axes);
            let mut values = limits::with_capacity(self.rows().len(), watch)?;
            for row in self.rows() {
                values.push(dot(&centred(row)?, &axis));
            }
            // The matrix holds squared distances, so an axis comes out with its spread squared.
            let spread = dot(&values, &values).powf(0.25).max(1e-9);
            values.iter_mut().for_each(|value| *value /= spread);
            axes.push(axis);
            coordinates.push(values);
        }
        Ok(coordinates)
    }
}

/// The leading eigenvector orthogonal to those `taken`, by power iteration.
fn leading_eigenvector(matrix: &[Vec<f64>], taken: &[Vec<f64>]) -> Vec<f64> {
    let seed = |n: usize| Vector::spiral(n + 1 + taken.len()).unit().x;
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
