//! The best-first engine: Dijkstra from one end or from both, or A\*, on all cores.
//!
//! It expands a round of open states at once, so that their lookups overlap and threads can share
//! them. A state that is later reached more cheaply is opened again, so a heuristic need not be
//! consistent. A round's size depends on counts alone, so no answer depends on the threads.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::attempt::{Attempt, PathSearch};
use super::labels::Labels;
use super::open_list::OpenList;
use super::seed::{Seed, SeedNode};
use crate::problem::DEAD_END;
use crate::runtime::{Context, Watch};
use crate::store::{Edge, Filter, GROUP, Id, NONE, Origin, Parent, Round, Source, Space, StoreId};
use crate::types::Error;

/// The most states in a round.
const LARGEST_ROUND: usize = 1 << 14;
const TASKS_PER_THREAD: usize = 8;

/// What a search is for. One that is informed uses the registry's heuristic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// One cheapest way to a goal.
    CheapestGoal { is_informed: bool },
    /// Every cheapest way to a goal, which costs no more than the ceiling. Goals are not expanded.
    AllCheapestGoals { ceiling: u64, is_informed: bool },
    /// The least cost of every state that costs no more than this.
    AllStatesWithin(u64),
    /// The least costs of the nearest states, whose ids never change: one end of two, or a table.
    NearestStates,
}

/// The search from one end. Every state that is cheaper than the least open priority has its least
/// cost for a label, or else lies on no path that is.
pub(crate) struct Side {
    pub(crate) store: StoreId,
    pub(crate) labels: Labels,
    /// The cheapest goals taken from the open list so far. Only one, unless all are wanted.
    pub(crate) goals: Vec<Parent>,
    /// Whether a move was dropped because the cost of its path does not fit in a `u64`.
    pub(crate) overflowed: bool,
    pub(crate) expanded: u64,
    aim: Aim,
    open: OpenList,
    /// Whether any priority has had an estimate in it.
    has_estimates: bool,
    check_at: u64,
    /// The priority of the first round.
    first_priority: Option<u64>,
    /// The highest least priority so far. The states expanded under it are its layer.
    layer: u64,
    /// How many states had been expanded before that layer, and before the one before it.
    before_layer: u64,
    before_last_layer: u64,
    taken: Vec<Id>,
    parents: Vec<Parent>,
    /// The states whose labels the last round lowered, where the aim is the nearest states.
    improved: Vec<Id>,
}

impl Side {
    pub(crate) fn open(space: &mut dyn Space, origin: Origin, aim: Aim) -> Result<Self, Error> {
        let store = space.open(origin)?;
        let root = SeedNode { parent: NONE, cost: 0, is_expanded: false };
        Self::with_nodes(space, store, std::iter::repeat(root), aim)
    }

    /// Takes a node for each state of the store.
    fn with_nodes(
        space: &dyn Space,
        store: StoreId,
        nodes: impl Iterator<Item = SeedNode>,
        aim: Aim,
    ) -> Result<Self, Error> {
        let watch = space.watch();
        let mut side = Self {
            store,
            labels: Labels::new(matches!(aim, Aim::AllCheapestGoals { .. })),
            goals: Vec::new(),
            overflowed: false,
            expanded: 0,
            aim,
            open: OpenList::new(),
            has_estimates: false,
            check_at: watch.first_check(),
            first_priority: None,
            layer: 0,
            before_layer: 0,
            before_last_layer: 0,
            taken: Vec::with_capacity(GROUP),
            parents: Vec::with_capacity(GROUP),
            improved: Vec::new(),
        };
        side.labels.extend_to(space.len(store), watch)?;
        let Filter { ceiling, is_informed, .. } = side.filter();
        for (id, SeedNode { parent, cost, is_expanded }) in (0..space.len(store) as Id).zip(nodes) {
            let needs_estimate = is_informed && !is_expanded;
            let estimate = if needs_estimate { space.estimate(store, id as usize)? } else { 0 };
            let priority = cost.checked_add(estimate).filter(|_| estimate != DEAD_END);
            side.overflowed |= priority.is_none() && estimate != DEAD_END;
            let Some(priority) = priority.filter(|&priority| priority <= ceiling) else {
                continue;
            };
            side.labels.relax(id, &Edge { from: parent, cost, priority }, watch)?;
            side.has_estimates |= estimate > 0;
            if is_expanded {
                side.labels.close(id);
                side.expanded += 1;
            } else {
                side.open.push(priority, id);
            }
        }
        Ok(side)
    }

