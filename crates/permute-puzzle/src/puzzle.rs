//! The rules, and the facts that are derived from them.

use std::sync::OnceLock;

use search_core::{
    Abstraction, Codec, Controls, GoalLabel, Notation, Packer, Picture, Puzzle, Written,
};

use crate::codec::ChainCodec;
use crate::instance::{Instance, Shared};
use crate::moves::Move;
use crate::reading::is_gap;
use crate::state::{Boxed, Inline, State, compile};
use crate::{abstractions, picture};

/// A permutation puzzle whose states are of type `S`. [`Instance::puzzle`] makes it.
#[derive(Debug)]
pub struct Permute<S: State> {
    instance: Instance,
    goal: S,
    moves: Vec<S::Compiled>,
    codec: OnceLock<Option<ChainCodec<S>>>,
}

/// A [`Permute`] with the smallest type of state that holds it.
#[derive(Debug)]
pub enum AnySize {
    /// Up to 32 places, as for Rubik's Cube.
    Small(Permute<Inline<2>>),
    /// Up to 64.
    Medium(Permute<Inline<4>>),
    /// Any more.
    Large(Permute<Boxed>),
}

impl Instance {
    /// The puzzle to search.
    pub fn puzzle(&self) -> AnySize {
        match self.shared.layout.places() {
            places if places <= Inline::<2>::PLACES => AnySize::Small(Permute::new(self)),
            places if places <= Inline::<4>::PLACES => AnySize::Medium(Permute::new(self)),
            _ => AnySize::Large(Permute::new(self)),
        }
    }
}

impl<S: State> Permute<S> {
    fn new(instance: &Instance) -> Self {
        let Shared { layout, goal, moves, .. } = &*instance.shared;
        Self {
            instance: instance.clone(),
            goal: S::from_values(goal),
            moves: moves.permutations.iter().map(|step| compile::<S>(layout, step)).collect(),
            codec: OnceLock::new(),
        }
    }

    #[inline]
    fn shared(&self) -> &Shared {
        &self.instance.shared
    }

    /// Reads any way to write a move, such as `R3` for `R'`.
    fn read_move(&self, word: &str) -> Option<Written<Move>> {
        let Shared { names, moves, .. } = self.shared();
        let permutation = names.permutation(names.find(word)?);
        let index = moves.permutations.iter().position(|step| *step == permutation);
        Some(index.map(|index| Move(index as u16)).into())
    }
}

impl<S: State> Puzzle for Permute<S> {
    type State = S;
    type Move = Move;

    fn start(&self) -> S {
        S::from_values(&self.instance.start)
    }

    #[inline]
    fn moves(&self, from: &S, emit: &mut impl FnMut(Move, S)) {
        for (index, permutation) in self.moves.iter().enumerate() {
            emit(Move(index as u16), from.moved(permutation));
        }
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        *state == self.goal
    }

    fn rules_version(&self) -> Option<&str> {
        Some("permute 1")
    }

    fn goal_states(&self) -> Vec<S> {
        vec![self.goal.clone()]
    }

    fn is_reversible(&self) -> bool {
        true
    }

    #[inline]
    fn may_follow(&self, last: &Move, next: &Move) -> bool {
        self.shared().useful_pairs()[usize::from(last.0) * self.moves.len() + usize::from(next.0)]
    }

    fn abstractions(&self) -> Vec<Abstraction<'_, S, Move>> {
        vec![abstractions::twins(&self.instance)]
    }

    fn packer(&self) -> Option<impl Packer<S>> {
        Some(Values { places: self.shared().layout.places() })
    }

    fn codec(&self) -> Option<impl Codec<S>> {
        let shared = self.shared();
        // The codes cover what can be reached from the goal, so the start must be among that.
        let build = || {
            let group = self.instance.is_solvable()?.then(|| shared.group())??;
            ChainCodec::new(&shared.layout, &shared.goal, group, &self.moves)
        };
        self.codec.get_or_init(build).as_ref()
    }

    fn obstruction(&self) -> Option<String> {
        self.instance.obstruction()
    }

    fn state_label(&self, state: &S) -> String {
        self.shared().layout.label(state.values())
    }

    fn move_label(&self, step: &Move) -> String {
        self.shared().moves.labels[usize::from(step.0)].clone()
    }

    fn goal_label(&self) -> GoalLabel {
        GoalLabel::Text(self.instance.goal())
    }

    fn notations(&self) -> Vec<Notation<'_, S, Move>> {
        vec![Notation::new("powers of the moves", |_, text| {
            let word = text.rest().split(is_gap).next()?;
            let written = self.read_move(word)?;
            text.literal(word).then_some(written)
        })]
    }

    fn controls(&self) -> Controls<'_, Move> {
        Controls::new("Play a move by its button, until every piece is in its place.")
    }

    fn picture(&self, state: &S) -> Option<Picture> {
        Some(picture::draw(&self.shared().layout, state.values()))
    }
}

/// Packs a state as a byte a place.
struct Values {
    places: usize,
}

impl<S: State> Packer<S> for Values {
    #[inline]
    fn pack(&self, state: &S, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&state.values()[..self.places]);
    }

    #[inline]
    fn unpack(&self, bytes: &[u8]) -> Option<S> {
        (bytes.len() == self.places).then(|| S::from_values(bytes))
    }
}
