//! Bridge and torch, a puzzle with costs: `cargo run --example bridge -- 1 2 5 10`.
//!
//! One or two people cross at a time, always with the torch and at the slower one's pace.

use std::process::ExitCode;

use puzzle_search::text::{InputError, Text};
use puzzle_search::{Puzzle, cli};

/// The time that each person takes.
struct Bridge(Vec<u64>);

/// Who and what is over the bridge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Over {
    people: Vec<bool>,
    torch: bool,
}

impl Puzzle for Bridge {
    type State = Over;
    /// Two people by their index; the same one twice goes alone.
    type Move = (usize, usize);

    fn start(&self) -> Over {
        Over { people: vec![false; self.0.len()], torch: false }
    }

    fn moves(&self, from: &Over, emit: &mut impl FnMut((usize, usize), Over)) {
        let by_the_torch = || (0..self.0.len()).filter(|&person| from.people[person] == from.torch);
        for one in by_the_torch() {
            for other in by_the_torch().filter(|&other| other >= one) {
                let mut next = Over { people: from.people.clone(), torch: !from.torch };
                next.people[one] = next.torch;
                next.people[other] = next.torch;
                emit((one, other), next);
            }
        }
    }

    fn is_goal(&self, state: &Over) -> bool {
        !state.people.contains(&false)
    }

    fn cost(&self, _: &Over, &(one, other): &(usize, usize)) -> Option<u64> {
        Some(self.0[one].max(self.0[other]))
    }

    /// People go by their place in the list, since two may take the same time.
    fn move_label(&self, &(one, other): &(usize, usize)) -> String {
        let second = if one == other { String::new() } else { format!(",{}", other + 1) };
        format!("CROSS({}{second})", one + 1)
    }
}

fn main() -> ExitCode {
    cli::run_with(|text| {
        let text = Text::new(text)?;
        match text.rows().count() {
            0 => Ok(Bridge(vec![1, 2, 5, 10])),
            1 if text.words().len() <= 24 => text.numbers().map(Bridge),
            _ => Err(InputError::new(
                "expected up to 24 times on one line, with no counts, as in 1 2 5 10",
            )),
        }
    })
}
