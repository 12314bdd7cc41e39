//! The page's data, as JSON. `page/model/data.js` declares the same shape as the type `Data`.
//!
//! To keep the page small, whatever repeats (boxes, backdrops, moves, renamings) is written once and
//! referred to by index, and records are arrays. Costs are strings, because a JavaScript number
//! cannot hold every `u64`.

use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef as _;
use search_core::{Gesture, GoalLabel, Paint, Picture, Rectangle};
use search_runner::{Error, Watch};
use serde::Serialize;

use crate::analysis::distances::GoalDistances;
use crate::analysis::summary::{MovesToGoal, StateKind};
use crate::error::ExportError;
use crate::formats::explorer::playable::Playable;
use crate::formats::explorer::views::{Move, View, Views};
use crate::layout::vector::{Bounds, Vector};
use crate::layout::{levels, puzzle, stress};
use crate::limits;
use crate::model::graph::LabelledGraph;
use crate::output::{JsonObject, Output};

/// Coordinates are written as integers, in which neighbours are about this far apart.
const GRID: f64 = 20.0;
/// A larger graph gets no force layout, which would take most of the time.
const MAX_FORCE_NODES: usize = 100_000;
/// Up to this many nodes, `page/graph/labels.js` shows every name.
const MAX_NAMED_NODES: usize = 50;
/// A screen's height as a share of its width, and the most that a force layout is bent to fit it.
const SCREEN_SHAPE: f64 = 0.7;
const MAX_STRETCH: f64 = 1.6;

#[derive(Serialize)]
pub(super) struct Layout {
    name: &'static str,
    /// `x` and `y` of each node in turn, with `y` downwards.
    coordinates: Vec<i64>,
}

impl Layout {
    fn new(name: &'static str, positions: &[Vector], watch: &Watch) -> Result<Self, Error> {
        let mut coordinates = limits::with_capacity(2 * positions.len(), watch)?;
        let values = positions.iter().flat_map(|position| [position.x, -position.y]);
        coordinates.extend(values.map(|value| (value * GRID).round() as i64));
        Ok(Self { name, coordinates })
    }
}

/// The layouts to choose from. The page opens with the first.
pub(super) fn layouts(graph: LabelledGraph<'_>) -> Result<Vec<Layout>, Error> {
    let watch = graph.watch;
    let force = (graph.node_count() <= MAX_FORCE_NODES)
        .then(|| Layout::new("Force", &force_positions(graph)?, watch))
        .transpose()?;
    let own = puzzle::positions(graph)?;
    let mut levels = levels::positions(graph, None, own.as_deref())?;
    // Wide rows are set further apart, so that the whole has about the shape of a screen.
    let size = Bounds::around(levels.iter().copied()).size;
    let stretch = (SCREEN_SHAPE * size.x / size.y.max(1.0)).max(0.7);
    levels.iter_mut().for_each(|position| position.y *= stretch);
    let own = own.map(|own| Layout::new("Puzzle", &own, watch)).transpose()?;
    Ok(own.into_iter().chain(force).chain([Layout::new("Levels", &levels, watch)?]).collect())
}

/// A flat layout of a small graph is made taller, which gives its names the room that a screen has.
fn force_positions(graph: LabelledGraph<'_>) -> Result<Vec<Vector>, Error> {
    let mut positions = stress::positions(graph)?;
    if graph.node_count() <= MAX_NAMED_NODES {
        let size = Bounds::around(positions.iter().copied()).size;
        let stretch = (SCREEN_SHAPE * size.x / size.y.max(1.0)).clamp(1.0, MAX_STRETCH);
        positions.iter_mut().for_each(|position| position.y *= stretch);
    }
    Ok(positions)
}

/// A node's distance to a goal.
#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum DistanceRow {
    /// The usual case, in few bytes: exactly this many moves, in a puzzle without costs.
    Moves(u64),
    /// The moves and cost of the best path on the page, if there is one, and a lower bound if the
    /// states left out could hold a better one.
    Other { path: Option<(u64, String)>, at_least: Option<String> },
}

impl DistanceRow {
    fn new(distances: &GoalDistances<'_>, node: NodeIndex, has_costs: bool) -> Self {
        match (distances.inside(node), distances.lower_bound(node)) {
            (Some(distance), None) if !has_costs => Self::Moves(distance.moves),
            (inside, bound) => Self::Other {
                path: inside.map(|distance| (distance.moves, distance.cost.to_string())),
                at_least: bound.map(|cost| cost.to_string()),
            },
        }
    }
}

/// The label; the picture; each move's action, view and order; the best move.
#[derive(Serialize)]
struct ViewRow(String, Vec<usize>, Vec<Option<usize>>, Option<usize>);

#[derive(Serialize)]
struct BoxRow(u16, u16, u16, u16, String, String, bool);

/// What many pictures have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Scene {
    size: (u16, u16),
    backdrop: Option<Arc<[Rectangle]>>,
}

impl Scene {
    /// As `==`, except that it reads no box, and so may miss an equal backdrop.
    fn is_shared_with(&self, other: &Self) -> bool {
        let address = |scene: &Self| scene.backdrop.as_ref().map(Arc::as_ptr);
        self.size == other.size && address(self) == address(other)
    }
}

/// A move, apart from where it leads.
#[derive(PartialEq, Eq, Hash)]
struct Action {
    label: String,
    cost: u64,
    /// The two places of each gesture.
    gestures: Vec<[usize; 2]>,
}

/// The values that views refer to by index.
#[derive(Default)]
struct Tables {
    scenes: IndexSet<Scene>,
    boxes: IndexSet<Rectangle>,
    places: IndexSet<Rectangle>,
    actions: IndexSet<Action>,
    orders: IndexSet<Vec<usize>>,
}

