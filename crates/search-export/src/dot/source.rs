//! Spells a picture out in DOT. The colours are Okabe and Ito's, which colour-blind readers can
//! tell apart.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use petgraph::visit::EdgeRef;

use super::Layout;
use super::lettering::{self, MOVE_FONT, STATE_FONT};
use super::quote::Quoted::{Label, Tooltip};
use super::scene::{Detail, Emphasis, Line, Scene};
use crate::layout::{Bounds, Vector};
use crate::outline::{Answer, Labels, Outline};

const BLUE: &str = "#0072B2";
const ORANGE: &str = "#D55E00";
const GREEN: &str = "#009E73";
const POINTS_AN_INCH: f64 = 72.0;
/// The length in points of an arrowhead whose `arrowsize` is 1.
const ARROW: f64 = 10.0;

/// Every state and move with its label, and nothing else.
pub(super) struct Plain<'a> {
    pub(super) outline: &'a Outline,
    pub(super) labels: &'a Labels<'a>,
}

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph {{")?;
        for (node, label) in self.labels.states.iter().enumerate() {
            writeln!(f, "  {node} [label={}]", Label(label))?;
        }
        for (edge, label) in self.outline.graph.edge_references().zip(&self.labels.moves) {
            let (from, to) = (edge.source().index(), edge.target().index());
            writeln!(f, "  {from} -> {to} [label={}]", Label(label))?;
        }
        writeln!(f, "}}")
    }
}

impl Display for Scene<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph states {{")?;
        writeln!(f, "  layout=nop2; outputorder=edgesfirst; pad=0.3")?;
        self.write_caption(f)?;
        let shape = match self.detail {
            Detail::Dots => r#"shape=circle style=filled label="" fixedsize=true width=0.1"#,
            _ => r#"shape=box style="rounded,filled" margin="0.04,0.02""#,
        };
        let font = "fontname=Helvetica fontsize";
        writeln!(
            f,
            r##"  node [{shape} fillcolor="#F4F4F4" color="#999999" {font}={STATE_FONT}]"##
        )?;
        writeln!(f, r##"  edge [color="#888888" fontcolor="#555555" {font}={MOVE_FONT}]"##)?;
        self.write_states(f)?;
        self.lines.iter().rev().try_for_each(|line| self.write_line(f, line))?;
        writeln!(f, "}}")
    }
}

impl Scene<'_> {
    fn caption(&self) -> String {
        let Self { outline, labels: Labels { title, .. }, .. } = *self;
        let title = if title.is_empty() { String::new() } else { format!("{title}: ") };
        let mut states = counted(outline.graph.node_count(), "state");
        if outline.is_cut() {
            states = format!("{states} to depth {}", outline.depth());
        }
        let mut moves = counted(outline.graph.edge_count(), "move");
        let drawn = self.lines.len() + self.lines.iter().flat_map(|line| line.reverse).count();
        if drawn < outline.graph.edge_count() {
            moves = format!("{drawn} of {moves} drawn");
        } else if drawn > self.lines.len() {
            moves = format!("{moves} (a line goes both ways)");
        }
        let answer = match &self.answer {
            Answer::Solved { moves, cost } if outline.has_costs => {
                format!(", solved in {} at cost {cost}", moves.len())
            }
            Answer::Solved { moves, .. } => format!(", solved in {}", moves.len()),
            Answer::NoGoal => ", no goal among them".to_owned(),
            Answer::Unknown => String::new(),
        };
        format!("{title}{states}, {moves}{answer}")
    }

    fn write_caption(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // A wide picture is seen from afar, so its caption grows with it.
        let width = Bounds::around(self.boxes.iter().map(|state| state.centre)).size.x;
        let size = (width / 70.0).clamp(14.0, 400.0);
        // The blank line keeps the caption clear of the first row.
        let caption = self.caption() + "\n ";
        writeln!(
            f,
            "  fontname=Helvetica; fontsize={size:.0}; labelloc=t; label={}",
            Label(&caption)
        )
    }

