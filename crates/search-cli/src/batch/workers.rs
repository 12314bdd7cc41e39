//! Answers a batch on all cores, in order, in memory that does not grow with the input.
//!
//! A worker takes a chunk of lines and, under the same lock, queues a channel for the chunk's output.
//! The main thread prints the channels in that order. They are bounded, so a worker that is far
//! ahead of stdout blocks.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use std::{process, thread};

use search_core::text::MAX_BYTES;

use crate::args::Args;
use crate::batch::listed::Batch;
use crate::batch::reader::{Case, Reader};
use crate::error::{Error, Status};
use crate::exit;
use crate::reply::Reply;
use crate::request::{Note, Request};
use crate::source::{Instance, Source};
use crate::terminal::drawing::ColourMode;
use crate::terminal::input::Input;
use crate::terminal::{output, stderr};
use crate::verbs::dispatch;

/// After a chunk that took less than this, a worker doubles its chunk size; otherwise it goes back to
/// one line. Output is also flushed this often.
const FAST_CHUNK: Duration = Duration::from_millis(4);
const MAX_CHUNK_LINES: usize = 256;
/// How many chunks each worker may be ahead of stdout.
const CHUNKS_AHEAD: usize = 32;
/// How many different notes are remembered as printed. Further ones may be repeated.
const REMEMBERED_NOTES: usize = 1000;
/// Rust's exit code for a panic.
const PANICKED: i32 = 101;

enum Message {
    Stdout(Vec<u8>),
    /// Notes, each with its instance's line.
    Stderr(Vec<(u64, Note)>),
    /// The chunk is done: its number of lines, and their worst status.
    Done(usize, Status),
}

/// How an instance ended, and its notes.
type Answered = (Result<Status, Error>, Vec<Note>);
/// Loads an instance and answers it, on this many threads.
type Answer<'a> = dyn Fn(Option<usize>, &mut Reply<'_>) -> Answered + 'a;
/// Gives the next jobs, up to this many, and none at the end.
type Take<'t, 'a> = dyn FnMut(usize) -> Vec<Job<'a>> + Send + 't;

/// One instance of a batch.
struct Job<'a> {
    line: u64,
    answer: Box<Answer<'a>>,
}

struct ChannelWriter<'a>(&'a SyncSender<Message>);

impl Write for ChannelWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Message::Stdout(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn run(args: &Args, source: &Source<'_, '_>) -> Result<Status, Error> {
    let input = Input::open(args.input())?;
    let loads = |text: &str| match (source.load)(&Request::new(text, args)) {
        Ok(_) => true,
        Err(error) => error.status() == Status::GaveUp,
    };
    let mut reader = Reader::new(input, &loads);
    let status = answer_all(args, &mut |max_jobs| {
        let job = |case: Case| Job {
            line: case.line,
            answer: Box::new(move |threads, reply| {
                let (request, instance) = load(&case, args, threads, source);
                answer(&request, instance, reply)
            }),
        };
        reader.take(max_jobs).into_iter().map(job).collect()
    })?;
    reader.finish()?.filter(|_| !args.quiet).into_iter().for_each(stderr::print);
    Ok(status)
}

pub(crate) fn run_listed(args: &Args, batch: &Batch<'_, Instance<'_>>) -> Result<Status, Error> {
    let mut jobs = batch.lines.iter().enumerate().map(|(index, &line)| Job {
        line,
        answer: Box::new(move |threads, reply| {
            let mut request = Request::new("", args);
            request.threads = threads;
            reply.prints_cost_alone =
                batch.prints_costs_alone && !(args.trace || args.all || args.length_alone);
            answer(&request, (batch.load)(index, &request), reply)
        }),
    });
    answer_all(args, &mut |max_jobs| jobs.by_ref().take(max_jobs).collect())
}

/// Loads a case without its margins, or else as it stands.
fn load<'c, 'a>(
    case: &'c Case,
    args: &'c Args,
    threads: Option<usize>,
    source: &Source<'_, 'a>,
) -> (Request<'c>, Result<Instance<'a>, Error>) {
    let load = |text: &'c str| {
        let mut request = Request::new(text, args);
        request.threads = threads;
        let instance = match case.text.len() > MAX_BYTES {
            true => Err(Error::new(format!("a line may take {MAX_BYTES} bytes at most"))),
            false => (source.load)(&request),
        };
        (request, instance)
    };
    let trimmed = case.margins.and_then(|margins| Some((margins, margins.trim(&case.text)?)));
    let Some((margins, text)) = trimmed else { return load(&case.text) };
    let (request, instance) = load(text);
    request.note_once(margins.note());
    let is_wrong = instance.as_ref().is_err_and(|error| error.status() == Status::Failed);
    let whole = is_wrong.then(|| load(&case.text)).filter(|(_, whole)| whole.is_ok());
    whole.unwrap_or((request, instance))
}

