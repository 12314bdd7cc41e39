//! The conformance check, on a puzzle that can break each law in one state.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use search_core::{Backwards, Codec, Packer, Pattern, Puzzle, Tables};
use search_runner::{Engine, Error, Law, Search, conform};

use crate::endless::Endless;
use crate::graph::Graph;

const GOAL: u64 = 9;
/// The state in which the puzzle goes wrong.
const AT: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Nothing,
    UnsteadyMoves,
    SharedLabel,
    HashSeesMore,
    GoalSeesMore,
    MissingCost,
    MissingEstimate,
    WrongDecoding,
    CodeTooGreat,
    WrongUnpacking,
    BytesSeeMore,
    Overestimate,
    TableOverestimate,
    EntryOutsideTable,
    TableTooLarge,
    MissingPredecessor,
    FalsePredecessor,
    FalseGoal,
    FalseObstruction,
}

/// Equality ignores how the number was reached.
#[derive(Clone, Debug)]
struct Spot {
    number: u64,
    jumped: bool,
    hashes_jump: bool,
}

impl PartialEq for Spot {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Spot {}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.number, self.hashes_jump && self.jumped).hash(hasher);
    }
}

/// Count to nine by ones and twos.
struct Faulty {
    fault: Fault,
    toggle: AtomicBool,
}

impl Faulty {
    fn new(fault: Fault) -> Self {
        Self { fault, toggle: AtomicBool::new(false) }
    }

    fn has(&self, fault: Fault, number: u64) -> bool {
        self.fault == fault && number == AT
    }

    fn spot(&self, number: u64, jumped: bool) -> Spot {
        Spot { number, jumped, hashes_jump: self.has(Fault::HashSeesMore, number) }
    }
}

impl Puzzle for Faulty {
    type State = Spot;
    type Move = u64;

    fn start(&self) -> Spot {
        self.spot(0, false)
    }
    fn moves(&self, from: &Spot, emit: &mut impl FnMut(u64, Spot)) {
        let flip = self.has(Fault::UnsteadyMoves, from.number) && self.toggle.fetch_not(Relaxed);
        for step in if flip { [2, 1] } else { [1, 2] } {
            let label = if self.has(Fault::SharedLabel, from.number) { 1 } else { step };
            if from.number + step <= GOAL {
                emit(label, self.spot(from.number + step, step == 2));
            }
        }
    }
    fn is_goal(&self, spot: &Spot) -> bool {
        spot.number == GOAL || self.has(Fault::GoalSeesMore, spot.number) && !spot.jumped
    }
    fn state_label(&self, spot: &Spot) -> String {
        spot.number.to_string()
    }
    fn cost(&self, from: &Spot, _: &u64) -> Option<u64> {
        (self.fault == Fault::MissingCost && from.number != AT).then_some(1)
    }
    fn heuristic(&self, spot: &Spot) -> Option<u64> {
        let excess = u64::from(self.has(Fault::Overestimate, spot.number));
        let estimate = (GOAL - spot.number).div_ceil(2) + excess;
        (!self.has(Fault::MissingEstimate, spot.number)).then_some(estimate)
    }
    fn table_heuristic(&self, tables: &impl Tables) -> Option<impl Fn(&Spot) -> u64 + Sync> {
        let table = tables.get(&Countdown(self.fault))?;
        Some(move |spot: &Spot| {
            let excess = u64::from(self.has(Fault::TableOverestimate, spot.number));
            u64::from(table[spot.number as usize]) + excess
        })
    }
    fn codec(&self) -> Option<impl Codec<Spot>> {
        Some(self)
    }
    fn packer(&self) -> Option<impl Packer<Spot>> {
        Some(self)
    }
    fn backwards(&self) -> Option<impl Backwards<Spot>> {
        Some(self)
    }
    fn obstruction(&self) -> Option<String> {
        (self.fault == Fault::FalseObstruction).then(|| "nine is odd".to_owned())
    }
}

impl Codec<Spot> for Faulty {
    fn max_code(&self) -> u64 {
        GOAL
    }
    fn encode(&self, spot: &Spot) -> u64 {
        if self.has(Fault::CodeTooGreat, spot.number) { GOAL + 1 } else { spot.number }
    }
    fn decode(&self, code: u64) -> Spot {
        self.spot(if self.has(Fault::WrongDecoding, code) { 0 } else { code }, false)
    }
}

