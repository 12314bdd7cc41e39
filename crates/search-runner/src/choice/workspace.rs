//! One optimal path: the small search, then the race, with the tables and the goal's side that a solver
//! keeps from one start to the next.

use std::cell::Cell;

use search_core::Puzzle;

use super::admission::{FORCED, best_storage, require_goal};
use super::race::{Facts, FarSide, Iterate, MANY_REPEATS, Pause, Race, Turn};
use crate::engines::attempt::{Attempt, Seed};
use crate::engines::cheapest::{self, Cheapest};
use crate::engines::depth_first::{Event, Iteration};
use crate::engines::level::{BreadthFirst, Keep, Levels};
use crate::engines::small::{self, Ending};
use crate::problem::instance::{Estimator, Problem, into_canonical};
use crate::problem::laws;
use crate::problem::replay::{SolutionOf, name_moves};
use crate::store::form::forms;
use crate::store::graph::Blur;
use crate::store::registry::{self, Guidance, Registry, Stores};
use crate::store::space::Origin;
use crate::tables::set::TableSet;
use crate::types::engine::{Engine, Storage};
use crate::types::error::Error;
use crate::types::outcome::Limit;

/// Abstractions are tried on the states of a walk this long before their tables are filled.
const TRIED_BLURS: u64 = 48;

/// pathfinding's A\*, behind a pointer so that only a program that can ask for it compiles it.
pub(crate) type ForcedAStar<P> =
    for<'p> fn(&mut Workspace<'p, P>, &Problem<'_, P>) -> Result<Attempt, Error>;

/// Work that is given the stores, IDA\* and the tables.
type EngineJob<'j, S, T> = &'j mut dyn FnMut(&mut dyn Registry<S>, Iterate<'_>, &TableSet) -> T;

pub(crate) struct Workspace<'p, P: Puzzle> {
    puzzle: &'p P,
    astar: Option<ForcedAStar<P>>,
    /// Whether more starts will follow, so that stored tables are worth loading at once.
    is_reused: bool,
    pub(crate) stores: Stores<P::State>,
    blurs: Vec<Blur<'p, P>>,
    are_blurs_tried: bool,
    is_pruning_tried: bool,
    /// `None` until a search is large.
    tables: Option<TableSet>,
    far: Option<FarSide>,
    /// How many large searches there have been, and what they expanded.
    searches: usize,
    work: u64,
    /// The engine that ended the last of them.
    winner: Option<Turn>,
}

impl<'p, P: Puzzle> Workspace<'p, P> {
    #[inline]
    pub(crate) fn new(puzzle: &'p P, astar: Option<ForcedAStar<P>>) -> Self {
        let stores = Stores::new(Storage::Whole);
        Self {
            puzzle,
            astar,
            is_reused: false,
            stores,
            blurs: Vec::new(),
            are_blurs_tried: false,
            is_pruning_tried: false,
            tables: None,
            far: None,
            searches: 0,
            work: 0,
            winner: None,
        }
    }

    pub(crate) fn reused(self) -> Self {
        Self { is_reused: true, ..self }
    }

    /// One that knows nothing yet, and so gives the answer of a first search.
    pub(crate) fn fresh(&self) -> Self {
        Self::new(self.puzzle, self.astar)
    }

    pub(crate) fn was_large(&self) -> bool {
        self.searches > 0
    }

    /// Whether there is a heuristic, or a table to serve as one.
    pub(crate) fn is_guided(&self, problem: &Problem<'_, P>) -> bool {
        problem.has_heuristic() || self.tables.as_ref().is_some_and(TableSet::is_ready)
    }

    /// Whether nothing but Dijkstra from the start could solve the puzzle.
    pub(crate) fn has_only_dijkstra(&mut self, problem: &Problem<'_, P>) -> Result<bool, Error> {
        if !problem.costs.are_given() || problem.context.options.engine != Engine::Auto {
            return Ok(false);
        }
        let facts = self.prepare(problem)?;
        Ok(!(facts.has_way_back || self.is_guided(problem) || self.tables().is_pending()))
    }

