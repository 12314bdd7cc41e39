//! `distances`, with `--to-goal`. At a limit of the search it prints nothing.

use search_core::Puzzle;
use search_core::text::as_cell;
use search_runner::Search;
use serde::Serialize;

use crate::error::Error;
use crate::reply::{Cost, Reply};
use crate::request::Request;

#[derive(Serialize)]
struct Row {
    cost: Cost,
    state: String,
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let puzzle = search.puzzle();
    let args = request.args;
    let watch = search.watch();
    let distances = if args.to_goal { search.distances_to_goal() } else { search.distances() }?;
    for (state, cost) in distances.iter() {
        watch.check()?;
        let row = Row { cost: Cost::of(puzzle, cost), state: puzzle.state_label(&state) };
        match args.json {
            true => reply.json(row),
            false => reply.print(format_args!("{}\t{}", row.cost, as_cell(&row.state))),
        }?;
    }
    request.note_stats(distances.stats());
    if distances.is_empty() {
        request.note("no reachable state is a goal");
    }
    Ok(())
}
