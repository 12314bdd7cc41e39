//! Makes the built-in puzzles from arguments that the Python side has put in one form.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::str::FromStr;

use puzzle_search::blocks::{Blocks, Metric};
use puzzle_search::grid::{Amount, Cell, Grid};
use puzzle_search::hanoi::Hanoi;
use puzzle_search::pots::{Cost, Pots};
use puzzle_search::route::{EdgeList, Format, Route};
use puzzle_search::sokoban::{Collection, Sokoban};
use puzzle_search::text::InputError;
use puzzle_search::tiles::{Board, Heuristic, Size, Tiles};
use puzzle_search::{Search, from_fn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::Failure;
use crate::options::{Options, choice};
use crate::rules::Compiled;
use crate::run::detached;

const METRICS: [(&str, Metric); 3] =
    [("piece", Metric::Piece), ("slide", Metric::Slide), ("step", Metric::Step)];

/// What pots must come to hold: one of them, each, and all together.
type PotsGoal = (Option<u64>, Option<Vec<Option<u32>>>, Option<u64>);

#[pyfunction]
pub(crate) fn pots(
    sizes: Vec<u32>,
    start: Option<Vec<u32>>,
    wanted: PotsGoal,
    tap: bool,
    drain: bool,
    forbid: Vec<Vec<u32>>,
    cost: &str,
) -> Result<Compiled, Failure> {
    let (target, goal, total) = wanted;
    let pots = target.into_iter().try_fold(Pots::new(&sizes)?, Pots::with_target)?;
    let pots = total.into_iter().try_fold(pots, Pots::with_total)?;
    let pots = goal.as_deref().into_iter().try_fold(pots, Pots::with_goal)?;
    let pots = start.as_deref().into_iter().try_fold(pots, Pots::with_start)?;
    let pots = forbid.iter().map(Vec::as_slice).try_fold(pots, Pots::forbidding)?;
    let pots = if tap { pots } else { pots.without_tap() };
    let pots = if drain { pots } else { pots.without_drain() };
    let cost = choice("cost", cost, &[("moves", Cost::Moves), ("litres", Cost::Litres)])?;
    Ok(Compiled::new(pots.with_cost(cost), Vec::new()))
}

#[pyfunction]
pub(crate) fn tiles(
    board: &str,
    size: Option<(usize, usize)>,
    goal: &str,
    heuristic: &str,
) -> Result<Compiled, Failure> {
    let heuristics = [
        ("none", Heuristic::None),
        ("misplaced", Heuristic::Misplaced),
        ("manhattan", Heuristic::Manhattan),
        ("best", Heuristic::Best),
    ];
    let start = read_board(board, size)?;
    let goal = match Board::named_goals(start.size()).find(|(name, _)| *name == goal) {
        Some((_, goal)) => goal,
        None => Board::read(goal, Some(start.size())).map_err(|fault| {
            let message = format!("goal is blank-last, blank-first, snail or a board, but {fault}");
            PyValueError::new_err(message)
        })?,
    };
    let tiles = Tiles::new(&start).with_goal(&goal)?;
    Ok(Compiled::new(
        tiles.with_heuristic(choice("heuristic", heuristic, &heuristics)?),
        Vec::new(),
    ))
}

fn read_board(board: &str, size: Option<(usize, usize)>) -> Result<Board, Failure> {
    Ok(Board::read(board, size.map(|(rows, columns)| Size::new(rows, columns)).transpose()?)?)
}

/// The rows and columns of a board.
#[pyfunction]
pub(crate) fn tiles_size(
    board: &str,
    size: Option<(usize, usize)>,
) -> Result<(usize, usize), Failure> {
    let size = read_board(board, size)?.size();
    Ok((size.rows(), size.columns()))
}

#[pyfunction]
pub(crate) fn hanoi(
    disks: usize,
    pegs: usize,
    start: Option<Vec<u8>>,
    goal: Option<Vec<u8>>,
) -> Result<Compiled, Failure> {
    let hanoi =
        start.as_deref().into_iter().try_fold(Hanoi::new(pegs, disks)?, Hanoi::with_start)?;
    Ok(Compiled::new(goal.as_deref().into_iter().try_fold(hanoi, Hanoi::with_goal)?, Vec::new()))
}

fn measured(blocks: Blocks, metric: &str) -> Result<Compiled, Failure> {
    let notes = blocks.notes().to_vec();
    Ok(Compiled::new(blocks.with_metric(choice("metric", metric, &METRICS)?), notes))
}

#[pyfunction]
pub(crate) fn rush(board: &str, piece: Option<&str>, metric: &str) -> Result<Compiled, Failure> {
    measured(piece.map_or_else(|| Blocks::rush(board), |it| Blocks::rush_for(board, it))?, metric)
}

#[derive(FromPyObject)]
pub(crate) enum KlotskiGoal {
    Board(String),
    Place(usize, usize),
}

#[pyfunction]
pub(crate) fn klotski(
    board: &str,
    piece: Option<&str>,
    goal: Option<KlotskiGoal>,
    metric: &str,
) -> Result<Compiled, Failure> {
    let start =
        || piece.map_or_else(|| Blocks::klotski(board), |it| Blocks::klotski_for(board, it));
    let blocks = match goal {
        None => start(),
        Some(KlotskiGoal::Place(row, column)) => start()?.with_goal(row, column),
        Some(KlotskiGoal::Board(goal)) => Blocks::klotski_between(board, &goal, piece),
    };
    measured(blocks?, metric)
}

/// The legend, what numbers mean, and the rule for diagonal steps.
type GridWords = (Option<String>, Option<String>, Option<String>);
type Cells = Vec<(u16, u16)>;

#[pyfunction]
pub(crate) fn grid(
    text: &str,
    ends: (Cells, Cells),
    words: GridWords,
    turn_cost: Option<f64>,
    all_goals: bool,
    nearest: bool,
) -> Result<Compiled, Failure> {
    let cells = |pairs: Cells| pairs.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
    let (legend, numbers, diagonal) = words;
    let mut options = puzzle_search::grid::Options::default();
    options.from = cells(ends.0);
    options.to = cells(ends.1);
    options.legend = parsed("legend", legend)?.unwrap_or_default();
    options.numbers = parsed("numbers", numbers)?;
    options.diagonal = parsed("diagonal", diagonal)?;
    options.turn_cost = turn_cost.map(Amount::try_from).transpose()?;
    options.all_goals = all_goals;
    options.nearest = nearest;
    let grid = Grid::new(text, &options)?;
    let notes = grid.notes().to_vec();
    Ok(Compiled::new(grid, notes))
}

#[pyfunction]
pub(crate) fn sokoban(
    text: &str,
    level: Option<&str>,
    metric: String,
) -> Result<Compiled, Failure> {
    let collection: Collection = text.parse()?;
    let metric = parsed("metric", Some(metric))?.unwrap_or_default();
    Ok(Compiled::new(Sokoban::new(collection.choose(level)?, metric)?, Vec::new()))
}

/// The value of the keyword `name`, read as the command line reads its flag.
fn parsed<T: FromStr<Err = InputError>>(name: &str, text: Option<String>) -> PyResult<Option<T>> {
    let value = text.as_deref().map(str::parse).transpose();
    value.map_err(|fault| PyValueError::new_err(format!("{name}: {fault}")))
}

/// A table as text, or the file that holds it.
#[derive(FromPyObject)]
pub(crate) enum Table {
    Text(String),
    File(PathBuf),
}

impl Table {
    fn open(&self) -> PyResult<Box<dyn BufRead + '_>> {
        Ok(match self {
            Self::Text(text) => Box::new(text.as_bytes()),
            Self::File(path) => Box::new(BufReader::new(File::open(path).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
            })?)),
        })
    }
}