fn answer(
    request: &Request<'_>,
    instance: Result<Instance<'_>, Error>,
    reply: &mut Reply<'_>,
) -> Answered {
    (instance.and_then(|instance| instance(request, reply)), request.take_marked_notes())
}

fn answer_all(args: &Args, take: &mut Take<'_, '_>) -> Result<Status, Error> {
    let take = Mutex::new(take);
    // Memory is measured for the whole process, so a limit on each instance needs them one by one.
    let (workers, threads) = match (args.max_memory, args.threads) {
        (Some(_), threads) => (1, threads),
        (None, Some(threads)) => (threads, Some(1)),
        (None, None) => (thread::available_parallelism().map_or(1, usize::from), Some(1)),
    };
    if !args.quiet {
        stderr::enable_progress();
    }
    let worker = Worker { args, threads, terminal: ColourMode::of_stdout() };
    let (queue, chunks) = sync_channel(CHUNKS_AHEAD * workers);
    Ok(thread::scope(|scope| {
        let started = std::iter::repeat_n(queue, workers).try_for_each(|queue| {
            let worker = &worker;
            let take = &take;
            thread::Builder::new().spawn_scoped(scope, move || worker.work(take, &queue)).map(drop)
        });
        let started =
            started.map_err(|error| Error::new(format!("cannot start the threads: {error}")));
        // The workers may be waiting for input or deep in a search, so a failure cannot wait for them.
        started
            .and_then(|()| print_in_order(&chunks).map_err(Error::write))
            .unwrap_or_else(|error| process::exit(exit::report(Err(error)).into()))
    }))
}

fn print_in_order(chunks: &Receiver<Receiver<Message>>) -> io::Result<Status> {
    let mut out = output::stdout();
    let mut answered = 0;
    let mut worst = Status::Answered;
    let mut printed = HashSet::new();
    for chunk in chunks {
        loop {
            match chunk.recv() {
                Ok(Message::Stdout(bytes)) => out.write_all(&bytes).and_then(|()| out.flush())?,
                Ok(Message::Stderr(notes)) => print_notes(notes, &mut printed),
                Ok(Message::Done(lines, status)) => {
                    answered += lines as u64;
                    worst = worst.max(status);
                    break stderr::show_answered(answered);
                }
                Err(_) => process::exit(PANICKED),
            }
        }
    }
    Ok(worst)
}

fn print_notes(notes: Vec<(u64, Note)>, printed: &mut HashSet<String>) {
    let mut lines = Vec::new();
    for (line, Note { text, once }) in notes {
        if !(once && printed.contains(&text)) {
            lines.push(format!("line {line}: {text}"));
        }
        if once && printed.len() < REMEMBERED_NOTES {
            printed.insert(text);
        }
    }
    if !lines.is_empty() {
        stderr::print(&lines.join("\n"));
    }
}

struct Worker<'w> {
    args: &'w Args,
    threads: Option<usize>,
    terminal: Option<ColourMode>,
}

impl Worker<'_> {
    fn work(&self, take: &Mutex<&mut Take<'_, '_>>, queue: &SyncSender<Receiver<Message>>) {
        let mut max_lines = 1;
        while let Ok(mut take) = take.lock() {
            let lines = take(max_lines);
            let (sender, chunk) = sync_channel(16);
            if lines.is_empty() || queue.send(chunk).is_err() {
                return;
            }
            drop(take);
            let started = Instant::now();
            let Ok(status) = self.answer_chunk(&lines, &sender) else { return };
            sender.send(Message::Done(lines.len(), status)).ok();
            max_lines =
                if started.elapsed() < FAST_CHUNK { MAX_CHUNK_LINES.min(max_lines * 2) } else { 1 };
        }
    }

    fn answer_chunk(
        &self,
        lines: &[Job<'_>],
        sender: &SyncSender<Message>,
    ) -> Result<Status, Error> {
        let mut out = BufWriter::with_capacity(1 << 15, ChannelWriter(sender));
        let mut worst = Status::Answered;
        let mut messages = Vec::new();
        let mut flushed = Instant::now();
        for (index, job) in lines.iter().enumerate() {
            let mut reply = Reply::new(&mut out, self.terminal);
            reply.line = Some(job.line);
            let (outcome, mut notes) = (job.answer)(self.threads, &mut reply);
            if let Err(error) = &outcome {
                dispatch::print_failure(error, self.args, &mut reply)?;
                notes.push(Note { text: error.to_string(), once: false });
            }
            worst = worst.max(outcome.unwrap_or_else(|error| error.status()));
            messages.extend(notes.into_iter().map(|note| (job.line, note)));
            if index + 1 == lines.len() || flushed.elapsed() >= FAST_CHUNK {
                out.flush().map_err(Error::write)?;
                if !messages.is_empty() {
                    sender.send(Message::Stderr(std::mem::take(&mut messages))).ok();
                }
                flushed = Instant::now();
            }
        }
        Ok(worst)
    }
}
