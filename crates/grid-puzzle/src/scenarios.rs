//! Many questions about one map, from a Moving AI `.scen` file.
//!
//! The questions share the map, and tables of distances that are filled once for all of them.

use std::sync::Arc;

use search_core::text::InputError;
use search_core::text::grid::{Cell, Line, lines};

use crate::estimate::Landmarks;
use crate::options::Options;
use crate::rules::{Grid, Marked};
use crate::terrain::Terrain;

const FORM: &str = "bucket, map, width, height, start x, start y, goal x, goal y and cost";

/// One line of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Its line, counted from 1.
    pub line: u64,
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The least cost, as the file gives it.
    pub cost: f64,
}

/// A map and its scenarios.
///
/// ```
/// use grid_puzzle::{Options, Scenarios};
///
/// let map = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...";
/// let scenarios = Scenarios::new(map, "version 1\n0 a.map 3 2 0 0 2 0 4", &Options::default())?;
/// let grid = scenarios.grid(&scenarios.list()[0])?;
/// assert_eq!(search_runner::Search::new(&grid).solve()?.solved().unwrap().moves.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Scenarios {
    terrain: Arc<Terrain>,
    landmarks: Option<Arc<Landmarks>>,
    options: Options,
    list: Vec<Scenario>,
}

impl Scenarios {
    /// Reads the texts of a map and of its scenarios.
    pub fn new(map: &str, scenarios: &str, options: &Options) -> Result<Self, InputError> {
        if !options.from.is_empty() || !options.to.is_empty() {
            return Err(InputError::new(
                "scenarios give their own ends, so leave out --from and --to",
            ));
        }
        let terrain = Marked::read(map, options)?.terrain;
        let list = read(scenarios, &terrain)
            .map_err(|fault| InputError::new(format!("in the scenarios, {fault}")))?;
        let mut starts = list.iter().map(|scenario| scenario.from);
        let seed = starts.rfind(|&start| terrain.is_floor.get(start) == Some(&true));
        let landmarks = seed.and_then(|seed| Landmarks::new(&terrain, seed, list.len()));
        Ok(Self { terrain, landmarks: landmarks.map(Arc::new), options: options.clone(), list })
    }

    /// The scenarios, in the order of their file.
    pub fn list(&self) -> &[Scenario] {
        &self.list
    }

    /// The puzzle that a scenario sets.
    pub fn grid(&self, scenario: &Scenario) -> Result<Grid, InputError> {
        let terrain = Arc::clone(&self.terrain);
        let grid = Grid::between(terrain, vec![scenario.from], vec![scenario.to], &self.options)?;
        Ok(self.landmarks.iter().fold(grid, Grid::with_landmarks))
    }
}

fn read(text: &str, terrain: &Terrain) -> Result<Vec<Scenario>, InputError> {
    let is_version = |line: &Line<'_>| {
        line.text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("version"))
    };
    let is_comment = |line: &Line<'_>| line.text.trim_start().starts_with('#');
    let lines =
        lines(text).filter(|line| !(line.is_blank() || is_version(line) || is_comment(line)));
    let size = [terrain.is_floor.width(), terrain.is_floor.height()];
    let list = lines.map(|line| scenario(line, size)).collect::<Result<Vec<_>, _>>()?;
    if list.is_empty() {
        return Err(InputError::new(format!("no line has a {FORM}")));
    }
    Ok(list)
}

fn scenario(line: Line<'_>, size: [u16; 2]) -> Result<Scenario, InputError> {
    // The map's name may have spaces, so the fields are counted from the end.
    let mut fields = line.text.split_whitespace().rev();
    let cost = fields.next().and_then(|field| field.parse().ok());
    let numbers: Vec<u16> = fields.by_ref().take(6).map_while(|field| field.parse().ok()).collect();
    let (Some(cost), &[to_y, to_x, from_y, from_x, height, width], 2..) =
        (cost, &numbers[..], fields.count())
    else {
        return Err(line.error(format!("expected a {FORM}")));
    };
    if [width, height] != size {
        return Err(line.error(format!(
            "this is for a map of {width}x{height} cells, but the map has {}x{}",
            size[0], size[1]
        )));
    }
    let from = Cell::new(from_x, from_y);
    Ok(Scenario { line: line.number, from, to: Cell::new(to_x, to_y), cost })
}
