//! One instance being searched, and what follows from the puzzle's facts.
//!
//! Two facts are applied here, so that no engine knows of them. A successor is replaced by its
//! canonical form, and the way back from a goal is `backwards` if there is one, or else the moves
//! themselves, if they can be undone.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};

use search_core::{Backwards, Codec, Puzzle, forward_puzzle};

use super::costs::Costs;
use super::state_set::StateSet;
use crate::runtime::{Context, Options};
use crate::types::Error;

/// The estimate of a state from which no goal can be reached.
pub(crate) const DEAD_END: u64 = u64::MAX;

pub(crate) struct Problem<'a, P: Puzzle> {
    pub(crate) puzzle: &'a P,
    /// As the puzzle or the caller gave them: real states, perhaps with repeats.
    pub(crate) starts: Vec<P::State>,
    /// Whether they are the puzzle's own, which its codec, obstruction and closed form are for.
    pub(crate) has_own_starts: bool,
    pub(crate) costs: Costs,
    pub(crate) context: &'a Context<'a>,
}

impl<'a, P: Puzzle> Problem<'a, P> {
    /// From this state, or else from the puzzle's starts.
    #[inline]
    pub(crate) fn new(puzzle: &'a P, start: Option<&P::State>, context: &'a Context<'a>) -> Self {
        let starts = start.map_or_else(|| puzzle.starts(), |start| vec![start.clone()]);
        let costs = Costs::from_starts(puzzle, &starts);
        Self { puzzle, starts, has_own_starts: start.is_none(), costs, context }
    }

    /// The same, for a question about least costs: its bounds are costs, if moves have any.
    #[inline]
    pub(crate) fn weighted(mut self) -> Self {
        if self.costs.are_given() {
            let decimals = self.puzzle.cost_decimals();
            self.context.watch.measure_costs(decimals);
            if self.context.watch.max_depth() < u64::MAX {
                self.costs = self.costs.all_one(decimals);
            }
        }
        self
    }

    /// The same instance under other limits.
    pub(crate) fn under<'b>(&self, context: &'b Context<'b>) -> Problem<'b, P>
    where
        'a: 'b,
    {
        let Self { puzzle, has_own_starts, costs, .. } = *self;
        Problem { puzzle, starts: self.starts.clone(), has_own_starts, costs, context }
    }

    /// Runs a search of the same instance with some options changed. It shares this one's clock, memory
    /// and threads, and counts its own states.
    pub(crate) fn with_options<T>(
        &self,
        change: impl FnOnce(&mut Options),
        search: impl FnOnce(Problem<'_, P>) -> T,
    ) -> T {
        let mut options = self.context.options.clone();
        change(&mut options);
        let watch = self.context.watch.nested(&options.limits);
        search(self.under(&self.context.nested(&options, watch)))
    }

    /// The same instance of a puzzle that wraps this one.
    pub(crate) fn bare<'b>(&'b self, puzzle: &'b Bare<'b, P>) -> Problem<'b, Bare<'b, P>> {
        let Self { has_own_starts, context, .. } = *self;
        let costs = Costs::from_starts(puzzle, &[]);
        Problem { puzzle, starts: self.starts.clone(), has_own_starts, costs, context }
    }

    /// The canonical forms of the starts, without repeats.
    #[inline]
    pub(crate) fn canonical_starts(&self) -> Vec<P::State> {
        // It may serve as a buffer, so it has room for the successors of a state.
        let mut starts = Vec::with_capacity(16);
        starts.extend(self.starts.iter().map(|start| canonical(self.puzzle, start).into_owned()));
        if starts.len() > 1 { StateSet::of(starts).into_vec() } else { starts }
    }

    #[inline]
    pub(crate) fn has_heuristic(&self) -> bool {
        self.starts.first().is_some_and(|start| self.puzzle.heuristic(start).is_some())
    }

    /// Whether the goals are known, and the states before any state too.
    pub(crate) fn has_way_back(&self) -> bool {
        let puzzle = self.puzzle;
        puzzle.backwards().is_some() || puzzle.is_reversible() && !puzzle.goal_states().is_empty()
    }

    /// The goal states, or none if they are not known.
    pub(crate) fn goals(&self) -> Vec<P::State> {
        self.puzzle.backwards().map_or_else(|| self.puzzle.goal_states(), |back| back.goals())
    }

