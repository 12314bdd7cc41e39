//! A panic in a puzzle reaches the caller from whichever thread it began on.

use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};

use search_core::{Codec, Puzzle};
use search_runner::{Engine, Search};

use crate::endless::Endless;

/// The first state of a level that is wide enough to be shared out.
const MINE: u64 = 1 << 15;

/// A binary tree whose `moves` panics in one state. With costs, the moves from that state's level
/// on are free, so the threads that do not panic could go on for ever.
struct Mined {
    costs: bool,
}

impl Puzzle for Mined {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        1
    }
    fn moves(&self, &from: &u64, emit: &mut impl FnMut(u64, u64)) {
        if from == MINE {
            panic_any((from, rayon::current_thread_index().is_some()));
        }
        Endless::TREE.moves(&from, emit);
    }
    fn is_goal(&self, _: &u64) -> bool {
        false
    }
    fn cost(&self, &from: &u64, _: &u64) -> Option<u64> {
        self.costs.then_some(u64::from(from < MINE))
    }
    fn heuristic(&self, _: &u64) -> Option<u64> {
        Some(0)
    }
    fn codec(&self) -> Option<impl Codec<u64>> {
        Some(Endless::TREE)
    }
}

#[track_caller]
fn assert_panics_on_a_worker<T: std::fmt::Debug>(search: impl FnOnce() -> T) {
    let payload = catch_unwind(AssertUnwindSafe(search)).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&(MINE, true)));
}

#[test]
fn a_panic_on_a_worker_reaches_the_caller() {
    for engine in [Engine::Auto, Engine::Hashed, Engine::Packed, Engine::IdaStar] {
        let search = Search::new(&Mined { costs: false }).engine(engine).threads(3);
        assert_panics_on_a_worker(|| search.solve());
        if engine != Engine::IdaStar {
            assert_panics_on_a_worker(|| search.census());
        }
    }
}

#[test]
fn a_panic_stops_the_other_workers() {
    let search = Search::new(&Mined { costs: true }).engine(Engine::IdaStar).threads(3);
    assert_panics_on_a_worker(|| search.solve());
}
