//! The puzzle's own pictures, drawn over the nodes of a graph.

use std::io::{self, Write};

use petgraph::graph::NodeIndex;
use search_core::Picture;

use crate::error::ExportError;
use crate::formats::dot::marks;
use crate::formats::dot::syntax::Quoted::Tooltip;
use crate::graphics::figure::{self, BoxCount, Figure};
use crate::layout::vector::Vector;
use crate::model::graph::LabelledGraph;
use crate::output::Output;

const MAX_STATES: usize = 400;
/// The space between a picture and its node's border.
const PADDING: f64 = 7.0;
/// A graph is read on a screen, where the least size for print is too small.
const ENLARGEMENT: f64 = 1.3;
const NO_PICTURES: ExportError =
    ExportError::Conflict("this puzzle has no pictures of its states, only labels");

pub(super) struct Pictures {
    by_node: Vec<Option<Picture>>,
    /// A whole number of points, because Graphviz rounds sizes to those.
    unit: f64,
}

impl Pictures {
    pub(super) fn new(graph: LabelledGraph<'_>) -> Result<Self, ExportError> {
        if graph.node_count() > MAX_STATES {
            let of = "states with pictures; keep the first levels with --depth N";
            return Err(ExportError::TooLarge { limit: MAX_STATES, of });
        }
        let mut by_node = Vec::new();
        let mut boxes = BoxCount::default();
        for node in graph.node_indices() {
            graph.watch.check()?;
            let picture = graph.labels.picture(node);
            picture.iter().try_for_each(|picture| boxes.add(picture))?;
            by_node.push(picture);
        }
        let unit = by_node.iter().flatten().map(figure::least_unit).reduce(f64::max);
        Ok(Self { unit: (unit.ok_or(NO_PICTURES)? * ENLARGEMENT).ceil(), by_node })
    }

    /// `None` for a state without a picture.
    pub(super) fn node_size(&self, node: NodeIndex) -> Option<Vector> {
        let size = figure::size(self.by_node[node.index()].as_ref()?) * self.unit;
        Some(size + Vector::new(PADDING, PADDING) * 2.0)
    }

    pub(super) fn write(
        &self,
        node: NodeIndex,
        centre: Vector,
        tooltip: &str,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let Some(picture) = &self.by_node[node.index()] else { return Ok(()) };
        let centre = Vector::new(centre.x, -centre.y);
        let mut drawn = Vec::new();
        Figure { picture, before: None, centre, unit: self.unit }.draw(&mut drawn);
        writeln!(out, "  {{ node [{} tooltip={}]", marks::DEFAULTS, Tooltip(tooltip))?;
        marks::write_marks(&format!("picture{}", node.index()), &drawn, 0.0, 1.0, out)?;
        writeln!(out, "  }}")
    }
}
