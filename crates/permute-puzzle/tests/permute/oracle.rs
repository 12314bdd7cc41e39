//! Random small puzzles. The oracle plays moves on lists of pieces and shares no code with the crate.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use fastrand::Rng;
use permute_puzzle::{Definition, Instance, Metric};
use search_core::{Codec, Puzzle};
use search_runner::{Outcome, Search, conform};

use crate::{small, with_puzzle};

/// For each place, a piece and its orientation if that counts.
type Pieces = Vec<(usize, Option<usize>)>;
/// For each place, where its piece comes from and how far it is twisted.
type Turn = Vec<(usize, usize)>;

struct Case {
    /// Each set's places and orientations.
    sets: Vec<(std::ops::Range<usize>, usize)>,
    goal: Pieces,
    turns: Vec<Turn>,
    metric: Metric,
}

impl Case {
    /// `padding` adds places that nothing moves, for the larger types of state.
    fn random(random: &mut Rng, padding: usize) -> Self {
        let shapes: [&[(usize, usize)]; 6] = [
            &[(6, 1)],
            &[(3, 3)],
            &[(4, 2)],
            &[(3, 2), (3, 1)],
            &[(2, 4), (3, 1)],
            &[(4, 1), (3, 1)],
        ];
        let mut sets = Vec::new();
        let mut goal = Pieces::new();
        let is_distinct = random.bool();
        for &(size, orientations) in random.choice(shapes).unwrap() {
            sets.push((goal.len()..goal.len() + size, orientations));
            let mut pieces = Vec::from_iter(
                (0..size).map(|i| if is_distinct { i } else { random.usize(..size) }),
            );
            random.shuffle(&mut pieces);
            let counts = |piece| is_distinct || piece > 0 || orientations == 1;
            goal.extend(
                pieces.into_iter().map(|p| (p, counts(p).then(|| random.usize(..orientations)))),
            );
        }
        let mut turn = || {
            let mut turn = Turn::from_iter((0..goal.len() + padding).map(|place| (place, 0)));
            for (places, orientations) in &sets {
                let mut cycle = Vec::from_iter(places.clone());
                random.shuffle(&mut cycle);
                cycle.truncate(random.usize(2..=places.len()));
                let is_twisting = random.bool();
                for (index, &place) in cycle.iter().enumerate() {
                    let twist = if is_twisting { random.usize(..*orientations) } else { 0 };
                    turn[place] = (cycle[(index + 1) % cycle.len()], twist);
                }
            }
            turn
        };
        let mut turns = vec![turn(), turn(), turn()];
        turns.truncate(random.usize(1..=3));
        if padding > 0 {
            sets.push((goal.len()..goal.len() + padding, 1));
            goal.extend((0..padding).map(|piece| (piece, Some(0))));
        }
        Self {
            sets,
            goal,
            turns,
            metric: if random.bool() { Metric::Half } else { Metric::Quarter },
        }
    }

    fn block(&self, heading: &str, pieces: &Pieces) -> String {
        let mut text = format!("{heading}\n");
        for (index, (places, _)) in self.sets.iter().enumerate() {
            let row = |word: fn(&(usize, Option<usize>)) -> String| {
                Vec::from_iter(pieces[places.clone()].iter().map(word)).join(" ")
            };
            let orientations = row(|piece| piece.1.map_or("?".to_owned(), |o| o.to_string()));
            writeln!(text, "S{index}\n{}\n{orientations}", row(|piece| piece.0.to_string()))
                .unwrap();
        }
        text + "End\n"
    }

    fn set_of(&self, place: usize) -> &(std::ops::Range<usize>, usize) {
        self.sets.iter().find(|(places, _)| places.contains(&place)).unwrap()
    }

    fn instance(&self, start: &Pieces) -> Instance {
        let mut text = String::new();
        for (index, (places, orientations)) in self.sets.iter().enumerate() {
            writeln!(text, "Set S{index} {} {orientations}", places.len()).unwrap();
        }
        text += &self.block("StartState", &self.goal);
        for (turn, name) in self.turns.iter().zip('A'..) {
            let local = turn
                .iter()
                .map(|&(source, twist)| (source - self.set_of(source).0.start, Some(twist)));
            text += &self.block(&format!("MoveTransformation {name}"), &local.collect());
        }
        let instance =
            Instance::new(Definition::read(&text).unwrap().with_metric(self.metric)).unwrap();
        instance.with_position(&self.block("ScrambleState start", start)).unwrap()
    }

