//! pathfinding's searches. Its breadth-first search and Dijkstra begin every search; its A\* runs only
//! when it is asked for.
//!
//! The first two are iterators that expand one state at each step. At the budget, the successor function
//! is muted and the iterator drained, so that its states can be handed over and none is expanded twice.
//! Each takes one start. So the first start leads to the others, for free and before its own successors,
//! which leaves the queue as if it had begun with all of them.

use std::cell::{Cell, OnceCell, RefCell, RefMut};

use pathfinding::directed::astar::astar;
use pathfinding::directed::bfs::bfs_reach;
use pathfinding::directed::dijkstra::dijkstra_reach;
use search_core::Puzzle;

use super::attempt::Attempt;
use super::counts::LevelCounts;
use super::seed::{Ending, Queue, ROOM, Seed, SeedNode, Tree};
use crate::problem::{Estimator, Problem, StateSet};
use crate::store::{Id, NONE};
use crate::types::{End, Error};

/// Breadth-first search, until more than `budget` states are known.
pub(crate) fn shortest<P: Puzzle>(
    problem: &Problem<'_, P>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    let Problem { puzzle, context, .. } = *problem;
    let watch = &context.watch;
    let ceiling = watch.ceiling();
    let mut roots = problem.canonical_starts();
    if let Some(goal) = roots.iter().position(|root| puzzle.is_goal(root)) {
        return Ok(Ending::Settled(Attempt::Found, vec![roots.swap_remove(goal)]));
    }
    let mut queue = Queue::new(roots.len());
    let Some((first, buffer)) = split_roots(roots) else { return Ok(Ending::none()) };
    let is_muted = Cell::new(false);
    let goal = Cell::new(None);
    let mut reach = bfs_reach(first, |from| {
        let mut next = buffer.borrow_mut();
        if !is_muted.get() {
            problem.push_successors(from, &mut next);
        }
        if let Some(index) = next.iter().position(|state| puzzle.is_goal(state)) {
            goal.set(Some(next.swap_remove(index)));
            next.clear();
        }
        Lent::new(next)
    });

    let mut states = Vec::with_capacity(ROOM);
    let mut pacer = watch.pacer();
    watch.prove(1);
    // The other starts reach pathfinding's queue only when the first is expanded.
    while queue.len() <= budget || states.is_empty() || queue.depth == ceiling.cost {
        watch.set_visited(states.len() as u64 + 1)?;
        pacer.count_expansion()?;
        states.push(reach.next().expect("a state waits"));
        let goal = goal.take();
        let len = states.len() + reach.remaining_nodes_low_bound();
        if let Some(attempt) = queue.advance(len, goal.is_some(), ceiling, watch)? {
            return Ok(queue.settle(attempt, states, goal));
        }
    }
    is_muted.set(true);
    states.extend(reach);
    Ok(Ending::HandedOver(Seed::Queue(queue), states))
}

/// Counts all the levels that are wanted.
pub(crate) fn census<P: Puzzle>(
    problem: &Problem<'_, P>,
    counts: &mut LevelCounts<'_, P::State>,
) -> Result<End, Error> {
    let watch = &problem.context.watch;
    let roots = problem.canonical_starts();
    let mut total = roots.len();
    let Some((first, buffer)) = split_roots(roots) else { return Ok(End::Exhausted) };
    let is_muted = Cell::new(false);
    let mut queue = bfs_reach(first, |from| {
        let mut next = buffer.borrow_mut();
        if !is_muted.get() {
            problem.push_successors(from, &mut next);
        }
        Lent::new(next)
    });
    let mut pacer = watch.pacer();
    let mut expanded = 0;
    while expanded < total {
        watch.set_visited(total as u64)?;
        let is_last = counts.add_level(total - expanded, watch);
        let level = expanded..total;
        for _ in level {
            // Once the next level has passed the state limit, the rest of this one is only shown.
            is_muted.set(!is_last && watch.set_visited(total as u64).is_err());
            pacer.count_expansion()?;
            counts.show(&queue.next().expect("a state waits"), watch)?;
            expanded += 1;
            total = expanded + queue.remaining_nodes_low_bound();
        }
        if is_last && expanded < total {
            return Ok(counts.early_end(watch));
        }
    }
    Ok(End::Exhausted)
}

/// Dijkstra's algorithm, until about `budget` states are known.
pub(crate) fn cheapest<P: Puzzle>(
    problem: &Problem<'_, P>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    let Problem { puzzle, costs, context, .. } = *problem;
    let watch = &context.watch;
    let ceiling = watch.ceiling();
    let starts = problem.canonical_starts();
    let others = (starts.len() > 1).then(|| StateSet::of(starts.clone()));
    let mut roots = Vec::with_capacity(ROOM / 2);
    roots.extend(starts.into_iter().map(|start| (start, 0)));
    let Some(((first, _), buffer)) = split_roots(roots) else { return Ok(Ending::none()) };
    let is_muted = Cell::new(false);
    let is_priced = Cell::new(true);
    let is_goal = Cell::new(false);
    let generated = Cell::new(1);
    let queue = dijkstra_reach(&first, |from| {
        let mut next = buffer.borrow_mut();
        is_goal.set(!is_muted.get() && puzzle.is_goal(from));
        if !is_muted.get() && !is_goal.get() {
            is_priced.set(problem.push_priced(from, &mut next).is_ok());
        }
        generated.set(generated.get() + next.len());
        Lent::new(next).map(widen)
    });

    let mut tree = Tree::new();
    let mut pacer = watch.pacer();
    watch.poll()?;
    for item in queue {
        if !is_priced.get() {
            return Err(costs.fault());
        }
        let is_expanded = !is_muted.get();
        let Ok(cost) = u64::try_from(item.total_cost) else {
            if is_expanded {
                return Ok(Ending::Settled(Attempt::Overflowed, Vec::new()));
            }
            // The next engine must meet the overflow for itself.
            tree.nodes.iter_mut().for_each(|node| node.is_expanded = false);
            break;
        };
        // pathfinding takes the first start for the parent of the others.
        let is_start =
            cost == 0 && others.as_ref().is_some_and(|starts| starts.id(&item.node).is_some());
        let parent = item.parent.filter(|_| !is_start).and_then(|parent| tree.states.id(&parent));
        tree.nodes.push(SeedNode { parent: parent.map_or(NONE, |id| id as Id), cost, is_expanded });
        let id = tree.states.intern(item.node);
        if is_expanded {
            watch.prove_within(cost, ceiling)?;
            if is_goal.get() {
                return Ok(Ending::Settled(Attempt::Found, tree.path_to(id as Id)));
            }
            watch.set_visited(tree.nodes.len() as u64)?;
            pacer.count_expansion()?;
            is_muted.set(generated.get() > budget);
        }
    }
    let is_exhausted = tree.nodes.iter().all(|node| node.is_expanded);
    Ok(if is_exhausted { tree.exhausted() } else { tree.handed_over() })
}

