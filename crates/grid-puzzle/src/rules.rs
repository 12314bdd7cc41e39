//! The puzzle: from some cells of a map to others.

use std::sync::{Arc, OnceLock};

use search_core::text::InputError;
use search_core::text::grid::Cell;
use search_core::{Codec, Controls, GoalLabel, Notation, Paint, Picture, Point, Puzzle, Rectangle};

use crate::direction::Direction;
use crate::estimate::{Estimate, Landmarks, MAX_GOALS_TO_VISIT, Tour};
use crate::map::Map;
use crate::options::{Diagonal, Options};
use crate::state::{Numbering, Position};
use crate::terrain::Terrain;
use crate::{answers, nearest, picture};

/// How many goals a label or a note names.
const NAMED_GOALS: usize = 4;

/// The best path through a map: from any of its starts to the nearest of its goals, or to them all.
#[derive(Clone, Debug)]
pub struct Grid {
    terrain: Arc<Terrain>,
    /// Floor cells, at least one, each once. So are `goals`, which may be none, and are sorted.
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    visits_all: bool,
    estimate: Estimate,
    obstruction: Option<String>,
    backdrop: OnceLock<Picture>,
    notes: Vec<String>,
}

/// The map's steps under these options, and the rest of what its text says.
pub(crate) struct Marked {
    pub(crate) terrain: Arc<Terrain>,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    pub(crate) notes: Vec<String>,
}

impl Marked {
    pub(crate) fn read(text: &str, options: &Options) -> Result<Self, InputError> {
        if options.all_goals && options.nearest {
            return Err(InputError::new("--nearest does not go with --all-goals"));
        }
        let Map { is_floor, costs, starts, goals, is_moving_ai, notes } = Map::read(text, options)?;
        let usual = if is_moving_ai { Diagonal::Clear } else { Diagonal::Never };
        let diagonal = options.diagonal.unwrap_or(usual);
        let terrain =
            Terrain::new(is_floor, costs, diagonal, options.turn_cost.unwrap_or_default());
        Ok(Self { terrain: Arc::new(terrain), starts, goals, notes })
    }
}

impl Grid {
    /// Reads a map. It needs a start, but no goal: see [`require_goal`](Self::require_goal).
    pub fn new(text: &str, options: &Options) -> Result<Self, InputError> {
        let Marked { terrain, starts, goals, mut notes } = Marked::read(text, options)?;
        let starts = if options.from.is_empty() { starts } else { options.from.clone() };
        let goals = if options.to.is_empty() { goals } else { options.to.clone() };
        let mut grid = Self::between(terrain, starts, goals, options)?;
        notes.append(&mut grid.notes);
        Ok(Self { notes, ..grid })
    }

    pub(crate) fn between(
        terrain: Arc<Terrain>,
        mut starts: Vec<Cell>,
        mut goals: Vec<Cell>,
        options: &Options,
    ) -> Result<Self, InputError> {
        for cells in [&mut starts, &mut goals] {
            cells.sort_unstable();
            cells.dedup();
        }
        check_ends(&terrain, &starts, &goals, options)?;
        let mut notes = Vec::new();
        let mut obstruction = None;
        if options.nearest || options.all_goals {
            let region = terrain.region(&starts);
            if options.all_goals {
                let cut_off = goals.iter().find(|&&goal| !region[goal]);
                obstruction = cut_off.map(|goal| format!("no path leads to the goal at {goal}"));
            } else if goals.is_empty() || goals.iter().any(|&goal| region[goal]) {
                goals.retain(|&goal| terrain.is_floor[goal]);
            } else {
                goals = nearest::cells(&terrain, &region, &goals);
                let ends = named(&goals, " or ");
                notes.push(format!("no goal can be reached, so the path ends near one: at {ends}"));
            }
        }
        let estimate = match options.all_goals {
            true => Estimate::Tour(Tour::new(&terrain, &goals)),
            false => Estimate::nearest(&goals),
        };
        let visits_all = options.all_goals && !goals.is_empty();
        let backdrop = OnceLock::new();
        Ok(Self { terrain, starts, goals, visits_all, estimate, obstruction, backdrop, notes })
    }

