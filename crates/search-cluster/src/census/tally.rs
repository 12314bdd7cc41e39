//! The counts and stops that workers broadcast. All receive the same ones, so all reach one result.
//!
//! A worker reports its part of a level only if nobody stopped while that level was being found.
//! So a level that every worker has reported is complete, whatever happened afterwards.

use search_runner::{Census, End, Limit, ShardedCensus};
use serde::{Deserialize, Serialize};

/// Why a worker ends the census before the states run out. Of several, the first listed counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Stop {
    Failed {
        worker: usize,
        reason: String,
    },
    Cancelled,
    Memory,
    Time,
    States,
    /// There is a state beyond the last depth that is wanted.
    Beyond,
}

impl Stop {
    pub(super) fn of(error: &search_runner::Error, worker: usize) -> Self {
        match error {
            search_runner::Error::GaveUp(stop) => match stop.limit {
                Limit::Time => Self::Time,
                Limit::Memory => Self::Memory,
                _ => Self::Cancelled,
            },
            error => Self::Failed { worker, reason: error.to_string() },
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Level {
    reports: usize,
    states: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    levels: Vec<Level>,
    /// The sum of all reports.
    pub(super) states: u64,
    /// Each with the depth that its worker was expanding.
    stops: Vec<(u64, Stop)>,
}

/// A worker, and its error.
pub(super) type Failure = (usize, String);

impl Tally {
    pub(super) fn add_count(&mut self, depth: u64, states: u64) {
        let depth = depth as usize;
        self.levels.resize(self.levels.len().max(depth + 1), Level::default());
        self.levels[depth].reports += 1;
        self.levels[depth].states += states;
        self.states += states;
    }

    pub(super) fn add_stop(&mut self, depth: u64, stop: Stop) {
        self.stops.push((depth, stop));
    }

    /// A stop at a greater depth is not yet obeyed, so that this worker reports that depth first.
    pub(super) fn is_stopped(&self, depth: u64) -> bool {
        self.stops.iter().any(|&(stopped_at, _)| stopped_at <= depth)
    }

    /// The states reported at this depth.
    pub(super) fn width(&self, depth: u64) -> u64 {
        self.levels.get(depth as usize).map_or(0, |level| level.states)
    }

    /// The result, once everything that `workers` sent has arrived.
    pub(super) fn census(
        self,
        workers: usize,
        search: &ShardedCensus<'_>,
    ) -> Result<Census, Failure> {
        let mut by_depth = Vec::new();
        let mut states = 0;
        let mut stop = self.stops.into_iter().map(|(_, stop)| stop).min();
        for level in self.levels.iter().take_while(|level| level.reports == workers) {
            states += level.states;
            if states > search.max_states() {
                stop = stop.into_iter().chain([Stop::States]).min();
            } else if level.states == 0 {
                stop = None;
            } else {
                by_depth.push(level.states);
            }
        }
        let least = if stop == Some(Stop::States) { search.max_states() + 1 } else { 0 };
        search.set_progress(by_depth.len() as u64, self.states.max(least));
        let end = match stop {
            None => End::Exhausted,
            Some(Stop::Failed { worker, reason }) => return Err((worker, reason)),
            Some(Stop::Cancelled) => search.gave_up(Limit::Cancelled),
            Some(Stop::Memory) => search.gave_up(Limit::Memory),
            Some(Stop::Time) => search.gave_up(Limit::Time),
            Some(Stop::States) => search.gave_up(Limit::States),
            Some(Stop::Beyond) if search.cut() <= search.max_depth() => End::Cut,
            Some(Stop::Beyond) => search.gave_up(Limit::Depth),
        };
        Ok(search.finish(by_depth, end))
    }
}
