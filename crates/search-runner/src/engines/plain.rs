//! Searches as anyone would write them: on one thread, on whole states, and compiled for each puzzle.
//!
//! While the states fit in the cache, the batches of the large engines gain nothing, and pathfinding's
//! iterators run at two thirds of the speed of its own `bfs` and `dijkstra`. So [`go_on`] takes the sizes
//! between, where the benchmark's ladder shows it to be faster than all of those. [`cheapest`] is for
//! costs that are no `u64`, which no other engine can keep.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hash::Hash;

use search_core::Puzzle;

use super::attempt::{Attempt, Ending, Queue, Seed, SeedNode};
use super::open_list::OpenList;
use crate::problem::{Problem, StateSet};
use crate::runtime::{Ceiling, Pacer, Watch};
use crate::store::{Id, NONE};
use crate::types::{Cost, Error, Limit};

/// The vectors of a small search begin with room for this many states.
pub(super) const ROOM: usize = 32;

/// Goes on from one of pathfinding's searches, until more than `budget` states are known.
#[inline(never)]
pub(crate) fn go_on<P: Puzzle>(
    problem: &Problem<'_, P>,
    seed: Seed,
    states: Vec<P::State>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    match seed {
        Seed::Queue(queue) => breadth_first(problem, queue, StateSet::of(states), budget),
        Seed::Tree(nodes) => {
            dijkstra(problem, Tree { states: StateSet::of(states), nodes }, budget)
        }
    }
}

fn breadth_first<P: Puzzle>(
    problem: &Problem<'_, P>,
    mut queue: Queue,
    mut states: StateSet<P::State>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    let Problem { puzzle, context, .. } = *problem;
    let watch = &context.watch;
    let ceiling = watch.ceiling();
    let mut pacer = watch.pacer();
    let mut next = Vec::with_capacity(ROOM);
    queue.known.reserve(8 * ROOM);
    // On the last level that the limits allow, the next state that is new ends the search.
    while queue.len() <= budget || queue.depth == ceiling.cost {
        if is_short_of_memory(&mut pacer)? {
            break;
        }
        problem.push_successors(&states[queue.expanded()], &mut next);
        for state in next.drain(..) {
            states.intern(state);
        }
        let goal = (queue.len()..states.len()).find(|&id| puzzle.is_goal(&states[id]));
        if queue.depth < ceiling.cost {
            watch.set_visited(goal.map_or(states.len(), |id| id + 1) as u64)?;
        }
        if let Some(attempt) = queue.advance(states.len(), goal.is_some(), ceiling, watch)? {
            let goal = goal.map(|id| states[id].clone());
            return Ok(queue.settle(attempt, states.into_vec(), goal));
        }
    }
    Ok(Ending::HandedOver(Seed::Queue(queue), states.into_vec()))
}

/// Counts an expansion and holds it to the limits. A lack of memory is no failure yet, because the next
/// engine may keep the states in a more compact form.
#[inline]
fn is_short_of_memory(pacer: &mut Pacer<'_>) -> Result<bool, Error> {
    match pacer.count_expansion() {
        Err(Error::GaveUp(stop)) if stop.limit == Limit::Memory => Ok(true),
        checked => checked.map(|()| false),
    }
}

impl Queue {
    #[inline]
    pub(super) fn new(starts: usize) -> Self {
        let mut known = Vec::with_capacity(ROOM);
        known.push(starts);
        Self { known, level: 0..starts, depth: 0 }
    }

    #[inline]
    pub(super) fn expanded(&self) -> usize {
        self.known.len() - 1
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.known[self.expanded()]
    }

    /// Notes that the next state is expanded and `len` are known, and says whether that ends the search.
    #[inline]
    pub(super) fn advance(
        &mut self,
        len: usize,
        has_goal: bool,
        ceiling: Ceiling,
        watch: &Watch,
    ) -> Result<Option<Attempt>, Error> {
        debug_assert!(self.level.contains(&self.expanded()) && (has_goal || len >= self.len()));
        self.known.push(len);
        // The last level that the limits allow is expanded only to see whether there is another.
        if self.depth == ceiling.cost && (has_goal || len > self.level.end) {
            return Err(watch.give_up(ceiling.limit));
        } else if has_goal {
            return Ok(Some(Attempt::Found));
        } else if self.expanded() == len {
            return Ok(Some(Attempt::Exhausted));
        } else if self.expanded() == self.level.end {
            self.level = self.level.end..len;
            self.depth += 1;
            watch.prove(self.depth + 1);
        }
        Ok(None)
    }

    /// The ending, with the path to the goal if the last expansion has met one.
    pub(super) fn settle<S>(
        &self,
        attempt: Attempt,
        mut states: Vec<S>,
        goal: Option<S>,
    ) -> Ending<S> {
        let Some(goal) = goal else { return Ending::Settled(attempt, states) };
        let mut path = Vec::with_capacity(self.depth as usize + 2);
        path.push(goal);
        states.truncate(self.expanded());
        while let Some(state) = states.pop() {
            path.push(state);
            // Its parent is the first state after whose expansion it was known.
            states.truncate(self.known.partition_point(|&len| len <= states.len()));
        }
        path.reverse();
        Ending::Settled(attempt, path)
    }
}

