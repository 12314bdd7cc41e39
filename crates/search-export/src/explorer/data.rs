//! All that the page knows, as JSON. `page/puzzle.js` declares the same shape.
//!
//! The page has to be small enough to mail, so whatever repeats (boxes, move labels, renamings) is
//! written once and referred to by index, and records are arrays. Costs are strings, because a
//! JavaScript number cannot hold every `u64`.

use std::hash::Hash;

use indexmap::IndexSet;
use itertools::Itertools;
use search_core::{Paint, Point, Rectangle};
use search_runner::{Error, Watch};
use serde::Serialize;

use super::views::{Step, View, Views};
use crate::layout::{self, Bounds, Vector};
use crate::outline::Outline;
use crate::remaining::{self, Remaining, Way};

/// Places are whole numbers, this many to the distance between neighbours.
const GRID: f64 = 20.0;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    title: &'a str,
    is_cut: bool,
    has_costs: bool,
    has_stand_ins: bool,
    levels: Vec<usize>,
    start: usize,
    goals: Vec<usize>,
    outlooks: Vec<Outlook>,
    grid: f64,
    layouts: Vec<Placement>,
    views: Vec<ViewRow<'a>>,
    extra_view_nodes: Vec<usize>,
    sizes: Vec<(u16, u16)>,
    boxes: Vec<BoxRow<'a>>,
    actions: Vec<(&'a str, String)>,
    orders: Vec<&'a [usize]>,
}

#[derive(Serialize)]
struct Placement {
    name: &'static str,
    /// `x` and `y` of each node in turn, with `y` downwards.
    places: Vec<i64>,
}

/// The label; the size and then the boxes; each move's action, view and order; the best move.
#[derive(Serialize)]
struct ViewRow<'a>(&'a str, Vec<usize>, Vec<Option<usize>>, Option<usize>);

#[derive(Serialize)]
struct BoxRow<'a>(u16, u16, u16, u16, String, &'a str);

/// What is known of the way from a node to a goal.
#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Outlook {
    /// The usual case, in few bytes: exactly this many moves, in a puzzle without costs.
    Moves(u64),
    /// The best way on the page, if any, and a bound if the cut could hide a better one.
    Other { way: Option<(u64, String)>, at_least: Option<String> },
}

impl Outlook {
    fn new(remaining: Remaining, has_costs: bool) -> Self {
        let at_least = match remaining {
            Remaining::Exactly(way) if !has_costs => return Self::Moves(way.distance.moves),
            Remaining::Unknown { at_least, .. } => Some(at_least.to_string()),
            _ => None,
        };
        let way = remaining.way().map(|way| (way.distance.moves, way.distance.cost.to_string()));
        Self::Other { way, at_least }
    }
}

#[derive(Default)]
struct Tables<'a> {
    sizes: IndexSet<(u16, u16)>,
    boxes: IndexSet<&'a Rectangle>,
    actions: IndexSet<(&'a str, u64)>,
    orders: IndexSet<&'a [usize]>,
}

fn index_in<T: Hash + Eq>(table: &mut IndexSet<T>, value: T) -> usize {
    table.insert_full(value).0
}

