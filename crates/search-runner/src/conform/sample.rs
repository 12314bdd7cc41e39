//! The states that the conformance check looks at: those near the starts, those near the goals,
//! and some seeded walks far from both.

use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use search_core::{Backwards, Puzzle};

const NEAR_STARTS: usize = 10_000;
const NEAR_GOALS: usize = 2_000;
const WALKS: usize = 20;
const WALK_LENGTH: usize = 100;

pub(super) struct Sample<S> {
    pub(super) states: Vec<S>,
    /// The states before this one are known to be reachable.
    pub(super) reachable: usize,
    numbers: HashMap<S, usize>,
}

impl<S: Clone + Eq + std::hash::Hash> Sample<S> {
    pub(super) fn of<P: Puzzle<State = S>>(puzzle: &P) -> Self {
        let mut sample = Self { states: Vec::new(), reachable: 0, numbers: HashMap::new() };
        let after =
            |state: &S| puzzle.successors(state).into_iter().map(|(_, next)| next).collect();
        sample.spread(puzzle.starts(), NEAR_STARTS, after);
        for (walk, mut state) in puzzle.starts().into_iter().cycle().take(WALKS).enumerate() {
            for step in 0..WALK_LENGTH {
                let mut open: Vec<S> = after(&state);
                let dice = FixedState::default().hash_one((walk, step)) as usize;
                let Some(choice) = dice.checked_rem(open.len()) else { break };
                state = open.swap_remove(choice);
                sample.add(&state);
            }
        }
        sample.reachable = sample.states.len();
        // Behind an obstruction, the goals' side is never searched and need not have codes.
        if let Some(backwards) = puzzle.backwards().filter(|_| puzzle.obstruction().is_none()) {
            sample.spread(backwards.goals(), NEAR_GOALS, |state| predecessors(&backwards, state));
        }
        sample
    }

    fn spread(&mut self, roots: Vec<S>, most: usize, next: impl Fn(&S) -> Vec<S>) {
        let first = self.states.len();
        roots.iter().take(most).for_each(|root| self.add(root));
        let mut at = first;
        while at < self.states.len() && self.states.len() - first < most {
            next(&self.states[at]).iter().for_each(|state| self.add(state));
            at += 1;
        }
    }

    fn add(&mut self, state: &S) {
        self.numbers.entry(state.clone()).or_insert_with(|| {
            self.states.push(state.clone());
            self.states.len() - 1
        });
    }

    pub(super) fn number_of(&self, state: &S) -> Option<usize> {
        self.numbers.get(state).copied()
    }
}

pub(super) fn predecessors<S>(backwards: &impl Backwards<S>, state: &S) -> Vec<S> {
    let mut all = Vec::new();
    backwards.predecessors(state, &mut |before| all.push(before));
    all
}
