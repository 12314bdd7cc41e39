//! What is measured.

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;

use puzzle_search::blocks::Blocks;
use puzzle_search::hanoi::Hanoi;
use puzzle_search::pots::Pots;
use puzzle_search::text::Text;
use puzzle_search::tiles::{Board, Tiles};
use puzzle_search::{Engine, Puzzle, Search, cli};

use crate::grid::Grid;
use crate::plan::{Capability, Scale, Solver, Workload, cases, solver, threaded};
use crate::{by_hand, disk, facts, ladder, maze, ordinary, ours, peers, route};

fn numbers<T: TryFrom<u64>>(text: &str) -> Vec<T> {
    Text::new(text).unwrap().numbers().unwrap()
}

pub(crate) fn all(scale: Scale) -> Vec<Workload> {
    let (sizes, disks) = scale.pick(([19, 23, 29, 31], 9), ([97, 101, 103, 107], 12));
    let (rows, columns) = scale.pick((3, 3), (2, 5));
    let pots = move || Pots::new(&sizes).unwrap();
    let hanoi = move || Hanoi::new(4, disks).unwrap();
    let grid = move |goal: &str| Grid { rows, columns, goal: numbers(goal) };
    let grid_to = move |goal: &str| (grid(goal), numbers(goal));
    let pots_to = move |goal: &str| {
        let each: Vec<_> = numbers(goal).into_iter().map(Some).collect();
        (pots().with_goal(&each).unwrap(), pots().with_start(&numbers(goal)).unwrap().start())
    };
    let hanoi_to = move |goal: &str| {
        let pegs = numbers(goal);
        (hanoi().with_goal(&pegs).unwrap(), hanoi().with_start(&pegs).unwrap().start())
    };
    let pots_name = format!("pots {}", sizes.map(|size| size.to_string()).join(","));
    let hanoi_name = format!("Hanoi, 4 pegs, {disks} disks");

    let mut all = vec![
        census::<20, _>(&pots_name, pots)
            .with([solver("by hand", move |_| by_hand::pots(sizes))])
            .showing(Capability::CodecCensus, "auto"),
        census::<6, _>(&hanoi_name, hanoi)
            .with([solver("by hand", move |_| by_hand::hanoi(disks))])
            .showing(Capability::CodecCensus, "auto"),
        Workload::new(format!("census of {rows}×{columns} tiles in a `Vec`, three methods"))
            .with([solver("pathfinding", move |_| peers::census::<4>(&grid("")))])
            .with([solver("stateright", move |_| peers::stateright_census(grid(""), 1))])
            .with(threaded(Engine::Auto, move |_, n| ours::census(&grid(""), Engine::Auto, n))),
        solving::<4, _>("the same tiles", grid_to, Engine::Auto)
            .prepared(move |_| ours::deepest(&grid(""))),
        solving::<20, _>(&pots_name, pots_to, Engine::Auto)
            .prepared(move |_| ours::deepest(&pots())),
        solving::<6, _>(&hanoi_name, hanoi_to, Engine::Packed)
            .prepared(move |_| ours::deepest(&hanoi())),
        Workload::new("solve the same from both ends")
            .prepared(move |_| ours::deepest(&hanoi()))
            .with([solver("pathfinding", move |goal| {
                peers::solve_from_both_ends::<6>(&hanoi_to(goal).0).0
            })])
            .with(threaded(Engine::Auto, move |goal, n| {
                ours::solve(&hanoi_to(goal).0, Engine::Auto, n)
            })),
    ];
    all.extend(maze::workloads(scale));
    all.push(route::workload(scale));
    all.extend(crate::maps::workloads(scale));
    all.extend(ordinary::all(scale));
    all.extend(disk::workloads(scale));
    all.extend(facts::workloads(scale));
    all.extend(ladder::workloads(scale));
    all.extend(small(scale));
    all.extend(published(scale));
    all.extend([growth(disks), batch(scale)]);
    all
}

fn census<const N: usize, P: Puzzle + Send + 'static>(
    name: &str,
    make: impl Fn() -> P + Copy + 'static,
) -> Workload {
    Workload::new(format!("census of {name}"))
        .with([solver("pathfinding", move |_| peers::census::<N>(&make()))])
        .with([solver("stateright", move |_| peers::stateright_census(make(), 1))])
        .with(
            [Engine::Hashed, Engine::Auto]
                .into_iter()
                .flat_map(|e| threaded(e, move |_, n| ours::census(&make(), e, n))),
        )
}

/// `make` gives the puzzle whose one goal has this label, and that goal.
fn solving<const N: usize, P: Puzzle>(
    name: &str,
    make: impl Fn(&str) -> (P, P::State) + Copy + 'static,
    engine: Engine,
) -> Workload {
    Workload::new(format!("solve {name}, to a deepest state"))
        .with([solver("pathfinding", move |label| {
            let (puzzle, goal) = make(label);
            peers::solve_for::<N, _>(&puzzle, |state| *state == goal)
        })])
        .with(threaded(engine, move |label, n| ours::solve(&make(label).0, engine, n)))
}

fn judge_inputs(most: u32) -> impl Iterator<Item = (u32, u32, u64)> + Clone {
    (1..=most).flat_map(move |a| {
        (1..=most).flat_map(move |b| (1..=a.max(b)).map(move |c| (a, b, c.into())))
    })
}

