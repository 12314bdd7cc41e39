//! The registry: a puzzle's stores, shown to the engines as a [`Space`].
//!
//! The [`Stores`] hold data and borrow nothing, so a search can pause, and a solver can keep one for
//! the next question. [`with`] joins them to the puzzle for as long as an engine runs.

use std::ops::Range;

use search_core::{Backwards, Codec, Packer, Puzzle};

use super::batch::Candidates;
use super::codes::CodeSet;
use super::expansion::{Expansion, GROUP};
use super::form::{Form, Forms, forms, if_present};
use super::graph::{Blur, Graph};
use super::interner::{KeySet, Meet};
use super::keys::NO_TWINS;
use super::space::{Origin, Roots, Round, Space, StoreId};
use super::states::{Access, State, Store, Visit, in_its_form};
use crate::problem::{Estimator, Problem, hash_of};
use crate::runtime::Context;
use crate::types::{Error, Storage};

/// A store that grows past this size is searched once for states that are equal.
const CHECKED_SIZE: usize = 1 << 14;

pub(crate) struct Stores<S: State> {
    /// The most compact form that they may take.
    pub(crate) storage: Storage,
    /// By [`StoreId`]. `None` for one that is closed.
    open: Vec<Option<(Store<S>, Origin)>>,
    /// The roots of the next store that asks for [`Roots::Given`].
    pub(crate) given: Vec<S>,
    /// Where an engine leaves the path that it has found.
    pub(crate) path: Vec<S>,
}

impl<S: State> Stores<S> {
    pub(crate) fn new(storage: Storage) -> Self {
        Self { storage, open: Vec::new(), given: Vec::new(), path: Vec::new() }
    }

    #[inline]
    fn entry(&self, id: StoreId) -> &(Store<S>, Origin) {
        self.open[id.0].as_ref().expect("the store is open")
    }

    #[inline]
    fn get(&self, id: StoreId) -> &Store<S> {
        &self.entry(id).0
    }

    /// Closes a store, and gives its states.
    pub(crate) fn take(&mut self, id: StoreId) -> Store<S> {
        self.open[id.0].take().expect("the store is open").0
    }

    /// Closes every store but these.
    pub(crate) fn close_all_but(&mut self, kept: &[StoreId]) {
        for (index, entry) in self.open.iter_mut().enumerate() {
            entry.take_if(|_| !kept.contains(&StoreId(index)));
        }
    }
}

/// A [`Space`] that can also show states.
pub(crate) trait Registry<'a, S>: Space<'a> {
    fn visit(&self, store: StoreId, ids: Range<usize>, visit: Visit<'_, S>) -> Result<(), Error>;
}

/// What some searches need besides the puzzle.
pub(crate) struct Guidance<'a, P: Puzzle> {
    pub(crate) estimator: Option<&'a dyn Estimator<P>>,
    pub(crate) blurs: &'a [Blur<'a, P>],
}

impl<P: Puzzle> Default for Guidance<'_, P> {
    fn default() -> Self {
        Self { estimator: None, blurs: &[] }
    }
}

/// Runs `job` on the stores.
#[inline]
pub(crate) fn with<P: Puzzle, T>(
    problem: &Problem<'_, P>,
    stores: &mut Stores<P::State>,
    guidance: Guidance<'_, P>,
    job: impl FnOnce(&mut dyn Registry<P::State>) -> T,
) -> T {
    let forms = &forms(problem.puzzle, stores.storage);
    let backwards = &problem.puzzle.backwards();
    job(&mut View { problem, stores, forms, backwards, guidance })
}

struct View<'a, P: Puzzle, C, K, B> {
    problem: &'a Problem<'a, P>,
    stores: &'a mut Stores<P::State>,
    forms: &'a Forms<C, K>,
    backwards: &'a Option<B>,
    guidance: Guidance<'a, P>,
}

impl<'a, P: Puzzle, C, K, B: Backwards<P::State>> View<'a, P, C, K, B> {
    #[inline]
    fn graph(&self, Origin { is_backward, blur, .. }: Origin) -> Graph<'a, P, B> {
        let blur = blur.map(|number| &self.guidance.blurs[number]);
        let Self { problem, backwards, .. } = *self;
        Graph { problem, puzzle: problem.puzzle, backwards, is_backward, blur }
    }
}

