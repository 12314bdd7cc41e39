//! The processes that take a census together, and what they must agree on.

use std::time::Duration;

use search_core::Puzzle;
use search_runner::{Census, Search, ShardedCensus};

use crate::census::process::{self, Report};
use crate::error::Error;
use crate::hosts::{self, Peer};
use crate::network::hello::Hello;
use crate::network::join::join;

/// Raise this with any change to the messages, or to which worker owns a state.
const PROTOCOL: u32 = 1;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// Several heartbeats long.
const LEAST_TIMEOUT: Duration = Duration::from_secs(1);

/// The processes that take a census together, and which of them this one is.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cluster {
    peers: Vec<Peer>,
    process: usize,
    timeout: Duration,
}

impl Cluster {
    /// `hosts` has one `host:port` a line, the same for every process, and `process` counts its
    /// lines from 0. Blank lines and comments after `#` are skipped.
    ///
    /// ```
    /// # use search_cluster::Cluster;
    /// assert!(Cluster::new("node1:7001\nnode2:7001", 1).is_ok());
    /// assert!(Cluster::new("node1:7001\nnode2:7001", 2).is_err());
    /// ```
    pub fn new(hosts: &str, process: usize) -> Result<Self, Error> {
        let peers = hosts::parse(hosts).map_err(Error::Hosts)?;
        let last = peers.len() - 1;
        if process > last {
            let fault =
                format!("there is no process {process}: the hosts are numbered 0 to {last}");
            return Err(Error::Hosts(fault));
        }
        Ok(Self { peers, process, timeout: DEFAULT_TIMEOUT })
    }

    /// Waits this long for the others to join, and for one that has fallen silent. It is 30 seconds
    /// by default, and at least one. A process that is merely busy is not silent.
    pub fn peer_timeout(mut self, time: Duration) -> Self {
        self.timeout = time.max(LEAST_TIMEOUT);
        self
    }

    /// Counts the reachable states by depth, with the other processes, which must call this too.
    ///
    /// The search's limits on time and memory and its cancellation are this process's own, and one
    /// that is met ends the census in all. The limits on depth and states are the whole cluster's.
    /// Every process uses as many threads as the one that has fewest.
    ///
    /// Processes join only if they have the same [`description`](Search::description), and the same
    /// executable or [version of the rules](Puzzle::rules_version).
    pub fn census<P: Puzzle>(&self, search: &Search<'_, P>) -> Result<Report, Error> {
        let report = search.sharded(|search| self.run(search));
        report.unwrap_or_else(|error| Err(error.into())).or_else(given_up)
    }

    fn run(&self, search: &ShardedCensus<'_>) -> Result<Report, Error> {
        let joined = join(&self.peers, self.hello(search), self.timeout, search.watch())?;
        process::run(search, (&self.peers, self.process), joined, self.timeout)
    }

    fn hello(&self, search: &ShardedCensus<'_>) -> Hello {
        let limit = |most| if most == u64::MAX { "none".to_owned() } else { format!("{most}") };
        let hosts = Vec::from_iter(self.peers.iter().map(|peer| &*peer.address));
        let terms = [
            ("version", format!("{}, protocol {PROTOCOL}", env!("CARGO_PKG_VERSION"))),
            ("list of hosts", hosts.join(" ")),
            ("engine", search.engine().to_string()),
            ("instance", format!("fingerprint {:016x}", search.fingerprint())),
            ("last depth", limit(search.cut())),
            ("depth limit", limit(search.max_depth())),
            ("state limit", limit(search.max_states())),
        ];
        let terms = terms.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Hello { process: self.process, threads: search.threads(), terms }
    }
}

/// A limit that is met before the processes have joined is no error either.
fn given_up(error: Error) -> Result<Report, Error> {
    let Error::Search(search_runner::Error::GaveUp(stop)) = error else { return Err(error) };
    Ok(Report { census: Census::given_up(stop), held: 0, bytes_sent: 0 })
}
