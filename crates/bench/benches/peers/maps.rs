//! The grid and Sokoban plugins: published scenarios and levels, and a very large maze.

use std::fs;
use std::path::{Path, PathBuf};

use pathfinding::prelude::{astar, bfs};
use puzzle_search::grid::{Grid, Options, Scenarios};
use puzzle_search::sokoban::{Collection, Metric, Position, Sokoban};
use puzzle_search::{Puzzle, Search};

use crate::plan::{Scale, Solver, Workload, solver};

/// A straight and a diagonal step, in the plugin's units.
const STEP_COSTS: [u64; 2] = [1_000_000_000, 1_414_213_562];

pub(crate) fn workloads(scale: Scale) -> [Workload; 3] {
    [scenarios(scale), large_maze(scale), microban(scale)]
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases").join(name)
}

/// A workload that reads a published case. Without that it has no solvers.
fn published(title: String, name: &str, solvers: [Solver; 2]) -> Workload {
    if case(name).exists() {
        return Workload::new(title).with(solvers);
    }
    assert!(std::env::var_os("CI").is_none(), "{name} is missing, and CI skips nothing");
    Workload::new(format!("{title} ({name} is missing: skipped)"))
}

fn least(puzzle: &impl Puzzle) -> u64 {
    Search::new(puzzle).threads(1).solve().unwrap().solved().unwrap().cost
}

/// Both sides read the files on the clock, and ours fills its landmarks there too.
fn scenarios(scale: Scale) -> Workload {
    let name = scale.pick("arena", "den520d");
    let read = move |end: &str| fs::read_to_string(case(&format!("grids/{name}.{end}"))).unwrap();
    let ours = move |_: &str| {
        let all = Scenarios::new(&read("map"), &read("map.scen"), &Options::default()).unwrap();
        all.list().iter().map(|scenario| least(&all.grid(scenario).unwrap())).sum()
    };
    let peer = move |_: &str| scenarios_by_astar(&read("map"), &read("map.scen"));
    let solvers = [solver("pathfinding", peer), solver("auto, 1 thread", ours)];
    published(format!("grid: the scenarios of {name}"), &format!("grids/{name}.map"), solvers)
}

/// A node is four bytes, its steps are listed beforehand, and costs are whole numbers.
fn scenarios_by_astar(map: &str, scenarios: &str) -> u64 {
    let rows: Vec<_> = map.lines().skip(4).map(str::as_bytes).collect();
    let width = rows[0].len();
    let is_free =
        |x: i16, y: i16| rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&b'.');
    let steps_from = |cell: usize| -> Vec<_> {
        let [x, y] = [cell % width, cell / width].map(|number| number as i16);
        let around = (0..9).map(|n| [x + n % 3 - 1, y + n / 3 - 1]).filter(|&to| to != [x, y]);
        let open = around
            .filter(|&[to_x, to_y]| is_free(to_x, to_y) && is_free(to_x, y) && is_free(x, to_y));
        open.map(|to| ((to[0], to[1]), STEP_COSTS[usize::from(to[0] != x && to[1] != y)])).collect()
    };
    let steps: Vec<_> = (0..width * rows.len()).map(steps_from).collect();
    let cost = |line: &str| {
        let ends: Vec<i16> = line.split('\t').skip(4).take(4).map(|n| n.parse().unwrap()).collect();
        let goal = (ends[2], ends[3]);
        let octile = |&(x, y): &(i16, i16)| {
            let [dx, dy] = [x.abs_diff(goal.0), y.abs_diff(goal.1)].map(u64::from);
            dx.abs_diff(dy) * STEP_COSTS[0] + dx.min(dy) * STEP_COSTS[1]
        };
        let successors =
            |&(x, y): &(i16, i16)| steps[y as usize * width + x as usize].iter().copied();
        astar(&(ends[0], ends[1]), successors, octile, |&at| at == goal).unwrap().1
    };
    scenarios.lines().skip(1).filter(|line| !line.is_empty()).map(cost).sum()
}

