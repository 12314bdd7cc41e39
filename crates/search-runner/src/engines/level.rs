//! The level engine: breadth-first search on all cores, from one end or from both.
//!
//! It numbers states in exactly the order that a plain queue would, whatever the threads. So its
//! answers are those of pathfinding's BFS, a level is a range of ids, and it needs no parent pointers.

use std::ops::{ControlFlow, Range};

use super::attempt::{Attempt, PathSearch};
use super::counts::LevelCounts;
use super::seed::{Queue, Seed};
use crate::runtime::{Watch, make_room, map_pieces};
use crate::store::{Candidates, GROUP, Id, Origin, Registry, Round, Source, Space, StoreId};
use crate::types::{End, Error};

/// Tasks for each thread in a round. More balance the load; fewer leave fewer duplicates to insert.
const TASKS_PER_THREAD: usize = 8;
/// The most parents in a task. They are much cheaper in a bitmap, so its tasks have more.
const HASHED_TASK: usize = 8 * GROUP;
const BITMAP_TASK: usize = 64 * GROUP;

const NOT_FOUND_AGAIN: Error =
    Error::BrokenLaw("a state cannot be found again; its moves or its codec vary");

/// What will be asked of the states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Only how many there are, so their order within a level does not matter.
    Counts,
    /// Their order.
    Order,
    Paths,
    /// Their ids, by state.
    Ids,
}

/// Where some consecutive parents and their new children begin. They end where the next mark's begin.
/// If there are several parents, the one for a child is found by expanding them again.
struct Mark {
    parent: usize,
    child: usize,
}

/// Which new state ends a search.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Nothing,
    Goal,
    SharedWith(StoreId),
}

/// A state that is wanted: its id, and its id in the store that shares it, if that is why.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    id: usize,
    there: usize,
}

pub(crate) enum Advance {
    Found(Hit),
    NextLevel,
    Paused,
}

/// One breadth-first search. Always `frontier.start <= expanded <= frontier.end <= stored`.
pub(crate) struct LevelQueue {
    pub(crate) store: StoreId,
    /// The ids on the deepest complete level.
    pub(crate) frontier: Range<usize>,
    pub(crate) depth: u64,
    /// How many states are expanded, which is also the next one's id.
    pub(crate) expanded: usize,
    stored: usize,
    keep: Keep,
    marks: Vec<Mark>,
    check_at: usize,
}

impl LevelQueue {
    /// Stores the roots as level 0.
    pub(crate) fn open(space: &mut dyn Space, origin: Origin, keep: Keep) -> Result<Self, Error> {
        let store = space.open(origin)?;
        let stored = space.len(store);
        let check_at = space.watch().first_check() as usize;
        Ok(Self {
            store,
            frontier: 0..stored,
            depth: 0,
            expanded: 0,
            stored,
            keep,
            marks: Vec::new(),
            check_at,
        })
    }

    /// Goes on from the small search.
    fn seeded(space: &mut dyn Space, queue: Queue) -> Result<Self, Error> {
        let levels = Self::open(space, Origin::GIVEN, Keep::Paths)?;
        if levels.stored != queue.len() {
            return Err(NOT_FOUND_AGAIN);
        }
        let expanded = queue.expanded();
        let marks =
            (0..expanded).map(|parent| Mark { parent, child: queue.known[parent] }).collect();
        Ok(Self { frontier: queue.level, depth: queue.depth, expanded, marks, ..levels })
    }

    fn is_within_level(&self) -> bool {
        self.expanded > self.frontier.start
    }

