//! `puzzle_search._native`, the compiled half of the Python package. The public interface is the
//! Python code beside it, and `_native.pyi` declares what is here.
//!
//! The framework is generic, so every question is compiled again for every type of puzzle. To keep
//! the build short, only `solve` and `census` run on each puzzle's own type. The other questions
//! run on one type, [`AnyPuzzle`](any_puzzle::AnyPuzzle).

mod any_puzzle;
mod built_in;
mod callbacks;
mod contents;
mod costs;
mod drawing;
mod error;
mod exit;
mod iterators;
mod kinds;
mod object;
mod options;
mod permutations;
mod pictures;
mod playing;
mod questions;
mod report;
mod rules;
mod run;
mod solver;
mod state;

/// It has not been tested without the interpreter's lock, so a free-threaded Python turns that on.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::built_in::{grid, hanoi, klotski, pots, route, rush, sokoban, tiles, tiles_size};
    #[pymodule_export]
    use crate::callbacks::unsteady;
    #[pymodule_export]
    use crate::contents::compared_by_identity;
    #[pymodule_export]
    use crate::exit::end_searches;
    #[pymodule_export]
    use crate::iterators::{Solutions, Steps};
    #[pymodule_export]
    use crate::object::shown;
    #[pymodule_export]
    use crate::permutations::Permutations;
    #[pymodule_export]
    use crate::playing::{Cursor, Guard, first_bound};
    #[pymodule_export]
    use crate::questions::{Puzzle, strategy};
    #[pymodule_export]
    use crate::rules::Compiled;
    #[pymodule_export]
    use crate::solver::Solver;
    #[pymodule_export]
    use crate::state::changed_in_place;

    #[pymodule_export]
    const MAX_MAP_BYTES: u64 = puzzle_search::grid::MAX_BYTES as u64;
    #[pymodule_export]
    const MAX_LEVELS_BYTES: u64 = puzzle_search::sokoban::MAX_BYTES as u64;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
