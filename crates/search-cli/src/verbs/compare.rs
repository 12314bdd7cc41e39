//! `compare`: a row for each strategy, and for each heuristic where the strategy uses one.

use std::time::Instant;

use itertools::Itertools;
use search_core::Puzzle;
use search_runner::Strategy::{self, *};
use search_runner::{Answer, Effort, Search};
use serde::Serialize;

use crate::error::{Error, Status};
use crate::reply::{Cost, Reply};
use crate::request::Request;
use crate::verbs::start;

const ALL: [Strategy; 9] = [
    BreadthFirst,
    DepthFirst,
    IterativeDeepening,
    UniformCost,
    Greedy,
    AStar,
    IdaStar,
    WeightedAStar(2.0),
    Beam(100),
];

#[derive(Serialize)]
struct Row<'a> {
    strategy: String,
    /// Present only if heuristics are compared, and null for a strategy that uses none.
    #[serde(skip_serializing_if = "Option::is_none")]
    heuristic: Option<Option<&'a str>>,
    status: &'static str,
    length: Option<usize>,
    cost: Option<Cost>,
    /// The cost as the search counts it.
    #[serde(skip)]
    units: Option<u64>,
    /// Unknown if the row has no solution, or nothing proves or beats it.
    optimal: Option<bool>,
    expanded: u64,
    generated: u64,
    peak_frontier: u64,
    seconds: f64,
    reason: Option<String>,
}

/// In place of the rows of an instance that could not be compared.
#[derive(Serialize)]
pub(super) struct Failure {
    status: &'static str,
    reason: String,
}

impl Failure {
    pub(super) fn of(error: &Error) -> Self {
        Self { status: error.status_word(), reason: error.to_string() }
    }
}

/// `variants` is one instance under each of the named heuristics.
pub(crate) fn answer<P: Puzzle>(
    variants: &[(&str, &P)],
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<Status, Error> {
    let asked = &request.args.strategies;
    let mut rows = Vec::new();
    let start = start::find(variants[0].1, request)?;
    for &strategy in if asked.is_empty() { &ALL[..] } else { asked } {
        let count = if strategy.uses_heuristic() { variants.len() } else { 1 };
        for &(name, puzzle) in variants.iter().take(count) {
            let is_blind = puzzle.starts().iter().all(|start| puzzle.heuristic(start).is_none());
            if is_blind && strategy.uses_heuristic() && asked.is_empty() {
                continue;
            } else if is_blind && strategy.needs_heuristic() && variants.len() > 1 {
                request.note(format!("{strategy} needs a heuristic, so it has no row for {name}"));
                continue;
            }
            let heuristic = (variants.len() > 1).then(|| strategy.uses_heuristic().then_some(name));
            // Each row has the whole of the timeout.
            let timeout = request.args.timeout.into_iter();
            let search = timeout.fold(request.main_search(puzzle), Search::timeout);
            let search = start.iter().fold(search, Search::starting_at);
            rows.push(Row { heuristic, ..run(&search, strategy)? });
        }
    }
    print(rows, request, reply)
}

fn run<P: Puzzle>(search: &Search<'_, P>, strategy: Strategy) -> Result<Row<'static>, Error> {
    let started = Instant::now();
    let finding = search.find_with(strategy)?;
    let seconds = started.elapsed().as_secs_f64();
    let (status, optimal, reason) = match &finding.answer {
        Answer::Solved(_) => ("solved", Some(true), None),
        Answer::Found(_) => ("found", None, None),
        Answer::Impossible(why) => ("impossible", None, Some(why.to_string())),
        Answer::GaveUp(stop) => ("gave_up", None, Some(Error::gave_up(*stop).to_string())),
    };
    let Effort { expanded, generated, peak_frontier, .. } = finding.effort;
    let solution = finding.answer.solution();
    Ok(Row {
        strategy: strategy.to_string(),
        heuristic: None,
        status,
        length: solution.map(|solution| solution.moves.len()),
        cost: solution.map(|solution| Cost::of(search.puzzle(), solution.cost)),
        units: solution.map(|solution| solution.cost),
        optimal,
        expanded,
        generated,
        peak_frontier,
        seconds,
        reason,
    })
}

fn print(
    mut rows: Vec<Row<'_>>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<Status, Error> {
    let least = rows.iter().filter_map(|row| row.units).min();
    // A heuristic that overestimates can hide a better solution from the strategy that uses it.
    for row in rows.iter_mut().filter(|row| row.optimal == Some(true) && row.units != least) {
        row.status = "found";
        row.optimal = None;
    }
    let is_proved = rows.iter().any(|row| row.optimal == Some(true));
    for row in rows.iter_mut().filter(|row| row.cost.is_some()) {
        row.optimal = if row.units == least { is_proved.then_some(true) } else { Some(false) };
    }
    if request.args.json {
        rows.iter().try_for_each(|row| reply.json(row))?;
    } else {
        print_table(&rows, reply)?;
        let reasons = rows.iter().filter_map(|row| Some((row.reason.as_ref()?, &row.strategy)));
        for (reason, rows) in &reasons.chunk_by(|&(reason, _)| reason) {
            let names = rows.map(|(_, strategy)| strategy).dedup().join(", ");
            request.note(format!("{names}: {reason}"));
        }
    }
    let is_answered = rows.iter().any(|row| row.status != "gave_up");
    Ok(if is_answered { Status::Answered } else { Status::GaveUp })
}

fn print_table(rows: &[Row<'_>], reply: &mut Reply<'_>) -> Result<(), Error> {
    fn or_dash(value: Option<impl ToString>) -> String {
        value.map_or("-".to_owned(), |value| value.to_string())
    }
    let column = |heading: &str, cell: fn(&Row<'_>) -> String| {
        [heading.to_owned()].into_iter().chain(rows.iter().map(cell)).collect_vec()
    };
    let mut words = vec![column("strategy", |row| row.strategy.clone())];
    if rows.iter().any(|row| row.heuristic.is_some()) {
        words.push(column("heuristic", |row| or_dash(row.heuristic.flatten())));
    }
    words.push(column("status", |row| row.status.to_owned()));
    let numbers = [
        column("length", |row| or_dash(row.length)),
        column("cost", |row| or_dash(row.cost)),
        column("optimal", |row| or_dash(row.optimal.map(|best| if best { "yes" } else { "no" }))),
        column("expanded", |row| row.expanded.to_string()),
        column("generated", |row| row.generated.to_string()),
        column("peak_frontier", |row| row.peak_frontier.to_string()),
        column("seconds", |row| format!("{:.3}", row.seconds)),
    ];
    let width = |cells: &[String]| cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
    (0..=rows.len()).try_for_each(|line| {
        let words = words.iter().map(|cells| format!("{:<1$}", cells[line], width(cells)));
        let numbers = numbers.iter().map(|cells| format!("{:>1$}", cells[line], width(cells)));
        reply.print(words.chain(numbers).join("  "))
    })
}
