//! Why an instance got no answer, and the exit code that goes with it.

use std::fmt::{self, Display};
use std::io;

use search_core::text::InputError;
use search_export::ExportError;
use search_runner::{GaveUp, Limit};

/// Why an instance got no answer. `?` makes one of an input error or of the runner's.
#[derive(Debug)]
pub struct Error(pub(crate) Fault);

#[derive(Debug)]
pub(crate) enum Fault {
    Refused(String),
    GaveUp(GaveUp),
    Stdout(io::Error),
}

/// How a run ends. In a batch the worst, which is the last, stands for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered,
    Rejected,
    GaveUp,
    Refused,
}

impl Status {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Rejected => 1,
            Self::Refused => 2,
            Self::GaveUp => 3,
        }
    }
}

impl Error {
    /// Bad input or usage. Say what was wrong and what would be right, in one line.
    pub fn new(message: impl Display) -> Self {
        Self(Fault::Refused(message.to_string()))
    }

    pub(crate) fn status(&self) -> Status {
        match &self.0 {
            Fault::GaveUp(_) => Status::GaveUp,
            Fault::Stdout(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Answered,
            Fault::Refused(_) | Fault::Stdout(_) => Status::Refused,
        }
    }

    /// The word for it on stdout.
    pub(crate) fn word(&self) -> &'static str {
        if self.status() == Status::GaveUp { "gave_up" } else { "error" }
    }

    pub(crate) fn gave_up(stop: GaveUp) -> Self {
        Self(Fault::GaveUp(stop))
    }

    pub(crate) fn stdout(error: impl Into<io::Error>) -> Self {
        Self(Fault::Stdout(error.into()))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Fault::Refused(message) => f.write_str(message),
            Fault::Stdout(error) => write!(f, "cannot write the answer: {error}"),
            Fault::GaveUp(stop) => {
                let flag = match stop.limit {
                    Limit::Time => "--timeout",
                    Limit::States => "--max-states",
                    Limit::Depth => "--max-depth",
                    Limit::Memory => "--max-memory",
                    _ => return stop.fmt(f),
                };
                let depth = if stop.proved.is_none() { ", with no depth proved" } else { "" };
                write!(f, "{stop}{depth}; raise {flag} to go on")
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
            error => Self::new(error),
        }
    }
}
