//! What an engine is handed: options, limits and threads. None of it depends on the puzzle, so code
//! that needs no more is compiled once, in this crate, and not again in every program.
//!
//! No thread is started until there is enough work to share.

use std::error::Error as _;
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::options::{Observer, Options};
use super::watch::Watch;
use crate::types::Error;

/// The most threads that a search may be given.
pub const MAX_THREADS: usize = 1024;

pub(crate) struct Context<'a> {
    pub(crate) options: &'a Options,
    pub(crate) watch: Watch<'a>,
    /// Started when it is first needed, and only if the caller chose a number of threads. Otherwise
    /// work goes to whichever rayon pool the caller is in.
    pool: OnceLock<Result<Arc<ThreadPool>, Error>>,
}

impl<'a> Context<'a> {
    /// Starts the clock.
    pub(crate) fn new(options: &'a Options, observer: Option<Observer<'a>>) -> Result<Self, Error> {
        if let Some(count) = options.threads.filter(|count| !(1..=MAX_THREADS).contains(count)) {
            return Err(Error::Threads(format!("{count} is not between 1 and {MAX_THREADS}")));
        }
        Ok(Self { options, watch: Watch::new(&options.limits, observer), pool: OnceLock::new() })
    }

    /// For a search within this one, on the same threads.
    pub(crate) fn nested<'b>(&self, options: &'b Options, watch: Watch<'b>) -> Context<'b> {
        Context { options, watch, pool: self.pool.clone() }
    }

    /// Runs the filling of a table, whose states and depths do not count against the limits. Its
    /// expansions are added to this search's.
    pub(crate) fn for_table(
        &self,
        fill: &mut dyn FnMut(&Context<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let context = self.nested(self.options, self.watch.unlimited());
        let filled = fill(&context);
        self.watch.add_expanded(context.watch.expanded());
        // What the filling proved says nothing of the search.
        filled.map_err(|error| {
            if let Error::GaveUp(stop) = error { self.watch.give_up(stop.limit) } else { error }
        })
    }

    /// How many threads the search may use.
    pub(crate) fn threads(&self) -> usize {
        let all = || if has_default_pool() { rayon::current_num_threads() } else { 1 };
        self.options.threads.unwrap_or_else(all)
    }

    /// How many threads should expand this many states.
    #[inline]
    pub(crate) fn threads_for(&self, states: usize) -> usize {
        if states >= self.options.thresholds.parallel_width { self.threads() } else { 1 }
    }

    /// Runs `job` on this many threads: directly for one, and otherwise inside the pool, where
    /// [`for_each`](super::for_each) may be called. A panic reaches the caller.
    #[inline]
    pub(crate) fn on_threads<T: Send>(
        &self,
        threads: usize,
        mut job: impl FnMut() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        if threads == 1 {
            return job();
        }
        let mut result = None;
        self.install(&mut || result = Some(job()))?;
        result.expect("the pool ran the job")
    }

    /// rayon is only called through trait objects, so that it is not compiled again for each job.
    fn install(&self, job: &mut (dyn FnMut() + Send)) -> Result<(), Error> {
        self.watch.note_threads();
        let Some(count) = self.options.threads else {
            rayon::scope(|_| job());
            return Ok(());
        };
        let pool = self.pool.get_or_init(|| {
            let pool = ThreadPoolBuilder::new().num_threads(count).build();
            pool.map(Arc::new).map_err(|error| Error::Threads(error.to_string()))
        });
        pool.as_ref().map_err(Error::clone)?.install(job);
        Ok(())
    }
}

/// rayon panics if it starts its global pool implicitly and the system refuses the threads.
fn has_default_pool() -> bool {
    static STARTED: OnceLock<bool> = OnceLock::new();
    // An error with no source only says that the pool was running already.
    let start =
        || ThreadPoolBuilder::new().build_global().err().is_none_or(|e| e.source().is_none());
    rayon::current_thread_index().is_some() || *STARTED.get_or_init(start)
}
