//! The trait that describes a puzzle. Whatever is optional has a default that says "not known", so
//! the runner can see what is there, and the compiler removes what is not.

use std::fmt::Debug;
use std::hash::Hash;

use crate::abstraction::Abstraction;
use crate::backwards::Backwards;
use crate::closed_form::ClosedForm;
use crate::codec::Codec;
use crate::controls::Controls;
use crate::goal::GoalLabel;
use crate::notation::Notation;
use crate::packer::Packer;
use crate::pattern::Tables;
use crate::picture::{Picture, Point};

/// The rules of a puzzle: [`start`](Self::start), [`moves`](Self::moves) and
/// [`is_goal`](Self::is_goal). Every other method is optional.
///
/// # Rules
///
/// These say what the puzzle is: [`start`](Self::start), [`moves`](Self::moves),
/// [`is_goal`](Self::is_goal), [`starts`](Self::starts), [`cost`](Self::cost),
/// [`cost_decimals`](Self::cost_decimals) and [`rules_version`](Self::rules_version).
///
/// # Facts that speed a search
///
/// | you state | a search gains |
/// |---|---|
/// | [`goal_states`](Self::goal_states) and [`is_reversible`](Self::is_reversible), or [`backwards`](Self::backwards) | it runs from both ends |
/// | [`canonical`](Self::canonical) | it stores one state for all its symmetric twins |
/// | [`may_follow`](Self::may_follow) | a depth-first search skips redundant moves |
/// | [`heuristic`](Self::heuristic) | A\* and IDA\* |
/// | [`abstractions`](Self::abstractions), [`table_heuristic`](Self::table_heuristic) | pattern tables, as a heuristic |
/// | [`packer`](Self::packer), [`codec`](Self::codec) | states take bytes or bits |
/// | [`obstruction`](Self::obstruction), [`closed_form`](Self::closed_form) | an answer with no search |
///
/// # Presentation
///
/// These say how people read and see it: [`state_label`](Self::state_label),
/// [`move_label`](Self::move_label), [`goal_label`](Self::goal_label),
/// [`notations`](Self::notations), [`picture`](Self::picture), [`controls`](Self::controls) and
/// [`position`](Self::position).
///
/// # Laws
///
/// - `moves` ends, and gives one value the same moves in the same order every time.
/// - No two moves from a state share a label.
/// - Equal states agree on their hash, goal, heuristic, code and set of successors with costs.
///
/// Each fact states a law of its own. The runner's `conform` tests them all, and a search that sees
/// one broken ends with an error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a puzzle",
    note = "implement `Puzzle` for it, with `start`, `moves` and `is_goal`"
)]
pub trait Puzzle: Sync {
    /// A position. `#[derive(Clone, Debug, PartialEq, Eq, Hash)]` gives all that it needs.
    type State: Clone + Eq + Hash + Debug + Send + Sync;
    /// What leads from one state to another.
    type Move: Clone + Debug;

    // Rules.

    /// The state that play begins in.
    fn start(&self) -> Self::State;

    /// Calls `emit` with each legal move and the state that it leads to.
    fn moves(&self, from: &Self::State, emit: &mut impl FnMut(Self::Move, Self::State));

    /// Whether the puzzle is solved in this state.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Every state that play may begin in. A solution leaves from whichever is best.
    fn starts(&self) -> Vec<Self::State> {
        vec![self.start()]
    }

    /// What a move costs, for cheapest solutions. Always `Some` or always `None` for one instance;
    /// with `None`, every move costs 1.
    fn cost(&self, _from: &Self::State, _step: &Self::Move) -> Option<u64> {
        None
    }

    /// How many of a cost's digits come after the decimal point: with 2, a cost or estimate of 1250
    /// is shown as 12.5. Results hold the whole number, and [`Decimal`](crate::Decimal) shows it.
    fn cost_decimals(&self) -> u8 {
        0
    }

    /// A name and version for the code of these rules, such as `"top-spin 1"`, so that stored work
    /// outlives a build of the program. Change it whenever that code changes. Without one, a spill
    /// folder, a cluster or a stored table serves only the very executable that made it.
    fn rules_version(&self) -> Option<&str> {
        None
    }

    // Facts that speed a search.

    /// All the goals, or nothing if they are not known. With [`is_reversible`](Self::is_reversible),
    /// a search then runs from both ends. With [`canonical`](Self::canonical), one goal may stand
    /// for its twins.
    fn goal_states(&self) -> Vec<Self::State> {
        Vec::new()
    }

    /// Whether every move can be undone by one move, which may cost something else. A search can
    /// then step back from a goal, and one on disk keeps two levels in place of all.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The goals and the way back from them, where moves cannot be undone.
    fn backwards(&self) -> Option<impl Backwards<Self::State>> {
        None::<Never>
    }

    /// The one state that stands for this one and all its symmetric twins. `None` means the state
    /// itself.
    ///
    /// A canonical state must be its own canonical form. Twins must agree on being a goal, on the
    /// heuristic, and on the canonical forms of their successors, with costs. A census and distances
    /// then count twins once, while solutions, and the count of them, stay those of the real puzzle.
    fn canonical(&self, _state: &Self::State) -> Option<Self::State> {
        None
    }

