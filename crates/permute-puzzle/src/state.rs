//! States as a byte a place, and moves compiled for them.
//!
//! Each type of state is one more copy of the engines in a program, so there are only three:
//! 32 bytes and 64, which a move shuffles 16 at a time, and a box for the rest.

use std::array::from_fn;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use wide::u8x16;

use crate::layout::Layout;
use crate::permutation::Permutation;
use crate::shuffle::Shuffler;

/// The bytes of a vector register.
const LANE: usize = 16;
/// The index that makes a shuffle give 0.
const NOTHING: u8 = 0x80;

/// A type that holds a puzzle's state: [`Inline`] or [`Boxed`].
pub trait State: Storage + Clone + Eq + Hash + Debug + Send + Sync + 'static {}

impl<const LANES: usize> State for Inline<LANES> {}
impl State for Boxed {}

mod sealed {
    /// What a move does for one place.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Transfer {
        pub(crate) source: u16,
        /// What is added to a value below `modulus`.
        pub(crate) twist: u8,
        pub(crate) modulus: u8,
    }

    /// The methods of a `State`, which no other crate can name.
    pub trait Storage {
        /// A permutation, in the form that is fastest to apply.
        type Compiled: Clone + std::fmt::Debug + Send + Sync;

        fn from_values(values: &[u8]) -> Self;
        /// A value for each place, and perhaps zeroes after them.
        fn values(&self) -> &[u8];
        fn values_mut(&mut self) -> &mut [u8];
        /// The value of a place that the puzzle has.
        fn value(&self, place: usize) -> u8;
        fn compile(transfers: &[Transfer]) -> Self::Compiled;
        fn moved(&self, permutation: &Self::Compiled) -> Self;
    }

    #[derive(Clone, Debug)]
    pub struct Shuffles<const LANES: usize> {
        /// By the lane written and the lane read, the indices that fetch its bytes.
        pub(crate) indices: [[wide::u8x16; LANES]; LANES],
        pub(crate) twists: [wide::u8x16; LANES],
        pub(crate) moduli: [wide::u8x16; LANES],
        /// The source of each place, for a processor that cannot shuffle.
        pub(crate) sources: [[u8; super::LANE]; LANES],
        pub(crate) shuffler: Option<super::Shuffler>,
    }
}
pub(crate) use sealed::Storage;
use sealed::{Shuffles, Transfer};

pub(crate) fn compile<S: State>(layout: &Layout, permutation: &Permutation) -> S::Compiled {
    S::compile(&Vec::from_iter((0..layout.places()).map(|place| {
        let (source, twist) = layout.source(permutation, place);
        let set = layout.set_of(place);
        let twist = (twist * set.kinds()) as u8;
        Transfer { source: source as u16, twist, modulus: set.modulus() as u8 }
    })))
}

/// `Set::twisted` without a division.
#[inline(always)]
fn twisted(value: u8, twist: u8, modulus: u8) -> u8 {
    let wraps = value >= modulus.wrapping_sub(twist);
    let change = twist.wrapping_sub(if wraps { modulus } else { 0 });
    value.wrapping_add(if value >= modulus { 0 } else { change })
}

/// The state of a puzzle with up to 16 × `LANES` places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inline<const LANES: usize>([[u8; LANE]; LANES]);

impl<const LANES: usize> Inline<LANES> {
    pub(crate) const PLACES: usize = LANE * LANES;
}

impl<const LANES: usize> Hash for Inline<LANES> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for word in self.0.as_flattened().as_chunks().0 {
            hasher.write_u64(u64::from_le_bytes(*word));
        }
    }
}

impl<const LANES: usize> Storage for Inline<LANES> {
    type Compiled = Shuffles<LANES>;

    #[inline]
    fn from_values(values: &[u8]) -> Self {
        let mut state = Self([[0; LANE]; LANES]);
        state.values_mut()[..values.len()].copy_from_slice(values);
        state
    }

    #[inline]
    fn values(&self) -> &[u8] {
        self.0.as_flattened()
    }

    #[inline]
    fn values_mut(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }

    #[inline]
    fn value(&self, place: usize) -> u8 {
        self.values()[place % Self::PLACES]
    }

    fn compile(transfers: &[Transfer]) -> Shuffles<LANES> {
        let at = |lane: usize, byte: usize| {
            let place = lane * LANE + byte;
            transfers
                .get(place)
                .copied()
                .unwrap_or(Transfer { source: place as u16, ..Transfer::default() })
        };
        let index = |source: usize, read: usize| {
            if source / LANE == read { (source % LANE) as u8 } else { NOTHING }
        };
        Shuffles {
            indices: from_fn(|lane| {
                from_fn(|read| {
                    u8x16::new(from_fn(|byte| index(at(lane, byte).source.into(), read)))
                })
            }),
            twists: from_fn(|lane| u8x16::new(from_fn(|byte| at(lane, byte).twist))),
            moduli: from_fn(|lane| u8x16::new(from_fn(|byte| at(lane, byte).modulus))),
            sources: from_fn(|lane| from_fn(|byte| at(lane, byte).source as u8)),
            shuffler: Shuffler::detect(),
        }
    }

