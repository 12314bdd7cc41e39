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
        let mut search = begin(problem.puzzle, problem, strategy);
        let end = run(&mut search, u64::MAX, problem);
        conclude(problem, &search.0, &search.1, end)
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

fn begin<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
    strategy: Strategy,
) -> (Walk, States<'a, P>) {
    let has_depth_limit = problem.context.options.limits.depth.is_some();
    let policy = Policy::of(strategy, problem.costs, has_depth_limit);
    begin_by(puzzle, problem, policy, "a strategy was asked for")
}

fn begin_by<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
    policy: Policy,
    why: &'static str,
) -> (Walk, States<'a, P>) {
    let states = States::new(puzzle, problem, &policy);
    problem.context.watch.start_engine(None, why, states.storage());
    (Walk::new(policy, puzzle.cost_decimals()), states)
}

/// Searches to the end, or until `budget` nodes are generated.
fn run<P: Puzzle>(
    (walk, states): &mut (Walk, States<'_, P>),
    budget: u64,
    problem: &Problem<'_, P>,
) -> Result<Event, Error> {
    loop {
        match walk.advance(states, &problem.context.watch)? {
            Event::Expanded(_) if walk.effort().generated < budget => {}
            event => return Ok(event),
        }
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
        let mut search = begin_by(problem.puzzle, problem, policy, why);
        let end = run(&mut search, budget, problem);
        let is_inconclusive = match &end {
            Ok(event) => matches!(event, Event::Expanded(_)),
            Err(Error::GaveUp(stop)) if stop.limit == Limit::Beam => true,
            Err(Error::CostOverflow) => !search.0.is_optimal(),
            Err(Error::GaveUp(stop)) => {
                matches!(stop.limit, Limit::Depth | Limit::Cost) && !search.0.is_optimal()
            }
            Err(_) => false,
        };
        let effort = portfolio.record(search.0.effort());
        if !is_inconclusive {
            return Ok(Finding { effort, ..conclude(problem, &search.0, &search.1, end)? });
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

/// The answer of a search that has ended in this way.
fn conclude<P: Puzzle>(
    problem: &Problem<'_, P>,
    walk: &Walk,
    states: &States<'_, P>,
    end: Result<Event, Error>,
) -> Result<FindingOf<P>, Error> {
    let watch = &problem.context.watch;
    let answer = end.and_then(|event| {
        let Event::Goal(goal) = event else {
            if let Some(path) = briefly(problem, states)? {
                laws::admissible_along(problem.puzzle, &path, &|state| {
                    problem.puzzle.heuristic(state).unwrap_or(0)
                })?;
            }
            return Err(watch.impossible(None));
        };
        let path = walk.path(goal);
        watch.reserve((path.len() * size_of::<P::State>()) as u64)?;
        let path = path.into_iter().map(|id| states.get(id)).collect::<Result<_, _>>()?;
        let solution = name_moves(problem, path)?;
        // A lesson may use a heuristic that overestimates, and then its solution is not proved best.
        let estimate = |state: &_| {
            if states.is_informed() { problem.puzzle.heuristic(state).unwrap_or(0) } else { 0 }
        };
        let is_best = walk.is_optimal()
            && laws::admissible_along(problem.puzzle, &solution, &estimate).is_ok()
            && briefly(problem, states)?.is_none_or(|other| other.cost >= solution.cost);
        Ok(if is_best { Answer::Solved(solution) } else { Answer::Found(solution) })
    });
    Ok(Finding { answer: answer.or_else(unsolved)?, effort: walk.effort() })
}

/// The best solution, if the search used a heuristic and a small search without it can find one. That
/// shows an overestimate on a path that the heuristic hid.
fn briefly<P: Puzzle>(
    problem: &Problem<'_, P>,
    states: &States<'_, P>,
) -> Result<Option<SolutionOf<P>>, Error> {
    if !states.is_informed() {
        return Ok(None);
    }
    let options = problem.context.options;
    let context = problem.context.nested(options, problem.context.watch.unlimited());
    let problem = &problem.under(&context);
    let search = if problem.costs.are_given() { small::cheapest } else { small::shortest };
    match search(problem, small_budget(problem))? {
        Ending::Settled(Attempt::Found, path) => name_moves(problem, path).map(Some),
        _ => Ok(None),
    }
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
    walk: Walk,
    states: States<'a, P>,
    last: Option<Result<Event, Error>>,
}

pub(crate) fn steps<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
    strategy: Strategy,
) -> Result<Steps<'a, P>, Error> {
    admit(problem, Some(strategy))?;
    let (walk, states) = begin(puzzle, problem, strategy);
    let start = problem.starts.first().filter(|_| !problem.has_own_starts).cloned();
    let Context { options, watch, .. } = problem.context;
    Ok(Steps {
        puzzle,
        start,
        options: (*options).clone(),
        watch: watch.detached(),
        walk,
        states,
        last: None,
    })
}

impl<P: Puzzle> Steps<'_, P> {
    /// The nodes that wait after the last step, the next to be taken first.
    pub fn frontier(&self) -> Result<Vec<TreeNode<P::State>>, Error> {
        self.nodes(&self.walk.frontier())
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
        self.walk.effort()
    }

    /// Takes the steps that remain, and says how the search ended.
    pub fn finish(mut self) -> Result<Finding<P::State, P::Move>, Error> {
        while self.advance().is_some() {}
        let context = Context::new(&self.options, None)?.nested(&self.options, self.watch);
        let problem = Problem::new(self.puzzle, self.start.as_ref(), &context).weighted();
        conclude(&problem, &self.walk, &self.states, self.last.expect("the search has ended"))
    }

    /// Expands a node and gives its index, unless the search has ended.
    fn advance(&mut self) -> Option<Id> {
        if let None | Some(Ok(Event::Expanded(_))) = self.last {
            self.last = Some(self.walk.advance(&mut self.states, &self.watch));
        }
        if let Some(Ok(Event::Expanded(index))) = self.last { Some(index) } else { None }
    }

    fn node(&self, index: Id) -> Result<TreeNode<P::State>, Error> {
        let TreeNode { id, parent, state, depth, g, h, f, is_backward } = self.walk.node(index);
        let h = h.filter(|_| self.states.is_informed());
        Ok(TreeNode { id, parent, state: self.states.get(state)?, depth, g, h, f, is_backward })
    }

    fn nodes(&self, indices: &[Id]) -> Result<Vec<TreeNode<P::State>>, Error> {
        indices.iter().map(|&index| self.node(index)).collect()
    }

    fn step(&self, index: Id) -> Result<Step<P::State>, Error> {
        let node = self.node(index)?;
        let children = self.nodes(self.walk.children())?;
        Ok(Step { number: self.effort().expanded, node, children, bound: self.walk.bound() })
    }
}

impl<P: Puzzle> Iterator for Steps<'_, P> {
    type Item = Step<P::State>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.advance()?;
        self.step(index).map_err(|error| self.last = Some(Err(error))).ok()
    }
}
