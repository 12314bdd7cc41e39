//! Reads a table's rows by its layout. A line that is no row is skipped only if it is a comment, or
//! stands above or below the table, and only if it shows no sign of being meant as a row. That takes
//! the places' names, so it is settled at the end.

use std::collections::VecDeque;

use csv::StringRecord;
use search_core::text::{InputError, is_separator};

use super::cells::{Separator, Splitter};
use super::columns::Kind;
use super::layout::{Format, Layout, MAX_MARGIN, OTHER_SHAPES};
use crate::lines::{COMMENT_MARKS, Line, at_line, quoted};
use crate::number::{NO_NUMBER, Numbers, looks_numeric};
use crate::places::Places;

pub(crate) struct Table {
    layout: Layout,
    splitter: Splitter,
    names: usize,
    form: &'static str,
    /// The lines above the rows.
    titles: Vec<Skipped>,
    /// The lines below the last row so far, each with the reason that it is no row.
    closing: Vec<(Skipped, InputError)>,
    /// The comments that could be rows, whose first name starts with a mark, as `#2 Dock` does.
    marked: VecDeque<Skipped>,
    /// Those of them that [`Self::next_marked`] has passed over.
    comments: Vec<Skipped>,
}

struct Skipped {
    line: Line,
    /// Its cells in the columns of names.
    names: Vec<String>,
}

impl Skipped {
    /// Whether the line starts with the name of a place, its comment mark and all.
    fn starts_with_place(&self, places: &Places) -> bool {
        let text = self.line.text.trim_start();
        self.names.iter().any(|name| text.starts_with(name) && places.get(name).is_some())
    }
}

pub(crate) struct Row<'a> {
    pub(crate) line: u64,
    record: &'a StringRecord,
    columns: &'a [usize],
}

impl<'a> Row<'a> {
    /// The names and then the numbers, counted from 0.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&'a str> {
        self.columns.get(index).map(|&column| self.cell(column))
    }

    #[inline]
    pub(crate) fn name(&self, index: usize) -> &'a str {
        self.cell(self.columns[index])
    }

    #[inline]
    pub(crate) fn cell(&self, column: usize) -> &'a str {
        self.record.get(column).map_or("", str::trim)
    }
}

impl Table {
    pub(crate) fn new(kind: &Kind, format: &Format, head: &[Line]) -> Result<Self, InputError> {
        let layout = Layout::detect(kind, format, head)?;
        Ok(Self {
            splitter: Splitter::new(layout.separator),
            names: kind.names,
            form: if layout.columns.len() == kind.names { "from and to" } else { kind.form },
            layout,
            titles: Vec::new(),
            closing: Vec::new(),
            marked: VecDeque::new(),
            comments: Vec::new(),
        })
    }

    /// A reader for its numbers, if it has any.
    pub(crate) fn numbers(&self) -> Numbers {
        Numbers::new(self.layout.separator == Separator::Semicolon)
    }

    pub(crate) fn has_numbers(&self) -> bool {
        self.layout.columns.len() > self.names
    }

    /// The header's titles, in small letters.
    pub(crate) fn header(&self) -> Vec<String> {
        self.layout.header.iter().flat_map(|header| header.titles.clone()).collect()
    }

    /// Whether the line stands above the rows, and is not the header.
    pub(crate) fn is_title(&self, line: &Line) -> bool {
        line.number < self.layout.top
            && self.layout.header.as_ref().is_none_or(|header| line.number != header.line)
    }

