//! Cheapest solutions by costs that are not `u64`.

use fastrand::Rng;
use search_runner::{Error, Outcome, Search};

use crate::graph::Graph;
use crate::oracle;

/// Small graphs, and a few whose rounds hold many states.
fn graphs(prices: &[u64]) -> impl Iterator<Item = Graph> {
    (0..1000).map(move |seed| {
        let rng = &mut Rng::with_seed(seed);
        let graph = if seed < 20 { Graph::random(rng, 5000, 6) } else { Graph::small(seed) };
        graph.priced(rng, prices)
    })
}

fn price(graph: &Graph, from: usize, step: usize) -> u64 {
    graph.edges[from][step].1
}

/// Eighths add up exactly, so the oracle's whole numbers apply.
#[test]
fn lengths_give_the_oracles_least_cost_with_any_admissible_heuristic() {
    for graph in graphs(&[0, 1, 2, 5, 17, 300]).flat_map(|graph| graph.in_each_form()) {
        let (estimates, least) = (graph.estimates.as_ref().unwrap(), oracle::least_cost(&graph));
        for weight in [0.0, 0.125] {
            let outcome = Search::new(&graph).solve_by(
                |&from, &step, _| price(&graph, from, step) as f64 / 8.0,
                |&state| estimates[state] as f64 * weight,
            );
            let solution = match outcome.unwrap() {
                Outcome::Solved(solution) => solution,
                Outcome::Impossible(_) if least.is_none() => continue,
                other => panic!("{other:?}"),
            };
            let (mut at, mut total) = (solution.states[0], 0);
            assert!(graph.starts.contains(&at));
            for (&step, &next) in solution.moves.iter().zip(&solution.states[1..]) {
                assert_eq!(graph.edges[at][step].0, next);
                (at, total) = (next, total + price(&graph, at, step));
            }
            assert!(graph.goals.contains(&at));
            assert_eq!((Some(total.into()), solution.cost), (least, total as f64 / 8.0));
        }
    }
}

#[test]
fn the_first_part_of_a_tuple_matters_most() {
    let split = |cost: u64| ((cost >> 20) as u8, (cost % (1 << 20)) as i32);
    for graph in graphs(&[0, 3, 900, 1 << 20, (1 << 20) + 7, 2 << 20]) {
        let cost = |&from: &usize, &step: &usize, _: &usize| split(price(&graph, from, step));
        let solution = Search::new(&graph).solve_by(cost, |_| (0, 0)).unwrap().solved();
        let least = oracle::least_cost(&graph).map(|cost| split(cost as u64));
        assert_eq!(solution.map(|solution| solution.cost), least);
    }
}

/// Solves a chain of three moves with these costs, and this estimate for the second state.
fn chain(costs: [(f64, f64); 3], estimate: f64) -> Result<(f64, f64), Error> {
    let heuristic = |&state: &usize| (if state == 1 { estimate } else { 0.0 }, 0.0);
    let outcome = Search::new(&Graph::chain(3)).solve_by(|&from, _, _| costs[from], heuristic)?;
    Ok(outcome.into_result()?.cost)
}

#[test]
fn a_negative_cost_or_a_nan_is_an_error_that_names_the_move() {
    for bad in [(-0.5, 0.0), (f64::NAN, 0.0), (0.0, -1.0), (1.0, f64::NAN), (-f64::INFINITY, 0.0)] {
        let message = format!(
            "the cost of the move m0 from <1> to <2> is {bad:?}, but it must be zero or more"
        );
        assert_eq!(chain([(1.0, 0.0), bad, (1.0, 0.0)], 0.0), Err(Error::BadCost(message)));
    }
    for bad in [-1.0, f64::NAN] {
        let error = chain([(1.0, 0.0); 3], bad).unwrap_err().to_string();
        assert!(error.starts_with("the estimate for <1> is"), "{error}");
    }
    assert_eq!(chain([(-0.0, 0.0), (1.0, -2.0), (0.5, 0.0)], 1.25), Ok((1.5, -2.0)));
}

#[test]
fn a_sum_that_overflows_is_an_error_and_infinity_is_a_cost() {
    let error = chain([(f64::MAX, 0.0); 3], 0.0).unwrap_err();
    assert_eq!(error.to_string(), "the cost of a path overflows (f64, f64)");
    assert_eq!(chain([(f64::INFINITY, 1.0); 3], 0.0), Ok((f64::INFINITY, 3.0)));
}

#[test]
fn an_obstruction_needs_no_search() {
    let graph = Graph { obstruction: Some("a wall".to_owned()), ..Graph::chain(3) };
    let outcome = Search::new(&graph).max_states(0).solve_by(|_, _, _| 1.0, |_| 0.0).unwrap();
    assert_eq!(outcome.into_result().unwrap_err().to_string(), "there is no solution: a wall");
}
