//! The options and limits of a search.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use search_core::Puzzle;

use crate::choice::{ForcedAStar, Workspace};
use crate::disk::questions as disk;
use crate::engines::small;
use crate::problem::{Problem, SolutionOf};
use crate::queries::ForcedCensus;
use crate::runtime::{Cancel, Context, Observer, Options, Progress, Thresholds, Watch};
use crate::types::{Census, Engine, Error};

const NO_SPILL: Error = Error::Conflict("only a census and a solve keep their levels on disk");

/// A puzzle, with the limits and options to search it under.
///
/// A finished answer is the same on every run and for any number of threads.
///
/// ```
/// use search_runner::Search;
#[doc = include_str!("../ten.md")]
///
/// let search = Search::new(&Ten).timeout(std::time::Duration::from_secs(10));
/// assert_eq!(search.solve()?.solved().unwrap().moves, ["double", "double", "add", "double"]);
/// assert_eq!(search.census()?.states(), 10);
/// # Ok::<(), search_runner::Error>(())
/// ```
#[must_use]
pub struct Search<'a, P: Puzzle, O = Observer<'static>> {
    pub(super) puzzle: &'a P,
    pub(super) start: Option<&'a P::State>,
    pub(super) options: Options,
    /// Its type is a parameter only so that it may borrow, while a search without one borrows nothing
    /// when it is dropped.
    pub(super) observer: Option<O>,
    /// These are pointers, so that only a program that asks for them compiles them.
    pub(super) astar: Option<ForcedAStar<P>>,
    pub(super) census_by_bfs: Option<ForcedCensus<P>>,
    pub(super) spill: Option<Spill<P>>,
}

type OnDisk<P, T> = fn(&Problem<'_, P>, &Path) -> Result<T, Error>;

pub(super) struct Spill<P: Puzzle> {
    pub(super) folder: PathBuf,
    pub(super) solve: OnDisk<P, SolutionOf<P>>,
    pub(super) census: OnDisk<P, Census>,
}

impl<P: Puzzle, O: Clone> Clone for Search<'_, P, O> {
    fn clone(&self) -> Self {
        let spill =
            self.spill.as_ref().map(|spill| Spill { folder: spill.folder.clone(), ..*spill });
        Self { options: self.options.clone(), observer: self.observer.clone(), spill, ..*self }
    }
}

impl<'a, P: Puzzle> Search<'a, P> {
    /// A search on all cores, limited only to three quarters of the memory available.
    pub fn new(puzzle: &'a P) -> Self {
        Self {
            puzzle,
            start: None,
            options: Options::default(),
            observer: None,
            astar: None,
            census_by_bfs: None,
            spill: None,
        }
    }
}

