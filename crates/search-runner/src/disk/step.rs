//! From one level to the next, in two halves.
//!
//! [`expand`] writes the successors of a level as sorted runs, by bucket. With a dense codec many moves
//! change only the low digits of a code. Those successors are sorted and rid of repeats by setting a bit in
//! a window over the range that is being expanded, which is many times faster than comparing them.
//!
//! [`merge`] joins one bucket's runs, and leaves out the states seen before. It works on batches and not on
//! a heap of single keys: all the keys up to a bound are gathered and sorted, which has far fewer branches
//! that the processor cannot predict.

use std::sync::Mutex;

use super::data_file::DataFile;
use super::keys::{DiskKeys, Subtraction};
use super::plan::{BUCKETS, Buckets, Plan};
use super::run::{Reader, Run, Set, Writer};
use crate::runtime::lock;
use crate::store::Portable;
use crate::types::Error;

/// Parents for each call of the puzzle. Their successors should fit the first cache.
pub(super) const CHUNK: usize = 128;

/// The runs of each bucket.
pub(super) struct SuccessorRuns<'a> {
    pub(super) file: &'a DataFile,
    runs: Mutex<Vec<Vec<Run>>>,
}

impl<'a> SuccessorRuns<'a> {
    pub(super) fn new(file: &'a DataFile) -> Self {
        Self { file, runs: Mutex::new(vec![Vec::new(); BUCKETS]) }
    }

    fn add(&self, bucket: usize, run: Run) {
        if !run.is_empty() {
            lock(&self.runs)[bucket].push(run);
        }
    }

    pub(super) fn take(&self, bucket: usize) -> Vec<Run> {
        std::mem::take(&mut lock(&self.runs)[bucket])
    }
}

/// One thread's successors that are not yet written, by bucket.
pub(super) struct Buffers<'a, K> {
    keys: Vec<K>,
    writer: Writer<'a, K>,
    successors: &'a SuccessorRuns<'a>,
    plan: &'a Plan<'a>,
}

impl<'a, K: DiskKeys> Buffers<'a, K> {
    pub(super) fn new(successors: &'a SuccessorRuns<'a>, plan: &'a Plan<'a>) -> Self {
        let keys = (0..BUCKETS).map(|_| K::default()).collect();
        Self { keys, writer: Writer::new(successors.file, plan), successors, plan }
    }

    /// Takes keys in any order, and leaves the list empty.
    pub(super) fn add(&mut self, keys: &mut K) -> Result<(), Error> {
        for index in 0..keys.len() {
            let bucket = keys.bucket(index, self.plan.buckets);
            self.keys[bucket].push_from(keys, index);
            if self.keys[bucket].size() >= self.plan.buffer {
                self.write(bucket)?;
            }
        }
        keys.clear();
        Ok(())
    }

    fn write(&mut self, bucket: usize) -> Result<(), Error> {
        self.plan.watch.poll()?;
        self.keys[bucket].sort_unique();
        self.writer.write(&mut self.keys[bucket])?;
        self.successors.add(bucket, self.writer.finish()?);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<(), Error> {
        (0..BUCKETS).try_for_each(|bucket| self.write(bucket))
    }
}

/// `level` has `width` states.
pub(super) fn expand<K: DiskKeys>(
    puzzle: &dyn Portable,
    (level, width): (&Set, u64),
    successors: &SuccessorRuns<'_>,
    plan: &Plan<'_>,
) -> Result<(), Error> {
    plan.share(width, &|buckets| {
        let mut expander = Expander {
            found: K::default(),
            window: Window::new(plan.buckets),
            near: Writer::new(successors.file, plan),
        };
        let mut far = Buffers::new(successors, plan);
        for bucket in buckets {
            let mut parents = level.reader(bucket, plan);
            while parents.has_more()? {
                expander.expand_chunk(puzzle, &mut parents)?;
                far.add(&mut expander.found)?;
                plan.watch.check()?;
            }
            expander.close_window()?;
            successors.add(bucket, expander.near.finish()?);
        }
        far.finish()
    })
}

struct Expander<'a, K> {
    found: K,
    window: Window,
    /// What the windows held. A bucket's ranges come in rising order, so that is one run.
    near: Writer<'a, K>,
}

impl<K: DiskKeys> Expander<'_, K> {
    /// Leaves in `found` the successors that the window does not take.
    fn expand_chunk(
        &mut self,
        puzzle: &dyn Portable,
        parents: &mut Reader<'_, K>,
    ) -> Result<(), Error> {
        let mut most = CHUNK;
        if let Some(codes) = parents.keys.as_codes() {
            let codes = &codes[parents.used..];
            // The parents come in rising order, so a range that they have left is finished.
            if self.window.covers(&codes[..1]) == 0 {
                self.close_window()?;
                self.window.open_if_dense(codes);
            }
            let covered = self.window.covers(&codes[..codes.len().min(CHUNK)]);
            most = if covered > 0 { covered } else { CHUNK };
        }
        let chunk = parents.take(most);
        self.found.add_successors(puzzle, &parents.keys, chunk.clone())?;
        if let Some((found, parents)) = self.found.as_codes().zip(parents.keys.as_codes()) {
            self.window.absorb(found, &parents[chunk]);
        }
        Ok(())
    }

    /// Writes the window's codes in rising order, a part at a time, and leaves it empty.
    fn close_window(&mut self) -> Result<(), Error> {
        let Window { range_bits, range, words } = &mut self.window;
        let Some(range) = range.take() else { return Ok(()) };
        for (part, words) in words.chunks_mut(PART_WORDS).enumerate() {
            let first = (range << *range_bits) + (part * PART_WORDS * 64) as u64;
            take_bits(words, first, self.found.as_codes().expect("only codes open a window"));
            self.near.write(&mut self.found)?;
        }
        Ok(())
    }
}

