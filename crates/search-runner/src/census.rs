//! The count of reachable states by depth. Only whole levels are counted or shown.

use std::ops::ControlFlow;

use search_core::Puzzle;

use crate::engines::bfs;
use crate::search::Run;
use crate::{Engine, Error, GaveUp, Limit, Stats, Watch, choice, level};

/// How many states lie at each depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The size of each complete level, the starts first.
    pub by_depth: Vec<u64>,
    /// Whether those are all the levels.
    pub end: End,
    /// How they were counted.
    pub stats: Stats,
}

impl Census {
    /// The states counted.
    pub fn states(&self) -> u64 {
        self.by_depth.iter().sum()
    }

    /// The greatest depth counted.
    pub fn depth(&self) -> u64 {
        self.by_depth.len().saturating_sub(1) as u64
    }
}

/// Why a census ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Every reachable state is counted.
    Exhausted,
    /// There are more states, beyond [`Search::depth`](crate::Search::depth).
    Cut,
    /// A limit stopped it.
    GaveUp(GaveUp),
}

/// The reachable states themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach<S> {
    /// In breadth-first order, each as the first move to it left it.
    pub states: Vec<S>,
    /// Their levels.
    pub census: Census,
}

pub(crate) type Visitor<'v, S> = &'v mut dyn FnMut(&S, u64) -> ControlFlow<()>;

/// What an engine reports its levels to.
pub(crate) struct Tally<'v, S> {
    by_depth: Vec<u64>,
    cut: u64,
    visitor: Option<Visitor<'v, S>>,
}

impl<S> Tally<'_, S> {
    /// Records a complete level, and says whether it is the last that is wanted.
    pub(crate) fn level(&mut self, width: usize, watch: &Watch) -> bool {
        let depth = self.by_depth.len() as u64;
        self.by_depth.push(width as u64);
        watch.prove(depth + 1);
        depth == self.cut.min(watch.max_depth())
    }

    pub(crate) fn wants_states(&self) -> bool {
        self.visitor.is_some()
    }

    /// Shows a state of the level recorded last.
    pub(crate) fn show(&mut self, state: &S, watch: &Watch) -> Result<(), Error> {
        let depth = self.by_depth.len() as u64 - 1;
        match self.visitor.as_mut().map(|visit| visit(state, depth)) {
            Some(ControlFlow::Break(())) => Err(watch.give_up(Limit::Cancelled)),
            _ => Ok(()),
        }
    }

    /// The end of a census that has found states beyond the last level wanted.
    pub(crate) fn short_end(&self, watch: &Watch) -> End {
        if self.cut <= watch.max_depth() {
            End::Cut
        } else {
            End::GaveUp(watch.stopped(Limit::Depth))
        }
    }
}

pub(crate) fn take<P: Puzzle>(
    mut run: Run<'_, P>,
    visitor: Option<Visitor<'_, P::State>>,
) -> Result<Census, Error> {
    let (engine, why) = choice::for_census(&run)?;
    run.watch.engage(engine, run.options.purpose.unwrap_or(why));
    let cut = run.options.cut.unwrap_or(u64::MAX);
    let mut tally = Tally { by_depth: Vec::new(), cut, visitor };
    let end = match engine {
        Engine::Bfs => bfs::census(&run, &mut tally),
        _ => level::census(&run, engine, &mut tally),
    };
    let end = match end {
        Err(Error::GaveUp(stop)) => End::GaveUp(stop),
        end => end?,
    };
    Ok(Census { by_depth: tally.by_depth, end, stats: run.watch.stats() })
}
