//! Sliding tiles as a newcomer writes them: three methods, and a grid in a `Vec`.

use puzzle_search::Puzzle;

pub(crate) struct Grid {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) goal: Vec<u8>,
}

impl Puzzle for Grid {
    type State = Vec<u8>;
    type Move = char;

    fn start(&self) -> Vec<u8> {
        (0..(self.rows * self.columns) as u8).collect()
    }

    fn moves(&self, from: &Vec<u8>, emit: &mut impl FnMut(char, Vec<u8>)) {
        let blank = from.iter().position(|&tile| tile == 0).unwrap();
        let (row, column) = (blank / self.columns, blank % self.columns);
        let mut swap = |name, cell| {
            let mut next = from.clone();
            next.swap(blank, cell);
            emit(name, next);
        };
        if row > 0 {
            swap('U', blank - self.columns);
        }
        if row + 1 < self.rows {
            swap('D', blank + self.columns);
        }
        if column > 0 {
            swap('L', blank - 1);
        }
        if column + 1 < self.columns {
            swap('R', blank + 1);
        }
    }

    fn is_goal(&self, state: &Vec<u8>) -> bool {
        *state == self.goal
    }
}
