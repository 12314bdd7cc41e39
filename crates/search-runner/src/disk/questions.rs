//! The census and the shortest path, from levels on disk. A search that resumes goes through the
//! saved levels again, so its limits and its answer are those of one that never stopped.

use std::ops::Range;
use std::path::Path;

use search_core::Puzzle;

use super::folder::discard_answer;
use super::keys::{Codes, DiskKeys, Packed};
use super::levels::{Job, SavedLevels};
use super::manifest::Question;
use crate::choice::{admit_solving, refuse_max_cost, require_goal};
use crate::engines::LevelCounts;
use crate::problem::{Problem, SolutionOf, name_moves};
use crate::store::{Adapter, KeyList, Portable, forms};
use crate::types::{Census, End, Engine, Error, SpillFault, Storage};

const NO_PARENT: Error = Error::BrokenLaw("a state's moves are not the same every time");
const HAS_COSTS: Error = Error::Conflict(
    "a search on disk finds the fewest moves, which need not be cheapest where moves have costs",
);

pub(crate) fn census<P: Puzzle>(problem: &Problem<'_, P>, folder: &Path) -> Result<Census, Error> {
    let context = problem.context;
    refuse_max_cost(context.options)?;
    let last_depth = context.options.cut;
    let mut counts = LevelCounts::new(last_depth, None);
    let ending = search(problem, folder, Question::Census { last_depth }, &mut counts);
    let end = End::from_result(ending.map(|(end, _)| end))?;
    if !context.options.keeps_answer {
        discard_answer(folder)?;
    }
    Ok(Census { by_depth: counts.by_depth, end, stats: context.watch.stats() })
}

pub(crate) fn solve<P: Puzzle>(
    problem: &Problem<'_, P>,
    folder: &Path,
) -> Result<SolutionOf<P>, Error> {
    admit_solving(problem)?;
    require_goal(problem.puzzle)?;
    if problem.costs.are_given() {
        return Err(HAS_COSTS);
    }
    let (_, path) = search(problem, folder, Question::Solve, &mut LevelCounts::new(None, None))?;
    let solution = (!path.is_empty()).then(|| name_moves(problem, path)).transpose()?;
    if !problem.context.options.keeps_answer {
        discard_answer(folder)?;
    }
    solution.ok_or_else(|| problem.context.watch.impossible(None))
}

/// How the search ended, and the states of its solution if it found one.
fn search<P: Puzzle>(
    problem: &Problem<'_, P>,
    folder: &Path,
    question: Question,
    counts: &mut LevelCounts<'_, ()>,
) -> Result<(End, Vec<P::State>), Error> {
    let context = problem.context;
    let engine = context.options.engine;
    if !matches!(engine, Engine::Auto | Engine::Packed) {
        return Err(Error::Unsuited { engine, why: "only packed keeps its levels on disk" });
    }
    let forms = forms(problem.puzzle, Storage::Codes).covering(|| problem.foreign_roots(false));
    let puzzle = &Adapter::new(problem, &forms)?;
    let (end, path) = answer(&Job { puzzle, context, folder, question }, counts)?;
    Ok((end, (0..path.len()).map(|index| puzzle.state(&path, index)).collect::<Result<_, _>>()?))
}

/// Not generic, so that the engine is compiled once, in this crate.
fn answer(job: &Job<'_>, counts: &mut LevelCounts<'_, ()>) -> Result<(End, KeyList), Error> {
    match job.puzzle.profile().max_code {
        Some(_) => answer_in::<Codes>(job, counts),
        None => answer_in::<Packed>(job, counts),
    }
}

fn answer_in<K: DiskKeys>(
    job: &Job<'_>,
    counts: &mut LevelCounts<'_, ()>,
) -> Result<(End, KeyList), Error> {
    let mut levels = SavedLevels::<K>::open(job)?;
    let (end, path) = match (job.question, levels.folder.manifest().path.clone()) {
        (Question::Census { .. }, _) => (count_levels(&mut levels, job, counts)?, Vec::new()),
        (Question::Solve, Some(path)) => (End::Exhausted, path),
        (Question::Solve, None) => (End::Exhausted, find_path(&mut levels, job)?),
    };
    let mut keys = K::default();
    for key in &path {
        keys.decode(key).ok_or_else(|| levels.folder.fault(SpillFault::Damaged))?;
    }
    if !matches!(end, End::GaveUp(_)) {
        levels.folder.finish(path)?;
    }
    Ok((end, keys.to_list(0..keys.len())))
}

fn count_levels<K: DiskKeys>(
    levels: &mut SavedLevels<'_, K>,
    job: &Job<'_>,
    counts: &mut LevelCounts<'_, ()>,
) -> Result<End, Error> {
    let watch = &job.context.watch;
    for depth in 0.. {
        let width = levels.width(depth)?;
        if width == 0 {
            break;
        } else if counts.add_level(width as usize, watch) {
            let goes_on = levels.goes_on_to(depth + 1)?;
            return Ok(if goes_on { counts.early_end(watch) } else { End::Exhausted });
        }
    }
    Ok(End::Exhausted)
}

/// The encoded keys of a shortest solution, or none.
fn find_path<K: DiskKeys>(
    levels: &mut SavedLevels<'_, K>,
    job: &Job<'_>,
) -> Result<Vec<Vec<u8>>, Error> {
    let watch = &job.context.watch;
    let puzzle = job.puzzle;
    let ceiling = watch.ceiling();
    let first_goal = |keys: &K, range: Range<usize>| {
        Ok(puzzle.first_goal(&keys.to_list(range.clone()))?.map(|index| range.start + index))
    };
    let mut depth = 0;
    while levels.width(depth)? > 0 {
        if let Some(goal) = levels.find(depth, &first_goal)? {
            return path_to(goal, depth, levels, puzzle);
        }
        watch.prove(depth + 1);
        if depth == ceiling.cost && levels.goes_on_to(depth + 1)? {
            return Err(watch.give_up(ceiling.limit));
        }
        depth += 1;
    }
    Ok(Vec::new())
}

/// No parents are stored, so each level is expanded again until a state leads to the next one.
fn path_to<K: DiskKeys>(
    goal: K,
    depth: u64,
    levels: &SavedLevels<'_, K>,
    puzzle: &dyn Portable,
) -> Result<Vec<Vec<u8>>, Error> {
    let mut path = vec![goal];
    for depth in (0..depth).rev() {
        let child = &path[path.len() - 1];
        let parent = levels.find(depth, &|keys, range| first_parent(puzzle, keys, range, child))?;
        path.push(parent.ok_or(NO_PARENT)?);
    }
    let encoded = path.iter().rev().map(|key| {
        let mut bytes = Vec::new();
        key.encode(&mut bytes);
        bytes
    });
    Ok(encoded.collect())
}

fn first_parent<K: DiskKeys>(
    puzzle: &dyn Portable,
    keys: &K,
    range: Range<usize>,
    child: &K,
) -> Result<Option<usize>, Error> {
    let mut successors = K::default();
    for index in range {
        successors.clear();
        successors.add_successors(puzzle, keys, index..index + 1)?;
        if successors.position(child).is_some() {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
