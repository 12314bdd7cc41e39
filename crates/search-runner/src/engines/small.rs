//! Breadth-first search and Dijkstra on one thread and on whole states, until a search proves large.
//!
//! pathfinding's iterators begin it. They expand one state at each step. At the budget, the successor
//! function is muted and the iterator drained, so that its states can be handed over and none is expanded
//! twice. Each takes one start. So the first start leads to the others, for free and before its own
//! successors, which leaves the queue as if it had begun with all of them.
//!
//! While the states fit in the cache, the batches of the large engines gain nothing, and the iterators run
//! at two thirds of the speed of pathfinding's own `bfs` and `dijkstra`. So [`go_on`] has plain loops for
//! the sizes between, which the benchmark's ladder shows to be faster than all of those.

use std::cell::{Cell, RefCell, RefMut};

use pathfinding::directed::bfs::bfs_reach;
use pathfinding::directed::dijkstra::dijkstra_reach;
use search_core::Puzzle;

use super::attempt::{Attempt, Ending, Queue, Seed, SeedNode};
use super::best_first::open_list::OpenList;
use super::counts::LevelCounts;
use crate::problem::instance::{Problem, into_canonical};
use crate::problem::state_set::StateSet;
use crate::runtime::watch::{Ceiling, Watch};
use crate::store::batch::{Id, NONE};
use crate::types::census::End;
use crate::types::error::Error;

/// The vectors of a small search begin with room for this many states.
const ROOM: usize = 32;


