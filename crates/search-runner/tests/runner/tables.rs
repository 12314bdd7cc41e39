//! Pattern tables and their cache. A process loads each table once, so every run that must read
//! the cache is a process of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use search_core::{Pattern, Puzzle, Tables};
use search_runner::{Cancel, Engine, Limit, Outcome, Search, Thresholds};

use crate::graph::{Graph, WEIGHERS};
use crate::oracle::{least_cost, replayed};
use crate::subprocess;

const SIDE: u8 = 100;

/// Walk to the corner of a field. Only a table tells how far it is along each axis.
struct Field {
    start: [u8; 2],
    axis: Axis,
}

struct Axis {
    name: &'static str,
    searched: AtomicBool,
    /// Thrown as soon as the table is being filled.
    cancel: Cancel,
}

fn beside(at: u8) -> impl Iterator<Item = u8> {
    [at + 1, at.wrapping_sub(1)].into_iter().filter(|&next| next < SIDE)
}

impl Field {
    fn new(name: &'static str, start: [u8; 2]) -> Self {
        Self { start, axis: Axis { name, searched: AtomicBool::new(false), cancel: Cancel::new() } }
    }
}

impl Puzzle for Field {
    type State = [u8; 2];
    type Move = [u8; 2];

    fn start(&self) -> [u8; 2] {
        self.start
    }
    fn moves(&self, &[x, y]: &[u8; 2], emit: &mut impl FnMut([u8; 2], [u8; 2])) {
        beside(x).map(|x| [x, y]).chain(beside(y).map(|y| [x, y])).for_each(|to| emit(to, to));
    }
    fn is_goal(&self, &at: &[u8; 2]) -> bool {
        at == [0, 0]
    }
    fn heuristic(&self, _: &[u8; 2]) -> Option<u64> {
        Some(0)
    }
    fn table_heuristic(&self, tables: &impl Tables) -> Option<impl Fn(&[u8; 2]) -> u64 + Sync> {
        let table = tables.get(&self.axis)?;
        Some(move |at: &[u8; 2]| at.iter().map(|&at| u64::from(table[usize::from(at)])).sum())
    }
}

impl Puzzle for Axis {
    type State = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        0
    }
    fn moves(&self, &from: &u8, emit: &mut impl FnMut(u8, u8)) {
        self.searched.store(true, Relaxed);
        self.cancel.cancel();
        beside(from).for_each(|to| emit(to, to));
    }
    fn is_goal(&self, _: &u8) -> bool {
        false
    }
    fn rules_version(&self) -> Option<&str> {
        Some("axis 1")
    }
}

