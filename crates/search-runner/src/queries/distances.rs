//! The least cost from the starts to every state, or from every state to a goal.

use std::fmt::{self, Debug};

use search_core::Puzzle;

use crate::choice::{admit_best_first, best_storage, for_census, require_goal};
use crate::engines::{Aim, Attempt, BreadthFirst, Labels, PathSearch, Reversed, Side};
use crate::problem::{
    Costs, Problem, SolutionOf, canonical, into_canonical, laws, play_afterwards,
};
use crate::runtime::{Watch, make_room, zeroed};
use crate::store::{Access, Guidance, Id, Origin, Store, Stores, forms, registry};
use crate::types::{Engine, Error, Stats, Storage};

/// With more goals than this, it is quicker to search everything than to prove each one reachable.
const MOST_GOALS: usize = 64;
/// The radix sort's digit, and the ids between two checks of the limits.
const DIGIT_BITS: usize = 11;
const PIECE: usize = 1 << 14;

/// A least cost for each state, and a path that has it: from a start to the state, or from the state
/// to a goal. [`Search::distances`](crate::Search::distances) has an example.
pub struct Distances<'a, P: Puzzle> {
    puzzle: &'a P,
    costs: Costs,
    zero: Zero<P::State>,
    store: Store<P::State>,
    labels: Labels,
    /// The ids by cost.
    order: Vec<Id>,
    stats: Stats,
}

/// The states at distance zero, to which parents lead.
enum Zero<S> {
    Starts(Vec<S>),
    Goals,
}

pub(crate) fn from_starts<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
    within: Option<u64>,
) -> Result<Distances<'a, P>, Error> {
    admit_best_first(problem.context.options)?;
    let storage = forms(puzzle, Storage::Codes).covering(|| problem.foreign_roots(false)).storage();
    let (store, labels) = least_costs(problem, &mut Stores::new(storage), Origin::STARTS, within)?;
    Distances::new(puzzle, problem, Zero::Starts(problem.starts.clone()), store, labels)
}

/// The states are found as by a census, so the engines and the depth limit are those of a census.
pub(crate) fn to_goals<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
    within: Option<u64>,
) -> Result<Distances<'a, P>, Error> {
    let context = problem.context;
    let watch = &context.watch;
    require_goal(puzzle)?;
    if context.options.cut.is_some() {
        return Err(Error::Conflict("`depth` would cut off states on the way to a goal"));
    }
    // Where moves can be undone, whatever leads to a reachable goal is reachable too.
    let may_go_back = within.is_some()
        && !problem.costs.are_unknown
        && puzzle.is_reversible()
        && context.options.engine == Engine::Auto
        && context.options.limits.depth.is_none();
    let goals = if may_go_back { problem.goals() } else { Vec::new() };
    let goes_back = (1..=MOST_GOALS).contains(&goals.len());
    let storage = forms(puzzle, best_storage(context.options.engine))
        .covering(|| problem.foreign_roots(goes_back))
        .storage();
    let (engine, why) = for_census(context.options, storage)?;
    let stores = &mut Stores::new(storage);
    if goes_back {
        stores.given = reachable_goals(problem, stores, goals)?;
        let (store, labels) = least_costs(problem, stores, Origin::GIVEN_GOALS, within)?;
        laws::spot_check_way_back(problem, watch.expanded())?;
        return Distances::new(puzzle, problem, Zero::Goals, store, labels);
    }
    watch.start_engine(engine, why, storage);
    let (store, labels) = registry::with(problem, stores, Guidance::default(), |space| {
        let store = space.open(Origin::STARTS)?;
        let graph = Reversed::of(space, store, usize::MAX)?.expect("it has no budget");
        let goals = space.goals(store, 0..space.len(store))?;
        Ok::<_, Error>((store, graph.least_costs(&goals, within, watch)?))
    })?;
    Distances::new(puzzle, problem, Zero::Goals, stores.take(store), labels)
}

/// The canonical forms of those goals that a search from both ends can join to a start.
fn reachable_goals<P: Puzzle>(
    problem: &Problem<'_, P>,
    stores: &mut Stores<P::State>,
    goals: Vec<P::State>,
) -> Result<Vec<P::State>, Error> {
    let context = problem.context;
    let mut reachable = Vec::new();
    if problem.has_own_starts && problem.puzzle.obstruction().is_some() {
        return Ok(reachable);
    }
    context.watch.start_engine(Engine::Bidirectional, "a goal must be reachable", stores.storage);
    for goal in goals.into_iter().map(|goal| into_canonical(problem.puzzle, goal)) {
        stores.given = vec![goal.clone()];
        let attempt = registry::with(problem, stores, Guidance::default(), |space| {
            BreadthFirst::open(space, None, Some(Origin::GIVEN_GOALS))?.resume(space, u64::MAX)
        })?;
        stores.close_all_but(&[]);
        reachable.extend((attempt == Attempt::Found).then_some(goal));
    }
    Ok(reachable)
}

