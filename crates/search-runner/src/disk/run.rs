//! A run: distinct keys in rising order, as blocks in a file. A block is its length and its CRC-32,
//! each in four bytes, and then its encoded keys.
//!
//! A set of states is a file with a run for each bucket, and then a block that says where each run lies.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::sync::Mutex;

use super::data_file::{DataFile, Extent};
use super::keys::DiskKeys;
use super::manifest::{Name, Saved, to_bytes};
use super::plan::{BUCKETS, Plan};
use crate::runtime::lock;
use crate::store::CODE_TOO_LARGE;
use crate::types::Error;

const HEADER: usize = 8;
/// Keys are added to a block this many at a time, so that large ones cannot overfill it by much.
const ADDED_AT_ONCE: usize = 32;
const TOO_LARGE: Error = Error::Conflict("states of over 100 MB do not go on disk");

/// Where a run's blocks lie. Between its extents, other threads have written theirs.
pub(super) type Run = Box<[Extent]>;

/// Appends a block whose contents `write` appends.
pub(super) fn write_block(bytes: &mut Vec<u8>, write: &dyn Fn(&mut Vec<u8>)) -> Result<(), Error> {
    let start = bytes.len();
    bytes.extend([0; HEADER]);
    write(bytes);
    let (header, contents) = bytes[start..].split_at_mut(HEADER);
    let len = u32::try_from(contents.len()).map_err(|_| TOO_LARGE)?;
    header[..4].copy_from_slice(&len.to_le_bytes());
    header[4..].copy_from_slice(&crc32fast::hash(contents).to_le_bytes());
    Ok(())
}

/// Fails if the last of these sorted keys is a code that the codec cannot decode.
pub(super) fn check_range(keys: &mut impl DiskKeys, plan: &Plan<'_>) -> Result<(), Error> {
    let last = keys.as_codes().and_then(|codes| codes.last());
    if last > Some(&plan.buckets.max_code) { Err(CODE_TOO_LARGE) } else { Ok(()) }
}

pub(super) struct Writer<'a, K> {
    file: &'a DataFile,
    plan: &'a Plan<'a>,
    /// The keys of the next block, and the blocks of the next extent.
    keys: K,
    bytes: Vec<u8>,
    extents: Vec<Extent>,
}

impl<'a, K: DiskKeys> Writer<'a, K> {
    pub(super) fn new(file: &'a DataFile, plan: &'a Plan<'a>) -> Self {
        Self { file, plan, keys: K::default(), bytes: Vec::new(), extents: Vec::new() }
    }

    /// Takes sorted keys that are greater than all before them, and leaves the list empty.
    pub(super) fn write(&mut self, keys: &mut K) -> Result<(), Error> {
        debug_assert!((1..keys.len()).all(|index| keys.get(index - 1) < keys.get(index)));
        check_range(keys, self.plan)?;
        for start in (0..keys.len()).step_by(ADDED_AT_ONCE) {
            self.keys.extend_from(keys, start..keys.len().min(start + ADDED_AT_ONCE));
            if self.keys.size() >= self.plan.block {
                self.end_block()?;
                if self.bytes.len() >= self.plan.buffer {
                    self.end_extent()?;
                }
            }
        }
        keys.clear();
        Ok(())
    }

    fn end_block(&mut self) -> Result<(), Error> {
        write_block(&mut self.bytes, &|bytes| self.keys.encode(bytes))?;
        self.keys.clear();
        Ok(())
    }

    fn end_extent(&mut self) -> Result<(), Error> {
        self.extents.push(self.file.append(&self.bytes, self.plan.watch)?);
        self.bytes.clear();
        Ok(())
    }

    /// Ends the run. The next key begins another.
    pub(super) fn finish(&mut self) -> Result<Run, Error> {
        if self.keys.len() > 0 {
            self.end_block()?;
        }
        if !self.bytes.is_empty() {
            self.end_extent()?;
        }
        Ok(self.extents.drain(..).collect())
    }
}

/// The bytes of some extents, end to end.
struct Stream<'a> {
    file: &'a DataFile,
    extents: &'a [Extent],
    /// How much of the first extent has been read.
    done: u64,
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let [extent, rest @ ..] = self.extents else { return Ok(0) };
        let len = (extent.len - self.done).min(buffer.len() as u64) as usize;
        self.file.read_at(extent.start + self.done, &mut buffer[..len])?;
        self.done += len as u64;
        if self.done == extent.len {
            self.extents = rest;
            self.done = 0;
        }
        Ok(len)
    }
}

