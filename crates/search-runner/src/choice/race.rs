//! The choice of engine for a large search. [`Race::next_engine`] makes it.
//!
//! There are two lanes. The blind one is breadth-first search or Dijkstra, from both ends if it can. The
//! informed one needs a heuristic or tables. Which is better cannot be known beforehand, so they take
//! turns that grow. Whichever proved the higher bound with the same work leads, and the other trails at
//! a fraction of the work.
//!
//! The informed lane is A\*, which expands no state twice. It turns to IDA\*, which is faster for each
//! state and stores none, once the search is large and grows like a tree, or memory runs out. IDA\*
//! gives way again if it expands its states too often.

use super::admission::{FORCED, PACKING_HELPS};
use crate::engines::{
    Aim, Attempt, BestFirst, BreadthFirst, EarlyEnd, Iteration, PathSearch, Seed, Tally,
};
use crate::runtime::{Context, release_freed_memory};
use crate::store::{Origin, Space};
use crate::tables::TableSet;
use crate::types::{Engine, Error, Limit, Storage};

/// The blind lane expands this many states in the time that the informed one takes for one.
const BLIND_SPEED: u64 = 2;
/// The leader does this many times the work of the trailer. A search from both ends gains on its rival
/// as it goes, so it gets more if it is close.
const LEAD: u64 = 16;
const CLOSE_LEAD: u64 = 4;
/// The following sizes are multiples of a hard search. A lane that trails is dropped at this size.
const LARGEST_TRAILER: u64 = 1 << 12;
/// From these sizes on, IDA\* may expand its states `FEW_REPEATS` and `MANY_REPEATS` times on average.
const LARGE: u64 = 1 << 6;
const HUGE: u64 = 1 << 10;
const FEW_REPEATS: u64 = 2;
pub(super) const MANY_REPEATS: u64 = 32;

/// The least expansions of a turn.
fn first_turn(context: &Context<'_>) -> u64 {
    context.options.thresholds.hard_search / 16 + 1
}

/// What the choice goes by.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) has_costs: bool,
    pub(super) has_heuristic: bool,
    pub(super) has_way_back: bool,
    /// Whether the blind lane won a solver's last search, and so has the first turn in this one.
    pub(super) starts_blind: bool,
    pub(super) storage: Storage,
}

/// Runs one iteration of IDA\*, which leaves any path that it finds.
pub(super) type Iterate<'a> = &'a mut dyn FnMut(&Iteration) -> Result<Tally, Error>;

/// Why the race stopped.
pub(super) enum Pause {
    Ended(Attempt),
    /// The tables are due this much work.
    Tables(u64),
    /// Both ends do not fit in memory, so the goal's side should become a table.
    GoalTable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Blind,
    AStar,
    /// With how often it may expand its states.
    IdaStar(u64),
}

#[derive(Default)]
struct Lane {
    /// The states expanded.
    work: u64,
    /// The states that it held, or met, at the end of its last turn.
    size: u64,
    /// Its work and the bound that it had proved, after each turn.
    record: Vec<(u64, u64)>,
    /// Whether the engine that stores its states has been dropped.
    is_out: bool,
}

impl Lane {
    fn bound_at(&self, work: u64) -> u64 {
        let turns = self.record.partition_point(|&(done, _)| done <= work);
        self.record.get(turns.saturating_sub(1)).map_or(0, |&(_, bound)| bound)
    }

    fn bound(&self) -> u64 {
        self.bound_at(u64::MAX)
    }
}

/// IDA\*'s iterations under the present tables.
#[derive(Default)]
struct Deepening {
    /// The states expanded in all of them, in the last, and probably in the next.
    total: u64,
    last: u64,
    next: u64,
    /// How often they have expanded each state.
    repeats: u64,
    /// How many times larger than its forerunner the last was, under these tables or earlier ones.
    growth: Option<u64>,
    has_pruned: bool,
}