impl<'a, P: Puzzle, C, K, B> Registry<'a, P::State> for View<'a, P, C, K, B>
where
    C: Codec<P::State>,
    K: Packer<P::State>,
    B: Backwards<P::State>,
{
    fn visit(
        &self,
        store: StoreId,
        ids: Range<usize>,
        visit: Visit<'_, P::State>,
    ) -> Result<(), Error> {
        self.forms.visit(self.stores.get(store), ids, visit)
    }
}

impl<'a, P: Puzzle, C, K, B> Space<'a> for View<'a, P, C, K, B>
where
    C: Codec<P::State>,
    K: Packer<P::State>,
    B: Backwards<P::State>,
{
    fn context(&self) -> &'a Context<'a> {
        self.problem.context
    }

    fn open(&mut self, origin: Origin) -> Result<StoreId, Error> {
        let watch = &self.problem.context.watch;
        let graph = self.graph(origin);
        // A codec or a packer need not cover blurred states.
        let mut store = if origin.blur.is_some() { Store::whole() } else { Store::new(self.forms) };
        let as_stored = |roots: Vec<_>| roots.into_iter().map(|root| graph.root(root)).collect();
        let mut roots = match origin.roots {
            Roots::Starts => as_stored(self.problem.starts.clone()),
            Roots::Goals => as_stored(self.problem.goals()),
            Roots::Given => std::mem::take(&mut self.stores.given),
        };
        self.forms.intern(&mut store, &mut roots, watch)?;
        if store.len() >= CHECKED_SIZE {
            self.forms.check_distinct(&store)?;
        }
        let open = &mut self.stores.open;
        let index = open.iter().position(Option::is_none).unwrap_or(open.len());
        open.resize_with(open.len().max(index + 1), || None);
        open[index] = Some((store, origin));
        Ok(StoreId(index))
    }

    fn close(&mut self, store: StoreId) {
        self.stores.open[store.0] = None;
    }

    fn len(&self, store: StoreId) -> usize {
        self.stores.get(store).len()
    }

    fn expand(&mut self, store: StoreId, round: &Round<'_>) -> Result<usize, Error> {
        let graph = self.graph(self.stores.entry(store).1);
        let estimator = self.guidance.estimator;
        let (store, _) = self.stores.open[store.0].as_mut().expect("the store is open");
        let added = in_its_form!(&mut *store, self.forms, |keys, form| {
            Expansion { graph, form, estimator }.run(keys, round)
        })?;
        // This holds only in the round that reaches that size.
        if (CHECKED_SIZE..CHECKED_SIZE + added).contains(&store.len()) {
            self.forms.check_distinct(store)?;
        }
        Ok(added)
    }

    fn found(&self, store: StoreId, task: usize) -> &Candidates {
        self.stores.get(store).found(task)
    }

    fn goals(&self, store: StoreId, ids: Range<usize>) -> Result<Vec<usize>, Error> {
        let (store, origin) = self.stores.entry(store);
        // `is_goal` need not work on a blurred state, so the listed goals are blurred and looked up.
        if origin.blur.is_some() {
            let graph = self.graph(*origin);
            let goals = self.problem.goals().into_iter();
            let found = goals.filter_map(|goal| self.forms.id(store, &graph.root(goal)));
            return Ok(found.filter(|id| ids.contains(id)).collect());
        }
        let is_goal = |state: &P::State| self.problem.puzzle.is_goal(state);
        in_its_form!(store, self.forms, |keys, form| {
            let mut goals = Vec::new();
            for id in ids {
                self.problem.context.watch.poll()?;
                if form.with_stored(&keys.set, id, is_goal)? {
                    goals.push(id);
                }
            }
            Ok(goals)
        })
    }

    fn estimate(&self, store: StoreId, id: usize) -> Result<u64, Error> {
        let Some(estimator) = self.guidance.estimator else { return Ok(0) };
        Ok(estimator.estimate(&self.forms.state(self.stores.get(store), id)?))
    }

    fn first_parent(
        &self,
        store: StoreId,
        parents: Range<usize>,
        child: usize,
    ) -> Result<Option<usize>, Error> {
        let (store, origin) = self.stores.entry(store);
        let graph = self.graph(*origin);
        let child = self.forms.state(store, child)?;
        let mut steps = Vec::new();
        let mut neighbours = Vec::new();
        let mut found = None;
        self.forms.visit(store, parents, &mut |id, from| {
            self.problem.context.watch.poll()?;
            steps.clear();
            neighbours.clear();
            graph.list(from, &mut steps, &mut neighbours);
            found = neighbours.iter().any(|next| *graph.stored(next) == child).then_some(id);
            Ok(found.is_none())
        })?;
        Ok(found)
    }

    fn shared(
        &self,
        store: StoreId,
        ids: &mut dyn Iterator<Item = usize>,
        other: StoreId,
        meet: Meet<'_>,
    ) {
        let Forms { codec, packer } = self.forms;
        match (self.stores.get(store), self.stores.get(other)) {
            (Store::Whole(ours), Store::Whole(theirs)) => {
                ours.set.shared(ids, &theirs.set, NO_TWINS, meet);
            }
            (Store::Bytes(ours), Store::Bytes(theirs)) => {
                let twins = |form, a: &[u8], b: &[u8]| Form::<P::State>::are_twins(form, a, b);
                if_present(packer, |form| {
                    ours.set.shared(ids, &theirs.set, &|a, b| twins(form, a, b), meet)
                });
            }
            (Store::Codes(ours), Store::Codes(theirs)) => {
                if_present(codec, |_| ours.set.shared(ids, &theirs.set, NO_TWINS, meet));
            }
            _ => unreachable!("both ends of a search have one form"),
        }
    }

    fn codes(&mut self, store: StoreId) -> Option<&mut CodeSet> {
        match &mut self.stores.open[store.0] {
            Some((Store::Codes(keys), _)) => Some(&mut keys.set),
            _ => None,
        }
    }

    fn extend_path(&mut self, store: StoreId, ids: &[usize]) -> Result<(), Error> {
        let watch = &self.problem.context.watch;
        watch.reserve((ids.len() * size_of::<P::State>()) as u64)?;
        self.stores.path.reserve(ids.len());
        let mut pacer = watch.pacer();
        for &id in ids {
            pacer.tick()?;
            let state = self.forms.state(self.stores.get(store), id)?;
            self.stores.path.push(state);
        }
        Ok(())
    }

    fn hash_around(
        &self,
        store: StoreId,
        ids: Range<usize>,
        plies: u64,
        show: &mut dyn FnMut(&[u64]),
    ) -> Result<u64, Error> {
        let (store, origin) = self.stores.entry(store);
        let mut walk = Surroundings {
            graph: self.graph(*origin),
            hashes: Vec::new(),
            buffers: Vec::new(),
            expanded: 0,
            show,
        };
        self.forms.visit(store, ids, &mut |_, state| {
            walk.descend(state, None, None, plies).map(|()| true)
        })?;
        (walk.show)(&walk.hashes);
        Ok(walk.expanded)
    }
}

