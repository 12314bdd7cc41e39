//! Reasons why the hero can never arrive, whatever the other pieces do.

use crate::board::HERO;
use crate::layout::{Goal, Layout};
use crate::piece::Track;

/// The hero could not arrive if it had the board to itself.
pub(crate) fn walled_off(layout: &Layout) -> Option<String> {
    let Layout { grid, walls, goal: Goal::Place(goal), start, .. } = *layout else { return None };
    let hero = &layout.pieces[HERO];
    let from = start.places[HERO];
    let mut arrives = from == goal;
    hero.trips(from, walls, &mut |_, place| arrives |= place == goal);
    let name = layout.name(&start, HERO);
    match hero.track {
        _ if arrives => None,
        Track::Row(row) if row != grid.row(goal) => {
            Some(format!("`{name}` can never leave row {}", row + 1))
        }
        _ => Some(format!("walls keep `{name}` from {}", grid.describe(goal))),
    }
}

/// Vehicles in one row never pass each other, so those ahead of the red car need room past its goal.
pub(crate) fn blocked_in_row(layout: &Layout) -> Option<String> {
    let Layout { grid, goal: Goal::Place(goal), start, .. } = *layout else { return None };
    let hero = &layout.pieces[HERO];
    let from = start.places[HERO];
    let Track::Row(_) = hero.track else { return None };
    let beyond = grid.columns - grid.column(goal) - hero.shape.size.columns;
    let mut room = if goal > from { beyond } else { grid.column(goal) };
    for (slot, piece) in layout.pieces.iter().enumerate() {
        let ahead = slot != HERO && (start.places[slot] > from) == (goal > from);
        if ahead && piece.track == hero.track {
            let Some(left) = room.checked_sub(piece.shape.size.columns) else {
                let [name, hero] = [slot, HERO].map(|slot| layout.name(&start, slot));
                return Some(format!("`{name}` is ahead of `{hero}` and can never leave its row"));
            };
            room = left;
        }
    }
    None
}
