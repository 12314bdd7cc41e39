//! Samples of a graph, for whatever cannot look at all of it. They are the same on every run.

use std::hash::Hash;

use super::state_set::StateSet;
use crate::runtime::{hash_code, shard_of};

/// The nodes nearest the roots, in breadth-first order. `neighbours` is called once for each of them.
/// A new node joins if `has_room` accepts it, given how many there are.
pub(crate) fn near<T: Eq + Hash, E>(
    roots: Vec<T>,
    mut neighbours: impl FnMut(&T) -> Result<Vec<T>, E>,
    mut has_room: impl FnMut(&T, usize) -> bool,
) -> Result<StateSet<T>, E> {
    let mut nodes = StateSet::of(roots);
    let mut expanded = 0;
    while let Some(node) = nodes.get(expanded) {
        for next in neighbours(node)? {
            if nodes.id(&next).is_none() && has_room(&next, nodes.len()) {
                nodes.intern(next);
            }
        }
        expanded += 1;
    }
    Ok(nodes)
}

/// The nodes along a random walk, the root first. It takes a step for each seed, and ends early at a
/// node that has no neighbours.
pub(crate) fn walk<T, E>(
    root: T,
    seeds: std::ops::Range<u64>,
    neighbours: &mut dyn FnMut(&T) -> Result<Vec<T>, E>,
) -> Result<Vec<T>, E> {
    let mut path = vec![root];
    for seed in seeds {
        let mut open = neighbours(&path[path.len() - 1])?;
        if open.is_empty() {
            break;
        }
        path.push(open.swap_remove(shard_of(hash_code(seed), open.len())));
    }
    Ok(path)
}
