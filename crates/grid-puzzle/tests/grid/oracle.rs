//! Random maps under every rule, against Bellman and Ford's relaxation in floating point.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use grid_puzzle::{Cell, Diagonal, Grid, Numbers, Options, Scenarios};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::Puzzle;
use search_runner::{Search, conform};

type Spot = (i32, i32);

#[derive(Debug)]
struct Case {
    /// What each cell costs; 0 is a wall.
    rows: Vec<Vec<u8>>,
    has_costs: bool,
    diagonal: Diagonal,
    turn_cost: f64,
    all_goals: bool,
    starts: Vec<Spot>,
    goals: Vec<Spot>,
}

fn cases() -> impl Strategy<Value = Case> {
    let diagonals = vec![Diagonal::Never, Diagonal::Clear, Diagonal::Cut];
    let rules = (any::<[bool; 2]>(), prop::sample::select(diagonals), 0..3_usize);
    let map = (2..6, 2..6).prop_flat_map(|(width, height): (i32, i32)| {
        let rows =
            prop::collection::vec(prop::collection::vec(0..3_u8, width as usize), height as usize);
        let spots = |most| prop::collection::vec((0..width, 0..height), 1..=most);
        (rows, spots(2), spots(3))
    });
    (map, rules).prop_map(
        |((mut rows, starts, goals), ([has_costs, all_goals], diagonal, turn))| {
            for &(x, y) in starts.iter().chain(&goals) {
                rows[y as usize][x as usize] |= 1;
            }
            Case {
                rows,
                has_costs,
                diagonal,
                turn_cost: [0.0, 2.0, 0.25][turn],
                all_goals,
                starts,
                goals,
            }
        },
    )
}

impl Case {
    fn value(&self, (x, y): Spot) -> u8 {
        *self.rows.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&0)
    }

    fn text(&self) -> String {
        let sign = |&value: &u8| if value == 0 { '#' } else { char::from(b'0' + value) };
        self.rows.iter().flat_map(|row| row.iter().map(sign).chain(['\n'])).collect()
    }

    fn options(&self) -> Options {
        let cells =
            |spots: &[Spot]| spots.iter().map(|&(x, y)| Cell::new(x as u16, y as u16)).collect();
        let mut options = Options::default();
        options.from = cells(&self.starts);
        options.to = cells(&self.goals);
        options.numbers = Some(if self.has_costs { Numbers::Cost } else { Numbers::Floor });
        options.diagonal = Some(self.diagonal);
        options.turn_cost = Some(self.turn_cost.try_into().unwrap());
        options.all_goals = self.all_goals;
        options
    }

    /// The least cost of each cell, last step and set of goals seen.
    fn costs(&self) -> HashMap<(Spot, Spot, u32), f64> {
        let seen =
            |at| (0..).zip(&self.goals).map(|(n, &goal)| u32::from(goal == at) << n).sum::<u32>();
        let mut best: HashMap<_, _> =
            self.starts.iter().map(|&at| ((at, (0, 0), seen(at)), 0.0)).collect();
        let mut changed: Vec<_> = best.keys().copied().collect();
        let mut next = 0;
        while let Some(&key @ ((x, y), last, visited)) = changed.get(next) {
            next += 1;
            for (dx, dy) in (0..9).map(|n| (n % 3 - 1, n / 3 - 1)).filter(|&step| step != (0, 0)) {
                let to = (x + dx, y + dy);
                let is_diagonal = dx * dy != 0;
                let is_clear = self.value((x + dx, y)) > 0 && self.value((x, y + dy)) > 0;
                let may_slant =
                    self.diagonal == Diagonal::Cut || self.diagonal == Diagonal::Clear && is_clear;
                if self.value(to) == 0 || is_diagonal && !may_slant {
                    continue;
                }
                let angle = f64::from(last.0 * dy - last.1 * dx)
                    .atan2(f64::from(last.0 * dx + last.1 * dy));
                let entry = if self.has_costs { self.value(to).into() } else { 1.0 };
                let cost = best[&key]
                    + entry * if is_diagonal { SQRT_2 } else { 1.0 }
                    + self.turn_cost * angle.abs().to_degrees() / 90.0;
                let reached = (to, (dx, dy), visited | seen(to));
                if best.get(&reached).is_none_or(|&known| cost < known - 1e-9) {
                    best.insert(reached, cost);
                    changed.push(reached);
                }
            }
        }
        best
    }

    fn least(&self) -> Option<f64> {
        let wanted = if self.all_goals { self.goals.len() as u32 } else { 1 };
        let solved = self.costs().into_iter().filter(|((.., seen), _)| seen.count_ones() >= wanted);
        solved.map(|(_, cost)| cost).reduce(f64::min)
    }
}

