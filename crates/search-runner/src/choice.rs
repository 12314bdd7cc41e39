//! Picks the engine from the puzzle's capabilities.
//!
//! How large a puzzle is cannot be known beforehand, so `auto` gives pathfinding a small budget and
//! starts again on a stronger engine if that runs out. No choice depends on the clock or on the
//! number of threads, which keeps answers the same from run to run.

use std::fmt::{self, Display};

use search_core::Puzzle;

use crate::Error;
use crate::engines::{Attempt, Path, best_first, bfs, idastar, tiny};
use crate::level;
use crate::search::Run;
use crate::tables::{Fill, Library};

/// The states that pathfinding may expand before `auto` calls a search large.
const SMALL: u64 = 1024;
const FORCED: &str = "it was asked for";

/// A search algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever suits the puzzle's capabilities and size.
    #[default]
    Auto,
    /// pathfinding's breadth-first search.
    Bfs,
    /// The level engine on whole states.
    Hashed,
    /// The level engine on codes, hashed or in a bitmap. It needs a codec.
    Packed,
    /// The level engine from both ends. It needs the backwards capability.
    Bidirectional,
    /// pathfinding's Dijkstra.
    Dijkstra,
    /// pathfinding's A\*. It needs a heuristic.
    AStar,
    /// IDA\* on all cores. It needs a heuristic.
    IdaStar,
}

impl Engine {
    /// Every engine, `Auto` first.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Bfs,
        Self::Hashed,
        Self::Packed,
        Self::Bidirectional,
        Self::Dijkstra,
        Self::AStar,
        Self::IdaStar,
    ];
}

impl Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

fn has_heuristic<P: Puzzle>(run: &Run<'_, P>) -> bool {
    run.starts.first().is_some_and(|start| run.puzzle.heuristic(start).is_some())
}

/// Refuses options that a search for a goal could not honour.
pub(crate) fn admit<P: Puzzle>(run: &Run<'_, P>, costs: bool) -> Result<(), Error> {
    if run.options.cut.is_some() {
        return Err(Error::Conflict("`depth` cuts a census or a graph; to solve, use `max_depth`"));
    }
    if costs && run.options.limits.depth.is_some() {
        return Err(Error::Conflict(
            "a depth limit does not go with costs: the cheapest solution may be a long one",
        ));
    }
    let engine = run.options.engine;
    let why = match engine {
        Engine::Bfs | Engine::Hashed | Engine::Packed | Engine::Bidirectional if costs => {
            "moves have costs, and it only counts them"
        }
        Engine::Packed if run.puzzle.codec().is_none() => NO_CODEC,
        Engine::Bidirectional if run.puzzle.backwards().is_none() => NO_BACKWARDS,
        Engine::AStar | Engine::IdaStar if !has_heuristic(run) => "the puzzle has no heuristic",
        _ => return Ok(()),
    };
    Err(Error::Unsuited { engine, why })
}

const NO_CODEC: &str = "the puzzle has no codec";
const NO_BACKWARDS: &str = "the puzzle cannot be searched backwards";

/// The engine for a census, and why.
pub(crate) fn for_census<P: Puzzle>(run: &Run<'_, P>) -> Result<(Engine, &'static str), Error> {
    match (run.options.engine, run.puzzle.codec().is_some()) {
        (Engine::Auto, true) => Ok((Engine::Packed, "the puzzle has a codec")),
        (Engine::Auto, false) => Ok((Engine::Hashed, NO_CODEC)),
        (engine @ Engine::Packed, false) => Err(Error::Unsuited { engine, why: NO_CODEC }),
        (engine @ (Engine::Bfs | Engine::Hashed | Engine::Packed), _) => Ok((engine, FORCED)),
        (engine, _) => {
            Err(Error::Unsuited { engine, why: "it seeks a goal and cannot list states" })
        }
    }
}

/// An optimal path of states, or `None` if there is none.
pub(crate) fn find_path<P: Puzzle>(run: &mut Run<'_, P>, costs: bool) -> Result<Path<P>, Error> {
    let (engine, why) = match run.options.engine {
        Engine::Auto if has_heuristic(run) => (Engine::AStar, "the puzzle has a heuristic"),
        Engine::Auto if costs => (Engine::Dijkstra, "moves have costs"),
        Engine::Auto => {
            run.watch.engage(Engine::Bfs, "the search is small");
            let attempt = match tiny::suits(run).then(|| tiny::solve(run, SMALL)).flatten() {
                Some((attempt, expanded)) => run.watch.set_visited(expanded).map(|()| attempt),
                None => bfs::solve(run, SMALL),
            };
            if let Attempt::Settled(path) = attempt? {
                return Ok(path);
            }
            match (run.puzzle.backwards().is_some(), run.puzzle.codec().is_some()) {
                (true, _) => (Engine::Bidirectional, "the search is large and can run backwards"),
                (_, true) => (Engine::Packed, "the search is large and the puzzle has a codec"),
                _ => (Engine::Hashed, "the search is large and the puzzle has no codec"),
            }
        }
        forced => (forced, FORCED),
    };
    run.watch.engage(engine, why);
    match engine {
        Engine::Auto | Engine::Bfs => bfs::solve(run, u64::MAX).map(Attempt::unbounded),
        Engine::Hashed | Engine::Packed | Engine::Bidirectional => level::solve(run, engine),
        Engine::Dijkstra => best_first::solve(run, None, u64::MAX).map(Attempt::unbounded),
        Engine::AStar => informed(run, costs),
        Engine::IdaStar => idastar::solve(run, idastar::Role::Forced).map(Attempt::unbounded),
    }
}

/// A\*, unless the puzzle is so like a tree that remembering states gains nothing.
fn informed<P: Puzzle>(run: &mut Run<'_, P>, costs: bool) -> Result<Path<P>, Error> {
    let puzzle = run.puzzle;
    let plain = |state: &P::State| puzzle.heuristic(state).unwrap_or(0);
    match best_first::solve(run, Some(&plain), SMALL)? {
        Attempt::Settled(path) => return Ok(path),
        Attempt::Outgrown { tree_like: true } if !costs && run.options.engine == Engine::Auto => {
            run.watch.engage(Engine::IdaStar, "the search is large and seldom meets a state twice");
            if let Attempt::Settled(path) = idastar::solve(run, idastar::Role::OnTrial)? {
                return Ok(path);
            }
            run.watch.engage(Engine::AStar, "IDA* was repeating its work");
        }
        Attempt::Outgrown { .. } => {}
    }
    let library = Library::new(run, Fill::IfMissing);
    let strong = puzzle.table_heuristic(&library);
    library.outcome()?;
    let both = |state: &P::State| strong.as_ref().map_or(0, |h| h(state)).max(plain(state));
    best_first::solve(run, Some(&both), u64::MAX).map(Attempt::unbounded)
}