/// Dijkstra's algorithm, run until no state that costs at most `within` is left.
fn least_costs<P: Puzzle>(
    problem: &Problem<'_, P>,
    stores: &mut Stores<P::State>,
    origin: Origin,
    within: Option<u64>,
) -> Result<(Store<P::State>, Labels), Error> {
    let context = problem.context;
    context.watch.start_engine(Engine::BestFirst, "every distance is wanted", stores.storage);
    let side = registry::with(problem, stores, Guidance::default(), |space| {
        let aim = Aim::AllStatesWithin(within.unwrap_or(u64::MAX));
        let mut side = Side::open(space, origin, aim)?;
        side.explore(space, u64::MAX).map(|()| side)
    })?;
    let store = stores.take(side.store);
    if side.overflowed && within.is_none() {
        // A move whose cost overflowed does no harm if its state was reached in a cheaper way.
        let forms = forms(problem.puzzle, store.storage());
        let is_reached = |&id: &usize| side.labels.cost(id).is_some();
        for id in (0..side.labels.id_range()).filter(is_reached) {
            context.watch.poll()?;
            for next in problem.successors(&forms.state(&store, id)?) {
                let id = forms.id(&store, &canonical(problem.puzzle, &next));
                id.filter(is_reached).ok_or(Error::CostOverflow)?;
            }
        }
    }
    Ok((store, side.labels))
}

impl<'a, P: Puzzle> Distances<'a, P> {
    fn new(
        puzzle: &'a P,
        problem: &Problem<'_, P>,
        zero: Zero<P::State>,
        store: Store<P::State>,
        labels: Labels,
    ) -> Result<Self, Error> {
        let watch = &problem.context.watch;
        forms(puzzle, store.storage()).check_distinct(&store)?;
        laws::spot_check_symmetry(problem, watch.expanded())?;
        let order = by_cost(&labels, watch)?;
        Ok(Self { puzzle, costs: problem.costs, zero, store, labels, order, stats: watch.stats() })
    }

    /// How many states have a distance.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether no state has one.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// How they were found.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The state's distance, or `None` if it has no path, or none within the bound.
    pub fn cost(&self, state: &P::State) -> Option<u64> {
        self.labels.cost(self.id(&self.reader(), state)?)
    }

    /// A path that has the state's [`cost`](Self::cost), replayed by the puzzle's own moves.
    pub fn path(&self, state: &P::State) -> Result<Option<SolutionOf<P>>, Error> {
        let reader = self.reader();
        let Some(id) = self.id(&reader, state) else { return Ok(None) };
        let mut ids = Vec::from_iter(self.labels.ancestors(id));
        let starts = match &self.zero {
            Zero::Starts(starts) => {
                ids.reverse();
                starts
            }
            Zero::Goals => std::slice::from_ref(state),
        };
        let states = ids.iter().map(|&id| reader.state(&self.store, id));
        let states = states.collect::<Result<_, _>>()?;
        play_afterwards(self.puzzle, self.costs, starts, states, self.stats).map(Some)
    }

