//! `analyze`: a short report on the reachable states, or with `--list` those of one kind.

use search_core::text::as_cell;
use search_core::{GoalLabel, Puzzle};
use search_export::{Analysis, Hardest, StateGraph};
use search_runner::Search;
use serde::Serialize;

use crate::error::Error;
use crate::reply::Reply;
use crate::request::Request;

#[derive(Serialize)]
struct Report {
    states: u64,
    moves: u64,
    goals: u64,
    dead_ends: u64,
    components: u64,
    hardest: Option<HardestReport>,
}

#[derive(Serialize)]
struct HardestReport {
    length: u64,
    count: u64,
    example: String,
}

#[derive(Serialize)]
struct ListedState {
    state: String,
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let watch = search.watch();
    let graph = StateGraph::new(search)?;
    request.note_stats(graph.stats());
    if search.puzzle().goal_label() == GoalLabel::NoGoal {
        request.note("the instance has no goal, so no state is a dead end");
    }
    let Some(kind) = request.args.listed else { return print(graph.analyze()?, request, reply) };
    graph.list(kind)?.try_for_each(|state| {
        watch.check()?;
        print_state(search.puzzle().state_label(state), request, reply)
    })
}

fn print_state(state: String, request: &Request<'_>, reply: &mut Reply<'_>) -> Result<(), Error> {
    if request.args.json { reply.json(ListedState { state }) } else { reply.print(as_cell(&state)) }
}

fn print(analysis: Analysis, request: &Request<'_>, reply: &mut Reply<'_>) -> Result<(), Error> {
    let Analysis { states, moves, goals, dead_ends, components, hardest, .. } = analysis;
    if request.args.json {
        let hardest = hardest.map(|Hardest { length, count, example, .. }| HardestReport {
            length,
            count,
            example,
        });
        return reply.json(Report { states, moves, goals, dead_ends, components, hardest });
    }
    let hardest = hardest.map_or("none: no goal is reachable".to_owned(), |hardest| {
        let Hardest { length, count, example, .. } = hardest;
        format!("{count} at distance {length} from a goal, such as {example}")
    });
    reply.print(format_args!(
        "states      {states}\nmoves       {moves}\ngoals       {goals}\ndead ends   {dead_ends}\n\
         components  {components}\nhardest     {hardest}"
    ))
}
