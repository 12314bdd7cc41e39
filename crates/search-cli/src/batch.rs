//! One instance a line, on all cores, in order, in memory that does not grow with the input.
//!
//! Each worker takes a few lines and, in the same breath, joins the queue for stdout. What it writes
//! waits in a small pipe until its turn comes, so a long answer stalls its worker and nothing else.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use search_core::text::{MAX_BYTES, Text};

use crate::args::Args;
use crate::drawing::Canvas;
use crate::error::Status;
use crate::input::Input;
use crate::reply::Reply;
use crate::session::{self, Source};
use crate::{Error, Request, meter, output, verbs};

/// A worker takes twice as many lines next time if these took less, and otherwise one.
const BRIEF: Duration = Duration::from_millis(4);
const MOST_LINES: usize = 256;
/// How many turns each worker may be ahead of stdout.
const TURNS_AHEAD: usize = 32;
/// A longer run of digits is more likely a board than a count.
const COUNT_DIGITS: usize = 8;
const PANICKED: i32 = 101;

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(String),
    /// The turn is over, having answered this many lines.
    Done(usize, Status),
}

struct Pipe<'a>(&'a SyncSender<Chunk>);

impl Write for Pipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Chunk::Stdout(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What a first line that holds one number turned out to be.
#[derive(Clone, Copy)]
enum Lead {
    Count(u64),
    /// An instance, though it might have been meant as a count.
    Instance(u64),
}

struct Feed<'a> {
    input: Input<'a>,
    is_instance: &'a (dyn Fn(&str) -> bool + Sync),
    lead: Option<Lead>,
    lines: u64,
    instances: u64,
    /// Set once the input has ended or failed.
    end: Option<Result<(), Error>>,
}

