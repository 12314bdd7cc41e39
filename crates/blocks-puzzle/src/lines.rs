//! Finds the lines that draw the board. `#` starts a comment, but it is also the usual mark of a wall.
//!
//! What follows a `#` is a comment if it reads as prose. A line that starts with `#` must also fit
//! the board's other rows, so that a row can still be commented out.

use search_core::text::{Text, is_rule, is_separator, without_comment};

use crate::grid::MAX_CELLS;
use crate::mark::{EMPTY_MARKS, GAP, HASH, is_mark};

/// The input without comments and ruled lines, and with [`HASH`] for each wall that was a `#`. A line
/// that holds nothing but `#` becomes a single one.
pub(crate) fn board_lines(input: &str) -> String {
    let lines: Vec<_> = input.split(['\n', '\r']).map(|l| l.trim_matches(is_separator)).collect();
    let plain = lines.iter().filter(|line| !is_rule(line)).map(|line| without_comment(line));
    let plain: Vec<_> = plain.filter(|line| !line.is_empty()).collect();
    let walled = lines.iter().filter(|line| line.ends_with('#'));
    let known: String = plain.iter().chain(walled).copied().collect();
    let scripts = Script::ALL.map(|script| known.chars().any(|c| Script::of(c) == Some(script)));
    let has_dashes = known.contains('-') && !known.contains(EMPTY_MARKS);
    let rows: Vec<_> = lines.iter().map(|line| drawn_part(line, scripts)).collect();
    let is_plain = |row: &&str| !row.is_empty() && !row.starts_with('#') && !is_rule(row);
    let first = rows.iter().position(is_plain);
    let last = rows.iter().rposition(is_plain);
    let model = last.map(|index| Model::of(rows[index]));

    let kept = rows.iter().enumerate().filter_map(|(index, &row)| {
        // `_`, and on some boards `-`, are empty cells.
        let may_be_empty_cells =
            row.chars().all(|c| c == '_' || c == '#' || c == '-' && has_dashes || is_separator(c));
        if is_rule(row.trim_start_matches('#')) && !may_be_empty_cells {
            return None;
        }
        let is_inner = first < Some(index) && Some(index) < last;
        let fits = model.is_none_or(|model| model.fits(row, is_inner));
        if !row.starts_with('#') {
            Some(row.to_owned())
        } else if row.contains(|c| c != '#' && !is_separator(c)) {
            (fits || row.ends_with('#')).then(|| row.to_owned())
        } else if row.contains("## ") || row.contains(" ##") {
            fits.then(|| row.replace(' ', &GAP.to_string()))
        } else {
            (fits && row.len() > 1).then(|| "#".to_owned())
        }
    });
    kept.collect::<Vec<_>>().join("\n").replace('#', &HASH.to_string())
}

/// How a row that does not start with `#` is written.
#[derive(Clone, Copy)]
struct Model {
    size: (usize, usize),
    has_spaces: bool,
}

impl Model {
    fn of(line: &str) -> Self {
        Self { size: first_row_size(line), has_spaces: line.contains(' ') }
    }

    /// Whether a line that starts with `#` is written alike. A row that has lost a cell counts, so
    /// that the mistake is reported. One with a cell too many has been commented out.
    fn fits(self, line: &str, is_inner: bool) -> bool {
        let (words, length) = first_row_size(line);
        let may_be_short = is_inner || line.contains(EMPTY_MARKS);
        let is_short = [(words + 1, length), (words, length + 1)].contains(&self.size);
        let is_alike = !line.contains('/') && (self.has_spaces || !line.starts_with("# "));
        is_alike && ((words, length) == self.size || is_short && may_be_short)
    }
}

/// Kinds of character that are common in prose, and that most boards lack.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    SmallLetter,
    Digit,
    NotLatin,
}

impl Script {
    const ALL: [Self; 3] = [Self::SmallLetter, Self::Digit, Self::NotLatin];

    fn of(c: char) -> Option<Self> {
        match c {
            'o' | 'x' | '0' => None,
            'a'..='z' => Some(Self::SmallLetter),
            '1'..='9' => Some(Self::Digit),
            _ => (c.is_alphanumeric() && !c.is_ascii()).then_some(Self::NotLatin),
        }
    }
}

/// The line up to its comment. `scripts` says which of [`Script::ALL`] the board has.
fn drawn_part(line: &str, scripts: [bool; 3]) -> &str {
    let is_prose = |tail: &str| {
        let is_foreign = |c| Script::of(c).is_some_and(|script| !scripts[script as usize]);
        let has_word = tail.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 1);
        let is_sentence = has_word && tail.trim_start_matches('#').starts_with(is_separator);
        let is_drawn = |c| is_mark(c) || is_separator(c) || "#/[](){}".contains(c);
        is_sentence
            || !tail.chars().all(is_drawn)
            || tail.contains(is_foreign) && !tail.contains(EMPTY_MARKS)
    };
    // No board has more walls, and each `#` costs a pass over the line.
    let hashes = line.match_indices('#').map(|(at, _)| at).take(2 * MAX_CELLS);
    let mut starts = hashes.filter(|&at| at == 0 || line[..at].ends_with(is_separator));
    let comment = starts.find(|&at| {
        let next_hash = line[at..].find(" #").filter(|_| at > 0 || !line.starts_with("##"));
        is_prose(next_hash.map_or(&line[at..], |end| &line[at..at + end]))
    });
    let line = &line[..comment.unwrap_or(line.len())];
    // What is left may still end with a `//` comment.
    let length = without_comment(&line.replace('#', ".")).len();
    line[..length].trim_matches(is_separator)
}

/// How many words the line's first row has, and how many characters the first of them.
fn first_row_size(line: &str) -> (usize, usize) {
    let line = line.replace('#', ".");
    let size = Text::new(&line).ok().and_then(|text| match text.rows().next()? {
        [word] => Some((1, word.text.chars().count())),
        words => Some((words.len(), 1)),
    });
    size.unwrap_or_default()
}
