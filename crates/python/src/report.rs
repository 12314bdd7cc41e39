//! Answers as Python objects. Making those may take longer than the search, so the limits and
//! Ctrl-C hold here too.

use puzzle_search::{
    Answer, Effort, Error, Finding, GaveUp, Impossible, Outcome, Solution, Stats, Watch,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::any_puzzle::AnyPuzzle;
use crate::error::{Failure, reason};
use crate::kinds::{AnyMove, AnyState, Kind, Variant};
use crate::options::Options;

/// How many objects are made between two checks.
const CHECK_EVERY: usize = 1024;

type Items<T> = Box<dyn ExactSizeIterator<Item = T> + Send>;

/// A solution of any puzzle.
pub(crate) struct Path {
    moves: Items<AnyMove>,
    states: Items<AnyState>,
    /// The cost of a built-in puzzle's solution.
    units: u64,
    stats: Stats,
}

impl Path {
    pub(crate) fn of<P: Variant, C>(solution: Solution<P::State, P::Move, C>, units: u64) -> Self {
        let moves = Box::new(solution.moves.into_iter().map(P::wrap_move));
        let states = Box::new(solution.states.into_iter().map(P::wrap_state));
        Self { moves, states, units, stats: solution.stats }
    }

    pub(crate) fn of_own<P: Variant>(solution: Solution<P::State, P::Move>) -> Self {
        let units = solution.cost;
        Self::of::<P, _>(solution, units)
    }
}

impl From<Solution<AnyState, AnyMove>> for Path {
    fn from(Solution { moves, states, cost, stats, .. }: Solution<AnyState, AnyMove>) -> Self {
        let moves = Box::new(moves.into_iter());
        let states = Box::new(states.into_iter());
        Self { moves, states, units: cost, stats }
    }
}

/// How a search for a goal ended.
pub(crate) enum Ending {
    Solved(Path),
    Found(Path),
    Impossible(Impossible),
    GaveUp(GaveUp),
}

impl Ending {
    pub(crate) fn of<T>(outcome: Outcome<T>, path: impl FnOnce(T) -> Path) -> Self {
        match outcome {
            Outcome::Solved(solution) => Self::Solved(path(solution)),
            Outcome::Impossible(why) => Self::Impossible(why),
            Outcome::GaveUp(stop) => Self::GaveUp(stop),
        }
    }
}

/// Makes the Python objects for one answer.
pub(crate) struct Reporter<'a, 'py> {
    py: Python<'py>,
    puzzle: &'a AnyPuzzle,
    watch: Watch<'static>,
}

impl<'a, 'py> Reporter<'a, 'py> {
    /// Its limits run from now, so make it before the search.
    pub(crate) fn new(py: Python<'py>, puzzle: &'a AnyPuzzle, options: &Options) -> Self {
        Self { py, puzzle, watch: options.search(puzzle).watch() }
    }

    /// Calls `visit` with each item, and checks the limits on the way.
    pub(crate) fn for_each<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut visit: impl FnMut(T) -> PyResult<()>,
    ) -> Result<(), Failure> {
        for (count, item) in (1..).zip(items) {
            if count % CHECK_EVERY == 0 {
                self.py.check_signals()?;
                self.watch.check()?;
            }
            visit(item)?;
        }
        Ok(())
    }

    pub(crate) fn list<T, O: IntoPyObject<'py>>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut convert: impl FnMut(T) -> PyResult<O>,
    ) -> Result<Bound<'py, PyList>, Failure> {
        let list = PyList::empty(self.py);
        self.for_each(items, |item| list.append(convert(item)?))?;
        Ok(list)
    }

    /// The fields of a `Result`.
    pub(crate) fn ending(&self, ending: Ending) -> Result<Bound<'py, PyDict>, Failure> {
        let fields = PyDict::new(self.py);
        let (status, stats) = match &ending {
            Ending::Solved(path) => ("solved", path.stats),
            Ending::Found(path) => ("found", path.stats),
            Ending::Impossible(why) => ("impossible", why.stats),
            Ending::GaveUp(stop) => ("gave_up", stop.stats),
        };
        fields.set_item("status", status)?;
        fields.set_item("engine", stats.engine.map(|engine| engine.to_string()))?;
        fields.set_item("visited", stats.visited)?;
        fields.set_item("expanded", stats.expanded)?;
        // A Python puzzle cannot have a packer, and a built-in one has all the facts that it can.
        let is_python = matches!(*self.puzzle.kind, Kind::Callbacks(_));
        fields.set_item("advice", stats.advice.filter(|it| is_python && !it.contains("packer")))?;
        match ending {
            Ending::Solved(path) | Ending::Found(path) => match self.add_path(path, &fields) {
                Err(Failure::Search(Error::GaveUp(mut stop))) => {
                    stop.stats = stats;
                    return self.ending(Ending::GaveUp(stop));
                }
                added => added?,
            },
            Ending::Impossible(why) => fields.set_item("reason", why.to_string())?,
            Ending::GaveUp(stop) => fields.set_item("reason", reason(stop))?,
        }
        Ok(fields)
    }

    /// The fields of a `Result`, with the counts of a strategy.
    pub(crate) fn finding(
        &self,
        finding: Finding<AnyState, AnyMove>,
    ) -> Result<Bound<'py, PyDict>, Failure> {
        let fields = self.ending(match finding.answer {
            Answer::Solved(solution) => Ending::Solved(solution.into()),
            Answer::Found(solution) => Ending::Found(solution.into()),
            Answer::Impossible(why) => Ending::Impossible(why),
            Answer::GaveUp(stop) => Ending::GaveUp(stop),
        })?;
        let Effort { expanded, generated, peak_frontier, .. } = finding.effort;
        fields.set_item("expanded", expanded)?;
        fields.set_item("generated", generated)?;
        fields.set_item("peak_frontier", peak_frontier)?;
        Ok(fields)
    }

    /// A Python puzzle's cost is the sum of the numbers that it gave, so it gets their list.
    fn add_path(&self, path: Path, fields: &Bound<'py, PyDict>) -> Result<(), Failure> {
        let Self { py, puzzle, .. } = *self;
        let costs = PyList::empty(py);
        let moves = self.list(path.moves, |step| {
            if let AnyMove::Callbacks(step) = &step {
                costs.append(step.cost.as_deref())?;
            }
            puzzle.step(py, &step)
        })?;
        let states = self.list(path.states, |state| puzzle.state(py, &state))?;
        fields.set_item("moves", moves)?;
        fields.set_item("states", states)?;
        fields.set_item("costs", costs)?;
        Ok(fields.set_item("units", path.units)?)
    }
}
