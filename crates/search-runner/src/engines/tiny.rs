//! pathfinding's breadth-first search and nothing else, for the many searches that end within
//! microseconds. At that size the depths and the buffer of [`bfs`](super::bfs) cost a sixth.

use std::cell::Cell;

use pathfinding::directed::bfs::bfs;
use search_core::Puzzle;

use super::Attempt;
use crate::search::Run;

/// The successors of a state wait on the stack, so they must be few and small.
const MOST_MOVES: usize = 24;
const LARGEST_STATE: usize = 256;

/// Whether this can serve: it has one start, and checks no limit.
#[inline]
pub(crate) fn suits<P: Puzzle>(run: &Run<'_, P>) -> bool {
    size_of::<P::State>() <= LARGEST_STATE && run.starts.len() == 1 && run.watch.is_idle()
}

/// What `bfs` would give and how many states that took, or `None` if a state has too many moves.
pub(crate) fn solve<P: Puzzle>(run: &Run<'_, P>, budget: u64) -> Option<(Attempt<P>, u64)> {
    let (puzzle, slots) = (run.puzzle, [const { Cell::new(None) }; MOST_MOVES]);
    let (mut expanded, mut crowded) = (0, false);
    let successors = |from: &P::State| {
        let mut count = 0;
        expanded += 1;
        if expanded <= budget && !crowded {
            puzzle.moves(from, &mut |_, next| {
                slots[count.min(MOST_MOVES - 1)].set(Some(next));
                count += 1;
            });
            crowded = count > MOST_MOVES;
        }
        slots[..count.min(MOST_MOVES)].iter().map_while(Cell::take)
    };
    let path = bfs(&run.starts[0], successors, |state| puzzle.is_goal(state));
    let attempt = if expanded > budget {
        Attempt::Outgrown { tree_like: false }
    } else {
        Attempt::Settled(path)
    };
    (!crowded).then_some((attempt, expanded))
}
