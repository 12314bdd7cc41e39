//! From the moves that a definition names to those that a search plays: powers, inverses and their
//! labels, and which pairs are redundant.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::str::FromStr;

use search_core::text::InputError;

use crate::limits::MAX_MOVES;
use crate::permutation::Permutation;
use crate::reading::{check_name, quoted, words};

/// How many stickers may be moved in looking for redundant pairs. The pairs left over are allowed.
const PAIR_BUDGET: usize = 30_000_000;
/// What keyboards and word processors put for the `'` of an inverse.
const PRIMES: [char; 5] = ['\'', '’', '′', '´', '‘'];

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Any power of a move.
    #[default]
    Half,
    /// Only a move and its inverse.
    Quarter,
}

impl FromStr for Metric {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        match name.to_lowercase().as_str() {
            "half" | "htm" => Ok(Self::Half),
            "quarter" | "qtm" => Ok(Self::Quarter),
            _ => {
                Err(InputError::new(format!("the metric is half or quarter, not {}", quoted(name))))
            }
        }
    }
}

/// One of a puzzle's moves. [`move_label`](search_core::Puzzle::move_label) names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) u16);

/// What a name in a definition stands for. A scramble may use any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Move,
    /// A turn of the whole puzzle.
    Rotation,
    /// Another name for a move.
    Alias,
}

#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) permutation: Permutation,
    pub(crate) role: Role,
}

/// A power of one of the [`Names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Power {
    base: usize,
    exponent: i64,
}

/// All that a definition names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(pub(crate) Vec<Named>);

impl Names {
    pub(crate) fn add(&mut self, named: Named) -> Result<(), InputError> {
        check_name(&named.name)?;
        if self.position(&named.name).is_some() {
            return Err(InputError::new(format!(
                "the move {} is defined twice",
                quoted(&named.name)
            )));
        }
        if self.0.len() == MAX_MOVES {
            return Err(InputError::new(format!("a puzzle may have {MAX_MOVES} moves at most")));
        }
        self.0.push(named);
        Ok(())
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|named| named.name == name)
    }

    /// Reads `R`, `R2`, `R'`, `R2'`, `R^2` or `R^-1`. The longest name that fits is meant.
    pub(crate) fn find(&self, word: &str) -> Option<Power> {
        let powers = self.0.iter().enumerate().filter_map(|(base, named)| {
            let suffix = word.strip_prefix(&named.name)?;
            let count = suffix.strip_suffix(PRIMES).unwrap_or(suffix);
            let sign = if count.len() < suffix.len() { -1 } else { 1 };
            let count: i32 = match count.strip_prefix('^') {
                Some(exponent) => exponent.parse().ok()?,
                None if count.is_empty() => 1,
                // Among the flips `F2` to `F9`, the word `F21` is a mistake and not a power.
                None if count.starts_with(|c| matches!(c, '1'..='9')) => {
                    let is_numbered = named.name.ends_with(|c: char| c.is_ascii_digit());
                    let is_power = |&count: &i32| {
                        !is_numbered || (2..named.permutation.order()).contains(&(count as u64))
                    };
                    count.parse().ok().filter(is_power)?
                }
                None => return None,
            };
            Some(Power { base, exponent: sign * i64::from(count) })
        });
        powers.max_by_key(|power| self.0[power.base].name.len())
    }

    pub(crate) fn read(&self, word: &str) -> Result<Power, InputError> {
        self.find(word).ok_or_else(|| {
            let known = Vec::from_iter(self.0.iter().map(|named| named.name.as_str())).join(" ");
            InputError::new(format!(
                "there is no move {}; the moves are {known}, each with a count or ' after it, and spaces between",
                quoted(word)
            ))
        })
    }

    pub(crate) fn permutation(&self, power: Power) -> Permutation {
        self.0[power.base].permutation.power(power.exponent)
    }

    /// The effect of a sequence of moves.
    pub(crate) fn play(&self, sequence: &str, stickers: usize) -> Result<Permutation, InputError> {
        words(sequence).try_fold(Permutation::identity(stickers), |played, word| {
            Ok(played.then(&self.permutation(self.read(word)?)))
        })
    }

    /// Every name that is a move.
    pub(crate) fn moves(&self) -> Vec<Power> {
        let bases = (0..self.0.len()).filter(|&base| self.0[base].role == Role::Move);
        bases.map(|base| Power { base, exponent: 1 }).collect()
    }

    /// The shortest way to write a power that reads back as the same permutation.
    fn label(&self, Power { base, exponent }: Power, order: u64) -> String {
        let Named { name, permutation, .. } = &self.0[base];
        let order = i128::from(order);
        let forwards = i128::from(exponent).rem_euclid(order);
        let is_inverse = order - forwards < forwards;
        let count = if is_inverse { order - forwards } else { forwards };
        let prime = if is_inverse { "'" } else { "" };
        let usual =
            if count == 1 { format!("{name}{prime}") } else { format!("{name}{count}{prime}") };
        match self.find(&usual) {
            Some(read) if self.permutation(read) == permutation.power(exponent) => usual,
            _ => format!("{name}^{count}{prime}"),
        }
    }
}

