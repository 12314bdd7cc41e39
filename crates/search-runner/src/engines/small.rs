//! pathfinding's breadth-first search and Dijkstra, which run until a search proves large.
//!
//! Both are iterators that expand one state at each step. At the budget, the successor function is
//! muted and the iterator drained, so its states can seed the registry and none is expanded twice.
//!
//! Each takes one start. So a node is an `Option`, and `None` is a root that leads to every start.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;

use pathfinding::directed::bfs::bfs_reach;
use pathfinding::directed::dijkstra::dijkstra_reach;
use search_core::Puzzle;

use super::attempt::{Attempt, Seed, SeedNode};
use super::counts::LevelCounts;
use crate::problem::instance::{Problem, into_canonical};
use crate::runtime::watch::Watch;
use crate::store::batch::{Id, NONE};
use crate::types::census::End;
use crate::types::error::Error;

/// How a small search ended.
pub(crate) enum Ending<S> {
    /// With the path, if it was found.
    Settled(Attempt, Vec<S>),
    /// With the states that the seed speaks of.
    HandedOver(Seed, Vec<S>),
}

/// Breadth-first search, until more than `budget` states are known.
#[inline]
pub(crate) fn shortest<P: Puzzle>(
    problem: &Problem<'_, P>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    breadth_first(problem, budget, None)
}

pub(crate) fn census<P: Puzzle>(
    problem: &Problem<'_, P>,
    counts: &mut LevelCounts<'_, P::State>,
) -> Result<End, Error> {
    Ok(match breadth_first(problem, usize::MAX, Some(counts))? {
        Ending::Settled(Attempt::Exhausted, _) => End::Exhausted,
        _ => counts.early_end(&problem.context.watch),
    })
}

/// Seeks a goal, or with `counts` takes a census, which is unfinished if it is cut short.
fn breadth_first<P: Puzzle>(
    problem: &Problem<'_, P>,
    budget: usize,
    mut counts: Option<&mut LevelCounts<'_, P::State>>,
) -> Result<Ending<P::State>, Error> {
    let Problem { puzzle, context, .. } = *problem;
    let watch = &context.watch;
    let ceiling = watch.ceiling();
    let buffer = RefCell::new(VecDeque::with_capacity(16));
    let is_muted = Cell::new(false);
    let seeks_goal = Cell::new(counts.is_none());
    let goal = Cell::new(None);
    let mut queue = bfs_reach(None, |from: &Option<P::State>| {
        let mut next = buffer.borrow_mut();
        let mut add = |state| next.push_back(Some(into_canonical(puzzle, state)));
        match from {
            _ if is_muted.get() => {}
            Some(from) => puzzle.moves(from, &mut |_, state| add(state)),
            None => problem.starts.iter().cloned().for_each(add),
        }
        if seeks_goal.get()
            && let Some(index) = next.iter().flatten().position(|state| puzzle.is_goal(state))
        {
            goal.set(next.swap_remove_back(index).flatten());
            next.clear();
        }
        Lent(next)
    });
    queue.next();

    let mut states = Vec::with_capacity(budget.min(64));
    let mut known = Vec::with_capacity(budget.min(64));
    let mut total = queue.remaining_nodes_low_bound();
    let mut expanded = 0;
    let mut limits = Limiter::new(watch);
    // The level at `depth` ends where `expanded` reaches `level_end`.
    let mut depth = u64::MAX;
    let mut level_end = 0;
    let mut is_last_level = false;
    let attempt = loop {
        if counts.is_none() {
            known.push(total);
        }
        if let Some(goal) = goal.take() {
            watch.set_visited(expanded as u64)?;
            limits.finish(expanded);
            return Ok(Ending::Settled(Attempt::Found, path_to(goal, states, &known)));
        } else if expanded == total {
            break Attempt::Exhausted;
        } else if expanded == level_end {
            if is_last_level {
                break Attempt::Unfinished { bound: depth + 1 };
            }
            depth = depth.wrapping_add(1);
            level_end = total;
            if let Some(counts) = &mut counts {
                watch.set_visited(total as u64)?;
                is_last_level = counts.add_level(total - expanded, watch);
            } else {
                // The last level is expanded only to see whether there is another.
                watch.prove(depth + 1);
                is_last_level = depth == ceiling.cost;
                seeks_goal.set(!is_last_level);
            }
        }
        if total > budget && !is_last_level {
            is_muted.set(true);
            states.extend(queue.flatten());
            limits.finish(expanded);
            return Ok(Ending::HandedOver(Seed::Queue(known), states));
        }
        if counts.is_none() {
            watch.set_visited(expanded as u64 + 1)?;
        } else if !is_last_level && watch.set_visited(total as u64).is_err() {
            // The next level passes the state limit, so the rest of this one is only shown.
            is_muted.set(true);
        }
        limits.before_expansion(expanded)?;
        let state = queue.next().flatten().expect("a state waits");
        expanded += 1;
        total = expanded + queue.remaining_nodes_low_bound();
        match &mut counts {
            Some(counts) => counts.show(&state, watch)?,
            None => states.push(state),
        }
    };
    limits.finish(expanded);
    if counts.is_none() && attempt != Attempt::Exhausted {
        return Err(watch.give_up(ceiling.limit));
    }
    Ok(Ending::Settled(attempt, states))
}

