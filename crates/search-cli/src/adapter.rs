//! Gives a puzzle flags of its own. They are a separate type, so that a plugin needs no clap.

use std::process::ExitCode;

use clap::ArgMatches;
use search_core::Puzzle;

use crate::args::Verb;
use crate::batch::Batch;
use crate::entry::Entry;
use crate::error::Error;
use crate::reply::Total;
use crate::request::Request;
use crate::session::Session;
use crate::source::{self, Instance, Source};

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
    /// The puzzle that it loads.
    type Puzzle: Puzzle;

    /// Numbers that `solve` reports beside a solution's length, such as its pushes and its steps.
    const TOTALS: &'static [Total] = &[];

    /// Makes one instance. In a batch it is called for each, and may also be tried on parts of the
    /// first lines to learn how they are laid out.
    fn load(&self, request: &Request<'_>) -> Result<Self::Puzzle, Error>;

    /// An instance that is too large for [`Self::Puzzle`], as a puzzle of another type. It is asked
    /// first, and `None` leaves the instance to [`load`](Self::load).
    fn load_large(&self, _request: &Request<'_>) -> Result<Option<AnyPuzzle>, Error> {
        Ok(None)
    }

    /// The instance under each of several named heuristics, for `compare` to set side by side. If
    /// there are none, it takes the one that [`load`](Self::load) makes.
    fn load_heuristics(
        &self,
        _request: &Request<'_>,
    ) -> Result<Vec<(String, Self::Puzzle)>, Error> {
        Ok(Vec::new())
    }

    /// Whether the flags alone make an instance, so that stdin is read only for `--batch`.
    fn is_complete(&self) -> bool {
        false
    }

    /// Whether [`load`](Self::load) reads the instance itself from [`Request::input`], as one must
    /// that may be too large to hold as text. Its `--batch` is [`load_batch`](Self::load_batch).
    fn streams_input(&self) -> bool {
        false
    }

    /// Whether `--file` holds rules that all instances share, for [`read_rules`](Self::read_rules).
    /// A batch then comes from stdin.
    fn has_rules_file(&self) -> bool {
        false
    }

    /// Reads the rules from [`Request::input`], once and before any instance. Its notes are printed
    /// at once.
    fn read_rules(&mut self, _request: &Request<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// The instances of a batch, for an adapter that [streams](Self::streams_input) its input. It is
    /// asked under `--batch`, and if there is a [`batch_flag`](Self::batch_flag).
    fn load_batch(&self, _request: &Request<'_>) -> Result<Batch<'_, Self::Puzzle>, Error> {
        Err(Error::new("one instance takes the whole input here, so there is no --batch"))
    }

    /// The flag of the puzzle's own that makes this run a batch, such as `--scenarios`, if it was given.
    fn batch_flag(&self) -> Option<&'static str> {
        None
    }

    /// Runs the command line for this puzzle alone.
    fn run() -> ExitCode {
        entry::<Self>().run_alone()
    }
}

/// A puzzle of any type, for [`Adapter::load_large`].
pub struct AnyPuzzle(Instance<'static>);

impl AnyPuzzle {
    /// Hides the puzzle's type.
    pub fn new(puzzle: impl Puzzle + 'static) -> Self {
        Self(source::instance(puzzle))
    }
}

fn instance<'a, A: Adapter + 'a>(puzzle: A::Puzzle) -> Instance<'a> {
    let answer = source::instance(puzzle);
    Box::new(move |request, reply| {
        reply.totals = A::TOTALS;
        answer(request, reply)
    })
}

pub(crate) fn entry<'a, A: Adapter>() -> Entry<'a> {
    let run = |matches: &ArgMatches, session: &Session<'_>| {
        let mut adapter = A::from_arg_matches(matches).map_err(Error::new)?;
        let without_file;
        let session = if adapter.has_rules_file() {
            without_file = session.read_rules(&mut |request| adapter.read_rules(request))?;
            &Session { args: &without_file, ..*session }
        } else {
            session
        };
        if adapter.streams_input() && (session.args.batch || adapter.batch_flag().is_some()) {
            let load = |request: &Request<'_>| Ok(adapter.load_batch(request)?.map(instance::<A>));
            return session.run_listed(adapter.batch_flag().unwrap_or("--batch"), &load);
        }
        let load = |request: &Request<'_>| {
            if let Some(AnyPuzzle(large)) = adapter.load_large(request)? {
                return Ok(large);
            }
            let is_compared = request.args.verb == Verb::Compare;
            let variants = if is_compared { adapter.load_heuristics(request)? } else { Vec::new() };
            match variants.is_empty() {
                true => adapter.load(request).map(instance::<A>),
                false => Ok(source::compared(variants)),
            }
        };
        let source = Source { load: &load, is_complete: adapter.is_complete() };
        if adapter.streams_input() { session.run_streamed(&source) } else { session.run(&source) }
    };
    Entry { flags: A::augment_args, run: Box::new(run) }
}
