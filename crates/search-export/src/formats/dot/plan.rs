//! Everything that a picture shows, and where.

use crate::analysis::solution::Solution;
use crate::error::ExportError;
use crate::formats::dot::lines::Lines;
use crate::formats::dot::nodes::Nodes;
use crate::formats::dot::options::{DotOptions, Layout};
use crate::formats::dot::pictures::Pictures;
use crate::layout::{levels, puzzle, stress};
use crate::model::graph::LabelledGraph;

const NO_POSITIONS: ExportError = ExportError::Conflict(
    "this instance has no shape of its own to draw: use the levels or the force layout",
);

pub(super) struct Plan<'a> {
    pub(super) graph: LabelledGraph<'a>,
    pub(super) solution: Solution,
    pub(super) nodes: Nodes<'a>,
    pub(super) pictures: Option<Pictures>,
    pub(super) lines: Lines<'a>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(graph: LabelledGraph<'a>, options: &DotOptions) -> Result<Self, ExportError> {
        let pictures = options.pictures.then(|| Pictures::new(graph)).transpose()?;
        let solution = Solution::find(graph)?;
        let layout = options.layout.unwrap_or_default();
        let positions = match layout {
            Layout::Levels => {
                let initial = puzzle::positions(graph)?;
                levels::positions(graph, Some(&solution), initial.as_deref())?
            }
            Layout::Force => stress::positions(graph)?,
            Layout::Puzzle => puzzle::positions(graph)?.ok_or(NO_POSITIONS)?,
        };
        let nodes = Nodes::place(graph, layout, positions, pictures.as_ref())?;
        let lines = Lines::route(graph, &nodes, &solution, options.edges)?;
        Ok(Self { graph, solution, nodes, pictures, lines })
    }
}