/// A range is worth a bitmap if it has a parent for this many words, since all must be read back.
const WORDS_FOR_A_PARENT: usize = 64;

struct Window {
    range_bits: u32,
    /// The range that the bits stand for, by its number.
    range: Option<u64>,
    words: Vec<u64>,
}

impl Window {
    fn new(Buckets { range_bits, .. }: Buckets) -> Self {
        Self { range_bits, range: None, words: vec![0; (1usize << range_bits).div_ceil(64)] }
    }

    /// How many of these sorted codes, from the first, lie in the window.
    fn covers(&self, codes: &[u64]) -> usize {
        codes.partition_point(|code| Some(code >> self.range_bits) == self.range)
    }

    /// Opens an empty window on the first parent's range, if enough of them lie there.
    fn open_if_dense(&mut self, parents: &[u64]) {
        debug_assert!(self.range.is_none(), "the last window was not closed");
        let far = parents.get(self.words.len().div_ceil(WORDS_FOR_A_PARENT));
        let range = parents[0] >> self.range_bits;
        self.range = far.is_some_and(|code| code >> self.range_bits == range).then_some(range);
    }

    /// Takes in the successors that lie in the window. Their parents are not new, so it drops those.
    fn absorb(&mut self, successors: &mut Vec<u64>, parents: &[u64]) {
        let Some(range) = self.range else { return };
        let first = range << self.range_bits;
        let len = 1 << self.range_bits;
        let words = &mut self.words[..];
        successors.retain(|code| {
            let offset = code.wrapping_sub(first);
            if offset < len {
                words[offset as usize / 64] |= 1 << (offset % 64);
            }
            offset >= len
        });
        for offset in parents.iter().map(|code| code - first) {
            words[offset as usize / 64] &= !(1 << (offset % 64));
        }
    }
}

/// A part of a window is at most 32 KiB as a list of codes.
const PART_WORDS: usize = 64;

/// Clears the words, and lists a code for each bit that was set. The first bit stands for `first`.
fn take_bits(words: &mut [u64], first: u64, codes: &mut Vec<u64>) {
    for (index, word) in words.iter_mut().enumerate() {
        let first = first + index as u64 * 64;
        let mut bits = std::mem::take(word);
        codes.extend((0..bits.count_ones()).map(|_| {
            let code = first + u64::from(bits.trailing_zeros());
            bits &= bits - 1;
            code
        }));
    }
}

/// Writes the keys that are in any of `runs` and in none of `known`, and tells `count` of each batch.
pub(super) fn merge<K: DiskKeys>(
    mut runs: Vec<Reader<'_, K>>,
    mut known: Vec<Reader<'_, K>>,
    out: &mut Writer<'_, K>,
    count: &dyn Fn(usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut batch = K::default();
    loop {
        for index in (0..runs.len()).rev() {
            if !runs[index].has_more()? {
                runs.swap_remove(index);
            }
        }
        // No key below the least of the blocks' last keys is still on disk.
        let blocks = runs.iter().map(|run| &run.keys);
        let Some(least) = blocks.min_by_key(|keys| keys.get(keys.len() - 1)) else { return Ok(()) };
        let bound = least.single(least.len() - 1);
        let mut sources = 0;
        for run in &mut runs {
            let len = run.keys.count_up_to(run.used, &bound);
            let range = run.take(len);
            batch.extend_from(&run.keys, range);
            sources += usize::from(len > 0);
        }
        if sources > 1 {
            batch.merge_unique();
        }
        known.iter_mut().try_for_each(|known| subtract(&mut batch, known))?;
        count(batch.len())?;
        out.write(&mut batch)?;
    }
}

/// Drops from a sorted batch the keys that `known` has, and moves `known` on to the batch's end.
fn subtract<K: DiskKeys>(batch: &mut K, known: &mut Reader<'_, K>) -> Result<(), Error> {
    let mut at = Subtraction::default();
    while at.read < batch.len() && known.has_more()? {
        let block = &known.keys;
        // A block that ends before the next key of the batch is skipped without comparing its keys.
        let is_behind = block.get(block.len() - 1) < batch.get(at.read);
        at.other = if is_behind { block.len() } else { known.used };
        at = batch.subtract(block, at);
        known.used = at.other;
    }
    batch.remove(at.kept..at.read);
    Ok(())
}

/// Merges runs into longer ones in the same file, until memory can hold a block of each.
pub(super) fn reduce<K: DiskKeys>(
    mut runs: Vec<Run>,
    file: &DataFile,
    plan: &Plan<'_>,
) -> Result<Vec<Run>, Error> {
    while runs.len() > plan.fan_in {
        // The last merge takes only as many runs as it must.
        let count = plan.fan_in.min(runs.len() - plan.fan_in + 1);
        let mut out = Writer::<K>::new(file, plan);
        let readers = runs[..count].iter().map(|run| Reader::new(file, run, plan)).collect();
        merge(readers, Vec::new(), &mut out, &|_| Ok(()))?;
        runs.drain(..count);
        runs.push(out.finish()?);
    }
    Ok(runs)
}
