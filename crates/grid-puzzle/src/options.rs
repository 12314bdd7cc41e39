//! What a map's text leaves open. Each option is read from text in the same way by every front end.

use std::str::FromStr;

use search_core::text::grid::Cell;
use search_core::text::{InputError, Text};

use crate::legend::Legend;

/// The rules and the question. Each field is the flag of `puzzle grid` with that name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The starts. If there are none, they are the cells that the map marks.
    pub from: Vec<Cell>,
    /// The goals. If there are none, they are the cells that the map marks.
    pub to: Vec<Cell>,
    /// What characters mean, where they are not the usual ones.
    pub legend: Legend,
    /// What numbers mean. A map that has numbers needs it.
    pub numbers: Option<Numbers>,
    /// By default `Clear` for a Moving AI map, and `Never` for any other.
    pub diagonal: Option<Diagonal>,
    /// What each quarter turn adds. The first step may go any way.
    pub turn_cost: Option<Amount>,
    /// Whether every goal must be visited, in any order.
    pub all_goals: bool,
    /// Whether to go as near as possible, if no goal can be reached.
    pub nearest: bool,
}

/// Reads a cell that is written `X,Y`.
pub fn cell(text: &str) -> Result<Cell, InputError> {
    match Text::new(text)?.numbers()?[..] {
        [x, y] => Ok(Cell::new(x, y)),
        _ => Err(InputError::new("a cell is X,Y: its column and row, from 0 at the top left")),
    }
}

/// What the numbers in a map mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbers {
    /// Each is the cost of entering its cell.
    Cost,
    /// 0 is floor, and any other is a wall.
    Wall,
    /// 0 is a wall, and any other is floor.
    Floor,
}

impl FromStr for Numbers {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        one_of(word, [("cost", Self::Cost), ("wall", Self::Wall), ("floor", Self::Floor)])
    }
}

/// When a step may be diagonal. It then costs √2 times as much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagonal {
    /// Not at all.
    Never,
    /// If both cells beside the step are free.
    Clear,
    /// Whatever is beside the step.
    Cut,
}

impl FromStr for Diagonal {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        one_of(word, [("never", Self::Never), ("clear", Self::Clear), ("cut", Self::Cut)])
    }
}

fn one_of<T: Copy>(word: &str, choices: [(&str, T); 3]) -> Result<T, InputError> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    let [first, second, third] = choices.map(|(name, _)| name);
    let expected = || InputError::new(format!("expected {first}, {second} or {third}"));
    found.map(|&(_, value)| value).ok_or_else(expected)
}

/// A cost from 0 to 4,000,000, with up to three decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount {
    pub(crate) thousandths: u32,
}

impl Amount {
    pub(crate) const ONE: Self = Self { thousandths: 1000 };
    const MAX: f64 = 4e6;

    pub(crate) fn is_whole(self) -> bool {
        self.thousandths.is_multiple_of(Self::ONE.thousandths)
    }
}

impl TryFrom<f64> for Amount {
    type Error = InputError;

    fn try_from(number: f64) -> Result<Self, InputError> {
        let thousandths = (number * 1000.0).round();
        if !(0.0..=Self::MAX).contains(&number) {
            Err(InputError::new(format!("a cost is from 0 to {}, not {number}", Self::MAX)))
        } else if thousandths / 1000.0 != number {
            Err(InputError::new(format!("a cost has three decimals at most, unlike {number}")))
        } else {
            Ok(Self { thousandths: thousandths as u32 })
        }
    }
}

impl FromStr for Amount {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = text.trim().parse::<f64>();
        number.map_err(|_| InputError::new("expected a number, such as 1000 or 0.5"))?.try_into()
    }
}
