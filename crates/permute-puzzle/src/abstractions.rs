//! The abstraction that a puzzle's table is built from.
//!
//! It forgets no piece, only which of its twins a state is. Where a search grows like a tree, a table
//! of all the states near the goal prunes more than one of the same size for some of the pieces.

use search_core::Abstraction;

use crate::instance::{Instance, Shared};
use crate::moves::Move;
use crate::state::State;

pub(crate) fn twins<S: State>(instance: &Instance) -> Abstraction<'_, S, Move> {
    let Shared { layout, goal, names, moves, .. } = &*instance.shared;
    let symmetries = instance.shared.symmetries().filter(|symmetries| {
        // They are built for what the goal reaches, and the start may not be among that.
        instance.is_solvable().unwrap_or_else(|| {
            instance.obstruction().is_none() && symmetries.act_on(&S::from_values(&instance.start))
        })
    });
    let (abstraction, count) = match symmetries {
        Some(symmetries) => {
            (Abstraction::new(|state| symmetries.representative(state)), symmetries.count())
        }
        // It gives the table around the goal a name, so that it is kept between runs.
        None => (Abstraction::new(S::clone), 1),
    };
    abstraction.named(format!(
        "permutations with {count} symmetries, of these sets and moves: {layout:?} {goal:?} {names:?} {moves:?}"
    ))
}
