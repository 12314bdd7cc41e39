//! One instance's text, with the options to search it under.

use std::cell::{Cell, OnceCell, RefCell};
use std::io::BufRead;
use std::path::Path;
use std::time::{Duration, Instant};

use search_runner::Watch;

use crate::args::{Args, Verb};
use crate::error::Error;
use crate::terminal::digest::Digest;
use crate::terminal::input::Input;

/// The label of a line's start, and the length of its solution.
pub(crate) struct Pasted {
    pub(crate) start: String,
    pub(crate) length: u64,
}

/// Solves a line of text as another instance of the same command, within a time limit.
pub(crate) type Paste<'a> =
    &'a (dyn Fn(&str, Option<Duration>) -> Result<Option<Pasted>, Error> + Sync);

/// A line for stderr.
pub(crate) struct Note {
    pub(crate) text: String,
    /// Whether a batch prints it only for the first instance that has it.
    pub(crate) once: bool,
}

/// What an [`Adapter`](crate::Adapter) makes an instance from.
pub struct Request<'a> {
    pub(super) text: &'a str,
    /// Whether the text is read as `INSTANCE from STATE`.
    pub(super) is_split: Cell<bool>,
    /// Whether the adapter has dealt with the state to leave from.
    pub(super) is_start_taken: Cell<bool>,
    /// Absent in a batch, and where instances are not text.
    pub(crate) paste: Option<Paste<'a>>,
    pub(crate) args: &'a Args,
    pub(crate) threads: Option<usize>,
    pub(super) started: Instant,
    pub(super) notes: RefCell<Vec<Note>>,
    /// The limits on loading, from the first call of `reserve`.
    pub(super) loading: OnceCell<Watch<'static>>,
    /// Of the files that the adapter has read.
    pub(super) files: OnceCell<Digest>,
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

    /// `--file` or stdin as UTF-8, for an adapter that [streams](crate::Adapter::streams_input) it.
    pub fn input(&self) -> Result<impl BufRead + use<'a>, Error> {
        self.open(self.args.input())
    }

    /// Another file as UTF-8, decoded as the input is: invalid bytes become U+FFFD.
    pub fn open(&self, path: &Path) -> Result<impl BufRead + use<'a>, Error> {
        Ok(self.files.get_or_init(Digest::default).reading(Input::open(path)?.into_reader()))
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
}
