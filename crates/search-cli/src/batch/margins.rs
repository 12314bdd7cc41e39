//! An index before the instance on a batch's line, and a known length after it.

use search_core::text::{is_separator, without_comment};

/// Which numbers stand beside the instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Margins {
    Before,
    After,
    Both,
}

impl Margins {
    /// The margins that leave an instance of this line. `Both` counts only if neither does alone.
    pub(super) fn that_fit(line: &str, loads: impl Fn(&str) -> bool) -> Vec<Self> {
        let fits = |margins: &Self| margins.trim(line).is_some_and(&loads);
        let single: Vec<_> = [Self::Before, Self::After].into_iter().filter(fits).collect();
        if single.is_empty() { Some(Self::Both).into_iter().filter(fits).collect() } else { single }
    }

    /// The line without these margins, if it has them.
    pub(super) fn trim(self, line: &str) -> Option<&str> {
        // The end stays as it is, since an apostrophe there may belong to the instance.
        let line = without_comment(line).trim_start_matches(is_separator);
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        let (first, rest) = line.split_once(is_separator)?;
        let index = first.trim_end_matches(['.', ':', ')']);
        match self {
            Self::Before => (is_number(index) && !rest.chars().all(is_separator)).then_some(rest),
            // `1.` is an index, whatever else the line has.
            Self::After if index != first && is_number(index) => None,
            Self::After => line
                .trim_end_matches(is_separator)
                .rsplit_once(is_separator)
                .filter(|(_, last)| is_number(last))
                .map(|(text, _)| text),
            Self::Both => Self::After.trim(Self::Before.trim(line)?),
        }
    }

    pub(super) fn note(self) -> &'static str {
        match self {
            Self::Before => "the number before each instance is skipped",
            Self::After => "the number after each instance is skipped",
            Self::Both => "the numbers before and after each instance are skipped",
        }
    }
}
