//! What two processes tell each other first: one line of JSON, whose form no version changes.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// Room for the longest list of hosts.
const MAX_BYTES: u64 = 1 << 20;
/// A message shows this many characters of a term.
const SHOWN: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(crate) process: usize,
    /// The most that it may use.
    pub(crate) threads: usize,
    /// All that the processes must agree on, as names and values. The version is first.
    pub(crate) terms: Vec<(String, String)>,
}

impl Hello {
    /// Sends this one, and reads the other side's.
    pub(super) fn exchange(&self, mut socket: &TcpStream, timeout: Duration) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(timeout))?;
        socket.set_write_timeout(Some(timeout))?;
        socket.write_all((serde_json::to_string(self)? + "\n").as_bytes())?;
        // Unbuffered, so that what follows the line stays in the socket.
        let theirs = serde_json::Deserializer::from_reader(socket.take(MAX_BYTES));
        let theirs = match theirs.into_iter().next() {
            Some(Ok(hello)) => hello,
            Some(Err(error)) if error.is_io() => return Err(error.into()),
            Some(Err(_)) => return Err(io::Error::other("another kind of program answers there")),
            None => return Err(ErrorKind::UnexpectedEof.into()),
        };
        socket.read_exact(&mut [0]).map(|()| theirs)
    }

    /// Fails with the first term that differs.
    pub(super) fn check(&self, other: &Self) -> Result<(), Error> {
        let shown = |value: &str| {
            let dots = if value.chars().count() > SHOWN { "..." } else { "" };
            format!("`{}{dots}`", String::from_iter(value.chars().take(SHOWN)).escape_debug())
        };
        for (index, (what, ours)) in self.terms.iter().enumerate() {
            let theirs = other.terms.get(index).map_or("", |(_, value)| value);
            if theirs != ours {
                let what = what.clone();
                let theirs = shown(theirs);
                let ours = shown(ours);
                return Err(Error::Mismatch { process: other.process, what, theirs, ours });
            }
        }
        Ok(())
    }
}
