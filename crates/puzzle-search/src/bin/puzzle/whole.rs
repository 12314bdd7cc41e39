//! Reads all of an input that may be far larger than other instances, under the user's limits.

use std::io::Read;

use puzzle_search::cli::{Error, Request};

const CHUNK_BYTES: u64 = 1 << 20;

/// The text, if it takes `max_bytes` at most. `what` names it in a message.
pub(crate) fn text(
    mut input: impl Read,
    what: &str,
    max_bytes: usize,
    request: &Request<'_>,
) -> Result<String, Error> {
    let unreadable = |why: &dyn std::fmt::Display| Error::new(format!("cannot read {what}: {why}"));
    let mut bytes = Vec::new();
    loop {
        request.reserve(0)?;
        match input.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes) {
            Err(fault) => return Err(unreadable(&fault)),
            Ok(0) => return String::from_utf8(bytes).map_err(|fault| unreadable(&fault)),
            Ok(_) if bytes.len() > max_bytes => {
                return Err(unreadable(&format!("it may take {max_bytes} bytes at most")));
            }
            Ok(_) => {}
        }
    }
}
