//! A permutation of stickers. A place has one sticker for each orientation, so that a move which
//! twists pieces is an ordinary permutation, and the group theory needs no case for orientations.

use num_bigint::BigUint;

/// After the permutation, sticker `x` shows what sticker `source(x)` showed before it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Permutation(Vec<u16>);

impl Permutation {
    pub(crate) fn identity(stickers: usize) -> Self {
        Self::from_sources(0..stickers)
    }

    /// Each sticker must be a source exactly once.
    pub(crate) fn from_sources(sources: impl IntoIterator<Item = usize>) -> Self {
        let permutation = Self(sources.into_iter().map(|source| source as u16).collect());
        debug_assert_eq!(repeated(permutation.sources()), None);
        permutation
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn source(&self, sticker: usize) -> usize {
        self.0[sticker].into()
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&source| source.into())
    }

    pub(crate) fn is_identity(&self) -> bool {
        self.sources().eq(0..self.len())
    }

    /// This permutation, followed by `next`.
    pub(crate) fn then(&self, next: &Self) -> Self {
        Self(next.sources().map(|source| self.0[source]).collect())
    }

    pub(crate) fn inverse(&self) -> Self {
        let mut inverse = self.0.clone();
        self.sources().enumerate().for_each(|(sticker, source)| inverse[source] = sticker as u16);
        Self(inverse)
    }

    pub(crate) fn power(&self, exponent: i64) -> Self {
        let mut power = self.0.clone();
        for cycle in self.cycles() {
            let shift = exponent.rem_euclid(cycle.len() as i64) as usize;
            for (index, &sticker) in cycle.iter().enumerate() {
                power[sticker] = cycle[(index + shift) % cycle.len()] as u16;
            }
        }
        Self(power)
    }

    /// The cycles of two or more stickers. In each, a sticker is followed by its source.
    pub(crate) fn cycles(&self) -> Vec<Vec<usize>> {
        let mut cycles = orbits(self.len(), &[self]);
        cycles.retain(|cycle| cycle.len() > 1);
        cycles
    }

    /// How often it must be played to change nothing, or `u64::MAX` if that is more.
    pub(crate) fn order(&self) -> u64 {
        let order = self.cycles().iter().fold(BigUint::from(1_u8), |order, cycle| {
            let remainder = usize::try_from(&order % cycle.len()).expect("it is below the length");
            order * (cycle.len() / gcd(cycle.len(), remainder))
        });
        order.try_into().unwrap_or(u64::MAX)
    }
}

/// The points `0..points`, split into the sets within which `generators` move them.
pub(crate) fn orbits(points: usize, generators: &[&Permutation]) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; points];
    let mut orbits = Vec::new();
    for root in 0..points {
        if std::mem::replace(&mut is_seen[root], true) {
            continue;
        }
        let mut orbit = vec![root];
        let mut expanded = 0;
        while let Some(&point) = orbit.get(expanded) {
            let sources = generators.iter().map(|generator| generator.source(point));
            orbit.extend(sources.filter(|&source| !std::mem::replace(&mut is_seen[source], true)));
            expanded += 1;
        }
        orbits.push(orbit);
    }
    orbits
}

/// The first number that comes a second time.
pub(crate) fn repeated(numbers: impl IntoIterator<Item = usize>) -> Option<usize> {
    let mut seen = std::collections::HashSet::new();
    numbers.into_iter().find(|&number| !seen.insert(number))
}

pub(crate) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
