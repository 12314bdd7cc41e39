//! One run of a puzzle's command: reads the instance, answers it and prints the notes.

use std::io::{self, IsTerminal, Write};

use itertools::Itertools;
use search_core::text::MAX_BYTES;

use crate::args::{Args, Verb};
use crate::batch::Batch;
use crate::error::{Error, Status};
use crate::reply::Reply;
use crate::request::{FROM, Paste, Request};
use crate::source::{Instance, Source};
use crate::terminal::drawing::ColourMode;
use crate::terminal::input::{Input, STDIN};
use crate::terminal::{output, stderr};
use crate::verbs::dispatch;
use crate::{batch, paste, title};

/// How many characters of an instance a caption shows.
const CAPTION_CHARS: usize = 120;
const PROMPT: &str = "type the instance, then Ctrl-D; or see --help";

pub(crate) struct Session<'a> {
    pub(crate) name: &'a str,
    pub(crate) args: &'a Args,
}

impl Session<'_> {
    pub(crate) fn run(&self, source: &Source<'_, '_>) -> Result<Status, Error> {
        let args = self.args;
        let source = &Source { load: &|request| paste::load(source, request), ..*source };
        args.output.as_deref().map(output::check_writable).transpose()?;
        if args.batch {
            return batch::run(args, source);
        }
        let paste = |line: &str, timeout| paste::solve(source, args, line, timeout);
        self.answer(source, self.text(source), Some(&paste))
    }

    /// As `run`, for a source that reads the input itself.
    pub(crate) fn run_streamed(&self, source: &Source<'_, '_>) -> Result<Status, Error> {
        let args = self.args;
        args.output.as_deref().map(output::check_writable).transpose()?;
        let from_stdin = args.input().as_os_str() == STDIN;
        let fault = if let Some(word) = args.words.first() {
            format!(
                "`{}` is no verb; give the instance with --file or on stdin",
                word.escape_debug()
            )
        } else if from_stdin && args.answers.iter().any(|answer| answer == args.input()) {
            "stdin holds the answer, so give the instance with --file".to_owned()
        } else {
            if from_stdin && io::stdin().is_terminal() && !args.quiet {
                stderr::print(PROMPT);
            }
            return self.answer(source, Ok(String::new()), None);
        };
        self.answer(source, Err(Error::new(fault)), None)
    }

    /// Has `read` take the rules from the input, and gives the arguments to find instances by.
    pub(crate) fn read_rules(
        &self,
        read: &mut dyn FnMut(&Request<'_>) -> Result<(), Error>,
    ) -> Result<Args, Error> {
        let args = self.args;
        let request = Request::new("", args);
        let is_stdin_taken = args.batch || args.answers.iter().any(|answer| answer == args.input());
        let lacks_file = args.input().as_os_str() == STDIN
            && (is_stdin_taken || !args.words.is_empty() || io::stdin().is_terminal());
        let outcome = match lacks_file {
            true => Err(Error::new("give the puzzle's definition with --file")),
            false => read(&request),
        };
        if let Some(error) = outcome.as_ref().err().filter(|_| !args.batch) {
            let mut out = output::stdout();
            dispatch::print_failure(error, args, &mut Reply::new(&mut out, None))?;
            out.flush().map_err(Error::write)?;
        }
        request.take_notes().iter().for_each(|note| stderr::print(note));
        outcome.map(|()| Args { file: None, rules: request.description(), ..args.clone() })
    }

    /// Answers the instances that `load` finds in the input. `flag` is what asked for a batch.
    pub(crate) fn run_listed<'b>(
        &self,
        flag: &str,
        load: &dyn Fn(&Request<'_>) -> Result<Batch<'b, Instance<'b>>, Error>,
    ) -> Result<Status, Error> {
        let args = &Args { batch: true, ..self.args.clone() };
        let is_for_one = args.has_output || args.spill.is_some() || args.hosts.is_some();
        if is_for_one || !matches!(args.verb, Verb::Solve | Verb::Census | Verb::Compare) {
            return Err(Error::new(format!(
                "{flag} goes with solve, census or compare, and not with -o, --spill or --hosts"
            )));
        } else if !args.words.is_empty() {
            return Err(Error::new(format!("with {flag}, give the input with --file or on stdin")));
        }
        let request = Request::new("", args);
        let batch = load(&request)?;
        request.take_notes().iter().for_each(|note| stderr::print(note));
        batch::run_listed(args, &batch)
    }

    fn answer(
        &self,
        source: &Source<'_, '_>,
        text: Result<String, Error>,
        paste: Option<Paste<'_>>,
    ) -> Result<Status, Error> {
        let args = self.args;
        let mut out = output::stdout();
        let mut reply = Reply::new(&mut out, ColourMode::of_stdout());
        if !args.quiet {
            stderr::enable_progress();
        }
        let mut notes = Vec::new();
        let outcome = text.and_then(|text| {
            let (mut request, instance) = title::load_skipping_title(&text, args, source)?;
            request.paste = paste;
            reply.caption = self.caption(&request);
            let outcome = instance(&request, &mut reply);
            notes = request.take_notes();
            outcome
        });
        if let Err(error) = &outcome {
            dispatch::print_failure(error, args, &mut reply)?;
        }
        out.flush().map_err(Error::write)?;
        notes.iter().for_each(|note| stderr::print(note));
        outcome
    }

    fn text(&self, source: &Source<'_, '_>) -> Result<String, Error> {
        let args = self.args;
        if args.file.is_none() && (source.is_complete || !args.words.is_empty()) {
            return Ok(args.words.join(" "));
        }
        let path = args.input();
        if path.as_os_str() == STDIN {
            let holds_answer = args.answers.iter().any(|answer| answer == path);
            let is_terminal = io::stdin().is_terminal();
            if (holds_answer || is_terminal) && (source.load)(&Request::new("", args)).is_ok() {
                return Ok(String::new());
            } else if holds_answer {
                return Err(Error::new(
                    "stdin holds the answer, so give the instance as arguments or with --file",
                ));
            } else if is_terminal && !args.quiet {
                stderr::print(PROMPT);
            }
        }
        Input::open(path)?.read_all(MAX_BYTES)
    }

    fn caption(&self, request: &Request<'_>) -> String {
        let start = request.named_start().map(|label| format!("{FROM} {label}"));
        let text = request.text();
        let lines =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let whole = format!(
            "{} {} {} {}",
            self.name,
            lines.format(" / "),
            start.unwrap_or_default(),
            self.args.puzzle_flags
        );
        let whole = whole.split_whitespace().join(" ");
        match whole.char_indices().nth(CAPTION_CHARS) {
            Some((end, _)) => format!("{}...", &whole[..end]),
            None => whole,
        }
    }
}
