//! The flags of `puzzle sokoban`.

use puzzle_search::cli::{Adapter, Batch, Error, Request, Total, clap};
use puzzle_search::sokoban::{Collection, MAX_BYTES, Metric, Sokoban, pushes, steps};

use crate::whole;

const HELP: &str = "\
The instance is a level or a collection, from --file or stdin, as text (.xsb, .sok, .txt) or as .slc:
# is a wall, @ the player, $ a box and . a goal; * is a box and + the player on a goal. The moves,
joined, are the solution in LURD.

Examples:
  puzzle sokoban --file level.xsb
  puzzle sokoban --file microban.xsb --level 12 --metric move
  puzzle sokoban --file microban.xsb --batch --length --timeout 10s
  puzzle sokoban check --file level.xsb --answer lurd.txt";

/// Sokoban: push every box onto a goal
#[derive(clap::Args)]
#[command(after_help = HELP, next_help_heading = "Sokoban")]
pub(crate) struct Flags {
    /// Which level of a collection, counted from 1; --batch answers all
    #[arg(long, value_name = "N|TITLE")]
    level: Option<String>,
    /// What is least: the pushes, or the player's moves
    #[arg(long, value_name = "push|move", default_value = "push")]
    metric: Metric,
}

fn collection(request: &Request<'_>) -> Result<Collection, Error> {
    Ok(whole::text(request.input()?, "the levels", MAX_BYTES, request)?.parse()?)
}

impl Adapter for Flags {
    type Puzzle = Sokoban;

    const TOTALS: &[Total] =
        &[Total { name: "pushes", of_move: pushes }, Total { name: "steps", of_move: steps }];

    fn streams_input(&self) -> bool {
        true
    }

    fn load(&self, request: &Request<'_>) -> Result<Sokoban, Error> {
        let collection = collection(request)?;
        let level = collection.choose(self.level.as_deref())?;
        // A number is a place in the file, which need not be the number that a title has.
        if let Some((name, title)) = self.level.as_ref().zip(level.title())
            && name.parse::<usize>().is_ok()
            && name != title
        {
            request.note(format!("level {name} has the title `{}`", title.escape_debug()));
        }
        Ok(Sokoban::new(level, self.metric)?)
    }

    fn load_batch(&self, request: &Request<'_>) -> Result<Batch<'_, Sokoban>, Error> {
        if self.level.is_some() {
            return Err(Error::new("--batch answers every level, so it does not go with --level"));
        }
        let collection = collection(request)?;
        let lines = collection.levels().iter().map(|level| level.line()).collect();
        Ok(Batch::new(lines, move |index, _| {
            Ok(Sokoban::new(&collection.levels()[index], self.metric)?)
        }))
    }
}
