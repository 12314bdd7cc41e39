//! Random members of the jug family, against an oracle that keeps amounts in plain vectors.

use std::collections::BTreeMap;

use pots_puzzle::{Cost, Pots};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::text::Text;
use search_core::{GoalLabel, Paint, Puzzle};
use search_runner::{Engine, Outcome, Search, conform};

#[derive(Clone, Debug)]
struct Variant {
    sizes: Vec<u32>,
    starts: Vec<Vec<u32>>,
    forbidden: Vec<Vec<u32>>,
    target: Option<u64>,
    goal: Option<Vec<Option<u32>>>,
    total: Option<u64>,
    tap: bool,
    drain: bool,
}

fn variants() -> impl Strategy<Value = Variant> {
    (vec(0..8_u32, 1..4), 1..3_u32).prop_flat_map(|(sizes, scale)| {
        let sizes: Vec<u32> = sizes.iter().map(|size| size * scale).collect();
        let state: Vec<_> = sizes.iter().map(|&size| prop_oneof![Just(0), 0..=size]).collect();
        let goal: Vec<_> = sizes.iter().map(|&size| option::weighted(0.7, 0..=size + 1)).collect();
        let wanted = (
            option::weighted(0.6, 0..10_u64),
            option::weighted(0.3, goal),
            option::weighted(0.3, 0..16_u64),
        );
        (vec(state.clone(), 1..3), vec(state, 0..3), wanted, any::<[bool; 2]>()).prop_map(
            move |(starts, forbidden, (target, goal, total), [tap, drain])| Variant {
                sizes: sizes.clone(),
                starts,
                forbidden,
                target,
                goal,
                total,
                tap,
                drain,
            },
        )
    })
}

impl Variant {
    fn pots(&self) -> Option<Pots> {
        let mut pots = Pots::new(&self.sizes).unwrap().with_starts(&self.starts).unwrap();
        for state in &self.forbidden {
            pots = pots.forbidding(state).unwrap();
        }
        if let Some(target) = self.target {
            pots = pots.with_target(target).ok()?;
        }
        if let Some(goal) = &self.goal {
            pots = pots.with_goal(goal).ok()?;
        }
        if let Some(total) = self.total {
            pots = pots.with_total(total).ok()?;
        }
        pots = if self.tap { pots } else { pots.without_tap() };
        Some(if self.drain { pots } else { pots.without_drain() })
    }

    fn is_goal(&self, state: &[u32]) -> bool {
        let fits = |goal: &Vec<Option<u32>>| {
            goal.iter().zip(state).all(|(wanted, held)| wanted.unwrap_or(*held) == *held)
        };
        (self.target.is_some() || self.goal.is_some() || self.total.is_some())
            && self.target.is_none_or(|target| state.contains(&(target as u32)))
            && self.total.is_none_or(|total| state.iter().sum::<u32>() == total as u32)
            && self.goal.as_ref().is_none_or(fits)
    }

    /// Each next state, with the litres shifted. The tap and the drain are `None`.
    fn next(&self, state: &[u32]) -> Vec<(Vec<u32>, u32)> {
        let ends = || (0..state.len()).map(Some).chain([None]);
        let mut all = Vec::new();
        for (from, to) in ends().flat_map(|from| ends().map(move |to| (from, to))) {
            let supply = from.map_or(if self.tap { 99 } else { 0 }, |i| state[i]);
            let room = to.map_or(if self.drain { 99 } else { 0 }, |j| self.sizes[j] - state[j]);
            let (litres, mut next) = (supply.min(room), state.to_vec());
            from.inspect(|&i| next[i] -= litres);
            to.inspect(|&j| next[j] += litres);
            if next != state && !self.forbidden.contains(&next) {
                all.push((next, litres));
            }
        }
        all
    }

    /// Each reachable state's depth and number of shortest paths.
    fn levels(&self) -> BTreeMap<Vec<u32>, (u64, u64)> {
        let mut all = BTreeMap::new();
        let mut level: BTreeMap<_, _> = self.starts.iter().map(|s| (s.clone(), (0, 1))).collect();
        while !level.is_empty() {
            all.extend(level.clone());
            for (state, (depth, paths)) in std::mem::take(&mut level) {
                for (next, _) in self.next(&state).into_iter().filter(|n| !all.contains_key(&n.0)) {
                    level.entry(next).or_insert((depth + 1, 0)).1 += paths;
                }
            }
        }
        all
    }

