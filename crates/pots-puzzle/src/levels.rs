//! A state as a number in mixed radix. Bit fields would waste up to half the codes of each pot, and
//! so make a bitmap several times larger.

use arrayvec::ArrayVec;
use search_core::Codec;
use search_core::text::InputError;

use crate::moves::Move;

/// The most pots that a puzzle may have.
pub(crate) const MAX_POTS: usize = 16;

/// What each pot holds. [`Pots::litres`](crate::Pots::litres) reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Levels(u64);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pot {
    /// Counted from 1.
    pub(crate) number: u8,
    pub(crate) size: u32,
    /// What one litre in this pot adds to a state's number.
    weight: u64,
}

impl Levels {
    pub(crate) const EMPTY: Self = Self(0);

    /// The amount in each of the puzzle's pots, and then zeros.
    #[inline]
    pub(crate) fn amounts(self, pots: &[Pot]) -> [u32; MAX_POTS] {
        let mut amounts = [0; MAX_POTS];
        let mut rest = self.0;
        let last = pots.len() - 1;
        for (amount, pot) in amounts.iter_mut().zip(&pots[..last]) {
            let radix = u64::from(pot.size) + 1;
            *amount = (rest % radix) as u32;
            rest /= radix;
        }
        amounts[last] = rest as u32;
        amounts
    }

    #[inline]
    pub(crate) fn plus(self, pot: &Pot, litres: u32) -> Self {
        Self(self.0 + pot.weight * u64::from(litres))
    }

    #[inline]
    pub(crate) fn minus(self, pot: &Pot, litres: u32) -> Self {
        Self(self.0 - pot.weight * u64::from(litres))
    }
}

/// Converts between the amounts in one or more pots and a 64-bit state.
#[derive(Clone, Debug)]
pub(crate) struct PotCodec {
    pots: ArrayVec<Pot, MAX_POTS>,
    full: Levels,
}

impl PotCodec {
    pub(crate) fn new(sizes: &[u32]) -> Result<Self, InputError> {
        if !(1..=MAX_POTS).contains(&sizes.len()) {
            let found = sizes.len();
            return Err(InputError::new(format!("expected 1 to {MAX_POTS} pots, found {found}")));
        }
        let mut pots = ArrayVec::new();
        let mut states = 1_u128;
        for (number, &size) in (1..).zip(sizes) {
            // A weight of 2^64 wraps, but only a pot that holds nothing can have it.
            pots.push(Pot { number, size, weight: states as u64 });
            states *= u128::from(size) + 1;
            if states > 1 << 64 {
                return Err(InputError::new(
                    "the pots are too large: their sizes, each plus one, may multiply to 2^64 at most",
                ));
            }
        }
        Ok(Self { pots, full: Levels((states - 1) as u64) })
    }

    #[inline]
    pub(crate) fn pots(&self) -> &[Pot] {
        &self.pots
    }

    /// Calls `read` with the amount in each pot.
    #[inline]
    pub(crate) fn with_amounts<R>(&self, state: Levels, read: impl FnOnce(&[u32]) -> R) -> R {
        read(&state.amounts(&self.pots)[..self.pots.len()])
    }

    /// Refuses a list that does not have one entry for each pot. `what` names it in the message.
    pub(crate) fn check_count(&self, what: &str, found: usize) -> Result<(), InputError> {
        match self.pots.len() {
            pots if pots == found => Ok(()),
            pots => Err(InputError::new(format!(
                "{what} needs an amount for each pot: expected {pots}, found {found}"
            ))),
        }
    }

    pub(crate) fn levels(&self, what: &str, amounts: &[u32]) -> Result<Levels, InputError> {
        self.check_count(what, amounts.len())?;
        self.pots.iter().zip(amounts).try_fold(Levels::EMPTY, |state, (pot, &litres)| {
            let Pot { number, size, .. } = pot;
            if litres > *size {
                let fault = format!("{what} puts {litres} in pot {number}, which holds {size}");
                return Err(InputError::new(fault));
            }
            Ok(state.plus(pot, litres))
        })
    }

    /// The litres that a move fills, drops or pours.
    pub(crate) fn litres_moved(&self, from: Levels, step: Move) -> u32 {
        self.with_amounts(from, |amounts| {
            let held = |number: u8| amounts[usize::from(number) - 1];
            let room = |number: u8| self.pots[usize::from(number) - 1].size - held(number);
            match step {
                Move::Fill(pot) => room(pot),
                Move::Drop(pot) => held(pot),
                Move::Pour(pot, other) => held(pot).min(room(other)),
            }
        })
    }
}

impl Codec<Levels> for PotCodec {
    fn max_code(&self) -> u64 {
        self.full.0
    }

    #[inline]
    fn encode(&self, state: &Levels) -> u64 {
        state.0
    }

    #[inline]
    fn decode(&self, code: u64) -> Levels {
        Levels(code)
    }

    fn is_tested(&self) -> bool {
        true
    }
}
