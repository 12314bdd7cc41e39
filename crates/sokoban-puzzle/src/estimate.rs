//! The fewest pushes that may remain, or why a position is lost.
//!
//! Each box needs a goal of its own, so the bound is a least-cost matching of boxes to goals. It
//! does not depend on the player.

use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

use crate::floor::{Direction, Floor, Square, UNREACHABLE};
use crate::position::{Mark, Marks, Position};

/// More pushes than all boxes together can need, and still far from an overflow.
const NEVER: i64 = 1 << 32;

/// Why no solution is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    /// The box on this square could reach no goal, even if it were alone.
    DeadSquare(Square),
    /// The box on this square is on no goal, and other boxes hold it there for ever.
    Frozen(Square),
    /// Some boxes can reach fewer goals than they are.
    NoMatching,
}

pub(crate) fn least_pushes(floor: &Floor, position: &Position) -> Result<u64, DeadEnd> {
    if let Some(square) = position.squares().find(|&square| floor.is_dead[usize::from(square)]) {
        return Err(DeadEnd::DeadSquare(square));
    }
    let fixed = frozen(floor, position);
    let is_fixed = |square: Square| fixed[square] == Mark::Blocked;
    let is_stray = |square: Square| is_fixed(square) && !floor.is_goal[usize::from(square)];
    if let Some(square) = position.squares().find(|&square| is_stray(square)) {
        return Err(DeadEnd::Frozen(square));
    }
    // A frozen box keeps its goal. Weights are negative, since the matching is of greatest weight.
    let mut weights = Vec::with_capacity(position.boxes.len().pow(2));
    for square in position.squares().filter(|&square| !is_fixed(square)) {
        let open =
            floor.goals.iter().zip(floor.distances(square)).filter(|&(&goal, _)| !is_fixed(goal));
        weights.extend(open.map(|(_, &d)| if d == UNREACHABLE { -NEVER } else { -i64::from(d) }));
    }
    let weights = Matrix::square_from_vec(weights);
    let pushes = weights.map_or(0, |weights| -kuhn_munkres(&weights).0);
    if pushes < NEVER { Ok(pushes as u64) } else { Err(DeadEnd::NoMatching) }
}

/// The walls, and the boxes that no solution moves.
///
/// All boxes count as frozen at first, and one is set free if the others leave it an axis to move
/// along. Of those that remain, none can be the first to move, except to a dead square.
fn frozen(floor: &Floor, position: &Position) -> Marks {
    let mut marks = position.marks(floor);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for square in position.squares() {
            let can_move = |direction: Direction| {
                let sides = [direction, direction.opposite()].map(|side| floor.next(square, side));
                sides.iter().all(|&side| marks[side] == Mark::Free)
                    && sides.iter().any(|&side| !floor.is_dead[usize::from(side)])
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