    /// The least priority that is open, or `None` if the search has ended.
    #[inline]
    pub(crate) fn least(&self) -> Option<u64> {
        let most = self.goals.first().map_or(u64::MAX, |goal| goal.cost);
        self.open.least_priority().filter(|&least| least <= most)
    }

    /// Whether the last whole layer added half as much again, as the layers of a tree do.
    pub(crate) fn grows_like_a_tree(&self) -> bool {
        2 * self.before_layer >= 3 * self.before_last_layer
    }

    /// Searches until nothing within the aim is left, or until `until` states are expanded in all.
    pub(crate) fn explore(&mut self, space: &mut dyn Space, until: u64) -> Result<(), Error> {
        let context = space.context();
        let ceiling = context.watch.ceiling();
        in_rounds(context, &mut |threads| {
            let Some(least) = self.least().filter(|_| self.expanded < until) else {
                return Ok(Err(()));
            };
            context.watch.prove_within(least, ceiling)?;
            let width = self.expand_round(space, least, threads, context)?;
            context.watch.set_visited(self.labels.reached()).map(|()| Ok(width))
        })
    }

    /// Expands the next round, whose least priority is `least`, and gives its size.
    #[inline]
    fn expand_round(
        &mut self,
        space: &mut dyn Space,
        least: u64,
        threads: usize,
        context: &Context<'_>,
    ) -> Result<usize, Error> {
        let mut parents = std::mem::take(&mut self.parents);
        if self.expanded >= self.check_at {
            self.check_at = self.expanded + GROUP as u64;
            context.watch.check()?;
            self.try_direct_ids(space, &context.watch)?;
        }
        self.take_round(least, &mut parents);
        self.improved.clear();
        if threads > 1 && context.threads_for(parents.len()) > 1 {
            let per_task = parents.len().div_ceil(threads * TASKS_PER_THREAD);
            self.expand(space, &parents, per_task, &context.watch)?;
        } else {
            for (number, group) in parents.chunks(GROUP).enumerate() {
                if number % 4 == 3 {
                    context.watch.check()?;
                }
                self.expand(space, group, GROUP, &context.watch)?;
            }
        }
        self.parents = parents;
        Ok(self.parents.len())
    }

    #[inline]
    fn take_round(&mut self, least: u64, parents: &mut Vec<Parent>) {
        let first = *self.first_priority.get_or_insert(least);
        if least > self.layer {
            self.layer = least;
            self.before_last_layer = std::mem::replace(&mut self.before_layer, self.expanded);
        }
        // A* may need only one path through its last layer, and a wider round would waste the rest.
        // So a round is a small share of the work that was surely needed. Dijkstra wastes only what
        // follows the goal in its round.
        let this_layer = self.expanded - self.before_layer;
        let share = if self.has_estimates {
            self.before_layer / 256 + this_layer / 1024
        } else {
            self.expanded / 8 + 4
        };
        let most = share.clamp(1, LARGEST_ROUND as u64) as usize;
        // Where priorities seldom repeat, a few slightly higher ones fill the round. They may have
        // to be expanded again, or not have been needed.
        let slack = least.saturating_sub(first) / 256;
        let most_early = most.min(self.open.len() / 16);
        self.taken.clear();
        while let Some(priority) = self.open.least_priority().filter(|next| next - least <= slack) {
            let wanted = if priority == least { most } else { most_early };
            match wanted.saturating_sub(self.taken.len()) {
                0 => break,
                room => self.open.pop_into(room, &mut self.taken),
            }
        }
        parents.clear();
        for ids in self.taken.chunks(4 * GROUP) {
            ids.iter().for_each(|&id| self.labels.prefetch_cost(id));
            parents.extend(
                ids.iter().filter_map(|&id| Some(Parent { id, cost: self.labels.close(id)? })),
            );
        }
    }

