//! The puzzle as the loop sees it: states by id, each with its heuristic and goal test.

use indexmap::IndexSet;
use search_core::Puzzle;

use super::policy::{Policy, Repeats};
use crate::problem::{Costs, Problem, StateSet, canonical, into_canonical, predecessors};
use crate::runtime::Watch;
use crate::store::{Access, Id, NO_WAY_BACK, State, Store, forms};
use crate::types::{Error, Storage};

pub(crate) struct Successor {
    /// `None` for a state on the current path, where only that path is remembered.
    pub(super) state: Option<Id>,
    /// The cost of the move.
    pub(super) cost: u64,
    pub(super) h: u64,
    pub(super) is_goal: bool,
}

pub(crate) trait Successors {
    /// Lists the successors of a state at a depth, or the starts if there is no parent. Going backward,
    /// it lists predecessors or goals.
    fn generate(
        &mut self,
        parent: Option<(Id, usize)>,
        is_backward: bool,
        list: &mut Vec<Successor>,
        watch: &Watch,
    ) -> Result<(), Error>;
}

/// The states that one search has met.
pub(crate) struct States<'a, P: Puzzle> {
    puzzle: &'a P,
    starts: Vec<P::State>,
    /// Only where the search also runs backward.
    goals: Vec<P::State>,
    costs: Costs,
    is_informed: bool,
    memory: Memory<'a, P::State>,
    /// A buffer for the successors of one state, with the cost of each move.
    next: Vec<(P::State, Result<u64, Error>)>,
    /// A buffer for the one of them that is being stored.
    single: Vec<P::State>,
}

enum Memory<'a, S: State> {
    All(Store<S>, Box<dyn Access<S> + 'a>),
    Path(CurrentPath<S>),
}

/// The current path of a depth-first search, and the siblings of each state on it.
struct CurrentPath<S> {
    path: IndexSet<S, foldhash::fast::FixedState>,
    states: Vec<S>,
    /// For each depth of the path, where its states begin.
    firsts: Vec<usize>,
}

impl<S: State> CurrentPath<S> {
    /// Backs up to `parent`, whose children come next, and forgets all that was below its depth.
    fn descend(&mut self, parent: Option<(Id, usize)>) {
        let below = parent.map_or(0, |(_, depth)| depth + 1);
        if let Some(&first) = self.firsts.get(below) {
            self.states.truncate(first);
        }
        self.firsts.truncate(below);
        self.firsts.push(self.states.len());
        self.path.truncate(below.saturating_sub(1));
        self.path.extend(parent.map(|(id, _)| self.states[id as usize].clone()));
    }

    fn add(&mut self, state: S) -> Option<usize> {
        (!self.path.contains(&state)).then(|| {
            self.states.push(state);
            self.states.len() - 1
        })
    }
}

impl<'a, P: Puzzle> States<'a, P> {
    pub(crate) fn new(puzzle: &'a P, problem: &Problem<'_, P>, policy: &Policy) -> Self {
        let starts = StateSet::of(problem.starts.clone()).into_vec();
        let goals = if policy.far_frontier.is_some() { problem.goals() } else { Vec::new() };
        let goals = StateSet::of(goals).into_vec();
        let memory = if policy.repeats == Repeats::Kept {
            Memory::Path(CurrentPath { path: IndexSet::default(), states: vec![], firsts: vec![] })
        } else {
            let forms =
                forms(puzzle, Storage::Codes).covering(|| problem.foreign_roots(!goals.is_empty()));
            Memory::All(Store::new(&forms), Box::new(forms))
        };
        let is_informed = policy.uses_heuristic() && problem.has_heuristic();
        let costs = problem.costs;
        Self { puzzle, starts, goals, costs, is_informed, memory, next: vec![], single: vec![] }
    }

    /// Lists the states that have a move to this one, each with the cost of the cheapest.
    fn step_back(&mut self, state: &P::State) {
        let puzzle = self.puzzle;
        for from in predecessors(puzzle, state) {
            let mut ways = puzzle.successors(&from);
            ways.retain(|(_, to)| *canonical(puzzle, to) == *state);
            let costs: Result<Vec<_>, _> =
                ways.iter().map(|(step, _)| self.costs.of_move(puzzle, &from, step)).collect();
            let least = costs.and_then(|costs| costs.into_iter().min().ok_or(NO_WAY_BACK));
            self.next.push((from, least));
        }
    }

    pub(crate) fn is_informed(&self) -> bool {
        self.is_informed
    }

    pub(crate) fn storage(&self) -> Option<Storage> {
        match &self.memory {
            Memory::All(store, _) => Some(store.storage()),
            Memory::Path(_) => None,
        }
    }

    pub(crate) fn get(&self, id: Id) -> Result<P::State, Error> {
        match &self.memory {
            Memory::All(store, forms) => forms.state(store, id as usize),
            Memory::Path(branch) => Ok(branch.states[id as usize].clone()),
        }
    }
}

impl<P: Puzzle> Successors for States<'_, P> {
    fn generate(
        &mut self,
        parent: Option<(Id, usize)>,
        is_backward: bool,
        list: &mut Vec<Successor>,
        watch: &Watch,
    ) -> Result<(), Error> {
        let puzzle = self.puzzle;
        match parent.map(|(id, _)| self.get(id)).transpose()? {
            Some(state) if is_backward => self.step_back(&state),
            Some(from) => puzzle.moves(&from, &mut |step, next| {
                self.next.push((next, self.costs.of_move(puzzle, &from, &step)));
            }),
            None => {
                let roots = if is_backward { &self.goals } else { &self.starts };
                self.next.extend(roots.iter().map(|root| (root.clone(), Ok(0))));
            }
        }
        if let Memory::Path(branch) = &mut self.memory {
            branch.descend(parent);
        }
        for (next, cost) in self.next.drain(..) {
            watch.poll()?;
            let h = if self.is_informed { puzzle.heuristic(&next).unwrap_or(0) } else { 0 };
            let is_goal = puzzle.is_goal(&next);
            let state = match &mut self.memory {
                Memory::All(store, forms) => {
                    self.single.push(into_canonical(puzzle, next));
                    Some(forms.intern(store, &mut self.single, watch)?[0])
                }
                Memory::Path(branch) => branch.add(next).map(|id| id as Id),
            };
            list.push(Successor { state, cost: cost?, h, is_goal });
        }
        Ok(())
    }
}
