//! The level engine: breadth-first search on all cores, generic over its set of visited states.
//!
//! It numbers states in exactly the order that a plain queue would, whatever the threads. So its
//! answers are those of pathfinding's BFS, and it needs no parent pointers.

mod codes;
mod packed;
mod sweep;
mod whole;

use search_core::{Backwards, Puzzle};

use crate::census::Tally;
use crate::engines::Path;
use crate::search::Run;
use crate::{End, Engine, Error, Limit, Watch};
use packed::Packed;
pub(crate) use sweep::{Sweep, Trail};
pub(crate) use whole::Whole;

/// The visited states, numbered in order of discovery. It is the queue too.
///
/// The time goes to cache misses, so states arrive in batches: `offer` starts each one's load,
/// `sift` drops the known ones on any thread, and `commit` adds the few that are left, in order.
pub(crate) trait Store<S>: Send + Sync {
    /// A state on its way in.
    type Offer: Send;
    /// The jobs that each thread gets in a round. More wake the threads less often, and fewer leave
    /// fewer repeats, still in the cache, for the one thread that commits.
    const JOBS_A_THREAD: usize;

    fn len(&self) -> usize;
    fn with_state<R>(&self, index: usize, read: impl FnOnce(&S) -> R) -> R;
    fn offer(&self, state: S) -> Self::Offer;
    fn with_offer<R>(&self, offer: &Self::Offer, read: impl FnOnce(&S) -> R) -> R;
    fn holds(&self, offer: &Self::Offer) -> bool;
    /// Empties `offers` into `unknown`, less those that are held.
    fn sift(
        &self,
        offers: &mut Vec<Self::Offer>,
        unknown: &mut Vec<Self::Offer>,
    ) -> Result<(), Error>;
    /// Says that these offers are about to be committed.
    fn expect(&self, offers: &[Self::Offer]);
    /// Empties `offers`, adding each that is new.
    fn commit(&mut self, offers: &mut Vec<Self::Offer>, watch: &Watch) -> Result<(), Error>;
    /// Says that no state before `index` will be read again.
    fn release(&mut self, index: usize);
}

/// The direction of a sweep.
pub(crate) trait Edges<S>: Sync {
    fn leave(&self, from: &S, emit: &mut impl FnMut(S));
}

struct Forward<'a, P>(&'a P);

impl<P: Puzzle> Edges<P::State> for Forward<'_, P> {
    #[inline]
    fn leave(&self, from: &P::State, emit: &mut impl FnMut(P::State)) {
        self.0.moves(from, &mut |_, next| emit(next));
    }
}

struct Backward<B>(B);

impl<S, B: Backwards<S>> Edges<S> for Backward<B> {
    #[inline]
    fn leave(&self, from: &S, emit: &mut impl FnMut(S)) {
        self.0.predecessors(from, emit);
    }
}

pub(crate) fn solve<P: Puzzle>(run: &Run<'_, P>, engine: Engine) -> Result<Path<P>, Error> {
    let codec = run.puzzle.codec().filter(|_| engine != Engine::Hashed);
    match (run.puzzle.backwards().filter(|_| engine == Engine::Bidirectional), &codec) {
        (None, None) => one_way(run, Whole::new()),
        (None, Some(codec)) => one_way(run, Packed::new(codec)),
        (Some(back), None) => both_ways(run, back, [Whole::new(), Whole::new()]),
        (Some(back), Some(codec)) => both_ways(run, back, [Packed::new(codec), Packed::new(codec)]),
    }
}

pub(crate) fn census<P: Puzzle>(
    run: &Run<'_, P>,
    engine: Engine,
    tally: &mut Tally<'_, P::State>,
) -> Result<End, Error> {
    match &run.puzzle.codec().filter(|_| engine == Engine::Packed) {
        None => count(run, Whole::new(), tally),
        Some(codec) => count(run, Packed::new(codec), tally),
    }
}

