//! Numbers the states of a puzzle with distinct pieces from 0, without a gap.
//!
//! The permutation that solves a state is a member of the group, and so one choice from each level
//! of the stabiliser chain. The choices are the digits of its code. Whatever ties the pieces
//! together, such as parity or the sum of the twists, is in the chain already.
//!
//! The last few levels form a subgroup, and the codes that differ only in those digits a *block*. A
//! move takes a whole block to another, and multiplies the last digits of all its codes by one member
//! of the subgroup. So one state tells where a block goes, and a small table does the rest.

use std::sync::OnceLock;

use search_core::Codec;

use crate::group::{Group, Level};
use crate::layout::Layout;
use crate::state::{State, compile};

/// A map on bytes. Any byte is an index, so a lookup needs no check.
type ByteMap<T = u8> = [T; 256];

/// A group of under 2^64 members has fewer levels, since each offers two choices or more.
const MAX_LEVELS: usize = 64;
const FEW_LEVELS: usize = 8;
/// The most codes in a block. The subgroup's table of products then takes 2 MiB.
const MAX_BLOCK: usize = 1024;

/// By a code within a block, the code of its product with one member of the subgroup.
type Products = [u16; MAX_BLOCK];

/// The stickers that moves can move, numbered again so that they fit in a byte.
struct Points(Vec<usize>);

impl Points {
    fn of(&self, sticker: usize) -> Option<u8> {
        self.0.binary_search(&sticker).ok().map(|point| point as u8)
    }
}

/// One level of the chain.
#[derive(Debug)]
struct Digit<S: State> {
    /// By the point at the base, the choice that brings it there.
    choices: ByteMap,
    /// By choice, where its inverse takes each point.
    inverses: Vec<ByteMap>,
    /// By choice, its inverse as a move.
    undoings: Vec<S::Compiled>,
    /// The product of the later levels' sizes.
    weight: u64,
}

impl<S: State> Digit<S> {
    fn new(layout: &Layout, points: &Points, level: &Level, weight: u64) -> Self {
        let point = |sticker| points.of(sticker).expect("a member moves it");
        let mut choices = [0; 256];
        let mut inverses = vec![[0; 256]; level.transversal.len()];
        for (choice, member) in level.transversal.iter().enumerate() {
            choices[usize::from(point(member.source(level.base)))] = choice as u8;
            for &sticker in &points.0 {
                inverses[choice][usize::from(point(member.source(sticker)))] = point(sticker);
            }
        }
        let undoings =
            level.transversal.iter().map(|member| compile::<S>(layout, &member.inverse()));
        Self { choices, inverses, undoings: undoings.collect(), weight }
    }
}

#[derive(Debug)]
pub(crate) struct ChainCodec<S: State> {
    digits: Vec<Digit<S>>,
    /// For each place that moves, by its value: the level whose base sticker that piece carries, and
    /// the point where the sticker is. The level is past the last if there is none.
    carriers: Vec<(usize, ByteMap<(u8, u8)>)>,
    goal: S,
    moves: Vec<S::Compiled>,
    order: u64,
    block: u64,
    /// By member of the subgroup.
    products: Vec<OnceLock<Box<Products>>>,
}

impl<S: State> ChainCodec<S> {
    /// `None` if the codes would not fit in 64 bits, or the points in a byte.
    pub(crate) fn new(
        layout: &Layout,
        goal: &[u8],
        group: &Group,
        moves: &[S::Compiled],
    ) -> Option<Self> {
        debug_assert!(layout.is_distinct());
        let order = u64::try_from(group.order()).ok()?;
        let members = Vec::from_iter(group.levels().iter().flat_map(|level| &level.transversal));
        let is_moved =
            |&sticker: &usize| members.iter().any(|member| member.source(sticker) != sticker);
        let points = Points((0..layout.stickers()).filter(is_moved).collect());
        u8::try_from(points.0.len() - 1).ok()?;

        let mut weight = order;
        let digits = Vec::from_iter(group.levels().iter().map(|level| {
            weight /= level.transversal.len() as u64;
            Digit::new(layout, &points, level, weight)
        }));
        let carriers = (0..layout.places()).filter(|&place| is_moved(&layout.sticker(place, 0)));
        let carriers =
            carriers.map(|place| (place, carried_by(place, layout, goal, &points, group)));
        let mut weights = digits.iter().map(|digit| digit.weight);
        let block = weights.find(|&weight| weight <= order.isqrt().min(MAX_BLOCK as u64))?;
        Some(Self {
            digits,
            carriers: carriers.collect(),
            goal: S::from_values(goal),
            moves: moves.to_vec(),
            order,
            block,
            products: (0..block).map(|_| OnceLock::new()).collect(),
        })
    }

