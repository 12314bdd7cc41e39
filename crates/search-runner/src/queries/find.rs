//! A solution that need not be the best: by one strategy, at once or step by step, or by whichever finds
//! one first.

use search_core::Puzzle;

use crate::choice::{
    Contender, Portfolio, Workspace, admit_engine, admit_solving, require_goal, small_budget,
};
use crate::engines::{Attempt, Ending, Event, Policy, States, Walk, small};
use crate::problem::{Problem, SolutionOf, laws, name_moves};
use crate::runtime::{Context, Options, Watch};
use crate::store::Id;
use crate::types::{Answer, Effort, Engine, Error, Finding, Law, Limit, Step, Strategy, TreeNode};

type AnswerOf<P> = Answer<<P as Puzzle>::State, <P as Puzzle>::Move>;
type FindingOf<P> = Finding<<P as Puzzle>::State, <P as Puzzle>::Move>;

pub(crate) fn find_with<P: Puzzle>(
    problem: &Problem<'_, P>,
    strategy: Strategy,
) -> Result<FindingOf<P>, Error> {
    once_admitted(problem, Some(strategy), || {
        let mut search = StrategySearch::of(problem.puzzle, problem, strategy);
        let end = search.run(u64::MAX, &problem.context.watch);
        search.conclude(problem, end)
    })
}

pub(crate) fn find<P: Puzzle>(problem: &Problem<'_, P>) -> Result<FindingOf<P>, Error> {
    once_admitted(problem, None, || take_turns(problem))
}

fn once_admitted<P: Puzzle>(
    problem: &Problem<'_, P>,
    strategy: Option<Strategy>,
    search: impl FnOnce() -> Result<FindingOf<P>, Error>,
) -> Result<FindingOf<P>, Error> {
    admit(problem, strategy)?;
    require_goal(problem.puzzle)?;
    let found = admit_solving(problem).and_then(|()| search());
    found.or_else(|error| Ok(Finding { answer: unsolved(error)?, effort: Effort::default() }))
}

/// The answer that an error stands for, if it is one.
fn unsolved<S, M>(error: Error) -> Result<Answer<S, M>, Error> {
    match error {
        Error::Impossible(why) => Ok(Answer::Impossible(why)),
        Error::GaveUp(stop) => Ok(Answer::GaveUp(stop)),
        error => Err(error),
    }
}

/// Refuses options that a strategy could not honour.
fn admit<P: Puzzle>(problem: &Problem<'_, P>, strategy: Option<Strategy>) -> Result<(), Error> {
    if problem.context.options.engine != Engine::Auto {
        return Err(Error::Conflict(
            "an engine finds only the best solution, so it goes with neither a strategy nor a \
             search for any solution",
        ));
    }
    let strategy = strategy.map(Strategy::checked).transpose()?;
    if strategy.is_some_and(Strategy::needs_heuristic) && !problem.has_heuristic() {
        return Err(Error::Conflict(
            "this strategy needs a heuristic, and the puzzle has none; ucs is A* without one",
        ));
    }
    if strategy == Some(Strategy::Bidirectional) && !problem.has_way_back() {
        return Err(Error::Conflict(
            "this strategy needs `goal_states` and `is_reversible`, or `backwards`",
        ));
    }
    admit_engine(problem)
}

/// A textbook search that is under way.
struct StrategySearch<'a, P: Puzzle> {
    walk: Walk,
    states: States<'a, P>,
}

impl<'a, P: Puzzle> StrategySearch<'a, P> {
    fn of(puzzle: &'a P, problem: &Problem<'_, P>, strategy: Strategy) -> Self {
        let has_depth_limit = problem.context.options.limits.depth.is_some();
        let policy = Policy::of(strategy, problem.costs, has_depth_limit);
        Self::new(puzzle, problem, policy, "a strategy was asked for")
    }

    fn new(puzzle: &'a P, problem: &Problem<'_, P>, policy: Policy, why: &'static str) -> Self {
        let states = States::new(puzzle, problem, &policy);
        problem.context.watch.start_engine(None, why, states.storage());
        Self { walk: Walk::new(policy, puzzle.cost_decimals()), states }
    }

    /// Searches to the end, or until `budget` nodes are generated.
    fn run(&mut self, budget: u64, watch: &Watch) -> Result<Event, Error> {
        loop {
            match self.walk.advance(&mut self.states, watch)? {
                Event::Expanded(_) if self.walk.effort().generated < budget => {}
                event => return Ok(event),
            }
        }
    }

