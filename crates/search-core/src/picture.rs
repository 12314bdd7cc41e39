//! The picture and position capabilities. A picture is boxes on a grid of whole units and nothing
//! more, so that a terminal and a browser can both draw it.

/// A state drawn as labelled boxes on a grid of square units, with the origin at the top left.
///
/// Later boxes cover earlier ones. A terminal gives a unit one line and four columns. The explorer
/// animates the n-th box of one state into the n-th box of the next, so keep their order.
///
/// ```
/// use search_core::{Paint, Picture, Rectangle};
///
/// let mut picture = Picture::new(3, 1);
/// picture.add(Rectangle::new(0, 0, 3, 1, Paint::Ground));
/// picture.add(Rectangle::new(2, 0, 1, 1, Paint::Hero).labelled("A"));
/// assert_eq!(picture.boxes[1].label, "A");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Picture {
    /// Units across.
    pub width: u16,
    /// Units down.
    pub height: u16,
    /// The boxes, from back to front.
    pub boxes: Vec<Rectangle>,
}

impl Picture {
    /// An empty picture.
    pub fn new(width: u16, height: u16) -> Self {
        Self { width, height, boxes: Vec::new() }
    }

    /// Draws a box in front of the others.
    pub fn add(&mut self, rectangle: Rectangle) {
        self.boxes.push(rectangle);
    }
}

/// One box of a [`Picture`]. A box with no area is not drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rectangle {
    /// Its left edge.
    pub x: u16,
    /// Its top edge.
    pub y: u16,
    /// Units across.
    pub width: u16,
    /// Units down.
    pub height: u16,
    /// What it stands for.
    pub paint: Paint,
    /// The text at its centre; may be empty.
    pub label: String,
}

impl Rectangle {
    /// A box without a label.
    pub fn new(x: u16, y: u16, width: u16, height: u16, paint: Paint) -> Self {
        Self { x, y, width, height, paint, label: String::new() }
    }

    /// The same box with a label.
    #[must_use]
    pub fn labelled(self, label: impl ToString) -> Self {
        Self { label: label.to_string(), ..self }
    }
}

/// What a box stands for. Each front end picks the colours, to suit its theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paint {
    /// An empty board or vessel.
    Ground,
    /// Something fixed.
    Wall,
    /// The place to reach.
    Target,
    /// A liquid.
    Water,
    /// The piece that matters most.
    Hero,
    /// Any other piece. Equal numbers share a colour, and colours repeat after eight.
    Piece(u8),
    /// Only the label.
    Text,
}

/// A place in a puzzle's own geometry, with `y` upwards. Neighbouring states lie about 1 apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Upwards.
    pub y: f64,
}

impl Point {
    /// A point of the 60° lattice: `along` steps to the right, then `up` steps at 60° to those.
    ///
    /// ```
    /// assert_eq!(search_core::Point::on_lattice(1.0, 2.0).x, 2.0);
    /// ```
    pub fn on_lattice(along: f64, up: f64) -> Self {
        Self { x: along + up / 2.0, y: up * 0.75_f64.sqrt() }
    }
}
