//! Numbers the states of a puzzle with distinct pieces from 0, without a gap.
//!
//! A state is a member of the group, and so one choice from each level of the stabiliser chain. The
//! choices are the digits of its code. Whatever ties the pieces together, such as parity or the sum
//! of the twists, is in the chain already.

use search_core::Codec;

use crate::group::Group;
use crate::layout::Layout;
use crate::state::{State, compile};

/// A map on bytes. Any byte is an index, so a lookup needs no check.
type ByteMap = [u8; 256];

/// A group of under 2^64 members has fewer levels, since each offers two choices or more.
const MAX_LEVELS: usize = 64;

/// Stickers that can come to a base are renumbered to fit in a byte, and called points here.
#[derive(Debug)]
struct Digit<S: State> {
    /// The place of the level's base.
    place: usize,
    /// By the value in that place, the point that shows it in the goal.
    points: ByteMap,
    /// By the point at the base, the choice that brings it there.
    choices: ByteMap,
    /// By choice, where its inverse takes each point.
    inverses: Vec<ByteMap>,
    /// By choice, the permutation.
    members: Vec<S::Compiled>,
    /// The product of the later levels' sizes.
    weight: u64,
}

#[derive(Debug)]
pub(crate) struct ChainCodec<S: State> {
    digits: Vec<Digit<S>>,
    goal: S,
    order: u64,
}

impl<S: State> ChainCodec<S> {
    /// `None` if the codes would not fit in 64 bits, or the points in a byte.
    pub(crate) fn new(layout: &Layout, goal: &[u8], group: &Group) -> Option<Self> {
        debug_assert!(layout.is_distinct());
        let order = u64::try_from(group.order()).ok()?;
        let members = Vec::from_iter(group.levels().iter().flat_map(|level| &level.transversal));
        let is_moved =
            |&sticker: &usize| members.iter().any(|member| member.source(sticker) != sticker);
        let stickers = Vec::from_iter((0..layout.stickers()).filter(is_moved));
        u8::try_from(stickers.len() - 1).ok()?;
        let point = |sticker| stickers.binary_search(&sticker).expect("a member moves it") as u8;
        let mut weight = order;
        let digits = group.levels().iter().map(|level| {
            let place = layout.place_and_twist(level.base).0;
            let in_set = |&&sticker: &&usize| {
                layout.set_of(place).places.contains(&layout.place_and_twist(sticker).0)
            };
            let mut points = [0; 256];
            for &sticker in stickers.iter().filter(in_set) {
                points[usize::from(layout.colour(goal, sticker))] = point(sticker);
            }
            let mut choices = [0; 256];
            let mut inverses = vec![[0; 256]; level.transversal.len()];
            for (choice, member) in level.transversal.iter().enumerate() {
                choices[usize::from(point(member.source(level.base)))] = choice as u8;
                for &sticker in &stickers {
                    inverses[choice][usize::from(point(member.source(sticker)))] = point(sticker);
                }
            }
            let members =
                level.transversal.iter().map(|member| compile::<S>(layout, member)).collect();
            weight /= level.transversal.len() as u64;
            Digit { place, points, choices, inverses, members, weight }
        });
        Some(Self { digits: digits.collect(), goal: S::from_values(goal), order })
    }
}

impl<S: State> Codec<S> for ChainCodec<S> {
    fn max_code(&self) -> u64 {
        self.order - 1
    }

    /// Sifts the state through the chain, but follows only the points at the bases.
    #[inline]
    fn encode(&self, state: &S) -> u64 {
        let mut points = [0; MAX_LEVELS];
        let points = &mut points[..self.digits.len()];
        for (point, digit) in points.iter_mut().zip(&self.digits) {
            *point = digit.points[usize::from(state.values()[digit.place])];
        }
        let mut code = 0;
        for (level, digit) in self.digits.iter().enumerate() {
            let choice = digit.choices[usize::from(points[level])];
            let inverse = &digit.inverses[usize::from(choice)];
            points[level + 1..].iter_mut().for_each(|point| *point = inverse[usize::from(*point)]);
            code += u64::from(choice) * digit.weight;
        }
        code
    }

    #[inline]
    fn decode(&self, mut code: u64) -> S {
        self.digits.iter().fold(self.goal.clone(), |state, digit| {
            let choice = code / digit.weight;
            code %= digit.weight;
            state.moved(&digit.members[choice as usize])
        })
    }
}
