//! Fills one hashed table by searching back from the goals, deeper each time that it is allowed more work.
//!
//! Levels are stored while they fit. The table takes far less for a state than a store does, so past
//! that it gains a few more levels from a depth-first search around the last one.

use std::sync::Arc;

use super::cache::{self, Key};
use super::hashed::{Draft, HashedTable, Header};
use crate::engines::{Aim, Keep, Labels, LevelQueue, Reversed, Side};
use crate::problem::DEAD_END;
use crate::runtime::{Watch, map_pieces};
use crate::store::{Origin, Space, StoreId};
use crate::types::{Error, Limit};

/// With this many bytes for each state, about one lookup in fifty collides.
const BYTES_PER_STATE: f64 = 16.0;
/// Where each level is this many times the last, a depth-first search repeats few states. So no more
/// than `STORED_IN_A_TREE` are stored, however much memory there is.
const TREE_GROWTH: f64 = 4.0;
const STORED_IN_A_TREE: f64 = (1 << 23) as f64;
/// A table that took less work is filled again sooner than a file is written and read.
const WORTH_A_FILE: u64 = 1 << 16;

/// How the distances are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// Back from the goals, where every move costs 1.
    Levels,
    /// Back from the goals, by Dijkstra's algorithm.
    Costs,
    /// Where moves cannot be undone: through all the states that the starts reach. The table is then
    /// right for those starts only.
    Forward,
}

impl Method {
    pub(super) fn of(can_go_back: bool, has_costs: bool) -> Self {
        match (can_go_back, has_costs) {
            (true, false) => Self::Levels,
            (true, true) => Self::Costs,
            (false, _) => Self::Forward,
        }
    }
}

/// What one table may take.
#[derive(Clone, Copy)]
pub(super) struct Share {
    /// Expansions, in all.
    pub(super) work: u64,
    pub(super) stored_states: usize,
    pub(super) table_bytes: usize,
    /// A larger file is not worth loading yet.
    pub(super) file_bytes: u64,
}

/// A breadth-first search, and the id at which each of its levels begins or the last one ends.
type LevelSearch = (LevelQueue, Vec<usize>);

pub(crate) struct Fill {
    /// The number of its abstraction, or `None` for the real states around the goal.
    pub(super) blur: Option<usize>,
    pub(super) is_additive: bool,
    pub(super) method: Method,
    pub(super) key: Option<Key>,
    pub(super) table: Option<HashedTable>,
    /// Whether the table can get no deeper.
    pub(super) is_done: bool,
    /// The search so far, by the one of these that suits the method.
    levels: Option<LevelSearch>,
    side: Option<Box<Side>>,
}

impl Fill {
    pub(super) fn new(
        blur: Option<usize>,
        is_additive: bool,
        method: Method,
        key: Option<Key>,
    ) -> Self {
        let mut fill = Self {
            blur,
            is_additive,
            method,
            key,
            table: None,
            is_done: false,
            levels: None,
            side: None,
        };
        fill.recall();
        fill
    }

    pub(super) fn store(&self) -> Option<StoreId> {
        let of_levels = self.levels.as_ref().map(|(levels, _)| levels.store);
        of_levels.or(self.side.as_ref().map(|side| side.store))
    }

    /// Forgets its search, whose store the caller closes. The table stays.
    pub(super) fn abandon_search(&mut self) {
        self.levels = None;
        self.side = None;
    }

    pub(super) fn horizon(&self) -> u64 {
        self.table.as_ref().map_or(0, |table| table.header.horizon)
    }

    /// The expansions that went into the table.
    fn work(&self) -> Option<u64> {
        self.table.as_ref().map(|table| table.header.work)
    }

    /// Takes the process's table, if another search has made a deeper one.
    fn recall(&mut self) {
        self.offer(self.key.as_ref().and_then(Key::recall).map(HashedTable::new));
    }

    fn offer(&mut self, table: Option<HashedTable>) {
        if let Some(table) = table.filter(|table| table.header.horizon > self.horizon()) {
            self.is_done |= table.header.horizon == DEAD_END;
            self.table = Some(table);
        }
    }

