//! One worker's end of the timely dataflow, which takes each message to the worker that it is for.
//!
//! A timestamp is a level, and below that a round. The frontier tells when every successor of a
//! level has arrived, and keeps a fast worker from burying a slow one in parcels. The puzzle is
//! borrowed and operators must be `'static`, so the search itself runs outside the dataflow.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use timely::WorkerConfig;
use timely::communication::Allocator;
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Operator, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle};
use timely::worker::Worker;

use super::tally::Stop;

/// How many rounds a worker may be ahead of the slowest.
const WINDOW: u64 = 8;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Message {
    /// Successors that the receiver owns.
    Parcel(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The sender's states at this depth.
    Count(u64),
    Stop(Stop),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Envelope {
    to: usize,
    /// The depth that the sender was expanding.
    pub(super) depth: u64,
    pub(super) message: Message,
}

fn time(depth: u64, round: u64) -> u128 {
    u128::from(depth) << 64 | u128::from(round)
}

pub(super) struct Dataflow {
    /// `None` once this worker has sent its last message.
    input: Option<InputHandleVec<u128, Envelope>>,
    probe: ProbeHandle<u128>,
    arrived: Rc<RefCell<Vec<Envelope>>>,
    worker: Worker,
}

impl Dataflow {
    pub(super) fn new(allocator: Allocator) -> Self {
        // Without a start time a worker never parks, and spins for as long as it waits.
        let mut worker = Worker::new(WorkerConfig::default(), allocator, Some(Instant::now()));
        let mut input = InputHandleVec::new();
        let probe = ProbeHandle::new();
        let arrived = Rc::new(RefCell::new(Vec::new()));
        let inbox = Rc::clone(&arrived);
        worker.dataflow(|scope| {
            let to_receiver = Exchange::new(|envelope: &Envelope| envelope.to as u64);
            input
                .to_stream(scope)
                .unary::<CapacityContainerBuilder<Vec<()>>, _, _, _>(
                    to_receiver,
                    "Inbox",
                    |_, _| {
                        move |input, _| input.for_each(|_, batch| inbox.borrow_mut().append(batch))
                    },
                )
                .probe_with(&probe);
        });
        Self { input: Some(input), probe, arrived, worker }
    }

    /// This worker's number among those of all processes.
    pub(super) fn index(&self) -> usize {
        self.worker.index()
    }

    pub(super) fn workers(&self) -> usize {
        self.worker.peers()
    }

    /// The message leaves at the next [`advance`](Self::advance) or [`close`](Self::close).
    pub(super) fn send(&mut self, to: usize, depth: u64, message: Message) {
        if let Some(input) = &mut self.input {
            input.send(Envelope { to, depth, message });
        }
    }

    pub(super) fn broadcast(&mut self, depth: u64, message: &Message) {
        (0..self.workers()).for_each(|to| self.send(to, depth, message.clone()));
    }

    /// Promises to send nothing more in earlier rounds.
    pub(super) fn advance(&mut self, depth: u64, round: u64) {
        if let Some(input) = &mut self.input {
            input.advance_to(time(depth, round));
        }
    }

    /// Promises to send nothing more.
    pub(super) fn close(&mut self) {
        self.input = None;
    }

    /// Whether this round may begin. Round 0 may once all messages of earlier levels have arrived.
    pub(super) fn may_begin(&self, depth: u64, round: u64) -> bool {
        !self.probe.less_than(&time(depth, round.saturating_sub(WINDOW)))
    }

    /// Whether every worker has closed, and all messages have arrived.
    pub(super) fn is_done(&self) -> bool {
        !self.worker.has_dataflows()
    }

    /// Gives the messages that have arrived, after at most `wait` if there is nothing to do.
    pub(super) fn step(&mut self, wait: Duration) -> Vec<Envelope> {
        self.worker.step_or_park(Some(wait));
        self.arrived.take()
    }
}
