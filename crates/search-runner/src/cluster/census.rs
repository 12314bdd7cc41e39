//! One process's part in a census on several machines, with the puzzle's type erased.

use search_core::Puzzle;

use super::shard::Shard;
use crate::choice::refuse_max_cost;
use crate::problem::Problem;
use crate::runtime::{Context, Watch};
use crate::store::{Adapter, Portable, fingerprint, forms, identity};
use crate::types::{Census, End, Engine, Error, Limit, Storage};

const UNDESCRIBED: Error = Error::Conflict(
    "processes join only if they describe the same instance; call `Search::description` in each",
);

/// One process's view of a census whose states are divided among workers.
pub struct ShardedCensus<'a> {
    puzzle: &'a dyn Portable,
    context: &'a Context<'a>,
    fingerprint: u64,
}

pub(crate) fn sharded<P: Puzzle, T>(
    problem: &Problem<'_, P>,
    run: impl FnOnce(&ShardedCensus<'_>) -> T,
) -> Result<T, Error> {
    let Problem { puzzle, context, .. } = *problem;
    refuse_max_cost(context.options)?;
    let shuns_codec = context.options.engine == Engine::Hashed && puzzle.packer().is_some();
    let forms = forms(puzzle, if shuns_codec { Storage::Bytes } else { Storage::Codes });
    let forms = forms.covering(|| problem.foreign_roots(false));
    let puzzle = &Adapter::new(problem, &forms)?;
    let engine = match context.options.engine {
        Engine::Auto | Engine::Packed => Engine::Packed,
        Engine::Hashed => Engine::Hashed,
        engine => return Err(Error::Unsuited { engine, why: "it runs in one process" }),
    };
    context.watch.start_engine(engine, "a cluster shares the states", forms.storage());
    let fingerprint = fingerprint(puzzle, &identity(puzzle, context.options).ok_or(UNDESCRIBED)?)?;
    Ok(run(&ShardedCensus { puzzle, context, fingerprint }))
}

impl ShardedCensus<'_> {
    /// The share of worker number `worker` out of `workers`.
    pub fn shard(&self, worker: usize, workers: usize) -> Shard<'_> {
        let may_be_bitmap = self.context.options.engine != Engine::Hashed;
        Shard::new(self.puzzle, (worker, workers), may_be_bitmap, self.watch())
    }

    /// This process's limits on time and memory, and its cancellation.
    pub fn watch(&self) -> &Watch<'_> {
        &self.context.watch
    }

    /// The most threads that this process may use.
    pub fn threads(&self) -> usize {
        self.context.threads()
    }

    /// The same for the same instance under the same rules, on every platform.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Which engine runs.
    pub fn engine(&self) -> Engine {
        self.watch().stats().engine.unwrap_or_default()
    }

    /// The last depth that is wanted.
    pub fn cut(&self) -> u64 {
        self.context.options.cut.unwrap_or(u64::MAX)
    }

    /// The depth limit.
    pub fn max_depth(&self) -> u64 {
        self.watch().max_depth()
    }

    /// The limit on the states of all workers together.
    pub fn max_states(&self) -> u64 {
        self.context.options.limits.states.unwrap_or(u64::MAX)
    }

    /// Notes how many levels are complete and how many states are known, for the progress report.
    pub fn set_progress(&self, levels: u64, states: u64) {
        self.watch().prove(levels);
        // The workers enforce the limit together.
        self.watch().set_visited(states).ok();
    }

    /// The end of a census that met a limit, after the last progress was set.
    pub fn gave_up(&self, limit: Limit) -> End {
        End::GaveUp(self.watch().stopped(limit))
    }

    /// The result, after the last progress was set.
    pub fn finish(&self, by_depth: Vec<u64>, end: End) -> Census {
        Census { by_depth, end, stats: self.watch().stats() }
    }
}
