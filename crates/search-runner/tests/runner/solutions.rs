//! Counting and listing every shortest solution.

use search_runner::{BigUint, Cancel, Engine, Limit, Outcome, Search};

use crate::endless::Endless;
use crate::graph::Graph;
use crate::oracle::{self, replayed};

/// A chain with two parallel moves at each step.
fn ladder(steps: usize) -> Graph {
    Graph::plain((0..steps).flat_map(|from| [(from, from + 1); 2]))
}

#[test]
fn the_count_and_the_list_are_the_oracles_whichever_engine_finds_the_length() {
    let mut most = 0;
    for seed in 0..1000 {
        let graph = Graph::small(seed);
        let expected = oracle::shortest_solutions(&graph);
        most = most.max(expected.len());
        for &engine in Engine::ALL {
            let search = Search::new(&graph).engine(engine);
            let solutions = match search.solutions().unwrap() {
                Outcome::Solved(solutions) => solutions,
                Outcome::Impossible(_) if expected.is_empty() => continue,
                _ => panic!("seed {seed}, {engine}"),
            };
            let listed = solutions.iter().map(Result::unwrap).map(|solution| {
                let outcome = Ok(Outcome::Solved(solution.clone()));
                assert_eq!(replayed(&graph, &outcome), Some(solutions.one().cost.into()));
                (solution.states[0], solution.moves)
            });
            assert_eq!(listed.collect::<Vec<_>>(), expected, "seed {seed}, {engine}");
            assert_eq!(*solutions.count(), expected.len().into());
            assert_eq!(Some(solutions.one()), search.solve().unwrap().solved().as_ref());
        }
    }
    assert!(most > 3);
}

#[test]
fn a_wide_count_is_the_same_on_any_number_of_threads() {
    let graph = Graph::wide(7);
    let levels = oracle::levels(&graph);
    let goals = levels[levels.len() - 3].clone();
    let mut ways = vec![0_u64; graph.edges.len()];
    levels[0].iter().for_each(|&start| ways[start] = 1);
    for _ in 0..levels.len() - 3 {
        let before = std::mem::replace(&mut ways, vec![0; graph.edges.len()]);
        for (from, edges) in graph.edges.iter().enumerate() {
            edges.iter().for_each(|&(to, _)| ways[to] += before[from]);
        }
    }
    let expected: u64 = goals.iter().map(|&goal| ways[goal]).sum();
    let graph = Graph { goals, estimates: None, ..graph };
    for threads in [1, 4] {
        let solutions = Search::new(&graph).threads(threads).solutions().unwrap().solved().unwrap();
        assert_eq!(*solutions.count(), expected.into());
        assert_eq!(solutions.iter().count() as u64, expected);
    }
}

#[test]
fn a_vast_count_is_exact_and_its_list_begins_at_once() {
    let graph = ladder(300);
    let solutions = Search::new(&graph).solutions().unwrap().solved().unwrap();
    assert_eq!(*solutions.count(), BigUint::from(2_u8).pow(300));
    assert_eq!(solutions.iter().nth(5).unwrap().unwrap().moves[296..], [0, 1, 0, 1]);
}

#[test]
fn a_chain_of_200_000_states_is_counted_and_listed() {
    let graph = Graph::chain(199_999);
    let solutions = Search::new(&graph).solutions().unwrap().solved().unwrap();
    assert_eq!(*solutions.count(), 1_u8.into());
    assert_eq!(solutions.iter().map(|one| one.unwrap().moves.len()).collect::<Vec<_>>(), [199_999]);
}

#[test]
fn cancelling_ends_the_list_with_an_error() {
    let (graph, cancel) = (ladder(100), Cancel::new());
    let solutions =
        Search::new(&graph).cancelled_by(&cancel).solutions().unwrap().solved().unwrap();
    let mut list = solutions.iter();
    assert!(list.next().unwrap().is_ok());
    cancel.cancel();
    assert_eq!(list.next().unwrap().unwrap_err().limit, Limit::Cancelled);
    assert!(list.next().is_none());
}

#[test]
fn a_limit_gives_no_partial_count() {
    let endless = Search::new(&Endless::TREE).max_states(100).solutions();
    assert!(matches!(endless, Ok(Outcome::GaveUp(_))));
    // The first solution is found within the limit, and the others are not.
    let star = Graph { goals: (1..500).collect(), ..Graph::plain((1..500).map(|to| (0, to))) };
    let search = Search::new(&star).max_states(100);
    assert!(matches!(search.solve(), Ok(Outcome::Solved(_))));
    assert!(matches!(search.solutions(), Ok(Outcome::GaveUp(_))));
}
