//! Finds the levels and their titles in the text format (`.xsb`, `.sok` or `.txt`).
//!
//! A title may stand above its level or below it, and the text between two levels does not say
//! which. The text after the last level does, for the whole file.

use search_core::text::grid::{Line, lines};

use crate::level::{Level, Sign};

pub(crate) fn levels(text: &str) -> Vec<Level> {
    let mut levels = Vec::new();
    // Gap `n` is the text above level `n`, and the last is the text below them all.
    let mut gaps = vec![Vec::new()];
    let mut rows = Vec::new();
    let mut is_comment = false;
    // The empty line at the end closes the last level.
    let all: Vec<_> = lines(text).chain([Line { number: 0, text: "" }]).collect();
    for (index, line) in all.iter().enumerate() {
        let row = line.text.split(';').next().unwrap_or_default().trim_end();
        if !is_comment && is_row(row, !rows.is_empty()) {
            rows.push((line.number, row.to_owned()));
            continue;
        }
        // Walls alone are a ruled line or a banner.
        let lines = std::mem::take(&mut rows);
        if lines.iter().any(|(_, row)| has_pieces(row)) {
            levels.push(Level { title: None, lines });
            gaps.push(Vec::new());
        }
        is_comment = (is_comment || opens_comment(&all[index..]))
            && value_of("Comment-End", line.text).is_none();
        if let Some(gap) = gaps.last_mut().filter(|_| !is_comment) {
            gap.push(line.text.trim());
        }
    }
    let first_line_below = |gap: &[&str]| gap.first().and_then(|line| bare_title(line));
    let are_stated_below = gaps.last().is_some_and(|gap| stated_title(gap).is_some());
    let are_bare_below = gaps[1..].iter().all(|gap| first_line_below(gap).is_some());
    for (level, around) in levels.iter_mut().zip(gaps.windows(2)) {
        let [above, below] = [&around[0], &around[1]];
        let bare_above = || above.iter().rev().find_map(|line| bare_title(line));
        level.title = match (are_stated_below, are_bare_below) {
            (true, _) => stated_title(below).or_else(bare_above),
            (false, true) => first_line_below(below),
            (false, false) => {
                above.iter().rev().find_map(|line| stated_title(&[line])).or_else(bare_above)
            }
        };
    }
    levels
}

/// Whether the row has a player, a box or a goal. A stop or a letter in a sentence is none.
fn has_pieces(row: &str) -> bool {
    row.contains(['@', '$'])
        || row.contains(['+', '*', '.', 'p', 'P', 'b', 'B']) && row.chars().all(is_level_character)
}

fn is_level_character(c: char) -> bool {
    Sign::of(c).is_some() || c.is_ascii_digit() || "|()".contains(c)
}

/// Whether a line is a row. Within a level, one with a mistake counts too, so that it is reported.
fn is_row(line: &str, is_within_level: bool) -> bool {
    let drawn = line.trim_start_matches([' ', '-', '_', '\t']);
    let is_clean =
        drawn.chars().all(is_level_character) && !drawn.ends_with(|c: char| c.is_ascii_digit());
    let is_walled = drawn.starts_with('#') && drawn.ends_with('#');
    is_clean && drawn.contains('#')
        || is_within_level && (is_walled || is_clean && has_pieces(drawn))
}

/// Whether these lines start with `Comment:` alone, and `Comment-End:` closes that comment.
fn opens_comment(lines: &[Line<'_>]) -> bool {
    let closes = |line: &Line<'_>| value_of("Comment-End", line.text).is_some();
    let opens = |line: &Line<'_>| value_of("Comment", line.text) == Some("");
    opens(&lines[0])
        && lines[1..].iter().find(|line| opens(line) || closes(line)).is_some_and(closes)
}

/// What follows `key:` in a line.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (name, value) = line.trim_start_matches([';', ' ']).split_once(':')?;
    name.replace('_', "-").eq_ignore_ascii_case(key).then(|| value.trim())
}

fn stated_title(gap: &[&str]) -> Option<String> {
    gap.iter().find_map(|line| value_of("Title", line)).map(str::to_owned)
}

/// A line as a title: `Hall`, `; 2` or `; 2 'Hall'`, but not `Author: Ann`.
fn bare_title(line: &str) -> Option<String> {
    let line = line.trim_start_matches([';', ' ']);
    let is_field = line.split_once(':').is_some_and(|(key, _)| !key.contains(' '));
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let quoted =
        ['\'', '"'].into_iter().find_map(|q| after_number.strip_prefix(q)?.strip_suffix(q));
    (line.contains(char::is_alphanumeric) && !is_field).then(|| quoted.unwrap_or(line).to_owned())
}
