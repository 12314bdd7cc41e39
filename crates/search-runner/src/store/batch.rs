//! One task's successors, on their way into the registry.

use super::numbers::Numbers;

/// A stored state's number, wherever states are looked up by hash or kept with their costs.
pub(crate) type Id = u32;
/// In place of an id: a state that is not stored, or the parent of a start.
pub(crate) const NONE: Id = Id::MAX;

/// A state to expand, and the cost of reaching it.
#[derive(Clone, Copy)]
pub(crate) struct Parent {
    pub(crate) id: Id,
    pub(crate) cost: u64,
}

/// How a successor was reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) from: Id,
    /// The cost from the start: g.
    pub(crate) cost: u64,
    /// That plus the heuristic: f.
    pub(crate) priority: u64,
}

/// No real edge has a priority below its cost.
pub(super) const DROPPED: Edge = Edge { from: NONE, cost: 1, priority: 0 };

impl Edge {
    /// Whether it is cheaper than the cost known for `id`, or with `keep_ties` as cheap. It has no
    /// branch, since none could be predicted.
    #[inline]
    pub(super) fn improves_on(&self, known: &Numbers, id: Id, keep_ties: bool) -> bool {
        let known = known.get(id as usize).wrapping_sub(1);
        (self.cost < known) | (self.cost == known) & (keep_ties | (known == u64::MAX))
    }
}

/// Aligned, so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Batch<K> {
    pub(crate) keys: K,
    pub(crate) list: Candidates,
}

/// What is known of a batch's successors, apart from their keys. Each vector is in their order.
#[derive(Default)]
pub(crate) struct Candidates {
    /// How many were new to the registry.
    pub(crate) added: usize,
    /// The id of each successor that may improve on what is known, or in a direct round of all.
    pub(crate) ids: Vec<Id>,
    pub(crate) edges: Vec<Edge>,
    /// With costs: the parents that are goals, which are not expanded.
    pub(crate) goals: Vec<Parent>,
    /// In a direct round without costs: where each parent's successors end among the `ids`.
    pub(crate) ends: Vec<u32>,
    /// Whether a successor was dropped because its cost does not fit in a `u64`.
    pub(crate) overflowed: bool,
    pub(super) hashes: Vec<u32>,
    /// Which keys the last filter keeps.
    pub(super) keep: Vec<bool>,
    pub(super) scratch: Vec<u32>,
    /// For a bitmap: the candidates that fall to each thread.
    pub(super) shards: Vec<Vec<u64>>,
    /// For a bitmap: whether the candidates' bits are set already, so that all are new.
    pub(super) are_claimed: bool,
}

impl Candidates {
    pub(crate) fn clear(&mut self) {
        self.added = 0;
        self.overflowed = false;
        self.are_claimed = false;
        self.ends.clear();
        self.ids.clear();
        self.edges.clear();
        self.goals.clear();
        self.hashes.clear();
    }

    /// Of the candidates from `first` on, keeps and flags those that are not stored.
    pub(super) fn keep_new(&mut self, first: usize) {
        let hashes = &mut self.hashes[first..];
        let mut kept = 0;
        self.keep.clear();
        self.keep.extend(self.ids[first..].iter().map(|&id| id == NONE));
        for (index, &is_new) in self.keep[..hashes.len()].iter().enumerate() {
            hashes[kept] = hashes[index];
            kept += usize::from(is_new);
        }
        self.hashes.truncate(first + kept);
        self.ids.truncate(first + kept);
        self.ids[first..].fill(NONE);
    }

    /// Keeps and flags those that are cheaper than `known`, which holds costs plus one, or as cheap.
    pub(super) fn keep_cheaper(&mut self, first: usize, known: &Numbers, keep_ties: bool) {
        self.ids[first..].iter().for_each(|&id| known.prefetch(id as usize));
        self.keep_edges(first, |id, edge| edge.improves_on(known, id, keep_ties));
    }

    /// Keeps and flags those whose edge is not [`DROPPED`].
    pub(super) fn keep_weighed(&mut self, first: usize) {
        self.keep_edges(first, |_, edge| *edge != DROPPED);
    }

    /// Of the candidates from `first` on, keeps and flags those that pass the test.
    #[inline]
    fn keep_edges(&mut self, first: usize, test: impl Fn(Id, &Edge) -> bool) {
        let Self { ids, edges, hashes, keep, .. } = self;
        let ids_left = &mut ids[first..];
        let edges_left = &mut edges[first..];
        // Codes that are their own ids are not hashed.
        let hashes_left = hashes.get_mut(first..).unwrap_or_default();
        let mut kept = 0;
        keep.clear();
        keep.extend((0..ids_left.len()).map(|index| {
            let id = ids_left[index];
            let edge = edges_left[index];
            ids_left[kept] = id;
            edges_left[kept] = edge;
            if let Some(&hash) = hashes_left.get(index) {
                hashes_left[kept] = hash;
            }
            let passes = test(id, &edge);
            kept += usize::from(passes);
            passes
        }));
        ids.truncate(first + kept);
        edges.truncate(first + kept);
        hashes.truncate(first + kept);
    }
}

/// `Vec::retain` from `first` on, without a branch on the test, which no processor could predict.
#[inline]
pub(super) fn keep_if<T: Copy>(items: &mut Vec<T>, first: usize, mut test: impl FnMut(T) -> bool) {
    let slice = items.as_mut_slice();
    let mut kept = first;
    for index in first..slice.len() {
        let item = slice[index];
        slice[kept] = item;
        kept += usize::from(test(item));
    }
    items.truncate(kept);
}
