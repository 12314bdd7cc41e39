//! The flags of `puzzle tiles`.

use puzzle_search::cli::{Adapter, Error, Request, clap};
use puzzle_search::tiles::{Board, Size, Tiles};

const HELP: &str = "\
The instance is the tiles row by row, 0 for the blank. Split the rows with / unless it is square.

Examples:
  puzzle tiles 8 6 7 2 5 4 3 0 1
  puzzle tiles 4,1,2/5,0,3 --trace
  puzzle tiles 1 4 2 3 0 5 6 7 8 --goal blank-first";

/// Sliding tiles, from 2x2 to 10x10
#[derive(clap::Args)]
#[command(after_help = HELP, next_help_heading = "Tiles")]
pub(crate) struct Flags {
    /// Rows by columns
    #[arg(long, value_name = "3x4")]
    size: Option<Size>,
    /// blank-last, blank-first or a board
    #[arg(long, default_value = "blank-last")]
    goal: String,
}

impl Adapter for Flags {
    type Puzzle = Tiles;

    fn load(&self, request: &Request<'_>) -> Result<Tiles, Error> {
        let start = Board::read(request.text(), self.size)?;
        let goal = match self.goal.to_lowercase().replace(['_', ' '], "-").as_str() {
            "blank-last" => Board::blank_last(start.size()),
            "blank-first" => Board::blank_first(start.size()),
            _ => Board::read(&self.goal, Some(start.size())).map_err(|fault| {
                Error::new(format!("--goal is blank-last, blank-first or a board, but {fault}"))
            })?,
        };
        Ok(Tiles::new(&start).with_goal(&goal)?)
    }
}