    /// An optimal solution. It fails with [`Error::Impossible`] if there is none.
    #[inline]
    pub(crate) fn solve(&mut self, problem: &Problem<'_, P>) -> Result<SolutionOf<P>, Error> {
        let Problem { puzzle, costs, context, .. } = *problem;
        let engine = context.options.engine;
        // What is kept must not be made, or used, without knowing whether moves have costs.
        if costs.are_unknown && self.is_reused {
            return self.fresh().solve(problem);
        } else if self.is_reused && engine == Engine::Auto {
            self.prepare(problem)?;
        }
        let has_head_start =
            self.far.is_some() || self.tables.as_ref().is_some_and(TableSet::is_ready);
        let (small, why, budget) = match engine {
            Engine::Auto if has_head_start => return self.solve_large(problem, None),
            Engine::Auto if costs.are_given() => {
                (Engine::Dijkstra, "moves have costs", small_budget(problem))
            }
            Engine::Auto => (Engine::Bfs, "the search is small", small_budget(problem)),
            Engine::Bfs | Engine::Dijkstra => {
                require_goal(puzzle).map(|()| (engine, FORCED, usize::MAX))?
            }
            _ => return self.solve_large(problem, None),
        };
        context.watch.start_engine(Some(small), why, Some(Storage::Whole));
        match if small == Engine::Bfs {
            small::shortest(problem, budget)?
        } else {
            small::cheapest(problem, budget)?
        } {
            Ending::Settled(attempt, states) => {
                if attempt == Attempt::Exhausted {
                    laws::distinct(states.len().min(1 << 12), &|ids, show| {
                        states[ids].iter().for_each(show);
                        Ok(())
                    })?;
                }
                self.stores.path = states;
                self.conclude(problem, attempt)
            }
            Ending::HandedOver(seed, states) => self.solve_large(problem, Some((seed, states))),
        }
    }

    #[inline(never)]
    fn solve_large(
        &mut self,
        problem: &Problem<'_, P>,
        seed: Option<(Seed, Vec<P::State>)>,
    ) -> Result<SolutionOf<P>, Error> {
        let engine = problem.context.options.engine;
        require_goal(self.puzzle)?;
        if self.searches == 0 {
            laws::listed_goals(problem)?;
        }
        let facts = self.prepare(problem)?;
        let tables = self.tables();
        if matches!(engine, Engine::AStar | Engine::IdaStar)
            && !(facts.has_heuristic || tables.is_pending() || tables.is_ready())
        {
            return Err(Error::Unsuited { engine, why: "the puzzle has no heuristic" });
        }
        let seed = seed.map(|(seed, states)| {
            self.stores.given = states;
            seed
        });
        self.searches += 1;
        self.stores.path.clear();
        let attempt = match self.astar.filter(|_| engine == Engine::AStar) {
            Some(astar) => astar(self, problem),
            None => self.race(problem, facts, seed),
        };
        // A search that was stopped within a round cannot go on.
        if attempt.as_ref().is_err_and(|error| !matches!(error, Error::GaveUp(stop) if matches!(stop.limit, Limit::Depth | Limit::Cost))) {
            self.abandon_searches();
        }
        let far = self.far.iter().map(|far| match far {
            FarSide::Levels(levels) => levels.store,
            FarSide::Costs(side) => side.store,
        });
        let kept = Vec::from_iter(far.chain(self.tables.iter().flat_map(TableSet::stores)));
        self.stores.close_all_but(&kept);
        self.conclude(problem, attempt?)
    }

