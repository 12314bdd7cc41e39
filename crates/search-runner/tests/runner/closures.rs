//! Puzzles made of closures.

use fastrand::Rng;
use search_core::{GoalLabel, Puzzle, from_fn, from_fn_with_costs};
use search_runner::{Error, Search, conform};

use crate::graph::Graph;
use crate::oracle;

#[test]
fn closures_conform_and_give_the_oracles_solutions_even_with_parallel_moves() {
    for seed in 0..300 {
        let graph = Graph::small(seed).priced(&mut Rng::with_seed(seed), &[1, 1, 2]);
        let graph = Graph { starts: vec![0], ..graph };
        let puzzle = from_fn_with_costs(0, |&from: &usize| graph.edges[from].iter().copied())
            .with_heuristic(|state| graph.heuristic(state).unwrap())
            .with_goal(|state| graph.goals.contains(state));
        conform(&puzzle).unwrap();
        let solutions = Search::new(&puzzle).solutions().unwrap().solved();
        let listed = solutions.iter().flat_map(|solutions| solutions.iter());
        let listed = listed.map(|one| (0, one.unwrap().moves.iter().map(|m| m.index).collect()));
        assert_eq!(Some(listed.collect()), oracle::cheapest_solutions(&graph), "seed {seed}");
    }
}

#[test]
fn without_a_reachable_goal_the_result_says_why_there_is_no_solution() {
    let clock = from_fn(0, |&hour| [(hour + 5) % 12]);
    assert_eq!(clock.goal_label(), GoalLabel::NoGoal);
    let clock = clock.with_goal(|&hour| hour == 12);
    let solve = |states| Search::new(&clock).max_states(states).solve()?.into_result();
    assert!(matches!(solve(100), Err(Error::Impossible(why)) if why.stats.visited == 12));
    assert!(matches!(solve(3), Err(Error::GaveUp(_))));
}
