//! The abstractions that a puzzle's tables are built from.

use search_core::Abstraction;

use crate::instance::Shared;
use crate::moves::Move;
use crate::state::State;

pub(crate) fn derive<S: State>(shared: &Shared) -> Vec<Abstraction<'_, S, Move>> {
    let twins = shared.symmetries().map(|symmetries| {
        let name = format!(
            "permutations with {} symmetries, of these sets and moves: {}",
            symmetries.count(),
            identity(shared)
        );
        Abstraction::new(move |state| symmetries.representative(state)).named(name)
    });
    twins.into_iter().collect()
}

/// All that a table depends on.
fn identity(shared: &Shared) -> String {
    let Shared { layout, goal, names, moves, .. } = shared;
    format!("{layout:?} {goal:?} {names:?} {moves:?}")
}
