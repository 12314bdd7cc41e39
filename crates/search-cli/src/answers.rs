//! Reads an answer's file. What `solve --json` prints is turned into what `solve` prints.

use std::fmt;
use std::path::Path;

use search_core::text::as_cell;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::error::{Cause, Error};
use crate::terminal::input::Input;

/// Room for some millions of moves with their states.
const MAX_ANSWER_BYTES: usize = 1 << 28;

/// The answer as text, if it can be read within `max_memory` bytes.
pub(crate) fn read(path: &Path, max_memory: Option<u64>) -> Result<String, Error> {
    let input = Input::open(path)?;
    let mut text = match max_memory.filter(|&limit| limit < MAX_ANSWER_BYTES as u64) {
        Some(limit) => input.read_up_to(limit as usize)?.ok_or(Error(Cause::InputTooLarge))?,
        None => input.read_all(MAX_ANSWER_BYTES)?,
    };
    // Lines above the object stay, for the grader to judge as a title.
    let start = if text.trim_start().starts_with('{') { Some(0) } else { text.find("\n{") };
    let Some(start) = start.filter(|_| text.contains("\"status\"") || text.contains("\"moves\""))
    else {
        return Ok(text);
    };
    if max_memory.is_some_and(|limit| 2 * text.len() as u64 > limit) {
        return Err(Error(Cause::InputTooLarge));
    }
    // Lines below it stay too, since they may be statistics.
    let mut objects = serde_json::Deserializer::from_str(&text[start..]).into_iter();
    let object = objects.next();
    let end = start + objects.byte_offset();
    match object {
        Some(Ok(Solution { status: Some(Status::Impossible), moves: None, .. })) => {
            text.replace_range(start..end, "\nimpossible\n");
        }
        Some(Ok(Solution { status: None | Some(Status::Solved), length, moves: Some(moves) })) => {
            text.replace_range(start..end, &moves.text);
            text.insert_str(start, &format!("\n{}\n", length.unwrap_or(moves.count)));
            text.shrink_to_fit();
        }
        _ => {}
    }
    Ok(text)
}

#[derive(Deserialize)]
struct Solution {
    status: Option<Status>,
    length: Option<usize>,
    moves: Option<Lines>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    #[serde(alias = "found")]
    Solved,
    Impossible,
}

/// An array of strings as lines of one text, which takes less memory than a string for each.
#[derive(Default)]
struct Lines {
    text: String,
    count: usize,
}

impl<'de> Deserialize<'de> for Lines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Lines {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of moves")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(line) = items.next_element::<String>()? {
            self.text.extend([&as_cell(&line), "\n"]);
            self.count += 1;
        }
        Ok(self)
    }
}
