//! A puzzle whose states leave the process, for a disk or a cluster: keys, and no states.
//!
//! Out there keys are compared by their bytes alone. So every successor is read back before it leaves,
//! and a sample of them, chosen by their own hashes, is kept to show equal states with different keys.
//!
//! The fingerprint is part of the spill folder's format, down to the order of its sample.

use std::hash::Hasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::HashMap;
use search_core::{Codec, GoalLabel, Packer, Puzzle};
use twox_hash::XxHash64;

use super::form::{BAD_PACKER, Forms, if_present, verify_code};
use super::keys::{ByteStrings, Keys};
use crate::problem::{Problem, hash_of, into_canonical, sample};
use crate::runtime::{Options, identity, lock};
use crate::types::{Error, Storage};

const NO_KEYS: Error =
    Error::Conflict("states can leave memory only if the puzzle has a codec or a packer");
const TWO_KEYS: Error = Error::BrokenLaw(
    "two equal states have different bytes or codes, so on disk or in a cluster they would count \
     twice; a `HashSet`, a float or an `Eq` of the user's own can do that, and `canonical` mends it",
);

/// The most states that are kept to compare their keys.
const SAMPLED: usize = 1 << 12;

/// The fingerprint holds the states nearest the starts, up to this many or this size.
const NEAR_STATES: usize = 2048;
const NEAR_BYTES: usize = 1 << 17;
/// It also holds this many seeded walks, of this many moves.
const WALKS: u64 = 8;
const WALK_LENGTH: u64 = 256;

/// Some states, as codes if the puzzle's are used, and otherwise as packed bytes.
#[derive(Default)]
pub(crate) struct KeyList {
    pub(crate) codes: Vec<u64>,
    pub(crate) packed: ByteStrings,
}

impl KeyList {
    pub(crate) fn len(&self) -> usize {
        self.codes.len() + self.packed.len()
    }

    /// Each key as bytes. A code's are in little-endian order.
    fn to_bytes(&self) -> Vec<Vec<u8>> {
        let codes = self.codes.iter().map(|code| code.to_le_bytes().to_vec());
        codes.chain(self.packed.iter().map(<[u8]>::to_vec)).collect()
    }
}

/// What a puzzle says of itself.
pub(crate) struct Profile {
    /// `None` if the keys are packed bytes.
    pub(crate) max_code: Option<u64>,
    pub(crate) is_reversible: bool,
    goal: GoalLabel,
    rules_version: Option<String>,
}

/// All that a disk or a cluster needs of a puzzle, so that the rest is compiled once.
pub(crate) trait Portable: Sync {
    fn profile(&self) -> &Profile;
    fn starts(&self) -> Result<KeyList, Error>;
    /// Appends the successors of the parents.
    fn expand(&self, parents: &KeyList, successors: &mut KeyList) -> Result<(), Error>;
    fn first_goal(&self, keys: &KeyList) -> Result<Option<usize>, Error>;
}

pub(crate) struct Adapter<'a, P: Puzzle, C, K> {
    problem: &'a Problem<'a, P>,
    forms: &'a Forms<C, K>,
    profile: Profile,
    /// The key of each state so far whose hash is at most `sampled_up_to`.
    sample: Mutex<HashMap<P::State, Vec<u8>>>,
    sampled_up_to: AtomicU64,
}

impl<'a, P: Puzzle, C: Codec<P::State>, K: Packer<P::State>> Adapter<'a, P, C, K> {
    pub(crate) fn new(problem: &'a Problem<'a, P>, forms: &'a Forms<C, K>) -> Result<Self, Error> {
        if forms.storage() == Storage::Whole {
            return Err(NO_KEYS);
        }
        let puzzle = problem.puzzle;
        let profile = Profile {
            max_code: if_present(&forms.codec, |form| form.0.max_code()),
            is_reversible: puzzle.is_reversible(),
            goal: puzzle.goal_label(),
            rules_version: puzzle.rules_version().map(str::to_owned),
        };
        let sampled_up_to = u64::MAX.into();
        Ok(Self { problem, forms, profile, sample: Mutex::default(), sampled_up_to })
    }

    #[inline]
    pub(crate) fn state(&self, keys: &KeyList, index: usize) -> Result<P::State, Error> {
        let decoded = if_present(&self.forms.codec, |form| form.0.decode(keys.codes[index]));
        let unpack =
            || if_present(&self.forms.packer, |form| form.0.unpack(keys.packed.get(index)))?;
        if let Some(state) = decoded.or_else(unpack) { Ok(state) } else { Err(BAD_PACKER) }
    }

    #[inline(always)]
    fn push(&self, state: P::State, keys: &mut KeyList, fault: &mut Option<Error>) {
        let state = into_canonical(self.problem.puzzle, state);
        let is_tested = if_present(&self.forms.codec, |form| {
            keys.codes.push(form.0.encode(&state));
            form.0.is_tested()
        });
        if is_tested.is_none() {
            if_present(&self.forms.packer, |form| {
                keys.packed.push_with(|bytes| form.0.pack(&state, bytes))
            });
        }
        if is_tested != Some(true)
            && let Err(error) = self.verify(state, keys)
        {
            *fault = Some(error);
        }
    }

