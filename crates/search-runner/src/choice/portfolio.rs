//! Which strategies look for any solution, and for how long.
//!
//! A short optimal strategy settles what is easy, even by a heuristic that overestimates. After that
//! no one search suits every puzzle, so three take turns, each from the start, in rounds whose budget
//! grows. The engines of `solve` use the puzzle's facts. A beam gets most of the budget, because it
//! reaches deep goals by short paths in little memory (Wilt, Thayer and Ruml, 2010). A greedy or
//! depth-first search follows the long corridors that a beam is too wide for.

use crate::engines::textbook::policy::Policy;
use crate::problem::costs::Costs;
use crate::runtime::context::Context;
use crate::types::outcome::Effort;
use crate::types::strategy::Strategy;

/// The beam's budget in the first round, in generated nodes. It grows fourfold each round.
const FIRST_BUDGET: u64 = 1 << 19;
const FIRST_WIDTH: usize = 1 << 7;
/// The other searches each get the beam's budget divided by this.
const SHARE: u64 = 8;

#[derive(Clone, Copy)]
enum Turn {
    Optimal,
    Engines,
    /// With what is left of its budget for this round.
    Beam(u64),
    Dive,
}

/// A search of the portfolio.
pub(crate) enum Entry {
    /// With how many nodes it may generate, and why it runs.
    Strategy { policy: Policy, budget: u64, why: &'static str },
    /// With how many states they may visit.
    Engines { budget: u64 },
}

pub(crate) struct Portfolio {
    costs: Costs,
    is_informed: bool,
    has_depth_limit: bool,
    turn: Turn,
    budget: u64,
    width: usize,
    effort: Effort,
}

impl Portfolio {
    pub(crate) fn new(context: &Context<'_>, costs: Costs, is_informed: bool) -> Self {
        Self {
            costs,
            is_informed,
            has_depth_limit: context.options.limits.depth.is_some(),
            turn: Turn::Optimal,
            budget: FIRST_BUDGET,
            width: FIRST_WIDTH,
            effort: Effort::default(),
        }
    }

    pub(crate) fn next_turn(&self) -> Entry {
        let budget = self.budget / SHARE;
        let (strategy, why) = match self.turn {
            Turn::Engines => return Entry::Engines { budget },
            Turn::Beam(left) => {
                let policy = Policy::level_beam(self.width);
                return Entry::Strategy { policy, budget: left, why: "a beam has its turn" };
            }
            Turn::Optimal if self.is_informed => (Strategy::AStar, "astar has its turn"),
            Turn::Optimal if self.costs.are_given() => (Strategy::UniformCost, "ucs has its turn"),
            Turn::Optimal => (Strategy::BreadthFirst, "bfs has its turn"),
            Turn::Dive if self.is_informed => (Strategy::Greedy, "greedy has its turn"),
            Turn::Dive => (Strategy::DepthFirst, "dfs has its turn"),
        };
        let policy = Policy::of(strategy, self.costs, self.has_depth_limit);
        Entry::Strategy { policy, budget, why }
    }

    /// Ends a turn that took `effort`, and gives the effort of all turns so far.
    pub(crate) fn record(&mut self, effort: Effort) -> Effort {
        self.turn = match self.turn {
            Turn::Optimal => Turn::Engines,
            Turn::Engines => Turn::Beam(self.budget),
            // A beam that was never full would do the same at any width.
            Turn::Beam(_) if effort.peak_frontier < self.width as u64 => Turn::Dive,
            Turn::Beam(left) => {
                self.width = self.width.saturating_mul(2);
                let left = left.saturating_sub(effort.generated);
                if left > 0 { Turn::Beam(left) } else { Turn::Dive }
            }
            Turn::Dive => {
                self.budget = self.budget.saturating_mul(4);
                Turn::Engines
            }
        };
        self.effort.expanded += effort.expanded;
        self.effort.generated += effort.generated;
        self.effort.peak_frontier = self.effort.peak_frontier.max(effort.peak_frontier);
        self.effort
    }
}
