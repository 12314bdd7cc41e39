//! A solver for many starts, which keeps its tables from each to the next.
//!
//! The runner's solver cannot move between threads. One that calls Python stays on its caller's, and
//! any other lives on a thread of its own, so that its caller can release the interpreter's lock.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use puzzle_search::Error;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};
use self_cell::self_cell;

use crate::any_puzzle::AnyPuzzle;
use crate::error::Failure;
use crate::kinds::{AnyState, Variant, with_variant};
use crate::object::Holder;
use crate::options::{Keywords, Options};
use crate::playing::locate;
use crate::report::{Ending, Path, Reporter};
use crate::rules;
use crate::run::{attached, detached};

type AnySolver<'a> = puzzle_search::Solver<'a, AnyPuzzle>;
/// A start, and where to send the answer.
type Job = (AnyState, Sender<Result<Ending, Error>>);

self_cell!(
    struct Local {
        owner: AnyPuzzle,
        #[not_covariant]
        dependent: AnySolver,
    }
);

enum Worker {
    Local(Box<Local>),
    /// The thread ends when this is dropped.
    Thread(Sender<Job>),
}

/// After an exception or Ctrl-C it must not be asked again.
#[pyclass(unsendable, module = "puzzle_search._native")]
pub(crate) struct Solver {
    puzzle: AnyPuzzle,
    options: Options,
    worker: Worker,
    holder: Holder,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        rules: &Bound<'_, PyAny>,
        scale: &Bound<'_, PyAny>,
        keywords: Keywords<'_>,
    ) -> Result<Self, Failure> {
        let holder = Holder::noting();
        let puzzle = rules::read(rules, scale, &holder)?;
        let options = Options::for_goal(&puzzle, keywords)?;
        let worker = if puzzle.calls_python() {
            let begin = || Ok(Local::try_new(puzzle.clone(), |it| options.search(it).solver())?);
            Worker::Local(Box::new(attached(begin)?))
        } else {
            let (jobs, queue) = channel();
            let kind = puzzle.kind.clone();
            let options = options.clone();
            let work = move || with_variant!(&*kind, |own: P| serve(own, &options, &queue));
            thread::Builder::new().spawn(work).map_err(PyErr::from)?;
            Worker::Thread(jobs)
        };
        Ok(Self { puzzle, options, worker, holder })
    }

    /// The fields of a `Result`.
    fn solve_from<'py>(
        &mut self,
        rules: &Bound<'py, PyAny>,
        state: &Bound<'py, PyAny>,
    ) -> Result<Bound<'py, PyDict>, Failure> {
        let reporter = Reporter::new(rules.py(), &self.puzzle, &self.options);
        let start = locate(&self.puzzle, rules, state)?;
        reporter.ending(match &mut self.worker {
            Worker::Local(local) => local.with_dependent_mut(|_, solver| {
                attached(|| Ok(Ending::of(solver.solve_from(&start)?, Path::from)))
            })?,
            Worker::Thread(jobs) => detached(rules.py(), &self.options.cancel, || {
                let (reply, answer) = channel();
                let ending = jobs.send((start, reply)).ok().and_then(|()| answer.recv().ok());
                Ok(ending.ok_or_else(|| PyRuntimeError::new_err("the solver has panicked"))??)
            })?,
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.holder.traverse(&visit)
    }
}

fn serve<P: Variant>(puzzle: &P, options: &Options, queue: &Receiver<Job>) {
    let mut solver = options.search(puzzle).solver();
    for (start, reply) in queue {
        let solver = solver.as_mut().map_err(|error| error.clone());
        let outcome = solver.and_then(|solver| solver.solve_from(P::own_state(&start)));
        // Nobody is left to tell if the caller has gone.
        let _ = reply.send(outcome.map(|outcome| Ending::of(outcome, Path::of_own::<P>)));
    }
}
