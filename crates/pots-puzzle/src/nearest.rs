//! The nearest amount that can be measured, when the one asked for cannot.

use crate::goal::sum;
use crate::instance::Pots;
use crate::levels::Levels;
use crate::obstruction::{largest, most_water, unit};

/// The greatest amount, up to the one asked for, that fits the pots and is a multiple of [`unit`].
fn upper_bound(pots: &Pots) -> Option<u64> {
    let capacity = if pots.goal.target.is_some() { largest(pots) } else { u64::MAX };
    let most = pots.goal.amount()?.min(capacity).min(most_water(pots));
    Some(most - most % u64::from(unit(pots)))
}

impl Pots {
    /// Scores a state by how far it falls short of the [amount](Self::amount), once that is rounded
    /// down to what the pots' sizes allow. Give the least score to [`lowered`](Self::lowered) for
    /// the nearest puzzle that can be solved.
    ///
    /// ```
    /// # use {pots_puzzle::Pots, search_runner::Search};
    /// let pots = Pots::classic(4, 6, 3)?;
    /// let least = Search::new(&pots).least(pots.shortfall())?.unwrap();
    /// assert_eq!(pots.lowered(least).amount(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shortfall(&self) -> impl Fn(&Levels) -> Option<u64> {
        let bound = upper_bound(self);
        let mut rest = self.goal.clone();
        *rest.amount_mut() = None;
        move |&state| {
            self.codec.with_amounts(state, |amounts| {
                let short = |litres: u64| bound?.checked_sub(litres);
                match self.goal.target {
                    _ if rest.is_given() && !rest.is_met(amounts) => None,
                    Some(_) => amounts.iter().filter_map(|&held| short(held.into())).min(),
                    None => short(sum(amounts.iter().copied())),
                }
            })
        }
    }

    /// The puzzle that is solved by the states with this [`shortfall`](Self::shortfall).
    pub fn lowered(mut self, shortfall: u64) -> Self {
        let lower = upper_bound(&self).map(|bound| bound.saturating_sub(shortfall));
        self.goal.lowered_from = self.amount().filter(|&asked| Some(asked) != lower);
        *self.goal.amount_mut() = lower;
        self
    }
}
