//! A solution as one path on its map, over the cells that a search expanded.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use itertools::Itertools;
use search_core::{Paint, Picture};
use search_runner::{Error, Watch};

use crate::graphics::figure::{Figure, is_piece};
use crate::graphics::font::Font;
use crate::graphics::mark::{Colour, Mark};
use crate::layout::vector::{Bounds, Vector};
use crate::limits;

/// A column and a row of a picture.
pub(crate) type Cell = (u16, u16);

/// The shades of the first and the last cell to be expanded. Black text is legible on both.
const FIRST_SHADE: Colour = Colour(0xD5E6F7);
const LAST_SHADE: Colour = Colour(0x5B9BDB);
/// There are few shades, so that the cells of a large map merge into long runs.
const SHADES: usize = 24;
/// In a cell of at least this many points there is room for the number of its step.
const NUMBERED_UNIT: f64 = 16.0;
const PATH: Colour = Colour(0xD55E00);
const GOAL: Colour = Colour(0x009E73);
const START: Colour = Colour(0x0072B2);

/// Whether all the states of a path can be shown in this one picture: only a walker moves.
pub(crate) fn is_map(picture: &Picture) -> bool {
    let has_pieces = picture.boxes.iter().any(|part| matches!(part.paint, Paint::Piece(_)));
    picture.cell.is_some() && !has_pieces
}

/// What is drawn on a map.
pub(crate) struct Trace {
    /// From the start to the goal; never empty.
    path: Vec<Cell>,
    expanded: HashMap<Cell, Expansion>,
}

/// The first expansion of a state on one cell.
#[derive(Clone, Copy)]
struct Expansion {
    step: u64,
    /// How many other cells were expanded before.
    rank: usize,
}

impl Trace {
    pub(crate) fn new(path: Vec<Cell>) -> Self {
        debug_assert!(!path.is_empty());
        Self { path, expanded: HashMap::new() }
    }

    /// Notes that a step of the search expanded a state on this cell.
    pub(crate) fn expand(&mut self, cell: Cell, step: u64, watch: &Watch) -> Result<(), Error> {
        let rank = self.expanded.len();
        if rank == self.expanded.capacity() {
            limits::reserve_table::<(Cell, Expansion)>(rank, watch)?;
        }
        if let Entry::Vacant(entry) = self.expanded.entry(cell) {
            entry.insert(Expansion { step, rank });
        }
        Ok(())
    }

    /// From the back: the ground, the shades, the walls and targets, the path, and all the text.
    pub(crate) fn draw(&self, figure: &Figure<'_>, marks: &mut Vec<Mark>) {
        let mut drawn = Vec::new();
        figure.draw_only(&|paint| paint == Paint::Ground, &mut drawn);
        self.shade(figure, &mut drawn);
        figure.draw_only(&|paint| paint != Paint::Ground && !is_piece(paint), &mut drawn);
        self.draw_path(figure, &mut drawn);
        self.number(figure, &mut drawn);
        drawn.sort_by_key(|mark| matches!(mark, Mark::Text { .. }));
        marks.extend(drawn);
    }

    /// The expanded cells, row by row.
    fn in_rows(&self) -> impl Iterator<Item = (Cell, Expansion)> {
        let cells = self.expanded.iter().map(|(&cell, &expansion)| (cell, expansion));
        cells.sorted_unstable_by_key(|&((x, y), _)| (y, x))
    }

    fn shade(&self, figure: &Figure<'_>, marks: &mut Vec<Mark>) {
        let last_rank = self.expanded.len().saturating_sub(1).max(1);
        let shaded = self.in_rows().map(|(cell, at)| (cell, at.rank * SHADES / last_rank));
        let shaded = shaded.collect_vec();
        let continues = |&((x, y), shade): &(Cell, usize), &(next, next_shade): &(Cell, usize)| {
            next == (x.wrapping_add(1), y) && shade == next_shade
        };
        for run in shaded.chunk_by(continues) {
            let (first, shade) = run[0];
            let (last, _) = run[run.len() - 1];
            let centres = Bounds::around([first, last].map(|cell| figure.centre_of(cell)));
            // Runs overlap a little, or a screen would show seams between them.
            let bounds = centres.grown(figure.unit * 0.51);
            let colour = FIRST_SHADE.blend(LAST_SHADE, shade as f64 / SHADES as f64);
            marks.push(Mark::Box { bounds, radius: 0.0, colour });
        }
    }

    /// Writes each cell's step in its top left corner, clear of the path and of the cell's own label.
    fn number(&self, figure: &Figure<'_>, marks: &mut Vec<Mark>) {
        if figure.unit < NUMBERED_UNIT {
            return;
        }
        let font = Font::helvetica(figure.unit * 0.25);
        for (cell, Expansion { step, .. }) in self.in_rows() {
            let text = step.to_string();
            let corner = figure.centre_of(cell) - Vector::new(0.46, 0.46) * figure.unit;
            let centre = corner + Vector::new(font.width(&text), font.size) * 0.5;
            marks.push(Mark::text(centre, &text, font, Colour::INK));
        }
    }

    fn draw_path(&self, figure: &Figure<'_>, marks: &mut Vec<Mark>) {
        let width = (figure.unit * 0.08).max(1.2);
        let heading = |(from, to): (Cell, Cell)| {
            [i32::from(to.0) - i32::from(from.0), i32::from(to.1) - i32::from(from.1)]
        };
        let moves = self.path.iter().copied().tuple_windows().collect_vec();
        for straight in moves.chunk_by(|&a, &b| heading(a) == heading(b)) {
            let from = figure.centre_of(straight[0].0);
            let to = figure.centre_of(straight[straight.len() - 1].1);
            marks.push(Mark::Line { from, to, width, colour: PATH });
        }
        let radius = (figure.unit * 0.27).max(3.0);
        for (cell, colour) in [(self.path[self.path.len() - 1], GOAL), (self.path[0], START)] {
            let bounds = Bounds::around([figure.centre_of(cell)]).grown(radius);
            marks.push(Mark::Box { bounds, radius, colour });
            // Each end is a ring, in which the cell's own label can be read.
            let hole = radius - width.max(1.8);
            let bounds = bounds.grown(hole - radius);
            marks.push(Mark::Box { bounds, radius: hole, colour: Colour::WHITE });
        }
    }
}
