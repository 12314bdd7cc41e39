//! Cheapest solutions, with and without a heuristic.

use fastrand::Rng;
use search_runner::{Engine, Error, Search};

use crate::graph::{Graph, WEIGHERS};
use crate::oracle::{least_cost, replayed};

#[test]
fn random_costs_and_admissible_heuristics_give_the_cheapest_solution() {
    for seed in 0..1000 {
        let graph = Graph::small(seed).priced(&mut Rng::with_seed(seed), &[0, 0, 1, 2, 5, 17]);
        let uninformed = Graph { estimates: None, ..graph.clone() };
        assert_eq!(replayed(&graph, &Search::new(&uninformed).solve()), least_cost(&graph));
        for engine in WEIGHERS {
            let outcome = Search::new(&graph).engine(engine).solve();
            assert_eq!(replayed(&graph, &outcome), least_cost(&graph), "seed {seed}, {engine}");
        }
    }
}

#[test]
fn a_wide_graph_with_costs_gives_one_cheapest_solution_on_any_number_of_threads() {
    let graph = Graph::wide(4).priced(&mut Rng::with_seed(4), &[1, 2, 3]);
    for engine in WEIGHERS {
        let [alone, together] = [1, 4].map(|threads| {
            let outcome = Search::new(&graph).engine(engine).threads(threads).solve();
            assert_eq!(replayed(&graph, &outcome), least_cost(&graph), "{engine}");
            outcome.unwrap().solved().unwrap().moves
        });
        assert_eq!(alone, together, "{engine}");
    }
}

#[test]
fn an_inconsistent_heuristic_still_gives_the_optimum() {
    let graph = Graph::weighted(&[(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)]);
    let graph = Graph { estimates: Some(vec![9, 6, 0, 0]), ..graph };
    for engine in WEIGHERS {
        assert_eq!(replayed(&graph, &Search::new(&graph).engine(engine).solve()), Some(9));
    }
}

#[test]
fn of_parallel_moves_the_first_cheapest_is_played_and_free_cycles_are_left() {
    let edges = [(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 2, 7), (1, 2, 4), (1, 2, 4)];
    let graph = Graph::weighted(&edges).capable();
    for engine in WEIGHERS {
        let solution = Search::new(&graph).engine(engine).solve().unwrap().solved().unwrap();
        assert_eq!((solution.moves, solution.cost), (vec![1, 2], 4), "{engine}");
    }
}

#[test]
fn only_a_cheapest_solution_that_overflows_is_an_error() {
    let prices = [0, 1, u64::MAX / 2, u64::MAX - 1, u64::MAX];
    let mut overflows = 0;
    for seed in 0..1000 {
        let graph = Graph::small(seed).priced(&mut Rng::with_seed(seed), &prices);
        let least = least_cost(&graph);
        for engine in WEIGHERS {
            let outcome = Search::new(&graph).engine(engine).solve();
            if least > Some(u64::MAX.into()) {
                overflows += 1;
                assert_eq!(outcome, Err(Error::CostOverflow), "seed {seed}, {engine}");
            } else {
                assert_eq!(replayed(&graph, &outcome), least, "seed {seed}, {engine}");
            }
        }
    }
    assert!(overflows > 0);
}

#[test]
fn the_greatest_estimate_may_mark_a_dead_end() {
    let graph = Graph::plain([(0, 1), (1, 2), (3, 4)]);
    let graph = Graph { estimates: Some(vec![1, u64::MAX, u64::MAX, 1, 0]), ..graph };
    for engine in WEIGHERS {
        assert_eq!(replayed(&graph, &Search::new(&graph).engine(engine).solve()), None);
    }
}

#[test]
fn what_only_counts_moves_refuses_costs() {
    let graph = Graph::weighted(&[(0, 1, 5)]).capable();
    for engine in [Engine::Bfs, Engine::Hashed, Engine::Packed] {
        assert!(matches!(Search::new(&graph).engine(engine).solve(), Err(Error::Unsuited { .. })));
    }
    assert!(matches!(Search::new(&graph).max_depth(9).solve(), Err(Error::Conflict(_))));
}

#[test]
fn a_heuristic_that_is_not_zero_at_the_goal_is_an_error_wherever_it_is_used() {
    let graph = Graph { estimates: Some(vec![3; 4]), ..Graph::chain(3) };
    for engine in WEIGHERS {
        match Search::new(&graph).engine(engine).solve() {
            Err(Error::Violation(fault)) => assert_eq!(fault.state, "<3>"),
            outcome => {
                assert_eq!((engine, replayed(&graph, &outcome)), (Engine::Dijkstra, Some(3)))
            }
        }
    }
}