impl Pattern for Axis {
    fn name(&self) -> String {
        self.name.to_owned()
    }
    fn entries(&self) -> usize {
        SIDE.into()
    }
    fn entry(&self, &at: &u8) -> usize {
        at.into()
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// In a process that [`start`] started, this uses the folder that it was given and reports.
#[test]
fn a_hard_search_is_finished_by_a_table() {
    let own = tempfile::tempdir().unwrap();
    let folder = subprocess::task().map_or_else(|| own.path().to_owned(), PathBuf::from);
    let field = Field::new("axis", [70, 80]);
    let search = Search::new(&field).cache_folder(folder).engine(Engine::IdaStar);
    let solution = search.solve().unwrap().solved().unwrap();
    let first = (0..70).rev().map(|x| [x, 80]).chain((0..80).rev().map(|y| [0, y]));
    assert_eq!(solution.moves, first.collect::<Vec<_>>());
    println!("filled: {}", field.axis.searched.into_inner());
}

fn start(folder: &Path) -> Child {
    subprocess::start("tables::a_hard_search_is_finished_by_a_table", folder.to_str().unwrap())
}

/// Whether the run had to fill the table.
fn filled(run: Child) -> bool {
    subprocess::finish(run).contains("filled: true")
}

#[test]
fn a_cached_table_is_reused_and_a_damaged_one_is_filled_again() {
    let folder = tempfile::tempdir().unwrap();
    assert!(filled(start(folder.path())));
    assert!(!filled(start(folder.path())));
    let [file] = &files(folder.path())[..] else { panic!("one table makes one file") };
    let whole = fs::read(file).unwrap();
    let mut flipped = whole.clone();
    flipped[35] = 200;
    for damaged in [&flipped[..], &whole[..50], &[], &vec![0; whole.len()]] {
        fs::write(file, damaged).unwrap();
        assert!(filled(start(folder.path())));
        assert_eq!(fs::read(file).unwrap(), whole);
    }
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_answer() {
    // Permissions would not stop a superuser, but a file in place of a folder does, and the reverse.
    let folder = tempfile::tempdir().unwrap();
    assert!(filled(start(folder.path())));
    let file = files(folder.path()).remove(0);
    assert!(filled(start(&file.join("below"))));
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    assert!(filled(start(folder.path())));
    assert_eq!(files(folder.path()), [file]);
}

#[test]
fn processes_may_fill_one_cache_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [(); 3].map(|()| start(folder.path()));
    assert!(runs.map(filled).contains(&true));
    assert_eq!(files(folder.path()).len(), 1);
    assert!(!filled(start(folder.path())));
}

#[test]
fn searches_side_by_side_fill_a_table_once() {
    let folder = tempfile::tempdir().unwrap();
    let fields = [(); 4].map(|()| Field::new("side by side", [70, 80]));
    std::thread::scope(|scope| {
        for field in &fields {
            let search = Search::new(field).cache_folder(folder.path()).engine(Engine::AStar);
            scope.spawn(move || assert_eq!(search.solve().unwrap().solved().unwrap().cost, 150));
        }
    });
    assert_eq!(fields.iter().filter(|field| field.axis.searched.load(Relaxed)).count(), 1);
}

#[test]
fn an_easy_search_does_not_wait_for_a_table() {
    let (folder, field) = (tempfile::tempdir().unwrap(), Field::new("easy", [2, 3]));
    for engine in [Engine::Auto, Engine::AStar, Engine::IdaStar] {
        let search = Search::new(&field).cache_folder(folder.path()).engine(engine);
        assert_eq!(search.solve().unwrap().solved().unwrap().cost, 5);
    }
    assert!(!field.axis.searched.into_inner());
}

#[test]
fn a_table_whose_filling_was_cancelled_is_not_kept() {
    let (folder, field) = (tempfile::tempdir().unwrap(), Field::new("cancelled", [70, 80]));
    let search = Search::new(&field).cache_folder(folder.path());
    let outcome = search.clone().cancelled_by(&field.axis.cancel).solve();
    assert!(matches!(outcome, Ok(Outcome::GaveUp(stop)) if stop.limit == Limit::Cancelled));
    assert!(files(folder.path()).is_empty());
    assert_eq!(search.solve().unwrap().solved().unwrap().cost, 150);
    assert_eq!(files(folder.path()).len(), 1);
}

/// The table of [`a_hard_search_is_finished_by_a_table`], in the first format.
const VERSION_1: (&str, &[u8]) = ("axis-850f86fa.table", include_bytes!("version-1.table"));

#[test]
fn a_table_in_an_older_format_is_filled_again_and_replaced() {
    let (name, first) = VERSION_1;
    let entries = &first[..first.len() - 4];
    let second =
        [entries, &crc32fast::hash(&[b"axis", entries, &[2]].concat()).to_le_bytes()].concat();
    for old in [first, &second] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        fs::write(&file, old).unwrap();
        assert!(filled(start(folder.path())));
        assert!(!filled(start(folder.path())));
        assert_eq!(files(folder.path()), [file]);
    }
}

/// Both patterns have one name and one size, and the first one's table would mislead the second.
#[test]
fn a_table_is_not_read_for_another_instance_or_without_a_description() {
    let folder = tempfile::tempdir().unwrap();
    let at_once = Thresholds { small_search: 0, hard_search: 0, ..Thresholds::default() };
    let ring = (0..40).map(|from| (from, from + 1));
    let long = Graph::plain(ring.clone().chain([(0, 20)])).with_table("edited".to_owned());
    let short = Graph::plain(ring.chain([(0, 20), (1, 39)])).with_table("edited".to_owned());
    for descriptions in [[None, None], [Some("long"), Some("short")]] {
        for ((graph, length), description) in
            [(&long, 21), (&short, 3)].into_iter().zip(descriptions)
        {
            let search = Search::new(graph).cache_folder(folder.path()).thresholds(at_once);
            let search = description.into_iter().fold(search, Search::description);
            assert_eq!(replayed(graph, &search.engine(Engine::IdaStar).solve()), Some(length));
        }
        assert_eq!(files(folder.path()).len(), usize::from(descriptions[0].is_some()));
    }
}

#[test]
fn a_table_is_used_by_a_puzzle_that_has_no_heuristic_of_its_own() {
    let graph =
        Graph { estimates: None, sources: None, ..Graph::wide(3) }.with_table("alone".to_owned());
    let blind = Graph { pattern: None, ..graph.clone() };
    let [with, without] =
        [&graph, &blind].map(|graph| Search::new(graph).solve().unwrap().solved().unwrap());
    assert_eq!(with.cost, without.cost);
    assert!(
        with.stats.visited * 20 < without.stats.visited,
        "{:?} {:?}",
        with.stats,
        without.stats
    );
}

#[test]
fn a_table_holds_costs_so_free_moves_do_not_make_it_overestimate() {
    let folder = tempfile::tempdir().unwrap();
    let at_once = Thresholds { small_search: 0, hard_search: 0, ..Thresholds::default() };
    for seed in 0..200 {
        let graph = Graph::small(seed).priced(&mut Rng::with_seed(seed), &[0, 0, 0, 1, 2, 300]);
        let graph = graph.with_table(format!("costs {seed}"));
        for engine in WEIGHERS {
            let search = Search::new(&graph)
                .cache_folder(folder.path())
                .description("a graph")
                .thresholds(at_once);
            let outcome = search.engine(engine).solve();
            assert_eq!(replayed(&graph, &outcome), least_cost(&graph), "seed {seed}, {engine}");
        }
    }
    assert!(files(folder.path()).len() > 100);
}