    /// Whether `next` is worth playing straight after `last`. Say no if it undoes or merges with
    /// `last`, or for one of the two orders of moves that commute.
    ///
    /// Between any two states, some best path must remain in which each move may follow the last.
    /// Only depth-first searches for one solution ask; they never step straight back in any case.
    fn may_follow(&self, _last: &Self::Move, _next: &Self::Move) -> bool {
        true
    }

    /// A lower bound on the cost from `state` to a goal, for A\* and IDA\*. It need not be
    /// consistent, and `u64::MAX` marks a state from which no goal can be reached. Always `Some` or
    /// always `None` for one instance.
    fn heuristic(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// Ways to blur a state, each of which gives a pattern table. They need
    /// [`goal_states`](Self::goal_states). The heuristic is then the largest of: the puzzle's own,
    /// each plain table, and the sum of the [charging](Abstraction::charging) tables.
    fn abstractions(&self) -> Vec<Abstraction<'_, Self::State, Self::Move>> {
        Vec::new()
    }

    /// A heuristic that reads dense pattern tables, which are faster than
    /// [`abstractions`](Self::abstractions) and take more to write.
    ///
    /// The runner fills the tables only once a search has proved hard. Until then [`Tables::get`]
    /// gives `None`: return `None` too, and the runner asks again later.
    fn table_heuristic(
        &self,
        _tables: &impl Tables,
    ) -> Option<impl Fn(&Self::State) -> u64 + Sync> {
        None::<fn(&Self::State) -> u64>
    }

    /// Bytes for each state, so that a large search keeps those in place of whole states. For a
    /// state that derives serde's traits, return `Some(Serde)`.
    fn packer(&self) -> Option<impl Packer<Self::State>> {
        None::<Never>
    }

    /// A number for each state, so that a search can keep bits in place of whole states.
    fn codec(&self) -> Option<impl Codec<Self::State>> {
        None::<Never>
    }

    /// A cheap proof that no start reaches a goal, as a sentence for the user.
    fn obstruction(&self) -> Option<String> {
        None
    }

    /// A shortest solution by arithmetic, for its length or any one move at any size. Return `None`
    /// for an instance that the formula does not cover, that has no solution, or that has costs.
    fn closed_form(&self) -> Option<impl ClosedForm<Self::State>> {
        None::<Never>
    }

    // Presentation.

    /// A state as people read it: its `Debug` form by default.
    fn state_label(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }

    /// A move as people read it: its `Debug` form by default, less the quotes of a plain string.
    fn move_label(&self, step: &Self::Move) -> String {
        let label = format!("{step:?}");
        match label.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(plain) if !plain.contains(['"', '\\']) => plain.to_owned(),
            _ => label,
        }
    }

    /// The goal as people read it, for the explorer, or that this instance has none.
    fn goal_label(&self) -> GoalLabel {
        GoalLabel::Unlabelled
    }

    /// Other ways in which an answer may write moves, the most usual first. Grading tries each on
    /// the whole answer, beside the labels.
    fn notations(&self) -> Vec<Notation<'_, Self::State, Self::Move>> {
        Vec::new()
    }

    /// A state drawn as labelled boxes, for the terminal and the explorer.
    fn picture(&self, _state: &Self::State) -> Option<Picture> {
        None
    }

    /// How a person plays in the explorer, and how they may type a state there.
    fn controls(&self) -> Controls<'_, Self::Move> {
        Controls::default()
    }

    /// Where a state lies in the puzzle's own geometry. Always `Some` or always `None` for one
    /// instance.
    fn position(&self, _state: &Self::State) -> Option<Point> {
        None
    }

    /// What [`moves`](Self::moves) emits, as a list. There is no need to override this.
    fn successors(&self, from: &Self::State) -> Vec<(Self::Move, Self::State)> {
        let mut all = Vec::new();
        self.moves(from, &mut |step, next| all.push((step, next)));
        all
    }
}

/// The type of a capability that is absent.
enum Never {}

impl<S> Codec<S> for Never {
    fn max_code(&self) -> u64 {
        match *self {}
    }
    fn encode(&self, _: &S) -> u64 {
        match *self {}
    }
    fn decode(&self, _: u64) -> S {
        match *self {}
    }
}

impl<S> Packer<S> for Never {
    fn pack(&self, _: &S, _: &mut Vec<u8>) {
        match *self {}
    }
    fn unpack(&self, _: &[u8]) -> Option<S> {
        match *self {}
    }
}

impl<S> Backwards<S> for Never {
    fn goals(&self) -> Vec<S> {
        match *self {}
    }
    fn predecessors(&self, _: &S, _: &mut impl FnMut(S)) {
        match *self {}
    }
}

impl<S> ClosedForm<S> for Never {
    fn length(&self) -> u128 {
        match *self {}
    }
    fn state(&self, _: u128) -> S {
        match *self {}
    }
}
