//! The time limit. Reading the clock costs as much as a fast expansion, so a search reads it only now
//! and then. One that lasts starts a timer thread, and from then on reads the flag that it sets.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// A shorter search is not worth starting a thread for.
const TIMER_AFTER: Duration = Duration::from_millis(1);
/// Until then the clock is read at the first few polls, in case moves are slow, and later at every
/// one of this many.
const READ_EVERY: u32 = 32;

pub(super) struct Clock {
    began: OnceLock<Instant>,
    limit: Option<Duration>,
    polls: AtomicU32,
    /// Holds `None` if the thread could not be started.
    timer: OnceLock<Option<Timer>>,
}

struct Timer {
    expired: Arc<AtomicBool>,
    thread: Thread,
}

impl Clock {
    /// Without a limit, it starts when it is first read.
    #[inline]
    pub(super) fn new(limit: Option<Duration>) -> Self {
        let began = limit.map_or_else(OnceLock::new, |_| Instant::now().into());
        Self { began, limit, polls: AtomicU32::new(0), timer: OnceLock::new() }
    }

    /// Another clock with the same start and limit.
    pub(super) fn fork(&self) -> Self {
        Self { began: self.began.clone(), limit: self.limit, ..Self::new(None) }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.get_or_init(Instant::now).elapsed()
    }

    #[inline]
    pub(super) fn has_expired(&self) -> bool {
        let Some(limit) = self.limit else { return false };
        if let Some(Some(timer)) = self.timer.get() {
            return timer.expired.load(Relaxed);
        }
        // Threads may lose each other's counts, which only moves the next reading a little.
        let polls = self.polls.load(Relaxed);
        self.polls.store(polls.wrapping_add(1), Relaxed);
        (polls < 3 || polls.is_multiple_of(READ_EVERY)) && self.has_passed(limit)
    }

    #[cold]
    fn has_passed(&self, limit: Duration) -> bool {
        let elapsed = self.elapsed();
        if (TIMER_AFTER..limit).contains(&elapsed) {
            self.timer.get_or_init(|| Timer::start(limit - elapsed));
        }
        if elapsed >= limit {
            // Every later poll must fail too.
            self.polls.store(0, Relaxed);
        }
        elapsed >= limit
    }
}

impl Timer {
    fn start(left: Duration) -> Option<Self> {
        let expired = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&expired);
        let began = Instant::now();
        let wait = move || {
            while let Some(rest) = left.checked_sub(began.elapsed()).filter(|_| !flag.load(Relaxed))
            {
                thread::park_timeout(rest);
            }
            flag.store(true, Relaxed);
        };
        let handle = thread::Builder::new().name("search timer".to_owned()).spawn(wait).ok()?;
        Some(Self { expired, thread: handle.thread().clone() })
    }
}

/// Ends the thread.
impl Drop for Timer {
    fn drop(&mut self) {
        self.expired.store(true, Relaxed);
        self.thread.unpark();
    }
}
