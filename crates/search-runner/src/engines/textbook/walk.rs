//! The loop: pop a node, test it, expand it. It pauses after each expansion.
//!
//! From both ends, the side with the lower f goes next, and the search ends when the cheapest path
//! through a state of both costs no more than their two least f together.

use super::policy::{Evaluation, Frontier, Policy, Ranked, Repeats};
use super::successors::{Successor, Successors};
use crate::problem::DEAD_END;
use crate::runtime::{Watch, extend_to, make_room};
use crate::store::{Id, NONE};
use crate::types::{Effort, Error, Limit, Priority, TreeNode};

/// Memory is measured and progress reported after about this many nodes are popped or generated.
const CHECK_EVERY: usize = 128;

#[derive(Clone, Copy)]
struct Node {
    /// Its public id. Its index is used again once a depth-first search has left it behind.
    serial: u64,
    g: u64,
    h: u64,
    state: Id,
    parent: Id,
    depth: u32,
    is_goal: bool,
    is_backward: bool,
}

/// Where the loop pauses. Nodes are named by their index.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Expanded(Id),
    Goal(Id),
    /// It is proved that there is no solution.
    Exhausted,
}

pub(crate) struct Walk {
    policy: Policy,
    cost_decimals: u8,
    nodes: Vec<Node>,
    /// The best node of each state, by the state's id: from the starts, and from the goals.
    reached: [Vec<Id>; 2],
    /// The cost of the cheapest path through a state of both sides, and that state's two nodes.
    meeting: Option<(u64, [Id; 2])>,
    /// The limit on f in this iteration, if the strategy has one.
    bound: Option<u64>,
    /// The limit of the next iteration, if one is needed. Every strategy has a first iteration.
    next_bound: Option<u64>,
    successors: Vec<Successor>,
    children: Vec<Id>,
    goal: Option<Id>,
    effort: Effort,
    serials: u64,
    until_check: usize,
    /// Whether a node was left out for its depth or its cost.
    met_limit: bool,
    overflowed: bool,
}

impl Walk {
    pub(crate) fn new(policy: Policy, cost_decimals: u8) -> Self {
        Self {
            next_bound: Some(policy.only_bound.unwrap_or(0)),
            policy,
            cost_decimals,
            nodes: Vec::new(),
            reached: Default::default(),
            meeting: None,
            bound: None,
            successors: Vec::new(),
            children: Vec::new(),
            goal: None,
            effort: Effort::default(),
            serials: 0,
            until_check: 0,
            met_limit: false,
            overflowed: false,
        }
    }

    /// Goes on to the next expansion, or to the end.
    pub(crate) fn advance(
        &mut self,
        states: &mut dyn Successors,
        watch: &Watch,
    ) -> Result<Event, Error> {
        loop {
            if let Some(goal) = self.goal {
                return Ok(Event::Goal(goal));
            }
            self.check(watch)?;
            let Some(index) = self.pop(watch) else {
                // Nothing more can be taken: the two ends have met, or an iteration or the search is over.
                self.goal = self.meeting.map(|(_, [near, _])| near);
                match self.next_bound.take() {
                    Some(bound) => self.begin_iteration(bound, states, watch)?,
                    None if self.goal.is_none() => return self.run_dry(watch),
                    None => {}
                }
                continue;
            };
            let node = self.nodes[index as usize];
            let depth = u64::from(node.depth);
            self.prove(self.lower_bound(&node), watch);
            if node.is_goal && self.policy.far_frontier.is_none() {
                self.goal = Some(index);
            } else if self.policy.evaluation == Evaluation::Depth && self.bound == Some(depth) {
                // Its children lie past the bound. `ids` will come back for them, and `dls` will not.
                self.met_limit = self.policy.only_bound.is_some();
                self.next_bound = (!self.met_limit).then_some(depth + 1);
            } else if depth >= watch.max_depth() {
                self.met_limit = true;
            } else {
                watch.add_visited(1)?;
                self.effort.expanded += 1;
                self.expand(Some(index), node.is_backward, states, watch)?;
                return Ok(Event::Expanded(index));
            }
        }
    }

    /// The next node, unless the two ends have settled the question.
    fn pop(&mut self, watch: &Watch) -> Option<Id> {
        let Some(far) = &self.policy.far_frontier else { return self.policy.frontier.pop() };
        let near = self.policy.frontier.least()?;
        let far = far.least()?;
        let least = u64::try_from((near + far) / Priority::ONE).unwrap_or(u64::MAX);
        if self.meeting.is_some_and(|(cost, _)| cost <= least) {
            return None;
        }
        self.prove(least, watch);
        // As in the textbook, a tie goes to the far side, but the start is expanded first.
        self.frontier_of(far <= near && self.effort.expanded > 0).pop()
    }

