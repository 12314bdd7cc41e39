//! A set of codes. It starts as a hash table and turns into a bitmap once that is the better
//! bargain, so a short search of a vast puzzle never pays for the whole range.

use crate::hardware::{prefetch, zeroed};
use crate::{Error, Watch};

pub(super) enum Codes {
    Table(Table),
    Bitmap(Vec<u64>),
}

/// Open addressing. A slot holds a code plus one, so the greatest `u64` is kept aside.
pub(super) struct Table {
    slots: Vec<u64>,
    shift: u32,
    has_greatest: bool,
}

impl Table {
    #[inline]
    fn home(&self, code: u64) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = code.wrapping_mul(ODD);
        ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> self.shift) as usize
    }

    /// The slot that holds the code, or else the free one where it belongs.
    #[inline]
    fn find(&self, code: u64) -> usize {
        let mut at = self.home(code);
        while self.slots[at] != 0 && self.slots[at] != code.wrapping_add(1) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    #[inline]
    fn holds(&self, code: u64) -> bool {
        if code == u64::MAX { self.has_greatest } else { self.slots[self.find(code)] != 0 }
    }

    #[inline]
    fn insert(&mut self, code: u64) -> bool {
        let Some(stored) = code.checked_add(1) else {
            return !std::mem::replace(&mut self.has_greatest, true);
        };
        let at = self.find(code);
        std::mem::replace(&mut self.slots[at], stored) == 0
    }
}

#[inline]
fn has_bit(words: &[u64], code: u64) -> bool {
    words.get((code / 64) as usize).is_some_and(|word| word >> (code % 64) & 1 == 1)
}

#[inline]
fn set_bit(words: &mut [u64], code: u64) -> bool {
    let (word, bit) = (&mut words[(code / 64) as usize], 1 << (code % 64));
    std::mem::replace(word, *word | bit) & bit == 0
}

/// `Vec::retain` without a branch on the test, which no processor could predict.
#[inline]
fn keep(codes: &mut Vec<u64>, mut test: impl FnMut(u64) -> bool) {
    let (slice, mut kept) = (codes.as_mut_slice(), 0);
    for index in 0..slice.len() {
        let code = slice[index];
        slice[kept] = code;
        kept += usize::from(test(code));
    }
    codes.truncate(kept);
}

impl Codes {
    pub(super) fn new() -> Self {
        Self::Table(Table { slots: vec![0; 64], shift: 58, has_greatest: false })
    }

    #[inline]
    pub(super) fn prefetch(&self, code: u64) {
        match self {
            Self::Table(table) => prefetch(&table.slots, table.home(code)),
            Self::Bitmap(words) => prefetch(words, (code / 64) as usize),
        }
    }

    #[inline]
    pub(super) fn holds(&self, code: u64) -> bool {
        match self {
            Self::Table(table) => table.holds(code),
            Self::Bitmap(words) => has_bit(words, code),
        }
    }

    pub(super) fn drop_known(&self, codes: &mut Vec<u64>) {
        match self {
            Self::Table(table) => keep(codes, |code| !table.holds(code)),
            Self::Bitmap(words) => keep(codes, |code| !has_bit(words, code)),
        }
    }

    /// Adds the codes, and leaves in the list those that were new.
    pub(super) fn keep_new(&mut self, codes: &mut Vec<u64>) {
        match self {
            Self::Table(table) => keep(codes, |code| table.insert(code)),
            Self::Bitmap(words) => keep(codes, |code| set_bit(words, code)),
        }
    }

    /// Makes room for `wanted` codes in all.
    #[inline]
    pub(super) fn reserve(
        &mut self,
        wanted: usize,
        max_code: u64,
        watch: &Watch,
    ) -> Result<(), Error> {
        if let Self::Table(table) = self
            && wanted > table.slots.len() / 8 * 5
        {
            *self = table.outgrown(wanted, max_code, watch)?;
        }
        Ok(())
    }
}

impl Table {
    #[cold]
    fn outgrown(&self, wanted: usize, max_code: u64, watch: &Watch) -> Result<Codes, Error> {
        let slots = (wanted / 5 * 8).next_power_of_two().max(self.slots.len() * 2);
        let words = max_code / 64 + 1;
        // A bitmap is several times faster, so a modest one is taken long before it is the smaller.
        let bargain = slots as u64 * if words <= 1 << 23 { 64 } else { 2 };
        let mut next = match usize::try_from(words) {
            Ok(len) if words <= bargain && watch.affords(words * 8) => {
                Codes::Bitmap(zeroed(len, watch)?)
            }
            _ => {
                let (shift, has_greatest) = (64 - slots.ilog2(), self.has_greatest);
                Codes::Table(Table { slots: zeroed(slots, watch)?, shift, has_greatest })
            }
        };
        let mut codes = Vec::new();
        for piece in self.slots.chunks(1 << 12) {
            codes.clear();
            codes.extend_from_slice(piece);
            keep(&mut codes, |slot| slot != 0);
            codes.iter_mut().for_each(|slot| *slot -= 1);
            next.keep_new(&mut codes);
            watch.check()?;
        }
        Ok(next)
    }
}
