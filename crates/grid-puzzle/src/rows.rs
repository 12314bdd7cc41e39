//! Finds a map's rows in a text, and the cells in a row.
//!
//! A space is floor in one map, and stands between the cells of another. The rows as a whole decide
//! which, so that no two rows are read in different ways.

use std::collections::BTreeSet;

use search_core::text::InputError;
use search_core::text::grid::{Line, lines, size_line};

use crate::legend::Legend;

/// The most rows, and the most columns, that a map may have.
pub const MAX_SIDE: usize = 16_384;
/// The most bytes that a map's text, or a file of scenarios, may take.
pub const MAX_BYTES: usize = 1 << 29;
/// Room for the rows with a blank line after each, and for text around them.
const MAX_LINES: usize = 3 * MAX_SIDE;

/// What an empty field of a table, and a missing cell at the end of a row, are read as.
pub(crate) const BLANK: &str = " ";
const QUOTES: [char; 2] = ['"', '\''];
/// The first of these that a table has is its delimiter.
const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// How a row is cut into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Characters,
    Words,
    Fields(char),
}

impl Layout {
    /// Calls `visit` with each cell of a row.
    pub(crate) fn cut<'a, E>(
        self,
        row: &'a str,
        mut visit: impl FnMut(&'a str) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Characters => {
                row.char_indices().try_for_each(|(at, c)| visit(&row[at..at + c.len_utf8()]))
            }
            Self::Words => row.split_whitespace().map(unquoted).try_for_each(visit),
            Self::Fields(delimiter) => row.split(delimiter).try_for_each(|field| {
                let field = unquoted(field.trim());
                visit(if field.is_empty() { BLANK } else { field })
            }),
        }
    }

    pub(crate) fn width(self, row: &str) -> usize {
        match self {
            Self::Characters => row.chars().count(),
            Self::Words => row.split_whitespace().count(),
            Self::Fields(delimiter) => row.split(delimiter).count(),
        }
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    QUOTES.into_iter().find_map(inside).unwrap_or(text)
}

/// The lines of a text that is not too large to be a map.
pub(crate) fn all_lines(text: &str) -> Result<Vec<Line<'_>>, InputError> {
    let all: Vec<_> = lines(text).take(MAX_LINES + 1).collect();
    if text.len() > MAX_BYTES || all.len() > MAX_LINES {
        return Err(InputError::new(format!(
            "a map may have {MAX_SIDE} rows, and take {MAX_BYTES} bytes, at most"
        )));
    }
    Ok(all)
}

/// The rows of the map among these lines, and their layout. `notes` gets what was skipped.
pub(crate) fn find<'a>(
    text: &'a str,
    lines: &[Line<'a>],
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<(Vec<Line<'a>>, Layout), InputError> {
    let opens_list = |line: &Line<'_>| {
        line.text.trim_start().starts_with(['[', '{'])
            || ["[[", "{{", "= [", "=["].iter().any(|opening| line.text.contains(opening))
    };
    let mut rows = if !legend.has('[') && !legend.has('{') && lines.iter().any(opens_list) {
        rows_of_list(text)
    } else {
        let rows = without_blank_lines(without_prose(lines, legend, notes))?;
        rows[usize::from(has_size_line(&rows, legend)?)..].to_vec()
    };
    // Where floor has no other sign, every blank is a cell. Elsewhere those around the map are not.
    let is_floor = |c: char| !c.is_whitespace() && legend.is_floor(c) || c.is_ascii_digit();
    if !legend.has(' ') && rows.iter().any(|row| row.text.contains(is_floor)) {
        strip_margins(&mut rows, legend);
        rows = without_blank_lines(&rows)?;
    }
    if rows.iter().all(Line::is_blank) {
        return Err(InputError::new("the input holds no map"));
    }
    let layout = layout_of(&rows, legend);
    Ok((rows, layout))
}

/// The rows of a list in a programming language: its innermost lists, or its strings.
fn rows_of_list(text: &str) -> Vec<Line<'_>> {
    let end = text.rfind([']', '}']).map_or(0, |at| at + 1);
    let start = text[..end].find('=').unwrap_or(0);
    let mut number = 1 + text[..start].matches('\n').count() as u64;
    let mut rows = Vec::new();
    let mut is_open = false;
    for part in text[start..end].split_inclusive(['[', '{', ']', '}']) {
        let inside = part.strip_suffix([']', '}']).filter(|_| is_open);
        rows.extend(inside.map(|text| Line { number, text: text.trim() }));
        is_open = part.ends_with(['[', '{']);
        number += part.matches('\n').count() as u64;
        if rows.len() > MAX_LINES {
            break;
        }
    }
    match rows[..] {
        [Line { number, text }] if text.starts_with(QUOTES) => {
            let strings = text.split(QUOTES).skip(1).step_by(2).take(MAX_LINES);
            strings.map(|text| Line { number, text }).collect()
        }
        _ => rows,
    }
}

/// The lines without the titles, comments and blank lines above and below the map.
fn without_prose<'l, 'a>(
    mut lines: &'l [Line<'a>],
    legend: &Legend,
    notes: &mut Vec<String>,
) -> &'l [Line<'a>] {
    let mut skipped = Vec::new();
    let mut skips = |line: &Line<'_>, neighbour: Option<&Line<'_>>| {
        let is_prose = neighbour.is_some_and(|neighbour| is_prose(line, neighbour, legend));
        skipped.extend(is_prose.then_some(line.number));
        // Spaces as long as the row beside them are a row of floor.
        let is_row =
            neighbour.is_some_and(|row| !row.is_blank() && width(row.text) == width(line.text));
        is_prose || line.is_blank() && !is_row || line.text.trim_start().starts_with("```")
    };
    while let [first, below @ ..] = lines
        && skips(first, below.first())
    {
        lines = below;
    }
    while let [above @ .., last] = lines
        && skips(last, above.last())
    {
        lines = above;
    }
    match skipped[..] {
        [] => {}
        [line] => notes.push(format!("line {line} was skipped as text")),
        _ => notes.push(format!("{} lines around the map were skipped as text", skipped.len())),
    }
    lines
}

