//! One worker's search: expand its states of a level, send each successor to its owner, store the
//! new ones that arrive, and wait for the others.

use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::{Duration, Instant};

use search_runner::{Shard, ShardedCensus};
use timely::communication::Allocator;

use super::dataflow::{Dataflow, Envelope, Message};
use super::tally::{Stop, Tally};
use crate::error::Error;
use crate::network::link::Health;

/// A round ends when its successors take this many bytes, so that they are still in the cache...
const ROUND_BYTES: usize = 128 << 10;
/// ...but not before the average parcel is large beside its headers.
const PARCEL_BYTES: usize = 4 << 10;
/// A round of slow moves ends after this long, so that the others' stops are noticed.
const ROUND_TIME: Duration = Duration::from_millis(50);
/// How often a waiting worker polls the limits and the links.
const POLL: Duration = Duration::from_millis(10);

/// Why a worker leaves its search before the states run out.
enum Halt {
    /// It must tell the others.
    Stop(Stop),
    /// As `Stop`, for a limit or an error of the runner.
    Search(search_runner::Error),
    /// Another worker has stopped, or a peer is lost.
    Elsewhere,
}

impl From<search_runner::Error> for Halt {
    fn from(error: search_runner::Error) -> Self {
        Self::Search(error)
    }
}

pub(super) struct Finished {
    pub(super) tally: Tally,
    /// The states of its shard.
    pub(super) held: u64,
}

struct Worker<'a> {
    search: &'a ShardedCensus<'a>,
    health: &'a Health,
    /// One worker of each process does.
    shows_progress: bool,
    shard: Shard<'a>,
    dataflow: Dataflow,
    tally: Tally,
    /// The level being expanded.
    depth: u64,
    /// Parcels that are not yet stored, by the sender's depth, which may be one ahead.
    parcels: Vec<(u64, Vec<u8>)>,
}

/// Runs a worker until all have ended. A panic of the puzzle is returned once the others know.
pub(super) fn run(
    allocator: Allocator,
    search: &ShardedCensus<'_>,
    health: &Health,
    shows_progress: bool,
) -> thread::Result<Result<Finished, Error>> {
    let dataflow = Dataflow::new(allocator);
    let index = dataflow.index();
    let shard = search.shard(dataflow.index(), dataflow.workers());
    let tally = Tally::default();
    let parcels = Vec::new();
    let mut worker =
        Worker { search, health, shows_progress, shard, dataflow, tally, depth: 0, parcels };
    let outcome = catch_unwind(AssertUnwindSafe(|| worker.search()));
    let finished = worker.finish(match &outcome {
        Ok(Ok(()) | Err(Halt::Elsewhere)) => None,
        Ok(Err(Halt::Stop(stop))) => Some(stop.clone()),
        Ok(Err(Halt::Search(error))) => Some(Stop::of(error, index)),
        Err(_) => Some(Stop::Failed { worker: index, reason: "it panicked".to_owned() }),
    });
    Ok(match outcome? {
        Err(Halt::Search(search_runner::Error::GaveUp(_))) => finished,
        Err(Halt::Search(error)) => Err(error.into()),
        _ => finished,
    })
}

impl Worker<'_> {
    fn search(&mut self) -> Result<(), Halt> {
        self.shard.store_starts()?;
        loop {
            self.dataflow.broadcast(self.depth, &Message::Count(self.shard.found()));
            self.shard.next_level();
            for round in 1.. {
                self.expand_round()?;
                if self.shard.is_expanded() {
                    break;
                }
                self.advance(self.depth, round)?;
            }
            self.advance(self.depth + 1, 0)?;
            if self.tally.width(self.depth) == 0 {
                return Ok(());
            }
            self.depth += 1;
        }
    }

    fn expand_round(&mut self) -> Result<(), Halt> {
        let began = Instant::now();
        let enough = ROUND_BYTES.max(PARCEL_BYTES * self.dataflow.workers());
        while !self.shard.is_expanded()
            && self.shard.parcels().iter().map(Vec::len).sum::<usize>() < enough
            && began.elapsed() < ROUND_TIME
        {
            self.shard.expand_some()?;
        }
        let parcels = self.shard.parcels().iter_mut().enumerate();
        for (owner, parcel) in parcels.filter(|(_, parcel)| !parcel.is_empty()) {
            let parcel = std::mem::replace(parcel, Vec::with_capacity(parcel.len() / 4 * 5));
            if owner == self.dataflow.index() {
                self.parcels.push((self.depth, parcel));
            } else {
                self.dataflow.send(owner, self.depth, Message::Parcel(parcel));
            }
        }
        Ok(())
    }

    /// Sends what is waiting, and stores what arrives until that round may begin.
    fn advance(&mut self, depth: u64, round: u64) -> Result<(), Halt> {
        self.dataflow.advance(depth, round);
        let mut wait = Duration::ZERO;
        loop {
            self.receive(wait);
            if self.tally.is_stopped(self.depth) || self.health.check().is_err() {
                return Err(Halt::Elsewhere);
            }
            self.store_parcels()?;
            self.check_limits()?;
            if self.dataflow.may_begin(depth, round) {
                return Ok(());
            }
            wait = POLL;
        }
    }

    fn receive(&mut self, wait: Duration) {
        for Envelope { depth, message, .. } in self.dataflow.step(wait) {
            match message {
                Message::Parcel(parcel) => self.parcels.push((depth, parcel)),
                Message::Count(states) => self.tally.add_count(depth, states),
                Message::Stop(stop) => self.tally.add_stop(depth, stop),
            }
        }
    }

    fn store_parcels(&mut self) -> Result<(), Halt> {
        let is_last_level = self.depth == self.search.cut().min(self.search.max_depth());
        for (depth, parcel) in take(&mut self.parcels) {
            if depth > self.depth {
                self.parcels.push((depth, parcel));
            } else if !is_last_level {
                self.search.watch().check()?;
                self.shard.store(&parcel)?;
            } else if self.shard.has_new(&parcel)? {
                return Err(Halt::Stop(Stop::Beyond));
            }
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Halt> {
        // A lower bound: what the others have found for the next level is not known yet.
        let states = self.tally.states + self.shard.found();
        if self.shows_progress {
            self.search.set_progress(self.depth, states);
        }
        self.search.watch().check()?;
        if states > self.search.max_states() { Err(Halt::Stop(Stop::States)) } else { Ok(()) }
    }

    /// Tells the others of a stop, and collects their last counts and stops.
    fn finish(mut self, stop: Option<Stop>) -> Result<Finished, Error> {
        if let Some(stop) = stop {
            self.dataflow.broadcast(self.depth, &Message::Stop(stop));
        }
        self.dataflow.close();
        while !self.dataflow.is_done() {
            self.health.check()?;
            self.receive(POLL);
            self.parcels.clear();
        }
        Ok(Finished { tally: self.tally, held: self.shard.held() })
    }
}
