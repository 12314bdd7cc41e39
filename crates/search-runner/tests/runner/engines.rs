//! Every engine against the oracle, where moves have no costs.

use fastrand::Rng;
use search_runner::{Engine, Error, MAX_THREADS, Outcome, Search};

use crate::graph::Graph;
use crate::oracle::{least_cost, replayed, shortest_solutions};

#[test]
fn every_engine_finds_a_shortest_solution_or_proves_that_there_is_none() {
    let mut solvable = 0;
    for seed in 0..1000 {
        let graph = Graph::small(seed);
        let least = least_cost(&graph);
        solvable += u32::from(least.is_some());
        for &engine in Engine::ALL {
            let outcome = Search::new(&graph).engine(engine).solve();
            assert_eq!(replayed(&graph, &outcome), least, "seed {seed}, {engine}");
        }
    }
    assert!((200..800).contains(&solvable));
}

#[test]
fn breadth_first_engines_and_ida_star_give_the_first_solution_in_the_order_of_starts_and_moves() {
    for seed in 0..1000 {
        let graph = Graph::small(seed);
        let first = shortest_solutions(&graph).into_iter().next();
        for engine in [Engine::Bfs, Engine::Hashed, Engine::Packed, Engine::IdaStar] {
            let found = Search::new(&graph).engine(engine).solve().unwrap().solved();
            let found = found.map(|solution| (solution.states[0], solution.moves));
            assert_eq!(found, first, "seed {seed}, {engine}");
        }
    }
}

#[test]
fn a_wide_search_gives_one_answer_on_any_number_of_threads() {
    for seed in 0..2 {
        let graph = Graph::wide(seed);
        let least = least_cost(&graph);
        for &engine in Engine::ALL {
            let answers = [1, 2, 5].map(|threads| {
                let outcome = Search::new(&graph).engine(engine).threads(threads).solve();
                assert_eq!(replayed(&graph, &outcome), least, "seed {seed}, {engine}, {threads}");
                outcome.unwrap().solved().unwrap().states
            });
            assert!(answers.iter().all(|answer| *answer == answers[0]), "seed {seed}, {engine}");
        }
    }
}

/// A bitmap at once, a table that turns into a bitmap midway, and a table to the end, whose codes
/// differ in their top bits or include the greatest `u64`.
pub(crate) const STRIDES: [u64; 4] = [1, 1 << 11, 1 << 48, u64::MAX / 60_000 + 1];

#[test]
fn the_spacing_of_the_codes_changes_no_answer() {
    let graph = Graph::wide(2);
    let states = |graph: &Graph, engine, threads| {
        Search::new(graph).engine(engine).threads(threads).solve().unwrap().solved().unwrap().states
    };
    let one_way = states(&graph, Engine::Bfs, 1);
    let both_ways = states(&Graph { stride: None, ..graph.clone() }, Engine::Bidirectional, 1);
    assert_eq!(one_way.len(), both_ways.len());
    for stride in STRIDES {
        let graph = Graph { stride: Some(stride), ..graph.clone() };
        for threads in [1, 3] {
            assert_eq!(states(&graph, Engine::Packed, threads), one_way, "{stride}");
            assert_eq!(states(&graph, Engine::Bidirectional, threads), both_ways, "{stride}");
        }
    }
}

#[test]
fn two_wide_frontiers_meet_on_a_shortest_solution() {
    const WIDTH: usize = 3000;
    let rng = &mut Rng::with_seed(1);
    let mut edges = Vec::new();
    for from in 0..9 * WIDTH {
        edges.extend((0..3).map(|_| (from, (from / WIDTH + 1) * WIDTH + rng.usize(..WIDTH))));
    }
    let (starts, goals) = ((0..WIDTH / 2).collect(), (9 * WIDTH..9 * WIDTH + WIDTH / 2).collect());
    let graph = Graph { starts, goals, ..Graph::plain(edges) }.capable();
    for graph in [Graph { stride: None, ..graph.clone() }, graph] {
        let [alone, together] = [1, 4].map(|threads| {
            Search::new(&graph).engine(Engine::Bidirectional).threads(threads).solve()
        });
        assert_eq!(replayed(&graph, &alone), Some(9));
        assert_eq!(alone, together);
    }
}

