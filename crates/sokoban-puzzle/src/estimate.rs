//! The fewest pushes that may remain, or why a position is lost.
//!
//! Each box needs a goal of its own, so the bound is a least-cost matching of boxes to goals. It is
//! the same wherever in their region the player stands.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

use crate::distances::{Distances, UNREACHABLE};
use crate::floor::{Direction, Floor, Square};
use crate::pairs::Pairs;
use crate::position::{Mark, Marks, Position};

/// More pushes than all boxes together can need, and still far from an overflow.
const NEVER: i64 = 1 << 32;
/// Up to this many squares, pairs of boxes are tabulated, and frozen boxes count as walls. The
/// time for the first grows with the cube of the squares, and for the second with their square.
const SMALL_FLOOR: Square = 256;
/// Past this, distances around frozen boxes are no longer kept, but found each time.
const MAX_KEPT_BYTES: usize = 16 << 20;

/// Why no solution is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    /// The box on this square could reach no goal, even if it were alone.
    DeadSquare(Square),
    /// The box on this square is on no goal, and other boxes hold it there for ever.
    Frozen(Square),
    /// These two could not both reach goals, even if they were alone.
    Pair([Square; 2]),
    /// Some boxes can reach fewer goals than they are.
    NoMatching,
}

#[derive(Debug)]
pub(crate) struct Estimator {
    distances: Distances,
    /// By square, the wall included.
    is_dead: Vec<bool>,
    /// For a small floor.
    pairs: Option<Pairs>,
    /// By the squares of the frozen boxes.
    around_frozen: RwLock<HashMap<Vec<Square>, Arc<Distances>>>,
}

impl Estimator {
    pub(crate) fn new(floor: &Floor) -> Self {
        let distances = Distances::new(floor, &Marks::walls(floor));
        let is_dead = (0..floor.wall()).map(|square| distances.is_dead(square));
        Self {
            is_dead: is_dead.chain([true]).collect(),
            distances,
            pairs: (floor.wall() <= SMALL_FLOOR).then(|| Pairs::new(floor)),
            around_frozen: RwLock::default(),
        }
    }

    pub(crate) fn least_pushes(&self, floor: &Floor, position: &Position) -> Result<u64, DeadEnd> {
        if let Some(square) = position.squares().find(|&square| self.is_dead[usize::from(square)]) {
            return Err(DeadEnd::DeadSquare(square));
        }
        let walls = self.walls_and_frozen(floor, position);
        let is_frozen = |square: &Square| walls[*square] == Mark::Blocked;
        let frozen: Vec<_> = position.squares().filter(is_frozen).collect();
        if let Some(&square) = frozen.iter().find(|&&square| !floor.is_goal[usize::from(square)]) {
            return Err(DeadEnd::Frozen(square));
        } else if let Some(pair) = self.pairs.as_ref().and_then(|all| all.find_lost(position)) {
            return Err(DeadEnd::Pair(pair));
        }
        if frozen.is_empty() || floor.wall() > SMALL_FLOOR {
            return matching(&self.distances, position.squares(), position.player);
        }
        let loose = position.squares().filter(|square| !is_frozen(square));
        matching(&self.distances_around(frozen, floor, &walls), loose, position.player)
    }

    /// The walls, and the boxes that no solution moves.
    ///
    /// All boxes count as frozen at first, and one is set free if the others leave it an axis to
    /// move along. Of those that remain, none can be the first to move, except to a dead square.
    fn walls_and_frozen(&self, floor: &Floor, position: &Position) -> Marks {
        let mut marks = position.marks(floor);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for square in position.squares() {
                let can_move = |way: Direction| {
                    let sides = [way, way.opposite()].map(|side| floor.next(square, side));
                    sides.iter().all(|&side| marks[side] == Mark::Free)
                        && sides.iter().any(|&side| !self.is_dead[usize::from(side)])
                };
                if marks[square] == Mark::Blocked
                    && (can_move(Direction::Left) || can_move(Direction::Up))
                {
                    marks[square] = Mark::Free;
                    has_changed = true;
                }
            }
        }
        marks
    }

    fn distances_around(
        &self,
        frozen: Vec<Square>,
        floor: &Floor,
        walls: &Marks,
    ) -> Arc<Distances> {
        let kept =
            self.around_frozen.read().unwrap_or_else(PoisonError::into_inner).get(&frozen).cloned();
        kept.unwrap_or_else(|| {
            let distances = Arc::new(Distances::new(floor, walls));
            let mut all = self.around_frozen.write().unwrap_or_else(PoisonError::into_inner);
            if all.len() * self.distances.bytes() < MAX_KEPT_BYTES {
                all.insert(frozen, Arc::clone(&distances));
            }
            distances
        })
    }
}

/// The fewest pushes that take these boxes to as many goals, if no box were in another's way.
fn matching(
    distances: &Distances,
    boxes: impl Iterator<Item = Square>,
    player: Square,
) -> Result<u64, DeadEnd> {
    // The weights are negative, because the matching that is found has the greatest weight.
    let mut weights = Vec::new();
    for square in boxes {
        let row = distances.of_box(square, player);
        weights.reserve(row.len().pow(2) - weights.len());
        weights.extend(row.iter().map(|&d| if d == UNREACHABLE { -NEVER } else { -i64::from(d) }));
    }
    let pushes = Matrix::square_from_vec(weights).map_or(0, |weights| -kuhn_munkres(&weights).0);
    if pushes < NEVER { Ok(pushes as u64) } else { Err(DeadEnd::NoMatching) }
}
