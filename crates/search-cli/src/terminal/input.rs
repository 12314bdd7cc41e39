//! Text from a file or stdin, in UTF-8 or in the encoding that its BOM names. Invalid bytes become
//! U+FFFD as they are read, so the text never needs a second copy.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use search_core::text::MAX_BYTES;

use crate::error::Error;

pub(crate) const STDIN: &str = "-";

/// How much of a batch may be read before it has another instance, so that an endless input ends.
const MAX_BYTES_BETWEEN_INSTANCES: usize = 16 << 20;

pub(crate) struct Input<'a> {
    path: &'a Path,
    reader: BufReader<Box<dyn Read + Send>>,
    /// The byte read last, so that CRLF counts as one line end.
    last_byte: u8,
    /// The bytes read by lines since [`Self::found_instance`].
    unused_bytes: usize,
}

impl<'a> Input<'a> {
    pub(crate) fn open(path: &'a Path) -> Result<Self, Error> {
        let bytes: Box<dyn Read + Send> = match path.as_os_str() == STDIN {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(path).map_err(|error| unreadable(path, error))?),
        };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build(bytes);
        Ok(Self { path, reader: BufReader::new(Box::new(text)), last_byte: 0, unused_bytes: 0 })
    }

    pub(crate) fn into_reader(self) -> BufReader<Box<dyn Read + Send>> {
        self.reader
    }

    /// The whole text, or an error if it is longer than `max_bytes`.
    pub(crate) fn read_all(self, max_bytes: usize) -> Result<String, Error> {
        let path = self.path;
        self.read_up_to(max_bytes)?
            .ok_or_else(|| unreadable(path, format!("it may take {max_bytes} bytes at most")))
    }

    /// The whole text, or `None` if it is longer than `max_bytes`.
    pub(crate) fn read_up_to(self, max_bytes: usize) -> Result<Option<String>, Error> {
        let mut bytes = Vec::new();
        let read = self.reader.take(max_bytes as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(self.path, error))? > max_bytes {
            return Ok(None);
        }
        String::from_utf8(bytes).map(Some).map_err(|error| unreadable(self.path, error))
    }

    /// Whether a whole line is buffered, so that reading it will not block.
    pub(crate) fn has_line(&self) -> bool {
        let buffer = self.reader.buffer();
        buffer.strip_prefix(b"\n").unwrap_or(buffer).iter().any(|byte| b"\r\n".contains(byte))
    }

    /// Lets [`Self::read_line`] go on for another [`MAX_BYTES_BETWEEN_INSTANCES`].
    pub(crate) fn found_instance(&mut self) {
        self.unused_bytes = 0;
    }

    /// The next line, ended by LF, CR or CRLF. A line longer than [`MAX_BYTES`] is cut just past
    /// that length, so the caller can still tell that it is too long.
    pub(crate) fn read_line(&mut self) -> Result<Option<String>, Error> {
        let mut line = Vec::new();
        let mut ended = false;
        for byte in self.reader.by_ref().bytes() {
            let byte = byte.map_err(|error| unreadable(self.path, error))?;
            self.unused_bytes += 1;
            if self.unused_bytes > MAX_BYTES_BETWEEN_INSTANCES {
                let mebibytes = MAX_BYTES_BETWEEN_INSTANCES >> 20;
                return Err(unreadable(
                    self.path,
                    format!("{mebibytes} MiB of it hold no instance"),
                ));
            }
            match (std::mem::replace(&mut self.last_byte, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => {
                    ended = true;
                    break;
                }
                _ => line.extend((line.len() <= MAX_BYTES).then_some(byte)),
            }
        }
        Ok((ended || !line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
    }
}

fn unreadable(path: &Path, why: impl std::fmt::Display) -> Error {
    let name = if path.as_os_str() == STDIN { Path::new("stdin") } else { path };
    Error::new(format!("cannot read {}: {why}", name.display()))
}
