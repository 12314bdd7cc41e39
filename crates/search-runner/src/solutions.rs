//! Every shortest solution: counted without listing them, and listed without holding them.
//!
//! One solution is found first. Its length bounds a sweep of the levels, which a heuristic prunes,
//! and a pass back from the goals counts the ways on from each state. Nothing recurses.

use std::ops::Range;

use num_bigint::BigUint;
use search_core::Puzzle;

use crate::level::{Edges, Sweep, Trail, Whole};
use crate::search::Run;
use crate::{Error, GaveUp, Outcome, Solution, Stats, Watch};

/// All the shortest solutions of a puzzle. Parallel moves make different solutions.
/// [`Search::solutions`](crate::Search::solutions) has an example.
pub struct Solutions<'a, P: Puzzle> {
    puzzle: &'a P,
    first: Solution<P::State, P::Move>,
    count: BigUint,
    store: Whole<P::State>,
    levels: Vec<Range<usize>>,
    /// Whether each stored state lies on a shortest solution.
    useful: Vec<bool>,
    watch: Watch,
}

/// The moves that may still reach a goal in the moves that are left.
struct Promising<'a, P> {
    puzzle: &'a P,
    left: u64,
}

impl<P: Puzzle> Edges<P::State> for Promising<'_, P> {
    fn leave(&self, from: &P::State, emit: &mut impl FnMut(P::State)) {
        self.puzzle.moves(from, &mut |_, next| {
            if self.puzzle.heuristic(&next).unwrap_or(0) <= self.left {
                emit(next);
            }
        });
    }
}

pub(crate) fn gather<'a, P: Puzzle>(
    puzzle: &'a P,
    mut run: Run<'_, P>,
) -> Result<Outcome<Solutions<'a, P>>, Error> {
    if run.has_costs() {
        return Err(Error::Conflict(
            "solutions are counted and listed only where moves have no costs",
        ));
    }
    match run.solve()? {
        Outcome::Solved(first) => match survey(puzzle, run, first) {
            Err(Error::GaveUp(stop)) => Ok(Outcome::GaveUp(stop)),
            solutions => solutions.map(Outcome::Solved),
        },
        Outcome::Impossible(why) => Ok(Outcome::Impossible(why)),
        Outcome::GaveUp(stop) => Ok(Outcome::GaveUp(stop)),
    }
}

fn survey<'a, P: Puzzle>(
    puzzle: &'a P,
    run: Run<'_, P>,
    first: Solution<P::State, P::Move>,
) -> Result<Solutions<'a, P>, Error> {
    let mut sweep = Sweep::new(Whole::new(), &run.starts, Trail::Dropped, &run.watch, &run.crew)?;
    let mut levels = vec![sweep.frontier()];
    for left in (0..first.cost).rev() {
        sweep.advance(&Promising { puzzle, left }, &|_, _| None)?;
        levels.push(sweep.frontier());
    }
    let store = sweep.store;

    let mut useful = vec![false; store.states().len()];
    let mut below: Option<(Range<usize>, Vec<BigUint>)> = None;
    for level in levels.iter().rev() {
        let mut counts = Vec::with_capacity(level.len());
        for number in level.clone() {
            let (state, mut ways) = (&store.states()[number], BigUint::ZERO);
            match &below {
                None => ways += u8::from(puzzle.is_goal(state)),
                Some((deeper, onward)) => puzzle.moves(state, &mut |_, next| {
                    if let Some(next) = store.number_of(&next).filter(|n| deeper.contains(n)) {
                        ways += &onward[next - deeper.start];
                    }
                }),
            }
            useful[number] = ways != BigUint::ZERO;
            counts.push(ways);
            if number % 256 == 0 {
                run.watch.check()?;
            }
        }
        below = Some((level.clone(), counts));
    }
    let count = below.iter().flat_map(|(_, counts)| counts).sum();
    if count == BigUint::ZERO {
        return Err(Error::BrokenLaw("the heuristic overestimates on a shortest solution"));
    }
    Ok(Solutions { puzzle, first, count, store, levels, useful, watch: run.watch })
}

impl<P: Puzzle> Solutions<'_, P> {
    /// How many there are.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// The one that [`Search::solve`](crate::Search::solve) gives.
    pub fn one(&self) -> &Solution<P::State, P::Move> {
        &self.first
    }

    /// Each of them as it is found, in the order that moves are emitted. The search's clock and
    /// cancellation still apply: they end the list with an error.
    pub fn iter(&self) -> impl Iterator<Item = Result<Solution<P::State, P::Move>, GaveUp>> + '_ {
        let stats: Stats = self.first.stats;
        let starts = self.store.states()[self.levels[0].clone()].iter().zip(&self.useful);
        let starts = starts.filter(|(_, useful)| **useful).map(|(start, _)| (None, start.clone()));
        // The choices not yet tried at each depth, last first, and the path of those taken.
        let mut choices = vec![starts.rev().collect::<Vec<_>>()];
        let mut path: Vec<(Option<P::Move>, P::State)> = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let Some(choice) = choices.last_mut()?.pop() else {
                    choices.pop();
                    continue;
                };
                path.truncate(choices.len() - 1);
                let onward =
                    self.levels.get(choices.len()).map(|level| self.onward(&choice.1, level));
                path.push(choice);
                match onward {
                    Some(onward) => choices.push(onward),
                    None => break,
                }
            }
            if let Err(Error::GaveUp(stop)) = self.watch.check() {
                choices.clear();
                return Some(Err(stop));
            }
            let moves = path.iter().filter_map(|(step, _)| step.clone()).collect();
            let states = path.iter().map(|(_, state)| state.clone()).collect();
            Some(Ok(Solution { moves, states, cost: self.first.cost, stats }))
        })
    }

    /// The moves from a real state to the useful states of a level, last first.
    fn onward(&self, from: &P::State, level: &Range<usize>) -> Vec<(Option<P::Move>, P::State)> {
        let mut onward = Vec::new();
        self.puzzle.moves(from, &mut |step, next| {
            if self.store.number_of(&next).is_some_and(|n| level.contains(&n) && self.useful[n]) {
                onward.push((Some(step), next));
            }
        });
        onward.reverse();
        onward
    }
}
