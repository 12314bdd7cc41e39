//! The levels of one search. Each is made when it is first asked for, unless the folder has it.
//!
//! The fingerprint knows only the states near the start, so the rules are also probed on a few states of
//! each level.

use std::marker::PhantomData;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::folder::Folder;
use super::keys::DiskKeys;
use super::manifest::{Format, Manifest, Name, Question, Saved};
use super::plan::{BUCKETS, Buckets, Plan};
use super::run::{Reader, Set, check_range};
use super::step::{Buffers, CHUNK, SuccessorRuns, expand, merge, reduce};
use crate::runtime::{Context, hash_bytes, lock};
use crate::store::{Portable, fingerprint, identity};
use crate::types::{Engine, Error, SpillFault, Storage};

/// Earlier levels are united in one file when this many would have to be read side by side.
const MOST_KNOWN: usize = 8;

/// One question about one instance.
pub(super) struct Job<'a> {
    pub(super) puzzle: &'a dyn Portable,
    pub(super) context: &'a Context<'a>,
    pub(super) folder: &'a Path,
    pub(super) question: Question,
}

impl Job<'_> {
    /// Opens the folder, if it is empty or holds this very search.
    fn open_folder(&self) -> Result<Folder<'_>, Error> {
        let Context { options, watch, .. } = self.context;
        let identity = identity(self.puzzle, options);
        let own = fingerprint(self.puzzle, identity.as_deref().unwrap_or(""))?;
        let recognise = |stored: u64, format: Format| {
            // The first format knew no rules, and a description was not needed.
            let earlier =
                [options.former_description.as_deref(), options.description.as_deref(), Some("")];
            let is_earlier = |description| fingerprint(self.puzzle, description) == Ok(stored);
            match format {
                _ if identity.is_none() => Err(SpillFault::Undescribed),
                Format::Second if stored == own => Ok(()),
                Format::First if earlier.into_iter().flatten().any(is_earlier) => Ok(()),
                _ => Err(SpillFault::OtherInstance),
            }
        };
        Folder::open(self.folder, Manifest::new(own, self.question), &recognise, watch)
    }
}

/// Finds the first key that it wants among some of a list.
type Finder<'a, K> = &'a (dyn Fn(&K, Range<usize>) -> Result<Option<usize>, Error> + Sync);

pub(super) struct SavedLevels<'a, K> {
    job: &'a Job<'a>,
    plan: Plan<'a>,
    pub(super) folder: Folder<'a>,
    /// The states of the levels that have been asked for.
    visited: u64,
    keys: PhantomData<K>,
}

impl<'a, K: DiskKeys> SavedLevels<'a, K> {
    pub(super) fn open(job: &'a Job<'a>) -> Result<Self, Error> {
        let max_code = job.puzzle.profile().max_code;
        let folder = job.open_folder()?;
        let plan = Plan::new(job.context, Buckets::new(max_code));
        let manifest = folder.manifest();
        let last = (manifest.by_depth.len() as u64).checked_sub(1);
        let why = if last.is_some() { "it resumed from disk" } else { "the levels go on disk" };
        let storage = if max_code.is_some() { Storage::Codes } else { Storage::Bytes };
        plan.watch.start_engine(Engine::Packed, why, storage);
        if let Some(last) = last.filter(|_| manifest.path.is_none())
            && probe::<K>(job.puzzle, &folder.read(Name::Level(last), &plan)?, false, &plan)?
                != manifest.probe
        {
            return Err(folder.fault(SpillFault::OtherInstance));
        }
        Ok(Self { job, plan, folder, visited: 0, keys: PhantomData })
    }

    /// The size of a level. Ask for each in turn.
    pub(super) fn width(&mut self, depth: u64) -> Result<u64, Error> {
        let watch = self.plan.watch;
        let before = self.visited;
        let width = self.make(depth, &|states| watch.set_visited(before + states))?;
        self.visited += width;
        // Only a state that is counted again can bring the total past the number of codes.
        let max_code = self.job.puzzle.profile().max_code;
        if max_code.is_some_and(|most| self.visited.saturating_sub(1) > most) {
            return Err(NOT_REVERSIBLE);
        }
        watch.set_visited(self.visited).map(|()| width)
    }

    /// Whether the level after the last one wanted has states. They do not count as visited.
    pub(super) fn goes_on_to(&mut self, depth: u64) -> Result<bool, Error> {
        Ok(self.make(depth, &|_| Ok(()))? > 0)
    }

    /// Makes and saves a level, and tells `progress` how large it has grown.
    fn make(
        &mut self,
        depth: u64,
        progress: &(dyn Fn(u64) -> Result<(), Error> + Sync),
    ) -> Result<u64, Error> {
        if let Some(&width) = self.folder.manifest().by_depth.get(depth as usize) {
            return Ok(width);
        }
        let mut known = self.known(depth);
        let mut manifest = self.folder.manifest().clone();
        let mut sets: Vec<_> =
            known.iter().map(|&name| self.read(name)).collect::<Result<_, _>>()?;
        if known.len() >= MOST_KNOWN {
            let seen = self.unite(&sets, Name::Seen(depth - 1))?;
            known = vec![seen.name];
            sets = vec![self.read_new(seen)?];
            manifest.files.push(seen);
        }
        let (level, width) = self.step(depth, &sets, progress)?;
        drop(sets);
        self.folder.delete(Name::Successors)?;

        let puzzle = self.job.puzzle;
        let is_reversible = puzzle.profile().is_reversible;
        // Only the files that a later level or the path will read are kept.
        manifest.files.retain(|saved| match saved.name {
            Name::Level(_) if manifest.question == Question::Solve => true,
            name if is_reversible => Some(&name) == known.last(),
            name => known.contains(&name),
        });
        manifest.files.push(level);
        manifest.by_depth.push(width);
        manifest.probe = probe::<K>(puzzle, &self.read_new(level)?, is_reversible, &self.plan)?;
        self.folder.commit(manifest).map(|()| width)
    }

