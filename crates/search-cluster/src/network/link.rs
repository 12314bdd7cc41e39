//! A connection to one peer, as a stream for timely that never fails.
//!
//! timely panics on an I/O error. So a link records the loss for the workers to see, and from then
//! on drops what it is given and reads as if the peer had finished. A frame is a kind, a length of
//! four bytes and a body. Heartbeats tell a busy peer from one that is frozen or cut off.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::networking::MessageHeader;

use crate::error::Error;
use crate::hosts::Peer;

const HEARTBEAT: Duration = Duration::from_millis(200);
/// Bytes of timely's stream. A heartbeat is such a frame with none.
const DATA: u8 = 0;
/// The sender gives up, and the body is its [`Loss`] in JSON.
const ABORT: u8 = 1;
const MAX_BODY: usize = 1 << 20;
/// The message that ends timely's stream.
const END: MessageHeader =
    MessageHeader { channel: 0, source: 0, target_lower: 0, target_upper: 0, length: 0, seqno: 0 };

#[derive(Serialize, Deserialize)]
struct Loss {
    peer: Peer,
    reason: String,
}

/// What the links of a process report to its workers.
#[derive(Default)]
pub(crate) struct Health {
    first_loss: OnceLock<Loss>,
    bytes_sent: AtomicU64,
}

impl Health {
    /// Fails once a peer is lost.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.first_loss.get().map_or(Ok(()), |Loss { peer, reason }| {
            Err(Error::Lost { peer: peer.clone(), reason: reason.clone() })
        })
    }

    pub(crate) fn bytes_sent(&self) -> u64 {
        self.bytes_sent.load(Relaxed)
    }
}

struct Connection {
    socket: TcpStream,
    peer: Peer,
    timeout: Duration,
    health: Arc<Health>,
    /// The frame being sent. The lock keeps a heartbeat out of the middle of another frame.
    outgoing: Mutex<Vec<u8>>,
    incoming: Mutex<Incoming>,
}

/// timely is given whole messages only, so that its stream can be ended at any moment.
struct Incoming {
    socket: BufReader<TcpStream>,
    bytes: Vec<u8>,
    /// timely has read the bytes before this.
    read: usize,
    /// The bytes before this are whole messages.
    whole: usize,
    has_ended: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Connection {
    fn send(&self, kind: u8, body: &[u8]) -> io::Result<()> {
        let mut frame = lock(&self.outgoing);
        frame.clear();
        frame.push(kind);
        frame.extend((body.len() as u32).to_le_bytes());
        frame.extend(body);
        self.health.bytes_sent.fetch_add(frame.len() as u64, Relaxed);
        (&self.socket).write_all(&frame)
    }

    /// Appends the next frame's data, if it has any.
    fn receive(&self, Incoming { socket, bytes, .. }: &mut Incoming) -> Result<(), Loss> {
        let (mut header, start) = ([0; 5], bytes.len());
        socket.read_exact(&mut header).map_err(|error| self.loss(&error))?;
        let [kind, len @ ..] = header;
        let len = u32::from_le_bytes(len) as usize;
        if kind > ABORT || len > MAX_BODY {
            return Err(self.loss(&ErrorKind::InvalidData.into()));
        }
        bytes.resize(start + len, 0);
        socket.read_exact(&mut bytes[start..]).map_err(|error| self.loss(&error))?;
        if kind == DATA {
            return Ok(());
        }
        Err(serde_json::from_slice(&bytes[start..]).unwrap_or_else(|e| self.loss(&e.into())))
    }

    fn loss(&self, error: &io::Error) -> Loss {
        let reason = match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                format!("it was silent for {:?}", self.timeout)
            }
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => {
                "its connection closed".to_owned()
            }
            _ => error.to_string(),
        };
        Loss { peer: self.peer.clone(), reason }
    }

    /// Closing the socket also wakes a thread that is blocked on it.
    fn fail(&self, loss: Loss) {
        self.health.first_loss.get_or_init(|| loss);
        self.socket.shutdown(Shutdown::Both).ok();
    }

    /// Reads until there is a whole message.
    fn refill(&self, incoming: &mut Incoming) {
        incoming.bytes.drain(..incoming.whole);
        incoming.read = 0;
        incoming.whole = 0;
        while incoming.whole == 0 {
            if let Err(loss) = self.receive(incoming) {
                self.fail(loss);
                incoming.bytes.clear();
                END.write_to(&mut incoming.bytes).expect("a vector takes every write");
            }
            while let Some(header) = MessageHeader::try_read(&incoming.bytes[incoming.whole..]) {
                incoming.whole += header.required_bytes();
                incoming.has_ended |= header.length == 0;
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct Link(Arc<Connection>);

impl Link {
    /// `timeout` is the one that reads and writes on `socket` already have.
    pub(crate) fn new(
        socket: TcpStream,
        peer: Peer,
        timeout: Duration,
        health: Arc<Health>,
    ) -> io::Result<Self> {
        let incoming = Mutex::new(Incoming {
            socket: BufReader::new(socket.try_clone()?),
            bytes: Vec::new(),
            read: 0,
            whole: 0,
            has_ended: false,
        });
        let outgoing = Mutex::default();
        let connection = Arc::new(Connection { socket, peer, timeout, health, outgoing, incoming });
        let weak = Arc::downgrade(&connection);
        thread::Builder::new().name("heartbeat".to_owned()).spawn(move || {
            while weak.upgrade().is_some_and(|connection| connection.send(DATA, &[]).is_ok()) {
                thread::sleep(HEARTBEAT);
            }
        })?;
        Ok(Self(connection))
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let incoming = &mut *lock(&self.0.incoming);
        if incoming.read == incoming.whole && incoming.has_ended {
            // To close with a heartbeat unread would reset the connection, and lose our last data.
            io::copy(&mut incoming.socket, &mut io::sink()).ok();
        } else if incoming.read == incoming.whole {
            self.0.refill(incoming);
        }
        let len = (&incoming.bytes[incoming.read..incoming.whole]).read(buffer)?;
        incoming.read += len;
        Ok(len)
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let body = &bytes[..bytes.len().min(MAX_BODY)];
        if self.0.health.first_loss.get().is_none()
            && let Err(error) = self.0.send(DATA, body)
        {
            self.0.fail(self.0.loss(&error));
        }
        Ok(body.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    /// timely only ever asks for blocking, which the socket is.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    /// Passes a loss on, so that every process names the one that was lost first.
    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        if let Some(loss) = self.0.health.first_loss.get() {
            self.0.send(ABORT, &serde_json::to_vec(loss)?).ok();
        }
        self.0.socket.shutdown(how).ok();
        Ok(())
    }
}