/// Whether a line has a word, and is not shaped like the line next to it, as a row with a bad cell is.
fn is_prose(line: &Line<'_>, neighbour: &Line<'_>, legend: &Legend) -> bool {
    let is_word = |run: &str| {
        let unknown = run.chars().filter(|&letter| !legend.may_be_a_mark(letter));
        unknown.collect::<BTreeSet<_>>().len() >= 2
    };
    let fields = |text| str::split(text, [' ', '\t', ';', ',']).filter(|field| !field.is_empty());
    let count = fields(line.text).count();
    let worded = fields(line.text).filter(|field| field.contains(char::is_alphabetic)).count();
    let is_table_row = count == fields(neighbour.text).count() && 2 * worded <= count;
    !is_table_row
        && width(line.text.trim_end()) != width(neighbour.text.trim_end())
        && line.text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

fn width(text: &str) -> usize {
    Layout::Characters.width(text)
}

/// An empty line may follow every row. One among the rows may as well part two maps.
fn without_blank_lines<'a>(lines: &[Line<'a>]) -> Result<Vec<Line<'a>>, InputError> {
    let is_empty = |line: &&Line<'_>| line.text.is_empty();
    let is_double_spaced = lines.len() > 3 && lines.iter().skip(1).step_by(2).all(|l| is_empty(&l));
    match lines.iter().find(is_empty) {
        Some(gap) if !is_double_spaced => {
            Err(gap.error("the map has an empty line; remove it, or give one map at a time"))
        }
        _ => Ok(lines.iter().filter(|line| !is_empty(line)).copied().collect()),
    }
}

/// Whether the first of these lines gives the size of the others.
fn has_size_line(rows: &[Line<'_>], legend: &Legend) -> Result<bool, InputError> {
    let [first, below @ ..] = rows else { return Ok(false) };
    let text = first.text.trim();
    let is_bare =
        !below.is_empty() && text.chars().all(|c| c.is_ascii_digit() || " x×".contains(c));
    let Some(sides) = size_line(text).filter(|_| is_bare) else { return Ok(false) };
    let layout = layout_of(below, legend);
    let width = below.iter().map(|row| layout.width(row.text.trim_end())).max().unwrap_or(0);
    let height = below.len();
    let fits = sides == [height] || sides == [height, width] || sides == [width, height];
    let may_be_row = layout == layout_of(rows, legend) && layout.width(text) == width;
    match (fits, may_be_row, sides.len()) {
        (true, true, 2) => Err(first.error(
            "this may be a row, or the map's size; remove it, or put commas between all cells",
        )),
        (false, false, 2) => Err(first.error(format!(
            "the size is given as `{text}`, but the map has {height} rows of {width} cells"
        ))),
        _ => Ok(fits && !may_be_row),
    }
}

fn layout_of(rows: &[Line<'_>], legend: &Legend) -> Layout {
    let texts = || rows.iter().map(|row| row.text.trim());
    let splits = |&c: &char| !legend.has(c) && rows.iter().any(|row| row.text.contains(c));
    if let Some(delimiter) = DELIMITERS.into_iter().find(splits) {
        return Layout::Fields(delimiter);
    }
    if legend.has(' ') || !texts().any(|text| text.contains(char::is_whitespace)) {
        return Layout::Characters;
    }
    let words = || texts().flat_map(str::split_whitespace).map(unquoted);
    let is_number = |c: char| c.is_ascii_digit() && !legend.has(c);
    let width = Layout::Words.width(rows[0].text);
    // Where floor has a sign of its own and every sign stands alone, spaces are not floor.
    let signs_stand_apart = words().all(|word| word.chars().nth(1).is_none())
        && words().any(|word| word.starts_with(|c| legend.is_floor(c)))
        && texts().all(|text| Layout::Words.width(text) == width);
    match signs_stand_apart || texts().any(|text| text.contains(is_number)) {
        true => Layout::Words,
        false => Layout::Characters,
    }
}

/// Removes blanks after, above and below the rows, the indentation that all share, and quotes that
/// all have around them.
fn strip_margins(rows: &mut Vec<Line<'_>>, legend: &Legend) {
    let is_blank = |c: char| c.is_whitespace() || DELIMITERS.contains(&c) && !legend.has(c);
    rows.iter_mut().for_each(|row| row.text = row.text.trim_end_matches(is_blank));
    while rows.pop_if(|row| row.text.is_empty()).is_some() {}
    rows.drain(..rows.iter().take_while(|row| row.text.is_empty()).count());
    let drawn = || rows.iter().map(|row| row.text).filter(|text| !text.is_empty());
    let indent = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
    let indent = drawn().map(indent).min().unwrap_or(0);
    let is_quoted = |text: &str| {
        let inside = unquoted(&text[indent..]);
        inside.len() < text.len() - indent && !inside.contains(QUOTES)
    };
    let are_quoted = !QUOTES.into_iter().any(|quote| legend.has(quote)) && drawn().all(is_quoted);
    for row in rows {
        let text = row.text.get(indent..).unwrap_or("");
        row.text = if are_quoted { unquoted(text) } else { text };
    }
}
