//! Everything in which one strategy differs from another. Most of that is its frontier: which of the nodes
//! that wait is expanded next.

use std::collections::{BTreeSet, VecDeque};

use crate::problem::Costs;
use crate::store::Id;
use crate::types::{Priority, Strategy};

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
                ..Self::new(Fifo::default(), Depth, Dropped).optimal_if(unit_costs)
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

/// A node's f in millionths, and its index. Among equal f, the lower index was generated first.
pub(super) type Ranked = (u128, Id);

pub(super) trait Frontier {
    fn push(&mut self, entry: Ranked);
    /// Drops a node, if it still waits, because its state has been reached more cheaply.
    fn remove(&mut self, _entry: Ranked) {}
    /// Says that all the children of one node have been pushed.
    fn end_expansion(&mut self) {}
    fn pop(&mut self) -> Option<Id>;
    /// The least f, if nodes are taken in that order.
    fn least(&self) -> Option<u128> {
        None
    }
    fn len(&self) -> usize;
    /// The nodes, the next to be popped first.
    fn list(&self) -> Vec<Id>;
}

#[derive(Default)]
pub(super) struct Fifo(VecDeque<Id>);

impl Frontier for Fifo {
    fn push(&mut self, (_, node): Ranked) {
        self.0.push_back(node);
    }
    fn pop(&mut self) -> Option<Id> {
        self.0.pop_front()
    }
    fn len(&self) -> usize {
        self.0.len()
    }
    fn list(&self) -> Vec<Id> {
        self.0.iter().copied().collect()
    }
}

/// The children of the last expansion come first, in the order that they were generated.
#[derive(Default)]
pub(super) struct Stack {
    nodes: Vec<Id>,
    children: Vec<Id>,
}

impl Frontier for Stack {
    fn push(&mut self, (_, node): Ranked) {
        self.children.push(node);
    }
    fn end_expansion(&mut self) {
        self.nodes.extend(self.children.drain(..).rev());
    }
    fn pop(&mut self) -> Option<Id> {
        self.nodes.pop()
    }
    fn len(&self) -> usize {
        self.nodes.len()
    }
    fn list(&self) -> Vec<Id> {
        self.nodes.iter().rev().copied().collect()
    }
}

/// Least f first. Only the best `width` are kept.
pub(super) struct ByPriority {
    entries: BTreeSet<Ranked>,
    width: usize,
}

impl ByPriority {
    pub(super) fn new(width: usize) -> Self {
        Self { entries: BTreeSet::new(), width }
    }
}

impl Frontier for ByPriority {
    fn push(&mut self, entry: Ranked) {
        self.entries.insert(entry);
    }
    fn remove(&mut self, entry: Ranked) {
        self.entries.remove(&entry);
    }
    fn end_expansion(&mut self) {
        while self.entries.len() > self.width {
            self.entries.pop_last();
        }
    }
    fn pop(&mut self) -> Option<Id> {
        self.entries.pop_first().map(|(_, node)| node)
    }
    fn least(&self) -> Option<u128> {
        self.entries.first().map(|&(f, _)| f)
    }
    fn len(&self) -> usize {
        self.entries.len()
    }
    fn list(&self) -> Vec<Id> {
        self.entries.iter().map(|&(_, node)| node).collect()
    }
}

/// The best `width` nodes of each depth in turn. Ties are scattered, so that without a heuristic
/// each level is a fair sample and not the children of a few parents.
pub(super) struct LevelBeam {
    current: Vec<Ranked>,
    next: Vec<Ranked>,
    width: usize,
}

impl LevelBeam {
    pub(super) fn new(width: usize) -> Self {
        Self { current: Vec::new(), next: Vec::new(), width }
    }
}

impl Frontier for LevelBeam {
    fn push(&mut self, entry: Ranked) {
        self.next.push(entry);
    }
    fn end_expansion(&mut self) {
        if self.current.is_empty() {
            // Fibonacci hashing: a permutation of the indices that looks random.
            self.next.sort_unstable_by_key(|&(f, node)| (f, node.wrapping_mul(0x9e37_79b9)));
            self.current.extend(self.next.drain(..).take(self.width).rev());
        }
    }
    fn pop(&mut self) -> Option<Id> {
        self.end_expansion();
        self.current.pop().map(|(_, node)| node)
    }
    fn len(&self) -> usize {
        self.current.len() + self.next.len()
    }
    fn list(&self) -> Vec<Id> {
        self.current.iter().rev().chain(&self.next).map(|&(_, node)| node).collect()
    }
}
