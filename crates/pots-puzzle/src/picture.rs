//! Draws a state as pots side by side, says where to click on them, and places it on a triangular
//! lattice for graphs.

use search_core::{Controls, Gesture, Paint, Picture, Point, Rectangle};

use crate::goal::sum;
use crate::instance::Pots;
use crate::moves::Move;
use crate::obstruction;

/// The height of the largest pot. Up to this size, a litre is one unit.
const TALLEST: u64 = 10;

/// `part` of `whole` on a scale of `units`. A partly full pot never looks empty or full.
fn scaled(part: u64, whole: u64, units: u64) -> u64 {
    if part == 0 || part == whole {
        return if part == 0 { 0 } else { units };
    }
    let nearest = (part as f64 / whole as f64 * units as f64).round() as u64;
    nearest.min(units - 1).max(1)
}

/// The width of each pot, and the height of the largest, in units.
fn pot_size(largest: u64) -> (u16, u64) {
    // A unit is four characters wide, and the widest label is `size/size`.
    let width = (largest.to_string().len() * 2 + 1).div_ceil(4).max(2) as u16;
    (width, largest.clamp(1, TALLEST))
}

pub(crate) fn draw(sizes: &[u64], amounts: &[u64]) -> Picture {
    let largest = sizes.iter().copied().max().unwrap_or(0);
    let (width, floor) = pot_size(largest);
    let mut picture = Picture::new(sizes.len() as u16 * (width + 1) - 1, floor as u16 + 2);
    for (index, (&size, &held)) in (0..).zip(sizes.iter().zip(amounts)) {
        let x = index * (width + 1);
        let height = scaled(size, largest, floor).max(size.min(2));
        for (units, paint) in [(height, Paint::Ground), (scaled(held, size, height), Paint::Water)]
        {
            picture.add(Rectangle::new(x, (floor - units) as u16, width, units as u16, paint));
        }
        let lines = [format!("{held}/{size}"), format!("pot {}", index + 1)];
        for (y, line) in (floor as u16..).zip(lines) {
            picture.add(Rectangle::new(x, y, width, 1, Paint::Text).labelled(line));
        }
    }
    picture
}

/// A pot is clicked anywhere in its column. The tap and the drain lie to the right of the pots.
pub(crate) fn controls(sizes: &[u64], has_tap: bool, has_drain: bool) -> Controls<'static, Move> {
    let (width, floor) = pot_size(sizes.iter().copied().max().unwrap_or(0));
    let height = floor as u16 + 2;
    let column = move |pot: u8| u16::from(pot - 1) * (width + 1);
    let pot = move |number| Rectangle::new(column(number), 0, width, height, Paint::Text);
    let right = column(sizes.len() as u8 + 1);
    let side = (height / 3).max(1);
    let tap = Rectangle::new(right, 0, width.max(side), side, Paint::Water).labelled("tap");
    let drain =
        Rectangle::new(right, height - side, tap.width, side, Paint::Wall).labelled("drain");
    let either_way = |a: Rectangle, b: Rectangle| {
        vec![Gesture { from: a.clone(), to: b.clone() }, Gesture { from: b, to: a }]
    };
    let targets = match (has_tap, has_drain) {
        (true, true) => "another, the tap or the drain",
        (true, false) => "another or the tap",
        (false, true) => "another or the drain",
        (false, false) => "the pot to pour it into",
    };
    Controls::new(format!("Click a pot, then {targets}.")).gestures(move |step| match *step {
        Move::Fill(number) => either_way(tap.clone(), pot(number)),
        Move::Drop(number) => either_way(pot(number), drain.clone()),
        Move::Pour(from, to) => vec![Gesture { from: pot(from), to: pot(to) }],
    })
}

pub(crate) fn position(pots: &Pots, amounts: &[u32]) -> Option<Point> {
    let unit = f64::from(obstruction::unit(pots));
    let steps = |litres: u32| f64::from(litres) / unit;
    match (amounts, pots.codec.pots()) {
        (&[only], _) => Some(Point::on_lattice(steps(only), 0.0)),
        (&[first, second], _) => Some(Point::on_lattice(steps(second), steps(first))),
        (&[_, second, third], [_, along, up]) if !pots.tap => {
            // Pouring keeps the total, so each total has a lattice of its own. They are laid out
            // in rows, from the greatest total down.
            let most = obstruction::most_water(pots);
            let sheet = (most - sum(amounts.iter().copied())) as f64 / unit;
            let across = (most as f64 / unit + 1.0).sqrt().ceil();
            let corner = Point::on_lattice(steps(along.size), steps(up.size));
            let Point { x, y } = Point::on_lattice(steps(second), steps(third));
            Some(Point {
                x: x + sheet % across * (corner.x + 1.5),
                y: y - (sheet / across).floor() * (corner.y + 1.5),
            })
        }
        _ => None,
    }
}