/// Reads blocks, and checks each.
pub(super) struct Blocks<'a> {
    stream: BufReader<Stream<'a>>,
    contents: Vec<u8>,
}

impl<'a> Blocks<'a> {
    pub(super) fn new(file: &'a DataFile, extents: &'a [Extent], plan: &Plan<'_>) -> Self {
        let buffer = extents.first().map_or(0, |first| first.len).min(plan.block as u64);
        let stream = BufReader::with_capacity(buffer as usize, Stream { file, extents, done: 0 });
        Self { stream, contents: Vec::new() }
    }

    pub(super) fn next(&mut self) -> Result<Option<&[u8]>, Error> {
        let file = self.stream.get_ref().file;
        if self.stream.fill_buf().map_err(|error| file.failure(error))?.is_empty() {
            return Ok(None);
        }
        match self.read_block().map_err(|error| file.failure(error))? {
            crc if crc == crc32fast::hash(&self.contents) => Ok(Some(&self.contents)),
            _ => Err(file.damaged()),
        }
    }

    /// Gives the checksum that the block should have.
    fn read_block(&mut self) -> io::Result<u32> {
        let mut header = [[0; 4]; 2];
        self.stream.read_exact(header.as_flattened_mut())?;
        let [len, crc] = header.map(u32::from_le_bytes);
        self.contents.clear();
        self.stream.by_ref().take(len.into()).read_to_end(&mut self.contents)?;
        Ok(crc)
    }
}

/// A place in a run.
pub(super) struct Reader<'a, K> {
    blocks: Blocks<'a>,
    plan: &'a Plan<'a>,
    /// The current block, and how many of its keys have been used.
    pub(super) keys: K,
    pub(super) used: usize,
}

impl<'a, K: DiskKeys> Reader<'a, K> {
    pub(super) fn new(file: &'a DataFile, run: &'a [Extent], plan: &'a Plan<'a>) -> Self {
        Self { blocks: Blocks::new(file, run, plan), plan, keys: K::default(), used: 0 }
    }

    /// Goes on to the next block if this one is used up, and says whether any key is left.
    pub(super) fn has_more(&mut self) -> Result<bool, Error> {
        if self.used == self.keys.len() {
            self.plan.watch.check()?;
            let file = self.blocks.stream.get_ref().file;
            self.keys.clear();
            self.used = 0;
            if let Some(contents) = self.blocks.next()? {
                self.keys.decode(contents).ok_or_else(|| file.damaged())?;
            }
        }
        Ok(self.used < self.keys.len())
    }

    /// Uses up to `most` keys of the current block.
    pub(super) fn take(&mut self, most: usize) -> Range<usize> {
        let start = self.used;
        self.used += most.min(self.keys.len() - start);
        start..self.used
    }
}

/// Writes one bucket's keys.
type FillBucket<'a, K> = &'a (dyn Fn(usize, &mut Writer<'_, K>) -> Result<(), Error> + Sync);

pub(super) struct Set {
    file: DataFile,
    runs: Vec<Run>,
}

impl Set {
    /// Fills an empty file and syncs it. `work` is about how many states that takes.
    pub(super) fn write<K: DiskKeys>(
        (name, file): (Name, DataFile),
        work: u64,
        plan: &Plan<'_>,
        fill: FillBucket<'_, K>,
    ) -> Result<Saved, Error> {
        let runs = Mutex::new(vec![Run::default(); BUCKETS]);
        plan.share(work, &|buckets| {
            let mut writer = Writer::new(&file, plan);
            for bucket in buckets {
                fill(bucket, &mut writer)?;
                let run = writer.finish()?;
                lock(&runs)[bucket] = run;
            }
            Ok(())
        })?;
        let mut block = Vec::new();
        write_block(&mut block, &|bytes| bytes.extend(to_bytes(&*lock(&runs))))?;
        let index = file.append(&block, plan.watch)?;
        Ok(Saved { name, index, checksum: file.sync()? })
    }

    pub(super) fn read(file: DataFile, index: Extent, plan: &Plan<'_>) -> Result<Self, Error> {
        let runs: Option<Vec<Run>> = Blocks::new(&file, &[index], plan)
            .next()?
            .and_then(|bytes| postcard::from_bytes(bytes).ok());
        match runs {
            Some(runs) if runs.len() == BUCKETS => Ok(Self { file, runs }),
            _ => Err(file.damaged()),
        }
    }

    pub(super) fn reader<'a, K: DiskKeys>(
        &'a self,
        bucket: usize,
        plan: &'a Plan<'a>,
    ) -> Reader<'a, K> {
        Reader::new(&self.file, &self.runs[bucket], plan)
    }
}
