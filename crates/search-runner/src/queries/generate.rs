//! Starts that need a given number of moves.
//!
//! They are drawn from all the reachable states, if those can be stored. Otherwise they are found by random
//! walks that are then solved. A walk of N moves from a goal usually has a shorter solution, so that is a
//! hill climb: walk as many moves as are missing, solve, and go on from there unless that lost ground.

use fastrand::Rng;
use indexmap::IndexSet;
use search_core::Puzzle;

use super::distances::{Distances, to_goals};
use crate::choice::{Workspace, admit_solving};
use crate::problem::Problem;
use crate::runtime::{Watch, make_room};
use crate::types::{Error, Limit, Stats};

/// Without a state limit, a larger space than this is scrambled.
const STORED_STATES: u64 = 2_000_000;
/// The default state limit for the greatest length, which scrambling cannot prove.
const STORED_STATES_FOR_MAX: u64 = 20_000_000;
/// States whose length is in doubt are all solved if their number times that of all states is at most the
/// first of these, or the second if the answer depends on them.
const LITTLE_SOLVING: usize = 1 << 20;
const MOST_SOLVING: usize = 1 << 27;
/// Scrambling ends after this many walks in a row that come no nearer to a new start.
const PATIENCE: u32 = 500;
/// After this many walks from one state that gain nothing, one that loses ground is taken. After
/// twice as many the climb starts again.
const STALLS: u32 = 8;
const LONGEST_WALK: u64 = 1_000;

/// How many moves a generated start must need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// This many.
    Exactly(u64),
    /// As many as any reachable state needs.
    Max,
}

/// What [`Search::generate`](crate::Search::generate) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated<S> {
    /// Distinct states, each proved to need [`length`](Self::length) moves. There may be fewer than
    /// were asked for.
    pub starts: Vec<S>,
    /// The moves that each of them needs.
    pub length: u64,
    /// The most moves that any state was found to need, or `None` if none reaches a goal.
    pub longest: Option<u64>,
    /// Whether every reachable state was measured, so that there are no more such starts and no
    /// longer ones. If not, the starts came from scrambling, or else too many states have cheapest
    /// solutions of several lengths to solve them all.
    pub is_exhaustive: bool,
    /// Whether the starts came from scrambling.
    pub is_scrambled: bool,
    /// How they were found.
    pub stats: Stats,
}

impl<S> Generated<S> {
    /// The result when no state reaches a goal.
    fn unsolvable(wanted: Length, stats: Stats) -> Self {
        let length = if let Length::Exactly(length) = wanted { length } else { 0 };
        Self {
            starts: Vec::new(),
            length,
            longest: None,
            is_exhaustive: true,
            is_scrambled: false,
            stats,
        }
    }
}

pub(crate) fn generate<P: Puzzle>(
    problem: &Problem<'_, P>,
    workspace: Workspace<'_, P>,
    wanted: Length,
    count: usize,
    seed: u64,
) -> Result<Generated<P::State>, Error> {
    if let Err(Error::Impossible(why)) = admit_solving(problem) {
        return Ok(Generated::unsolvable(wanted, why.stats));
    }
    let most = if wanted == Length::Max { STORED_STATES_FOR_MAX } else { STORED_STATES };
    let distances = problem.with_options(
        |options| _ = options.limits.states.get_or_insert(most),
        |whole| to_goals(problem.puzzle, &whole, None),
    );
    let mut setter =
        Setter { problem, workspace: workspace.reused(), count, rng: Rng::with_seed(seed) };
    match (distances, wanted) {
        (Err(Error::GaveUp(stop)), Length::Exactly(length))
            if matches!(stop.limit, Limit::States | Limit::Memory) =>
        {
            setter.scramble(length)
        }
        (distances, _) => setter.pick(&distances?, wanted),
    }
}

struct Setter<'a, 'p, P: Puzzle> {
    problem: &'a Problem<'a, P>,
    workspace: Workspace<'p, P>,
    count: usize,
    rng: Rng,
}

impl<P: Puzzle> Setter<'_, '_, P> {
    /// Draws starts from the states whose distances to a goal are all known.
    fn pick(
        &mut self,
        distances: &Distances<'_, P>,
        wanted: Length,
    ) -> Result<Generated<P::State>, Error> {
        let watch = &self.problem.context.watch;
        let stats = distances.stats();
        let mut lengths = distances.path_lengths(watch)?;
        let in_doubt = self.settle_lengths(distances, &mut lengths, wanted)?;
        let Some(longest) = lengths.iter().max().map(|&longest| u64::from(longest)) else {
            return Ok(Generated::unsolvable(wanted, stats));
        };
        let mut length = if let Length::Exactly(length) = wanted { length } else { longest };
        let mut starts = Vec::new();
        loop {
            let mut ranks = ranks_of(&lengths, length, watch)?;
            while starts.len() < self.count && !ranks.is_empty() {
                watch.check()?;
                let rank = ranks.swap_remove(self.rng.usize(..ranks.len()));
                let start = distances.state_at(rank)?;
                let is_certain = in_doubt.binary_search(&rank).is_err();
                if is_certain || self.measure(&start, length)? == Some(length) {
                    make_room(&mut starts, 1, watch)?;
                    starts.push(start);
                }
            }
            if wanted != Length::Max || !starts.is_empty() || self.count == 0 || length == 0 {
                let longest = Some(if wanted == Length::Max { length } else { longest });
                let is_exhaustive = in_doubt.is_empty();
                return Ok(Generated {
                    starts,
                    length,
                    longest,
                    is_exhaustive,
                    is_scrambled: false,
                    stats,
                });
            }
            length -= 1;
        }
    }

