//! Draws a level.

use search_core::text::grid::Cell;
use search_core::{Paint, Picture, Rectangle};

use crate::board::Board;
use crate::floor::Floor;
use crate::position::Position;

/// A box hides its goal, so it has this label there.
const ON_GOAL: &str = "*";
const BOX: Paint = Paint::Piece(1);

fn square(cell: Cell, paint: Paint) -> Rectangle {
    Rectangle::new(cell.x, cell.y, 1, 1, paint)
}

/// What never moves.
pub(crate) fn backdrop(board: &Board) -> Picture {
    let signs = &board.signs;
    let mut picture = Picture::new(signs.width(), signs.height());
    picture.add(Rectangle::new(0, 0, signs.width(), signs.height(), Paint::Ground));
    picture.boxes.extend(signs.boxes(Paint::Wall, |sign| sign.is_wall));
    for (cell, sign) in signs.iter().filter(|(_, sign)| sign.is_goal) {
        let is_ornament = sign.has_box && !board.is_inside[cell];
        picture.add(square(cell, Paint::Target).labelled(if is_ornament { ON_GOAL } else { "" }));
    }
    picture.into_backdrop()
}

pub(crate) fn draw(backdrop: &Picture, floor: &Floor, position: &Position) -> Picture {
    let player = floor.cell(position.player);
    let mut picture = backdrop.clone().standing_on(player.x, player.y);
    for place in position.squares() {
        let label = if floor.is_goal[usize::from(place)] { ON_GOAL } else { "" };
        picture.add(square(floor.cell(place), BOX).labelled(label));
    }
    picture.add(square(player, Paint::Hero));
    picture
}