/// The neighbours of one state, and the moves to them.
type Neighbours<P> = (Vec<Option<<P as Puzzle>::Move>>, Vec<<P as Puzzle>::State>);

/// The depth-first search of [`Space::hash_around`].
struct Surroundings<'a, P: Puzzle, B> {
    graph: Graph<'a, P, B>,
    /// Those that are yet to be shown.
    hashes: Vec<u64>,
    /// Empty lists, so that nothing is allocated for each state.
    buffers: Vec<Neighbours<P>>,
    expanded: u64,
    show: &'a mut dyn FnMut(&[u64]),
}

impl<P: Puzzle, B: Backwards<P::State>> Surroundings<'_, P, B> {
    fn descend(
        &mut self,
        state: &P::State,
        parent: Option<&P::State>,
        last: Option<&P::Move>,
        plies: u64,
    ) -> Result<(), Error> {
        let Problem { puzzle, context, .. } = *self.graph.problem;
        if self.hashes.len() >= 4 * GROUP {
            context.watch.check()?;
            (self.show)(&self.hashes);
            self.hashes.clear();
        }
        if plies == 0 {
            self.hashes.push(hash_of(&*self.graph.stored(state)));
            return Ok(());
        }
        let (mut steps, mut states) = self.buffers.pop().unwrap_or_default();
        self.graph.list(state, &mut steps, &mut states);
        self.expanded += 1;
        for (step, next) in steps.iter().zip(&states) {
            let is_redundant =
                last.zip(step.as_ref()).is_some_and(|(last, step)| !puzzle.may_follow(last, step));
            if !is_redundant && Some(next) != parent {
                self.descend(next, Some(state), step.as_ref(), plies - 1)?;
            }
        }
        steps.clear();
        states.clear();
        self.buffers.push((steps, states));
        Ok(())
    }
}
