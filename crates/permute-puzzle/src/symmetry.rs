//! A puzzle's symmetries, and one representative for all the twins of a state.
//!
//! A symmetry renames the stickers so that every move becomes a move and the goal stays the goal.
//! Twins are then equally far from the goal, and a table needs one entry for them all. Besides the
//! rotations that a file gives, symmetries are looked for among the moves themselves, which also
//! finds reflections: 48 for Rubik's Cube.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use wide::i16x8;

use crate::layout::Layout;
use crate::moves::Moves;
use crate::permutation::{Permutation, orbits};
use crate::state::State;

/// How many twins' keys are added up at once.
const BLOCK: usize = 48;
/// No more symmetries are used. A dodecahedron has 120.
const MAX_SYMMETRIES: usize = 128;
/// The low bits of a key, which hold the number of its symmetry.
const NUMBER: i16 = MAX_SYMMETRIES as i16 - 1;
/// A key is made from as many places as hold this many bits, so that few twins agree in all of them.
const KEYED_BITS: f64 = 32.0;
/// For a larger puzzle, finding the representative would cost more than a table gains.
const MAX_PLACES: usize = 128;
/// How many stickers may be visited in looking for symmetries. Those found by then are used.
const BUDGET: usize = 20_000_000;

/// Finds symmetries. One is a permutation `s` whose `source` is the renaming: a move `m` becomes
/// `s.then(m).then(s.inverse())`.
struct Finder<'a> {
    layout: &'a Layout,
    moves: &'a Moves,
    index_of: HashMap<&'a Permutation, usize>,
    /// The orbits of the stickers.
    orbits: Vec<Vec<usize>>,
    /// By sticker, what it shows in the goal.
    colours: Vec<u8>,
    /// A group, the identity first. Symmetries that rename the moves alike count as one.
    found: Vec<Permutation>,
    /// For each of those, what the generators become.
    images: HashSet<Vec<usize>>,
    /// The symmetries that generate it.
    basis: Vec<Permutation>,
    work: Cell<usize>,
}

impl<'a> Finder<'a> {
    fn new(layout: &'a Layout, goal: &[u8], moves: &'a Moves) -> Self {
        let mut finder = Self {
            layout,
            moves,
            index_of: moves.permutations.iter().zip(0..).collect(),
            orbits: orbits(layout.stickers(), &Vec::from_iter(&moves.generators)),
            colours: (0..layout.stickers()).map(|sticker| layout.colour(goal, sticker)).collect(),
            found: vec![Permutation::identity(layout.stickers())],
            images: HashSet::new(),
            basis: Vec::new(),
            work: Cell::new(0),
        };
        finder.images.extend(finder.renamed(&finder.found[0], &moves.generators));
        finder
    }

    fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    fn orbit_of(&self, sticker: usize) -> &[usize] {
        let orbit = self.orbits.iter().find(|orbit| orbit.contains(&sticker));
        orbit.expect("the orbits hold every sticker")
    }

    /// By their numbers: each symmetry of the basis, each symmetry, and their product.
    fn products(&self) -> Vec<[usize; 3]> {
        let image = |symmetry: &Permutation| self.renamed(symmetry, &self.moves.generators);
        let numbers: HashMap<_, _> = self.found.iter().map(image).zip(0..).collect();
        let basis = self.basis.iter().map(|symmetry| numbers[&image(symmetry)]);
        let pairs = basis.flat_map(|outer| (0..self.found.len()).map(move |inner| (outer, inner)));
        let product = |outer: usize, inner: usize| {
            numbers[&image(&self.found[outer].then(&self.found[inner]))]
        };
        pairs.map(|(outer, inner)| [outer, inner, product(outer, inner)]).collect()
    }

    /// A few places that can show many values, and so tell most states apart.
    fn telling_places(&self) -> Vec<usize> {
        let layout = self.layout;
        let variety = |place| {
            let orbit = self.orbit_of(layout.sticker(place, 0));
            HashSet::<_>::from_iter(orbit.iter().map(|&sticker| self.colours[sticker])).len()
        };
        // Of two sets that show as many, the smaller has fewer places for the twins to read.
        let mut places = Vec::from_iter(0..layout.places());
        places.sort_by_cached_key(|&place| {
            (Reverse(variety(place)), layout.set_of(place).places.len())
        });
        let mut bits = 0.0;
        places.retain(|&place| {
            let is_wanted = bits < KEYED_BITS;
            bits += (variety(place) as f64).log2();
            is_wanted
        });
        places
    }

