//! Splits a line into cells with the csv crate. It is fed a line at a time, so that a stray quote
//! spoils only its own line and every error has the right number.

use std::io::Cursor;
use std::str::FromStr;

use csv::{Reader, ReaderBuilder, StringRecord};
use search_core::text::InputError;

use crate::number::looks_numeric;

/// What splits a line into cells. It parses from its name in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Separator {
    /// One tab.
    Tab = b'\t',
    /// `;`
    Semicolon = b';',
    /// `|`
    Bar = b'|',
    /// `,`
    Comma = b',',
    /// Any run of spaces and tabs.
    Space = b' ',
}

impl FromStr for Separator {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        match name.to_lowercase().as_str() {
            "tab" | "\t" => Ok(Self::Tab),
            "semicolon" | ";" => Ok(Self::Semicolon),
            "bar" | "|" => Ok(Self::Bar),
            "comma" | "," => Ok(Self::Comma),
            "space" | " " => Ok(Self::Space),
            _ => Err(InputError::new("a separator is comma, semicolon, tab, space or bar")),
        }
    }
}

pub(super) struct Splitter {
    separator: Separator,
    csv: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl Splitter {
    pub(super) fn new(separator: Separator) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self { separator, csv: builder.from_reader(Cursor::default()), record: StringRecord::new() }
    }

    /// The line's cells, with the white space around them, or why it has none.
    #[inline]
    pub(super) fn split(&mut self, line: &str) -> Result<&StringRecord, &'static str> {
        let (line, weight) = without_attributes(line)?;
        let line = match self.separator {
            Separator::Bar => line.trim().strip_prefix('|').unwrap_or(line),
            _ => line,
        };
        let input = self.csv.get_mut();
        input.set_position(0);
        let bytes = input.get_mut();
        bytes.clear();
        if self.separator == Separator::Space || line.bytes().any(|byte| b"\"#".contains(&byte)) {
            tidy(line, self.separator as u8, bytes);
        } else {
            bytes.extend(line.as_bytes());
        }
        bytes.extend(weight.unwrap_or("").as_bytes());
        bytes.push(b'\n');
        // An open quote takes in the line's end, and leaves the reader at the end of its input.
        if !matches!(self.csv.read_record(&mut self.record), Ok(true))
            || self.record.as_slice().ends_with('\n')
        {
            *self = Self::new(self.separator);
            return Err("a quote is not closed");
        } else if weight.is_some() && self.record.len() < 3 {
            return Err("expected two places before the attributes; adjacency lists are not read");
        }
        Ok(&self.record)
    }

    /// The cells of the line that was split last.
    pub(super) fn record(&self) -> &StringRecord {
        &self.record
    }
}

/// Of NetworkX's `A B {'weight': 3}`, the text before the braces, and the weight, which may be empty.
#[inline]
fn without_attributes(line: &str) -> Result<(&str, Option<&str>), &'static str> {
    let parts = line.trim_ascii_end().strip_suffix('}').and_then(|line| line.split_once('{'));
    let Some((names, data)) = parts.filter(|(_, data)| data.is_empty() || data.starts_with('\''))
    else {
        return Ok((line, None));
    };
    match data.split_once("'weight':") {
        Some((_, rest)) => Ok((names, rest.split(',').next().map(str::trim))),
        None if data.split(':').skip(1).any(looks_numeric) => {
            Err("an attribute is a number, but none is called 'weight'")
        }
        None => Ok((names, Some(""))),
    }
}

/// Copies a line without what csv does not expect: blanks before a cell, which would hide its
/// opening quote, and a comment after a number.
fn tidy(line: &str, delimiter: u8, out: &mut Vec<u8>) {
    let mut in_quotes = false;
    let mut is_quoted_cell = false;
    let mut starts_cell = true;
    for (index, byte) in line.bytes().enumerate() {
        let is_blank = !in_quotes && matches!(byte, b' ' | b'\t');
        if is_blank && starts_cell && (byte != delimiter || delimiter == b' ') {
            continue;
        }
        if is_blank && starts_comment(line, index) {
            break;
        }
        let byte = if is_blank && delimiter == b' ' { b' ' } else { byte };
        is_quoted_cell = if starts_cell { byte == b'"' } else { is_quoted_cell };
        in_quotes ^= is_quoted_cell && byte == b'"';
        starts_cell = !in_quotes && byte == delimiter;
        out.push(byte);
    }
}

/// Whether a number ends at `index`, and a `#` with a space after it comes next.
fn starts_comment(line: &str, index: usize) -> bool {
    line.split_at_checked(index).is_some_and(|(before, after)| {
        before.ends_with(|c: char| c.is_ascii_digit()) && after.trim_start().starts_with("# ")
    })
}
