//! The rules: fill a pot, empty it, or pour it into another.

use search_core::{ClosedForm, Codec, Controls, GoalLabel, Notation, Picture, Point, Puzzle};

use crate::closed_form::Classic;
use crate::instance::{Cost, Pots};
use crate::levels::{Levels, Pot};
use crate::moves::Move;
use crate::{answers, notation, obstruction, picture};

impl Pots {
    /// Emits every move that changes the state.
    #[inline(always)]
    fn fill_drop_pour(&self, pots: &[Pot], from: Levels, emit: &mut impl FnMut(Move, Levels)) {
        let amounts = from.amounts(pots);
        for i in 0..pots.len() {
            let pot = &pots[i];
            let held = amounts[i];
            if self.tap && held < pot.size {
                emit(Move::Fill(pot.number), from.plus(pot, pot.size - held));
            }
            if held == 0 {
                continue;
            }
            if self.drain {
                emit(Move::Drop(pot.number), from.minus(pot, held));
            }
            for (j, other) in pots.iter().enumerate() {
                let room = other.size - amounts[j];
                if j != i && room > 0 {
                    let poured = held.min(room);
                    let next = from.minus(pot, poured).plus(other, poured);
                    emit(Move::Pour(pot.number, other.number), next);
                }
            }
        }
    }
}

impl Puzzle for Pots {
    type State = Levels;
    type Move = Move;

    fn start(&self) -> Levels {
        self.starts[0]
    }

    #[inline]
    fn moves(&self, &from: &Levels, emit: &mut impl FnMut(Move, Levels)) {
        // The first arms only gain speed: loops over a known number of pots are unrolled.
        match (self.codec.pots(), &self.forbidden[..]) {
            (pots @ [_, _], []) => self.fill_drop_pour(pots, from, emit),
            (pots @ [_, _, _], []) => self.fill_drop_pour(pots, from, emit),
            (pots @ [_, _, _, _], []) => self.fill_drop_pour(pots, from, emit),
            (pots, forbidden) => self.fill_drop_pour(pots, from, &mut |step, next| {
                if !forbidden.contains(&next) {
                    emit(step, next);
                }
            }),
        }
    }

    #[inline]
    fn is_goal(&self, &state: &Levels) -> bool {
        self.codec.with_amounts(state, |amounts| self.goal.is_met(amounts))
    }

    fn rules_version(&self) -> Option<&str> {
        Some("pots 1")
    }

    fn starts(&self) -> Vec<Levels> {
        self.starts.clone()
    }

    fn goal_label(&self) -> GoalLabel {
        self.goal.label()
    }

    fn state_label(&self, state: &Levels) -> String {
        notation::label(&self.litres(state))
    }

    fn move_label(&self, step: &Move) -> String {
        step.to_string()
    }

    fn notations(&self) -> Vec<Notation<'_, Levels, Move>> {
        vec![answers::in_words()]
    }

    #[inline]
    fn cost(&self, from: &Levels, step: &Move) -> Option<u64> {
        (self.cost == Cost::Litres).then(|| self.codec.litres_moved(*from, *step).into())
    }

    fn codec(&self) -> Option<impl Codec<Levels>> {
        Some(&self.codec)
    }

    fn obstruction(&self) -> Option<String> {
        obstruction::find(self)
    }

    fn closed_form(&self) -> Option<impl ClosedForm<Levels>> {
        Classic::of(self)
    }

    fn picture(&self, state: &Levels) -> Option<Picture> {
        let sizes = Vec::from_iter(self.codec.pots().iter().map(|pot| pot.size.into()));
        Some(picture::draw(&sizes, &Vec::from_iter(self.litres(state).into_iter().map(u64::from))))
    }

    fn controls(&self) -> Controls<'_, Move> {
        let sizes = Vec::from_iter(self.codec.pots().iter().map(|pot| pot.size.into()));
        picture::controls(&sizes, self.tap, self.drain)
    }

    fn position(&self, state: &Levels) -> Option<Point> {
        picture::position(self, &self.litres(state))
    }
}
