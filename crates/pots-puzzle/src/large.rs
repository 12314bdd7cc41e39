//! The judge's problem for pots too large for [`Pots`](crate::Pots), whose state is one `u64`.

use std::str::FromStr;

use num_integer::Integer;
use search_core::text::InputError;
use search_core::{ClosedForm, Controls, GoalLabel, Notation, Picture, Puzzle};

use crate::closed_form::Pouring;
use crate::goal::Goal;
use crate::moves::Move;
use crate::{answers, notation, obstruction, picture};

/// Two empty pots of up to 10^18 litres each, and the amount to leave in one of them. Its moves,
/// labels and solutions are those of [`Pots::classic`](crate::Pots::classic).
///
/// ```
/// use {pots_puzzle::LargePots, search_runner::Search};
///
/// let pots: LargePots = "1000000000000000000 999999999999999999 500000000000000000".parse()?;
/// let solution = Search::new(&pots).solve_lazily()?.into_result()?;
/// assert_eq!(solution.length(), 1_999_999_999_999_999_996);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LargePots {
    sizes: [u64; 2],
    target: u64,
}

impl LargePots {
    /// The most litres that a pot may hold.
    pub const MAX_SIZE: u64 = 10_u64.pow(18);

    /// Pots of these sizes, one of which must end with `target` litres.
    pub fn new(sizes: [u64; 2], target: u64) -> Result<Self, InputError> {
        match sizes.into_iter().find(|&size| size > Self::MAX_SIZE) {
            Some(size) => {
                Err(InputError::new(format!("{size} is too large: a pot holds 10^18 at most")))
            }
            None => Ok(Self { sizes, target }),
        }
    }

    /// As [`Pots::read`](crate::Pots::read), with room for larger sizes.
    pub fn read(input: &str) -> Result<([u64; 2], u64), InputError> {
        notation::read(input, &"10^18")
    }
}

impl FromStr for LargePots {
    type Err = InputError;

    fn from_str(input: &str) -> Result<Self, InputError> {
        Self::read(input).and_then(|(sizes, target)| Self::new(sizes, target))
    }
}

impl Puzzle for LargePots {
    /// What each pot holds.
    type State = [u64; 2];
    type Move = Move;

    fn start(&self) -> [u64; 2] {
        [0, 0]
    }

    fn moves(&self, from: &[u64; 2], emit: &mut impl FnMut(Move, [u64; 2])) {
        for (pot, other) in [(0, 1), (1, 0)] {
            let number = pot as u8 + 1;
            let other_number = other as u8 + 1;
            let poured = from[pot].min(self.sizes[other] - from[other]);
            for (step, here, there) in [
                (Move::Fill(number), self.sizes[pot], from[other]),
                (Move::Drop(number), 0, from[other]),
                (Move::Pour(number, other_number), from[pot] - poured, from[other] + poured),
            ] {
                if here != from[pot] {
                    emit(step, if pot == 0 { [here, there] } else { [there, here] });
                }
            }
        }
    }

    fn is_goal(&self, state: &[u64; 2]) -> bool {
        state.contains(&self.target)
    }

    fn rules_version(&self) -> Option<&str> {
        Some("large pots 1")
    }

    fn goal_label(&self) -> GoalLabel {
        Goal { target: Some(self.target), ..Goal::default() }.label()
    }

    fn state_label(&self, state: &[u64; 2]) -> String {
        notation::label(state)
    }

    fn move_label(&self, step: &Move) -> String {
        step.to_string()
    }

    fn notations(&self) -> Vec<Notation<'_, [u64; 2], Move>> {
        vec![answers::in_words()]
    }

    fn obstruction(&self) -> Option<String> {
        let [first, second] = self.sizes;
        obstruction::above_largest(self.target, first.max(second))
            .or_else(|| obstruction::indivisible(self.target, first.gcd(&second).max(1)))
    }

    fn closed_form(&self) -> Option<impl ClosedForm<[u64; 2]>> {
        Pouring::shortest(self.sizes, self.target)
    }

    fn controls(&self) -> Controls<'_, Move> {
        picture::controls(&self.sizes, true, true)
    }

    fn picture(&self, state: &[u64; 2]) -> Option<Picture> {
        Some(picture::draw(&self.sizes, state))
    }
}
