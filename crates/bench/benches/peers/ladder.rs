//! Searches of 100 states to a million, with and without costs, each repeated to about the same work.

use std::hint::black_box;
use std::time::Duration;

use puzzle_search::{Puzzle, Search};

use crate::ordinary::pancakes::Pancakes;
use crate::peers;
use crate::plan::{Scale, Workload, solver};

pub(crate) const TITLE: &str = "ladder";
/// The summary is of the searches that have fewer states.
pub(crate) const SMALL: usize = 20_000;

/// Cross a square field, from corner to corner. Its moves cost next to nothing to make.
#[derive(Clone)]
struct Field {
    side: u32,
    is_hilly: bool,
}

impl Puzzle for Field {
    type State = (u32, u32);
    type Move = (u32, u32);

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }
    fn moves(&self, &(x, y): &(u32, u32), emit: &mut impl FnMut((u32, u32), (u32, u32))) {
        for to in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            if to.0 < self.side && to.1 < self.side {
                emit(to, to);
            }
        }
    }
    fn is_goal(&self, &at: &(u32, u32)) -> bool {
        at == (self.side - 1, self.side - 1)
    }
    fn cost(&self, _: &(u32, u32), &(x, y): &(u32, u32)) -> Option<u64> {
        self.is_hilly.then(|| u64::from((x * 7_919 + y).wrapping_mul(0x9e37_79b9) >> 29) + 1)
    }
}

pub(crate) fn workloads(scale: Scale) -> Vec<Workload> {
    let work = scale.pick(10_000, 2_000_000);
    let mut all = Vec::new();
    for has_costs in [false, true] {
        let costs = if has_costs { ", with costs" } else { "" };
        for side in [10, 32, 100, 316, 1_000].into_iter().take(scale.pick(3, 5)) {
            let field = move || Field { side, is_hilly: has_costs };
            let states = (side * side) as usize;
            all.push(rung::<4, _>(format!("a field{costs}"), states, work, field));
        }
        // Each needs the most flips for its size, so nearly all stacks are searched.
        let stacks: [&[u8]; 4] = [
            &[1, 3, 2, 5, 4],
            &[4, 6, 2, 5, 1, 3],
            &[1, 3, 7, 5, 2, 6, 4],
            &[1, 3, 6, 8, 2, 5, 7, 4],
        ];
        for stack in stacks.into_iter().take(scale.pick(2, 4)) {
            let pancakes =
                move || Pancakes { stack: stack.to_vec(), weighed: has_costs, guided: false };
            all.push(rung::<9, _>(
                format!("pancakes{costs}"),
                (1..=stack.len()).product(),
                work / 4,
                pancakes,
            ));
        }
    }
    all
}

fn rung<const N: usize, P: Puzzle + 'static>(
    name: String,
    states: usize,
    work: usize,
    make: impl Fn() -> P + Copy + 'static,
) -> Workload {
    let times = work.div_ceil(states);
    let repeated = |name: &str, solve: fn(&P) -> u64| {
        solver(name, move |_| {
            let puzzle = make();
            (0..times).map(|_| solve(black_box(&puzzle))).sum()
        })
    };
    let size = if states < SMALL { "small" } else { "large" };
    Workload::new(format!("{TITLE}, {size}: {name}, {states} states, {times} times")).with([
        repeated("pathfinding", peers::least_cost::<N>),
        repeated("auto", |puzzle| cost(Search::new(puzzle))),
        repeated("with `timeout`", |puzzle| {
            cost(Search::new(puzzle).timeout(Duration::from_secs(600)))
        }),
        repeated("with `max_memory`", |puzzle| cost(Search::new(puzzle).max_memory(1 << 32))),
    ])
}

fn cost<P: Puzzle>(search: Search<'_, P>) -> u64 {
    black_box(search.threads(1).solve().unwrap().solved()).unwrap().cost
}
