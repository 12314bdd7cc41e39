//! A solution that need not be the best: by one strategy, or by whichever finds one first.

use search_core::Puzzle;

use crate::choice::admission::{admit_engine, admit_solving, require_goal};
use crate::choice::portfolio::{Entry, Portfolio};
use crate::choice::workspace::{Workspace, small_budget};
use crate::engines::attempt::{Attempt, Ending};
use crate::engines::small;
use crate::engines::textbook::policy::Policy;
use crate::engines::textbook::successors::States;
use crate::engines::textbook::walk::{Event, Walk};
use crate::problem::instance::Problem;
use crate::problem::laws;
use crate::problem::replay::{SolutionOf, name_moves};
use crate::runtime::options::Options;
use crate::types::engine::Engine;
use crate::types::error::Error;
use crate::types::outcome::{Answer, Effort, Finding, Limit};
use crate::types::strategy::Strategy;
use crate::types::violation::Law;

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
pub(super) fn admit<P: Puzzle>(
    problem: &Problem<'_, P>,
    strategy: Option<Strategy>,
) -> Result<(), Error> {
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

pub(super) fn begin<'a, P: Puzzle>(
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
            Entry::Strategy { policy, budget, why } => (policy, budget, why),
            Entry::Engines { budget } => {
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
pub(super) fn conclude<P: Puzzle>(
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
