//! Every limit on every engine ends in giving up, and what was proved by then is true.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use search_core::from_fn;
use search_runner::{Cancel, End, Engine, Error, GaveUp, Limit, Outcome, Search, Storage};

use crate::endless::Endless;
use crate::graph::{COUNTERS, Graph};
use crate::oracle::{least_cost, replayed};
use crate::subprocess;

type Limited = Search<'static, Endless>;

/// How each engine gives up solving and counting, on one thread and on several.
fn stops(puzzle: &'static Endless, limited: impl Fn(Limited) -> Limited) -> Vec<GaveUp> {
    let mut stops = Vec::new();
    for (&engine, threads) in Engine::ALL.iter().flat_map(|engine| [(engine, 1), (engine, 3)]) {
        let search = || limited(Search::new(puzzle).engine(engine).threads(threads));
        match search().solve() {
            Ok(Outcome::GaveUp(stop)) => stops.push(stop),
            other => panic!("{engine}: {other:?}"),
        }
        if COUNTERS.contains(&engine) {
            match search().census().unwrap().end {
                End::GaveUp(stop) => stops.push(stop),
                other => panic!("{engine}: {other:?}"),
            }
        }
    }
    stops
}

fn all_stop_at(limit: Limit, limited: impl Fn(Limited) -> Limited) {
    for puzzle in [&Endless::TREE, &Endless { forks: false, capable: true }] {
        for stop in stops(puzzle, &limited) {
            assert_eq!(stop.limit, limit, "{stop:?}");
        }
    }
}

#[test]
fn every_engine_stops_at_the_time_limit() {
    for time in [Duration::ZERO, Duration::from_millis(10)] {
        all_stop_at(Limit::Time, |search| search.timeout(time));
    }
}

#[test]
fn every_engine_stops_soon_after_the_state_limit() {
    for most in [0, 1, 100, 50_000] {
        all_stop_at(Limit::States, |search| search.max_states(most));
        for stop in stops(&Endless::TREE, |search| search.max_states(most)) {
            assert!((most + 1..most + 1000).contains(&stop.stats.visited), "{stop:?}");
        }
    }
}

#[test]
fn every_engine_stops_at_the_depth_limit_having_searched_that_depth() {
    for depth in [0, 1, 14] {
        for stop in stops(&Endless::TREE, |search| search.max_depth(depth)) {
            assert_eq!((stop.limit, stop.proved), (Limit::Depth, Some(depth)), "{stop:?}");
        }
    }
}

#[test]
fn every_engine_stops_when_cancelled_before_it_starts() {
    let cancel = Cancel::new();
    cancel.cancel();
    all_stop_at(Limit::Cancelled, |search| search.cancelled_by(&cancel));
}

#[test]
fn every_engine_reports_progress_and_stops_when_cancelled_midway() {
    all_stop_at(Limit::Cancelled, |search| {
        let cancel = Cancel::new();
        search.cancelled_by(&cancel).on_progress(move |progress| {
            if progress.stats.visited > 10_000 {
                let best_first =
                    matches!(progress.stats.engine, Some(Engine::Dijkstra | Engine::AStar));
                assert!(best_first || progress.depth > 0, "{progress:?}");
                cancel.cancel();
            }
        })
    });
}

#[test]
fn progress_names_the_engine_at_work() {
    let engines = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&engines);
    let search = Search::new(&Endless::TREE).engine(Engine::Packed).max_states(5000);
    search.on_progress(move |now| log.lock().unwrap().push(now.stats.engine)).census().unwrap();
    let mut engines = engines.lock().unwrap();
    engines.dedup();
    assert_eq!(*engines, [Some(Engine::Packed)]);
}