fn count<P: Puzzle>(
    run: &Run<'_, P>,
    store: impl Store<P::State>,
    tally: &mut Tally<'_, P::State>,
) -> Result<End, Error> {
    let (edges, watch) = (Forward(run.puzzle), &run.watch);
    let mut sweep = Sweep::new(store, &run.starts, Trail::Dropped, watch, &run.crew)?;
    while !sweep.frontier().is_empty() {
        let last = tally.level(sweep.frontier().len(), watch);
        if tally.wants_states() {
            for index in sweep.frontier() {
                sweep.store.with_state(index, |state| tally.show(state, watch))?;
                if index % 1024 == 0 {
                    watch.check()?;
                }
            }
        }
        if last {
            return Ok(if sweep.goes_on(&edges)? {
                tally.short_end(watch)
            } else {
                End::Exhausted
            });
        }
        sweep.advance(&edges, &|_, _| None)?;
    }
    Ok(End::Exhausted)
}

fn one_way<P: Puzzle, T: Store<P::State>>(run: &Run<'_, P>, store: T) -> Result<Path<P>, Error> {
    let (puzzle, edges, watch) = (run.puzzle, Forward(run.puzzle), &run.watch);
    if let Some(start) = run.starts.iter().find(|start| puzzle.is_goal(start)) {
        return Ok(Some(vec![start.clone()]));
    }
    let goal = |store: &T, offers: &[T::Offer]| {
        offers.iter().position(|offer| store.with_offer(offer, |state| puzzle.is_goal(state)))
    };
    let mut sweep = Sweep::new(store, &run.starts, Trail::Kept, watch, &run.crew)?;
    for depth in 0..=watch.max_depth() {
        watch.prove(depth + 1);
        if depth == watch.max_depth() && sweep.goes_on(&edges)? {
            return Err(watch.give_up(Limit::Depth));
        }
        if let Some(goal) = sweep.advance(&edges, &goal)? {
            return sweep.path_to(goal, &edges).map(Some);
        }
        if sweep.frontier().is_empty() {
            break;
        }
    }
    Ok(None)
}

/// Deepens the narrower side, a whole level at a time. Until the sides touch, every solution is
/// longer than their depths together, so the first state that both hold lies on a shortest one.
fn both_ways<P: Puzzle, T: Store<P::State>>(
    run: &Run<'_, P>,
    backwards: impl Backwards<P::State>,
    [near, far]: [T; 2],
) -> Result<Path<P>, Error> {
    let (watch, goals) = (&run.watch, backwards.goals());
    if let Some(start) = run.starts.iter().find(|start| run.puzzle.is_goal(start)) {
        return Ok(Some(vec![start.clone()]));
    }
    let (forward, backward) = (Forward(run.puzzle), Backward(backwards));
    let mut near = Sweep::new(near, &run.starts, Trail::Kept, watch, &run.crew)?;
    let mut far = Sweep::new(far, &goals, Trail::Kept, watch, &run.crew)?;
    watch.set_visited((near.store.len() + far.store.len()) as u64)?;
    let mut depth = 0;
    while !near.frontier().is_empty() && !far.frontier().is_empty() {
        watch.prove(depth + 1);
        if depth == watch.max_depth() {
            let open = near.goes_on(&forward)? && far.goes_on(&backward)?;
            return if open { Err(watch.give_up(Limit::Depth)) } else { Ok(None) };
        }
        depth += 1;
        let meeting = if near.frontier().len() <= far.frontier().len() {
            near.approach(&far, &forward)?
        } else {
            far.approach(&near, &backward)?.map(|(far, near)| (near, far))
        };
        if let Some((in_near, in_far)) = meeting {
            let mut path = near.path_to(in_near, &forward)?;
            path.extend(far.path_to(in_far, &backward)?.into_iter().rev().skip(1));
            return Ok(Some(path));
        }
    }
    Ok(None)
}
