//! Builds an instance. Each step checks what it adds, so a `Pots` is always valid.

use search_core::text::InputError;

use crate::goal::{Goal, sum};
use crate::{Levels, Pots, Shelf, obstruction};

/// What a solution should have least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// Moves.
    #[default]
    Moves,
    /// Water filled, dropped and poured.
    Litres,
}

impl Pots {
    /// Empty pots of these sizes, with a tap, a drain and no goal yet.
    ///
    /// There may be up to [`MAX_POTS`](crate::MAX_POTS), and their sizes, each plus one, may
    /// multiply to 2^64 at most. Any two pots fit.
    pub fn new(sizes: &[u32]) -> Result<Self, InputError> {
        Ok(Self {
            shelf: Shelf::new(sizes)?,
            starts: vec![Levels::EMPTY],
            goal: Goal::default(),
            tap: true,
            drain: true,
            forbidden: Vec::new(),
            cost: Cost::Moves,
        })
    }

    /// The judge's problem: leave `c` litres in one of two pots that hold `a` and `b`.
    ///
    /// ```
    /// let pots = pots_puzzle::Pots::classic(3, 5, 4)?;
    /// assert_eq!(search_runner::Search::new(&pots).solve()?.solved().unwrap().moves.len(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn classic(a: u32, b: u32, c: u64) -> Result<Self, InputError> {
        Self::new(&[a, b])?.with_target(c)
    }

    /// Sets what the pots hold at first.
    pub fn with_start(self, amounts: &[u32]) -> Result<Self, InputError> {
        self.with_starts(&[amounts])
    }

    /// Lets a solution leave from any of these.
    pub fn with_starts(mut self, starts: &[impl AsRef<[u32]>]) -> Result<Self, InputError> {
        if starts.is_empty() {
            return Err(InputError::new("expected one start or more, found none"));
        }
        let levels = starts.iter().map(|start| self.shelf.levels("the start", start.as_ref()));
        self.starts = levels.collect::<Result<_, _>>()?;
        Ok(self)
    }

    /// Asks that some pot hold this much. A goal state meets the target, the goal and the total,
    /// whichever are given.
    pub fn with_target(mut self, litres: u64) -> Result<Self, InputError> {
        self.goal.target = Some(litres);
        self.goal.check().map(|()| self)
    }

    /// Asks that each pot hold its amount; `None` is any.
    pub fn with_goal(mut self, amounts: &[Option<u32>]) -> Result<Self, InputError> {
        self.shelf.check_count("the goal", amounts.len())?;
        self.goal.each = amounts.to_vec();
        self.goal.check().map(|()| self)
    }

    /// Asks that the pots together hold this much.
    pub fn with_total(mut self, litres: u64) -> Result<Self, InputError> {
        self.goal.total = Some(litres);
        self.goal.check().map(|()| self)
    }

    /// Takes `FILL` away.
    pub fn without_tap(self) -> Self {
        Self { tap: false, ..self }
    }

    /// Takes `DROP` away.
    pub fn without_drain(self) -> Self {
        Self { drain: false, ..self }
    }

    /// Adds a state that no move may lead to.
    pub fn forbidding(mut self, amounts: &[u32]) -> Result<Self, InputError> {
        self.forbidden.push(self.shelf.levels("a forbidden state", amounts)?);
        Ok(self)
    }

    /// Sets what a solution should have least of.
    pub fn with_cost(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    /// What each pot holds in a state.
    pub fn litres(&self, state: &Levels) -> Vec<u32> {
        self.shelf.with_amounts(*state, <[u32]>::to_vec)
    }

    /// The amount to measure: the target, or else the total.
    pub fn amount(&self) -> Option<u64> {
        self.goal.amount()
    }

    /// Scores a state by how far it falls short of the [amount](Self::amount), beyond what
    /// arithmetic already rules out. The least score, given to [`lowered`](Self::lowered), is the
    /// nearest puzzle that can be solved.
    ///
    /// ```
    /// # use {pots_puzzle::Pots, search_runner::Search};
    /// let pots = Pots::classic(4, 6, 3)?;
    /// let least = Search::new(&pots).least(pots.shortfall())?.unwrap();
    /// assert_eq!(pots.lowered(least).amount(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shortfall(&self) -> impl Fn(&Levels) -> Option<u64> {
        let (hope, mut rest) = (obstruction::hope(self), self.goal.clone());
        *rest.amount_mut() = None;
        move |&state| {
            self.shelf.with_amounts(state, |amounts| {
                let short = |litres: u64| hope?.checked_sub(litres);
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
        let lower = obstruction::hope(&self).map(|hope| hope.saturating_sub(shortfall));
        *self.goal.amount_mut() = lower;
        self
    }
}
