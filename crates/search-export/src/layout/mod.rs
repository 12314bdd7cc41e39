//! Where states lie on the page. Every layout is deterministic and close to linear in the graph.

pub(crate) mod levels;
mod pivots;
pub(crate) mod stress;
mod vector;

use search_core::Point;

pub(crate) use vector::{Bounds, Vector};

/// A puzzle's own positions, if every one of them is finite.
pub(crate) fn of_puzzle(points: &[Point]) -> Option<Vec<Vector>> {
    let mut places: Vec<_> = points.iter().map(|point| Vector::new(point.x, point.y)).collect();
    part_twins(&mut places);
    places.iter().all(|place| place.length().is_finite()).then_some(places)
}

/// Fans out states that share a place, so that each can be seen and clicked.
fn part_twins(places: &mut [Vector]) {
    let mut seen = std::collections::HashMap::new();
    for place in places {
        let spot = [place.x, place.y].map(|value| (value * 100.0).round() as i64);
        let twins: &mut usize = seen.entry(spot).or_default();
        *place = *place + Vector::seed(*twins) * 0.25;
        *twins += 1;
    }
}
