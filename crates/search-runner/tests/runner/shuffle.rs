//! A permutation puzzle that states whichever facts a test gives it, and an oracle that uses none.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;
use search_core::{Abstraction, Codec, Packer, Puzzle};
use search_runner::{Serde, Solution};

/// The piece in each place, and a colour that every move changes and no rule reads.
pub(crate) type Row = (Vec<u8>, bool);

#[derive(Default)]
pub(crate) struct Shuffle {
    /// Each move gives place `i` the piece from place `turns[move][i]`.
    pub(crate) turns: Vec<Vec<u8>>,
    pub(crate) prices: Option<Vec<u64>>,
    pub(crate) start: Vec<u8>,
    pub(crate) lists_goals: bool,
    pub(crate) is_reversible: bool,
    pub(crate) is_symmetric: bool,
    pub(crate) prunes: bool,
    /// How many abstractions there are, and whether they charge.
    pub(crate) blurs: (u8, bool),
    pub(crate) has_codec: bool,
    pub(crate) has_packer: bool,
    pub(crate) calls: AtomicU64,
}

fn turned(row: &[u8], turn: &[u8]) -> Vec<u8> {
    turn.iter().map(|&from| row[usize::from(from)]).collect()
}

impl Shuffle {
    /// With random moves, and a random choice of facts. About half of them have no solution.
    pub(crate) fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut row = Vec::from_iter(0..rng.u8(4..7));
        let is_reversible = rng.u8(..4) > 0;
        let mut turns = Vec::new();
        for _ in 0..rng.usize(2..4) {
            let mut turn = row.clone();
            let first = rng.usize(..row.len() - 1);
            rng.shuffle(&mut turn[first..row.len().min(first + 2 + seed as usize % 4)]);
            let inverse =
                row.iter().map(|place| turn.iter().position(|from| from == place).unwrap() as u8);
            let inverse = is_reversible.then(|| inverse.collect());
            turns.extend([Some(turn), inverse].into_iter().flatten());
        }
        if rng.u8(..4) == 0 {
            rng.shuffle(&mut row);
        }
        (0..30).for_each(|_| row = turned(&row, rng.choice(&turns).unwrap()));
        Self {
            prices: rng
                .bool()
                .then(|| turns.iter().map(|_| *rng.choice(&[1, 2, 7, 400]).unwrap()).collect()),
            turns,
            start: row,
            lists_goals: true,
            is_reversible,
            is_symmetric: rng.bool(),
            prunes: rng.bool(),
            blurs: (rng.u8(..3), rng.bool()),
            has_codec: rng.u8(..3) == 0,
            has_packer: rng.bool(),
            calls: AtomicU64::new(0),
        }
    }

    /// A stack of pancakes, in a seeded order, that states nothing.
    pub(crate) fn pancakes(count: u8, seed: u64) -> Self {
        let turns = (2..=count).map(|top| (0..top).rev().chain(top..count).collect()).collect();
        let mut start = Vec::from_iter(0..count);
        Rng::with_seed(seed).shuffle(&mut start);
        Self { turns, start, ..Self::default() }
    }

    /// How often `moves` has been called since this was last asked.
    pub(crate) fn take_calls(&self) -> u64 {
        self.calls.swap(0, Relaxed)
    }

    fn price(&self, step: usize) -> u64 {
        self.prices.as_ref().map_or(1, |prices| prices[step])
    }

    /// The least cost from this row to each state, and how many paths have it.
    pub(crate) fn oracle(&self, start: &[u8]) -> BTreeMap<Row, (u64, u64)> {
        let mut best = BTreeMap::from([((start.to_vec(), false), (0, 1))]);
        let mut open = BTreeSet::from([(0, (start.to_vec(), false))]);
        while let Some((cost, from)) = open.pop_first() {
            let (least, paths) = best[&from];
            for (step, turn) in self.turns.iter().enumerate().filter(|_| cost == least) {
                let (to, cost) = ((turned(&from.0, turn), !from.1), cost + self.price(step));
                let known = best.entry(to.clone()).or_insert((u64::MAX, 0));
                if cost < known.0 {
                    *known = (cost, 0);
                    open.insert((cost, to));
                }
                known.1 += if cost == known.0 { paths } else { 0 };
            }
        }
        best
    }

    /// The cost of the best solutions from this row, and how many there are.
    pub(crate) fn best(&self, start: &[u8]) -> Option<(u64, u64)> {
        let goals = Vec::from_iter(
            self.oracle(start)
                .into_iter()
                .filter(|(row, _)| row.0.is_sorted())
                .map(|(_, best)| best),
        );
        let least = goals.iter().map(|goal| goal.0).min()?;
        Some((least, goals.iter().filter(|goal| goal.0 == least).map(|goal| goal.1).sum()))
    }

    /// A solution's cost, once it is seen to be made of real states and their moves.
    #[track_caller]
    pub(crate) fn replayed(&self, solution: &Solution<Row, usize>) -> u64 {
        for (pair, &step) in solution.states.windows(2).zip(&solution.moves) {
            assert_eq!(pair[1], (turned(&pair[0].0, &self.turns[step]), !pair[0].1));
        }
        assert!(solution.states.last().unwrap().0.is_sorted());
        assert_eq!(solution.cost, solution.moves.iter().map(|&step| self.price(step)).sum());
        solution.cost
    }
}

