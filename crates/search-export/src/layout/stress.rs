//! A layout in which distance on the page follows distance in moves, so clusters and the bridges
//! between them show: Ortmann, Klimenta and Brandes's sparse stress model (2016).
//!
//! Each state is held by its neighbours and by a few pivots, each of which speaks for the states
//! around it. In a small graph every state is a pivot, and the model is exact.

use std::collections::HashMap;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use search_runner::{Error, Watch};

use super::pivots::{self, Pivot};
use super::{Bounds, Vector};
use crate::outline::Outline;

/// Pivots times states, which sets the time of one round.
const TERMS: usize = 2_000_000;
const PROJECTION_PIVOTS: usize = 40;
const MOST_PIVOTS: usize = 400;
const AXES: usize = 4;
const TRIAL_ROUNDS: usize = 12;
const ROUNDS: usize = 60;
const PARTING_ROUNDS: usize = 24;
/// States nearer than this push each other away.
const ELBOW_ROOM: f64 = 0.6;
/// How many states of one cell a state is pushed by, which keeps a crowd from costing its square.
const CROWD: usize = 16;

/// A place for each state, with neighbours about 1 apart.
pub(crate) fn places(outline: &Outline, watch: &Watch) -> Result<Vec<Vector>, Error> {
    let neighbours = connected_neighbours(outline);
    let count = (TERMS / neighbours.len().max(1)).clamp(PROJECTION_PIVOTS, MOST_PIVOTS);
    let pivots = pivots::spread(&neighbours).take(count).map(|pivot| watch.check().map(|()| pivot));
    let pivots: Vec<_> = pivots.try_collect()?;
    let axes =
        pivots::project(&pivots[..pivots.len().min(PROJECTION_PIVOTS)], neighbours.len(), AXES);
    let model = Model { springs: springs(&pivots, neighbours.len()), neighbours, pivots };

    // The two greatest axes can lay one part of the graph on another, as with the halves of a
    // symmetric puzzle, and no relaxing undoes that. So the greatest is tried with each other one.
    let mut trials =
        axes[1..].iter().map(|y| first_places(&model.pivots, &axes[0], y)).collect_vec();
    trials.iter_mut().try_for_each(|trial| model.relax(trial, TRIAL_ROUNDS, watch))?;
    let best = trials.iter().map(|trial| model.stress(trial)).position_min_by(f64::total_cmp);
    let mut places = trials.swap_remove(best.unwrap_or(0));
    model.relax(&mut places, ROUNDS, watch)?;
    for _ in 0..PARTING_ROUNDS {
        watch.check()?;
        part(&mut places);
    }
    // Play reads from left to right.
    if places.first().is_some_and(|start| start.x > Bounds::around(places.iter().copied()).centre.x)
    {
        places.iter_mut().for_each(|place| place.x = -place.x);
    }
    Ok(places)
}

/// Who is next to whom, whichever way the move goes. Starts that no moves join are tied together.
fn connected_neighbours(outline: &Outline) -> Vec<Vec<usize>> {
    let graph = &outline.graph;
    let mut joined = UnionFind::new(graph.node_count());
    let mut neighbours = vec![Vec::new(); graph.node_count()];
    let mut tie = |a: usize, b: usize| {
        neighbours[a].push(b);
        neighbours[b].push(a);
    };
    for edge in graph.raw_edges().iter().filter(|edge| edge.source() != edge.target()) {
        joined.union(edge.source().index(), edge.target().index());
        tie(edge.source().index(), edge.target().index());
    }
    for start in outline.starts().filter(|start| joined.union(0, start.index())) {
        tie(0, start.index());
    }
    neighbours.into_iter().map(|all| all.into_iter().sorted_unstable().dedup().collect()).collect()
}

/// The projection, scaled to moves and shaken a little so that no two states coincide.
fn first_places(pivots: &[Pivot], x: &[f64], y: &[f64]) -> Vec<Vector> {
    let projected = x.iter().zip(y).map(|(&x, &y)| Vector::new(x, y)).collect_vec();
    let (mut hops, mut lengths) = (0.0, 1e-9);
    for (a, b) in pivots.iter().cartesian_product(pivots) {
        hops += f64::from(a.hops[b.node]);
        lengths += (projected[a.node] - projected[b.node]).length();
    }
    let shaken = |(node, &place)| place * (hops / lengths) + Vector::seed(node + 1).unit() * 0.1;
    projected.iter().enumerate().map(shaken).collect()
}