    fn frontier_of(&mut self, is_backward: bool) -> &mut dyn Frontier {
        match &mut self.policy.far_frontier {
            Some(far) if is_backward => far.as_mut(),
            _ => self.policy.frontier.as_mut(),
        }
    }

    fn check(&mut self, watch: &Watch) -> Result<(), Error> {
        if self.until_check > 0 {
            self.until_check -= 1;
            return watch.poll();
        }
        self.until_check = CHECK_EVERY;
        watch.check()
    }

    fn begin_iteration(
        &mut self,
        bound: u64,
        states: &mut dyn Successors,
        watch: &Watch,
    ) -> Result<(), Error> {
        if self.policy.only_bound.is_none() && self.exceeds(bound, watch) {
            self.met_limit = true;
            return Ok(());
        }
        self.bound = (self.policy.repeats == Repeats::Kept).then_some(bound);
        if self.policy.far_frontier.is_some() {
            self.expand(None, false, states, watch)?;
        }
        self.expand(None, self.policy.far_frontier.is_some(), states, watch)
    }

    /// Whether a value of f is past the limits.
    fn exceeds(&self, f: u64, watch: &Watch) -> bool {
        let is_depth = self.policy.evaluation == Evaluation::Depth;
        f > if is_depth { watch.max_depth() } else { watch.ceiling().cost }
    }

    /// What an empty frontier means.
    fn run_dry(&self, watch: &Watch) -> Result<Event, Error> {
        if self.met_limit {
            self.prove(u64::MAX, watch);
            let is_by_cost =
                self.policy.only_bound.is_none() && watch.ceiling().limit == Limit::Cost;
            Err(watch.give_up(if is_by_cost { Limit::Cost } else { Limit::Depth }))
        } else if !self.policy.is_complete {
            Err(watch.give_up(Limit::Beam))
        } else if self.overflowed {
            Err(Error::CostOverflow)
        } else {
            Ok(Event::Exhausted)
        }
    }

    /// No solution is cheaper than this when an optimal strategy pops `node`.
    fn lower_bound(&self, node: &Node) -> u64 {
        let f = self.bound.unwrap_or_else(|| self.whole_f(node));
        f.saturating_add(self.policy.tests_early.into())
    }

    fn prove(&self, bound: u64, watch: &Watch) {
        if self.policy.is_optimal {
            watch.prove(bound.min(watch.ceiling().cost.saturating_add(1)));
        }
    }

    /// Adds the children of a node to the frontier, or the starts if there is none.
    fn expand(
        &mut self,
        parent: Option<Id>,
        is_backward: bool,
        states: &mut dyn Successors,
        watch: &Watch,
    ) -> Result<(), Error> {
        let from = parent.map(|index| self.nodes[index as usize]);
        let from_g = from.map_or(0, |from| from.g);
        let depth = from.map_or(0, |from| from.depth + 1);
        let most_cost = watch.max_cost();
        let mut successors = std::mem::take(&mut self.successors);
        let source = from.map(|from| (from.state, from.depth as usize));
        states.generate(source, is_backward, &mut successors, watch)?;
        self.until_check = self.until_check.saturating_sub(successors.len());
        self.children.clear();
        for Successor { state, cost, h, is_goal } in successors.drain(..) {
            self.effort.generated += u64::from(parent.is_some());
            let Some(state) = state.filter(|_| h != DEAD_END) else { continue };
            let Some(g) = from_g.checked_add(cost).filter(|g| g.checked_add(h).is_some()) else {
                self.overflowed = true;
                continue;
            };
            if g > most_cost {
                self.met_limit = true;
                continue;
            }
            let parent = parent.unwrap_or(NONE);
            let node =
                Node { serial: self.serials, g, h, state, parent, depth, is_goal, is_backward };
            let Some(index) = self.admit(node, watch)? else { continue };
            self.serials += 1;
            self.children.push(index);
            if is_goal && self.policy.tests_early {
                self.goal = Some(index);
                break;
            }
            let entry = self.entry(index);
            self.frontier_of(is_backward).push(entry);
            self.meet(state as usize);
        }
        self.successors = successors;
        self.policy.frontier.end_expansion();
        let waiting = self.policy.frontier.len()
            + self.policy.far_frontier.as_ref().map_or(0, |far| far.len());
        self.effort.peak_frontier = self.effort.peak_frontier.max(waiting as u64);
        Ok(())
    }

