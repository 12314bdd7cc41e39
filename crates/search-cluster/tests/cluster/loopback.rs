//! Hosts on the loopback address, and clusters whose members are threads of the test.

use std::collections::BTreeSet;
use std::net::TcpListener;
use std::sync::Mutex;
use std::thread;

use search_cluster::Cluster;
use search_core::Puzzle;
use search_runner::Search;

/// Ports that the system says are free, and that no other test was given.
pub(crate) fn hosts(count: usize) -> String {
    static GIVEN: Mutex<BTreeSet<u16>> = Mutex::new(BTreeSet::new());
    let free = || TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let unused = std::iter::repeat_with(free).filter(|at| GIVEN.lock().unwrap().insert(at.port()));
    unused.take(count).map(|address| format!("{address}\n")).collect()
}

/// Runs `member` for each process of a cluster, all at once.
pub(crate) fn together<T: Send>(
    count: usize,
    member: impl Fn(usize, Cluster) -> T + Sync,
) -> Vec<T> {
    let (hosts, member) = (&hosts(count), &member);
    thread::scope(|scope| {
        let start = |index| scope.spawn(move || member(index, Cluster::new(hosts, index).unwrap()));
        Vec::from_iter((0..count).map(start)).into_iter().map(|t| t.join().unwrap()).collect()
    })
}

/// Whether the census itself is expanding, and not the check before it that takes a sample.
pub(crate) fn is_worker() -> bool {
    thread::current().name() == Some("cluster worker")
}

/// A search that a cluster accepts. All have one description, so only the sample tells them apart.
pub(crate) fn described<P: Puzzle>(puzzle: &P) -> Search<'_, P> {
    Search::new(puzzle).description("a graph")
}