impl Puzzle for Shuffle {
    type State = Row;
    type Move = usize;

    fn start(&self) -> Row {
        (self.start.clone(), false)
    }
    fn moves(&self, (row, colour): &Row, emit: &mut impl FnMut(usize, Row)) {
        self.calls.fetch_add(1, Relaxed);
        self.turns
            .iter()
            .enumerate()
            .for_each(|(step, turn)| emit(step, (turned(row, turn), !colour)));
    }
    fn is_goal(&self, (row, _): &Row) -> bool {
        row.is_sorted()
    }
    fn cost(&self, _: &Row, &step: &usize) -> Option<u64> {
        self.prices.as_ref().map(|prices| prices[step])
    }
    fn goal_states(&self) -> Vec<Row> {
        let sorted = Vec::from_iter(0..self.start.len() as u8);
        if self.lists_goals { vec![(sorted.clone(), false), (sorted, true)] } else { Vec::new() }
    }
    fn is_reversible(&self) -> bool {
        self.is_reversible
    }
    fn canonical(&self, (row, _): &Row) -> Option<Row> {
        self.is_symmetric.then(|| (row.clone(), false))
    }
    /// Of two moves that commute, the lower goes first.
    fn may_follow(&self, &last: &usize, &next: &usize) -> bool {
        let (first, second) = (&self.turns[last], &self.turns[next]);
        !self.prunes || last <= next || turned(first, second) != turned(second, first)
    }
    /// Each keeps its share of the pieces, and pays for its share of the moves.
    fn abstractions(&self) -> Vec<Abstraction<'_, Row, usize>> {
        let (count, charges) = self.blurs;
        let one = |number: u8| {
            let kept = move |piece: u8| {
                if piece < 99 && piece % count.max(2) == number { piece } else { 99 }
            };
            let plain = Abstraction::new(move |(row, _): &Row| {
                (row.iter().copied().map(kept).collect(), false)
            });
            if charges {
                plain.charging(move |_, step| step % usize::from(count) == number.into())
            } else {
                plain
            }
        };
        (0..count).map(one).collect()
    }
    fn codec(&self) -> Option<impl Codec<Row>> {
        self.has_codec.then_some(self)
    }
    fn packer(&self) -> Option<impl Packer<Row>> {
        self.has_packer.then_some(Serde)
    }
}

impl Codec<Row> for Shuffle {
    fn max_code(&self) -> u64 {
        2 * (self.start.len() as u64).pow(self.start.len() as u32) - 1
    }
    fn encode(&self, (row, colour): &Row) -> u64 {
        row.iter().rfold(0, |code, &piece| code * row.len() as u64 + u64::from(piece)) * 2
            + u64::from(*colour)
    }
    fn decode(&self, code: u64) -> Row {
        let len = self.start.len() as u64;
        (
            (0..len as u32).map(|place| (code / 2 / len.pow(place) % len) as u8).collect(),
            code % 2 == 1,
        )
    }
}