/// What holds a state to a pivot.
#[derive(Clone, Copy)]
struct Spring {
    length: f32,
    weight: f32,
}

/// The springs of each state in turn, one a pivot. A pivot `d` moves away speaks for the states of
/// its region that lie within `d / 2` of it.
fn springs(pivots: &[Pivot], nodes: usize) -> Vec<Spring> {
    let mut regions = vec![Vec::new(); pivots.len()];
    for node in 0..nodes {
        if let Some(nearest) = pivots.iter().position_min_by_key(|pivot| pivot.hops[node]) {
            regions[nearest].push(pivots[nearest].hops[node]);
        }
    }
    regions.iter_mut().for_each(|region| region.sort_unstable());
    let spring = |node: usize, pivot: &Pivot, region: &[u32]| {
        let hops = pivot.hops[node];
        let spoken_for = region.partition_point(|&near| near <= hops / 2) as f32;
        let length = hops as f32;
        Spring { length, weight: if hops > 1 { spoken_for / (length * length) } else { 0.0 } }
    };
    let pairs = (0..nodes).cartesian_product(pivots.iter().zip(&regions));
    pairs.map(|(node, (pivot, region))| spring(node, pivot, region)).collect()
}

struct Model {
    neighbours: Vec<Vec<usize>>,
    pivots: Vec<Pivot>,
    springs: Vec<Spring>,
}

impl Model {
    /// Every state that holds this one, with the length and weight of the spring between them.
    fn holds(&self, node: usize) -> impl Iterator<Item = (usize, f64, f64)> {
        let near = self.neighbours[node].iter().map(|&other| (other, 1.0, 1.0));
        let far = self.pivots.iter().zip(&self.springs[node * self.pivots.len()..]);
        near.chain(
            far.map(|(pivot, spring)| (pivot.node, spring.length.into(), spring.weight.into())),
        )
    }

    /// Stress majorisation: in each round, each state goes to the mean of where its springs want it.
    fn relax(&self, places: &mut [Vector], rounds: usize, watch: &Watch) -> Result<(), Error> {
        for _ in 0..rounds {
            watch.check()?;
            for node in 0..places.len() {
                let here = places[node];
                let (mut sum, mut total) = (here * 1e-9, 1e-9);
                self.holds(node).for_each(|(other, length, weight)| {
                    sum = sum + (places[other] + (here - places[other]).unit() * length) * weight;
                    total += weight;
                });
                places[node] = sum * (1.0 / total);
            }
        }
        Ok(())
    }

    fn stress(&self, places: &[Vector]) -> f64 {
        let strains = places.iter().enumerate().flat_map(|(node, &here)| {
            self.holds(node).map(move |(other, length, weight)| {
                ((places[other] - here).length() - length).powi(2) * weight
            })
        });
        strains.sum()
    }
}

/// Pushes apart states that lie on top of each other, which the pivots cannot tell apart.
fn part(places: &mut [Vector]) {
    let cell = |p: Vector| ((p.x / ELBOW_ROOM).floor() as i64, (p.y / ELBOW_ROOM).floor() as i64);
    let cells: HashMap<_, _> = places.iter().map(|&place| (cell(place), place)).into_group_map();
    for (node, place) in places.iter_mut().enumerate() {
        let (here, (column, row)) = (*place, cell(*place));
        let around = (column - 1..=column + 1).cartesian_product(row - 1..=row + 1);
        let others = around.filter_map(|cell| cells.get(&cell)).flat_map(|crowd| {
            crowd.iter().cycle().skip(node % crowd.len()).take(crowd.len().min(CROWD))
        });
        let away = |&other| (here - other).unit() * (ELBOW_ROOM - (here - other).length()).max(0.0);
        let push: Vector = others.map(away).sum();
        *place = here + push.unit() * (push.length() * 0.4).min(ELBOW_ROOM / 4.0);
    }
}
