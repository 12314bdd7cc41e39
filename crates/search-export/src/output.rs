//! Streams text to a writer, so that no format holds its whole output in memory.

use std::io::{self, BufWriter, Write};
use std::mem;

use serde::Serialize;

use crate::error::ExportError;

/// The caller's writer behind a buffer. It is not generic, so each format is compiled once.
pub(crate) type Output<'a> = BufWriter<&'a mut dyn Write>;

/// Runs `write` on a buffer over `out`, and flushes both.
pub(crate) fn buffered(
    out: &mut dyn Write,
    write: impl FnOnce(&mut Output<'_>) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    Ok(out.flush()?)
}

/// What `write` writes, as a string.
pub(crate) fn to_string(
    write: &dyn Fn(&mut dyn Write) -> Result<(), ExportError>,
) -> Result<String, ExportError> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes).expect("every format writes UTF-8"))
}

/// Writes a JSON object a field at a time.
pub(crate) struct JsonObject<'o, 'a> {
    out: &'o mut Output<'a>,
    is_empty: bool,
}

impl<'o, 'a> JsonObject<'o, 'a> {
    pub(crate) fn begin(out: &'o mut Output<'a>) -> io::Result<Self> {
        out.write_all(b"{")?;
        Ok(Self { out, is_empty: true })
    }

    fn key(&mut self, key: &'static str) -> io::Result<()> {
        let comma = if mem::take(&mut self.is_empty) { "" } else { "," };
        write!(self.out, r#"{comma}"{key}":"#)
    }

    fn value(&mut self, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut *self.out, &value)?)
    }

    pub(crate) fn field(&mut self, key: &'static str, value: impl Serialize) -> io::Result<()> {
        self.key(key)?;
        self.value(value)
    }

    /// Writes an array an item at a time, and stops at the first error.
    pub(crate) fn array<T: Serialize>(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = Result<T, search_runner::Error>>,
    ) -> Result<(), ExportError> {
        self.key(key)?;
        self.out.write_all(b"[")?;
        for (n, item) in items.enumerate() {
            if n > 0 {
                self.out.write_all(b",")?;
            }
            self.value(item?)?;
        }
        Ok(self.out.write_all(b"]")?)
    }

    /// Writes an array with an object for each item, whose fields `write` gives.
    pub(crate) fn objects<T>(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(T, &mut JsonObject<'_, 'a>) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        self.key(key)?;
        self.out.write_all(b"[")?;
        for (n, item) in items.enumerate() {
            if n > 0 {
                self.out.write_all(b",")?;
            }
            let mut object = JsonObject::begin(self.out)?;
            write(item, &mut object)?;
            object.end()?;
        }
        Ok(self.out.write_all(b"]")?)
    }

    pub(crate) fn end(self) -> Result<(), ExportError> {
        Ok(self.out.write_all(b"}")?)
    }
}