#[cfg(target_os = "linux")]
#[test]
fn every_engine_stops_near_the_memory_limit() {
    const LIMIT: u64 = 48 << 20;
    let Some(task) = subprocess::task() else {
        let solving = Engine::ALL.iter().map(|engine| format!("solve {engine}"));
        for task in solving.chain(COUNTERS.map(|engine| format!("count {engine}"))) {
            let name = "limits::every_engine_stops_near_the_memory_limit";
            subprocess::finish(subprocess::start(name, &task));
        }
        return;
    };
    let (verb, name) = task.split_once(' ').unwrap();
    let engine = *Engine::ALL.iter().find(|engine| engine.to_string() == name).unwrap();
    // IDA* holds only its path, and `auto` would pick it for a tree that has a heuristic.
    let puzzle = Endless { forks: true, capable: engine != Engine::Auto };
    let before = subprocess::memory("VmRSS:");
    let stop = match (verb, engine) {
        (_, Engine::IdaStar) => {
            match Search::new(&Descending).engine(engine).max_memory(LIMIT).solve().unwrap() {
                Outcome::GaveUp(stop) => stop,
                other => panic!("{other:?}"),
            }
        }
        ("solve", _) => match Search::new(&puzzle).engine(engine).max_memory(LIMIT).solve() {
            Ok(Outcome::GaveUp(stop)) => stop,
            other => panic!("{other:?}"),
        },
        _ => match Search::new(&puzzle).engine(engine).max_memory(LIMIT).census().unwrap().end {
            End::GaveUp(stop) => stop,
            other => panic!("{other:?}"),
        },
    };
    let grown = subprocess::memory("VmHWM:") - before;
    println!("{task} grew by {grown} bytes");
    assert_eq!(stop.limit, Limit::Memory);
    assert!((LIMIT / 4..LIMIT * 5 / 4).contains(&grown));

    /// An endless chain of free moves, whose states own memory that the runner cannot see.
    struct Descending;

    impl search_core::Puzzle for Descending {
        type State = Vec<u64>;
        type Move = ();

        fn start(&self) -> Vec<u64> {
            vec![1; 64]
        }
        fn moves(&self, from: &Vec<u64>, emit: &mut impl FnMut((), Vec<u64>)) {
            emit((), vec![from[0] + 1; 64]);
        }
        fn is_goal(&self, _: &Vec<u64>) -> bool {
            false
        }
        fn cost(&self, _: &Vec<u64>, (): &()) -> Option<u64> {
            Some(0)
        }
        fn heuristic(&self, _: &Vec<u64>) -> Option<u64> {
            Some(0)
        }
    }
}

#[test]
fn a_depth_limit_admits_exactly_the_solutions_within_it() {
    for seed in 0..300 {
        let graph = Graph::small(seed);
        let least = least_cost(&graph);
        for (&engine, depth) in Engine::ALL.iter().flat_map(|e| (0..5).map(move |d| (e, d))) {
            let within = least.filter(|&least| least <= depth.into());
            match Search::new(&graph).engine(engine).max_depth(depth).solve() {
                Ok(Outcome::GaveUp(stop)) => {
                    assert_eq!((stop.limit, within), (Limit::Depth, None), "seed {seed}, {engine}");
                    assert!(stop.proved >= Some(depth), "seed {seed}, {engine}");
                    assert!(least.is_none() || stop.proved.map(u128::from) < least);
                }
                outcome => {
                    assert_eq!((replayed(&graph, &outcome), within), (least, least), "{engine}");
                }
            }
        }
    }
}

#[test]
fn a_state_limit_admits_exactly_the_searches_within_it() {
    for seed in 0..300 {
        let graph = Graph::small(seed);
        let least = least_cost(&graph);
        for &engine in Engine::ALL {
            let search = Search::new(&graph).engine(engine);
            let outcome = search.solve();
            let needed = match outcome.as_ref().unwrap() {
                Outcome::Solved(solution) => solution.stats.visited,
                Outcome::Impossible(why) => why.stats.visited,
                Outcome::GaveUp(stop) => panic!("{stop}"),
            };
            assert_eq!(search.clone().max_states(needed).solve(), outcome, "seed {seed}, {engine}");
            for most in (0..needed).rev().take(20) {
                let outcome = search.clone().max_states(most).solve();
                let Ok(Outcome::GaveUp(stop)) = outcome else { panic!("{seed}: {outcome:?}") };
                assert_eq!(stop.limit, Limit::States);
                assert!(least.is_none() || stop.proved.map(u128::from) < least, "{seed}: {stop:?}");
            }
        }
    }
}

#[test]
fn the_greatest_limits_are_no_limits() {
    let graph = Graph::chain(3000).capable();
    let graph = Graph { estimates: Some((0..=3000).rev().collect()), ..graph };
    for &engine in Engine::ALL {
        let search = Search::new(&graph).engine(engine).timeout(Duration::MAX).max_depth(u64::MAX);
        let search = search.max_states(u64::MAX).max_memory(u64::MAX);
        assert_eq!(replayed(&graph, &search.solve()), Some(3000), "{engine}");
    }
}

