//! Three pegs with more disks than fit [`Hanoi`](crate::Hanoi), whose state is one `u64`.

use search_core::text::InputError;
use search_core::{ClosedForm, Controls, GoalLabel, Notation, Picture, Puzzle};

use crate::closed_form::{MAX_DISKS, Transfer};
use crate::disks::check_pegs;
use crate::moves::Move;
use crate::{answers, labels, picture};

/// The disks on each peg, a bit each. The smallest disk is the lowest bit.
type Stacks = [u64; 3];

/// Up to 64 disks on three pegs. Its moves and labels are those of [`Hanoi`](crate::Hanoi).
///
/// ```
/// use {hanoi_puzzle::LargeHanoi, search_runner::Search};
///
/// let brahma = LargeHanoi::new(64)?;
/// let solution = Search::new(&brahma).solve_lazily()?.into_result()?;
/// assert_eq!(solution.length(), (1 << 64) - 1);
/// assert_eq!(solution.step(1 << 63)?.unwrap().to_string(), "MOVE(1,3)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LargeHanoi {
    disks: usize,
    start: Stacks,
    goal: Stacks,
}

/// `pegs` are counted from 0.
fn stacks(pegs: &[u8]) -> Stacks {
    let mut stacks = [0; 3];
    pegs.iter().enumerate().for_each(|(disk, &peg)| stacks[usize::from(peg)] |= 1 << disk);
    stacks
}

impl LargeHanoi {
    /// A tower to carry from the first peg to the third.
    pub fn new(disks: usize) -> Result<Self, InputError> {
        if disks > MAX_DISKS {
            let fault = format!("3 pegs may have {MAX_DISKS} disks at most, not {disks}");
            return Err(InputError::new(fault));
        }
        Ok(Self { disks, start: stacks(&vec![0; disks]), goal: stacks(&vec![2; disks]) })
    }

    /// Sets each disk's peg at the start: smallest disk first, pegs counted from 1.
    pub fn with_start(self, pegs: &[u8]) -> Result<Self, InputError> {
        Ok(Self { start: self.place("the start", pegs)?, ..self })
    }

    /// Sets each disk's peg at the goal, as for [`with_start`](Self::with_start).
    pub fn with_goal(self, pegs: &[u8]) -> Result<Self, InputError> {
        Ok(Self { goal: self.place("the goal", pegs)?, ..self })
    }

    /// Each disk's peg in a state: smallest disk first, pegs counted from 1.
    pub fn pegs_of(&self, state: &[u64; 3]) -> Vec<u8> {
        self.pegs_from_zero(state).into_iter().map(|peg| peg + 1).collect()
    }

    fn pegs_from_zero(&self, [_, second, third]: &Stacks) -> Vec<u8> {
        (0..self.disks).map(|disk| ((second >> disk & 1) + 2 * (third >> disk & 1)) as u8).collect()
    }

    fn place(&self, what: &str, pegs: &[u8]) -> Result<Stacks, InputError> {
        check_pegs(what, pegs, self.disks, 3)?;
        Ok(stacks(&Vec::from_iter(pegs.iter().map(|peg| peg - 1))))
    }
}

impl Puzzle for LargeHanoi {
    type State = Stacks;
    type Move = Move;

    fn start(&self) -> Stacks {
        self.start
    }

    fn moves(&self, from: &Stacks, emit: &mut impl FnMut(Move, Stacks)) {
        for (left, right) in [(0, 1), (0, 2), (1, 2)] {
            let both = from[left] | from[right];
            let smallest = both & both.wrapping_neg();
            if smallest != 0 {
                let (source, target) =
                    if from[right] & smallest != 0 { (right, left) } else { (left, right) };
                let mut next = *from;
                next[source] ^= smallest;
                next[target] ^= smallest;
                emit(Move { from: source as u8 + 1, to: target as u8 + 1 }, next);
            }
        }
    }

    fn is_goal(&self, state: &Stacks) -> bool {
        *state == self.goal
    }

    fn rules_version(&self) -> Option<&str> {
        Some("large hanoi 1")
    }

    fn goal_label(&self) -> GoalLabel {
        labels::goal(&self.pegs_of(&self.goal))
    }

    fn state_label(&self, state: &Stacks) -> String {
        labels::state(&self.pegs_of(state))
    }

    fn move_label(&self, step: &Move) -> String {
        step.to_string()
    }

    fn notations(&self) -> Vec<Notation<'_, Stacks, Move>> {
        vec![answers::pairs_of_pegs(|state| self.pegs_of(state))]
    }

    fn goal_states(&self) -> Vec<Stacks> {
        vec![self.goal]
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn closed_form(&self) -> Option<impl ClosedForm<Stacks>> {
        let [start, goal] = [self.start, self.goal].map(|state| self.pegs_from_zero(&state));
        Some(Transfer::new(&start, &goal, stacks))
    }

    fn controls(&self) -> Controls<'_, Move> {
        picture::controls(3)
    }

    fn picture(&self, state: &Stacks) -> Option<Picture> {
        Some(picture::draw(3, &self.pegs_from_zero(state)))
    }
}