    #[inline(always)]
    fn moved(&self, shuffles: &Shuffles<LANES>) -> Self {
        let fetched = match shuffles.shuffler {
            Some(shuffler) => self.shuffled(shuffler, shuffles),
            None => self.gathered(shuffles),
        };
        let mut next = [[0; LANE]; LANES];
        for (lane, bytes) in next.iter_mut().enumerate() {
            *bytes = shuffles.twisted(lane, fetched[lane]);
        }
        Self(next)
    }
}

impl<const LANES: usize> Inline<LANES> {
    /// The value of each place's source.
    #[inline(always)]
    fn shuffled(&self, shuffler: Shuffler, shuffles: &Shuffles<LANES>) -> [u8x16; LANES] {
        let mut fetched = [u8x16::splat(0); LANES];
        for (lane, indices) in fetched.iter_mut().zip(&shuffles.indices) {
            for (&read, &indices) in self.0.iter().zip(indices) {
                *lane |= shuffler.shuffle(u8x16::new(read), indices);
            }
        }
        fetched
    }

    /// The same, a byte at a time.
    #[cfg_attr(target_arch = "x86_64", cold, inline(never))]
    fn gathered(&self, shuffles: &Shuffles<LANES>) -> [u8x16; LANES] {
        shuffles.sources.map(|sources| u8x16::new(sources.map(|source| self.value(source.into()))))
    }
}

impl<const LANES: usize> Shuffles<LANES> {
    /// As the function `twisted`, for a whole lane.
    #[inline(always)]
    fn twisted(&self, lane: usize, values: u8x16) -> [u8; LANE] {
        let twists = self.twists[lane];
        let moduli = self.moduli[lane];
        let reaches = |bounds| values.max(bounds).cmp_eq(values);
        let changes = twists - (reaches(moduli - twists) & moduli);
        (values + changes - (reaches(moduli) & changes)).to_array()
    }
}

/// The state of a puzzle with any number of places.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Boxed(Box<[u8]>);

impl Storage for Boxed {
    /// The places that change: a move of a large puzzle leaves most alone.
    type Compiled = Vec<(u16, Transfer)>;

    fn from_values(values: &[u8]) -> Self {
        Self(values.into())
    }

    fn values(&self) -> &[u8] {
        &self.0
    }

    fn values_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    fn value(&self, place: usize) -> u8 {
        self.0[place]
    }

    fn compile(transfers: &[Transfer]) -> Self::Compiled {
        let all = (0..).zip(transfers.iter().copied());
        all.filter(|(place, transfer)| transfer.source != *place || transfer.twist != 0).collect()
    }

    #[inline]
    fn moved(&self, changes: &Self::Compiled) -> Self {
        let mut next = self.clone();
        for &(place, Transfer { source, twist, modulus }) in changes {
            next.0[usize::from(place)] = twisted(self.0[usize::from(source)], twist, modulus);
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::{BLURRED, Piece};

    /// Random sets that fill up to `places`, a random move, and values that include untwisted ones.
    fn random_case(places: usize, random: &mut fastrand::Rng) -> (Layout, Permutation, Vec<u8>) {
        let mut layout = Layout::default();
        let mut sources = Vec::new();
        let mut values = Vec::new();
        while layout.places() < places && (sources.is_empty() || random.bool()) {
            let size = random.usize(1..=places - layout.places());
            let orientations = random.usize(1..=255 / size);
            layout.add_set("set", size, orientations).unwrap();
            let set = layout.sets.last_mut().unwrap();
            set.define(&Vec::from_iter((0..size).map(Piece::plain))).unwrap();
            let mut order = Vec::from_iter(set.places.clone());
            random.shuffle(&mut order);
            sources.extend(order.into_iter().map(|place| (place, random.usize(..orientations))));
            values.extend((0..size).map(|_| random.u8(..=BLURRED)));
        }
        let permutation = layout.permutation(&sources);
        (layout, permutation, values)
    }

    fn agrees_with_the_stickers<const LANES: usize>() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (layout, permutation, values) = random_case(Inline::<LANES>::PLACES, &mut random);
            let expected = layout.moved(&values, &permutation);
            let state = Inline::<LANES>::from_values(&values);
            let shuffles = compile::<Inline<LANES>>(&layout, &permutation);
            assert_eq!(state.moved(&shuffles), Inline::from_values(&expected));
            let portable = Shuffles { shuffler: None, ..shuffles };
            assert_eq!(state.moved(&portable), Inline::from_values(&expected));
            let changes = compile::<Boxed>(&layout, &permutation);
            assert_eq!(Boxed::from_values(&values).moved(&changes).values(), expected);
        }
    }

    #[test]
    fn shuffles_the_portable_path_and_boxes_all_move_as_the_stickers_do() {
        agrees_with_the_stickers::<2>();
        agrees_with_the_stickers::<4>();
    }
}
