//! Finds the pieces in a drawing and gives each a slot.
//!
//! Slots are sorted by shape and track, which no move changes, and then by place. So the label of
//! any state reads back as that state.

use crate::board::{Board, HERO, MAX_PIECES};
use crate::drawing::Drawing;
use crate::game::Game;
use crate::grid::{Grid, first};
use crate::mark::{Mark, Name};
use crate::piece::{Piece, Shape, Track};

/// The board, its pieces, their start and the goal: all of a puzzle but what counts as one move.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) grid: Grid,
    pub(crate) walls: u64,
    /// By slot.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) start: Board,
    /// The pieces' names, sorted, and then empty ones. [`Board::names`] indexes them.
    names: [Name; MAX_PIECES],
    pub(crate) goal: Goal,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    /// The hero must reach this place.
    Place(u8),
    /// Every piece must reach its place, or that of an interchangeable one.
    Arrangement(Board),
}

/// A piece in the drawing. Slots are sorted by these fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    class: Class,
    place: u8,
    name: Name,
}

/// What interchangeable pieces have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    role: Role,
    shape: Shape,
    track: Track,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Hero,
    Other,
}

impl Layout {
    /// Without a hero, the caller must go on to set a whole arrangement as the goal.
    pub(crate) fn new(drawing: &Drawing, game: Game, hero: Option<Name>) -> Result<Self, String> {
        let found = find_all(drawing, game, hero)?;
        let grid = drawing.grid;
        let sorted = drawing.names();
        let mut pieces = Vec::new();
        let mut start = Board { places: [0; MAX_PIECES], names: [0; MAX_PIECES] };
        for class in found.chunk_by(|a, b| a.class == b.class) {
            let alike = pieces.len()..pieces.len() + class.len();
            for (slot, SortKey { class, place, name }) in alike.clone().zip(class) {
                start.places[slot] = *place;
                start.names[slot] = sorted.partition_point(|other| other < name) as u8;
                pieces.push(Piece::new(class.shape, class.track, alike.clone(), grid));
            }
        }
        let names = std::array::from_fn(|index| sorted.get(index).copied().unwrap_or_default());
        let goal = Goal::Place(default_goal(drawing, &found)?);
        Ok(Self { grid, walls: drawing.cells(Mark::Wall), pieces, start, names, goal })
    }

    /// The name of the piece in a slot.
    #[inline]
    pub(crate) fn name(&self, board: &Board, slot: usize) -> Name {
        self.names[usize::from(board.names[slot]) % MAX_PIECES]
    }

    /// The state that a second Klotski board shows. Only the hero is matched by its name, and only if
    /// another piece has its shape.
    pub(crate) fn arrangement(&self, drawing: &Drawing) -> Result<Board, String> {
        if drawing.grid != self.grid {
            let size = |Grid { rows, columns }| format!("{rows}x{columns}");
            return Err(format!(
                "it is {}, and the start is {}",
                size(drawing.grid),
                size(self.grid)
            ));
        }
        if drawing.cells(Mark::Wall) != self.walls {
            return Err("its walls are not the start's".into());
        }
        let mut unmatched = find_all(drawing, Game::Klotski, None)?;
        let mut board = self.start;
        for (slot, piece) in self.pieces.iter().enumerate() {
            let name = self.name(&self.start, slot);
            let shares_shape = self.pieces.iter().filter(|p| p.shape == piece.shape).count() > 1;
            let needs_name = shares_shape && piece.alike.len() == 1 && slot == HERO;
            let fits =
                |key: &SortKey| key.class.shape == piece.shape && (!needs_name || key.name == name);
            let index = unmatched.iter().position(fits);
            let index = index.ok_or_else(|| format!("it has no piece to match `{name}`"))?;
            board.places[slot] = unmatched.remove(index).place;
        }
        match unmatched.first() {
            Some(extra) => Err(format!("the start has no piece to match `{}`", extra.name)),
            None => Ok(board),
        }
    }

    /// The cells that walls and pieces cover.
    #[inline]
    pub(crate) fn taken(&self, board: &Board) -> u64 {
        let placed = self.pieces.iter().zip(&board.places);
        placed.fold(self.walls, |taken, (piece, &place)| taken | piece.cells_at(place))
    }
}

