//! Additive pattern databases (Korf and Felner, 2002). On 4×4 the groups have 6, 6 and 3 tiles.
//!
//! The tiles are split into groups, and a table holds the moves that one group's tiles need when
//! the others slide for free. Tables know tiles only by their goal cells, and a board is first
//! turned so that its goal's blank lies top left. So all goals share a few tables, and a square
//! board is looked up a second time, mirrored in its diagonal.

use std::sync::Arc;

use search_core::{Codec, Pattern, Puzzle, Tables};

use crate::board::{Board, Size};
use crate::cells::PACKED_CELLS;

/// Smaller boards are solved before a table could be filled.
const FEWEST_CELLS: usize = 12;
const LARGEST_GROUP: usize = 6;

/// The puzzle with only one group's tiles. A state's lowest nibble is the first cell that the blank
/// can reach, and each further nibble is a tile's cell.
struct Group {
    size: Size,
    blank: usize,
    goal_cells: Vec<usize>,
    /// For each cell, a bit set of the cells next to it.
    neighbours: Vec<u32>,
    /// The cells that have one to their left, and those that have one to their right.
    inner: [u32; 2],
}

impl Group {
    fn new(size: Size, blank: usize, goal_cells: Vec<usize>) -> Self {
        let cells = 0..size.cells();
        let neighbours = cells.clone().map(|cell| size.neighbours(cell).map(|(_, c)| 1 << c).sum());
        let inner = [0, size.columns() - 1].map(|edge| {
            cells.clone().filter(|cell| cell % size.columns() != edge).map(|cell| 1 << cell).sum()
        });
        Self { size, blank, goal_cells, neighbours: neighbours.collect(), inner }
    }

    /// The bit set of cells that a blank in `cell` can reach without moving a tile of the group.
    #[inline]
    fn region(&self, cell: u32, taken: u32) -> u32 {
        let free = !taken & ((1 << self.size.cells()) - 1);
        let columns = self.size.columns();
        let mut region = 1_u32 << cell;
        loop {
            let sideways = (region & self.inner[0]) >> 1 | (region & self.inner[1]) << 1;
            let wider = (region | sideways | region << columns | region >> columns) & free;
            if std::mem::replace(&mut region, wider) == wider {
                return region;
            }
        }
    }

    #[inline]
    fn shifts(&self) -> impl Iterator<Item = usize> {
        (0..self.goal_cells.len()).map(|index| 4 * index + 4)
    }
}

impl Puzzle for Group {
    type State = u32;
    type Move = ();

    fn start(&self) -> u32 {
        let tiles: u32 =
            self.goal_cells.iter().zip(self.shifts()).map(|(&c, s)| (c as u32) << s).sum();
        let taken = self.goal_cells.iter().map(|cell| 1 << cell).sum();
        tiles | self.region(self.blank as u32, taken).trailing_zeros()
    }

    #[inline]
    fn moves(&self, &from: &u32, emit: &mut impl FnMut((), u32)) {
        let taken = self.shifts().map(|shift| 1 << (from >> shift & 15)).sum();
        let region = self.region(from & 15, taken);
        for shift in self.shifts() {
            let cell = from >> shift & 15;
            let mut open = self.neighbours[cell as usize] & region;
            while open != 0 {
                let to = open.trailing_zeros();
                open &= open - 1;
                let blank = self.region(cell, taken ^ 1 << cell ^ 1 << to).trailing_zeros();
                emit((), (from & !15) ^ (cell ^ to) << shift | blank);
            }
        }
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn rules_version(&self) -> Option<&str> {
        Some("tile group 1")
    }

    fn codec(&self) -> Option<impl Codec<u32>> {
        Some(self)
    }
}

impl Codec<u32> for Group {
    fn max_code(&self) -> u64 {
        self.entries() as u64 * 16 - 1
    }

    fn encode(&self, &state: &u32) -> u64 {
        state.into()
    }

    fn decode(&self, code: u64) -> u32 {
        code as u32
    }
}

impl Pattern for Group {
    fn name(&self) -> String {
        let goal_cells: String = self.goal_cells.iter().map(|cell| format!("{cell:x}")).collect();
        format!("tiles-v1-{}-{:x}-{goal_cells}", self.size, self.blank)
    }

    fn entries(&self) -> usize {
        1 << (4 * self.goal_cells.len())
    }

