//! Pattern tables: from this process's memory, from the cache folder, or from a census.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use search_core::{Pattern, Puzzle, Tables};

use crate::crew::Crew;
use crate::hardware::zeroed;
use crate::search::{Options, Run};
use crate::{End, Error, Limit, Watch, census, table_cache};

/// The tables that this process has used, by name. They stay until it ends, so that a batch loads
/// each once.
static LOADED: Mutex<BTreeMap<String, Arc<Vec<u8>>>> = Mutex::new(BTreeMap::new());
/// Held while a table is loaded or filled, so that searches side by side do not all fill it.
static FETCHING: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fill {
    Never,
    IfMissing,
}

pub(crate) struct Library<'a> {
    watch: &'a Watch,
    threads: Option<usize>,
    folder: Option<PathBuf>,
    fill: Fill,
    failure: RefCell<Option<Error>>,
    stray: RefCell<Option<(String, String)>>,
}

impl<'a> Library<'a> {
    pub(crate) fn new<P: Puzzle>(run: &'a Run<'_, P>, fill: Fill) -> Self {
        let folder = run.options.cache.clone().or_else(table_cache::default_folder);
        Self { threads: run.options.threads, folder, fill, ..Self::uncached(&run.watch) }
    }

    pub(crate) fn uncached(watch: &'a Watch) -> Self {
        Self {
            watch,
            threads: None,
            folder: None,
            fill: Fill::IfMissing,
            failure: RefCell::default(),
            stray: RefCell::default(),
        }
    }

    /// Why a table was refused, if that ends the search. Without the memory for a table, the
    /// search goes on without it.
    pub(crate) fn outcome(&self) -> Result<(), Error> {
        match self.failure.take() {
            Some(Error::GaveUp(stop)) if stop.limit == Limit::Memory => Ok(()),
            Some(Error::GaveUp(stop)) => Err(self.watch.give_up(stop.limit)),
            failure => failure.map_or(Ok(()), Err),
        }
    }

    /// The label of a pattern's state that has no place in its table, and what is wrong with it.
    pub(crate) fn stray(&self) -> Option<(String, String)> {
        self.stray.take()
    }

    /// Waits for the lock within the limits. A rayon worker never waits: the holder may be a
    /// search further up its own stack.
    fn turn(&self) -> Result<Option<MutexGuard<'static, ()>>, Error> {
        loop {
            match FETCHING.try_lock() {
                Ok(guard) => return Ok(Some(guard)),
                Err(TryLockError::Poisoned(guard)) => return Ok(Some(guard.into_inner())),
                Err(_) if rayon::current_thread_index().is_some() => return Ok(None),
                Err(_) => std::thread::sleep(Duration::from_millis(1)),
            }
            self.watch.check()?;
        }
    }

    fn fetch(&self, pattern: &impl Pattern) -> Result<Option<Arc<Vec<u8>>>, Error> {
        let (name, entries) = (pattern.name(), pattern.entries());
        let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let known = || loaded().get(&name).filter(|table| table.len() == entries).cloned();
        if let Some(table) = known() {
            return Ok(Some(table));
        }
        let file = self.folder.as_ref().map(|folder| table_cache::file(folder, &name));
        if self.fill == Fill::Never && !file.as_ref().is_some_and(|file| file.exists()) {
            return Ok(None);
        }
        let _turn = self.turn()?;
        if let Some(table) = known() {
            return Ok(Some(table));
        }
        let mut table = zeroed(entries, self.watch)?;
        if file.as_ref().is_none_or(|file| table_cache::load(file, &name, &mut table).is_err()) {
            if self.fill == Fill::Never {
                return Ok(None);
            }
            self.survey(pattern, &mut table)?;
            if let Some(file) = &file {
                // A cache that cannot be written costs the next run some time, and nothing else.
                table_cache::store(file, &name, &table).ok();
            }
        }
        Ok(Some(loaded().entry(name.clone()).insert_entry(Arc::new(table)).get().clone()))
    }

    fn survey<A: Pattern>(&self, pattern: &A, table: &mut [u8]) -> Result<(), Error> {
        table.fill(u8::MAX);
        let mut record = |state: &A::State, depth: u64| {
            let index = pattern.entry(state);
            let Some(entry) = table.get_mut(index) else {
                let detail = format!("the entry {index} lies outside the table {}", pattern.name());
                self.stray.replace(Some((pattern.state_label(state), detail)));
                return ControlFlow::Break(());
            };
            *entry = (*entry).min(depth.min(254) as u8);
            ControlFlow::Continue(())
        };
        let options = Options { purpose: Some("filling a pattern table"), ..Options::default() };
        let (watch, crew) = (self.watch.aside(), Crew::new(self.threads)?);
        let run = Run { puzzle: pattern, starts: pattern.starts(), options: &options, watch, crew };
        match census::take(run, Some(&mut record))?.end {
            _ if self.stray.borrow().is_some() => {
                Err(Error::BrokenLaw("a pattern's entry lies outside its table"))
            }
            End::GaveUp(stop) => Err(Error::GaveUp(stop)),
            End::Exhausted | End::Cut => Ok(()),
        }
    }
}

impl Tables for Library<'_> {
    fn get(&self, pattern: &impl Pattern) -> Option<Arc<Vec<u8>>> {
        self.fetch(pattern).unwrap_or_else(|error| {
            self.failure.replace(Some(error));
            None
        })
    }
}
