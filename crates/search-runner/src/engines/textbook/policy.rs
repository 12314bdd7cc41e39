//! Everything in which one strategy differs from another.

use super::frontier::{ByPriority, Frontier, LevelBeam, Queue, Stack};
use crate::problem::costs::Costs;
use crate::types::strategy::Priority;
use crate::types::strategy::Strategy;

pub(crate) struct Policy {
    pub(super) frontier: Box<dyn Frontier + Send>,
    /// That of the search from the goals, if there is one.
    pub(super) far_frontier: Option<Box<dyn Frontier + Send>>,
    /// The bound of a depth-first search that does not start again with a higher one.
    pub(super) only_bound: Option<u64>,
    pub(super) evaluation: Evaluation,
    pub(super) repeats: Repeats,
    /// Whether a state is tested for a goal when it is generated, and not when it is popped.
    pub(super) tests_early: bool,
    /// Whether the first solution is the best.
    pub(super) is_optimal: bool,
    /// Whether an empty frontier proves that there is no solution.
    pub(super) is_complete: bool,
}

/// The function f.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evaluation {
    Depth,
    /// The weights of g and h, in millionths.
    Sum(u128, u128),
}

/// What becomes of a state that is reached again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeats {
    Dropped,
    KeptIfCheaper,
    /// It is dropped only if it is on the current path. Such a search needs a rising bound on f.
    Kept,
}

const G: Evaluation = Evaluation::Sum(Priority::ONE, 0);
const H: Evaluation = Evaluation::Sum(0, Priority::ONE);
const G_PLUS_H: Evaluation = Evaluation::Sum(Priority::ONE, Priority::ONE);

impl Policy {
    pub(crate) fn of(strategy: Strategy, costs: Costs, has_depth_limit: bool) -> Self {
        use {Evaluation::Depth, Repeats::*};
        let best_first = |f| Self::new(ByPriority::new(usize::MAX), f, KeptIfCheaper);
        let unit_costs = !costs.are_given();
        match strategy {
            Strategy::BreadthFirst => Self {
                tests_early: true,
                ..Self::new(Queue::default(), Depth, Dropped).optimal_if(unit_costs)
            },
            // A state that was cut off at the limit may be met again with moves to spare.
            Strategy::DepthFirst if has_depth_limit => {
                Self::new(Stack::default(), Depth, KeptIfCheaper)
            }
            Strategy::DepthFirst => Self::new(Stack::default(), Depth, Dropped),
            Strategy::IterativeDeepening => {
                Self::new(Stack::default(), Depth, Kept).optimal_if(unit_costs)
            }
            Strategy::UniformCost => best_first(G).optimal_if(true),
            Strategy::DepthLimited(limit) => {
                Self { only_bound: Some(limit), ..Self::new(Stack::default(), Depth, Kept) }
            }
            Strategy::Bidirectional => Self {
                far_frontier: Some(Box::new(ByPriority::new(usize::MAX))),
                ..best_first(G).optimal_if(true)
            },
            Strategy::Greedy => best_first(H),
            Strategy::AStar => best_first(G_PLUS_H).optimal_if(true),
            Strategy::IdaStar => Self::new(Stack::default(), G_PLUS_H, Kept).optimal_if(true),
            Strategy::WeightedAStar(weight) => {
                let weight = (weight * Priority::ONE as f64).round() as u128;
                best_first(Evaluation::Sum(Priority::ONE, weight))
                    .optimal_if(weight <= Priority::ONE)
            }
            Strategy::Beam(width) => Self {
                is_complete: false,
                ..Self::new(ByPriority::new(width), G_PLUS_H, KeptIfCheaper)
            },
        }
    }

    /// Beam search a level at a time (Bisiani, 1987), which goes far deeper than the textbook's.
    pub(crate) fn level_beam(width: usize) -> Self {
        let policy = Self::new(LevelBeam::new(width), H, Repeats::Dropped);
        Self { tests_early: true, is_complete: false, ..policy }
    }

    fn new(frontier: impl Frontier + Send + 'static, f: Evaluation, repeats: Repeats) -> Self {
        Self {
            frontier: Box::new(frontier),
            far_frontier: None,
            only_bound: None,
            evaluation: f,
            repeats,
            tests_early: false,
            is_optimal: false,
            is_complete: true,
        }
    }

    fn optimal_if(self, is_optimal: bool) -> Self {
        Self { is_optimal, ..self }
    }

    pub(super) fn uses_heuristic(&self) -> bool {
        matches!(self.evaluation, Evaluation::Sum(_, 1..))
    }
}
