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

use super::attempt::Attempt;
use super::open_list::OpenList;
use super::seed::{Ending, Queue, ROOM, Seed, Tree};
use crate::problem::{Problem, StateSet};
use crate::runtime::{Pacer, Watch};
use crate::store::{Id, NONE};
use crate::types::{Cost, Error, Limit};

/// Goes on from one of pathfinding's searches, until more than `budget` states are known.
#[inline(never)]
pub(crate) fn go_on<P: Puzzle>(
    problem: &Problem<'_, P>,
    seed: Seed,
    states: Vec<P::State>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    let states = StateSet::of(states);
    match seed {
        Seed::Queue(queue) => breadth_first(problem, queue, states, budget),
        Seed::Tree(nodes) => dijkstra(problem, Tree { states, nodes }, budget),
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
        let overflows = next.iter().any(|&(_, cost)| cost > u64::MAX - so_far);
        if is_short_of_memory(&mut pacer)? || overflows {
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
