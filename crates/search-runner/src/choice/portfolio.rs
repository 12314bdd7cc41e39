//! Which strategies look for any solution, and for how long.
//!
//! No one strategy suits every puzzle, so three take turns, each from the start, in rounds whose
//! budget grows. An optimal one settles what is easy. A beam gets most of the budget, because it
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
/// The other two strategies each get the beam's budget divided by this.
const SHARE: u64 = 8;

#[derive(Clone, Copy)]
enum Turn {
    Optimal,
    /// With what is left of its budget for this round.
    Beam(u64),
    Dive,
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

    /// The next search, how many nodes it may generate, and why it runs.
    pub(crate) fn next_turn(&self) -> (Policy, u64, &'static str) {
        let (strategy, why) = match self.turn {
            Turn::Beam(left) => {
                return (Policy::level_beam(self.width), left, "a beam has its turn");
            }
            Turn::Optimal if self.is_informed => (Strategy::AStar, "astar has its turn"),
            Turn::Optimal if self.costs.are_given() => (Strategy::UniformCost, "ucs has its turn"),
            Turn::Optimal => (Strategy::BreadthFirst, "bfs has its turn"),
            Turn::Dive if self.is_informed => (Strategy::Greedy, "greedy has its turn"),
            Turn::Dive => (Strategy::DepthFirst, "dfs has its turn"),
        };
        (Policy::of(strategy, self.costs, self.has_depth_limit), self.budget / SHARE, why)
    }

    /// Ends a turn that took `effort`, and gives the effort of all turns so far.
    pub(crate) fn record(&mut self, effort: Effort) -> Effort {
        self.turn = match self.turn {
            Turn::Optimal => Turn::Beam(self.budget),
            // A beam that was never full would do the same at any width.
            Turn::Beam(_) if effort.peak_frontier < self.width as u64 => Turn::Dive,
            Turn::Beam(left) => {
                self.width = self.width.saturating_mul(2);
                let left = left.saturating_sub(effort.generated);
                if left > 0 { Turn::Beam(left) } else { Turn::Dive }
            }
            Turn::Dive => {
                self.budget = self.budget.saturating_mul(4);
                Turn::Optimal
            }
        };
        self.effort.expanded += effort.expanded;
        self.effort.generated += effort.generated;
        self.effort.peak_frontier = self.effort.peak_frontier.max(effort.peak_frontier);
        self.effort
    }
}
