//! The reachable states: counted by depth, collected, or numbered.

use std::ops::ControlFlow;

use search_core::{Codec, Puzzle};

use crate::choice::{PACKING_HELPS, best_storage, for_census};
use crate::engines::{
    Keep, LevelCounts, LevelQueue, TwoBitLevels, Visitor, WRONG_SUCCESSORS, bytes_for,
};
use crate::problem::{Problem, canonical, laws};
use crate::store::{
    Access, Guidance, Origin, Store, Stores, forms, has_code, if_present, registry,
};
use crate::types::{Census, End, Engine, Error, Reach, Storage};

/// On how many codes a codec's `successors` are tried before a census relies on them.
const TRIED_CODES: u128 = 64;

/// pathfinding's census, behind a pointer so that only a program that can ask for it compiles it.
pub(crate) type ForcedCensus<P> =
    fn(&Problem<'_, P>, &mut LevelCounts<'_, <P as Puzzle>::State>) -> Result<End, Error>;

pub(crate) fn census<P: Puzzle>(
    problem: &Problem<'_, P>,
    by_bfs: Option<ForcedCensus<P>>,
    visitor: Option<Visitor<'_, P::State>>,
) -> Result<Census, Error> {
    if visitor.is_none()
        && let Some(census) =
            if_present(&problem.puzzle.codec(), |codec| in_two_bits(problem, codec)).flatten()
    {
        return census;
    }
    let keep = if visitor.is_some() { Keep::Order } else { Keep::Counts };
    Ok(count(problem, best_storage(problem.context.options.engine), keep, by_bfs, visitor)?.0)
}

/// A census by [`TwoBitLevels`], if the codec allows it and all the states are wanted. For a part of
/// them, a bitmap of all codes would be a waste.
fn in_two_bits<P: Puzzle>(
    problem: &Problem<'_, P>,
    codec: &impl Codec<P::State>,
) -> Option<Result<Census, Error>> {
    let Problem { puzzle, context, .. } = *problem;
    let watch = &context.watch;
    let codes = codec.max_code().checked_add(1)?;
    let mut successors = Vec::new();
    if !codec.successors(&[0], &mut successors) {
        return None;
    }
    let moves = successors.len();
    let starts = Vec::from_iter(problem.starts.iter().map(|start| canonical(puzzle, start)));
    let is_suited = puzzle.is_reversible()
        && matches!(context.options.engine, Engine::Auto | Engine::Packed)
        && context.options.cut.or(context.options.limits.depth).is_none()
        && codes <= watch.max_states()
        && watch.affords(bytes_for(codes))
        && starts.iter().all(|start| has_code(codec, start));
    if !is_suited {
        return None;
    }
    let census = || {
        let (engine, why) = for_census(context.options, Storage::Codes)?;
        watch.start_engine(engine, why, Storage::Codes);
        // Nothing else looks at `moves`, so the codec is compared with it on codes from end to end.
        let sample = Vec::from_iter(
            (0..=TRIED_CODES).map(|step| (u128::from(codes - 1) * step / TRIED_CODES) as u64),
        );
        codec.successors(&sample, &mut successors);
        for (index, &code) in sample.iter().enumerate() {
            let real = problem.successors(&codec.decode(code));
            let real = real.iter().map(|next| codec.encode(&canonical(puzzle, next)));
            if !real.eq(successors.iter().copied().skip(index).step_by(sample.len())) {
                return Err(WRONG_SUCCESSORS);
            }
        }
        let starts = Vec::from_iter(starts.iter().map(|start| codec.encode(start)));
        let play =
            |codes: &[u64], successors: &mut Vec<u64>| _ = codec.successors(codes, successors);
        let mut by_depth = Vec::new();
        let counted = TwoBitLevels::new(codes, moves, &play, &starts, watch)
            .and_then(|levels| levels.count(&mut by_depth, context));
        let end = End::from_result(counted.map(|()| End::Exhausted))?;
        Ok(Census { by_depth, end, stats: watch.stats() })
    };
    Some({ census }())
}

