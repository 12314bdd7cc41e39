//! The text, and the state to leave from: `INSTANCE from STATE`, or `--start-at`.

use super::instance::Request;

/// The word between an instance and the state to leave from.
pub(crate) const FROM: &str = "from";

/// The instance and the state in `INSTANCE from STATE`. The state is the rest of the last line.
pub(crate) fn split_start(text: &str) -> Option<(&str, &str)> {
    let last_line = text.trim_end().rfind(['\n', '\r']).unwrap_or(0);
    text.match_indices(FROM).filter(|&(at, _)| at >= last_line).find_map(|(at, _)| {
        let instance = &text[..at];
        let state = &text[at + FROM.len()..];
        let is_word =
            !instance.ends_with(|c: char| !c.is_whitespace()) && state.starts_with([' ', '\t']);
        is_word.then_some((instance, state.trim()))
    })
}

impl<'a> Request<'a> {
    /// The instance as it was given, without the white space around it.
    pub fn text(&self) -> &'a str {
        self.untrimmed_text().trim()
    }

    /// The instance with the white space around it, in which a tab may stand for an empty cell.
    pub fn untrimmed_text(&self) -> &'a str {
        self.split().map_or(self.text, |(instance, _)| instance)
    }

    fn split(&self) -> Option<(&'a str, &'a str)> {
        self.is_split.get().then(|| split_start(self.text)).flatten()
    }

    /// Reads the text as `INSTANCE from STATE` from now on, and says whether it has that form.
    pub(crate) fn split_off_start(&self) -> bool {
        self.is_split.set(true);
        self.split().is_some()
    }

    /// The state that `INSTANCE from STATE` or `--start-at` names, for an adapter that can read it
    /// and will start the puzzle there. Otherwise it is looked for among the reachable states.
    pub fn take_start(&self) -> Option<&'a str> {
        self.is_start_taken.set(true);
        self.named_start()
    }

    pub(crate) fn named_start(&self) -> Option<&'a str> {
        self.split().map(|(_, label)| label).or(self.args.start_at.as_deref())
    }

    /// The label of the state to leave from, unless the adapter has taken it.
    pub(crate) fn start_label(&self) -> Option<&'a str> {
        self.named_start().filter(|_| !self.is_start_taken.get())
    }
}
