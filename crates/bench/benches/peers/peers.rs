//! pathfinding and stateright in their best form: our own compact states and move generators, no
//! allocation for a state's successors, and the same shortcut where arithmetic settles a puzzle.

use std::cell::Cell;

use arrayvec::ArrayVec;
use pathfinding::prelude::{
    astar, bfs, bfs_bidirectional, bfs_reach, dijkstra, dijkstra_bidirectional, idastar,
};
use puzzle_search::Puzzle;
use stateright::{Checker, Model, Property};

/// `N` is the most moves that a state has.
#[inline]
pub(crate) fn successors<const N: usize, P: Puzzle>(
    puzzle: &P,
    from: &P::State,
) -> ArrayVec<P::State, N> {
    let mut all = ArrayVec::new();
    puzzle.moves(from, &mut |_, next| all.push(next));
    all
}

/// The successors with their costs.
#[inline]
fn edges<const N: usize, P: Puzzle>(puzzle: &P, from: &P::State) -> ArrayVec<(P::State, u32), N> {
    let mut all = ArrayVec::new();
    puzzle.moves(from, &mut |step, next| {
        all.push((next, puzzle.cost(from, &step).unwrap_or(1) as u32));
    });
    all
}

/// `bfs_reach` keeps no parents, so it is smaller and faster than `bfs`.
pub(crate) fn census<const N: usize>(puzzle: &impl Puzzle) -> u64 {
    bfs_reach(puzzle.start(), |from| successors::<N, _>(puzzle, from)).count() as u64
}

/// pathfinding gives states, and an answer is moves.
pub(crate) fn moves_along<P: Puzzle>(puzzle: &P, path: Option<Vec<P::State>>) -> u64 {
    let path = path.unwrap_or_default();
    let named = path.windows(2).map(|pair| {
        let mut found = None;
        puzzle.moves(&pair[0], &mut |step, next| {
            if next == pair[1] {
                found = Some(step);
            }
        });
        found.unwrap()
    });
    std::hint::black_box(named.collect::<Vec<_>>()).len() as u64
}

pub(crate) fn solve<const N: usize>(puzzle: &impl Puzzle) -> u64 {
    solve_for::<N, _>(puzzle, |state| puzzle.is_goal(state))
}

/// pathfinding tests every successor for the goal, so a test cheaper than the puzzle's own pays.
pub(crate) fn solve_for<const N: usize, P: Puzzle>(
    puzzle: &P,
    is_goal: impl Fn(&P::State) -> bool,
) -> u64 {
    if puzzle.obstruction().is_some() {
        return 0;
    }
    moves_along(puzzle, bfs(&puzzle.start(), |from| successors::<N, _>(puzzle, from), is_goal))
}

/// By `astar`, `dijkstra` or `bfs`, whichever the puzzle calls for, with costs as `u32`.
pub(crate) fn least_cost<const N: usize>(puzzle: &impl Puzzle) -> u64 {
    let (start, mut has_costs) = (puzzle.start(), false);
    puzzle.moves(&start, &mut |step, _| has_costs = puzzle.cost(&start, &step).is_some());
    if !has_costs {
        return solve::<N>(puzzle);
    }
    let edges = |from: &_| edges::<N, _>(puzzle, from);
    let is_goal = |state: &_| puzzle.is_goal(state);
    let found = match puzzle.heuristic(&start) {
        Some(_) => astar(&start, edges, |at| puzzle.heuristic(at).unwrap_or(0) as u32, is_goal),
        None => dijkstra(&start, edges, is_goal),
    };
    let (path, cost) = found.unwrap();
    moves_along(puzzle, Some(path));
    cost.into()
}

/// For a puzzle whose every move can be undone. Gives the length, and how many states were expanded.
pub(crate) fn solve_from_both_ends<const N: usize>(puzzle: &impl Puzzle) -> (u64, u64) {
    let goal = puzzle.goal_states().remove(0);
    let expanded = Cell::new(0);
    let next = |from: &_| {
        expanded.set(expanded.get() + 1);
        successors::<N, _>(puzzle, from)
    };
    (moves_along(puzzle, bfs_bidirectional(&puzzle.start(), &goal, next, next)), expanded.get())
}

/// For a puzzle whose every move can be undone at the same cost.
pub(crate) fn least_cost_from_both_ends<const N: usize>(puzzle: &impl Puzzle) -> u64 {
    let goal = puzzle.goal_states().remove(0);
    let edges = |from: &_| edges::<N, _>(puzzle, from);
    let (path, cost) = dijkstra_bidirectional(&puzzle.start(), &goal, edges, edges).unwrap();
    moves_along(puzzle, Some(path));
    cost.into()
}

/// A fifteen-puzzle whose goal has the blank first. A state carries its blank and its Manhattan
/// distance, which each move updates.
pub(crate) fn manhattan_idastar(tiles: &[u8]) -> u64 {
    let apart = |tile: u8, cell: u8| (tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4);
    let cells = tiles.iter().rev().fold(0, |cells, &tile| cells << 4 | u64::from(tile));
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap() as u8;
    let distance =
        (0..).zip(tiles).filter(|&(_, &t)| t != 0).map(|(cell, &t)| apart(t, cell)).sum();
    let next = |&(cells, blank, distance): &(u64, u8, u8)| {
        let beside = [(blank >= 4, -4), (blank % 4 > 0, -1), (blank % 4 < 3, 1), (blank < 12, 4)];
        beside.into_iter().filter(|&(open, _)| open).map(move |(_, step)| {
            let cell = blank.wrapping_add_signed(step);
            let tile = cells >> (4 * cell) & 15;
            let distance = distance + apart(tile as u8, blank) - apart(tile as u8, cell);
            ((cells ^ tile << (4 * cell) ^ tile << (4 * blank), cell, distance), 1_u8)
        })
    };
    idastar(&(cells, blank, distance), next, |state| state.2, |state| state.2 == 0)
        .unwrap()
        .1
        .into()
}

struct Checked<P>(P);

impl<P: Puzzle> Model for Checked<P> {
    type State = P::State;
    type Action = P::State;

    fn init_states(&self) -> Vec<P::State> {
        self.0.starts()
    }

    fn actions(&self, from: &P::State, actions: &mut Vec<P::State>) {
        self.0.moves(from, &mut |_, next| actions.push(next));
    }

    fn next_state(&self, _: &P::State, next: P::State) -> Option<P::State> {
        Some(next)
    }

    /// With nothing left to check, it would stop.
    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("true", |_, _| true)]
    }
}

pub(crate) fn stateright_census(puzzle: impl Puzzle + Send + 'static, threads: usize) -> u64 {
    Checked(puzzle).checker().threads(threads).spawn_bfs().join().unique_state_count() as u64
}
