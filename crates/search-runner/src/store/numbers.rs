//! A vector of `u64` that takes two or four bytes for each while all of them are small.

use crate::runtime::{Watch, extend_to, prefetch, zeroed};
use crate::types::Error;

pub(crate) enum Numbers {
    Short(Vec<u16>),
    Medium(Vec<u32>),
    Long(Vec<u64>),
}

macro_rules! on_vector {
    ($numbers:expr, $vector:ident => $body:expr) => {
        match $numbers {
            Numbers::Short($vector) => $body,
            Numbers::Medium($vector) => $body,
            Numbers::Long($vector) => $body,
        }
    };
}

impl Default for Numbers {
    fn default() -> Self {
        Self::Short(Vec::new())
    }
}

#[allow(clippy::useless_conversion, clippy::unnecessary_cast, reason = "one arm is `u64` already")]
impl Numbers {
    /// `len` zeroes, with room for values up to `most`.
    pub(crate) fn zeroed(len: usize, most: u64, watch: &Watch) -> Result<Self, Error> {
        Ok(if most <= u16::MAX.into() {
            Self::Short(zeroed(len, watch)?)
        } else if most <= u32::MAX.into() {
            Self::Medium(zeroed(len, watch)?)
        } else {
            Self::Long(zeroed(len, watch)?)
        })
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        on_vector!(self, vector => vector.len())
    }

    /// The greatest value that fits without widening.
    #[inline]
    pub(crate) fn most(&self) -> u64 {
        match self {
            Self::Short(_) => u16::MAX.into(),
            Self::Medium(_) => u32::MAX.into(),
            Self::Long(_) => u64::MAX,
        }
    }

    /// The value at `index`, or 0 past the end.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> u64 {
        on_vector!(self, vector => vector.get(index).map_or(0, |&value| value.into()))
    }

    #[inline]
    pub(crate) fn prefetch(&self, index: usize) {
        on_vector!(self, vector => prefetch(vector, index.min(vector.len())));
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: u64, watch: &Watch) -> Result<(), Error> {
        if value > self.most() {
            self.widen(value, watch)?;
        }
        on_vector!(self, vector => vector[index] = value as _);
        Ok(())
    }

    #[inline]
    pub(crate) fn push(&mut self, value: u64, watch: &Watch) -> Result<(), Error> {
        let index = self.len();
        self.extend_to(index + 1, watch)?;
        self.set(index, value, watch)
    }

    /// Grows to `len` with zeroes.
    #[inline]
    pub(crate) fn extend_to(&mut self, len: usize, watch: &Watch) -> Result<(), Error> {
        on_vector!(self, vector => extend_to(vector, len, 0, watch))
    }

    #[cold]
    fn widen(&mut self, most: u64, watch: &Watch) -> Result<(), Error> {
        let mut wider = Self::zeroed(self.len(), most, watch)?;
        on_vector!(&mut wider, vector => for (index, value) in vector.iter_mut().enumerate() {
            *value = self.get(index) as _;
        });
        *self = wider;
        Ok(())
    }
}
