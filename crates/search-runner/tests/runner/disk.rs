//! The search on disk: its answers against the oracle, and what it does with its folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use search_core::{Codec, Packer, Puzzle};
use search_runner::{
    Cancel, Census, End, Engine, Error, Law, Limit, Outcome, Search, SpillFault, Strategy,
    Thresholds, conform,
};
use tempfile::tempdir;

use crate::graph::Graph;
use crate::oracle;

const MANIFEST: &str = "puzzle-search.manifest";

/// A graph with a packer, which may say that it is reversible.
struct Spilled {
    graph: Graph,
    is_reversible: bool,
    /// Called before each expansion.
    on_moves: Box<dyn Fn(usize) + Sync>,
}

impl Spilled {
    fn new(graph: Graph) -> Self {
        Self { graph, is_reversible: false, on_moves: Box::new(|_| {}) }
    }

    fn both_ways(mut graph: Graph) -> Self {
        for (from, edges) in graph.edges.clone().into_iter().enumerate() {
            edges.into_iter().for_each(|(to, cost)| graph.edges[to].push((from, cost)));
        }
        Self { is_reversible: true, ..Self::new(graph) }
    }

    /// Odd seeds are reversible. The keys are in turn dense codes, sparse ones and packed bytes.
    fn random(seed: u64, most_states: usize) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let states = rng.usize(1..most_states);
        let stride = [Some(1), Some(1 << 40), None][seed as usize % 3];
        let graph = Graph { stride, ..Graph::random(rng, states, 4) };
        if seed % 2 == 1 { Self::both_ways(graph) } else { Self::new(graph) }
    }

    /// Blocks of a few keys, runs of a few blocks, and merges of two runs at a time.
    fn search(&self, folder: &Path) -> Search<'_, Self> {
        let tiny =
            Thresholds { parallel_width: 2, spill_block: 16, spill_buffer: 32, ..<_>::default() };
        Search::new(self).spill(folder).description("a graph").thresholds(tiny).threads(3)
    }

    fn widths(&self) -> Vec<u64> {
        oracle::levels(&self.graph).iter().map(|level| level.len() as u64).collect()
    }
}

impl Puzzle for Spilled {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        self.graph.start()
    }
    fn starts(&self) -> Vec<usize> {
        self.graph.starts()
    }
    fn moves(&self, from: &usize, emit: &mut impl FnMut(usize, usize)) {
        (self.on_moves)(*from);
        self.graph.moves(from, emit);
    }
    fn is_goal(&self, state: &usize) -> bool {
        self.graph.is_goal(state)
    }
    fn cost(&self, from: &usize, step: &usize) -> Option<u64> {
        self.graph.cost(from, step)
    }
    fn codec(&self) -> Option<impl Codec<usize>> {
        self.graph.codec()
    }
    fn packer(&self) -> Option<impl Packer<usize>> {
        Some(Padded)
    }
    fn is_reversible(&self) -> bool {
        self.is_reversible
    }
}

/// Keys of 0 to 20 bytes, many of which are alike in the first eight or differ in zeros at the end.
struct Padded;

impl Packer<usize> for Padded {
    fn pack(&self, &state: &usize, bytes: &mut Vec<u8>) {
        bytes.extend(std::iter::repeat_n(0, state % 16));
        bytes.extend((state / 16).to_string().trim_start_matches('0').bytes());
    }
    fn unpack(&self, bytes: &[u8]) -> Option<usize> {
        let (zeros, digits) = bytes.split_at(bytes.iter().take_while(|&&byte| byte == 0).count());
        let high = digits.iter().fold(0, |high, digit| high * 10 + usize::from(digit - b'0'));
        Some(high * 16 + zeros.len())
    }
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    entries.map(|e| (e.file_name().into_string().unwrap(), fs::read(e.path()).unwrap())).collect()
}

fn limit(census: &Census) -> Option<Limit> {
    if let End::GaveUp(stop) = census.end { Some(stop.limit) } else { None }
}

