//! Reads back the lines that `generate` prints: `INSTANCE from STATE`, which every puzzle takes.

use std::time::Duration;

use search_runner::{Engine, Limit};
use serde::Deserialize;

use crate::args::{Args, Verb};
use crate::error::{Error, Status};
use crate::reply::Reply;
use crate::request::{Pasted, Request, split_start};
use crate::source::{Instance, Source};

/// How many states may be tried for a generated state's label, where the user set no limit.
const LOOKED_THROUGH: u64 = 20_000_000;

/// Loads the text as it stands, or else without its `from STATE`.
pub(crate) fn load<'a>(
    source: &Source<'_, 'a>,
    request: &Request<'_>,
) -> Result<Instance<'a>, Error> {
    match (source.load)(request) {
        Err(error) if error.status() == Status::Failed && request.split_off_start() => {
            (source.load)(request)
        }
        loaded => loaded,
    }
}

#[derive(Deserialize)]
struct Traced {
    length: u64,
    path: Vec<String>,
}

/// Solves a line as a batch would, under the puzzle's own flags. `None` means that it is no
/// instance, or one without a solution within reach.
pub(crate) fn solve(
    source: &Source<'_, '_>,
    args: &Args,
    line: &str,
    timeout: Option<Duration>,
) -> Result<Option<Pasted>, Error> {
    let max_states = args.max_states.or(split_start(line).map(|_| LOOKED_THROUGH));
    let mut args = Args { verb: Verb::Solve, timeout, max_states, start_at: None, ..args.clone() };
    args.json = true;
    args.trace = true;
    args.length_alone = false;
    args.engine = Engine::Auto;
    let request = Request::new(line, &args);
    let mut json = Vec::new();
    let solve = |instance: Instance<'_>| instance(&request, &mut Reply::new(&mut json, None));
    match (source.load)(&request).and_then(solve) {
        Err(error) if error.stop().is_some_and(|stop| stop.limit == Limit::Time) => Err(error),
        _ => Ok(serde_json::from_slice(&json).ok().and_then(|Traced { length, path }| {
            Some(Pasted { start: path.into_iter().next()?, length })
        })),
    }
}