/// A codec or a packer would give back representatives, not the values that the moves led to.
pub(crate) fn reach<P: Puzzle>(
    problem: &Problem<'_, P>,
    by_bfs: Option<ForcedCensus<P>>,
) -> Result<Reach<P::State>, Error> {
    let engine = problem.context.options.engine;
    let best = if engine == Engine::Auto { Storage::Whole } else { best_storage(engine) };
    let mut states = Vec::new();
    let mut collect = |state: &P::State, _| {
        states.push(state.clone());
        ControlFlow::Continue(())
    };
    let (census, _) = count(problem, best, Keep::Order, by_bfs, Some(&mut collect))?;
    Ok(Reach { states, census: finished(census)? })
}

pub(crate) fn index<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
) -> Result<StateIndex<'a, P>, Error> {
    // pathfinding keeps its states to itself, so only the level engine can tell their ids.
    let best = best_storage(problem.context.options.engine);
    let (census, store) = count(problem, best, Keep::Ids, None, None)?;
    let census = finished(census)?;
    Ok(StateIndex { puzzle, census, store: store.expect("the level engine has finished") })
}

fn finished(census: Census) -> Result<Census, Error> {
    if let End::GaveUp(stop) = census.end { Err(Error::GaveUp(stop)) } else { Ok(census) }
}

/// A census, and its states if the registry holds them.
type Counted<S> = (Census, Option<Store<S>>);

fn count<P: Puzzle>(
    problem: &Problem<'_, P>,
    best: Storage,
    keep: Keep,
    by_bfs: Option<ForcedCensus<P>>,
    visitor: Option<Visitor<'_, P::State>>,
) -> Result<Counted<P::State>, Error> {
    let context = problem.context;
    let watch = &context.watch;
    let forms = forms(problem.puzzle, best).covering(|| problem.foreign_roots(false));
    let (engine, why) = for_census(context.options, forms.storage())?;
    let why = if best == Storage::Whole { "the states themselves are wanted" } else { why };
    let by_bfs = by_bfs.filter(|_| engine == Engine::Bfs);
    let storage = if by_bfs.is_some() { Storage::Whole } else { forms.storage() };
    watch.start_engine(engine, why, storage);
    watch.advise((storage == Storage::Whole && best != Storage::Whole).then_some(PACKING_HELPS));

    let mut counts = LevelCounts::new(context.options.cut, visitor);
    let mut stores = Stores::new(storage);
    let mut store = None;
    let end = match by_bfs {
        Some(census) => census(problem, &mut counts),
        None => registry::with(problem, &mut stores, Guidance::default(), |registry| {
            let mut levels = LevelQueue::open(registry, Origin::STARTS, keep)?;
            store = Some(levels.store);
            levels.census(registry, &mut counts)
        }),
    };
    let store = store.map(|store| stores.take(store));
    let end = End::from_result(end)?;
    store.iter().try_for_each(|store| forms.check_distinct(store))?;
    if !matches!(end, End::GaveUp(_)) {
        laws::spot_check_symmetry(problem, watch.expanded())?;
    }
    Ok((Census { by_depth: counts.by_depth, end, stats: watch.stats() }, store))
}

/// The reachable states, numbered from 0 in breadth-first order and kept as compactly as the puzzle
/// allows. [`Search::index`](crate::Search::index) has an example.
pub struct StateIndex<'a, P: Puzzle> {
    puzzle: &'a P,
    store: Store<P::State>,
    census: Census,
}

impl<P: Puzzle> StateIndex<'_, P> {
    /// How many states there are at each depth.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// A function from a state to its number, or to `None` if it was not reached. Keep it for many
    /// calls: making one asks the puzzle for its codec.
    pub fn ids(&self) -> impl Fn(&P::State) -> Option<usize> + Sync {
        let forms = forms(self.puzzle, self.store.storage());
        move |state| forms.id(&self.store, &canonical(self.puzzle, state))
    }
}
