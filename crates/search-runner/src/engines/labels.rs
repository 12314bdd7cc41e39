//! What a best-first search knows of each state, in arrays by id. Zero means "not reached" in all
//! of them, so that fresh pages need not be written.

use fixedbitset::FixedBitSet;

use crate::runtime::{Watch, extend_to, make_room, prefetch, zeroed};
use crate::store::{Edge, Id, NONE, Numbers};
use crate::types::{Error, Limit};

#[derive(Default)]
pub(crate) struct Labels {
    /// The least cost so far plus one, wrapping.
    pub(super) costs: Numbers,
    /// The parent's id plus one. A start is its own parent.
    parents: Vec<u32>,
    /// The states that wait to be expanded.
    open: FixedBitSet,
    /// The further parents that reach a state at its least cost.
    ties: Option<Sources>,
    reached: u64,
}

/// For each state, some states that have a move to it, as linked lists. A link is a position in `links`
/// plus one.
#[derive(Default)]
pub(crate) struct Sources {
    heads: Vec<u32>,
    links: Vec<(Id, u32)>,
}

impl Sources {
    pub(crate) fn states(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub(crate) fn extend_to(&mut self, states: usize, watch: &Watch) -> Result<(), Error> {
        extend_to(&mut self.heads, states, 0, watch)
    }

    /// Adds a move, and gives how many there are.
    #[inline]
    pub(crate) fn add(&mut self, to: usize, from: Id, watch: &Watch) -> Result<usize, Error> {
        make_room(&mut self.links, 1, watch)?;
        self.links.push((from, self.heads[to]));
        let count = self.links.len();
        self.heads[to] = u32::try_from(count).map_err(|_| watch.give_up(Limit::Memory))?;
        Ok(count)
    }

    /// The position and the source of each move to a state, the latest first.
    #[inline]
    pub(crate) fn of(&self, to: usize) -> impl Iterator<Item = (usize, Id)> {
        let position = |link: u32| (link as usize).checked_sub(1);
        std::iter::successors(position(self.heads[to]), move |&at| position(self.links[at].1))
            .map(|at| (at, self.links[at].0))
    }
}

impl Labels {
    pub(crate) fn new(keep_ties: bool) -> Self {
        Self { ties: keep_ties.then(Sources::default), ..Self::default() }
    }

    /// Every id is below this.
    pub(crate) fn id_range(&self) -> usize {
        self.parents.len()
    }

    /// How many states have been reached.
    pub(crate) fn reached(&self) -> u64 {
        self.reached
    }

    #[inline]
    pub(crate) fn cost(&self, id: usize) -> Option<u64> {
        let cost = self.costs.get(id).wrapping_sub(1);
        (cost != u64::MAX || self.parents.get(id).is_some_and(|&parent| parent != 0))
            .then_some(cost)
    }

    pub(crate) fn is_start(&self, id: usize) -> bool {
        self.parents[id] as usize == id + 1
    }

    /// The ids from this one, which has been reached, back to a start.
    pub(crate) fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        let parent = |&id: &usize| (!self.is_start(id)).then(|| self.parents[id] as usize - 1);
        std::iter::successors(Some(id), parent)
    }

    /// The [`ancestors`](Self::ancestors), if memory allows: a path may hold most of the states.
    pub(super) fn path_from(&self, id: usize, watch: &Watch) -> Result<Vec<usize>, Error> {
        let mut path = zeroed(self.ancestors(id).count(), watch)?;
        path.iter_mut().zip(self.ancestors(id)).for_each(|(place, id)| *place = id);
        Ok(path)
    }

    /// A state's parent for each move that reaches it at its least cost, if ties were kept.
    pub(crate) fn parents(&self, id: usize) -> impl Iterator<Item = usize> {
        let first = (!self.is_start(id)).then(|| self.parents[id] - 1);
        let further = self.ties.iter().flat_map(move |ties| ties.of(id)).map(|(_, from)| from);
        first.into_iter().chain(further).map(|id| id as usize)
    }

    /// About how many bytes each id takes.
    pub(crate) fn bytes_each(&self) -> u64 {
        u64::from(self.costs.most().count_ones() / 8) + if self.ties.is_some() { 8 } else { 4 }
    }

    /// Makes room for ids below `len`.
    #[inline]
    pub(crate) fn extend_to(&mut self, len: usize, watch: &Watch) -> Result<(), Error> {
        if len <= self.parents.len() {
            return Ok(());
        }
        let len = len.next_multiple_of(256);
        self.costs.extend_to(len, watch)?;
        extend_to(&mut self.parents, len, 0, watch)?;
        if self.open.len() < len {
            self.open.grow(2 * len);
        }
        self.ties.as_mut().map_or(Ok(()), |ties| ties.extend_to(len, watch))
    }

    #[inline]
    pub(crate) fn prefetch_cost(&self, id: Id) {
        self.costs.prefetch(id as usize);
        prefetch(self.open.as_slice(), (id / usize::BITS) as usize);
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: Id) {
        self.prefetch_cost(id);
        prefetch(&self.parents, id as usize);
    }

    /// Records an edge, and says whether it opens the state by reaching it more cheaply.
    #[inline(always)]
    pub(crate) fn relax(&mut self, id: Id, edge: &Edge, watch: &Watch) -> Result<bool, Error> {
        let at = id as usize;
        let known = self.cost(at);
        if known.is_some_and(|known| known <= edge.cost) {
            if let Some(ties) = &mut self.ties
                && known == Some(edge.cost)
                && edge.from != NONE
            {
                ties.add(at, edge.from, watch)?;
            }
            return Ok(false);
        }
        self.reached += u64::from(known.is_none());
        self.costs.set(at, edge.cost.wrapping_add(1), watch)?;
        self.parents[at] = if edge.from == NONE { id } else { edge.from } + 1;
        self.open.insert(at);
        if let Some(ties) = &mut self.ties {
            ties.heads[at] = 0;
        }
        Ok(true)
    }

    /// Closes a state and gives its cost, or `None` if it was closed already.
    #[inline]
    pub(crate) fn close(&mut self, id: Id) -> Option<u64> {
        let was_open = self.open.contains(id as usize);
        self.open.remove(id as usize);
        was_open.then(|| self.costs.get(id as usize).wrapping_sub(1))
    }

    /// Moves each label from its id to `new_ids[id]`, which is below `len`.
    pub(crate) fn renumber(
        &mut self,
        len: usize,
        new_ids: &[u64],
        watch: &Watch,
    ) -> Result<(), Error> {
        let mut costs = Numbers::zeroed(len, self.costs.most(), watch)?;
        let mut parents = zeroed(len, watch)?;
        let mut open = FixedBitSet::with_capacity(len);
        // A dead end may have an id and no label.
        for (old, &new) in new_ids.iter().enumerate().filter(|&(old, _)| self.parents[old] != 0) {
            let new = new as usize;
            costs.set(new, self.costs.get(old), watch)?;
            parents[new] = new_ids[self.parents[old] as usize - 1] as u32 + 1;
            open.set(new, self.open.contains(old));
        }
        if let Some(Sources { heads, links }) = &mut self.ties {
            let old = std::mem::replace(heads, zeroed(len, watch)?);
            new_ids.iter().zip(old).for_each(|(&new, head)| heads[new as usize] = head);
            links.iter_mut().for_each(|link| link.0 = new_ids[link.0 as usize] as Id);
        }
        self.costs = costs;
        self.parents = parents;
        self.open = open;
        Ok(())
    }
}
