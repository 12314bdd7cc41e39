//! An instance and its builder. Each step checks what it adds, so a `Pots` is always valid.

use search_core::text::InputError;

use crate::goal::Goal;
use crate::levels::{Levels, PotCodec};

/// Some pots, the moves that are allowed, and the goal.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pots {
    pub(crate) codec: PotCodec,
    pub(crate) starts: Vec<Levels>,
    pub(crate) goal: Goal,
    pub(crate) tap: bool,
    pub(crate) drain: bool,
    pub(crate) forbidden: Vec<Levels>,
    pub(crate) cost: Cost,
}

/// What a solution minimises.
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
    /// There may be up to 16, and their sizes, each plus one, may
    /// multiply to 2^64 at most. Any two pots fit.
    pub fn new(sizes: &[u32]) -> Result<Self, InputError> {
        Ok(Self {
            codec: PotCodec::new(sizes)?,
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

    /// Sets several starts. A solution may begin at any of them.
    pub fn with_starts(mut self, starts: &[impl AsRef<[u32]>]) -> Result<Self, InputError> {
        if starts.is_empty() {
            return Err(InputError::new("expected one start or more, found none"));
        }
        let levels = starts.iter().map(|start| self.codec.levels("the start", start.as_ref()));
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
        self.codec.check_count("the goal", amounts.len())?;
        self.goal.each = amounts.to_vec();
        self.goal.check().map(|()| self)
    }

    /// Asks that the pots together hold this much.
    pub fn with_total(mut self, litres: u64) -> Result<Self, InputError> {
        self.goal.total = Some(litres);
        self.goal.check().map(|()| self)
    }

    /// Forbids `FILL`.
    pub fn without_tap(self) -> Self {
        Self { tap: false, ..self }
    }

    /// Forbids `DROP`.
    pub fn without_drain(self) -> Self {
        Self { drain: false, ..self }
    }

    /// Adds a state that no move may lead to.
    pub fn forbidding(mut self, amounts: &[u32]) -> Result<Self, InputError> {
        self.forbidden.push(self.codec.levels("a forbidden state", amounts)?);
        Ok(self)
    }

    /// Sets what a solution minimises.
    pub fn with_cost(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    /// What each pot holds in a state.
    pub fn litres(&self, state: &Levels) -> Vec<u32> {
        self.codec.with_amounts(*state, <[u32]>::to_vec)
    }

    /// The amount to measure: the target, or else the total.
    pub fn amount(&self) -> Option<u64> {
        self.goal.amount()
    }
}