impl<'a, 'o, P: Puzzle> Search<'a, P, Observer<'o>> {
    /// Leaves from this state in place of the puzzle's starts. The puzzle's obstruction and closed
    /// form are then not used, nor its codec unless that covers the state. For many starts, see
    /// [`solver`](Self::solver).
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// assert_eq!(Search::new(&Ten).starting_at(&4).solve()?.into_result()?.states, [4, 5, 10]);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn starting_at(mut self, state: &'a P::State) -> Self {
        self.start = Some(state);
        self
    }

    /// Forces an engine. One that cannot serve the puzzle is an error.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.options.engine = engine;
        self.astar = Some(Workspace::forced_astar);
        self.census_by_bfs = Some(small::census);
        self
    }

    /// Uses at most this many threads, from 1 to [`MAX_THREADS`](crate::MAX_THREADS).
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = Some(threads);
        self
    }

    /// Gives up after this long.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.options.limits.time = Some(time);
        self
    }

    /// Gives up past this many [visited](crate::Stats::visited) states.
    pub fn max_states(mut self, states: u64) -> Self {
        self.options.limits.states = Some(states);
        self
    }

    /// Gives up rather than go deeper than this many moves. Solving with costs other than 1, it is
    /// an error: use [`max_cost`](Self::max_cost).
    pub fn max_depth(mut self, depth: u64) -> Self {
        self.options.limits.depth = Some(depth);
        self
    }

    /// Gives up if the best solution costs more than this, in the units of [`Puzzle::cost`].
    pub fn max_cost(mut self, cost: u64) -> Self {
        self.options.limits.cost = Some(cost);
        self
    }

    /// Gives up before the process's resident memory grows by more than about this many bytes.
    /// What other threads allocate meanwhile may count too, once the search itself runs on several.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.options.limits.memory = Some(bytes);
        self
    }

    /// Keeps a census or a graph to depths 0 to `depth`, which is no failure. Solving, it is an
    /// error: use [`max_depth`](Self::max_depth).
    pub fn depth(mut self, depth: u64) -> Self {
        self.options.cut = Some(depth);
        self
    }

    /// Gives up once `cancel` is cancelled.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.options.limits.cancel = Some(cancel.clone());
        self
    }

    /// Calls `observer` every few milliseconds of a long search, from any of its threads.
    pub fn on_progress<'n>(
        self,
        observer: impl Fn(&Progress) + Send + Sync + 'n,
    ) -> Search<'a, P, Observer<'n>> {
        let Self { puzzle, start, options, astar, census_by_bfs, spill, .. } = self;
        let observer: Observer<'n> = Arc::new(observer);
        Search { puzzle, start, options, observer: Some(observer), astar, census_by_bfs, spill }
    }

    /// Keeps pattern tables in this folder. By default they go to `$PUZZLE_SEARCH_CACHE`, or else
    /// to `puzzle-search` in the user's cache folder.
    pub fn cache_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.cache = Some(folder.into());
        self
    }

    /// Keeps the levels of a [census](Self::census) or a [solve](Self::solve) in this folder, and
    /// works within [`max_memory`](Self::max_memory). The puzzle needs a codec or a packer.
    ///
    /// A search that is stopped in any way resumes from its last whole level, if both runs have the same
    /// [`description`](Self::description) and rules. One that finishes deletes its files. Any other
    /// question, or solving with costs, is an error.
    pub fn spill(mut self, folder: impl Into<PathBuf>) -> Self {
        self.spill =
            Some(Spill { folder: folder.into(), solve: disk::solve, census: disk::census });
        self
    }

    /// Leaves a finished search's answer in the spill folder, so that the same question is answered at
    /// once if this answer is lost. Call [`discard_answer`](crate::discard_answer) when it is safe.
    pub fn keep_answer(mut self) -> Self {
        self.options.keeps_answer = true;
        self
    }

    /// Says exactly which instance this is: its whole input, say. Without it no work is reused, in a spill
    /// folder or a cluster, and no table unless it has a [version](Puzzle::rules_version).
    pub fn description(mut self, text: impl Into<String>) -> Self {
        self.options.description = Some(text.into());
        self
    }

    /// What a spill folder in the first format may have had for its description.
    #[doc(hidden)]
    pub fn former_description(mut self, text: impl Into<String>) -> Self {
        self.options.former_description = Some(text.into());
        self
    }

    #[doc(hidden)]
    pub fn thresholds(mut self, thresholds: Thresholds) -> Self {
        self.options.thresholds = thresholds;
        self
    }

    /// The puzzle being searched.
    pub fn puzzle(&self) -> &'a P {
        self.puzzle
    }

    /// The states that it leaves from.
    pub fn starts(&self) -> Vec<P::State> {
        self.start.map_or_else(|| self.puzzle.starts(), |start| vec![start.clone()])
    }

    /// Starts the clock on this search's limits, for work that is done outside the runner.
    pub fn watch(&self) -> Watch<'o> {
        Watch::new(&self.options.limits, self.observer.clone()).metered()
    }

    #[inline]
    pub(super) fn workspace(&self) -> Workspace<'a, P> {
        Workspace::new(self.puzzle, self.astar)
    }

    /// Starts the clock and answers one question about depths.
    #[inline]
    pub(super) fn ask<T>(
        &self,
        query: impl FnOnce(Problem<'_, P>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.spill.is_some() {
            return Err(NO_SPILL);
        }
        self.ask_or_spill(query)
    }

    /// As `ask`, for a question about least costs.
    #[inline]
    pub(super) fn weigh<T>(
        &self,
        query: impl FnOnce(&Problem<'_, P>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.ask(|problem| query(&problem.weighted()))
    }

    /// As `ask`, for a question that can keep its levels on disk.
    #[inline]
    pub(super) fn ask_or_spill<T>(
        &self,
        query: impl FnOnce(Problem<'_, P>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let context = Context::new(&self.options, self.observer.clone())?;
        query(Problem::new(self.puzzle, self.start, &context))
    }
}