    /// What it has found, if it has ended in this way.
    fn conclude(
        &self,
        problem: &Problem<'_, P>,
        end: Result<Event, Error>,
    ) -> Result<FindingOf<P>, Error> {
        let answer = end.and_then(|event| self.answer(problem, event)).or_else(unsolved)?;
        Ok(Finding { answer, effort: self.walk.effort() })
    }

    fn answer(&self, problem: &Problem<'_, P>, event: Event) -> Result<AnswerOf<P>, Error> {
        let Problem { puzzle, context, .. } = *problem;
        let is_informed = self.states.is_informed();
        let estimate =
            |state: &_| if is_informed { puzzle.heuristic(state).unwrap_or(0) } else { 0 };
        // An overestimate may hide the very path that would show it.
        let hidden_path = || if is_informed { solve_briefly(problem) } else { Ok(None) };
        let Event::Goal(goal) = event else {
            if let Some(path) = hidden_path()? {
                laws::admissible_along(puzzle, &path, &estimate)?;
            }
            return Err(context.watch.impossible(None));
        };
        let path = self.walk.path(goal);
        context.watch.reserve((path.len() * size_of::<P::State>()) as u64)?;
        let path = path.into_iter().map(|id| self.states.get(id)).collect::<Result<_, _>>()?;
        let solution = name_moves(problem, path)?;
        // A lesson may use a heuristic that overestimates, and then its solution is not proved best.
        let is_best = self.walk.is_optimal()
            && laws::admissible_along(puzzle, &solution, &estimate).is_ok()
            && hidden_path()?.is_none_or(|other| other.cost >= solution.cost);
        Ok(if is_best { Answer::Solved(solution) } else { Answer::Found(solution) })
    }
}

/// The best solution, if a small search without the heuristic can find one.
fn solve_briefly<P: Puzzle>(problem: &Problem<'_, P>) -> Result<Option<SolutionOf<P>>, Error> {
    let options = problem.context.options;
    let context = problem.context.nested(options, problem.context.watch.unlimited());
    let problem = &problem.under(&context);
    let search = if problem.costs.are_given() { small::cheapest } else { small::shortest };
    match search(problem, small_budget(problem))? {
        Ending::Settled(Attempt::Found, path) => name_moves(problem, path).map(Some),
        _ => Ok(None),
    }
}

/// Gives each search of the portfolio its turn, until one settles the question.
fn take_turns<P: Puzzle>(problem: &Problem<'_, P>) -> Result<FindingOf<P>, Error> {
    let mut portfolio = Portfolio::new(problem.context, problem.costs, problem.has_heuristic());
    let mut workspace = Some(Workspace::new(problem.puzzle, None));
    loop {
        let (policy, budget, why) = match portfolio.next_turn() {
            Contender::Strategy { policy, budget, why } => (policy, budget, why),
            Contender::Engines { budget } => {
                let (answer, expanded) = solve_within(problem, &mut workspace, budget)?;
                let effort = portfolio.record(Effort { expanded, ..Effort::default() });
                match answer {
                    Some(answer) => return Ok(Finding { answer, effort }),
                    None => continue,
                }
            }
        };
        let mut search = StrategySearch::new(problem.puzzle, problem, policy, why);
        let end = search.run(budget, &problem.context.watch);
        let is_inconclusive = match &end {
            Ok(event) => matches!(event, Event::Expanded(_)),
            Err(Error::GaveUp(stop)) if stop.limit == Limit::Beam => true,
            Err(Error::CostOverflow) => !search.walk.is_optimal(),
            Err(Error::GaveUp(stop)) => {
                matches!(stop.limit, Limit::Depth | Limit::Cost) && !search.walk.is_optimal()
            }
            Err(_) => false,
        };
        let effort = portfolio.record(search.walk.effort());
        if !is_inconclusive {
            return Ok(Finding { effort, ..search.conclude(problem, end)? });
        }
    }
}

