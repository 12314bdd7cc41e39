//! `steps`: a line for each expansion of a strategy, or its search tree.

use std::path::Path;

use itertools::Itertools;
use search_core::Puzzle;
use search_core::text::as_cell;
use search_export::{Format, SearchTree};
use search_runner::{Answer, Search, Step, Strategy};
use serde::Serialize;

use crate::error::Error;
use crate::reply::{Cost, Reply};
use crate::request::Request;

#[derive(Serialize)]
struct Line<'a> {
    step: u64,
    state: String,
    g: Cost,
    h: Option<Cost>,
    f: Cost,
    frontier: Vec<&'a str>,
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let puzzle = search.puzzle();
    let args = request.args;
    let Some(&strategy) = args.strategies.first() else {
        return Err(Error::new("steps needs --strategy NAME, as in --strategy bfs"));
    };
    if args.has_output {
        return draw(search, strategy, args.output.as_deref(), reply);
    }
    let mut steps = search.steps(strategy)?;
    if reply.terminal.is_some() && !args.json {
        reply.print("step\tstate\tg\th\tf\tfrontier [f]")?;
    }
    while let Some(Step { number, node, .. }) = steps.next() {
        let waiting = steps.frontier()?.into_iter();
        let frontier = waiting.map(|node| (puzzle.state_label(&node.state), node.f)).collect_vec();
        let state = puzzle.state_label(&node.state);
        let f = Cost(node.f.decimal());
        let g = Cost::of(puzzle, node.g);
        let h = node.h.map(|h| Cost::of(puzzle, h));
        if args.json {
            let frontier = frontier.iter().map(|(state, _)| state.as_str()).collect();
            reply.json(Line { step: number, state, g, h, f, frontier })?;
        } else {
            let h = h.map_or("-".to_owned(), |h| h.to_string());
            let frontier = frontier.iter().map(|(state, f)| format!("{state} [{f}]")).join("  ");
            let [state, frontier] = [&state, &frontier].map(|text| as_cell(text));
            reply.print(format_args!("{number}\t{state}\t{g}\t{h}\t{f}\t{frontier}"))?;
        }
    }
    let finding = steps.finish()?;
    match &finding.answer {
        Answer::GaveUp(stop) => return Err(Error::gave_up(*stop)),
        Answer::Impossible(why) => request.note(why),
        Answer::Solved(solution) | Answer::Found(solution) => {
            let goal = puzzle.state_label(&solution.states[solution.moves.len()]);
            let is_best = matches!(finding.answer, Answer::Solved(_));
            let doubt = if is_best { "" } else { ", which is not proved best" };
            let cost = Cost::of(puzzle, solution.cost);
            request.note(format!("reached the goal {goal} at cost {cost}{doubt}"));
        }
    }
    Ok(())
}

fn draw<P: Puzzle>(
    search: &Search<'_, P>,
    strategy: Strategy,
    file: Option<&Path>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let format = format_of(file)?;
    let tree = SearchTree::new(search, strategy)?.titled(reply.caption.as_str());
    reply.document(file, |out| match format {
        Some(format) => Ok(tree.render(format, out)?),
        None => Ok(tree.write_dot(out)?),
    })
}

/// `None` is DOT.
fn format_of(file: Option<&Path>) -> Result<Option<Format>, Error> {
    let extension = file.map(|path| path.extension().unwrap_or_default().to_ascii_lowercase());
    match extension.as_ref().map(|extension| extension.to_string_lossy()).as_deref() {
        None | Some("dot" | "gv") => Ok(None),
        Some("svg") => Ok(Some(Format::Svg)),
        Some("png") => Ok(Some(Format::Png)),
        Some("pdf") => Ok(Some(Format::Pdf)),
        Some(_) => Err(Error::new("the file for -o must end in .dot, .svg, .png or .pdf")),
    }
}