/// Breadth-first search, until more than `budget` states are known.
#[inline]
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
            puzzle.moves(from, &mut |_, state| next.push(into_canonical(puzzle, state)));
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
        Seed::Tree(nodes) => dijkstra(problem, nodes, StateSet::of(states), budget),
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
    while queue.len() <= budget || queue.depth == ceiling.cost {
        pacer.count_expansion()?;
        let from = &states[queue.expanded()];
        puzzle.moves(from, &mut |_, state| next.push(into_canonical(puzzle, state)));
        next.drain(..).for_each(|state| _ = states.intern(state));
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

impl Queue {
    #[inline]
    fn new(starts: usize) -> Self {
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
    fn advance(
        &mut self,
        len: usize,
        has_goal: bool,
        ceiling: Ceiling,
        watch: &Watch,
    ) -> Result<Option<Attempt>, Error> {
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
    fn settle<S>(&self, attempt: Attempt, mut states: Vec<S>, goal: Option<S>) -> Ending<S> {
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

/// Counts all the levels that are wanted.
pub(crate) fn census<P: Puzzle>(
    problem: &Problem<'_, P>,
    counts: &mut LevelCounts<'_, P::State>,
) -> Result<End, Error> {
    let Problem { puzzle, context, .. } = *problem;
    let watch = &context.watch;
    let roots = problem.canonical_starts();
    let mut total = roots.len();
    let Some((first, buffer)) = split_roots(roots) else { return Ok(End::Exhausted) };
    let is_muted = Cell::new(false);
    let mut queue = bfs_reach(first, |from| {
        let mut next = buffer.borrow_mut();
        if !is_muted.get() {
            puzzle.moves(from, &mut |_, state| next.push(into_canonical(puzzle, state)));
        }
        Lent::new(next)
    });
    let mut pacer = watch.pacer();
    let mut expanded = 0;
    while expanded < total {
        watch.set_visited(total as u64)?;
        let is_last = counts.add_level(total - expanded, watch);
        for _ in expanded..total {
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
    // pathfinding adds costs unchecked, and no path of `u64`s that fits in memory overflows a `u128`.
    let mut roots = Vec::with_capacity(ROOM / 2);
    roots.extend(starts.into_iter().map(|start| (start, 0_u128)));
    let Some(((first, _), buffer)) = split_roots(roots) else { return Ok(Ending::none()) };
    let is_muted = Cell::new(false);
    let is_priced = Cell::new(true);
    let is_goal = Cell::new(false);
    let generated = Cell::new(1);
    let mut queue = dijkstra_reach(&first, |from| {
        let mut next = buffer.borrow_mut();
        is_goal.set(!is_muted.get() && puzzle.is_goal(from));
        if !is_muted.get() && !is_goal.get() {
            puzzle.moves(from, &mut |step, state| match costs.checked(puzzle.cost(from, &step)) {
                Some(cost) => next.push((into_canonical(puzzle, state), cost.into())),
                None => is_priced.set(false),
            });
        }
        generated.set(generated.get() + next.len());
        Lent::new(next)
    });

    let mut states = StateSet::of(Vec::new());
    let mut nodes = Vec::with_capacity(4 * ROOM);
    let mut pacer = watch.pacer();
    watch.poll()?;
    while let Some(item) = queue.next() {
        if !is_priced.get() {
            return Err(costs.fault());
        }
        let is_expanded = !is_muted.get();
        let Ok(cost) = u64::try_from(item.total_cost) else {
            if is_expanded {
                return Ok(Ending::Settled(Attempt::Overflowed, Vec::new()));
            }
            // The next engine must meet the overflow for itself.
            nodes.iter_mut().for_each(|node: &mut SeedNode| node.is_expanded = false);
            break;
        };
        // pathfinding takes the first start for the parent of the others.
        let is_start = cost == 0 && others.as_ref().is_some_and(|starts| starts.id(&item.node).is_some());
        let parent = item.parent.filter(|_| !is_start).and_then(|parent| states.id(&parent));
        nodes.push(SeedNode { parent: parent.map_or(NONE, |id| id as Id), cost, is_expanded });
        let id = states.intern(item.node);
        if is_expanded {
            watch.prove_within(cost, ceiling)?;
            if is_goal.get() {
                return Ok(path_in_tree(&nodes, &states, id));
            }
            watch.set_visited(nodes.len() as u64)?;
            pacer.count_expansion()?;
            is_muted.set(generated.get() > budget);
        }
    }
    Ok(match nodes.iter().all(|node| node.is_expanded) {
        true => Ending::Settled(Attempt::Exhausted, states.into_vec()),
        false => Ending::HandedOver(Seed::Tree(nodes), states.into_vec()),
    })
}

fn dijkstra<P: Puzzle>(
    problem: &Problem<'_, P>,
    mut nodes: Vec<SeedNode>,
    mut states: StateSet<P::State>,
    budget: usize,
) -> Result<Ending<P::State>, Error> {
    let Problem { puzzle, costs, context, .. } = *problem;
    let watch = &context.watch;
    let ceiling = watch.ceiling();
    let mut pacer = watch.pacer();
    let mut next = Vec::with_capacity(ROOM);
    let mut open = OpenList::new();
    for (id, node) in (0..).zip(&nodes).filter(|(_, node)| !node.is_expanded) {
        open.push(node.cost, id);
    }
    while states.len() <= budget {
        let Some(parent) = open.pop() else {
            return Ok(Ending::Settled(Attempt::Exhausted, states.into_vec()));
        };
        let SeedNode { cost: so_far, is_expanded: false, .. } = nodes[parent as usize] else {
            continue;
        };
        let from = &states[parent as usize];
        watch.prove_within(so_far, ceiling)?;
        if puzzle.is_goal(from) {
            return Ok(path_in_tree(&nodes, &states, parent as usize));
        }
        pacer.count_expansion()?;
        let mut is_faulty = false;
        puzzle.moves(from, &mut |step, state| {
            match costs.checked(puzzle.cost(from, &step)).and_then(|cost| cost.checked_add(so_far)) {
                Some(cost) => next.push((into_canonical(puzzle, state), cost)),
                None => is_faulty = true,
            }
        });
        // The next engine knows what to do about a cost that is missing or overflows.
        if is_faulty {
            break;
        }
        nodes[parent as usize].is_expanded = true;
        for (state, cost) in next.drain(..) {
            let node = SeedNode { parent, cost, is_expanded: false };
            let id = states.intern(state);
            match nodes.get_mut(id) {
                Some(known) if known.cost <= cost => continue,
                Some(known) => *known = node,
                None => nodes.push(node),
            }
            open.push(cost, id as Id);
        }
        watch.set_visited(states.len() as u64)?;
    }
    Ok(Ending::HandedOver(Seed::Tree(nodes), states.into_vec()))
}

fn path_in_tree<S: Clone>(nodes: &[SeedNode], states: &[S], goal: usize) -> Ending<S> {
    let mut path = Vec::with_capacity(ROOM);
    let mut id = goal as Id;
    while id != NONE {
        path.push(states[id as usize].clone());
        id = nodes[id as usize].parent;
    }
    path.reverse();
    Ending::Settled(Attempt::Found, path)
}

impl<S> Ending<S> {
    /// For a puzzle that has no start.
    fn none() -> Self {
        Self::Settled(Attempt::Exhausted, Vec::new())
    }
}

/// The first root, and a buffer for successors that holds the others.
#[inline]
fn split_roots<T>(mut roots: Vec<T>) -> Option<(T, RefCell<Vec<T>>)> {
    (!roots.is_empty()).then(|| (roots.remove(0), RefCell::new(roots)))
}

/// One buffer, lent to each call of the successor function so that none allocates.
pub(super) struct Lent<'b, T>(RefMut<'b, Vec<T>>);

impl<'b, T> Lent<'b, T> {
    /// Yields the buffer's items in order, and leaves it empty.
    #[inline]
    pub(super) fn new(mut buffer: RefMut<'b, Vec<T>>) -> Self {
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
