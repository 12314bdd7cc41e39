//! Text from a file or stdin, in UTF-8 or in the encoding that its BOM names.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use search_core::text::MAX_BYTES;

use crate::Error;

pub(crate) const STDIN: &str = "-";

pub(crate) struct Input<'a> {
    path: &'a Path,
    reader: BufReader<Box<dyn Read + Send>>,
    last: u8,
}

impl<'a> Input<'a> {
    pub(crate) fn open(path: &'a Path) -> Result<Self, Error> {
        let bytes: Box<dyn Read + Send> = match path.as_os_str() == STDIN {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(path).map_err(|error| unreadable(path, error))?),
        };
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        Ok(Self { path, reader: BufReader::new(Box::new(text)), last: 0 })
    }

    /// All of it, unless that is more than `most` bytes.
    pub(crate) fn whole(self, most: usize) -> Result<String, Error> {
        let mut bytes = Vec::new();
        let read = self.reader.take(most as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(self.path, error))? > most {
            return Err(unreadable(self.path, format!("it may take {most} bytes at most")));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether a line can be had without waiting.
    pub(crate) fn has_line(&self) -> bool {
        let buffer = self.reader.buffer();
        buffer.strip_prefix(b"\n").unwrap_or(buffer).iter().any(|byte| b"\r\n".contains(byte))
    }

    /// The next line, which LF, CR or both end. Of one that is too long for an instance, only enough
    /// to show that is kept.
    pub(crate) fn line(&mut self) -> Result<Option<String>, Error> {
        let (mut line, mut ended) = (Vec::new(), false);
        for byte in self.reader.by_ref().bytes() {
            let byte = byte.map_err(|error| unreadable(self.path, error))?;
            match (std::mem::replace(&mut self.last, byte), byte) {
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
