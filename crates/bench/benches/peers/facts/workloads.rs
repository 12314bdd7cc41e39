//! What each fact gains, in time and in states expanded.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use pathfinding::prelude::bfs_reach;
use puzzle_search::{Engine, Puzzle, Search, forward_puzzle};

use super::fifteen::Fifteen;
use super::pegs::{Pegs, least_twin};
use super::rubik::Rubik;
use super::topspin::{self, ByHand, TopSpin};
use crate::ordinary::cube::Cube;
use crate::ordinary::pancakes::Pancakes;
use crate::peers;
use crate::plan::{EXPANDED, Scale, Solver, Workload, cases, solver};

/// The same puzzle from another start, with its goal listed or not, and moves that can be undone.
struct Stated<P: Puzzle> {
    puzzle: P,
    start: P::State,
    goal: Option<P::State>,
}

impl<P: Puzzle> Puzzle for Stated<P> {
    type State = P::State;
    type Move = P::Move;

    forward_puzzle!(to self.puzzle, except start, starts, goal_states, is_reversible);

    fn start(&self) -> P::State {
        self.start.clone()
    }
    fn goal_states(&self) -> Vec<P::State> {
        self.goal.iter().cloned().collect()
    }
    fn is_reversible(&self) -> bool {
        true
    }
}

fn cost<P: Puzzle>(search: Search<'_, P>) -> u64 {
    let solution = search.solve().unwrap().into_result().unwrap();
    EXPANDED.fetch_add(solution.stats.expanded, Relaxed);
    solution.cost
}

/// `auto` and each of these engines, on one thread.
fn engines<P: Puzzle>(
    others: &[Engine],
    make: impl Fn(&str) -> P + Clone + 'static,
) -> Vec<Solver> {
    let on = |&engine: &Engine| {
        let make = make.clone();
        solver(engine.to_string(), move |input| {
            cost(Search::new(&make(input)).engine(engine).threads(1))
        })
    };
    [Engine::Auto].iter().chain(others).map(on).collect()
}

fn both_ends<const N: usize>(puzzle: &impl Puzzle) -> u64 {
    let (length, expanded) = peers::solve_from_both_ends::<N>(puzzle);
    EXPANDED.fetch_add(expanded, Relaxed);
    length
}

pub(crate) fn workloads(scale: Scale) -> Vec<Workload> {
    let mut all = vec![small_cube(scale), pancakes(scale), fifteen(scale), pegs(scale)];
    all.extend(rubik(scale));
    all.extend(top_spin(scale));
    all
}

fn small_cube(scale: Scale) -> Workload {
    let times = scale.pick(1, 100);
    // The input is the moves to a deepest state.
    let cube = move |moves: &str| {
        let puzzle = Cube(scale.pick(2, 3));
        let play = |state, label: &str| {
            puzzle
                .successors(&state)
                .into_iter()
                .find(|(step, _)| puzzle.move_label(step) == label)
                .unwrap()
                .1
        };
        Stated {
            start: moves.split(';').fold(puzzle.start(), play),
            goal: Some(puzzle.start()),
            puzzle,
        }
    };
    let deepest = move |_: &_| {
        let puzzle = Cube(scale.pick(2, 3));
        let distances = Search::new(&puzzle).distances().unwrap();
        let path = distances.path(&distances.iter().next_back().unwrap().0).unwrap().unwrap();
        Vec::from_iter(path.moves.iter().map(|step| puzzle.move_label(step))).join(";")
    };
    let repeated = move |name, solve: fn(&Stated<Cube>) -> u64| {
        solver(name, move |moves| (0..times).map(|_| solve(&cube(moves))).sum())
    };
    let count = |cube: &Stated<Cube>| {
        let solutions = Search::new(cube).threads(1).solutions().unwrap().into_result().unwrap();
        EXPANDED.fetch_add(solutions.one().stats.expanded, Relaxed);
        solutions.one().cost
    };
    Workload::new(format!("facts: 2×2×2 cube from both ends, {times} times"))
        .prepared(deepest)
        .with([
            repeated("pathfinding", both_ends::<9>),
            repeated("auto", |cube| cost(Search::new(cube).threads(1))),
            repeated("all solutions", count),
        ])
}

fn pancakes(scale: Scale) -> Workload {
    let stated = move |lists_goal: bool| {
        let start = scale.pick(vec![1, 3, 7, 5, 2, 6, 4], vec![1, 5, 8, 10, 3, 6, 9, 2, 7, 4]);
        let goal = lists_goal.then(|| (1..=start.len() as u8).collect());
        Stated {
            puzzle: Pancakes { stack: start.clone(), weighed: true, guided: false },
            start,
            goal,
        }
    };
    Workload::new("facts: pancakes with costs, from both ends")
        .with([
            solver("pathfinding", move |_| peers::least_cost_from_both_ends::<9>(&stated(true))),
            solver("pathfinding, one end", move |_| peers::least_cost::<9>(&stated(false))),
        ])
        .with(engines(&[Engine::BestFirst], move |_| stated(true)))
}

