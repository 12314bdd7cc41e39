//! One level of a collection, as it is written.

/// The signs of the standard format, for a message.
pub(crate) const STANDARD_SIGNS: &str = "the standard signs are `#` wall, `@` player, `$` box, \
    `.` goal, `*` box on a goal, `+` player on a goal, and a space, `-` or `_` for floor";

/// What is on a cell of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sign {
    pub(crate) is_wall: bool,
    pub(crate) has_player: bool,
    pub(crate) has_box: bool,
    pub(crate) is_goal: bool,
}

impl Sign {
    /// The letters are the format's own second signs, for mail programs that spoil the first.
    pub(crate) fn of(sign: char) -> Option<Self> {
        "#@+pP$*bB. -_\u{a0}".contains(sign).then(|| Self {
            is_wall: sign == '#',
            has_player: "@+pP".contains(sign),
            has_box: "$*bB".contains(sign),
            is_goal: ".+P*B".contains(sign),
        })
    }
}

/// A level that has been found, but not yet checked: one bad level does not spoil a collection.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) title: Option<String>,
    /// Each line with its number; at least one. A line may hold run lengths and several rows.
    pub(crate) lines: Vec<(u64, String)>,
}

impl Level {
    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The line of its first row, counted from 1.
    pub fn line(&self) -> u64 {
        self.lines[0].0
    }
}
