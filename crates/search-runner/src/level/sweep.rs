//! Advances a search by one level.
//!
//! The frontier is cut into jobs. Threads expand a round of jobs against the unchanging store, and
//! then one thread commits what is left, in order. Most successors are already known, so that
//! serial part is small, and it buys an exact order with no locks and no atomics.

use std::marker::PhantomData;
use std::ops::Range;

use rayon::prelude::*;

use super::{Edges, Store};
use crate::crew::Crew;
use crate::{Error, Watch};

/// The states of one job: enough successors to hide the memory's latency, few enough for the cache.
const JOB: usize = 64;
/// A narrower level is not worth waking the threads for.
const WORTH_SHARING: usize = 16 * JOB;

/// Whether a path will be asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trail {
    Kept,
    Dropped,
}

/// The position of the first offer that ends the search.
type Wanted<'w, S, T> = &'w (dyn Fn(&T, &[<T as Store<S>>::Offer]) -> Option<usize> + Sync);

/// Where a job's parents and its children begin. A path is found by expanding one job a level again.
struct Mark {
    parent: usize,
    child: usize,
}

/// What a job leaves to be committed. Aligned, so that no two threads write to one cache line.
#[repr(align(128))]
struct Harvest<O> {
    unknown: Vec<O>,
    /// Whether the last of them is wanted.
    found: bool,
}

pub(crate) struct Sweep<'a, S, T: Store<S>> {
    pub(crate) store: T,
    frontier: Range<usize>,
    trail: Trail,
    marks: Vec<Mark>,
    /// States held by the sweep from the other end, which count towards the limit.
    beside: usize,
    check_at: usize,
    offers: Vec<T::Offer>,
    unknown: Vec<T::Offer>,
    watch: &'a Watch,
    crew: &'a Crew,
    state: PhantomData<fn(S)>,
}

impl<'a, S: Clone + Eq, T: Store<S>> Sweep<'a, S, T> {
    pub(crate) fn new(
        mut store: T,
        starts: &[S],
        trail: Trail,
        watch: &'a Watch,
        crew: &'a Crew,
    ) -> Result<Self, Error> {
        let mut offers = starts.iter().map(|start| store.offer(start.clone())).collect();
        let mut unknown = Vec::new();
        store.sift(&mut offers, &mut unknown)?;
        store.commit(&mut unknown, watch)?;
        watch.set_visited(store.len() as u64)?;
        Ok(Self {
            frontier: 0..store.len(),
            store,
            trail,
            marks: Vec::new(),
            beside: 0,
            check_at: watch.first_check() as usize,
            offers,
            unknown,
            watch,
            crew,
            state: PhantomData,
        })
    }

    /// The numbers of the states on the deepest complete level.
    pub(crate) fn frontier(&self) -> Range<usize> {
        self.frontier.clone()
    }

    /// Finds the next level, or stops at the first wanted state and returns its number.
    pub(crate) fn advance(
        &mut self,
        edges: &impl Edges<S>,
        wanted: Wanted<'_, S, T>,
    ) -> Result<Option<usize>, Error> {
        let found = if self.frontier.len() >= WORTH_SHARING && self.crew.size() > 1 {
            self.crew.run(|| self.advance_together(edges, wanted))?
        } else {
            self.advance_alone(edges, wanted)?
        };
        self.frontier = self.frontier.end..self.store.len();
        Ok(found.then(|| self.store.len() - 1))
    }

    fn advance_alone(
        &mut self,
        edges: &impl Edges<S>,
        wanted: Wanted<'_, S, T>,
    ) -> Result<bool, Error> {
        let mut unknown = std::mem::take(&mut self.unknown);
        for parents in cut(self.frontier(), JOB) {
            if parents.end > self.check_at {
                self.check_at = parents.end + JOB / 2;
                self.watch.check()?;
            }
            expand(&self.store, edges, parents.clone(), &mut self.offers, &mut unknown)?;
            let found = keep_until(wanted(&self.store, &unknown), &mut unknown);
            self.commit(parents, &mut unknown)?;
            if found {
                return Ok(true);
            }
        }
        self.unknown = unknown;
        Ok(false)
    }