    /// Sets up the stores and the tables for these starts.
    fn prepare(&mut self, problem: &Problem<'_, P>) -> Result<Facts, Error> {
        let has_way_back = problem.has_way_back();
        let best = best_storage(problem.context.options.engine);
        let storage =
            forms(self.puzzle, best).covering(|| problem.foreign_roots(has_way_back)).storage();
        if std::mem::replace(&mut self.stores.storage, storage) != storage {
            self.abandon_searches();
        }
        if self.tables.take_if(|tables| tables.are_tied_to_starts()).is_some() {
            self.work = 0;
        }
        if self.tables.is_none() {
            let blur = |abstraction| Blur { abstraction, is_repeated: false };
            self.blurs = self.puzzle.abstractions().into_iter().map(blur).collect();
            self.are_blurs_tried = false;
            self.tables = Some(TableSet::new(problem, &self.blurs, self.is_reused)?);
        }
        Ok(Facts {
            has_costs: problem.costs.are_given(),
            has_heuristic: problem.has_heuristic(),
            has_way_back,
            starts_blind: self.is_reused && self.winner == Some(Turn::Blind),
            storage,
        })
    }

    fn tables(&mut self) -> &mut TableSet {
        self.tables.as_mut().expect("the workspace is prepared")
    }

    fn abandon_searches(&mut self) {
        self.far = None;
        self.tables.iter_mut().for_each(TableSet::abandon_searches);
        self.stores.close_all_but(&[]);
    }

    fn race(
        &mut self,
        problem: &Problem<'_, P>,
        facts: Facts,
        seed: Option<Seed>,
    ) -> Result<Attempt, Error> {
        let context = problem.context;
        let mut race = Race::new(facts, seed, self.far.take(), self.work, context.options.engine);
        let attempt = loop {
            let pause = self.with_engines(problem, &mut |space, iterate, tables| {
                race.run(space, iterate, tables, context)
            });
            let paused = match pause {
                Ok(Pause::Ended(attempt)) => break Ok(attempt),
                Ok(Pause::Tables(work)) => self.deepen_tables(problem, work),
                Ok(Pause::GoalTable) => {
                    self.tables().add_goal_table(facts.has_costs);
                    continue;
                }
                Err(error) => Err(error),
            };
            if let Err(error) = paused {
                break Err(error);
            }
        };
        let work = race.work();
        self.winner = race.winner;
        let is_settled =
            matches!(race.winner, Some(Turn::IdaStar(_))) || context.options.engine != Engine::Auto;
        self.work += work;
        if race.has_pruned()
            && attempt.is_ok()
            && !std::mem::replace(&mut self.is_pruning_tried, true)
        {
            laws::spot_check_pruning(problem)?;
        }
        self.far = race.into_far_side();
        if attempt == Ok(Attempt::Found)
            && !is_settled
            && !self.is_reused
            && self.tables().are_shared()
        {
            self.take_first_path(problem, work)?;
        }
        attempt
    }

    /// Which engine wins can depend on the tables that happen to be stored. So the path becomes the one
    /// that IDA\* would give, which is quick to find once its cost is known.
    fn take_first_path(&mut self, problem: &Problem<'_, P>, work: u64) -> Result<(), Error> {
        let bound = problem.context.watch.proved();
        self.surround_goal(problem, work)?;
        let iteration = Iteration { bound, most_repeats: MANY_REPEATS, in_parallel: false };
        problem.context.for_table(|context| {
            self.with_engines(&problem.under(context), &mut |_, iterate, _| {
                iterate(&iteration).map(drop)
            })
        })
    }

    /// Gives the heuristic a table around the goal, worth about this much work, if there is a way back.
    pub(crate) fn surround_goal(
        &mut self,
        problem: &Problem<'_, P>,
        work: u64,
    ) -> Result<(), Error> {
        self.far = None;
        let kept = Vec::from_iter(self.tables.iter().flat_map(TableSet::stores));
        self.stores.close_all_but(&kept);
        if !self.prepare(problem)?.has_way_back {
            return Ok(());
        }
        self.tables().add_goal_table(problem.costs.are_given());
        self.deepen_tables(problem, work)
    }

    /// Fills the tables now, as a search that had done this much work would: the dense ones, and the hashed.
    pub(crate) fn fill_tables(
        &mut self,
        problem: &Problem<'_, P>,
        dense: u64,
        hashed: u64,
    ) -> Result<(), Error> {
        self.prepare(problem)?;
        self.tables().deepen_patterns(problem, dense)?;
        self.deepen_tables(problem, hashed).inspect_err(|_| self.abandon_searches())
    }