impl<'a> Tables<'a> {
    fn row(&mut self, view: &'a View, best: Option<usize>) -> ViewRow<'a> {
        let mut picture = Vec::new();
        if let Some(drawn) = &view.look.picture {
            picture.push(index_in(&mut self.sizes, (drawn.width, drawn.height)));
            picture.extend(drawn.boxes.iter().map(|piece| index_in(&mut self.boxes, piece)));
        }
        let moves = view.moves.iter().flat_map(|step| {
            let action = index_in(&mut self.actions, (&step.label, step.cost));
            let order = step.to.as_ref().map(|to| index_in(&mut self.orders, &to.order));
            [Some(action), step.to.as_ref().map(|to| to.view), order]
        });
        ViewRow(&view.look.label, picture, moves.collect(), best)
    }
}

pub(super) fn json(
    title: &str,
    outline: &Outline,
    views: &Views,
    positions: Option<Vec<Point>>,
    watch: &Watch,
) -> Result<String, Error> {
    let remaining = remaining::from_each_state(outline);
    let mut tables = Tables::default();
    let rows = views.all.iter().map(|view| {
        let best = remaining[view.node].way().and_then(|way| first_move(way, view, views, outline));
        tables.row(view, best)
    });
    let rows = rows.collect();
    let ways = outline.starts().filter_map(|start| Some((remaining[start.index()].way()?, start)));
    let best_start = ways.min_by_key(|(way, _)| way.distance);
    let depths = outline.graph.node_weights().map(|node| node.depth);
    let data = Data {
        title,
        is_cut: outline.is_cut(),
        has_costs: outline.has_costs,
        has_stand_ins: views.has_stand_ins,
        levels: depths.dedup_with_count().map(|(width, _)| width).collect(),
        start: best_start.map_or(0, |(_, start)| start.index()),
        goals: outline.goals().map(|goal| goal.index()).collect(),
        outlooks: remaining.iter().map(|&left| Outlook::new(left, outline.has_costs)).collect(),
        grid: GRID,
        layouts: layouts(outline, positions, watch)?,
        views: rows,
        extra_view_nodes: views.all[remaining.len()..].iter().map(|view| view.node).collect(),
        sizes: tables.sizes.into_iter().collect(),
        boxes: tables.boxes.into_iter().map(box_row).collect(),
        actions: tables.actions.iter().map(|&(label, cost)| (label, cost.to_string())).collect(),
        orders: tables.orders.into_iter().collect(),
    };
    Ok(serde_json::to_string(&data).expect("strings and numbers always serialise"))
}

/// Which of a view's moves begins the way. Equal states may list their moves in different orders.
fn first_move(way: Way, view: &View, views: &Views, outline: &Outline) -> Option<usize> {
    let edge = way.first?;
    let wanted = (Some(outline.ends(edge).1.index()), outline.graph[edge].cost);
    let leads = |step: &Step| (step.to.as_ref().map(|to| views.all[to.view].node), step.cost);
    view.moves.iter().position(|step| leads(step) == wanted)
}

fn box_row(piece: &Rectangle) -> BoxRow<'_> {
    let class = match piece.paint {
        Paint::Ground => "ground".to_owned(),
        Paint::Wall => "wall".to_owned(),
        Paint::Target => "target".to_owned(),
        Paint::Water => "water".to_owned(),
        Paint::Hero => "piece hero".to_owned(),
        Paint::Piece(colour) => format!("piece colour{}", colour % 8),
        _ => "text".to_owned(),
    };
    BoxRow(piece.x, piece.y, piece.width, piece.height, class, &piece.label)
}

/// The layouts on offer, the one that the page opens with first.
fn layouts(
    outline: &Outline,
    positions: Option<Vec<Point>>,
    watch: &Watch,
) -> Result<Vec<Placement>, Error> {
    let own = positions.as_deref().and_then(layout::of_puzzle);
    let force = layout::stress::places(outline, watch)?;
    let mut levels = layout::levels::places(outline, &[], own.as_deref());
    // Wide rows are set further apart, so that the whole has about the shape of a screen.
    let size = Bounds::around(levels.iter().copied()).size;
    let stretch = (0.7 * size.x / size.y.max(1.0)).max(0.7);
    levels.iter_mut().for_each(|place| place.y *= stretch);

    let all = [("Puzzle", own), ("Force", Some(force)), ("Levels", Some(levels))];
    let on_grid = |place: Vector| [place.x, -place.y].map(|value| (value * GRID).round() as i64);
    let placement = |(name, places): (_, Option<Vec<_>>)| {
        Some(Placement { name, places: places?.into_iter().flat_map(on_grid).collect() })
    };
    Ok(all.into_iter().filter_map(placement).collect())
}
