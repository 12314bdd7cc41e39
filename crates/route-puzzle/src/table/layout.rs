//! Learns from a table's first lines how it is split, where its header and rows are, and which
//! column is which.

use std::ops::Range;

use search_core::text::InputError;

use super::cells::{Separator, Splitter};
use super::columns::{Columns, Kind, title};
use crate::lines::{COMMENT_MARKS, Line, at_line, quoted};
use crate::number::looks_numeric;

/// How many lines of title may stand above a table, and how many of closing words below it.
pub(super) const MAX_MARGIN: usize = 6;

/// For errors that such a file would get.
pub(super) const OTHER_SHAPES: &str =
    "adjacency lists and matrices are not read, and a maze is for `puzzle grid`";

/// What the user says of an edge list, where the file leaves it open.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Format {
    /// Which columns hold the places and the cost.
    pub columns: Option<Columns>,
    /// What splits a line.
    pub separator: Option<Separator>,
}

pub(super) struct Layout {
    pub(super) separator: Separator,
    pub(super) header: Option<Header>,
    /// The number of the first line that may be a row.
    pub(super) top: u64,
    /// The columns of the names, and then of the numbers.
    pub(super) columns: Vec<usize>,
    /// Any cell of a row outside these is empty.
    pub(super) span: Range<usize>,
}

pub(super) struct Header {
    pub(super) line: u64,
    pub(super) titles: Vec<String>,
    /// Otherwise it could be a row, and is refused if one of its titles turns out to be a place.
    pub(super) is_certain: bool,
}

struct Record<'a> {
    line: &'a Line,
    cells: Vec<String>,
    /// The columns whose cells are not empty.
    filled: Vec<usize>,
}

impl Record<'_> {
    fn has_number(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| looks_numeric(cell))
    }

    /// Whether, as a header, it could be an edge too: `u v` and `start,end` could.
    fn may_be_names(&self) -> bool {
        self.filled.len() == 2
            && !["from", "source"].contains(&title(&self.cells[self.filled[0]]).as_str())
    }

    fn has_numbers(&self) -> bool {
        self.filled.iter().any(|&column| self.has_number(column))
    }
}

/// Splits the lines, and comments without their marks, since one may be the header.
fn records(lines: &[Line], separator: Separator) -> Vec<Record<'_>> {
    let mut splitter = Splitter::new(separator);
    let records = lines.iter().map(|line| {
        let text = if line.is_comment() {
            line.text.trim().trim_start_matches(COMMENT_MARKS)
        } else {
            &line.text
        };
        let cells = splitter.split(text).into_iter().flatten();
        let cells: Vec<_> = cells.map(|cell| cell.trim().to_owned()).collect();
        let filled = (0..cells.len()).filter(|&column| !cells[column].is_empty()).collect();
        Record { line, cells, filled }
    });
    records.collect()
}

/// The separator that splits most lines. Those that are less likely to be part of a name come first.
fn separator(head: &[Line]) -> Result<Separator, InputError> {
    use Separator::{Bar, Comma, Semicolon, Space, Tab};
    let lines: Vec<_> = head.iter().filter(|line| !line.is_comment()).cloned().collect();
    let widths = |separator| -> Vec<_> {
        records(&lines, separator).iter().map(|record| record.filled.len()).collect()
    };
    let split = [Tab, Semicolon, Bar, Comma, Space]
        .map(|separator| (separator, widths(separator).iter().filter(|&&width| width > 1).count()));
    let most = split.iter().map(|&(_, lines)| lines).max().unwrap_or(0);
    let chosen =
        split.iter().find(|&&(_, lines)| lines * 2 > most).map_or(Comma, |&(chosen, _)| chosen);

    // In `A B 1,5` and `0,0 0,1 5` the commas may be part of numbers or of names.
    let is_between_digits = |text: &str, at: usize| {
        text[..at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric)
    };
    let may_be_spaced = |line: &Line| {
        line.text.trim().contains(' ')
            && line.text.match_indices(',').all(|(at, _)| is_between_digits(&line.text, at))
    };
    match chosen {
        // Runs of tabs that only line the columns up.
        Tab if lines.iter().any(|line| line.text.contains("\t\t"))
            && widths(Tab) == widths(Space)
            && widths(Tab).windows(2).all(|pair| pair[0] == pair[1]) =>
        {
            Ok(Space)
        }
        Comma if most > 0 && lines.iter().all(may_be_spaced) => {
            let has_cost =
                |record: &Record<'_>| record.cells.len() == 3 && !record.cells[2].contains(' ');
            if widths(Space).iter().all(|&width| width == 3)
                && !records(&lines, Comma).iter().all(has_cost)
            {
                return Ok(Space);
            }
            Err(lines[0].error(format!(
                "could be split by commas or by spaces; say which with --separator ({OTHER_SHAPES})"
            )))
        }
        _ => Ok(chosen),
    }
}