    /// Where cheapest solutions differ in length, the one that `solve` gives decides. This solves those
    /// states, or else gives their ranks, if they are too many.
    fn settle_lengths(
        &mut self,
        distances: &Distances<'_, P>,
        lengths: &mut [u32],
        wanted: Length,
    ) -> Result<Vec<usize>, Error> {
        let in_doubt = distances.ambiguous(lengths, &self.problem.context.watch)?;
        if in_doubt.is_empty() {
            return Ok(in_doubt);
        }
        let is_wanted = |length: u32| wanted == Length::Exactly(length.into());
        let certain = lengths.iter().filter(|&&length| is_wanted(length)).count()
            - in_doubt.iter().filter(|&&rank| is_wanted(lengths[rank])).count();
        let most = if certain < self.count { MOST_SOLVING } else { LITTLE_SOLVING };
        if in_doubt.len().saturating_mul(lengths.len()) > most {
            return Ok(in_doubt);
        }
        for rank in in_doubt {
            let solved = self.measure(&distances.state_at(rank)?, u64::MAX)?;
            lengths[rank] = solved.map_or(lengths[rank], |length| length as u32);
        }
        Ok(Vec::new())
    }

    fn scramble(&mut self, length: u64) -> Result<Generated<P::State>, Error> {
        let problem = self.problem;
        let watch = &problem.context.watch;
        let stats =
            Stats { why: "the space is too large to store, so it is scrambled", ..watch.stats() };
        let has_way_back = problem.has_way_back();
        // Where a climb may begin, with the moves that are needed from there.
        let origins: Vec<_> = match (!has_way_back).then(|| self.workspace.solve(problem)) {
            None => problem.goals().into_iter().map(|goal| (goal, 0)).collect(),
            Some(Err(Error::Impossible(_))) => Vec::new(),
            Some(solution) => solution?.states.into_iter().rev().zip(0..=length).collect(),
        };
        if origins.is_empty() {
            return Ok(Generated::unsolvable(Length::Exactly(length), stats));
        }
        let neighbours = |state: &_| {
            if has_way_back { problem.predecessors(state) } else { problem.successors(state) }
        };
        let mut starts = IndexSet::new();
        let mut climb = None;
        let mut longest = 0;
        // The most moves that this climb has come to need, the walks since it rose or a start was found,
        // and those from its present state.
        let mut record = 0;
        let mut idle = 0;
        let mut stalls = 0;
        while starts.len() < self.count && idle < PATIENCE {
            watch.check()?;
            let (here, needed) =
                climb.take().unwrap_or_else(|| origins[self.rng.usize(..origins.len())].clone());
            let there =
                walk(here.clone(), (length - needed).min(LONGEST_WALK), &neighbours, &mut self.rng);
            let found = self.measure(&there, length)?;
            longest = longest.max(found.unwrap_or(0));
            idle += 1;
            stalls += 1;
            match found {
                Some(found) if found == length && starts.contains(&there) => {}
                Some(found) if found == length => {
                    starts.insert(there);
                    record = 0;
                    idle = 0;
                }
                Some(found) if found >= needed || stalls > STALLS => {
                    if found > record {
                        record = found;
                        idle = 0;
                    }
                    climb = (there != here).then_some((there, found));
                }
                _ if stalls < 2 * STALLS => {
                    climb = Some((here, needed));
                    continue;
                }
                _ => {}
            }
            stalls = 0;
        }
        let starts = starts.into_iter().collect();
        Ok(Generated {
            starts,
            length,
            longest: Some(longest),
            is_exhaustive: false,
            is_scrambled: true,
            stats,
        })
    }

    /// The moves in the optimal solution from `start`, unless there is none or they are more than `most`.
    /// The limits on time and memory are shared, and the others apply to this search.
    fn measure(&mut self, start: &P::State, most: u64) -> Result<Option<u64>, Error> {
        let Problem { puzzle, costs, context, .. } = *self.problem;
        let is_bounded = !costs.are_given() && context.watch.max_depth() >= most;
        if costs.are_given() {
            self.workspace = self.workspace.fresh();
        }
        let solved = self.problem.with_options(
            |options| options.limits.depth = is_bounded.then_some(most).or(options.limits.depth),
            |bounded| {
                self.workspace.solve(&Problem::new(puzzle, Some(start), bounded.context).weighted())
            },
        );
        match solved {
            Ok(solution) => Ok(Some(solution.moves.len() as u64).filter(|&moves| moves <= most)),
            Err(Error::Impossible(_)) => Ok(None),
            Err(Error::GaveUp(stop)) if stop.limit == Limit::Depth && is_bounded => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn ranks_of(lengths: &[u32], wanted: u64, watch: &Watch) -> Result<Vec<usize>, Error> {
    let matching = || (0..lengths.len()).filter(|&rank| u64::from(lengths[rank]) == wanted);
    let mut ranks = Vec::new();
    make_room(&mut ranks, matching().count(), watch)?;
    ranks.extend(matching());
    Ok(ranks)
}

/// A random walk that never steps straight back. It ends early where it cannot go on.
fn walk<S: Eq>(mut here: S, moves: u64, neighbours: &dyn Fn(&S) -> Vec<S>, rng: &mut Rng) -> S {
    let mut last = None;
    for _ in 0..moves {
        let mut open = neighbours(&here);
        open.retain(|next| Some(next) != last.as_ref());
        if open.is_empty() {
            break;
        }
        last = Some(std::mem::replace(&mut here, open.swap_remove(rng.usize(..open.len()))));
    }
    here
}
