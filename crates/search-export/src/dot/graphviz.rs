//! Runs Graphviz. The graph goes in on its standard input, so no user's text is ever an argument.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::thread;

use crate::ExportError;

/// A kind of file that Graphviz paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For browsers, with a tooltip on every state and move.
    Svg,
    /// Pixels; a large picture is shrunk to fit 7,680 of them a side.
    Png,
    /// For print; a large picture is shrunk to fit the largest page that PDF allows.
    Pdf,
}

pub(super) fn run(source: &str, format: Format, engine: &[&str]) -> Result<Vec<u8>, ExportError> {
    let output: &[&str] = match format {
        Format::Svg => &["-Tsvg"],
        Format::Png => &["-Tpng", "-Gsize=80,80"],
        Format::Pdf => &["-Tpdf", "-Gsize=198,198"],
    };
    let mut command = Command::new("dot");
    command.args(output).args(engine);
    pipe(command, source).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ExportError::GraphvizMissing,
        _ => ExportError::Graphviz(error),
    })
}

fn pipe(mut command: Command, input: &str) -> io::Result<Vec<u8>> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take();
    let output = thread::scope(|scope| {
        // Written from another thread, so that neither side waits on a full pipe. If the write
        // fails, Graphviz has stopped, and its own message says why.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let reason = complaint.lines().next().map_or_else(|| output.status.to_string(), str::to_owned);
    Err(io::Error::other(reason))
}
