//! A judge's file: a count, and then that many cases of several lines each.
//!
//! Part of a case is often an instance too, so the end of a case cannot be found by loading it. The
//! lines are cut where that gives exactly the count.

use itertools::Itertools;
use search_core::text::Text;

/// A line's number and text.
pub(super) type Line = (u64, String);

/// How many cases are loaded to choose between ways to cut.
const SAMPLE: usize = 8;

/// Whether the text has more than white space and comments.
pub(super) fn has_words(text: &str) -> bool {
    !text.is_empty() && !Text::new(text).is_ok_and(|text| text.words().is_empty())
}

/// The cases, each with the number of its first line, or `None` if no cut gives the count.
pub(super) fn cases(
    lines: &[Line],
    count: usize,
    loads: impl Fn(&str) -> bool,
) -> Option<Vec<Line>> {
    // A line that starts with `#` may be a comment, or a row that the puzzle can read.
    let all: Vec<_> = lines.iter().filter(|(_, text)| !text.trim().is_empty()).collect();
    let worded: Vec<_> = all.iter().copied().filter(|(_, text)| has_words(text)).collect();
    if worded.len() == count && worded.iter().take(SAMPLE).any(|(_, text)| loads(text)) {
        return None;
    }
    let is_size = |text: &str| {
        let numbers = Text::new(&text.replace('x', " ")).and_then(|text| text.numbers::<u8>());
        numbers.is_ok_and(|numbers| (1..=2).contains(&numbers.len()))
    };
    let at_blank_lines = all.chunk_by(|above, below| above.0 + 1 == below.0).collect();
    let at_size_lines = all.chunk_by(|_, below| !is_size(&below.1)).collect();
    let cuts = [at_blank_lines, at_size_lines, evenly(&all, count), evenly(&worded, count)];
    let cuts = cuts.into_iter().filter_map(|cut: Vec<&[&Line]>| {
        let join = |case: &[&Line]| (case[0].0, case.iter().map(|(_, text)| text).join("\n"));
        let mut cases: Vec<_> = cut.into_iter().map(join).collect();
        cases.retain(|(_, text)| has_words(text) || loads(text));
        (cases.len() == count).then_some(cases)
    });
    let failures =
        |cases: &Vec<Line>| cases.iter().take(SAMPLE).filter(|(_, text)| !loads(text)).count();
    cuts.filter(|_| worded.len() != count || all.len() != count).min_by_key(failures)
}

fn evenly<T>(lines: &[T], count: usize) -> Vec<&[T]> {
    match lines.len().checked_div(count) {
        Some(each @ 1..) if each * count == lines.len() => lines.chunks(each).collect(),
        _ => Vec::new(),
    }
}
