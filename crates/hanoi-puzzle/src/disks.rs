//! A state has a bit field for each disk, holding its peg; the smallest disk has the lowest bits.
//! One addition and a few masks find all the disks on a peg. Pegs are counted from 0 here.

use search_core::Codec;
use search_core::text::InputError;

/// The most pegs that a puzzle may have.
pub(crate) const MAX_PEGS: usize = 16;

/// Where each disk is. [`Hanoi::pegs_of`](crate::Hanoi::pegs_of) reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Disks(u64);

/// A set of disks. Each is the lowest bit of its field.
#[derive(Clone, Copy)]
pub(crate) struct DiskSet(u64);

impl DiskSet {
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn smallest(self) -> Option<Self> {
        (self.0 != 0).then_some(Self(self.0 & self.0.wrapping_neg()))
    }

    #[inline]
    pub(crate) fn contains(self, disk: Self) -> bool {
        self.0 & disk.0 != 0
    }
}

impl Disks {
    /// Moves a disk from whichever of two pegs it is on to the other.
    #[inline]
    pub(crate) fn with_moved(self, disk: DiskSet, one: u8, other: u8) -> Self {
        Self(self.0 ^ (disk.0 * u64::from(one ^ other)))
    }
}

/// The numbers of pegs and disks, and the layout of the bit fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DiskCodec {
    pegs: u8,
    disks: u32,
    /// The width of a field.
    bits: u32,
    /// The lowest and the highest bit of every field.
    lowest: u64,
    highest: u64,
}

impl DiskCodec {
    pub(crate) fn new(pegs: usize, disks: usize) -> Result<Self, InputError> {
        if !(3..=MAX_PEGS).contains(&pegs) {
            return Err(InputError::new(format!("expected 3 to {MAX_PEGS} pegs, found {pegs}")));
        }
        let bits = pegs.next_power_of_two().ilog2();
        let most = (u64::BITS / bits) as usize;
        if disks > most {
            let fault = format!("{pegs} pegs may have {most} disks at most, not {disks}");
            return Err(InputError::new(fault));
        }
        let lowest = (0..disks).fold(0, |fields, _| fields << bits | 1);
        let pegs = pegs as u8;
        let disks = disks as u32;
        Ok(Self { pegs, disks, bits, lowest, highest: lowest << (bits - 1) })
    }

    /// The same codec, for a caller that knows the number of pegs at compile time.
    #[inline]
    pub(crate) fn assuming(self, pegs: u8) -> Self {
        let bits = pegs.next_power_of_two().ilog2();
        Self { pegs, bits, highest: self.lowest << (bits - 1), ..self }
    }

    #[inline]
    pub(crate) fn pegs(&self) -> u8 {
        self.pegs
    }

    #[inline]
    pub(crate) fn tower(&self, peg: u8) -> Disks {
        Disks(self.lowest * u64::from(peg))
    }

    #[inline]
    pub(crate) fn disks_on(&self, state: Disks, peg: u8) -> DiskSet {
        let differing = state.0 ^ self.tower(peg).0;
        let lower = self.highest - self.lowest;
        // The sum carries into a field's highest bit if any of its lower bits is set.
        let elsewhere = ((differing & lower) + lower) | differing;
        DiskSet((!elsewhere & self.highest) >> (self.bits - 1))
    }

    /// Each disk's peg, smallest disk first.
    #[inline]
    pub(crate) fn pegs_of(
        &self,
        state: Disks,
    ) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator {
        let bits = self.bits;
        (0..self.disks).map(move |disk| (state.0 >> (disk * bits)) as u8 & ((1 << bits) - 1))
    }

    /// Kept out of line, so that `encode` is small enough to inline for every move.
    #[inline(never)]
    fn digits(&self, state: Disks) -> u64 {
        self.pegs_of(state).rev().fold(0, |code, peg| code * u64::from(self.pegs) + u64::from(peg))
    }

    /// The state with these pegs, counted from 1. `what` names it in a message.
    pub(crate) fn place(&self, what: &str, pegs: &[u8]) -> Result<Disks, InputError> {
        check_pegs(what, pegs, self.disks as usize, self.pegs)?;
        Ok(self.arrange(pegs.iter().map(|peg| peg - 1)))
    }

    /// The state with each disk on its peg, smallest disk first.
    pub(crate) fn arrange(&self, pegs: impl DoubleEndedIterator<Item = u8>) -> Disks {
        Disks(pegs.rev().fold(0, |fields, peg| fields << self.bits | u64::from(peg)))
    }
}

/// Refuses a list that does not put each disk on a peg from 1 to `last`. `what` names it.
pub(crate) fn check_pegs(
    what: &str,
    pegs: &[u8],
    disks: usize,
    last: u8,
) -> Result<(), InputError> {
    let found = pegs.len();
    if found != disks {
        let fault = format!("{what} needs a peg for each disk: expected {disks}, found {found}");
        return Err(InputError::new(fault));
    }
    if let Some((disk, peg)) = (1..).zip(pegs).find(|(_, peg)| !(1..=last).contains(peg)) {
        let fault = format!("{what} puts disk {disk} on peg {peg}, but the pegs are 1 to {last}");
        return Err(InputError::new(fault));
    }
    Ok(())
}

/// A code has a digit for each disk, in base `pegs`. For a power of two, that is the state itself.
impl Codec<Disks> for DiskCodec {
    fn max_code(&self) -> u64 {
        self.encode(&self.tower(self.pegs - 1))
    }

    #[inline]
    fn encode(&self, &state: &Disks) -> u64 {
        if self.pegs.is_power_of_two() { state.0 } else { self.digits(state) }
    }

    #[inline]
    fn decode(&self, mut code: u64) -> Disks {
        if self.pegs.is_power_of_two() {
            return Disks(code);
        }
        let radix = u64::from(self.pegs);
        let mut fields = 0;
        for disk in 0..self.disks {
            fields |= (code % radix) << (disk * self.bits);
            code /= radix;
        }
        Disks(fields)
    }

    fn is_tested(&self) -> bool {
        true
    }
}