pub(super) struct Race {
    facts: Facts,
    seed: Option<Seed>,
    /// An earlier search from both ends, until the blind lane starts it again.
    kept: Option<Box<dyn PathSearch>>,
    /// What earlier searches with the same tables expanded.
    earlier_work: u64,
    blind: Option<Box<dyn PathSearch>>,
    /// What its far side had expanded in those searches.
    inherited: u64,
    blind_lane: Lane,
    astar: Option<BestFirst>,
    deepening: Deepening,
    informed_lane: Lane,
    /// The informed lane's own bound.
    bound: u64,
    grows_like_a_tree: bool,
    /// The limit that the last engine to be dropped had met.
    shortage: Option<Limit>,
    /// The tables' strength when the informed lane last ran.
    strength: u128,
    /// The engine that ended the search.
    pub(super) winner: Option<Turn>,
}

impl Race {
    pub(super) fn new(
        facts: Facts,
        seed: Option<Seed>,
        kept: Option<Box<dyn PathSearch>>,
        earlier_work: u64,
        engine: Engine,
    ) -> Self {
        // With costs, Dijkstra from one end is never better than A*.
        let is_pointless = facts.has_costs && facts.has_heuristic && !facts.has_way_back;
        let is_out = matches!(engine, Engine::BestFirst | Engine::IdaStar)
            || engine == Engine::Auto && is_pointless;
        Self {
            facts,
            seed,
            kept,
            earlier_work,
            blind: None,
            inherited: 0,
            blind_lane: Lane { is_out, ..Lane::default() },
            astar: None,
            deepening: Deepening::default(),
            informed_lane: Lane::default(),
            bound: 0,
            grows_like_a_tree: false,
            shortage: None,
            strength: 0,
            winner: None,
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.blind_lane.work + self.informed_lane.work
    }

    /// Whether `may_follow` has ruled out a move.
    pub(super) fn has_pruned(&self) -> bool {
        self.deepening.has_pruned
    }

    /// The search from both ends, whose far side can serve another start.
    pub(super) fn into_kept(self) -> Option<Box<dyn PathSearch>> {
        self.blind.or(self.kept).filter(|search| search.far_store().is_some())
    }

    /// Gives turns until the search ends or the tables must change.
    pub(super) fn run(
        &mut self,
        space: &mut dyn Space,
        iterate: Iterate<'_>,
        tables: &TableSet,
    ) -> Result<Pause, Error> {
        let context = space.context();
        let watch = &context.watch;
        let engine = context.options.engine;
        let uses_tables = matches!(engine, Engine::Auto | Engine::BestFirst | Engine::IdaStar);
        if std::mem::replace(&mut self.strength, tables.strength()) != self.strength {
            // A*'s priorities and all that was learnt of the informed lane are out of date.
            self.astar.take().inspect(|search| search.close(space));
            let Deepening { growth, has_pruned, .. } = self.deepening;
            self.deepening = Deepening { growth, has_pruned, ..Deepening::default() };
            self.informed_lane.record.clear();
        }
        loop {
            let done = self.earlier_work + self.blind_lane.work + 2 * self.informed_lane.work;
            if uses_tables && let Some(work) = tables.due(done, 2 * self.deepening.next, context) {
                return Ok(Pause::Tables(work));
            }
            let informed = if uses_tables { self.informed_engine(tables, context) } else { None };
            let Some((turn, is_trailing)) = self.next_engine(informed, context) else {
                return Err(watch.give_up(self.shortage.unwrap_or(Limit::Memory)));
            };
            self.announce(turn, tables, context);
            let is_alone = informed.is_none() && !(uses_tables && tables.is_pending());
            let attempt = match turn {
                Turn::Blind => self.blind_turn(space, is_alone),
                Turn::AStar => self.astar_turn(space, tables),
                Turn::IdaStar(most_repeats) => self.idastar_turn(iterate, most_repeats, context),
            };
            let is_too_large = is_trailing
                && watch.stats().visited
                    >= LARGEST_TRAILER * context.options.thresholds.hard_search.max(1);
            match attempt {
                Ok(Attempt::Unfinished { .. }) if is_too_large && turn == Turn::Blind => {
                    self.drop_engine(turn, space)
                }
                Ok(Attempt::Unfinished { .. }) => {}
                Ok(attempt) => {
                    self.winner = Some(turn);
                    return Ok(Pause::Ended(attempt));
                }
                // Another engine may stay within the memory, and the leader within the state limit.
                Err(Error::GaveUp(stop))
                    if engine == Engine::Auto
                        && !matches!(turn, Turn::IdaStar(_))
                        && (stop.limit == Limit::Memory
                            || stop.limit == Limit::States && is_trailing) =>
                {
                    if is_trailing {
                        self.drop_engine(turn, space);
                    } else {
                        // What the leader could not hold, its rival cannot either.
                        self.shortage = Some(stop.limit);
                        self.drop_engine(Turn::Blind, space);
                        self.drop_engine(Turn::AStar, space);
                        release_freed_memory();
                        if self.facts.has_way_back {
                            return Ok(Pause::GoalTable);
                        }
                    }
                }
                // This is IDA*. To count its repeats as endless keeps it from having another turn.
                Err(Error::GaveUp(stop)) if stop.limit == Limit::States && is_trailing => {
                    self.deepening.repeats = u64::MAX
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The next engine to run, and whether it trails another. `None` if all have run out of room.
    fn next_engine(&self, informed: Option<Turn>, context: &Context<'_>) -> Option<(Turn, bool)> {
        let Self { blind_lane: blind, informed_lane: lane, .. } = self;
        let Some(informed) = informed.filter(|_| !blind.is_out) else {
            return informed.or((!blind.is_out).then_some(Turn::Blind)).map(|turn| (turn, false));
        };
        if self.facts.starts_blind && blind.record.is_empty() {
            return Some((Turn::Blind, true));
        }
        // An easy search with a good heuristic is over before the blind lane has a turn.
        let hard = context.options.thresholds.hard_search;
        if lane.record.is_empty() || lane.work < hard / 4 {
            return Some((informed, blind.work > lane.work));
        }
        // The lanes are compared at the most work that both have done.
        let work = lane.work.min(blind.work / BLIND_SPEED);
        if blind.bound_at(work * BLIND_SPEED) >= lane.bound_at(work) && blind.work > 0 {
            let is_due = self.informed_commitment() * LEAD < blind.work
                && lane.size < LARGEST_TRAILER * hard;
            return Some(if is_due { (informed, true) } else { (Turn::Blind, false) });
        }
        let is_close = self.facts.has_way_back && blind.bound() >= lane.bound() - lane.bound() / 3;
        // Only a close rival runs ahead of an iteration, because the last one often ends early.
        let is_due = match is_close {
            true => blind.work * CLOSE_LEAD < self.informed_commitment(),
            false => blind.work * LEAD < lane.work,
        };
        Some(if is_due { (Turn::Blind, true) } else { (informed, false) })
    }

    /// The engine of the informed lane, if one can run.
    fn informed_engine(&self, tables: &TableSet, context: &Context<'_>) -> Option<Turn> {
        let size = self.informed_lane.size / context.options.thresholds.hard_search.max(1);
        let most_repeats = match context.options.engine {
            Engine::BestFirst => return Some(Turn::AStar),
            Engine::IdaStar => return Some(Turn::IdaStar(u64::MAX)),
            _ if !self.facts.has_heuristic && !tables.is_ready() => return None,
            _ if self.informed_lane.is_out => MANY_REPEATS,
            // Its answer does not depend on which tables happen to be stored.
            _ if tables.are_shared() && !self.facts.has_costs => MANY_REPEATS,
            _ if self.grows_like_a_tree && size >= HUGE => MANY_REPEATS,
            _ if self.grows_like_a_tree && size >= LARGE => FEW_REPEATS,
            _ => 0,
        };
        match self.deepening.repeats < most_repeats {
            true => Some(Turn::IdaStar(most_repeats)),
            false => (!self.informed_lane.is_out).then_some(Turn::AStar),
        }
    }

    /// The informed lane's work, with an iteration that could not be paused once it had begun.
    fn informed_commitment(&self) -> u64 {
        self.informed_lane.work + self.deepening.next
    }

    /// Says which engine runs and why, and which fact would help it most.
    fn announce(&self, turn: Turn, tables: &TableSet, context: &Context<'_>) {
        let Facts { has_costs, has_heuristic, has_way_back, storage, .. } = self.facts;
        let is_guided = has_heuristic || tables.is_ready();
        let (engine, why) = match turn {
            Turn::AStar if has_heuristic => (Engine::BestFirst, "the puzzle has a heuristic"),
            Turn::AStar => (Engine::BestFirst, "the puzzle has pattern tables"),
            Turn::IdaStar(_) if self.shortage.is_some() => {
                (Engine::IdaStar, "the states do not fit in memory")
            }
            Turn::IdaStar(_) => {
                (Engine::IdaStar, "the search is large and seldom meets a state twice")
            }
            Turn::Blind => {
                let engine = if self.has_both_ends(context) {
                    Engine::Bidirectional
                } else if has_costs {
                    Engine::BestFirst
                } else {
                    Engine::level(storage)
                };
                let why = match (engine, storage) {
                    _ if is_guided => "it is ahead of A* with the puzzle's heuristic",
                    (Engine::Bidirectional, _) => "the search is large and can run backwards",
                    (Engine::BestFirst, _) => "the search is large and moves have costs",
                    (_, Storage::Codes) => "the search is large and the puzzle has a codec",
                    (_, Storage::Bytes) => "the search is large and the puzzle has a packer",
                    (_, Storage::Whole) => "the search is large and the puzzle has no codec",
                };
                (engine, why)
            }
        };
        let (engine, why) = match context.options.engine {
            Engine::Auto => (engine, why),
            forced => (forced, FORCED),
        };
        context.watch.start_engine(engine, why, (engine != Engine::IdaStar).then_some(storage));
        context.watch.advise(match turn {
            Turn::IdaStar(_) if !self.deepening.has_pruned => {
                Some("`may_follow` would skip moves that merge or commute with the last")
            }
            Turn::Blind if !has_way_back && !is_guided => {
                Some("`goal_states` and `is_reversible` would let it search from both ends")
            }
            _ if !tables.is_ready() && has_way_back => {
                Some("`abstractions` would give it pattern tables")
            }
            _ if !tables.is_ready() => {
                Some("`goal_states` and `abstractions` would give it pattern tables")
            }
            Turn::Blind | Turn::AStar if storage == Storage::Whole => Some(PACKING_HELPS),
            _ => None,
        });
    }

    fn has_both_ends(&self, context: &Context<'_>) -> bool {
        self.facts.has_way_back
            && matches!(context.options.engine, Engine::Auto | Engine::Bidirectional)
    }

    fn drop_engine(&mut self, turn: Turn, space: &mut dyn Space) {
        if turn == Turn::Blind {
            self.blind_lane.is_out = true;
            self.blind.take().inspect(|search| search.close(space));
        } else {
            self.informed_lane.is_out = true;
            self.astar.take().inspect(|search| search.close(space));
        }
    }

    fn open_blind(&mut self, space: &mut dyn Space) -> Result<Box<dyn PathSearch>, Error> {
        let has_both_ends = self.has_both_ends(space.context());
        let mut search: Box<dyn PathSearch> = if let Some(mut search) = self.kept.take() {
            search.restart(space)?;
            self.inherited = search.expanded();
            search
        } else if self.facts.has_costs {
            let one_way = Aim::CheapestGoal { is_informed: false };
            let aim = if has_both_ends { Aim::NearestStates } else { one_way };
            Box::new(BestFirst::open(space, self.seed.take(), aim)?)
        } else {
            let far = has_both_ends.then_some(Origin::GOALS);
            Box::new(BreadthFirst::open(space, self.seed.take(), far)?)
        };
        // A larger far side would have spared the earlier searches much of their other work.
        search.favour_far_side(self.earlier_work.saturating_sub(self.inherited));
        Ok(search)
    }

    fn blind_turn(&mut self, space: &mut dyn Space, is_alone: bool) -> Result<Attempt, Error> {
        let search = self.blind.take().map_or_else(|| self.open_blind(space), Ok)?;
        let search = self.blind.insert(search);
        let lane = &mut self.blind_lane;
        let budget = (lane.work / 2).max(first_turn(space.context()) * BLIND_SPEED);
        let until = if is_alone { u64::MAX } else { self.inherited + lane.work + budget };
        let attempt = search.resume(space, until);
        lane.work = search.expanded() - self.inherited;
        if let Ok(Attempt::Unfinished { bound }) = attempt {
            lane.record.push((lane.work, bound));
        }
        attempt
    }

    fn astar_turn(&mut self, space: &mut dyn Space, tables: &TableSet) -> Result<Attempt, Error> {
        if self.astar.is_none() {
            let is_informed = self.facts.has_heuristic || tables.is_ready();
            let seed = self.seed.take_if(|_| self.blind_lane.is_out);
            self.astar = Some(BestFirst::open(space, seed, Aim::CheapestGoal { is_informed })?);
        }
        let search = self.astar.as_mut().expect("it was opened");
        let before = search.expanded();
        let budget = (self.informed_lane.work / 2).max(first_turn(space.context()));
        let attempt = search.resume(space, before + budget);
        self.grows_like_a_tree = search.near.grows_like_a_tree();
        self.deepening.last = search.expanded();
        self.deepening.next = 0;
        let size = search.near.labels.reached();
        let work = search.expanded() - before;
        self.end_informed_turn(work, size, attempt)
    }

    fn idastar_turn(
        &mut self,
        iterate: Iterate<'_>,
        most_repeats: u64,
        context: &Context<'_>,
    ) -> Result<Attempt, Error> {
        let watch = &context.watch;
        let deepening = &mut self.deepening;
        watch.prove_within(self.bound, watch.ceiling())?;
        watch.set_visited(deepening.total)?;
        let in_parallel =
            deepening.last.max(deepening.next / 4) >= context.options.thresholds.parallel_iteration;
        let tally = iterate(&Iteration { bound: self.bound, most_repeats, in_parallel })?;
        deepening.has_pruned |= tally.has_pruned;
        let bound = match (tally.early_end, tally.next_bound) {
            (Some(EarlyEnd::Goal), _) => {
                return self.end_informed_turn(tally.expanded, 0, Ok(Attempt::Found));
            }
            (Some(EarlyEnd::TooManyRepeats), _) => {
                // How far the other threads had come must not change what happens next.
                deepening.repeats = most_repeats;
                deepening.next = 0;
                return Ok(Attempt::Unfinished { bound: self.bound });
            }
            (None, Some(bound)) => bound,
            (None, None) if tally.overflowed && self.facts.has_costs => {
                return Ok(Attempt::Overflowed);
            }
            (None, None) => return Ok(Attempt::Exhausted),
        };
        deepening.growth = tally.expanded.checked_div(deepening.last).or(deepening.growth);
        let growth = deepening.growth.unwrap_or(2).clamp(1, MANY_REPEATS);
        deepening.total += tally.expanded;
        deepening.last = tally.expanded;
        deepening.next = tally.expanded * growth;
        let size = tally.distinct.count();
        deepening.repeats = deepening.total / size;
        self.end_informed_turn(tally.expanded, size, Ok(Attempt::Unfinished { bound }))
    }

    fn end_informed_turn(
        &mut self,
        work: u64,
        size: u64,
        attempt: Result<Attempt, Error>,
    ) -> Result<Attempt, Error> {
        let lane = &mut self.informed_lane;
        lane.work += work;
        lane.size = lane.size.max(size);
        if let Ok(Attempt::Unfinished { bound }) = attempt {
            self.bound = self.bound.max(bound);
            lane.record.push((lane.work, self.bound));
        }
        attempt
    }
}
