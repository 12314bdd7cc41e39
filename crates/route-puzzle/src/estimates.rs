//! A user's estimates as the heuristic. One that is too high would make a costlier route pass for
//! the best, so none is used unchecked.
//!
//! Estimates that are consistent, and 0 at the goals, are never too high, and one pass over the moves
//! shows that. Any others are held against the true costs, which the caller finds by a search.

use std::io::BufRead;

use search_core::text::InputError;
use search_core::{Decimal, Puzzle};

use crate::by_place::and_more;
use crate::limits::{self, Reserve};
use crate::lines::quoted;
use crate::number::{Number, is_infinite};
use crate::places::Place;
use crate::rules::Route;
use crate::table::ESTIMATES;

/// An estimate keeps this many decimals, or as many as the costs have, and is rounded down to them.
const KEPT_DECIMALS: u8 = 3;

impl Route {
    /// Reads lines of `name,estimate`, each a lower bound on the cost from that place to a goal. A
    /// place with no line gets 0.
    ///
    /// `remaining` gives the least cost to a goal from each reachable place that leads to one. It is
    /// called only if the estimates are inconsistent. Those that are too high are then lowered to
    /// it, and named in the [notes](Self::notes).
    pub fn with_estimates<E: From<InputError>>(
        mut self,
        input: impl BufRead,
        reserve: Reserve<'_, E>,
        remaining: impl FnOnce(&Self) -> Result<Vec<(Place, u64)>, E>,
    ) -> Result<Self, E> {
        self.estimates = None;
        let given = self.read_by_place(input, &ESTIMATES, reserve, |row, numbers| {
            match row.get(1).unwrap_or("") {
                cell if is_infinite(cell) => Ok(Number { units: u64::MAX, decimals: 0 }),
                cell => numbers.read(cell, row.line),
            }
        })?;
        let mut missing = self
            .places
            .all()
            .filter(|place| given[place.index()].is_none() && !self.is_goal(place));
        if let Some(first) = missing.next() {
            let name = quoted(self.places.name(first));
            let more = and_more(missing.count());
            self.notes.push(format!("the estimates leave out {name}{more}, so 0 is used there"));
        }
        let wanted = given.iter().flatten().map(|estimate| estimate.decimals).max().unwrap_or(0);
        self.raise_decimals(wanted.min(KEPT_DECIMALS));
        // The greatest `u64` would mark a dead end.
        let units = |number: Number| {
            number.units_at(self.cost_decimals()).unwrap_or(u64::MAX).min(u64::MAX - 1)
        };
        reserve((given.len() * size_of::<u64>()) as u64)?;
        let mut estimates: Vec<_> = given.iter().map(|given| given.map_or(0, units)).collect();
        drop(given);
        if !self.goals.is_empty() && !self.are_consistent(&estimates, reserve)? {
            let remaining = remaining(&self)?;
            self.lower(&mut estimates, &remaining);
        }
        self.estimates = Some(estimates);
        Ok(self)
    }

    /// Gives the costs more decimals, so that estimates are shown as they were written, if they fit.
    fn raise_decimals(&mut self, decimals: u8) {
        let Some(old) = self.decimals.filter(|&old| old < decimals) else { return };
        let factor = 10_u64.pow((decimals - old).into());
        let moves = &mut self.outgoing.moves;
        let total = moves.iter().fold(0, |total: u64, step| total.saturating_add(step.cost));
        if total.checked_mul(factor).is_some() {
            moves.iter_mut().for_each(|step| step.cost *= factor);
            self.decimals = Some(decimals);
        }
    }

    fn are_consistent<E>(&self, estimates: &[u64], reserve: Reserve<'_, E>) -> Result<bool, E> {
        for (index, (from, step)) in self.outgoing.all().enumerate() {
            limits::poll(index, reserve)?;
            if estimates[from.index()] > estimates[step.to.index()].saturating_add(step.cost) {
                return Ok(false);
            }
        }
        Ok(self.goals.iter().all(|goal| estimates[goal.index()] == 0))
    }

    /// Lowers each estimate that is above the true cost, and notes the one that is most so.
    fn lower(&mut self, estimates: &mut [u64], remaining: &[(Place, u64)]) {
        let too_high = remaining.iter().filter(|&&(place, cost)| estimates[place.index()] > cost);
        let worst = too_high.clone().max_by_key(|&&(place, cost)| estimates[place.index()] - cost);
        let Some(&(place, cost)) = worst else { return };
        let [estimate, cost] =
            [estimates[place.index()], cost].map(|units| Decimal::new(units, self.cost_decimals()));
        let name = quoted(self.places.name(place));
        let more = and_more(too_high.count() - 1);
        self.notes.push(format!(
            "the estimate overestimates at {name} ({estimate}, where {cost} remains){more}, so the true cost is used there"
        ));
        for &(place, cost) in remaining {
            estimates[place.index()] = estimates[place.index()].min(cost);
        }
    }
}