    /// Notes the path through a state, if both sides have reached it.
    fn meet(&mut self, state: usize) {
        let node_on = |side: &Vec<Id>| side.get(state).copied().filter(|&node| node != NONE);
        let [Some(near), Some(far)] = self.reached.each_ref().map(node_on) else { return };
        match self.nodes[near as usize].g.checked_add(self.nodes[far as usize].g) {
            Some(cost) if self.meeting.is_some_and(|(least, _)| least <= cost) => {}
            Some(cost) => self.meeting = Some((cost, [near, far])),
            None => self.overflowed = true,
        }
    }

    /// Stores a node and gives its index, unless it is past the bound or a useless repeat.
    fn admit(&mut self, node: Node, watch: &Watch) -> Result<Option<Id>, Error> {
        let state = node.state as usize;
        if let Some(bound) = self.bound {
            let f = self.whole_f(&node);
            if f > bound {
                self.next_bound = Some(self.next_bound.map_or(f, |least| least.min(f)));
                return Ok(None);
            }
            // Only the current branch is kept, so a node takes the place that its state has.
            self.nodes.resize(state, node);
            self.nodes.push(node);
            return Ok(Some(node.state));
        }
        let side = usize::from(node.is_backward);
        let reached = &mut self.reached[side];
        extend_to(reached, state + 1, NONE, watch)?;
        let known = reached[state];
        if known != NONE {
            if self.policy.repeats == Repeats::Dropped || self.nodes[known as usize].g <= node.g {
                return Ok(None);
            }
            // The dearer node leaves the frontier. It stays in the tree, where it may have children.
            let entry = self.entry(known);
            self.frontier_of(node.is_backward).remove(entry);
        }
        let index = Id::try_from(self.nodes.len()).ok().filter(|&index| index != NONE);
        self.reached[side][state] = index.ok_or_else(|| watch.give_up(Limit::Memory))?;
        make_room(&mut self.nodes, 1, watch)?;
        self.nodes.push(node);
        Ok(index)
    }

    /// In millionths.
    fn f(&self, node: &Node) -> u128 {
        match self.policy.evaluation {
            Evaluation::Depth => u128::from(node.depth) * Priority::ONE,
            Evaluation::Sum(g, h) => g * u128::from(node.g) + h * u128::from(node.h),
        }
    }

    fn whole_f(&self, node: &Node) -> u64 {
        u64::try_from(self.f(node) / Priority::ONE).unwrap_or(u64::MAX)
    }

    fn priority(&self, millionths: u128) -> Priority {
        let is_depth = self.policy.evaluation == Evaluation::Depth;
        Priority { millionths, cost_decimals: if is_depth { 0 } else { self.cost_decimals } }
    }

    fn entry(&self, index: Id) -> Ranked {
        (self.f(&self.nodes[index as usize]), index)
    }

    pub(crate) fn is_optimal(&self) -> bool {
        self.policy.is_optimal
    }

    pub(crate) fn effort(&self) -> Effort {
        self.effort
    }

    pub(crate) fn bound(&self) -> Option<Priority> {
        self.bound.map(|bound| self.priority(u128::from(bound) * Priority::ONE))
    }

    /// The nodes that the last expansion added.
    pub(crate) fn children(&self) -> &[Id] {
        &self.children
    }

    pub(crate) fn frontier(&self) -> Vec<Id> {
        let mut waiting = self.policy.frontier.list();
        if let Some(far) = &self.policy.far_frontier {
            waiting.splice(..0, far.list());
            waiting.sort_by_key(|&index| self.entry(index).0);
        }
        waiting
    }

    /// A node, with the id of its state.
    pub(crate) fn node(&self, index: Id) -> TreeNode<Id> {
        let node @ Node { serial, g, h, state, parent, depth, is_backward, .. } =
            self.nodes[index as usize];
        let parent = (parent != NONE).then(|| self.nodes[parent as usize].serial);
        let f = self.priority(self.f(&node));
        TreeNode { id: serial, parent, state, depth: depth.into(), g, h: Some(h), f, is_backward }
    }

    /// The ids of the states from a start to this node, and on to a goal if the two ends met there.
    pub(crate) fn path(&self, last: Id) -> Vec<Id> {
        let node = |index: Id| self.nodes.get(index as usize);
        let to_root = |index| {
            std::iter::successors(node(index), move |child| node(child.parent))
                .map(|node| node.state)
        };
        let mut path = Vec::from_iter(to_root(last));
        path.reverse();
        path.extend(self.meeting.iter().flat_map(|&(_, [_, far])| to_root(far).skip(1)));
        path
    }
}
