//! Everything that a caller can set on a search: options, limits, cancellation and progress.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::types::{Engine, Stats};

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) engine: Engine,
    pub(crate) threads: Option<usize>,
    /// The last depth that a census or a graph includes.
    pub(crate) cut: Option<u64>,
    pub(crate) cache: Option<PathBuf>,
    /// Whether every table is filled anew, and shared with no other search.
    pub(crate) ignores_cache: bool,
    /// What the caller says of the instance. Without it, no stored work is reused.
    pub(crate) description: Option<String>,
    /// What a spill folder in the first format may have been written under.
    pub(crate) former_description: Option<String>,
    /// Whether a finished search leaves its answer in the spill folder.
    pub(crate) keeps_answer: bool,
    pub(crate) limits: Limits,
    pub(crate) thresholds: Thresholds,
}

#[derive(Clone, Default)]
pub(crate) struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) states: Option<u64>,
    pub(crate) depth: Option<u64>,
    pub(crate) cost: Option<u64>,
    pub(crate) memory: Option<u64>,
    pub(crate) cancel: Option<Cancel>,
}

/// Stops a search from another thread. Clones share one flag.
///
/// ```
/// use search_runner::{Cancel, Outcome, Search};
#[doc = include_str!("../ten.md")]
///
/// let cancel = Cancel::new();
/// let search = Search::new(&Ten).cancelled_by(&cancel);
/// cancel.cancel();
/// assert!(matches!(search.solve()?, Outcome::GaveUp(_)));
/// # Ok::<(), search_runner::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that holds this flag give up.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline]
    pub(super) fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The engine at work, why, and its states so far.
    pub stats: Stats,
    /// The depth or cost that it is working on. pathfinding's A\* does not report it
    /// until it stops.
    pub depth: u64,
    /// Whether `depth` is a cost.
    pub is_cost: bool,
    /// The puzzle's [`cost_decimals`](search_core::Puzzle::cost_decimals), if `depth` is a cost.
    pub cost_decimals: u8,
    /// The size of its files, if it [spills](crate::Search::spill).
    pub disk_bytes: u64,
}

/// The closure given to [`Search::on_progress`](crate::Search::on_progress), which may borrow.
pub type Observer<'o> = Arc<dyn Fn(&Progress) + Send + Sync + 'o>;

/// The sizes at which one engine hands over to another, or one thread to several. Tests lower
/// them, so that small graphs cross every hand-over. Not part of the stable interface.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// `auto` leaves pathfinding once it holds this many states, or four times as many with a heuristic.
    pub small_search: usize,
    /// Fewer states fit in the cache, so nothing is prefetched. A search with no facts stays in a plain
    /// loop for half as many, or an eighth with a codec or a packer.
    pub cached_states: usize,
    /// This many states at once are expanded on several threads.
    pub parallel_width: usize,
    /// An IDA* iteration runs on several threads if the one before expanded this many states.
    pub parallel_iteration: u64,
    /// A search that has expanded this many states is hard, and worth pattern tables.
    pub hard_search: u64,
    /// A search on disk reads this many bytes of keys at once.
    pub spill_block: usize,
    /// It sorts at most this many at once.
    pub spill_buffer: usize,
}

impl Default for Thresholds {
    #[inline]
    fn default() -> Self {
        Self {
            small_search: 16,
            cached_states: 1 << 15,
            parallel_width: 1 << 10,
            parallel_iteration: 1 << 12,
            hard_search: 1 << 10,
            spill_block: 1 << 14,
            spill_buffer: 1 << 24,
        }
    }
}
