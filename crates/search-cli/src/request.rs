//! One instance's text, with the options to search it under.

use std::cell::RefCell;
use std::fmt::Display;
use std::time::Instant;

use search_core::Puzzle;
use search_runner::{Search, Stats};

use crate::args::{Args, Verb};
use crate::meter;

/// Past this, a graph is no use as a picture and too large to mail.
const GRAPH_STATES: u64 = 100_000;

/// What an [`Adapter`](crate::Adapter) makes an instance from.
pub struct Request<'a> {
    text: &'a str,
    pub(crate) args: &'a Args,
    pub(crate) threads: Option<usize>,
    began: Instant,
    notes: RefCell<Vec<String>>,
}

impl<'a> Request<'a> {
    pub(crate) fn new(text: &'a str, args: &'a Args) -> Self {
        let (text, notes) = (text.trim(), RefCell::default());
        Self { text, args, threads: args.threads, began: Instant::now(), notes }
    }

    /// The instance as it was given, less the white space around it.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether the question makes no sense without a goal.
    pub fn needs_goal(&self) -> bool {
        matches!(self.args.verb, Verb::Solve | Verb::Check)
    }

    /// Tells the user something on stderr, unless `-q` is given.
    pub fn note(&self, message: impl Display) {
        if !self.args.quiet {
            self.notes.borrow_mut().push(message.to_string());
        }
    }

    /// A search under the user's limits and in the time that is left, for an instance that takes
    /// one to set up.
    pub fn search<'p, P: Puzzle>(&self, puzzle: &'p P) -> Search<'p, P> {
        let args = self.args;
        let drawn = matches!(args.verb, Verb::Graph | Verb::Explore).then_some(GRAPH_STATES);
        let left = args.timeout.map(|time| time.saturating_sub(self.began.elapsed()));
        let mut search = Search::new(puzzle);
        search = self.threads.into_iter().fold(search, Search::threads);
        search = left.into_iter().fold(search, Search::timeout);
        search = args.max_depth.into_iter().fold(search, Search::max_depth);
        search = args.max_states.or(drawn).into_iter().fold(search, Search::max_states);
        search =
            args.max_memory.map(|size| size.as_u64()).into_iter().fold(search, Search::max_memory);
        if meter::is_on() { search.on_progress(meter::show) } else { search }
    }

    /// The search that answers the user's question.
    pub(crate) fn main_search<'p, P: Puzzle>(&self, puzzle: &'p P) -> Search<'p, P> {
        self.args
            .depth
            .into_iter()
            .fold(self.search(puzzle).engine(self.args.engine), Search::depth)
    }

    /// Says what a search took, under `-v`.
    pub(crate) fn account(&self, Stats { engine, why, visited, .. }: Stats) {
        if self.args.verbose {
            let engine = engine.map_or("none".to_owned(), |engine| engine.to_string());
            let time = self.began.elapsed();
            self.note(format!("engine {engine}, because {why}: {visited} states in {time:.2?}"));
        }
    }

    pub(crate) fn take_notes(&self) -> Vec<String> {
        self.notes.take()
    }
}
