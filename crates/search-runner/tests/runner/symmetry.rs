//! A puzzle whose `Eq` merges states is still answered in the states that play really reaches.

use std::hash::{Hash, Hasher};

use search_core::{Backwards, Codec, Puzzle};
use search_runner::{Engine, Grade, Search};

/// Two piles that may be taken in either order.
#[derive(Clone, Copy, Debug, Eq)]
struct Piles([u64; 2]);

impl Piles {
    fn sorted(self) -> [u64; 2] {
        let [a, b] = self.0;
        [a.min(b), a.max(b)]
    }

    fn with(mut self, pile: usize, height: u64) -> Self {
        self.0[pile] = height;
        self
    }
}

impl PartialEq for Piles {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}

impl Hash for Piles {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted().hash(hasher);
    }
}

/// Empty piles of 3 and 2, one at a time.
struct Take;

impl Puzzle for Take {
    type State = Piles;
    type Move = usize;

    fn start(&self) -> Piles {
        Piles([3, 2])
    }
    fn moves(&self, from: &Piles, emit: &mut impl FnMut(usize, Piles)) {
        for pile in (0..2).filter(|&pile| from.0[pile] > 0) {
            emit(pile, from.with(pile, from.0[pile] - 1));
        }
    }
    fn is_goal(&self, piles: &Piles) -> bool {
        piles.0 == [0, 0]
    }
    fn heuristic(&self, piles: &Piles) -> Option<u64> {
        Some(piles.sorted()[1])
    }
    fn codec(&self) -> Option<impl Codec<Piles>> {
        Some(self)
    }
    fn backwards(&self) -> Option<impl Backwards<Piles>> {
        Some(self)
    }
}

impl Codec<Piles> for Take {
    fn max_code(&self) -> u64 {
        15
    }
    fn encode(&self, piles: &Piles) -> u64 {
        piles.sorted()[0] * 4 + piles.sorted()[1]
    }
    fn decode(&self, code: u64) -> Piles {
        Piles([code / 4, code % 4])
    }
}

impl Backwards<Piles> for Take {
    fn goals(&self) -> Vec<Piles> {
        vec![Piles([0, 0])]
    }
    fn predecessors(&self, piles: &Piles, emit: &mut impl FnMut(Piles)) {
        for pile in (0..2).filter(|&pile| piles.0[pile] < 3) {
            emit(piles.with(pile, piles.0[pile] + 1));
        }
    }
}

#[test]
fn every_solution_is_played_on_real_states() {
    for &engine in Engine::ALL {
        let search = Search::new(&Take).engine(engine);
        let solutions = search.solutions().unwrap().solved().unwrap();
        assert_eq!((solutions.count().to_string().as_str(), solutions.iter().count()), ("10", 10));
        for solution in solutions.iter().map(Result::unwrap).chain([solutions.one().clone()]) {
            let mut piles = [3, 2];
            assert_eq!(solution.states[0].0, piles);
            for (&pile, state) in solution.moves.iter().zip(&solution.states[1..]) {
                piles[pile] -= 1;
                assert_eq!(state.0, piles, "{engine}");
            }
            let answer: String = solution.moves.iter().map(|pile| format!("{pile} ")).collect();
            assert_eq!(search.check(&answer).unwrap().grade, Grade::Optimal);
        }
    }
}

#[test]
fn reach_gives_states_as_moves_left_them_although_there_is_a_codec() {
    let states = Search::new(&Take).depth(1).reach().unwrap().states;
    assert_eq!(states.iter().map(|piles| piles.0).collect::<Vec<_>>(), [[3, 2], [2, 2], [3, 1]]);
}
