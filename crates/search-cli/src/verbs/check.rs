//! `check`: the grade on stdout, and its grounds on stderr.

use search_core::Puzzle;
use search_runner::{Grade, Search};
use serde::Serialize;

use crate::error::Status;
use crate::input::Input;
use crate::reply::Reply;
use crate::{Error, Request};

/// Room for some millions of moves with their states.
const MAX_ANSWER_BYTES: usize = 1 << 28;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    pub(super) status: &'a str,
    pub(super) reason: &'a str,
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<Status, Error> {
    let path = request.args.answer.as_deref();
    let path =
        path.ok_or_else(|| Error::new("check needs --answer FILE, or --answer - for stdin"))?;
    let verdict = search.check(&Input::open(path)?.whole(MAX_ANSWER_BYTES)?)?;
    if request.args.json {
        reply.json(Report { status: &verdict.grade.to_string(), reason: &verdict.reason })?;
    } else {
        reply.print(verdict.grade)?;
    }
    request.note(&verdict.reason);
    request.account(verdict.stats);
    Ok(if verdict.grade == Grade::Optimal { Status::Answered } else { Status::Rejected })
}
