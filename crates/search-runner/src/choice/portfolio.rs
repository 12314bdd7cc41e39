//! Which strategies look for any solution, and for how long.
//!
//! A short optimal strategy settles what is easy, even by a heuristic that overestimates. After that
//! no one search suits every puzzle, so three take turns, each from the start, in rounds whose budget
//! grows. The engines of `solve` use the puzzle's facts. A beam gets most of the budget, because it
//! reaches deep goals by short paths in little memory (Wilt, Thayer and Ruml, 2010). A greedy or
//! depth-first search follows the long corridors that a beam is too wide for.

use crate::engines::Policy;
use crate::problem::Costs;
use crate::runtime::Context;
use crate::types::{Effort, Strategy};

/// The beam's budget in the first round, in generated nodes. It grows fourfold each round.
const FIRST_BUDGET: u64 = 1 << 19;
const FIRST_WIDTH: usize = 1 << 7;
/// The other searches each get the beam's budget divided by this.
const SHARE: u64 = 8;

#[derive(Clone, Copy)]
enum Stage {
    Optimal,
    Engines,
    /// With what is left of its budget for this round.
    Beam(u64),
    Dive,
}

/// A search of the portfolio.
pub(crate) enum Contender {
    /// With how many nodes it may generate, and why it runs.
    Strategy { policy: Policy, budget: u64, why: &'static str },
    /// With how many states they may visit.
    Engines { budget: u64 },
}

pub(crate) struct Portfolio {
    costs: Costs,
    is_informed: bool,
    has_depth_limit: bool,
    turn: Stage,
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
            turn: Stage::Optimal,
            budget: FIRST_BUDGET,
            width: FIRST_WIDTH,
            effort: Effort::default(),
        }
    }

    pub(crate) fn next_turn(&self) -> Contender {
        let budget = self.budget / SHARE;
        let (strategy, why) = match self.turn {
            Stage::Engines => return Contender::Engines { budget },
            Stage::Beam(left) => {
                let policy = Policy::level_beam(self.width);
                return Contender::Strategy { policy, budget: left, why: "a beam has its turn" };
            }
            Stage::Optimal if self.is_informed => (Strategy::AStar, "astar has its turn"),
            Stage::Optimal if self.costs.are_given() => (Strategy::UniformCost, "ucs has its turn"),
            Stage::Optimal => (Strategy::BreadthFirst, "bfs has its turn"),
            Stage::Dive if self.is_informed => (Strategy::Greedy, "greedy has its turn"),
            Stage::Dive => (Strategy::DepthFirst, "dfs has its turn"),
        };
        let policy = Policy::of(strategy, self.costs, self.has_depth_limit);
        Contender::Strategy { policy, budget, why }
    }

    /// Ends a turn that took `effort`, and gives the effort of all turns so far.
    pub(crate) fn record(&mut self, effort: Effort) -> Effort {
        self.turn = match self.turn {
            Stage::Optimal => Stage::Engines,
            Stage::Engines => Stage::Beam(self.budget),
            // A beam that was never full would do the same at any width.
            Stage::Beam(_) if effort.peak_frontier < self.width as u64 => Stage::Dive,
            Stage::Beam(left) => {
                self.width = self.width.saturating_mul(2);
                let left = left.saturating_sub(effort.generated);
                if left > 0 { Stage::Beam(left) } else { Stage::Dive }
            }
            Stage::Dive => {
                self.budget = self.budget.saturating_mul(4);
                Stage::Engines
            }
        };
        self.effort.expanded += effort.expanded;
        self.effort.generated += effort.generated;
        self.effort.peak_frontier = self.effort.peak_frontier.max(effort.peak_frontier);
        self.effort
    }
}