    fn entry(&self, &state: &u32) -> usize {
        state as usize >> 4
    }
}

/// The goal cells of each group, on a board that is at least as tall as it is wide.
fn partition(size: Size, blank: usize) -> Vec<Vec<usize>> {
    let tiles = |cells: &[usize]| cells.iter().copied().filter(|&cell| cell != blank).collect();
    if size.rows() == 4 && size.columns() == 4 {
        // The best of a dozen splits on random boards. The blank's goal is in the first group.
        return vec![tiles(&[0, 1, 2, 3, 4, 5, 6]), vec![8, 9, 10, 12, 13, 14], vec![7, 11, 15]];
    }
    let all: Vec<usize> = tiles(&(0..size.cells()).collect::<Vec<_>>());
    all.rchunks(LARGEST_GROUP).map(<[usize]>::to_vec).collect()
}

/// A group's table. Its index starts at bit `shift` of a word that has a nibble for each tile's cell.
struct GroupTable {
    table: Arc<Vec<u8>>,
    shift: usize,
}

/// The tables of one goal, and how to index them.
pub(crate) struct PatternHeuristic {
    parts: Vec<GroupTable>,
    /// By position and value of a state's byte: the bits that it sets in the word of tiles' cells,
    /// under each of the two symmetries.
    contributions: Box<[[[u64; 2]; 256]; 8]>,
}

impl PatternHeuristic {
    pub(crate) fn new(goal: &Board, tables: &impl Tables) -> Option<Self> {
        let size = goal.size();
        let goal_cells = goal.cells_by_tile();
        if !(FEWEST_CELLS..=PACKED_CELLS).contains(&size.cells()) {
            return None;
        }
        let rows = size.rows();
        let columns = size.columns();
        let portrait = Size::new(rows.max(columns), rows.min(columns)).ok()?;
        let symmetries = symmetries(size, goal_cells[0]);
        let blank = symmetries[0][goal_cells[0]];

        let mut parts = Vec::new();
        let mut order = Vec::new();
        for group in partition(portrait, blank) {
            let shift = 4 * order.len();
            order.extend_from_slice(&group);
            parts.push(GroupTable {
                table: tables.get(&Group::new(portrait, blank, group))?,
                shift,
            });
        }
        let mut contributions = Box::new([[[0; 2]; 256]; 8]);
        for (side, symmetry) in symmetries.iter().enumerate() {
            for (tile, &goal_cell) in goal_cells.iter().enumerate().skip(1) {
                let shift = 4 * order.iter().position(|&cell| cell == symmetry[goal_cell])?;
                for (cell, &image) in symmetry.iter().enumerate() {
                    for other in 0..16 {
                        let byte =
                            if cell % 2 == 0 { other << 4 | tile } else { tile << 4 | other };
                        contributions[cell / 2][byte][side] |= (image as u64) << shift;
                    }
                }
            }
        }
        Some(Self { parts, contributions })
    }

    #[inline]
    pub(crate) fn distance(&self, nibbles: u64) -> u64 {
        let mut words = [0, 0];
        for (contributions, byte) in self.contributions.iter().zip(nibbles.to_le_bytes()) {
            let contribution = contributions[usize::from(byte)];
            words = [words[0] | contribution[0], words[1] | contribution[1]];
        }
        let mut sums = [0, 0];
        for GroupTable { table, shift } in &self.parts {
            for (sum, word) in sums.iter_mut().zip(words) {
                *sum += u64::from(table[(word >> shift) as usize & (table.len() - 1)]);
            }
        }
        sums[0].max(sums[1])
    }
}

/// Two rotations or reflections of the board, as maps of its cells. Each makes it at least as tall as
/// it is wide, and takes `blank` to the lowest cell possible. If only one does, it is given twice.
fn symmetries(size: Size, blank: usize) -> [Vec<usize>; 2] {
    let rows = size.rows();
    let columns = size.columns();
    let flip = |flipped: bool, at: usize, side: usize| if flipped { side - 1 - at } else { at };
    let mut all = Vec::new();
    for (vertical, horizontal) in [(false, false), (false, true), (true, false), (true, true)] {
        let places = (0..size.cells()).map(|cell| {
            (flip(vertical, cell / columns, rows), flip(horizontal, cell % columns, columns))
        });
        if rows >= columns {
            all.push(
                places.clone().map(|(row, column)| row * columns + column).collect::<Vec<_>>(),
            );
        }
        if rows <= columns {
            all.push(places.map(|(row, column)| column * rows + row).collect());
        }
    }
    all.sort_by_key(|symmetry| symmetry[blank]);
    let second = usize::from(all[1][blank] == all[0][blank]);
    [all[0].clone(), all[second].clone()]
}