    fn least_litres(&self) -> Option<u64> {
        let mut least = BTreeMap::new();
        let mut open: std::collections::BTreeSet<_> =
            self.starts.iter().map(|start| (0, start.clone())).collect();
        while let Some((cost, state)) = open.pop_first() {
            least.entry(state).or_insert_with_key(|state| {
                open.extend(self.next(state).into_iter().map(|(s, l)| (cost + u64::from(l), s)));
                cost
            });
        }
        least.into_iter().filter(|(state, _)| self.is_goal(state)).map(|(_, cost)| cost).min()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1500, ..Default::default() })]

    #[test]
    fn length_cost_count_and_census_agree_with_the_oracle(variant in variants(), threads in 1..4_usize) {
        let levels = variant.levels();
        let goals: Vec<_> = levels.iter().filter(|(s, _)| variant.is_goal(s)).map(|(_, v)| *v).collect();
        let Some(pots) = variant.pots() else {
            prop_assert!(goals.is_empty(), "a puzzle that has a solution was refused");
            return Ok(());
        };
        let length = goals.iter().map(|goal| goal.0).min();
        prop_assert!(pots.obstruction().is_none() || length.is_none(), "a false obstruction");

        let mut by_depth = vec![0; levels.values().map(|v| v.0 as usize + 1).max().unwrap()];
        levels.values().for_each(|v| by_depth[v.0 as usize] += 1);
        for engine in [Engine::Auto, Engine::Bfs, Engine::Hashed, Engine::Packed] {
            let search = Search::new(&pots).engine(engine).threads(threads);
            prop_assert_eq!(&search.census().unwrap().by_depth, &by_depth);
            match search.solve() {
                Ok(outcome) => prop_assert_eq!(outcome.solved().map(|found| found.cost), length),
                Err(_) => prop_assert_eq!(pots.goal_label(), GoalLabel::NoGoal),
            }
        }
        if pots.goal_label() == GoalLabel::NoGoal {
            return Ok(());
        }

        let count: u64 = goals.iter().filter(|goal| Some(goal.0) == length).map(|goal| goal.1).sum();
        let solutions = Search::new(&pots).solutions().unwrap().solved();
        prop_assert_eq!(solutions.map_or_else(Default::default, |all| all.count().clone()), count.into());

        let thrifty = pots.with_cost(Cost::Litres);
        let cheapest = Search::new(&thrifty).solve().unwrap().solved();
        prop_assert_eq!(cheapest.map(|found| found.cost), variant.least_litres());
        prop_assert_eq!(conform(&thrifty), Ok(()));
    }

    #[test]
    fn the_nearest_amount_is_the_greatest_that_can_be_measured(variant in variants()) {
        let Some(pots) = variant.pots().filter(|pots| pots.amount().is_some()) else { return Ok(()) };
        let levels = variant.levels();
        let expected = (0..=pots.amount().unwrap()).rev().find(|&amount| {
            let lower = match variant.target {
                Some(_) => Variant { target: Some(amount), ..variant.clone() },
                None => Variant { total: Some(amount), ..variant.clone() },
            };
            levels.keys().any(|state| lower.is_goal(state))
        });
        let least = Search::new(&pots).least(pots.shortfall()).unwrap();
        let nearest = least.map(|least| pots.lowered(least));
        prop_assert_eq!(nearest.as_ref().and_then(Pots::amount), expected);
        if let Some(nearest) = nearest {
            prop_assert!(matches!(Search::new(&nearest).solve(), Ok(Outcome::Solved(_))));
        }
    }

    #[test]
    fn each_state_has_a_label_that_reads_back_and_a_place_of_its_own(variant in variants()) {
        let Some(pots) = variant.pots() else { return Ok(()) };
        let mut places = Vec::new();
        for state in Search::new(&pots).reach().unwrap().states {
            let amounts = Text::new(&pots.state_label(&state)).unwrap().numbers().unwrap();
            prop_assert_eq!(pots.clone().with_start(&amounts).unwrap().start(), state);
            let place = pots.position(&state);
            prop_assert_eq!(place.is_none(), variant.sizes.len() == 3 && variant.tap);
            prop_assert!(place.is_none_or(|place| !places.contains(&place)));
            places.extend(place);
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "([abcz]=|target:|[0-9]{1,21}|[ ,;\n-]|\\PC){0,9}") {
        if let Ok((sizes, amount)) = Pots::read(&text) {
            let mut given = Text::new(&text).unwrap().numbers::<u64>().unwrap();
            let mut read = vec![sizes[0].into(), sizes[1].into(), amount];
            given.sort_unstable();
            read.sort_unstable();
            prop_assert_eq!(read, given);
        }
    }
}

#[test]
fn names_put_numbers_in_their_places() {
    for text in ["C=4 A=3 B=5", "b=5 a=3 4", "goal: 4, jug1: 3, jug2: 5", "b=5 c=4 3"] {
        assert_eq!(Pots::read(text), Ok(([3, 5], 4)), "{text}");
    }
    assert!(Pots::read("a=3 a=5 4").unwrap_err().to_string().ends_with("two are named as A"));
    assert!(Pots::read("b=5 c=4 z=3").unwrap_err().to_string().ends_with("two are named as C"));
}

#[test]
fn the_largest_pots_fill_all_64_bits() {
    let pots = Pots::new(&[u32::MAX, u32::MAX, 0]).unwrap().with_total(2 * u64::from(u32::MAX));
    let pots = pots.unwrap();
    let solution = Search::new(&pots).engine(Engine::Packed).solve().unwrap().solved().unwrap();
    assert_eq!(pots.litres(&solution.states[2]), [u32::MAX, u32::MAX, 0]);
    assert!(Pots::new(&[u32::MAX, u32::MAX, 1]).is_err());
}

#[test]
fn a_drop_of_water_is_drawn_and_so_is_a_drop_of_room() {
    let pots = Pots::new(&[1000, 1000, 2]).unwrap().with_start(&[1, 999, 1]).unwrap();
    let picture = pots.picture(&pots.start()).unwrap();
    let heights = |paint| picture.boxes.iter().filter(move |b| b.paint == paint).map(|b| b.height);
    assert!(heights(Paint::Ground).eq([10, 10, 2]));
    assert!(heights(Paint::Water).eq([1, 9, 1]));
}

#[test]
fn the_goal_is_put_in_words() {
    let says = |pots: Pots, text: &str| assert_eq!(pots.goal_label(), GoalLabel::Text(text.into()));
    let pots = Pots::new(&[8, 5, 3]).unwrap();
    assert_eq!(pots.goal_label(), GoalLabel::NoGoal);
    says(
        pots.with_goal(&[Some(4), None, Some(1)]).unwrap().with_total(7).unwrap(),
        "pot 1 holds 4 litres, pot 3 holds 1 litre and the pots together hold 7 litres",
    );
    says(Pots::classic(3, 5, 4).unwrap().lowered(0), "a pot holds 4 litres");
    says(
        Pots::classic(2, 4, 3).unwrap().lowered(0),
        "a pot holds 2 litres, since 3 cannot be measured",
    );
}
