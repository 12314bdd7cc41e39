//! One instance's text, with the options to search it under.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::Display;
use std::io::BufRead;
use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use search_core::Puzzle;
use search_runner::{Search, Stats, Watch};

use crate::args::{Args, Verb};
use crate::error::Error;
use crate::terminal::digest::Digest;
use crate::terminal::input::Input;
use crate::terminal::stderr;

/// The default state limit of `graph`. A larger picture is unreadable, and its file huge.
const GRAPH_STATES: u64 = 100_000;
/// The default state limit of each row of `compare`, where some strategies would never end.
const COMPARE_STATES: u64 = 1_000_000;
/// The default state limit of a search tree's picture.
const TREE_STATES: u64 = 1_000;
/// The default state limit of `explore`. A larger page is slow to open.
const EXPLORE_STATES: u64 = 200_000;

/// The word between an instance and the state to leave from.
pub(crate) const FROM: &str = "from";

/// The instance and the state in `INSTANCE from STATE`. The state is the rest of the last line.
pub(crate) fn split_start(text: &str) -> Option<(&str, &str)> {
    let last_line = text.trim_end().rfind(['\n', '\r']).unwrap_or(0);
    text.match_indices(FROM).filter(|&(at, _)| at >= last_line).find_map(|(at, _)| {
        let (instance, state) = (&text[..at], &text[at + FROM.len()..]);
        let is_word =
            !instance.ends_with(|c: char| !c.is_whitespace()) && state.starts_with([' ', '\t']);
        is_word.then_some((instance, state.trim()))
    })
}

/// The label of a line's start, and the length of its solution.
pub(crate) struct Pasted {
    pub(crate) start: String,
    pub(crate) length: u64,
}

/// Solves a line of text as another instance of the same command, within a time limit.
pub(crate) type Paste<'a> =
    &'a (dyn Fn(&str, Option<Duration>) -> Result<Option<Pasted>, Error> + Sync);

/// What an [`Adapter`](crate::Adapter) makes an instance from.
pub struct Request<'a> {
    text: &'a str,
    /// Whether the text is read as `INSTANCE from STATE`.
    is_split: Cell<bool>,
    /// Whether the adapter has dealt with the state to leave from.
    is_start_taken: Cell<bool>,
    /// Absent in a batch, and where instances are not text.
    pub(crate) paste: Option<Paste<'a>>,
    pub(crate) args: &'a Args,
    pub(crate) threads: Option<usize>,
    started: Instant,
    notes: RefCell<Vec<Note>>,
    /// The limits on loading, from the first call of `reserve`.
    loading: OnceCell<Watch<'static>>,
    /// Of the files that the adapter has read.
    files: OnceCell<Digest>,
}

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

/// A line for stderr.
pub(crate) struct Note {
    pub(crate) text: String,
    /// Whether a batch prints it only for the first instance that has it.
    pub(crate) once: bool,
}

impl<'a> Request<'a> {
    pub(crate) fn new(text: &'a str, args: &'a Args) -> Self {
        let notes = RefCell::default();
        Self {
            text,
            is_split: Cell::new(false),
            is_start_taken: Cell::new(false),
            paste: None,
            args,
            threads: args.threads,
            started: Instant::now(),
            notes,
            loading: OnceCell::new(),
            files: OnceCell::new(),
        }
    }

    /// The instance as it was given, without the white space around it.
    pub fn text(&self) -> &'a str {
        self.untrimmed_text().trim()
    }

    /// The instance with the white space around it, in which a tab may stand for an empty cell.
    pub fn untrimmed_text(&self) -> &'a str {
        self.split().map_or(self.text, |(instance, _)| instance)
    }

    fn split(&self) -> Option<(&'a str, &'a str)> {
        self.is_split.get().then(|| split_start(self.text)).flatten()
    }

    /// Reads the text as `INSTANCE from STATE` from now on, and says whether it has that form.
    pub(crate) fn split_off_start(&self) -> bool {
        self.is_split.set(true);
        self.split().is_some()
    }

    /// The state that `INSTANCE from STATE` or `--start-at` names, for an adapter that can read it
    /// and will start the puzzle there. Otherwise it is looked for among the reachable states.
    pub fn take_start(&self) -> Option<&'a str> {
        self.is_start_taken.set(true);
        self.named_start()
    }

    pub(crate) fn named_start(&self) -> Option<&'a str> {
        self.split().map(|(_, label)| label).or(self.args.start_at.as_deref())
    }

    /// The label of the state to leave from, unless the adapter has taken it.
    pub(crate) fn start_label(&self) -> Option<&'a str> {
        self.named_start().filter(|_| !self.is_start_taken.get())
    }

    /// What is left of `--timeout`.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.args.timeout.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    /// `--file` or stdin as UTF-8, for an adapter that [streams](crate::Adapter::streams_input) it.
    pub fn input(&self) -> Result<impl BufRead + use<'a>, Error> {
        self.open(self.args.input())
    }

    /// Another file as UTF-8, decoded as the input is: invalid bytes become U+FFFD.
    pub fn open(&self, path: &Path) -> Result<impl BufRead + use<'a>, Error> {
        Ok(self.files.get_or_init(Digest::default).reading(Input::open(path)?.into_reader()))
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

    /// Whether the instance is one of a batch.
    pub fn is_batch(&self) -> bool {
        self.args.batch
    }

    /// Whether the question makes no sense without a goal.
    pub fn needs_goal(&self) -> bool {
        matches!(
            self.args.verb,
            Verb::Solve | Verb::Check | Verb::Compare | Verb::Steps | Verb::Generate
        ) || self.args.to_goal
    }

    /// Whether the question is about solving one start, so that a default start would hide a mistake.
    pub fn needs_start(&self) -> bool {
        matches!(self.args.verb, Verb::Solve | Verb::Check | Verb::Compare | Verb::Steps)
    }

    /// Tells the user something on stderr, unless `-q` is given.
    pub fn note(&self, message: impl Display) {
        self.add_note(&message, false);
    }

    /// As [`note`](Self::note), but a batch prints the same message only once.
    pub fn note_once(&self, message: impl Display) {
        self.add_note(&message, true);
    }

    fn add_note(&self, message: &dyn Display, once: bool) {
        if !self.args.quiet {
            self.notes.borrow_mut().push(Note { text: message.to_string(), once });
        }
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

    /// Under `-v`, notes which engine ran, why, what all engines did, and what would help.
    pub(crate) fn note_stats(&self, Stats { engine, why, visited, expanded, advice, .. }: Stats) {
        if self.args.verbose {
            let engine = engine.map_or("none".to_owned(), |engine| engine.to_string());
            let time = self.started.elapsed();
            self.note(format!("engine {engine}, because {why}: {visited} states in {time:.2?}, {expanded} expanded in all"));
            advice.into_iter().for_each(|advice| self.note(advice));
        }
    }

    pub(crate) fn take_notes(&self) -> Vec<String> {
        self.take_marked_notes().into_iter().map(|note| note.text).collect()
    }

    pub(crate) fn take_marked_notes(&self) -> Vec<Note> {
        self.notes.take()
    }
}
