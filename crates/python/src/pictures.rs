//! A [`Picture`] as plain Python data, in both directions. `_boards.py` makes and draws such data.

use puzzle_search::{Paint, Picture, Rectangle};

/// The width, the height and the shapes.
pub(crate) type Board = (u16, u16, Vec<Shape>);
/// The kind of paint, a piece's number, the label, and each box's left, top, width and height.
type Shape = (String, u8, String, Vec<(u16, u16, u16, u16)>);

const PAINTS: [(&str, Paint); 6] = [
    ("ground", Paint::Ground),
    ("wall", Paint::Wall),
    ("target", Paint::Target),
    ("water", Paint::Water),
    ("hero", Paint::Hero),
    ("text", Paint::Text),
];

pub(crate) fn to_board(picture: &Picture) -> Board {
    let shape = |boxes: &[Rectangle]| {
        let Rectangle { paint, label, .. } = &boxes[0];
        let name = PAINTS.iter().find(|(_, known)| known == paint).map_or("piece", |it| it.0);
        let number = if let Paint::Piece(number) = paint { *number } else { 0 };
        let places = boxes.iter().map(|part| (part.x, part.y, part.width, part.height));
        (name.to_owned(), number, label.clone(), places.collect())
    };
    (picture.width, picture.height, picture.shapes().map(shape).collect())
}

pub(crate) fn from_board((width, height, shapes): Board) -> Picture {
    let mut picture = Picture::new(width, height);
    for (name, number, label, boxes) in shapes {
        let named = PAINTS.iter().find(|(known, _)| *known == name);
        let paint = named.map_or(Paint::Piece(number), |it| it.1);
        for (x, y, width, height) in boxes {
            picture.add(Rectangle::new(x, y, width, height, paint).labelled(&label));
        }
    }
    picture
}