    /// Deepens the table as far as its share allows. One that runs out of memory stays as it is.
    pub(super) fn deepen(&mut self, space: &mut dyn Space, share: Share) -> Result<(), Error> {
        let _turn = if self.key.is_some() { cache::take_turn(space.watch())? } else { None };
        match self.load_or_search(space, share) {
            Err(Error::GaveUp(stop)) if stop.limit == Limit::Memory => self.is_done = true,
            result => result?,
        }
        if self.is_done {
            self.store().into_iter().for_each(|store| space.close(store));
            self.abandon_search();
        }
        Ok(())
    }

    fn load_or_search(&mut self, space: &mut dyn Space, share: Share) -> Result<(), Error> {
        let context = space.context();
        self.recall();
        // A file is worth reading only if it is not the one that this table came from or went to.
        if let Some(key) = self.key.as_ref().filter(|_| self.work() < Some(WORTH_A_FILE)) {
            let loaded = key.load(share.file_bytes.min(share.table_bytes as u64 + 64), context)?;
            self.offer(loaded.map(HashedTable::new));
        }
        if self.is_done || self.work() >= Some(share.work) {
            return Ok(());
        }
        let draft = match self.method {
            Method::Levels => self.by_levels(space, share)?,
            Method::Costs => self.by_costs(space, share)?,
            Method::Forward => self.forward(space, share)?,
        };
        let Some(draft) = draft else { return Ok(()) };
        let is_worth_a_file = draft.header.work >= WORTH_A_FILE;
        let bytes = match &self.key {
            Some(key) if is_worth_a_file => key.keep(draft.finish(), context.options),
            Some(key) => key.remember(draft.finish()),
            None => Arc::new(draft.finish()),
        };
        self.offer(Some(HashedTable::new(bytes)));
        Ok(())
    }

    /// An empty table for so many states, in place of the present one, unless it would be no deeper.
    fn draft(
        &mut self,
        header: Header,
        states: f64,
        share: Share,
        watch: &Watch,
    ) -> Result<Option<Draft>, Error> {
        if header.horizon <= self.horizon() {
            return Ok(None);
        }
        let len = ((states * BYTES_PER_STATE) as usize).min(share.table_bytes);
        let freed = self.table.as_ref().map_or(0, HashedTable::len);
        watch.reserve(len.saturating_sub(freed) as u64)?;
        self.table = None;
        self.key.iter().for_each(Key::forget);
        Draft::new(header, len, watch).map(Some)
    }

    fn by_levels(&mut self, space: &mut dyn Space, share: Share) -> Result<Option<Draft>, Error> {
        let context = space.context();
        let (levels, ends) = match &mut self.levels {
            Some(search) => search,
            none => {
                let origin = Origin { blur: self.blur, ..Origin::GOALS };
                let levels = LevelQueue::open(space, origin, Keep::Ids)?;
                let ends = vec![0, levels.frontier.end];
                none.insert((levels, ends))
            }
        };
        let store = levels.store;

        // Whole levels are stored, while the next one is likely to fit.
        let mut growth;
        let is_full = loop {
            let width = levels.frontier.len() as f64;
            growth = match ends[..] {
                [.., before, start, _] => width / (start - before) as f64,
                _ => 1.0,
            };
            let most = if growth >= TREE_GROWTH { STORED_IN_A_TREE } else { f64::MAX };
            if levels.frontier.end as f64 + width * growth > most.min(share.stored_states as f64) {
                break true;
            } else if levels.frontier.is_empty() || levels.frontier.end as u64 > share.work {
                break false;
            }
            levels.finish_level(space)?;
            ends.push(levels.frontier.end);
        };

        // Each further ply expands the states of the one before, and needs a byte for each that it finds.
        let depth = levels.depth;
        let frontier = levels.frontier.clone();
        let ends = ends.clone();
        let mut plies = 0;
        let mut work = levels.expanded as f64;
        let mut states = frontier.end as f64;
        let mut width = frontier.len() as f64;
        while is_full && !self.is_done && work + width <= share.work as f64 {
            self.is_done = growth < 2.0 || states + width * growth > share.table_bytes as f64;
            if !self.is_done {
                plies += 1;
                work += width;
                width *= growth;
                states += width;
            }
        }

        let horizon = if frontier.is_empty() { DEAD_END } else { depth + plies + 1 };
        let header = Header::new(horizon, depth + plies, work as u64);
        let Some(mut draft) = self.draft(header, states, share, &context.watch)? else {
            return Ok(None);
        };
        let writer = draft.writer();
        // The nearer states go in first, so that all threads write one distance at a time.
        let stored = ends.windows(2).map(|level| (level[0]..level[1], 0));
        let beyond = (1..=plies).map(|ply| (frontier.clone(), ply));
        for (distance, (ids, plies)) in (0..).zip(stored.chain(beyond)) {
            let threads = context.threads_for(ids.len() << (2 * plies).min(16));
            let enter = |piece| {
                space.hash_around(store, piece, plies, &mut |hashes| writer.enter(hashes, distance))
            };
            let expanded =
                context.on_threads(threads, || map_pieces(ids.clone(), threads, &enter))?;
            context.watch.add_expanded(expanded.iter().sum());
        }
        Ok(Some(draft))
    }

