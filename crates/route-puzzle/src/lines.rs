//! Numbered lines of text, without blank lines and rules, and errors that name them.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::BufRead;

use search_core::text::{InputError, MAX_BYTES, is_rule, is_separator};

use crate::limits::{self, Reserve};

/// How many lines are read ahead to learn a file's layout from, and how many with the comments.
const HEAD: usize = 64;
const HEAD_WITH_COMMENTS: usize = 10_000;

/// What a comment starts with.
pub(crate) const COMMENT_MARKS: [char; 3] = ['#', '%', '/'];

#[derive(Clone, Default)]
pub(crate) struct Line {
    pub(crate) number: u64,
    pub(crate) text: String,
}

impl Line {
    #[inline]
    pub(crate) fn is_comment(&self) -> bool {
        matches!(self.text.trim_ascii_start().as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..])
    }

    /// An error that quotes this line, and goes on with `fault`.
    pub(crate) fn error(&self, fault: impl Display) -> InputError {
        at_line(self.number, format!("{} {fault}", quoted(&self.text)))
    }
}

pub(crate) fn at_line(number: u64, fault: impl Display) -> InputError {
    InputError::new(format!("line {number}: {fault}"))
}

/// A user's text for a message: quoted, on one line and cut short.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String =
        text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "..." } else { "" })
}

pub(crate) struct Lines<'a, E> {
    input: &'a mut dyn BufRead,
    reserve: Reserve<'a, E>,
    /// How many lines of the input have been read.
    count: u64,
    /// Whether the last of them ended in CR, so that an LF after it ends no further line.
    ended_in_cr: bool,
    bytes: Vec<u8>,
    ahead: VecDeque<Line>,
    current: Line,
}

impl<'a, E: From<InputError>> Lines<'a, E> {
    pub(crate) fn new(input: &'a mut dyn BufRead, reserve: Reserve<'a, E>) -> Result<Self, E> {
        let mut lines = Self {
            input,
            reserve,
            count: 0,
            ended_in_cr: false,
            bytes: Vec::new(),
            ahead: VecDeque::new(),
            current: Line::default(),
        };
        let mut wanted = HEAD;
        while wanted > 0 && lines.ahead.len() < HEAD_WITH_COMMENTS && lines.read()? {
            wanted -= usize::from(!lines.current.is_comment());
            lines.ahead.push_back(lines.current.clone());
        }
        Ok(lines)
    }

    /// The first lines, before any is taken.
    pub(crate) fn head(&mut self) -> &[Line] {
        self.ahead.make_contiguous()
    }

    pub(crate) fn next(&mut self) -> Result<Option<&Line>, E> {
        match self.ahead.pop_front() {
            Some(line) => self.current = line,
            None if self.read()? => {}
            None => return Ok(None),
        }
        Ok(Some(&self.current))
    }

    /// Reads the next line that has content into `current`, and says whether there was one.
    fn read(&mut self) -> Result<bool, E> {
        loop {
            self.current.number = self.count + 1;
            self.current.text.clear();
            if !self.append_line()? {
                return Ok(false);
            }
            // A quoted cell may hold line breaks. They become spaces.
            let mut is_open = !self.current.is_comment() && ends_in_quotes(&self.current.text);
            while is_open {
                self.current.text.push(' ');
                let end = self.current.text.len();
                if end > MAX_BYTES || !self.append_line()? {
                    return Err(at_line(self.current.number, "a quote is not closed").into());
                }
                is_open =
                    !self.current.text[end..].contains('"') || ends_in_quotes(&self.current.text);
            }
            if has_content(&self.current.text) {
                return Ok(true);
            }
        }
    }

    /// Appends the text up to the next LF, CR or CRLF to `current`, and says whether there was any.
    fn append_line(&mut self) -> Result<bool, E> {
        limits::poll(self.count as usize, self.reserve)?;
        self.bytes.clear();
        loop {
            let buffer = self.input.fill_buf().map_err(|error| at_line(self.count + 1, error))?;
            let skipped = usize::from(self.ended_in_cr && buffer.starts_with(b"\n"));
            let end = buffer[skipped..].iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let end = end.map(|end| skipped + end);
            self.bytes.extend(&buffer[skipped..end.unwrap_or(buffer.len())]);
            self.ended_in_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if self.bytes.len() > MAX_BYTES {
                let fault = format!("a line may take {MAX_BYTES} bytes at most");
                return Err(at_line(self.count + 1, fault).into());
            } else if used == 0 && self.bytes.is_empty() {
                return Ok(false);
            } else if used == 0 || end.is_some() {
                self.count += 1;
                let text = String::from_utf8_lossy(&self.bytes);
                self.current.text.push_str(text.trim_start_matches('\u{feff}'));
                return Ok(true);
            }
        }
    }
}

/// Whether a cell that starts with a quote lacks the quote that ends it.
#[inline]
fn ends_in_quotes(text: &str) -> bool {
    let is_gap = |c| matches!(c, ',' | ';' | '\t' | '|');
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('"') {
        rest = after;
        if before.trim_end_matches(' ').chars().next_back().is_none_or(is_gap) {
            // A doubled quote reads as the end of one cell and the start of another.
            match after.split_once('"') {
                Some((_, after)) if after.is_empty() || after.starts_with(is_separator) => {
                    rest = after
                }
                _ => return true,
            }
        }
    }
    false
}

/// Whether the line is more than a table's rule or a row of empty cells.
#[inline]
fn has_content(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_alphanumeric())
        || !(line.chars().all(is_separator) || is_rule(line))
}