    /// The moves that these become, if they all become moves.
    fn renamed(&self, symmetry: &Permutation, moves: &[Permutation]) -> Option<Vec<usize>> {
        let inverse = symmetry.inverse();
        let image = |step| self.index_of.get(&symmetry.then(step).then(&inverse)).copied();
        moves.iter().map(image).collect()
    }

    /// Whether stickers of an orbit that look alike in the goal still do when renamed.
    fn keeps_goal(&self, orbit: &[usize], rename: impl Fn(usize) -> usize) -> bool {
        let mut forwards = [None; 256];
        let mut backwards = [None; 256];
        orbit.iter().all(|&sticker| {
            let old = self.colours[sticker];
            let new = self.colours[rename(sticker)];
            *forwards[usize::from(old)].get_or_insert(new) == new
                && *backwards[usize::from(new)].get_or_insert(old) == old
        })
    }

    /// Adds a symmetry with all its products, unless it is none or the group would grow too large.
    fn add(&mut self, symmetry: Permutation) {
        let keeps_goal =
            |orbit: &Vec<usize>| self.keeps_goal(orbit, |sticker| symmetry.source(sticker));
        let place = |sticker| self.layout.place_and_twist(sticker).0;
        let keeps_place = |sticker| {
            let first = self.layout.sticker(place(sticker), 0);
            place(symmetry.source(sticker)) == place(symmetry.source(first))
        };
        if !(0..symmetry.len()).all(keeps_place)
            || !self.orbits.iter().all(keeps_goal)
            || self.renamed(&symmetry, &self.moves.permutations).is_none()
        {
            return;
        }
        let basis = Vec::from_iter(self.basis.iter().cloned().chain([symmetry]));
        let mut found = self.found.clone();
        let mut images = self.images.clone();
        let mut expanded = 0;
        while expanded < found.len() {
            for factor in &basis {
                let product = found[expanded].then(factor);
                let image = self.renamed(&product, &self.moves.generators);
                self.spend(3 * product.len() * self.moves.generators.len());
                if images.insert(image.expect("a product of symmetries is one")) {
                    found.push(product);
                }
            }
            if found.len() > MAX_SYMMETRIES {
                return;
            }
            expanded += 1;
        }
        if found.len() > self.found.len() {
            self.found = found;
            self.images = images;
            self.basis = basis;
        }
    }

    /// Tries every way to say what the remaining generators become. A symmetry keeps the lengths
    /// of the cycles of each move and of each product, which rules out most ways early.
    fn search(&mut self, images: &mut Vec<usize>) {
        let Moves { generators, permutations, .. } = self.moves;
        let Some(generator) = generators.get(images.len()) else {
            if !self.images.contains(images) {
                self.renaming(images).into_iter().for_each(|symmetry| self.add(symmetry));
            }
            return;
        };
        let own_shape = shape(generator);
        let product_shapes =
            Vec::from_iter(generators[..images.len()].iter().map(|g| shape(&g.then(generator))));
        for (index, candidate) in permutations.iter().enumerate() {
            if self.work.get() > BUDGET {
                return;
            }
            self.spend(2 * candidate.len() * (images.len() + 1));
            let keeps_shape = |(&image, &wanted): (&usize, &u64)| {
                shape(&permutations[image].then(candidate)) == wanted
            };
            if self.index_of[candidate] == index
                && shape(candidate) == own_shape
                && images.iter().zip(&product_shapes).all(keeps_shape)
            {
                images.push(index);
                self.search(images);
                images.pop();
            }
        }
    }

    /// A renaming of the stickers under which the generators become these moves.
    fn renaming(&self, images: &[usize]) -> Option<Permutation> {
        let stickers = self.colours.len();
        let mut renamed = vec![0; stickers];
        let mut is_taken = vec![false; stickers];
        for orbit in &self.orbits {
            // The new name of one sticker settles those of its whole orbit.
            let mut targets = (0..stickers).filter(|&target| !is_taken[target]);
            let names = targets.find_map(|target| {
                self.spend(stickers + orbit.len() * images.len());
                let names = self.spread(orbit, target, images)?;
                self.keeps_goal(orbit, |sticker| names[sticker]).then_some(names)
            })?;
            for &sticker in orbit {
                renamed[sticker] = names[sticker];
                if std::mem::replace(&mut is_taken[names[sticker]], true) {
                    return None;
                }
            }
        }
        Some(Permutation::from_sources(renamed))
    }

