//! A permutation puzzle's definition, from which an instance with any start is cheap to make.

use puzzle_search::permute::{AnySize, Definition, Instance};
use pyo3::prelude::*;

use crate::error::Failure;
use crate::rules::Compiled;

#[derive(FromPyObject)]
enum Moves {
    Text(String),
    /// Each move's name, and for each place the one that its piece comes from.
    Lists(Vec<(String, Vec<usize>)>),
}

#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Permutations(Instance);

#[pymethods]
impl Permutations {
    #[classattr]
    const MAX_BYTES: usize = Definition::MAX_BYTES;

    #[new]
    fn new(
        moves: Moves,
        start: Option<&str>,
        goal: Option<&str>,
        only: Option<&str>,
        metric: &str,
    ) -> Result<Self, Failure> {
        let definition = match moves {
            Moves::Text(text) => Definition::read(&text),
            Moves::Lists(lists) => Definition::from_lists(lists),
        };
        let definition = definition?.with_pieces(start, goal)?.with_metric(metric.parse()?);
        let definition = only.into_iter().try_fold(definition, Definition::with_moves)?;
        Ok(Self(Instance::new(definition)?))
    }

    fn scrambled(&self, scramble: &str) -> Result<Compiled, Failure> {
        Ok(compiled(&self.0.scrambled(scramble)?))
    }

    /// Takes the text of a `.scr` file.
    fn at_position(&self, text: &str) -> Result<Compiled, Failure> {
        Ok(compiled(&self.0.with_position(text)?))
    }

    fn at_state(&self, label: &str) -> Result<Compiled, Failure> {
        Ok(compiled(&self.0.with_state(label)?))
    }
}

fn compiled(instance: &Instance) -> Compiled {
    match instance.puzzle() {
        AnySize::Small(puzzle) => Compiled::new(puzzle, Vec::new()),
        AnySize::Medium(puzzle) => Compiled::new(puzzle, Vec::new()),
        AnySize::Large(puzzle) => Compiled::new(puzzle, Vec::new()),
    }
}