    fn advance_together(
        &mut self,
        edges: &impl Edges<S>,
        wanted: Wanted<'_, S, T>,
    ) -> Result<bool, Error> {
        let jobs = T::JOBS_A_THREAD * self.crew.size();
        let mut harvests = Vec::new();
        for round in cut(self.frontier(), jobs * JOB) {
            let (store, watch) = (&self.store, self.watch);
            harvests.resize_with(round.len().div_ceil(JOB), || Harvest {
                unknown: Vec::new(),
                found: false,
            });
            let work = harvests.par_iter_mut().enumerate().with_max_len(T::JOBS_A_THREAD / 16);
            work.try_for_each_init(
                || Vec::with_capacity(16 * JOB),
                |offers, (job, harvest)| {
                    let first = round.start + job * JOB;
                    if job % 4 == 0 {
                        watch.check()?;
                    }
                    expand(
                        store,
                        edges,
                        first..round.end.min(first + JOB),
                        offers,
                        &mut harvest.unknown,
                    )?;
                    harvest.found =
                        keep_until(wanted(store, &harvest.unknown), &mut harvest.unknown);
                    Ok(())
                },
            )?;
            for (job, parents) in cut(round, JOB).enumerate() {
                if let Some(next) = harvests.get(job + 1) {
                    self.store.expect(&next.unknown);
                }
                self.commit(parents, &mut harvests[job].unknown)?;
                if harvests[job].found {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    #[inline]
    fn commit(&mut self, parents: Range<usize>, unknown: &mut Vec<T::Offer>) -> Result<(), Error> {
        let child = self.store.len();
        self.store.commit(unknown, self.watch)?;
        match self.trail {
            Trail::Kept => self.marks.push(Mark { parent: parents.start, child }),
            Trail::Dropped => self.store.release(parents.end),
        }
        self.watch.set_visited((self.beside + self.store.len()) as u64)
    }

    /// Advances towards the sweep from the other end. If they meet, gives the state's number here
    /// and there.
    pub(super) fn approach(
        &mut self,
        other: &Self,
        edges: &impl Edges<S>,
    ) -> Result<Option<(usize, usize)>, Error> {
        let theirs = &other.store;
        self.beside = theirs.len();
        let shared = |_: &T, offers: &[T::Offer]| {
            theirs.expect(offers);
            offers.iter().position(|offer| theirs.holds(offer))
        };
        let Some(here) = self.advance(edges, &shared)? else { return Ok(None) };
        let state = self.store.with_state(here, S::clone);
        let there = (0..theirs.len()).rfind(|&index| theirs.with_state(index, |s| *s == state));
        Ok(Some((here, there.ok_or(LOST)?)))
    }

    /// Whether there is another level, without adding any of it.
    pub(super) fn goes_on(&mut self, edges: &impl Edges<S>) -> Result<bool, Error> {
        let mut unknown = Vec::new();
        for parents in cut(self.frontier(), JOB) {
            self.watch.check()?;
            expand(&self.store, edges, parents, &mut self.offers, &mut unknown)?;
            if !unknown.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The states from a start to the one with this number, each by way of its first parent.
    pub(super) fn path_to(&self, mut index: usize, edges: &impl Edges<S>) -> Result<Vec<S>, Error> {
        let mut state = self.store.with_state(index, S::clone);
        let mut path = Vec::new();
        for mark in self.marks.iter().rev() {
            if mark.child <= index {
                let leads_here = |from: &S| {
                    let mut leads = false;
                    edges.leave(from, &mut |next| leads |= next == state);
                    leads.then(|| from.clone())
                };
                let mut parents = mark.parent..index.min(mark.parent + JOB);
                let parent =
                    parents.find_map(|at| Some((at, self.store.with_state(at, leads_here)?)));
                let (at, parent) = parent.ok_or(LOST)?;
                path.push(std::mem::replace(&mut state, parent));
                index = at;
            }
        }
        path.push(state);
        path.reverse();
        Ok(path)
    }
}

const LOST: Error = Error::BrokenLaw("a state cannot be found again; its moves or its codec vary");

#[inline]
fn cut(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let Range { mut start, end } = range;
    std::iter::from_fn(move || {
        let piece = start..end.min(start + size);
        start = piece.end;
        (!piece.is_empty()).then_some(piece)
    })
}

/// The hot loop. Kept out of line, so that the puzzle's `moves` has one caller and is inlined here.
#[inline(never)]
fn expand<S, T: Store<S>>(
    store: &T,
    edges: &impl Edges<S>,
    parents: Range<usize>,
    offers: &mut Vec<T::Offer>,
    unknown: &mut Vec<T::Offer>,
) -> Result<(), Error> {
    for index in parents {
        store.with_state(index, |from| {
            edges.leave(from, &mut |next| offers.push(store.offer(next)))
        });
    }
    store.sift(offers, unknown)
}

fn keep_until<O>(position: Option<usize>, offers: &mut Vec<O>) -> bool {
    position.inspect(|position| offers.truncate(position + 1)).is_some()
}