    /// Plays the permutation that takes the goal to the state with this code.
    #[inline]
    fn play(&self, mut state: S, mut code: u64) -> S {
        for digit in self.digits.iter().rev() {
            let choices = digit.undoings.len() as u64;
            state = state.moved(&digit.undoings[(code % choices) as usize]);
            code /= choices;
        }
        state
    }

    /// The code of the member that has these points at the bases. Any further points are ignored.
    #[inline(always)]
    fn sift(&self, points: &mut [u8]) -> u64 {
        let mut code = 0;
        for level in 0..points.len() {
            let Some(digit) = self.digits.get(level) else { break };
            let choice = digit.choices[usize::from(points[level])];
            let inverse = &digit.inverses[usize::from(choice)];
            for point in &mut points[level + 1..] {
                *point = inverse[usize::from(*point)];
            }
            code += u64::from(choice) * digit.weight;
        }
        code
    }

    fn products(&self, member: u64) -> &Products {
        self.products[member as usize].get_or_init(|| {
            let mut products = Box::new([0; MAX_BLOCK]);
            for (code, product) in (0..self.block).zip(products.iter_mut()) {
                *product = self.encode(&self.play(self.decode(code), member)) as u16;
            }
            products
        })
    }
}

fn carried_by(
    place: usize,
    layout: &Layout,
    goal: &[u8],
    points: &Points,
    group: &Group,
) -> ByteMap<(u8, u8)> {
    let set = layout.set_of(place);
    let mut carried = [(group.levels().len() as u8, 0); 256];
    for (index, level) in group.levels().iter().enumerate() {
        let home = layout.place_and_twist(level.base).0;
        for twist in (0..set.orientations).filter(|_| set.places.contains(&home)) {
            let value = set.twisted(goal[home], set.orientations - twist);
            let point = points.of(layout.sticker(place, twist)).expect("the place moves");
            carried[usize::from(value)] = (index as u8, point);
        }
    }
    carried
}

impl<S: State> Codec<S> for ChainCodec<S> {
    fn max_code(&self) -> u64 {
        self.order - 1
    }

    /// Sifts the state's solution through the chain, but follows only the base stickers.
    #[inline]
    fn encode(&self, state: &S) -> u64 {
        let mut points = [0; MAX_LEVELS];
        for (place, carried) in &self.carriers {
            let (level, point) = carried[usize::from(state.value(*place))];
            points[usize::from(level) % MAX_LEVELS] = point;
        }
        // With a length that is known, the compiler unrolls the loops and keeps the points in registers.
        match self.digits.len() {
            ..=FEW_LEVELS => self.sift(&mut points[..FEW_LEVELS]),
            levels => self.sift(&mut points[..levels]),
        }
    }

    #[inline]
    fn decode(&self, code: u64) -> S {
        self.play(self.goal.clone(), code)
    }

    fn successors(&self, codes: &[u64], successors: &mut Vec<u64>) -> bool {
        successors.resize(codes.len() * self.moves.len(), 0);
        let mut done = 0;
        while let Some(&code) = codes.get(done) {
            let first = code - code % self.block;
            let is_in_block = |&&code: &&u64| code.wrapping_sub(first) < self.block;
            let run = done..done + codes[done..].iter().take_while(is_in_block).count();
            let state = self.decode(first);
            for (step, successors) in
                self.moves.iter().zip(successors.chunks_exact_mut(codes.len()))
            {
                let next = self.encode(&state.moved(step));
                let member = next % self.block;
                let products = self.products(member);
                for (successor, code) in successors[run.clone()].iter_mut().zip(&codes[run.clone()])
                {
                    *successor =
                        next - member + u64::from(products[(code - first) as usize % MAX_BLOCK]);
                }
            }
            done = run.end;
        }
        true
    }
}
