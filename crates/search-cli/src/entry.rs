//! Turns a puzzle, a parser or an adapter into a command.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args as _, Command, ValueEnum};
use itertools::Itertools;
use search_core::Puzzle;

use crate::args::{Args, Verb};
use crate::error::Status;
use crate::session::{self, Instance, Session, Source};
use crate::{Adapter, Error, Request, verbs};

type Start<'a> = Box<dyn Fn(&ArgMatches, &Session<'_>) -> Result<Status, Error> + 'a>;

/// One puzzle's command, with its type erased.
pub(crate) struct Entry<'a> {
    /// Adds the puzzle's own flags and help.
    flags: fn(Command) -> Command,
    start: Start<'a>,
}

fn owned<'a, P: Puzzle + 'a>(puzzle: P) -> Instance<'a> {
    Box::new(move |request, reply| verbs::answer(&puzzle, request, reply))
}

impl<'a> Entry<'a> {
    pub(crate) fn fixed<P: Puzzle>(puzzle: &'a P) -> Self {
        let load = move |request: &Request<'_>| -> Result<Instance<'a>, Error> {
            if !request.text().is_empty() {
                let verbs = Verb::value_variants().iter().map(|verb| verb.name()).join(", ");
                return Err(Error::new(format!(
                    "this puzzle takes no instance, only a verb: {verbs}"
                )));
            }
            Ok(Box::new(move |request, reply| verbs::answer(puzzle, request, reply)))
        };
        let start = move |_: &ArgMatches, session: &Session<'_>| {
            session.run(&Source { load: &load, is_complete: true })
        };
        Self { flags: |command| command, start: Box::new(start) }
    }

    pub(crate) fn parsed<P: Puzzle, E: Display>(
        parse: impl Fn(&str) -> Result<P, E> + Sync + 'a,
    ) -> Self {
        let start = move |_: &ArgMatches, session: &Session<'_>| {
            let load = |request: &Request<'_>| parse(request.text()).map(owned).map_err(Error::new);
            session.run(&Source { load: &load, is_complete: false })
        };
        Self { flags: |command| command, start: Box::new(start) }
    }

    pub(crate) fn adapted<A: Adapter>() -> Self {
        let start = |matches: &ArgMatches, session: &Session<'_>| {
            let adapter = A::from_arg_matches(matches).map_err(Error::new)?;
            let load = |request: &Request<'_>| adapter.load(request).map(owned);
            session.run(&Source { load: &load, is_complete: adapter.is_complete() })
        };
        Self { flags: A::augment_args, start: Box::new(start) }
    }

    /// `path` is the words that lead to this command.
    pub(crate) fn command(&self, name: &str, path: &str) -> Command {
        let help = format!(
            "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\nVerbs:\n{}\n\n{{all-args}}{{after-help}}",
            Verb::help()
        );
        (self.flags)(Args::augment_args(Command::new(name.to_owned())))
            .override_usage(format!("{path} [VERB] [INSTANCE...] [FLAGS]"))
            .help_template(help)
    }

    pub(crate) fn answer(&self, name: &str, matches: &ArgMatches) -> Result<Status, Error> {
        let own = (self.flags)(Command::new(""));
        let flags = own.get_arguments().filter_map(|flag| as_typed(flag, matches)).join(" ");
        (self.start)(matches, &Session { name, flags: &flags, args: &Args::new(matches)? })
    }

    pub(crate) fn run_alone(&self) -> ExitCode {
        let program = std::env::args_os().next().unwrap_or_default();
        let name = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
        session::conclude(
            parse(self.command(&name, &name)).and_then(|matches| self.answer(&name, &matches)),
        )
    }
}

/// Reads the arguments. Help ends the process, and a mistake becomes one line.
pub(crate) fn parse(command: Command) -> Result<ArgMatches, Error> {
    command.try_get_matches().map_err(|error| {
        let text = error.to_string();
        let Some(mistake) = text.strip_prefix("error: ") else { error.exit() };
        let parts = mistake
            .split("\n\n")
            .filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
        Error::new(parts.map(|part| part.split_whitespace().join(" ")).join("; "))
    })
}

/// A flag as the user gave it, if they did.
fn as_typed(flag: &Arg, matches: &ArgMatches) -> Option<String> {
    let (id, long) = (flag.get_id().as_str(), flag.get_long()?);
    let values = matches
        .get_raw(id)
        .filter(|_| matches.value_source(id) == Some(ValueSource::CommandLine))?;
    Some(match flag.get_action().takes_values() {
        true => values.map(|value| format!("--{long} {}", value.display())).join(" "),
        false => format!("--{long}"),
    })
}
