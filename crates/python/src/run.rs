//! Where a search runs: beside the interpreter, or without it.

use std::cell::Cell;
use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use puzzle_search::Cancel;
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;

use crate::any_puzzle::AnyPuzzle;
use crate::error::{Failure, catch};
use crate::exit;

/// How soon a native search hears of Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// Python's own recursion limit does not count the stack that each search takes.
const MAX_NESTED_SEARCHES: u32 = 64;

thread_local! {
    static NESTED_SEARCHES: Cell<u32> = const { Cell::new(0) };
}

/// One search on this thread's stack.
struct Nesting;

impl Nesting {
    fn enter() -> PyResult<Self> {
        exit::check()?;
        if NESTED_SEARCHES.get() == MAX_NESTED_SEARCHES {
            return Err(PyRecursionError::new_err(format!(
                "a puzzle's methods have started {MAX_NESTED_SEARCHES} searches, each inside the last"
            )));
        }
        NESTED_SEARCHES.set(NESTED_SEARCHES.get() + 1);
        Ok(Self)
    }
}

impl Drop for Nesting {
    fn drop(&mut self) {
        NESTED_SEARCHES.set(NESTED_SEARCHES.get() - 1);
    }
}

/// Runs a search of this puzzle, [attached] only if it must be.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    puzzle: &AnyPuzzle,
    cancel: &Cancel,
    work: impl FnOnce() -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    if puzzle.calls_python() { attached(work) } else { detached(py, cancel, work) }
}

/// Runs work that may call Python, on this thread.
pub(crate) fn attached<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let _nesting = Nesting::enter()?;
    let _running = exit::Running::new();
    catch(work)
}

/// Runs work that never calls Python, with the interpreter's lock released. Only the main thread
/// can run signal handlers, so the work gets another thread, and is cancelled if a handler raises.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let mut result = None;
    wait_for(py, cancel, Box::new(|| result = Some(work())))?;
    result.expect("the work has ended without a panic")
}

fn wait_for(py: Python<'_>, cancel: &Cancel, work: Box<dyn FnOnce() + Send + '_>) -> PyResult<()> {
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work();
            })?;
            let mut signals = Ok(());
            while signals.is_ok()
                && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            if signals.is_err() {
                cancel.cancel();
            }
            worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            signals
        })
    })
}
