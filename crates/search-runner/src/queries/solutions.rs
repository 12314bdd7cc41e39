//! Every cheapest solution: counted without listing them, and listed without holding them.
//!
//! A best-first search keeps every parent by which a state is reached at its least cost. The paths through
//! those are counted from the goals back, and listed by playing the moves that stay on them.

use std::collections::VecDeque;
use std::fmt::{self, Debug};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use indexmap::IndexSet;
use num_bigint::BigUint;
use search_core::Puzzle;

use crate::choice::{Workspace, admit_solving};
use crate::engines::Labels;
use crate::problem::{Costs, Problem, SolutionOf, StateSet, canonical, laws, sample};
use crate::runtime::Watch;
use crate::store::{Access, Numbers, Store, forms};
use crate::types::{Error, GaveUp, Limit, Solution, Stats};

/// An error names at most this many states of a cycle.
const NAMED_STATES: usize = 4;
const DISAGREEMENT: Error = Error::BrokenLaw(
    "two searches disagree on the best solution; its heuristic, its goal states or its way back is wrong",
);

/// All the shortest solutions of a puzzle, or the cheapest if moves have costs. Parallel moves make
/// different solutions, and a solution ends at the first goal that it reaches.
/// [`Search::solutions`](crate::Search::solutions) has an example.
pub struct Solutions<'a, P: Puzzle> {
    puzzle: &'a P,
    costs: Costs,
    /// Without repeats.
    starts: Vec<P::State>,
    first: SolutionOf<P>,
    store: Store<P::State>,
    labels: Labels,
    paths: PathCount,
    watch: Watch<'static>,
}

pub(crate) fn solutions<'a, P: Puzzle>(
    puzzle: &'a P,
    problem: &Problem<'_, P>,
    workspace: &mut Workspace<'_, P>,
) -> Result<Solutions<'a, P>, Error> {
    let Problem { costs, context, .. } = *problem;
    let watch = &context.watch;
    admit_solving(problem)?;
    let (first, side, store) = workspace.solve_keeping_ties(problem)?;
    let forms = forms(puzzle, store.storage());
    let labels = side.labels;
    let goals = Vec::from_iter(side.goals.iter().map(|goal| goal.id as usize));
    let starts = StateSet::of(problem.starts.clone()).into_vec();
    let mut start_ids = Vec::from_iter(
        starts.iter().filter_map(|start| forms.id(&store, &canonical(puzzle, start))),
    );
    start_ids.sort_unstable();
    let paths = PathCount::new(&labels, &start_ids, &goals, watch)?.map_err(|cycle| {
        let states = cycle.into_iter().filter_map(|id| forms.state(&store, id).ok());
        Error::FreeCycle(states.map(|state| puzzle.state_label(&state)).collect())
    })?;

    // Each state on a solution has a known cost to go, which no estimate may exceed.
    let least = side.goals.first().ok_or(DISAGREEMENT)?.cost;
    for id in paths.on_path.ones().take(if problem.has_heuristic() { usize::MAX } else { 0 }) {
        watch.poll()?;
        let state = forms.state(&store, id)?;
        let remaining = least - labels.cost(id).expect("it lies on a path");
        laws::admissible_at(puzzle, &state, puzzle.heuristic(&state).unwrap_or(0), remaining)?;
    }
    if least != first.cost {
        return Err(DISAGREEMENT);
    }
    let first = Solution { stats: Stats { expanded: watch.expanded(), ..first.stats }, ..first };
    Ok(Solutions { puzzle, costs, starts, first, store, labels, paths, watch: watch.detached() })
}

/// A way on that the list has yet to follow.
struct Choice<P: Puzzle> {
    /// How many states come before it.
    depth: usize,
    step: Option<P::Move>,
    state: P::State,
    cost: u64,
}

