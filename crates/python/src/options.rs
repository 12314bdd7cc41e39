//! The keyword arguments that every question takes. They are named as the command line's flags are.

use std::num::NonZero;
use std::thread::available_parallelism;
use std::time::Duration;

use bytesize::ByteSize;
use puzzle_search::{Cancel, Engine, GoalLabel, MAX_THREADS, Puzzle, Search};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::any_puzzle::AnyPuzzle;
use crate::object::shown;

const COUNT: &str = "a whole number, 0 or more";
/// The seconds that stand for `math.inf`.
const FOR_EVER: f64 = 1e9;

#[derive(Clone, Default)]
pub(crate) struct Options {
    timeout: Option<Duration>,
    pub(crate) max_states: Option<u64>,
    max_depth: Option<u64>,
    /// In units.
    max_cost: Option<u64>,
    max_memory: Option<u64>,
    depth: Option<u64>,
    threads: Option<usize>,
    engine: Engine,
    pub(crate) cancel: Cancel,
}

/// The caller's keywords, and the seconds that earlier tries at the question have taken.
#[derive(FromPyObject)]
pub(crate) struct Keywords<'py>(Bound<'py, PyDict>, f64);

impl Options {
    pub(crate) fn read(
        puzzle: &AnyPuzzle,
        Keywords(keywords, spent): Keywords<'_>,
    ) -> PyResult<Self> {
        let mut options = Self::default();
        for (name, value) in keywords.copy()? {
            options.set(&name.to_string(), &value)?;
        }
        let spent = Duration::try_from_secs_f64(spent).unwrap_or_default();
        options.timeout = options.timeout.map(|timeout| timeout.saturating_sub(spent));
        if puzzle.calls_python() {
            // More threads would only wait for the interpreter.
            options.threads = Some(1);
        }
        Ok(options)
    }

    /// For a question that makes no sense without a goal.
    pub(crate) fn for_goal(puzzle: &AnyPuzzle, keywords: Keywords<'_>) -> PyResult<Self> {
        if puzzle.goal_label() == GoalLabel::NoGoal {
            return Err(PyValueError::new_err(
                "the puzzle was made with no goal to search for; give it `goal=`",
            ));
        }
        Self::read(puzzle, keywords)
    }

    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let count = || required(name, value, count(value), COUNT);
        match name {
            "timeout" => {
                let wanted = "seconds, a timedelta or text such as '2min'";
                self.timeout = required(name, value, duration(value), wanted)?;
            }
            "max_states" => self.max_states = count()?,
            "max_depth" => self.max_depth = count()?,
            "max_cost" => self.max_cost = count()?,
            "depth" => self.depth = count()?,
            "max_memory" => {
                let wanted = "bytes or text such as '2GiB'";
                self.max_memory = required(name, value, bytes(value), wanted)?;
            }
            "threads" => {
                let threads = value.extract().ok().filter(|n| (1..=MAX_THREADS).contains(n));
                self.threads = required(name, value, threads, &format!("1 to {MAX_THREADS}"))?;
            }
            "engine" if value.is_none() => {}
            "engine" => {
                let engines = Engine::ALL.iter().map(|&engine| (engine.to_string(), engine));
                self.engine = choice(name, &value.to_string(), &Vec::from_iter(engines))?;
            }
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword argument '{name}'; the options are timeout, max_states, \
                     max_depth, max_cost, max_memory, threads and engine"
                )));
            }
        }
        Ok(())
    }

    pub(crate) fn search<'a, P: Puzzle>(&self, puzzle: &'a P) -> Search<'a, P> {
        // With a number, the search has a pool of its own. rayon's global pool would have no
        // threads in a process that `multiprocessing` has forked.
        let all_cores = || available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
        let search = Search::new(puzzle).threads(self.threads.unwrap_or_else(all_cores));
        let search = search.engine(self.engine).cancelled_by(&self.cancel);
        let search = self.timeout.into_iter().fold(search, Search::timeout);
        let search = self.max_states.into_iter().fold(search, Search::max_states);
        let search = self.max_depth.into_iter().fold(search, Search::max_depth);
        let search = self.max_cost.into_iter().fold(search, Search::max_cost);
        let search = self.max_memory.into_iter().fold(search, Search::max_memory);
        self.depth.into_iter().fold(search, Search::depth)
    }
}

/// The value that goes with `word`, in any letter case.
pub(crate) fn choice<T: Copy>(name: &str, word: &str, all: &[(impl AsRef<str>, T)]) -> PyResult<T> {
    let found = all.iter().find(|(known, _)| known.as_ref().eq_ignore_ascii_case(word));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let words = Vec::from_iter(all.iter().map(|(known, _)| known.as_ref())).join(", ");
        PyValueError::new_err(format!("{name} must be one of {words}, not '{word}'"))
    })
}

/// What was read from `value`, which must be something unless `value` is `None`.
fn required<T>(
    name: &str,
    value: &Bound<'_, PyAny>,
    read: Option<T>,
    wanted: &str,
) -> PyResult<Option<T>> {
    if read.is_none() && !value.is_none() {
        return Err(PyValueError::new_err(format!(
            "{name} must be {wanted}, not {}",
            shown(value)
        )));
    }
    Ok(read)
}

/// An int, or a whole float such as `1e6`.
fn count(value: &Bound<'_, PyAny>) -> Option<u64> {
    let is_whole = |float: &f64| *float >= 0.0 && float.floor() == *float;
    value.extract().ok().or_else(|| Some(value.extract().ok().filter(is_whole)? as u64))
}

fn bytes(value: &Bound<'_, PyAny>) -> Option<u64> {
    count(value).or_else(|| Some(value.extract::<&str>().ok()?.parse::<ByteSize>().ok()?.as_u64()))
}

fn duration(value: &Bound<'_, PyAny>) -> Option<Duration> {
    let seconds = |seconds: f64| Duration::try_from_secs_f64(seconds.clamp(-1.0, FOR_EVER)).ok();
    match value.extract::<&str>() {
        Ok(text) => text.parse().map_or_else(|_| humantime::parse_duration(text).ok(), seconds),
        Err(_) => value.extract().map_or_else(|_| value.extract().ok(), seconds),
    }
}
