//! What a line holds besides words: separators, a comment, a table's rules and its empty cells.

use std::cell::LazyCell;

/// Separators that end a row where nothing else does.
pub(super) const DIVIDERS: [char; 6] = [';', '|', '；', '│', '┃', '║'];
/// The delimiters of a table's cells. The first that a text has is its delimiter.
const DELIMITERS: [char; 5] = [',', ';', '|', '│', '\t'];
/// What follows `#` in a spreadsheet's failed cell. Skipping it would change the instance.
const FAILED_CELLS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];

/// Whether the character separates words: white space, a comma, a quote, a bar and the like.
pub fn is_separator(c: char) -> bool {
    let quotes = matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’');
    let gaps = matches!(c, ',' | '，' | '\u{feff}' | '\u{200b}');
    c.is_whitespace() || quotes || gaps || DIVIDERS.contains(&c)
}

/// The line up to its comment.
///
/// A line that starts with `#` is a comment. Later in a line, `#` starts one after a number or
/// before a word, and so does the line's only `//` before a word. Both may be data elsewhere.
///
/// ```
/// use search_core::text::without_comment;
///
/// assert_eq!(without_comment("1 2 3 # top row"), "1 2 3 ");
/// assert_eq!(without_comment(". # ."), ". # .");
/// ```
pub fn without_comment(line: &str) -> &str {
    let last_word = LazyCell::new(|| last_word_in(line));
    let hash = line.match_indices('#').map(|(at, _)| at).find(|&at| {
        let before = line[..at].trim_end_matches(is_separator);
        let after = &line[at + 1..];
        let follows_number = before.ends_with(|c: char| c.is_ascii_digit() || ")]}".contains(c));
        let starts_word = before.len() < at;
        (before.is_empty() || follows_number || starts_word && *last_word > Some(at))
            && !FAILED_CELLS.iter().any(|cell| after.starts_with(cell))
    });
    let line = &line[..hash.unwrap_or(line.len())];
    match line.split_once("//") {
        Some((before, after)) if last_word_in(after).is_some() && !after.contains('/') => before,
        _ => line,
    }
}

/// Where the last two Latin letters in a row end, or the last letter of another script.
fn last_word_in(text: &str) -> Option<usize> {
    let ends_word = |&(at, c): &(usize, char)| {
        c.is_alphabetic() && (!c.is_ascii() || text[..at].ends_with(char::is_alphabetic))
    };
    text.char_indices().rfind(ends_word).map(|(at, _)| at)
}

/// Whether the line only rules a table, as `+---+---+` does, or fences it in Markdown. [`Text`](super::Text) keeps such
/// lines, since `---` is a row in some notations.
pub fn is_rule(line: &str) -> bool {
    let mut strokes = line.chars().filter(|&c| !is_separator(c));
    strokes.clone().count() >= 2
        && line.trim().chars().count() >= 3
        && strokes.all(|c| matches!(c, '-' | '+' | '=' | '_' | ':' | '`' | '–' | '—' | '─'..='╿'))
}

/// The rows and cells of a table, the empty cells included, without comments, rules and blank lines.
///
/// ```
/// assert_eq!(search_core::text::table(",2\n---\n1, 3"), [["", "2"], ["1", "3"]]);
/// ```
pub fn table(input: &str) -> Vec<Vec<&str>> {
    let lines = input.split(['\n', '\r']).filter_map(|line| {
        let content = without_comment(line);
        let is_comment = content.len() < line.len() && content.chars().all(is_separator);
        (!is_comment && !is_rule(content)).then_some(content)
    });
    let rows: Vec<_> = lines.flat_map(|line| line.split('/')).collect();
    let is_used = |&delimiter: &char| rows.iter().any(|row| row.contains(delimiter));
    let delimiter = DELIMITERS.into_iter().find(is_used).unwrap_or(',');
    let rows = rows.into_iter().filter(|row| row.contains(delimiter) || !row.trim().is_empty());
    rows.map(|row| {
        // Bars also stand around a row.
        let inner = row.trim().strip_prefix(['|', '│']).and_then(|r| r.strip_suffix(['|', '│']));
        inner.unwrap_or(row).split(delimiter).map(|cell| cell.trim_matches(is_separator)).collect()
    })
    .collect()
}