    /// The sets that hold every earlier state that a move can lead to, at this depth.
    fn known(&self, depth: u64) -> Vec<Name> {
        if self.job.puzzle.profile().is_reversible {
            // A move that can be undone changes the depth by one at most.
            return (depth.saturating_sub(2)..depth).map(Name::Level).collect();
        }
        let mut names = self.folder.manifest().files.iter().map(|saved| saved.name);
        match names.rfind(|name| matches!(name, Name::Seen(_))) {
            Some(seen @ Name::Seen(last)) => {
                [seen].into_iter().chain((last + 1..depth).map(Name::Level)).collect()
            }
            _ => (0..depth).map(Name::Level).collect(),
        }
    }

    fn read(&self, name: Name) -> Result<Set, Error> {
        self.folder.read(name, &self.plan)
    }

    fn read_new(&self, saved: Saved) -> Result<Set, Error> {
        Set::read(self.folder.open_file(saved.name)?, saved.index, &self.plan)
    }

    fn readers<'s>(&'s self, sets: &'s [Set], bucket: usize) -> Vec<Reader<'s, K>> {
        sets.iter().map(|set| set.reader(bucket, &self.plan)).collect()
    }

    fn unite(&self, sets: &[Set], name: Name) -> Result<Saved, Error> {
        Set::write(self.folder.create(name)?, self.visited, &self.plan, &|bucket, out| {
            merge(self.readers(sets, bucket), Vec::new(), out, &|_| Ok(()))
        })
    }

    /// Writes the level at this depth, and gives its size.
    fn step(
        &self,
        depth: u64,
        known: &[Set],
        progress: &(dyn Fn(u64) -> Result<(), Error> + Sync),
    ) -> Result<(Saved, u64), Error> {
        let plan = &self.plan;
        let (_, file) = self.folder.create(Name::Successors)?;
        let successors = SuccessorRuns::new(&file);
        let parents = self.folder.manifest().by_depth.last().copied();
        if let Some(width) = parents {
            let level = self.read(Name::Level(depth - 1))?;
            expand::<K>(self.job.puzzle, (&level, width), &successors, plan)?;
            plan.watch.add_expanded(width);
        } else {
            let mut buffers = Buffers::new(&successors, plan);
            let mut starts = K::default();
            starts.extend_with(&mut |list| self.job.puzzle.starts().map(|keys| *list = keys))?;
            buffers.add(&mut starts)?;
            buffers.finish()?;
        }
        let width = AtomicU64::new(0);
        let count = |more: usize| progress(width.fetch_add(more as u64, Relaxed) + more as u64);
        let level = self.folder.create(Name::Level(depth))?;
        let level = Set::write(level, parents.unwrap_or(0), plan, &|bucket, out| {
            let runs = reduce::<K>(successors.take(bucket), &file, plan)?;
            let runs = runs.iter().map(|run| Reader::new(&file, run, plan)).collect();
            merge(runs, self.readers(known, bucket), out, &count)
        })?;
        Ok((level, width.into_inner()))
    }

    /// The first key of a level that `finder` wants, in the order of buckets and then of keys.
    pub(super) fn find(&self, depth: u64, finder: Finder<'_, K>) -> Result<Option<K>, Error> {
        let level = self.read(Name::Level(depth))?;
        // The least bucket with a find so far, and that find.
        let first = Mutex::new((BUCKETS, None));
        self.plan.share(self.folder.manifest().by_depth[depth as usize], &|buckets| {
            for bucket in buckets {
                let mut reader = level.reader(bucket, &self.plan);
                while bucket < lock(&first).0 && reader.has_more()? {
                    let chunk = reader.take(CHUNK);
                    if let Some(index) = finder(&reader.keys, chunk)?
                        && let mut first = lock(&first)
                        && bucket < first.0
                    {
                        *first = (bucket, Some(reader.keys.single(index)));
                    }
                }
            }
            Ok(())
        })?;
        Ok(lock(&first).1.take())
    }
}

pub(super) const NOT_REVERSIBLE: Error =
    Error::BrokenLaw("`is_reversible` is true, but some move cannot be undone");

/// How many states are probed, and how many moves of each are undone.
const PROBED_STATES: usize = 8;
const UNDONE_MOVES: usize = 16;

/// A hash of the successors of a few states. It fails if the puzzle is wrong to say that it is reversible.
pub(super) fn probe<K: DiskKeys>(
    puzzle: &dyn Portable,
    level: &Set,
    is_reversible: bool,
    plan: &Plan<'_>,
) -> Result<u64, Error> {
    let mut bytes = Vec::new();
    let mut tried = 0;
    for bucket in 0..BUCKETS {
        let mut parents = level.reader::<K>(bucket, plan);
        if tried == PROBED_STATES || !parents.has_more()? {
            continue;
        }
        tried += 1;
        let mut successors = K::default();
        successors.add_successors(puzzle, &parents.keys, 0..1)?;
        successors.sort_unique();
        successors.encode(&mut bytes);
        check_range(&mut successors, plan)?;
        for index in (0..successors.len().min(UNDONE_MOVES)).filter(|_| is_reversible) {
            let mut back = K::default();
            back.add_successors(puzzle, &successors, index..index + 1)?;
            back.position(&parents.keys).ok_or(NOT_REVERSIBLE)?;
        }
    }
    Ok(hash_bytes(&bytes))
}
