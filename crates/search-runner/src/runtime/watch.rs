//! Limits, cancellation and progress, for every engine alike.
//!
//! Engines `poll` before each expansion, which only reads flags, and `check` after each batch,
//! which also measures memory and reports progress. A search of a few states reads no clock.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::clock::Clock;
use super::memory::Meter;
use super::options::{Cancel, Limits, Observer, Progress};
use super::parallel::lock;
use crate::types::{Engine, Error, GaveUp, Impossible, Limit, Measure, Stats, Storage};

/// How often memory is measured and progress reported.
const REPORT_EVERY: Duration = Duration::from_millis(4);
/// A shorter search cannot exhaust the machine, so the default memory limit is not checked in it.
const DEFAULT_MEMORY_AFTER: Duration = Duration::from_millis(20);
/// A shorter search cannot touch a mebibyte of new memory, and measuring would be much of its time.
const MEMORY_AFTER: Duration = Duration::from_micros(200);
const STEPS_BETWEEN_CHECKS: u64 = 128;
/// A search that expands fewer states needs no advice.
const ADVISE_AFTER: u64 = 50_000;

/// A search's limits on time and memory and its cancellation, for long work of your own.
/// [`Search::watch`](crate::Search::watch) starts one.
pub struct Watch<'o> {
    limits: Limits,
    observer: Option<Observer<'o>>,
    clock: Clock,
    /// Started when memory is first measured.
    meter: Mutex<Option<Meter>>,
    next_report: Mutex<Duration>,
    activity: Mutex<Activity>,
    /// The states of the running engine, which the state limit counts.
    visited: AtomicU64,
    /// The expansions of all engines.
    expanded: AtomicU64,
    /// No solution costs less than this.
    bound: AtomicU64,
    disk_bytes: AtomicU64,
}

/// Which engine is running, and why.
#[derive(Clone, Copy)]
struct Activity {
    engine: Option<Engine>,
    why: &'static str,
    storage: Option<Storage>,
    measure: Measure,
    advice: Option<&'static str>,
}

/// The most that a solution may cost, by the limits on depth and on cost together.
#[derive(Clone, Copy)]
pub(crate) struct Ceiling {
    pub(crate) cost: u64,
    pub(crate) limit: Limit,
}

impl<'o> Watch<'o> {
    pub(crate) fn new(limits: &Limits, observer: Option<Observer<'o>>) -> Self {
        let why = "no search was needed";
        let measure = Measure::Depth;
        Self {
            limits: limits.clone(),
            observer,
            clock: Clock::new(limits.time),
            meter: Mutex::new(None),
            next_report: Mutex::new(Duration::ZERO),
            activity: Mutex::new(Activity {
                engine: None,
                why,
                storage: None,
                measure,
                advice: None,
            }),
            visited: AtomicU64::new(0),
            expanded: AtomicU64::new(0),
            bound: AtomicU64::new(0),
            disk_bytes: AtomicU64::new(0),
        }
    }

    /// Starts to count memory at once, for work whose first allocation may be large.
    pub(crate) fn metered(self) -> Self {
        if self.limits.memory.is_some() {
            self.measure(|_| ());
        }
        self
    }

    /// A watch on the same clock and memory, which counts states and depths against `limits`.
    pub(crate) fn nested(&self, limits: &Limits) -> Self {
        let meter = self.limits.memory.map(|_| self.measure(|meter| *meter));
        let fresh = Self::new(limits, self.observer.clone());
        Self { clock: self.clock.fork(), meter: Mutex::new(meter), ..fresh }
    }

    /// A watch on the same clock and memory, with no other limit.
    pub(crate) fn unlimited(&self) -> Self {
        self.nested(&Limits { states: None, depth: None, cost: None, ..self.limits.clone() })
    }