    /// Expands the rest of the frontier, or pauses once `until` states are expanded in all. The states
    /// `beside` this search count towards the limit.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        space: &mut dyn Space,
        wanted: Wanted,
        until: usize,
        beside: usize,
    ) -> Result<Advance, Error> {
        let context = space.context();
        let threads = context.threads_for(self.frontier.len());
        context.on_threads(threads, || {
            while self.expanded < self.frontier.end {
                let left = self.frontier.end.min(until).saturating_sub(self.expanded);
                if left == 0 {
                    return Ok(Advance::Paused);
                }
                let found = self.expand_round(space, wanted, left, threads, &context.watch)?;
                let visited = found.map_or(self.stored, |hit| hit.id + 1);
                context.watch.set_visited((beside + visited) as u64)?;
                if let Some(hit) = found {
                    return Ok(Advance::Found(hit));
                }
            }
            self.frontier = self.frontier.end..self.stored;
            self.depth += 1;
            Ok(Advance::NextLevel)
        })
    }

    /// Expands up to `left` states, and gives the first new one that is wanted.
    #[inline]
    fn expand_round(
        &mut self,
        space: &mut dyn Space,
        wanted: Wanted,
        left: usize,
        threads: usize,
        watch: &Watch,
    ) -> Result<Option<Hit>, Error> {
        let mut is_bitmap = false;
        if self.expanded >= self.check_at || threads > 1 {
            self.check_at = self.expanded + 4 * GROUP;
            watch.check()?;
            if let Some(codes) = space.codes(self.store).filter(|_| self.keep != Keep::Ids) {
                codes.try_bitmap(watch)?;
                is_bitmap = codes.is_bitmap();
            }
        }
        // The round is cut into tasks of equal size.
        let tasks = if threads == 1 { 1 } else { threads * TASKS_PER_THREAD };
        let per_task = match threads {
            1 if matches!(wanted, Wanted::Nothing) => GROUP,
            // What follows the wanted state in its round is wasted, so a round is a small share of the work.
            1 => (self.expanded / 16).clamp(4, GROUP),
            _ => left.div_ceil(tasks).min(if is_bitmap { BITMAP_TASK } else { HASHED_TASK }),
        };
        let parents = self.expanded..self.expanded + left.min(tasks * per_task);
        let source = match self.keep {
            Keep::Counts if threads > 1 => Source::Unordered(parents.clone()),
            _ => Source::Range(parents.clone()),
        };
        let round = Round { source, per_task };
        let new = self.stored..self.stored + space.expand(self.store, &round)?;
        watch.add_expanded(parents.len() as u64);
        match self.keep {
            Keep::Paths => self.mark(space, &round, watch)?,
            Keep::Counts | Keep::Order => {
                space.codes(self.store).into_iter().for_each(|codes| codes.release(parents.end))
            }
            Keep::Ids => {}
        }
        self.expanded = parents.end;
        self.stored = new.end;
        debug_assert!(self.expanded <= self.frontier.end && self.frontier.end <= self.stored);
        self.first_wanted(space, wanted, new, threads)
    }

    /// Notes where the children of a round's parents begin: for each parent if the round was direct, and
    /// otherwise for each task.
    #[inline]
    fn mark(&mut self, space: &dyn Space, round: &Round<'_>, watch: &Watch) -> Result<(), Error> {
        let Candidates { ends, ids, .. } = space.found(self.store, 0);
        make_room(&mut self.marks, ends.len().max(round.tasks()), watch)?;
        let mut child = self.stored;
        if ends.is_empty() {
            for task in 0..round.tasks() {
                self.marks.push(Mark { parent: self.expanded + task * round.per_task, child });
                child += space.found(self.store, task).added;
            }
            return Ok(());
        }
        let mut start = 0;
        for (parent, &end) in (self.expanded..).zip(ends) {
            self.marks.push(Mark { parent, child });
            // New states are numbered in order, so a successor is new if it has the next id.
            let successors = &ids[std::mem::replace(&mut start, end) as usize..end as usize];
            child = successors.iter().fold(child, |next, &id| next + usize::from(id == next as Id));
        }
        Ok(())
    }

    #[inline]
    fn first_wanted(
        &self,
        space: &dyn Space,
        wanted: Wanted,
        ids: Range<usize>,
        threads: usize,
    ) -> Result<Option<Hit>, Error> {
        let find = |mut ids| match wanted {
            Wanted::Nothing => Ok(None),
            Wanted::Goal => {
                Ok(space.goals(self.store, ids)?.first().map(|&id| Hit { id, there: id }))
            }
            Wanted::SharedWith(other) => {
                let mut hit = None;
                space.shared(self.store, &mut ids, other, &mut |id, there| {
                    hit = Some(Hit { id, there });
                    ControlFlow::Break(())
                });
                Ok(hit)
            }
        };
        if threads == 1 || matches!(wanted, Wanted::Nothing) {
            return find(ids);
        }
        Ok(map_pieces(ids, threads, &find)?.into_iter().flatten().next())
    }

    /// Whether there is another level, without storing any more of it.
    fn goes_on(&self, space: &mut dyn Space) -> Result<bool, Error> {
        for start in (self.expanded..self.frontier.end).step_by(GROUP) {
            space.watch().check()?;
            let source = Source::Trial(start..self.frontier.end.min(start + GROUP));
            if space.expand(self.store, &Round { source, per_task: GROUP })? > 0 {
                return Ok(true);
            }
        }
        Ok(self.stored > self.frontier.end)
    }

    /// The ids from this one back to a root, each by way of its first parent.
    fn path_from(&self, space: &dyn Space, mut id: usize) -> Result<Vec<usize>, Error> {
        space.watch().reserve(self.depth * size_of::<usize>() as u64)?;
        let mut path = Vec::with_capacity(self.depth as usize + 2);
        path.push(id);
        // A parent comes before its children, so one pass back through the marks meets every ancestor.
        let mut end = self.expanded;
        for mark in self.marks.iter().rev() {
            if mark.child <= id {
                let parents = mark.parent..end;
                id = match parents.len() {
                    1 => mark.parent,
                    _ => space.first_parent(self.store, parents, id)?.ok_or(NOT_FOUND_AGAIN)?,
                };
                path.push(id);
            }
            end = mark.parent;
        }
        Ok(path)
    }

    /// Counts everything that can be reached.
    pub(crate) fn census<S>(
        &mut self,
        registry: &mut dyn Registry<S>,
        counts: &mut LevelCounts<'_, S>,
    ) -> Result<End, Error> {
        let watch = registry.watch();
        watch.set_visited(self.stored as u64)?;
        while !self.frontier.is_empty() {
            let is_last = counts.add_level(self.frontier.len(), watch);
            if counts.wants_states() {
                let mut pacer = watch.pacer();
                registry.visit(self.store, self.frontier.clone(), &mut |_, state| {
                    counts.show(state, watch)?;
                    pacer.tick().map(|()| true)
                })?;
            }
            if is_last {
                let goes_on = self.goes_on(registry)?;
                return Ok(if goes_on { counts.early_end(watch) } else { End::Exhausted });
            }
            self.finish_level(registry)?;
        }
        Ok(End::Exhausted)
    }

    pub(crate) fn finish_level(&mut self, space: &mut dyn Space) -> Result<(), Error> {
        self.advance(space, Wanted::Nothing, usize::MAX, 0).map(drop)
    }
}

