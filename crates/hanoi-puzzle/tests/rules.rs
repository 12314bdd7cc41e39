//! The plugin against the rules as a person would play them.

use hanoi_puzzle::{Hanoi, LargeHanoi, Move};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::text::Text;
use search_core::{ClosedForm, Puzzle};
use search_runner::{Engine, Search, conform};

fn placements(most: usize) -> impl Strategy<Value = (u8, Vec<u8>, Vec<u8>)> {
    (prop_oneof![3..=5_u8, 3..=16_u8], 0..=most).prop_flat_map(|(pegs, disks)| {
        let goal = prop_oneof![vec(1..=pegs, disks), Just(vec![2; disks])];
        (Just(pegs), vec(1..=pegs, disks), goal)
    })
}

fn hanoi(pegs: u8, start: &[u8], goal: &[u8]) -> Hanoi {
    Hanoi::new(pegs.into(), start.len())
        .unwrap()
        .with_start(start)
        .unwrap()
        .with_goal(goal)
        .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..Default::default() })]

    #[test]
    fn a_top_disk_may_land_on_any_larger_one((pegs, start, goal) in placements(16)) {
        let mut expected = Vec::new();
        for (disk, &from) in start.iter().enumerate() {
            for to in (1..=pegs).filter(|&to| to != from) {
                if !start[..disk].contains(&from) && !start[..disk].contains(&to) {
                    let mut next = start.clone();
                    next[disk] = to;
                    expected.push((from, to, next));
                }
            }
        }
        let hanoi = hanoi(pegs, &start, &goal);
        let found = hanoi.successors(&hanoi.start()).into_iter();
        let mut found: Vec<_> = found.map(|(Move { from, to, .. }, next)| (from, to, hanoi.pegs_of(&next))).collect();
        found.sort();
        expected.sort();
        prop_assert_eq!(found, expected);
        let label = hanoi.state_label(&hanoi.start());
        prop_assert_eq!(Text::new(&label).unwrap().numbers::<u8>().unwrap(), start);
    }

    #[test]
    fn every_capability_keeps_answers_shortest((pegs, start, goal) in placements(3)) {
        let hanoi = hanoi(pegs, &start, &goal);
        let length = |engine| Search::new(&hanoi).engine(engine).solve().unwrap().solved().unwrap().cost;
        for engine in [Engine::Auto, Engine::Packed, Engine::Bidirectional] {
            prop_assert_eq!(length(engine), length(Engine::Bfs));
        }
        prop_assert_eq!(conform(&hanoi), Ok(()));
    }
}

#[test]
fn the_widest_states_conform() {
    for (pegs, disks) in [(3, 32), (4, 32), (5, 21), (16, 16)] {
        let hanoi = Hanoi::new(pegs, disks).unwrap().with_start(&vec![pegs as u8; disks]).unwrap();
        assert_eq!(conform(&hanoi), Ok(()), "{pegs} pegs");
        assert!(Hanoi::new(pegs, disks + 1).is_err());
    }
}

#[test]
fn every_move_on_three_pegs_is_one_edge_of_the_triangle() {
    let hanoi = Hanoi::new(3, 4).unwrap();
    for state in Search::new(&hanoi).reach().unwrap().states {
        let here = hanoi.position(&state).unwrap();
        for (_, next) in hanoi.successors(&state) {
            let there = hanoi.position(&next).unwrap();
            assert!(((here.x - there.x).hypot(here.y - there.y) - 1.0).abs() < 1e-9);
        }
    }
}

fn three_pegs(disks: u32) -> impl Iterator<Item = Vec<u8>> + Clone {
    let pegs = move |code: u32| (0..disks).map(move |disk| (code / 3_u32.pow(disk) % 3 + 1) as u8);
    (0..3_u32.pow(disks)).map(move |code| pegs(code).collect())
}

fn labels<P: Puzzle>(puzzle: &P) -> Option<Vec<String>> {
    let form = puzzle.closed_form()?;
    Some((0..=form.length()).map(|moves| puzzle.state_label(&form.state(moves))).collect())
}

#[test]
fn the_closed_form_is_a_shortest_solution_also_where_two_tie() {
    let mut ties = 0;
    for start in (0..=4).flat_map(three_pegs) {
        for goal in three_pegs(start.len() as u32) {
            let small = hanoi(3, &start, &goal);
            let large = LargeHanoi::new(start.len()).unwrap();
            let large = large.with_start(&start).unwrap().with_goal(&goal).unwrap();
            let all = Search::new(&small).solutions().unwrap().solved().unwrap();
            let label = |state| small.state_label(&state);
            let all = all.iter().map(|one| one.unwrap().states.into_iter().map(label).collect());
            let all: Vec<Vec<_>> = all.collect();
            assert!(all.contains(&labels(&large).unwrap()), "{start:?} {goal:?}");
            assert_eq!(labels(&small), labels(&large));
            ties += all.len() - 1;
        }
    }
    assert!(ties > 0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3, ..Default::default() })]

    #[test]
    fn sixty_four_disks_conform_and_move_as_fewer_do(start in vec(1..=3_u8, 64), goal in vec(1..=3_u8, 64)) {
        let large = LargeHanoi::new(64).unwrap().with_start(&start).unwrap().with_goal(&goal).unwrap();
        prop_assert_eq!(conform(&large), Ok(()));
        let small = hanoi(3, &start[..32], &goal[..32]);
        let moves = small.successors(&small.start()).into_iter().map(|(step, _)| step);
        prop_assert!(large.successors(&large.start()).into_iter().map(|(step, _)| step).eq(moves));
    }
}
