//! A puzzle that no engine can finish, from either end.

use search_core::{Backwards, Codec, Puzzle};

/// Marks the states of the tree that leads to the goal.
const FAR: u64 = 1 << 63;
const LEAVES: u64 = 1 << 61;

/// Two trees that never meet: one grows from the start, and the other shrinks to the goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Endless {
    /// Whether the trees are binary. If not, they are chains.
    pub(crate) forks: bool,
    /// Whether it has a codec, predecessors and a heuristic.
    pub(crate) capable: bool,
}

impl Endless {
    pub(crate) const TREE: Self = Self { forks: true, capable: true };

    fn children(self, state: u64) -> impl Iterator<Item = u64> {
        let (side, number) = (state & FAR, state & !FAR);
        let numbers = if self.forks { 2 * number..2 * number + 2 } else { number + 1..number + 2 };
        numbers.filter(|&number| number < LEAVES).map(move |number| side | number)
    }

    fn parent(self, state: u64) -> Option<u64> {
        let (side, number) = (state & FAR, state & !FAR);
        (number > 1).then(|| side | if self.forks { number / 2 } else { number - 1 })
    }

    /// The states next to this one on the way out along the tree that has this side.
    fn outward(self, side: u64, state: u64, emit: &mut impl FnMut(u64)) {
        if state & FAR == side {
            self.children(state).for_each(emit);
        } else {
            self.parent(state).into_iter().for_each(emit);
        }
    }
}

impl Puzzle for Endless {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        1
    }
    fn moves(&self, &from: &u64, emit: &mut impl FnMut(u64, u64)) {
        self.outward(0, from, &mut |next| emit(next, next));
    }
    fn is_goal(&self, &state: &u64) -> bool {
        state == FAR | 1
    }
    fn heuristic(&self, _: &u64) -> Option<u64> {
        self.capable.then_some(0)
    }
    fn codec(&self) -> Option<impl Codec<u64>> {
        self.capable.then_some(self)
    }
    fn backwards(&self) -> Option<impl Backwards<u64>> {
        self.capable.then_some(self)
    }
}

impl Codec<u64> for Endless {
    fn max_code(&self) -> u64 {
        u64::MAX
    }
    fn encode(&self, &state: &u64) -> u64 {
        state
    }
    fn decode(&self, code: u64) -> u64 {
        code
    }
}

impl Backwards<u64> for Endless {
    fn goals(&self) -> Vec<u64> {
        vec![FAR | 1]
    }
    fn predecessors(&self, &state: &u64, emit: &mut impl FnMut(u64)) {
        self.outward(FAR, state, emit);
    }
}
