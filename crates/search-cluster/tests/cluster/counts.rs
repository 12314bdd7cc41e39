//! A cluster's census against a plain search and against one process, with and without limits.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use search_cluster::Cluster;
use search_runner::{Cancel, Census, End, Engine, Limit};

use crate::graph::{Form, Graph};
use crate::loopback::{described, hosts, is_worker, together};

/// The limit that was met, and the last complete depth.
fn stop(census: &Census) -> Option<(Limit, Option<u64>)> {
    if let End::GaveUp(stop) = census.end { Some((stop.limit, stop.proved)) } else { None }
}

#[test]
fn any_number_of_processes_and_threads_count_what_a_plain_search_does() {
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..60 {
        let (graph, count) = (Graph::random(&mut random), random.usize(1..5));
        let threads = Vec::from_iter((0..count).map(|_| random.usize(1..4)));
        let (rules, engine) = (graph.rules(), [Engine::Auto, Engine::Hashed][random.usize(..2)]);
        let reports = together(count, |index, cluster| {
            cluster.census(&described(&rules).engine(engine).threads(threads[index])).unwrap()
        });
        for report in &reports {
            assert_eq!(report.census.by_depth, graph.levels(), "{graph:?} on {threads:?}");
            assert_eq!(report.census.end, End::Exhausted);
            assert_eq!(report.census.stats.visited, report.census.states());
        }
        assert_eq!(reports.iter().map(|r| r.held).sum::<u64>(), reports[0].census.states());
    }
}

#[test]
fn limits_on_depth_and_states_end_it_where_they_end_one_process() {
    let mut random = fastrand::Rng::with_seed(15);
    for _ in 0..80 {
        let graph = Graph::random(&mut random);
        let (rules, levels) = (graph.rules(), graph.levels());
        let mut search = described(&rules).threads(random.usize(1..3));
        let depth = random.usize(..=levels.len());
        let states = levels[..depth].iter().sum::<u64>().saturating_sub(random.u64(..2));
        search = match random.u8(..4) {
            0 => search.depth(depth as u64),
            1 => search.max_depth(depth as u64),
            2 => search.max_states(states),
            _ => search.max_states(states).depth(random.u64(..=depth as u64)),
        };
        let alone = search.census().unwrap();
        for report in together(random.usize(2..4), |_, cluster| cluster.census(&search).unwrap()) {
            let census = report.census;
            assert_eq!((&census.by_depth, stop(&census)), (&alone.by_depth, stop(&alone)));
            assert_eq!(census.end == End::Cut, alone.end == End::Cut, "{graph:?}");
        }
    }
}

#[test]
fn a_cancellation_in_one_process_at_any_moment_leaves_all_with_complete_levels() {
    let (mut random, mut stopped) = (fastrand::Rng::with_seed(16), 0);
    let graph = Graph::of(20_000, Form::Codes(1));
    let levels = graph.levels();
    for _ in 0..30 {
        let (cancel, last) = (Cancel::new(), random.u64(..graph.size));
        let effect = |state| {
            if state == last && is_worker() {
                cancel.cancel();
            }
        };
        let rules = graph.with(&effect);
        let reports = together(3, |index, cluster| {
            let search = described(&rules).threads(2);
            let search = if index == 1 { search.cancelled_by(&cancel) } else { search };
            cluster.census(&search).unwrap().census
        });
        assert!(reports.iter().all(|census| *census == reports[0]), "{reports:?}");
        let census = &reports[0];
        assert!(levels.starts_with(&census.by_depth));
        match stop(census) {
            Some(stop) => assert_eq!(stop, (Limit::Cancelled, Some(census.depth()))),
            None => assert_eq!(census.by_depth, levels),
        }
        stopped += usize::from(stop(census).is_some());
    }
    assert!(stopped > 15, "{stopped}");
}

#[test]
fn the_timeout_holds_while_it_waits_for_the_others() {
    let rules = Graph::of(100, Form::Packed).rules();
    let search = described(&rules).timeout(Duration::from_millis(100));
    let census = Cluster::new(&hosts(2), 0).unwrap().census(&search).unwrap().census;
    assert_eq!((stop(&census), census.states()), (Some((Limit::Time, None)), 0));
}

#[test]
fn a_process_that_is_busy_for_longer_than_the_peer_timeout_is_not_lost() {
    let (graph, has_slept) = (Graph::of(1000, Form::Codes(1)), AtomicBool::new(false));
    let effect = |_| {
        if is_worker() && !has_slept.swap(true, Relaxed) {
            sleep(Duration::from_secs(3));
        }
    };
    let rules = graph.with(&effect);
    for report in together(2, |_, cluster| {
        cluster.peer_timeout(Duration::from_secs(2)).census(&described(&rules).threads(1))
    }) {
        assert_eq!(report.unwrap().census.by_depth, graph.levels());
    }
    assert!(has_slept.into_inner());
}