/// The fault, once it is seen to name `path`.
#[track_caller]
fn refusal<T: std::fmt::Debug>(result: Result<T, Error>, path: &Path) -> SpillFault {
    let Err(Error::Spill(error)) = result else { panic!("{result:?}") };
    assert!(error.path == path && error.to_string().contains(path.to_str().unwrap()), "{error}");
    error.fault
}

fn chain(moves: usize) -> Spilled {
    Spilled::new(Graph { stride: Some(1), ..Graph::chain(moves) })
}

#[test]
fn counts_and_lengths_are_the_oracles_and_no_file_is_left() {
    let folder = tempdir().unwrap();
    for seed in 0..42 {
        let puzzle = Spilled::random(seed, if seed < 30 { 40 } else { 6_000 });
        let search = puzzle.search(folder.path());
        let census = search.census().unwrap();
        assert_eq!((census.by_depth, census.end), (puzzle.widths(), End::Exhausted), "{seed}");
        let solved = search.solve();
        let length = oracle::replayed(&puzzle.graph, &solved);
        assert_eq!(length, oracle::least_cost(&puzzle.graph), "{seed}");
        if seed % 5 == 0 {
            assert_eq!(search.threads(1).thresholds(<_>::default()).solve(), solved, "{seed}");
        }
        assert_eq!(files(folder.path()), BTreeMap::new(), "{seed}");
    }
}

/// Moves lead to near states, so most successors go through the bitmap of a range of codes.
#[test]
fn moves_within_a_range_of_codes_are_counted_rightly() {
    let (folder, rng, states) = (tempdir().unwrap(), &mut Rng::with_seed(1), 30_000);
    let mut edges = Vec::new();
    for from in 0..states {
        let near = [1, 2, 3].map(|_| (from + rng.usize(..40)) % states);
        edges.extend(near.into_iter().chain([rng.usize(..states)]).map(|to| (from, to)));
    }
    for stride in [1, 37, 1 << 14] {
        let graph = Graph { stride: Some(stride), ..Graph::plain(edges.clone()) };
        for puzzle in [Spilled::new(graph.clone()), Spilled::both_ways(graph)] {
            let census = Search::new(&puzzle).spill(folder.path()).census().unwrap();
            assert_eq!(census.by_depth, puzzle.widths(), "{stride}");
        }
    }
}

#[test]
fn it_leaves_from_the_start_that_it_is_given() {
    let (folder, puzzle) = (tempdir().unwrap(), chain(5));
    let search = puzzle.search(folder.path()).starting_at(&3);
    assert_eq!(search.census().unwrap().states(), 3);
    assert_eq!(search.solve().unwrap().solved().unwrap().states, [3, 4, 5]);
}

