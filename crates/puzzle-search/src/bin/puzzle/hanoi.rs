//! The flags of `puzzle hanoi`.

use puzzle_search::cli::{Adapter, Error, Request, clap};
use puzzle_search::hanoi::Hanoi;
use puzzle_search::text::Text;

use crate::list::{List, numbers};

const HELP: &str = "\
The instance is the number of disks, to carry from peg 1 to the last peg.

Examples:
  puzzle hanoi 3
  puzzle hanoi 8 --pegs 4 --count
  puzzle hanoi --start 1,1,3 --goal 2,2,2";

/// The Tower of Hanoi, with 3 pegs or more
#[derive(clap::Args)]
#[command(after_help = HELP, next_help_heading = "Hanoi")]
pub(crate) struct Flags {
    /// How many pegs there are
    #[arg(long, value_name = "N", default_value_t = 3)]
    pegs: usize,
    /// Each disk's peg at first, smallest disk first
    #[arg(long, value_name = "1,1,3", value_parser = numbers::<u8>)]
    start: Option<List<u8>>,
    /// Each disk's peg at the end
    #[arg(long, value_name = "3,3,3", value_parser = numbers::<u8>)]
    goal: Option<List<u8>>,
}

impl Flags {
    fn placed_disks(&self) -> Option<usize> {
        self.start.as_ref().or(self.goal.as_ref()).map(|pegs| pegs.as_ref().len())
    }
}

impl Adapter for Flags {
    type Puzzle = Hanoi;

    fn is_complete(&self) -> bool {
        self.placed_disks().is_some()
    }

    fn load(&self, request: &Request<'_>) -> Result<Hanoi, Error> {
        let text = Text::new(request.text())?;
        let expected = |fault| {
            Error::new(format!(
                "expected the number of disks, {fault}; write 5, or 5 --pegs 4, or --start 1,1,3"
            ))
        };
        let numbers = text.numbers().map_err(|fault| expected(format!("but {fault}")))?;
        let names_pegs =
            text.words().iter().filter_map(|w| w.name).any(|n| n.to_lowercase().contains("peg"));
        let disks = match (&numbers[..], self.placed_disks()) {
            _ if names_pegs => return Err(expected("found the pegs".to_owned())),
            (&[disks], _) | (&[], Some(disks)) => disks,
            _ => return Err(expected(format!("found {} numbers", numbers.len()))),
        };
        let hanoi = Hanoi::new(self.pegs, disks)?;
        let hanoi = self.start.iter().map(List::as_ref).try_fold(hanoi, Hanoi::with_start)?;
        Ok(self.goal.iter().map(List::as_ref).try_fold(hanoi, Hanoi::with_goal)?)
    }
}
