//! The flags of `puzzle rush` and `puzzle klotski`.

use puzzle_search::blocks::{Blocks, Metric};
use puzzle_search::cli::{Adapter, Error, Request, clap};

use crate::list::{List, numbers};

const RUSH_HELP: &str = "\
The instance is the board, as one string or as rows: a letter a vehicle, o or . for an empty cell
and x for a wall. The red car is X if there is one, else A, and must reach the right edge.

Examples:
  puzzle rush ooBoCCooBoooAABoooDDDooEoooooEoooooE
  puzzle rush ..B.CC/..B.../AAB.../DDD..E/.....E/.....E --metric step";

const KLOTSKI_HELP: &str = "\
The instance is the rows, split by / or line breaks: a letter a piece and . for an empty cell.
Piece A must reach the bottom middle.

Examples:
  puzzle klotski BAAC/BAAC/DEEF/DGHF/I..J
  puzzle klotski census BAAC/BAAC/DEEF/DGHF/I..J --metric step
  puzzle klotski AB/C. --goal 2,2";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Unit {
    Piece,
    Slide,
    Step,
}

impl From<Unit> for Metric {
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Piece => Self::Piece,
            Unit::Slide => Self::Slide,
            Unit::Step => Self::Step,
        }
    }
}

/// Rush Hour: drive the red car out of the jam
#[derive(clap::Args)]
#[command(after_help = RUSH_HELP, next_help_heading = "Rush Hour")]
pub(crate) struct RushFlags {
    /// One move is a slide of any distance (piece is the same), or a step of one cell
    #[arg(long, default_value = "slide", ignore_case = true)]
    metric: Unit,
}

impl Adapter for RushFlags {
    type Puzzle = Blocks;

    fn load(&self, request: &Request<'_>) -> Result<Blocks, Error> {
        Ok(Blocks::rush(request.text())?.with_metric(self.metric.into()))
    }
}

/// Klotski and other sliding blocks
#[derive(clap::Args)]
#[command(after_help = KLOTSKI_HELP, next_help_heading = "Klotski")]
pub(crate) struct KlotskiFlags {
    /// One move is any trip of one piece, a straight slide, or a step of one cell
    #[arg(long, default_value = "piece", ignore_case = true)]
    metric: Unit,
    /// Where the top left cell of A must go, counted from 1
    #[arg(long, value_name = "ROW,COLUMN", value_parser = numbers::<usize>)]
    goal: Option<List<usize>>,
}

impl Adapter for KlotskiFlags {
    type Puzzle = Blocks;

    fn load(&self, request: &Request<'_>) -> Result<Blocks, Error> {
        let blocks = Blocks::klotski(request.text())?.with_metric(self.metric.into());
        match self.goal.as_ref().map(List::as_ref) {
            None => Ok(blocks),
            Some(&[row, column]) => Ok(blocks.with_goal(row, column)?),
            Some(_) => Err(Error::new("--goal needs a row and a column, as in 4,2")),
        }
    }
}