#[test]
fn a_wide_puzzle_without_a_way_to_its_goal_is_impossible() {
    let mut graph = Graph::wide(3);
    let goal = graph.goals[0];
    graph.edges.iter_mut().for_each(|edges| edges.retain(|&(to, _)| to != goal));
    let graph = graph.capable();
    // IDA* would have to try every simple path.
    for &engine in Engine::ALL.iter().filter(|&&engine| engine != Engine::IdaStar) {
        let graph = Graph { estimates: None, ..graph.clone() };
        let graph = if engine == Engine::AStar { graph.capable() } else { graph };
        for threads in [1, 3] {
            let outcome = Search::new(&graph).engine(engine).threads(threads).solve();
            assert_eq!(replayed(&graph, &outcome), None, "{engine}");
        }
    }
}

#[test]
fn auto_loses_no_move_of_a_state_that_has_many() {
    for moves in 1..60 {
        let fan = (1..=moves).map(|leaf| (0, leaf));
        for leaf in 1..=moves {
            let graph = Graph { goals: vec![99], ..Graph::plain(fan.clone().chain([(leaf, 99)])) };
            assert_eq!(
                replayed(&graph, &Search::new(&graph).solve()),
                Some(2),
                "{leaf} of {moves}"
            );
        }
    }
}

#[test]
fn no_engine_recurses_on_the_depth() {
    let estimates = Some((0..=200_000).rev().collect());
    let graph = Graph { estimates, ..Graph::chain(200_000).capable() };
    for &engine in Engine::ALL {
        assert_eq!(replayed(&graph, &Search::new(&graph).engine(engine).solve()), Some(200_000));
    }
}

#[test]
fn a_puzzle_without_a_start_is_impossible() {
    let graph = Graph { starts: Vec::new(), ..Graph::chain(2).capable() };
    for engine in
        [Engine::Auto, Engine::Bfs, Engine::Packed, Engine::Bidirectional, Engine::Dijkstra]
    {
        assert_eq!(replayed(&graph, &Search::new(&graph).engine(engine).solve()), None);
    }
}

#[test]
fn an_obstruction_answers_without_a_search() {
    let graph = Graph { goals: vec![], obstruction: Some("parity".into()), ..Graph::chain(5) };
    let Ok(Outcome::Impossible(why)) = Search::new(&graph).max_states(0).solve() else { panic!() };
    assert_eq!((why.to_string().as_str(), why.stats.engine), ("parity", None));
}

#[test]
fn an_engine_that_lacks_what_it_needs_is_an_error() {
    let graph = Graph::chain(2);
    for (forced, lack) in [
        (Engine::Packed, "no codec"),
        (Engine::Bidirectional, "backwards"),
        (Engine::AStar, "no heuristic"),
        (Engine::IdaStar, "no heuristic"),
    ] {
        let error = Search::new(&graph).engine(forced).solve().unwrap_err();
        assert!(
            matches!(error, Error::Unsuited { engine, why } if engine == forced && why.contains(lack))
        );
    }
}

#[test]
fn options_that_cannot_be_honoured_are_errors() {
    let graph = Graph::chain(2);
    assert!(matches!(Search::new(&graph).depth(5).solve(), Err(Error::Conflict(_))));
    for threads in [0, MAX_THREADS + 1] {
        assert!(matches!(Search::new(&graph).threads(threads).solve(), Err(Error::Threads(_))));
    }
}

#[test]
fn a_path_by_false_predecessors_is_never_returned() {
    let mut graph = Graph::plain([(0, 1), (0, 2), (1, 3), (3, 4)]).capable();
    graph.sources.as_mut().unwrap()[4] = vec![2];
    let outcome = Search::new(&graph).engine(Engine::Bidirectional).solve();
    assert!(matches!(outcome, Err(Error::BrokenLaw(_))), "{outcome:?}");
}
