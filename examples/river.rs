//! Missionaries and cannibals in three methods, with the whole command line from one call.
//!
//! Try `cargo run --example river`, then add `-- 5 5 3 --count`, `-- graph` or `-- --help`.

use std::process::ExitCode;

use puzzle_search::text::{InputError, Text};
use puzzle_search::{Puzzle, cli};

struct River {
    missionaries: u8,
    cannibals: u8,
    seats: u8,
}

/// Who is on the near bank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Bank {
    missionaries: u8,
    cannibals: u8,
    boat: bool,
}

fn safe(missionaries: u8, cannibals: u8) -> bool {
    missionaries == 0 || missionaries >= cannibals
}

impl Puzzle for River {
    type State = Bank;
    /// The missionaries and the cannibals in the boat.
    type Move = (u8, u8);

    fn start(&self) -> Bank {
        Bank { missionaries: self.missionaries, cannibals: self.cannibals, boat: true }
    }

    fn moves(&self, near: &Bank, emit: &mut impl FnMut((u8, u8), Bank)) {
        let across = |(m, c)| (self.missionaries - m, self.cannibals - c);
        let here = (near.missionaries, near.cannibals);
        let by_the_boat = if near.boat { here } else { across(here) };
        for m in 0..=by_the_boat.0.min(self.seats) {
            for c in 0..=by_the_boat.1.min(self.seats - m) {
                let left = (by_the_boat.0 - m, by_the_boat.1 - c);
                let landed = across(left);
                if m + c > 0 && safe(m, c) && safe(left.0, left.1) && safe(landed.0, landed.1) {
                    let (missionaries, cannibals) = if near.boat { left } else { landed };
                    emit((m, c), Bank { missionaries, cannibals, boat: !near.boat });
                }
            }
        }
    }

    fn is_goal(&self, near: &Bank) -> bool {
        near.missionaries == 0 && near.cannibals == 0
    }
}

fn main() -> ExitCode {
    cli::run_with(|text| match Text::new(text)?.numbers()?[..] {
        [] => Ok(River { missionaries: 3, cannibals: 3, seats: 2 }),
        [missionaries, cannibals, seats] => Ok(River { missionaries, cannibals, seats }),
        _ => Err(InputError::new("expected missionaries, cannibals and seats, as in 3 3 2")),
    })
}
