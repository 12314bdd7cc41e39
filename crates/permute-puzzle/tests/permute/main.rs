//! Permutation puzzles against a plain breadth-first search, and against published counts.

mod cases;
mod oracle;
mod reading;

use permute_puzzle::{Definition, Instance};

/// Runs the body with the instance's puzzle, whatever its size.
macro_rules! with_puzzle {
    ($instance:expr, |$puzzle:ident| $body:expr) => {
        match &$instance.puzzle() {
            permute_puzzle::AnySize::Small($puzzle) => $body,
            permute_puzzle::AnySize::Medium($puzzle) => $body,
            permute_puzzle::AnySize::Large($puzzle) => $body,
        }
    };
}
pub(crate) use with_puzzle;

/// The puzzle of an instance with few places. Searching one size alone keeps the tests quick to build.
fn small(instance: &Instance) -> permute_puzzle::Permute<permute_puzzle::Inline<2>> {
    match instance.puzzle() {
        permute_puzzle::AnySize::Small(puzzle) => puzzle,
        _ => panic!("it has more than 32 places"),
    }
}

fn instance(text: &str) -> Instance {
    Instance::new(Definition::read(text).unwrap()).unwrap()
}