    /// The line as a row, or `None` if it is skipped. Every line passes through here, in order.
    #[inline]
    pub(crate) fn row(&mut self, line: &Line) -> Result<Option<Row<'_>>, InputError> {
        if line.is_comment() {
            if self.split(line).is_ok() {
                self.marked.push_back(self.skipped(line));
            }
        } else if line.number < self.layout.top {
            let header = self.layout.header.as_ref();
            if !header.is_some_and(|header| header.is_certain && header.line == line.number) {
                self.splitter.split(&line.text).map_err(|fault| at_line(line.number, fault))?;
                self.titles.push(self.skipped(line));
            }
        } else if let Err(fault) = self.split(line) {
            if line.text.contains(char::is_numeric) || self.closing.len() == MAX_MARGIN {
                return Err(self.closing.drain(..).next().map_or(fault, |(_, first)| first));
            }
            self.closing.push((self.skipped(line), fault));
        } else if let Some((_, fault)) = self.closing.first() {
            return Err(fault.clone());
        } else {
            return Ok(Some(self.last_row(line.number)));
        }
        Ok(None)
    }

    /// After the last line: the next comment that is a row, since its first name is a place.
    pub(crate) fn next_marked(&mut self, places: &Places) -> Option<Row<'_>> {
        loop {
            let marked = self.marked.pop_front()?;
            if marked.starts_with_place(places) && self.split(&marked.line).is_ok() {
                return Some(self.last_row(marked.line.number));
            }
            self.comments.push(marked);
        }
    }

    /// Takes a line out of the titles, since the caller knows what it is.
    pub(crate) fn explain_title(&mut self, line: &Line) {
        self.titles.retain(|title| title.line.number != line.number);
    }

    /// Fails if a skipped line was meant as a row. Otherwise gives a note on each but the comments.
    pub(crate) fn finish(self, places: &Places) -> Result<Vec<String>, InputError> {
        let names_place =
            |skipped: &Skipped| skipped.names.iter().any(|name| places.get(name).is_some());
        let is_meant = |skipped: &Skipped| {
            names_place(skipped) || starts_with_places(&skipped.line.text, self.names, places)
        };
        for comment in &self.comments {
            // `# A,B` is a comment, and so is `#A,B` where `A` is a place.
            let text = comment.line.text.trim_start().trim_start_matches(COMMENT_MARKS);
            let is_plain =
                text.starts_with(char::is_whitespace) || starts_with_places(text, 1, places);
            if comment.starts_with_place(places) || !is_plain && names_place(comment) {
                let fault = "could be a comment or not; put a space after its mark, or quotes \
                    around its first name";
                return Err(comment.line.error(fault));
            }
        }
        let mut notes = Vec::new();
        for title in &self.titles {
            let Line { number, text } = &title.line;
            if is_meant(title) && text.trim().contains(is_separator) {
                let fault = format!(
                    "expected {}, found {}; put # before it if it is a title",
                    self.form,
                    quoted(text)
                );
                return Err(at_line(*number, fault));
            } else if self.is_title(&title.line) {
                notes.push(format!("line {number} was skipped as a title: {}", quoted(text)));
            }
        }
        for (closing, fault) in &self.closing {
            if is_meant(closing) {
                return Err(fault.clone());
            }
            notes.push(format!(
                "line {} was skipped as closing words: {}",
                closing.line.number,
                quoted(&closing.line.text)
            ));
        }
        Ok(notes)
    }

    #[inline]
    fn last_row(&self, line: u64) -> Row<'_> {
        Row { line, record: self.splitter.record(), columns: &self.layout.columns }
    }

    /// The line that was split last.
    fn skipped(&self, line: &Line) -> Skipped {
        let row = self.last_row(line.number);
        Skipped {
            line: line.clone(),
            names: (0..self.names).map(|index| row.name(index).to_owned()).collect(),
        }
    }

    /// Splits the line, and says why if it is no row.
    #[inline]
    fn split(&mut self, line: &Line) -> Result<(), InputError> {
        let len =
            self.splitter.split(&line.text).map_err(|fault| at_line(line.number, fault))?.len();
        let Layout { columns, span, separator, .. } = &self.layout;
        let row = self.last_row(line.number);
        let is_filled = |&column: &usize| !row.cell(column).is_empty();
        // Among spaces, a cell that is left out moves those after it.
        let is_whole = columns.iter().all(is_filled)
            && (*separator != Separator::Space || len + 1 >= span.end);
        if !is_whole || (0..span.start).chain(span.end..len).any(|column| is_filled(&column)) {
            let cells = (0..len).filter(is_filled).count();
            let plural = if cells == 1 { "" } else { "s" };
            let hint = match cells > span.len() {
                true => "quote a name that holds the separator, or give --separator",
                false => OTHER_SHAPES,
            };
            let fault = format!(
                "expected {}, found {cells} cell{plural} in {}; {hint}",
                self.form,
                quoted(&line.text)
            );
            return Err(at_line(line.number, fault));
        }
        match columns[self.names..]
            .iter()
            .map(|&column| row.cell(column))
            .find(|cell| !looks_numeric(cell))
        {
            Some(cell) => Err(at_line(line.number, format!("{} {NO_NUMBER}", quoted(cell)))),
            None => Ok(()),
        }
    }
}

/// Whether the text starts with this many names of places, whatever separates them.
fn starts_with_places(text: &str, count: usize, places: &Places) -> bool {
    const MAX_WORDS_IN_NAME: usize = 16;
    let text = text.trim_start_matches(is_separator);
    let ends = text.match_indices(is_separator).map(|(end, _)| end).chain([text.len()]);
    count == 0
        || ends.take(MAX_WORDS_IN_NAME).any(|end| {
            places.get(&text[..end]).is_some()
                && starts_with_places(&text[end..], count - 1, places)
        })
}
