//! The questions about all the reachable states.

use std::ops::ControlFlow;

use search_core::Puzzle;

use super::builder::Search;
#[cfg(feature = "cluster")]
use crate::cluster::{ShardedCensus, sharded};
use crate::engines::small;
use crate::problem::Bare;
use crate::queries::{Best, Distances, StateIndex, best, census, distances, index, reach};
use crate::runtime::Observer;
use crate::types::{Census, End, Error, Reach};

impl<'a, P: Puzzle> Search<'a, P, Observer<'_>> {
    /// Finds the least cost from a start to each reachable state. It goes on past goals. At a limit
    /// it fails with [`Error::GaveUp`], and if a distance is too large with [`Error::CostOverflow`].
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let distances = Search::new(&Ten).distances()?;
    /// assert_eq!([distances.cost(&8), distances.cost(&11)], [Some(3), None]);
    /// assert_eq!(distances.path(&8)?.unwrap().states, [1, 2, 4, 8]);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn distances(&self) -> Result<Distances<'a, P>, Error> {
        self.weigh(|problem| distances::from_starts(self.puzzle, problem, None))
    }

    /// As [`distances`](Self::distances), for the states that cost at most `cost`. There may be
    /// infinitely many others.
    pub fn distances_within(&self, cost: u64) -> Result<Distances<'a, P>, Error> {
        self.weigh(|problem| distances::from_starts(self.puzzle, problem, Some(cost)))
    }

    /// Finds the least cost to a goal from each reachable state that leads to one. It holds all the
    /// reachable states and their moves, and fails as [`distances`](Self::distances) does.
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let remaining = Search::new(&Ten).distances_to_goal()?;
    /// assert_eq!(remaining.path(&4)?.unwrap().moves, ["add", "double"]);
    /// assert_eq!(remaining.iter().next(), Some((10, 0)));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn distances_to_goal(&self) -> Result<Distances<'a, P>, Error> {
        self.ask(|problem| distances::to_goals(self.puzzle, &problem, None))
    }

    /// As [`distances_to_goal`](Self::distances_to_goal), for the states from which a goal costs at
    /// most `cost`. If the puzzle [is reversible](Puzzle::is_reversible) and lists its
    /// [goals](Puzzle::goal_states), it searches back from those, and otherwise all the reachable states.
    pub fn distances_to_goal_within(&self, cost: u64) -> Result<Distances<'a, P>, Error> {
        self.ask(|problem| distances::to_goals(self.puzzle, &problem, Some(cost)))
    }

    /// Finds a reachable state with the greatest score, by the fewest moves and on one thread. Goals
    /// play no part. For the least score, wrap it in [`Reverse`](std::cmp::Reverse).
    ///
    /// At a limit it gives the best state so far, which is not [proved](Best::is_proved), or fails
    /// with [`Error::GaveUp`] if it has scored none.
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let best = Search::new(&Ten).maximize(|n| n.count_ones())?;
    /// assert_eq!((best.score, best.state(), best.is_proved()), (3, &7, true));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn maximize<T: Ord + Clone>(
        &self,
        score: impl Fn(&P::State) -> T,
    ) -> Result<Best<P::State, P::Move, T>, Error> {
        self.ask(|problem| best(&problem, &|state| (score(state), None)))
    }

    /// As [`maximize`](Self::maximize), by branch and bound. No state that can be reached from a
    /// state may score more than its `bound`. The path need not have the fewest moves.
    pub fn maximize_bounded<T: Ord + Clone>(
        &self,
        score: impl Fn(&P::State) -> T,
        bound: impl Fn(&P::State) -> T,
    ) -> Result<Best<P::State, P::Move, T>, Error> {
        self.ask(|problem| best(&problem, &|state| (score(state), Some(bound(state)))))
    }

    /// Counts the reachable states by depth. It goes on past goals and ignores obstructions.
    pub fn census(&self) -> Result<Census, Error> {
        self.ask_or_spill(|problem| match &self.spill {
            Some(spill) => (spill.census)(&problem, &spill.folder),
            None => census(&problem, self.census_by_bfs, None),
        })
    }

    /// Starts a census whose states `run` divides among the workers of a cluster.
    #[doc(hidden)]
    #[cfg(feature = "cluster")]
    pub fn sharded<T>(&self, run: impl FnOnce(&ShardedCensus<'_>) -> T) -> Result<T, Error> {
        self.ask(|problem| sharded(&problem, run))
    }

    /// Takes a census and shows each state to `visit`, with its depth, in breadth-first order. The
    /// depth counts moves, even if they have costs.
    ///
    /// ```
    /// # use {search_runner::Search, std::ops::ControlFlow};
    #[doc = include_str!("../ten.md")]
    /// let mut near = Vec::new();
    /// Search::new(&Ten).depth(2).visit(|&n, _depth| ControlFlow::Continue(near.push(n)))?;
    /// assert_eq!(near, [1, 2, 4, 3]);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn visit(
        &self,
        mut visit: impl FnMut(&P::State, u64) -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        self.ask(|problem| census(&problem, self.census_by_bfs, Some(&mut visit)))
    }

    /// Collects the reachable states. At a limit it fails with [`Error::GaveUp`].
    pub fn reach(&self) -> Result<Reach<P::State>, Error> {
        self.ask(|problem| reach(&problem, self.census_by_bfs))
    }

    /// Numbers the reachable states. At a limit it fails with [`Error::GaveUp`].
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// let index = Search::new(&Ten).index()?;
    /// let id = index.ids();
    /// assert_eq!([id(&1), id(&4), id(&11)], [Some(0), Some(2), None]);
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn index(&self) -> Result<StateIndex<'a, P>, Error> {
        self.ask(|problem| index(self.puzzle, &problem))
    }

    /// The least score of any reachable state that has one: how near a goal one can come. It stops
    /// at the first 0. At a limit it fails with [`Error::GaveUp`].
    ///
    /// ```
    /// # use search_runner::Search;
    #[doc = include_str!("../ten.md")]
    /// assert_eq!(Search::new(&Ten).least(|&n| Some(12 - u64::from(n)))?, Some(2));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn least(&self, score: impl Fn(&P::State) -> Option<u64>) -> Result<Option<u64>, Error> {
        let mut least = None;
        let mut visit = |state: &P::State, _| {
            least = least.into_iter().chain(score(state)).min();
            if least == Some(0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        // Twins need not score alike.
        let puzzle = Bare(self.puzzle);
        let census = self
            .ask(|problem| census(&problem.bare(&puzzle), Some(small::census), Some(&mut visit)))?;
        match census.end {
            End::GaveUp(stop) if least != Some(0) => Err(Error::GaveUp(stop)),
            _ => Ok(least),
        }
    }
}