fn intern<T: Hash + Eq>(table: &mut IndexSet<T>, value: T) -> usize {
    table.insert_full(value).0
}

impl Tables {
    /// The scene and then the boxes; empty for no picture.
    fn picture(&mut self, picture: Option<Picture>) -> Vec<usize> {
        let Some(Picture { width, height, boxes, backdrop, .. }) = picture else {
            return Vec::new();
        };
        let scene = Scene { size: (width, height), backdrop };
        // Hashing a large backdrop for every state would take most of the time.
        let is_first = self.scenes.first().is_some_and(|first| first.is_shared_with(&scene));
        let scene = if is_first { 0 } else { intern(&mut self.scenes, scene) };
        let boxes = boxes.into_iter().map(|piece| intern(&mut self.boxes, piece));
        [scene].into_iter().chain(boxes).collect()
    }

    fn row(&mut self, view: View, best: Option<usize>) -> ViewRow {
        let picture = self.picture(view.picture);
        let moves = view.moves.into_iter().flat_map(|Move { label, cost, gestures, target }| {
            let places = |Gesture { from, to }| [from, to].map(|at| intern(&mut self.places, at));
            let gestures = gestures.into_iter().map(places).collect();
            let action = intern(&mut self.actions, Action { label, cost, gestures });
            let target = target.map(|target| (target.view, intern(&mut self.orders, target.order)));
            let (view, order) = target.unzip();
            [Some(action), view, order]
        });
        ViewRow(view.label, picture, moves.collect(), best)
    }
}

pub(super) fn write(
    graph: LabelledGraph<'_>,
    puzzle: &dyn Playable,
    hides_solution: bool,
    layouts: Vec<Layout>,
    out: &mut Output<'_>,
) -> Result<(), ExportError> {
    let LabelledGraph { title, labels, has_costs, .. } = graph;
    let distances = GoalDistances::new(graph)?;
    let starts = graph.starts().filter_map(|start| Some((distances.inside(start)?, start)));
    let mut json = JsonObject::begin(out)?;
    json.field("grid", GRID)?;
    json.field("title", title)?;
    json.field("isCut", graph.is_cut())?;
    json.field("hasCosts", has_costs)?;
    json.field("costDecimals", labels.cost_decimals())?;
    json.field("hidesSolution", hides_solution)?;
    json.field("usage", puzzle.usage())?;
    let goal = labels.goal_label();
    json.field("hasGoal", goal != GoalLabel::NoGoal)?;
    json.field("goalText", if let GoalLabel::Text(text) = goal { Some(text) } else { None })?;
    // A proof about the puzzle's own starts does not hold for a search that began elsewhere.
    json.field("obstruction", puzzle.obstruction().filter(|_| graph.goals().next().is_none()))?;
    json.field("start", starts.min().map_or(0, |(_, start)| start.index()))?;
    json.field("layouts", layouts)?;
    json.array("levels", graph.levels().map(|level| Ok(level.len())))?;
    json.array("goals", graph.goals().map(|goal| Ok(goal.index())))?;
    json.field("hardest", hardest(graph)?)?;
    let distance = |node| Ok(DistanceRow::new(&distances, node, has_costs));
    json.array("distances", graph.node_indices().map(distance))?;

    let mut views = Views::new(graph, puzzle);
    let mut tables = Tables::default();
    let row = |view: View| {
        // Equal states may list their moves in different orders, so the move is found by its effect.
        let best = distances.first_edge(view.node).and_then(|edge| {
            view.moves.iter().position(|Move { cost, target, .. }| {
                *cost == edge.weight().cost
                    && target.as_ref().is_some_and(|target| target.node == edge.target())
            })
        });
        tables.row(view, best)
    };
    json.array("views", views.by_ref().map_ok(row))?;
    json.field("hasStandIns", views.has_stand_ins)?;
    json.array("extraViewNodes", views.extra_nodes().map(Ok))?;
    json.field("goalPicture", tables.picture(puzzle.goal_picture()))?;
    let scene_row = |scene: &Scene| {
        let backdrop = scene.backdrop.as_deref().unwrap_or_default();
        Ok((scene.size, backdrop.iter().map(box_row).collect_vec()))
    };
    json.array("scenes", tables.scenes.iter().map(scene_row))?;
    json.array("boxes", tables.boxes.iter().map(|piece| Ok(box_row(piece))))?;
    json.array("places", tables.places.iter().map(|place| Ok(box_row(place))))?;
    let actions = tables.actions.iter();
    json.array("actions", actions.map(|it| Ok((&it.label, it.cost.to_string(), &it.gestures))))?;
    json.array("orders", tables.orders.iter().map(Ok))?;
    json.end()
}

/// The hardest states as `analyze` lists them, and the moves that they need. The states left out of
/// a part may be harder still, so it has none.
fn hardest(graph: LabelledGraph<'_>) -> Result<Option<(Vec<usize>, u32)>, ExportError> {
    if graph.is_cut() {
        return Ok(None);
    }
    let distances = MovesToGoal::new(graph)?;
    let nodes = distances.list(StateKind::Hardest).into_iter().map(NodeIndex::index).collect();
    Ok(distances.most.map(|moves| (nodes, moves)))
}

fn box_row(piece: &Rectangle) -> BoxRow {
    let class = match piece.paint {
        Paint::Ground => "ground".to_owned(),
        Paint::Wall => "wall".to_owned(),
        Paint::Target => "target".to_owned(),
        Paint::Water => "water".to_owned(),
        Paint::Hero => "piece hero".to_owned(),
        Paint::Piece(colour) => format!("piece colour{}", colour % 8),
        _ => "text".to_owned(),
    };
    BoxRow(piece.x, piece.y, piece.width, piece.height, class, piece.label.clone(), piece.is_joined)
}
