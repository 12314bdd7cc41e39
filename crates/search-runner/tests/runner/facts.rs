//! The facts that speed a search: none changes an answer, and each saves the work that it promises.

use std::collections::BTreeSet;

use fastrand::Rng;
use search_core::{Puzzle, from_fn};
use search_runner::{Answer, Engine, Error, Limit, Outcome, Search, Strategy, Thresholds, conform};

use crate::shuffle::Shuffle;

fn eager(seed: u64) -> Thresholds {
    let rng = &mut Rng::with_seed(seed);
    Thresholds {
        small_search: rng.usize(..8),
        cached_states: rng.usize(..60),
        parallel_width: rng.usize(1..20),
        parallel_iteration: rng.u64(..40),
        hard_search: rng.u64(..12),
        ..Thresholds::default()
    }
}

#[test]
fn every_engine_gives_the_oracles_cost_whatever_is_stated() {
    let mut finishers = BTreeSet::new();
    for seed in 0..400 {
        let puzzle = Shuffle::random(seed);
        let least = puzzle.best(&puzzle.start).map(|best| best.0);
        for &engine in Engine::ALL {
            // IDA* would have to try every simple path, or every sum of costs.
            if engine == Engine::IdaStar && (least.is_none() || puzzle.prices.is_some()) {
                continue;
            }
            let search = Search::new(&puzzle).engine(engine).thresholds(eager(seed));
            let [alone, together] = [1, 3].map(|threads| search.clone().threads(threads).solve());
            if let Err(Error::Unsuited { .. }) = alone {
                continue;
            }
            let [alone, together] = [alone, together].map(|outcome| match outcome {
                Ok(Outcome::Solved(solution)) => Some(solution),
                Ok(Outcome::Impossible(_)) => None,
                unsettled => panic!("seed {seed}, {engine}: {unsettled:?}"),
            });
            assert_eq!(
                alone.as_ref().map(|found| puzzle.replayed(found)),
                least,
                "seed {seed}, {engine}"
            );
            finishers.extend(
                alone.as_ref().filter(|_| engine == Engine::Auto).map(|found| found.stats.why),
            );
            assert_eq!(
                alone.map(|found| found.moves),
                together.map(|found| found.moves),
                "seed {seed}, {engine}"
            );
        }
    }
    for why in ["the puzzle has pattern tables", "the search is large and can run backwards"] {
        assert!(finishers.contains(why), "{finishers:?}");
    }
}

#[test]
fn lawful_facts_conform() {
    (0..30).for_each(|seed| assert_eq!(conform(&Shuffle::random(seed)), Ok(()), "seed {seed}"));
}

#[test]
fn solutions_are_counted_and_listed_as_those_of_the_real_puzzle() {
    for seed in 0..300 {
        let puzzle = Shuffle::random(seed);
        let solutions = Search::new(&puzzle).thresholds(eager(seed)).solutions().unwrap().solved();
        let Some((cost, count)) = puzzle.best(&puzzle.start) else {
            assert!(solutions.is_none(), "seed {seed}");
            continue;
        };
        let solutions = solutions.unwrap();
        assert_eq!(*solutions.count(), count.into(), "seed {seed}");
        let listed = Vec::from_iter(solutions.iter().take(50).map(Result::unwrap));
        assert!(listed.iter().all(|solution| puzzle.replayed(solution) == cost), "seed {seed}");
        assert_eq!(
            BTreeSet::from_iter(listed.iter().map(|solution| &solution.moves)).len() as u64,
            count.min(50)
        );
    }
}

#[test]
fn a_census_and_distances_count_twins_once() {
    for seed in 0..120 {
        let puzzle = Shuffle::random(seed);
        let search = Search::new(&puzzle).thresholds(eager(seed));
        let real = puzzle.oracle(&puzzle.start).into_keys();
        let classes = BTreeSet::from_iter(real.map(|row| puzzle.canonical(&row).unwrap_or(row)));
        assert_eq!(search.census().unwrap().states(), classes.len() as u64, "seed {seed}");
        assert_eq!(search.distances().unwrap().len(), classes.len(), "seed {seed}");
        let within = [3, 9, 410][seed as usize % 3];
        let near = search.distances_to_goal_within(within).unwrap();
        let mut expected = 0;
        for row in classes.iter().filter(|_| classes.len() < 130) {
            let cost = puzzle.best(&row.0).map(|best| best.0).filter(|&cost| cost <= within);
            assert_eq!(near.cost(row), cost, "seed {seed}");
            assert_eq!(
                near.path(row).unwrap().map(|path| puzzle.replayed(&path)),
                cost,
                "seed {seed}"
            );
            expected += usize::from(cost.is_some());
        }
        assert!(classes.len() >= 130 || near.len() == expected, "seed {seed}");
    }
}

