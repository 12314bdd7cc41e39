//! Other ways to write a puzzle's moves than their labels, for grading people's answers.
//!
//! A notation reads one move. Titles, numbering, arrows and comments are the runner's business.

/// What a [`Scanner`] skips between the words of one move.
const PUNCTUATION: &str = ",:()[]'\"-–—=>→";
/// Longer words are cut, so that looking ahead in a long run of letters takes constant time.
const MAX_WORD_CHARS: usize = 32;

type Reader<'a, S, M> = dyn Fn(&S, &mut Scanner<'_>) -> Option<Written<M>> + 'a;

/// One way to write moves. [`Puzzle::notations`](crate::Puzzle::notations) lists them.
///
/// ```
/// use search_core::{Notation, Scanner, Written};
///
/// let english = Notation::new("English", |_: &u32, text| {
///     text.accept(&["add", "plus"]).then_some(())?;
///     Some(Written::Move(text.number()?))
/// });
/// assert_eq!(english.read(&0, &mut Scanner::new("Plus 2")), Some(Written::Move(2)));
/// assert_eq!(english.read(&0, &mut Scanner::new("minus 2")), None);
/// ```
pub struct Notation<'a, S, M> {
    name: &'static str,
    reader: Box<Reader<'a, S, M>>,
    expansion: Option<fn(&str) -> String>,
}

impl<'a, S, M> Notation<'a, S, M> {
    /// `name` completes "read as ...". `reader` takes one move from the start of a text, in the
    /// given state, or returns `None` if the text does not start with one.
    pub fn new(
        name: &'static str,
        reader: impl Fn(&S, &mut Scanner<'_>) -> Option<Written<M>> + 'a,
    ) -> Self {
        Self { name, reader: Box::new(reader), expansion: None }
    }

    /// For a notation in which one word may be several moves, as `3R` is: `expansion` writes those
    /// out in a whole answer, before any move is read. It must leave all other text as it is.
    #[must_use]
    pub fn expanding(self, expansion: fn(&str) -> String) -> Self {
        Self { expansion: Some(expansion), ..self }
    }

    /// The answer written out, if the notation is [expanding](Self::expanding).
    pub fn expand(&self, answer: &str) -> Option<String> {
        self.expansion.map(|expansion| expansion(answer))
    }

    /// What a verdict calls it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Takes one move from the start of `text`.
    pub fn read(&self, state: &S, text: &mut Scanner<'_>) -> Option<Written<M>> {
        (self.reader)(state, text)
    }
}

/// A move that a [`Notation`] has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written<M> {
    /// This move. It need not be legal: the runner looks for its label among the legal ones.
    Move(M),
    /// A well-formed move that has no value here, such as a step off the board.
    Illegal,
}

impl<M> From<Option<M>> for Written<M> {
    fn from(step: Option<M>) -> Self {
        step.map_or(Self::Illegal, Self::Move)
    }
}

/// Reads the words of one move. It skips spaces and punctuation between them, but no line break.
/// A method that finds nothing takes nothing. Clone it to look ahead.
#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    rest: &'a str,
    started: bool,
}

impl<'a> Scanner<'a> {
    /// A scanner at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, started: false }
    }

    /// The text that has not been taken.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Takes exactly `prefix`, if the rest starts with it.
    pub fn literal(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        rest.map(|rest| *self = Self { rest, started: true }).is_some()
    }

    /// Takes the next run of letters or of digits, if `meaning` makes something of it.
    pub fn word<T>(&mut self, meaning: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let is_gap =
            |c: char| (c.is_whitespace() && !"\r\n".contains(c)) || PUNCTUATION.contains(c);
        let text = self.rest.trim_start_matches(|c| self.started && is_gap(c));
        let is_number = text.starts_with(char::is_numeric);
        let run = text.chars().take_while(|c| c.is_alphanumeric() && c.is_numeric() == is_number);
        let (word, rest) = text.split_at(run.take(MAX_WORD_CHARS).map(char::len_utf8).sum());
        let found = Some(word).filter(|word| !word.is_empty()).and_then(meaning)?;
        *self = Self { rest, started: true };
        Some(found)
    }

    /// Takes one of `words`, in any letter case, and gives its index.
    pub fn choice(&mut self, words: &[&str]) -> Option<usize> {
        self.word(|found| words.iter().position(|word| word.eq_ignore_ascii_case(found)))
    }

    /// Takes as many of `words` as come next, and says whether there was one.
    pub fn accept(&mut self, words: &[&str]) -> bool {
        std::iter::from_fn(|| self.choice(words)).count() > 0
    }

    /// Takes a whole number.
    pub fn number(&mut self) -> Option<usize> {
        self.word(|word| word.parse().ok())
    }

    /// Takes a number, or a letter that stands for one: `A` is 1.
    pub fn ordinal(&mut self) -> Option<usize> {
        self.word(|word| match word.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(usize::from(letter.to_ascii_uppercase() - b'A') + 1)
            }
            _ => word.parse().ok(),
        })
    }
}
