//! Ordinary mistakes in a puzzle. Each gives the right answer, or an error that names its cause.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use search_core::{Abstraction, Codec, Packer, Puzzle, forward_puzzle, from_fn};
use search_runner::{Answer, Engine, Error, Law, Search, Serde, Strategy, conform};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::graph::Graph;
use crate::shuffle::{Row, Shuffle};

#[track_caller]
fn refused<T: Debug>(result: Result<T, Error>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

/// A sliding puzzle whose goal is in order, with so many times the Manhattan distance as its heuristic.
fn sliding<const N: usize>(
    start: [u8; N],
    side: usize,
    times: u64,
) -> impl Puzzle<State = [u8; N]> {
    let distance =
        move |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
    let slide = move |board: &[u8; N]| {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        Vec::from_iter((0..N).filter(|&cell| distance(cell, blank) == 1).map(|cell| {
            let mut next = *board;
            next.swap(cell, blank);
            next
        }))
    };
    from_fn(start, slide).with_goal(|board| board.is_sorted()).with_heuristic(move |board| {
        times
            * (0..N)
                .filter(|&cell| board[cell] > 0)
                .map(|cell| distance(cell, board[cell].into()) as u64)
                .sum::<u64>()
    })
}

#[test]
fn a_heuristic_that_overestimates_fails_every_question_that_claims_the_best() {
    let start = [7, 2, 4, 5, 0, 6, 8, 3, 1];
    let (lawful, bold) = (sliding(start, 3, 1), sliding(start, 3, 10));
    let best = Search::new(&lawful).solve().unwrap().solved().unwrap();
    assert_eq!(best.cost, 26);
    let answer = Vec::from_iter(best.moves.iter().map(|step| lawful.move_label(step))).join(" ");
    let words = ["in state [", "the heuristic says", "but a goal costs", "`find`"];
    for engine in [Engine::Auto, Engine::AStar, Engine::IdaStar, Engine::BestFirst] {
        let search = Search::new(&bold).engine(engine);
        refused(search.solve(), &words);
        refused(search.solutions(), &words);
        refused(search.check(&answer), &words);
    }
    let search = Search::new(&bold);
    refused(search.solve_by(|_, _, _| 1.0, |board| bold.heuristic(board).unwrap() as f64), &words);
    for strategy in [Strategy::AStar, Strategy::IdaStar] {
        assert!(matches!(search.find_with(strategy).unwrap().answer, Answer::Found(_)));
    }
    assert!(matches!(search.find().unwrap().answer, Answer::Found(_)));
    assert_eq!(search.steps(Strategy::AStar).unwrap().next().unwrap().node.h, Some(180));
    assert_eq!(conform(&bold).unwrap_err().law, Law::Admissible);
}

#[test]
fn conform_catches_an_overestimate_in_a_space_too_large_to_exhaust() {
    let start = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];
    assert_eq!(conform(&sliding(start, 4, 10)).unwrap_err().law, Law::Admissible);
}

/// The overestimate hides the cheap way, and lies on no path that A* returns.
#[test]
fn an_overestimate_off_the_path_of_a_small_graph_is_caught() {
    let graph = Graph {
        estimates: Some(vec![0, 9, 0]),
        ..Graph::weighted(&[(0, 1, 1), (1, 2, 1), (0, 2, 5)])
    };
    let search = Search::new(&graph);
    refused(search.solve(), &["<1>", "says 9", "costs 1"]);
    refused(search.check("m0 m0"), &["<1>", "says 9", "costs 1"]);
    assert!(
        matches!(search.find_with(Strategy::AStar).unwrap().answer, Answer::Found(found) if found.cost == 5)
    );
    let report = search.check_heuristic(|&state| [0, 9, 0][state]).unwrap();
    assert_eq!(report.overestimate.unwrap().state, "<1>");
    let report = search.check_heuristic(|&state| [2, 0, 0][state]).unwrap();
    assert_eq!(
        (report.overestimate, report.inconsistency.unwrap().state),
        (None, "<0>".to_owned())
    );
}

struct Packed<P>(P);

