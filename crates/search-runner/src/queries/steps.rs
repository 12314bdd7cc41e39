//! A textbook search, one expansion at a time.

use search_core::Puzzle;

use super::find::{admit, begin, conclude};
use crate::engines::textbook::successors::States;
use crate::engines::textbook::walk::{Event, Walk};
use crate::problem::instance::Problem;
use crate::runtime::context::Context;
use crate::runtime::options::Options;
use crate::runtime::watch::Watch;
use crate::store::batch::Id;
use crate::types::error::Error;
use crate::types::outcome::{Effort, Finding};
use crate::types::strategy::Strategy;
use crate::types::strategy::{Step, TreeNode};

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
        let (node, children) = (self.node(index)?, self.nodes(self.walk.children())?);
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