fn small(scale: Scale) -> [Workload; 3] {
    fn each(
        title: String,
        inputs: impl Iterator<Item = (u32, u32, u64)> + Clone + 'static,
    ) -> Workload {
        let puzzles = inputs.map(black_box).map(|(a, b, c)| Pots::classic(a, b, c).unwrap());
        let again = puzzles.clone();
        Workload::new(title)
            .with([solver("pathfinding", move |_| {
                again.clone().map(|pots| peers::solve::<6>(&pots)).sum()
            })])
            .with(threaded(Engine::Auto, move |_, n| {
                puzzles.clone().map(|pots| ours::solve(&pots, Engine::Auto, n)).sum()
            }))
    }
    let (times, judge, a) =
        scale.pick((1_000, judge_inputs(20), 9_911), (2_000_000, judge_inputs(100), 999_911));
    [
        each(format!("small: `3 5 4`, {times} times"), std::iter::repeat_n((3, 5, 4), times)),
        each("small: the judge's inputs".to_owned(), judge),
        each(format!("narrow: `{a} {} 1`", a + 2), [(a, a + 2, 1)].into_iter()),
    ]
}

fn fifteen(text: &str) -> Tiles {
    let board: Board = text.parse().unwrap();
    Tiles::new(&board).with_goal(&Board::blank_first(board.size())).unwrap()
}

/// Gives the number of files in the folder.
fn fill_tables(folder: &Path) -> u64 {
    let tiles = fifteen("15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0");
    Search::new(&tiles).cache_folder(folder).threads(1).solver().unwrap().fill_tables().unwrap();
    std::fs::read_dir(folder).unwrap().count() as u64
}

fn published(scale: Scale) -> Vec<Workload> {
    let korf = cases("tiles_korf100", [1, 2], 100);
    let Some((mut korf, jams)) =
        korf.zip(cases("rush_fogleman", [1, 0], scale.pick(100, usize::MAX)))
    else {
        assert!(
            std::env::var_os("CI").is_none(),
            "../shared/cases is missing, and CI skips nothing"
        );
        let skipped = Workload::new("skipped: Korf's boards and Rush Hour need ../shared/cases");
        return vec![skipped];
    };
    if scale == Scale::Quick {
        korf.sort_by_key(|board| board.1);
        korf.truncate(10);
    }
    let over = |name: &str, cases: &[(String, u64)], solve: fn(&str) -> u64| {
        let (cases, total) = (cases.to_vec(), cases.iter().map(|case| case.1).sum());
        solver(name, move |_| cases.iter().map(|case| solve(&case.0)).sum()).expecting(total)
    };
    let (hardest, length) = korf.iter().max_by_key(|board| board.1).cloned().unwrap();
    let warm = |cache: &Path| fill_tables(cache).to_string();
    let all = format!("auto, 1 thread, all {}", korf.len());
    vec![
        Workload::new("Korf's fifteen-puzzles")
            .prepared(warm)
            .with([over("pathfinding, the first 2", &korf[..2], |text| {
                peers::manhattan_idastar(&numbers(text))
            })])
            .with([over(&all, &korf, |text| ours::solve(&fifteen(text), Engine::Auto, 1))])
            .with([solver("filling the tables, 1 thread", |_| {
                fill_tables(tempfile::tempdir().unwrap().path())
            })
            .expecting(3)]),
        Workload::new("the longest of Korf's").prepared(warm).with(
            threaded(Engine::Auto, move |_, n| ours::solve(&fifteen(&hardest), Engine::Auto, n))
                .map(|s| s.expecting(length)),
        ),
        Workload::new(format!("Rush Hour, {} of Fogleman's boards", jams.len()))
            .with([over("pathfinding", &jams, |text| {
                peers::solve::<64>(&Blocks::rush(text).unwrap())
            })])
            .with([over("auto, 1 thread", &jams, |text| {
                ours::solve(&Blocks::rush(text).unwrap(), Engine::Auto, 1)
            })]),
    ]
}

fn growth(least: usize) -> Workload {
    Workload::new("scale: census of Hanoi, 4 pegs; speed is by the state").with([0, 2, 3].map(
        |more| {
            let (disks, states) = (least + more, 1 << (2 * (least + more)));
            let count =
                move |_: &str| ours::census(&Hanoi::new(4, disks).unwrap(), Engine::Auto, 2);
            Solver {
                work: states as f64,
                ..solver(format!("{disks} disks, 2 threads"), count).expecting(states)
            }
        },
    ))
}

/// The real command line, on a file of the judge's smaller inputs. The answer is whether it succeeded.
fn batch(scale: Scale) -> Workload {
    let inputs = judge_inputs(scale.pick(10, 50));
    let count = inputs.clone().count();
    let run = |(copies, threads): (usize, usize)| {
        let name = format!("{} lines, `--threads {threads}`", copies * count);
        let run = |_: &str| (cli::run_with(str::parse::<Pots>) == ExitCode::SUCCESS).into();
        let args = format!("--batch --file {copies}.txt --threads {threads}");
        let args = args.split(' ').map(String::from).collect();
        Solver { args, work: copies as f64, ..solver(name, run).expecting(1) }
    };
    let write = move |folder: &Path| {
        let lines: String = inputs.clone().map(|(a, b, c)| format!("{a} {b} {c}\n")).collect();
        for copies in [1, 10] {
            std::fs::write(folder.join(format!("{copies}.txt")), lines.repeat(copies)).unwrap();
        }
        String::new()
    };
    Workload::new("`--batch` of pots; speed is by the line")
        .prepared(write)
        .with([(10, 1), (10, 2), (1, 2)].map(run))
}
