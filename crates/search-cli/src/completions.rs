//! Shell completions. The real command reads its verb as a plain word, so clap is given a copy of
//! the command that spells the verbs out.

use std::io::Write;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueEnum};
use clap_complete::Shell;

use crate::args::Verb;
use crate::error::Error;
use crate::terminal::output;

/// Prints the script for a program in which these subcommands are puzzles.
pub(crate) fn print(program: Command, puzzles: &[&str], shell: Shell) -> Result<(), Error> {
    // clap_complete offers the values of a positional argument only in bash and zsh.
    let with_verbs =
        if matches!(shell, Shell::Bash | Shell::Zsh) { verbs_as_values } else { verbs_as_commands };
    let mut program = program.mut_subcommands(|command| {
        if puzzles.contains(&command.get_name()) { with_verbs(command) } else { command }
    });
    // `generate` panics if a write fails, so it writes to memory.
    let name = program.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, name, &mut script);
    let mut out = output::stdout();
    out.write_all(&script).and_then(|()| out.flush()).map_err(Error::write)
}

fn verbs_as_values(puzzle: Command) -> Command {
    let verbs = Verb::value_variants().iter().filter_map(Verb::to_possible_value);
    let offer = |words: Arg| words.hide(false).value_parser(PossibleValuesParser::new(verbs));
    puzzle.mut_arg("words", offer)
}

fn verbs_as_commands(puzzle: Command) -> Command {
    let verbs = Verb::value_variants().iter();
    let verbs = verbs.map(|verb| puzzle.clone().name(verb.name()).about(verb.about()));
    puzzle.clone().subcommands(verbs).disable_help_subcommand(true)
}
