//! The best reachable state by a score. A search that gives up still has a best state so far.

use search_core::Puzzle;

use crate::choice::admit_best_first;
use crate::engines::{BranchAndBound, LOW_BOUND, Rate};
use crate::problem::{Bare, Problem, play};
use crate::runtime::{Limits, Watch};
use crate::store::{Access, Guidance, Origin, Stores, forms, registry};
use crate::types::{Engine, Error, GaveUp, Solution, Storage};

/// The state with the greatest score that a search met.
/// [`Search::maximize`](crate::Search::maximize) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best<S, M, T> {
    /// Its score.
    pub score: T,
    /// A path from a start to it. It need not be a cheapest one.
    pub path: Solution<S, M>,
    /// The limit that stopped the search, or `None` if it is proved that no state scores more.
    pub gave_up: Option<GaveUp>,
}

impl<S, M, T> Best<S, M, T> {
    /// The state itself: the last of the path.
    pub fn state(&self) -> &S {
        &self.path.states[self.path.moves.len()]
    }

    /// Whether it is proved that no state scores more.
    pub fn is_proved(&self) -> bool {
        self.gave_up.is_none()
    }
}

pub(crate) fn best<P: Puzzle, T: Ord + Clone>(
    problem: &Problem<'_, P>,
    rate: Rate<'_, P::State, T>,
) -> Result<Best<P::State, P::Move, T>, Error> {
    let watch = &problem.context.watch;
    admit_best_first(problem.context.options)?;
    let puzzle = Bare(problem.puzzle);
    let bare = problem.bare(&puzzle);
    let forms = forms(&puzzle, Storage::Codes).covering(|| bare.foreign_roots(false));
    watch.start_engine(Engine::BestFirst, "the best score is wanted", forms.storage());
    let mut stores = Stores::new(forms.storage());
    let mut search = BranchAndBound::new();
    let (store, ended) = registry::with(&bare, &mut stores, Guidance::default(), |registry| {
        let store = registry.open(Origin::STARTS)?;
        Ok::<_, Error>((store, search.run(registry, store, rate)))
    })?;
    let gave_up = match ended {
        Err(Error::GaveUp(stop)) => Some(stop),
        ended => ended.map(|()| None)?,
    };
    let Some((score, ids)) = search.into_best() else {
        return Err(gave_up.map_or(Error::BrokenLaw("it has no start"), Error::GaveUp));
    };
    let store = stores.take(store);
    let states = ids.iter().map(|&id| forms.state(&store, id)).collect::<Result<Vec<_>, _>>()?;
    let is_low = |state| rate(state).1.is_some_and(|bound| bound < score);
    if states[..states.len() - 1].iter().any(is_low) {
        return Err(LOW_BOUND);
    }
    // Played on the bare puzzle, so that no twin takes a state's place, but at the real costs.
    let cost = |from: &_, step: &_, _: &_| problem.costs.checked(problem.puzzle.cost(from, step));
    let path = play(&puzzle, &problem.starts, states, cost, &Watch::new(&Limits::default(), None))?;
    let path = Solution { stats: watch.stats(), ..path.ok_or_else(|| problem.costs.fault())? };
    Ok(Best { score, path, gave_up })
}
