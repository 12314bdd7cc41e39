//! A flag's value that is a list of numbers, such as `8,5,3` or `(3,2)`.

use puzzle_search::text::{InputError, Text};

/// A newtype, because clap reads a bare `Vec` as a flag that is given many times.
#[derive(Clone)]
pub(crate) struct List<T>(Vec<T>);

impl<T> AsRef<[T]> for List<T> {
    fn as_ref(&self) -> &[T] {
        &self.0
    }
}

pub(crate) fn numbers<T: TryFrom<u64>>(text: &str) -> Result<List<T>, InputError> {
    Text::new(text)?.numbers().map(List)
}

/// As [`numbers`], with `_` or `*` for any.
pub(crate) fn numbers_or_any(text: &str) -> Result<List<Option<u32>>, InputError> {
    let text = Text::new(text)?;
    let each = text.words().iter().map(|word| match word.text {
        "_" | "*" => Ok(None),
        _ => word.number().map(Some),
    });
    each.collect::<Result<_, _>>().map(List)
}
