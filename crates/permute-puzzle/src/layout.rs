//! A puzzle's places and pieces, and the byte that says what a place holds.
//!
//! Identical pieces are one *kind*. In a set with `n` kinds and `k` orientations, a place holds
//! `orientation * n + kind`, so a twist is an addition modulo `n * k`. Values from `n * k` up are
//! never twisted: `n * k + kind` is a piece whose orientation does not count.

use std::ops::Range;

use search_core::text::InputError;

use crate::limits::{MAX_VALUES, check_stickers};
use crate::permutation::Permutation;
use crate::reading::{quoted, words};

/// The value of a piece that an abstraction has forgotten.
pub(crate) const BLURRED: u8 = u8::MAX;

/// A piece as the user writes it.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) name: String,
    /// `None` if it does not count.
    pub(crate) orientation: Option<usize>,
}

impl Piece {
    pub(crate) fn plain(name: impl ToString) -> Self {
        Self { name: name.to_string(), orientation: Some(0) }
    }
}

#[derive(Clone, Debug)]
struct Kind {
    name: String,
    is_oriented: bool,
}

/// Places that can hold the same pieces, such as a cube's corners.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    /// Empty for the one set of cycle notation.
    pub(crate) name: String,
    pub(crate) places: Range<usize>,
    pub(crate) orientations: usize,
    first_sticker: usize,
    kinds: Vec<Kind>,
}

impl Set {
    pub(crate) fn kinds(&self) -> usize {
        self.kinds.len()
    }

    /// The values below this are twisted by moves.
    pub(crate) fn modulus(&self) -> usize {
        self.kinds() * self.orientations
    }

    /// No place of the set holds this value or a greater one, unless it is blurred.
    pub(crate) fn values(&self) -> usize {
        self.modulus() + if self.is_oriented() { 0 } else { self.kinds() }
    }

    /// Whether the orientation of every piece counts.
    pub(crate) fn is_oriented(&self) -> bool {
        self.kinds.iter().all(|kind| kind.is_oriented)
    }

    pub(crate) fn kind(&self, value: u8) -> usize {
        usize::from(value) % self.kinds()
    }

    pub(crate) fn orientation(&self, value: u8) -> usize {
        usize::from(value) / self.kinds() % self.orientations
    }

    pub(crate) fn twisted(&self, value: u8, twist: usize) -> u8 {
        if usize::from(value) >= self.modulus() {
            return value;
        }
        ((usize::from(value) + twist * self.kinds()) % self.modulus()) as u8
    }

    pub(crate) fn piece_name(&self, value: u8) -> &str {
        if value == BLURRED { "?" } else { &self.kinds[self.kind(value)].name }
    }

    /// The piece's name, with its orientation if that is not 0: `7+2`.
    pub(crate) fn label(&self, value: u8) -> String {
        match self.orientation(value) {
            twist @ 1.. if value != BLURRED => format!("{}+{twist}", self.piece_name(value)),
            _ => self.piece_name(value).to_owned(),
        }
    }

    /// The characters of its longest label.
    pub(crate) fn label_width(&self) -> usize {
        (0..self.values()).map(|value| self.label(value as u8).chars().count()).max().unwrap_or(0)
    }

    /// ` of CORNER`, for messages.
    pub(crate) fn of(&self) -> String {
        if self.name.is_empty() { String::new() } else { format!(" of {}", self.name) }
    }

    /// Learns the kinds from the solved puzzle, and gives its values.
    pub(crate) fn define(&mut self, solved: &[Piece]) -> Result<Vec<u8>, InputError> {
        self.kinds.clear();
        for Piece { name, orientation } in solved {
            let is_oriented = orientation.is_some() || self.orientations == 1;
            match self.kinds.iter().find(|kind| kind.name == *name) {
                None => self.kinds.push(Kind { name: name.clone(), is_oriented }),
                Some(kind) if kind.is_oriented == is_oriented => {}
                Some(_) => {
                    return Err(InputError::new(format!(
                        "the pieces {}{} are identical, so all or none must have the orientation `?`",
                        quoted(name),
                        self.of()
                    )));
                }
            }
            if self.values() > MAX_VALUES {
                return Err(InputError::new(format!(
                    "the different pieces{}, times their orientations, may come to {MAX_VALUES} at most",
                    self.of()
                )));
            }
        }
        solved.iter().map(|piece| self.value(piece)).collect()
    }

    /// The values of pieces that must be those of `goal`, in any order.
    pub(crate) fn arrange(&self, pieces: &[Piece], goal: &[u8]) -> Result<Vec<u8>, InputError> {
        let values = pieces.iter().map(|piece| self.value(piece)).collect::<Result<Vec<_>, _>>()?;
        let count = |values: &[u8], kind| values.iter().filter(|&&v| self.kind(v) == kind).count();
        match (0..self.kinds()).find(|&kind| count(&values, kind) != count(goal, kind)) {
            None => Ok(values),
            Some(kind) => Err(InputError::new(format!(
                "the start has {} of the piece {}{}, and the goal has {}",
                count(&values, kind),
                quoted(&self.kinds[kind].name),
                self.of(),
                count(goal, kind)
            ))),
        }
    }

    fn value(&self, piece: &Piece) -> Result<u8, InputError> {
        let fault = |cause| {
            InputError::new(format!("the piece {}{} {cause}", quoted(&piece.name), self.of()))
        };
        let kind = self.kinds.iter().position(|kind| kind.name == piece.name);
        let kind = kind.ok_or_else(|| fault("is not in the goal"))?;
        let orientation = match piece.orientation {
            _ if !self.kinds[kind].is_oriented => self.orientations,
            Some(orientation) if orientation < self.orientations => orientation,
            Some(_) => return Err(fault("has no such orientation")),
            None if self.orientations == 1 => 0,
            None => return Err(fault("has the orientation `?`, which the goal does not give it")),
        };
        Ok((orientation * self.kinds() + kind) as u8)
    }
}