    fn deepen_tables(&mut self, problem: &Problem<'_, P>, work: u64) -> Result<(), Error> {
        let tables = self.tables.as_mut().expect("the workspace is prepared");
        tables.deepen_patterns(problem, work)?;
        if !tables.has_hashed_work() || problem.costs.are_unknown {
            return Ok(());
        }
        if !self.are_blurs_tried && !self.blurs.is_empty() {
            let states = laws::walk_from_start(problem, TRIED_BLURS);
            let repeats = laws::blurring(problem, &self.puzzle.abstractions(), &states)?;
            self.blurs
                .iter_mut()
                .zip(repeats)
                .for_each(|(blur, is_repeated)| blur.is_repeated = is_repeated);
            self.are_blurs_tried = true;
        }
        problem.context.for_table(|context| {
            let guidance = Guidance { estimator: None, blurs: &self.blurs };
            registry::with(&problem.under(context), &mut self.stores, guidance, |space| {
                tables.deepen_hashed::<P::State>(space, work, context)
            })
        })
    }

    /// Runs `job` with the heuristic as it now is.
    pub(crate) fn with_estimator<T>(
        &self,
        problem: &Problem<'_, P>,
        job: impl FnOnce(&dyn Estimator<P>) -> T,
    ) -> T {
        self.tables.as_ref().unwrap_or(&TableSet::default()).with_estimator(
            problem,
            &self.blurs,
            job,
        )
    }

    /// Runs `job` on the stores, guided by the heuristic as it now is.
    pub(crate) fn with_space<T>(
        &mut self,
        problem: &Problem<'_, P>,
        job: impl FnOnce(&mut dyn Registry<P::State>) -> T,
    ) -> T {
        let mut job = Some(job);
        self.with_engines(problem, &mut |space, _, _| job.take().expect("it runs once")(space))
    }

    fn with_engines<T>(&mut self, problem: &Problem<'_, P>, job: EngineJob<'_, P::State, T>) -> T {
        let none = TableSet::default();
        let tables = self.tables.as_ref().unwrap_or(&none);
        let found = Cell::new(None);
        let result = tables.with_estimator(problem, &self.blurs, |estimator| {
            let iterate = |iteration: &Iteration| {
                let (event, tally) = iteration.run(problem, estimator)?;
                let event = event.map(|event| match event {
                    Event::Goal(path) => {
                        found.set(Some(path));
                        Event::Goal(())
                    }
                    Event::TooManyRepeats => Event::TooManyRepeats,
                });
                Ok((event, tally))
            };
            let guidance = Guidance { estimator: Some(estimator), blurs: &self.blurs };
            registry::with(problem, &mut self.stores, guidance, |space| {
                job(space, &iterate, tables)
            })
        });
        if let Some(path) = found.take() {
            self.stores.path = path;
        }
        result
    }

    /// pathfinding's A\*. It cannot pause, so it starts again whenever the tables are due.
    pub(crate) fn forced_astar(
        workspace: &mut Workspace<'_, P>,
        problem: &Problem<'_, P>,
    ) -> Result<Attempt, Error> {
        let Problem { puzzle, costs, context, .. } = *problem;
        let watch = &context.watch;
        let ceiling = watch.ceiling();
        let starts = Vec::from_iter(
            problem.starts.iter().map(|start| into_canonical(puzzle, start.clone())),
        );
        let successors = |from: &P::State, emit: &mut dyn FnMut(P::State, u64)| {
            let mut is_priced = true;
            puzzle.moves(from, &mut |step, next| match costs.checked(puzzle.cost(from, &step)) {
                Some(cost) => emit(into_canonical(puzzle, next), cost),
                None => is_priced = false,
            });
            if is_priced { Ok(()) } else { Err(costs.fault()) }
        };
        let mut work = context.options.thresholds.hard_search.max(1);
        loop {
            let budget = if workspace.tables().is_pending() { work as usize } else { usize::MAX };
            watch.start_engine(Some(Engine::AStar), FORCED, Some(Storage::Whole));
            let ending = workspace.with_estimator(problem, |estimator| {
                let heuristic = &|state: &_| Ok(estimator.estimate(state));
                let is_goal = &|state: &_| puzzle.is_goal(state);
                let horizon = ceiling.cost.checked_add(1);
                Cheapest {
                    starts: &starts,
                    successors: &successors,
                    heuristic,
                    is_goal,
                    horizon,
                    budget,
                }
                .run(watch)
            })?;
            match ending {
                cheapest::Ending::Found(path) => {
                    workspace.stores.path = path;
                    return Ok(Attempt::Found);
                }
                cheapest::Ending::Exhausted => return Ok(Attempt::Exhausted),
                cheapest::Ending::Overflowed => return Ok(Attempt::Overflowed),
                cheapest::Ending::Stopped { bound, error } => {
                    watch.prove_within(bound.unwrap_or(u64::MAX), ceiling)?;
                    match error {
                        Some(Error::GaveUp(stop)) => return Err(watch.give_up(stop.limit)),
                        Some(error) => return Err(error),
                        None => work *= 4,
                    }
                    workspace.deepen_tables(problem, work)?;
                }
            }
        }
    }