#[test]
fn a_watch_carries_the_limits_to_other_work() {
    let cancel = Cancel::new();
    let watch = Search::new(&Endless::TREE).cancelled_by(&cancel).watch();
    assert_eq!(watch.check(), Ok(()));
    cancel.cancel();
    assert!(matches!(watch.check(), Err(Error::GaveUp(stop)) if stop.limit == Limit::Cancelled));
}

/// It counts calls and not seconds, so a busy machine does not fail it.
#[test]
fn slow_moves_are_not_called_again_and_again_after_the_timeout() {
    const PAUSE: Duration = Duration::from_millis(10);
    let calls = AtomicU32::new(0);
    let slow = from_fn(1_u64, |&n| {
        calls.fetch_add(1, Relaxed);
        std::thread::sleep(PAUSE);
        [2 * n, 2 * n + 1]
    });
    let slow = slow.with_goal(|_| false).with_heuristic(|_| 0);
    let engines =
        Engine::ALL.iter().filter(|e| !matches!(e, Engine::Packed | Engine::Bidirectional));
    for &engine in engines {
        let search = Search::new(&slow).engine(engine).timeout(5 * PAUSE);
        assert!(matches!(search.solve(), Ok(Outcome::GaveUp(stop)) if stop.limit == Limit::Time));
        assert!(calls.swap(0, Relaxed) < 30, "{engine}");
        if COUNTERS.contains(&engine) {
            assert!(matches!(search.census().unwrap().end, End::GaveUp(_)));
            assert!(calls.swap(0, Relaxed) < 30, "{engine}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_memory_limit_leaves_the_host_program_alone() {
    if subprocess::task().is_none() {
        subprocess::finish(subprocess::start(
            "limits::a_memory_limit_leaves_the_host_program_alone",
            "host",
        ));
        return;
    }
    let open_files = rustix::process::Resource::Nofile;
    let limit =
        rustix::process::Rlimit { current: Some(200), ..rustix::process::getrlimit(open_files) };
    rustix::process::setrlimit(open_files, limit).unwrap();
    // Halfway through, another thread takes 200 MB and keeps it.
    let taken = Mutex::new(Vec::new());
    let puzzle = from_fn(0, |&at| {
        if at == 1_500 {
            std::thread::scope(|scope| {
                _ = scope.spawn(|| taken.lock().unwrap().resize(200 << 20, 1_u8))
            });
        }
        (at < 2_999).then_some(at + 1)
    });
    let census = Search::new(&puzzle).max_memory(50 << 20).census().unwrap();
    assert_eq!((census.states(), census.end), (3_000, End::Exhausted));
    assert_eq!(rustix::process::getrlimit(open_files), limit);
}

/// A line of states that take 64 KiB each, and four bytes when they are packed.
struct Bulky {
    has_costs: bool,
}

impl search_core::Packer<Vec<u32>> for &Bulky {
    fn pack(&self, state: &Vec<u32>, bytes: &mut Vec<u8>) {
        bytes.extend(state[0].to_le_bytes());
    }
    fn unpack(&self, bytes: &[u8]) -> Option<Vec<u32>> {
        Some(vec![u32::from_le_bytes(bytes.try_into().ok()?); 1 << 14])
    }
}

impl search_core::Puzzle for Bulky {
    type State = Vec<u32>;
    type Move = ();

    fn start(&self) -> Vec<u32> {
        vec![1; 1 << 14]
    }
    fn moves(&self, from: &Vec<u32>, emit: &mut impl FnMut((), Vec<u32>)) {
        emit((), vec![from[0] % 2_000 + 1; 1 << 14]);
    }
    fn is_goal(&self, _: &Vec<u32>) -> bool {
        false
    }
    fn cost(&self, _: &Vec<u32>, (): &()) -> Option<u64> {
        self.has_costs.then_some(2)
    }
    fn packer(&self) -> Option<impl search_core::Packer<Vec<u32>>> {
        Some(self)
    }
}

#[test]
fn a_few_states_that_only_fit_when_packed_are_packed() {
    const NAME: &str = "limits::a_few_states_that_only_fit_when_packed_are_packed";
    let Some(task) = subprocess::task() else {
        for task in ["moves", "costs"] {
            subprocess::finish(subprocess::start(NAME, task));
        }
        return;
    };
    let puzzle = Bulky { has_costs: task == "costs" };
    match Search::new(&puzzle).max_memory(96 << 20).solve() {
        Ok(Outcome::Impossible(why)) => {
            assert_eq!((why.stats.visited, why.stats.storage), (2_000, Some(Storage::Bytes)));
        }
        other => panic!("{:?}", other.map(|outcome| outcome.into_result().err())),
    }
}
