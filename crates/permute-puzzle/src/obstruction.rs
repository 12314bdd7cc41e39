//! Quantities that no move changes. Where the start and the goal differ in one, that is a reason a
//! person can check, and it holds with identical pieces too.

use crate::layout::Layout;
use crate::permutation::{Permutation, gcd, orbits};

pub(crate) struct Invariants<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) generators: &'a [Permutation],
    pub(crate) start: &'a [u8],
    pub(crate) goal: &'a [u8],
}

impl Invariants<'_> {
    pub(crate) fn broken(&self) -> Option<String> {
        let of_places = Vec::from_iter(self.generators.iter().map(|g| self.layout.of_places(g)));
        let orbits = orbits(self.layout.places(), &Vec::from_iter(&of_places));
        self.stranded_piece(&orbits)
            .or_else(|| self.twist(&orbits))
            .or_else(|| self.stranded_sticker())
            .or_else(|| self.parity(&orbits, &of_places))
    }

    /// A piece stays within its orbit, so the goal must have as many of its kind there.
    fn stranded_piece(&self, orbits: &[Vec<usize>]) -> Option<String> {
        orbits.iter().find_map(|orbit| {
            let set = self.layout.set_of(orbit[0]);
            let mut surplus = vec![0; set.kinds()];
            for &place in orbit {
                surplus[set.kind(self.start[place])] += 1;
                surplus[set.kind(self.goal[place])] -= 1;
            }
            let &place = orbit.iter().find(|&&place| surplus[set.kind(self.start[place])] > 0)?;
            Some(format!(
                "no moves take the piece {}{} from place {} to where the goal has it",
                set.piece_name(self.start[place]),
                set.of(),
                place - set.places.start + 1
            ))
        })
    }

    /// A sticker stays within its orbit too, which some moves keep smaller than that of its piece.
    fn stranded_sticker(&self) -> Option<String> {
        let orbits = orbits(self.layout.stickers(), &Vec::from_iter(self.generators));
        orbits.iter().find_map(|orbit| {
            let colour = |values, sticker| usize::from(self.layout.colour(values, sticker));
            let mut surplus = [0; 256];
            for &sticker in orbit {
                surplus[colour(self.start, sticker)] += 1;
                surplus[colour(self.goal, sticker)] -= 1;
            }
            let &sticker = orbit.iter().find(|&&sticker| surplus[colour(self.start, sticker)] > 0)?;
            let place = self.layout.place_and_twist(sticker).0;
            let set = self.layout.set_of(place);
            Some(format!(
                "a piece is twisted: no moves bring the piece {}{} from place {} home in the goal's orientation",
                set.piece_name(self.start[place]),
                set.of(),
                place - set.places.start + 1
            ))
        })
    }

    /// If every move twists an orbit by a multiple of some number in all, the remainder stays.
    fn twist(&self, orbits: &[Vec<usize>]) -> Option<String> {
        let mut oriented = orbits.iter().filter(|orbit| self.layout.set_of(orbit[0]).is_oriented());
        oriented.find_map(|orbit| {
            let set = self.layout.set_of(orbit[0]);
            let modulus = self.generators.iter().fold(set.orientations, |modulus, generator| {
                gcd(modulus, orbit.iter().map(|&place| self.layout.source(generator, place).1).sum())
            });
            let total = |values: &[u8]| {
                orbit.iter().map(|&place| set.orientation(values[place])).sum::<usize>() % modulus
            };
            (total(self.start) != total(self.goal)).then(|| {
                format!(
                    "a piece is twisted: the orientations of {} add up to {} modulo {modulus} after \
                     any moves, and the goal's to {}",
                    self.describe(orbit),
                    total(self.start),
                    total(self.goal)
                )
            })
        })
    }

    /// Looks for orbits of distinct pieces that every move permutes evenly when they are taken
    /// together, and the start oddly. This is Gaussian elimination modulo 2, with a row an orbit.
    fn parity(&self, orbits: &[Vec<usize>], of_places: &[Permutation]) -> Option<String> {
        struct Row {
            odd_moves: Vec<bool>,
            is_start_odd: bool,
            orbits: Vec<bool>,
        }
        let toggle =
            |own: &mut [bool], other: &[bool]| own.iter_mut().zip(other).for_each(|(a, b)| *a ^= b);
        let mut pivots: Vec<(usize, Row)> = Vec::new();
        for (index, orbit) in orbits.iter().enumerate().filter(|(_, orbit)| orbit.len() > 1) {
            let set = self.layout.set_of(orbit[0]);
            let mut homes = vec![None; set.kinds()];
            if orbit.iter().any(|&place| homes[set.kind(self.goal[place])].replace(place).is_some())
            {
                continue;
            }
            let home = |place: usize| homes[set.kind(self.start[place])].expect("none is stranded");
            let mut row = Row {
                odd_moves: of_places
                    .iter()
                    .map(|g| is_odd(orbit, |place| g.source(place)))
                    .collect(),
                is_start_odd: is_odd(orbit, home),
                orbits: (0..orbits.len()).map(|other| other == index).collect(),
            };
            for (column, pivot) in &pivots {
                if row.odd_moves[*column] {
                    toggle(&mut row.odd_moves, &pivot.odd_moves);
                    toggle(&mut row.orbits, &pivot.orbits);
                    row.is_start_odd ^= pivot.is_start_odd;
                }
            }
            if let Some(column) = row.odd_moves.iter().position(|&is_odd| is_odd) {
                pivots.push((column, row));
            } else if row.is_start_odd {
                let taken = orbits.iter().zip(row.orbits).filter(|&(_, is_taken)| is_taken);
                let taken = Vec::from_iter(taken.map(|(orbit, _)| self.describe(orbit)));
                return Some(format!(
                    "two pieces are swapped: every move is an even permutation of {}, and the start an odd one",
                    taken.join(" with ")
                ));
            }
        }
        None
    }

    fn describe(&self, orbit: &[usize]) -> String {
        let set = self.layout.set_of(orbit[0]);
        if orbit.len() == set.places.len() {
            return if set.name.is_empty() { "the pieces".to_owned() } else { set.name.clone() };
        }
        let mut places = Vec::from_iter(orbit.iter().map(|place| place - set.places.start + 1));
        places.sort_unstable();
        let noun = if places.len() == 1 { "place" } else { "places" };
        let places = Vec::from_iter(places.iter().map(usize::to_string));
        format!("{noun} {}{}", places.join(" "), set.of())
    }
}

/// Whether `image` permutes the points by an odd number of swaps.
fn is_odd(points: &[usize], image: impl Fn(usize) -> usize) -> bool {
    let mut seen = std::collections::HashSet::new();
    let mut cycles = 0;
    for &first in points {
        cycles += usize::from(!seen.contains(&first));
        let mut point = first;
        while seen.insert(point) {
            point = image(point);
        }
    }
    (points.len() - cycles) % 2 == 1
}
