//! Draws disks on their pegs, and places the states of three pegs on a Sierpinski triangle.

use search_core::{Controls, Paint, Picture, Point, Rectangle};

use crate::disks::{DiskCodec, Disks};
use crate::moves::Move;

/// `placed` is each disk's peg, smallest disk first and counted from 0.
pub(crate) fn draw(pegs: u8, placed: &[u8]) -> Picture {
    let pegs = u16::from(pegs);
    let disks = placed.len() as u16;
    // A few disks are drawn thick, or the picture would be a thin strip.
    let thickness = if disks <= 6 { 2 } else { 1 };
    let pitch = 2 * disks + 2;
    let floor = thickness * disks + 1;
    let mut picture = Picture::new(pegs * pitch - 1, floor + 1);
    for peg in 0..pegs {
        picture.add(Rectangle::new(peg * pitch + disks, 0, 1, floor, Paint::Ground));
        let base = Rectangle::new(peg * pitch, floor, pitch - 1, 1, Paint::Wall);
        picture.add(base.labelled(peg + 1));
    }
    let mut tops = vec![floor; pegs.into()];
    for (size, &peg) in (1..=disks).zip(placed).rev() {
        let top = &mut tops[usize::from(peg)];
        *top -= thickness;
        let x = u16::from(peg) * pitch + disks - size;
        picture.add(
            Rectangle::new(x, *top, 2 * size + 1, thickness, Paint::Piece(size as u8 - 1))
                .labelled(size),
        );
    }
    picture
}

pub(crate) fn controls(pegs: u8) -> Controls<'static, Move> {
    let controls = Controls::new("Drag a top disk to another peg, or click it and then the peg.");
    if pegs < 10 { controls.one_letter_cells() } else { controls }
}

/// Each disk, largest first, picks one of three half-size triangles. Inside it the other two pegs
/// change corners, which is what makes the triangles meet at legal moves.
pub(crate) fn position(codec: &DiskCodec, state: Disks) -> Point {
    let mut corners = [(0.0, 1.0), (0.0, 0.0), (1.0, 0.0)];
    let (along, up) = codec.pegs_of(state).rev().fold((0.0, 0.0), |(along, up), peg| {
        let peg = usize::from(peg);
        corners.swap((peg + 1) % 3, (peg + 2) % 3);
        (2.0 * along + corners[peg].0, 2.0 * up + corners[peg].1)
    });
    Point::on_lattice(along, up)
}
