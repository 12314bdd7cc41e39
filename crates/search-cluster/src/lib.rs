//! A census on several machines, for any puzzle with a codec or a packer.
//!
//! Every process runs the same program, and each of its threads is a worker that owns a share of
//! the states. Workers exchange successors through timely dataflow, where a level is a timestamp.
//! Nothing is encrypted or authenticated, so use it on a trusted network only.
//!
//! ```no_run
//! use search_cluster::Cluster;
//! use search_core::{Packer, Puzzle};
//! use search_runner::{Search, Serde};
//!
//! struct Pancakes;
//!
//! impl Puzzle for Pancakes {
//!     type State = [u8; 12];
//!     type Move = usize;
//!
//!     fn start(&self) -> [u8; 12] { std::array::from_fn(|size| size as u8) }
//!     fn moves(&self, from: &[u8; 12], emit: &mut impl FnMut(usize, [u8; 12])) {
//!         for count in 2..=12 {
//!             let mut next = *from;
//!             next[..count].reverse();
//!             emit(count, next);
//!         }
//!     }
//!     fn is_goal(&self, stack: &[u8; 12]) -> bool { stack.is_sorted() }
//!     fn packer(&self) -> Option<impl Packer<[u8; 12]>> { Some(Serde) }
//! }
//!
//! let process = std::env::args().nth(1).ok_or("which process is this?")?.parse()?;
//! let cluster = Cluster::new(&std::fs::read_to_string("hosts.txt")?, process)?;
//! let report = cluster.census(&Search::new(&Pancakes).description("12 pancakes"))?;
//! println!("{} states, {} of them here", report.census.states(), report.held);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod cluster;
mod error;
mod hosts;
mod network;

pub use census::process::Report;
pub use cluster::Cluster;
pub use error::Error;
pub use hosts::Peer;
