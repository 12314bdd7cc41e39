//! The census, and what is built on it: `visit`, `reach` and `least`.

use std::ops::ControlFlow;

use search_runner::{Census, End, Engine, Error, Limit, Search};

use crate::endless::Endless;
use crate::engines::STRIDES;
use crate::graph::{COUNTERS, Graph};
use crate::oracle;

/// The states shown at each depth, which must be those that the census counted.
#[track_caller]
fn shown(search: &Search<'_, Graph>) -> (Vec<Vec<usize>>, End) {
    let mut levels: Vec<Vec<usize>> = Vec::new();
    let census = search.visit(|&state, depth| {
        levels.resize(depth as usize + 1, Vec::new());
        levels[depth as usize].push(state);
        ControlFlow::Continue(())
    });
    let Census { by_depth, end, .. } = census.unwrap();
    assert_eq!(by_depth, levels.iter().map(|level| level.len() as u64).collect::<Vec<_>>());
    assert_eq!(by_depth, search.census().unwrap().by_depth);
    (levels, end)
}

fn limit(end: End) -> Option<Limit> {
    match end {
        End::GaveUp(stop) => Some(stop.limit),
        End::Exhausted | End::Cut => None,
    }
}

#[test]
fn a_census_shows_every_reachable_state_in_the_order_of_a_queue() {
    for seed in 0..500 {
        let graph = Graph { obstruction: Some("ignored".into()), ..Graph::small(seed) };
        for engine in COUNTERS {
            let search = Search::new(&graph).engine(engine);
            assert_eq!(
                shown(&search),
                (oracle::levels(&graph), End::Exhausted),
                "{seed}, {engine}"
            );
            assert_eq!(search.reach().unwrap().states, oracle::levels(&graph).concat());
        }
    }
}

#[test]
fn a_wide_census_keeps_that_order_on_any_threads_and_codes() {
    let graph = Graph::wide(5);
    let expected = (oracle::levels(&graph), End::Exhausted);
    let packed = STRIDES.map(|stride| (Engine::Packed, Some(stride)));
    for (engine, stride) in [(Engine::Bfs, None), (Engine::Hashed, None)].into_iter().chain(packed)
    {
        let graph = Graph { stride, ..graph.clone() };
        for threads in [1, 2, 7] {
            let search = Search::new(&graph).engine(engine).threads(threads);
            assert!(shown(&search) == expected, "{engine}, {stride:?}, {threads}");
        }
    }
}

#[test]
fn a_depth_cuts_a_census_and_a_depth_limit_stops_it() {
    for seed in 0..200 {
        let graph = Graph::small(seed);
        let levels = oracle::levels(&graph);
        for (engine, depth) in
            COUNTERS.into_iter().flat_map(|e| [0, 1, 3, u64::MAX].map(|d| (e, d)))
        {
            let kept = &levels[..=(levels.len() as u64 - 1).min(depth) as usize];
            let more = kept.len() < levels.len();
            let search = Search::new(&graph).engine(engine);
            let cut = (kept.to_vec(), if more { End::Cut } else { End::Exhausted });
            assert_eq!(shown(&search.clone().depth(depth)), cut, "{seed}, {engine}");
            assert_eq!(shown(&search.clone().depth(depth).max_depth(depth)), cut);
            let (found, end) = shown(&search.max_depth(depth));
            assert_eq!((&found[..], limit(end)), (kept, more.then_some(Limit::Depth)));
        }
    }
}

#[test]
fn states_beyond_the_cut_do_not_count_towards_the_state_limit() {
    for engine in COUNTERS {
        let search = Search::new(&Endless::TREE).engine(engine).depth(11);
        let census = search.clone().max_states(4095).census().unwrap();
        assert_eq!((census.states(), census.depth(), census.end), (4095, 11, End::Cut), "{engine}");
        let census = search.max_states(4094).census().unwrap();
        assert_eq!((census.depth(), limit(census.end)), (10, Some(Limit::States)), "{engine}");
    }
}

#[test]
fn at_the_state_limit_only_whole_levels_are_counted_and_shown() {
    let graph = Graph::wide(6);
    let levels = oracle::levels(&graph);
    for engine in COUNTERS {
        for most in [0, 10, 1000, 30_000] {
            let (found, end) = shown(&Search::new(&graph).engine(engine).max_states(most));
            let fitting = (0..).take_while(|&n| levels[..=n].concat().len() as u64 <= most).count();
            assert!(found == levels[..fitting], "{engine}, {most}");
            let End::GaveUp(stop) = end else { panic!("{end:?}") };
            assert_eq!((stop.limit, stop.proved), (Limit::States, (fitting as u64).checked_sub(1)));
        }
    }
}

#[test]
fn a_visitor_that_asks_to_stop_is_not_called_again() {
    for engine in COUNTERS {
        let mut seen = Vec::new();
        let census = Search::new(&Endless::TREE).engine(engine).visit(|&state, _| {
            seen.push(state);
            if state == 5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(limit(census.unwrap().end), Some(Limit::Cancelled));
        assert_eq!(seen, [1, 2, 3, 4, 5]);
    }
}

#[test]
fn least_is_the_lowest_score_of_a_reachable_state() {
    let score = |&state: &usize| (state % 3 > 0).then_some(state as u64 * 7 % 11);
    for seed in 0..200 {
        let graph = Graph::small(seed);
        let least = oracle::levels(&graph).concat().iter().filter_map(score).min();
        assert_eq!(Search::new(&graph).least(score), Ok(least));
    }
}

#[test]
fn least_and_reach_never_pass_a_part_off_as_the_whole() {
    let search = Search::new(&Endless::TREE).max_states(100);
    assert_eq!(search.least(|state| Some(state.abs_diff(20))), Ok(Some(0)));
    assert!(matches!(search.least(|&state| Some(state)), Err(Error::GaveUp(_))));
    assert!(matches!(search.reach(), Err(Error::GaveUp(_))));
}

#[test]
fn an_engine_that_seeks_a_goal_takes_no_census() {
    for engine in [Engine::Bidirectional, Engine::Dijkstra, Engine::AStar, Engine::IdaStar] {
        let census = Search::new(&Endless::TREE).engine(engine).census();
        assert!(matches!(census, Err(Error::Unsuited { .. })));
    }
}