    /// Plays the path that an engine has left, and holds the puzzle's facts against it.
    #[inline]
    pub(crate) fn conclude(
        &mut self,
        problem: &Problem<'_, P>,
        attempt: Attempt,
    ) -> Result<SolutionOf<P>, Error> {
        let watch = &problem.context.watch;
        let is_forced_blind = !matches!(
            problem.context.options.engine,
            Engine::Auto | Engine::AStar | Engine::IdaStar | Engine::BestFirst
        );
        if self.searches == 1 {
            // A false claim of a way back most often ends in "impossible", and soon.
            let expanded =
                watch.expanded().max(if attempt == Attempt::Found { 0 } else { 1 << 13 });
            laws::spot_check_way_back(problem, expanded)?;
        }
        if self.searches <= 1 {
            laws::spot_check_symmetry(problem, watch.expanded())?;
        }
        if attempt != Attempt::Found {
            return Err(self.explain_failure(problem, attempt));
        }
        let solution = name_moves(problem, std::mem::take(&mut self.stores.path))?;
        if self.tables.as_ref().is_some_and(TableSet::is_ready) {
            self.with_estimator(problem, |estimator| {
                laws::admissible_along(self.puzzle, &solution, &|state| estimator.estimate(state))
            })?;
        } else if !is_forced_blind && problem.has_heuristic() {
            laws::admissible_along(self.puzzle, &solution, &|state| {
                self.puzzle.heuristic(state).unwrap_or(0)
            })?;
        }
        Ok(solution)
    }

    /// Where no solution's cost fits in a `u64`, whether there is any is a question without costs.
    #[cold]
    fn explain_failure(&mut self, problem: &Problem<'_, P>, attempt: Attempt) -> Error {
        let context = problem.context;
        let watch = &context.watch;
        if let Err(error) = require_goal(self.puzzle) {
            return error;
        } else if attempt == Attempt::Exhausted {
            return watch.impossible(None);
        } else if watch.ceiling().cost < u64::MAX {
            return watch.give_up(watch.ceiling().limit);
        }
        watch.start_engine(
            Some(Engine::level(self.stores.storage)),
            "costs overflow",
            Some(self.stores.storage),
        );
        let attempt = self.with_space(problem, |space| {
            let near = Levels::open(space, Origin::STARTS, Keep::Paths, watch)?;
            BreadthFirst::new(near, None, 0).resume(space, usize::MAX, context)
        });
        self.abandon_searches();
        match attempt {
            Ok(Attempt::Exhausted) => watch.impossible(None),
            Ok(_) => Error::CostOverflow,
            Err(error) => error,
        }
    }
}

/// With a heuristic, the small search covers the graphs of a lesson, whose overestimates it then shows.
pub(crate) fn small_budget<P: Puzzle>(problem: &Problem<'_, P>) -> usize {
    problem.context.options.thresholds.small_search * if problem.has_heuristic() { 4 } else { 1 }
}
