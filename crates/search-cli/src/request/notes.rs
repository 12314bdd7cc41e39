//! What is said on stderr about an instance. It is held back, so that a batch prints it in order.

use std::fmt::Display;

use search_runner::Stats;

use super::instance::{Note, Request};

impl Request<'_> {
    /// Tells the user something on stderr, unless `-q` is given.
    pub fn note(&self, message: impl Display) {
        self.add_note(&message, false);
    }

    /// As [`note`](Self::note), but a batch prints the same message only once.
    pub fn note_once(&self, message: impl Display) {
        self.add_note(&message, true);
    }

    fn add_note(&self, message: &dyn Display, once: bool) {
        if !self.args.quiet {
            self.notes.borrow_mut().push(Note { text: message.to_string(), once });
        }
    }

    /// Under `-v`, notes which engine ran, why, what all engines did, and what would help.
    pub(crate) fn note_stats(&self, Stats { engine, why, visited, expanded, advice, .. }: Stats) {
        if self.args.verbose {
            let engine = engine.map_or("none".to_owned(), |engine| engine.to_string());
            let time = self.started.elapsed();
            self.note(format!("engine {engine}, because {why}: {visited} states in {time:.2?}, {expanded} expanded in all"));
            advice.into_iter().for_each(|advice| self.note(advice));
        }
    }

    pub(crate) fn take_notes(&self) -> Vec<String> {
        self.take_marked_notes().into_iter().map(|note| note.text).collect()
    }

    pub(crate) fn take_marked_notes(&self) -> Vec<Note> {
        self.notes.take()
    }
}
