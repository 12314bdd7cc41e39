//! A file that several threads append to and read from. It is never overwritten.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use crate::runtime::{Watch, lock};
use crate::types::{Error, SpillError, SpillFault};

/// How much of a file is read at once to verify it.
const VERIFIED_AT_ONCE: usize = 1 << 16;

/// Consecutive bytes of a file.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Extent {
    pub(super) start: u64,
    pub(super) len: u64,
}

/// The length and CRC-32 of a whole file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Checksum {
    pub(super) len: u64,
    crc: u32,
}

impl Checksum {
    fn add(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc);
        hasher.update(bytes);
        *self = Self { len: self.len + bytes.len() as u64, crc: hasher.finalize() };
    }
}

pub(super) fn fault_at(path: &Path, fault: SpillFault) -> Error {
    Error::Spill(Box::new(SpillError { path: path.to_owned(), fault }))
}

pub(super) fn failure_at(path: &Path, error: io::Error) -> Error {
    let fault = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            SpillFault::Full
        }
        ErrorKind::UnexpectedEof => SpillFault::Damaged,
        _ => SpillFault::Io(error.to_string()),
    };
    fault_at(path, fault)
}

pub(super) struct DataFile {
    path: PathBuf,
    /// With the checksum of what has been appended.
    file: Mutex<(File, Checksum)>,
}

impl DataFile {
    pub(super) fn create(path: PathBuf) -> Result<Self, Error> {
        let file = File::create_new(&path).map_err(|error| failure_at(&path, error))?;
        Ok(Self { path, file: Mutex::new((file, Checksum::default())) })
    }

    pub(super) fn open(path: PathBuf) -> Result<Self, Error> {
        match File::open(&path) {
            Ok(file) => Ok(Self { path, file: Mutex::new((file, Checksum::default())) }),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(fault_at(&path, SpillFault::Damaged))
            }
            Err(error) => Err(failure_at(&path, error)),
        }
    }

    pub(super) fn damaged(&self) -> Error {
        fault_at(&self.path, SpillFault::Damaged)
    }

    pub(super) fn failure(&self, error: io::Error) -> Error {
        failure_at(&self.path, error)
    }

    pub(super) fn append(&self, bytes: &[u8], watch: &Watch) -> Result<Extent, Error> {
        let (file, written) = &mut *lock(&self.file);
        let extent = Extent { start: written.len, len: bytes.len() as u64 };
        let result = file.seek(SeekFrom::Start(extent.start)).and_then(|_| file.write_all(bytes));
        result.map_err(|error| self.failure(error))?;
        written.add(bytes);
        watch.add_disk_bytes(extent.len);
        Ok(extent)
    }

    pub(super) fn read_at(&self, start: u64, bytes: &mut [u8]) -> io::Result<()> {
        let (file, _) = &mut *lock(&self.file);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(bytes)
    }

    /// Waits until all that was appended is on the disk.
    pub(super) fn sync(&self) -> Result<Checksum, Error> {
        let (file, written) = &*lock(&self.file);
        file.sync_data().map(|()| *written).map_err(|error| self.failure(error))
    }

    /// Reads the whole of a file that has just been opened.
    pub(super) fn verify(self, expected: Checksum, watch: &Watch) -> Result<(), Error> {
        let (file, found) = &mut *lock(&self.file);
        let mut bytes = vec![0; VERIFIED_AT_ONCE];
        loop {
            watch.check()?;
            match file.read(&mut bytes).map_err(|error| self.failure(error))? {
                0 if *found == expected => return Ok(()),
                0 => return Err(self.damaged()),
                len => found.add(&bytes[..len]),
            }
        }
    }
}
