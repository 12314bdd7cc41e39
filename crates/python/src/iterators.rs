//! The answers that come one at a time. Each borrows its puzzle, and so is kept in a cell with it.
//!
//! Each reads the puzzle for itself, so that it alone owns the references that it shows to the
//! garbage collector.

use puzzle_search::{Error, GaveUp, Solution, Step, TreeNode};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pyo3::{PyTraverseError, PyVisit};
use self_cell::self_cell;

use crate::any_puzzle::AnyPuzzle;
use crate::error::Failure;
use crate::kinds::{AnyMove, AnyState};
use crate::object::Holder;
use crate::options::{Keywords, Options};
use crate::report::{Ending, Reporter};
use crate::rules;
use crate::run::{attached, run};

type AllSolutions<'a> = puzzle_search::Solutions<'a, AnyPuzzle>;
type Unlisted<'a> =
    Box<dyn Iterator<Item = Result<Solution<AnyState, AnyMove>, GaveUp>> + Send + Sync + 'a>;
/// `None` once the search has ended.
type Untaken<'a> = Option<puzzle_search::Steps<'a, AnyPuzzle>>;

self_cell!(
    struct Counted {
        owner: AnyPuzzle,
        #[covariant]
        dependent: AllSolutions,
    }
);

self_cell!(
    struct Listing {
        owner: Counted,
        #[not_covariant]
        dependent: Unlisted,
    }
);

self_cell!(
    struct Stepping {
        owner: AnyPuzzle,
        #[not_covariant]
        dependent: Untaken,
    }
);

/// All the cheapest solutions.
#[pyclass(module = "puzzle_search._native")]
pub(crate) struct Solutions {
    listing: Listing,
    holder: Holder,
}

#[pymethods]
impl Solutions {
    /// `None` if there is no solution.
    #[staticmethod]
    fn find(
        rules: &Bound<'_, PyAny>,
        scale: &Bound<'_, PyAny>,
        keywords: Keywords<'_>,
    ) -> Result<Option<Self>, Failure> {
        let holder = Holder::noting();
        let puzzle = rules::read(rules, scale, &holder)?;
        let options = Options::for_goal(&puzzle, keywords)?;
        let counted = Counted::try_new(puzzle, |puzzle| {
            run(rules.py(), puzzle, &options.cancel, || {
                Ok(options.search(puzzle).solutions()?.into_result()?)
            })
        });
        let counted = match counted {
            Err(Failure::Search(Error::Impossible(_))) => return Ok(None),
            counted => counted?,
        };
        let listing = Listing::new(counted, |counted| Box::new(counted.borrow_dependent().iter()));
        Ok(Some(Self { listing, holder }))
    }

    /// How many there are, as little-endian bytes.
    fn count(&self) -> Vec<u8> {
        self.listing.borrow_owner().borrow_dependent().count().to_bytes_le()
    }

    /// The fields of the next `Result`.
    fn advance<'py>(&mut self, py: Python<'py>) -> Result<Option<Bound<'py, PyDict>>, Failure> {
        self.listing.with_dependent_mut(|counted, unlisted| {
            let Some(next) = attached(|| Ok(unlisted.next()))? else { return Ok(None) };
            let ending = Ending::Solved(next.map_err(Error::GaveUp)?.into());
            Reporter::new(py, counted.borrow_owner(), &Options::default()).ending(ending).map(Some)
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.holder.traverse(&visit)
    }
}

/// A textbook search between two expansions. The runner's `Steps` cannot move between threads.
#[pyclass(unsendable, module = "puzzle_search._native")]
pub(crate) struct Steps {
    stepping: Stepping,
    holder: Holder,
}

/// The number, the state, g and h in units, f as a decimal, each waiting state with its f,
/// and whether the node is on the goal's side.
type StepFields<'py> =
    (u64, Bound<'py, PyAny>, u64, Option<u64>, String, Option<Bound<'py, PyList>>, bool);

/// The next expansion, or else the fields of the `Result`.
#[derive(IntoPyObject)]
enum Advance<'py> {
    Step(StepFields<'py>),
    End(Bound<'py, PyDict>),
}

#[pymethods]
impl Steps {
    #[staticmethod]
    fn begin(
        rules: &Bound<'_, PyAny>,
        scale: &Bound<'_, PyAny>,
        keywords: Keywords<'_>,
        strategy: &str,
    ) -> Result<Self, Failure> {
        let holder = Holder::noting();
        let puzzle = rules::read(rules, scale, &holder)?;
        let options = Options::for_goal(&puzzle, keywords)?;
        let strategy = strategy.parse()?;
        let stepping = attached(|| {
            Ok(Stepping::try_new(puzzle, |it| options.search(it).steps(strategy).map(Some))?)
        })?;
        Ok(Self { stepping, holder })
    }

    fn advance<'py>(&mut self, py: Python<'py>, frontier: bool) -> Result<Advance<'py>, Failure> {
        self.stepping.with_dependent_mut(|puzzle, untaken| {
            let reporter = Reporter::new(py, puzzle, &Options::default());
            let mut steps = untaken.take().ok_or(Error::Conflict("the search has ended"))?;
            let with_f = |at: TreeNode<_>| Ok((puzzle.state(py, &at.state)?, at.f.to_string()));
            attached(|| {
                let Some(Step { number, node, .. }) = steps.next() else {
                    return reporter.finding(steps.finish()?).map(Advance::End);
                };
                let waiting = frontier.then(|| steps.frontier()).transpose()?;
                let waiting = waiting.map(|all| reporter.list(all, with_f)).transpose()?;
                *untaken = Some(steps);
                let state = puzzle.state(py, &node.state)?;
                Ok(Advance::Step((
                    number,
                    state,
                    node.g,
                    node.h,
                    node.f.to_string(),
                    waiting,
                    node.is_backward,
                )))
            })
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.holder.traverse(&visit)
    }
}