#[test]
fn a_solver_is_right_from_every_start_and_at_every_limit() {
    for seed in 0..100 {
        let (puzzle, rng) = (Shuffle::random(seed), &mut Rng::with_seed(seed));
        let most = [u64::MAX, 4][seed as usize % 2];
        let mut solver =
            Search::new(&puzzle).thresholds(eager(seed)).max_cost(most).solver().unwrap();
        if seed % 5 == 0 {
            solver.fill_tables().unwrap();
        }
        let mut row = puzzle.start.clone();
        for _ in 0..12 {
            row = rng.choice(puzzle.successors(&(row, false))).unwrap().1.0;
            if rng.u8(..4) == 0 {
                rng.shuffle(&mut row);
            }
            let least = puzzle.best(&row).map(|best| best.0);
            match solver.solve_from(&(row.clone(), false)).unwrap() {
                Outcome::Solved(found) => assert_eq!(
                    Some(puzzle.replayed(&found)),
                    least.filter(|&cost| cost <= most),
                    "seed {seed}"
                ),
                Outcome::Impossible(_) => assert_eq!(least, None, "seed {seed}"),
                Outcome::GaveUp(stop) => assert!(
                    stop.limit == Limit::Cost && least.is_none_or(|cost| cost > most),
                    "seed {seed}"
                ),
            }
        }
    }
}

#[test]
fn the_textbooks_two_ended_search_is_optimal_and_its_limited_one_keeps_to_its_limit() {
    for seed in 0..200 {
        let puzzle = Shuffle::random(seed);
        let least = puzzle.best(&puzzle.start).map(|best| best.0);
        match Search::new(&puzzle).find_with(Strategy::Bidirectional).map(|finding| finding.answer)
        {
            Ok(Answer::Solved(found)) => {
                assert_eq!(Some(puzzle.replayed(&found)), least, "seed {seed}")
            }
            Ok(Answer::Impossible(_)) => assert_eq!(least, None, "seed {seed}"),
            other => assert!(!puzzle.is_reversible && other.is_err(), "seed {seed}: {other:?}"),
        }
        let puzzle = Shuffle { prices: None, ..puzzle };
        let is_near = puzzle.best(&puzzle.start).is_some_and(|best| best.0 <= 3);
        let answer = Search::new(&puzzle).find_with(Strategy::DepthLimited(3)).unwrap().answer;
        assert_eq!(
            answer.solution().map(|found| puzzle.replayed(found) <= 3),
            is_near.then_some(true),
            "seed {seed}"
        );
    }
}

fn two_ended(count: u8, seed: u64) -> Shuffle {
    Shuffle { lists_goals: true, is_reversible: true, ..Shuffle::pancakes(count, seed) }
}

#[test]
fn both_ends_serve_every_question_with_costs_or_without() {
    for prices in [None, Some(vec![2, 3, 4, 5, 6, 7, 8])] {
        let one_way = Shuffle { prices: prices.clone(), ..Shuffle::pancakes(8, 3) };
        let both = Shuffle { prices, ..two_ended(8, 3) };
        let solve = |puzzle| Search::new(puzzle).solve().unwrap().solved().unwrap();
        let (slow, fast) = (solve(&one_way), solve(&both));
        assert_eq!(slow.cost, fast.cost);
        assert!(
            fast.stats.expanded * 10 < slow.stats.expanded,
            "{:?} {:?}",
            fast.stats,
            slow.stats
        );
        let all = Search::new(&both).solutions().unwrap().solved().unwrap();
        assert!(all.one().stats.expanded < 4 * fast.stats.expanded, "{:?}", all.one().stats);
        let near = Search::new(&both).distances_to_goal_within(3).unwrap();
        assert!(near.stats().expanded * 10 < 2 * 40_320, "{:?}", near.stats());
    }
}

#[test]
fn no_state_is_expanded_twice_when_the_small_search_hands_over() {
    for prices in [None, Some(vec![1, 2, 3, 4, 5])] {
        let mut puzzle = Shuffle { prices, ..Shuffle::pancakes(6, 1) };
        // Without the last pancake's turn no goal can be reached.
        puzzle.start = vec![5, 1, 2, 3, 4, 0];
        puzzle.turns.pop();
        // The search ends in a plain loop, or goes on from that in the large engine.
        for cached_states in [1000, 100] {
            let thresholds = Thresholds { cached_states, ..Thresholds::default() };
            let outcome = Search::new(&puzzle).thresholds(thresholds).solve();
            let Ok(Outcome::Impossible(why)) = outcome else { panic!("it was solved") };
            assert_eq!(why.stats.why == "the states fit in the cache", cached_states == 1000);
            // One more call asks whether moves have costs.
            assert_eq!((why.stats.expanded, puzzle.take_calls()), (240, 241));
        }
    }
}