/// Two sizes, whose speeds are for a cell, so that equal speeds mean linear time.
fn large_maze(scale: Scale) -> Workload {
    let side = scale.pick(128, 4096);
    let small = side / 4;
    let read = |side: usize| fs::read_to_string(format!("maze-{side}.txt")).unwrap();
    let ours = move |side| {
        let grid = Grid::new(&read(side), &Options::default()).unwrap();
        least(&grid)
    };
    // It has an answer of its own, so it gives only whether it found a path.
    let smaller = solver(format!("auto, 1 thread, {small}×{small}"), move |_| ours(small).min(1));
    Workload::new(format!("grid: read and solve a maze of {side}×{side}"))
        .prepared(move |folder| {
            for side in [side, small] {
                fs::write(folder.join(format!("maze-{side}.txt")), maze(side)).unwrap();
            }
            String::new()
        })
        .with([
            solver("pathfinding", move |_| maze_by_bfs(read(side).as_bytes(), side)),
            solver("auto, 1 thread", move |_| ours(side)),
            Solver { work: 1.0 / 16.0, ..smaller.expecting(1) },
        ])
}

/// A maze without loops, dug depth first, so that its one path is long. Its ends are in opposite corners.
fn maze(side: usize) -> Vec<u8> {
    let stride = side + 1;
    let mut text: Vec<u8> =
        (0..side * stride).map(|at| if at % stride == side { b'\n' } else { b'#' }).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut path = vec![stride + 1];
    text[stride + 1] = b'S';
    while let Some(&room) = path.last() {
        let is_inside =
            |at: usize| [at % stride, at / stride].iter().all(|n| (1..side - 1).contains(n));
        let beside = [room + 2, room - 2, room + 2 * stride, room.saturating_sub(2 * stride)];
        let closed: Vec<_> =
            beside.into_iter().filter(|&at| is_inside(at) && text[at] == b'#').collect();
        if let Some(next) = random.choice(closed) {
            text[(room + next) / 2] = b' ';
            text[next] = b' ';
            path.push(next);
        } else {
            path.pop();
        }
    }
    text[(side - 3) * (stride + 1)] = b'E';
    text
}

/// A node is a place in the text itself.
fn maze_by_bfs(text: &[u8], side: usize) -> u64 {
    let stride = side as u32 + 1;
    let open = |&at: &u32| {
        [at - 1, at + 1, at - stride, at + stride]
            .into_iter()
            .filter(|&to| text[to as usize] != b'#')
    };
    bfs(&(stride + 1), open, |&at| text[at as usize] == b'E').unwrap().len() as u64 - 1
}

/// The levels that `sokoban.tsv` has a figure for. The peer has the plugin's moves and heuristic.
fn microban(scale: Scale) -> Workload {
    let count = scale.pick(30, 151);
    let total = move |solve: fn(&Sokoban) -> u64| {
        let read = |name| fs::read_to_string(case(name)).unwrap();
        let levels: Collection = read("microban.xsb").parse().unwrap();
        let table = read("sokoban.tsv");
        let numbers = table.lines().filter_map(|row| row.split('\t').next()?.parse::<usize>().ok());
        let level =
            |number: usize| Sokoban::new(&levels.levels()[number - 1], Metric::Push).unwrap();
        numbers.take(count).map(|number| solve(&level(number))).sum()
    };
    let solvers = [
        solver("pathfinding", move |_| total(pushes_by_astar)),
        solver("auto, 1 thread", move |_| total(least)),
    ];
    published(format!("sokoban: {count} levels of Microban"), "microban.xsb", solvers)
}

fn pushes_by_astar(level: &Sokoban) -> u64 {
    let canonical = |position: Position| level.canonical(&position).unwrap_or(position);
    // A dead end gets a bound that is never reached, and that cannot overflow.
    let bound = |position: &Position| level.heuristic(position).unwrap().min(u32::MAX.into());
    let pushes =
        |from: &Position| level.successors(from).into_iter().map(|(_, next)| (canonical(next), 1));
    astar(&canonical(level.start()), pushes, bound, |position| level.is_goal(position)).unwrap().1
}
