//! The size and position of each state in a picture, in points.
//!
//! A larger graph gets less detail: first the move labels are dropped and then the state labels,
//! though both stay as tooltips. The steps that take quadratic time run only while there are labels.

use itertools::Itertools;
use petgraph::graph::NodeIndex;
use search_runner::Error;

use crate::formats::dot::options::Layout;
use crate::formats::dot::pictures::Pictures;
use crate::formats::dot::text::{self, STATE_FONT};
use crate::layout::vector::{Bounds, Vector};
use crate::limits;
use crate::model::graph::LabelledGraph;

/// The most states and moves in a picture that labels its moves.
const MOVE_LABELS_UP_TO: (usize, usize) = (100, 1_000);
/// The most states and moves in a picture that labels its states.
const STATE_LABELS_UP_TO: (usize, usize) = (400, 4_000);
/// The longest side that can still be read on a screen or a poster.
const READABLE_SIDE: f64 = 4_000.0;
/// Graphviz keeps some coordinates in 32-bit integers.
const MAX_SIDE: f64 = 1e7;
const DOT_SIZE: f64 = 7.0;
/// The gap between a goal's two borders.
const GOAL_RING: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Dots,
    StateLabels,
    MoveLabels,
}

pub(super) struct Nodes<'a> {
    graph: LabelledGraph<'a>,
    pub(super) detail: Detail,
    pub(super) layout: Layout,
    /// By node, without a goal's second border.
    pub(super) boxes: Vec<Bounds>,
}

impl<'a> Nodes<'a> {
    /// Scales a layout's positions to make room for the labels.
    pub(super) fn place(
        graph: LabelledGraph<'a>,
        layout: Layout,
        positions: Vec<Vector>,
        pictures: Option<&Pictures>,
    ) -> Result<Self, Error> {
        let fits = |(states, moves)| graph.node_count() <= states && graph.edge_count() <= moves;
        let detail = match (fits(MOVE_LABELS_UP_TO), fits(STATE_LABELS_UP_TO)) {
            (true, _) => Detail::MoveLabels,
            (_, true) => Detail::StateLabels,
            _ if pictures.is_some() => Detail::StateLabels,
            _ => Detail::Dots,
        };
        let size = |node| {
            if detail == Detail::Dots {
                return Vector::new(DOT_SIZE, DOT_SIZE);
            }
            if let Some(size) = pictures.and_then(|pictures| pictures.node_size(node)) {
                return size;
            }
            let text = text::size(&graph.labels.state_label(node), STATE_FONT);
            Vector::new((text.x + 16.0).max(36.0).ceil(), (text.y + 8.0).ceil())
        };
        let boxes = graph.node_indices().zip(positions);
        let boxes = boxes.map(|(node, centre)| Bounds { centre, size: size(node) });
        let mut nodes = Self { graph, detail, layout, boxes: limits::collect(boxes, graph.watch)? };

        let extent = nodes.extent();
        let scale = nodes.scale(extent.size);
        let across = scale.x.min(MAX_SIDE / extent.size.x);
        let down = scale.y.min(MAX_SIDE / extent.size.y);
        let corner = extent.centre - extent.size * 0.5;
        for Bounds { centre, .. } in &mut nodes.boxes {
            *centre = Vector::new((centre.x - corner.x) * across, (centre.y - corner.y) * down);
        }
        Ok(nodes)
    }

    /// The points that one unit of the layout takes, across and down.
    fn scale(&self, extent: Vector) -> Vector {
        let state = largest(self.boxes.iter().map(|node| node.size));
        let labelled =
            self.graph.edge_references().take_while(|_| self.detail == Detail::MoveLabels);
        let label = largest(labelled.map(|edge| text::move_size(self.graph, edge)));
        if self.layout == Layout::Levels {
            let gap = if self.detail == Detail::Dots { 5.0 } else { 22.0 };
            let across = (state.x + gap).max(label.x * 2.0 + gap);
            // Wide rows are set further apart, or their lines would lie almost flat.
            let steep = across * extent.x / (extent.y + 1.0) / 3.0;
            return Vector::new(across, (state.y + label.y + 26.0).max(steep));
        }
        let mut scale = state.x.max(state.y) + label.x * 0.7 + 14.0;
        if self.detail > Detail::Dots {
            // Spread the closest two states until their boxes are apart, within reason.
            let clear = state + Vector::new(10.0, 10.0);
            let pairs = self.boxes.iter().array_combinations().map(|[a, b]| a.centre - b.centre);
            let needed = pairs.map(|apart| (clear.x / apart.x.abs()).min(clear.y / apart.y.abs()));
            scale = needed.fold(scale, f64::max).min(scale * 4.0);
        }
        Vector::new(scale, scale)
    }

    /// The bounding box of the nodes' centres.
    pub(super) fn extent(&self) -> Bounds {
        Bounds::around(self.boxes.iter().map(|node| node.centre))
    }

    pub(super) fn is_readable(&self) -> bool {
        let size = self.extent().size;
        self.detail > Detail::Dots && size.x.max(size.y) <= READABLE_SIDE
    }

    /// A node's box, with a goal's second border.
    pub(super) fn border(&self, node: NodeIndex) -> Bounds {
        self.boxes[node.index()].grown(if self.graph[node].goal { GOAL_RING } else { 0.0 })
    }
}

/// The greatest width and the greatest height.
fn largest(sizes: impl Iterator<Item = Vector>) -> Vector {
    Bounds::around(sizes.chain([Vector::default()])).size
}