    /// Holds the last key against its state.
    #[inline(never)]
    fn verify(&self, state: P::State, keys: &KeyList) -> Result<(), Error> {
        let last = keys.len() - 1;
        match if_present(&self.forms.codec, |form| verify_code(&form.0, keys.codes[last], &state)) {
            Some(verified) => verified?,
            None if self.state(keys, last)? != state => return Err(BAD_PACKER),
            None => {}
        }
        if hash_of(&state) > self.sampled_up_to.load(Relaxed) {
            return Ok(());
        }
        let key = match keys.codes.last() {
            Some(code) => code.to_le_bytes().to_vec(),
            None => keys.packed.get(last).to_vec(),
        };
        let mut sample = lock(&self.sample);
        if *sample.entry(state).or_insert_with(|| key.clone()) != key {
            return Err(TWO_KEYS);
        }
        if sample.len() > SAMPLED {
            let most = self.sampled_up_to.load(Relaxed) / 2;
            self.sampled_up_to.store(most, Relaxed);
            sample.retain(|state, _| hash_of(state) <= most);
        }
        Ok(())
    }
}

impl<P: Puzzle, C: Codec<P::State>, K: Packer<P::State>> Portable for Adapter<'_, P, C, K> {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn starts(&self) -> Result<KeyList, Error> {
        let mut keys = KeyList::default();
        let mut fault = None;
        for start in &self.problem.starts {
            self.push(start.clone(), &mut keys, &mut fault);
        }
        fault.map_or(Ok(keys), Err)
    }

    fn expand(&self, parents: &KeyList, successors: &mut KeyList) -> Result<(), Error> {
        let Problem { puzzle, context, .. } = *self.problem;
        // The length of a local list can stay in a register.
        let mut found = std::mem::take(successors);
        let mut fault = None;
        for index in 0..parents.len() {
            context.watch.poll()?;
            let parent = self.state(parents, index)?;
            puzzle.moves(&parent, &mut |_, next| self.push(next, &mut found, &mut fault));
        }
        *successors = found;
        fault.map_or(Ok(()), Err)
    }

    fn first_goal(&self, keys: &KeyList) -> Result<Option<usize>, Error> {
        for index in 0..keys.len() {
            self.problem.context.watch.poll()?;
            if self.problem.puzzle.is_goal(&self.state(keys, index)?) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

/// The rules and the instance in words, or `None` if the caller has not described the instance.
pub(crate) fn identity(puzzle: &dyn Portable, options: &Options) -> Option<String> {
    let description = options.description.as_ref()?;
    Some(format!("{}\n{description}", identity::rules(puzzle.profile().rules_version.as_deref())?))
}

/// A hash of these words, of the profile and of a sample of the graph. The sample proves nothing, but
/// it often shows rules that were changed under the same version.
pub(crate) fn fingerprint(puzzle: &dyn Portable, identity: &str) -> Result<u64, Error> {
    let Profile { max_code, goal, is_reversible, .. } = puzzle.profile();
    let starts = puzzle.starts()?.to_bytes();
    let mut digest = Digest::default();
    digest.add(identity.as_bytes());
    digest.add(&max_code.map_or(Vec::new(), |code| code.to_le_bytes().to_vec()));
    digest.add(if let GoalLabel::Text(text) = goal { text.as_bytes() } else { &[] });
    digest.add(&[u8::from(*is_reversible)]);
    digest.add_list(&starts);

    let mut visit = |key: &Vec<u8>| {
        let mut parent = KeyList::default();
        match key.first_chunk().filter(|_| max_code.is_some()) {
            Some(&code) => parent.codes.push(u64::from_le_bytes(code)),
            None => parent.packed.push_with(|bytes| bytes.extend(key)),
        }
        let mut successors = KeyList::default();
        puzzle.expand(&parent, &mut successors)?;
        let successors = successors.to_bytes();
        digest.add(&[u8::from(puzzle.first_goal(&parent)?.is_some())]);
        digest.add_list(&successors);
        Ok::<_, Error>(successors)
    };
    let mut bytes = 0;
    sample::near(starts.iter().take(NEAR_STATES).cloned().collect(), &mut visit, |key, count| {
        let has_room = count < NEAR_STATES && bytes < NEAR_BYTES;
        bytes += if has_room { key.len() } else { 0 };
        has_room
    })?;
    // Without a codec the graph may be infinite, and a long walk could overflow a state's numbers.
    let walks = if max_code.is_some() { WALKS } else { 0 };
    for (walk, start) in (0..walks).zip(starts.iter().cycle()) {
        sample::walk(start.clone(), walk * WALK_LENGTH..(walk + 1) * WALK_LENGTH, &mut visit)?;
    }
    Ok(digest.0.finish())
}

/// A hash of several fields, each with its length.
#[derive(Default)]
struct Digest(XxHash64);

impl Digest {
    fn add(&mut self, field: &[u8]) {
        self.0.write(&(field.len() as u64).to_le_bytes());
        self.0.write(field);
    }

    fn add_list(&mut self, keys: &[Vec<u8>]) {
        self.add(&(keys.len() as u64).to_le_bytes());
        keys.iter().for_each(|key| self.add(key));
    }
}