    fn turned(&self, pieces: &Pieces, turn: &Turn) -> Pieces {
        let piece = |&(source, twist): &(usize, usize)| {
            (pieces[source].0, pieces[source].1.map(|o| (o + twist) % self.set_of(source).1))
        };
        turn.iter().map(piece).collect()
    }

    fn distances(&self) -> HashMap<Pieces, usize> {
        let mut distances = HashMap::from([(self.goal.clone(), 0)]);
        let mut queue = std::collections::VecDeque::from([self.goal.clone()]);
        while let Some(pieces) = queue.pop_front() {
            let distance = distances[&pieces] + 1;
            for turn in &self.turns {
                let powers = std::iter::successors(Some(pieces.clone()), |last| {
                    Some(self.turned(last, turn))
                });
                let mut powers =
                    Vec::from_iter(powers.skip(1).take_while(|power| *power != pieces));
                if self.metric == Metric::Quarter && powers.len() > 2 {
                    powers.drain(1..powers.len() - 1);
                }
                for next in powers {
                    if let Entry::Vacant(slot) = distances.entry(next.clone()) {
                        slot.insert(distance);
                        queue.push_back(next);
                    }
                }
            }
        }
        distances
    }

    /// The goal's pieces in any places and orientations, whether or not moves lead there.
    fn reassembled(&self, random: &mut Rng) -> Pieces {
        let mut pieces = self.goal.clone();
        for (places, orientations) in &self.sets {
            random.shuffle(&mut pieces[places.clone()]);
            for piece in &mut pieces[places.clone()] {
                piece.1 = piece.1.map(|_| random.usize(..*orientations));
            }
        }
        pieces
    }
}

fn by_depth(distances: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut counts = Vec::new();
    for distance in distances {
        counts.resize(counts.len().max(distance + 1), 0);
        counts[distance] += 1;
    }
    counts
}

/// The distance of each state from the goal, by the puzzle's own moves.
fn explore<P: Puzzle>(puzzle: &P) -> HashMap<P::State, usize> {
    let mut distances = HashMap::from([(puzzle.goal_states().remove(0), 0)]);
    let mut level = puzzle.goal_states();
    for distance in 1.. {
        level =
            level.iter().flat_map(|state| puzzle.successors(state)).map(|(_, next)| next).collect();
        level.retain(|next| {
            !distances.contains_key(next) && distances.insert(next.clone(), distance).is_none()
        });
        if level.is_empty() {
            break;
        }
    }
    distances
}

#[test]
fn every_size_of_state_has_the_counts_of_the_oracle() {
    let mut random = Rng::with_seed(1);
    for padding in [0, 0, 0, 40, 70].repeat(12) {
        let case = Case::random(&mut random, padding);
        let counts = with_puzzle!(case.instance(&case.goal), |puzzle| by_depth(
            explore(puzzle).into_values()
        ));
        assert_eq!(counts, by_depth(case.distances().into_values()));
    }
}

#[test]
fn any_assembly_is_solved_in_the_fewest_moves_or_is_impossible() {
    let mut random = Rng::with_seed(2);
    let mut outcomes = HashSet::new();
    for _ in 0..150 {
        let case = Case::random(&mut random, 0);
        let start = case.reassembled(&mut random);
        let expected = case.distances().get(&start).copied();
        let instance = case.instance(&start);
        let puzzle = small(&instance);
        let length = match Search::new(&puzzle).solve().unwrap() {
            Outcome::Solved(solution) => Some(solution.moves.len()),
            Outcome::GaveUp(_) => panic!("it has no limits"),
            _ => None,
        };
        assert_eq!(length, expected);
        if instance.has_distinct_pieces() {
            assert_eq!(puzzle.obstruction().is_some(), expected.is_none());
        }
        outcomes.insert(puzzle.obstruction().map(|reason| reason[..5].to_owned()));
    }
    assert_eq!(outcomes.len(), 5, "solvable starts and each of the four reasons: {outcomes:?}");
}

