//! The user's limits and options, applied to loading an instance and to searching it.

use std::time::Duration;

use itertools::Itertools;
use search_core::Puzzle;
use search_runner::{Search, Watch};

use super::instance::Request;
use crate::args::Verb;
use crate::error::Error;
use crate::terminal::digest::Digest;
use crate::terminal::stderr;

/// The default state limit of `graph`. A larger picture is unreadable, and its file huge.
const GRAPH_STATES: u64 = 100_000;
/// The default state limit of each row of `compare`, where some strategies would never end.
const COMPARE_STATES: u64 = 1_000_000;
/// The default state limit of a search tree's picture.
const TREE_STATES: u64 = 1_000;
/// The default state limit of `explore`. A larger page is slow to open.
const EXPLORE_STATES: u64 = 200_000;

/// Stands in for the instance while it is loaded, since limits are set on a search of some puzzle.
struct Unloaded;

impl Puzzle for Unloaded {
    type State = ();
    type Move = ();

    fn start(&self) {}
    fn moves(&self, (): &(), _: &mut impl FnMut((), ())) {}
    fn is_goal(&self, (): &()) -> bool {
        false
    }
}

impl Request<'_> {
    /// What is left of `--timeout`.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.args.timeout.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    /// Fails if the time is up, or if `bytes` more would pass the memory limit. Call it now and then
    /// while loading a large instance: what is allocated from the first call on counts as used.
    pub fn reserve(&self, bytes: u64) -> Result<(), Error> {
        let watch = self.loading.get_or_init(|| self.search(&Unloaded).watch());
        watch.check()?;
        Ok(watch.reserve(bytes)?)
    }

    /// `--max-memory`, less what loading the instance took.
    pub(crate) fn memory_left(&self) -> Option<u64> {
        let limit = self.args.max_memory?.as_u64();
        Some(limit.saturating_sub(self.loading.get().map_or(0, Watch::memory_used)))
    }

    /// A search under the user's limits, with the time that is left. Use it if setting up the
    /// instance needs a search of its own.
    pub fn search<'p, P: Puzzle>(&self, puzzle: &'p P) -> Search<'p, P> {
        let args = self.args;
        let default_states = match args.verb {
            Verb::Graph => Some(GRAPH_STATES),
            Verb::Explore => Some(EXPLORE_STATES),
            Verb::Compare => Some(COMPARE_STATES),
            Verb::Steps if args.has_output => Some(TREE_STATES),
            _ => None,
        };
        let mut search = Search::new(puzzle);
        search = self.threads.into_iter().fold(search, Search::threads);
        search = self.time_left().into_iter().fold(search, Search::timeout);
        search = args.max_depth.into_iter().fold(search, Search::max_depth);
        search = args.max_states.or(default_states).into_iter().fold(search, Search::max_states);
        search = self.memory_left().into_iter().fold(search, Search::max_memory);
        if stderr::shows_progress() { search.on_progress(stderr::show_search) } else { search }
    }

    /// The search that answers the user's question.
    pub(crate) fn main_search<'p, P: Puzzle>(&self, puzzle: &'p P) -> Search<'p, P> {
        let args = self.args;
        let mut search = self.search(puzzle).engine(args.engine);
        // The instances of a batch would replace each other's tables.
        if !args.batch {
            search = search.description(self.description());
        }
        if let Some(folder) = &args.spill {
            search =
                search.spill(folder).keep_answer().former_description(self.former_description());
        }
        let max_cost = args.max_cost.map(|cost| cost.in_units(puzzle));
        search = max_cost.into_iter().fold(search, Search::max_cost);
        args.depth.into_iter().fold(search, Search::depth)
    }

    /// Exactly all that the instance was made from.
    pub(crate) fn description(&self) -> String {
        let files = self.files.get().map_or(0, Digest::value);
        format!("{:?} {files}", [self.untrimmed_text(), &self.args.parsed_flags, &self.args.rules])
    }

    /// The description in a spill folder of the first format.
    fn former_description(&self) -> String {
        let lines = self.text().lines().map(|line| line.split_whitespace().join(" ")).join("\n");
        let files = self.files.get().map_or(0, Digest::value);
        format!("{lines}\n{}\n{files}", self.args.puzzle_flags)
    }
}
