//! The flags of `puzzle permute`.

use std::io::Read;
use std::path::PathBuf;

use puzzle_search::cli::{Adapter, AnyPuzzle, Error, Request, clap};
use puzzle_search::permute::{AnySize, Definition, Inline, Instance, Metric, Permute};

const HELP: &str = "\
--file is the definition: a .tws file of twsearch or ksolve, or a line a move in cycle notation,
such as `X = (1 4)(2 3)`. With --batch, each line of stdin is a scramble.

Examples:
  puzzle permute --file 3x3x3.tws --scramble \"R U2 F' L D\"
  puzzle permute --file spin.txt --start '3 1 2 6 5 4'
  puzzle permute census --file 2x2x2.tws --moves U,R,F --metric quarter";

/// Cubes, Top-Spin and other permutation puzzles, from a definition
#[derive(clap::Args)]
#[command(after_help = HELP, next_help_heading = "Permute")]
pub(crate) struct Flags {
    /// Start from the solved puzzle after these moves
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["start", "position", "batch"])]
    scramble: Option<String>,
    /// For cycle notation: the piece in each place; equal names are identical pieces
    #[arg(long, value_name = "PIECES", conflicts_with_all = ["position", "batch"])]
    start: Option<String>,
    /// For cycle notation: where the pieces belong [default: in sorted order]
    #[arg(long, value_name = "PIECES")]
    goal: Option<String>,
    /// Start from the position in a .scr file of twsearch
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    position: Option<PathBuf>,
    /// Only these moves and their powers
    #[arg(long, value_name = "U,R,F")]
    moves: Option<String>,
    /// Whether any power of a move is one move, or only it and its inverse
    #[arg(long, value_name = "half|quarter", default_value = "half")]
    metric: Metric,
    /// The puzzle that the definition and the flags give, once they are read.
    #[arg(skip)]
    instance: Option<Instance>,
}

/// Reads a little more than a definition may take, so that a longer one is refused.
fn read_all(input: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    input.take(Definition::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Error::new)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Adapter for Flags {
    type Puzzle = Permute<Inline<2>>;

    fn has_rules_file(&self) -> bool {
        true
    }

    fn read_rules(&mut self, request: &Request<'_>) -> Result<(), Error> {
        let mut definition = Definition::read(&read_all(request.input()?)?)?
            .with_pieces(self.start.as_deref(), self.goal.as_deref())?
            .with_metric(self.metric);
        let rotations = Vec::from_iter(definition.rotations()).join(" ");
        if let Some(moves) = &self.moves {
            definition = definition.with_moves(moves)?;
        } else if !rotations.is_empty() {
            request.note(format!("by their names, these are rotations and not moves: {rotations}"));
        }
        let mut instance = Instance::new(definition)?;
        if let Some(scramble) = &self.scramble {
            instance = instance.scrambled(scramble)?;
        }
        if let Some(path) = &self.position {
            let position = instance.with_position(&read_all(request.open(path)?)?);
            instance =
                position.map_err(|fault| Error::new(format!("{}: {fault}", path.display())))?;
        }
        if self.start.is_some() && self.goal.is_none() && !instance.has_distinct_pieces() {
            request.note(format!("some pieces are identical, and the goal is {}", instance.goal()));
        }
        if !request.needs_goal() {
            request.note(describe_group(&instance));
        }
        self.instance = Some(instance);
        Ok(())
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn load_large(&self, request: &Request<'_>) -> Result<Option<AnyPuzzle>, Error> {
        Ok(match self.puzzle(request)? {
            AnySize::Small(_) => None,
            AnySize::Medium(puzzle) => Some(AnyPuzzle::new(puzzle)),
            AnySize::Large(puzzle) => Some(AnyPuzzle::new(puzzle)),
        })
    }

    fn load(&self, request: &Request<'_>) -> Result<Self::Puzzle, Error> {
        match self.puzzle(request)? {
            AnySize::Small(puzzle) => Ok(puzzle),
            _ => unreachable!("`load_large` takes the other sizes"),
        }
    }
}

impl Flags {
    fn puzzle(&self, request: &Request<'_>) -> Result<AnySize, Error> {
        let instance = self.instance.as_ref().expect("the rules are read before any instance");
        let has_start = self.scramble.is_some()
            || self.start.is_some()
            || self.position.is_some()
            || !request.text().is_empty();
        let instance = match request.take_start() {
            Some(label) => instance.with_state(label)?,
            None if request.needs_start() && !has_start => {
                return Err(Error::new(
                    "give the start with --scramble, --start or --position, or scrambles on stdin with --batch",
                ));
            }
            None => instance.scrambled(request.text())?,
        };
        Ok(instance.puzzle())
    }
}

fn describe_group(instance: &Instance) -> String {
    match instance.group_order() {
        Some(order) if instance.has_distinct_pieces() => format!("the group has order {order}"),
        Some(order) => {
            format!("the group has order {order}; pieces that look alike may leave fewer states")
        }
        None => "the group is too large to find its order at once".to_owned(),
    }
}
