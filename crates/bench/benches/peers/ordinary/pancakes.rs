//! Sort a stack of pancakes by flipping its top: a permutation in a `Vec`.

use puzzle_search::Puzzle;

pub(crate) struct Pancakes {
    pub(crate) stack: Vec<u8>,
    /// Whether a flip costs the pancakes that it lifts.
    pub(crate) weighed: bool,
    /// Whether it has a heuristic, and a weak one: 1 unless the largest is at the bottom.
    pub(crate) guided: bool,
}

impl Puzzle for Pancakes {
    type State = Vec<u8>;
    type Move = usize;

    fn start(&self) -> Vec<u8> {
        self.stack.clone()
    }

    fn moves(&self, from: &Vec<u8>, emit: &mut impl FnMut(usize, Vec<u8>)) {
        for count in 2..=from.len() {
            let mut next = from.clone();
            next[..count].reverse();
            emit(count, next);
        }
    }

    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }

    fn cost(&self, _: &Vec<u8>, &count: &usize) -> Option<u64> {
        self.weighed.then_some(count as u64)
    }

    fn heuristic(&self, stack: &Vec<u8>) -> Option<u64> {
        self.guided.then(|| u64::from(stack.last() != Some(&(stack.len() as u8))))
    }
}