/// A file of edges, and how to read it: its columns, its separator, and whether it is directed.
type EdgeFile = (PathBuf, Option<String>, Option<String>, bool);

#[pyfunction]
pub(crate) fn route(
    py: Python<'_>,
    edges: EdgeFile,
    starts: Vec<String>,
    goals: Vec<String>,
    estimates: Option<Table>,
    positions: Option<Table>,
) -> Result<Compiled, Failure> {
    let (path, columns, separator, directed) = edges;
    let mut format = Format::default();
    format.columns = parsed("columns", columns)?;
    format.separator = parsed("separator", separator)?;
    let options = Options::default();
    let route = detached(py, &options.cancel, || {
        // There is no puzzle yet, but reading a long list must hear Ctrl-C and leave some memory.
        let watch = Search::new(&from_fn((), |()| [(); 0])).cancelled_by(&options.cancel).watch();
        let reserve = |bytes| Ok(watch.check().and_then(|()| watch.reserve(bytes))?);
        let list = EdgeList::read_as::<Failure>(Table::File(path).open()?, &format, &reserve)?;
        let list = if directed { list.directed() } else { list };
        let places = |names: &[String]| -> Result<Vec<_>, _> {
            names.iter().map(|name| list.place(name)).collect()
        };
        let from = places(&starts)?;
        let to = places(&goals)?;
        let mut route = Route::new(list, &from, &to, &reserve)?;
        if let Some(positions) = &positions {
            route = route.with_positions(positions.open()?, &reserve)?;
        }
        let Some(estimates) = &estimates else { return Ok(route) };
        route.with_estimates(estimates.open()?, &reserve, |route| {
            Ok(options.search(route).distances_to_goal()?.iter().collect())
        })
    })?;
    let notes = route.notes().to_vec();
    Ok(Compiled::new(route, notes))
}
