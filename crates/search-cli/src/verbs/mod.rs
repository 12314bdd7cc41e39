//! The questions, a file each. Each prints its answer as text or as JSON.

mod analyze;
mod census;
mod check;
mod graph;
mod solve;

use search_core::Puzzle;

use crate::args::{Args, Verb};
use crate::error::{Fault, Status};
use crate::reply::Reply;
use crate::{Error, Request};

pub(crate) fn answer<P: Puzzle>(
    puzzle: &P,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<Status, Error> {
    let search = request.main_search(puzzle);
    let outcome = match request.args.verb {
        Verb::Check => check::answer(&search, request, reply),
        Verb::Solve => solve::answer(&search, request, reply).map(|()| Status::Answered),
        Verb::Census => census::answer(&search, request, reply).map(|()| Status::Answered),
        Verb::Analyze => analyze::answer(&search, request, reply).map(|()| Status::Answered),
        Verb::Graph | Verb::Explore => {
            graph::answer(&search, request, reply).map(|()| Status::Answered)
        }
    };
    if let Err(Error(Fault::GaveUp(stop))) = &outcome {
        request.account(stop.stats);
    }
    outcome
}

/// Prints what stands on stdout for an instance that failed: an object, a word in a batch, or nothing.
pub(crate) fn fail(error: &Error, args: &Args, reply: &mut Reply<'_>) -> Result<(), Error> {
    match args.verb {
        _ if reply.failure_told || matches!(error.0, Fault::Stdout(_)) => Ok(()),
        _ if !args.json && args.batch => reply.print(error.word()),
        _ if !args.json => Ok(()),
        Verb::Solve => reply.json(solve::Report::failed(error, args)),
        Verb::Census => reply.json(census::Report::failed(error)),
        Verb::Check => {
            reply.json(check::Report { status: error.word(), reason: &error.to_string() })
        }
        Verb::Analyze | Verb::Graph | Verb::Explore => Ok(()),
    }
}
