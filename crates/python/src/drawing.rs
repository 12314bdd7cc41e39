//! State graphs and search trees as documents.

use puzzle_search::export::{
    DotOptions, Edges, ExplorerOptions, Format, Layout, SearchTree, StateGraph,
};
use puzzle_search::{Search, Strategy};
use pyo3::prelude::*;

use crate::any_puzzle::AnyPuzzle;
use crate::error::Failure;
use crate::options::choice;

/// A file's extension, and the title in it.
#[derive(FromPyObject)]
pub(crate) struct Request(String, String);

/// The look of a state graph.
#[derive(FromPyObject)]
pub(crate) struct Style {
    layout: Option<String>,
    edges: String,
    plain: bool,
    pictures: bool,
    hide_solution: bool,
}

impl Style {
    fn dot_options(&self) -> PyResult<DotOptions> {
        let edges = [("all", Edges::All), ("forward", Edges::Forward)];
        let layouts =
            [("levels", Layout::Levels), ("puzzle", Layout::Puzzle), ("force", Layout::Force)];
        let mut options = DotOptions::default().edges(choice("edges", &self.edges, &edges)?);
        if let Some(layout) = &self.layout {
            options = options.layout(choice("layout", layout, &layouts)?);
        }
        let options = if self.pictures { options.pictures() } else { options };
        Ok(if self.plain { options.plain() } else { options })
    }
}

/// `None` is DOT.
fn image_format(extension: &str) -> PyResult<Option<Format>> {
    let svg = Some(Format::Svg);
    let png = Some(Format::Png);
    let pdf = Some(Format::Pdf);
    let formats = [("dot", None), ("svg", svg), ("png", png), ("pdf", pdf)];
    choice("the format", extension, &formats)
}

/// Does one part of the work on a document. The caller has released the interpreter's lock, so that
/// other threads run while Graphviz does, and a part that calls Python often takes it only once.
fn part<T>(puzzle: &AnyPuzzle, work: impl FnOnce() -> T) -> T {
    if puzzle.calls_python() { Python::attach(|_| work()) } else { work() }
}

pub(crate) fn graph(
    search: &Search<'_, AnyPuzzle>,
    Request(extension, title): &Request,
    style: &Style,
) -> Result<Vec<u8>, Failure> {
    let puzzle = search.puzzle();
    let dot_options = style.dot_options()?;
    let graph = part(puzzle, || StateGraph::new(search))?.titled(title);
    let mut out = Vec::new();
    match extension.as_str() {
        "json" => part(puzzle, || graph.write_json(&mut out)),
        "html" => {
            let options = ExplorerOptions::default();
            let options = if style.hide_solution { options.hide_solution() } else { options };
            part(puzzle, || graph.write_explorer(&options, &mut out))
        }
        _ => {
            let format = image_format(extension)?;
            let drawing = part(puzzle, || graph.drawing(&dot_options))?;
            match format {
                Some(format) => drawing.render(format, &mut out),
                None => part(puzzle, || drawing.write_dot(&mut out)),
            }
        }
    }?;
    Ok(out)
}

pub(crate) fn tree(
    search: &Search<'_, AnyPuzzle>,
    Request(extension, title): &Request,
    strategy: Strategy,
) -> Result<Vec<u8>, Failure> {
    let tree = part(search.puzzle(), || SearchTree::new(search, strategy))?.titled(title);
    let mut out = Vec::new();
    match image_format(extension)? {
        Some(format) => tree.render(format, &mut out),
        None => tree.write_dot(&mut out),
    }?;
    Ok(out)
}