    fn by_costs(&mut self, space: &mut dyn Space, share: Share) -> Result<Option<Draft>, Error> {
        let origin = Origin { blur: self.blur, ..Origin::GOALS };
        let side = match &mut self.side {
            Some(side) => side,
            none => none.insert(Box::new(Side::open(space, origin, Aim::NearestStates)?)),
        };
        while side.least().is_some() && side.expanded < share.work && !self.is_done {
            side.explore(space, share.work.min(side.expanded + side.expanded / 8 + 256))?;
            self.is_done = space.len(side.store) >= share.stored_states;
        }
        // A state that is missing only because its cost overflowed is no dead end.
        let horizon = side.least().unwrap_or(DEAD_END - u64::from(side.overflowed));
        self.is_done |= side.least().is_none();
        let header = Header::new(horizon, 0, side.expanded);
        let side = self.side.take().expect("it was just used");
        let draft = self.of_labels(space, side.store, &side.labels, header, share);
        self.side = Some(side);
        draft
    }

    fn forward(&mut self, space: &mut dyn Space, share: Share) -> Result<Option<Draft>, Error> {
        let store = space.open(Origin { blur: self.blur, ..Origin::STARTS })?;
        let most = usize::try_from(share.work).unwrap_or(usize::MAX).min(share.stored_states);
        self.is_done = most == share.stored_states;
        let draft = Reversed::of(space, store, most).and_then(|graph| {
            let Some(graph) = graph else { return Ok(None) };
            let len = space.len(store);
            let labels = graph.least_costs(&space.goals(store, 0..len)?, None, space.watch())?;
            self.of_labels(space, store, &labels, Header::new(DEAD_END, 0, len as u64), share)
        });
        space.close(store);
        draft
    }

    /// A table of the states that are labelled with less than the horizon.
    fn of_labels(
        &mut self,
        space: &dyn Space,
        store: StoreId,
        labels: &Labels,
        header: Header,
        share: Share,
    ) -> Result<Option<Draft>, Error> {
        let ids = 0..space.len(store);
        let distance = |id| labels.cost(id).filter(|&cost| cost < header.horizon);
        let greatest = ids.clone().filter_map(distance).max().unwrap_or(0);
        let header = Header::new(header.horizon, greatest, header.work);
        let Some(mut draft) = self.draft(header, ids.len() as f64, share, space.watch())? else {
            return Ok(None);
        };
        let writer = draft.writer();
        let mut next = ids.clone();
        space.hash_around(store, ids, 0, &mut |hashes| {
            for (&hash, id) in hashes.iter().zip(&mut next) {
                distance(id).into_iter().for_each(|distance| writer.enter(&[hash], distance));
            }
        })?;
        Ok(Some(draft))
    }
}