impl<P: Puzzle<State: Serialize + DeserializeOwned>> Puzzle for Packed<P> {
    type State = P::State;
    type Move = P::Move;

    forward_puzzle!(to self.0, except packer);

    fn packer(&self) -> Option<impl Packer<P::State>> {
        Some(Serde)
    }
}

#[test]
fn a_field_that_serde_skips_is_an_error_however_late_it_matters() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Walker(u32, #[serde(skip)] bool);

    for key_at in [100, 4_001] {
        let step = move |&Walker(at, key): &Walker| {
            (at < 5_000).then_some(Walker(at + 1, key || at == key_at))
        };
        let puzzle = Packed(
            from_fn(Walker(0, false), step).with_goal(|walker| *walker == Walker(5_000, true)),
        );
        let search = Search::new(&puzzle);
        refused(search.solve(), &["serde(skip)"]);
        refused(search.census(), &["serde(skip)"]);
        refused(search.find(), &["serde(skip)"]);
    }
    let step = |&Walker(at, _): &Walker| (at < 9).then_some(Walker(at + 1, at == 7));
    let puzzle = Packed(from_fn(Walker(0, false), step));
    refused(
        Search::new(&puzzle).spill(tempfile::tempdir().unwrap().path()).census(),
        &["serde(skip)"],
    );
}

/// Two numbers in either order.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
struct Pair<const HASHES_IN_ORDER: bool>(u8, u8);

impl<const H: bool> PartialEq for Pair<H> {
    fn eq(&self, other: &Self) -> bool {
        [(self.0, self.1), (self.1, self.0)].contains(&(other.0, other.1))
    }
}

impl<const HASHES_IN_ORDER: bool> Hash for Pair<HASHES_IN_ORDER> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if HASHES_IN_ORDER { (self.0, self.1) } else { (self.0.min(self.1), self.0.max(self.1)) }
            .hash(hasher);
    }
}

fn pairs<const H: bool>() -> impl Puzzle<State = Pair<H>> {
    let grow = |&Pair(a, b): &Pair<H>| {
        [Pair(b + 1, a), Pair(a + 1, b)].into_iter().filter(|pair| pair.0 < 100)
    };
    from_fn(Pair(0, 0), grow)
}

#[test]
fn equal_states_with_different_bytes_are_counted_once_in_memory_and_refused_on_disk() {
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    struct Bag(HashSet<u8>);

    impl Hash for Bag {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.iter().map(|item| 1_u32 << item).sum::<u32>().hash(hasher);
        }
    }

    let add = |bag: &Bag| {
        Vec::from_iter((0..10).map(|item| Bag(bag.0.iter().copied().chain([item]).collect())))
    };
    let bags = Packed(from_fn(Bag(HashSet::new()), add));
    let pairs = Packed(pairs::<false>());
    assert_eq!(Search::new(&bags).census().unwrap().states(), 1_024);
    assert_eq!(Search::new(&pairs).census().unwrap().states(), 5_050);
    let folder = tempfile::tempdir().unwrap();
    refused(Search::new(&bags).spill(folder.path()).census(), &["two equal states"]);
    refused(Search::new(&pairs).spill(folder.path()).census(), &["two equal states"]);
}

#[test]
fn an_eq_without_a_matching_hash_is_an_error() {
    refused(Search::new(&pairs::<true>()).census(), &["`Hash`", "`Eq`"]);
    refused(Search::new(&pairs::<true>()).distances(), &["`Hash`", "`Eq`"]);
    refused(Search::new(&Packed(pairs::<true>())).reach(), &["`Hash`", "`Eq`"]);
}

#[test]
fn closures_without_a_goal_are_not_impossible() {
    for end in [5, u32::MAX] {
        let puzzle = from_fn(0, move |&at| (at < end).then_some(at + 1));
        let search = Search::new(&puzzle);
        refused(search.solve(), &["no goal", "with_goal"]);
        refused(search.solutions(), &["no goal"]);
        refused(search.find(), &["no goal"]);
        refused(search.distances_to_goal(), &["no goal"]);
    }
}

/// Pancakes, with one fact stated wrongly.
struct Wrong(Shuffle, Law);

