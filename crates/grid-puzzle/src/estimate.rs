//! Lower bounds on the cost that remains. None counts turns, so each holds with or without them.

use std::sync::Arc;

use search_core::text::grid::{Cell, CellGrid};

use crate::state::Position;
use crate::terrain::{Terrain, UNREACHABLE};

/// The most goals that a path may have to visit all of.
pub const MAX_GOALS_TO_VISIT: usize = u64::BITS as usize;
/// More goals than this count as the one rectangle around them, so that a bound takes constant time.
const MAX_SEPARATE_GOALS: usize = 16;
/// The most distances that are kept in tables for one question, which is 32 MB of them.
const MAX_TABLE_ENTRIES: usize = 4 << 20;
/// More landmarks take longer to fill and to read than they save.
const LANDMARKS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) enum Estimate {
    /// The way over open ground to the nearest of these rectangles, each given by two corners.
    Nearest(Vec<[Cell; 2]>),
    /// The way to one goal.
    Landmarks(Arc<Landmarks>, Cell),
    Tour(Tour),
}

impl Estimate {
    pub(crate) fn nearest(goals: &[Cell]) -> Self {
        let each = goals.iter().map(|&goal| [goal, goal]);
        let around = |[low, high]: [Cell; 2], [next, _]: [Cell; 2]| {
            let low = Cell::new(low.x.min(next.x), low.y.min(next.y));
            [low, Cell::new(high.x.max(next.x), high.y.max(next.y))]
        };
        match goals.len() <= MAX_SEPARATE_GOALS {
            true => Self::Nearest(each.collect()),
            false => Self::Nearest(each.reduce(around).into_iter().collect()),
        }
    }

    #[inline]
    pub(crate) fn of(&self, position: &Position, terrain: &Terrain) -> u64 {
        let cell = position.cell;
        match self {
            Self::Nearest(rectangles) => {
                let nearest_cells = rectangles.iter().map(|[low, high]| {
                    Cell::new(cell.x.clamp(low.x, high.x), cell.y.clamp(low.y, high.y))
                });
                nearest_cells.map(|goal| open_cost(terrain, cell, goal)).min().unwrap_or(0)
            }
            Self::Landmarks(landmarks, goal) => {
                landmarks.bound(cell, *goal).max(open_cost(terrain, cell, *goal))
            }
            Self::Tour(tour) => tour.bound(position, terrain),
        }
    }
}

#[inline]
fn open_cost(terrain: &Terrain, from: Cell, to: Cell) -> u64 {
    terrain.open_cost(from.x.abs_diff(to.x), from.y.abs_diff(to.y))
}

/// Each cell's distances to a few cells that lie far apart. By the triangle inequality, two cells
/// are at least as far from each other as their distances to a landmark differ (Goldberg and
/// Harrelson, 2005). That needs steps to cost the same both ways.
#[derive(Debug)]
pub(crate) struct Landmarks(CellGrid<[u64; LANDMARKS]>);

impl Landmarks {
    /// Landmarks in the region of `seed`, if so many questions repay them.
    pub(crate) fn new(terrain: &Terrain, seed: Cell, questions: usize) -> Option<Self> {
        let fits = terrain.cells() * LANDMARKS <= 4 * MAX_TABLE_ENTRIES;
        if terrain.costs.is_some() || !fits || questions < 4 * LANDMARKS {
            return None;
        }
        let mut table = terrain.is_floor.map(|_, _| [0; LANDMARKS]);
        // Each landmark is the cell that is farthest from the seed and from the landmarks before it.
        let mut to_nearest = terrain.distances_to(seed);
        for index in 0..LANDMARKS {
            let region = to_nearest.iter().filter(|&(_, &distance)| distance != UNREACHABLE);
            let (landmark, _) = region.max_by_key(|&(_, &distance)| distance)?;
            for (cell, &distance) in terrain.distances_to(landmark).iter() {
                if distance != UNREACHABLE {
                    table[cell][index] = distance;
                    to_nearest[cell] = to_nearest[cell].min(distance);
                }
            }
        }
        Some(Self(table))
    }

    #[inline]
    fn bound(&self, from: Cell, to: Cell) -> u64 {
        let differences = self.0[from].iter().zip(&self.0[to]).map(|(a, &b)| a.abs_diff(b));
        differences.fold(0, u64::max)
    }
}

/// A path through all goals first reaches one of them, and then spans them. So it costs at least
/// the way to the nearest, plus their minimum spanning tree.
#[derive(Clone, Debug)]
pub(crate) struct Tour {
    goals: Vec<Cell>,
    /// The distances to each goal. Without them, the ground counts as open.
    tables: Option<Vec<CellGrid<u64>>>,
    /// The distance between two goals, in the cheaper direction.
    between: Vec<Vec<u64>>,
}

impl Tour {
    pub(crate) fn new(terrain: &Terrain, goals: &[Cell]) -> Self {
        debug_assert!(goals.len() <= MAX_GOALS_TO_VISIT);
        let fits = goals.len() * terrain.cells() <= MAX_TABLE_ENTRIES;
        let tables = fits.then(|| goals.iter().map(|&goal| terrain.distances_to(goal)).collect());
        let tour = Self { goals: goals.to_vec(), tables, between: Vec::new() };
        let way = |from: usize, to| tour.distance(goals[from], to, terrain);
        let row = |a| (0..goals.len()).map(|b| way(a, b).min(way(b, a))).collect();
        Self { between: (0..goals.len()).map(row).collect(), ..tour }
    }

    fn distance(&self, from: Cell, goal: usize, terrain: &Terrain) -> u64 {
        match &self.tables {
            Some(tables) => tables[goal][from],
            None => open_cost(terrain, from, self.goals[goal]),
        }
    }

    fn bound(&self, position: &Position, terrain: &Terrain) -> u64 {
        // Prim's algorithm: each goal outside the tree, with its distance to the tree.
        let unvisited = (0..self.goals.len()).filter(|goal| position.unvisited >> goal & 1 == 1);
        let mut outside: Vec<_> = unvisited.map(|goal| (UNREACHABLE, goal)).collect();
        let ways = outside.iter().map(|&(_, goal)| self.distance(position.cell, goal, terrain));
        let mut total = ways.min().unwrap_or(0);
        let mut joining = outside.pop().map(|(_, goal)| (0, goal));
        while let Some((distance, joined)) = joining {
            if distance == UNREACHABLE || total == UNREACHABLE {
                return UNREACHABLE;
            }
            total = total.saturating_add(distance).min(UNREACHABLE - 1);
            for (to_tree, goal) in &mut outside {
                *to_tree = self.between[joined][*goal].min(*to_tree);
            }
            let nearest = (0..outside.len()).min_by_key(|&index| outside[index]);
            joining = nearest.map(|index| outside.swap_remove(index));
        }
        total
    }
}