fn solve(grid: &Grid) -> Option<f64> {
    let solution = Search::new(grid).threads(1).solve().unwrap().solved()?;
    Some(solution.cost as f64 / 10_f64.powi(grid.cost_decimals().into()))
}

fn agree(found: Option<f64>, wanted: Option<f64>) -> bool {
    found.zip(wanted).map_or(found == wanted, |(found, wanted)| (found - wanted).abs() < 1e-6)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..Default::default() })]

    #[test]
    fn every_rule_gives_the_least_cost_and_keeps_the_laws(case in cases()) {
        let grid = Grid::new(&case.text(), &case.options()).unwrap();
        prop_assert!(agree(solve(&grid), case.least()), "{:?} for {:?}", solve(&grid), case.least());
        conform(&grid).unwrap();
    }

    #[test]
    fn nearest_takes_the_cheapest_way_to_a_cell_as_near_as_any(case in cases(), x in 0..2_i32, y in 0..2_i32) {
        let case = Case { all_goals: false, goals: vec![(x, y), (1 - x, 1)], ..case };
        let mut options = case.options();
        options.nearest = true;
        let distance = |(x, y): Spot| {
            let each = case.goals.iter().map(|goal| [x.abs_diff(goal.0), y.abs_diff(goal.1)]);
            let slant = if case.diagonal == Diagonal::Never { 1000 } else { 414 };
            each.map(|[dx, dy]| 1000 * dx.max(dy) + slant * dx.min(dy)).min()
        };
        let ends = case.costs().into_iter().map(|((at, ..), cost)| (distance(at), cost));
        let wanted = ends.min_by(|a, b| a.partial_cmp(b).unwrap()).map(|(_, cost)| cost);
        prop_assert!(agree(solve(&Grid::new(&case.text(), &options).unwrap()), wanted));
    }

    #[test]
    fn landmarks_change_no_answer(case in cases()) {
        let case = Case { all_goals: false, starts: vec![case.starts[0]], goals: vec![case.goals[0]], ..case };
        let [(x, y), (to_x, to_y)] = [case.starts[0], case.goals[0]];
        let size = format!("{} {}", case.rows[0].len(), case.rows.len());
        // The last line places the landmarks, so they may lie in another region than the start.
        let lines = format!("0 m {size} {x} {y} {to_x} {to_y} 0\n").repeat(100);
        let mut options = case.options();
        options.from.clear();
        options.to.clear();
        for last in [String::new(), format!("0 m {size} {to_x} {to_y} {x} {y} 0")] {
            let scenarios = Scenarios::new(&case.text(), &(lines.clone() + &last), &options).unwrap();
            let grid = scenarios.grid(&scenarios.list()[0]).unwrap();
            prop_assert!(agree(solve(&grid), case.least()));
        }
    }
}

#[test]
fn the_most_goals_are_all_visited_and_one_more_is_refused() {
    let mut options = Options::default();
    options.all_goals = true;
    let corridor = |goals: usize| Grid::new(&format!("E.S{}", "E".repeat(goals - 1)), &options);
    assert_eq!(solve(&corridor(64).unwrap()), Some(67.0));
    assert!(corridor(65).unwrap_err().to_string().contains("65 goals"));
}

#[test]
fn many_goals_are_bounded_by_the_rectangle_around_them() {
    let text = format!("S..#{0}\n.#.#{0}\n.#..{0}", "E".repeat(9));
    let grid = Grid::new(&text, &Options::default()).unwrap();
    assert_eq!((grid.heuristic(&grid.start()), solve(&grid)), (Some(4), Some(6.0)));
}
