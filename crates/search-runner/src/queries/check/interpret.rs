//! Chooses among the readings of an answer, and finds where its title ends and its statistics begin.

use std::cmp::Reverse;

use search_core::{Notation, Puzzle, Scanner};

use super::margins::{
    after_heading, after_no_solution, after_step_number, is_gap, leading_count, line_start, lines,
    quote, remark, split_line,
};
use super::play::{Play, Stop, Strictness, Style, open_moves, play};
use super::reading::{by_states, is_shaped_like, starts_like};
use crate::problem::{Problem, near};
use crate::runtime::Watch;
use crate::types::Error;

const MAX_TITLE_PARTS: usize = 32;
/// How many states, and how many moves, are sampled to learn what the puzzle's labels look like.
const SAMPLE_STATES: usize = 1000;
const SAMPLE_MOVES: usize = 10_000;

pub(super) enum Claim<'t, S> {
    Impossible,
    Moves(Play<'t, S>),
}

/// What an answer says, and what was assumed to read it so.
type Interpretation<'t, S> = (Claim<'t, S>, Vec<String>);

/// Gives `None` for moves in a puzzle that has no start.
pub(super) fn interpret<'t, P: Puzzle>(
    problem: &Problem<'_, P>,
    answer: &'t str,
) -> Result<Option<Interpretation<'t, P::State>>, Error> {
    let mut notations = problem.puzzle.notations();
    notations.push(by_states(problem.puzzle));
    let mut text = answer;
    let mut parts = 0;
    loop {
        text = text.trim_start_matches(is_gap);
        let title = &answer[..answer.len() - text.len()];
        let mut notes = Vec::from_iter((parts > 0).then(|| skipped(title, "a title")));
        if text.trim_end_matches(is_gap).eq_ignore_ascii_case("impossible") {
            return Ok(Some((Claim::Impossible, notes)));
        }
        let Some((mut best, mut assumed)) = best_play(problem, &notations, text)? else {
            return Ok(None);
        };
        let below_denial = after_no_solution(text);
        // A reason may stand below the claim, but no moves.
        if let Some(below) = below_denial.filter(|_| best.played == 0)
            && best_play(problem, &notations, below)?.is_some_and(|(play, _)| play.played == 0)
        {
            return Ok(Some((Claim::Impossible, notes)));
        }
        if let Some(solution) = above_statistics(problem, &notations, text, &best)? {
            (best, assumed) = solution;
        }
        if let Stop::Unread(rest) = best.end {
            if sample_labels(problem, &best.state)?.iter().any(|label| starts_like(rest, label)) {
                best.end = Stop::Illegal(rest.split(char::is_whitespace).next().unwrap_or(rest));
            } else if best.played == 0 && below_denial.is_none() && parts < MAX_TITLE_PARTS {
                let labels = open_moves(problem.puzzle, &best.state).1;
                if let Some(below) = after_title(text, rest, &labels) {
                    text = below;
                    parts += 1;
                    continue;
                }
            }
        }
        // A move that is written as a label and cannot be played needs no more explanation.
        let is_plain = matches!(best.end, Stop::Illegal(step)
            if open_moves(problem.puzzle, &best.state).1.iter().any(|label| is_shaped_like(step, label)));
        notes.extend(assumed.filter(|_| !is_plain));
        return Ok(Some((Claim::Moves(best), notes)));
    }
}

fn skipped(text: &str, what: &str) -> String {
    let more = if split_line(text.trim_end()).1.is_empty() { "" } else { " and more" };
    format!("skipped {}{more} as {what}", quote(text))
}

