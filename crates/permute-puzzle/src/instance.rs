//! A definition with a start, and what is derived from the definition.
//!
//! The derived facts are worked out when first needed, and shared by all the instances that come
//! from one definition, as the lines of a batch do.

use std::sync::{Arc, OnceLock};

use search_core::text::InputError;

use crate::definition::Definition;
use crate::group::Group;
use crate::layout::Layout;
use crate::limits::check_length;
use crate::moves::{Moves, Names, Role};
use crate::obstruction::Invariants;
use crate::symmetry::Symmetries;
use crate::tws;

/// All that does not depend on the start.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) layout: Layout,
    pub(crate) goal: Vec<u8>,
    pub(crate) names: Names,
    pub(crate) moves: Moves,
    useful_pairs: OnceLock<Vec<bool>>,
    group: OnceLock<Option<Group>>,
    symmetries: OnceLock<Option<Symmetries>>,
}

impl Shared {
    #[inline]
    pub(crate) fn useful_pairs(&self) -> &[bool] {
        self.useful_pairs.get_or_init(|| self.moves.useful_pairs())
    }

    pub(crate) fn group(&self) -> Option<&Group> {
        self.group.get_or_init(|| Group::new(&self.layout, &self.moves.generators)).as_ref()
    }

    pub(crate) fn symmetries(&self) -> Option<&Symmetries> {
        let rotations = self.names.0.iter().filter(|named| named.role == Role::Rotation);
        let rotations = rotations.map(|named| &named.permutation);
        let find = || Symmetries::find(&self.layout, &self.goal, &self.moves, rotations);
        self.symmetries.get_or_init(find).as_ref()
    }
}

/// A permutation puzzle with a start. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(crate) shared: Arc<Shared>,
    pub(crate) start: Vec<u8>,
}

impl Instance {
    /// The puzzle at the definition's start, which is the goal unless it was given pieces.
    pub fn new(definition: Definition) -> Result<Self, InputError> {
        let Definition { layout, goal, start, names, chosen, metric } =
            definition.with_pieces(None, None)?;
        let moves = Moves::new(&names, &chosen, metric)?;
        let shared = Shared {
            layout,
            goal,
            names,
            moves,
            useful_pairs: OnceLock::new(),
            group: OnceLock::new(),
            symmetries: OnceLock::new(),
        };
        Ok(Self { shared: Arc::new(shared), start })
    }

    /// The same puzzle after these moves, such as `R U2 F'`.
    pub fn scrambled(&self, scramble: &str) -> Result<Self, InputError> {
        check_length(scramble)?;
        let Shared { layout, names, .. } = &*self.shared;
        Ok(self.starting_at(layout.moved(&self.start, &names.play(scramble, layout.stickers())?)))
    }

    /// The same puzzle at the position in a `.scr` file of twsearch.
    pub fn with_position(&self, text: &str) -> Result<Self, InputError> {
        check_length(text)?;
        let Shared { layout, goal, names, .. } = &*self.shared;
        Ok(self.starting_at(tws::read_position(text, layout, goal, names)?))
    }

    /// The same puzzle at the state with this label.
    pub fn with_state(&self, label: &str) -> Result<Self, InputError> {
        Ok(self.starting_at(self.shared.layout.read_label(label, &self.shared.goal)?))
    }

    fn starting_at(&self, start: Vec<u8>) -> Self {
        Self { shared: Arc::clone(&self.shared), start }
    }

    /// The label of the goal.
    pub fn goal(&self) -> String {
        self.shared.layout.label(&self.shared.goal)
    }

    /// Whether no two pieces look alike and every orientation counts. Then the puzzle has as many
    /// states as the group has members, and otherwise a divisor of that.
    pub fn has_distinct_pieces(&self) -> bool {
        self.shared.layout.is_distinct()
    }

    /// How many permutations the moves generate, in decimal. `None` if the puzzle is too large to
    /// tell at once.
    pub fn group_order(&self) -> Option<String> {
        Some(self.shared.group()?.order().to_string())
    }

    /// How many symmetries shrink the tables, the identity included.
    pub fn symmetries(&self) -> usize {
        self.shared.symmetries().map_or(1, Symmetries::count)
    }

    /// Whether the moves can solve the start, where the group can tell.
    pub(crate) fn is_solvable(&self) -> Option<bool> {
        let Shared { layout, goal, .. } = &*self.shared;
        let group = layout.is_distinct().then(|| self.shared.group())??;
        Some(group.contains(&layout.between(goal, &self.start)))
    }

    pub(crate) fn obstruction(&self) -> Option<String> {
        let Shared { layout, goal, moves, .. } = &*self.shared;
        let is_solvable = self.is_solvable();
        if is_solvable == Some(true) {
            return None;
        }
        let invariants =
            Invariants { layout, generators: &moves.generators, start: &self.start, goal };
        invariants.broken().or_else(|| {
            let order = is_solvable.and_then(|_| self.group_order())?;
            Some(format!(
                "the moves make {order} arrangements of the goal, and the start is not among them"
            ))
        })
    }
}
