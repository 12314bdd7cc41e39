//! Generated starts against the oracle's distances, and searches from another start.

use std::collections::BTreeSet;

use fastrand::Rng;
use search_runner::{Error, Length, Limit, Search, Strategy};

use crate::graph::Graph;
use crate::oracle;

#[test]
fn a_stored_space_gives_exactly_the_states_of_each_length() {
    for seed in 0..200 {
        let graph = Graph::small(seed);
        let (left, reachable) = (oracle::remaining(&graph), oracle::levels(&graph).concat());
        let longest = reachable.iter().filter_map(|&state| left[state]).max().map(|n| n as u64);
        let lengths = (0..=longest.map_or(0, |longest| longest + 1)).map(Length::Exactly);
        for wanted in lengths.chain([Length::Max]) {
            let mut found = Search::new(&graph).generate(wanted, usize::MAX, seed).unwrap();
            let length = if let Length::Exactly(n) = wanted { n } else { longest.unwrap_or(0) };
            let expected = reachable.iter().filter(|&&state| left[state] == Some(length.into()));
            found.starts.sort();
            assert!(found.starts.iter().eq(BTreeSet::from_iter(expected)), "seed {seed}");
            assert_eq!((found.length, found.longest, found.is_exhaustive), (length, longest, true));
        }
    }
}

#[test]
fn with_costs_it_gives_exactly_the_states_whose_solutions_have_each_length() {
    let mut checked = 0;
    for seed in 0..200 {
        let graph = Graph::small(seed).priced(&mut Rng::with_seed(seed), &[0, 1, 2, 7]);
        let length_from = |&start: &usize| {
            let alone = Graph { starts: vec![start], ..graph.clone() };
            let solution = Search::new(&alone).solve().unwrap().solved()?;
            Some((start, solution.moves.len() as u64))
        };
        let lengths =
            Vec::from_iter(oracle::levels(&graph).concat().iter().filter_map(length_from));
        let longest = lengths.iter().map(|&(_, length)| length).max();
        for wanted in [1, 2, 3].map(Length::Exactly).into_iter().chain([Length::Max]) {
            let found = Search::new(&graph).generate(wanted, usize::MAX, seed).unwrap();
            let expected = lengths.iter().filter(|&&(_, length)| length == found.length);
            let expected = BTreeSet::from_iter(expected.map(|(start, _)| start));
            assert_eq!(BTreeSet::from_iter(&found.starts), expected, "seed {seed}");
            assert_eq!((found.longest, found.is_exhaustive), (longest, true), "seed {seed}");
            checked += expected.len();
        }
    }
    assert!(checked > 400, "{checked}");
}

#[test]
fn a_large_space_is_exhaustive_only_if_its_cheapest_solutions_agree_in_length() {
    // A leap over two states costs as much as two steps, or else more.
    for (leap, is_exhaustive) in [(2, false), (3, true)] {
        let edges = (0..12_000).flat_map(|from| [(from, from + 1, 1), (from, from + 2, leap)]);
        let graph = Graph::weighted(&Vec::from_iter(edges.chain([(12_000, 12_001, 1)])));
        let found = Search::new(&graph).generate(Length::Exactly(1), 9, 0).unwrap();
        assert!(found.starts.contains(&12_000) && !found.is_scrambled);
        assert_eq!(found.is_exhaustive, is_exhaustive);
    }
}

/// A square of cells with moves to each neighbour, from cell 0 to the far corner or to itself.
fn grid(side: usize) -> Graph {
    let right = (0..side * side).filter(|cell| (cell + 1) % side != 0).map(|cell| (cell, cell + 1));
    let down = (0..side * (side - 1)).map(|cell| (cell, cell + side));
    Graph::plain(right.chain(down).flat_map(|(from, to)| [(from, to), (to, from)]))
}

#[test]
fn a_space_past_the_state_limit_is_scrambled_with_or_without_predecessors() {
    let forwards = Graph { goals: vec![1], ..grid(60) };
    for graph in [forwards.clone().capable(), forwards] {
        let (search, left) = (Search::new(&graph).max_states(1_500), oracle::remaining(&graph));
        let generate = |seed| search.generate(Length::Exactly(14), 6, seed).unwrap();
        let found = generate(1);
        assert!(!found.is_exhaustive && found.is_scrambled);
        assert_eq!(BTreeSet::from_iter(&found.starts).len(), 6);
        assert!(found.starts.iter().all(|&start| left[start] == Some(14)));
        assert_eq!(found.starts, generate(1).starts);
        assert_ne!(found.starts, generate(2).starts);

        let few = search.generate(Length::Exactly(1), 9, 0).unwrap();
        assert_eq!(BTreeSet::from_iter(few.starts), [0, 2, 61].into());
        let most = search.generate(Length::Max, 1, 0);
        assert!(matches!(most, Err(Error::GaveUp(stop)) if stop.limit == Limit::States));
    }
}

#[test]
fn every_question_leaves_from_the_start_that_is_set() {
    for seed in 0..100 {
        let graph = Graph::small(seed);
        let start = oracle::levels(&graph).concat().pop().unwrap();
        let (search, moved) = (
            Search::new(&graph).starting_at(&start),
            Graph { starts: vec![start], ..graph.clone() },
        );
        assert_eq!(oracle::replayed(&moved, &search.solve()), oracle::least_cost(&moved));
        assert_eq!(search.reach().unwrap().states, oracle::levels(&moved).concat());
        let stepped = search.steps(Strategy::BreadthFirst).unwrap().finish().unwrap().answer;
        let cost = stepped.solution().map(|solution| solution.cost.into());
        assert_eq!(cost, oracle::least_cost(&moved));
    }
}
