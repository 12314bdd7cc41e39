//! The census in two bits a code, against the level engine on the same random permutations.

use search_core::{Codec, Puzzle};
use search_runner::{End, Engine, Error, Limit, Search, Thresholds};

/// Each move permutes the numbers below some size, and is listed beside its inverse.
struct Shuffles {
    moves: Vec<Vec<u64>>,
    starts: Vec<u64>,
    /// What the codec wrongly adds to each successor.
    slip: u64,
}

impl Shuffles {
    /// Only the first `moved` numbers are shuffled, so the others cannot be reached from them.
    fn random(size: u64, moved: usize, pairs: usize, random: &mut fastrand::Rng) -> Self {
        let mut moves = Vec::new();
        for _ in 0..pairs {
            let mut forwards = Vec::from_iter(0..size);
            random.shuffle(&mut forwards[..moved]);
            let mut backwards = Vec::from_iter(0..size);
            backwards.sort_by_key(|&number| forwards[number as usize]);
            moves.extend([forwards, backwards]);
        }
        Self { moves, starts: vec![0, random.u64(..size), 0], slip: 0 }
    }
}

impl Puzzle for Shuffles {
    type State = u64;
    type Move = usize;

    fn start(&self) -> u64 {
        self.starts[0]
    }
    fn starts(&self) -> Vec<u64> {
        self.starts.clone()
    }
    fn moves(&self, &from: &u64, emit: &mut impl FnMut(usize, u64)) {
        self.moves.iter().enumerate().for_each(|(step, next)| emit(step, next[from as usize]));
    }
    fn is_goal(&self, _: &u64) -> bool {
        false
    }
    fn is_reversible(&self) -> bool {
        true
    }
    fn codec(&self) -> Option<impl Codec<u64>> {
        Some(self)
    }
}

impl Codec<u64> for Shuffles {
    fn max_code(&self) -> u64 {
        self.moves[0].len() as u64 - 1
    }
    fn encode(&self, &state: &u64) -> u64 {
        state
    }
    fn decode(&self, code: u64) -> u64 {
        code
    }
    fn successors(&self, codes: &[u64], successors: &mut Vec<u64>) -> bool {
        successors.clear();
        for next in &self.moves {
            successors.extend(codes.iter().map(|&code| next[code as usize] + self.slip));
        }
        true
    }
}

#[test]
fn it_counts_as_the_level_engine_does_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(1);
    let thresholds = Thresholds { parallel_width: 8, ..Thresholds::default() };
    for size in [1, 2, 63, 64, 65, 500, 4096, 4097, 13_000] {
        for (threads, pairs) in [(1, 1), (1, 2), (3, 4)] {
            let moved = size as usize - random.usize(..=size as usize / 4);
            let puzzle = Shuffles::random(size, moved, pairs, &mut random);
            let search = || Search::new(&puzzle).threads(threads).thresholds(thresholds);
            let census = search().census().unwrap();
            assert_eq!(census.by_depth, search().engine(Engine::Hashed).census().unwrap().by_depth);
            assert_eq!((census.states(), &census.end), (census.stats.visited, &End::Exhausted));
        }
    }
}

#[test]
fn limits_hold_and_wrong_successors_are_an_error() {
    let puzzle = Shuffles::random(1000, 1000, 2, &mut fastrand::Rng::with_seed(2));
    assert_eq!(Search::new(&puzzle).depth(2).census().unwrap().by_depth.len(), 3);
    let end = Search::new(&puzzle).max_states(100).census().unwrap().end;
    assert!(matches!(end, End::GaveUp(stop) if stop.limit == Limit::States));
    let wrong = Search::new(&Shuffles { slip: 1, ..puzzle }).census();
    assert!(matches!(wrong, Err(Error::BrokenLaw(law)) if law.contains("`successors`")));
}