fn dijkstra<P: Puzzle>(
    problem: &Problem<'_, P>,
    mut tree: Tree<P::State>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    let Problem { puzzle, context, .. } = *problem;
    let watch = &context.watch;
    let ceiling = watch.ceiling();
    let mut pacer = watch.pacer();
    let mut next = Vec::with_capacity(ROOM);
    let mut open = OpenList::new();
    for (id, node) in (0..).zip(&tree.nodes).filter(|(_, node)| !node.is_expanded) {
        open.push(node.cost, id);
    }
    while tree.states.len() <= budget {
        let Some(parent) = open.pop() else { return Ok(tree.exhausted()) };
        let Some((from, so_far)) = tree.close(parent) else { continue };
        watch.prove_within(so_far, ceiling)?;
        if puzzle.is_goal(from) {
            return Ok(Ending::Settled(Attempt::Found, tree.path_to(parent)));
        }
        problem.push_priced(from, &mut next)?;
        // The next engine knows what to do about a cost that overflows.
        if is_short_of_memory(&mut pacer)? || next.iter().any(|&(_, cost)| cost > u64::MAX - so_far)
        {
            tree.nodes[parent as usize].is_expanded = false;
            break;
        }
        for (state, cost) in next.drain(..) {
            if let Some(id) = tree.relax(parent, state, so_far + cost) {
                open.push(so_far + cost, id);
            }
        }
        watch.set_visited(tree.states.len() as u64)?;
    }
    Ok(tree.handed_over())
}

/// A\* for costs of any type. It reopens a state that it reaches more cheaply, so a heuristic need not be
/// consistent. `successors` lists those of a state, with the cost of each move.
pub(crate) fn cheapest<S: Clone + Eq + Hash, C: Cost>(
    starts: &[S],
    successors: impl Fn(&S, &mut Vec<(S, C)>) -> Result<(), Error>,
    heuristic: impl Fn(&S) -> Result<C, Error>,
    is_goal: impl Fn(&S) -> bool,
    watch: &Watch,
) -> Result<(Attempt, Vec<S>), Error> {
    let mut tree = Tree::new();
    let mut open = BinaryHeap::new();
    let mut pacer = watch.pacer();
    let mut without_path = Attempt::Exhausted;
    let mut next = Vec::from_iter(starts.iter().map(|start| (start.clone(), C::ZERO)));
    let mut parent = NONE;
    let mut so_far = C::ZERO;
    loop {
        // First the successors of the last state join the open list, or at first the starts.
        for (state, cost) in next.drain(..) {
            let Some(cost) = so_far.checked_add(cost) else {
                without_path = Attempt::Overflowed;
                continue;
            };
            let Some(id) = tree.relax(parent, state, cost) else { continue };
            match cost.checked_add(heuristic(&tree.states[id as usize])?) {
                Some(priority) => open.push(Waiting { priority, id }),
                None => without_path = Attempt::Overflowed,
            }
        }
        watch.set_visited(tree.states.len() as u64)?;
        // The slots of a larger set could not be numbered.
        if tree.states.len() > Id::MAX as usize / 4 {
            return Err(watch.give_up(Limit::Memory));
        }
        // A state that was reached more cheaply has several entries, and the first one counts.
        let (id, (from, cost)) = loop {
            let Some(Waiting { id, .. }) = open.pop() else {
                return Ok((without_path, Vec::new()));
            };
            if let Some(closed) = tree.close(id) {
                break (id, closed);
            }
        };
        if is_goal(from) {
            return Ok((Attempt::Found, tree.path_to(id)));
        }
        pacer.count_expansion()?;
        successors(from, &mut next)?;
        parent = id;
        so_far = cost;
    }
}

/// The greatest has the least priority, which is never NaN. Of equals it is the newest state, which takes
/// A\* deep on its last layer.
#[derive(PartialEq)]
struct Waiting<C> {
    priority: C,
    id: Id,
}

impl<C: Cost> Eq for Waiting<C> {}

impl<C: Cost> Ord for Waiting<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_priority = other.priority.partial_cmp(&self.priority).unwrap_or(Ordering::Equal);
        by_priority.then(self.id.cmp(&other.id))
    }
}

impl<C: Cost> PartialOrd for Waiting<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The cheapest way so far to each state. There is one node for each.
pub(super) struct Tree<S, C = u64> {
    pub(super) states: StateSet<S>,
    pub(super) nodes: Vec<SeedNode<C>>,
}

impl<S: Clone + Eq + Hash, C: Cost> Tree<S, C> {
    pub(super) fn new() -> Self {
        Self { states: StateSet::of(Vec::new()), nodes: Vec::with_capacity(4 * ROOM) }
    }

    /// Records a way to a state. If no other is as cheap, that opens the state, and it gives its id.
    #[inline(always)]
    fn relax(&mut self, parent: Id, state: S, cost: C) -> Option<Id> {
        let node = SeedNode { parent, cost, is_expanded: false };
        let id = self.states.intern(state);
        match self.nodes.get_mut(id) {
            Some(known) if known.cost <= cost => return None,
            Some(known) => *known = node,
            None => self.nodes.push(node),
        }
        debug_assert_eq!(self.nodes.len(), self.states.len());
        Some(id as Id)
    }

    /// Closes a state and gives it with its cost, or `None` if it was closed already.
    #[inline]
    fn close(&mut self, id: Id) -> Option<(&S, C)> {
        let node = &mut self.nodes[id as usize];
        let was_closed = std::mem::replace(&mut node.is_expanded, true);
        (!was_closed).then(|| (&self.states[id as usize], node.cost))
    }

    #[inline(never)]
    pub(super) fn path_to(&self, mut id: Id) -> Vec<S> {
        let mut path = Vec::with_capacity(ROOM);
        while id != NONE {
            path.push(self.states[id as usize].clone());
            id = self.nodes[id as usize].parent;
        }
        path.reverse();
        path
    }
}

impl<S: Eq + Hash> Tree<S> {
    pub(super) fn exhausted(self) -> Ending<S> {
        Ending::Settled(Attempt::Exhausted, self.states.into_vec())
    }

    pub(super) fn handed_over(self) -> Ending<S> {
        Ending::HandedOver(Seed::Tree(self.nodes), self.states.into_vec())
    }
}
