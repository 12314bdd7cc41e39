//! The `puzzle` binary: one line a puzzle, and an adapter beside this file for each one's flags.

mod blocks;
mod grid;
mod hanoi;
mod hints;
mod list;
mod permute;
mod pots;
mod route;
mod sokoban;
mod tiles;
mod whole;

use std::process::ExitCode;

use puzzle_search::cli::Program;
use puzzle_search::cli::clap::Command;

fn main() -> ExitCode {
    let command = Command::new("puzzle")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solve a puzzle in the fewest moves, count its states and draw its graph")
        .override_usage("puzzle <NAME> [VERB] [INSTANCE...] [FLAGS]")
        .after_help("`puzzle <NAME> --help` has the verbs, the flags and examples.");
    Program::new(command)
        .adapter::<pots::Flags>("pots")
        .adapter::<tiles::Flags>("tiles")
        .adapter::<hanoi::Flags>("hanoi")
        .adapter::<blocks::RushFlags>("rush")
        .adapter::<blocks::KlotskiFlags>("klotski")
        .adapter::<permute::Flags>("permute")
        .adapter::<grid::Flags>("grid")
        .adapter::<sokoban::Flags>("sokoban")
        .adapter::<route::Flags>("route")
        .run()
}
