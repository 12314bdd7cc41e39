//! Turns a puzzle, a parser or an adapter into a command, and several commands into a program.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args as _, Command, ValueEnum, value_parser};
use clap_complete::Shell;
use itertools::Itertools;
use search_core::Puzzle;

use crate::args::{Args, Verb};
use crate::error::Status;
use crate::session::{self, Instance, Session, Source};
use crate::{Error, Request, output, verbs};

/// A puzzle's own flags, and how they and a text make an instance.
///
/// Derive [`clap::Args`] for it. Its doc comment and `after_help` become the puzzle's help.
///
/// ```no_run
/// use search_cli::{Adapter, Error, Request, clap};
/// # struct Reach { from: u32, to: u32 }
/// # impl search_core::Puzzle for Reach {
/// #     type State = u32;
/// #     type Move = ();
/// #     fn start(&self) -> u32 { self.from }
/// #     fn moves(&self, n: &u32, emit: &mut impl FnMut((), u32)) { emit((), n + 1) }
/// #     fn is_goal(&self, &n: &u32) -> bool { n == self.to }
/// # }
///
/// /// Reach a number
/// #[derive(clap::Args)]
/// struct Flags {
///     /// The number to start from
///     #[arg(long, default_value_t = 1)]
///     from: u32,
/// }
///
/// impl Adapter for Flags {
///     type Puzzle = Reach;
///
///     fn load(&self, request: &Request) -> Result<Reach, Error> {
///         Ok(Reach { from: self.from, to: request.text().parse().map_err(Error::new)? })
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     Flags::run()
/// }
/// ```
pub trait Adapter: clap::Args + Sync {
    /// What it makes.
    type Puzzle: Puzzle;

    /// Makes one instance. In a batch it is called for each line.
    fn load(&self, request: &Request<'_>) -> Result<Self::Puzzle, Error>;

    /// Whether the flags alone make an instance, so that stdin is read only for `--batch`.
    fn is_complete(&self) -> bool {
        false
    }

    /// Runs the command line for this puzzle alone.
    fn run() -> ExitCode {
        Entry::adapted::<Self>().run_alone()
    }
}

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

    fn adapted<A: Adapter>() -> Self {
        let start = |matches: &ArgMatches, session: &Session<'_>| {
            let adapter = A::from_arg_matches(matches).map_err(Error::new)?;
            let load = |request: &Request<'_>| adapter.load(request).map(owned);
            session.run(&Source { load: &load, is_complete: adapter.is_complete() })
        };
        Self { flags: A::augment_args, start: Box::new(start) }
    }

    /// `path` is the words that lead to this command.
    fn command(&self, name: &str, path: &str) -> Command {
        let help = format!(
            "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\nVerbs:\n{}\n\n{{all-args}}{{after-help}}",
            Verb::help()
        );
        (self.flags)(Args::augment_args(Command::new(name.to_owned())))
            .override_usage(format!("{path} [VERB] [INSTANCE...] [FLAGS]"))
            .help_template(help)
    }

    fn answer(&self, name: &str, matches: &ArgMatches) -> Result<Status, Error> {
        let own = (self.flags)(Command::new(""));
        let given = own.get_arguments().filter_map(|arg| {
            let id = arg.get_id().as_str();
            let long = arg
                .get_long()
                .filter(|_| matches.value_source(id) == Some(ValueSource::CommandLine))?;
            let values = matches.get_raw(id)?.filter(|_| arg.get_action().takes_values());
            Some(
                values
                    .map(|value| format!("--{long} {}", value.display()))
                    .pad_using(1, |_| format!("--{long}"))
                    .join(" "),
            )
        });
        (self.start)(
            matches,
            &Session { name, flags: &given.format(" ").to_string(), args: &Args::new(matches)? },
        )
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
fn parse(command: Command) -> Result<ArgMatches, Error> {
    command.try_get_matches().map_err(|error| {
        let text = error.to_string();
        let Some(mistake) = text.strip_prefix("error: ") else { error.exit() };
        let parts = mistake
            .split("\n\n")
            .filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
        Error::new(parts.map(|part| part.split_whitespace().join(" ")).join("; "))
    })
}

/// A program with a command for each of several puzzles, and `completions`.
///
/// ```no_run
/// # struct Reach(u32);
/// # impl search_core::Puzzle for Reach {
/// #     type State = u32;
/// #     type Move = ();
/// #     fn start(&self) -> u32 { 1 }
/// #     fn moves(&self, n: &u32, emit: &mut impl FnMut((), u32)) { emit((), n + 1) }
/// #     fn is_goal(&self, &n: &u32) -> bool { n == self.0 }
/// # }
/// use search_cli::{Program, clap::Command};
///
/// fn main() -> std::process::ExitCode {
///     Program::new(Command::new("games"))
///         .puzzle("reach", "Reach a number", |text| text.parse().map(Reach))
///         .run()
/// }
/// ```
#[must_use]
pub struct Program<'a> {
    command: Command,
    entries: Vec<(&'a str, Entry<'a>)>,
}

impl<'a> Program<'a> {
    /// A program with this name, version and help, and no puzzles yet.
    pub fn new(command: Command) -> Self {
        Self { command, entries: Vec::new() }
    }

    /// Adds a puzzle that has no flags of its own. `parse` is as for [`run_with`](crate::run_with).
    pub fn puzzle<P: Puzzle, E: Display>(
        self,
        name: &'a str,
        about: &str,
        parse: impl Fn(&str) -> Result<P, E> + Sync + 'a,
    ) -> Self {
        let mut program = self.add(name, Entry::parsed(parse));
        program.command = program.command.mut_subcommand(name, |own| own.about(about.to_owned()));
        program
    }

    /// Adds a puzzle that has flags.
    pub fn adapter<A: Adapter>(self, name: &'a str) -> Self {
        self.add(name, Entry::adapted::<A>())
    }

    fn add(mut self, name: &'a str, entry: Entry<'a>) -> Self {
        let path = format!("{} {name}", self.command.get_name());
        self.command = self.command.subcommand(entry.command(name, &path));
        self.entries.push((name, entry));
        self
    }

    /// Runs the command line.
    pub fn run(self) -> ExitCode {
        let shell = Arg::new("SHELL").required(true).value_parser(value_parser!(Shell));
        let completions = Command::new("completions").about("Print shell completions").arg(shell);
        let command = self.command.subcommand(completions).arg_required_else_help(true);
        session::conclude(parse(command.clone()).and_then(|matches| {
            let (name, matches) =
                matches.subcommand().ok_or(Error::new("name a puzzle; see --help"))?;
            match self.entries.iter().find(|(known, _)| *known == name) {
                Some((_, entry)) => entry.answer(name, matches),
                None => complete(command, matches),
            }
        }))
    }
}

fn complete(command: Command, matches: &ArgMatches) -> Result<Status, Error> {
    use std::io::Write;

    let verbs = Verb::value_variants().iter().filter_map(Verb::to_possible_value);
    let offer = |arg: Arg| match arg.get_id() == "words" {
        true => arg.hide(false).value_parser(PossibleValuesParser::new(verbs.clone())),
        false => arg,
    };
    let mut command = command.mut_subcommands(|puzzle| puzzle.mut_args(offer));
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    if let Some(&shell) = matches.get_one::<Shell>("SHELL") {
        clap_complete::generate(shell, &mut command, name, &mut script);
    }
    let mut out = output::stdout();
    out.write_all(&script).and_then(|()| out.flush()).map_err(Error::stdout)?;
    Ok(Status::Answered)
}
