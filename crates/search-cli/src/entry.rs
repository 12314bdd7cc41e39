//! Turns a puzzle, or a parser of puzzles, into a command.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args as _, Command, ValueEnum};
use itertools::Itertools;
use search_core::Puzzle;

use crate::args::{Args, Verb};
use crate::error::{Error, Status};
use crate::request::Request;
use crate::session::Session;
use crate::source::{self, Instance, Source};
use crate::verbs::dispatch;
use crate::{exit, usage};

type Run<'a> = Box<dyn Fn(&ArgMatches, &Session<'_>) -> Result<Status, Error> + 'a>;

/// One puzzle's command, with its type erased.
pub(crate) struct Entry<'a> {
    /// Adds the puzzle's own flags and help.
    pub(crate) flags: fn(Command) -> Command,
    /// Runs a session with this puzzle's source of instances.
    pub(crate) run: Run<'a>,
}

impl<'a> Entry<'a> {
    pub(crate) fn fixed<P: Puzzle>(puzzle: &'a P) -> Self {
        let load = move |request: &Request<'_>| -> Result<Instance<'a>, Error> {
            refuse_instance(request)?;
            Ok(Box::new(move |request, reply| dispatch::answer(puzzle, request, reply)))
        };
        let run = move |_: &ArgMatches, session: &Session<'_>| {
            session.run(&Source { load: &load, is_complete: true })
        };
        Self { flags: |command| command, run: Box::new(run) }
    }

    pub(crate) fn parsed<P: Puzzle, E: Display>(
        parse: impl Fn(&str) -> Result<P, E> + Sync + 'a,
    ) -> Self {
        let run = move |_: &ArgMatches, session: &Session<'_>| {
            let load = |request: &Request<'_>| {
                parse(request.text()).map(source::instance).map_err(Error::new)
            };
            session.run(&Source { load: &load, is_complete: false })
        };
        Self { flags: |command| command, run: Box::new(run) }
    }

    /// `path` is what the user types to reach this command, for the usage line.
    pub(crate) fn command(&self, name: &str, path: &str) -> Command {
        let help = format!(
            "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\nVerbs:\n{}\n\n{{all-args}}{{after-help}}",
            Verb::help()
        );
        let own = (self.flags)(Command::new(""));
        // A flag of the puzzle's own keeps its name, and the common flag gives way.
        let common = Args::augment_args(Command::new(name.to_owned())).mut_args(|flag| {
            let is_taken = |long| own.get_arguments().any(|own| own.get_long() == Some(long));
            match flag
                .get_long()
                .filter(|&long| is_taken(long))
                .map(|long| format!("search-{long}"))
            {
                Some(long) => flag.long(long),
                None => flag,
            }
        });
        (self.flags)(common)
            .override_usage(format!("{path} [VERB] [INSTANCE...] [FLAGS]"))
            .help_template(help)
    }

    pub(crate) fn answer(&self, name: &str, matches: &ArgMatches) -> Result<Status, Error> {
        let own = (self.flags)(Command::new(""));
        let flags = own.get_arguments().filter_map(|flag| as_typed(flag, matches)).join(" ");
        let values = own.get_arguments().filter_map(|flag| {
            // Defaults are left out, so that a flag that a later release adds changes nothing.
            let id = flag.get_id().as_str();
            matches.value_source(id).filter(|&source| source != ValueSource::DefaultValue)?;
            let occurrences = matches.get_raw_occurrences(id)?;
            Some(format!("{id}={:?}", occurrences.map(Vec::from_iter).collect_vec()))
        });
        let parsed_flags = format!("{name} {}", values.sorted().join(" "));
        let args = &Args { puzzle_flags: flags, parsed_flags, ..Args::new(matches)? };
        let status = (self.run)(matches, &Session { name, args })?;
        // Only now has the answer been delivered.
        if let Some(folder) = &args.spill {
            search_runner::discard_answer(folder)?;
        }
        Ok(status)
    }

    pub(crate) fn run_alone(&self) -> ExitCode {
        let program = std::env::args_os().next().unwrap_or_default();
        let name = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
        let matches = usage::parse(self.command(&name, &name));
        exit::report(matches.and_then(|matches| self.answer(&name, &matches))).into()
    }
}

fn refuse_instance(request: &Request<'_>) -> Result<(), Error> {
    if request.text().is_empty() {
        return Ok(());
    }
    let verbs = Verb::value_variants().iter().map(|verb| verb.name()).join(", ");
    Err(Error::new(format!("this puzzle takes no instance, only a verb: {verbs}")))
}

/// A flag as the user gave it, if they did.
fn as_typed(flag: &Arg, matches: &ArgMatches) -> Option<String> {
    let id = flag.get_id().as_str();
    let long = flag.get_long()?;
    let values = matches
        .get_raw(id)
        .filter(|_| matches.value_source(id) == Some(ValueSource::CommandLine))?;
    Some(match flag.get_action().takes_values() {
        true => values.map(|value| format!("--{long} {}", value.display())).join(" "),
        false => format!("--{long}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_of_the_puzzle_keeps_its_name() {
        let flags = |command: Command| {
            command.args(["seed", "length", "number"].map(|name| Arg::new(name).long(name)))
        };
        let entry = Entry { flags, run: Box::new(|_, _| Ok(Status::Answered)) };
        let words = "p generate --seed own --length 9 --search-seed 7 --search-length 3";
        let matches = entry.command("p", "p").get_matches_from(words.split(' '));
        assert_eq!(matches.get_one::<String>("seed").unwrap(), "own");
        let args = Args::new(&matches).unwrap();
        assert_eq!((args.seed, args.wanted), (Some(7), Some(search_runner::Length::Exactly(3))));
    }

    #[test]
    fn a_puzzle_may_have_any_flag_that_the_first_release_left_free() {
        const RELEASED: &str = "file batch json quiet verbose trace count all answer list depth \
            output edges layout plain engine threads timeout max-depth max-states max-memory";
        let flags = |command: Command| {
            let common = Args::augment_args(Command::new(""));
            let longs = common.get_arguments().filter_map(Arg::get_long);
            let longs = longs.filter(|&long| RELEASED.split(' ').all(|taken| taken != long));
            command.args(longs.map(|long| Arg::new(long.replace('-', "_")).long(long.to_owned())))
        };
        let entry = Entry { flags, run: Box::new(|_, _| Ok(Status::Answered)) };
        entry.command("p", "p").debug_assert();
    }
}
