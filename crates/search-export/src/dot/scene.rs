//! Plans a picture: what is drawn, where, and in how much detail.
//!
//! Detail gives way as the graph grows. Move labels go first, then state labels, and both live on in
//! tooltips. The steps that compare everything with everything run only while labels are drawn.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use search_core::Point;
use search_runner::Watch;

use super::curve::Curve;
use super::lettering::{self, MOVE_FONT, STATE_FONT};
use super::{DotOptions, Edges, Layout};
use crate::ExportError;
use crate::layout::{self, Bounds, Vector};
use crate::outline::{Answer, Labels, Outline};

/// The most states and moves of a picture with labels on its moves, and on its states.
const MOVE_LABELS_UP_TO: (usize, usize) = (100, 1_000);
const STATE_LABELS_UP_TO: (usize, usize) = (400, 4_000);
/// The longest side, in points, that can still be read on a screen or a poster.
const READABLE_SIDE: f64 = 4_000.0;
/// Graphviz keeps some coordinates in 32-bit integers.
const LONGEST_SIDE: f64 = 1e7;
const DOT_SIZE: f64 = 7.0;
/// How far outside a goal its second border lies.
const GOAL_RING: f64 = 4.0;
/// The sideways distance between lines that join the same two states.
const LANE: f64 = 9.0;
const NO_POSITIONS: ExportError = ExportError::Conflict(
    "this instance has no shape of its own to draw: use the levels or the force layout",
);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Dots,
    StateLabels,
    MoveLabels,
}

/// In the order that lines are painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Emphasis {
    Faint,
    Forward,
    Solution,
}

pub(super) struct Line {
    pub(super) edge: EdgeIndex,
    /// The move back, if this line stands for both.
    pub(super) reverse: Option<EdgeIndex>,
    pub(super) emphasis: Emphasis,
    pub(super) curve: Curve,
    pub(super) label_at: Option<Vector>,
}

pub(super) struct Scene<'a> {
    pub(super) outline: &'a Outline,
    pub(super) labels: &'a Labels<'a>,
    pub(super) answer: Answer,
    pub(super) detail: Detail,
    pub(super) layout: Layout,
    /// By node, without a goal's second border.
    pub(super) boxes: Vec<Bounds>,
    pub(super) lines: Vec<Line>,
}

impl<'a> Scene<'a> {
    pub(super) fn plan(
        outline: &'a Outline,
        labels: &'a Labels<'a>,
        positions: Option<Vec<Point>>,
        options: &DotOptions,
        watch: &Watch,
    ) -> Result<Self, ExportError> {
        let (graph, layout) = (&outline.graph, options.layout.unwrap_or_default());
        let fits = |(states, moves)| graph.node_count() <= states && graph.edge_count() <= moves;
        let detail = match (fits(MOVE_LABELS_UP_TO), fits(STATE_LABELS_UP_TO)) {
            (true, _) => Detail::MoveLabels,
            (_, true) => Detail::StateLabels,
            _ => Detail::Dots,
        };
        let (answer, boxes, lines) = (outline.answer()?, Vec::new(), Vec::new());
        let mut scene = Self { outline, labels, answer, detail, layout, boxes, lines };
        let own = positions.as_deref().and_then(layout::of_puzzle);
        let places = match layout {
            Layout::Levels => layout::levels::places(outline, scene.solution(), own.as_deref()),
            Layout::Force => layout::stress::places(outline, watch)?,
            Layout::Puzzle => own.ok_or(NO_POSITIONS)?,
        };
        scene.place_states(places);
        scene.draw_lines(options.edges, watch)?;
        if detail == Detail::MoveLabels {
            scene.label_lines();
        }
        Ok(scene)
    }

    pub(super) fn solution(&self) -> &[EdgeIndex] {
        match &self.answer {
            Answer::Solved { moves, .. } => moves,
            Answer::NoGoal | Answer::Unknown => &[],
        }
    }

    pub(super) fn is_readable(&self) -> bool {
        let size = Bounds::around(self.boxes.iter().map(|state| state.centre)).size;
        self.detail > Detail::Dots && size.x.max(size.y) <= READABLE_SIDE
    }