fn fifteen(scale: Scale) -> Workload {
    // The second of Korf's boards (Artificial Intelligence 27, 1985), or an easy one.
    let board = scale.pick(
        [1, 5, 2, 3, 4, 6, 10, 7, 8, 9, 0, 11, 12, 13, 14, 15],
        [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6],
    );
    Workload::new("facts: fifteen-puzzle with four abstractions")
        .with([solver("pathfinding", move |_| peers::manhattan_idastar(&board))])
        .with(engines(&[Engine::BestFirst, Engine::IdaStar], move |_| Fifteen(board)))
}

/// The positions after so many jumps or fewer, up to symmetry, as OEIS A112737 has them.
fn pegs(scale: Scale) -> Workload {
    let jumps = scale.pick(8, 14);
    let classes = move |_: &str| {
        let next = |&from: &u64| {
            let mut all = ArrayVec::<u64, 76>::new();
            if from.count_ones() > 32 - jumps {
                Pegs.moves(&from, &mut |_, next| all.push(least_twin(next)));
            }
            all
        };
        bfs_reach(Pegs.start(), next).count() as u64
    };
    let count = move |_: &str| {
        let census = Search::new(&Pegs).depth(jumps.into()).threads(1).census().unwrap();
        EXPANDED.fetch_add(census.stats.expanded, Relaxed);
        census.states()
    };
    let published = cases("pegs_depth_counts", [0, 1], jumps as usize + 1);
    let ours = solver("canonical", count);
    Workload::new(format!("facts: census of peg solitaire to {jumps} jumps, up to symmetry"))
        .with([solver("pathfinding", classes)])
        .with([Solver {
            expected: published.map(|levels| levels.iter().map(|level| level.1).sum()),
            ..ours
        }])
}

fn rubik(scale: Scale) -> [Workload; 2] {
    let [short, long] = scale.pick([6, 8], [12, 13]);
    let within = move |threads| {
        let solve = move |_: &str| {
            cost(Search::new(&Rubik::scrambled(long, 1)).max_memory(256 << 20).threads(threads))
        };
        solver(format!("auto, threads: {threads}"), solve).expecting(long as u64)
    };
    [
        Workload::new(format!("facts: Rubik's Cube in stickers, {short} turns"))
            .with([solver("pathfinding", move |_| both_ends::<18>(&Rubik::scrambled(short, 1)))])
            .with(engines(&[], move |_| Rubik::scrambled(short, 1))),
        Workload::new(format!("facts: Rubik's Cube in stickers, {long} turns, in 256 MiB"))
            .with([1, 2].map(within)),
    ]
}

fn top_spin(scale: Scale) -> [Workload; 2] {
    let hard = topspin::scrambled(scale.pick(7, 1_000), 1);
    let by_hand = |starts: &[topspin::Ring]| {
        let mut search = ByHand::new();
        let total = starts.iter().map(|start| search.solve(start)).sum();
        EXPANDED.fetch_add(search.expanded, Relaxed);
        total
    };
    let many = move || {
        Vec::from_iter((0..scale.pick(20, 20_000)).map(|seed| topspin::scrambled(10, seed)))
    };
    let by_solver = move |_: &str| {
        let puzzle = TopSpin(topspin::sorted());
        let mut solver = Search::new(&puzzle).threads(1).solver().unwrap();
        let solutions = many()
            .into_iter()
            .map(|start| solver.solve_from(&start).unwrap().into_result().unwrap());
        solutions
            .inspect(|solution| _ = EXPANDED.fetch_add(solution.stats.expanded, Relaxed))
            .map(|solution| solution.cost)
            .sum()
    };
    [
        Workload::new("facts: Top-Spin 14 with three abstractions, filling included")
            .with([solver("pathfinding", move |_| both_ends::<14>(&TopSpin(hard)))])
            .with([solver("IDA\\* by hand", move |_| by_hand(&[hard]))])
            .with(engines(
                &[Engine::Bidirectional, Engine::BestFirst, Engine::IdaStar],
                move |_| TopSpin(hard),
            )),
        Workload::new(format!("facts: the same from {} easy starts", scale.pick(20, 20_000))).with(
            [solver("IDA\\* by hand", move |_| by_hand(&many())), solver("`solver`", by_solver)],
        ),
    ]
}
