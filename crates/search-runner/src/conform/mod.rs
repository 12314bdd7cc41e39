//! The conformance check. It uses no engine on the puzzle, since the engines rely on these laws.

mod sample;

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, RandomState};

use pathfinding::directed::dijkstra::dijkstra_all;
use search_core::{Backwards, Codec, Puzzle};

use crate::Watch;
use crate::tables::Library;
use crate::watch::Limits;
use sample::{Sample, predecessors};

/// The states that are compared each with each, to find equal ones that a hash map would miss.
const COMPARED: usize = 2_000;

/// A promise of the [`Puzzle`] trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// One value has the same moves, in the same order, every time.
    SteadyMoves,
    /// No two moves from a state share a label.
    DistinctLabels,
    /// Equal states hash alike.
    EqualHashes,
    /// Equal states agree on goal, heuristic, code, and successors with their costs.
    EqualBehaviour,
    /// Costs, heuristics and positions are always there or never.
    SteadyCapability,
    /// Decoding a state's code gives the state.
    CodecRoundTrip,
    /// No code is above the greatest, and no pattern's entry lies outside its table.
    CodecRange,
    /// No heuristic overestimates.
    Admissible,
    /// Predecessors and goals are the moves and the goal test, backwards.
    Backwards,
    /// A puzzle with an obstruction has no solution.
    Obstruction,
}

/// A broken law. Its `Debug` form is its message, so that `unwrap` in a test reads well.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("in state {state}, {detail}")]
#[non_exhaustive]
pub struct Violation {
    /// Which law.
    pub law: Law,
    /// The label of the state at fault.
    pub state: String,
    detail: String,
}

impl Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.law)
    }
}

/// Tests a puzzle's laws and every capability on some thousands of its states, for a plugin's own
/// test. A heuristic or an obstruction is held against the goals in that sample, so include an
/// instance that is small or can be searched backwards.
///
/// ```
#[doc = include_str!("../ten.md")]
/// search_runner::conform(&Ten).unwrap();
/// ```
pub fn conform<P: Puzzle>(puzzle: &P) -> Result<(), Violation> {
    let check = Check { puzzle, sample: Sample::of(puzzle) };
    check.hashes()?;
    check.moves()?;
    check.capabilities()?;
    check.equals()?;
    check.codec()?;
    check.backwards()?;
    check.heuristics()?;
    check.obstruction()
}

struct Check<'a, P: Puzzle> {
    puzzle: &'a P,
    sample: Sample<P::State>,
}

type Checked = Result<(), Violation>;

