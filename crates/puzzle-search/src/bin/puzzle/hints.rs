//! Points to the right command, where one was given the input of another.

use std::io::Read;

use puzzle_search::cli::Error;
use puzzle_search::grid::is_maze;
use puzzle_search::sokoban::{Collection, Metric, Sokoban};
use puzzle_search::text::MAX_BYTES;

/// Takes enough from the start of a stream to tell what it holds, since it cannot be read twice.
pub(crate) fn head(input: &mut impl Read) -> Result<Vec<u8>, Error> {
    let mut head = Vec::new();
    let read = input.take(MAX_BYTES as u64).read_to_end(&mut head);
    read.map_err(|fault| Error::new(format!("cannot read the input: {fault}")))?;
    Ok(head)
}

/// A sentence that names the command for this text, if it is a level or a maze.
pub(crate) fn other_command(text: &str) -> Option<&'static str> {
    let levels = text.parse::<Collection>();
    if levels.is_ok_and(|all| Sokoban::new(&all.levels()[0], Metric::Push).is_ok()) {
        Some("this looks like a Sokoban level, which `puzzle sokoban` solves")
    } else {
        is_maze(text).then_some("this looks like a maze or a map, which `puzzle grid` solves")
    }
}

/// The error about this text, with the hint after it if there is one.
pub(crate) fn added_to(error: impl Into<Error>, text: &str) -> Error {
    let error = error.into();
    match other_command(text) {
        Some(hint) => Error::new(format!("{error}; {hint}")),
        None => error,
    }
}
