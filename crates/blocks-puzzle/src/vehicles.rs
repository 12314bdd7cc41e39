//! Faster moves and a codec for Rush Hour boards of the usual sizes.
//!
//! Vehicles never pass each other, so each keeps its slot and its name. A state is then only how
//! far along its track each one is, which takes four bits.

use search_core::Codec;

use crate::board::Board;
use crate::grid::{Direction, holds, members};
use crate::layout::Layout;
use crate::piece::Track;
use crate::route::Route;

/// A code has 16 nibbles, and a nibble has 16 values.
const MAX_VEHICLES: usize = 16;
const MAX_SIDE: u8 = 16;
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// One of the two directions of one vehicle.
#[derive(Clone, Debug)]
struct Heading {
    /// The places from which a step stays on the board.
    open: u64,
    /// From the vehicle's place to the cell that a step enters, modulo 64.
    ahead: u32,
    /// What a step adds to the vehicle's place, and to [`Board::first_places`].
    stride: i8,
    packed_stride: i128,
    direction: Direction,
}

impl Heading {
    /// The places from which a step enters one of the `empty` cells.
    #[inline]
    fn free(&self, empty: u64) -> u64 {
        empty.rotate_right(self.ahead) & self.open
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Vehicles {
    /// By slot: backwards, then forwards.
    headings: Vec<[Heading; 2]>,
    start: Board,
    /// The low nibble of each slot's byte, for the horizontal vehicles and for the vertical ones.
    horizontal: u128,
    vertical: u128,
    /// Places in one column are equal in this many low bits, and differ in the next four.
    column_shift: u32,
    /// By slot and nibble, the vehicle's place.
    places: [[u8; 16]; MAX_VEHICLES],
}

impl Vehicles {
    /// `None` if some piece is no vehicle, or a state does not fit in a code.
    pub(crate) fn new(layout: &Layout) -> Option<Self> {
        let Layout { grid, start, .. } = *layout;
        if layout.pieces.len() > MAX_VEHICLES || grid.rows.max(grid.columns) > MAX_SIDE {
            return None;
        }
        let column_shift = grid.columns.trailing_zeros();
        let (mut headings, mut places) = (Vec::new(), [[0; 16]; MAX_VEHICLES]);
        let mut horizontal = 0;
        let mut vertical = 0;
        for (slot, piece) in layout.pieces.iter().enumerate() {
            let (directions, stride, cells, shift, mask) = match piece.track {
                Track::Anywhere => return None,
                Track::Row(row) => {
                    let cells = grid.select(|cell| grid.row(cell) == row);
                    ([Direction::Left, Direction::Right], 1, cells, 0, &mut horizontal)
                }
                Track::Column(column) => {
                    let cells = grid.select(|cell| grid.column(cell) == column);
                    (
                        [Direction::Up, Direction::Down],
                        grid.columns as i8,
                        cells,
                        column_shift,
                        &mut vertical,
                    )
                }
            };
            *mask |= 15 << (8 * slot);
            for place in members(cells) {
                places[slot][usize::from(place >> shift & 15)] = place;
            }
            let heading = |direction, stride: i8, cells_ahead: u32| Heading {
                open: piece.open(direction),
                ahead: (stride as u32).wrapping_mul(cells_ahead) % 64,
                stride,
                packed_stride: i128::from(stride) << (8 * slot),
                direction,
            };
            let length = piece.shape.cells.count_ones();
            headings
                .push([heading(directions[0], -stride, 1), heading(directions[1], stride, length)]);
        }
        Some(Self { headings, start, horizontal, vertical, column_shift, places })
    }

    /// Emits the slot, route and result of each slide of at most `longest` cells.
    #[inline]
    pub(crate) fn slides(
        &self,
        from: &Board,
        taken: u64,
        longest: usize,
        emit: &mut impl FnMut(usize, Route, Board),
    ) {
        // Which vehicles can move is unpredictable, so they are first found without a branch.
        let mut movable = 0_u32;
        for (headings, &place) in self.headings.iter().zip(&from.places).rev() {
            let [back, forth] =
                headings.each_ref().map(|h| u32::from(holds(h.free(!taken), place)));
            movable = movable << 2 | forth << 1 | back;
        }
        while movable != 0 {
            let index = movable.trailing_zeros() as usize;
            movable &= movable - 1;
            let slot = index / 2;
            let heading = &self.headings.as_flattened()[index];
            let free = heading.free(!taken);
            let mut place = from.places[slot];
            let mut route = Route::EMPTY;
            let mut places = from.first_places();
            for _ in 0..longest {
                route = route.then(heading.direction);
                place = place.wrapping_add_signed(heading.stride);
                places = places.wrapping_add_signed(heading.packed_stride);
                emit(slot, route, from.with_first_places(places));
                if !holds(free, place) {
                    break;
                }
            }
        }
    }
}

/// Slots 0 to 7 take the low nibbles of a code's bytes, and slots 8 to 15 the high ones.
#[inline]
fn interleave(nibbles: u128) -> u64 {
    nibbles as u64 | ((nibbles >> 64) as u64) << 4
}

impl Codec<Board> for Vehicles {
    fn max_code(&self) -> u64 {
        interleave(self.horizontal | self.vertical)
    }

    #[inline]
    fn encode(&self, board: &Board) -> u64 {
        let places = board.first_places();
        // The shift is at most 4, and the mask says so to the compiler.
        interleave(places & self.horizontal | places >> (self.column_shift & 7) & self.vertical)
    }

    #[inline]
    fn decode(&self, code: u64) -> Board {
        let nibbles = u128::from(code & LOW_NIBBLES) | u128::from(code >> 4 & LOW_NIBBLES) << 64;
        let mut board = self.start;
        for (slot, nibble) in nibbles.to_le_bytes().into_iter().enumerate() {
            board.places[slot] = self.places[slot][usize::from(nibble)];
        }
        board
    }

    fn is_tested(&self) -> bool {
        true
    }
}
