//! The oracle against `auto` with its thresholds lowered, so that small graphs cross every hand-over
//! between engines, and from one thread to several.

use std::collections::BTreeSet;

use fastrand::Rng;
use search_runner::{Engine, Error, Outcome, Search, Solution, Stats, Thresholds};

use crate::graph::Graph;
use crate::oracle::{least_cost, levels, remaining, replayed};

type Solved = Result<Outcome<Solution<usize, usize>>, Error>;

fn low_thresholds(rng: &mut Rng) -> Thresholds {
    Thresholds {
        small_search: rng.usize(0..12),
        parallel_width: rng.usize(1..6),
        parallel_iteration: rng.u64(0..20),
        cached_states: rng.usize(0..40),
        hard_search: rng.u64(0..40) / 8,
        ..Thresholds::default()
    }
}

/// A tree near its start, so that IDA* is tried, and tangled further on, so that it may give way.
fn tangled_tree(rng: &mut Rng) -> Graph {
    let (inner, states) = (rng.usize(8..60), rng.usize(130..260));
    let mut graph = Graph::random(rng, states, 3);
    for from in 0..inner {
        graph.edges[from] = vec![(2 * from + 1, 1), (2 * from + 2, 1)];
    }
    Graph { starts: vec![0], ..graph }
}

/// A random graph with a random choice of capabilities.
fn instance(seed: u64) -> Graph {
    let rng = &mut Rng::with_seed(seed);
    let graph = if rng.bool() { tangled_tree(rng) } else { Graph::random(rng, 80, 3) }.capable();
    let graph = if rng.u8(..3) == 0 { graph.priced(rng, &[0, 1, 2, 9]) } else { graph };
    let nearly_exact = |left: Option<u128>| left.map_or(9, |left| (left - left / 4) as u64);
    let graph = match rng.u8(..4) {
        0 => Graph { estimates: None, ..graph },
        1 => graph.estimated(rng),
        2 => graph.with_table(format!("hand-over {seed}")),
        _ => {
            let estimates = Some(remaining(&graph).into_iter().map(nearly_exact).collect());
            Graph { estimates, ..graph }
        }
    };
    let graph = if rng.bool() { Graph { sources: None, ..graph } } else { graph };
    rng.choice(graph.in_each_form()).unwrap()
}

fn stats(outcome: &Solved) -> Stats {
    match outcome {
        Ok(Outcome::Solved(solution)) => solution.stats,
        Ok(Outcome::Impossible(why)) => why.stats,
        unsettled => panic!("{unsettled:?}"),
    }
}

#[test]
fn every_hand_over_keeps_the_optimum_on_any_number_of_threads() {
    let (folder, mut reasons) = (tempfile::tempdir().unwrap(), BTreeSet::new());
    for seed in 0..1500 {
        let (graph, thresholds) = (instance(seed), low_thresholds(&mut Rng::with_seed(seed)));
        let search = Search::new(&graph).thresholds(thresholds).cache_folder(folder.path());
        // With a description, the second search starts with the table that the first one filled.
        let search = if seed % 2 == 0 { search.description("a graph") } else { search };
        let [alone, together] = [1, 3].map(|threads| {
            let outcome = search.clone().threads(threads).solve();
            assert_eq!(replayed(&graph, &outcome), least_cost(&graph), "seed {seed}, {threads}");
            reasons.insert(stats(&outcome).why);
            outcome.unwrap().solved().map(|solution| solution.states)
        });
        assert_eq!(alone, together, "seed {seed}");
    }
    for reason in [
        "the search is small",
        "moves have costs",
        "the states fit in the cache",
        "the puzzle has a heuristic",
        "it is ahead of A* with the puzzle's heuristic",
        "the search is large and can run backwards",
        "the search is large and moves have costs",
        "the search is large and seldom meets a state twice",
        "the search is large and the puzzle has a codec",
        "the search is large and the puzzle has a packer",
        "the search is large and the puzzle has no codec",
    ] {
        assert!(reasons.contains(reason), "no search ended with {reason:?}");
    }
}

#[test]
fn ida_star_gives_way_when_it_is_outrun_and_the_answer_stays_right() {
    let folder = tempfile::tempdir().unwrap();
    let mut finishers = BTreeSet::new();
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        // Every other pattern is not the graph, so its estimates are all 0 and IDA* stalls.
        let graph = tangled_tree(rng).capable();
        let goals =
            if seed % 2 == 0 { (0..graph.edges.len()).collect() } else { graph.goals.clone() };
        let blind = Graph { goals, ..graph.clone() };
        let graph = Graph { pattern: blind.with_table(format!("blind {seed}")).pattern, ..graph };
        let thresholds = Thresholds { small_search: 6, ..low_thresholds(rng) };
        let search = Search::new(&graph).thresholds(thresholds).cache_folder(folder.path());
        let outcome = search.description("a tree").threads(2).solve();
        assert_eq!(replayed(&graph, &outcome), least_cost(&graph), "seed {seed}");
        finishers.extend(stats(&outcome).engine.map(|engine| engine.to_string()));
    }
    assert!(finishers.contains("idastar") && finishers.contains("bidirectional"), "{finishers:?}");
}

#[test]
fn a_parallel_commit_keeps_the_order_of_a_queue() {
    for seed in 0..150 {
        let graph = Graph::random(&mut Rng::with_seed(seed), 400, 4);
        let expected = levels(&graph);
        for graph in graph.in_each_form() {
            for search in graph.searches() {
                let sizes = Vec::from_iter(expected.iter().map(|level| level.len() as u64));
                assert_eq!(search.census().unwrap().by_depth, sizes, "seed {seed}");
                assert_eq!(search.reach().unwrap().states, expected.concat(), "seed {seed}");
            }
        }
    }
}

#[test]
fn huge_costs_survive_the_hand_over() {
    let prices = [0, 1, 1 << 20, 1 << 40, u64::MAX / 2, u64::MAX];
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let graph = Graph::random(rng, 40, 3).capable().priced(rng, &prices);
        let (graph, least) = (rng.choice(graph.in_each_form()).unwrap(), least_cost(&graph));
        let outcome = Search::new(&graph).thresholds(low_thresholds(rng)).threads(2).solve();
        if least > Some(u64::MAX.into()) {
            assert_eq!(outcome, Err(Error::CostOverflow), "seed {seed}");
        } else {
            assert_eq!(replayed(&graph, &outcome), least, "seed {seed}");
        }
    }
}

#[test]
fn a_weak_heuristic_leaves_the_search_to_run_from_both_ends() {
    let weak = Graph::wide(5);
    let none = Graph { estimates: None, ..weak.clone() };
    let eager = Thresholds { small_search: 16, ..Thresholds::default() };
    let [weak, none] = [weak, none].map(|g| stats(&Search::new(&g).thresholds(eager).solve()));
    assert_eq!((weak.engine, weak.storage), (Some(Engine::Bidirectional), none.storage));
    assert_eq!(weak.visited, none.visited);
}
