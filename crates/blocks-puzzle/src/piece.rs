//! What never changes about a piece, and where it can go among given obstacles.

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::grid::{Direction, Grid, MAX_CELLS, holds, members};
use crate::route::Route;

/// A piece's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shape {
    /// The cells that it covers in the board's top left corner.
    pub(crate) cells: u64,
    /// Its bounding box.
    pub(crate) size: Grid,
}

impl Shape {
    /// The shape and the place of a piece that covers these cells.
    pub(crate) fn of(cells: u64, grid: Grid) -> (Self, u8) {
        let span = |line: fn(Grid, u8) -> u8| {
            let lines = members(cells).map(|cell| line(grid, cell));
            let (least, most) = lines.fold((u8::MAX, 0), |(a, b), at| (a.min(at), b.max(at)));
            (least, most - least + 1)
        };
        let (top, rows) = span(Grid::row);
        let (left, columns) = span(Grid::column);
        let place = grid.cell(top, left);
        (Self { cells: cells >> place, size: Grid { rows, columns } }, place)
    }
}

/// The directions that a piece may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Track {
    Anywhere,
    Row(u8),
    Column(u8),
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) shape: Shape,
    pub(crate) track: Track,
    /// The slots of the pieces that it is interchangeable with, its own included.
    pub(crate) alike: Range<usize>,
    grid: Grid,
    open: [u64; 4],
}

impl Piece {
    pub(crate) fn new(shape: Shape, track: Track, alike: Range<usize>, grid: Grid) -> Self {
        let open = Direction::ALL.map(|direction| {
            grid.select(|place| match (direction, track) {
                (Direction::Up | Direction::Down, Track::Row(_)) => false,
                (Direction::Left | Direction::Right, Track::Column(_)) => false,
                (Direction::Up, _) => grid.row(place) > 0,
                (Direction::Down, _) => grid.row(place) + shape.size.rows < grid.rows,
                (Direction::Left, _) => grid.column(place) > 0,
                (Direction::Right, _) => grid.column(place) + shape.size.columns < grid.columns,
            })
        });
        Self { shape, track, alike, grid, open }
    }

    #[inline]
    pub(crate) fn cells_at(&self, place: u8) -> u64 {
        self.shape.cells << place
    }

    /// The places from which a step in this direction stays on the track and the board.
    #[inline]
    pub(crate) fn open(&self, direction: Direction) -> u64 {
        self.open[direction as usize]
    }

    #[inline]
    pub(crate) fn step(&self, place: u8, direction: Direction, obstacles: u64) -> Option<u8> {
        holds(self.open(direction), place)
            .then(|| self.grid.neighbour(place, direction))
            .filter(|&next| self.cells_at(next) & obstacles == 0)
    }

    /// Emits each place that a straight run of at most `longest` steps reaches.
    #[inline]
    pub(crate) fn runs(
        &self,
        from: u8,
        obstacles: u64,
        longest: usize,
        emit: &mut impl FnMut(Route, u8),
    ) {
        for direction in Direction::ALL {
            let mut route = Route::EMPTY;
            let mut place = from;
            for _ in 0..longest {
                let Some(next) = self.step(place, direction, obstacles) else { break };
                route = route.then(direction);
                place = next;
                emit(route, place);
            }
        }
    }

    /// Emits each place that any trip reaches, once, with a shortest route to it.
    pub(crate) fn trips(&self, from: u8, obstacles: u64, emit: &mut impl FnMut(Route, u8)) {
        let mut reached = ArrayVec::<_, MAX_CELLS>::new();
        reached.push((Route::EMPTY, from));
        let mut seen = 1 << from;
        let mut done = 0;
        while let Some(&(route, place)) = reached.get(done) {
            for direction in Direction::ALL {
                let next = self.step(place, direction, obstacles);
                if let Some(next) = next.filter(|&next| !holds(seen, next)) {
                    seen |= 1 << next;
                    reached.push((route.then(direction), next));
                    emit(route.then(direction), next);
                }
            }
            done += 1;
        }
    }
}