    /// Each state with its distance, in rising order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (P::State, u64)> + ExactSizeIterator {
        let reader = self.reader();
        self.order.iter().map(move |&id| {
            let state = reader.state(&self.store, id as usize).ok();
            state.zip(self.labels.cost(id as usize)).expect("the search has expanded this state")
        })
    }

    /// The moves in each state's path, in the order of `iter`.
    pub(crate) fn path_lengths(&self, watch: &Watch) -> Result<Vec<u32>, Error> {
        path_lengths(&self.labels, &self.order, watch)
    }

    /// The places in that order of the states from which cheapest ways to a goal may differ in length.
    pub(crate) fn ambiguous(&self, lengths: &[u32], watch: &Watch) -> Result<Vec<usize>, Error> {
        let mut ambiguous = Vec::new();
        if !self.costs.are_given() {
            return Ok(ambiguous);
        }
        // By id, the number of states on every cheapest way, or 0 while that is not certain.
        let mut certain: Vec<u32> = zeroed(self.labels.id_range(), watch)?;
        let reader = self.reader();
        let mut pacer = watch.pacer();
        for (rank, (&id, &length)) in self.order.iter().zip(lengths).enumerate() {
            pacer.tick()?;
            let state = reader.state(&self.store, id as usize)?;
            let remaining = self.labels.cost(id as usize);
            let agrees = |(step, next): &(P::Move, P::State)| {
                let Some(next) = self.id(&reader, next).filter(|&next| next != id as usize) else {
                    return true;
                };
                let price = self.puzzle.cost(&state, step).zip(self.labels.cost(next));
                let is_cheapest =
                    price.and_then(|(step, rest)| step.checked_add(rest)) == remaining;
                !is_cheapest || certain[next] == length
            };
            if length == 0 || self.puzzle.successors(&state).iter().all(agrees) {
                certain[id as usize] = length + 1;
            } else {
                make_room(&mut ambiguous, 1, watch)?;
                ambiguous.push(rank);
            }
        }
        Ok(ambiguous)
    }

    /// The state at this place in the order of `iter`.
    pub(crate) fn state_at(&self, rank: usize) -> Result<P::State, Error> {
        self.reader().state(&self.store, self.order[rank] as usize)
    }

    fn reader(&self) -> impl Access<P::State> {
        forms(self.puzzle, self.store.storage())
    }

    /// The id of a state that has a distance.
    fn id(&self, reader: &impl Access<P::State>, state: &P::State) -> Option<usize> {
        let state = &*canonical(self.puzzle, state);
        let id = reader.id(&self.store, state).filter(|&id| self.labels.cost(id).is_some())?;
        // A codec may give a state that cannot be reached the code of one that can.
        let is_same = self.store.storage() != Storage::Codes
            || reader.state(&self.store, id).is_ok_and(|stored| stored == *state);
        is_same.then_some(id)
    }
}

impl<P: Puzzle> Debug for Distances<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The ids that were reached, by cost and then by id. It is a radix sort, because a library's sort
/// cannot stop at a limit.
fn by_cost(labels: &Labels, watch: &Watch) -> Result<Vec<Id>, Error> {
    let mut ids = Vec::new();
    let mut greatest = 0;
    make_room(&mut ids, labels.reached() as usize, watch)?;
    for id in 0..labels.id_range() {
        if id % PIECE == 0 {
            watch.check()?;
        }
        if let Some(cost) = labels.cost(id) {
            ids.push(id as Id);
            greatest = greatest.max(cost);
        }
    }
    let mut sorted = zeroed(ids.len(), watch)?;
    for shift in (0..u64::BITS - greatest.leading_zeros()).step_by(DIGIT_BITS) {
        let digit =
            |id: Id| (labels.cost(id as usize).unwrap_or(0) >> shift) as usize % (1 << DIGIT_BITS);
        let mut places = [0_usize; 1 << DIGIT_BITS];
        for piece in ids.chunks(PIECE) {
            watch.check()?;
            piece.iter().for_each(|&id| places[digit(id)] += 1);
        }
        places.iter_mut().fold(0, |first, place| first + std::mem::replace(place, first));
        for piece in ids.chunks(PIECE) {
            watch.check()?;
            for &id in piece {
                let place = &mut places[digit(id)];
                sorted[*place] = id;
                *place += 1;
            }
        }
        std::mem::swap(&mut ids, &mut sorted);
    }
    Ok(ids)
}

/// The moves in the path of each of `ids`. With free moves a state may come before its parent there.
fn path_lengths(labels: &Labels, ids: &[Id], watch: &Watch) -> Result<Vec<u32>, Error> {
    // The states on each path, which is 0 only where it is not known yet.
    let mut states: Vec<u32> = zeroed(labels.id_range(), watch)?;
    let mut lengths = zeroed(ids.len(), watch)?;
    let mut unknown = Vec::new();
    for (length, &id) in lengths.iter_mut().zip(ids) {
        watch.poll()?;
        let mut next = Some(id as usize);
        while let Some(id) = next.filter(|&id| states[id] == 0) {
            unknown.push(id);
            next = labels.parents(id).next();
        }
        let known = next.map_or(0, |id| states[id]);
        unknown.drain(..).rev().zip(known + 1..).for_each(|(id, count)| states[id] = count);
        *length = states[id as usize] - 1;
    }
    Ok(lengths)
}
