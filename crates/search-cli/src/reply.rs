//! Where one instance's answer goes.

use std::fmt::Display;
use std::io::Write;

use serde::Serialize;

use crate::Error;
use crate::drawing::Canvas;

pub(crate) struct Reply<'a> {
    out: &'a mut dyn Write,
    /// How to draw, if the answer goes to a terminal.
    pub(crate) canvas: Option<Canvas>,
    /// The instance's line, in a batch.
    pub(crate) line: Option<u64>,
    /// The instance in a few words.
    pub(crate) caption: String,
    /// Whether the JSON for a failure has been written already.
    pub(crate) failure_told: bool,
}

#[derive(Serialize)]
struct Numbered<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(flatten)]
    fields: T,
}

impl<'a> Reply<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, canvas: Option<Canvas>) -> Self {
        Self { out, canvas, line: None, caption: String::new(), failure_told: false }
    }

    pub(crate) fn print(&mut self, line: impl Display) -> Result<(), Error> {
        writeln!(self.out, "{line}").map_err(Error::stdout)
    }

    pub(crate) fn json(&mut self, fields: impl Serialize) -> Result<(), Error> {
        let object = Numbered { line: self.line, fields };
        serde_json::to_writer(&mut *self.out, &object).map_err(Error::stdout)?;
        self.print("")
    }
}
