//! One process's part of a census: it hands its links to timely and runs a worker on each thread.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use search_runner::{Census, ShardedCensus};
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};

use super::worker;
use crate::error::Error;
use crate::hosts::Peer;
use crate::network::join::Joined;
use crate::network::link::{Health, Link};

const WORKER: &str = "cluster worker";

/// What one process learns from a census.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The census of the whole cluster. Its levels and its end are the same in every process.
    pub census: Census,
    /// The states that this process stored.
    pub held: u64,
    /// The bytes that it sent to the others, not counting TCP's own.
    pub bytes_sent: u64,
}

fn cannot_start(error: io::Error) -> Error {
    search_runner::Error::Threads(error.to_string()).into()
}

pub(crate) fn run(
    search: &ShardedCensus<'_>,
    (peers, process): (&[Peer], usize),
    Joined { sockets, threads }: Joined,
    timeout: Duration,
) -> Result<Report, Error> {
    let health = Arc::new(Health::default());
    let hooks = Hooks::default();
    let links = sockets.into_iter().zip(peers).map(|(socket, peer)| {
        socket.map(|s| Link::new(s, peer.clone(), timeout, Arc::clone(&health))).transpose()
    });
    let links = links.collect::<Result<_, _>>().map_err(cannot_start)?;
    let local = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), None);
    let (builders, network_threads) =
        initialize_networking_from_sockets(local, links, process, threads, hooks)
            .map_err(cannot_start)?;

    let outcomes: Vec<_> = thread::scope(|scope| {
        let health = &*health;
        let workers = Vec::from_iter(builders.into_iter().enumerate().map(|(thread, builder)| {
            let work =
                move || worker::run(Allocator::Tcp(builder.build()), search, health, thread == 0);
            let spawned = thread::Builder::new().name(WORKER.to_owned()).spawn_scoped(scope, work);
            // timely's other threads cannot go on without this one, and would panic in its place.
            spawned.expect("the system refused a worker's thread")
        }));
        workers.into_iter().map(|worker| worker.join()?).collect()
    });
    // This waits until all is sent, and the peers have closed too.
    drop(network_threads);

    let outcomes = outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|p| resume_unwind(p)));
    let mut finished = Vec::from_iter(outcomes).into_iter().collect::<Result<Vec<_>, _>>()?;
    let held = finished.iter().map(|worker| worker.held).sum();
    let census = finished.swap_remove(0).tally.census(peers.len() * threads, search);
    let census = census.map_err(|(worker, reason)| Error::Failed {
        peer: peers[worker / threads].clone(),
        reason,
    })?;
    Ok(Report { census, held, bytes_sent: health.bytes_sent() })
}
