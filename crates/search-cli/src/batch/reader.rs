//! Finds the instances in a batch's input.
//!
//! The first lines show how the input is laid out: with a count or without, a case a line or on
//! several, and with numbers beside each case or without. A line that loads as it stands is never
//! read in another way, unless the lines before it needed that.

use std::collections::VecDeque;

use search_core::text::{MAX_BYTES, Text};

use crate::batch::margins::Margins;
use crate::batch::spanning::{self, Line, has_words};
use crate::error::Error;
use crate::terminal::input::Input;

/// A longer run of digits is more likely a board than a count.
const COUNT_DIGITS: usize = 8;
/// Cases that span lines are read before any is answered, so there is a limit to their size.
const MAX_SPANNING_LINES: usize = 100_000;
const MAX_SPANNING_BYTES: usize = 8 << 20;
/// How many lines are joined to see whether the first line is only a part of a case.
const JOINED_LINES: usize = 12;
/// After this many lines that load as they stand, margins are no longer looked for. One is too few:
/// an index may pass for a size.
const PLAIN_LINES: u8 = 2;

/// The text of one instance.
pub(super) struct Case {
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) margins: Option<Margins>,
}

/// What a first line that holds one number turned out to be.
#[derive(Clone, Copy)]
enum FirstLine {
    Count(u64),
    /// An instance, though it might have been meant as a count.
    Instance(u64),
}

pub(super) struct Reader<'a> {
    input: Input<'a>,
    loads: &'a (dyn Fn(&str) -> bool + Sync),
    /// Lines that were read ahead, or the cases that they were joined into.
    ahead: VecDeque<Line>,
    first_line: Option<FirstLine>,
    margins: Option<Margins>,
    plain_lines: u8,
    lines: u64,
    cases: u64,
    /// Set once the input has ended or failed.
    end: Option<Result<(), Error>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(input: Input<'a>, loads: &'a (dyn Fn(&str) -> bool + Sync)) -> Self {
        let ahead = VecDeque::new();
        let first_line = None;
        let margins = None;
        let end = None;
        Self { input, loads, ahead, first_line, margins, plain_lines: 0, lines: 0, cases: 0, end }
    }

    /// Up to `max_cases` cases. It waits for input only until it has one.
    pub(super) fn take(&mut self, max_cases: usize) -> Vec<Case> {
        let mut taken = Vec::new();
        while taken.len() < max_cases {
            if self.ahead.is_empty() && (taken.is_empty() || self.input.has_line()) {
                self.read_ahead();
            }
            let Some((line, text)) = self.ahead.pop_front() else { break };
            if self.is_case(&text) && !self.takes_as_count(&text) {
                self.cases += 1;
                // Bytes that are no text get their error, but cannot keep the batch going.
                if !text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
                    self.input.found_instance();
                }
                self.look_for_margins(&text);
                taken.push(Case { line, text, margins: self.margins });
            }
        }
        taken
    }

    /// Checks the count. The result is a note for the user, if there is one.
    pub(super) fn finish(self) -> Result<Option<&'static str>, Error> {
        self.end.transpose()?;
        match (self.first_line, self.cases) {
            (Some(FirstLine::Count(count)), found) if count != found => Err(Error::new(format!(
                "the first line gives a count of {count}, but {found} lines follow; write one instance \
                 a line, or up to {MAX_SPANNING_LINES} lines with a blank one between instances"
            ))),
            (Some(FirstLine::Instance(count)), found) if count + 1 == found => {
                Ok(Some("the first line was answered as an instance; if it is a count, remove it"))
            }
            _ => Ok(None),
        }
    }

    /// Adds a line to `ahead`, and returns it unless the input has ended.
    fn read_ahead(&mut self) -> Option<&str> {
        if self.end.is_some() {
            return None;
        }
        match self.input.read_line() {
            Ok(Some(text)) => {
                self.lines += 1;
                self.ahead.push_back((self.lines, text));
                self.ahead.back().map(|(_, text)| text.as_str())
            }
            end => {
                self.end = Some(end.map(drop));
                None
            }
        }
    }

    /// The next line with words, which stays in `ahead`.
    fn peek(&mut self) -> Option<String> {
        let mut next =
            self.ahead.iter().find(|(_, text)| has_words(text)).map(|(_, text)| text.clone());
        while next.is_none() && self.ahead.len() < MAX_SPANNING_LINES {
            next = Some(self.read_ahead()?).filter(|text| has_words(text)).map(str::to_owned);
        }
        next
    }

    /// A line that starts with `#` is a comment, unless it has rows and the puzzle can tell it from one.
    fn is_case(&self, text: &str) -> bool {
        has_words(text)
            || text.contains(['/', '\n']) && (self.loads)(text) && !(self.loads)("# a/b")
    }

    fn takes_as_count(&mut self, line: &str) -> bool {
        if self.cases > 0 || self.first_line.is_some() {
            return false;
        }
        let number = Text::new(line).ok().and_then(|text| match text.words() {
            [only] if only.text.len() <= COUNT_DIGITS => only.number().ok(),
            _ => None,
        });
        let Some(number) = number else { return false };
        if (self.loads)(line) {
            self.first_line = Some(FirstLine::Instance(number));
            return false;
        }
        self.first_line = Some(FirstLine::Count(number));
        if self.cases_may_span() {
            self.join_cases(number as usize);
        }
        true
    }

    /// Whether the first line after the count is no instance, or only the start of a larger one.
    fn cases_may_span(&mut self) -> bool {
        if !self.peek().is_some_and(|first| (self.loads)(&first)) {
            return true;
        }
        let first = self.ahead.len() - 1;
        while self.ahead.len() < first + JOINED_LINES
            && self.input.has_line()
            && self.read_ahead().is_some()
        {}
        let mut joined = self.ahead[first].1.clone();
        self.ahead.iter().skip(first + 1).filter(|(_, text)| has_words(text)).any(|(_, text)| {
            joined = format!("{joined}\n{text}");
            joined.len() <= MAX_BYTES && (self.loads)(&joined)
        })
    }

    fn join_cases(&mut self, count: usize) {
        let mut bytes = 0;
        while let Some(line) = self.read_ahead() {
            bytes += line.len();
            if bytes > MAX_SPANNING_BYTES || self.ahead.len() > MAX_SPANNING_LINES {
                return;
            }
        }
        if let Some(cases) = spanning::cases(self.ahead.make_contiguous(), count, self.loads) {
            self.ahead = cases.into();
            self.plain_lines = PLAIN_LINES;
        }
    }

    /// Margins are taken only if the next line needs the same, so that one wrong line stays an error.
    fn look_for_margins(&mut self, line: &str) {
        if self.margins.is_some() || self.plain_lines >= PLAIN_LINES {
            return;
        }
        if (self.loads)(line) {
            self.plain_lines += 1;
            return;
        }
        let mut fitting = Margins::that_fit(line, self.loads);
        if fitting.is_empty() {
            return;
        }
        match self.peek() {
            Some(next) => fitting.retain(|margins| margins.trim(&next).is_some_and(self.loads)),
            None if self.plain_lines > 0 => fitting.clear(),
            None => {}
        }
        self.margins = if let [only] = fitting[..] { Some(only) } else { None };
    }
}
