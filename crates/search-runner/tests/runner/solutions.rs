//! Counting and listing every shortest solution.

use std::collections::BTreeSet;

use fastrand::Rng;
use search_runner::{BigUint, Cancel, Engine, Error, Limit, Outcome, Search};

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

/// Holds the count, the list and the states against the oracle's list.
fn assert_solutions(search: &Search<'_, Graph>, expected: Option<&[(usize, Vec<usize>)]>) {
    let (graph, least) = (search.puzzle(), oracle::least_cost(search.puzzle()));
    let (solutions, expected) = match (search.solutions(), expected) {
        (Ok(Outcome::Solved(solutions)), Some(expected)) => (solutions, expected),
        (Ok(Outcome::Impossible(_)), Some([])) | (Err(Error::FreeCycle(_)), None) => return,
        other => panic!("{other:?} on {graph:?}"),
    };
    let (mut listed, mut passed) = (Vec::new(), BTreeSet::new());
    for solution in solutions.iter().map(Result::unwrap) {
        listed.push((solution.states[0], solution.moves.clone()));
        passed.extend(solution.states.clone());
        assert_eq!(replayed(graph, &Ok(Outcome::Solved(solution))), least);
    }
    assert_eq!((&listed[..], solutions.count()), (expected, &expected.len().into()), "{graph:?}");
    let (mut states, costs) = (solutions.states().unwrap(), oracle::distances(graph));
    assert!(states.is_sorted_by_key(|&state| costs[state]));
    states.sort_unstable();
    assert_eq!(states, Vec::from_iter(passed), "{graph:?}");
}

#[test]
fn with_costs_the_count_the_list_and_the_states_are_the_oracles() {
    let (mut most, mut endless) = (0, 0);
    let prices: [&[u64]; 4] = [&[0, 0, 1], &[1, 2], &[0, 1, 2, 1000], &[0, 1, u64::MAX / 2]];
    for seed in 0..1200 {
        let rng = &mut Rng::with_seed(seed);
        let graph = Graph::small(seed).priced(rng, prices[seed as usize % 4]);
        let graph = if rng.bool() { graph } else { Graph { estimates: None, ..graph } };
        if oracle::least_cost(&graph) > Some(u64::MAX.into()) {
            assert_eq!(Search::new(&graph).solutions().unwrap_err(), Error::CostOverflow);
            continue;
        }
        let expected = oracle::cheapest_solutions(&graph);
        most = most.max(expected.as_ref().map_or(0, Vec::len));
        endless += usize::from(expected.is_none());
        for graph in graph.in_each_form() {
            graph
                .searches()
                .iter()
                .for_each(|search| assert_solutions(search, expected.as_deref()));
        }
    }
    assert!(most > 3 && endless > 10);
}

/// Rounds are wide here, so states are expanded early and again, and ids are renumbered midway.
#[test]
fn a_large_graph_with_costs_has_the_oracles_solutions() {
    let prices: [&[u64]; 3] = [&[1, 2], &[0, 1, 1, 2, 2, 3], &[1000, 1001, 1002, 2001]];
    let mut most = 0;
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let graph = Graph::random(rng, 3000, 8).priced(rng, prices[seed as usize % 3]);
        let costs = oracle::distances(&graph);
        let mut far: Vec<_> = (0..costs.len()).filter(|&state| costs[state].is_some()).collect();
        far.sort_by_key(|&state| costs[state]);
        let graph = Graph { goals: far.split_off(far.len() * 49 / 50), ..graph }.estimated(rng);
        let graph = if rng.bool() { graph } else { Graph { estimates: None, ..graph } };
        let expected = oracle::cheapest_solutions(&graph);
        most = most.max(expected.as_ref().map_or(0, Vec::len));
        for graph in graph.in_each_form() {
            graph
                .searches()
                .iter()
                .for_each(|search| assert_solutions(search, expected.as_deref()));
        }
    }
    assert!(most > 20);
}

#[test]
fn a_free_cycle_is_an_error_only_on_a_cheapest_solution() {
    let count = |cycle: &[(usize, usize, u64)]| {
        let graph =
            Graph::weighted(&[&[(0, 1, 1), (1, 4, 1), (0, 2, 1), (2, 4, 2)], cycle].concat());
        Ok(Search::new(&graph).solutions()?.into_result()?.count().to_string())
    };
    for (cycle, states) in [
        (&[(0, 0, 0)][..], &["<0>"][..]),
        (&[(1, 1, 0)], &["<1>"]),
        (&[(1, 3, 0), (3, 1, 0)], &["<1>", "<3>"]),
    ] {
        assert_eq!(
            count(cycle),
            Err(Error::FreeCycle(states.iter().map(ToString::to_string).collect()))
        );
    }
    for cycle in [&[(4, 4, 0)][..], &[(2, 3, 0), (3, 2, 0)], &[(1, 3, 0), (3, 3, 0)]] {
        assert_eq!(count(cycle).unwrap(), "1");
    }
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
