//! The text of labels, and its size. Graphviz picks the font, so sizes assume the widest likely one.
//!
//! A label of several lines is taken for a block, such as a board, whose columns must stay in line.

use itertools::Itertools;
use petgraph::visit::EdgeRef as _;

use crate::graphics::font::FIRST_WIDE;
use crate::layout::vector::Vector;
use crate::model::graph::{EdgeRef, LabelledGraph};

pub(super) const STATE_FONT: f64 = 12.0;
pub(super) const MOVE_FONT: f64 = 10.0;
/// The most characters of a line, and the most lines, that are drawn. A tooltip has them all.
const MAX_CHARS: usize = 80;
const MAX_LINES: usize = 40;
/// The width of a character of Courier.
const COLUMN_EMS: f64 = 0.61;
/// A browser drops the plain spaces at the ends of a line, and joins those between.
const NO_BREAK_SPACE: &str = "\u{a0}";

pub(super) fn is_block(label: &str) -> bool {
    label.trim_end().contains('\n')
}

/// The attribute that sets a label's font, if it needs one, with a space before it.
pub(super) fn font_attribute(label: &str) -> &'static str {
    if is_block(label) { " fontname=Courier" } else { "" }
}

/// What is drawn of a label. Graphviz centres each line, so those of a block are made equally long.
pub(super) fn shown(label: &str) -> String {
    if !is_block(label) {
        return shortened(label);
    }
    let mut lines = label.lines().take(MAX_LINES).map(shortened).collect_vec();
    lines.extend(label.lines().nth(MAX_LINES).map(|_| "…".to_owned()));
    let width = lines.iter().map(|line| columns(line)).max().unwrap_or(0);
    let padded = |line: &String| line.clone() + &" ".repeat(width - columns(line));
    lines.iter().map(padded).join("\n").replace(' ', NO_BREAK_SPACE)
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

fn columns(line: &str) -> usize {
    line.chars().map(|character| if character < FIRST_WIDE { 1 } else { 2 }).sum()
}

/// A move's label, with its cost if moves have costs. A label that only names the state that the move
/// reaches gives way to the cost, and is not worth the room of a block.
pub(super) fn of_move(graph: LabelledGraph<'_>, edge: EdgeRef<'_>) -> String {
    let label = graph.labels.move_label(edge.id());
    let cost = graph.decimal(edge.weight().cost);
    let names_target = || label == graph.labels.state_label(edge.target());
    match graph.has_costs {
        true if names_target() => cost.to_string(),
        true => format!("{label} [{cost}]"),
        false if is_block(&label) && names_target() => String::new(),
        false => label,
    }
}

pub(super) fn move_size(graph: LabelledGraph<'_>, edge: EdgeRef<'_>) -> Vector {
    size(&of_move(graph, edge), MOVE_FONT)
}

/// The width and height, in points, of what is drawn of a label.
pub(super) fn size(label: &str, font: f64) -> Vector {
    let width = |line: &str| match is_block(label) {
        true => columns(line) as f64 * COLUMN_EMS,
        false => line.chars().map(ems).sum(),
    };
    let widths = shown(label).split('\n').map(width).collect_vec();
    Vector::new(widths.iter().copied().fold(0.0, f64::max), widths.len() as f64 * 1.2) * font
}

fn ems(character: char) -> f64 {
    match character {
        ' ' | '(' | ')' | ',' | '.' | ':' | ';' | '/' | '[' | ']' | 'I' | 'i' | 'j' | 'l' => 0.37,
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 0.98,
        'A'..='Z' => 0.71,
        '!'..='~' => 0.64,
        _ => 1.0,
    }
}