    /// A watch that goes on from where this one is, for a result that outlives its search.
    pub(crate) fn detached(&self) -> Watch<'static> {
        Watch {
            clock: self.clock.fork(),
            meter: Mutex::new(*lock(&self.meter)),
            activity: Mutex::new(*lock(&self.activity)),
            visited: self.visited.load(Relaxed).into(),
            expanded: self.expanded().into(),
            bound: self.bound.load(Relaxed).into(),
            ..Watch::new(&self.limits, None)
        }
    }

    /// Fails if the search is cancelled or out of time. It takes about a nanosecond.
    #[inline]
    pub(crate) fn poll(&self) -> Result<(), Error> {
        if self.limits.cancel.as_ref().is_some_and(Cancel::is_set) {
            Err(self.give_up(Limit::Cancelled))
        } else if self.clock.has_expired() {
            Err(self.give_up(Limit::Time))
        } else {
            Ok(())
        }
    }

    /// Fails with [`Error::GaveUp`] if it is time to stop. It takes some tens of nanoseconds.
    pub fn check(&self) -> Result<(), Error> {
        self.check_with_headroom(|_| 0)
    }

    fn check_with_headroom(&self, headroom: fn(&mut Meter) -> u64) -> Result<(), Error> {
        self.poll()?;
        let elapsed = self.clock.elapsed();
        if self.limits.time.is_some_and(|limit| elapsed >= limit) {
            return Err(self.give_up(Limit::Time));
        }
        // One thread at a time reports, and the others go on.
        let due = self.next_report.try_lock().ok().filter(|next| elapsed >= **next);
        let Some(mut next) = due else { return Ok(()) };
        self.report();
        let start = if self.limits.memory.is_some() { MEMORY_AFTER } else { DEFAULT_MEMORY_AFTER };
        // It is too early to measure memory, so the next report is due no later than that.
        if elapsed < start {
            *next = start.min(elapsed + REPORT_EVERY);
            return Ok(());
        }
        *next = elapsed + REPORT_EVERY;
        let fits = self.measure(|meter| meter.room() >= Some(headroom(meter)));
        if fits { Ok(()) } else { Err(self.give_up(Limit::Memory)) }
    }

    fn report(&self) {
        let Some(observer) = &self.observer else { return };
        let measure = lock(&self.activity).measure;
        observer(&Progress {
            stats: self.stats(),
            depth: self.bound.load(Relaxed),
            is_cost: measure != Measure::Depth,
            cost_decimals: measure.decimals(),
            disk_bytes: self.disk_bytes.load(Relaxed),
        });
    }

    fn measure<T>(&self, read: impl FnOnce(&mut Meter) -> T) -> T {
        read(lock(&self.meter).get_or_insert_with(|| Meter::start(self.limits.memory)))
    }

    /// Notes that the search has begun to work on other threads.
    pub(super) fn note_threads(&self) {
        if self.limits.memory.is_some() {
            self.measure(|meter| meter.is_on_one_thread = false);
        }
    }

    /// How many bytes more the memory limit allows.
    pub(crate) fn room(&self) -> u64 {
        self.measure(Meter::room).unwrap_or(0)
    }

    /// Whether `bytes` more may be allocated at once. Less than a mebibyte is left to `check`.
    #[inline]
    pub(crate) fn affords(&self, bytes: u64) -> bool {
        bytes < 1 << 20 || bytes <= self.room()
    }

    /// Fails with [`Error::GaveUp`] if `bytes` more memory would pass the limit.
    #[inline]
    pub fn reserve(&self, bytes: u64) -> Result<(), Error> {
        if self.affords(bytes) { Ok(()) } else { Err(self.give_up(Limit::Memory)) }
    }

    /// How many bytes have been taken, as the memory limit counts them.
    pub fn memory_used(&self) -> u64 {
        self.measure(Meter::used)
    }

    /// How many steps a loop may take before its first `check`.
    #[inline]
    pub(crate) fn first_check(&self) -> u64 {
        if self.limits.memory.is_some() { 0 } else { 512 }
    }

    #[inline]
    pub(crate) fn pacer(&self) -> Pacer<'_> {
        Pacer { watch: self, until_check: self.first_check() }
    }

    /// Notes that another engine takes over. Its bounds count what the last one's did.
    pub(crate) fn start_engine(
        &self,
        engine: impl Into<Option<Engine>>,
        why: &'static str,
        storage: impl Into<Option<Storage>>,
    ) {
        let mut activity = lock(&self.activity);
        *activity = Activity { engine: engine.into(), why, storage: storage.into(), ..*activity };
    }

    /// Notes that bounds are costs, with this many decimals, and not depths.
    pub(crate) fn measure_costs(&self, decimals: u8) {
        lock(&self.activity).measure = Measure::Cost { decimals };
    }

    pub(crate) fn advise(&self, advice: Option<&'static str>) {
        lock(&self.activity).advice = advice;
    }

    /// Fails past the state limit. The count stops at the first state past it, so that it does not
    /// depend on the size of the last batch.
    #[inline]
    pub(crate) fn set_visited(&self, states: u64) -> Result<(), Error> {
        let most = self.limits.states.unwrap_or(u64::MAX);
        self.visited.store(states.min(most.saturating_add(1)), Relaxed);
        if states > most { Err(self.give_up(Limit::States)) } else { Ok(()) }
    }

    /// As `set_visited`, for an engine that counts its expansions, on any number of threads.
    pub(crate) fn add_visited(&self, states: u64) -> Result<(), Error> {
        self.expanded.fetch_add(states, Relaxed);
        let total = self.visited.fetch_add(states, Relaxed) + states;
        match self.limits.states {
            Some(most) if total > most => Err(self.give_up(Limit::States)),
            _ => Ok(()),
        }
    }

    /// One thread at a time calls this.
    #[inline]
    pub(crate) fn add_expanded(&self, states: u64) {
        self.expanded.store(self.expanded() + states, Relaxed);
    }

    #[inline]
    pub(crate) fn expanded(&self) -> u64 {
        self.expanded.load(Relaxed)
    }

    pub(crate) fn set_disk_bytes(&self, bytes: u64) {
        self.disk_bytes.store(bytes, Relaxed);
    }

    pub(crate) fn add_disk_bytes(&self, bytes: u64) {
        self.disk_bytes.fetch_add(bytes, Relaxed);
    }

    /// Notes that no solution costs less than `bound`. One thread at a time calls this.
    #[inline]
    pub(crate) fn prove(&self, bound: u64) {
        self.bound.store(self.bound.load(Relaxed).max(bound), Relaxed);
    }

    /// No solution costs less than this.
    pub(crate) fn proved(&self) -> u64 {
        self.bound.load(Relaxed)
    }

    /// As `prove`, and fails if that is past the ceiling.
    #[inline]
    pub(crate) fn prove_within(&self, bound: u64, ceiling: Ceiling) -> Result<(), Error> {
        self.prove(bound);
        if bound > ceiling.cost { Err(self.give_up(ceiling.limit)) } else { Ok(()) }
    }

    /// With costs, a depth limit is allowed only where each move costs 1, so it limits the cost too.
    pub(crate) fn ceiling(&self) -> Ceiling {
        let by_depth = self.limits.depth.map_or(u64::MAX, |depth| {
            let decimals = lock(&self.activity).measure.decimals();
            depth.saturating_mul(10_u64.saturating_pow(decimals.into()))
        });
        match self.limits.cost {
            Some(cost) if cost < by_depth => Ceiling { cost, limit: Limit::Cost },
            _ => Ceiling { cost: by_depth, limit: Limit::Depth },
        }
    }

    #[inline]
    pub(crate) fn max_depth(&self) -> u64 {
        self.limits.depth.unwrap_or(u64::MAX)
    }

    #[inline]
    pub(crate) fn max_cost(&self) -> u64 {
        self.limits.cost.unwrap_or(u64::MAX)
    }

    #[inline]
    pub(crate) fn max_states(&self) -> u64 {
        self.limits.states.unwrap_or(u64::MAX)
    }

    pub(crate) fn stats(&self) -> Stats {
        let Activity { engine, why, storage, advice, .. } = *lock(&self.activity);
        let visited = self.visited.load(Relaxed);
        let expanded = self.expanded();
        let advice = advice.filter(|_| expanded >= ADVISE_AFTER);
        Stats { engine, why, visited, expanded, storage, advice }
    }

    pub(crate) fn stopped(&self, limit: Limit) -> GaveUp {
        let measure = lock(&self.activity).measure;
        let proved = self.bound.load(Relaxed).checked_sub(1);
        GaveUp { limit, proved, stats: self.stats(), measure }
    }

    #[cold]
    pub(crate) fn give_up(&self, limit: Limit) -> Error {
        Error::GaveUp(self.stopped(limit))
    }

    /// The proof that there is no solution: the puzzle's own, or with `None` the search.
    pub(crate) fn impossible(&self, obstruction: Option<String>) -> Error {
        Error::Impossible(Impossible { obstruction, stats: self.stats() })
    }
}

/// Holds a loop of short steps to the limits: it polls at each, and checks now and then.
pub(crate) struct Pacer<'a> {
    watch: &'a Watch<'a>,
    until_check: u64,
}

impl Pacer<'_> {
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Error> {
        if self.is_due() { self.watch.check() } else { self.watch.poll() }
    }

    /// As `tick`, and counts an expansion of a search on whole states. Its tables double without
    /// warning, and a new one is filled while the old one is still held.
    #[inline]
    pub(crate) fn count_expansion(&mut self) -> Result<(), Error> {
        self.watch.add_expanded(1);
        if self.is_due() {
            self.watch.check_with_headroom(|meter| meter.used() / 2)
        } else {
            self.watch.poll()
        }
    }

    #[inline]
    fn is_due(&mut self) -> bool {
        let left = self.until_check.checked_sub(1);
        self.until_check = left.unwrap_or(STEPS_BETWEEN_CHECKS);
        left.is_none()
    }
}
