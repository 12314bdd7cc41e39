//! A puzzle made of closures, for a search that is written once. Its moves have no names of their
//! own: each is its position among the successors, so no two from a state share a label.

use std::fmt::{self, Debug};
use std::hash::Hash;

use crate::goal::GoalLabel;
use crate::puzzle::Puzzle;

/// A puzzle from its start and a function that lists a state's successors.
///
/// ```
/// use search_core::{Puzzle, from_fn};
///
/// let ten = from_fn(1, |&n| [n * 2, n + 1]).with_goal(|&n| n == 10);
/// assert_eq!(ten.successors(&5)[0].1, 10);
/// ```
pub fn from_fn<S, I: IntoIterator<Item = S>>(
    start: S,
    successors: impl Fn(&S) -> I + Sync,
) -> FnPuzzle<S, impl Successors<S>> {
    FnPuzzle::new(start, WithoutCosts(successors))
}

/// As [`from_fn`], where each successor comes with the cost of the move to it.
///
/// ```
/// use search_core::{Puzzle, from_fn_with_costs};
///
/// let ten = from_fn_with_costs(1, |&n| [(n * 2, 3), (n + 1, 1)]).with_goal(|&n| n == 10);
/// assert_eq!(ten.cost(&5, &ten.successors(&5)[0].0), Some(3));
/// ```
pub fn from_fn_with_costs<S, I: IntoIterator<Item = (S, u64)>>(
    start: S,
    successors: impl Fn(&S) -> I + Sync,
) -> FnPuzzle<S, impl Successors<S>> {
    FnPuzzle::new(start, WithCosts(successors))
}

/// The puzzle that [`from_fn`] and [`from_fn_with_costs`] make. It has no goal until it is given one,
/// and to solve it before that is an error.
#[must_use]
pub struct FnPuzzle<S, F, G = fn(&S) -> bool, H = fn(&S) -> u64, K = fn(&S) -> S> {
    start: S,
    successors: F,
    /// The goal is either a test or a list, never both.
    goal_test: Option<G>,
    goal_states: Vec<S>,
    heuristic: Option<H>,
    canonical: Option<K>,
    is_reversible: bool,
}

impl<S, F> FnPuzzle<S, F> {
    fn new(start: S, successors: F) -> Self {
        Self {
            start,
            successors,
            goal_test: None,
            goal_states: Vec::new(),
            heuristic: None,
            canonical: None,
            is_reversible: false,
        }
    }
}

impl<S, F, G, H, K> FnPuzzle<S, F, G, H, K> {
    /// Says which states are goals, in place of any goal given before.
    pub fn with_goal<T: Fn(&S) -> bool + Sync>(self, is_goal: T) -> FnPuzzle<S, F, T, H, K> {
        let Self { start, successors, heuristic, canonical, is_reversible, .. } = self;
        let goal_test = Some(is_goal);
        let goal_states = Vec::new();
        FnPuzzle { start, successors, goal_test, goal_states, heuristic, canonical, is_reversible }
    }

    /// Adds a state to the [list of goals](Puzzle::goal_states), which takes the place of a test.
    ///
    /// ```
    /// use search_core::{Puzzle, from_fn};
    ///
    /// let clock = from_fn(0, |&hour| [(hour + 5) % 12, (hour + 7) % 12]);
    /// let clock = clock.with_goal_state(1).reversible();
    /// assert!(clock.is_goal(&1) && clock.is_reversible());
    /// ```
    pub fn with_goal_state(mut self, goal: S) -> Self {
        self.goal_test = None;
        self.goal_states.push(goal);
        self
    }

    /// Says that [one move undoes any move](Puzzle::is_reversible).
    pub fn reversible(self) -> Self {
        Self { is_reversible: true, ..self }
    }

    /// Adds a [heuristic](Puzzle::heuristic).
    pub fn with_heuristic<T: Fn(&S) -> u64 + Sync>(self, estimate: T) -> FnPuzzle<S, F, G, T, K> {
        let Self { start, successors, goal_test, goal_states, canonical, is_reversible, .. } = self;
        let heuristic = Some(estimate);
        FnPuzzle { start, successors, goal_test, goal_states, heuristic, canonical, is_reversible }
    }

    /// Adds a [canonical form](Puzzle::canonical). A goal state then stands for its twins too.
    pub fn with_canonical<T: Fn(&S) -> S + Sync>(self, form: T) -> FnPuzzle<S, F, G, H, T> {
        let Self { start, successors, goal_test, goal_states, heuristic, is_reversible, .. } = self;
        let canonical = Some(form);
        FnPuzzle { start, successors, goal_test, goal_states, heuristic, canonical, is_reversible }
    }
}

/// A move of a [`FnPuzzle`]. Its label is `#` and its index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FnMove {
    /// The position of the state that it leads to among the successors, from 0.
    pub index: usize,
    cost: Option<u64>,
}

impl Debug for FnMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index)
    }
}

impl<S, F, G, H, K> Puzzle for FnPuzzle<S, F, G, H, K>
where
    S: Clone + Eq + Hash + Debug + Send + Sync,
    F: Successors<S>,
    G: Fn(&S) -> bool + Sync,
    H: Fn(&S) -> u64 + Sync,
    K: Fn(&S) -> S + Sync,
{
    type State = S;
    type Move = FnMove;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn moves(&self, from: &S, emit: &mut impl FnMut(FnMove, S)) {
        let successors = self.successors.of(from).enumerate();
        successors.for_each(|(index, (next, cost))| emit(FnMove { index, cost }, next));
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        match (&self.goal_test, &self.canonical) {
            (Some(is_goal), _) => is_goal(state),
            (None, None) => self.goal_states.contains(state),
            (None, Some(canonical)) => {
                let state = canonical(state);
                self.goal_states.iter().any(|goal| canonical(goal) == state)
            }
        }
    }

    fn goal_states(&self) -> Vec<S> {
        self.goal_states.clone()
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    #[inline]
    fn canonical(&self, state: &S) -> Option<S> {
        self.canonical.as_ref().map(|canonical| canonical(state))
    }

    fn goal_label(&self) -> GoalLabel {
        let has_goal = self.goal_test.is_some() || !self.goal_states.is_empty();
        if has_goal { GoalLabel::Unlabelled } else { GoalLabel::NoGoal }
    }

    fn cost(&self, _: &S, step: &FnMove) -> Option<u64> {
        step.cost
    }

    fn heuristic(&self, state: &S) -> Option<u64> {
        self.heuristic.as_ref().map(|heuristic| heuristic(state))
    }
}

/// A closure that lists successors, with costs or without.
pub trait Successors<S>: Sync {
    /// The states that one move leads to, each with that move's cost.
    fn of(&self, state: &S) -> impl Iterator<Item = (S, Option<u64>)>;
}

struct WithoutCosts<F>(F);
struct WithCosts<F>(F);

impl<S, I: IntoIterator<Item = S>, F: Fn(&S) -> I + Sync> Successors<S> for WithoutCosts<F> {
    #[inline]
    fn of(&self, state: &S) -> impl Iterator<Item = (S, Option<u64>)> {
        self.0(state).into_iter().map(|next| (next, None))
    }
}

impl<S, I: IntoIterator<Item = (S, u64)>, F: Fn(&S) -> I + Sync> Successors<S> for WithCosts<F> {
    #[inline]
    fn of(&self, state: &S) -> impl Iterator<Item = (S, Option<u64>)> {
        self.0(state).into_iter().map(|(next, cost)| (next, Some(cost)))
    }
}