/// If the lines from the one where `failed` stops are statistics, and those above them a solution:
/// that solution. A count or a cost among them must still be right.
fn above_statistics<'t, P: Puzzle>(
    problem: &Problem<'_, P>,
    notations: &[Notation<'_, P::State, P::Move>],
    text: &'t str,
    failed: &Play<'t, P::State>,
) -> Result<Option<Annotated<'t, P::State>>, Error> {
    let understood = &text[..text.len() - failed.left];
    let stop = match failed.end {
        Stop::Unread(_) => understood.len(),
        Stop::Illegal(_) => understood.trim_end_matches(is_gap).len(),
        _ => return Ok(None),
    };
    let (above, statistics) = text.split_at(line_start(text, stop));
    let is_solution = |(play, _): &Annotated<'t, _>| {
        matches!(play.end, Stop::Goal | Stop::WrongCount(_) | Stop::WrongCost(_))
    };
    let solution = best_play(problem, notations, above)?.filter(is_solution);
    let Some((mut play, assumed)) = solution.filter(|_| !above.is_empty()) else { return Ok(None) };
    let labels = &sample_labels(problem, &play.state)?;
    let vocabulary = Vocabulary::<P> { labels, notations, state: &play.state };
    if !vocabulary.is_statistics(statistics, &problem.context.watch)? {
        return Ok(None);
    }
    for remark in lines(statistics).filter_map(remark) {
        play.hold_to(remark, problem.puzzle.cost_decimals());
    }
    let notes = assumed.into_iter().chain([skipped(statistics, "statistics")]);
    Ok(Some((play, Some(notes.collect::<Vec<_>>().join("; ")))))
}

/// The text below the line in which `unread` starts, or after its colon, if that may be a title.
/// Nothing below a count is one, nor is a numbered line or a mistyped move.
fn after_title<'t>(text: &'t str, unread: &str, labels: &[String]) -> Option<&'t str> {
    let (above, text) = text.split_at(line_start(text, text.len() - unread.len()));
    let (line, below) = split_line(text);
    let is_first_step = line.starts_with('1') && after_step_number(line, |n| n == 1).is_some();
    if leading_count(above).is_some()
        || is_first_step
        || labels.iter().any(|label| is_shaped_like(line, label))
    {
        return None;
    }
    match line.split_once(": ") {
        // Above other lines, numbers after a colon are an instance or a student's number.
        Some((_, value)) if below.is_empty() || value.contains(char::is_alphabetic) => {
            Some(&text[line.len() - value.len()..])
        }
        _ => Some(below).filter(|below| !below.is_empty()),
    }
}

/// A play, and a note on how it read the answer.
type Annotated<'t, S> = (Play<'t, S>, Option<String>);

/// The kindest reading, or `None` if there is no start. Labels that reach a goal settle it.
fn best_play<'t, P: Puzzle>(
    problem: &Problem<'_, P>,
    notations: &[Notation<'_, P::State, P::Move>],
    text: &'t str,
) -> Result<Option<Annotated<'t, P::State>>, Error> {
    let counted = leading_count(text).map(|(count, rest)| (Some(count), rest));
    let counts_a_row = counted.is_some_and(|(_, rest)| {
        rest.trim_start_matches([' ', '\t', ',', ';']).starts_with(char::is_numeric)
    });
    let from_best_start = |style: &Style<'_, P>, text: &'t str| {
        let mut best: Option<Play<'t, P::State>> = None;
        for start in &problem.starts {
            let next = play(problem, style, start.clone(), text)?;
            best = best.into_iter().chain([next]).min_by_key(rank);
        }
        Ok::<_, Error>(best)
    };
    let mut plays = Vec::new();
    // What `solve` prints has one meaning, whatever else its labels could be taken for.
    if let Some((count, text)) = counted {
        for form in [Strictness::Traced, Strictness::Printed] {
            let style = Style { notation: None, numbered: false, count, form };
            match from_best_start(&style, text)? {
                Some(play) if play.end == Stop::Goal => return Ok(Some((play, None))),
                play if form == Strictness::Traced => {
                    plays.extend(play.filter(|play| play.played > 0).map(|play| (play, None)));
                }
                _ => {}
            }
        }
    }
    for notation in [None].into_iter().chain(notations.iter().map(Some)) {
        for numbered in [false, true] {
            for (count, text) in counted.into_iter().chain([(None, text)]) {
                let style = Style { notation, numbered, count, form: Strictness::Free };
                // The first of a row of numbers is a move, unless it works as their count.
                let best = from_best_start(&style, text)?.filter(|play| {
                    let has_labels = notation.is_none() && play.played > 0;
                    count.is_none() || !counts_a_row || play.end == Stop::Goal || has_labels
                });
                plays.extend(best.map(|play| (play, describe(&style))));
            }
            if notation.is_none() && plays.iter().any(|(play, _)| play.end == Stop::Goal) {
                return Ok(plays.into_iter().min_by_key(|(play, _)| rank(play)));
            }
        }
    }
    plays.sort_by_cached_key(|(play, _)| rank(play));
    let mut solutions = plays.iter().filter(|(play, _)| play.end == Stop::Goal);
    if let (Some((cheapest, Some(one))), Some((dearest, Some(other)))) =
        (solutions.next(), solutions.next_back())
        && cheapest.cost != dearest.cost
    {
        let message = format!("the answer can be {one} or {other}; write it as `solve` does");
        return Err(Error::Ambiguous(message));
    }
    Ok(plays.into_iter().next())
}

