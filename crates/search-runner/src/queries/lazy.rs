//! One optimal solution whose moves are worked out on demand, where the puzzle has a closed form.
//!
//! A short solution is still searched for. That takes no time to speak of and relies on nothing but
//! the puzzle's moves.

use search_core::{ClosedForm, Puzzle};

use crate::choice::{Workspace, admit_solving};
use crate::problem::{Problem, SolutionOf, laws};
use crate::runtime::{Context, Options, Watch};
use crate::store::if_present;
use crate::types::{Engine, Error, Limit, Stats};

/// A closed form answers only where a search would visit more states than this.
const SEARCHED_STATES: u64 = 1 << 16;

/// Each search for a shortcut in it reaches this many.
const SHORTCUT_STATES: usize = 64;

const NO_MOVE: Error = Error::BrokenLaw("no move joins two states of its closed form");

/// An optimal solution that may be too long to store.
/// [`Search::solve_lazily`](crate::Search::solve_lazily) has an example.
pub struct LazySolution<'a, P: Puzzle>(Provenance<'a, P>);

enum Provenance<'a, P: Puzzle> {
    Search(SolutionOf<P>),
    ClosedForm {
        puzzle: &'a P,
        form: Box<dyn ClosedForm<P::State> + 'a>,
        watch: Box<Watch<'static>>,
    },
}

#[inline]
pub(crate) fn solve_lazily<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
    workspace: &mut Workspace<'_, P>,
) -> Result<LazySolution<'a, P>, Error> {
    admit_solving(problem)?;
    // A closed form is for the puzzle's own starts.
    let may_compute = problem.has_own_starts
        && problem.context.options.engine == Engine::Auto
        && !problem.costs.are_given();
    let form = if may_compute { puzzle.closed_form() } else { None };
    let searched = match if_present(&form, |form| search_briefly(problem, form.length(), workspace))
    {
        Some(searched) => searched?,
        None => Some(workspace.solve(problem)?),
    };
    if let Some(solution) = searched {
        return Ok(LazySolution::of(solution));
    }
    let form = Box::new(form.expect("a search is cut short only for a closed form"));
    if !problem.starts.contains(&form.state(0)) || !puzzle.is_goal(&form.state(form.length())) {
        return Err(Error::BrokenLaw("its closed form does not lead from a start to a goal"));
    }
    laws::no_shortcut(problem, &*form, SHORTCUT_STATES)?;
    let watch = watch_closed_form(problem.context, form.length())?;
    Ok(LazySolution(Provenance::ClosedForm { puzzle, form, watch }))
}

/// What a search finds, or `None` if it is too large to prefer to the closed form.
fn search_briefly<P: Puzzle>(
    problem: &Problem<'_, P>,
    length: u128,
    workspace: &mut Workspace<'_, P>,
) -> Result<Option<SolutionOf<P>>, Error> {
    if length >= SEARCHED_STATES.into() {
        return Ok(None);
    } else if problem.context.watch.max_states() <= SEARCHED_STATES {
        return workspace.solve(problem).map(Some);
    }
    // On one thread the count of states, and so the choice made here, is the same on every run.
    let change = |options: &mut Options| {
        options.threads = Some(1);
        options.limits.states = Some(SEARCHED_STATES);
    };
    match problem.with_options(change, |problem| workspace.solve(&problem)) {
        Err(Error::GaveUp(stop)) if stop.limit == Limit::States => Ok(None),
        solved => solved.map(Some),
    }
}

/// The watch for listing a solution of this length, unless a limit is met already.
fn watch_closed_form(context: &Context<'_>, length: u128) -> Result<Box<Watch<'static>>, Error> {
    let watch = context.watch.detached();
    watch.start_engine(None, "the puzzle has a closed form", None);
    watch.poll()?;
    let ceiling = watch.ceiling();
    if ceiling.cost < u64::MAX && length > ceiling.cost.into() {
        watch.prove_within(ceiling.cost + 1, ceiling)?;
    }
    Ok(Box::new(watch))
}

impl<P: Puzzle> LazySolution<'_, P> {
    pub(crate) fn of(solution: SolutionOf<P>) -> Self {
        Self(Provenance::Search(solution))
    }

    /// The number of moves.
    pub fn length(&self) -> u128 {
        match &self.0 {
            Provenance::Search(solution) => solution.moves.len() as u128,
            Provenance::ClosedForm { form, .. } => form.length(),
        }
    }

    /// How it was found.
    pub fn stats(&self) -> Stats {
        match &self.0 {
            Provenance::Search(solution) => solution.stats,
            Provenance::ClosedForm { watch, .. } => watch.stats(),
        }
    }

    /// The whole solution with its cost, if a search found it.
    pub fn searched(&self) -> Option<&SolutionOf<P>> {
        match &self.0 {
            Provenance::Search(solution) => Some(solution),
            Provenance::ClosedForm { .. } => None,
        }
    }

    /// The state after this many moves, or `None` past the end.
    pub fn state(&self, moves: u128) -> Option<P::State> {
        (moves <= self.length()).then(|| match &self.0 {
            Provenance::Search(solution) => solution.states[moves as usize].clone(),
            Provenance::ClosedForm { form, .. } => form.state(moves),
        })
    }

    /// The move with this number, counted from 1, or `None` if there is none. A closed form's move
    /// is played first, and one that is not legal is an [error](Error::BrokenLaw).
    pub fn step(&self, number: u128) -> Result<Option<P::Move>, Error> {
        (1..=self.length()).contains(&number).then(|| self.play(number)).transpose()
    }

    /// Every move in order, in constant memory. A closed form's moves are subject to the search's
    /// limits: the state limit counts the states on the way, and is checked before the first.
    pub fn moves(&self) -> Result<impl Iterator<Item = Result<P::Move, Error>>, Error> {
        let watch = match &self.0 {
            Provenance::Search(_) => None,
            Provenance::ClosedForm { watch, .. } => Some(watch),
        };
        if let Some(watch) = watch
            && watch.max_states() < u64::MAX
            && self.length() >= watch.max_states().into()
        {
            return Err(watch.give_up(Limit::States));
        }
        Ok((1..=self.length()).map(move |number| {
            watch.map_or(Ok(()), |watch| watch.poll())?;
            self.play(number)
        }))
    }

    fn play(&self, number: u128) -> Result<P::Move, Error> {
        match &self.0 {
            Provenance::Search(solution) => Ok(solution.moves[number as usize - 1].clone()),
            Provenance::ClosedForm { puzzle, form, .. } => {
                let to = form.state(number);
                let mut first = None;
                puzzle.moves(&form.state(number - 1), &mut |step, next| {
                    if first.is_none() && next == to {
                        first = Some(step);
                    }
                });
                first.ok_or(NO_MOVE)
            }
        }
    }
}