impl Puzzle for Wrong {
    type State = Row;
    type Move = usize;

    forward_puzzle!(to self.0, except goal_states, canonical, may_follow, abstractions, codec);

    fn goal_states(&self) -> Vec<Row> {
        if self.1 == Law::GoalStates {
            vec![Shuffle::pancakes(8, 77).start()]
        } else {
            self.0.goal_states()
        }
    }
    fn canonical(&self, (row, colour): &Row) -> Option<Row> {
        let mirrored = Vec::from_iter(row.iter().rev().copied());
        (self.1 == Law::Canonical).then(|| (row.clone().min(mirrored), *colour))
    }
    fn may_follow(&self, last: &usize, next: &usize) -> bool {
        self.1 != Law::MayFollow || last < next
    }
    fn abstractions(&self) -> Vec<Abstraction<'_, Row, usize>> {
        // It forgets a place, where moves need it to forget pieces.
        let blur = |(row, _): &Row| ([&[99; 4], &row[4..]].concat(), false);
        if self.1 == Law::Abstraction {
            vec![Abstraction::new(blur)]
        } else {
            self.0.abstractions()
        }
    }
    fn codec(&self) -> Option<impl Codec<Row>> {
        (self.1 == Law::CodecRoundTrip).then_some(self)
    }
}

/// It forgets the colour.
impl Codec<Row> for Wrong {
    fn max_code(&self) -> u64 {
        self.0.max_code()
    }
    fn encode(&self, state: &Row) -> u64 {
        self.0.encode(state) & !1
    }
    fn decode(&self, code: u64) -> Row {
        self.0.decode(code)
    }
}

/// It has more goals than it lists.
struct EitherWayUp(Shuffle);

impl Puzzle for EitherWayUp {
    type State = Row;
    type Move = usize;

    forward_puzzle!(to self.0, except is_goal);

    fn is_goal(&self, (row, _): &Row) -> bool {
        row.is_sorted() || row.iter().rev().is_sorted()
    }
}

#[test]
fn a_wrong_fact_is_named_by_conform_and_by_a_search_that_relies_on_it() {
    let pancakes = || Shuffle { lists_goals: true, is_reversible: true, ..Shuffle::pancakes(8, 3) };
    for law in
        [Law::GoalStates, Law::Canonical, Law::MayFollow, Law::Abstraction, Law::CodecRoundTrip]
    {
        assert_eq!(conform(&Wrong(pancakes(), law)).unwrap_err().law, law);
    }
    refused(Search::new(&Wrong(pancakes(), Law::GoalStates)).solve(), &["listed goal"]);
    refused(Search::new(&Wrong(pancakes(), Law::Canonical)).census(), &["canonical form"]);
    refused(
        Search::new(&Wrong(pancakes(), Law::Abstraction)).engine(Engine::IdaStar).solve(),
        &["blurred"],
    );
    refused(Search::new(&Wrong(pancakes(), Law::CodecRoundTrip)).census(), &["codec"]);
    let overpruned = Wrong(Shuffle { blurs: (2, false), ..pancakes() }, Law::MayFollow);
    refused(Search::new(&overpruned).engine(Engine::IdaStar).solve(), &["`may_follow`"]);
    refused(Search::new(&EitherWayUp(pancakes())).solve(), &["the listed goals lack it"]);
    let one_way = from_fn(0, |&at| [(at + 1) % 5_000]).with_goal_state(4_000).reversible();
    refused(Search::new(&one_way).solve(), &["no move undoes"]);
    let unlisted = Shuffle { blurs: (2, false), ..Shuffle::pancakes(8, 3) };
    refused(Search::new(&unlisted).solve(), &["`goal_states`"]);
}

#[test]
fn a_start_of_the_callers_is_not_judged_by_the_puzzles_obstruction() {
    let graph = Graph { obstruction: Some("0 leads nowhere".to_owned()), ..Graph::plain([(1, 2)]) };
    assert!(Search::new(&graph).solve().unwrap().solved().is_none());
    assert_eq!(Search::new(&graph).starting_at(&1).solve().unwrap().solved().unwrap().cost, 1);
}
