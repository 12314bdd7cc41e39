//! Finds which open move an answer names next.
//!
//! Labels are anybody's text, so the answer is never cut into words. Each open label is tried
//! against what is left of it, and the longest, closest match wins.

use search_core::{Notation, Puzzle, Written};

/// How much of a text is compared with labels that are not open.
const MAX_COMPARED_CHARS: usize = 200;

/// How well a label matches the start of a text. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    bytes: usize,
    exact: bool,
    same_case: bool,
}

pub(super) enum Reading {
    /// The label with this index, taking this many bytes.
    Label(usize, usize),
    Ambiguous(usize, usize),
    Nothing,
}

pub(super) fn read(text: &str, labels: &[String]) -> Reading {
    let mut fits: Vec<_> = fits(text, labels).collect();
    fits.sort_unstable();
    match fits[..] {
        [.., (second, other), (best, index)] if second == best => Reading::Ambiguous(other, index),
        [.., (best, index)] => Reading::Label(index, best.bytes),
        [] => Reading::Nothing,
    }
}

/// As [`read`], where labels may repeat: the index of one that fits best, and the bytes it takes.
pub(super) fn best_fit(text: &str, labels: &[String]) -> Option<(usize, usize)> {
    let (best, index) = fits(text, labels).max()?;
    Some((index, best.bytes))
}

fn fits(text: &str, labels: &[String]) -> impl Iterator<Item = (Fit, usize)> {
    labels.iter().enumerate().filter_map(|(index, label)| Some((fit(text, label)?, index)))
}

/// Whether a space between these would cut a word or a number in two.
fn joins(left: char, right: char) -> bool {
    (left.is_alphabetic() && right.is_alphabetic()) || (left.is_numeric() && right.is_numeric())
}

/// Whether the character ends a line or a cell, which a label in other spacing never spans.
fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\t')
}

fn fit(text: &str, label: &str) -> Option<Fit> {
    let found = if text.starts_with(label) {
        Fit { bytes: label.len(), exact: true, same_case: true }
    } else {
        loose_fit(text, label)?
    };
    let (taken, rest) = text.split_at(found.bytes);
    let runs_on = taken.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
    (found.bytes > 0 && !runs_on).then_some(found)
}

fn loose_fit(text: &str, label: &str) -> Option<Fit> {
    let mut rest = text;
    let mut same_case = true;
    let mut before = ' ';
    for wanted in label.chars() {
        if !wanted.is_whitespace() {
            if !joins(before, wanted) {
                rest = rest.trim_start_matches(|c: char| c.is_whitespace() && !is_break(c));
            }
            let found = rest.chars().next()?;
            if !found.to_lowercase().eq(wanted.to_lowercase()) {
                return None;
            }
            same_case &= found == wanted;
            rest = &rest[found.len_utf8()..];
        }
        before = wanted;
    }
    Some(Fit { bytes: text.len() - rest.len(), exact: false, same_case })
}

/// The start of a text, with each run of characters that `is_masked` made one `0`.
fn masked(text: &str, is_masked: fn(char) -> bool) -> String {
    let marks = text.chars().take(MAX_COMPARED_CHARS).map(|c| if is_masked(c) { '0' } else { c });
    let mut marks: Vec<_> = marks.collect();
    marks.dedup_by(|a, b| (*a, *b) == ('0', '0'));
    marks.into_iter().collect()
}

/// Whether the text starts with the label, but for its numbers.
pub(super) fn starts_like(text: &str, label: &str) -> bool {
    fit(&masked(text, char::is_numeric), &masked(label, char::is_numeric)).is_some()
}

/// The start of the text, if it is the label but for its numbers. A bare number could be anything,
/// so the label must have punctuation.
fn with_other_numbers<'t>(text: &'t str, label: &str) -> Option<&'t str> {
    let mut rest = Some(text).filter(|_| label.contains(|c: char| c.is_ascii_punctuation()))?;
    for wanted in masked(label, char::is_numeric).chars().filter(|c| !c.is_whitespace()) {
        rest = rest.trim_start_matches([' ', '\t']);
        rest = match wanted {
            '0' => rest.strip_prefix(char::is_numeric)?.trim_start_matches(char::is_numeric),
            _ => rest.strip_prefix(wanted)?,
        };
    }
    Some(&text[..text.len() - rest.len()])
}

/// Whether the line has a label's punctuation, as the mistyped `FIL(2)` has.
pub(super) fn is_shaped_like(line: &str, label: &str) -> bool {
    label.contains(|c: char| c.is_ascii_punctuation())
        && masked(line.trim(), char::is_alphanumeric) == masked(label, char::is_alphanumeric)
}

/// The notation that every puzzle has: a move is written as the state that it leads to. Of several moves
/// to that state, the cheapest is meant.
pub(super) fn by_states<P: Puzzle>(puzzle: &P) -> Notation<'_, P::State, P::Move> {
    Notation::new("a list of states", |state, text| {
        let open = puzzle.successors(state);
        let rest = text.rest();
        let states = open.iter().map(|(_, next)| next).chain([state]);
        let labels: Vec<_> = states.map(|state| puzzle.state_label(state)).collect();
        let Some((index, bytes)) = best_fit(rest, &labels) else {
            text.literal(with_other_numbers(rest, labels.last()?)?);
            return Some(Written::Illegal);
        };
        // The current state is no move.
        let (_, target) = open.get(index).filter(|(_, next)| next != state)?;
        let ways = open.iter().filter(|(_, next)| next == target);
        let (step, _) = ways.min_by_key(|(step, _)| puzzle.cost(state, step))?;
        text.literal(&rest[..bytes]);
        Some(Written::Move(step.clone()))
    })
}
