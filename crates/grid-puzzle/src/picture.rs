//! Draws what every state of a map shares.

use search_core::text::grid::Cell;
use search_core::{Decimal, Paint, Picture, Rectangle};

use crate::terrain::Terrain;

/// A larger map has no room for the cost of each cell.
const MAX_NUMBERED_CELLS: usize = 32 * 32;

pub(crate) fn square(cell: Cell, paint: Paint) -> Rectangle {
    Rectangle::new(cell.x, cell.y, 1, 1, paint)
}

pub(crate) fn backdrop(terrain: &Terrain, goals: &[Cell]) -> Picture {
    let grid = &terrain.is_floor;
    let mut picture = Picture::new(grid.width(), grid.height());
    picture.add(Rectangle::new(0, 0, grid.width(), grid.height(), Paint::Ground));
    picture.boxes.extend(grid.boxes(Paint::Wall, |is_floor| !is_floor));
    picture.boxes.extend(goals.iter().map(|&goal| square(goal, Paint::Target)));
    if let Some(costs) = terrain.costs.as_ref().filter(|_| terrain.cells() <= MAX_NUMBERED_CELLS) {
        for (cell, cost) in costs.iter().filter(|&(cell, _)| grid[cell]) {
            picture.add(square(cell, Paint::Text).labelled(Decimal::new(cost.thousandths, 3)));
        }
    }
    picture.into_backdrop()
}
