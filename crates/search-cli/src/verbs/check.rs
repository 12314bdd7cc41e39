//! `check`: the grade on stdout, and the reason on stderr. Several files get a line each.

use std::path::Path;

use search_core::Puzzle;
use search_core::text::as_cell;
use search_runner::{Grade, Search, Verdict};
use serde::Serialize;

use crate::answers;
use crate::error::{Error, Status};
use crate::reply::Reply;
use crate::request::Request;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    /// Present only among several files.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    status: String,
    reason: String,
    /// Present only when false.
    #[serde(skip_serializing_if = "Option::is_none")]
    readable: Option<bool>,
}

impl Report<'_> {
    fn graded(verdict: &Verdict) -> Self {
        let status = verdict.grade.to_string();
        let reason = verdict.reason.clone();
        Self { file: None, status, reason, readable: (!verdict.readable).then_some(false) }
    }

    pub(super) fn failed(error: &Error) -> Self {
        let status = error.status_word().to_owned();
        Self { file: None, status, reason: error.to_string(), readable: None }
    }
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<Status, Error> {
    let limit = request.memory_left();
    // A search measures growth from its own start, so the answer's share comes off its limit.
    let beside = |bytes: u64| {
        let left = limit.map(|limit| limit.saturating_sub(bytes));
        left.into_iter().fold(search.clone(), Search::max_memory)
    };
    match &request.args.answers[..] {
        [] => Err(Error::new("check needs --answer FILE, or --answer - for stdin")),
        [path] => {
            let answer = answers::read(path, limit)?;
            print_one(&beside(answer.len() as u64).check(&answer)?, request, reply)
        }
        paths => {
            let sizes = paths.iter().filter_map(|path| Some(path.metadata().ok()?.len()));
            let largest = sizes.filter(|&size| limit.is_none_or(|limit| size <= limit)).max();
            let search = beside(largest.unwrap_or(0));
            let mut grader = search.grader();
            print_table(&mut |path| Ok(grader(&answers::read(path, limit)?)?), request, reply)
        }
    }
}

fn status(verdict: &Verdict) -> Status {
    if verdict.grade == Grade::Optimal { Status::Answered } else { Status::Rejected }
}

fn print_one(
    verdict: &Verdict,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<Status, Error> {
    if request.args.json {
        reply.json(Report::graded(verdict))?;
    } else {
        reply.print(verdict.grade)?;
    }
    request.note(&verdict.reason);
    request.note_stats(verdict.stats);
    Ok(status(verdict))
}

/// A file that fails gets its row too, and the run ends with the worst status.
fn print_table(
    grade: &mut dyn FnMut(&Path) -> Result<Verdict, Error>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<Status, Error> {
    let mut worst = Status::Answered;
    for path in &request.args.answers {
        let outcome = grade(path);
        let file = path.to_string_lossy();
        worst = worst.max(outcome.as_ref().map_or_else(Error::status, status));
        let report = outcome.as_ref().map_or_else(Report::failed, Report::graded);
        // A tab or a line break in a name would forge a row.
        let name = file.replace(char::is_control, "\u{fffd}");
        request.note(format!("{name}: {}", report.reason));
        if request.args.json {
            reply.json(Report { file: Some(&file), ..report })?;
        } else {
            reply.print(format_args!("{}\t{}", as_cell(&name), report.status))?;
        }
    }
    Ok(worst)
}
