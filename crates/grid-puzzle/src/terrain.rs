//! The steps that a map allows, and what each costs.
//!
//! Costs are whole numbers of their last decimal, so that sums are exact and equal paths tie. A
//! diagonal step is rounded to nine decimals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use search_core::text::grid::{Cell, CellGrid};

use crate::direction::Direction;
use crate::options::{Amount, Diagonal};

/// The distance between cells that no path joins.
pub(crate) const UNREACHABLE: u64 = u64::MAX;

#[derive(Debug)]
pub(crate) struct Terrain {
    pub(crate) is_floor: CellGrid<bool>,
    /// What it costs to enter each cell, if cells differ.
    pub(crate) costs: Option<CellGrid<Amount>>,
    pub(crate) has_diagonals: bool,
    cuts_corners: bool,
    pub(crate) decimals: u8,
    /// What a thousandth is in units of the last decimal, for a straight and a diagonal step.
    scales: [f64; 2],
    /// The least that a straight and a diagonal step cost.
    cheapest: [u64; 2],
    /// What a quarter turn costs.
    quarter_turn: u64,
}

impl Terrain {
    pub(crate) fn new(
        is_floor: CellGrid<bool>,
        costs: Option<CellGrid<Amount>>,
        diagonal: Diagonal,
        turn_cost: Amount,
    ) -> Self {
        let has_diagonals = diagonal != Diagonal::Never;
        let entries = || costs.iter().flat_map(CellGrid::iter).filter(|&(cell, _)| is_floor[cell]);
        let are_whole = turn_cost.is_whole() && entries().all(|(_, cost)| cost.is_whole());
        let (decimals, scale) = match (has_diagonals, are_whole) {
            (true, _) => (9, 1e6),
            (false, false) => (3, 1.0),
            (false, true) => (0, 1e-3),
        };
        let scales = [scale, scale * SQRT_2];
        let least = entries().map(|(_, &cost)| cost).min().unwrap_or(Amount::ONE);
        Self {
            is_floor,
            costs,
            has_diagonals,
            cuts_corners: diagonal == Diagonal::Cut,
            decimals,
            scales,
            cheapest: scales.map(|scale| units(least, scale)),
            quarter_turn: units(turn_cost, scale),
        }
    }

    pub(crate) fn cells(&self) -> usize {
        self.is_floor.values().len()
    }

    pub(crate) fn charges_turns(&self) -> bool {
        self.quarter_turn > 0
    }

    /// Whether some steps cost other than 1.
    #[inline]
    pub(crate) fn has_costs(&self) -> bool {
        self.has_diagonals || self.costs.is_some() || self.charges_turns()
    }

    /// Calls `visit` with each step that is allowed from a floor cell, and the cell that it reaches.
    /// Every step is allowed both ways.
    #[inline]
    pub(crate) fn steps(&self, from: Cell, mut visit: impl FnMut(Direction, Cell)) {
        // A bit for each direction, since whether a cell is free cannot be predicted.
        let bit = |step: Direction| {
            let is_free = self.is_floor.get(from.offset(step.offset())).is_some_and(|&is| is);
            u8::from(is_free) << step as u8
        };
        let mut exits = Direction::ALL[..4].iter().fold(0, |exits, &step| exits | bit(step));
        if self.has_diagonals {
            for step in Direction::ALL.into_iter().skip(4) {
                let [one, other] = step.sides().map(|side| exits >> side as u8 & 1);
                exits |= bit(step) * (u8::from(self.cuts_corners) | one & other);
            }
        }
        while exits != 0 {
            let direction = Direction::ALL[exits.trailing_zeros() as usize];
            visit(direction, from.offset(direction.offset()));
            exits &= exits - 1;
        }
    }

    /// What it costs to enter a cell, by a straight or a diagonal step.
    #[inline]
    pub(crate) fn entry_cost(&self, cell: Cell, step: Direction) -> u64 {
        let kind = usize::from(step.is_diagonal());
        match &self.costs {
            Some(costs) => units(costs[cell], self.scales[kind]),
            None => self.cheapest[kind],
        }
    }

    #[inline]
    pub(crate) fn turn_cost(&self, from: Direction, to: Direction) -> u64 {
        self.quarter_turn * from.eighths_to(to) / 2
    }

    /// The least cost of going this many columns and rows, if nothing were in the way: the
    /// Manhattan distance, or with diagonals the octile distance.
    #[inline]
    pub(crate) fn open_cost(&self, columns: u16, rows: u16) -> u64 {
        let [straight, diagonal] = self.cheapest;
        let short = u64::from(columns.min(rows));
        let long = u64::from(columns.max(rows));
        let steps = if self.has_diagonals { [long - short, short] } else { [long + short, 0] };
        let straight = steps[0].saturating_mul(straight);
        straight.saturating_add(steps[1].saturating_mul(diagonal)).min(UNREACHABLE - 1)
    }

    /// The least cost from each cell to `goal`, without turns, as a table for a heuristic.
    pub(crate) fn distances_to(&self, goal: Cell) -> CellGrid<u64> {
        let mut distances = self.is_floor.map(|_, _| UNREACHABLE);
        distances[goal] = 0;
        let mut frontier = BinaryHeap::from([Reverse((0_u64, goal))]);
        while let Some(Reverse((distance, cell))) = frontier.pop() {
            if distance > distances[cell] {
                continue;
            }
            self.steps(cell, |step, before| {
                let through = distance.saturating_add(self.entry_cost(cell, step));
                let through = through.min(UNREACHABLE - 1);
                if through < distances[before] {
                    distances[before] = through;
                    frontier.push(Reverse((through, before)));
                }
            });
        }
        distances
    }

    /// Which cells some start can reach.
    pub(crate) fn region(&self, starts: &[Cell]) -> CellGrid<bool> {
        let mut is_reached = self.is_floor.map(|_, _| false);
        starts.iter().for_each(|&start| is_reached[start] = true);
        let mut frontier = starts.to_vec();
        while let Some(cell) = frontier.pop() {
            self.steps(cell, |_, next| {
                if !std::mem::replace(&mut is_reached[next], true) {
                    frontier.push(next);
                }
            });
        }
        is_reached
    }
}

#[inline]
fn units(amount: Amount, scale: f64) -> u64 {
    (f64::from(amount.thousandths) * scale + 0.5) as u64
}