    fn write_states(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let solution: HashSet<_> =
            self.solution().iter().map(|&edge| self.outline.ends(edge).1).collect();
        let dots = self.detail == Detail::Dots;
        for node in self.outline.graph.node_indices() {
            let (index, state) = (node.index(), &self.outline.graph[node]);
            let (label, Bounds { centre, size }) = (&self.labels.states[index], self.boxes[index]);
            write!(f, "  {index} [")?;
            if !dots {
                let (text, size) = (lettering::shortened(label), size * (1.0 / POINTS_AN_INCH));
                write!(f, "label={} width={:.2} height={:.2} ", Label(&text), size.x, size.y)?;
            }
            let tooltip = format!("{label}\ndepth {}", state.depth);
            write!(f, r#"tooltip={} pos="{}""#, Tooltip(&tooltip), Pair(centre))?;
            let (border, pale) = match (state.goal, state.start, solution.contains(&node)) {
                (true, _, _) => (GREEN, "#D5F0E3"),
                (_, true, _) => (BLUE, BLUE),
                (_, _, true) => (ORANGE, "#FBE5D5"),
                _ => {
                    writeln!(f, "]")?;
                    continue;
                }
            };
            let fill = if state.start {
                BLUE
            } else if dots {
                border
            } else {
                pale
            };
            let text = if state.start { " fontcolor=white" } else { "" };
            let ring = if state.goal { " peripheries=2" } else { "" };
            writeln!(f, r#" color="{border}" fillcolor="{fill}"{text}{ring}]"#)?;
        }
        if self.layout == Layout::Levels { self.write_ruler(f) } else { Ok(()) }
    }

    /// The depths, down the left of all that is drawn.
    fn write_ruler(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let states = self.boxes.iter().map(|state| state.centre.x - state.size.x / 2.0);
        let lines = self.lines.iter().map(|line| line.curve.at(0.5).x);
        let labels = self
            .lines
            .iter()
            .filter_map(|line| Some(line.label_at?.x - self.move_size(line.edge).x / 2.0));
        let x = states.chain(lines).chain(labels).fold(0.0, f64::min) - 28.0;
        writeln!(f, r##"  node [shape=plain style="" fixedsize=false fontcolor="#999999"]"##)?;
        let rows = self.outline.graph.node_weights().zip(&self.boxes);
        for (state, bounds) in rows.dedup_by(|a, b| a.0.depth == b.0.depth) {
            let (depth, at) = (state.depth, Pair(Vector::new(x, bounds.centre.y)));
            writeln!(f, r#"  depth{depth} [label={depth} pos="{at}"]"#)?;
        }
        Ok(())
    }

    fn write_line(&self, f: &mut Formatter<'_>, line: &Line) -> fmt::Result {
        let (from, to) = self.outline.ends(line.edge);
        let text = self.move_text(line.edge);
        write!(f, "  {} -> {} [", from.index(), to.index())?;
        if let Some(at) = line.label_at {
            write!(f, r#"label={} lp="{}" "#, Label(&lettering::shortened(&text)), Pair(at))?;
        }
        let back = line.reverse.map(|edge| format!("\nback: {}", self.move_text(edge)));
        write!(f, "tooltip={} ", Tooltip(&format!("{text}{}", back.unwrap_or_default())))?;

        let dots = self.detail == Detail::Dots;
        match line.emphasis {
            Emphasis::Solution => {
                write!(f, r#"color="{ORANGE}" fontcolor="{ORANGE}" penwidth=2.4 "#)?
            }
            Emphasis::Forward if dots => write!(f, r##"color="#88888880" "##)?,
            Emphasis::Forward => {}
            Emphasis::Faint => write!(f, r##"color="#88888833" "##)?,
        }
        let [a, b, mut c, mut d] = line.curve.0;
        if line.reverse.is_some() && line.emphasis != Emphasis::Solution && line.label_at.is_none()
        {
            write!(f, r#"dir=none pos=""#)?;
        } else {
            let size = if dots { 0.4 } else { 0.7 };
            write!(f, r#"arrowsize={size} pos="e,{} "#, Pair(d))?;
            let head = (d - c).unit() * (ARROW * size);
            (c, d) = (c - head * 0.7, d - head);
        }
        writeln!(f, r#"{} {} {} {}"]"#, Pair(a), Pair(b), Pair(c), Pair(d))
    }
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