/// A search for a shortest path.
///
/// From both ends it deepens the narrower side, a whole level at a time. Until the sides touch, every
/// solution is longer than their depths together, so the first state that both hold lies on a shortest.
pub(crate) struct BreadthFirst {
    near: LevelQueue,
    /// The goal's side. An earlier search may have left it deep already.
    far: Option<LevelQueue>,
    has_begun: bool,
    /// The far side goes next unless its frontier is wider by this much.
    head_start: usize,
}

impl PathSearch for BreadthFirst {
    fn expanded(&self) -> u64 {
        (self.near.expanded + self.far.as_ref().map_or(0, |far| far.expanded)) as u64
    }

    fn near_store(&self) -> StoreId {
        self.near.store
    }

    fn far_store(&self) -> Option<StoreId> {
        self.far.as_ref().map(|far| far.store)
    }

    fn restart(&mut self, space: &mut dyn Space) -> Result<(), Error> {
        self.near = LevelQueue::open(space, Origin::STARTS, Keep::Paths)?;
        self.has_begun = false;
        Ok(())
    }

    fn favour_far_side(&mut self, head_start: u64) {
        self.head_start = head_start as usize;
    }

    fn resume(&mut self, space: &mut dyn Space, until: u64) -> Result<Attempt, Error> {
        let watch = space.watch();
        let ceiling = watch.ceiling();
        if !std::mem::replace(&mut self.has_begun, true)
            && let Some(root) = self.begin(space)?
        {
            return self.leave_path(space, root, true);
        }
        loop {
            let budget =
                usize::try_from(until.saturating_sub(self.expanded())).unwrap_or(usize::MAX);
            let Self { near, far, head_start, .. } = self;
            if near.frontier.is_empty() || far.as_ref().is_some_and(|far| far.frontier.is_empty()) {
                return Ok(Attempt::Exhausted);
            }
            // No solution is shorter than this. Past the limit, all that is left to learn is whether there is any.
            let bound = near.depth + far.as_ref().map_or(0, |far| far.depth) + 1;
            watch.prove(bound.min(ceiling.cost.saturating_add(1)));
            if bound > ceiling.cost {
                let is_open = near.goes_on(space)?
                    && far.as_ref().map_or(Ok(true), |far| far.goes_on(space))?;
                return if is_open {
                    Err(watch.give_up(ceiling.limit))
                } else {
                    Ok(Attempt::Exhausted)
                };
            }
            // A level that has been begun is finished first. Otherwise the narrower side is the cheaper.
            let is_forward = far.as_ref().is_none_or(|far| {
                near.is_within_level()
                    || !far.is_within_level()
                        && near.frontier.len() + *head_start <= far.frontier.len()
            });
            let (moving, waiting) = match far {
                Some(far) if !is_forward => (far, Some(&*near)),
                far => (near, far.as_ref()),
            };
            let wanted = waiting.map_or(Wanted::Goal, |waiting| Wanted::SharedWith(waiting.store));
            let beside = waiting.map_or(0, |waiting| waiting.stored);
            let until = moving.expanded.saturating_add(budget);
            match moving.advance(space, wanted, until, beside)? {
                Advance::Found(hit) => return self.leave_path(space, hit, is_forward),
                Advance::Paused => return Ok(Attempt::Unfinished { bound }),
                Advance::NextLevel => {}
            }
        }
    }
}