/// A\*, until it has expanded `budget` states. It cannot go on from there.
///
/// It reopens a state that it reaches more cheaply, so a heuristic need not be consistent. It cannot be
/// stopped, so at a limit the goal test says yes, and the path is thrown away.
pub(crate) fn a_star<P: Puzzle>(
    problem: &Problem<'_, P>,
    estimator: &dyn Estimator<P>,
    budget: u64,
) -> Result<(Attempt, Vec<P::State>), Error> {
    #[derive(Clone, PartialEq, Eq, Hash)]
    enum Node<S> {
        /// Leads to every start, and to the horizon.
        Root,
        /// Whatever leaves the open list after this costs too much.
        Horizon,
        State(S),
    }
    let Problem { puzzle, context, .. } = *problem;
    let watch = &context.watch;
    let ceiling = watch.ceiling();
    let horizon = ceiling.cost.checked_add(1).map(u128::from);
    let buffer = RefCell::new(Vec::new());
    let error = OnceCell::new();
    let is_stopped = Cell::new(false);
    let mut expanded = 0;
    let mut pacer = watch.pacer();
    let successors = |from: &Node<P::State>| {
        let mut next = buffer.borrow_mut();
        match from {
            Node::Root => {
                next.extend(problem.canonical_starts().into_iter().map(|start| (start, 0)))
            }
            Node::Horizon => is_stopped.set(true),
            Node::State(from) => {
                expanded += 1;
                is_stopped.set(expanded >= budget);
                // The successors are queued even at a limit, or the bound would pass over them.
                problem
                    .push_priced(from, &mut next)
                    .and_then(|()| watch.set_visited(expanded))
                    .and_then(|()| pacer.count_expansion())
                    .unwrap_or_else(|first| _ = error.set(first));
            }
        }
        let beyond = horizon.filter(|_| *from == Node::Root).map(|cost| (Node::Horizon, cost));
        Lent::new(next).map(|(state, cost)| widen((Node::State(state), cost))).chain(beyond)
    };
    let estimate = |node: &Node<P::State>| match node {
        Node::State(state) => u128::from(estimator.estimate(state)),
        Node::Root | Node::Horizon => 0,
    };
    let must_stop = || is_stopped.get() || error.get().is_some();
    let ends_search =
        |node: &_| matches!(node, Node::State(state) if must_stop() || puzzle.is_goal(state));
    let Some((path, cost)) = astar(&Node::Root, successors, estimate, ends_search) else {
        return error.into_inner().map_or(Ok((Attempt::Exhausted, Vec::new())), Err);
    };
    if must_stop() || horizon.is_some_and(|horizon| cost >= horizon) {
        // The last state was first in the open list, so nothing cheaper than its priority is left.
        let bound = u64::try_from(cost + path.last().map_or(0, estimate)).unwrap_or(u64::MAX);
        let within_limits = watch.prove_within(bound, ceiling);
        return match error.into_inner() {
            Some(Error::GaveUp(stop)) => within_limits.and(Err(watch.give_up(stop.limit))),
            Some(error) => Err(error),
            None => within_limits.map(|()| (Attempt::Unfinished { bound }, Vec::new())),
        };
    }
    let state = |node| if let Node::State(state) = node { Some(state) } else { None };
    let attempt = if cost > u64::MAX.into() { Attempt::Overflowed } else { Attempt::Found };
    Ok((attempt, path.into_iter().filter_map(state).collect()))
}

/// pathfinding adds costs unchecked, and no path of `u64`s that fits in memory overflows a `u128`.
#[inline]
fn widen<S>((state, cost): (S, u64)) -> (S, u128) {
    (state, cost.into())
}

/// The first root, and a buffer for successors that holds the others.
#[inline]
fn split_roots<T>(mut roots: Vec<T>) -> Option<(T, RefCell<Vec<T>>)> {
    (!roots.is_empty()).then(|| (roots.remove(0), RefCell::new(roots)))
}

/// One buffer, lent to each call of the successor function so that none allocates.
struct Lent<'b, T>(RefMut<'b, Vec<T>>);

impl<'b, T> Lent<'b, T> {
    /// Yields the buffer's items in order, and leaves it empty.
    #[inline]
    fn new(mut buffer: RefMut<'b, Vec<T>>) -> Self {
        buffer.reverse();
        Self(buffer)
    }
}

impl<T> Iterator for Lent<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.pop()
    }
}