    pub(crate) fn with_landmarks(self, landmarks: &Arc<Landmarks>) -> Self {
        match self.goals[..] {
            [goal] if !self.visits_all => {
                Self { estimate: Estimate::Landmarks(Arc::clone(landmarks), goal), ..self }
            }
            _ => self,
        }
    }

    /// Fails if there is no goal, as a question about solutions must.
    pub fn require_goal(&self) -> Result<(), InputError> {
        match self.goals.is_empty() {
            true => Err(InputError::new("the map marks no goal, so give one with --to X,Y")),
            false => Ok(()),
        }
    }

    /// What the user should know of how the map was read, and where `nearest` leads.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether a state is a cell and nothing more.
    fn is_plain(&self) -> bool {
        !self.visits_all && !self.terrain.charges_turns()
    }

    /// The goals that are left once `cell` has been visited.
    #[inline]
    fn after_visit(&self, unvisited: u64, cell: Cell) -> u64 {
        match unvisited {
            0 => 0,
            _ => self.goals.binary_search(&cell).map_or(unvisited, |goal| unvisited & !(1 << goal)),
        }
    }

    fn starting_at(&self, cell: Cell) -> Position {
        let all = if self.visits_all { u64::MAX >> (64 - self.goals.len()) } else { 0 };
        Position { unvisited: self.after_visit(all, cell), ..Position::at(cell) }
    }
}

fn check_ends(
    terrain: &Terrain,
    starts: &[Cell],
    goals: &[Cell],
    options: &Options,
) -> Result<(), InputError> {
    let grid = &terrain.is_floor;
    let wall_in = |cells: &[Cell]| cells.iter().copied().find(|&cell| !grid[cell]);
    let fault = if starts.is_empty() {
        "the map marks no start, so give one with --from X,Y".to_owned()
    } else if let Some(cell) = starts.iter().chain(goals).find(|&&cell| grid.get(cell).is_none()) {
        let last = Cell::new(grid.width() - 1, grid.height() - 1).describe();
        format!("{} is outside the map, which runs from 0 to {last}", cell.describe())
    } else if let Some(wall) = wall_in(starts) {
        format!("{} is a wall, so no path starts there", wall.describe())
    } else if let Some(wall) = wall_in(goals).filter(|_| !options.nearest) {
        format!("{} is a wall; --nearest goes as near to it as possible", wall.describe())
    } else if options.all_goals && goals.len() > MAX_GOALS_TO_VISIT {
        let count = goals.len();
        format!("the map has {count} goals, but --all-goals takes {MAX_GOALS_TO_VISIT} at most")
    } else {
        return Ok(());
    };
    Err(InputError::new(fault))
}

/// The first few cells, with `joint` between them.
fn named(cells: &[Cell], joint: &str) -> String {
    let mut names: Vec<_> = cells.iter().take(NAMED_GOALS).map(Cell::to_string).collect();
    if cells.len() > NAMED_GOALS {
        names.push(format!("{} more", cells.len() - NAMED_GOALS));
    }
    names.join(joint)
}

impl Puzzle for Grid {
    type State = Position;
    type Move = Direction;

    fn start(&self) -> Position {
        self.starting_at(self.starts[0])
    }

    fn starts(&self) -> Vec<Position> {
        self.starts.iter().map(|&cell| self.starting_at(cell)).collect()
    }

    #[inline]
    fn moves(&self, from: &Position, emit: &mut impl FnMut(Direction, Position)) {
        self.terrain.steps(from.cell, |step, cell| {
            let heading = self.terrain.charges_turns().then_some(step);
            emit(
                step,
                Position { cell, heading, unvisited: self.after_visit(from.unvisited, cell) },
            );
        });
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        match self.visits_all {
            true => position.unvisited == 0,
            false => self.goals.binary_search(&position.cell).is_ok(),
        }
    }

