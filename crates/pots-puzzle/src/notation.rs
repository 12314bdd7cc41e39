//! The judge's notation: `A B C`, `POUR(2,1)` and `(3,2)`.

use std::fmt::{self, Display};
use std::str::FromStr;

use search_core::text::{InputError, Text, Word};

use crate::Pots;

/// One move. Pots are counted from 1, and it displays as the judge writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Fills a pot from the tap.
    Fill(u8),
    /// Empties a pot into the drain.
    Drop(u8),
    /// Pours the first pot into the second, until the one is empty or the other full.
    Pour(u8, u8),
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fill(pot) => write!(f, "FILL({pot})"),
            Self::Drop(pot) => write!(f, "DROP({pot})"),
            Self::Pour(pot, other) => write!(f, "POUR({pot},{other})"),
        }
    }
}

pub(crate) fn label(amounts: &[u32]) -> String {
    format!("({})", amounts.iter().map(u32::to_string).collect::<Vec<_>>().join(","))
}

/// Where a number belongs among `A B C`, if its name tells.
fn place(word: &Word<'_>) -> Option<usize> {
    match word.name?.to_lowercase().as_str() {
        "a" => Some(0),
        "b" => Some(1),
        "c" | "d" | "z" => Some(2),
        name => (name.contains("target") || name.contains("goal")).then_some(2),
    }
}

impl Pots {
    /// Reads `A B C`: two sizes and an amount. Names such as `B=` or `target:` may give another
    /// order. [`str::parse`] makes the classic puzzle of them.
    ///
    /// ```
    /// # use pots_puzzle::Pots;
    /// assert_eq!(Pots::read("target = 4, a = 3, b = 5")?, ([3, 5], 4));
    /// assert_eq!("3 5 4".parse::<Pots>()?.amount(), Some(4));
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn read(input: &str) -> Result<([u32; 2], u64), InputError> {
        let text = Text::new(input)?;
        let expected = |fault| InputError::new(format!("expected three numbers (A B C), {fault}"));
        let found = text.numbers::<u64>().map_err(|fault| expected(format!("but {fault}")))?.len();
        if found != 3 {
            return Err(expected(format!("found {found}")));
        }
        // The numbers whose names tell nothing keep their order, in the places that are left.
        let mut words: Vec<_> = text.words().iter().filter(|word| place(word).is_none()).collect();
        for (wanted, letter) in ["A", "B", "C"].into_iter().enumerate() {
            let mut named = text.words().iter().filter(|word| place(word) == Some(wanted));
            match (named.next(), named.next()) {
                (Some(word), None) => words.insert(wanted.min(words.len()), word),
                (Some(_), Some(_)) => {
                    return Err(expected(format!("but two are named as {letter}")));
                }
                (None, _) => {}
            }
        }
        let size = |word: &Word<'_>| {
            let too_large = |_| format!("{word} is too large: a pot holds {} at most", u32::MAX);
            word.number().map_err(too_large).map_err(InputError::new)
        };
        Ok(([size(words[0])?, size(words[1])?], words[2].number()?))
    }
}

impl FromStr for Pots {
    type Err = InputError;

    fn from_str(input: &str) -> Result<Self, InputError> {
        let ([a, b], c) = Self::read(input)?;
        Self::classic(a, b, c)
    }
}