#[test]
fn a_depth_first_search_skips_what_may_not_follow() {
    let swaps = Vec::from_iter((0..7).map(|left| {
        let mut turn = Vec::from_iter(0..8);
        turn.swap(left, left + 1);
        turn
    }));
    let [plain, pruned] = [false, true].map(|prunes| {
        let start = vec![3, 2, 1, 0, 7, 6, 5, 4];
        let puzzle =
            Shuffle { turns: swaps.clone(), start, prunes, blurs: (2, false), ..two_ended(8, 0) };
        Search::new(&puzzle).engine(Engine::IdaStar).threads(1).solve().unwrap().solved().unwrap()
    });
    assert_eq!((plain.cost, pruned.cost), (12, 12));
    assert!(pruned.stats.visited * 2 < plain.stats.visited, "{:?} {:?}", pruned.stats, plain.stats);
}

#[test]
fn a_solver_keeps_the_goals_side_and_its_tables() {
    for blurs in [(0, false), (2, false)] {
        let puzzle = Shuffle { blurs, ..two_ended(8, 0) };
        let starts = Vec::from_iter((0..200).map(|seed| Shuffle::pancakes(8, seed).start()));
        let cost = |outcome: Result<Outcome<search_runner::Solution<_, _>>, _>| {
            outcome.and_then(Outcome::into_result).unwrap().cost
        };
        let apart = Vec::from_iter(
            starts.iter().map(|start| cost(Search::new(&puzzle).starting_at(start).solve())),
        );
        let calls_apart = puzzle.take_calls();
        let mut solver = Search::new(&puzzle).solver().unwrap();
        assert_eq!(
            Vec::from_iter(starts.iter().map(|start| cost(solver.solve_from(start)))),
            apart
        );
        let calls = puzzle.take_calls();
        assert!(calls * 2 < calls_apart, "{blurs:?}: {calls} and {calls_apart}");
    }
}

#[test]
fn closures_state_facts_too_and_an_observer_may_borrow() {
    let ring = from_fn(0_i32, |&at| [at + 7, at - 7, at + 11, at - 11]).with_goal_state(100_000);
    let ring = ring.reversible().with_canonical(|at: &i32| at.abs());
    let reports = std::sync::atomic::AtomicU64::new(0);
    let search = Search::new(&ring)
        .on_progress(|_| _ = reports.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
    let solution = search.solve().unwrap().solved().unwrap();
    assert_eq!((solution.cost, solution.stats.engine), (9_092, Some(Engine::Bidirectional)));
    assert!(reports.load(std::sync::atomic::Ordering::Relaxed) > 0);
}

#[test]
fn a_depth_limit_works_with_costs_that_are_all_one() {
    let puzzle = Shuffle { prices: Some(vec![1; 5]), ..Shuffle::pancakes(6, 2) };
    let least = puzzle.best(&puzzle.start).unwrap().0;
    assert_eq!(
        Search::new(&puzzle).max_depth(least).solve().unwrap().solved().unwrap().cost,
        least
    );
    let outcome = Search::new(&puzzle).max_depth(least - 1).solve();
    assert!(
        matches!(outcome, Ok(Outcome::GaveUp(stop)) if stop.limit == Limit::Depth),
        "{outcome:?}"
    );
}

#[test]
fn a_hard_search_names_the_fact_that_would_help() {
    let advice =
        |puzzle: &Shuffle| Search::new(puzzle).solve().unwrap().solved().unwrap().stats.advice;
    assert!(
        advice(&Shuffle { start: vec![1, 3, 5, 8, 0, 2, 7, 4, 6], ..Shuffle::pancakes(9, 1) })
            .unwrap()
            .contains("goal_states")
    );
    assert_eq!(advice(&Shuffle::pancakes(5, 1)), None);
}

#[test]
fn a_search_for_any_solution_uses_the_facts() {
    let puzzle = Shuffle { lists_goals: true, is_reversible: true, ..Shuffle::pancakes(11, 1) };
    let best = Search::new(&puzzle).solve().unwrap().solved().unwrap();
    let finding = Search::new(&puzzle).max_states(200_000).find().unwrap();
    assert!(
        matches!(finding.answer, Answer::Solved(found) if puzzle.replayed(&found) == best.cost)
    );
}

#[test]
fn a_search_for_any_solution_goes_on_when_the_engines_meet_an_overestimate() {
    let flips = |stack: &[u8; 8]| {
        [2, 3, 4, 5, 6, 7, 8].map(|top| {
            let mut next = *stack;
            next[..top].reverse();
            next
        })
    };
    let sorted = [1, 2, 3, 4, 5, 6, 7, 8];
    let is_one_flip_away = |stack: &[u8; 8]| flips(stack).contains(&sorted);
    let pancakes = from_fn([1, 3, 6, 8, 2, 5, 7, 4], flips)
        .with_goal_state(sorted)
        .with_heuristic(|stack| 2 * u64::from(is_one_flip_away(stack)));
    assert!(matches!(Search::new(&pancakes).solve(), Err(Error::Violation(_))));
    assert!(matches!(Search::new(&pancakes).find().unwrap().answer, Answer::Found(_)));
}
