//! Parsers for the flags' values.

use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use search_core::Puzzle;
use search_export::{Edges, Layout, StateKind};
use search_runner::Costs;
use search_runner::Length;

use crate::error::Error;

pub(super) const EDGES: [(&str, Edges); 2] = [("all", Edges::All), ("forward", Edges::Forward)];
pub(super) const LAYOUTS: [(&str, Layout); 3] =
    [("levels", Layout::Levels), ("puzzle", Layout::Puzzle), ("force", Layout::Force)];
const KINDS: [(&str, StateKind); 3] = [
    ("goals", StateKind::Goals),
    ("dead-ends", StateKind::DeadEnds),
    ("hardest", StateKind::Hardest),
];

/// A parser from names and their values, for types of crates that do not depend on clap.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (impl ToString, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = choices.into_iter().map(|(name, value)| (name.to_string(), value)).collect_vec();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone())).try_map(move |typed| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        choice.map(|&(_, value)| value).ok_or("unknown")
    })
}

pub(super) fn kind(word: &str) -> Result<StateKind, Error> {
    let known = KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    known.map(|&(_, kind)| kind).ok_or_else(|| {
        Error::new(format!("analyze --list takes goals, dead-ends or hardest, not {word:?}"))
    })
}

pub(super) fn length(word: &str) -> Result<Length, Error> {
    match word.parse() {
        Ok(moves) => Ok(Length::Exactly(moves)),
        Err(_) if word.eq_ignore_ascii_case("max") => Ok(Length::Max),
        Err(_) => Err(Error::new(format!(
            "generate --length takes a number of moves or max, not {word:?}"
        ))),
    }
}

/// A bare number is seconds.
pub(super) fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    let unit = if text.ends_with(|c: char| c.is_ascii_digit()) { "s" } else { "" };
    humantime::parse_duration(&format!("{text}{unit}"))
}

/// A cost as the user wrote it, exactly: its digits, and how many of them follow the point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CostLimit {
    digits: u64,
    decimals: u32,
}

impl FromStr for CostLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits = format!("{whole}{fraction}").parse();
        let digits =
            digits.map_err(|_| "expected a cost of up to 19 digits, such as 12 or 12.5")?;
        Ok(Self { digits, decimals: fraction.len() as u32 })
    }
}

impl CostLimit {
    /// In the units that the puzzle counts in, rounded down. Without costs, those are moves.
    pub(crate) fn in_units(self, puzzle: &impl Puzzle) -> u64 {
        let decimals =
            if Costs::of(puzzle).are_given() { puzzle.cost_decimals().into() } else { 0 };
        let units = u128::from(self.digits).saturating_mul(10_u128.saturating_pow(decimals));
        u64::try_from(units / 10_u128.saturating_pow(self.decimals)).unwrap_or(u64::MAX)
    }
}
