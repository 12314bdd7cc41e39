//! One run of a puzzle's command: finds the instance, answers it and says how it went.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use itertools::Itertools;
use search_core::text::MAX_BYTES;

use crate::args::Args;
use crate::drawing::Canvas;
use crate::error::{Fault, Status};
use crate::input::{Input, STDIN};
use crate::reply::Reply;
use crate::{Error, Request, batch, meter, output, title, verbs};

/// The characters of an instance that a caption shows.
const CAPTION: usize = 120;

/// A puzzle that is ready to be asked, with its type erased.
pub(crate) type Instance<'a> =
    Box<dyn Fn(&Request<'_>, &mut Reply<'_>) -> Result<Status, Error> + 'a>;

/// Where instances come from.
pub(crate) struct Source<'s, 'a> {
    pub(crate) load: &'s (dyn Fn(&Request<'_>) -> Result<Instance<'a>, Error> + Sync),
    /// Whether it needs no text.
    pub(crate) is_complete: bool,
}

pub(crate) struct Session<'a> {
    pub(crate) name: &'a str,
    /// The puzzle's own flags, as they were typed.
    pub(crate) flags: &'a str,
    pub(crate) args: &'a Args,
}

impl Session<'_> {
    pub(crate) fn run(&self, source: &Source<'_, '_>) -> Result<Status, Error> {
        let args = self.args;
        output::exit_on_interrupt();
        args.output.as_deref().map(output::check_folder).transpose()?;
        if args.batch {
            return batch::run(args, source);
        }
        let mut out = output::stdout();
        let mut reply = Reply::new(&mut out, Canvas::of_stdout());
        let text = self.text(source);
        if !args.quiet {
            meter::switch_on();
        }
        let mut notes = Vec::new();
        let outcome = text.and_then(|text| {
            let (request, instance) = title::load_below(&text, args, source)?;
            reply.caption = self.caption(request.text());
            let outcome = instance(&request, &mut reply);
            notes = request.take_notes();
            outcome
        });
        if let Err(error) = &outcome {
            verbs::fail(error, args, &mut reply)?;
        }
        out.flush().map_err(Error::stdout)?;
        notes.iter().for_each(|note| meter::say(note));
        outcome
    }

    fn text(&self, source: &Source<'_, '_>) -> Result<String, Error> {
        let args = self.args;
        if args.file.is_none() && (source.is_complete || !args.words.is_empty()) {
            return Ok(args.words.join(" "));
        }
        let path = args.input();
        if path.as_os_str() == STDIN {
            let taken = args.answer.as_deref() == Some(path);
            let typed = io::stdin().is_terminal();
            if (taken || typed) && (source.load)(&Request::new("", args)).is_ok() {
                return Ok(String::new());
            } else if taken {
                return Err(Error::new(
                    "stdin holds the answer, so give the instance as arguments or with --file",
                ));
            } else if typed && !args.quiet {
                meter::say("type the instance, then Ctrl-D; or see --help");
            }
        }
        Input::open(path)?.whole(MAX_BYTES)
    }

    fn caption(&self, text: &str) -> String {
        let lines =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let whole = format!("{} {} {}", self.name, lines.format(" / "), self.flags);
        let whole = whole.split_whitespace().join(" ");
        match whole.char_indices().nth(CAPTION) {
            Some((end, _)) => format!("{}...", &whole[..end]),
            None => whole,
        }
    }
}

/// Says why a run failed, unless its reader has gone, and gives the exit code.
pub(crate) fn report(outcome: Result<Status, Error>) -> u8 {
    meter::switch_off();
    let status = outcome.unwrap_or_else(|error| {
        match (&error.0, error.status()) {
            (Fault::GaveUp(_), _) => meter::say(&error.to_string()),
            (_, Status::Refused) => meter::say(&format!("error: {error}")),
            _ => {}
        }
        error.status()
    });
    status.code()
}

pub(crate) fn conclude(outcome: Result<Status, Error>) -> ExitCode {
    report(outcome).into()
}
