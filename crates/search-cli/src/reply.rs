//! Where one instance's answer goes.

use std::fmt::{self, Display};
use std::io::Write;
use std::path::Path;

use search_core::{Decimal, Puzzle};
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::error::Error;
use crate::terminal::drawing::ColourMode;
use crate::terminal::output;

pub(crate) struct Reply<'a> {
    out: &'a mut dyn Write,
    /// How to draw, if the answer goes to a terminal.
    pub(crate) terminal: Option<ColourMode>,
    /// The instance's line, in a batch.
    pub(crate) line: Option<u64>,
    /// The instance in a few words, as the title of a picture.
    pub(crate) caption: String,
    /// Whether the JSON for a failure has been written already.
    pub(crate) failure_printed: bool,
    pub(crate) totals: &'static [Total],
    /// Whether a solution is one line in plain text: its cost.
    pub(crate) prints_cost_alone: bool,
}

/// A number that is added up over a solution's moves, for [`Adapter::TOTALS`](crate::Adapter::TOTALS).
#[derive(Clone, Copy, Debug)]
pub struct Total {
    /// Its field in JSON, and its name in a note.
    pub name: &'static str,
    /// What the move with this label adds.
    pub of_move: fn(&str) -> u64,
}

/// Each total's name and value. In JSON they are fields.
#[derive(Default)]
pub(crate) struct Totals(Vec<(&'static str, u64)>);

impl Totals {
    pub(crate) fn note(&self) -> Option<String> {
        let each = self.0.iter().map(|(name, sum)| format!("{name} {sum}"));
        each.reduce(|before, next| format!("{before}, {next}"))
    }
}

impl Serialize for Totals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

/// A cost as it is printed. In JSON it is a number with every digit, which an `f64` would not keep.
#[derive(Clone, Copy)]
pub(crate) struct Cost(pub(crate) Decimal);

impl Cost {
    pub(crate) fn of(puzzle: &impl Puzzle, units: u64) -> Self {
        Self(Decimal::new(units, puzzle.cost_decimals()))
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

#[derive(serde::Serialize)]
struct WithLine<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(flatten)]
    fields: T,
}

impl<'a> Reply<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, terminal: Option<ColourMode>) -> Self {
        Self {
            out,
            terminal,
            line: None,
            caption: String::new(),
            failure_printed: false,
            totals: &[],
            prints_cost_alone: false,
        }
    }

    /// The totals of a solution with these moves. Labels are made only if there is a total.
    pub(crate) fn totals_of(
        &self,
        labels: impl Iterator<Item = Result<String, Error>>,
    ) -> Result<Totals, Error> {
        let labels: Vec<_> = labels
            .take(if self.totals.is_empty() { 0 } else { usize::MAX })
            .collect::<Result<_, _>>()?;
        let sum = |total: &Total| labels.iter().map(|label| (total.of_move)(label)).sum();
        Ok(Totals(self.totals.iter().map(|total| (total.name, sum(total))).collect()))
    }

    pub(crate) fn print(&mut self, line: impl Display) -> Result<(), Error> {
        writeln!(self.out, "{line}").map_err(Error::write)
    }

    /// Streams a whole document to `file`, or to stdout if there is none. `write` wraps its I/O
    /// errors in [`Error::write`].
    pub(crate) fn document(
        &mut self,
        file: Option<&Path>,
        write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match file {
            Some(path) => output::save(path, write),
            None => write(self.out),
        }
    }

    pub(crate) fn json(&mut self, fields: impl Serialize) -> Result<(), Error> {
        let object = WithLine { line: self.line, fields };
        serde_json::to_writer(&mut *self.out, &object).map_err(Error::write)?;
        self.print("")
    }
}
