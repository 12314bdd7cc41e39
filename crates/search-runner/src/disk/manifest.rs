//! What a folder holds. The manifest is a line with the format's version, then this module's types
//! in postcard's encoding, then a CRC-32 of both. Any change to those types is a new format.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::data_file::{Checksum, Extent};
use crate::types::SpillFault;

/// The formats that can be read. The last is written.
#[derive(Clone, Copy)]
pub(super) enum Format {
    First = 1,
    /// The fingerprint includes the rules.
    Second = 2,
}

const FORMAT: u32 = Format::Second as u32;
const HEADING: &str = "puzzle-search spill format ";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) fingerprint: u64,
    pub(super) question: Question,
    /// The size of each complete level. The last is 0 once the states have run out.
    pub(super) by_depth: Vec<u64>,
    /// A hash of the moves from a few states of the last level, to notice a change in the rules.
    pub(super) probe: u64,
    pub(super) files: Vec<Saved>,
    /// Set when the search has ended: the solution's keys, or none. The files are then deleted,
    /// and the manifest stays until the answer has been delivered.
    pub(super) path: Option<Vec<Vec<u8>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Question {
    Census { last_depth: Option<u64> },
    Solve,
}

/// A set that is whole and on the disk.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Saved {
    pub(super) name: Name,
    pub(super) index: Extent,
    pub(super) checksum: Checksum,
}

/// The files that a search writes. It touches no others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Name {
    /// The states at this depth.
    Level(u64),
    /// The states at this depth or less.
    Seen(u64),
    Successors,
    Manifest,
    NextManifest,
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("puzzle-search.")?;
        match self {
            Self::Level(depth) => write!(f, "level-{depth}"),
            Self::Seen(depth) => write!(f, "seen-{depth}"),
            Self::Successors => f.write_str("successors"),
            Self::Manifest => f.write_str("manifest"),
            Self::NextManifest => f.write_str("next-manifest"),
        }
    }
}

impl Name {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let depth = text.rsplit('-').next()?.parse().unwrap_or(0);
        let fixed = [Self::Successors, Self::Manifest, Self::NextManifest];
        let mut names = [Self::Level(depth), Self::Seen(depth)].into_iter().chain(fixed);
        names.find(|name| name.to_string() == text)
    }
}

pub(super) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::new()).expect("numbers and lists always serialize")
}

impl Manifest {
    pub(super) fn new(fingerprint: u64, question: Question) -> Self {
        Self { fingerprint, question, by_depth: vec![], probe: 0, files: vec![], path: None }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = [format!("{HEADING}{FORMAT}\n").into_bytes(), to_bytes(self)].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<(Self, Format), SpillFault> {
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let format = str::from_utf8(line).ok().and_then(|line| line.strip_prefix(HEADING));
        match (format.and_then(|format| format.parse().ok()), bytes.split_last_chunk()) {
            (Some(format), _) if format > FORMAT => Err(SpillFault::NewerFormat(format)),
            (Some(format @ 1..), Some((body, &crc)))
                if crc == crc32fast::hash(body).to_le_bytes() =>
            {
                let fields = body.get(line.len() + 1..).unwrap_or_default();
                let manifest = postcard::from_bytes(fields).map_err(|_| SpillFault::Damaged)?;
                Ok((manifest, if format == FORMAT { Format::Second } else { Format::First }))
            }
            _ => Err(SpillFault::Damaged),
        }
    }
}