/// A table's first lines, split into cells.
struct Head<'a> {
    kind: &'a Kind,
    columns: Option<&'a Columns>,
    separator: Separator,
    /// The lines that are no comments.
    body: Vec<Record<'a>>,
    /// The comment just above those.
    comment: Option<Record<'a>>,
    /// How many cells most of them fill.
    width: usize,
}

impl<'a> Head<'a> {
    fn new(kind: &'a Kind, format: &'a Format, lines: &'a [Line]) -> Result<Self, InputError> {
        let separator = format.separator.map_or_else(|| separator(lines), Ok)?;
        let mut body = records(lines, separator);
        let comments = lines.iter().take_while(|line| line.is_comment()).count();
        let comment = body.drain(..comments).next_back();
        body.retain(|record| !record.line.is_comment());
        let widths = body.iter().map(|record| record.filled.len()).filter(|&width| width > 1);
        let count = |width| widths.clone().filter(|&other| other == width).count();
        let width =
            widths.clone().max_by_key(|&width| (count(width), width == 3, width)).unwrap_or(2);
        Ok(Self { kind, columns: format.columns.as_ref(), separator, body, comment, width })
    }

    /// A row has the usual number of cells, and a number unless it is only two names.
    fn is_row(&self, record: &Record<'_>) -> bool {
        if let Some(columns) = self.columns.and_then(Columns::numbered) {
            return columns.iter().all(|column| record.filled.contains(column))
                && columns.get(2).is_none_or(|&cost| record.has_number(cost));
        }
        match record.filled.len() {
            width if width != self.width => false,
            2 if self.kind.is_edges() => !title(&record.line.text).ends_with("directed graph"),
            width @ ..=3 => record.has_number(record.filled[width - 1]),
            _ => record.has_numbers(),
        }
    }

    /// Whether another line has one of its cells, as `s u` has of `u v`. They are then no titles.
    fn recurs(&self, record: &Record<'_>) -> bool {
        let others = self.body.iter().filter(|other| other.cells != record.cells);
        let mut cells = others.flat_map(|other| &other.cells);
        cells.any(|cell| !cell.is_empty() && record.cells.contains(cell))
    }

    /// The line that has the titles which the user names, or else the usual ones.
    fn known_header(&self, first_row: Option<&Record<'_>>) -> Option<&Record<'a>> {
        let mut candidates = self.body.iter().take(MAX_MARGIN + 1).chain(&self.comment);
        if let Some(columns) = self.columns.filter(|columns| columns.numbered().is_none()) {
            return candidates.find(|record| columns.under(&record.cells).is_some());
        }
        candidates.find(|record| {
            // Prose has the words of a header too, but seldom as many as a row has cells.
            let may_be_prose = self.separator == Separator::Space || record.line.is_comment();
            let is_below_row = first_row.is_some_and(|row| row.line.number < record.line.number);
            self.kind.is_header(&record.cells)
                && !(may_be_prose && record.filled.len() != self.width)
                && !(self.kind.is_edges()
                    && record.may_be_names()
                    && (is_below_row || self.recurs(record)))
        })
    }

    /// A line of other words that stands where a header would, at or just above the first row.
    fn unknown_header(&self, first_row: usize) -> Option<&Record<'a>> {
        let record = &self.body[first_row];
        let below = &self.body[first_row + 1..];
        let has_numbers_below =
            |&column: &usize| !below.is_empty() && below.iter().all(|row| row.has_number(column));
        if !record.has_numbers()
            && record.filled.iter().any(has_numbers_below)
            && !self.recurs(record)
        {
            return Some(record);
        }
        let above = self.body[..first_row].last().filter(|_| self.separator != Separator::Space)?;
        (above.filled.len() >= self.width && !above.has_numbers()).then_some(above)
    }

