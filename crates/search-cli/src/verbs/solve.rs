//! `solve`, with `--trace`, `--count` and `--all`.

use search_core::Puzzle;
use search_runner::{Impossible, Outcome, Search, Solution, Stats};
use serde::Serialize;

use crate::args::Args;
use crate::error::Fault;
use crate::reply::Reply;
use crate::{Error, Request};

#[derive(Default, Serialize)]
pub(super) struct Report {
    status: &'static str,
    length: Option<usize>,
    cost: Option<u64>,
    moves: Option<Vec<String>>,
    /// Absent unless asked for, and then null if it does not apply. So is `count`.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<String>>,
    reason: Option<String>,
    engine: Option<String>,
    visited: Option<u64>,
}

impl Report {
    fn new(status: &'static str, stats: Option<Stats>, args: &Args) -> Self {
        Self {
            status,
            path: args.trace.then_some(None),
            count: args.count.then_some(None),
            engine: stats.and_then(|stats| stats.engine).map(|engine| engine.to_string()),
            visited: stats.map(|stats| stats.visited),
            ..Self::default()
        }
    }

    pub(super) fn failed(error: &Error, args: &Args) -> Self {
        let stats = if let Fault::GaveUp(stop) = error.0 { Some(stop.stats) } else { None };
        Self { reason: Some(error.to_string()), ..Self::new(error.word(), stats, args) }
    }
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let (puzzle, args) = (search.puzzle(), request.args);
    if !args.count && !args.all {
        let Some(solution) = settle(search.solve()?, request, reply)? else { return Ok(()) };
        request.account(solution.stats);
        remark(puzzle, &solution, request);
        return print(puzzle, &solution, None, args, reply);
    }
    let Some(solutions) = settle(search.solutions()?, request, reply)? else { return Ok(()) };
    request.account(solutions.one().stats);
    let count = args.count.then(|| solutions.count().to_string());
    if args.all {
        solutions.iter().enumerate().try_for_each(|(index, solution)| {
            let solution = solution.map_err(Error::gave_up)?;
            if index > 0 && !args.json {
                reply.print("")?;
            }
            print(puzzle, &solution, count.clone(), args, reply)
        })
    } else if args.json {
        print(puzzle, solutions.one(), count, args, reply)
    } else {
        reply.print(solutions.count())
    }
}

/// What was found, or else `None` once `impossible` is printed.
fn settle<T>(
    outcome: Outcome<T>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<Option<T>, Error> {
    match outcome {
        Outcome::Solved(found) => Ok(Some(found)),
        Outcome::Impossible(why) => impossible(&why, request, reply).map(|()| None),
        Outcome::GaveUp(stop) => Err(Error::gave_up(stop)),
    }
}

fn impossible(why: &Impossible, request: &Request<'_>, reply: &mut Reply<'_>) -> Result<(), Error> {
    let args = request.args;
    if args.verbose || !(args.batch || args.json) {
        request.note(why);
    }
    request.account(why.stats);
    if !args.json {
        return reply.print(if args.count { "0" } else { "impossible" });
    }
    let (reason, count) = (Some(why.to_string()), args.count.then(|| Some("0".to_owned())));
    reply.json(Report { reason, count, ..Report::new("impossible", Some(why.stats), args) })
}

/// Notes what the plain answer has no place for.
fn remark<P: Puzzle>(puzzle: &P, solution: &Solution<P::State, P::Move>, request: &Request<'_>) {
    let (args, start) = (request.args, &solution.states[0]);
    if !args.trace && puzzle.starts().len() > 1 {
        request.note(format!("from the start {}", puzzle.state_label(start)));
    }
    if !args.json && solution.moves.first().is_some_and(|step| puzzle.cost(start, step).is_some()) {
        request.note(format!("cost {}", solution.cost));
    }
}

fn print<P: Puzzle>(
    puzzle: &P,
    solution: &Solution<P::State, P::Move>,
    count: Option<String>,
    args: &Args,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let mut moves = solution.moves.iter().map(|step| puzzle.move_label(step));
    let path = solution.states.iter().map(|state| puzzle.state_label(state));
    if args.json {
        return reply.json(Report {
            length: Some(solution.moves.len()),
            cost: Some(solution.cost),
            moves: Some(moves.collect()),
            path: args.trace.then(|| Some(path.collect())),
            count: count.map(Some),
            ..Report::new("solved", Some(solution.stats), args)
        });
    }
    reply.print(solution.moves.len())?;
    if !args.trace {
        return moves.try_for_each(|step| reply.print(step));
    }
    let steps = [String::new()].into_iter().chain(moves.map(|step| step + "\t"));
    for ((step, label), state) in steps.zip(path).zip(&solution.states) {
        reply.print(format_args!("{step}{label}"))?;
        if let Some((canvas, picture)) =
            reply.canvas.and_then(|c| Some((c, puzzle.picture(state)?)))
        {
            reply.print(format_args!("{}\n", canvas.draw(&picture)))?;
        }
    }
    Ok(())
}
