//! Water pots: POJ 3414, and the whole family of jug puzzles.
//!
//! A state is one number whose digits are the pots' amounts. A move is then an addition, and the
//! state is its own code.
//!
//! ```
//! use pots_puzzle::Pots;
//! use search_runner::Search;
//!
//! let pots = Pots::new(&[8, 5, 3])?
//!     .with_start(&[8, 0, 0])?
//!     .with_goal(&[Some(4), Some(4), None])?
//!     .without_tap()
//!     .without_drain();
//! let solution = Search::new(&pots).solve()?.solved().unwrap();
//! assert_eq!(solution.moves.len(), 7);
//! assert_eq!(pots.litres(&solution.states[1]), [3, 5, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drawing;
mod goal;
mod levels;
mod notation;
mod obstruction;
mod setup;

use search_core::{Codec, Picture, Point, Puzzle};

use goal::Goal;
pub use levels::{Levels, MAX_POTS};
use levels::{Pot, Shelf};
pub use notation::Move;
pub use setup::Cost;

/// Some pots, what may be done with them, and what is wanted.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pots {
    shelf: Shelf,
    starts: Vec<Levels>,
    goal: Goal,
    tap: bool,
    drain: bool,
    forbidden: Vec<Levels>,
    cost: Cost,
}

impl Puzzle for Pots {
    type State = Levels;
    type Move = Move;

    fn start(&self) -> Levels {
        self.starts[0]
    }

    #[inline]
    fn moves(&self, &from: &Levels, emit: &mut impl FnMut(Move, Levels)) {
        let mut allow = |step, next| {
            if !self.forbidden.contains(&next) {
                emit(step, next);
            }
        };
        self.shelf.with_amounts(from, |amounts| {
            let pots = || self.shelf.pots().iter().zip(amounts);
            for (pot, &held) in pots() {
                if self.tap && held < pot.size {
                    allow(Move::Fill(pot.number), from.plus(pot, pot.size - held));
                }
                if held == 0 {
                    continue;
                }
                if self.drain {
                    allow(Move::Drop(pot.number), from.minus(pot, held));
                }
                for (other, &there) in pots() {
                    if other.number != pot.number && there < other.size {
                        let poured = held.min(other.size - there);
                        let next = from.minus(pot, poured).plus(other, poured);
                        allow(Move::Pour(pot.number, other.number), next);
                    }
                }
            }
        });
    }

    #[inline]
    fn is_goal(&self, &state: &Levels) -> bool {
        self.shelf.with_amounts(state, |amounts| self.goal.is_met(amounts))
    }

    fn starts(&self) -> Vec<Levels> {
        self.starts.clone()
    }

    fn state_label(&self, state: &Levels) -> String {
        notation::label(&self.litres(state))
    }

    fn move_label(&self, step: &Move) -> String {
        step.to_string()
    }

    #[inline]
    fn cost(&self, from: &Levels, step: &Move) -> Option<u64> {
        (self.cost == Cost::Litres).then(|| self.shelf.shifted(*from, *step).into())
    }

    fn codec(&self) -> Option<impl Codec<Levels>> {
        Some(&self.shelf)
    }

    fn obstruction(&self) -> Option<String> {
        obstruction::find(self)
    }

    fn picture(&self, state: &Levels) -> Option<Picture> {
        Some(drawing::picture(self.shelf.pots(), &self.litres(state)))
    }

    fn position(&self, state: &Levels) -> Option<Point> {
        drawing::position(self, &self.litres(state))
    }
}