#[test]
fn the_codes_of_distinct_pieces_have_no_gap() {
    let mut random = Rng::with_seed(3);
    let cases = std::iter::repeat_with(|| Case::random(&mut random, 0));
    let instances = cases.map(|case| case.instance(&case.goal));
    for instance in instances.filter(Instance::has_distinct_pieces).take(30) {
        let puzzle = small(&instance);
        let codec = puzzle.codec().unwrap();
        let states = explore(&puzzle);
        assert_eq!(instance.group_order(), Some(states.len().to_string()));
        assert_eq!(codec.max_code() + 1, states.len() as u64);
        for state in states.keys() {
            assert!(codec.encode(state) <= codec.max_code());
            assert_eq!(codec.decode(codec.encode(state)), *state);
        }
        let codes = Vec::from_iter(0..=codec.max_code());
        let mut played = Vec::new();
        assert!(codec.successors(&codes, &mut played));
        for &code in &codes {
            let successors = puzzle.successors(&codec.decode(code));
            let expected = successors.iter().map(|(_, next)| codec.encode(next));
            assert!(expected.eq(played[code as usize..].iter().copied().step_by(codes.len())));
        }
    }
}

#[test]
fn every_state_keeps_a_shortest_path_of_moves_that_may_follow() {
    let mut random = Rng::with_seed(4);
    for _ in 0..30 {
        let case = Case::random(&mut random, 0);
        let puzzle = small(&case.instance(&case.goal));
        let distances = explore(&puzzle);
        let mut reached = HashSet::from([puzzle.start()]);
        let mut level = HashSet::from([(puzzle.start(), None)]);
        while !level.is_empty() {
            let mut next_level = HashSet::new();
            for (state, last) in level {
                for (step, next) in puzzle.successors(&state) {
                    let is_allowed = last.is_none_or(|last| puzzle.may_follow(&last, &step));
                    if is_allowed && distances[&next] > distances[&state] {
                        reached.insert(next);
                        next_level.insert((next, Some(step)));
                    }
                }
            }
            level = next_level;
        }
        assert_eq!(reached.len(), distances.len());
    }
}

#[test]
fn the_twins_of_a_state_are_as_far_from_the_goal_and_share_one_representative() {
    let mut random = Rng::with_seed(5);
    let cases = std::iter::repeat_with(|| Case::random(&mut random, 0));
    let mut scrambles = ["A", "A A", "A'"].into_iter().cycle();
    let instances =
        cases.map(|case| case.instance(&case.goal).scrambled(scrambles.next().unwrap()).unwrap());
    for instance in instances.filter(|instance| instance.symmetries() > 1).take(40) {
        let puzzle = small(&instance);
        let distances = explore(&puzzle);
        let twins = puzzle.abstractions().remove(0);
        let neighbours = |state| -> HashSet<_> {
            puzzle.successors(&state).iter().map(|(_, next)| twins.blur(next)).collect()
        };
        assert!(twins.name().unwrap().contains(&format!(" {} symmetries", instance.symmetries())));
        for (state, distance) in &distances {
            let representative = twins.blur(state);
            assert_eq!(distances[&representative], *distance);
            assert_eq!(twins.blur(&representative), representative);
            assert_eq!(neighbours(representative), neighbours(*state));
        }
    }
}

#[test]
fn blurring_commutes_with_moves_from_a_start_that_cannot_be_solved() {
    let mut random = Rng::with_seed(7);
    let mut unexplained = 0;
    for _ in 0..1500 {
        let case = Case::random(&mut random, 0);
        let start = case.reassembled(&mut random);
        let instance = case.instance(&start);
        let puzzle = small(&instance);
        if puzzle.obstruction().is_some()
            || instance.symmetries() == 1
            || case.distances().contains_key(&start)
        {
            continue;
        }
        unexplained += 1;
        let twins = puzzle.abstractions().remove(0);
        let neighbours = |state| -> HashSet<_> {
            puzzle.successors(&state).iter().map(|(_, next)| twins.blur(next)).collect()
        };
        let mut state = puzzle.start();
        for _ in 0..30 {
            assert_eq!(neighbours(twins.blur(&state)), neighbours(state));
            state = random.choice(puzzle.successors(&state)).unwrap().1;
        }
    }
    assert!(unexplained >= 10, "{unexplained}");
}

#[test]
fn the_laws_hold_and_a_label_reads_back_as_its_state() {
    let mut random = Rng::with_seed(6);
    for _ in 0..12 {
        let case = Case::random(&mut random, 0);
        let instance = case.instance(&case.reassembled(&mut random));
        let puzzle = small(&instance);
        conform(&puzzle).unwrap();
        let pasted = case.instance(&case.goal).with_state(&puzzle.state_label(&puzzle.start()));
        assert_eq!(small(&pasted.unwrap()).start(), puzzle.start());
    }
}