    /// The roots that the puzzle's own starts may not reach, as they are stored: a start of the
    /// caller's, and the goals if they are asked for.
    pub(crate) fn foreign_roots(&self, with_goals: bool) -> Vec<P::State> {
        let mut roots = if with_goals { self.goals() } else { Vec::new() };
        roots.extend_from_slice(if self.has_own_starts { &[] } else { &self.starts });
        roots.into_iter().map(|root| into_canonical(self.puzzle, root)).collect()
    }

    /// The moves from a state. Code that is not hot shares this one copy of the puzzle's `moves`.
    #[inline(never)]
    pub(crate) fn moves(&self, from: &P::State) -> Vec<(P::Move, P::State)> {
        self.puzzle.successors(from)
    }

    /// Appends the canonical forms of a state's successors.
    #[inline]
    pub(crate) fn push_successors(&self, from: &P::State, next: &mut Vec<P::State>) {
        self.puzzle.moves(from, &mut |_, state| next.push(into_canonical(self.puzzle, state)));
    }

    /// As `push_successors`, with the cost of each move.
    #[inline]
    pub(crate) fn push_priced(
        &self,
        from: &P::State,
        next: &mut Vec<(P::State, u64)>,
    ) -> Result<(), Error> {
        let Self { puzzle, costs, .. } = *self;
        let mut is_priced = true;
        puzzle.moves(from, &mut |step, state| match costs.checked(puzzle.cost(from, &step)) {
            Some(cost) => next.push((into_canonical(puzzle, state), cost)),
            None => is_priced = false,
        });
        if is_priced { Ok(()) } else { Err(costs.fault()) }
    }

    /// The real states that one move leads to.
    pub(crate) fn successors(&self, from: &P::State) -> Vec<P::State> {
        self.moves(from).into_iter().map(|(_, next)| next).collect()
    }

    /// The real states that have a move to this one, if the puzzle [has a way back](Self::has_way_back).
    pub(crate) fn predecessors(&self, state: &P::State) -> Vec<P::State> {
        predecessors(self.puzzle, state)
    }
}

pub(crate) fn predecessors<P: Puzzle>(puzzle: &P, state: &P::State) -> Vec<P::State> {
    let mut all = Vec::new();
    match puzzle.backwards() {
        Some(backwards) => backwards.predecessors(state, &mut |before| all.push(before)),
        None => puzzle.successors(state).into_iter().for_each(|(_, before)| all.push(before)),
    }
    all
}

/// The state that is stored in place of this one.
#[inline]
pub(crate) fn into_canonical<P: Puzzle>(puzzle: &P, state: P::State) -> P::State {
    puzzle.canonical(&state).unwrap_or(state)
}

/// As [`into_canonical`], for a state that is borrowed.
#[inline]
pub(crate) fn canonical<'s, P: Puzzle>(puzzle: &P, state: &'s P::State) -> Cow<'s, P::State> {
    puzzle.canonical(state).map_or(Cow::Borrowed(state), Cow::Owned)
}

/// A state's own `Hash`, with every bit well mixed, and the same on every run of one program.
#[inline]
pub(crate) fn hash_of(state: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(state)
}

/// A puzzle without its symmetry and its costs, for a question about scores or costs of the caller's
/// own, on which twins need not agree.
pub(crate) struct Bare<'a, P>(pub(crate) &'a P);

impl<P: Puzzle> Puzzle for Bare<'_, P> {
    type State = P::State;
    type Move = P::Move;

    forward_puzzle!(to self.0, except canonical, cost, codec);

    /// A codec need cover only canonical states.
    fn codec(&self) -> Option<impl Codec<P::State>> {
        let is_symmetric =
            self.0.starts().first().is_some_and(|start| self.0.canonical(start).is_some());
        self.0.codec().filter(|_| !is_symmetric)
    }
}

/// A successor that a depth-first search may enter.
pub(crate) struct Child<P: Puzzle> {
    pub(crate) state: P::State,
    /// The move to it, and that move's place among its parent's. A start has none.
    pub(crate) step: Option<(P::Move, u32)>,
    /// The cost from the start: g.
    pub(crate) cost: u64,
    /// The heuristic: h.
    pub(crate) estimate: u64,
}

/// A lower bound on the cost from a state to a goal, from whichever sources the puzzle has.
pub(crate) trait Estimator<P: Puzzle>: Sync {
    fn estimate(&self, state: &P::State) -> u64;

    /// Fills in the estimates of a state's children. One call for all lets their table reads overlap.
    /// It may stop at a weaker estimate for a child that is already past `bound`.
    fn estimate_all(&self, children: &mut [Child<P>], bound: u64);
}