    /// A matrix of three places has the shape of three edges.
    fn is_matrix(&self) -> bool {
        let has_zero_diagonal =
            |(index, row): (usize, &Record<'_>)| row.cells.len() == 3 && row.cells[index] == "0";
        self.body.len() == 3 && self.body.iter().enumerate().all(has_zero_diagonal)
    }

    fn no_rows(&self) -> InputError {
        let usual = self.body.iter().find(|record| record.filled.len() == self.width);
        let found = match usual.or(self.body.first()) {
            Some(record) if self.columns.is_some() => return self.unclear_columns(record, true),
            Some(Record { line, .. }) => format!("{} on line {}", quoted(&line.text), line.number),
            None => "none".to_owned(),
        };
        InputError::new(format!(
            "expected lines of {}, found {found}; {OTHER_SHAPES}",
            self.kind.form
        ))
    }

    fn unclear_columns(&self, record: &Record<'_>, is_table: bool) -> InputError {
        let shown = |&column: &usize| format!("{} {}", column + 1, quoted(&record.cells[column]));
        let listed = Vec::from_iter(record.filled.iter().take(20).map(shown)).join(", ");
        let remedy = match (self.kind.is_edges(), is_table) {
            (true, true) => "name them with --columns FROM,TO,COST, or FROM,TO to count moves",
            (true, false) => &format!("name them with --columns FROM,TO[,COST] ({OTHER_SHAPES})"),
            (false, _) => "give them those titles in a header",
        };
        let fault = format!("it is unclear which of the columns {listed} are {}", self.kind.form);
        at_line(record.line.number, format!("{fault}; {remedy}"))
    }
}

impl Layout {
    pub(super) fn detect(kind: &Kind, format: &Format, lines: &[Line]) -> Result<Self, InputError> {
        let head = Head::new(kind, format, lines)?;
        let first = head.body.iter().take(MAX_MARGIN + 2).position(|record| head.is_row(record));
        let first_row = first.map(|first| &head.body[first]);
        let known = head.known_header(first_row);
        let header = known.or_else(|| head.unknown_header(first?));
        let top = header.or(first_row).ok_or_else(|| head.no_rows())?;

        let has_numbers = |column| head.body.iter().any(|record| record.has_number(column));
        let columns = match (head.columns, known) {
            (Some(columns), _) => columns.numbered().or_else(|| columns.under(&known?.cells)),
            (None, Some(known)) => kind.by_title(&known.cells, has_numbers),
            (None, None) if head.is_matrix() => None,
            (None, None) => kind
                .by_order(header.map(|header| &header.cells[..]), &first_row.unwrap_or(top).filled),
        };
        let columns = columns.ok_or_else(|| head.unclear_columns(top, header.is_some()))?;
        let span = match known.is_some() || head.columns.is_some() {
            true => 0..top.cells.len(),
            false => columns[0]..columns[columns.len() - 1] + 1,
        };
        let header = header.map(|header| Header {
            line: header.line.number,
            titles: header.cells.iter().map(|cell| title(cell)).collect(),
            is_certain: known.is_some_and(|known| {
                known.line.is_comment() || !kind.is_edges() || !known.may_be_names()
            }),
        });
        let top = top.line.number + u64::from(header.is_some());
        Ok(Self { separator: head.separator, header, top, columns, span })
    }
}
