//! The threads of one search. None is started until there is work enough to share.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// The most threads that a search may be given.
pub const MAX_THREADS: usize = 1024;

pub(crate) struct Crew {
    /// `None` is whichever rayon pool the caller is in: all cores, unless it was set otherwise.
    size: Option<usize>,
    pool: OnceLock<Result<ThreadPool, Error>>,
}

impl Crew {
    #[inline]
    pub(crate) fn new(size: Option<usize>) -> Result<Self, Error> {
        match size {
            Some(size) if !(1..=MAX_THREADS).contains(&size) => {
                Err(Error::Threads(format!("{size} is not between 1 and {MAX_THREADS}")))
            }
            _ => Ok(Self { size, pool: OnceLock::new() }),
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.size.unwrap_or_else(rayon::current_num_threads)
    }

    /// Runs `work` where rayon's iterators use this crew. A panic in it reaches the caller.
    pub(crate) fn run<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let Some(size) = self.size else { return rayon::scope(|_| work()) };
        let pool = self.pool.get_or_init(|| {
            let pool = ThreadPoolBuilder::new().num_threads(size).build();
            pool.map_err(|error| Error::Threads(error.to_string()))
        });
        pool.as_ref().map_err(Error::clone)?.install(work)
    }
}