/// The moves of a search. The inverse of each is among them, and no two share a label.
#[derive(Debug)]
pub(crate) struct Moves {
    pub(crate) labels: Vec<String>,
    pub(crate) permutations: Vec<Permutation>,
    /// The moves that the others are powers of.
    pub(crate) generators: Vec<Permutation>,
}

impl Moves {
    pub(crate) fn new(names: &Names, chosen: &[Power], metric: Metric) -> Result<Self, InputError> {
        let mut moves =
            Self { labels: Vec::new(), permutations: Vec::new(), generators: Vec::new() };
        for &Power { base, exponent } in chosen {
            let generator = names.permutation(Power { base, exponent });
            let order = generator.order().min(MAX_MOVES as u64 + 2) as i64;
            let base_order = names.0[base].permutation.order();
            let multiples = match metric {
                _ if order == 1 => continue,
                Metric::Half => Vec::from_iter(1..order),
                Metric::Quarter => vec![1, -1],
            };
            if moves.labels.len() + multiples.len() > MAX_MOVES {
                return Err(InputError::new(format!(
                    "a puzzle may have {MAX_MOVES} moves at most, and the powers of {} make more; \
                     the quarter metric counts only a move and its inverse",
                    quoted(&names.0[base].name)
                )));
            }
            for multiple in multiples {
                let label = names.label(Power { base, exponent: exponent * multiple }, base_order);
                if !moves.labels.contains(&label) {
                    moves.labels.push(label);
                    moves.permutations.push(generator.power(multiple));
                }
            }
            moves.generators.push(generator);
        }
        if moves.labels.is_empty() {
            return Err(InputError::new("the puzzle has no move that moves a piece"));
        }
        Ok(moves)
    }

    pub(crate) fn len(&self) -> usize {
        self.labels.len()
    }

    /// Whether move `b` may follow move `a`, at `a * len + b`.
    ///
    /// A pair is redundant if it has the effect of no move, of one move, or of a pair that comes
    /// earlier in the order of the moves. Of the shortest paths between two states, the earliest
    /// has no such pair, since putting the other in its place would give a shorter or earlier one.
    pub(crate) fn useful_pairs(&self) -> Vec<bool> {
        let stickers = self.permutations[0].len();
        let effect = |[a, b]: [Option<usize>; 2]| {
            let played = [a, b].into_iter().flatten().map(|index| &self.permutations[index]);
            played.fold(Permutation::identity(stickers), |effect, next| effect.then(next))
        };
        // Effects are kept as hashes, and worked out again where two hashes agree.
        let mut earliest = HashMap::new();
        let hasher = earliest.hasher().clone();
        let mut is_new = |path| {
            let own = effect(path);
            match earliest.entry(hasher.hash_one(&own)) {
                Entry::Occupied(earlier) => effect(*earlier.get()) != own,
                Entry::Vacant(slot) => *slot.insert(path) == path,
            }
        };
        is_new([None, None]);
        (0..self.len()).for_each(|index| _ = is_new([Some(index), None]));
        let pairs = 0..self.len() * self.len();
        let path = |pair| [Some(pair / self.len()), Some(pair % self.len())];
        pairs.map(|pair| pair * stickers > PAIR_BUDGET || is_new(path(pair))).collect()
    }
}
