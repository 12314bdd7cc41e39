//! A solution with the puzzle's type erased, and the JSON that `solve` prints for it.
//!
//! A solution may have more moves than fit in memory, so each label is made when it is written and
//! then dropped.

use search_core::Picture;
use search_runner::Stats;
use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::args::Args;
use crate::error::Error;
use crate::reply::{Cost, Totals};

/// JavaScript reads whole numbers exactly up to this one.
const MAX_EXACT_IN_JSON: u128 = 1 << 53;

/// The code that prints this is compiled once, not once for each puzzle.
pub(super) struct Printable<'a> {
    pub(super) moves: Labels<'a>,
    pub(super) states: Labels<'a>,
    pub(super) picture: &'a dyn Fn(u128) -> Option<Picture>,
    pub(super) cost: Cost,
    pub(super) stats: Stats,
}

/// A list of labels that are made on demand.
#[derive(Clone, Copy)]
pub(super) struct Labels<'a> {
    pub(super) len: u128,
    pub(super) get: &'a dyn Fn(u128) -> Result<String, Error>,
}

impl Labels<'_> {
    pub(super) fn iter(self) -> impl Iterator<Item = Result<String, Error>> {
        (0..self.len).map(self.get)
    }

    /// The move with this number, counted from 1.
    pub(super) fn numbered(self, number: u128) -> Result<String, Error> {
        match self.len {
            len if number <= len => (self.get)(number - 1),
            len => Err(Error::new(format!(
                "there is no move {number}: the solution has {len} move{}",
                if len == 1 { "" } else { "s" }
            ))),
        }
    }
}

impl Serialize for Labels<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for label in self.iter() {
            list.serialize_element(&label.map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}

/// A number of moves. In JSON it is a string where a reader might round it.
pub(super) struct Length(pub(super) u128);

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            length @ ..=MAX_EXACT_IN_JSON => serializer.serialize_u64(length as u64),
            length => serializer.collect_str(&length),
        }
    }
}

#[derive(Default, Serialize)]
pub(super) struct Report<'a> {
    pub(super) status: &'static str,
    pub(super) length: Option<Length>,
    pub(super) cost: Option<Cost>,
    #[serde(flatten)]
    pub(super) totals: Totals,
    /// Present only under `--all`, for a puzzle with several starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) start: Option<&'a str>,
    pub(super) moves: Option<Labels<'a>>,
    /// Absent unless asked for, and then null if it does not apply. So are `path` and `count`.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub(super) step: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) path: Option<Option<Labels<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) count: Option<Option<&'a str>>,
    pub(super) reason: Option<String>,
    pub(super) engine: Option<String>,
    pub(super) visited: Option<u64>,
    /// Present only under `--strategy`.
    #[serde(flatten)]
    pub(super) counts: Option<Counts>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Counts {
    pub(super) expanded: u64,
    pub(super) generated: u64,
    pub(super) peak_frontier: u64,
}

impl Report<'_> {
    pub(super) fn new(status: &'static str, stats: Option<Stats>, args: &Args) -> Self {
        Self {
            status,
            step: args.move_number.map(|_| None),
            path: args.trace.then_some(None),
            count: args.count.then_some(None),
            engine: stats.and_then(|stats| stats.engine).map(|engine| engine.to_string()),
            visited: stats.map(|stats| stats.visited),
            ..Self::default()
        }
    }

    pub(super) fn failed(error: &Error, args: &Args) -> Self {
        let stats = error.stop().map(|stop| stop.stats);
        Self { reason: Some(error.to_string()), ..Self::new(error.status_word(), stats, args) }
    }
}
