//! The group that the moves generate, as a stabiliser chain: its order, and who belongs to it.
//!
//! This is the Schreier-Sims algorithm in the form of Knuth, "Efficient representation of perm
//! groups" (1991). It is not randomised, so that "not a member" is a proof.

use num_bigint::BigUint;

use crate::layout::Layout;
use crate::permutation::Permutation;

/// How many stickers may be moved in building a chain: a fraction of a second's work.
const BUDGET: usize = 400_000_000;
/// No chain is built for more places. It also bounds the recursion.
const MAX_PLACES: usize = 512;

/// The members that keep the base sticker of every earlier level in place.
#[derive(Debug)]
pub(crate) struct Level {
    /// The first sticker of a place. To keep it is to keep the whole place.
    pub(crate) base: usize,
    generators: Vec<Permutation>,
    /// One member for each sticker that can come to the base. The first is the identity.
    pub(crate) transversal: Vec<Permutation>,
    /// By that sticker, the inverse of its member.
    inverses: Vec<Option<Permutation>>,
}

/// Every member is `u0.then(u1).then(u2)...` for exactly one choice from each level's transversal.
#[derive(Debug)]
pub(crate) struct Group {
    levels: Vec<Level>,
    /// What is left of the budget.
    work: usize,
}

impl Group {
    /// `None` if it would take too long.
    pub(crate) fn new(layout: &Layout, generators: &[Permutation]) -> Option<Self> {
        if layout.places() > MAX_PLACES {
            return None;
        }
        let identity = Permutation::identity(layout.stickers());
        let level = |place| {
            let base = layout.sticker(place, 0);
            let mut inverses = vec![None; layout.stickers()];
            inverses[base] = Some(identity.clone());
            Level { base, generators: Vec::new(), transversal: vec![identity.clone()], inverses }
        };
        let mut group = Self { levels: (0..layout.places()).map(level).collect(), work: BUDGET };
        generators.iter().try_for_each(|generator| group.add(0, generator.clone()))?;
        group.levels.retain(|level| level.transversal.len() > 1);
        Some(group)
    }

    /// The levels that offer a choice.
    pub(crate) fn levels(&self) -> &[Level] {
        &self.levels
    }

    pub(crate) fn order(&self) -> BigUint {
        self.levels.iter().map(|level| BigUint::from(level.transversal.len())).product()
    }

    pub(crate) fn contains(&self, permutation: &Permutation) -> bool {
        self.sift(0, permutation).0
    }

    /// Whether the levels from `first` on hold the permutation, and how many products showed it.
    fn sift(&self, first: usize, permutation: &Permutation) -> (bool, usize) {
        let mut rest = permutation.clone();
        let mut products = 1;
        for level in &self.levels[first..] {
            let source = rest.source(level.base);
            if source != level.base {
                let Some(inverse) = &level.inverses[source] else { return (false, products) };
                rest = inverse.then(&rest);
                products += 1;
            }
        }
        (rest.is_identity(), products)
    }

    /// Makes a permutation that keeps the bases before `depth` a member of the levels from there on.
    fn add(&mut self, depth: usize, generator: Permutation) -> Option<()> {
        let (is_member, products) = self.sift(depth, &generator);
        self.work = self.work.checked_sub((products + 2) * generator.len())?;
        if is_member {
            return Some(());
        }
        // Every product of a generator and a member of the transversal either brings a new sticker
        // to the base, or differs from a known member by something that belongs to the next level.
        let level = &mut self.levels[depth];
        let newest = level.generators.len();
        let mut pairs = Vec::from_iter((0..level.transversal.len()).map(|member| (newest, member)));
        level.generators.push(generator);
        while let Some((generator, member)) = pairs.pop() {
            let level = &mut self.levels[depth];
            let product = level.generators[generator].then(&level.transversal[member]);
            let source = product.source(level.base);
            if let Some(inverse) = &level.inverses[source] {
                let rest = inverse.then(&product);
                self.add(depth + 1, rest)?;
            } else {
                let member = level.transversal.len();
                pairs.extend((0..level.generators.len()).map(|generator| (generator, member)));
                level.inverses[source] = Some(product.inverse());
                level.transversal.push(product);
            }
        }
        Some(())
    }
}