    #[inline]
    fn filter(&self) -> Filter<'_> {
        let cheaper = Filter { known: &self.labels.costs, keep_ties: false, ..Filter::ALL };
        match self.aim {
            Aim::CheapestGoal { is_informed } => {
                Filter { is_informed, stop_at_goals: true, ..cheaper }
            }
            Aim::AllCheapestGoals { ceiling, is_informed } => {
                Filter { ceiling, is_informed, keep_ties: true, stop_at_goals: true, ..cheaper }
            }
            Aim::AllStatesWithin(ceiling) => Filter { ceiling, ..cheaper },
            Aim::NearestStates => cheaper,
        }
    }

    #[inline]
    fn expand(
        &mut self,
        space: &mut dyn Space,
        parents: &[Parent],
        per_task: usize,
        watch: &Watch,
    ) -> Result<(), Error> {
        let round = Round { source: Source::List(parents, self.filter()), per_task };
        space.expand(self.store, &round)?;
        let tasks = round.tasks();
        let store = self.store;
        self.labels.extend_to(space.len(self.store), watch)?;
        let mut expanded = parents.len() as u64;
        // The edges are relaxed in the order of their parents, whichever thread generated them.
        for found in (0..tasks).map(|task| space.found(store, task)) {
            self.overflowed |= found.overflowed;
            expanded -= found.goals.len() as u64;
            for &goal in &found.goals {
                self.add_goal(goal);
            }
            for (ids, edges) in found.ids.chunks(2 * GROUP).zip(found.edges.chunks(2 * GROUP)) {
                if parents.len() > 2 {
                    ids.iter().for_each(|&id| self.labels.prefetch(id));
                }
                for (&id, edge) in ids.iter().zip(edges) {
                    debug_assert!(edge.cost <= edge.priority, "a dropped edge was reported");
                    if self.labels.relax(id, edge, watch)? {
                        self.has_estimates |= edge.priority != edge.cost;
                        self.open.push(edge.priority, id);
                        if self.aim == Aim::NearestStates {
                            self.improved.push(id);
                        }
                    }
                }
            }
        }
        self.expanded += expanded;
        watch.add_expanded(expanded);
        Ok(())
    }

    fn add_goal(&mut self, goal: Parent) {
        match self.goals.first().map(|best| goal.cost.cmp(&best.cost)) {
            None | Some(Ordering::Less) => self.goals = vec![goal],
            Some(Ordering::Equal) if self.filter().keep_ties => self.goals.push(goal),
            Some(_) => {}
        }
    }

    /// Where the codec is dense, arrays indexed by code take the place of the hash table.
    fn try_direct_ids(&mut self, space: &mut dyn Space, watch: &Watch) -> Result<(), Error> {
        let codes = space.codes(self.store).filter(|_| self.aim != Aim::NearestStates);
        let direct = codes.and_then(|codes| codes.try_direct(self.labels.bytes_each(), watch));
        let Some((len, new_ids)) = direct else { return Ok(()) };
        let new_id = |id: Id| new_ids[id as usize] as Id;
        self.open.renumber(new_id);
        self.goals.iter_mut().for_each(|goal| goal.id = new_id(goal.id));
        self.labels.renumber(len, &new_ids, watch)
    }
}

/// Expands a round on this many threads and gives its size, or else gives the end of the search.
type NextRound<'a, T> = &'a mut (dyn FnMut(usize) -> Result<Result<usize, T>, Error> + Send);

/// Runs rounds to the end. Entering the pool takes tens of microseconds, so once a round has been worth
/// several threads, the rest of the search stays inside it.
#[inline]
fn in_rounds<T: Send>(context: &Context<'_>, next_round: NextRound<'_, T>) -> Result<T, Error> {
    let threads = loop {
        match next_round(1)?.map(|width| context.threads_for(width)) {
            Ok(1) => {}
            Ok(threads) => break threads,
            Err(end) => return Ok(end),
        }
    };
    context.on_threads(threads, || {
        loop {
            if let Err(end) = next_round(threads)? {
                return Ok(end);
            }
        }
    })
}

/// A search for a cheapest path.
///
/// From both ends, each state whose label falls is looked for on the other side. A path that has not
/// been met so has an open state on each side, and costs at least their two least priorities.
pub(crate) struct BestFirst {
    pub(crate) near: Side,
    /// The goal's side. An earlier search may have left it large already.
    far: Option<Side>,
    meeting: Option<Meeting>,
    /// The far side goes first until it has expanded this many states.
    head_start: u64,
}

/// The cheapest path so far, by one state's ids on the two sides.
#[derive(Clone, Copy)]
struct Meeting {
    cost: u64,
    near: usize,
    far: usize,
}

impl PathSearch for BestFirst {
    fn expanded(&self) -> u64 {
        self.near.expanded + self.far.as_ref().map_or(0, |far| far.expanded)
    }

    fn near_store(&self) -> StoreId {
        self.near.store
    }

    fn far_store(&self) -> Option<StoreId> {
        self.far.as_ref().map(|far| far.store)
    }

    fn restart(&mut self, space: &mut dyn Space) -> Result<(), Error> {
        self.near = Side::open(space, Origin::STARTS, self.near.aim)?;
        self.meet_first(space);
        Ok(())
    }

    fn favour_far_side(&mut self, head_start: u64) {
        self.head_start = head_start;
    }

