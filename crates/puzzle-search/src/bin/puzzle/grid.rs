//! The flags of `puzzle grid`.

use std::path::PathBuf;

use puzzle_search::cli::{Adapter, Batch, Error, Request, clap};
use puzzle_search::grid::{
    self, Amount, Cell, Diagonal, Grid, Legend, MAX_BYTES, Numbers, Options, Scenarios,
};

use crate::whole;

const HELP: &str = "\
The instance is a map, from --file or stdin: a maze with # for a wall, a space or . for floor, and
S and E (or S and G, or A and B) for its ends; a Pacman layout; a Moving AI map; or a grid of numbers.
A cell is X,Y: its column and row, from 0 at the top left.

Examples:
  puzzle grid --file maze.txt
  puzzle grid --file maze.txt --strategy astar -o path.svg
  puzzle grid --file cells.csv --numbers wall --from 0,0 --to 9,9 --diagonal clear
  puzzle grid --file arena.map --scenarios arena.map.scen";

/// The best path through a maze, a game map or a grid of numbers
#[derive(clap::Args)]
#[command(after_help = HELP, next_help_heading = "Grid")]
pub(crate) struct Flags {
    /// Where to start; repeat it to leave from the best of several [default: as the map marks]
    #[arg(long, value_name = "X,Y", value_parser = grid::cell, allow_hyphen_values = true)]
    from: Vec<Cell>,
    /// Where to go; repeat it to reach the nearest of several [default: as the map marks]
    #[arg(long, value_name = "X,Y", value_parser = grid::cell, allow_hyphen_values = true)]
    to: Vec<Cell>,
    /// What characters mean, where they are not the usual ones: 'wall=#%,floor=. ,start=S,goal=E'
    #[arg(long)]
    legend: Option<Legend>,
    /// Each number is the cost of entering its cell; or all but 0 are walls; or all but 0 are floor
    #[arg(long, value_name = "cost|wall|floor")]
    numbers: Option<Numbers>,
    /// Diagonal steps, at √2: none; where both cells beside them are free; or past corners too
    /// [default: clear for a Moving AI map, else never]
    #[arg(long, value_name = "never|clear|cut")]
    diagonal: Option<Diagonal>,
    /// Add this for each quarter turn; the first step may go any way
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    turn_cost: Option<Amount>,
    /// Visit every goal, in any order
    #[arg(long)]
    all_goals: bool,
    /// If no goal can be reached, go as near as possible
    #[arg(long)]
    nearest: bool,
    /// Answer each line of a Moving AI .scen file, with its least cost
    #[arg(long, value_name = "FILE")]
    scenarios: Option<PathBuf>,
}

impl Flags {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.from.clone_from(&self.from);
        options.to.clone_from(&self.to);
        options.legend = self.legend.clone().unwrap_or_default();
        options.numbers = self.numbers;
        options.diagonal = self.diagonal;
        options.turn_cost = self.turn_cost;
        options.all_goals = self.all_goals;
        options.nearest = self.nearest;
        options
    }
}

fn map(request: &Request<'_>) -> Result<String, Error> {
    let text = whole::text(request.input()?, "the map", MAX_BYTES, request)?;
    // A cell takes a byte of text at least, and one more once it has been read.
    request.reserve(text.len() as u64)?;
    Ok(text)
}

fn noted(grid: Grid, request: &Request<'_>) -> Grid {
    grid.notes().iter().for_each(|note| request.note(note));
    grid
}

impl Adapter for Flags {
    type Puzzle = Grid;

    fn streams_input(&self) -> bool {
        true
    }

    fn load(&self, request: &Request<'_>) -> Result<Grid, Error> {
        let grid = Grid::new(&map(request)?, &self.options())?;
        if request.needs_goal() {
            grid.require_goal()?;
        }
        Ok(noted(grid, request))
    }

    fn batch_flag(&self) -> Option<&'static str> {
        self.scenarios.as_ref().map(|_| "--scenarios")
    }

    fn load_batch(&self, request: &Request<'_>) -> Result<Batch<'_, Grid>, Error> {
        let Some(path) = &self.scenarios else {
            return Err(Error::new("for many questions about one map, give --scenarios FILE"));
        };
        let list = whole::text(request.open(path)?, "the scenarios", MAX_BYTES, request)?;
        let scenarios = Scenarios::new(&map(request)?, &list, &self.options())?;
        let lines = scenarios.list().iter().map(|scenario| scenario.line).collect();
        let batch = Batch::new(lines, move |index, request| {
            Ok(noted(scenarios.grid(&scenarios.list()[index])?, request))
        });
        Ok(batch.printing_costs_alone())
    }
}