impl Packer<Spot> for Faulty {
    fn pack(&self, spot: &Spot, bytes: &mut Vec<u8>) {
        let seen = self.has(Fault::BytesSeeMore, spot.number) && spot.jumped;
        bytes.extend([spot.number as u8, seen.into()]);
    }
    fn unpack(&self, bytes: &[u8]) -> Option<Spot> {
        let number = u64::from(bytes[0]);
        Some(self.spot(if self.has(Fault::WrongUnpacking, number) { 0 } else { number }, false))
    }
}

impl Backwards<Spot> for Faulty {
    fn goals(&self) -> Vec<Spot> {
        let extra = (self.fault == Fault::FalseGoal).then_some(AT);
        [GOAL].into_iter().chain(extra).map(|number| self.spot(number, false)).collect()
    }
    fn predecessors(&self, spot: &Spot, emit: &mut impl FnMut(Spot)) {
        let farthest = match self.fault {
            Fault::MissingPredecessor if spot.number == AT => 1,
            Fault::FalsePredecessor if spot.number == AT => 3,
            _ => spot.number.min(2),
        };
        (1..=farthest).for_each(|step| emit(self.spot(spot.number - step, false)));
    }
}

/// The same count, backwards.
struct Countdown(Fault);

impl Puzzle for Countdown {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        GOAL
    }
    fn moves(&self, &from: &u64, emit: &mut impl FnMut(u64, u64)) {
        (1..=from.min(2)).for_each(|step| emit(step, from - step));
    }
    fn is_goal(&self, _: &u64) -> bool {
        false
    }
}

impl Pattern for Countdown {
    fn name(&self) -> String {
        format!("countdown {:?}", self.0)
    }
    fn entries(&self) -> usize {
        match self.0 {
            Fault::EntryOutsideTable => GOAL as usize,
            Fault::TableTooLarge => usize::MAX / 4,
            _ => GOAL as usize + 1,
        }
    }
    fn entry(&self, &number: &u64) -> usize {
        number as usize
    }
}

#[test]
fn lawful_puzzles_pass() {
    conform(&Faulty::new(Fault::Nothing)).unwrap();
    conform(&Endless::TREE).unwrap();
    for seed in 0..100 {
        conform(&Graph::small(seed)).unwrap();
    }
}

#[test]
fn each_broken_law_is_named_with_the_state_at_fault() {
    for (fault, law, state) in [
        (Fault::UnsteadyMoves, Law::SteadyMoves, AT),
        (Fault::SharedLabel, Law::DistinctLabels, AT),
        (Fault::HashSeesMore, Law::EqualHashes, AT),
        (Fault::GoalSeesMore, Law::EqualBehaviour, AT),
        (Fault::MissingCost, Law::SteadyCapability, AT),
        (Fault::MissingEstimate, Law::SteadyCapability, AT),
        (Fault::WrongDecoding, Law::CodecRoundTrip, AT),
        (Fault::CodeTooGreat, Law::CodecRange, AT),
        (Fault::WrongUnpacking, Law::Packing, AT),
        (Fault::Overestimate, Law::Admissible, AT),
        (Fault::TableOverestimate, Law::Admissible, AT),
        (Fault::EntryOutsideTable, Law::CodecRange, GOAL),
        (Fault::TableTooLarge, Law::Tables, 0),
        (Fault::MissingPredecessor, Law::Backwards, AT),
        (Fault::FalsePredecessor, Law::Backwards, AT),
        (Fault::FalseGoal, Law::Backwards, AT),
        (Fault::FalseObstruction, Law::Obstruction, GOAL),
    ] {
        let violation = conform(&Faulty::new(fault)).expect_err(&format!("{fault:?}"));
        assert_eq!((violation.law, &violation.state), (law, &state.to_string()), "{fault:?}");
        assert!(violation.to_string().starts_with(&format!("in state {state}, ")));
    }
}

#[test]
fn equal_states_may_have_different_bytes() {
    let puzzle = Faulty::new(Fault::BytesSeeMore);
    assert_eq!(conform(&puzzle), Ok(()));
    let [packed, whole] = [Engine::Hashed, Engine::Bfs]
        .map(|engine| Search::new(&puzzle).engine(engine).census().unwrap());
    assert_eq!(packed.by_depth, whole.by_depth);
}

#[test]
fn a_search_that_meets_a_broken_law_fails_and_does_not_panic() {
    for (fault, engine) in [
        (Fault::CodeTooGreat, Engine::Packed),
        (Fault::CodeTooGreat, Engine::Bidirectional),
        (Fault::WrongUnpacking, Engine::Hashed),
        (Fault::MissingCost, Engine::Dijkstra),
    ] {
        let outcome = Search::new(&Faulty::new(fault)).engine(engine).solve();
        assert!(matches!(outcome, Err(Error::BrokenLaw(_))), "{fault:?}: {outcome:?}");
    }
}
