//! What people write around their moves. Each rule is tried only where no move can be read.

use search_core::Scanner;

const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// Arrows, bullets, brackets, quotes and stops.
const DECORATION: &str = "-–—=>→⇒⟶➔➜*•·|[](){}\"'“”‘’`.:!。，、；";
/// The words of a line that states the count or closes the answer.
const REMARKS: [&str; 18] = [
    "success", "done", "solved", "goal", "reached", "end", "total", "length", "minimum", "number",
    "of", "in", "move", "moves", "step", "steps", "path", "at",
];
/// With one of these, a remark's number is the cost and not the count.
const COST_WORDS: [&str; 2] = ["cost", "distance"];
/// Claims that there is no solution, without their [`FILLERS`].
const NO_SOLUTION: [&str; 10] = [
    "impossible",
    "-1",
    "−1",
    "unsolvable",
    "not solvable",
    "not possible",
    "no solution",
    "no solution possible",
    "no path",
    "no route",
];
const FILLERS: [&str; 9] = ["it", "this", "the", "puzzle", "there", "is", "has", "exists", "found"];

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;\u{feff}".contains(c)
}

/// The first line, and the text from its end on.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    text.split_at(text.find(LINE_ENDS).unwrap_or(text.len()))
}

/// Where the line that holds byte `at` starts.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind(LINE_ENDS).map_or(0, |end| end + 1)
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(LINE_ENDS)
}

pub(super) fn has_line_end(text: &str) -> bool {
    text.contains(LINE_ENDS)
}

/// The start of a line, quoted for a message.
pub(super) fn quote(text: &str) -> String {
    let shown: String = split_line(text).0.trim_end().chars().take(40).collect();
    format!("`{}`", shown.escape_debug())
}

fn after_comment(text: &str) -> Option<&str> {
    (text.starts_with('#') || text.starts_with("//")).then(|| split_line(text).1)
}

/// The text after a separator, a comment, a mark or a joining word. `before` is all that precedes `text`.
pub(super) fn after_decoration<'a>(before: &str, text: &'a str) -> Option<&'a str> {
    let mut words = Scanner::new(text);
    if words.accept(&["then", "and"]) {
        return Some(words.rest());
    }
    let Some(rest) = text.strip_prefix(|c| is_gap(c) || DECORATION.contains(c)) else {
        return after_comment(text);
    };
    // Where moves are numbers, `-1` is not the move 1, and neither is the 1 of `1. 5`.
    let is_sign = text.starts_with('-')
        && rest.starts_with(char::is_numeric)
        && !before.ends_with(char::is_alphanumeric);
    let ends_step_number = text.starts_with(['.', ')', ':'])
        && before.ends_with(char::is_numeric)
        && rest.trim_start_matches([' ', '\t']).starts_with(char::is_alphanumeric);
    (!is_sign && !ends_step_number).then_some(rest)
}

/// The text after a move's number: `3.`, `3)`, `Step 3:`, or a bare number that `is_next`.
pub(super) fn after_step_number(text: &str, is_next: impl Fn(usize) -> bool) -> Option<&str> {
    let mut words = Scanner::new(text);
    let _ = words.literal("#") || words.accept(&["step", "move"]);
    let number = words.number()?;
    let is_marked = [".", ")", ":"].iter().any(|mark| words.literal(mark));
    let is_apart = words.rest().starts_with(is_gap) || is_marked;
    // A number with nothing after it on its line is a move or a count.
    let rest = words.rest().trim_start_matches([' ', '\t']);
    let leads = !rest.is_empty() && !rest.starts_with(LINE_ENDS);
    (is_apart && leads && (is_marked || is_next(number))).then_some(rest)
}

/// What text such as `success`, `Total: 6 moves` or `cost 41.5 km` states.
#[derive(Clone, Copy, Default)]
pub(super) struct Remark<'a> {
    pub(super) count: Option<usize>,
    pub(super) cost: Option<&'a str>,
}

/// The whole text as a remark. `step 1` and `MOVE(3)` are none, since a puzzle may have such moves.
pub(super) fn remark(text: &str) -> Option<Remark<'_>> {
    let mut start = Scanner::new(text);
    if start.accept(&["step", "move"]) && start.rest().contains(char::is_numeric) {
        return None;
    }
    let words = text.split(|c| is_gap(c) || ":=!()".contains(c)).map(|w| w.trim_end_matches('.'));
    let mut remark = Remark::default();
    let mut awaits_cost = false;
    let mut words = words.filter(|word| !word.is_empty() && !is_among(word, &REMARKS)).peekable();
    while let Some(word) = words.next() {
        let is_number = word.chars().all(|c| c.is_ascii_digit() || c == '.');
        if is_among(word, &COST_WORDS) && remark.cost.is_none() {
            awaits_cost = true;
        } else if is_number && std::mem::take(&mut awaits_cost) {
            remark.cost = Some(word);
            // Its unit.
            words.next_if(|word| word.chars().all(char::is_alphabetic));
        } else if remark.count.replace(word.parse().ok()?).is_some() {
            return None;
        }
    }
    (!awaits_cost).then_some(remark)
}

/// The text after a word and a colon, such as `Path: `.
pub(super) fn after_heading(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(char::is_alphabetic);
    rest.strip_prefix(':').filter(|after| rest.len() < text.len() && after.starts_with(is_gap))
}

/// The text from its first line that is neither blank nor a comment.
pub(super) fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_gap);
        let Some(rest) = after_comment(text) else { return text };
        text = rest;
    }
}

/// A number at the start that may be the count of the moves, and the text after it.
pub(super) fn leading_count(text: &str) -> Option<(usize, &str)> {
    let text = after_comments(text);
    let (line, below) = split_line(text);
    let (first, rest) = text.split_at(text.find(is_gap).unwrap_or(text.len()));
    match remark(line) {
        Some(Remark { count: Some(count), .. }) => Some((count, below)),
        _ => Some((first.parse().ok()?, rest)),
    }
}

/// Whether the text starts by saying that there is no solution. If so, gives the lines below that.
pub(super) fn after_no_solution(text: &str) -> Option<&str> {
    let (line, below) = split_line(after_comments(text));
    // A reason may follow, but `-1, 5` is a list of moves.
    let (claim, reason) = line.split_once([',', ':', '(', '#']).unwrap_or((line, ""));
    let words = claim.split(|c| is_gap(c) || ".!\"'`*".contains(c));
    let words: Vec<_> = words.filter(|w| !w.is_empty() && !is_among(w, &FILLERS)).take(4).collect();
    let is_list = !reason.contains(char::is_alphabetic) && reason.contains(char::is_numeric);
    (is_among(&words.join(" "), &NO_SOLUTION) && !is_list).then(|| after_comments(below))
}
