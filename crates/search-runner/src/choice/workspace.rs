//! One optimal path: pathfinding, then a plain loop if the puzzle states no fact, then the race. It holds
//! the tables and the goal's side that a solver keeps from one start to the next.

use search_core::Puzzle;

use super::admission::{FORCED, best_storage, require_goal};
use super::race::{Facts, Iterate, MANY_REPEATS, Pause, Race, Turn};
use crate::engines::{
    Aim, Attempt, BestFirst, BreadthFirst, Ending, Iteration, PathSearch, Seed, Side, plain, small,
};
use crate::problem::{Estimator, Problem, SolutionOf, laws, name_moves};
use crate::store::{Access, Blur, Guidance, Space, Store, Stores, forms, registry};
use crate::tables::TableSet;
use crate::types::{Engine, Error, GaveUp, Limit, Storage};

/// Abstractions are tried on the states of a walk this long before their tables are filled.
const TRIED_BLURS: u64 = 48;

/// pathfinding's A\*, behind a pointer so that only a program that can ask for it compiles it.
pub(crate) type ForcedAStar<P> =
    for<'p> fn(&mut Workspace<'p, P>, &Problem<'_, P>) -> Result<Attempt, Error>;

/// Work that is given the stores, IDA\* and the tables.
type EngineJob<'j> = &'j mut dyn FnMut(&mut dyn Space, Iterate<'_>, &TableSet) -> Result<(), Error>;

/// One optimal solution, a search that has kept every cheapest way to a goal, and that search's states.
type Ties<P> = (SolutionOf<P>, Side, Store<<P as Puzzle>::State>);

pub(crate) struct Workspace<'p, P: Puzzle> {
    puzzle: &'p P,
    astar: Option<ForcedAStar<P>>,
    /// Whether more starts will follow, so that stored tables are worth loading at once.
    is_reused: bool,
    stores: Stores<P::State>,
    blurs: Vec<Blur<'p, P>>,
    are_blurs_tried: bool,
    is_pruning_tried: bool,
    /// `None` until a search is large.
    tables: Option<TableSet>,
    /// The last search from both ends, of which only the far side is still open.
    kept: Option<Box<dyn PathSearch>>,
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
            kept: None,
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

    /// An optimal solution. It fails with [`Error::Impossible`] if there is none.
    pub(crate) fn solve(&mut self, problem: &Problem<'_, P>) -> Result<SolutionOf<P>, Error> {
        let Problem { puzzle, costs, context, .. } = *problem;
        let engine = context.options.engine;
        // What is kept must not be made, or used, without knowing whether moves have costs.
        if costs.are_unknown && self.is_reused {
            return self.fresh().solve(problem);
        } else if self.is_reused && engine == Engine::Auto {
            self.prepare(problem)?;
        }
        let has_head_start = self.kept.is_some() || self.has_tables();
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
        context.watch.start_engine(small, why, Storage::Whole);
        let search = if small == Engine::Bfs { small::shortest } else { small::cheapest };
        match search(problem, budget)? {
            Ending::Settled(attempt, states) => self.settle(problem, attempt, states),
            Ending::HandedOver(seed, states) => self.solve_large(problem, Some((seed, states))),
        }
    }

    /// Concludes a search on whole states.
    fn settle(
        &mut self,
        problem: &Problem<'_, P>,
        attempt: Attempt,
        states: Vec<P::State>,
    ) -> Result<SolutionOf<P>, Error> {
        if attempt == Attempt::Exhausted {
            laws::distinct(states.len(), &|ids, show| {
                states[ids].iter().for_each(show);
                Ok(())
            })?;
        }
        self.stores.path = states;
        self.conclude(problem, attempt)
    }

    #[inline(never)]
    fn solve_large(
        &mut self,
        problem: &Problem<'_, P>,
        mut seeded: Option<(Seed, Vec<P::State>)>,
    ) -> Result<SolutionOf<P>, Error> {
        let context = problem.context;
        let engine = context.options.engine;
        let facts = self.admit_large(problem)?;
        if matches!(engine, Engine::AStar | Engine::IdaStar) && !self.may_be_guided(facts) {
            return Err(Error::Unsuited { engine, why: "the puzzle has no heuristic" });
        }
        // A fact spares states, so it is used at once. A compact form can wait until it spares cache misses.
        if let Some((seed, states)) = seeded.take_if(|_| self.is_plain(facts)) {
            let share = if facts.storage == Storage::Whole { 2 } else { 8 };
            let engine = if facts.has_costs { Engine::BestFirst } else { Engine::Hashed };
            context.watch.start_engine(engine, "the states fit in the cache", Storage::Whole);
            let budget = context.options.thresholds.cached_states / share;
            match plain::go_on(problem, seed, states, budget)? {
                Ending::Settled(attempt, states) => return self.settle(problem, attempt, states),
                Ending::HandedOver(seed, states) => seeded = Some((seed, states)),
            }
        }
        let (seed, states) = seeded.unzip();
        self.stores.given = states.unwrap_or_default();
        self.stores.path.clear();
        self.searches += 1;
        let attempt = match self.astar.filter(|_| engine == Engine::AStar) {
            Some(astar) => astar(self, problem),
            None => self.race(problem, facts, seed),
        };
        match &attempt {
            Ok(_) | Err(Error::GaveUp(GaveUp { limit: Limit::Depth | Limit::Cost, .. })) => {
                self.close_unkept()
            }
            // A search that was stopped within a round cannot go on.
            Err(_) => self.abandon_searches(),
        }
        self.conclude(problem, attempt?)
    }

    /// As `solve`, and finds every other cheapest way too.
    ///
    /// The first solution's cost bounds that search, and a table around the goal lets it leave out nearly all that
    /// lies on no solution. But where both would be Dijkstra from the starts, one does the work of both.
    pub(crate) fn solve_keeping_ties(
        &mut self,
        problem: &Problem<'_, P>,
    ) -> Result<Ties<P>, Error> {
        let Problem { costs, context, .. } = *problem;
        let watch = &context.watch;
        let is_auto = context.options.engine == Engine::Auto;
        let has_facts = problem.has_heuristic() || problem.has_way_back();
        let is_one_search = is_auto
            && costs.are_given()
            && !has_facts
            && self.admit_large(problem).map(|facts| self.is_plain(facts))?;
        let first = (!is_one_search).then(|| self.solve(problem)).transpose()?;
        // A search that needed no heuristic needs none now, and then an overestimate can hide nothing.
        let was_large = !is_auto || self.searches > 0;
        if was_large {
            self.surround_goal(problem, watch.expanded())?;
        }
        let is_informed = was_large && (problem.has_heuristic() || self.has_tables());
        let ceiling = first.as_ref().map_or(u64::MAX, |first| first.cost);
        let aim = Aim::AllCheapestGoals { ceiling, is_informed };
        watch.start_engine(Engine::BestFirst, "every solution is wanted", self.stores.storage);
        let mut ended = None;
        self.with_engines(problem, &mut |space, _, _| {
            let mut search = BestFirst::open(space, None, aim)?;
            search.near.explore(space, u64::MAX)?;
            // Nothing is left to expand, so this only gives the ending and its path.
            let attempt = search.resume(space, u64::MAX)?;
            ended = Some((search.near, attempt));
            Ok(())
        })?;
        let (side, attempt) = ended.expect("the search has run");
        let store = self.stores.take(side.store);
        forms(self.puzzle, store.storage()).check_distinct(&store)?;
        Ok((first.map_or_else(|| self.conclude(problem, attempt), Ok)?, side, store))
    }

    /// Refuses a puzzle whose goals no search could rely on, and prepares for one that can.
    fn admit_large(&mut self, problem: &Problem<'_, P>) -> Result<Facts, Error> {
        require_goal(self.puzzle)?;
        if self.searches == 0 {
            laws::listed_goals(problem)?;
        }
        self.prepare(problem)
    }

    fn has_tables(&self) -> bool {
        self.tables.as_ref().is_some_and(TableSet::is_ready)
    }

    /// Whether there is a heuristic, or there are tables to serve as one, now or later.
    fn may_be_guided(&self, facts: Facts) -> bool {
        facts.has_heuristic
            || self.has_tables()
            || self.tables.as_ref().is_some_and(TableSet::is_pending)
    }

    /// Whether nothing but a blind search from the starts could solve the puzzle.
    fn is_plain(&self, facts: Facts) -> bool {
        !facts.has_way_back && !self.may_be_guided(facts)
    }

    /// Closes the stores that no later search can use.
    fn close_unkept(&mut self) {
        let mut kept = self.tables.as_ref().map_or_else(Vec::new, TableSet::stores);
        kept.extend(self.kept.as_ref().and_then(|search| search.far_store()));
        self.stores.close_all_but(&kept);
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
        self.kept = None;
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
        let mut race = Race::new(facts, seed, self.kept.take(), self.work, context.options.engine);
        let attempt = self.run_race(problem, &mut race, facts.has_costs);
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
        self.kept = race.into_kept();
        if matches!(attempt, Ok(Attempt::Found))
            && !is_settled
            && !self.is_reused
            && self.tables().are_shared()
        {
            self.take_first_path(problem, work)?;
        }
        attempt
    }

    /// Gives the engines their turns, and the tables theirs, until the search ends.
    fn run_race(
        &mut self,
        problem: &Problem<'_, P>,
        race: &mut Race,
        has_costs: bool,
    ) -> Result<Attempt, Error> {
        loop {
            let mut pause = Pause::GoalTable;
            self.with_engines(problem, &mut |space, iterate, tables| {
                race.run(space, iterate, tables).map(|why| pause = why)
            })?;
            match pause {
                Pause::Ended(attempt) => return Ok(attempt),
                Pause::Tables(work) => self.deepen_tables(problem, work)?,
                Pause::GoalTable => self.tables().add_goal_table(has_costs),
            }
        }
    }

    /// Which engine wins can depend on the tables that happen to be stored. So the path becomes the one
    /// that IDA\* would give, which is quick to find once its cost is known.
    fn take_first_path(&mut self, problem: &Problem<'_, P>, work: u64) -> Result<(), Error> {
        let bound = problem.context.watch.proved();
        self.surround_goal(problem, work)?;
        let iteration = Iteration { bound, most_repeats: MANY_REPEATS, in_parallel: false };
        problem.context.for_table(&mut |context| {
            self.with_engines(&problem.under(context), &mut |_, iterate, _| {
                iterate(&iteration).map(drop)
            })
        })
    }

    /// Gives the heuristic a table around the goal, worth about this much work, if there is a way back.
    fn surround_goal(&mut self, problem: &Problem<'_, P>, work: u64) -> Result<(), Error> {
        self.kept = None;
        self.close_unkept();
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
            for (blur, is_repeated) in self.blurs.iter_mut().zip(repeats) {
                blur.is_repeated = is_repeated;
            }
            self.are_blurs_tried = true;
        }
        problem.context.for_table(&mut |context| {
            let guidance = Guidance { estimator: None, blurs: &self.blurs };
            registry::with(&problem.under(context), &mut self.stores, guidance, |space| {
                tables.deepen_hashed(space, work, Store::<P::State>::BYTES_EACH)
            })
        })
    }

    /// Runs `job` with the heuristic as it now is.
    pub(crate) fn with_estimator<T>(
        &self,
        problem: &Problem<'_, P>,
        job: impl FnOnce(&dyn Estimator<P>) -> T,
    ) -> T {
        let none = TableSet::default();
        self.tables.as_ref().unwrap_or(&none).with_estimator(problem, &self.blurs, job)
    }

    fn with_engines(&mut self, problem: &Problem<'_, P>, job: EngineJob<'_>) -> Result<(), Error> {
        let none = TableSet::default();
        let tables = self.tables.as_ref().unwrap_or(&none);
        let mut path = Vec::new();
        let result = tables.with_estimator(problem, &self.blurs, |estimator| {
            let iterate = &mut |iteration: &Iteration| iteration.run(problem, estimator, &mut path);
            let guidance = Guidance { estimator: Some(estimator), blurs: &self.blurs };
            registry::with(problem, &mut self.stores, guidance, |space| job(space, iterate, tables))
        });
        if !path.is_empty() {
            self.stores.path = path;
        }
        result
    }

    /// pathfinding's A\*. It cannot pause, so it starts again whenever the tables are due.
    pub(crate) fn forced_astar(
        workspace: &mut Workspace<'_, P>,
        problem: &Problem<'_, P>,
    ) -> Result<Attempt, Error> {
        let context = problem.context;
        let mut work = context.options.thresholds.hard_search.max(1);
        loop {
            let budget = if workspace.tables().is_pending() { work } else { u64::MAX };
            context.watch.start_engine(Engine::AStar, FORCED, Storage::Whole);
            let (attempt, path) = workspace
                .with_estimator(problem, |estimator| small::a_star(problem, estimator, budget))?;
            if !matches!(attempt, Attempt::Unfinished { .. }) {
                workspace.stores.path = path;
                return Ok(attempt);
            }
            work *= 4;
            workspace.deepen_tables(problem, work)?;
        }
    }

    /// Plays the path that an engine has left, and holds the puzzle's facts against it.
    fn conclude(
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
        if self.has_tables() {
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
        let watch = &problem.context.watch;
        if let Err(error) = require_goal(self.puzzle) {
            return error;
        } else if attempt == Attempt::Exhausted {
            return watch.impossible(None);
        } else if watch.ceiling().cost < u64::MAX {
            return watch.give_up(watch.ceiling().limit);
        }
        let storage = self.stores.storage;
        watch.start_engine(Engine::level(storage), "costs overflow", storage);
        let attempt = registry::with(problem, &mut self.stores, Guidance::default(), |space| {
            BreadthFirst::open(space, None, None)?.resume(space, u64::MAX)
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
