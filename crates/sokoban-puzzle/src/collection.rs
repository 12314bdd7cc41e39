//! The levels of a file, and the choice of one.

use std::str::FromStr;

use search_core::text::InputError;

use crate::level::{Level, STANDARD_SIGNS};
use crate::{slc, text};

/// The most bytes that a collection may take.
pub const MAX_BYTES: usize = 32 << 20;

/// One level or more, read from the standard text format or from `.slc` XML.
#[derive(Clone, Debug)]
pub struct Collection(Vec<Level>);

impl FromStr for Collection {
    type Err = InputError;

    fn from_str(input: &str) -> Result<Self, InputError> {
        if input.len() > MAX_BYTES {
            return Err(InputError::new(format!(
                "a collection may take {MAX_BYTES} bytes at most"
            )));
        }
        let content = input.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let levels = match content.starts_with("<?xml") || content.starts_with("<SokobanLevels") {
            true => slc::levels(content)?,
            false => text::levels(input),
        };
        match levels.is_empty() {
            true => Err(InputError::new(format!("the input holds no level; {STANDARD_SIGNS}"))),
            false => Ok(Self(levels)),
        }
    }
}

impl Collection {
    /// The levels, in the order of the file.
    pub fn levels(&self) -> &[Level] {
        &self.0
    }

    /// The level with this place in the file, counted from 1, or else with this title in any case.
    /// With `None`, the only level.
    pub fn choose(&self, name: Option<&str>) -> Result<&Level, InputError> {
        let count = self.0.len();
        let Some(name) = name.map(str::trim) else {
            return self.0.first().filter(|_| count == 1).ok_or_else(|| {
                InputError::new(format!(
                    "the input holds {count} levels; choose one with --level N or --level TITLE, \
                     or answer all with --batch"
                ))
            });
        };
        if let Some(level) = name.parse::<usize>().ok().and_then(|n| self.0.get(n.checked_sub(1)?))
        {
            return Ok(level);
        }
        let is_named = |(_, level): &(usize, &Level)| level.title().is_some_and(|t| fits(t, name));
        let mut named = (1..).zip(&self.0).filter(is_named);
        let name = name.escape_debug();
        match (named.next(), named.next()) {
            (Some((_, level)), None) => Ok(level),
            (Some((one, _)), Some((other, _))) => Err(InputError::new(format!(
                "levels {one} and {other} both have the title `{name}`; choose one by its number"
            ))),
            (None, _) => Err(InputError::new(format!(
                "there is no level `{name}`; give a title, or a number from 1 to {count}"
            ))),
        }
    }
}

/// Old collections are not in UTF-8, so a character that could not be read stands for any.
fn fits(title: &str, name: &str) -> bool {
    let same = |(own, typed): (char, char)| {
        own == char::REPLACEMENT_CHARACTER || own.to_lowercase().eq(typed.to_lowercase())
    };
    title.chars().count() == name.chars().count() && title.chars().zip(name.chars()).all(same)
}
