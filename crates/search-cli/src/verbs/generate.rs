//! `generate`: starts that need a given number of moves, each as a line that is an instance.
//!
//! A puzzle may read a state's label as an instance, as another instance, or not at all. So each way
//! to write the lines is tried: they are pasted back, and must give the same start and length.

use itertools::Itertools;
use search_core::Puzzle;
use search_core::text::as_cell;
use search_runner::{Generated, Length, Search};
use serde::Serialize;

use crate::error::{Cause, Error};
use crate::reply::Reply;
use crate::request::{FROM, Pasted, Request};

/// How many lines of the form `INSTANCE from STATE` are pasted back. They share their instance, so a
/// few show that it is read rightly. A label alone may imply another goal, so each of those is tried.
const SAMPLE: usize = 4;

const SCRAMBLED: &str = "try another --seed, or raise --max-states until every state is stored";
const TIED: &str =
    "cheapest solutions may differ in length, from too many states to solve them all";

#[derive(Serialize)]
struct Row<'a> {
    instance: &'a str,
    length: u64,
}

/// What was generated, without the states.
struct Summary {
    found: usize,
    length: u64,
    longest: Option<u64>,
    /// Why there may be other starts or longer ones, unless every state was measured.
    doubt: Option<&'static str>,
    obstruction: Option<String>,
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let puzzle = search.puzzle();
    let args = request.args;
    let watch = search.watch();
    let wanted = args.wanted.expect("the arguments of generate have a length");
    let Generated { starts, length, longest, is_exhaustive, is_scrambled, stats, .. } =
        search.generate(wanted, args.number(), args.seed.unwrap_or(0))?;
    request.note_stats(stats);
    let found = starts.len();
    let obstruction = puzzle.obstruction();
    let doubt = (!is_exhaustive).then_some(if is_scrambled { SCRAMBLED } else { TIED });
    let label = |index: usize| {
        watch.check()?;
        Ok(puzzle.state_label(&starts[index]))
    };
    print(Summary { found, length, longest, doubt, obstruction }, &label, request, reply)
}

fn print(
    summary: Summary,
    label: &dyn Fn(usize) -> Result<String, Error>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let args = request.args;
    let Summary { found, length, .. } = &summary;
    let labels = || (0..*found).map(|index| label(index).map(|label| on_one_line(&label)));
    let rows = request.text().lines().map(str::trim).filter(|row| !row.is_empty());
    let instance = format!("{} {FROM} ", rows.format(" / ")).trim_start().to_owned();
    let prefix = if pastes_back("", &mut labels(), *length, request)? {
        Some("")
    } else if pastes_back(&instance, &mut labels().take(SAMPLE), *length, request)? {
        Some(instance.as_str())
    } else {
        request.note("these lines are states, not instances: give one to --start-at");
        None
    };
    for label in labels() {
        let instance = format!("{}{}", prefix.unwrap_or(""), label?);
        match args.json {
            true => reply.json(Row { instance: &instance, length: *length }),
            // An instance must stay as its puzzle reads it.
            false if prefix.is_some() => reply.print(instance),
            false => reply.print(as_cell(&instance)),
        }?;
    }
    conclude(summary, request)
}

fn on_one_line(label: &str) -> String {
    label.lines().join(" ")
}

/// Whether each label, after the prefix, is an instance with that start and this length.
fn pastes_back(
    prefix: &str,
    labels: &mut dyn Iterator<Item = Result<String, Error>>,
    length: u64,
    request: &Request<'_>,
) -> Result<bool, Error> {
    for label in labels {
        let (label, Some(paste)) = (label?, request.paste) else { return Ok(false) };
        let is_same =
            |pasted: Pasted| on_one_line(&pasted.start) == label && pasted.length == length;
        if !paste(&format!("{prefix}{label}"), request.time_left())?.is_some_and(is_same) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Says why there are fewer starts than were asked for, if there are.
fn conclude(summary: Summary, request: &Request<'_>) -> Result<(), Error> {
    let Summary { found, length, longest, doubt, obstruction } = summary;
    let args = request.args;
    let moves = if length == 1 { "move" } else { "moves" };
    let Some(longest) = longest else {
        let why = obstruction.unwrap_or("no reachable state is a goal".to_owned());
        return Err(Error::new(format!("no start can be solved: {why}")));
    };
    if args.wanted == Some(Length::Max) {
        request.note(match doubt {
            None => format!("the most that a start needs is {length} {moves}"),
            Some(doubt) => format!("{length} {moves} is not proved to be the most: {doubt}"),
        });
    }
    match (found, doubt) {
        _ if found == args.number() => {}
        (0, None) => {
            return Err(Error::new(format!(
                "no start needs {length} {moves}; the most is {longest}"
            )));
        }
        (1, None) => request.note(format!("only 1 start needs {length} {moves}")),
        (_, None) => request.note(format!("only {found} starts need {length} {moves}")),
        (_, Some(doubt)) => {
            return Err(Error(Cause::Unfinished(format!(
                "gave up with {found} of {} starts of {length} {moves}, and none that needs more than \
                 {longest}; {doubt}",
                args.number()
            ))));
        }
    }
    Ok(())
}
