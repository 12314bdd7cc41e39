//! Runs Graphviz. The graph goes in on its standard input, so no user's text is ever an argument.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use search_runner::Watch;

use crate::error::ExportError;

/// How often the limits are polled while Graphviz writes nothing.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Graphviz's output is passed on in pieces of this many bytes.
const CHUNK: u64 = 1 << 16;

type WriteSource<'a> = &'a dyn Fn(&mut dyn Write) -> Result<(), ExportError>;

/// A kind of file that a picture is rendered to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For browsers, with a tooltip on every state and move of a graph.
    Svg,
    /// Pixels; a large picture is shrunk to fit 7,680 of them a side, and a sheet 11,520.
    Png,
    /// For print; a large picture is shrunk to fit the largest page that PDF allows.
    Pdf,
}

/// Pipes what `source` writes through Graphviz into `out`. At a limit, Graphviz is killed.
pub(crate) fn run(
    source: WriteSource<'_>,
    format: Format,
    engine_flags: &[&str],
    watch: &Watch,
    out: &mut dyn Write,
) -> Result<(), ExportError> {
    let format_flags: &[&str] = match format {
        Format::Svg => &["-Tsvg"],
        Format::Png => &["-Tpng", "-Gsize=80,80"],
        Format::Pdf => &["-Tpdf", "-Gsize=198,198"],
    };
    let mut command = Command::new("dot");
    command.args(format_flags).args(engine_flags);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ExportError::GraphvizMissing,
        _ => ExportError::Graphviz(error),
    })?;
    let stderr = communicate(&mut child, source, watch, out).inspect_err(|_| _ = child.kill());
    let status = child.wait().map_err(ExportError::Graphviz)?;
    let stderr = stderr?;
    if status.success() {
        return Ok(out.flush()?);
    }
    // One plugin provides both of the engines that are asked for.
    if ["nop2", "sfdp"].iter().any(|name| stderr.contains(&format!("\"{name}\" not recognized"))) {
        return Err(ExportError::NeatoMissing);
    }
    let reason = stderr.lines().next().map_or_else(|| status.to_string(), str::to_owned);
    Err(ExportError::Graphviz(io::Error::other(reason)))
}

/// Feeds the child and copies its output until it ends, and returns what it wrote to stderr.
///
/// Graphviz reads a whole graph before it writes any of the picture, so those two can take turns.
fn communicate(
    child: &mut Child,
    source: WriteSource<'_>,
    watch: &Watch,
    out: &mut dyn Write,
) -> Result<String, ExportError> {
    let mut stdin = child.stdin.take().expect("it is piped");
    let stdout = read_in_background(child.stdout.take().expect("it is piped"))?;
    let stderr = read_in_background(child.stderr.take().expect("it is piped"))?;
    let mut messages = Vec::new();
    match source(&mut stdin) {
        // Graphviz has stopped reading, and its own message says why.
        Ok(()) | Err(ExportError::Write(_)) => drop(stdin),
        Err(error) => return Err(error),
    }
    loop {
        watch.check()?;
        messages.extend(stderr.try_iter().flatten().flatten());
        match stdout.recv_timeout(POLL_INTERVAL) {
            Ok(chunk) => out.write_all(&chunk.map_err(ExportError::Graphviz)?)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    messages.extend(stderr.iter().flatten().flatten());
    Ok(String::from_utf8_lossy(&messages).into_owned())
}

/// Reads a pipe on a thread of its own, which ends when the pipe or the receiver is closed.
fn read_in_background(
    mut pipe: impl Read + Send + 'static,
) -> Result<mpsc::Receiver<io::Result<Vec<u8>>>, ExportError> {
    let (sender, receiver) = mpsc::sync_channel(16);
    let read = move || {
        loop {
            let mut chunk = Vec::new();
            let read = pipe.by_ref().take(CHUNK).read_to_end(&mut chunk);
            let is_last = !matches!(read, Ok(1..));
            if sender.send(read.map(|_| chunk)).is_err() || is_last {
                return;
            }
        }
    };
    thread::Builder::new().spawn(read).map_err(ExportError::Graphviz)?;
    Ok(receiver)
}
