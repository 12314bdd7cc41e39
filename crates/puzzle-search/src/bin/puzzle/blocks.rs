//! The flags of `puzzle rush` and `puzzle klotski`.

use puzzle_search::blocks::{Blocks, Metric};
use puzzle_search::cli::{Adapter, Error, Request, clap};

use puzzle_search::text::Text;

use crate::hints;

const RUSH_HELP: &str = "\
The instance is the board, as one string or as rows: a letter a vehicle, o or . for an empty cell
and x or # for a wall. The red car must reach the right edge.

Examples:
  puzzle rush ooBoCCooBoooAABoooDDDooEoooooEoooooE
  puzzle rush ..B.CC/..B.../AAB.../DDD..E/.....E/.....E --metric step";

const KLOTSKI_HELP: &str = "\
The instance is the rows, split by / or line breaks: a letter or number a piece, . for an empty
cell and x or # for a wall. Piece A must reach the bottom middle.

Examples:
  puzzle klotski BAAC/BAAC/DEEF/DGHF/I..J
  puzzle klotski census BAAC/BAAC/DEEF/DGHF/I..J --metric step
  puzzle klotski AB/C. --goal 2,2
  puzzle klotski ABBC/DBBE/.... --piece B
  puzzle klotski AB/.. --goal BA/..";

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
    /// The red car [default: X if there is one, else A]
    #[arg(long, value_name = "LETTER")]
    piece: Option<String>,
}

impl Adapter for RushFlags {
    type Puzzle = Blocks;

    fn load(&self, request: &Request<'_>) -> Result<Blocks, Error> {
        let blocks = match &self.piece {
            Some(piece) => Blocks::rush_for(request.untrimmed_text(), piece)?,
            None => Blocks::rush(request.untrimmed_text())?,
        };
        blocks.notes().iter().for_each(|note| request.note_once(note));
        Ok(blocks.with_metric(self.metric.into()))
    }
}

/// Klotski and other sliding blocks
#[derive(clap::Args)]
#[command(after_help = KLOTSKI_HELP, next_help_heading = "Klotski")]
pub(crate) struct KlotskiFlags {
    /// One move is any trip of one piece, a straight slide, or a step of one cell
    #[arg(long, default_value = "piece", ignore_case = true)]
    metric: Unit,
    /// The piece that must reach the goal [default: A]
    #[arg(long, value_name = "LETTER")]
    piece: Option<String>,
    /// Where the top left corner of the box around that piece must go, counted from 1; or a whole board
    #[arg(long, value_name = "ROW,COLUMN|BOARD", value_parser = goal)]
    goal: Option<Goal>,
}

#[derive(Clone)]
enum Goal {
    Place { row: usize, column: usize },
    Board(String),
}

fn goal(input: &str) -> Result<Goal, &'static str> {
    let Ok(text) = Text::new(input) else { return Ok(Goal::Board(input.to_owned())) };
    // `110/220` is a board of numbered pieces.
    let is_drawn = text.rows().count() > 1 && text.words().iter().any(|word| word.text.len() > 1);
    match text.numbers().as_deref() {
        Ok(&[row, column]) if !is_drawn => Ok(Goal::Place { row, column }),
        Ok([_] | [_, _, _]) if input.len() < 9 && !is_drawn => {
            Err("expected a row and a column, as in 4,2, or a board")
        }
        _ => Ok(Goal::Board(input.to_owned())),
    }
}

impl Adapter for KlotskiFlags {
    type Puzzle = Blocks;

    fn load(&self, request: &Request<'_>) -> Result<Blocks, Error> {
        let text = request.untrimmed_text();
        let piece = self.piece.as_deref();
        let start =
            || piece.map_or_else(|| Blocks::klotski(text), |p| Blocks::klotski_for(text, p));
        let blocks = match &self.goal {
            None => start(),
            Some(Goal::Place { row, column }) => start().and_then(|b| b.with_goal(*row, *column)),
            Some(Goal::Board(goal)) => Blocks::klotski_between(text, goal, piece),
        };
        let blocks = blocks.map_err(|fault| hints::added_to(fault, text))?;
        // A maze from A to B may be a board too, but only with dots for its floor.
        match text.contains('#').then(|| hints::other_command(text)).flatten() {
            Some(hint) if text.contains('.') => request.note_once(hint),
            Some(hint) => return Err(Error::new(format!("the board has no empty cell; {hint}"))),
            None => {}
        }
        blocks.notes().iter().for_each(|note| request.note_once(note));
        Ok(blocks.with_metric(self.metric.into()))
    }
}