impl Feed<'_> {
    /// Up to `most` instances with their line numbers. It waits for the first only.
    fn take(&mut self, most: usize) -> Vec<(u64, String)> {
        let mut taken = Vec::new();
        while self.end.is_none()
            && taken.len() < most
            && (taken.is_empty() || self.input.has_line())
        {
            match self.input.line() {
                Ok(Some(line)) => {
                    self.lines += 1;
                    if self.holds_instance(&line) {
                        self.instances += 1;
                        taken.push((self.lines, line));
                    }
                }
                end => self.end = Some(end.map(drop)),
            }
        }
        taken
    }

    fn holds_instance(&mut self, line: &str) -> bool {
        let Ok(text) = Text::new(line) else { return true };
        match text.words() {
            [] => false,
            [only]
                if self.instances == 0
                    && self.lead.is_none()
                    && only.text.len() <= COUNT_DIGITS =>
            {
                let lead = if (self.is_instance)(line) { Lead::Instance } else { Lead::Count };
                self.lead = only.number().ok().map(lead);
                !matches!(self.lead, Some(Lead::Count(_)))
            }
            _ => true,
        }
    }

    fn finish(self, args: &Args) -> Result<(), Error> {
        self.end.transpose()?;
        match (self.lead, self.instances) {
            (Some(Lead::Count(count)), found) if count != found => Err(Error::new(format!(
                "the first line gives a count of {count}, but {found} lines follow; write one instance a line"
            ))),
            (Some(Lead::Instance(count)), found) if count + 1 == found && !args.quiet => {
                meter::say(
                    "the first line was answered as an instance; if it is a count, remove it",
                );
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn run(args: &Args, source: &Source<'_, '_>) -> Result<Status, Error> {
    let input = Input::open(args.input())?;
    let is_instance = |line: &str| (source.load)(&Request::new(line, args)).is_ok();
    let feed =
        Feed { input, is_instance: &is_instance, lead: None, lines: 0, instances: 0, end: None };
    let feed = Mutex::new(feed);
    // Memory is measured for the whole process, so a limit on each instance needs them one by one.
    let (workers, threads) = match (args.max_memory, args.threads) {
        (Some(_), threads) => (1, threads),
        (None, Some(threads)) => (threads, Some(1)),
        (None, None) => (thread::available_parallelism().map_or(1, usize::from), Some(1)),
    };
    if !args.quiet {
        meter::switch_on();
    }
    let worker = Worker { args, source, threads, canvas: Canvas::of_stdout() };
    let (queue, turns) = sync_channel(TURNS_AHEAD * workers);
    let status = thread::scope(|scope| {
        let started = std::iter::repeat_n(queue, workers).try_for_each(|queue| {
            let (worker, feed) = (&worker, &feed);
            thread::Builder::new().spawn_scoped(scope, move || worker.work(feed, &queue)).map(drop)
        });
        let started =
            started.map_err(|error| Error::new(format!("cannot start the threads: {error}")));
        // The workers may be waiting for input or deep in a search, so a failure cannot wait for them.
        started
            .and_then(|()| print_in_order(&turns).map_err(Error::stdout))
            .unwrap_or_else(|error| process::exit(session::report(Err(error)).into()))
    });
    feed.into_inner().unwrap_or_else(PoisonError::into_inner).finish(args).map(|()| status)
}

fn print_in_order(turns: &Receiver<Receiver<Chunk>>) -> io::Result<Status> {
    let mut out = output::stdout();
    let (mut answered, mut worst) = (0, Status::Answered);
    for turn in turns {
        loop {
            match turn.recv() {
                Ok(Chunk::Stdout(bytes)) => out.write_all(&bytes).and_then(|()| out.flush())?,
                Ok(Chunk::Stderr(line)) => meter::say(&line),
                Ok(Chunk::Done(lines, status)) => {
                    (answered, worst) = (answered + lines as u64, worst.max(status));
                    break meter::show_lines(answered);
                }
                Err(_) => process::exit(PANICKED),
            }
        }
    }
    Ok(worst)
}

struct Worker<'w, 'a> {
    args: &'w Args,
    source: &'w Source<'w, 'a>,
    threads: Option<usize>,
    canvas: Option<Canvas>,
}

impl Worker<'_, '_> {
    fn work(&self, feed: &Mutex<Feed<'_>>, queue: &SyncSender<Receiver<Chunk>>) {
        let mut most = 1;
        while let Ok(mut feed) = feed.lock() {
            let (lines, (pipe, turn)) = (feed.take(most), sync_channel(16));
            if lines.is_empty() || queue.send(turn).is_err() {
                return;
            }
            drop(feed);
            let began = Instant::now();
            let Ok(status) = self.take_turn(&lines, &pipe) else { return };
            pipe.send(Chunk::Done(lines.len(), status)).ok();
            most = if began.elapsed() < BRIEF { MOST_LINES.min(most * 2) } else { 1 };
        }
    }

    fn take_turn(
        &self,
        lines: &[(u64, String)],
        pipe: &SyncSender<Chunk>,
    ) -> Result<Status, Error> {
        let mut out = BufWriter::with_capacity(1 << 15, Pipe(pipe));
        let (mut worst, mut messages, mut shown) = (Status::Answered, Vec::new(), Instant::now());
        for (index, (number, line)) in lines.iter().enumerate() {
            let mut request = Request::new(line, self.args);
            request.threads = self.threads;
            let mut reply = Reply::new(&mut out, self.canvas);
            reply.line = Some(*number);
            let instance = match line.len() > MAX_BYTES {
                true => Err(Error::new(format!("a line may take {MAX_BYTES} bytes at most"))),
                false => (self.source.load)(&request),
            };
            let outcome = instance.and_then(|instance| instance(&request, &mut reply));
            let mut notes = request.take_notes();
            if let Err(error) = &outcome {
                verbs::fail(error, self.args, &mut reply)?;
                notes.push(error.to_string());
            }
            worst = worst.max(outcome.unwrap_or_else(|error| error.status()));
            messages.extend(notes.iter().map(|note| format!("line {number}: {note}")));
            if index + 1 == lines.len() || shown.elapsed() >= BRIEF {
                out.flush().map_err(Error::stdout)?;
                if !messages.is_empty() {
                    pipe.send(Chunk::Stderr(std::mem::take(&mut messages).join("\n"))).ok();
                }
                shown = Instant::now();
            }
        }
        Ok(worst)
    }
}