impl BreadthFirst {
    /// From the starts or a seed, and from `far` too if that is given.
    pub(crate) fn open(
        space: &mut dyn Space,
        seed: Option<Seed>,
        far: Option<Origin>,
    ) -> Result<Self, Error> {
        let near = match seed {
            Some(Seed::Queue(queue)) => LevelQueue::seeded(space, queue)?,
            _ => LevelQueue::open(space, Origin::STARTS, Keep::Paths)?,
        };
        let far = far.map(|origin| LevelQueue::open(space, origin, Keep::Paths)).transpose()?;
        Ok(Self { near, far, has_begun: false, head_start: 0 })
    }

    /// Gives the first start that is a goal, or that the far side holds.
    fn begin(&mut self, space: &mut dyn Space) -> Result<Option<Hit>, Error> {
        let mut wanted = Wanted::Goal;
        if let Some(far) = &mut self.far {
            // A state on half a level would pass for one of the level before.
            if far.is_within_level() {
                far.finish_level(space)?;
            }
            wanted = Wanted::SharedWith(far.store);
        }
        // The small search has tested its own states.
        let roots = if self.near.expanded == 0 { self.near.frontier.clone() } else { 0..0 };
        let found = self.near.first_wanted(space, wanted, roots, 1)?;
        let beside = self.far.as_ref().map_or(0, |far| far.stored);
        let visited = found.map_or(self.near.stored + beside, |hit| hit.id + 1);
        space.watch().set_visited(visited as u64)?;
        Ok(found)
    }

    /// Leaves the path through a state of the near side, or else of the far one, that ended the search.
    fn leave_path(&self, space: &mut dyn Space, hit: Hit, is_near: bool) -> Result<Attempt, Error> {
        let watch = space.watch();
        let (near_id, far_id) = if is_near { (hit.id, hit.there) } else { (hit.there, hit.id) };
        let onward = match &self.far {
            Some(far) => far.path_from(space, far_id)?,
            None => Vec::new(),
        };
        let mut path = self.near.path_from(space, near_id)?;
        path.reverse();
        // A far side that was kept may be deeper than the limit allows.
        let length = (path.len() - 1 + onward.len().saturating_sub(1)) as u64;
        let ceiling = watch.ceiling();
        watch.prove_within(length.min(ceiling.cost.saturating_add(1)), ceiling)?;
        space.extend_path(self.near.store, &path)?;
        self.far.iter().try_for_each(|far| space.extend_path(far.store, &onward[1..]))?;
        Ok(Attempt::Found)
    }
}