/// The exit if a frame shows one. Otherwise a car's goal is the right edge, and a block's the bottom
/// middle, of the part of the board that is not walled off.
fn default_goal(drawing: &Drawing, found: &[SortKey]) -> Result<u8, String> {
    let SortKey { class: Class { shape, track, .. }, name, .. } =
        found.first().ok_or("the board has no piece")?;
    let grid = drawing.grid;
    // A piece that spans the board cannot move: it is a frame, drawn with a letter.
    let frames = found[1..].iter().filter(|key| key.class.shape.size == grid);
    let walls = frames.fold(drawing.cells(Mark::Wall), |walls, key| walls | key.class.shape.cells);
    let (Shape { size: open, .. }, corner) = Shape::of(grid.select(|_| true) & !walls, grid);
    let top = grid.row(corner);
    let left = grid.column(corner);
    let spare = open.columns - shape.size.columns;
    let usual = match *track {
        Track::Row(row) if top > 0 && left > 0 => grid.cell(row, left + spare),
        Track::Row(row) => grid.cell(row, grid.columns - shape.size.columns),
        _ => grid.cell(top + open.rows - shape.size.rows, left + spare / 2),
    };
    let is_at_exit = |&place: &u8| {
        let is_on_board = grid.row(place) + shape.size.rows <= grid.rows
            && grid.column(place) + shape.size.columns <= grid.columns;
        is_on_board && drawing.exit & !(shape.cells << place) == 0
    };
    let mut places = [usual].into_iter().chain(0..grid.cells());
    places.find(is_at_exit).ok_or_else(|| format!("the gap in the frame is wider than `{name}`"))
}

/// The pieces in the order of their slots.
fn find_all(drawing: &Drawing, game: Game, hero: Option<Name>) -> Result<Vec<SortKey>, String> {
    let names = drawing.names();
    if names.len() > MAX_PIECES {
        let count = names.len();
        return Err(format!("the board has {count} pieces, but may have {MAX_PIECES} at most"));
    }
    let role = |name| if Some(name) == hero { Role::Hero } else { Role::Other };
    let found = names.into_iter().map(|name| find(drawing, name, role(name), game));
    let mut found = found.collect::<Result<Vec<_>, _>>()?;
    found.sort_unstable();
    Ok(found)
}

/// Refuses a drawing in which some name is no piece of the game.
pub(crate) fn check_pieces(drawing: &Drawing, game: Game) -> Result<(), String> {
    find_all(drawing, game, None).map(drop)
}

fn find(drawing: &Drawing, name: Name, role: Role, game: Game) -> Result<SortKey, String> {
    let grid = drawing.grid;
    let cells = drawing.cells(Mark::Piece(name));
    let at = grid.describe(first(cells));
    let advice = match name.as_str() {
        "O" => " (an empty cell is `.` or a small `o`)",
        "X" => " (a wall is a small `x` or `#`)",
        _ => "",
    };
    let apart = cells & !grid.component(cells, first(cells));
    if apart != 0 {
        return Err(format!(
            "`{name}` is in two parts, at {at} and at {}: each piece needs a number or a letter of its own{advice}",
            grid.describe(first(apart))
        ));
    }
    let (shape, place) = Shape::of(cells, grid);
    let track = match (game, shape.size) {
        (Game::Klotski, _) => Track::Anywhere,
        (Game::Rush, Grid { rows: 1, columns: 2.. }) => Track::Row(grid.row(place)),
        (Game::Rush, Grid { rows: 2.., columns: 1 }) if role == Role::Hero => {
            return Err(format!(
                "the red car `{name}` at {at} is vertical, but must drive along a row to the right"
            ));
        }
        (Game::Rush, Grid { rows: 2.., columns: 1 }) => Track::Column(grid.column(place)),
        (Game::Rush, _) => {
            return Err(format!(
                "`{name}` at {at} is no vehicle, which is two or more cells in a line{advice}"
            ));
        }
    };
    Ok(SortKey { class: Class { role, shape, track }, place, name })
}