/// The engines' answer, if they reach one within `budget` states, and how many they expanded. The
/// workspace keeps its tables for the next turn, or is dropped if the engines can do no more.
fn solve_within<P: Puzzle>(
    problem: &Problem<'_, P>,
    workspace: &mut Option<Workspace<'_, P>>,
    budget: u64,
) -> Result<(Option<AnswerOf<P>>, u64), Error> {
    let Some(engines) = workspace else { return Ok((None, 0)) };
    let watch = &problem.context.watch;
    // Threads and stored tables would change how far a budget goes, and so the answer.
    let change = |options: &mut Options| {
        options.threads = Some(1);
        options.ignores_cache = true;
        options.limits.states = Some(budget.min(watch.max_states()));
    };
    let (solved, expanded) = problem.with_options(change, |problem| {
        let problem = problem.weighted();
        (engines.solve(&problem), problem.context.watch.expanded())
    });
    let answer = match solved {
        Ok(solution) => Some(Answer::Solved(solution)),
        Err(Error::GaveUp(stop)) if stop.limit == Limit::States && budget < watch.max_states() => {
            None
        }
        // A strategy may still find a solution that is not the best.
        Err(Error::GaveUp(stop)) if matches!(stop.limit, Limit::States | Limit::Memory) => {
            *workspace = None;
            None
        }
        Err(Error::Violation(violation)) if violation.law == Law::Admissible => {
            *workspace = None;
            None
        }
        Err(error) => Some(unsolved(error)?),
    };
    Ok((answer, expanded))
}

/// The expansions of a [`Strategy`], in order. They end at a goal, when the frontier is empty, or at
/// a limit or an error, and [`finish`](Self::finish) says which.
/// [`Search::steps`](crate::Search::steps) has an example.
#[must_use]
pub struct Steps<'a, P: Puzzle> {
    puzzle: &'a P,
    /// The caller's own, if any.
    start: Option<P::State>,
    options: Options,
    watch: Watch<'static>,
    search: StrategySearch<'a, P>,
    last: Option<Result<Event, Error>>,
}

pub(crate) fn steps<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
    strategy: Strategy,
) -> Result<Steps<'a, P>, Error> {
    admit(problem, Some(strategy))?;
    let search = StrategySearch::of(puzzle, problem, strategy);
    let start = problem.starts.first().filter(|_| !problem.has_own_starts).cloned();
    let options = problem.context.options.clone();
    let watch = problem.context.watch.detached();
    Ok(Steps { puzzle, start, options, watch, search, last: None })
}

impl<P: Puzzle> Steps<'_, P> {
    /// The nodes that wait after the last step, the next to be taken first.
    pub fn frontier(&self) -> Result<Vec<TreeNode<P::State>>, Error> {
        self.nodes(&self.search.walk.frontier())
    }

    /// The node that ended the search, once the steps have ended at a goal.
    pub fn goal(&self) -> Result<Option<TreeNode<P::State>>, Error> {
        match self.last {
            Some(Ok(Event::Goal(index))) => self.node(index).map(Some),
            _ => Ok(None),
        }
    }

    /// The counts so far.
    pub fn effort(&self) -> Effort {
        self.search.walk.effort()
    }

    /// Takes the steps that remain, and says how the search ended.
    pub fn finish(mut self) -> Result<Finding<P::State, P::Move>, Error> {
        while self.advance().is_some() {}
        let context = Context::new(&self.options, None)?.nested(&self.options, self.watch);
        let problem = Problem::new(self.puzzle, self.start.as_ref(), &context).weighted();
        self.search.conclude(&problem, self.last.expect("the search has ended"))
    }

    /// Expands a node and gives its index, unless the search has ended.
    fn advance(&mut self) -> Option<Id> {
        if let None | Some(Ok(Event::Expanded(_))) = self.last {
            self.last = Some(self.search.run(0, &self.watch));
        }
        if let Some(Ok(Event::Expanded(index))) = self.last { Some(index) } else { None }
    }

    fn node(&self, index: Id) -> Result<TreeNode<P::State>, Error> {
        let StrategySearch { walk, states } = &self.search;
        let TreeNode { id, parent, state, depth, g, h, f, is_backward } = walk.node(index);
        let h = h.filter(|_| states.is_informed());
        Ok(TreeNode { id, parent, state: states.get(state)?, depth, g, h, f, is_backward })
    }

    fn nodes(&self, indices: &[Id]) -> Result<Vec<TreeNode<P::State>>, Error> {
        indices.iter().map(|&index| self.node(index)).collect()
    }

    fn step(&self, index: Id) -> Result<Step<P::State>, Error> {
        let walk = &self.search.walk;
        let node = self.node(index)?;
        let children = self.nodes(walk.children())?;
        Ok(Step { number: walk.effort().expanded, node, children, bound: walk.bound() })
    }
}

impl<P: Puzzle> Iterator for Steps<'_, P> {
    type Item = Step<P::State>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.advance()?;
        self.step(index).map_err(|error| self.last = Some(Err(error))).ok()
    }
}
