//! How much room text takes. Graphviz picks the font, so the guess suits the widest likely one.

use std::borrow::Cow;

use crate::layout::Vector;

pub(super) const STATE_FONT: f64 = 12.0;
pub(super) const MOVE_FONT: f64 = 10.0;
/// The most characters of a label that are drawn. Its tooltip has them all.
const MOST_CHARS: usize = 80;

pub(super) fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Width and height in points.
pub(super) fn size(text: &str, font: f64) -> Vector {
    let widths = text.split('\n').map(|line| line.chars().map(ems).sum::<f64>());
    let lines = widths.clone().count() as f64;
    Vector::new(widths.fold(0.0, f64::max), lines * 1.2) * font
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
