//! The attributes of a picture's nodes and edges, and what stands around them. The colours are Okabe
//! and Ito's, which colour-blind readers can tell apart.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

use petgraph::graph::NodeIndex;
use petgraph::visit::{EdgeFiltered, EdgeRef as _};

use crate::analysis::solution::Verdict;
use crate::error::ExportError;
use crate::formats::dot::lines::{Emphasis, Line};
use crate::formats::dot::nodes::Detail;
use crate::formats::dot::options::Layout;
use crate::formats::dot::plan::Plan;
use crate::formats::dot::syntax::Quoted::{Label, Tooltip};
use crate::formats::dot::syntax::{POINTS_PER_INCH, write_graph};
use crate::formats::dot::text::{self, MOVE_FONT, STATE_FONT};
use crate::layout::vector::{Bounds, Vector};
use crate::model::graph::{EdgeRef, LabelledGraph, Node};
use crate::output::Output;

pub(super) const BLUE: &str = "#0072B2";
pub(super) const ORANGE: &str = "#D55E00";
pub(super) const GREEN: &str = "#009E73";
/// The length in points of an arrowhead whose `arrowsize` is 1.
const ARROW: f64 = 10.0;

/// Writes every state and move with its label, and nothing else.
pub(super) fn write_plain(
    graph: LabelledGraph<'_>,
    out: &mut Output<'_>,
) -> Result<(), ExportError> {
    let of_node = |node| format!("label={}", Label(&graph.labels.state_label(node)));
    let of_edge =
        |edge: EdgeRef<'_>| format!("label={}", Label(&graph.labels.move_label(edge.id())));
    writeln!(out, "digraph {{")?;
    write_graph(graph.inner, &of_node, &of_edge, graph.watch, out)?;
    Ok(writeln!(out, "}}")?)
}

pub(super) fn write_plan(plan: &Plan<'_>, out: &mut Output<'_>) -> Result<(), ExportError> {
    let Plan { graph, nodes, lines, .. } = plan;
    let drawn = EdgeFiltered::from_fn(graph.inner, |edge| lines.of(edge.id()).is_some());
    let of_node = |node| node_attributes(plan, node);
    let of_edge =
        |edge: EdgeRef<'_>| line_attributes(plan, lines.of(edge.id()).expect("it is drawn"));
    write_header(plan, out)?;
    write_graph(&drawn, &of_node, &of_edge, graph.watch, out)?;
    if let Some(pictures) = &plan.pictures {
        for node in graph.node_indices() {
            graph.watch.check()?;
            pictures.write(node, nodes.border(node).centre, &tooltip(*graph, node), out)?;
        }
    }
    if nodes.layout == Layout::Levels {
        write_depths(plan, out)?;
    }
    Ok(writeln!(out, "}}")?)
}

