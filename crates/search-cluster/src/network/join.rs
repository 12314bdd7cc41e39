//! Connects every process to every other. Each calls those before it and is called by those after.

use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use search_runner::Watch;

use super::hello::Hello;
use crate::error::Error;
use crate::hosts::Peer;

/// How often the limits and the listener are polled.
const POLL: Duration = Duration::from_millis(5);
/// The pause between two calls grows from `POLL` to this.
const LONGEST_PAUSE: Duration = Duration::from_millis(250);
/// After a mismatch, how long the rest may take to join and learn of it too.
const GRACE: Duration = Duration::from_secs(2);

pub(crate) struct Joined {
    /// By process, and `None` for this one.
    pub(crate) sockets: Vec<Option<TcpStream>>,
    /// The least of all processes, since timely needs the same number in each.
    pub(crate) threads: usize,
}

enum Event {
    Greeted(TcpStream, Hello),
    CallFailed(usize, io::Error),
}

/// Makes the blocking calls on threads of their own. They are not joined, so that a limit can end
/// the wait at once; each ends when its event finds no receiver.
#[derive(Clone)]
struct Greeter {
    ours: Arc<Hello>,
    timeout: Duration,
    events: Sender<Event>,
}

impl Greeter {
    fn spawn(&self, work: impl FnOnce(Self) + Send + 'static) -> Result<(), Error> {
        let greeter = self.clone();
        let spawned = thread::Builder::new().spawn(move || work(greeter));
        spawned.map(drop).map_err(|error| search_runner::Error::Threads(error.to_string()).into())
    }

    /// A caller that is no process of a cluster is ignored.
    fn answer(self, socket: TcpStream) {
        if let Ok(hello) = self.ours.exchange(&socket, self.timeout) {
            self.events.send(Event::Greeted(socket, hello)).ok();
        }
    }

    fn keep_calling(self, peer: &Peer) {
        let mut pause = POLL;
        loop {
            let event = self.call(peer).unwrap_or_else(|why| Event::CallFailed(peer.process, why));
            let is_greeted = matches!(event, Event::Greeted(..));
            if self.events.send(event).is_err() || is_greeted {
                return;
            }
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    fn call(&self, peer: &Peer) -> io::Result<Event> {
        let socket = TcpStream::connect(&peer.address)?;
        // TCP lets a call to a local port that nobody listens on connect to itself.
        if socket.local_addr()? == socket.peer_addr()? {
            return Err(io::ErrorKind::ConnectionRefused.into());
        }
        let hello = self.ours.exchange(&socket, self.timeout)?;
        Ok(Event::Greeted(socket, hello))
    }
}

fn listen(address: &str) -> io::Result<TcpListener> {
    let addresses: Vec<SocketAddr> = address.to_socket_addrs()?.collect();
    if addresses.iter().any(|address| address.ip().to_canonical().is_unspecified()) {
        return Err(io::Error::other(
            "it stands for every address; name the one for peers to call",
        ));
    }
    let listener = TcpListener::bind(&addresses[..])?;
    listener.set_nonblocking(true).map(|()| listener)
}

/// Listens only until all have joined.
pub(crate) fn join(
    peers: &[Peer],
    ours: Hello,
    timeout: Duration,
    watch: &Watch,
) -> Result<Joined, Error> {
    let own = &peers[ours.process];
    let ours = Arc::new(ours);
    let cannot_listen =
        |error: io::Error| Error::Listen { process: own.clone(), reason: error.to_string() };
    let listener = listen(&own.address).map_err(cannot_listen)?;
    let (events, inbox) = channel();
    let greeter = Greeter { ours: Arc::clone(&ours), timeout, events };
    for peer in &peers[..own.process] {
        let peer = peer.clone();
        greeter.spawn(move |greeter| greeter.keep_calling(&peer))?;
    }

    let mut joined =
        Joined { sockets: peers.iter().map(|_| None).collect(), threads: ours.threads };
    let mut reasons = vec!["it does not answer".to_owned(); own.process];
    reasons.resize(peers.len(), format!("it never called {own}"));
    let began = Instant::now();
    let mut limit = timeout;
    let mut mismatch = None;
    while let Some(peer) = peers.iter().find(|&p| p != own && joined.sockets[p.process].is_none()) {
        watch.check().map_err(|error| mismatch.clone().unwrap_or(error.into()))?;
        if began.elapsed() > limit {
            let (peer, reason) = (peer.clone(), reasons.swap_remove(peer.process));
            return Err(mismatch.unwrap_or(Error::Absent { peer, waited: timeout, reason }));
        }
        while let Ok((socket, _)) = listener.accept() {
            greeter.spawn(move |greeter| greeter.answer(socket))?;
        }
        match inbox.recv_timeout(POLL) {
            Ok(Event::Greeted(socket, theirs)) => {
                if let Err(error) = ours.check(&theirs) {
                    limit = limit.min(began.elapsed() + GRACE);
                    mismatch.get_or_insert(error);
                }
                joined.threads = joined.threads.min(theirs.threads);
                if theirs.process != own.process && theirs.process < peers.len() {
                    joined.sockets[theirs.process].get_or_insert(socket);
                }
            }
            Ok(Event::CallFailed(process, error)) => reasons[process] = error.to_string(),
            Err(_) => {}
        }
    }
    mismatch.map_or(Ok(joined), Err)
}