impl<P: Puzzle> Check<'_, P> {
    fn broken(&self, law: Law, state: &P::State, detail: impl Into<String>) -> Checked {
        Err(Violation { law, state: self.puzzle.state_label(state), detail: detail.into() })
    }

    fn label(&self, state: &P::State) -> String {
        self.puzzle.state_label(state)
    }

    fn hashes(&self) -> Checked {
        // The sample was gathered by hash, so two equal states in it have different hashes.
        let states = &self.sample.states[..self.sample.states.len().min(COMPARED)];
        let hasher = RandomState::new();
        for (index, state) in states.iter().enumerate() {
            let mut twins = states[..index].iter().filter(|other| *other == state);
            if let Some(twin) = twins.find(|twin| hasher.hash_one(twin) != hasher.hash_one(state)) {
                let detail =
                    format!("the hash differs from that of the equal {}", self.label(twin));
                return self.broken(Law::EqualHashes, state, detail);
            }
        }
        Ok(())
    }

    fn moves(&self) -> Checked {
        for state in &self.sample.states {
            let labelled = || -> Vec<_> {
                let open = self.puzzle.successors(state).into_iter();
                open.map(|(step, next)| (self.puzzle.move_label(&step), next)).collect()
            };
            let (open, mut labels) = (labelled(), HashSet::new());
            if open != labelled() {
                return self.broken(Law::SteadyMoves, state, "two calls of `moves` differ");
            }
            if let Some((label, _)) = open.iter().find(|(label, _)| !labels.insert(label)) {
                return self.broken(
                    Law::DistinctLabels,
                    state,
                    format!("two moves are labelled {label}"),
                );
            }
        }
        Ok(())
    }

    fn capabilities(&self) -> Checked {
        let puzzle = self.puzzle;
        let mut first_seen = HashMap::new();
        for state in &self.sample.states {
            let open = puzzle.successors(state);
            let costs = open.iter().map(|(step, _)| ("cost", puzzle.cost(state, step).is_some()));
            let others = [
                ("heuristic", puzzle.heuristic(state).is_some()),
                ("position", puzzle.position(state).is_some()),
            ];
            for (name, present) in costs.chain(others) {
                if *first_seen.entry(name).or_insert(present) != present {
                    let detail = format!("`{name}` is neither always `Some` nor always `None`");
                    return self.broken(Law::SteadyCapability, state, detail);
                }
            }
        }
        Ok(())
    }

    /// Holds every value that a move gives against the sample's value for the same state.
    fn equals(&self) -> Checked {
        let puzzle = self.puzzle;
        let behaviour = |state: &P::State| {
            let open = puzzle.successors(state).into_iter();
            let onward: HashSet<_> =
                open.map(|(step, next)| (puzzle.cost(state, &step), next)).collect();
            let code = puzzle.codec().map(|codec| codec.encode(state));
            (puzzle.is_goal(state), puzzle.heuristic(state), code, onward)
        };
        for state in self.sample.states.iter().take(COMPARED) {
            for (_, next) in puzzle.successors(state) {
                let Some(number) = self.sample.number_of(&next) else { continue };
                let twin = &self.sample.states[number];
                if behaviour(twin) != behaviour(&next) {
                    let detail = format!(
                        "the goal test, heuristic, code or successors differ from the equal {}",
                        self.label(twin)
                    );
                    return self.broken(Law::EqualBehaviour, &next, detail);
                }
            }
        }
        Ok(())
    }

    fn codec(&self) -> Checked {
        let Some(codec) = self.puzzle.codec() else { return Ok(()) };
        for state in &self.sample.states {
            let (code, most) = (codec.encode(state), codec.max_code());
            if code > most {
                return self.broken(
                    Law::CodecRange,
                    state,
                    format!("the code {code} is above {most}"),
                );
            }
            let back = codec.decode(code);
            if back != *state {
                let detail = format!("the code {code} decodes to {}", self.label(&back));
                return self.broken(Law::CodecRoundTrip, state, detail);
            }
        }
        Ok(())
    }

    fn backwards(&self) -> Checked {
        let Some(backwards) = self.puzzle.backwards() else { return Ok(()) };
        let goals = backwards.goals();
        let listed: HashSet<_> = goals.iter().collect();
        for state in goals.iter().chain(&self.sample.states) {
            if self.puzzle.is_goal(state) != listed.contains(state) {
                return self.broken(Law::Backwards, state, "`goals` and `is_goal` disagree");
            }
            for (_, next) in self.puzzle.successors(state) {
                if !predecessors(&backwards, &next).contains(state) {
                    let detail = format!("the predecessors lack {}", self.label(state));
                    return self.broken(Law::Backwards, &next, detail);
                }
            }
            for before in predecessors(&backwards, state) {
                if self.puzzle.successors(&before).iter().all(|(_, next)| next != state) {
                    let detail =
                        format!("the predecessor {} has no move here", self.label(&before));
                    return self.broken(Law::Backwards, state, detail);
                }
            }
        }
        Ok(())
    }

    /// A path within the sample is a real path, so its cost is one that no estimate may exceed.
    fn heuristics(&self) -> Checked {
        let (puzzle, states) = (self.puzzle, &self.sample.states);
        let sink = states.len();
        let mut into = vec![Vec::new(); sink + 1];
        for (from, state) in states.iter().enumerate() {
            if puzzle.is_goal(state) {
                into[sink].push((from, 0));
            }
            for (step, next) in puzzle.successors(state) {
                if let Some(to) = self.sample.number_of(&next) {
                    into[to].push((from, u128::from(puzzle.cost(state, &step).unwrap_or(1))));
                }
            }
        }
        let distances = dijkstra_all(&sink, |&number| into[number].clone());
        let watch = Watch::new(&Limits::default());
        let library = Library::uncached(&watch);
        let strong = puzzle.table_heuristic(&library);
        if let Some((state, detail)) = library.stray() {
            return Err(Violation { law: Law::CodecRange, state, detail });
        }
        for (number, state) in states.iter().enumerate() {
            let Some((_, cost)) = distances.get(&number) else { continue };
            let estimate = puzzle.heuristic(state).max(strong.as_ref().map(|strong| strong(state)));
            if let Some(estimate) = estimate.filter(|&estimate| u128::from(estimate) > *cost) {
                let detail = format!("the heuristic says {estimate}, but a goal costs {cost}");
                return self.broken(Law::Admissible, state, detail);
            }
        }
        Ok(())
    }

    fn obstruction(&self) -> Checked {
        let Some(claim) = self.puzzle.obstruction() else { return Ok(()) };
        match self.sample.states[..self.sample.reachable].iter().find(|s| self.puzzle.is_goal(s)) {
            Some(goal) => {
                self.broken(Law::Obstruction, goal, format!("a goal is reached although {claim}"))
            }
            None => Ok(()),
        }
    }
}