    /// The names of an orbit's stickers if its first is named `target`, unless two clash.
    fn spread(&self, orbit: &[usize], target: usize, images: &[usize]) -> Option<Vec<usize>> {
        const UNNAMED: usize = usize::MAX;
        let mut names = vec![UNNAMED; self.colours.len()];
        names[orbit[0]] = target;
        // An orbit lists each sticker after one that a generator reaches it from.
        for &sticker in orbit {
            for (generator, &image) in self.moves.generators.iter().zip(images) {
                let name = self.moves.permutations[image].source(names[sticker]);
                let earlier = std::mem::replace(&mut names[generator.source(sticker)], name);
                if earlier != UNNAMED && earlier != name {
                    return None;
                }
            }
        }
        Some(names)
    }
}

/// A hash of the lengths of the cycles.
fn shape(permutation: &Permutation) -> u64 {
    let mut is_seen = vec![false; permutation.len()];
    (0..permutation.len()).fold(0, |hash, mut sticker| {
        let mut length = 0;
        while !std::mem::replace(&mut is_seen[sticker], true) {
            sticker = permutation.source(sticker);
            length += 1;
        }
        hash.wrapping_add(mixed(length))
    })
}

/// The finaliser of SplitMix64.
fn mixed(mut number: u64) -> u64 {
    number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// Tables that give a state's twins.
///
/// The representative is the twin with the least key, and among those the least bytes. A key is a
/// sum of a random number for each of a few places and its value. So the keys of all twins are found
/// together by adding a row for each place, and nearly always only one twin has to be built.
#[derive(Debug)]
pub(crate) struct Symmetries {
    count: usize,
    places: usize,
    /// Every value is less.
    values: usize,
    /// By symmetry and the twin's place: the place of the state that it is read from.
    sources: Vec<u8>,
    /// By symmetry, the twin's place and the value that was read: the twin's value.
    renamed: Vec<u8>,
    /// The places of the state that any twin's key is read from.
    keyed: Vec<usize>,
    blocks: Vec<Block>,
    /// From [`Finder::products`].
    products: Vec<[usize; 3]>,
}

/// The keys of `BLOCK` twins. They are signed because every x86-64 has a vector minimum for those.
#[derive(Debug)]
struct Block {
    /// What the sums begin with: each twin's number. Past the last twin it is the greatest key.
    initial: Keys,
    /// By keyed place and its value, what that adds to each key.
    rows: Vec<Keys>,
}

#[derive(Clone, Copy, Debug)]
struct Keys([i16x8; BLOCK / 8]);

impl Keys {
    fn all(key: i16) -> Self {
        Self([i16x8::splat(key); BLOCK / 8])
    }

    #[inline]
    fn get(&self, index: usize) -> i16 {
        self.0[index / 8].as_array_ref()[index % 8]
    }

    fn get_mut(&mut self, index: usize) -> &mut i16 {
        &mut self.0[index / 8].as_array_mut()[index % 8]
    }
}

impl Symmetries {
    /// `None` if there is only the identity.
    pub(crate) fn find<'a>(
        layout: &Layout,
        goal: &[u8],
        moves: &Moves,
        rotations: impl Iterator<Item = &'a Permutation>,
    ) -> Option<Self> {
        if layout.places() > MAX_PLACES {
            return None;
        }
        let mut finder = Finder::new(layout, goal, moves);
        rotations.for_each(|rotation| finder.add(rotation.clone()));
        finder.search(&mut Vec::new());
        let symmetries = (finder.found.len() > 1).then(|| Self::without_keys(layout, &finder))?;
        Some(symmetries.with_keys(&finder.telling_places()))
    }

    fn without_keys(layout: &Layout, finder: &Finder<'_>) -> Self {
        let places = layout.places();
        let values = layout.sets.iter().map(|set| set.values()).max().unwrap_or(0);
        let mut sources = Vec::new();
        let mut renamed = Vec::new();
        for symmetry in &finder.found {
            let inverse = symmetry.inverse();
            for place in 0..places {
                // The sticker that is renamed to this place's first, and what its colours become.
                let sticker = inverse.source(layout.sticker(place, 0));
                let mut colours = [0; 256];
                for &other in finder.orbit_of(sticker) {
                    colours[usize::from(finder.colours[other])] =
                        finder.colours[symmetry.source(other)];
                }
                let (source, twist) = layout.place_and_twist(sticker);
                let seen =
                    (0..values).map(|value| layout.set_of(source).twisted(value as u8, twist));
                sources.push(source as u8);
                renamed.extend(seen.map(|colour| colours[usize::from(colour)]));
            }
        }
        let count = finder.found.len();
        Self {
            count,
            places,
            values,
            sources,
            renamed,
            keyed: Vec::new(),
            blocks: Vec::new(),
            products: finder.products(),
        }
    }

    /// Makes each twin's key from these places of the twin.
    fn with_keys(mut self, telling: &[usize]) -> Self {
        for symmetry in 0..self.count {
            if symmetry % BLOCK == 0 {
                self.blocks.push(Block { initial: Keys::all(i16::MAX), rows: Vec::new() });
            }
            *self.blocks[symmetry / BLOCK].initial.get_mut(symmetry % BLOCK) = symmetry as i16;
        }
        for (symmetry, &place) in
            (0..self.count).flat_map(|s| telling.iter().map(move |place| (s, place)))
        {
            let entry = symmetry * self.places + place;
            let source = usize::from(self.sources[entry]);
            let keyed = self.keyed.iter().position(|&keyed| keyed == source).unwrap_or_else(|| {
                self.keyed.push(source);
                let rows = self.keyed.len() * self.values;
                self.blocks.iter_mut().for_each(|block| block.rows.resize(rows, Keys::all(0)));
                self.keyed.len() - 1
            });
            let rows =
                &mut self.blocks[symmetry / BLOCK].rows[keyed * self.values..][..self.values];
            for (row, &value) in rows.iter_mut().zip(&self.renamed[entry * self.values..]) {
                let key = row.get_mut(symmetry % BLOCK);
                *key = key.wrapping_add(
                    mixed((place as u64 + 1) << 8 | u64::from(value)) as i16 & !NUMBER,
                );
            }
        }
        self
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// Whether one symmetry after another has the effect of their product on this state. If so, that
    /// holds after any moves too.
    ///
    /// It can fail only for a state that the goal does not reach, since symmetries that rename the
    /// moves alike were counted as one, and they agree only on those that it does.
    pub(crate) fn act_on<S: State>(&self, state: &S) -> bool {
        self.products.iter().all(|&[outer, inner, product]| {
            self.twin(outer, &self.twin(inner, state)) == self.twin(product, state)
        })
    }

    #[inline]
    pub(crate) fn representative<S: State>(&self, state: &S) -> S {
        // Of the twins with the least key, these find the first and the last.
        let mut first = i16x8::splat(i16::MAX);
        let mut last = first;
        for block in &self.blocks {
            for keys in self.keys(block, state.values()).0 {
                first = first.min(keys);
                last = last.min(keys ^ i16x8::splat(NUMBER));
            }
        }
        let first = first.reduce_min();
        let last = last.reduce_min();
        if first == last ^ NUMBER {
            return self.twin((first & NUMBER) as usize, state);
        }
        self.least_twin(first, state)
    }

    #[inline(always)]
    fn keys(&self, block: &Block, values: &[u8]) -> Keys {
        let mut keys = block.initial;
        for (index, &place) in self.keyed.iter().enumerate() {
            let row = &block.rows[index * self.values + usize::from(values[place])];
            keys.0.iter_mut().zip(&row.0).for_each(|(key, &term)| *key += term);
        }
        keys
    }

    /// The least of the twins that have this key.
    #[inline(never)]
    fn least_twin<S: State>(&self, key: i16, state: &S) -> S {
        let mut least: Option<S> = None;
        for (index, block) in self.blocks.iter().enumerate() {
            let keys = self.keys(block, state.values());
            for symmetry in index * BLOCK..self.count.min((index + 1) * BLOCK) {
                if keys.get(symmetry % BLOCK) | NUMBER == key | NUMBER {
                    let twin = self.twin(symmetry, state);
                    least = least.filter(|least| least.values() < twin.values()).or(Some(twin));
                }
            }
        }
        least.expect("some twin has the key")
    }

    #[inline]
    fn twin<S: State>(&self, symmetry: usize, state: &S) -> S {
        let sources = &self.sources[symmetry * self.places..][..self.places];
        let renamed = &self.renamed[symmetry * self.places * self.values..];
        let mut twin = state.clone();
        let rows = (0..).step_by(self.values);
        for ((value, &source), row) in twin.values_mut().iter_mut().zip(sources).zip(rows) {
            *value = renamed[row + usize::from(state.value(source.into()))];
        }
        twin
    }
}
