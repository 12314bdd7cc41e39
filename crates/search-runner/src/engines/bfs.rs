//! pathfinding's breadth-first search, with limits.
//!
//! pathfinding cannot be told to stop. Once the successor function yields nothing more, it drains
//! its queue and returns by itself, so the limits cost nothing on each move.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use pathfinding::directed::bfs::{bfs, bfs_reach};
use search_core::Puzzle;

use super::Attempt;
use crate::census::Tally;
use crate::search::Run;
use crate::{End, Error, Limit};

/// A state with its depth, which pathfinding does not tell. Equality ignores the depth.
#[derive(Clone)]
struct Node<S> {
    state: S,
    depth: u64,
}

/// The depth of a node that stands before several starts. pathfinding would take them in the order
/// of their hashes, and the other engines take them as they are listed.
const BEFORE_STARTS: u64 = u64::MAX;

impl<S> Node<S> {
    #[inline]
    fn is_state(&self) -> bool {
        self.depth != BEFORE_STARTS
    }
}

impl<S: PartialEq> PartialEq for Node<S> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.is_state() == other.is_state()
    }
}

impl<S: Eq> Eq for Node<S> {}

impl<S: Hash> Hash for Node<S> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

/// Lends one buffer to each call of the successor function, so that none allocates.
#[inline]
fn lend<S>(buffer: &RefCell<VecDeque<S>>, fill: impl FnOnce(&mut VecDeque<S>)) -> Lent<'_, S> {
    let mut states = buffer.borrow_mut();
    fill(&mut states);
    Lent(states)
}

struct Lent<'b, S>(RefMut<'b, VecDeque<S>>);

impl<S> Iterator for Lent<'_, S> {
    type Item = S;

    #[inline]
    fn next(&mut self) -> Option<S> {
        self.0.pop_front()
    }
}

pub(crate) fn solve<P: Puzzle>(run: &Run<'_, P>, budget: u64) -> Result<Attempt<P>, Error> {
    let Some(first) = run.starts.first() else { return Ok(Attempt::Settled(None)) };
    let (puzzle, watch, max_depth) = (run.puzzle, &run.watch, run.watch.max_depth());
    let buffer = RefCell::new(VecDeque::with_capacity(16));
    let (mut expanded, mut check_at) = (0, watch.first_check());
    let mut stop = None;
    let stopped = Cell::new(false);
    let successors = |from: &Node<P::State>| {
        if (expanded >= check_at || from.depth > max_depth) && from.is_state() && !stopped.get() {
            watch.prove(from.depth.min(max_depth).saturating_add(1));
            check_at = watch.next_check(expanded);
            stop = if from.depth > max_depth {
                Some(Err(watch.give_up(Limit::Depth)))
            } else if expanded >= budget {
                Some(Ok(Attempt::Outgrown { tree_like: false }))
            } else {
                watch.set_visited(expanded + 1).and_then(|()| watch.check_doubling()).err().map(Err)
            };
            stopped.set(stop.is_some());
        }
        let depth = from.depth.wrapping_add(1);
        let states = lend(&buffer, |states| {
            if !from.is_state() {
                states.extend(run.starts.iter().cloned());
            } else if !stopped.get() {
                expanded += 1;
                puzzle.moves(&from.state, &mut |_, next| states.push_back(next));
            }
        });
        states.map(move |state| Node { state, depth })
    };
    let is_goal = |node: &Node<P::State>| {
        puzzle.is_goal(&node.state) && node.is_state() && node.depth <= max_depth
    };
    let depth = if run.starts.len() == 1 { 0 } else { BEFORE_STARTS };
    let path = bfs(&Node { state: first.clone(), depth }, successors, is_goal);
    if let Some(stop) = stop {
        return stop;
    }
    watch.set_visited(expanded)?;
    let states = |mut path: Vec<Node<P::State>>| {
        path.retain(Node::is_state);
        path.into_iter().map(|node| node.state).collect()
    };
    Ok(Attempt::Settled(path.map(states)))
}

pub(crate) fn census<P: Puzzle>(
    run: &Run<'_, P>,
    tally: &mut Tally<'_, P::State>,
) -> Result<End, Error> {
    let Some(first) = run.starts.first() else { return Ok(End::Exhausted) };
    let (watch, buffer) = (&run.watch, RefCell::new(VecDeque::new()));
    // `bfs_reach` takes one start. Its first call yields the others, and the first start's own
    // successors wait for the next call, which keeps the queue in order of depth.
    let mut others = Some(&run.starts).filter(|starts| starts.iter().any(|start| start != first));
    let several = others.is_some();
    let mut owed = None;
    // Once the next level is known to pass the state limit, this one is shown but not expanded.
    let overfull = Cell::new(false);
    let mut queue = bfs_reach(first.clone(), |from: &P::State| {
        lend(&buffer, |states| match others.take() {
            Some(starts) => {
                states.extend(starts.iter().cloned());
                owed = Some(first);
            }
            None if overfull.get() => {}
            None => {
                for from in owed.take().into_iter().chain([from]) {
                    run.puzzle.moves(from, &mut |_, next| states.push_back(next));
                }
            }
        })
    });
    let mut taken = if several { queue.next() } else { None };
    let (mut seen, mut expanded) = (0, 0_u64);
    loop {
        let width = queue.remaining_nodes_low_bound() + usize::from(taken.is_some());
        if width == 0 {
            return Ok(End::Exhausted);
        }
        seen += width as u64;
        watch.set_visited(seen)?;
        let last = tally.level(width, watch);
        for done in 1..=width {
            let Some(state) = taken.take().or_else(|| queue.next()) else { break };
            tally.show(&state, watch)?;
            if expanded % 64 == 0 {
                let ahead = queue.remaining_nodes_low_bound() - (width - done);
                let visited = seen + if last { 0 } else { ahead as u64 };
                overfull.set(watch.set_visited(visited).is_err());
                watch.check_doubling()?;
            }
            expanded += 1;
        }
        if last && queue.remaining_nodes_low_bound() > 0 {
            return Ok(tally.short_end(watch));
        }
    }
}
