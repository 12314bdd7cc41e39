//! Lines of statistics below an answer, such as `Nodes expanded: 12`.

use search_core::{Notation, Puzzle, Scanner};

use super::margins::{after_heading, after_step_number, lines};
use super::reading::{is_shaped_like, starts_like};
use crate::runtime::watch::Watch;
use crate::types::error::Error;

/// What tells a move of the puzzle from other text.
pub(super) struct Vocabulary<'a, P: Puzzle> {
    /// A sample of the moves' labels.
    pub(super) labels: &'a [String],
    pub(super) notations: &'a [Notation<'a, P::State, P::Move>],
    /// The state that the notations read in.
    pub(super) state: &'a P::State,
}

impl<P: Puzzle> Vocabulary<'_, P> {
    /// Whether the text holds a figure, and none of its lines could be a move.
    pub(super) fn is_statistics(&self, text: &str, watch: &Watch) -> Result<bool, Error> {
        for line in lines(text) {
            watch.check()?;
            if self.could_be_move(line) {
                return Ok(false);
            }
        }
        Ok(text.contains(char::is_numeric))
    }

    fn could_be_move(&self, line: &str) -> bool {
        if !line.contains(char::is_alphabetic) {
            return line.contains(char::is_numeric) || self.starts_with_move(line.trim());
        }
        // In `12 expanded` the number is a figure, even where moves are numbers.
        let line = after_step_number(line.trim(), |_| true).unwrap_or(line.trim());
        let words = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        let words = after_step_number(words, |_| true).unwrap_or(words);
        let value = after_heading(words).map(str::trim_start);
        let value = value.filter(|value| value.starts_with(char::is_alphabetic));
        [line, words].into_iter().chain(value).any(|text| self.starts_with_move(text))
    }

    fn starts_with_move(&self, text: &str) -> bool {
        let is_like = |label: &String| starts_like(text, label) || is_shaped_like(text, label);
        let reads = |notation: &Notation<'_, _, _>| {
            notation.read(self.state, &mut Scanner::new(text)).is_some()
        };
        self.labels.iter().any(is_like) || self.notations.iter().any(reads)
    }
}