/// The sets, end to end. An arrangement of the pieces is a value for each place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) sets: Vec<Set>,
    set_of_place: Vec<usize>,
    place_of_sticker: Vec<usize>,
}

impl Layout {
    /// Adds a set, whose kinds [`Set::define`] must then give.
    pub(crate) fn add_set(
        &mut self,
        name: &str,
        size: usize,
        orientations: usize,
    ) -> Result<(), InputError> {
        let first_sticker = self.stickers();
        check_stickers(size.saturating_mul(orientations).saturating_add(first_sticker))?;
        let places = self.places()..self.places() + size;
        for place in places.clone() {
            self.set_of_place.push(self.sets.len());
            self.place_of_sticker.extend(std::iter::repeat_n(place, orientations));
        }
        let name = name.to_owned();
        self.sets.push(Set { name, places, orientations, first_sticker, kinds: Vec::new() });
        Ok(())
    }

    pub(crate) fn places(&self) -> usize {
        self.set_of_place.len()
    }

    pub(crate) fn stickers(&self) -> usize {
        self.place_of_sticker.len()
    }

    /// Whether it comes from cycle notation or from lists: one set, with no name or orientations.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(&self.sets[..], [only] if only.name.is_empty())
    }

    pub(crate) fn set_of(&self, place: usize) -> &Set {
        &self.sets[self.set_of_place[place]]
    }

    pub(crate) fn sticker(&self, place: usize, twist: usize) -> usize {
        let set = self.set_of(place);
        set.first_sticker + (place - set.places.start) * set.orientations + twist % set.orientations
    }

    pub(crate) fn place_and_twist(&self, sticker: usize) -> (usize, usize) {
        let place = self.place_of_sticker[sticker];
        (place, sticker - self.sticker(place, 0))
    }

    /// The permutation in which each place takes the piece from a source, and twists it.
    pub(crate) fn permutation(&self, sources: &[(usize, usize)]) -> Permutation {
        Permutation::from_sources(sources.iter().flat_map(|&(source, twist)| {
            let turns = 0..self.set_of(source).orientations;
            turns.map(move |turn| self.sticker(source, twist + turn))
        }))
    }

    /// Where the piece that comes to `place` was, and how far it is twisted on the way.
    pub(crate) fn source(&self, permutation: &Permutation, place: usize) -> (usize, usize) {
        self.place_and_twist(permutation.source(self.sticker(place, 0)))
    }

    /// The permutation of the places alone.
    pub(crate) fn of_places(&self, permutation: &Permutation) -> Permutation {
        Permutation::from_sources((0..self.places()).map(|place| self.source(permutation, place).0))
    }

    /// What a sticker shows: the value of its place, as seen from that side.
    pub(crate) fn colour(&self, values: &[u8], sticker: usize) -> u8 {
        let (place, twist) = self.place_and_twist(sticker);
        self.set_of(place).twisted(values[place], twist)
    }

    pub(crate) fn moved(&self, values: &[u8], permutation: &Permutation) -> Vec<u8> {
        let sources = (0..self.places()).map(|place| permutation.source(self.sticker(place, 0)));
        sources.map(|source| self.colour(values, source)).collect()
    }

    /// Whether no two pieces are identical and every orientation counts, so that an arrangement
    /// determines a permutation.
    pub(crate) fn is_distinct(&self) -> bool {
        self.sets.iter().all(|set| set.is_oriented() && set.kinds() == set.places.len())
    }

    /// The permutation that turns `from` into `to`, where pieces are distinct.
    pub(crate) fn between(&self, from: &[u8], to: &[u8]) -> Permutation {
        debug_assert!(self.is_distinct());
        let source = |place: usize| {
            let set = self.set_of(place);
            let holds_piece = |&source: &usize| set.kind(from[source]) == set.kind(to[place]);
            let source = set.places.clone().find(holds_piece).expect("both have every piece");
            (source, set.orientation(to[place]) + set.orientations - set.orientation(from[source]))
        };
        self.permutation(&Vec::from_iter((0..self.places()).map(source)))
    }

    /// Each set's name and pieces: `CORNER 2 1+2 3+1 EDGE 1 2`.
    pub(crate) fn label(&self, values: &[u8]) -> String {
        let words = self.sets.iter().flat_map(|set| {
            let name = Some(set.name.clone()).filter(|name| !name.is_empty());
            name.into_iter().chain(set.places.clone().map(|place| set.label(values[place])))
        });
        Vec::from_iter(words).join(" ")
    }

    /// Reads what [`label`](Self::label) writes.
    pub(crate) fn read_label(&self, label: &str, goal: &[u8]) -> Result<Vec<u8>, InputError> {
        let misfit =
            || InputError::new(format!("a state is written as the goal is: {}", self.label(goal)));
        let mut words = words(label);
        let mut values = Vec::new();
        for set in &self.sets {
            if !set.name.is_empty() && words.next() != Some(&set.name) {
                return Err(misfit());
            }
            let piece = |word: &str| match word.split_once('+').filter(|_| set.orientations > 1) {
                Some((name, twist)) => {
                    Some(Piece { name: name.to_owned(), orientation: Some(twist.parse().ok()?) })
                }
                None => Some(Piece::plain(word)),
            };
            let pieces: Option<Vec<_>> = set.places.clone().map(|_| piece(words.next()?)).collect();
            values.extend(set.arrange(&pieces.ok_or_else(misfit)?, &goal[set.places.clone()])?);
        }
        words.next().map_or(Ok(values), |_| Err(misfit()))
    }
}