/// Less is kinder: the cheapest solution, or else the play that understands the most.
fn rank<S>(play: &Play<'_, S>) -> impl Ord + use<S> {
    let cost = if play.end == Stop::Goal { play.cost } else { u128::MAX };
    let is_unread = matches!(play.end, Stop::Unread(_));
    (cost, play.left, is_unread, Reverse(play.played), play.end != Stop::NoGoal)
}

fn describe<P: Puzzle>(style: &Style<'_, P>) -> Option<String> {
    let count = if style.count.is_some() { "a count and then " } else { "" };
    let numbered = if style.numbered { ", numbered" } else { "" };
    let name = style.notation.map(Notation::name).or(style.numbered.then_some("moves"))?;
    Some(format!("read as {count}{name}{numbered}"))
}

/// The labels of the moves of some states near this one and near the starts.
fn sample_labels<P: Puzzle>(
    problem: &Problem<'_, P>,
    here: &P::State,
) -> Result<Vec<String>, Error> {
    let starts = problem.starts.iter().take(SAMPLE_STATES / 2);
    let mut sample = Vec::new();
    let onward = |state: &P::State| {
        if sample.len() >= SAMPLE_MOVES {
            return Ok(Vec::new());
        }
        let (open, labels) = open_moves(problem.puzzle, state);
        sample.extend(labels);
        problem.context.watch.check().map(|()| open.into_iter().map(|(_, next)| next).collect())
    };
    let roots = [here].into_iter().chain(starts).cloned().collect();
    near(roots, onward, |_, count| count < SAMPLE_STATES)?;
    sample.sort_unstable();
    sample.dedup();
    Ok(sample)
}

/// What tells a move of the puzzle from a line of statistics, such as `Nodes expanded: 12`.
struct Vocabulary<'a, P: Puzzle> {
    /// A sample of the moves' labels.
    labels: &'a [String],
    notations: &'a [Notation<'a, P::State, P::Move>],
    /// The state that the notations read in.
    state: &'a P::State,
}

impl<P: Puzzle> Vocabulary<'_, P> {
    /// Whether the text holds a figure, and none of its lines could be a move.
    fn is_statistics(&self, text: &str, watch: &Watch) -> Result<bool, Error> {
        for line in lines(text) {
            watch.check()?;
            if self.could_be_move(line) {
                return Ok(false);
            }
        }
        Ok(text.contains(char::is_numeric))
    }

    fn could_be_move(&self, line: &str) -> bool {
        if !line.contains(char::is_alphabetic) {
            return line.contains(char::is_numeric) || self.starts_with_move(line.trim());
        }
        // In `12 expanded` the number is a figure, even where moves are numbers.
        let line = after_step_number(line.trim(), |_| true).unwrap_or(line.trim());
        let words = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        let words = after_step_number(words, |_| true).unwrap_or(words);
        let value = after_heading(words).map(str::trim_start);
        let value = value.filter(|value| value.starts_with(char::is_alphabetic));
        [line, words].into_iter().chain(value).any(|text| self.starts_with_move(text))
    }

    fn starts_with_move(&self, text: &str) -> bool {
        let is_like = |label: &String| starts_like(text, label) || is_shaped_like(text, label);
        let reads = |notation: &Notation<'_, _, _>| {
            notation.read(self.state, &mut Scanner::new(text)).is_some()
        };
        self.labels.iter().any(is_like) || self.notations.iter().any(reads)
    }
}
