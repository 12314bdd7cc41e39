//! A puzzle's graph as one search walks it: forward or backward, on canonical or on blurred states.

use std::borrow::Cow;

use search_core::{Abstraction, Backwards, Puzzle};

use super::form::if_present;
use crate::problem::{Costs, Problem, canonical};
use crate::types::Error;

pub(crate) const NO_WAY_BACK: Error = Error::BrokenLaw(
    "a step back from a goal undoes no move; `is_reversible` or `backwards` is wrong",
);

/// An abstraction that has been tried on a few states.
pub(crate) struct Blur<'a, P: Puzzle> {
    pub(crate) abstraction: Abstraction<'a, P::State, P::Move>,
    /// Whether the successors of a blurred state are blurred again.
    pub(crate) is_repeated: bool,
}

pub(super) struct Graph<'a, P: Puzzle, B> {
    pub(super) problem: &'a Problem<'a, P>,
    /// The problem's, one pointer nearer for the hot loops.
    pub(super) puzzle: &'a P,
    pub(super) backwards: &'a Option<B>,
    pub(super) is_backward: bool,
    pub(super) blur: Option<&'a Blur<'a, P>>,
}

impl<P: Puzzle, B: Backwards<P::State>> Graph<'_, P, B> {
    /// The state that is stored in place of a root.
    pub(super) fn root(&self, state: P::State) -> P::State {
        match self.blur {
            Some(blur) => blur.abstraction.blur(&state),
            None => self.merged(state),
        }
    }

    /// A blurred state need not have a canonical form.
    #[inline(always)]
    fn merged(&self, state: P::State) -> P::State {
        match self.blur.is_none().then(|| self.puzzle.canonical(&state)) {
            Some(Some(form)) => form,
            _ => state,
        }
    }

    /// Emits each neighbour, with the move that leads there unless it comes from `backwards`. A blurred
    /// neighbour must then go through [`blur_again`](Self::blur_again).
    #[inline(always)]
    pub(super) fn neighbours(
        &self,
        from: &P::State,
        emit: &mut impl FnMut(Option<P::Move>, P::State),
    ) {
        self.real_neighbours(from, &mut |step, next| emit(step, self.merged(next)));
    }

    #[inline(always)]
    fn real_neighbours(&self, from: &P::State, emit: &mut impl FnMut(Option<P::Move>, P::State)) {
        // `backwards` need not work on a blurred state, which is only searched backward if its moves
        // can be undone.
        let went_back = if_present(self.backwards, |backwards| {
            let goes_back = self.is_backward && self.blur.is_none();
            goes_back.then(|| backwards.predecessors(from, &mut |before| emit(None, before)))
        });
        if went_back.flatten().is_none() {
            self.puzzle.moves(from, &mut |step, next| emit(Some(step), next));
        }
    }

    #[inline]
    pub(super) fn blur_again(&self, states: &mut [P::State]) {
        if let Some(Blur { abstraction, is_repeated: true }) = self.blur {
            states.iter_mut().for_each(|state| *state = abstraction.blur(state));
        }
    }

    /// The neighbours as the moves leave them, so that further moves can be played. Code that is not
    /// hot shares this copy of `moves`.
    #[inline(never)]
    pub(super) fn list(
        &self,
        from: &P::State,
        steps: &mut Vec<Option<P::Move>>,
        states: &mut Vec<P::State>,
    ) {
        self.real_neighbours(from, &mut |step, next| {
            steps.push(step);
            states.push(next);
        });
    }

    /// A state of [`list`](Self::list) as it would be stored.
    #[inline]
    pub(super) fn stored<'s>(&self, state: &'s P::State) -> Cow<'s, P::State> {
        match self.blur {
            None => canonical(self.puzzle, state),
            Some(blur) if blur.is_repeated => Cow::Owned(blur.abstraction.blur(state)),
            Some(_) => Cow::Borrowed(state),
        }
    }

    /// Whether a step costs what the opposite move does, which [`price_back`](Self::price_back) finds.
    /// Without costs, a path is as long in either direction.
    #[inline]
    pub(super) fn prices_back(&self) -> bool {
        self.is_backward && self.problem.costs.are_given()
    }

    /// What a move from a stored state is charged, or `None` for the fault of [`Costs`].
    #[inline(always)]
    pub(super) fn price(
        &self,
        costs: Costs,
        from: &P::State,
        step: Option<&P::Move>,
    ) -> Option<u64> {
        let Some(step) = step else { return Some(1) };
        let cost = costs.checked(self.puzzle.cost(from, step))?;
        let is_charged = self.blur.is_none_or(|blur| blur.abstraction.charges(from, step));
        Some(if is_charged { cost } else { 0 })
    }

    /// The least that a move from `before` to `state` is charged. A blurred state may have moves that
    /// no real one has, and that cannot be undone; those give `None`.
    pub(super) fn price_back(
        &self,
        before: &P::State,
        state: &P::State,
    ) -> Result<Option<u64>, Error> {
        let costs = self.problem.costs;
        let mut least = None;
        for (step, next) in self.problem.moves(before) {
            if *self.stored(&next) == *state {
                let price = self.price(costs, before, Some(&step)).ok_or_else(|| costs.fault())?;
                least = Some(least.map_or(price, |least: u64| least.min(price)));
            }
        }
        if least.is_none() && self.blur.is_none() { Err(NO_WAY_BACK) } else { Ok(least) }
    }
}
