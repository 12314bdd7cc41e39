//! `census`, with `--list`. At a limit it still prints the levels that are complete.

use std::ops::ControlFlow;

use search_core::Puzzle;
use search_core::text::as_cell;
use search_runner::{Census, End, Search};
use serde::Serialize;

use crate::args::Args;
use crate::error::Error;
use crate::reply::Reply;
use crate::request::Request;

#[derive(Default, Serialize)]
pub(super) struct Report<'a> {
    status: &'static str,
    states: Option<u64>,
    depth: Option<u64>,
    by_depth: Option<&'a [u64]>,
    reason: Option<String>,
}

impl Report<'_> {
    pub(super) fn failed(error: &Error) -> Self {
        Self { status: error.status_word(), reason: Some(error.to_string()), ..Self::default() }
    }
}

#[derive(Serialize)]
struct ListedState {
    state: String,
    depth: u64,
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let args = request.args;
    let mut written = Ok(());
    let list = |state: &P::State, depth| {
        written = print_state(search.puzzle().state_label(state), depth, args, reply);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let census = if args.list { search.visit(list) } else { search.census() }?;
    written?;
    print(&census, request, reply)
}

fn print_state(state: String, depth: u64, args: &Args, reply: &mut Reply<'_>) -> Result<(), Error> {
    match args.json {
        true => reply.json(ListedState { state, depth }),
        false => reply.print(format_args!("{depth}\t{}", as_cell(&state))),
    }
}

pub(super) fn print(
    census: &Census,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let args = request.args;
    let failure =
        if let End::GaveUp(stop) = census.end { Some(Error::gave_up(stop)) } else { None };
    if args.json && !args.list {
        let report = failure
            .as_ref()
            .map_or(Report { status: "complete", ..Report::default() }, Report::failed);
        let states = Some(census.states());
        let depth = Some(census.depth());
        reply.json(Report { states, depth, by_depth: Some(&census.by_depth), ..report })?;
        reply.failure_printed = true;
    } else if !args.list && (failure.is_none() || !args.batch) {
        print_levels(census, reply)?;
    }
    failure.map_or(Ok(()), Err)?;
    request.note_stats(census.stats);
    if reply.terminal.is_some() && !args.batch && !args.json {
        request.note(format!("{} states to depth {}", census.states(), census.depth()));
    }
    Ok(())
}

fn print_levels(census: &Census, reply: &mut Reply<'_>) -> Result<(), Error> {
    let widest = census.by_depth.iter().copied().max().unwrap_or(0);
    let digits = widest.to_string().len();
    census.by_depth.iter().enumerate().try_for_each(|(depth, &states)| match reply.terminal {
        Some(colours) => {
            reply.print(format_args!("{depth}\t{states:digits$} {}", colours.bar(states, widest)))
        }
        None => reply.print(format_args!("{depth}\t{states}")),
    })
}