    #[inline]
    fn cost(&self, from: &Position, &step: &Direction) -> Option<u64> {
        let terrain = &self.terrain;
        terrain.has_costs().then(|| {
            let turn = from.heading.map_or(0, |heading| terrain.turn_cost(heading, step));
            terrain.entry_cost(from.cell.offset(step.offset()), step) + turn
        })
    }

    fn cost_decimals(&self) -> u8 {
        self.terrain.decimals
    }

    fn rules_version(&self) -> Option<&str> {
        Some("grid 1")
    }

    fn goal_states(&self) -> Vec<Position> {
        // With landmarks, a search from both ends would only hold A* up.
        let helps = self.is_plain() && !matches!(self.estimate, Estimate::Landmarks(..));
        self.goals.iter().filter(|_| helps).map(|&goal| Position::at(goal)).collect()
    }

    fn is_reversible(&self) -> bool {
        self.is_plain()
    }

    #[inline]
    fn heuristic(&self, position: &Position) -> Option<u64> {
        (!self.goals.is_empty()).then(|| self.estimate.of(position, &self.terrain))
    }

    fn codec(&self) -> Option<impl Codec<Position>> {
        // Besides four or eight headings there is the start's, which is none.
        let heading_bits = if self.terrain.has_diagonals { 4 } else { 3 };
        let numbering = Numbering {
            grid: &self.terrain.is_floor,
            heading_bits: if self.terrain.charges_turns() { heading_bits } else { 0 },
            goal_bits: if self.visits_all { self.goals.len() as u32 } else { 0 },
        };
        numbering.fits().then_some(numbering)
    }

    fn obstruction(&self) -> Option<String> {
        self.obstruction.clone()
    }

    fn state_label(&self, position: &Position) -> String {
        let mut label = position.cell.to_string();
        if let Some(heading) = position.heading {
            label += &format!(" facing {}", heading.name());
        }
        if self.visits_all {
            label += " visited ";
            let digit = |goal| if position.unvisited >> goal & 1 == 1 { '0' } else { '1' };
            label.extend((0..self.goals.len()).map(digit));
        }
        label
    }

    fn move_label(&self, step: &Direction) -> String {
        step.name().to_owned()
    }

    fn goal_label(&self) -> GoalLabel {
        match (&self.goals[..], self.visits_all) {
            ([], _) => GoalLabel::NoGoal,
            (goals, true) => GoalLabel::Text(format!("visit {}", named(goals, " and "))),
            (goals, false) => GoalLabel::Text(format!("reach {}", named(goals, " or "))),
        }
    }

    fn notations(&self) -> Vec<Notation<'_, Position, Direction>> {
        answers::notations()
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        let (fixed, to_visit) =
            self.goals.split_at(if self.visits_all { 0 } else { self.goals.len() });
        let backdrop = self.backdrop.get_or_init(|| picture::backdrop(&self.terrain, fixed));
        let mut picture = backdrop.clone().standing_on(position.cell.x, position.cell.y);
        for (index, goal) in to_visit.iter().enumerate() {
            // A visited goal keeps its box, without area, so that the walker's box keeps its index.
            let side = (position.unvisited >> index & 1) as u16;
            picture.add(Rectangle::new(goal.x, goal.y, side, side, Paint::Target));
        }
        picture.add(picture::square(position.cell, Paint::Hero));
        Some(picture)
    }

    fn controls(&self) -> Controls<'_, Direction> {
        Controls::new("Walk with the arrow keys, or drag the walker to a cell beside it.")
    }

    fn position(&self, position: &Position) -> Option<Point> {
        let Cell { x, y } = position.cell;
        self.is_plain().then(|| Point { x: x.into(), y: -f64::from(y) })
    }
}
