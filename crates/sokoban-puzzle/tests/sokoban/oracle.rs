//! Random rooms, against a search that knows nothing but single steps on characters.

use std::collections::{BTreeSet, HashSet, VecDeque};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::Puzzle;
use search_runner::{Search, conform};
use sokoban_puzzle::{Collection, Metric, Sokoban};

const WIDTH: usize = 7;
const HEIGHT: usize = 6;

type State = (usize, BTreeSet<usize>);

#[derive(Debug)]
struct Room {
    floor: BTreeSet<usize>,
    goals: BTreeSet<usize>,
    start: State,
}

/// Boxes start away from the border, or few rooms would have a solution.
fn rooms() -> impl Strategy<Value = Room> {
    let within = |margin| {
        let is_within = |cell: &usize| {
            (margin..WIDTH - margin).contains(&(cell % WIDTH))
                && (margin..HEIGHT - margin).contains(&(cell / WIDTH))
        };
        Just((0..WIDTH * HEIGHT).filter(is_within).collect::<Vec<_>>()).prop_shuffle()
    };
    (within(1), within(2), 1..=3_usize, 0..5_usize).prop_map(|(inside, middle, count, walls)| {
        let boxes: BTreeSet<_> = middle[..count].iter().copied().collect();
        let player = *inside.iter().find(|cell| !boxes.contains(cell)).unwrap();
        let floor = inside[..inside.len() - walls].iter().chain(&boxes).copied().collect();
        Room { floor, goals: inside[..count].iter().copied().collect(), start: (player, boxes) }
    })
}

impl Room {
    fn text(&self) -> String {
        let (player, boxes) = &self.start;
        let sign = |cell| {
            let signs = if self.goals.contains(&cell) { ['+', '*', '.'] } else { ['@', '$', ' '] };
            let index = if cell == *player { 0 } else { 2 - usize::from(boxes.contains(&cell)) };
            if self.floor.contains(&cell) { signs[index] } else { '#' }
        };
        (0..HEIGHT).flat_map(|y| (y * WIDTH..(y + 1) * WIDTH).map(sign).chain(['\n'])).collect()
    }

    /// The state after a step, and whether that pushes.
    fn step(&self, (player, boxes): &State, letter: char) -> Option<(State, bool)> {
        let next = |cell: usize| {
            [cell - 1, cell - WIDTH, cell + 1, cell + WIDTH]["lurd".find(letter).unwrap()]
        };
        let player = Some(next(*player)).filter(|cell| self.floor.contains(cell))?;
        let mut boxes = boxes.clone();
        let pushes = boxes.remove(&player);
        (!pushes || self.floor.contains(&next(player)) && boxes.insert(next(player)))
            .then_some(((player, boxes), pushes))
    }

    fn least(&self, metric: Metric) -> Option<usize> {
        let mut queue = VecDeque::from([(self.start.clone(), 0)]);
        let mut done = HashSet::new();
        while let Some((state, cost)) = queue.pop_front() {
            if state.1 == self.goals {
                return Some(cost);
            } else if done.insert(state.clone()) {
                for (next, pushes) in "lurd".chars().filter_map(|letter| self.step(&state, letter))
                {
                    match pushes || metric == Metric::Move {
                        true => queue.push_back((next, cost + 1)),
                        false => queue.push_front((next, cost)),
                    }
                }
            }
        }
        None
    }

    fn sokoban(&self, metric: Metric) -> Sokoban {
        Sokoban::new(&self.text().parse::<Collection>().unwrap().levels()[0], metric).unwrap()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 48, ..Default::default() })]

    #[test]
    fn solutions_are_least_and_their_labels_replay_as_lurd(room in rooms()) {
        for metric in [Metric::Push, Metric::Move] {
            let sokoban = room.sokoban(metric);
            let solution = Search::new(&sokoban).threads(1).solve().unwrap().solved();
            prop_assert_eq!(solution.as_ref().map(|found| found.moves.len()), room.least(metric));
            let Some(solution) = solution else { continue };
            let mut state = room.start.clone();
            for letter in solution.moves.iter().map(|step| sokoban.move_label(step)).collect::<String>().chars() {
                let (next, pushes) = room.step(&state, letter.to_ascii_lowercase()).unwrap();
                prop_assert_eq!(pushes, letter.is_uppercase());
                state = next;
            }
            prop_assert_eq!(&state.1, &room.goals);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 4, ..Default::default() })]

    #[test]
    fn both_metrics_keep_the_laws(room in rooms()) {
        conform(&room.sokoban(Metric::Push)).unwrap();
        conform(&room.sokoban(Metric::Move)).unwrap();
    }
}

fn level(text: &str) -> Sokoban {
    Sokoban::new(&text.parse::<Collection>().unwrap().levels()[0], Metric::Push).unwrap()
}

#[test]
fn each_kind_of_dead_end_is_named() {
    for (text, reason) in [
        ("5#|#$-.#|#-@-#|5#", "the box at column 1, row 1 can be pushed to no goal"),
        ("8#|#.-$$-.#|#--@3-#|8#", "the box at column 3, row 1 is on no goal, and is stuck there"),
        (
            "8#|#-$-$-.#|#.-@3-#|8#",
            "the box at column 2, row 1 and the box at column 4, row 1 cannot both be pushed to goals",
        ),
        ("11#|#.$-$-$--.#|#.-@6-#|11#", "the boxes cannot each be pushed to a goal of its own"),
        ("7#|#@.$--#|7#", "the boxes cannot each be pushed to a goal of its own"),
        ("8#|#@$..#$#|8#", "the box at column 6, row 1 can be pushed to no goal"),
    ] {
        assert_eq!(level(text).obstruction().as_deref(), Some(reason));
    }
    assert_eq!(level("8#|#**-$.@#|#6-#|8#").obstruction(), None);
}

#[test]
fn a_frozen_box_is_a_wall_to_the_others() {
    let bound = |text: &str| {
        let sokoban = level(text);
        sokoban.heuristic(&sokoban.start()).unwrap()
    };
    let room = "9#|#4-4#|#@$-**-.#|#3-2#--#|#7-#|#7-#|9#";
    assert_eq!(bound(&room.replace('*', "-")), 5);
    assert_eq!(bound(room), 9);
}

#[test]
fn two_boxes_do_not_count_on_one_goal() {
    let sokoban = level("10#|#@7-#|#-$.$3-.#|#8-#|10#");
    assert_eq!(sokoban.heuristic(&sokoban.start()), Some(1 + 4));
}

#[test]
fn a_level_of_50_by_50_with_100_boxes_is_read_and_packed() {
    let rows = "#-10($.--)7-#|#48-#|".repeat(10);
    let sokoban = level(&format!("50#|#@47-#|{rows}27(#48-#|)50#"));
    assert_eq!(sokoban.heuristic(&sokoban.start()), Some(100));
    let packer = sokoban.packer().unwrap();
    let mut bytes = Vec::new();
    search_core::Packer::pack(&packer, &sokoban.start(), &mut bytes);
    assert_eq!(search_core::Packer::unpack(&packer, &bytes), Some(sokoban.start()));
}
