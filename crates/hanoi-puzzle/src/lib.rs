//! The Tower of Hanoi, with three pegs or more and any start and goal.
//!
//! A state says which peg each disk is on, since the disks on a peg have only one legal order.
//! Between any two pegs there is then exactly one move, unless both are empty.
//!
//! ```
//! use hanoi_puzzle::Hanoi;
//! use search_runner::Search;
//!
//! let hanoi = Hanoi::new(4, 6)?;
//! assert_eq!(Search::new(&hanoi).solve()?.solved().unwrap().moves.len(), 17);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod closed_form;
mod disks;
mod labels;
mod large;
mod moves;
mod picture;

use search_core::text::InputError;
use search_core::{ClosedForm, Codec, Controls, GoalLabel, Notation, Picture, Point, Puzzle};

use closed_form::Transfer;
use disks::DiskCodec;
pub use disks::Disks;
pub use large::LargeHanoi;
pub use moves::Move;

/// Some pegs and disks, with a start and a goal.
#[derive(Clone, Debug)]
#[must_use]
pub struct Hanoi {
    codec: DiskCodec,
    start: Disks,
    goal: Disks,
}

impl Hanoi {
    /// A tower to carry from the first peg to the last.
    ///
    /// There may be 32 disks on 3 or 4 pegs, 21 on up to 8, and 16 on up to 16.
    /// [`LargeHanoi`] has room for 64 on 3 pegs.
    pub fn new(pegs: usize, disks: usize) -> Result<Self, InputError> {
        let codec = DiskCodec::new(pegs, disks)?;
        Ok(Self { start: codec.tower(0), goal: codec.tower(codec.pegs() - 1), codec })
    }

    /// Sets each disk's peg at the start: smallest disk first, pegs counted from 1.
    ///
    /// ```
    /// let hanoi = hanoi_puzzle::Hanoi::new(3, 3)?.with_start(&[1, 1, 3])?;
    /// assert_eq!(search_runner::Search::new(&hanoi).solve()?.solved().unwrap().moves.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_start(self, pegs: &[u8]) -> Result<Self, InputError> {
        Ok(Self { start: self.codec.place("the start", pegs)?, ..self })
    }

    /// Sets each disk's peg at the goal, as for [`with_start`](Self::with_start).
    pub fn with_goal(self, pegs: &[u8]) -> Result<Self, InputError> {
        Ok(Self { goal: self.codec.place("the goal", pegs)?, ..self })
    }

    /// Each disk's peg in a state: smallest disk first, pegs counted from 1.
    pub fn pegs_of(&self, state: &Disks) -> Vec<u8> {
        self.codec.pegs_of(*state).map(|peg| peg + 1).collect()
    }
}

impl Puzzle for Hanoi {
    type State = Disks;
    type Move = Move;

    fn start(&self) -> Disks {
        self.start
    }

    #[inline]
    fn moves(&self, &from: &Disks, emit: &mut impl FnMut(Move, Disks)) {
        // With a constant number of pegs, the compiler unrolls the loops and folds the masks.
        match self.codec.pegs() {
            3 => moves_on(self.codec.assuming(3), from, emit),
            4 => moves_on(self.codec.assuming(4), from, emit),
            _ => moves_on(self.codec, from, emit),
        }
    }

    #[inline]
    fn is_goal(&self, state: &Disks) -> bool {
        *state == self.goal
    }

    fn rules_version(&self) -> Option<&str> {
        Some("hanoi 1")
    }

    fn goal_label(&self) -> GoalLabel {
        labels::goal(&self.pegs_of(&self.goal))
    }

    fn state_label(&self, state: &Disks) -> String {
        labels::state(&self.pegs_of(state))
    }

    fn move_label(&self, step: &Move) -> String {
        step.to_string()
    }

    fn notations(&self) -> Vec<Notation<'_, Disks, Move>> {
        vec![answers::pairs_of_pegs(|state| self.pegs_of(state))]
    }

    /// Exact, for three pegs and a goal that is one tower.
    fn heuristic(&self, state: &Disks) -> Option<u64> {
        let wanted = self.codec.pegs_of(self.goal).next()?;
        (self.codec.pegs() == 3 && self.goal == self.codec.tower(wanted))
            .then(|| closed_form::to_tower(self.codec.pegs_of(*state).rev(), wanted))
    }

    fn closed_form(&self) -> Option<impl ClosedForm<Disks>> {
        let pegs = |state| Vec::from_iter(self.codec.pegs_of(state));
        let place = |pegs: &[u8]| self.codec.arrange(pegs.iter().copied());
        (self.codec.pegs() == 3).then(|| Transfer::new(&pegs(self.start), &pegs(self.goal), place))
    }

    fn codec(&self) -> Option<impl Codec<Disks>> {
        Some(&self.codec)
    }

    fn goal_states(&self) -> Vec<Disks> {
        vec![self.goal]
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn controls(&self) -> Controls<'_, Move> {
        picture::controls(self.codec.pegs())
    }

    fn picture(&self, state: &Disks) -> Option<Picture> {
        Some(picture::draw(self.codec.pegs(), &Vec::from_iter(self.codec.pegs_of(*state))))
    }

    fn position(&self, state: &Disks) -> Option<Point> {
        (self.codec.pegs() == 3).then(|| picture::position(&self.codec, *state))
    }
}

/// Emits the one move between each two pegs: the smallest disk on either goes to the other.
#[inline(always)]
fn moves_on(codec: DiskCodec, from: Disks, emit: &mut impl FnMut(Move, Disks)) {
    for right in 1..codec.pegs() {
        let on_right = codec.disks_on(from, right);
        for left in 0..right {
            if let Some(disk) = codec.disks_on(from, left).union(on_right).smallest() {
                let (source, target) =
                    if on_right.contains(disk) { (right, left) } else { (left, right) };
                emit(Move { from: source + 1, to: target + 1 }, from.with_moved(disk, left, right));
            }
        }
    }
}
