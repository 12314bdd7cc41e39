//! A puzzle with a method for each question that has one answer.

use std::cell::RefCell;

use puzzle_search::export::StateGraph;
use puzzle_search::{End, Error, Puzzle as _, Strategy, Violation, conform};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::any_puzzle::AnyPuzzle;
use crate::callbacks::{Callbacks, Move};
use crate::costs::check_estimate;
use crate::drawing::{self, Request};
use crate::error::{Failure, or_unwind, reason};
use crate::kinds::{Kind, with_variant};
use crate::object::Holder;
use crate::options::{Keywords, Options};
use crate::report::{Ending, Path, Reporter};
use crate::rules;
use crate::run::{attached, detached, run};
use crate::state::State;

/// An estimate is lowered by this share of it, so that rounding alone never makes it too high.
const FLOAT_MARGIN: f64 = 1e-12;

/// A rounded estimate is lowered by one part in this many, where its consistency is tested.
const LOWERING: u64 = 1_000_000;

/// The state at fault, and the reason.
type Fault<'py> = Option<(Option<Bound<'py, PyAny>>, String)>;
type Answer<T> = Result<T, Failure>;
type Fields<'py> = Bound<'py, PyDict>;

#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Puzzle(AnyPuzzle);

impl Puzzle {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        options: &Options,
        work: impl FnOnce() -> Answer<T> + Send,
    ) -> Answer<T> {
        run(py, &self.0, &options.cancel, work)
    }

    /// As [`run`](Self::run), for work that takes the interpreter's lock when it needs it.
    fn draw(
        &self,
        py: Python<'_>,
        options: &Options,
        work: impl FnOnce() -> Answer<Vec<u8>> + Send,
    ) -> Answer<Vec<u8>> {
        match self.0.calls_python() {
            true => attached(|| py.detach(work)),
            false => detached(py, &options.cancel, work),
        }
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(rules: &Bound<'_, PyAny>, scale: &Bound<'_, PyAny>) -> PyResult<Self> {
        rules::read(rules, scale, &Holder::default()).map(Self)
    }

    #[getter]
    fn has_heuristic(&self) -> bool {
        self.0.has_heuristic()
    }

    fn solve<'py>(&self, py: Python<'py>, keywords: Keywords<'_>) -> Answer<Fields<'py>> {
        let options = Options::for_goal(&self.0, keywords)?;
        let reporter = Reporter::new(py, &self.0, &options);
        reporter.ending(self.run(py, &options, || {
            if self.0.own_heuristic.is_some() {
                return Ok(Ending::of(options.search(&self.0).solve()?, Path::from));
            }
            with_variant!(&*self.0.kind, |puzzle: P| {
                Ok(Ending::of(options.search(puzzle).solve()?, Path::of_own::<P>))
            })
        })?)
    }

    /// Solves a Python puzzle by its costs as floats, with no scale.
    fn solve_floats<'py>(&self, py: Python<'py>, keywords: Keywords<'_>) -> Answer<Fields<'py>> {
        let Kind::Callbacks(puzzle) = &*self.0.kind else {
            return Err(PyTypeError::new_err("a built-in puzzle has exact costs").into());
        };
        let options = Options::for_goal(&self.0, keywords)?;
        let reporter = Reporter::new(py, &self.0, &options);
        let cost = |_: &State, step: &Move, _: &State| {
            let Some(cost) = &step.cost else { return 1.0 };
            or_unwind(Python::attach(|py| cost.bind(py).extract::<f64>()))
        };
        let estimate = |state: &State| {
            let Some(heuristic) = &puzzle.heuristic else { return 0.0 };
            let estimate = Python::attach(|py| {
                let state = state.object.bind(py);
                check_estimate(&heuristic.bind(py).call1((state,))?, state)
            });
            or_unwind(estimate) * (1.0 - FLOAT_MARGIN)
        };
        let outcome = attached(|| Ok(options.search(&**puzzle).solve_by(cost, estimate)?))?;
        reporter.ending(Ending::of(outcome, |solution| Path::of::<Callbacks, _>(solution, 0)))
    }

    /// With no strategy, any solution.
    fn find<'py>(
        &self,
        py: Python<'py>,
        keywords: Keywords<'_>,
        strategy: Option<&str>,
    ) -> Answer<Fields<'py>> {
        let options = Options::for_goal(&self.0, keywords)?;
        let strategy = strategy.map(str::parse).transpose()?;
        let reporter = Reporter::new(py, &self.0, &options);
        reporter.finding(self.run(py, &options, || {
            let search = options.search(&self.0);
            Ok(strategy.map_or_else(|| search.find(), |strategy| search.find_with(strategy))?)
        })?)
    }

    /// The size of each level, and why they are not all the levels if a limit was met.
    fn census(&self, py: Python<'_>, keywords: Keywords<'_>) -> Answer<(Vec<u64>, Option<String>)> {
        let options = Options::read(&self.0, keywords)?;
        let census = self.run(py, &options, || {
            Ok(with_variant!(&*self.0.kind, |puzzle: P| options.search(puzzle).census())?)
        })?;
        let stop = if let End::GaveUp(stop) = census.end { Some(stop) } else { None };
        Ok((census.by_depth, stop.map(reason)))
    }

    /// By each state's key. `within` and the distances are in units.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        keywords: Keywords<'_>,
        to_goal: bool,
        within: Option<u64>,
    ) -> Answer<Fields<'py>> {
        let read = if to_goal { Options::for_goal } else { Options::read };
        let options = read(&self.0, keywords)?;
        let reporter = Reporter::new(py, &self.0, &options);
        let distances = self.run(py, &options, || {
            let search = options.search(&self.0);
            Ok(match (to_goal, within) {
                (false, None) => search.distances(),
                (false, Some(units)) => search.distances_within(units),
                (true, None) => search.distances_to_goal(),
                (true, Some(units)) => search.distances_to_goal_within(units),
            }?)
        })?;
        let map = PyDict::new(py);
        reporter.for_each(distances.iter(), |(state, units)| {
            map.set_item(self.0.key(py, &state)?, units)
        })?;
        Ok(map)
    }

    /// The status, the reason, whether the answer could be read, and its units above the optimum.
    fn check(
        &self,
        py: Python<'_>,
        keywords: Keywords<'_>,
        answer: &str,
    ) -> Answer<(String, String, bool, u128)> {
        let options = Options::for_goal(&self.0, keywords)?;
        let expanded = self.0.kind.expand_answer(answer);
        let answer = expanded.as_deref().unwrap_or(answer);
        match self.run(py, &options, || Ok(options.search(&self.0).check(answer)?)) {
            Ok(verdict) => {
                Ok((verdict.grade.to_string(), verdict.reason, verdict.readable, verdict.excess))
            }
            Err(Failure::Search(Error::GaveUp(stop))) => {
                Ok(("gave_up".into(), reason(stop), true, 0))
            }
            Err(failure) => Err(failure),
        }
    }

    /// An overestimate and an inconsistency, how many states were seen, and whether those are all.
    ///
    /// If estimates `are_rounded`, each is lowered a little, or rounding alone could make one drop by
    /// more than a move costs.
    fn check_heuristic<'py>(
        &self,
        py: Python<'py>,
        keywords: Keywords<'_>,
        are_rounded: bool,
    ) -> Answer<(Fault<'py>, Fault<'py>, usize, bool)> {
        let options = Options::for_goal(&self.0, keywords)?;
        if !self.0.has_heuristic() {
            return Err(Error::Conflict("the puzzle has no heuristic, so give one").into());
        }
        let (report, seen) = self.run(py, &options, || {
            let seen = RefCell::new(Vec::new());
            let report = options.search(&self.0).check_heuristic(|state| {
                seen.borrow_mut().push(state.clone());
                match self.0.heuristic(state).unwrap_or(0) {
                    estimate if are_rounded && estimate < u64::MAX => {
                        estimate - estimate / LOWERING
                    }
                    estimate => estimate,
                }
            })?;
            Ok((report, seen.into_inner()))
        })?;
        let with_state = |violation: Option<Violation>| {
            attached(|| {
                let Some(violation) = violation else { return Ok(None) };
                let state = seen.iter().find(|state| self.0.state_label(state) == violation.state);
                let state = state.map(|state| self.0.state(py, state)).transpose()?;
                Ok(Some((state, violation.to_string())))
            })
        };
        let overestimate = with_state(report.overestimate)?;
        Ok((overestimate, with_state(report.inconsistency)?, report.states, report.is_exhaustive))
    }

    fn conform(&self, py: Python<'_>) -> Answer<()> {
        self.run(py, &Options::default(), || Ok(conform(&self.0).map_err(Error::from)?))
    }

    /// Each node as (state, depth, start, goal), and each edge as (source, target, move, [given
    /// cost](AnyPuzzle::given_cost)).
    fn graph<'py>(
        &self,
        py: Python<'py>,
        keywords: Keywords<'_>,
    ) -> Answer<(Bound<'py, PyList>, Bound<'py, PyList>)> {
        let options = Options::read(&self.0, keywords)?;
        let reporter = Reporter::new(py, &self.0, &options);
        let graph = self.run(py, &options, || {
            Ok(StateGraph::new(&options.search(&self.0))?.try_graph()?.clone())
        })?;
        let nodes = reporter.list(graph.node_weights(), |node| {
            Ok((self.0.state(py, &node.state)?, node.depth, node.start, node.goal))
        })?;
        let edges = reporter.list(graph.raw_edges(), |edge| {
            let step = &edge.weight.step;
            let cost = self.0.given_cost(py, &graph[edge.source()].state, step)?;
            Ok((edge.source().index(), edge.target().index(), self.0.step(py, step)?, cost))
        })?;
        Ok((nodes, edges))
    }

    /// The state graph as a document.
    fn draw_graph(
        &self,
        py: Python<'_>,
        keywords: Keywords<'_>,
        request: Request,
        style: drawing::Style,
    ) -> Answer<Vec<u8>> {
        let options = Options::read(&self.0, keywords)?;
        self.draw(py, &options, || drawing::graph(&options.search(&self.0), &request, &style))
    }

    /// A strategy's search tree as a document.
    fn draw_tree(
        &self,
        py: Python<'_>,
        keywords: Keywords<'_>,
        request: Request,
        strategy: &str,
    ) -> Answer<Vec<u8>> {
        let options = Options::for_goal(&self.0, keywords)?;
        let strategy = strategy.parse()?;
        self.draw(py, &options, || drawing::tree(&options.search(&self.0), &request, strategy))
    }
}

/// A strategy's own name, whether a heuristic changes what it does, and whether its f is a cost.
#[pyfunction]
pub(crate) fn strategy(name: &str) -> Answer<(String, bool, bool)> {
    let strategy: Strategy = name.parse()?;
    let orders_by_cost = strategy.uses_heuristic()
        || matches!(strategy, Strategy::UniformCost | Strategy::Bidirectional);
    Ok((strategy.to_string(), strategy.uses_heuristic(), orders_by_cost))
}