#[test]
fn limits_and_cuts_end_it_as_they_do_in_memory() {
    type Setting<'a> = &'a dyn Fn(Search<'_, Spilled>) -> Search<'_, Spilled>;
    for seed in 0..12 {
        let puzzle = Spilled::random(seed, 200);
        let (depth, states) = (seed % 5, 3 + seed * 9);
        let settings: [Setting<'_>; 3] =
            [&|s| s.depth(depth), &|s| s.max_depth(depth), &|s| s.max_states(states)];
        for set in settings {
            let ending = |search| {
                let census = set(search).census().unwrap();
                (limit(&census), census.end == End::Cut, census.by_depth)
            };
            let on_disk = ending(puzzle.search(tempdir().unwrap().path()));
            assert_eq!(on_disk, ending(Search::new(&puzzle)), "{seed}");
        }
        let ending = |search: Search<'_, _>| match search.max_depth(depth).solve().unwrap() {
            Outcome::Solved(solution) => Ok(Some(solution.cost)),
            Outcome::Impossible(_) => Ok(None),
            Outcome::GaveUp(stop) => Err((stop.limit, stop.proved)),
        };
        let in_memory = ending(Search::new(&puzzle).engine(Engine::Packed));
        assert_eq!(ending(puzzle.search(tempdir().unwrap().path())), in_memory, "{seed}");
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_gives_the_answer_of_one_that_is_not() {
    for seed in 0..6 {
        let (folder, puzzle) = (tempdir().unwrap(), Spilled::random(seed, 3_000));
        let search = puzzle.search(folder.path());
        let mut limits = (1..).map(|power| 3u64.pow(power));
        let census = limits.find_map(|states| {
            let census = search.clone().max_states(states).census().unwrap();
            assert!(puzzle.widths().starts_with(&census.by_depth), "{seed}");
            limit(&census).is_none().then_some(census)
        });
        assert_eq!(census.unwrap().by_depth, puzzle.widths(), "{seed}");
        let mut outcomes = (0..).map(|depth| search.clone().max_depth(depth).solve().unwrap());
        let outcome = outcomes.find(|outcome| !matches!(outcome, Outcome::GaveUp(_))).unwrap();
        let states =
            |outcome: Outcome<_>| outcome.solved().map(|s: search_runner::Solution<_, _>| s.states);
        assert_eq!(states(outcome), states(search.solve().unwrap()), "{seed}");
    }
}

#[test]
fn resuming_expands_no_level_again_but_the_last() {
    let (folder, cancel) = (tempdir().unwrap(), Cancel::new());
    let expansions = Arc::new(Mutex::new([0; 31]));
    let (counter, stop, armed) = (expansions.clone(), cancel.clone(), folder.path().join(MANIFEST));
    let count = move |state: usize| {
        counter.lock().unwrap()[state] += 1;
        if state == 20 && armed.exists() {
            stop.cancel();
        }
    };
    let puzzle = Spilled { on_moves: Box::new(count), ..chain(30) };
    let stopped = puzzle.search(folder.path()).cancelled_by(&cancel).census().unwrap();
    assert_eq!((limit(&stopped), stopped.depth()), (Some(Limit::Cancelled), 19));
    *expansions.lock().unwrap() = [0; 31];
    assert_eq!(puzzle.search(folder.path()).census().unwrap().by_depth, [1; 31]);
    // The fingerprint expands all the states of a chain alike.
    let expansions = *expansions.lock().unwrap();
    assert!(expansions[1..19].iter().all(|&count| count == expansions[1]), "{expansions:?}");
    assert!(expansions[19..].iter().all(|&count| count > expansions[1]), "{expansions:?}");
}

#[test]
fn a_reversible_census_keeps_two_levels_and_any_other_a_few_files() {
    let names = |puzzle: Spilled| {
        let folder = tempdir().unwrap();
        puzzle.search(folder.path()).max_depth(19).census().unwrap();
        Vec::from_iter(
            files(folder.path()).keys().map(|name| name["puzzle-search.".len()..].to_owned()),
        )
    };
    assert_eq!(names(Spilled::both_ways(chain(30).graph)), ["level-19", "level-20", "manifest"]);
    let expected = ["level-15", "level-16", "level-17", "level-18", "level-19", "level-20"];
    assert_eq!(names(chain(30)), [&expected[..], &["manifest", "seen-14"]].concat());
}

#[test]
fn any_damage_to_any_file_is_refused_by_name_and_nothing_is_changed() {
    let (folder, puzzle, rng) = (tempdir().unwrap(), chain(12), &mut Rng::with_seed(0));
    let search = puzzle.search(folder.path());
    search.clone().max_depth(9).census().unwrap();
    let whole = files(folder.path());
    for (name, bytes) in &whole {
        let path = folder.path().join(name);
        let other = whole.values().find(|other| *other != bytes).unwrap().clone();
        let mut damaged = vec![None, Some(vec![]), Some(other), Some([bytes, &[0][..]].concat())];
        damaged.push(Some(bytes[..bytes.len() - 1].to_vec()));
        for _ in 0..10 {
            let mut bytes = bytes.clone();
            // A greater digit in the manifest's first line is a newer format.
            let at = rng.usize(if name == MANIFEST { 29 } else { 0 }..bytes.len());
            bytes[at] ^= 1 << rng.u8(..8);
            damaged.push(Some(bytes));
        }
        for damaged in damaged {
            damaged.map_or_else(|| fs::remove_file(&path), |d| fs::write(&path, d)).unwrap();
            let before = files(folder.path());
            assert_eq!(refusal(search.census(), &path), SpillFault::Damaged);
            assert_eq!(files(folder.path()), before);
        }
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(search.census().unwrap().by_depth, [1; 13]);
}

#[test]
fn damage_while_it_runs_is_noticed() {
    let folder = tempdir().unwrap();
    let level = folder.path().join("puzzle-search.level-2");
    let path = level.clone();
    let damage = move |state| {
        if let Ok(mut bytes) = fs::read(&path)
            && state == 4
        {
            bytes[8] = 0x55;
            fs::write(&path, bytes).unwrap();
        }
    };
    let puzzle = Spilled { on_moves: Box::new(damage), ..chain(12) };
    assert_eq!(refusal(puzzle.search(folder.path()).census(), &level), SpillFault::Damaged);
}

#[test]
fn the_folder_of_another_search_or_a_newer_release_is_refused() {
    let (folder, puzzle) = (tempdir().unwrap(), chain(12));
    let (path, graph) = (folder.path(), || puzzle.graph.clone());
    puzzle.search(path).max_depth(3).census().unwrap();
    let before = files(path);
    let mut other_rules = graph();
    other_rules.edges[10].push((0, 1));
    for other in [
        Spilled::new(other_rules),
        Spilled::new(Graph { goals: vec![11], ..graph() }),
        Spilled::new(Graph { starts: vec![0, 1], ..graph() }),
        Spilled::new(Graph { stride: Some(2), ..graph() }),
        Spilled::new(Graph { stride: None, ..graph() }),
    ] {
        assert_eq!(refusal(other.search(path).census(), path), SpillFault::OtherInstance);
    }
    let search = puzzle.search(path);
    assert_eq!(refusal(search.clone().description("2").census(), path), SpillFault::OtherInstance);
    assert_eq!(refusal(Search::new(&puzzle).spill(path).census(), path), SpillFault::Undescribed);
    assert_eq!(refusal(search.solve(), path), SpillFault::OtherQuestion);
    assert_eq!(refusal(search.clone().depth(2).census(), path), SpillFault::OtherQuestion);
    assert_eq!(files(path), before);

    assert!(before[MANIFEST].starts_with(b"puzzle-search spill format 2\n"));
    fs::write(path.join(MANIFEST), "puzzle-search spill format 3\nanything").unwrap();
    assert_eq!(refusal(search.census(), &path.join(MANIFEST)), SpillFault::NewerFormat(3));
}

/// The fingerprint's sample is used up by the many starts, so only the saved levels show a change.
#[test]
fn a_change_far_from_the_start_is_not_missed() {
    let edges = (3_000..3_010).map(|from| (from, from + 1)).chain([(2_999, 3_000)]);
    let graph = Graph { starts: (0..3_000).collect(), ..Graph::plain(edges) };
    let (folder, puzzle) = (tempdir().unwrap(), Spilled::new(graph.clone()));
    let path = folder.path();
    assert!(matches!(puzzle.search(path).max_depth(5).solve(), Ok(Outcome::GaveUp(_))));

    let mut other_rules = Spilled::new(graph.clone());
    other_rules.graph.edges[3_005].push((3_010, 1));
    assert_eq!(refusal(other_rules.search(path).solve(), path), SpillFault::OtherInstance);
    let nearer_goal = Spilled::new(Graph { goals: vec![3_002], ..graph });
    assert_eq!(oracle::replayed(&nearer_goal.graph, &nearer_goal.search(path).solve()), Some(3));
}

#[test]
fn an_answer_that_is_kept_is_given_again_without_a_search() {
    let (folder, puzzle) = (tempdir().unwrap(), chain(12));
    let search = puzzle.search(folder.path()).keep_answer();
    let [first, second] = [(); 2].map(|()| search.solve().unwrap().solved().unwrap());
    assert_eq!((first.stats.expanded, second.stats.expanded), (12, 0));
    assert_eq!(first.states, second.states);
    search_runner::discard_answer(folder.path()).unwrap();
    assert_eq!(files(folder.path()), BTreeMap::new());

    search.clone().max_depth(3).census().unwrap();
    let unfinished = files(folder.path());
    search_runner::discard_answer(folder.path()).unwrap();
    assert_eq!(files(folder.path()), unfinished);
}

#[test]
fn a_folder_in_use_is_refused() {
    let (folder, second) = (tempdir().unwrap(), Arc::new(Mutex::new(None)));
    let (path, result) = (folder.path().to_owned(), second.clone());
    let intrude = move |_| {
        if path.join(MANIFEST).exists() {
            *result.lock().unwrap() = Some(chain(3).search(&path).census());
        }
    };
    let puzzle = Spilled { on_moves: Box::new(intrude), ..chain(3) };
    assert_eq!(puzzle.search(folder.path()).census().unwrap().by_depth, [1; 4]);
    assert_eq!(refusal(second.lock().unwrap().take().unwrap(), folder.path()), SpillFault::InUse);
}

#[test]
fn it_deletes_only_its_own_files() {
    let (folder, puzzle) = (tempdir().unwrap(), chain(5));
    for name in ["manifest", "level-1", "puzzle-search.level-1.bak", "puzzle-search.level-01"] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    let before = files(folder.path());
    puzzle.search(folder.path()).max_depth(2).census().unwrap();
    for left_by_a_kill in ["level-4", "seen-3", "successors", "next-manifest"] {
        fs::write(folder.path().join(format!("puzzle-search.{left_by_a_kill}")), "half").unwrap();
    }
    assert_eq!(puzzle.search(folder.path()).census().unwrap().states(), 6);
    assert_eq!(files(folder.path()), before);
}

#[test]
fn progress_shows_the_depth_the_states_and_the_disk() {
    let (folder, most) = (tempdir().unwrap(), Arc::new([0; 3].map(AtomicU64::new)));
    let slow = |_| std::thread::sleep(Duration::from_millis(2));
    let puzzle = Spilled { on_moves: Box::new(slow), ..Spilled::new(Graph::chain(6)) };
    let seen = most.clone();
    let search = puzzle.search(folder.path()).on_progress(move |progress| {
        let figures = [progress.depth, progress.stats.visited, progress.disk_bytes];
        seen.iter().zip(figures).for_each(|(most, figure)| _ = most.fetch_max(figure, Relaxed));
    });
    search.census().unwrap();
    assert!(most.iter().all(|figure| figure.load(Relaxed) >= 4), "{most:?}");
}

#[test]
fn a_false_claim_to_be_reversible_is_caught() {
    let cycle = Graph::plain([(0, 1), (1, 2), (2, 3), (3, 0)]);
    assert_eq!(conform(&Spilled::both_ways(cycle.clone())), Ok(()));
    let puzzle = Spilled { is_reversible: true, ..Spilled::new(cycle) };
    assert_eq!(conform(&puzzle).unwrap_err().law, Law::Reversible);
    let census = puzzle.search(tempdir().unwrap().path()).census();
    assert!(matches!(census, Err(Error::BrokenLaw(why)) if why.contains("undone")), "{census:?}");
}

#[test]
fn what_it_cannot_answer_is_refused_before_the_folder_is_made() {
    let (parent, puzzle) = (tempdir().unwrap(), chain(3));
    let folder = parent.path().join("levels");
    let (search, no_keys) = (puzzle.search(&folder), Graph::chain(3));
    let with_costs = Spilled::new(Graph::weighted(&[(0, 1, 5)]));
    for error in [
        search.solutions().err(),
        search.reach().err(),
        search.distances().err(),
        search.find().err(),
        search.steps(Strategy::BreadthFirst).err(),
        with_costs.search(&folder).solve().err(),
        Search::new(&no_keys).spill(&folder).census().err(),
    ] {
        assert!(matches!(error, Some(Error::Conflict(_))), "{error:?}");
    }
    assert!(matches!(search.engine(Engine::Bfs).census(), Err(Error::Unsuited { .. })));
    assert!(!folder.exists());
}