    /// A move's label, and its cost where costs differ from 1.
    pub(super) fn move_text(&self, edge: EdgeIndex) -> Cow<'a, str> {
        let label = &self.labels.moves[edge.index()];
        if self.outline.has_costs {
            format!("{label} [{}]", self.outline.graph[edge].cost).into()
        } else {
            label.into()
        }
    }

    pub(super) fn move_size(&self, edge: EdgeIndex) -> Vector {
        lettering::size(&lettering::shortened(&self.move_text(edge)), MOVE_FONT)
    }

    fn state_size(&self, label: &str) -> Vector {
        if self.detail == Detail::Dots {
            return Vector::new(DOT_SIZE, DOT_SIZE);
        }
        let text = lettering::size(&lettering::shortened(label), STATE_FONT);
        Vector::new((text.x + 16.0).max(36.0).ceil(), (text.y + 8.0).ceil())
    }

    fn rim(&self, node: NodeIndex) -> Bounds {
        let ring = if self.outline.graph[node].goal { GOAL_RING } else { 0.0 };
        self.boxes[node.index()].grown(ring)
    }

    fn place_states(&mut self, places: Vec<Vector>) {
        let sizes = self.labels.states.iter().map(|label| self.state_size(label)).collect_vec();
        let largest = Bounds::around(sizes.iter().copied().chain([Vector::default()])).size;
        let extent = Bounds::around(places.iter().copied());
        let unit = self.unit(largest, extent.size, &places);
        let fit = |unit: f64, extent: f64| unit.min(LONGEST_SIDE / extent);
        let (across, down) = (fit(unit.x, extent.size.x), fit(unit.y, extent.size.y));
        let corner = extent.centre - extent.size * 0.5;
        let scaled = places.iter().map(|&place| place - corner);
        let centres = scaled.map(|place| Vector::new(place.x * across, place.y * down));
        self.boxes = centres.zip(sizes).map(|(centre, size)| Bounds { centre, size }).collect();
    }

    /// The points that one unit of the layout takes, across and down.
    fn unit(&self, state: Vector, extent: Vector, places: &[Vector]) -> Vector {
        let label = match self.detail {
            Detail::MoveLabels => {
                let sizes = self.outline.graph.edge_indices().map(|edge| self.move_size(edge));
                Bounds::around(sizes.chain([Vector::default()])).size
            }
            _ => Vector::default(),
        };
        if self.layout == Layout::Levels {
            let gap = if self.detail == Detail::Dots { 5.0 } else { 22.0 };
            let across = (state.x + gap).max(label.x * 2.0 + gap);
            // Wide rows are set further apart, or their lines would lie almost flat.
            let steep = across * extent.x / (extent.y + 1.0) / 3.0;
            return Vector::new(across, (state.y + label.y + 26.0).max(steep));
        }
        let mut unit = state.x.max(state.y) + label.x * 0.7 + 14.0;
        if self.detail > Detail::Dots {
            let clear = state + Vector::new(10.0, 10.0);
            let pairs = places.iter().array_combinations().map(|[&a, &b]| a - b);
            let needed = pairs.map(|apart| (clear.x / apart.x.abs()).min(clear.y / apart.y.abs()));
            unit = needed.fold(unit, f64::max).min(unit * 4.0);
        }
        Vector::new(unit, unit)
    }

    fn draw_lines(&mut self, edges: Edges, watch: &Watch) -> Result<(), ExportError> {
        let (outline, graph) = (self.outline, &self.outline.graph);
        let solution: HashSet<_> = self.solution().iter().copied().collect();
        let merge = edges == Edges::All && outline.is_reversible();
        let emphasised = graph.edge_references().map(|edge| match edge.id() {
            id if solution.contains(&id) => (Emphasis::Solution, edge),
            _ if outline.leads_deeper(edge) => (Emphasis::Forward, edge),
            _ => (Emphasis::Faint, edge),
        });
        let shown = emphasised.filter(|line| edges == Edges::All || line.0 > Emphasis::Faint);

        let mut lines: Vec<Line> = Vec::new();
        let mut awaiting: HashMap<_, Vec<usize>> = HashMap::new();
        let mut lanes: HashMap<_, usize> = HashMap::new();
        // The boldest lines choose first, so they run straightest and point the way that they lead.
        for (emphasis, edge) in shown.sorted_by_key(|line| std::cmp::Reverse(line.0)) {
            watch.check()?;
            let (from, to, cost) = (edge.source(), edge.target(), edge.weight().cost);
            if let Some(line) = awaiting.get_mut(&(from, to, cost)).and_then(Vec::pop) {
                lines[line].reverse = Some(edge.id());
                continue;
            }
            if merge && from != to {
                awaiting.entry((to, from, cost)).or_default().push(lines.len());
            }
            let lane = lanes.entry((from.min(to), from.max(to))).or_default();
            let curve = self.route(from, to, *lane).between(self.rim(from), self.rim(to));
            *lane += 1;
            // Where every move can be undone, none is a lesser one.
            let emphasis = if merge { emphasis.max(Emphasis::Forward) } else { emphasis };
            lines.push(Line { edge: edge.id(), reverse: None, emphasis, curve, label_at: None });
        }
        self.lines = lines;
        Ok(())
    }

    /// The straightest curve that runs through the fewest states, for the `lane`-th line of a pair.
    fn route(&self, from: NodeIndex, to: NodeIndex, lane: usize) -> Curve {
        if from == to {
            return Curve::looped(self.rim(from), lane);
        }
        let (start, end) = (self.boxes[from.index()].centre, self.boxes[to.index()].centre);
        let least = LANE * lane as f64;
        let length = (end - start).length();
        if self.detail == Detail::Dots {
            let along_a_row = self.layout == Layout::Levels && start.y == end.y;
            return Curve::bowed(
                start,
                end,
                least / 3.0 + if along_a_row { length.sqrt() } else { 0.0 },
            );
        }
        let step = 10.0 + length.sqrt() * 0.7;
        // In a puzzle's own shape a line bows outwards first, which keeps the inside clear.
        let middle = Bounds::around(self.boxes.iter().map(|state| state.centre)).centre;
        let [left, right] = [1.0, -1.0].map(|bow| Curve::bowed(start, end, bow).at(0.5) - middle);
        let side = if self.layout == Layout::Puzzle && right.length() > left.length() {
            -1.0
        } else {
            1.0
        };
        let mut best = (usize::MAX, Curve::bowed(start, end, least));
        for steps in [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0] {
            let curve = Curve::bowed(start, end, side * (steps * step + least.copysign(steps)));
            let others = self.outline.graph.node_indices().filter(|&n| n != from && n != to);
            let hits = curve.hits(others.map(|node| self.rim(node).grown(3.0)));
            if hits < best.0 {
                best = (hits, curve);
            }
            if hits == 0 {
                break;
            }
        }
        best.1
    }

    /// Sets each label beside its line where it covers nothing; one with no such place is left out.
    fn label_lines(&mut self) {
        let mut taken = self.outline.graph.node_indices().map(|node| self.rim(node)).collect_vec();
        let bold = self.lines.iter().take_while(|line| line.emphasis > Emphasis::Faint);
        let ink = bold.clone().flat_map(|line| line.curve.probes()).collect_vec();
        for n in 0..bold.count() {
            let Line { edge, curve, emphasis, .. } = self.lines[n];
            let size = self.move_size(edge);
            let spots = [0.45, 0.3, 0.6, 0.2, 0.75].into_iter().cartesian_product([1.0, -1.0]);
            let spots = spots.map(|(t, side)| {
                let normal = (curve.at(t + 0.01) - curve.at(t)).unit().turned() * side;
                let clear = (normal.x.abs() * size.x + normal.y.abs() * size.y) / 2.0 + 4.0;
                Bounds { centre: curve.at(t) + normal * clear, size }
            });
            let free = spots.filter(|spot| !taken.iter().any(|other| other.overlaps(*spot)));
            let inked =
                free.map(|spot| (ink.iter().filter(|&&at| spot.contains(at)).count(), spot));
            let best = inked.min_by_key(|&(ink, _)| ink);
            if let Some((_, spot)) =
                best.filter(|best| best.0 < 3 || emphasis == Emphasis::Solution)
            {
                self.lines[n].label_at = Some(spot.centre);
                taken.push(spot.grown(2.0));
            }
        }
    }
}
