//! Draws a board. Pieces come in the order of their names, because interchangeable pieces swap slots.

use search_core::{Controls, Paint, Picture, Rectangle};

use crate::board::{Board, HERO};
use crate::grid::{Grid, first, holds};
use crate::layout::{Goal, Layout};

pub(crate) fn draw(layout: &Layout, board: &Board) -> Picture {
    let Layout { grid, walls, goal, .. } = *layout;
    let mut picture = Picture::new(grid.columns.into(), grid.rows.into());
    picture.add(Rectangle::new(0, 0, picture.width, picture.height, Paint::Ground));
    picture.boxes.extend(boxes(grid, walls, Paint::Wall));
    let hero = &layout.pieces[HERO];
    if let Goal::Place(place) = goal {
        add_shape(&mut picture, grid, hero.cells_at(place) & !walls, Paint::Target, "");
    }

    let mut slots: Vec<_> = (0..layout.pieces.len()).collect();
    slots.sort_unstable_by_key(|&slot| board.names[slot]);
    for (colour, slot) in (0..).zip(slots) {
        let is_hero = slot == HERO && hero.alike.len() == 1;
        let paint = if is_hero { Paint::Hero } else { Paint::Piece(colour) };
        let cells = layout.pieces[slot].cells_at(board.places[slot]);
        add_shape(&mut picture, grid, cells, paint, layout.name(board, slot));
    }
    picture
}

pub(crate) fn controls<M>(layout: &Layout) -> Controls<'static, M> {
    let controls = Controls::new("Drag a piece, or click it and then where it goes.")
        .synonyms(".", ["_", "@", "0", "o", "-", "·", "□"])
        .synonyms("x", ["#"]);
    let mut names = (0..layout.pieces.len()).map(|slot| layout.name(&layout.start, slot));
    if names.all(|name| name.chars().count() == 1) { controls.one_letter_cells() } else { controls }
}

fn add_shape(picture: &mut Picture, grid: Grid, cells: u64, paint: Paint, label: impl ToString) {
    // Most pieces are rectangles, and the explorer draws millions of them.
    match <[_; 1]>::try_from(boxes(grid, cells, paint)) {
        Ok([only]) => picture.add(only.labelled(label)),
        Err(_) => {
            let cells = (0..64).filter(|&cell| holds(cells, cell));
            let places = cells.map(|cell| (grid.column(cell).into(), grid.row(cell).into()));
            picture.add_shape(places, paint, label);
        }
    }
}

/// Cuts a set of cells into rectangles, in the same way wherever on the board it lies.
fn boxes(grid: Grid, mut cells: u64, paint: Paint) -> Vec<Rectangle> {
    let mut boxes = Vec::new();
    while cells != 0 {
        let top = grid.row(first(cells));
        let left = grid.column(first(cells));
        let across = (left..grid.columns).take_while(|&at| holds(cells, grid.cell(top, at)));
        let width = across.count() as u16;
        let mut height = 0;
        for row in top..grid.rows {
            let strip = u64::MAX >> (64 - width) << grid.cell(row, left);
            if cells & strip != strip {
                break;
            }
            cells ^= strip;
            height += 1;
        }
        boxes.push(Rectangle::new(left.into(), top.into(), width, height, paint));
    }
    boxes
}
