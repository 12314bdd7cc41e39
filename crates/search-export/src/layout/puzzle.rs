//! The layout that a puzzle gives through its `position` method.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use search_runner::Error;

use crate::layout::vector::Vector;
use crate::limits;
use crate::model::graph::LabelledGraph;

/// Positions whose spacing is in this range are kept as they are. Others, such as kilometres or
/// degrees, are scaled to a spacing of 1.
const USUAL_SPACING: RangeInclusive<f64> = 0.75..=2.0;
/// How many nodes the spacing is measured on.
const SAMPLE: usize = 51;

/// `None` unless every state has a finite position. States that share one are spread around it, so
/// that each can be seen and clicked.
pub(crate) fn positions(graph: LabelledGraph<'_>) -> Result<Option<Vec<Vector>>, Error> {
    let mut positions = Vec::new();
    for node in graph.node_indices() {
        graph.watch.check()?;
        match graph.labels.position(node).map(|point| Vector::new(point.x, point.y)) {
            Some(at) if at.length().is_finite() => limits::push(&mut positions, at, graph.watch)?,
            _ => return Ok(None),
        }
    }
    let spacing = spacing(&positions).filter(|spacing| !USUAL_SPACING.contains(spacing));
    let scale = 1.0 / spacing.unwrap_or(1.0);
    limits::reserve_table::<([i64; 2], usize)>(positions.len(), graph.watch)?;
    let mut counts = HashMap::with_capacity(positions.len());
    for position in &mut positions {
        let at = *position * scale;
        let key = [at.x, at.y].map(|value| (value * 100.0).round() as i64);
        let earlier = counts.entry(key).or_insert(0);
        *position = at + Vector::spiral(*earlier) * 0.25;
        *earlier += 1;
    }
    Ok(Some(positions))
}

/// The median distance from a position to the nearest other; `None` if all are the same.
fn spacing(positions: &[Vector]) -> Option<f64> {
    let to_nearest = |&from: &Vector| {
        let distances = positions.iter().map(|&to| (to - from).length());
        // Less than this is the error of rounding, not another place.
        distances.filter(|&distance| distance > from.length() * 1e-9).reduce(f64::min)
    };
    let sample = positions.iter().step_by(positions.len() / SAMPLE + 1);
    let sorted = sample.filter_map(to_nearest).sorted_by(f64::total_cmp).collect_vec();
    sorted.get(sorted.len() / 2).copied()
}
