//! The flags of `puzzle route`.

use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use puzzle_search::Puzzle;
use puzzle_search::cli::{Adapter, Error, Request, clap};
use puzzle_search::route::{Columns, EdgeList, Format, Place, Route, Separator};
use puzzle_search::text::InputError;

use crate::hints;

const HELP: &str = "\
The instance is a list of edges, from --file or stdin: a line of from,to,cost or of from,to, split
by commas, semicolons, tabs, bars or spaces. A DIMACS .gr file is read too.

Examples:
  puzzle route --file roads.csv --from Arad --to Bucharest
  puzzle route --file roads.csv --from Arad --to Bucharest --estimates straight.csv
  puzzle route graph --file roads.csv --from Arad --to Bucharest -o roads.svg";

/// The cheapest route through a graph of your own
#[derive(clap::Args)]
#[command(after_help = HELP, next_help_heading = "Route")]
pub(crate) struct Flags {
    /// Where to start; repeat it to leave from the best of several
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    from: Vec<String>,
    /// Where to go; repeat it to reach the nearest of several
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    to: Vec<String>,
    /// Edges go from their first place to their second only
    #[arg(long)]
    directed: bool,
    /// The heuristic: lines of name,estimate
    #[arg(long, value_name = "FILE")]
    estimates: Option<PathBuf>,
    /// Where the places lie in a picture: lines of name,x,y
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// The columns of the edges, by title or by number from 1
    #[arg(long, value_name = "FROM,TO[,COST]")]
    columns: Option<Columns>,
    /// What splits a line of the edges: comma, semicolon, tab, space or bar
    #[arg(long, value_name = "NAME")]
    separator: Option<Separator>,
}

/// Keeps a fault in the estimates or the positions apart from a limit, so that it can name its file.
enum FileError {
    Input(InputError),
    Other(Error),
}

impl From<InputError> for FileError {
    fn from(fault: InputError) -> Self {
        Self::Input(fault)
    }
}

impl FileError {
    fn naming(self, path: &Path) -> Error {
        match self {
            Self::Input(fault) => Error::new(format!("{}: {fault}", path.display())),
            Self::Other(error) => error,
        }
    }
}

fn with_estimates(route: Route, path: &Path, request: &Request<'_>) -> Result<Route, Error> {
    let reserve = |bytes| request.reserve(bytes).map_err(FileError::Other);
    // The user's depth limit is about the solution, not about the estimates.
    let remaining =
        |route: &Route| match request.search(route).max_depth(u64::MAX).distances_to_goal() {
            Ok(distances) => Ok(distances.iter().collect()),
            Err(error) => Err(FileError::Other(error.into())),
        };
    route
        .with_estimates(request.open(path)?, &reserve, remaining)
        .map_err(|error| error.naming(path))
}

fn with_positions(route: Route, path: &Path, request: &Request<'_>) -> Result<Route, Error> {
    let reserve = |bytes| request.reserve(bytes).map_err(FileError::Other);
    route.with_positions(request.open(path)?, &reserve).map_err(|error| error.naming(path))
}

fn places(list: &EdgeList, names: &[String]) -> Result<Vec<Place>, InputError> {
    names.iter().map(|name| list.place(name)).collect()
}

impl Flags {
    fn route(&self, input: impl BufRead, request: &Request<'_>) -> Result<Route, Error> {
        if request.needs_goal() && (self.from.is_empty() || self.to.is_empty()) {
            return Err(Error::new("a route needs --from NAME and --to NAME"));
        }
        let reserve = |bytes| request.reserve(bytes);
        let mut format = Format::default();
        format.columns.clone_from(&self.columns);
        format.separator = self.separator;
        let list = EdgeList::read_as(input, &format, &reserve)?;
        let list = if self.directed { list.directed() } else { list };
        let from = places(&list, &self.from)?;
        let to = places(&list, &self.to)?;
        let mut route = Route::new(list, &from, &to, &reserve)?;
        if let Some(path) = &self.estimates {
            route = with_estimates(route, path, request)?;
        }
        if let Some(path) = &self.positions {
            route = with_positions(route, path, request)?;
        }
        route.notes().iter().for_each(|note| request.note(note));
        if from.is_empty() {
            let start = route.state_label(&route.start());
            request.note(format!("the start is {start}, the first place; --from names another"));
        }
        Ok(route)
    }
}

impl Adapter for Flags {
    type Puzzle = Route;

    fn streams_input(&self) -> bool {
        true
    }

    fn load(&self, request: &Request<'_>) -> Result<Route, Error> {
        let mut input = request.input()?;
        let head = hints::head(&mut input)?;
        let route = self.route(head.chain(input), request);
        route.map_err(|error| hints::added_to(error, &String::from_utf8_lossy(&head)))
    }
}