fn write_header(plan: &Plan<'_>, out: &mut Output<'_>) -> io::Result<()> {
    writeln!(out, "digraph states {{")?;
    writeln!(out, "  layout=nop2; outputorder=edgesfirst; pad=0.3")?;
    // A wide picture is viewed zoomed out, so its caption grows with it.
    let size = (plan.nodes.extent().size.x / 70.0).clamp(14.0, 400.0);
    // The blank line keeps the caption clear of the first row.
    let caption = caption(plan) + "\n ";
    let caption = Label(&caption);
    writeln!(out, "  fontname=Helvetica; fontsize={size:.0}; labelloc=t; label={caption}")?;
    let shape = match plan.nodes.detail {
        Detail::Dots => r#"shape=circle style=filled label="" fixedsize=true width=0.1"#,
        _ => r#"shape=box style="rounded,filled" margin="0.04,0.02""#,
    };
    let font = "fontname=Helvetica fontsize";
    writeln!(out, r##"  node [{shape} fillcolor="#F4F4F4" color="#999999" {font}={STATE_FONT}]"##)?;
    writeln!(out, r##"  edge [color="#888888" fontcolor="#555555" {font}={MOVE_FONT}]"##)
}

fn caption(Plan { graph, solution, lines, .. }: &Plan<'_>) -> String {
    let title = if graph.title.is_empty() { String::new() } else { format!("{}: ", graph.title) };
    let mut states = counted(graph.node_count(), "state");
    if graph.is_cut() {
        states = format!("{states} to depth {}", graph.levels().count() - 1);
    }
    let mut moves = counted(graph.edge_count(), "move");
    let drawn = lines.all.len() + lines.all.iter().flat_map(|line| line.reverse).count();
    if drawn < graph.edge_count() {
        moves = format!("{drawn} of {moves} drawn");
    } else if drawn > lines.all.len() {
        moves = format!("{moves} (a line goes both ways)");
    }
    let answer = match solution.verdict {
        Verdict::Optimal { cost } if graph.has_costs => {
            format!(", solved in {} at cost {}", solution.length(), graph.decimal(cost))
        }
        Verdict::Optimal { .. } => format!(", solved in {}", solution.length()),
        Verdict::NoGoal => ", no goal among them".to_owned(),
        Verdict::Unknown => String::new(),
    };
    format!("{title}{states}, {moves}{answer}")
}

fn node_attributes(plan: &Plan<'_>, node: NodeIndex) -> String {
    let Bounds { centre, size } = plan.nodes.boxes[node.index()];
    let is_dot = plan.nodes.detail == Detail::Dots;
    let has_picture = plan.pictures.as_ref().is_some_and(|all| all.node_size(node).is_some());
    let mut all =
        format!(r#"tooltip={} pos="{}""#, Tooltip(&tooltip(plan.graph, node)), Pair(centre));
    if !is_dot {
        let label = if has_picture { String::new() } else { plan.graph.labels.state_label(node) };
        let Vector { x, y } = size * (1.0 / POINTS_PER_INCH);
        all += &format!(" label={} width={x:.2} height={y:.2}", Label(&text::shown(&label)));
        all += text::font_attribute(&label);
    }

    let Node { start, goal, .. } = plan.graph[node];
    let mut incoming = plan.graph.edges_directed(node, petgraph::Incoming);
    let (border, pale) = match (goal, start) {
        (true, _) => (GREEN, "#D5F0E3"),
        (_, true) => (BLUE, BLUE),
        _ if incoming.any(|edge| plan.solution.contains(edge.id())) => (ORANGE, "#FBE5D5"),
        _ => return all,
    };
    let fill = match start {
        true if has_picture => r##"fillcolor="#CFE6F5" penwidth=2.4"##.to_owned(),
        true => format!(r#"fillcolor="{BLUE}" fontcolor=white"#),
        false => format!(r#"fillcolor="{}""#, if is_dot { border } else { pale }),
    };
    let ring = if goal { " peripheries=2" } else { "" };
    format!(r#"{all} color="{border}" {fill}{ring}"#)
}

fn tooltip(graph: LabelledGraph<'_>, node: NodeIndex) -> String {
    format!("{}\ndepth {}", graph.labels.state_label(node), graph[node].depth)
}

fn line_attributes(plan: &Plan<'_>, line: &Line<'_>) -> String {
    let label = text::of_move(plan.graph, line.edge);
    let label_position = plan.lines.labels.get(&line.edge.id());
    let back = line.reverse.map(|edge| text::of_move(plan.graph, edge));
    let mut all = match &back {
        Some(back) => format!("tooltip={}", Tooltip(&format!("{label}\nback: {back}"))),
        None => format!("tooltip={}", Tooltip(&label)),
    };
    if let Some(&at) = label_position {
        all += &format!(r#" label={} lp="{}""#, Label(&text::shown(&label)), Pair(at));
        all += text::font_attribute(&label);
    }

    let has_dots = plan.nodes.detail == Detail::Dots;
    match line.emphasis {
        Emphasis::Solution => {
            all += &format!(r#" color="{ORANGE}" fontcolor="{ORANGE}" penwidth=2.4"#)
        }
        Emphasis::Forward if has_dots => all += r##" color="#88888880""##,
        Emphasis::Forward => {}
        Emphasis::Faint => all += r##" color="#88888833""##,
    }

    let [a, b, c, d] = line.curve(&plan.nodes).0;
    // A line that goes both ways needs an arrowhead only to say which way its label is about.
    let is_symmetric = back.is_some_and(|back| label_position.is_none() || back == label);
    if is_symmetric && line.emphasis != Emphasis::Solution {
        let [a, b, c, d] = [a, b, c, d].map(Pair);
        return format!(r#"{all} dir=none pos="{a} {b} {c} {d}""#);
    }
    // The curve stops short, where the arrowhead begins.
    let size = if has_dots { 0.4 } else { 0.7 };
    let head = (d - c).unit() * (ARROW * size);
    let [tip, a, b, c, d] = [d, a, b, c - head * 0.7, d - head].map(Pair);
    format!(r#"{all} arrowsize={size} pos="e,{tip} {a} {b} {c} {d}""#)
}

/// Writes each row's depth to the left of everything else.
fn write_depths(plan: &Plan<'_>, out: &mut Output<'_>) -> Result<(), ExportError> {
    let Plan { graph, nodes, lines, .. } = plan;
    let mut left =
        nodes.boxes.iter().map(|node| node.centre.x - node.size.x / 2.0).fold(0.0, f64::min);
    for line in &lines.all {
        graph.watch.check()?;
        left = left.min(line.curve(nodes).at(0.5).x);
        if let Some(centre) = lines.labels.get(&line.edge.id()) {
            left = left.min(centre.x - text::move_size(*graph, line.edge).x / 2.0);
        }
    }
    writeln!(out, r##"  node [shape=plain style="" fixedsize=false fontcolor="#999999"]"##)?;
    for (depth, level) in graph.levels().enumerate() {
        let at = Pair(Vector::new(left - 28.0, nodes.boxes[level.start].centre.y));
        writeln!(out, r#"  depth{depth} [label={depth} pos="{at}"]"#)?;
    }
    Ok(())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

struct Pair(Vector);

impl Display for Pair {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1},{:.1}", self.0.x, self.0.y)
    }
}