/// The path to a successor of the last of the `expanded` states, by the numbers of [`Seed::Queue`].
fn path_to<S>(goal: S, mut expanded: Vec<S>, known: &[usize]) -> Vec<S> {
    let mut path = vec![goal];
    while let Some(state) = expanded.pop() {
        path.push(state);
        // Its parent is the first state after whose expansion it was known.
        expanded.truncate(known.partition_point(|&total| total <= expanded.len()));
    }
    path.reverse();
    path
}

/// Dijkstra's algorithm, until about `budget` states are known.
pub(crate) fn cheapest<P: Puzzle>(
    problem: &Problem<'_, P>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    let Problem { puzzle, costs, context, .. } = *problem;
    let watch = &context.watch;
    let ceiling = watch.ceiling();
    let buffer = RefCell::new(VecDeque::with_capacity(16));
    let is_muted = Cell::new(false);
    let is_priced = Cell::new(true);
    let is_goal = Cell::new(false);
    let generated = Cell::new(0);
    let expanded = Cell::new(0);
    // pathfinding adds costs unchecked, and no path of `u64`s that fits in memory overflows a `u128`.
    let mut queue = dijkstra_reach(&None, |from: &Option<P::State>| {
        let mut next = buffer.borrow_mut();
        let mut add = |state, cost: u64| {
            next.push_back((Some(into_canonical(puzzle, state)), u128::from(cost)))
        };
        match from {
            _ if is_muted.get() => {}
            Some(from) if puzzle.is_goal(from) => is_goal.set(true),
            Some(from) => {
                expanded.set(expanded.get() + 1);
                puzzle.moves(
                    from,
                    &mut |step, state| match costs.checked(puzzle.cost(from, &step)) {
                        Some(cost) => add(state, cost),
                        None => is_priced.set(false),
                    },
                );
            }
            None => problem.starts.iter().for_each(|start| add(start.clone(), 0)),
        }
        generated.set(generated.get() + next.len());
        Lent(next)
    });
    queue.next();

    let mut states = indexmap::IndexSet::<_, foldhash::fast::FixedState>::default();
    let mut nodes = Vec::new();
    let mut limits = Limiter::new(watch);
    loop {
        is_muted.set(generated.get() > budget);
        limits.before_expansion(expanded.get())?;
        let Some(item) = queue.next() else { break };
        if !is_priced.get() {
            return Err(costs.fault());
        }
        let Ok(cost) = u64::try_from(item.total_cost) else {
            if is_muted.get() {
                // The next engine must meet the overflow for itself.
                nodes.iter_mut().for_each(|node: &mut SeedNode| node.is_expanded = false);
                break;
            }
            return Ok(Ending::Settled(Attempt::Overflowed, Vec::new()));
        };
        let parent = item.parent.flatten().and_then(|parent| states.get_index_of(&parent));
        nodes.push(SeedNode {
            parent: parent.map_or(NONE, |id| id as Id),
            cost,
            is_expanded: !is_muted.get(),
        });
        states.extend(item.node);
        if !is_muted.get() {
            watch.prove_within(cost, ceiling)?;
            watch.set_visited(expanded.get() as u64)?;
        }
        if is_goal.get() {
            limits.finish(expanded.get());
            let parent =
                |&id: &usize| Some(nodes[id].parent).filter(|&id| id != NONE).map(|id| id as usize);
            let ids = Vec::from_iter(std::iter::successors(Some(nodes.len() - 1), parent));
            let path = ids.iter().rev().map(|&id| states[id].clone());
            return Ok(Ending::Settled(Attempt::Found, path.collect()));
        }
    }
    limits.finish(expanded.get());
    Ok(match nodes.iter().all(|node| node.is_expanded) {
        true => Ending::Settled(Attempt::Exhausted, Vec::new()),
        false => Ending::HandedOver(Seed::Tree(nodes), states.into_iter().collect()),
    })
}

/// Holds one of pathfinding's searches to the limits on time and memory, and counts its expansions.
pub(super) struct Limiter<'a> {
    watch: &'a Watch<'a>,
    check_at: usize,
    counted: usize,
}

impl<'a> Limiter<'a> {
    #[inline]
    pub(super) fn new(watch: &'a Watch<'a>) -> Self {
        Self { watch, check_at: watch.first_check() as usize, counted: 0 }
    }

    #[inline]
    pub(super) fn before_expansion(&mut self, expanded: usize) -> Result<(), Error> {
        if expanded < self.check_at {
            return self.watch.poll();
        }
        self.check_at = expanded + 64;
        self.finish(expanded);
        self.watch.check_doubling()
    }

    #[inline]
    pub(super) fn finish(&mut self, expanded: usize) {
        self.watch.add_expanded((expanded - std::mem::replace(&mut self.counted, expanded)) as u64);
    }
}

/// One buffer, lent to each call of the successor function so that none allocates.
pub(super) struct Lent<'b, T>(pub(super) RefMut<'b, VecDeque<T>>);

impl<T> Iterator for Lent<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.pop_front()
    }
}