impl<P: Puzzle> Solutions<'_, P> {
    /// How many there are.
    pub fn count(&self) -> &BigUint {
        &self.paths.count
    }

    /// One of them. Without costs, it is the one that [`Search::solve`](crate::Search::solve) gives.
    pub fn one(&self) -> &SolutionOf<P> {
        &self.first
    }

    /// The states that lie on any of them, each once, cheapest to reach first.
    pub fn states(&self) -> Result<Vec<P::State>, Error> {
        let forms = forms(self.puzzle, self.store.storage());
        let starts = self.starts.iter().filter(|start| self.passes(&forms, start, 0));
        let starts = starts.map(|start| (0, start.clone()));
        let onward = |(cost, state): &(u64, P::State)| {
            self.watch.check()?;
            let mut choices = Vec::new();
            self.add_choices(&forms, state, *cost, 0, &mut choices);
            Ok::<_, Error>(choices.into_iter().map(|choice| (choice.cost, choice.state)).collect())
        };
        let mut states = sample::near(starts.collect(), onward, |_, _| true)?.into_vec();
        // This sort moves only keys and indices, so it is not compiled again for each puzzle.
        states.sort_by_cached_key(|&(cost, _)| cost);
        Ok(states.into_iter().map(|(_, state)| state).collect())
    }

    /// Each of them as it is found, in the order that moves are emitted. The search's limits still
    /// apply: they end the list with an error.
    pub fn iter(&self) -> impl Iterator<Item = Result<SolutionOf<P>, GaveUp>> + '_ {
        let forms = forms(self.puzzle, self.store.storage());
        let starts = self.starts.iter().filter(|start| self.passes(&forms, start, 0));
        let mut untried: Vec<_> = starts
            .map(|start| Choice { depth: 0, step: None, state: start.clone(), cost: 0 })
            .collect();
        untried.reverse();
        let mut path = Solution { moves: Vec::new(), states: Vec::new(), ..self.first };
        std::iter::from_fn(move || {
            if untried.is_empty() {
                return None;
            }
            let next = self.next_solution(&forms, &mut untried, &mut path);
            Some(next.map_err(|error| {
                untried.clear();
                if let Error::GaveUp(stop) = error {
                    stop
                } else {
                    self.watch.stopped(Limit::Cancelled)
                }
            }))
        })
    }

    /// Whether a solution reaches this state at this cost.
    fn passes(&self, reader: &dyn Access<P::State>, state: &P::State, cost: u64) -> bool {
        let id = reader.id(&self.store, &canonical(self.puzzle, state));
        id.is_some_and(|id| self.paths.on_path.contains(id) && self.labels.cost(id) == Some(cost))
    }

    /// Adds the moves by which solutions go on from a state, which costs `so_far` to reach.
    fn add_choices(
        &self,
        reader: &dyn Access<P::State>,
        from: &P::State,
        so_far: u64,
        depth: usize,
        choices: &mut Vec<Choice<P>>,
    ) {
        if self.puzzle.is_goal(from) {
            return;
        }
        self.puzzle.moves(from, &mut |step, state| {
            let price = self.costs.checked(self.puzzle.cost(from, &step));
            let cost = price.and_then(|price| price.checked_add(so_far));
            if let Some(cost) = cost.filter(|&cost| self.passes(reader, &state, cost)) {
                choices.push(Choice { depth, step: Some(step), state, cost });
            }
        });
    }

    /// Follows the last untried choice, and then each first choice, to a goal.
    fn next_solution(
        &self,
        reader: &dyn Access<P::State>,
        untried: &mut Vec<Choice<P>>,
        path: &mut SolutionOf<P>,
    ) -> Result<SolutionOf<P>, Error> {
        let mut pacer = self.watch.pacer();
        while let Some(Choice { depth, step, state, cost }) = untried.pop() {
            pacer.tick()?;
            path.states.truncate(depth);
            path.moves.truncate(depth.saturating_sub(1));
            path.moves.extend(step);
            path.states.push(state);
            let first = untried.len();
            self.add_choices(reader, &path.states[depth], cost, depth + 1, untried);
            if untried.len() == first {
                break;
            }
            untried[first..].reverse();
        }
        self.watch.check()?;
        if untried.is_empty() {
            let moves = std::mem::take(&mut path.moves);
            let states = std::mem::take(&mut path.states);
            return Ok(Solution { moves, states, ..*path });
        }
        self.watch
            .reserve((size_of_val(&path.states[..]) + size_of_val(&path.moves[..])) as u64)?;
        Ok(path.clone())
    }
}

impl<P: Puzzle> Debug for Solutions<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solutions");
        fields.field("count", self.count()).field("one", &self.first).finish_non_exhaustive()
    }
}

/// The cheapest paths, counted from the goals back through the parents that a search kept.
struct PathCount {
    count: BigUint,
    /// The ids that lie on a path.
    on_path: FixedBitSet,
}

impl PathCount {
    /// Goals must not have been expanded. `starts` is sorted, with an id for each real start, and twins repeat it.
    /// If paths can go round a cycle, it gives some ids on that. Nothing recurses.
    fn new(
        labels: &Labels,
        starts: &[usize],
        goals: &[usize],
        watch: &Watch,
    ) -> Result<Result<Self, Vec<usize>>, Error> {
        let mut pacer = watch.pacer();
        let mut on_path = FixedBitSet::with_capacity(labels.id_range());
        // For each state, its moves along a path whose own count is not yet known.
        let mut waiting = Numbers::zeroed(labels.id_range(), 0, watch)?;
        // First a walk back from the goals finds the states on a path.
        let mut stack = goals.to_vec();
        let mut uncounted = 0_usize;
        while let Some(id) = stack.pop() {
            pacer.tick()?;
            on_path.insert(id);
            uncounted += 1;
            for parent in labels.parents(id) {
                let moves = waiting.get(parent);
                stack.extend((moves == 0).then_some(parent));
                waiting.set(parent, moves + 1, watch)?;
            }
        }

        // Then each passes its count on to its parents, once all its own children have done so.
        let mut count = BigUint::ZERO;
        let mut ready: VecDeque<_> =
            goals.iter().map(|&goal| (goal, BigUint::from(1_u8))).collect();
        let mut partial: HashMap<usize, BigUint> = HashMap::default();
        while let Some((id, ways)) = ready.pop_front() {
            pacer.tick()?;
            uncounted -= 1;
            for parent in labels.parents(id) {
                let sum = partial.remove(&parent).unwrap_or_default() + &ways;
                waiting.set(parent, waiting.get(parent) - 1, watch)?;
                if waiting.get(parent) == 0 {
                    ready.push_back((parent, sum));
                } else {
                    partial.insert(parent, sum);
                }
            }
            if labels.is_start(id) {
                let twins = starts[starts.partition_point(|&start| start < id)..].iter();
                count += ways * twins.take_while(|&&start| start == id).count();
            }
        }
        if uncounted == 0 {
            return Ok(Ok(Self { count, on_path }));
        }
        // Only a cycle leaves states waiting, and on cheapest paths only a free one is possible. Each of
        // them has a child that waits too, so a walk along those must come round.
        let is_waiting = |&id: &usize| waiting.get(id) > 0;
        let edges_to = |id| labels.parents(id).map(move |parent| (parent, id));
        let child: HashMap<_, _> = on_path.ones().filter(is_waiting).flat_map(edges_to).collect();
        let mut walk = IndexSet::new();
        let mut id = on_path.ones().find(is_waiting).expect("a state was not counted");
        while walk.insert(id) {
            id = child[&id];
        }
        Ok(Err(walk.into_iter().skip_while(|&earlier| earlier != id).take(NAMED_STATES).collect()))
    }
}
