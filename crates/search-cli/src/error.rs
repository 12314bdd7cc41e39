//! Why an instance got no answer, and the exit code that goes with it.

use std::fmt::{self, Display};
use std::io;

use search_core::text::InputError;
use search_export::ExportError;
use search_runner::{GaveUp, Limit};

/// Why an instance got no answer. `?` converts input, search and export errors into it.
#[derive(Debug)]
pub struct Error(pub(crate) Cause);

#[derive(Debug)]
pub(crate) enum Cause {
    /// Bad input or usage, or a file that cannot be read or written.
    Invalid(String),
    GaveUp(GaveUp),
    /// The search for the best solution gave up, where one for any solution might not.
    BestOutOfReach(GaveUp),
    /// A method that proves nothing ran out of things to try. The text says how far it came.
    Unfinished(String),
    /// The input alone is larger than `--max-memory`.
    InputTooLarge,
    /// The answer could not be written.
    Write(io::Error),
}

/// How a run ends, from best to worst. A batch ends with the worst status of its instances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered,
    /// `check` found the answer not optimal.
    Rejected,
    GaveUp,
    Failed,
}

impl Status {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Rejected => 1,
            Self::Failed => 2,
            Self::GaveUp => 3,
        }
    }
}

impl Error {
    /// Bad input or usage. Say what was wrong and what would be right, in one line.
    pub fn new(message: impl Display) -> Self {
        Self(Cause::Invalid(message.to_string()))
    }

    pub(crate) fn status(&self) -> Status {
        match &self.0 {
            Cause::GaveUp(_)
            | Cause::BestOutOfReach(_)
            | Cause::Unfinished(_)
            | Cause::InputTooLarge => Status::GaveUp,
            Cause::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Answered,
            Cause::Invalid(_) | Cause::Write(_) => Status::Failed,
        }
    }

    /// The `status` in JSON, and the line that a batch prints in place of an answer.
    pub(crate) fn status_word(&self) -> &'static str {
        if self.status() == Status::GaveUp { "gave_up" } else { "error" }
    }

    pub(crate) fn gave_up(stop: GaveUp) -> Self {
        Self(Cause::GaveUp(stop))
    }

    /// The search that gave up, if that is the cause.
    pub(crate) fn stop(&self) -> Option<GaveUp> {
        match self.0 {
            Cause::GaveUp(stop) | Cause::BestOutOfReach(stop) => Some(stop),
            _ => None,
        }
    }

    pub(crate) fn write(error: impl Into<io::Error>) -> Self {
        Self(Cause::Write(error.into()))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Invalid(message) | Cause::Unfinished(message) => f.write_str(message),
            Cause::Write(error) => write!(f, "cannot write the answer: {error}"),
            Cause::InputTooLarge => f.write_str(
                "gave up at the memory limit while reading the input; raise --max-memory to go on",
            ),
            Cause::BestOutOfReach(stop) => {
                write!(f, "{}, or try --any, which need not find the best", Self::gave_up(*stop))
            }
            Cause::GaveUp(stop) => {
                let flag = match stop.limit {
                    Limit::Time => "--timeout",
                    Limit::States => "--max-states",
                    Limit::Depth => "--max-depth",
                    Limit::Cost => "--max-cost",
                    Limit::Memory => "--max-memory",
                    Limit::Beam => "the K of beam:K",
                    _ => return stop.fmt(f),
                };
                let proved = if stop.proved.is_none() { ", with nothing proved" } else { "" };
                write!(f, "{stop}{proved}; raise {flag} to go on")
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::new(error)
    }
}

impl From<search_runner::Error> for Error {
    fn from(error: search_runner::Error) -> Self {
        match error {
            search_runner::Error::GaveUp(stop) => Self::gave_up(stop),
            error => Self::new(error),
        }
    }
}

impl From<ExportError> for Error {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Search(error) => error.into(),
            ExportError::Write(error) => Self::write(error),
            error => Self::new(error),
        }
    }
}