    fn resume(&mut self, space: &mut dyn Space, until: u64) -> Result<Attempt, Error> {
        let context = space.context();
        let watch = &context.watch;
        let ceiling = watch.ceiling();
        let attempt = in_rounds(context, &mut |threads| {
            // No path that is yet to be found costs less than the least priorities together.
            let near = self.near.least();
            let far = self.far.as_ref().map_or(Some(0), Side::least);
            let least = near.zip(far).map(|(near, far)| near.saturating_add(far));
            let by_goal = self.near.goals.first().map(|goal| goal.cost);
            let best = self.meeting.map(|meeting| meeting.cost).or(by_goal);
            let Some(bound) = least.into_iter().chain(best).min() else {
                let overflowed =
                    self.near.overflowed || self.far.as_ref().is_some_and(|far| far.overflowed);
                return Ok(Err(if overflowed { Attempt::Overflowed } else { Attempt::Exhausted }));
            };
            watch.prove_within(bound, ceiling)?;
            if best == Some(bound) {
                return Ok(Err(Attempt::Found));
            } else if self.expanded() >= until {
                return Ok(Err(Attempt::Unfinished { bound: bound.max(self.near.layer) }));
            }
            // The side with fewer open states goes next, unless the far one has work to catch up on.
            let near_open = self.near.open.len();
            let is_due = |far: &Side| far.open.len() < near_open || far.expanded < self.head_start;
            let (side, least, is_near) = match &mut self.far {
                Some(side) if is_due(side) => (side, far, false),
                _ => (&mut self.near, near, true),
            };
            let least = least.expect("both sides are open");
            let width = side.expand_round(space, least, threads, context)?;
            self.meet(space, is_near);
            let reached = self.near.labels.reached()
                + self.far.as_ref().map_or(0, |far| far.labels.reached());
            watch.set_visited(reached).map(|()| Ok(width))
        })?;
        if attempt == Attempt::Found {
            self.leave_path(space, watch)?;
        }
        Ok(attempt)
    }
}

impl BestFirst {
    /// From the starts or a seed. If the aim is the nearest states, it runs from the goals too.
    pub(crate) fn open(space: &mut dyn Space, seed: Option<Seed>, aim: Aim) -> Result<Self, Error> {
        let near = match seed {
            Some(Seed::Tree(nodes)) => {
                let store = space.open(Origin::GIVEN)?;
                Side::with_nodes(space, store, nodes.into_iter(), aim)?
            }
            _ => Side::open(space, Origin::STARTS, aim)?,
        };
        let far = (aim == Aim::NearestStates).then(|| Side::open(space, Origin::GOALS, aim));
        let mut search = Self { near, far: far.transpose()?, meeting: None, head_start: 0 };
        search.meet_first(space);
        Ok(search)
    }

    /// Looks for all that a new near side holds on the far one.
    fn meet_first(&mut self, space: &dyn Space) {
        self.meeting = None;
        if self.far.is_some() {
            self.near.improved.extend(0..space.len(self.near.store) as Id);
            self.meet(space, true);
        }
    }

    /// Looks for one side's improved states on the other.
    #[inline]
    fn meet(&mut self, space: &dyn Space, is_near: bool) {
        let Some(far) = &self.far else { return };
        let (moved, other) = if is_near { (&self.near, far) } else { (far, &self.near) };
        let mut overflowed = false;
        let improved = &mut moved.improved.iter().map(|&id| id as usize);
        space.shared(moved.store, improved, other.store, &mut |id, there| {
            let (near, far) = if is_near { (id, there) } else { (there, id) };
            let costs = moved.labels.cost(id).zip(other.labels.cost(there));
            match costs.map(|(ours, theirs)| ours.checked_add(theirs)) {
                Some(Some(cost)) if self.meeting.is_none_or(|best| cost < best.cost) => {
                    self.meeting = Some(Meeting { cost, near, far });
                }
                Some(None) => overflowed = true,
                _ => {}
            }
            ControlFlow::Continue(())
        });
        self.near.overflowed |= overflowed;
    }

    fn leave_path(&self, space: &mut dyn Space, watch: &Watch) -> Result<(), Error> {
        let last =
            self.meeting.map_or_else(|| self.near.goals[0].id as usize, |meeting| meeting.near);
        let mut path = self.near.labels.path_from(last, watch)?;
        path.reverse();
        space.extend_path(self.near.store, &path)?;
        let Some((far, meeting)) = self.far.as_ref().zip(self.meeting) else { return Ok(()) };
        space.extend_path(far.store, &far.labels.path_from(meeting.far, watch)?[1..])
    }
}
