//! The cells that lie nearest to goals which cannot be reached.
//!
//! Nearness is the distance over open ground, whatever cells cost. Two sweeps over the map give it
//! for every cell, however many goals there are.

use search_core::text::grid::{Cell, CellGrid};

use crate::direction::Direction;
use crate::terrain::Terrain;

/// The lengths of a straight and a diagonal step. Their ratio is √2 to nine digits, and any way
/// across a map fits in 32 bits.
const STEP_LENGTHS: [u32; 2] = [33_461, 47_321];

/// The cells of `region` that are nearest to a goal, in reading order.
pub(crate) fn cells(terrain: &Terrain, region: &CellGrid<bool>, goals: &[Cell]) -> Vec<Cell> {
    let mut distances = region.map(|_, _| u32::MAX);
    goals.iter().for_each(|&goal| distances[goal] = 0);
    let directions = &Direction::ALL[..if terrain.has_diagonals { 8 } else { 4 }];
    for (cell, _) in region.iter().chain(region.iter().rev()) {
        for direction in directions {
            if let Some(&beside) = distances.get(cell.offset(direction.offset())) {
                let length = STEP_LENGTHS[usize::from(direction.is_diagonal())];
                distances[cell] = distances[cell].min(beside.saturating_add(length));
            }
        }
    }
    let reached = || distances.iter().filter(|&(cell, _)| region[cell]);
    let least = reached().map(|(_, distance)| distance).min();
    reached().filter(|&(_, distance)| Some(distance) == least).map(|(cell, _)| cell).collect()
}
