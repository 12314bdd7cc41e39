//! The judge's program for POJ 3414: `echo 3 5 4 | cargo run --example pots`.
//!
//! To compile soon, it uses only three of the project's crates. A program that depends on
//! `puzzle-search` has the same items as `puzzle_search::{Outcome, Search, pots::Pots, text}`.

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::ExitCode;

use pots_puzzle::Pots;
use search_core::text;
use search_runner::{Outcome, Search};

fn solve() -> Result<ExitCode, Box<dyn Error>> {
    let pots: Pots = io::read_to_string(io::stdin().take(text::MAX_BYTES as u64 + 1))?.parse()?;
    let mut out = BufWriter::new(io::stdout().lock());
    match Search::new(&pots).solve()? {
        Outcome::Solved(solution) => {
            writeln!(out, "{}", solution.moves.len())?;
            solution.moves.iter().try_for_each(|step| writeln!(out, "{step}"))?;
        }
        Outcome::Impossible(_) => writeln!(out, "impossible")?,
        Outcome::GaveUp(limit) => {
            eprintln!("{limit}");
            return Ok(ExitCode::from(3));
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    solve().unwrap_or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        _ => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    })
}
