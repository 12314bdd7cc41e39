//! Refuses options that a search could not honour. None is silently ignored.

use search_core::{GoalLabel, Puzzle};

use crate::problem::Problem;
use crate::runtime::Options;
use crate::types::{Engine, Error, Storage};

pub(crate) const FORCED: &str = "it was asked for";
pub(crate) const PACKING_HELPS: &str = "a `packer` or a `codec` would save time and memory";
const NO_CODEC: &str = "the puzzle has no codec";
const NO_GOAL: Error = Error::Conflict(
    "the puzzle has no goal, so there is nothing to solve; for `from_fn`, call `with_goal` or \
     `with_goal_state`",
);

/// The most compact form that an engine may keep states in.
pub(crate) fn best_storage(engine: Engine) -> Storage {
    if engine == Engine::Hashed { Storage::Bytes } else { Storage::Codes }
}

pub(crate) fn require_goal<P: Puzzle>(puzzle: &P) -> Result<(), Error> {
    if puzzle.goal_label() == GoalLabel::NoGoal { Err(NO_GOAL) } else { Ok(()) }
}

/// Refuses what no search for a goal could honour, and fails if the puzzle proves that there is none.
/// Its proof is about its own starts.
#[inline]
pub(crate) fn admit_solving<P: Puzzle>(problem: &Problem<'_, P>) -> Result<(), Error> {
    admit_engine(problem)?;
    match problem.puzzle.obstruction() {
        Some(why)
            if problem.has_own_starts || problem.puzzle.starts().contains(&problem.starts[0]) =>
        {
            Err(problem.context.watch.impossible(Some(why)))
        }
        _ => Ok(()),
    }
}

#[inline]
pub(crate) fn admit_engine<P: Puzzle>(problem: &Problem<'_, P>) -> Result<(), Error> {
    let Problem { puzzle, costs, context, .. } = *problem;
    if context.options.cut.is_some() {
        return Err(Error::Conflict("`depth` cuts a census or a graph; to solve, use `max_depth`"));
    }
    let why = match context.options.engine {
        Engine::Bfs | Engine::Hashed | Engine::Packed if costs.are_given() => {
            "moves have costs, and it only counts them"
        }
        Engine::Packed if puzzle.packer().is_none() && puzzle.codec().is_none() => NO_CODEC,
        Engine::Bidirectional if !problem.has_way_back() => {
            "the puzzle cannot be searched backwards"
        }
        _ => return Ok(()),
    };
    Err(Error::Unsuited { engine: context.options.engine, why })
}

/// For a question that only best-first search answers, and that is not about solutions.
pub(crate) fn admit_best_first(options: &Options) -> Result<(), Error> {
    refuse_max_cost(options)?;
    match options.engine {
        _ if options.cut.is_some() => Err(Error::Conflict("`depth` cuts only a census or a graph")),
        Engine::Auto | Engine::BestFirst => Ok(()),
        engine => Err(Error::Unsuited { engine, why: "only bestfirst answers this question" }),
    }
}

pub(crate) fn refuse_max_cost(options: &Options) -> Result<(), Error> {
    match options.limits.cost {
        Some(_) => Err(Error::Conflict(
            "`max_cost` (--max-cost) limits only a search for a solution by the puzzle's own costs",
        )),
        None => Ok(()),
    }
}

/// The engine for a census of states kept in this form, and why.
pub(crate) fn for_census(
    options: &Options,
    storage: Storage,
) -> Result<(Engine, &'static str), Error> {
    refuse_max_cost(options)?;
    let engine = options.engine;
    match (engine, storage) {
        (Engine::Auto, Storage::Codes) => Ok((Engine::Packed, "the puzzle has a codec")),
        (Engine::Auto, Storage::Bytes) => Ok((Engine::Packed, "the puzzle has a packer")),
        (Engine::Auto, Storage::Whole) => Ok((Engine::Hashed, NO_CODEC)),
        (Engine::Packed, Storage::Whole) => Err(Error::Unsuited { engine, why: NO_CODEC }),
        (Engine::Bfs | Engine::Hashed | Engine::Packed, _) => Ok((engine, FORCED)),
        _ => Err(Error::Unsuited { engine, why: "it seeks a goal and cannot list states" }),
    }
}
