//! Lines and words, as both notations of a definition cut them, and errors that name a line.

use std::fmt::Display;

use search_core::text::InputError;

/// A line that holds more than a comment.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl<'a> Line<'a> {
    pub(crate) fn words(&self) -> Vec<&'a str> {
        words(self.text).collect()
    }

    pub(crate) fn fault(&self, cause: impl Display) -> InputError {
        InputError::new(format!("line {}: {cause}", self.number))
    }
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter_map(|(number, line)| {
        let comment = [line.find('#'), line.find("//")].into_iter().flatten().min();
        let text = line[..comment.unwrap_or(line.len())].trim_matches(is_gap);
        (!text.is_empty()).then_some(Line { number, text })
    })
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether the character separates words. An apostrophe does not: it marks an inverse.
pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}' | '\u{200b}')
}

/// A word of the user's, escaped and cut short for a message.
pub(crate) fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(24).collect();
    let more = if shown.len() < word.len() { "..." } else { "" };
    format!("`{}{more}`", shown.escape_debug().to_string().replace("\\'", "'"))
}

/// Refuses a name that could not be printed and read back as one word.
pub(crate) fn check_name(name: &str) -> Result<(), InputError> {
    if name.is_empty() || name.contains(|c: char| is_gap(c) || c.is_control()) {
        return Err(InputError::new(format!("the name {} is not one word", quoted(name))));
    }
    Ok(())
}
